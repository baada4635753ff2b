"""Millimetres to TTS's units and axes, and the room that each kind of piece takes there."""

from dataclasses import dataclass

from tts_builder.model.game import Item, Kind, Tabletop
from tts_builder.model.units import MM_PER_INCH
from tts_builder.saves.units import BAG_REST, CARD_REST, CARD_THICKNESS, THINNEST_TILE, UPRIGHT

STANDEE_BASE_MM = 3.0


@dataclass(frozen=True, slots=True)
class Body:
    """The room that a piece takes, in TTS units, lying at rotY 180."""

    width: float
    depth: float
    height: float
    rest_face_up: float  # Height of its origin above what it lies on.
    rest_face_down: float
    is_sideways: bool = False  # A landscape card in a portrait cell: upright at rotY - 90.


def units_per_mm(table: Tabletop) -> float:
    return table.scale / MM_PER_INCH


def position(table: Tabletop, x_mm: float, y_mm: float) -> tuple[float, float]:
    """Return x and z for a point on the table."""
    scale = units_per_mm(table)
    return round(x_mm * scale, 4) + 0.0, round(-y_mm * scale, 4) + 0.0


def rotation_y(angle: float) -> float:
    """Return rotY for a piece turned clockwise by `angle` from upright."""
    return round((UPRIGHT + angle) % 360, 3)


def is_plain_tile(kind: Kind, item: Item) -> bool:
    """Whether the game's own tile has this shape. Others get a mesh, whose size is exact."""
    shape = item.shape
    is_round = shape.form == "circle" and shape.width_mm == shape.height_mm
    is_flat = kind in ("tile", "token", "board")
    return is_flat and (is_round or shape.form in ("rectangle", "rounded"))


def body_of(table: Tabletop, kind: Kind, item: Item, *, is_sideways: bool = False) -> Body:
    scale = units_per_mm(table)
    width, depth = item.shape.width_mm * scale, item.shape.height_mm * scale
    height = item.shape.thickness_mm * scale
    if kind == "card":
        if is_sideways:
            width, depth = depth, width
        return Body(width, depth, CARD_THICKNESS, CARD_REST, CARD_REST, is_sideways)
    if kind == "bag":
        return Body(width, depth, height, BAG_REST, BAG_REST)
    if kind == "standee":  # On a round base as wide as the picture.
        depth, height = width, depth + STANDEE_BASE_MM * scale
    if is_plain_tile(kind, item) or kind == "rulebook":
        height = max(height, THINNEST_TILE)
        return Body(width, depth, height, 0.0, height)
    return Body(width, depth, height, height / 2, height / 2)
