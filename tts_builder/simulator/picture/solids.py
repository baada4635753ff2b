"""Faces, and the simple solids that pieces are made of, in an object's local space."""

import math
from dataclasses import dataclass
from itertools import combinations, pairwise

from tts_builder.simulator.picture.assets import TextureCell
from tts_builder.simulator.picture.fields import WHITE, Rgb
from tts_builder.simulator.picture.space import Point3, cross, dot, minus, plus, times, unit

Polygon3 = tuple[Point3, ...]
Contour = list[tuple[float, float]]  # x and z, running from +X towards +Z.

UP: Point3 = (0.0, 1.0, 0.0)
DOWN: Point3 = (0.0, -1.0, 0.0)


@dataclass(frozen=True, slots=True)
class FacetLabel:
    """Words that lie on a face, where an image would."""

    words: str
    color: Rgb


@dataclass(frozen=True, slots=True)
class Decal:
    """Where an image lies: its top left corner, and the whole of its top and left edges."""

    source: TextureCell | FacetLabel
    origin: Point3
    right: Point3
    down: Point3
    is_cut_out: bool = False  # The image's alpha gives the outline.


@dataclass(frozen=True, slots=True)
class Facet:
    """Polygons in one plane, seen only from the side that `normal` points to."""

    polygons: tuple[Polygon3, ...]
    normal: Point3
    color: Rgb = WHITE  # Tints the decal, if there is one.
    decal: Decal | None = None


Solid = tuple[Facet, ...]


def rectangle(width: float, depth: float, radius: float = 0.0) -> Contour:
    radius = min(radius, width / 2, depth / 2)
    x, z = width / 2 - radius, depth / 2 - radius
    steps = 5 if radius else 1
    return [
        (centre_x + radius * math.cos(angle), centre_z + radius * math.sin(angle))
        for quarter, (centre_x, centre_z) in enumerate([(x, z), (-x, z), (-x, -z), (x, -z)])
        for angle in ((quarter + step / 4) * math.pi / 2 for step in range(steps))
    ]


def oval(width: float, depth: float, corners: int = 48) -> Contour:
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(width / 2 * math.cos(angle), depth / 2 * math.sin(angle)) for angle in angles]


def hexagon(width: float, depth: float) -> Contour:
    """Return a hexagon that fills the size and points along its longer side."""
    if width >= depth:
        return oval(width, depth / math.sin(math.pi / 3), 6)
    return [(-z, x) for x, z in hexagon(depth, width)]


def level(outline: Contour, y: float) -> Polygon3:
    return tuple((x, y, z) for x, z in outline)


def top_decal(
    source: TextureCell | FacetLabel,
    width: float,
    depth: float,
    y: float,
    *,
    is_cut_out: bool = False,
) -> Decal:
    """Image-up is local -Z and image-right is local -X."""
    return Decal(source, (width / 2, y, -depth / 2), (-width, 0, 0), (0, 0, depth), is_cut_out)


def bottom_decal(source: TextureCell, width: float, depth: float, y: float) -> Decal:
    """An underside reads rightly once the piece is turned over from left to right."""
    return Decal(source, (-width / 2, y, -depth / 2), (width, 0, 0), (0, 0, depth))


def panel(decal: Decal, normal: Point3, color: Rgb = WHITE) -> Facet:
    """Return a face that is just as large as its decal."""
    far = plus(decal.origin, decal.right)
    corners = decal.origin, far, plus(far, decal.down), plus(decal.origin, decal.down)
    return Facet((corners,), normal, color, decal)


def walls(lower: Polygon3, upper: Polygon3, color: Rgb) -> Solid:
    """Return the faces that join two rings of as many points."""
    rungs = list(zip(lower, upper, strict=True))
    return tuple(
        Facet(((a, b, c, d),), unit(cross(minus(d, b), minus(c, a))), color)
        for (a, d), (b, c) in pairwise([*rungs, rungs[0]])
    )


def slab(
    outline: Contour,
    low: float,
    high: float,
    color: Rgb,
    top: Decal | None = None,
    bottom: Decal | None = None,
) -> Solid:
    lower, upper = level(outline, low), level(outline, high)
    return (
        Facet((lower,), DOWN, WHITE if bottom else color, bottom),
        *walls(lower, upper, color),
        Facet((upper,), UP, WHITE if top else color, top),
    )


def tapered(outline: Contour, profile: list[tuple[float, float]], color: Rgb) -> Solid:
    """Return a solid whose outline is scaled, at each height, as `profile` (scale, y) says."""
    rings = [level([(x * scale, z * scale) for x, z in outline], y) for scale, y in profile]
    sides = (face for lower, upper in pairwise(rings) for face in walls(lower, upper, color))
    return Facet((rings[0],), DOWN, color), *sides, Facet((rings[-1],), UP, color)


def bevelled(outline: Contour, low: float, high: float, color: Rgb) -> Solid:
    rise = (high - low) / 8
    return tapered(outline, [(0.9, low), (1, low + rise), (1, high - rise), (0.9, high)], color)


def convex(points: list[Point3], color: Rgb) -> Solid:
    """Return the solid whose corners are `points`, which must surround the origin."""
    faces: dict[frozenset[Point3], Facet] = {}
    for a, b, c in combinations(points, 3):
        normal = unit(cross(minus(b, a), minus(c, a)))
        normal = times(normal, math.copysign(1, dot(normal, a)))
        reach = dot(normal, a)
        if reach > 1e-6 and all(dot(normal, point) < reach + 1e-6 for point in points):
            corners = [point for point in points if dot(normal, point) > reach - 1e-6]
            faces[frozenset(corners)] = Facet((_in_turn(corners, normal),), normal, color)
    return tuple(faces.values())


def middle(polygon: Polygon3) -> Point3:
    x, y, z = (sum(parts) / len(polygon) for parts in zip(*polygon, strict=True))
    return x, y, z


def _in_turn(corners: list[Point3], normal: Point3) -> Polygon3:
    centre = middle(tuple(corners))
    first = minus(corners[0], centre)
    second = cross(normal, first)

    def angle(corner: Point3) -> float:
        return math.atan2(dot(minus(corner, centre), second), dot(minus(corner, centre), first))

    return tuple(sorted(corners, key=angle))
