"""The size and outline of each kind of object at scale 1, in its own axes."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from tts_builder.saves.urls import in_first_language
from tts_builder.simulator import polygons
from tts_builder.simulator.assets import ReadAsset, image_aspect
from tts_builder.simulator.facts import Facts
from tts_builder.simulator.picture.obj import Mesh, read_obj
from tts_builder.simulator.picture.space import Point3
from tts_builder.simulator.polygons import Corner, Polygon

_POKER_ASPECT = 63.5 / 88.9
_ROUND_CORNERS = 24
_MAX_COLLIDER_PARTS = 256
_MAX_COLLIDER_BYTES = 4_000_000  # Each part is read with all the points.
_MAX_OUTLINE_TRIANGLES = 2000
# Width, depth, and the heights of bottom and top. A bag's and a notecard's width are estimates.
_STOCK = {
    "Infinite_Bag": (1.6, 1.6, 0.016, 1.6),
    "Custom_PDF": (2.9, 4.0, 0.0, 0.1),
    "Notecard": (4.6, 2.8, -0.075, 0.075),
    "3DText": (0.01, 0.01, 0.0, 0.0),
    "BlockSquare": (1.0, 1.0, -0.5, 0.5),
}
_CHIP = (1.4, 1.4, -0.075, 0.075)  # The width is an estimate.
_UNKNOWN = (0.5, 0.5, -0.05, 0.05)  # Small, so that a guess disturbs nothing.


@dataclass(frozen=True, slots=True)
class ObjectShape:
    low: Point3
    high: Point3
    outline: Polygon  # x and z.
    parts: list[Polygon]  # Convex; together they fill the outline.
    colliders: list[Polygon]  # Convex; what the game lets other things rest on.
    is_known: bool = True  # False if it is a guess, for want of the image or the mesh.


def measure(form: str, data: Mapping[str, Any], read_asset: ReadAsset, facts: Facts) -> ObjectShape:
    """Return the shape of an object, given its sheet, its `CustomMesh` or its `CustomImage`."""

    def read(key: str) -> bytes | None:
        url = data.get(key)
        if not url or not isinstance(url, str):
            return None
        return read_asset(in_first_language(url))

    if form == "Model":
        mesh = read("MeshURL")
        collider = mesh if data.get("ColliderURL") == data.get("MeshURL") else read("ColliderURL")
        shape = _model(mesh, collider, is_convex=data.get("Convex") is not False)
        if not facts.collider_has_parts:
            shape = replace(shape, colliders=[polygons.hull(shape.outline)])
        return shape if facts.mesh_is_mirrored else _mirrored(shape)
    if form == "Card":
        sheet = image_aspect(read("FaceURL"))
        cells = _number(data, "NumHeight", 7) / _number(data, "NumWidth", 10)
        corners = {2: 6, 3: 6, 4: _ROUND_CORNERS}.get(int(_number(data, "Type", 0)))
        length = facts.round_card_length if corners else facts.card_length
        aspect = sheet * cells if sheet and facts.card_is_as_wide_as_its_cell else None
        width, rest = length * (aspect or _POKER_ASPECT), facts.card_rest
        return _prism(width, length, -rest, rest, corners, bool(sheet))
    if isinstance(tile := data.get("CustomTile"), dict):
        aspect = image_aspect(read("ImageURL")) if tile.get("Stretch") else 1.0
        corners = {1: 6, 2: _ROUND_CORNERS}.get(int(_number(tile, "Type", 0)))
        thickness = _number(tile, "Thickness", 0.1)
        length, low = facts.tile_length, 0 if facts.tile_origin_is_at_its_bottom else -thickness / 2
        return _prism(length * (aspect or 1), length, low, low + thickness, corners, bool(aspect))
    if isinstance(token := data.get("CustomToken"), dict):
        aspect, half = image_aspect(read("ImageURL")) or 1, _number(token, "Thickness", 0.2) / 2
        return _prism(3.7 * aspect**0.5, 3.7 / aspect**0.5, -half, half, None, False)
    if form == "Custom_Board":
        return _prism(17 * _number(data, "WidthScale", 1), 17, 0, 0.59, None, False)
    if form.endswith(("Trigger", "Zone", "FogOfWar")):  # A zone's scale is its size.
        form = "BlockSquare"
    if form in ("Custom_Dice", "Die_6"):
        edge = facts.die_edge
        return _prism(edge, edge, -edge / 2, edge / 2, None, True)
    if form == "Bag":
        return _prism(1.6, 1.6, -facts.bag_rest, 1.8, 12, True)
    if form.startswith("Chip"):
        return _prism(*_CHIP, 12, False)
    is_round = form.endswith("Bag")
    return _prism(*_STOCK.get(form, _UNKNOWN), 12 if is_round else None, form in _STOCK)


def _mirrored(shape: ObjectShape) -> ObjectShape:
    def flipped(polygon: Polygon) -> Polygon:
        return [(-x, z) for x, z in reversed(polygon)]

    low, high = (-shape.high[0], *shape.low[1:]), (-shape.low[0], *shape.high[1:])
    parts, colliders = [*map(flipped, shape.parts)], [*map(flipped, shape.colliders)]
    return ObjectShape(low, high, flipped(shape.outline), parts, colliders)


def _number(data: Mapping[str, Any], key: str, default: float) -> float:
    value = data.get(key)
    return value if isinstance(value, int | float) and 0 < value < 1e6 else default


def _prism(
    width: float, depth: float, bottom: float, top: float, corners: int | None, is_known: bool
) -> ObjectShape:
    outline = polygons.regular(corners, width, depth) if corners else None
    outline = outline or polygons.rectangle(width, depth)
    low, high = (-width / 2, bottom, -depth / 2), (width / 2, top, depth / 2)
    return ObjectShape(low, high, outline, [outline], [outline], is_known)


@lru_cache(maxsize=32)  # Each runner of a save measures the same models.
def _model(data: bytes | None, collider: bytes | None, *, is_convex: bool) -> ObjectShape:
    mesh = read_obj(data) if data else None
    if not mesh:
        return _prism(*_UNKNOWN, None, False)
    low, high = mesh.bounds
    box = [(low[0], low[2]), (high[0], low[2]), (high[0], high[2]), (low[0], high[2])]
    hull = polygons.hull(corner for triangle in _from_above(mesh) for corner in triangle) or box
    outline: Polygon = hull
    parts = [outline]
    if (lid := _lid(mesh)) and sum(map(polygons.area, lid)) < 0.999 * polygons.area(hull):
        outline, parts = _rim(lid) or hull, lid
    return ObjectShape(low, high, outline, parts, _colliders(collider, is_convex) or [box])


def _from_above(mesh: Mesh, lowest: float = float("-inf")) -> list[Polygon]:
    triangles = ([mesh.points[point] for point, _ in corners] for corners in mesh.triangles)
    flattened = (
        [(round(x, 5), round(z, 5)) for x, _, z in triangle]
        for triangle in triangles
        if all(y >= lowest for _, y, _ in triangle)
    )
    return [triangle for triangle in flattened if polygons.area(triangle) > 1e-9]


def _lid(mesh: Mesh) -> list[Polygon]:
    """Return the top's triangles if the mesh is a slab with upright sides, else nothing."""
    if len(mesh.triangles) > _MAX_OUTLINE_TRIANGLES:
        return []
    lid = _from_above(mesh, mesh.bounds[1][1] - 1e-4)
    seen_from_both_sides = sum(map(polygons.area, _from_above(mesh)))
    return lid if sum(map(polygons.area, lid)) > 0.45 * seen_from_both_sides else []


def _rim(triangles: list[Polygon]) -> list[Corner]:
    """Return the one loop of sides that belong to a single triangle, or nothing."""
    directed = [side for triangle in triangles for side in polygons.sides(triangle)]
    uses = Counter(map(frozenset, directed))
    following = {a: b for a, b in directed if uses[frozenset((a, b))] == 1}
    loop = [min(following)] if following else []
    while loop and loop[-1] in following:
        loop.append(following.pop(loop[-1]))
    return loop[:-1] if len(loop) > 3 and loop[0] == loop[-1] and not following else []


def _colliders(data: bytes | None, is_convex: bool) -> list[Polygon]:
    mesh = read_obj(data) if data else None
    if not data or not mesh:
        return []
    triangles = _from_above(mesh)
    if not is_convex and len(triangles) <= _MAX_COLLIDER_PARTS:
        return triangles
    # Each named object of the file is a convex collider of its own.
    groups = re.split(rb"(?m)^[og] ", data)
    vertices = b"\n".join(re.findall(rb"(?m)^v .*$", data))
    faces = [b"\n".join(re.findall(rb"(?m)^f .*$", group)) for group in groups]
    meshes = [mesh]
    is_small = len(groups) * len(data) <= _MAX_COLLIDER_BYTES
    if len(groups) > 2 and is_small and not re.search(rb"(?m)^f .*-", data):
        meshes = [part for group in faces if (part := read_obj(vertices + b"\n" + group))]
    hulls = (polygons.hull(c for triangle in _from_above(m) for c in triangle) for m in meshes)
    return [hull for hull in hulls if len(hull) > 2]
