"""Outlines seen from above."""

import math
from collections.abc import Iterable, Iterator, Sequence

Corner = tuple[float, float]
Polygon = Sequence[Corner]


def sides(polygon: Polygon) -> Iterator[tuple[Corner, Corner]]:
    return zip(polygon, [*polygon[1:], *polygon[:1]], strict=True)


def bend(a: Corner, b: Corner, c: Corner) -> float:
    """Return twice the triangle's area, with the sign of its turn."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def area(polygon: Polygon) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides(polygon))) / 2


def box(polygon: Polygon) -> tuple[float, float, float, float]:
    """Return the least x and z, and then the greatest."""
    xs, zs = zip(*polygon, strict=True)
    return min(xs), min(zs), max(xs), max(zs)


def moved(polygon: Polygon, x: float, z: float) -> list[Corner]:
    return [(x + corner_x, z + corner_z) for corner_x, corner_z in polygon]


def hull(points: Iterable[Corner]) -> list[Corner]:
    ordered = sorted(set(points))
    result: list[Corner] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Corner] = []
        for point in sweep:
            while len(chain) > 1 and bend(chain[-2], chain[-1], point) <= 1e-9:
                chain.pop()
            chain.append(point)
        result += chain[:-1]
    return result or ordered


def rectangle(width: float, depth: float) -> list[Corner]:
    return [(x * width / 2, z * depth / 2) for x, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def regular(corners: int, width: float, depth: float) -> list[Corner]:
    angles = (math.tau * corner / corners for corner in range(corners))
    return [(math.cos(angle) * width / 2, math.sin(angle) * depth / 2) for angle in angles]


def _distance_to_side(point: Corner, a: Corner, b: Corner) -> float:
    run, rise = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * run + (point[1] - a[1]) * rise) / (run**2 + rise**2 or 1)
    along = min(max(along, 0), 1)
    return math.dist(point, (a[0] + along * run, a[1] + along * rise))


def contains(polygon: Polygon, point: Corner, margin: float = 0) -> bool:
    """Whether `point` is inside, or outside by less than `margin`."""
    is_inside = False
    for a, b in sides(polygon):
        if (a[1] > point[1]) != (b[1] > point[1]) and (bend(a, b, point) > 0) == (b[1] > a[1]):
            is_inside = not is_inside
    return is_inside or any(_distance_to_side(point, *side) < margin for side in sides(polygon))


def overlap_depth(one: Polygon, other: Polygon) -> float:
    """Return how far one of two convex polygons must move to be clear of the other."""
    depth = math.inf
    for a, b in (*sides(one), *sides(other)):
        if length := math.dist(a, b):
            x, z = (b[1] - a[1]) / length, (a[0] - b[0]) / length
            first = [x * corner[0] + z * corner[1] for corner in one]
            second = [x * corner[0] + z * corner[1] for corner in other]
            depth = min(depth, max(first) - min(second), max(second) - min(first))
            if depth <= 0:
                break
    return depth if 0 < depth < math.inf else 0.0


def shared_length(one: Polygon, other: Polygon, gap: float) -> float:
    """Return for how long the sides of two polygons run along each other, at most `gap` apart."""
    total = 0.0
    for a, b in sides(one):
        length = math.dist(a, b)
        for c, d in sides(other) if length else ():
            start, stop = (
                ((p[0] - a[0]) * (b[0] - a[0]) + (p[1] - a[1]) * (b[1] - a[1])) / length
                for p in (c, d)
            )
            is_parallel = abs(stop - start) > 0.99 * math.dist(c, d)
            if is_parallel and max(abs(bend(a, b, c)), abs(bend(a, b, d))) <= gap * length:
                total += max(min(max(start, stop), length) - max(min(start, stop), 0), 0)
    return total
