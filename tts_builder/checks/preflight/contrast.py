"""How far a text stands out from what is painted under it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.checks.preflight.texts import PlacedRun, PlacedText, without_letters
from tts_builder.diagnostics import Report
from tts_builder.fonts.font import has_colors
from tts_builder.geometry.boxes import Box, Size, overlap, union
from tts_builder.geometry.matrices import Matrix, multiply, scaling, shift, transformed
from tts_builder.layout.display_list import Drawing, Group, Node, Text, walk_nodes
from tts_builder.layout.reach import reach
from tts_builder.model.colors import contrast, luminance, mixed
from tts_builder.model.layer_values import TextStroke
from tts_builder.model.units import Rgba
from tts_builder.render.painter import Painter
from tts_builder.render.sprites import Area
from tts_builder.source.files import ProjectFiles

_PIXELS_PER_MM = 4
_LONGEST_SIDE_PX = 1500
_SAMPLES = (8, 3)  # Across and down a word.
_THIN_OUTLINE_EM = 0.03
_SHADOW_COVER = 0.6  # Of the ground next to a letter.


class Contrast(NamedTuple):
    ratio: float
    run: PlacedRun
    ground: Rgba


class _Layer:
    """A node as it lies on the piece. A face's texts ask the same of it one after another."""

    def __init__(self, node: Node, matrix: Matrix) -> None:
        self.node, self._matrix = node, matrix

    @cached_property
    def box(self) -> Box:
        return transformed(reach(self.node), self._matrix)

    @cached_property
    def layers(self) -> list["_Layer"]:
        if not isinstance(self.node, Group):
            return []
        inner = multiply(self._matrix, self.node.transform)
        return [_Layer(child, inner) for child in self.node.children]

    @cached_property
    def ids_within(self) -> set[int]:
        return set(map(id, walk_nodes([self.node])))


class ContrastMeter:
    def __init__(self, files: ProjectFiles) -> None:
        # Damaged art is told of by whoever draws it in earnest.
        self.files, self._painter = files, Painter(files, Report(), draft=True)
        self._latest: tuple[Drawing, Size, list[_Layer]] | None = None

    def weakest(self, text: PlacedText, drawing: Drawing, piece: Size) -> Contrast | None:
        """Return the word that stands out least, each judged by the worse half of its ground."""
        runs = [run for run in text.runs if not has_colors(run.run.font)]
        if text.is_blended or not runs:
            return None
        pixels = min(_PIXELS_PER_MM, _LONGEST_SIDE_PX / max(piece))
        size = max(round(piece[0] * pixels), 1), max(round(piece[1] * pixels), 1)
        to_pixels = scaling(size[0] / piece[0], size[1] / piece[1])
        words = Area.around(transformed(union(run.box for run in runs), to_pixels))
        if not (part := words.grown(1).within(Area(0, 0, *size))):
            return None
        under = tuple(_under(text, self._layers_of(drawing, piece)))
        bare = Drawing(drawing.width_mm, drawing.height_mm, drawing.background, under)
        ground = self._painter.paint_part(bare, size, part)
        to_ground = multiply(shift(-part.left, -part.top), to_pixels)
        measured = (
            Contrast(ratio, run, color)
            for run in runs
            if (colors := _sampled(ground, transformed(run.box, to_ground)))
            for ratio, color in [_median(run, run.run.outline or text.outline, colors)]
        )
        return min(measured, key=lambda one: one.ratio, default=None)

    def _layers_of(self, drawing: Drawing, piece: Size) -> list[_Layer]:
        if not (self._latest and self._latest[0] is drawing and self._latest[1] == piece):
            matrix = scaling(piece[0] / drawing.width_mm, piece[1] / drawing.height_mm)
            self._latest = drawing, piece, [_Layer(node, matrix) for node in drawing.children]
        return self._latest[2]


def _under(text: PlacedText, layers: Sequence[_Layer]) -> Iterator[Node]:
    """Yield what is drawn before the text and reaches under it."""
    for layer in layers:
        if (node := layer.node) is text.node:
            icons = without_letters(node)
            # Only a number in an icon stands on one, and that is a group of its own.
            if isinstance(icons, Group) and any(isinstance(one, Group) for one in icons.children):
                yield icons
            return
        if isinstance(node, Group) and id(text.node) in layer.ids_within:
            yield replace(node, children=tuple(_under(text, layer.layers)))
            return
        is_text = isinstance(node, Text) or (node.source and node.source.text)
        if not is_text and min(overlap(layer.box, text.box)[2:]) > 0:
            yield node


def _sampled(ground: Pillow.Image, box: Box) -> list[tuple[int, Rgba]]:
    """Return the colours in `box`, each after how often it was met."""
    box = overlap(box, Box(0, 0, *ground.size))
    if not min(box[2:]):
        return []
    edges = (box.left, box.top, min(box.right, ground.width), min(box.bottom, ground.height))
    colors = ground.resize(_SAMPLES, Pillow.Resampling.NEAREST, edges).convert("RGBA")
    return colors.getcolors(math.prod(_SAMPLES))  # type: ignore[return-value]


def _median(
    run: PlacedRun, outline: TextStroke | None, colors: list[tuple[int, Rgba]]
) -> tuple[float, Rgba]:
    edge = outline.color if outline and outline.width >= run.run.size * _THIN_OUTLINE_EM else None
    ratios = sorted(
        (_ratio(run.run.color, edge, run.shadow, run.opacity, color), color)
        for count, color in colors
        for _ in range(count)
    )
    return ratios[(len(ratios) - 1) // 2]


@lru_cache(maxsize=4096)
def _ratio(
    fill: Rgba, edge: Rgba | None, shadow: Rgba | None, opacity: float, ground: Rgba
) -> float:
    """Letters can be read if they stand out from their ground, their outline or their shadow."""

    def seen(color: Rgba, cover: float = 1) -> float:
        return luminance(mixed((*color[:3], 255), ground, color[3] / 255 * opacity * cover))

    letters, bare = seen(fill), luminance(ground)
    ratios = [contrast(letters, bare)]
    ratios += [contrast(letters, seen(edge)), contrast(seen(edge), bare)] if edge else []
    ratios += [contrast(letters, seen(shadow, _SHADOW_COVER))] if shadow else []
    return max(ratios)
