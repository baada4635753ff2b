"""Leaving out the art, to save ink."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tts_builder.diagnostics import InputError
from tts_builder.geometry.paths import rectangle
from tts_builder.layout.display_list import Drawing, GlyphRun, Group, Image, Node, Path, Text
from tts_builder.model.layer_values import TextStroke
from tts_builder.printing.counters import lightness
from tts_builder.printing.marks import WHITE
from tts_builder.render.images import open_image
from tts_builder.source.artwork import ImageSource
from tts_builder.source.files import ProjectFiles

_PALE = 200
_OUTLINE_EM = 0.035
_INK = (40, 40, 40, 255)


class ArtRemover:
    """Solid art leaves bare paper, as the ground that it hid may take more ink than it did."""

    def __init__(self, files: ProjectFiles) -> None:
        self._files = files
        self._is_opaque: dict[ImageSource, bool] = {}

    def without_art(self, drawing: Drawing) -> Drawing:
        if not any(node.is_art for node in drawing.walk()):
            return drawing
        return replace(drawing, children=tuple(self._kept(drawing.children)))

    def _kept(self, nodes: Iterable[Node]) -> Iterator[Node]:
        for node in nodes:
            if node.is_art:
                yield from self._blanked([node])
            elif isinstance(node, Group):
                yield replace(node, children=tuple(self._kept(node.children)))
            elif isinstance(node, Text):
                yield replace(node, runs=tuple(map(_legible, node.runs)), ink=node.ink.grown(1))
            else:
                yield node

    def _blanked(self, nodes: Iterable[Node]) -> Iterator[Node]:
        for node in nodes:
            if isinstance(node, Group) and node.opacity == 1 and not (node.mask or node.blend):
                yield replace(node, children=tuple(self._blanked(node.children)), shadow=None)
            elif isinstance(node, Image) and self._hides_all(node):
                yield Path(rectangle(node.box), WHITE)
            elif isinstance(node, Path) and (fill := node.fill):
                colors = [fill] if isinstance(fill, tuple) else [color for _, color in fill.stops]
                if all(color[3] == 255 for color in colors):
                    yield Path(node.segments, WHITE)

    def _hides_all(self, image: Image) -> bool:
        if image.path not in self._is_opaque:
            try:
                picture = open_image(self._files, image.path, at_least=(32, 32))
            except InputError:  # It is not printed, so it may be damaged.
                return False
            self._is_opaque[image.path] = picture.mode == "RGB"
        return self._is_opaque[image.path]


def _legible(run: GlyphRun) -> GlyphRun:
    """Pale letters may have stood on the art, and would now be lost on the paper."""
    if run.outline or lightness(run.color) < _PALE:
        return run
    return run._replace(outline=TextStroke(_INK, run.size * _OUTLINE_EM))
