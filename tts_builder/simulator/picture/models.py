"""Custom models: a mesh's triangles, gathered into faces that can each be drawn at one go."""

from collections import defaultdict

from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.picture import fields, stock
from tts_builder.simulator.picture.assets import STAND_IN, Assets, TextureCell
from tts_builder.simulator.picture.flat import stack_size
from tts_builder.simulator.picture.obj import Mesh, Triangle
from tts_builder.simulator.picture.solids import Decal, Facet, Polygon3, Solid
from tts_builder.simulator.picture.space import cross, dot, minus, plus, times, unit

_MAX_STACKED_TRIANGLES = 20_000


def model(thing: SaveObject, assets: Assets) -> Solid:
    settings = fields.block(thing, "CustomMesh")
    mesh = assets.mesh(fields.text(settings, "MeshURL"))
    if mesh is None:
        return stock.stand_in(thing, assets)
    texture, tint = TextureCell(fields.text(settings, "DiffuseURL")), fields.color(thing)
    is_textured = assets.aspect(texture) is not None
    plain = fields.tinted(STAND_IN, tint) if texture.url else tint
    count = min(stack_size(thing), 1 + _MAX_STACKED_TRIANGLES // len(mesh.triangles))
    step = mesh.bounds[1][1] - mesh.bounds[0][1]

    looks: dict[object, Facet] = {}
    gathered: dict[object, list[Polygon3]] = defaultdict(list)
    for layer in range(count):
        lift = 0, (layer - (count - 1) / 2) * step, 0
        for triangle in mesh.triangles:
            a, b, c = polygon = tuple(plus(mesh.points[point], lift) for point, _ in triangle)
            normal = unit(cross(minus(b, a), minus(c, a)))
            color, decal = plain, None
            if is_textured:
                color, decal = tint, _decal(mesh, triangle, polygon, texture)
                if decal is None:
                    color = fields.tinted(assets.color_at(texture, *_mean_uv(mesh, triangle)), tint)
            frame = (*decal.origin, *decal.right, *decal.down) if decal else ()
            key = color, *(round(part, 2) for part in (*normal, *frame)), round(dot(normal, a), 3)
            looks.setdefault(key, Facet((), normal, color, decal))
            gathered[key].append(polygon)
    return tuple(
        Facet(tuple(gathered[key]), look.normal, look.color, look.decal)
        for key, look in looks.items()
    )


def _uvs(mesh: Mesh, triangle: Triangle) -> list[tuple[float, float]]:
    return [(0.0, 1.0) if uv is None else mesh.uvs[uv] for _, uv in triangle]


def _mean_uv(mesh: Mesh, triangle: Triangle) -> tuple[float, float]:
    uvs = _uvs(mesh, triangle)
    return sum(u for u, _ in uvs) / 3, sum(v for _, v in uvs) / 3


def _decal(mesh: Mesh, triangle: Triangle, polygon: Polygon3, texture: TextureCell) -> Decal | None:
    """Return where the whole image lies in the triangle's plane; None if its UVs have no area."""
    (u0, v0), (u1, v1), (u2, v2) = _uvs(mesh, triangle)
    area = (u1 - u0) * (v2 - v0) - (u2 - u0) * (v1 - v0)
    if abs(area) < 1e-8:
        return None
    first, second = minus(polygon[1], polygon[0]), minus(polygon[2], polygon[0])
    right = times(minus(times(first, v2 - v0), times(second, v1 - v0)), 1 / area)
    down = times(minus(times(second, u1 - u0), times(first, u2 - u0)), 1 / area)
    u, v = _mean_uv(mesh, triangle)  # Images repeat: take the copy that the triangle lies on.
    origin = minus(polygon[0], plus(times(right, u0 - u // 1), times(down, v0 - v // 1)))
    return Decal(texture, origin, right, down)
