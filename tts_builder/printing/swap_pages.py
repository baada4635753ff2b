"""The page of a swap sheet that says what to take out."""

from collections.abc import Iterator

from tts_builder.errata.reprinting import SwapNote
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.paths import rectangle
from tts_builder.layout.display_list import Node, Path, Stroke
from tts_builder.model.colors import BLACK
from tts_builder.printing.captions import Captions
from tts_builder.printing.marks import LINE_MM
from tts_builder.printing.options import PrintOptions

_MARGIN_MM = 18
_HEAD_MM = 33
_ROW_MM = 7
_TICK_BOX_MM = 3.2


def swap_pages(note: SwapNote, captions: Captions, options: PrintOptions) -> Iterator[list[Node]]:
    """Yield each page's nodes. Every line has a box to tick."""
    width, height = options.paper_mm
    left = max(min(_MARGIN_MM, width / 10), options.margin_mm)
    room, rows = width - 2 * left, max(int((height - 2 * left - _HEAD_MM) // _ROW_MM), 1)
    for first in range(0, len(note.taken_out), rows):
        nodes = [
            captions.text(note.title, Box(left, left, room, 11), 8),
            captions.text(note.versions, Box(left, left + 11, room, 8), 4.6),
            captions.text(note.heading, Box(left, left + _HEAD_MM - 9, room, _ROW_MM), 4.6),
            Path(rectangle(Box(left, left + _HEAD_MM - 1.5, room, LINE_MM)), BLACK),
        ]
        for number, line in enumerate(note.taken_out[first : first + rows]):
            top = left + _HEAD_MM + number * _ROW_MM
            tick = Box(left, top + (_ROW_MM - _TICK_BOX_MM) / 2, _TICK_BOX_MM, _TICK_BOX_MM)
            nodes.append(Path(rectangle(tick), None, Stroke(BLACK, LINE_MM)))
            nodes.append(captions.text(line, Box(left + 6, top, room - 6, _ROW_MM), 3.7))
        yield nodes
