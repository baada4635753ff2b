"""Points, and upright boxes round them."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]
Points = tuple[tuple[float, float], ...]
TOLERANCE_MM = 1e-6
MM_PER_INCH = 25.4
Size = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def grown(self, by: float) -> "Box":
        width, height = max(self.width + 2 * by, 0), max(self.height + 2 * by, 0)
        return Box(self.left - by, self.top - by, width, height)


UNIT_BOX = Box(0, 0, 1, 1)  # All of a picture, in fractions.


def corners(box: Box) -> list[Point]:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def box_around(points: Iterable[Point]) -> Box:
    xs, ys = zip(*(list(points) or [(0.0, 0.0)]), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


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
