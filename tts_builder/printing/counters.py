"""Flat counters that stand for 3D pieces and models."""

import collections
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tts_builder.geometry.boxes import Box, Point, Points
from tts_builder.geometry.matrices import Matrix, apply, chain, invert, moved, scaling
from tts_builder.geometry.paths import Segment, Segments, polyline, rectangle
from tts_builder.geometry.polygons import convex_hull, signed_area, simplified
from tts_builder.geometry.shapes import Shape, polygon_shape, regular_shape, shape_path
from tts_builder.layout.composer import Compose
from tts_builder.layout.display_list import Drawing, Group, Node, Path, Stroke
from tts_builder.model.colors import WHITE
from tts_builder.model.game import Face, Item
from tts_builder.model.units import Rgba
from tts_builder.render.painter import Painter
from tts_builder.source.files import ProjectFiles
from tts_builder.source.obj_reader import ObjModel, read_obj
from tts_builder.storage.names import shown_path

_PLAIN: Rgba = (235, 235, 235, 255)
_MAX_CORNERS = 24
_ROUND_ENOUGH = 0.06
_PLANAR_SHARE = 0.3
_PLANAR_SLACK_MM = 0.5


@dataclass(frozen=True, slots=True, eq=False)
class FlatCounter:
    shape: Shape
    color: Rgba | None
    silhouette: Segments = ()  # A model's, from above.
    texture: Face | None = None
    top: "_Top | None" = None


class _Top(NamedTuple):
    """The part of a model that shows its texture as one flat picture."""

    outline: Segments
    placing: Matrix  # Of the texture, from the unit square.


def counter_of(item: Item, files: ProjectFiles) -> FlatCounter:
    if not item.file:
        return FlatCounter(item.shape, item.color or _PLAIN)
    model = read_obj(files.read(item.file), shown_path(item.file))
    (left, right), _, (top, _) = model.bounds()
    scale = item.shape.width_mm / (right - left)
    points = [
        (round((x - left) * scale, 3), round((z - top) * scale, 3)) for x, _, z in model.points
    ]
    triangles = [tuple(points[corner[0]] for corner in corners) for corners in model.triangles]
    areas = list(map(signed_area, triangles))
    upwards = -1 if min(areas) < 0 else 1
    tops = [number for number, area in enumerate(areas) if area * upwards > 0]
    is_tinted = item.color not in (None, WHITE)
    flat = _flat_top(model, triangles, tops) if item.face and not is_tinted else None
    silhouette = _boundary([triangles[number] for number in tops])
    return FlatCounter(_cut_shape(points, item.shape), item.color, silhouette, item.face, flat)


def _cut_shape(points: list[Point], size: Shape) -> Shape:
    """Return an outline round the model that scissors can follow."""
    hull, disc = convex_hull(tuple(points)), math.pi / 4 * size.width_mm * size.height_mm
    radii = [math.hypot(2 * x / size.width_mm - 1, 2 * y / size.height_mm - 1) for x, y in hull]
    if max(radii) < 1 + _ROUND_ENOUGH and abs(signed_area(hull)) > disc * (1 - _ROUND_ENOUGH):
        return regular_shape("circle", size.width_mm, size.height_mm, 0)
    if abs(signed_area(hull)) < disc / 4:
        return regular_shape("rectangle", size.width_mm, size.height_mm, 0)
    step = math.ceil(len(hull) / (8 * _MAX_CORNERS))
    outline = polygon_shape(simplified(hull[::step], _MAX_CORNERS), 0)
    stretch = scaling(size.width_mm / outline.width_mm, size.height_mm / outline.height_mm)
    return polygon_shape(moved(outline.points, stretch), 0)


def _boundary(triangles: list[Points]) -> Segments:
    """Return the edges that no two triangles share, as closed loops."""
    edges = collections.Counter((ends[n - 1], ends[n]) for ends in triangles for n in range(3))
    onwards: dict[Point, list[Point]] = {}
    for (start, end), count in edges.items():
        onwards.setdefault(start, []).extend([end] * (count - edges[end, start]))
    loops: list[Segment] = []
    for start in onwards:
        while onwards[start]:
            loop = [start]
            while (following := onwards[loop[-1]].pop()) != start:
                loop.append(following)
            loops += polyline(loop, is_closed=True)
    return tuple(loops)


def _flat_top(model: ObjModel, triangles: list[Points], tops: list[int]) -> _Top | None:
    mapped = {
        number: tuple((model.uvs[uv][0], 1 - model.uvs[uv][1]) for uv in uvs if uv is not None)
        for number in tops
        if None not in (uvs := [corner[1] for corner in model.triangles[number]])
    }
    areas = {number: abs(signed_area(triangles[number])) for number in tops}
    largest = max(mapped, key=areas.__getitem__, default=None)
    if largest is None or abs(signed_area(mapped[largest])) < 1e-9:
        return None
    placing = chain(invert(_spanning(mapped[largest])), _spanning(triangles[largest]))
    agreeing = [
        number
        for number, uvs in mapped.items()
        if max(map(math.dist, (apply(placing, *uv) for uv in uvs), triangles[number]))
        < _PLANAR_SLACK_MM
    ]
    if sum(areas[number] for number in agreeing) < _PLANAR_SHARE * sum(areas.values()):
        return None
    return _Top(_boundary([triangles[number] for number in agreeing]), placing)


def _spanning(triangle: Points) -> Matrix:
    (x, y), (x1, y1), (x2, y2) = triangle
    return x1 - x, y1 - y, x2 - x, y2 - y, x, y


def draw_counter(counter: FlatCounter, compose: Compose, painter: Painter) -> Drawing:
    shape, color = counter.shape, counter.color or WHITE
    texture = compose(counter.texture) if counter.texture else None
    if texture:
        mean = painter.paint(texture, (32, 32)).reduce(32).tobytes()
        color = _opaque(own * part / 255 for own, part in zip(color, mean, strict=False))
    side = min(shape.width_mm, shape.height_mm)
    if not counter.silhouette:
        is_dark = lightness(color) < 110
        line = Stroke((255, 255, 255, 130) if is_dark else (0, 0, 0, 90), side / 35, is_round=True)
        rim = Path(shape_path(shape, -side / 7), None, line)
        return Drawing(shape.width_mm, shape.height_mm, _opaque(color), (rim,))
    nodes: list[Node] = [Path(counter.silhouette, _opaque(color))]
    if texture and counter.top:
        whole = Box(0, 0, texture.width_mm, texture.height_mm)
        to_unit = scaling(1 / whole.width, 1 / whole.height)
        ground = [Path(rectangle(whole), texture.background)] if texture.background else []
        picture = Group((*ground, *texture.children), chain(to_unit, counter.top.placing))
        nodes.append(Group((picture,), clip=counter.top.outline))
    paler = _opaque(255 - (255 - part) * 0.3 for part in color)
    return Drawing(shape.width_mm, shape.height_mm, paler, tuple(nodes))


def lightness(color: Rgba) -> float:
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


def _opaque(channels: Iterable[float]) -> Rgba:
    red, green, blue, *_ = map(round, channels)
    return red, green, blue, 255
