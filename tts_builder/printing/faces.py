"""Each picture as one form, which every copy shows."""

import itertools
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from tts_builder.geometry.boxes import MM_PER_INCH, Box, Points
from tts_builder.geometry.matrices import IDENTITY, moved, scaling
from tts_builder.geometry.paths import rectangle
from tts_builder.geometry.polygons import grown
from tts_builder.geometry.shapes import Shape, box_of, is_boxy, shape_path
from tts_builder.layout.composer import Compose
from tts_builder.layout.display_list import Drawing, Group, Node, Path
from tts_builder.model.game import Face
from tts_builder.printing.counters import FlatCounter, draw_counter
from tts_builder.printing.cutouts import Panel
from tts_builder.printing.pdf.bleed import extend_edges, surround
from tts_builder.printing.pdf.file import ContentStream
from tts_builder.printing.pdf.images import SVG_DPI
from tts_builder.printing.pdf.nodes import NodeWriter
from tts_builder.printing.pdf.paints import blend_state

_TUCK_MM = 0.15


class FaceForms:
    def __init__(self, compose: Compose, writer: NodeWriter) -> None:
        self._compose, self._writer = compose, writer
        self._faces: dict[tuple[str | FlatCounter, Shape, float], int] = {}
        self._shared: dict[tuple[tuple[Node, ...], Box, tuple[Points, ...], float, float], int] = {}

    def form(self, panel: Panel, bleed: float) -> int:
        """Return the form of a panel, in millimetres of its shape."""
        picture, shape = panel.picture, panel.shape
        key = (picture.look if isinstance(picture, Face) else picture, shape, bleed)
        if key not in self._faces:
            if isinstance(picture, Face):
                drawing = self._compose(picture)
                px_per_mm = (self._writer.dpi or SVG_DPI) / MM_PER_INCH
                pixels = round(shape.width_mm * shape.height_mm * px_per_mm**2)
                self._faces[key] = self._writer.painter.within_budget(
                    drawing, pixels, lambda: self._face(drawing, shape, bleed)
                )
            else:
                self._faces[key] = self._counter(picture, bleed)
        return self._faces[key]

    def keep_only(self, looks: Container[object]) -> None:
        """Forget the forms of all other pictures, so that they are written anew."""
        self._faces = {key: form for key, form in self._faces.items() if key[0] in looks}

    def _counter(self, counter: FlatCounter, bleed: float) -> int:
        drawing = draw_counter(counter, self._compose, self._writer.painter)
        ground = Path(shape_path(counter.shape, bleed), drawing.background)
        self._writer.write(content := ContentStream(), (ground, *drawing.children))
        return self._writer.file.add_form(content, box_of(counter.shape).grown(bleed))

    def _face(self, drawing: Drawing, shape: Shape, bleed_on_paper: float) -> int:
        trim = Box(0, 0, drawing.width_mm, drawing.height_mm)
        across, down = shape.width_mm / trim.width, shape.height_mm / trim.height
        bleed, scale = bleed_on_paper / min(across, down), max(across, down)
        content, whole = ContentStream(), trim.grown(bleed)
        outline: tuple[Points, ...] = ()
        if not is_boxy(shape):
            content.clip(shape_path(shape, bleed_on_paper))
            inside = grown(shape.points, -_TUCK_MM)
            to_face = scaling(1 / across, 1 / down)
            outline = tuple(moved(part, to_face) for part in inside)
        if (across, down) != (1, 1):
            content.transform(scaling(across, down))
        if drawing.background:
            self._writer.write(content, [Path(rectangle(whole), drawing.background)])
        for is_static, run in itertools.groupby(drawing.children, lambda node: node.is_static):
            key = (tuple(run), trim, outline, bleed, scale)
            if not is_static:
                self._layers(content, *key)
                continue
            if (form := self._shared.get(key)) is None:
                self._layers(shared := ContentStream(), *key)
                form = self._shared[key] = self._writer.file.add_form(shared, whole)
            content.place(form)
        return self._writer.file.add_form(content, box_of(shape).grown(bleed_on_paper))

    def _layers(
        self,
        content: ContentStream,
        nodes: Iterable[Node],
        trim: Box,
        outline: tuple[Points, ...],
        bleed: float,
        scale: float,
    ) -> None:
        for node in _ungrouped(nodes):
            if bleed and isinstance(node, Group) and node.blend and not node.shadow:
                # A layer overlaps its bleed, so the two must blend as one.
                plain = replace(node, blend=None)
                self._layers(inner := ContentStream(), [plain], trim, outline, bleed, scale)
                content.add("q")
                content.set_state(blend_state(self._writer.file, node.blend))
                content.place(self._writer.file.add_form(inner, trim.grown(bleed), "DeviceRGB"))
                content.add("Q")
                continue
            if bleed and outline:
                surround(self._writer, content, node, trim, outline, bleed, scale)
            if bleed:
                extend_edges(self._writer, content, node, trim, bleed)
            self._writer.write(content, [node], scale)


def _ungrouped(nodes: Iterable[Node]) -> Iterator[Node]:
    """Open groups that do nothing, so that each of their layers gets its own bleed."""
    for node in nodes:
        if isinstance(node, Group) and node.transform == IDENTITY and not node.is_isolated:
            yield from _ungrouped(node.children)
        else:
            yield node
