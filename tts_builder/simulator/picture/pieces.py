"""The objects of a save as solids that lie somewhere."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.picture import dice, fields, flat, models, space, stock
from tts_builder.simulator.picture.assets import Assets
from tts_builder.simulator.picture.solids import Solid
from tts_builder.simulator.picture.space import Matrix3, Point3

_UNSEEN = ("Trigger", "Zone", "FogOfWar")
_DEEPEST_ATTACHMENT = 8
# By the start of an object's Name; the first that fits.
_MAKERS: dict[tuple[str, ...], Callable[[SaveObject, Assets], Solid]] = {
    ("Card", "Deck"): flat.cards,
    ("Custom_Tile",): flat.tile,
    ("Custom_Token",): flat.token,
    ("Custom_Board",): flat.board,
    ("Custom_Model",): models.model,
    ("Custom_PDF",): flat.booklet,
    ("Custom_Dice", "Die_"): dice.die,
    ("Figurine_Custom",): flat.figurine,
    ("Notecard",): flat.notecard,
    ("3DText",): flat.lettering,
    ("Bag", "Infinite_Bag"): stock.bag,
    ("Chip",): stock.chip,
    ("Checker", "Chinese_Checkers_Piece", "go_game_piece", "reversi_chip"): stock.disc,
    ("backgammon_piece",): stock.disc,
    ("Block",): stock.block,
    ("PlayerPawn", "Chess_", "Figurine_"): stock.pawn,
    ("Counter",): stock.counter,
    ("",): stock.stand_in,
}
_KEYS_OF_A_LOOK = ("Name", "ColorDiffuse", "CustomMesh", "CustomImage", "Number")
_OTHER_KEYS: dict[object, tuple[str, ...]] = {
    flat.cards: ("CardID", "CustomDeck", "DeckIDs", "ContainedObjects"),
    flat.booklet: ("Nickname",),
    flat.notecard: ("Nickname", "Description"),
    flat.lettering: ("Text",),
    dice.die: ("Transform", "RotationValues"),
    stock.counter: ("Counter",),
}


@dataclass(frozen=True, slots=True, eq=False)
class PosedSolid:
    """A solid, scaled and turned. Pieces that look alike share one, and so are drawn once."""

    solid: Solid
    matrix: Matrix3
    low: Point3
    high: Point3


@dataclass(frozen=True, slots=True, eq=False)
class PlacedSolid:
    form: PosedSolid
    position: Point3
    guid: str  # Of the object that it is, or is attached to.

    @property
    def low(self) -> Point3:
        return space.plus(self.position, self.form.low)

    @property
    def high(self) -> Point3:
        return space.plus(self.position, self.form.high)


def pose(thing: SaveObject) -> tuple[Point3, Matrix3]:
    """Return where an object is, and its scale and rotation as one matrix."""
    transform = fields.block(thing, "Transform")
    x, y, z = (fields.number(transform, f"pos{axis}") for axis in "XYZ")
    angles = (round(fields.number(transform, f"rot{axis}"), 1) for axis in "XYZ")
    scales = (fields.number(transform, f"scale{axis}", 1) for axis in "XYZ")
    return (x, y, z), _matrix(*angles, *scales)


@lru_cache(maxsize=1024)  # Most pieces lie in one of a few ways.
def _matrix(rot_x: float, rot_y: float, rot_z: float, *scales: float) -> Matrix3:
    return space.product(space.rotation_matrix(rot_x, rot_y, rot_z), space.scaling(*scales))


class SolidMaker:
    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._solids: dict[str, Solid] = {}
        self._forms: dict[tuple[int, Matrix3], PosedSolid] = {}

    def pieces(
        self, thing: SaveObject, parent: PlacedSolid | None = None, depth: int = 0
    ) -> Iterator[PlacedSolid]:
        """Yield the object and what is attached to it; nothing for a zone."""
        name = fields.text(thing, "Name")
        if any(word in name for word in _UNSEEN) or depth > _DEEPEST_ATTACHMENT:
            return
        position, matrix = pose(thing)
        if parent:
            position = space.plus(parent.position, space.turn(parent.form.matrix, position))
            matrix = space.product(parent.form.matrix, matrix)
        guid = parent.guid if parent else fields.text(thing, "GUID")
        yield (placed := PlacedSolid(self._form(self._solid(thing, name), matrix), position, guid))
        for child in fields.objects(thing, "ChildObjects"):
            yield from self.pieces(child, placed, depth + 1)

    def _solid(self, thing: SaveObject, name: str) -> Solid:
        make = next(make for starts, make in _MAKERS.items() if name.startswith(starts))
        keys = _KEYS_OF_A_LOOK + _OTHER_KEYS.get(make, ())
        look = json.dumps([thing.get(key) for key in keys])
        if look not in self._solids:
            self._solids[look] = make(thing, self._assets)
        return self._solids[look]

    def _form(self, solid: Solid, matrix: Matrix3) -> PosedSolid:
        key = id(solid), matrix  # The form keeps its solid alive, so the id is never reused.
        if key not in self._forms:
            corners = {point for face in solid for polygon in face.polygons for point in polygon}
            turned = [space.turn(matrix, corner) for corner in corners]
            self._forms[key] = PosedSolid(solid, matrix, *space.bounds(turned))
        return self._forms[key]
