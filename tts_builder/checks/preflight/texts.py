"""The texts of a drawing, as they lie on the piece."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tts_builder.geometry.boxes import Box, Points, box_around, contains, corners, overlap, union
from tts_builder.geometry.matrices import Matrix, moved, multiply, scale_of, transformed
from tts_builder.geometry.paths import segments_box
from tts_builder.layout.display_list import Glyph, GlyphRun, Group, Node, Text
from tts_builder.layout.shaping import ink_of
from tts_builder.model.layer_values import TextStroke
from tts_builder.model.layers import TextLayer
from tts_builder.model.units import Rgba

_FARTHEST_COPY_EM = 0.2


class PlacedRun(NamedTuple):
    run: GlyphRun
    matrix: Matrix  # To the piece's millimetres.
    box: Box  # Of its ink, on the piece.
    opacity: float
    shadow: Rgba | None

    @property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.run.glyphs)

    @property
    def size(self) -> float:
        return self.run.size * scale_of(self.matrix)

    def letters(self) -> list[Points]:
        """Return the corners of each letter's ink."""
        inks = (_ink(self.run, (glyph,)) for glyph in self.run.glyphs)
        return [moved(corners(ink), self.matrix) for ink in inks if ink]


@dataclass(eq=False)
class PlacedText:
    """What one text layer drew."""

    layer: TextLayer
    node: Node
    is_blended: bool
    runs: list[PlacedRun] = field(default_factory=list)
    outline: TextStroke | None = None  # On an arc, it is drawn apart from the letters.
    words: str = ""

    @cached_property
    def box(self) -> Box:
        return union(run.box for run in self.runs)


class _Setting(NamedTuple):
    """What the groups round a node do to it."""

    matrix: Matrix
    opacity: float = 1
    is_blended: bool = False
    clip: Box | None = None
    shadow: Rgba | None = None

    def inside(self, group: Group, *, is_of_text: bool) -> "_Setting":
        matrix, clip = multiply(self.matrix, group.transform), self.clip
        if group.clip is not None:
            own = transformed(segments_box(group.clip), matrix)
            clip = overlap(clip, own) if clip else own
        shadow = group.shadow.color if group.shadow and is_of_text else self.shadow
        is_blended = self.is_blended or bool(group.blend)
        return _Setting(matrix, self.opacity * group.opacity, is_blended, clip, shadow)


def texts_in(nodes: Sequence[Node], matrix: Matrix) -> list[PlacedText]:
    """Return them from the bottom up, but for ornaments and those that opt out."""
    texts: list[PlacedText] = []
    for text in (text for text in _texts(nodes, _Setting(matrix)) if text.runs):
        # Designers make a shadow or an outline by laying a text on copies of itself.
        while texts and _is_copy(texts[-1], text):
            lower = texts.pop().runs[0].run
            color = lower.outline.color if lower.outline else lower.color
            text.runs = [run._replace(shadow=run.shadow or color) for run in text.runs]
        texts.append(text)
    return texts


def _is_copy(lower: PlacedText, upper: PlacedText) -> bool:
    near = upper.box.grown(upper.runs[0].size * _FARTHEST_COPY_EM)
    return lower.words == upper.words and contains(near, lower.box)


def _texts(nodes: Sequence[Node], setting: _Setting) -> Iterator[PlacedText]:
    for node in (node for node in nodes if not node.is_art):
        if node.source and node.source.text:
            text = PlacedText(node.source.text, node, setting.is_blended)
            _gather(node, setting, text)
            text.words = " ".join(text.words.split())
            yield text
        elif isinstance(node, Group):
            yield from _texts(node.children, setting.inside(node, is_of_text=False))


def _gather(node: Node, setting: _Setting, text: PlacedText) -> None:
    if isinstance(node, Group):
        text.is_blended |= bool(node.blend)
        for child in node.children:
            _gather(child, setting.inside(node, is_of_text=True), text)
    baseline = None
    for run in node.runs if isinstance(node, Text) else ():
        is_new_line = baseline is not None and run.y - baseline > run.size / 2
        text.words += " " * is_new_line + "".join(glyph.text for glyph in run.glyphs)
        baseline = run.y
        if not run.color[3] and not any(glyph.text for glyph in run.glyphs):
            text.outline = run.outline
        elif (ink := _ink(run, run.glyphs)) and setting.opacity and (run.color[3] or run.outline):
            box = box_around(moved(corners(ink), setting.matrix))
            if not setting.clip or min(overlap(box, setting.clip)[2:]) > 0:
                placed = PlacedRun(run, setting.matrix, box, setting.opacity, setting.shadow)
                text.runs.append(placed)


def _ink(run: GlyphRun, glyphs: tuple[Glyph, ...]) -> Box | None:
    if not (ink := ink_of(run.font, glyphs)):
        return None
    left, top, right, bottom = (edge * run.size for edge in ink)
    return Box(run.x + left, run.y + top, right - left, bottom - top)


def without_letters(node: Node) -> Node:
    """Return the icons of a text, on which its numbers may stand."""
    if isinstance(node, Group):
        inner = (without_letters(child) for child in node.children if not isinstance(child, Text))
        return replace(node, children=tuple(inner), shadow=None)
    return node
