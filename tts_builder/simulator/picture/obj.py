"""OBJ meshes, read as the game's importer reads them."""

from dataclasses import dataclass
from itertools import pairwise

from tts_builder.diagnostics import Report
from tts_builder.simulator.picture.space import Point3, bounds
from tts_builder.source.text import decode_text

MeshCorner = tuple[int, int | None]  # Indexes into a mesh's points and its uvs.
Triangle = tuple[MeshCorner, MeshCorner, MeshCorner]

_LARGEST_NUMBER = 1e9


@dataclass(frozen=True, slots=True)
class Mesh:
    """A mesh in an object's local space. (b - a) x (c - a) points out of a triangle's front."""

    points: tuple[Point3, ...]
    uvs: tuple[tuple[float, float], ...]  # From the image's top left.
    triangles: tuple[Triangle, ...]
    bounds: tuple[Point3, Point3]


def read_obj(data: bytes) -> Mesh | None:
    """Return the mesh, or None if `data` is damaged or has no face."""
    points: list[Point3] = []
    uvs: list[tuple[float, float]] = []
    triangles: list[Triangle] = []
    text = decode_text(data, "", Report(), errors="replace")  # Only its ASCII matters.
    try:
        for line in text.splitlines():
            word, *values = line.partition("#")[0].split() or [""]
            if word == "v":
                x, y, z = map(_number, values[:3])
                points.append((-x, y, z))  # The importer negates X.
            elif word == "vt":
                u, v = map(_number, [*values, "0"][:2])
                uvs.append((u, 1 - v))
            elif word == "f":
                first, *rest = (_corner(value, len(points), len(uvs)) for value in values)
                # Backwards, because the mirror has turned every face round.
                triangles += [(first, c, b) for b, c in pairwise(rest)]
        used = [points[point] for triangle in triangles for point, _ in triangle]
    except (ValueError, IndexError):
        return None
    return Mesh(tuple(points), tuple(uvs), tuple(triangles), bounds(used)) if used else None


def _number(text: str) -> float:
    value = float(text)
    if not abs(value) < _LARGEST_NUMBER:
        raise ValueError(text)
    return value


def _corner(text: str, point_count: int, uv_count: int) -> MeshCorner:
    point, uv, *_ = [*text.split("/"), ""]
    uv_index = _index(uv, uv_count) if uv and uv_count else uv_count
    return _index(point, point_count), uv_index if uv_index < uv_count else None


def _index(text: str, count: int) -> int:
    """Indexes count from 1, or backwards from the last line read."""
    number = int(text)
    if number == 0 or number < -count:
        raise ValueError(text)
    return number - 1 if number > 0 else count + number
