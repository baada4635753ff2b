"""OBJ meshes and colliders, centred on their bounding boxes, in TTS units."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tts_builder.geometry.boxes import Points
from tts_builder.geometry.polygons import convex_hull, convex_parts, simplified, triangulate
from tts_builder.geometry.shapes import Shape, regular_shape
from tts_builder.model.bodies import STANDEE_BASE_MM
from tts_builder.source.obj_reader import ObjModel

MAX_COLLIDER_TRIANGLES = 255
_MAX_HULL_CORNERS = 32

Vector = tuple[float, float, float]
Uv = tuple[float, float]
Placing = Callable[[float, float, float], Vector]


class Skin(NamedTuple):
    """Where a slab's sides lie on its texture, as fractions from the top left."""

    face: tuple[float, float, float, float]  # Left, top, width, height.
    back: tuple[float, float, float, float] | None
    rim: Uv


def to_file(right: float, down: float, up: float) -> Vector:
    """Return the OBJ point for a point of a picture lying face up. The one place for the mirror.

    The game negates X on import, and a piece at rotY 180 has local -X to the right and local -Z
    away from the viewer. So image-right is file +X, and image-up is file -Z.
    """
    return right, up, down


class _Writer:
    def __init__(self, units_per_mm: float) -> None:
        self.lines: list[str] = []
        self.scale = units_per_mm
        self.vertices = 0

    def triangle(self, corners: Sequence[Vector], uvs: Sequence[Uv]) -> None:
        """Add a triangle that runs anticlockwise from outside.

        It has vertices of its own: the game keeps one normal for a shared vertex.
        """
        a, b, c = corners
        u, v = [b[n] - a[n] for n in range(3)], [c[n] - a[n] for n in range(3)]
        normal = [u[n - 2] * v[n - 1] - u[n - 1] * v[n - 2] for n in range(3)]
        length = math.hypot(*normal) or 1
        self.lines += [_line("v", [value * self.scale for value in point]) for point in corners]
        self.lines += [_line("vt", (right, 1 - down)) for right, down in uvs]
        self.lines.append(_line("vn", [value / length for value in normal]))
        numbers = range(self.vertices + 1, self.vertices + 4)
        self.vertices += 3
        self.lines.append("f " + " ".join(f"{n}/{n}/{self.vertices // 3}" for n in numbers))

    def slab(self, shape: Shape, points: Points, skin: Skin | None, place: Placing) -> None:
        half = shape.thickness_mm / 2
        rim = skin.rim if skin else (0.5, 0.5)

        def at(point: tuple[float, float], up: float) -> Vector:
            return place(point[0] - shape.width_mm / 2, point[1] - shape.height_mm / 2, up)

        def on(box: tuple[float, ...] | None, x: float, y: float) -> Uv:
            if not box:
                return rim
            return box[0] + box[2] * x / shape.width_mm, box[1] + box[3] * y / shape.height_mm

        for triangle in triangulate(points):
            top = triangle[::-1]
            face_uvs = [on(skin.face if skin else None, x, y) for x, y in top]
            back_uvs = [on(skin.back if skin else None, shape.width_mm - x, y) for x, y in triangle]
            self.triangle([at(point, half) for point in top], face_uvs)
            self.triangle([at(point, -half) for point in triangle], back_uvs)
        for a, b in zip(points, points[1:] + points[:1], strict=True):
            self.triangle([at(a, half), at(b, half), at(b, -half)], [rim] * 3)
            self.triangle([at(a, half), at(b, -half), at(a, -half)], [rim] * 3)

    def data(self) -> bytes:
        return "\n".join([*self.lines, ""]).encode()


def _line(word: str, values: Sequence[float]) -> str:
    return " ".join([word, *(f"{round(value, 5) + 0.0:.5f}" for value in values)])


def slab_mesh(shape: Shape, skin: Skin | None, units_per_mm: float) -> bytes:
    writer = _Writer(units_per_mm)
    writer.slab(shape, shape.points, skin, to_file)
    return writer.data()


def slab_collider(shape: Shape, units_per_mm: float, *, keeps_hollows: bool) -> bytes:
    """Return convex parts: the game fills the hollows of any single mesh that can be moved."""
    parts = convex_parts(shape.points) if keeps_hollows and len(shape.points) < 64 else []
    if not parts or sum(4 * len(part) - 4 for part in parts) > MAX_COLLIDER_TRIANGLES:
        parts = [simplified(convex_hull(shape.points), _MAX_HULL_CORNERS)]
    writer = _Writer(units_per_mm)
    for number, part in enumerate(parts, 1):
        writer.lines.append(f"g part{number}")
        writer.slab(shape, part, None, to_file)
    return writer.data()


def standee_mesh(shape: Shape, skin: Skin, units_per_mm: float) -> bytes:
    """Return a picture standing on a round base, its face towards whoever it is upright for."""
    base = regular_shape("circle", shape.width_mm, shape.width_mm, STANDEE_BASE_MM)
    writer = _Writer(units_per_mm)
    lift, sink = STANDEE_BASE_MM / 2, shape.height_mm / 2
    writer.slab(shape, shape.points, skin, lambda x, y, up: to_file(x, up, lift - y))
    plain = Skin((*skin.rim, 0, 0), None, skin.rim)
    writer.slab(base, base.points, plain, lambda x, y, up: to_file(x, y, up - sink))
    return writer.data()


def model_mesh(model: ObjModel, shape: Shape, units_per_mm: float) -> bytes:
    """Return the user's model centred, at its size on the table, in triangles."""
    bounds = model.bounds()
    scale = shape.width_mm * units_per_mm / (bounds[0][1] - bounds[0][0])
    middle = [(low + high) / 2 for low, high in bounds]
    lines = [_line("v", [(p[n] - middle[n]) * scale for n in range(3)]) for p in model.points]
    lines += [_line("vt", uv) for uv in model.uvs]
    lines += [_line("vn", normal) for normal in model.normals]
    for triangle in model.triangles:
        corners = ("/".join("" if n is None else str(n + 1) for n in at) for at in triangle)
        lines.append("f " + " ".join(corner.rstrip("/") for corner in corners))
    return "\n".join([*lines, ""]).encode()
