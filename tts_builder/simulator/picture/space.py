"""Points and rotations in the game's space: left-handed, Y up, +Z away from the south seat."""

import math

Point3 = tuple[float, float, float]
Matrix3 = tuple[Point3, Point3, Point3]  # Rows.


def rotation_matrix(rot_x: float, rot_y: float, rot_z: float) -> Matrix3:
    """Return the turn that a Transform's degrees describe: about Z, then X, then Y."""
    sx, sy, sz = (math.sin(math.radians(angle)) for angle in (rot_x, rot_y, rot_z))
    cx, cy, cz = (math.cos(math.radians(angle)) for angle in (rot_x, rot_y, rot_z))
    return (
        (cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx),
        (cx * sz, cx * cz, -sx),
        (cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx),
    )


def turn(matrix: Matrix3, point: Point3) -> Point3:
    (a, b, c), (d, e, f), (g, h, i) = matrix
    x, y, z = point
    return a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z


def transposed(matrix: Matrix3) -> Matrix3:
    """Return the columns as rows. For a rotation, that is the turn which undoes it."""
    (a, b, c), (d, e, f), (g, h, i) = matrix
    return (a, d, g), (b, e, h), (c, f, i)


def product(outer: Matrix3, inner: Matrix3) -> Matrix3:
    """Return the matrix that applies `inner` and then `outer`."""
    columns = transposed(inner)
    return turn(columns, outer[0]), turn(columns, outer[1]), turn(columns, outer[2])


def scaling(x: float, y: float, z: float) -> Matrix3:
    return (x, 0.0, 0.0), (0.0, y, 0.0), (0.0, 0.0, z)


def normal_matrix(matrix: Matrix3) -> Matrix3:
    """Return what `matrix` does to the directions in which faces look, up to their length."""
    a, b, c = matrix
    sign = math.copysign(1, dot(a, cross(b, c)))
    return times(cross(b, c), sign), times(cross(c, a), sign), times(cross(a, b), sign)


def plus(a: Point3, b: Point3) -> Point3:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Point3, b: Point3) -> Point3:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def times(point: Point3, factor: float) -> Point3:
    return point[0] * factor, point[1] * factor, point[2] * factor


def dot(a: Point3, b: Point3) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Point3, b: Point3) -> Point3:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(point: Point3) -> Point3:
    return times(point, 1 / (math.hypot(*point) or 1))


def bounds(points: list[Point3] | tuple[Point3, ...]) -> tuple[Point3, Point3]:
    """Return the lowest and the highest corner of the box round `points`."""
    xs, ys, zs = zip(*points, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))
