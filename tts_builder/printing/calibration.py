"""A sheet that shows how far a printer's second side drifts."""

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.paths import ellipse
from tts_builder.layout.display_list import Node, Path, Stroke
from tts_builder.model.colors import BLACK
from tts_builder.printing.captions import Captions
from tts_builder.printing.cutouts import FoldLine
from tts_builder.printing.marks import LINE_MM, lines
from tts_builder.printing.options import PrintOptions

REACH_MM = 10
_SCALE_DISTANCE_MM = 18
_FRONT = """Print both pages on one sheet at 100% scale, flipping on the {flip} edge.
Hold the sheet up to a light, with the scales towards you."""
_BACK = """Read X and Y where the two long lines of the other side cross the scales.
Then print with --duplex{flag} --offset X,Y
The lines cross in the ring when the offset is right."""


def calibration_pages(captions: Captions, options: PrintOptions) -> list[list[Node]]:
    width, height = options.paper_mm
    x, y, margin = width / 2, height / 2, options.margin_mm
    flag = " --flip short" if options.flip == "short" else ""
    words = Box(margin + 5, margin + 5, width - 2 * margin - 10, height / 6)
    arm = _SCALE_DISTANCE_MM + 12
    cross = lines([((x - arm, y), (x + arm, y)), ((x, y - arm), (x, y + arm))])
    front = [
        captions.text(_FRONT.format(flip=options.flip), words, 3.5, wraps=True),
        Path(cross, None, Stroke(BLACK, 0.3)),
    ]
    back = [captions.text(_BACK.format(flag=flag), words, 3.5, wraps=True)]
    ticks: list[FoldLine] = []
    above, beside = y - _SCALE_DISTANCE_MM, x - _SCALE_DISTANCE_MM
    for halves in range(-2 * REACH_MM, 2 * REACH_MM + 1):
        at = halves / 2
        length = 4.5 if at % 5 == 0 else 3 if at % 1 == 0 else 1.5
        ticks += [((x + at, above), (x + at, above + length))]
        ticks += [((beside, y + at), (beside + length, y + at))]
        if at % 5 == 0:
            back.append(captions.text(f"{at:g}", Box(x + at - 3, above - 4, 6, 3), 2.4, "center"))
            back.append(captions.text(f"{at:g}", Box(beside - 7, y + at - 1.5, 6, 3), 2.4, "right"))
    # Where the lines cross if the offset that was given is right.
    ring = ellipse(Box(x + options.offset_mm[0], y + options.offset_mm[1], 0, 0).grown(1.5))
    back += [
        Path(lines(ticks), None, Stroke(BLACK, LINE_MM / 2)),
        Path(ring, None, Stroke(BLACK, LINE_MM)),
        captions.text("X", Box(x - 3, above - 10, 6, 5), 4, "center"),
        captions.text("Y", Box(beside - 13, y - 2.5, 6, 5), 4, "center"),
    ]
    return [front, back]
