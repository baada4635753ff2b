"""Clockwise polygons: hulls, offsets, clipping, and cutting into triangles and convex parts."""

import math

from tts_builder.geometry.boxes import Box, Point, Points

_FLAT = 1e-9
_ARC_TOLERANCE_MM = 0.01
_STEPS_PER_MM = 10_000  # Clipper works in whole numbers.


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive where the path a, b, c bends clockwise."""
    return signed_area((a, b, c))


def _corners(points: Points) -> list[tuple[Point, Point, Point]]:
    return [(points[n - 1], b, points[(n + 1) % len(points)]) for n, b in enumerate(points)]


def is_convex(points: Points) -> bool:
    return all(_turn(*corner) >= -_FLAT for corner in _corners(points))


def triangulate(points: Points) -> list[Points]:
    """Clip ears until none is left."""
    triangles: list[Points] = []
    rest = tuple(b for a, b, c in _corners(points) if abs(_turn(a, b, c)) > _FLAT)
    while len(rest) > 3:
        corners = _corners(rest)
        dents = [b for a, b, c in corners if _turn(a, b, c) <= _FLAT]
        ears = (corner for corner in corners if _is_ear(corner, dents))
        ear = next(ears, None) or max(corners, key=lambda corner: _turn(*corner))
        triangles.append(ear)
        rest = tuple(point for point in rest if point != ear[1])
    return [*triangles, rest]


def _is_ear(corner: tuple[Point, Point, Point], dents: list[Point]) -> bool:
    a, b, c = corner
    return _turn(a, b, c) > _FLAT and not any(
        min(_turn(a, b, dent), _turn(b, c, dent), _turn(c, a, dent)) >= -_FLAT
        for dent in dents
        if dent not in corner
    )


def convex_parts(points: Points) -> list[Points]:
    """Triangulate, then join neighbours for as long as they stay convex."""
    if is_convex(points):
        return [points]
    parts: list[Points] = []
    for part in triangulate(points):
        while joined := next(
            ((other, both) for other in parts if (both := _join(part, other))), None
        ):
            parts.remove(joined[0])
            part = joined[1]
        parts.append(part)
    return parts


def _join(one: Points, other: Points) -> Points | None:
    for n, start in enumerate(one):
        if start in other and other[(other.index(start) + 1) % len(other)] == one[n - 1]:
            m = other.index(start)
            both = one[n:] + one[:n] + (other[m:] + other[:m])[2:]
            return both if is_convex(both) else None
    return None


def convex_hull(points: Points) -> Points:
    def half(ordered: list[Point]) -> list[Point]:
        chain: list[Point] = []
        for point in ordered:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= _FLAT:
                chain.pop()
            chain.append(point)
        return chain[:-1]

    return (*half(sorted(points)), *half(sorted(points, reverse=True)))


def simplified(points: Points, most: int) -> Points:
    """Drop the corners that matter least until at most `most` remain."""
    while len(points) > most:
        _, flattest, _ = min(_corners(points), key=lambda corner: abs(_turn(*corner)))
        points = tuple(point for point in points if point != flattest)
    return points


def signed_area(points: Points) -> float:
    """Return the area, positive where the points run clockwise."""
    edges = zip(points, points[1:] + points[:1], strict=True)
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges) / 2


def depth_in(points: Points, point: Point) -> float:
    """Return how far a point lies from a polygon's edge. Outside, that is negative."""
    spots, here = [complex(*corner) for corner in points], complex(*point)
    nearest, is_inside = math.inf, False
    for start, end in zip(spots, spots[1:] + spots[:1], strict=True):
        if start != end:
            along = min(max(((here - start) / (end - start)).real, 0), 1)
            nearest = min(nearest, abs(start + along * (end - start) - here))
        if (start.imag > here.imag) != (end.imag > here.imag):
            share = (here.imag - start.imag) / (end.imag - start.imag)
            is_inside ^= here.real < (start + share * (end - start)).real
    return nearest if is_inside else -nearest


def crosses_itself(points: Points) -> bool:
    edges = list(zip(points, points[1:] + points[:1], strict=True))
    return any(
        signed_area((a, b, c)) * signed_area((a, b, d)) < 0
        and signed_area((c, d, a)) * signed_area((c, d, b)) < 0
        for number, (a, b) in enumerate(edges)
        for c, d in edges[number + 2 :]
    )


def grown(points: Points, by: float) -> list[Points]:
    """Move a clockwise polygon's sides outwards, rounding the corners that open up.

    It may fall apart, or close round holes, which run anticlockwise. The largest comes first.
    """
    if not by:
        return [points]
    import pyclipper

    offset = pyclipper.PyclipperOffset(arc_tolerance=_ARC_TOLERANCE_MM * _STEPS_PER_MM)
    polygon = pyclipper.scale_to_clipper(points, _STEPS_PER_MM)
    offset.AddPath(polygon, pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
    parts = sorted(offset.Execute(by * _STEPS_PER_MM), key=pyclipper.Area, reverse=True)
    return [tuple((x / _STEPS_PER_MM, y / _STEPS_PER_MM) for x, y in part) for part in parts]


def clipped(points: Points, box: Box) -> Points:
    """Return the part of a polygon that lies in `box`, which may be nothing."""
    sides = ((0, box.left, 1), (0, box.right, -1), (1, box.top, 1), (1, box.bottom, -1))
    for axis, edge, inwards in sides:
        kept: list[Point] = []
        for number, end in enumerate(points):
            start = points[number - 1]
            before, after = (start[axis] - edge) * inwards, (end[axis] - edge) * inwards
            if before * after < 0:
                part = before / (before - after)
                kept.append(
                    (start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part)
                )
            if after >= 0:
                kept.append(end)
        points = tuple(kept)
    return points
