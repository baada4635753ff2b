"""Finding text that fits its box, but whose box reaches off the face."""

from collections.abc import Iterable, Iterator

from tts_builder.diagnostics import Diagnostic
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import IDENTITY, Matrix, multiply, transformed
from tts_builder.layout.display_list import GlyphRun, Group, Node, Text
from tts_builder.layout.scope import LayerScope
from tts_builder.model.layers import Layer, TextLayer

SLACK_MM = 0.5  # The corners of a slanted text's box are mostly bare.
_CAPITAL_EM = 0.7


def overhang_warnings(layer: Layer, nodes: Iterable[Node], scope: LayerScope) -> list[Diagnostic]:
    width, height = scope.job.face.width_mm, scope.job.face.height_mm

    def beyond(box: Box, matrix: Matrix) -> tuple[float, str]:
        box = box if matrix is IDENTITY else transformed(box, matrix)
        lengths = (-box.left, -box.top, box.right - width, box.bottom - height)
        return max(zip(lengths, ("left", "top", "right", "bottom"), strict=True))

    reaches = (
        beyond(_letters_box(run), matrix)
        for text, matrix in _texts(nodes, IDENTITY)
        if beyond(text.ink, matrix)[0] > SLACK_MM
        for run in text.runs
        if any(glyph.text.strip() for glyph in run.glyphs)
    )
    length, edge = max(reaches, default=(0.0, ""))
    if length <= SLACK_MM:
        return []
    subject = scope.subject([layer.text] if isinstance(layer, TextLayer) else [])
    return [
        Diagnostic(
            "warning",
            f"{subject} is cut off: it runs {length:.1f} mm past the {edge} edge of the face",
            layer.at(),
            f"a box is left, top, width, height: keep it within {width:g} x {height:g} mm, "
            'or give the layer "art: true" if the text is an ornament',
            f"overhang at {layer.at()}",
        )
    ]


def _letters_box(run: GlyphRun) -> Box:
    letters = [glyph for glyph in run.glyphs if not glyph.text.isspace()]
    left = min(glyph.x for glyph in letters) * run.size
    right = max(glyph.x + glyph.advance for glyph in letters) * run.size
    height = run.size * _CAPITAL_EM
    return Box(run.x + left, run.y - height, right - left, height)


def _texts(nodes: Iterable[Node], matrix: Matrix) -> Iterator[tuple[Text, Matrix]]:
    """Yield the texts, except ornaments and those that are clipped on purpose."""
    for node in nodes:
        if node.is_art:
            continue
        if isinstance(node, Text):
            yield node, matrix
        elif isinstance(node, Group) and not node.clip and not node.mask:
            yield from _texts(node.children, multiply(matrix, node.transform))
