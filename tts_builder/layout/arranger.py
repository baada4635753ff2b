"""Putting layers where their boxes say, alone and in groups."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from tts_builder.diagnostics import InputError
from tts_builder.geometry.boxes import Box, Size
from tts_builder.geometry.matrices import IDENTITY
from tts_builder.layout.content import Content, Room, filling, in_proportion
from tts_builder.layout.display_list import Group, Node
from tts_builder.layout.flows import measure_flow
from tts_builder.layout.image_layers import measure_image
from tts_builder.layout.placing import (
    frame_of,
    margins_of,
    on_panel,
    put_at,
    size_of,
    within_padding,
)
from tts_builder.layout.repeats import Offset, repetitions
from tts_builder.layout.scope import LayerScope
from tts_builder.layout.shape_layers import measure_shape
from tts_builder.layout.text_layers import Typesetter
from tts_builder.model.layer_values import parse_frame
from tts_builder.model.layers import GroupLayer, ImageLayer, Layer, ShapeLayer, TextLayer
from tts_builder.model.svg_layers import SvgGroup

_FULL = parse_frame("full")


class Arranger:
    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter

    def place(self, layers: Iterable[Layer], scope: LayerScope, parent: Size) -> list[Node]:
        """Return the nodes of layers that each say where they lie."""
        nodes: list[Node] = []
        for layer in layers:
            try:
                for inner, offset in repetitions(layer, scope):
                    nodes += self._place_one(layer, inner, parent, offset)
            except InputError as error:
                scope.job.usage.faults += error.diagnostics
        return nodes

    def _place_one(
        self, layer: Layer, scope: LayerScope, parent: Size, offset: Offset
    ) -> list[Node]:
        frame = frame_of(layer, scope, _FULL)
        x, y = margins_of(frame, parent)
        most = parent if frame.is_centred else (max(parent[0] - x, 0), max(parent[1] - y, 0))
        if not (content := self._measure(layer, scope, Room(*size_of(frame, parent), *most))):
            return []
        if frame.is_centred:
            x, y = x - content.width / 2, y - content.height / 2
        if frame.x is None and frame.right is not None:
            x = parent[0] - x - content.width
        if frame.y is None and frame.bottom is not None:
            y = parent[1] - y - content.height
        return put_at(layer, scope, content, x + offset[0], y + offset[1])

    def _measure(self, layer: Layer, scope: LayerScope, room: Room) -> Content | None:
        if isinstance(layer, TextLayer):
            return self._typesetter.measure(layer, scope, room)
        if isinstance(layer, ImageLayer):
            return measure_image(layer, scope, room)
        if isinstance(layer, ShapeLayer):
            return measure_shape(layer, scope, room)
        if not isinstance(layer, GroupLayer):
            assert_never(layer)
        if isinstance(layer, SvgGroup):
            return self._svg_group(layer, scope, room)
        if layer.row is None and layer.column is None:
            return self._group(layer, scope, room)
        if not (design := scope.get(layer.size)):
            return measure_flow(self._measure, layer, scope, room)
        return self._group(layer, scope, room) if min(design) > 0 else None

    def _svg_group(self, layer: SvgGroup, scope: LayerScope, room: Room) -> Content:
        size = filling(layer, room)

        def put(box: Box) -> Sequence[Node]:
            children = self.place(layer.layers, scope, size)
            if children and layer.matrix != IDENTITY:
                return [Group(tuple(children), layer.matrix)]
            return children

        return Content(*size, put, own_box=layer.bounds)

    def _group(self, layer: GroupLayer, scope: LayerScope, room: Room) -> Content:
        design = scope.get(layer.size)
        if design and min(design) > 0:
            width, height = in_proportion(room, design)
        else:
            design, (width, height) = None, filling(layer, room)

        def put(box: Box) -> Sequence[Node]:
            if layer.row is not None or layer.column is not None:
                size, inner = design or box[2:], box
                flow = measure_flow(
                    self._measure, layer, scope, Room(*size, *size), has_panel=False
                )
                children = list(flow.place(Box(0, 0, *size))) if flow else []
            else:
                inner = within_padding(box, scope.get(layer.padding, (0.0,) * 4))
                size = design or inner[2:]
                children = self.place(layer.layers, scope.inside(*size), size)
            scale = min(inner.width / size[0], inner.height / size[1]) if design else 1.0
            x = inner.left + (inner.width - size[0] * scale) / 2
            y = inner.top + (inner.height - size[1] * scale) / 2
            group = Group(tuple(children), (scale, 0.0, 0.0, scale, x, y))
            return on_panel(layer, scope, [group] if children and scale else [], box)

        return Content(width, height, put)
