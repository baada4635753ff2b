"""Placing and growing the outlines of pieces, in millimetres with y growing downwards."""

import functools
import math
from collections.abc import Iterable

import pyclipper

from tts_builder.layout.display_list import Box, Matrix
from tts_builder.layout.geometry import (
    Point,
    apply,
    box_around,
    corners,
    ellipse,
    multiply,
    polyline,
    rectangle,
    transformed,
)
from tts_builder.model.path_data import Segments
from tts_builder.model.shapes import Points, Shape, corner_radius

TOLERANCE_MM = 1e-6
_ARC_TOLERANCE_MM = 0.01
_STEPS_PER_MM = 10_000  # Clipper works in whole numbers.


def chain(*matrices: Matrix) -> Matrix:
    """Return the matrix that applies the first, then the second, and so on."""
    return functools.reduce(lambda inner, outer: multiply(outer, inner), matrices)


def shift(x: float, y: float) -> Matrix:
    return 1, 0, 0, 1, x, y


def scaling(across: float, down: float) -> Matrix:
    return across, 0, 0, down, 0, 0


def mirror_x(about: float) -> Matrix:
    return -1, 0, 0, 1, 2 * about, 0


def mirror_y(about: float) -> Matrix:
    return 1, 0, 0, -1, 0, 2 * about


def turning(quarters: int, box: Box) -> Matrix:
    """Turn `box` clockwise, and put its new top left corner at the origin."""
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarters % 4]
    turn = (cos, sin, -sin, cos, 0, 0)
    turned = transformed(box, turn)
    return chain(turn, shift(-turned.left, -turned.top))


def magnification(matrix: Matrix) -> float:
    return max(math.hypot(*matrix[:2]), math.hypot(*matrix[2:4]))


def moved(points: Iterable[Point], matrix: Matrix) -> Points:
    return tuple(apply(matrix, x, y) for x, y in points)


def union(boxes: Iterable[Box]) -> Box:
    return box_around(point for box in boxes for point in corners(box))


def overlap(one: Box, other: Box) -> Box:
    left, top = max(one.left, other.left), max(one.top, other.top)
    right, bottom = min(one.right, other.right), min(one.bottom, other.bottom)
    return Box(left, top, max(right - left, 0), max(bottom - top, 0))


def padded(box: Box, left: float, top: float, right: float, bottom: float) -> Box:
    return Box(box.left - left, box.top - top, box.width + left + right, box.height + top + bottom)


def contains(outer: Box, inner: Box) -> bool:
    room = outer.grown(TOLERANCE_MM)
    fits_across = room.left <= inner.left and inner.right <= room.right
    return fits_across and room.top <= inner.top and inner.bottom <= room.bottom


def box_of(shape: Shape) -> Box:
    return Box(0, 0, shape.width_mm, shape.height_mm)


def is_boxy(shape: Shape) -> bool:
    """Tell whether straight cuts along its bounding box free the piece."""
    return shape.form in ("rectangle", "rounded")


def outline(shape: Shape, grown_by: float = 0) -> Segments:
    """Return the shape's edge, moved outwards or, by a negative length, inwards."""
    box = box_of(shape).grown(grown_by)
    if shape.form == "circle":
        return ellipse(box)
    if not is_boxy(shape):
        return polygons_path(grown(shape.points, grown_by))
    radius = corner_radius(shape.width_mm, shape.height_mm) + grown_by
    return rectangle(box, [max(radius, 0)] * 4 if shape.form == "rounded" else ())


def grown(points: Points, by: float) -> list[Points]:
    """Move a clockwise polygon's sides outwards, rounding the corners that open up.

    It may fall apart, or close round holes, which run anticlockwise. The largest comes first.
    """
    if not by:
        return [points]
    offset = pyclipper.PyclipperOffset(arc_tolerance=_ARC_TOLERANCE_MM * _STEPS_PER_MM)
    polygon = pyclipper.scale_to_clipper(points, _STEPS_PER_MM)
    offset.AddPath(polygon, pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
    parts = sorted(offset.Execute(by * _STEPS_PER_MM), key=pyclipper.Area, reverse=True)
    return [tuple((x / _STEPS_PER_MM, y / _STEPS_PER_MM) for x, y in part) for part in parts]


def polygons_path(polygons: Iterable[Points]) -> Segments:
    return tuple(segment for points in polygons for segment in polyline(points, is_closed=True))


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
