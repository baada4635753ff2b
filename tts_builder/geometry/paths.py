"""Paths of straight lines and cubic curves."""

import math
from collections.abc import Iterable, Sequence

from tts_builder.geometry.boxes import Box, Point, Points, box_around, corners

# ("M", (x, y)), ("L", (x, y)), ("C", (x1, y1, x2, y2, x, y)) or ("Z", ()).
Segment = tuple[str, tuple[float, ...]]
Segments = tuple[Segment, ...]
_HANDLE = 1 - 4 / 3 * math.tan(math.pi / 8)  # From a corner to the handles of its quarter circle.


def segments_box(segments: Segments) -> Box:
    """Return a box that holds the path and the handles of its curves."""
    return box_around(
        point for _, values in segments for point in zip(values[::2], values[1::2], strict=True)
    )


def polyline(points: Sequence[Point], *, is_closed: bool) -> Segments:
    lines: list[Segment] = [("M", points[0]), *(("L", point) for point in points[1:])]
    return (*lines, ("Z", ())) if is_closed else tuple(lines)


def shifted_path(segments: Segments, x: float, y: float) -> Segments:
    return tuple(
        (verb, tuple(value + (y if place % 2 else x) for place, value in enumerate(values)))
        for verb, values in segments
    )


def rectangle(box: Box, radii: Sequence[float] = ()) -> Segments:
    """`radii` are those of the corners, clockwise from the top left."""
    if not any(radii):
        return polyline(corners(box), is_closed=True)
    sides = (box.width, box.height) * 2
    pairs = (radii[corner] + radii[(corner + 1) % 4] for corner in range(4))
    shrink = min(1, *(side / pair for side, pair in zip(sides, pairs, strict=True) if pair))
    return _rounded(box, [(radius * shrink, radius * shrink) for radius in radii])


def ellipse(box: Box) -> Segments:
    return _rounded(box, [(box.width / 2, box.height / 2)] * 4)


def _rounded(box: Box, radii: Sequence[Point]) -> Segments:
    segments: list[Segment] = []
    ways = ((0, 1), (-1, 0), (0, -1), (1, 0))  # From each corner back along the edge before it.
    for (x, y), (across, down), (u, v) in zip(corners(box), radii, ways, strict=True):
        back, on = (u * across, v * down), (v * across, -u * down)
        segments.append(("L" if segments else "M", (x + back[0], y + back[1])))
        if across and down:
            handles = [(back, _HANDLE), (on, _HANDLE), (on, 1)]
            curve = (c for (dx, dy), share in handles for c in (x + dx * share, y + dy * share))
            segments.append(("C", tuple(curve)))
    return (*segments, ("Z", ()))


def polygons_path(polygons: Iterable[Points]) -> Segments:
    return tuple(segment for points in polygons for segment in polyline(points, is_closed=True))
