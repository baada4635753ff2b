"""What is to be seen: the table, its seats, the pieces on it and the cards in hands."""

import math
import statistics
from dataclasses import dataclass

from tts_builder.saves.reading import SaveObject
from tts_builder.simulator.picture import fields, space
from tts_builder.simulator.picture.fields import Rgb
from tts_builder.simulator.picture.pieces import PlacedSolid, SolidMaker, pose
from tts_builder.simulator.picture.solids import Contour, oval, rectangle
from tts_builder.simulator.picture.space import Point3

TABLE_TOP = 0.96
RIM = 1.3

_SEAT_COLORS: dict[str, Rgb] = {
    "White": (255, 255, 255),
    "Brown": (113, 59, 23),
    "Red": (218, 26, 24),
    "Orange": (244, 100, 29),
    "Yellow": (231, 229, 44),
    "Green": (49, 179, 43),
    "Teal": (33, 177, 155),
    "Blue": (30, 135, 255),
    "Purple": (160, 32, 240),
    "Pink": (245, 112, 206),
}
_FAN_DEGREES = 5.0
# Mods sink their boards until they are flush, and our likenesses may be thinner than the game's.
_SUNK, _FAR_BELOW = 0.35, 3.0


def _polygon(corners: int, reach: float) -> Contour:
    """Return a regular table with a side, `reach` from its centre, towards the south."""
    radius, step = reach / math.cos(math.pi / corners), math.tau / corners
    angles = (step * (corner + 0.5) - math.pi / 2 for corner in range(corners))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


# Only the two rectangles were measured; the others reach just past their hand zones' near edge.
_SURFACES: dict[str, Contour] = {
    "Table_Custom": rectangle(88, 52),
    "Table_RPG": rectangle(56.5, 36.1),
    "Table_Custom_Square": rectangle(52, 52),
    "Table_Square": rectangle(29, 29),
    "Table_Hexagon": _polygon(6, 16),
    "Table_Octagon": _polygon(8, 17.5),
    "Table_Glass": oval(48, 48, 96),
    "Table_Circular": oval(48, 48, 96),
    "Table_Poker": rectangle(72, 32, 16),
}


@dataclass(frozen=True, slots=True)
class HandZone:
    """A hand zone."""

    color: Rgb
    centre: Point3
    size: Point3
    rot_y: float  # From the seat towards the middle of the table.

    def holds(self, point: Point3) -> bool:
        offset = self.to_local(point)
        return all(abs(part) <= size / 2 for part, size in zip(offset, self.size, strict=True))

    def to_local(self, point: Point3) -> Point3:
        return space.turn(space.rotation_matrix(0, -self.rot_y, 0), space.minus(point, self.centre))

    def distance_to(self, surface: Contour) -> float:
        """Return how far forward the table's edge is; less than 0 if the zone is on the table."""
        return min((self.to_local((x, 0, z))[2] for x, z in surface), default=0)

    def spot(self, right: float, forward: float) -> Point3:
        """Return a point at the table's height, measured from the zone's centre."""
        offset = space.turn(space.rotation_matrix(0, self.rot_y, 0), (right, 0, forward))
        return self.centre[0] + offset[0], TABLE_TOP, self.centre[2] + offset[2]


@dataclass(frozen=True, slots=True)
class Scene:
    surface: Contour  # Empty where there is no table.
    surface_url: str
    seats: list[HandZone]
    lying: list[PlacedSolid]
    held: list[PlacedSolid]
    has_own_table: bool = False  # The mod has done away with the game's.

    def pieces(self, crop: bool) -> list[PlacedSolid]:
        """Hands are left out of a cropped picture, which they would stretch to the table's edge."""
        return self.lying if crop and self.lying else self.lying + self.held


def read_scene(save: SaveObject, maker: SolidMaker) -> Scene:
    table = fields.text(save, "Table")
    has_table = table not in ("", "Table_None")
    things = fields.objects(save, "ObjectStates")
    seats = _seats(save, things)
    hands: list[list[SaveObject]] = [[] for _ in seats]
    lying: list[PlacedSolid] = []
    for thing in things:
        can_be_held = thing.get("Hands", fields.text(thing, "Name").startswith("Card"))
        at = pose(thing)[0] if can_be_held and not thing.get("Locked") else None
        holders = (hand for hand, seat in zip(hands, seats, strict=True) if at and seat.holds(at))
        hand = next(holders, None)
        if hand is not None:
            hand.append(thing)
        else:
            lying += maker.pieces(thing)
    surface = _SURFACES.get(table, _SURFACES["Table_RPG"]) if has_table else []
    fans = (_fan(seat, hand, surface, maker) for seat, hand in zip(seats, hands, strict=True))
    return Scene(
        surface,
        fields.text(save, "TableURL") if table.startswith("Table_Custom") else "",
        seats,
        _in_sight(lying, surface),
        [piece for fan in fans for piece in fan],
        table == "Table_None",
    )


def _in_sight(pieces: list[PlacedSolid], surface: Contour) -> list[PlacedSolid]:
    """Leave out what is under the table, or far below the other pieces where there is none."""
    if not surface:
        level = statistics.median_high(piece.low[1] for piece in pieces) if pieces else 0
        return [piece for piece in pieces if piece.high[1] > level - _FAR_BELOW]
    east, north = (max(parts) + RIM for parts in zip(*surface, strict=True))

    def shows(piece: PlacedSolid) -> bool:
        x, _, z = piece.position
        is_beside = abs(x) > east or abs(z) > north
        return piece.high[1] > TABLE_TOP - (_FAR_BELOW if is_beside else _SUNK)

    return [*filter(shows, pieces)]


def _seats(save: SaveObject, things: list[SaveObject]) -> list[HandZone]:
    zones = [thing for thing in things if thing.get("Name") == "HandTrigger"]
    seats = []
    for zone in zones + fields.objects(fields.block(save, "Hands"), "HandTransforms"):
        transform = fields.block(zone, "Transform")
        name = fields.text(zone, "FogColor") or fields.text(zone, "Color")
        x, y, z = (abs(fields.number(transform, f"scale{axis}", 1)) for axis in "XYZ")
        color = _SEAT_COLORS.get(name, fields.WHITE)
        seats.append(HandZone(color, pose(zone)[0], (x, y, z), fields.number(transform, "rotY")))
    return seats


def _fan(
    seat: HandZone, hand: list[SaveObject], surface: Contour, maker: SolidMaker
) -> list[PlacedSolid]:
    """Spread a hand before its seat. As in the game, each card is upright and keeps its side."""
    hand = sorted(hand, key=lambda thing: seat.to_local(pose(thing)[0])[0])

    def turned(thing: SaveObject, spot: Point3, rot_y: float) -> list[PlacedSolid]:
        is_face_down = pose(thing)[1][1][1] < 0
        changes = {"rotX": 0, "rotY": rot_y, "rotZ": 180 if is_face_down else 0}
        changes |= dict(zip(("posX", "posY", "posZ"), spot, strict=True))
        return list(maker.pieces(thing | {"Transform": fields.block(thing, "Transform") | changes}))

    forms = [piece.form for thing in hand for piece in turned(thing, seat.centre, 0)]
    if not forms:
        return []
    step = min(max(2 * form.high[0] for form in forms) * 1.06, seat.size[0] / len(hand))
    forward = max(seat.distance_to(surface) - 0.7 * RIM - max(form.high[2] for form in forms), 0)
    spread = min(_FAN_DEGREES, 30 / len(hand))
    pieces = []
    for place, thing in enumerate(hand):
        offset = place - (len(hand) - 1) / 2
        sag = step * offset * math.radians(spread * offset) / 2
        x, y, z = seat.spot(step * offset, forward - sag)
        pieces += turned(thing, (x, y + 0.15 + 0.03 * place, z), seat.rot_y + 180 + spread * offset)
    return pieces
