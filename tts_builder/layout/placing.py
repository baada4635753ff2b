"""What placing a layer takes, whether it lies freely or in a row or column."""

from collections.abc import Sequence
from typing import assert_never

from tts_builder.geometry.boxes import Box, Size
from tts_builder.geometry.shapes import clip_path
from tts_builder.layout.content import Content, resolve
from tts_builder.layout.display_list import Node, Path
from tts_builder.layout.effects import finished
from tts_builder.layout.image_layers import clipped
from tts_builder.layout.scope import LayerScope
from tts_builder.layout.shape_layers import paint_in, stroke_of
from tts_builder.model.layer_values import Extent, Frame
from tts_builder.model.layers import (
    Boxed,
    EllipseLayer,
    GroupLayer,
    Layer,
    LineLayer,
    PathLayer,
    PolygonLayer,
    RectLayer,
)


def frame_of(layer: Layer, scope: LayerScope, default: Frame) -> Frame:
    if isinstance(layer, Boxed):
        return scope.get(layer.box, default)
    if isinstance(layer, RectLayer | EllipseLayer):
        return scope.get(layer.rect if isinstance(layer, RectLayer) else layer.ellipse, default)
    if isinstance(layer, PolygonLayer | LineLayer | PathLayer):
        return Frame()
    assert_never(layer)


def size_of(frame: Frame, parent: Size) -> tuple[float | None, float | None]:
    return (
        _length(frame.x, frame.width, frame.right, frame.inset, parent[0]),
        _length(frame.y, frame.height, frame.bottom, frame.inset, parent[1]),
    )


def _length(near: Extent, side: Extent, far: Extent, inset: float, whole: float) -> float | None:
    if near is not None and far is not None:
        return max(whole - (resolve(near, whole) or 0) - (resolve(far, whole) or 0), 0)
    length = resolve(side, whole)
    return None if length is None else max(length - 2 * inset, 0)


def margins_of(frame: Frame, parent: Size) -> tuple[float, float]:
    """Return how far the box lies from the edges that it is measured from."""
    x = resolve(frame.right if frame.x is None else frame.x, parent[0])
    y = resolve(frame.bottom if frame.y is None else frame.y, parent[1])
    return x or 0, y or 0


def put_at(layer: Layer, scope: LayerScope, content: Content, x: float, y: float) -> list[Node]:
    box = Box(x, y, content.width, content.height)
    if not (nodes := content.place(box)):
        return []
    if own := content.own_box:
        box = Box(x + own.left, y + own.top, own.width, own.height)
    return [finished(layer, scope, nodes, box)]


def within_padding(box: Box, padding: Sequence[float]) -> Box:
    top, right, bottom, left = padding
    width, height = max(box.width - left - right, 0), max(box.height - top - bottom, 0)
    return Box(box.left + left, box.top + top, width, height)


def on_panel(layer: GroupLayer, scope: LayerScope, nodes: list[Node], box: Box) -> Sequence[Node]:
    fill, stroke = paint_in(scope.get(layer.fill), box), stroke_of(layer, scope, box)
    if not fill and not stroke:
        return clipped(layer, scope, nodes, box) if nodes else []
    shape = clip_path(box, scope.get(layer.clip), scope.get(layer.radius, ()))
    below = [Path(shape, fill)] if fill else []
    above = [Path(shape, None, stroke)] if stroke else []
    return [*clipped(layer, scope, [*below, *nodes], box), *above]
