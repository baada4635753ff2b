"""Affine matrices."""

import functools
import math
from collections.abc import Iterable

from tts_builder.geometry.boxes import Box, Point, Points, box_around, corners

# As in PDF and SVG: (a, b, c, d, e, f) takes (x, y) to (ax + cy + e, bx + dy + f).
Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


def multiply(outer: Matrix, inner: Matrix) -> Matrix:
    """Return the matrix that does `inner` and then `outer`."""
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return (
        a * g + c * h,
        b * g + d * h,
        a * i + c * j,
        b * i + d * j,
        a * k + c * m + e,
        b * k + d * m + f,
    )


def invert(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    area = a * d - b * c
    return d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area


def apply(matrix: Matrix, x: float, y: float) -> Point:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def scale_of(matrix: Matrix) -> float:
    return math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))


def turned(box: Box, degrees: float, flip: str) -> Matrix:
    """Return the matrix that mirrors and then turns about the centre of `box`."""
    cos, sin = (round(part(math.radians(degrees)), 12) for part in (math.cos, math.sin))
    across, down = (-1 if flip == way else 1 for way in ("horizontal", "vertical"))
    x, y = box.left + box.width / 2, box.top + box.height / 2
    turn = (cos * across, sin * across, -sin * down, cos * down, x, y)
    return multiply(turn, (1, 0, 0, 1, -x, -y))


def transformed(box: Box, matrix: Matrix) -> Box:
    return box_around(apply(matrix, x, y) for x, y in corners(box))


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
