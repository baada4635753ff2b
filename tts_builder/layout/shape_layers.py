"""Composing rectangles, ellipses, polygons, lines and paths."""

import math

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.paths import (
    Segments,
    ellipse,
    polyline,
    rectangle,
    segments_box,
    shifted_path,
)
from tts_builder.layout.content import Content, Room, filling
from tts_builder.layout.display_list import LinearGradient, Paint, Path, RadialGradient, Stroke
from tts_builder.layout.scope import LayerScope
from tts_builder.model.colors import BLACK
from tts_builder.model.layer_values import Gradient
from tts_builder.model.layers import (
    EllipseLayer,
    LineLayer,
    Painted,
    PathLayer,
    RectLayer,
    ShapeLayer,
)
from tts_builder.model.units import Rgba

DEFAULT_STROKE_MM = 0.25


def measure_shape(layer: ShapeLayer, scope: LayerScope, room: Room) -> Content | None:
    if isinstance(layer, RectLayer | EllipseLayer):

        def in_box(box: Box) -> list[Path]:
            if not box.width or not box.height:
                return []
            if isinstance(layer, EllipseLayer):
                return [_path(layer, scope, ellipse(box), box)]
            return [_path(layer, scope, rectangle(box, scope.get(layer.radius, ())), box)]

        return Content(*filling(layer, room), in_box)

    if isinstance(layer, PathLayer):
        segments = scope.get(layer.path, ())
    else:
        is_line = isinstance(layer, LineLayer)
        points = scope.get(layer.line if isinstance(layer, LineLayer) else layer.polygon, ())
        segments = polyline(points, is_closed=not is_line) if points else ()
    if not segments:
        return None
    own = segments_box(segments)

    def at_corner(box: Box) -> list[Path]:
        placed = shifted_path(segments, box.left, box.top)
        return [_path(layer, scope, placed, segments_box(placed))]

    return Content(max(own.right, 0), max(own.bottom, 0), at_corner, own_box=own)


def _path(layer: ShapeLayer, scope: LayerScope, segments: Segments, box: Box) -> Path:
    fill = paint_in(scope.get(layer.fill), box)
    if isinstance(layer, LineLayer):
        return Path(segments, None, stroke_of(layer, scope, box, fill or BLACK))
    is_bare = layer.fill is None and layer.stroke is None
    return Path(segments, fill, stroke_of(layer, scope, box, BLACK if is_bare else None))


def stroke_of(
    layer: Painted, scope: LayerScope, box: Box, default: Paint | None = None
) -> Stroke | None:
    paint = paint_in(scope.get(layer.stroke), box) or default
    width = scope.get(layer.stroke_width, DEFAULT_STROKE_MM)
    if paint is None or not width:
        return None
    return Stroke(paint, width, scope.get(layer.dash, ()), scope.get(layer.rounded, False))


def paint_in(paint: Rgba | Gradient | None, box: Box) -> Paint | None:
    """Return a colour as it is, and a gradient stretched over `box`."""
    if not isinstance(paint, Gradient):
        return paint
    width, height = max(box.width, 0.01), max(box.height, 0.01)
    if paint.is_radial:
        center = (box.left + paint.center[0] * width, box.top + paint.center[1] * height)
        return RadialGradient(center, (paint.radius * width, paint.radius * height), paint.stops)
    cos, sin = (round(part(math.radians(paint.angle)), 12) for part in (math.cos, math.sin))
    half = (abs(width * cos) + abs(height * sin)) / 2
    x, y = box.left + width / 2, box.top + height / 2
    start, end = (x - cos * half, y - sin * half), (x + cos * half, y + sin * half)
    return LinearGradient(start, end, paint.stops)
