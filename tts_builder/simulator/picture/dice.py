"""Dice, custom and stock."""

import math
from functools import cache
from itertools import product

from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.picture import fields, solids, space
from tts_builder.simulator.picture.assets import Assets, TextureCell
from tts_builder.simulator.picture.fields import Rgb
from tts_builder.simulator.picture.solids import Decal, Facet, FacetLabel, Polygon3, Solid
from tts_builder.simulator.picture.space import (
    Matrix3,
    Point3,
    cross,
    dot,
    minus,
    plus,
    times,
    turn,
)

_EDGE = 0.66
_CUSTOM_SIDES = (4, 6, 8, 10, 12, 20)
# For each value: the rotX and rotZ that put it on top, and its column and row in a custom image.
_D6 = {
    1: (-90, 0, 0, 2),
    2: (0, 0, 0, 1),
    3: (0, -90, 1, 2),
    4: (0, 90, 1, 1),
    5: (0, -180, 2, 1),
    6: (90, 0, 2, 2),
}
_PIP_PAIRS = {1: (), 2: ((1, 1),), 3: ((1, 1),), 4: ((1, 1), (1, -1))}
_PIP_PAIRS |= {5: _PIP_PAIRS[4], 6: (*_PIP_PAIRS[4], (1, 0))}


def die(thing: SaveObject, assets: Assets) -> Solid:
    name, body = fields.text(thing, "Name"), fields.color(thing)
    image = fields.block(thing, "CustomImage")
    if name == "Custom_Dice":
        texture = TextureCell(fields.text(image, "ImageURL"))
        form = int(fields.number(fields.block(image, "CustomDice"), "Type", 1))
        sides = _CUSTOM_SIDES[form % len(_CUSTOM_SIDES)]
        if sides == 6 and assets.aspect(texture):
            return _printed_cube(texture, body, assets)
        body = fields.tinted(assets.color_at(texture, 0, 0, detail=1), body)
    else:
        sides = next((sides for sides in _CUSTOM_SIDES if str(sides) in name.split("_")), 6)
    mark: Rgb = (34, 34, 40) if sum(body) > 400 else (250, 248, 240)
    return _pipped_cube(body, mark) if sides == 6 else _polyhedron(thing, sides, body, mark)


def _from_top(value: int) -> Matrix3:
    """Return the turn from the table's axes, with `value` on top at rotY 180, to the die's own."""
    rot_x, rot_z, _, _ = _D6[value]
    return space.transposed(space.rotation_matrix(rot_x, 180, rot_z))


@cache
def _blank_cube(color: Rgb) -> Solid:
    half, flat = _EDGE / 2, _EDGE * 0.45
    sizes = [(half, flat, flat), (flat, half, flat), (flat, flat, half)]
    signs = list(product((1, -1), repeat=3))
    return solids.convex([(x * a, y * b, z * c) for x, y, z in sizes for a, b, c in signs], color)


def _printed_cube(texture: TextureCell, tint: Rgb, assets: Assets) -> Solid:
    faces = []
    for face in _blank_cube(fields.tinted(assets.color_at(texture, 0.01, 0.99), tint)):
        for value, (_, _, column, row) in _D6.items():
            axes = _from_top(value)
            if dot(turn(axes, solids.UP), face.normal) > 0.99:
                edge = -_EDGE if value in (1, 6) else _EDGE  # TTS's template has them upside down.
                corner = turn(axes, (-edge / 2, _EDGE / 2, edge / 2))
                edges = turn(axes, (edge, 0, 0)), turn(axes, (0, 0, -edge))
                decal = Decal(texture.cell(column, row, 3, 3), corner, *edges)
                face = Facet(face.polygons, face.normal, tint, decal)
        faces.append(face)
    return tuple(faces)


def _pipped_cube(body: Rgb, mark: Rgb) -> Solid:
    faces = list(_blank_cube(body))
    pip, step = solids.oval(0.125, 0.125, 16), _EDGE / 4
    for value, pairs in _PIP_PAIRS.items():
        axes = _from_top(value)
        spots = [(x * sign, z * sign) for x, z in pairs for sign in (step, -step)]
        spots += [(0, 0)] * (value % 2)
        pips = tuple(
            tuple(turn(axes, (x + dx, _EDGE / 2 + 0.002, z + dz)) for dx, dz in pip)
            for x, z in spots
        )
        faces.append(Facet(pips, turn(axes, solids.UP), mark))
    return tuple(faces)


def _polyhedron(thing: SaveObject, sides: int, body: Rgb, mark: Rgb) -> Solid:
    """Where these dice have their faces is not known, so one is laid on top, with the value."""
    pose = fields.block(thing, "Transform")
    rotation = space.rotation_matrix(*(fields.number(pose, f"rot{axis}") for axis in "XYZ"))
    faces = _blank_polyhedron(sides, body)
    base = faces[0]
    north = space.unit(minus(solids.middle(base.polygons[0]), base.polygons[0][0]))
    up = times(base.normal, -1)
    to_local = space.transposed(rotation)
    lay = space.product(to_local, (cross(up, north), up, north))

    def laid(polygon: Polygon3) -> Polygon3:
        return tuple(turn(lay, point) for point in polygon)

    height = max(dot(up, point) for face in faces for point in face.polygons[0]) + 0.002
    corner = plus((-0.19, height, 0.19), (0, 0, -0.3 if sides == 4 else 0))
    edges = turn(to_local, (0.38, 0, 0)), turn(to_local, (0, 0, -0.38))
    value = Decal(FacetLabel(_value_on_top(thing, rotation), mark), turn(to_local, corner), *edges)
    return (
        *(Facet((laid(face.polygons[0]),), turn(lay, face.normal), body) for face in faces),
        solids.panel(value, turn(to_local, solids.UP)),
    )


def _value_on_top(thing: SaveObject, rotation: Matrix3) -> str:
    def likeness(entry: SaveObject) -> float:
        angles = (fields.number(fields.block(entry, "Rotation"), axis) for axis in "xyz")
        return dot(space.rotation_matrix(*angles)[1], rotation[1])

    nearest = max(fields.objects(thing, "RotationValues"), key=likeness, default={})
    return str(nearest.get("Value", ""))


@cache
def _blank_polyhedron(sides: int, color: Rgb) -> Solid:
    golden = (1 + 5**0.5) / 2
    pairs = list(product((1, -1), repeat=2))

    def cycled(small: float, large: float) -> list[Point3]:
        flat = [(small * a, large * b) for a, b in pairs]
        return [point for a, b in flat for point in ((0, a, b), (a, b, 0), (b, 0, a))]

    belt = (1 - math.cos(math.pi / 5)) / (1 + math.cos(math.pi / 5))  # Keeps the kites flat.
    ring = [(x, belt * (-1) ** step, z) for step, (x, z) in enumerate(solids.oval(2, 2, 10))]
    corners: dict[int, list[Point3]] = {
        4: [(a, b, a * b) for a, b in pairs],
        8: list(dict.fromkeys(cycled(0, 1))),
        10: [*ring, (0, 1, 0), (0, -1, 0)],
        12: [*((a, b, c) for a, b in pairs for c in (1, -1)), *cycled(1 / golden, golden)],
        20: cycled(1, golden),
    }
    scale = 0.58 / max(math.hypot(*corner) for corner in corners[sides])
    return solids.convex([times(corner, scale) for corner in corners[sides]], color)
