"""Likenesses of the game's built-in pieces, whose meshes are not in a save."""

import math
from dataclasses import replace

from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.picture import fields, solids
from tts_builder.simulator.picture.assets import STAND_IN, Assets
from tts_builder.simulator.picture.fields import Rgb
from tts_builder.simulator.picture.flat import stack_size
from tts_builder.simulator.picture.solids import UP, Facet, FacetLabel, Solid

_IVORY: Rgb = (246, 242, 232)
_BLACK: Rgb = (44, 44, 50)
_RED: Rgb = (190, 44, 40)
_CHIP_COLORS = {
    "10": (44, 92, 184),
    "50": (40, 140, 76),
    "100": _RED,
    "500": (150, 156, 166),
    "1000": (208, 164, 48),
}
_CHIP_HEIGHT = 0.15


def chip(thing: SaveObject, assets: Assets) -> Solid:
    worth = f"{fields.number(thing, 'MeshIndex', 100):.0f}"  # A stack's.
    value = fields.text(thing, "Name").partition("_")[2] or worth
    body = fields.tinted(_CHIP_COLORS.get(value, _RED), fields.color(thing))
    count = stack_size(thing)
    outline, half = solids.oval(1.4, 1.4), _CHIP_HEIGHT / 2
    top = count * _CHIP_HEIGHT - half  # A stack has the origin of its lowest chip.
    faces = []
    for layer in range(count):
        low = layer * _CHIP_HEIGHT - half
        rings = solids.level(outline, low), solids.level(outline, low + _CHIP_HEIGHT)
        for step, wall in enumerate(solids.walls(*rings, body)):
            faces.append(replace(wall, color=_IVORY) if (step + 3 * layer) % 8 < 3 else wall)
    for side, level in ((1, top), (-1, -half)):
        normal, y = (0, side, 0), level + side * 0.001
        arcs = [outline[start : start + 4] for start in range(0, len(outline), 8)]
        marks = [[*arc, *((x * 0.8, z * 0.8) for x, z in reversed(arc))] for arc in arcs]
        inlays = tuple(solids.level(mark, y) for mark in [*marks, solids.oval(0.88, 0.88)])
        faces += [Facet((solids.level(outline, level),), normal, body)]
        faces += [Facet(inlays, normal, _IVORY)]
    label = solids.top_decal(FacetLabel(value, body), 0.75, 0.5, top + 0.002)
    return *faces, solids.panel(label, UP)


def disc(thing: SaveObject, assets: Assets) -> Solid:
    """A checker, a go stone or the like."""
    name = fields.text(thing, "Name").lower()
    own = _BLACK if "black" in name or "brown" in name else _RED if "red" in name else _IVORY
    half = 0.1 * stack_size(thing)
    color = fields.tinted(own, fields.color(thing))
    return solids.bevelled(solids.oval(1.1, 1.1, 32), -half, half, color)


def block(thing: SaveObject, assets: Assets) -> Solid:
    name = fields.text(thing, "Name")
    outline = solids.rectangle(1, 2 if name == "BlockRectangle" else 1)
    corners = solids.oval(1.3, 1.3, 3) if name == "BlockTriangle" else outline
    return solids.bevelled(corners, -0.5, 0.5, fields.color(thing))


def pawn(thing: SaveObject, assets: Assets) -> Solid:
    head = [(0.5 * math.sin(step / 2), 1.3 - 0.25 * math.cos(step / 2)) for step in range(1, 7)]
    profile = [(0.9, 0.0), (0.9, 0.12), (0.55, 0.3), (0.32, 0.7), *head]
    return solids.tapered(solids.oval(1, 1, 24), profile, fields.color(thing))


def bag(thing: SaveObject, assets: Assets) -> Solid:
    """A pouch of gathered cloth, tied with a cord and open at the top."""
    cloth = fields.color(thing)
    folds = [1 + 0.035 * math.sin(step * math.tau / 6) for step in range(60)]
    outline = [(x * f, z * f) for (x, z), f in zip(solids.oval(2.7, 2.7, 60), folds, strict=True)]
    belly = [(0.75, 0.19), (0.93, 0.35), (1.0, 0.6), (0.98, 0.85), (0.9, 1.1), (0.76, 1.3)]
    return (
        *solids.tapered(outline, [*belly, (0.6, 1.45), (0.46, 1.55)], cloth),
        *solids.tapered(solids.oval(1.4, 1.4), [(1, 1.55), (1, 1.68)], (226, 200, 140)),
        *solids.tapered(outline, [(0.44, 1.68), (0.56, 1.9), (0.5, 1.95)], cloth),
        Facet(
            (solids.level([(x * 0.4, z * 0.4) for x, z in outline], 1.951),),
            UP,
            fields.lit(cloth, 0.35),
        ),
    )


def counter(thing: SaveObject, assets: Assets) -> Solid:
    value = FacetLabel(f"{fields.number(fields.block(thing, 'Counter'), 'value'):.0f}", _IVORY)
    label = solids.Decal(value, (-0.7, 0.251, 0.45), (1.4, 0, 0), (0, 0, -0.9))
    body = solids.bevelled(solids.rectangle(2, 2, 0.2), 0, 0.25, _BLACK)
    return *body, solids.panel(label, UP)


def stand_in(thing: SaveObject, assets: Assets) -> Solid:
    """What is drawn where the shape cannot be known."""
    color = fields.tinted(STAND_IN, fields.color(thing))
    return solids.bevelled(solids.rectangle(1, 1, 0.2), -0.15, 0.15, color)
