"""Millimetres to TTS's units and axes, and the room that each kind of piece takes there."""

from dataclasses import dataclass
from typing import assert_never

from tts_builder.model.game import Game, Item, Tabletop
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


def units_per_mm(table: Tabletop) -> float:
    return table.scale / MM_PER_INCH


def position(table: Tabletop, x_mm: float, y_mm: float) -> tuple[float, float]:
    """Return x and z for a point on the table."""
    scale = units_per_mm(table)
    return round(x_mm * scale, 4) + 0.0, round(-y_mm * scale, 4) + 0.0


def rotation_y(angle: float) -> float:
    """Return rotY for a piece turned clockwise by `angle` from upright."""
    return round((UPRIGHT + angle) % 360, 3)


def is_plain_tile(item: Item) -> bool:
    """Whether TTS's own tile has this shape. Others get a mesh, whose size is exact."""
    shape = item.shape
    is_round = shape.form == "circle" and shape.width_mm == shape.height_mm
    return is_round or shape.form in ("rectangle", "rounded")


def body_of(game: Game, item: Item) -> Body:
    scale, kind = units_per_mm(game.table), game.components[item.component].kind
    width, depth = item.shape.width_mm * scale, item.shape.height_mm * scale
    height = item.shape.thickness_mm * scale
    match kind:
        case "card":
            width, depth = (depth, width) if item.is_sideways else (width, depth)
            return Body(width, depth, CARD_THICKNESS, CARD_REST, CARD_REST)
        case "bag":
            return Body(width, depth, height, BAG_REST, BAG_REST)
        case "tile" | "token" | "board" | "rulebook":
            if kind == "rulebook" or is_plain_tile(item):
                height = max(height, THINNEST_TILE)
                return Body(width, depth, height, 0.0, height)
        case "standee":  # On a round base as wide as the picture.
            depth, height = width, depth + STANDEE_BASE_MM * scale
        case "die" | "piece" | "model" | "stock":
            pass
        case _:
            assert_never(kind)
    return Body(width, depth, height, height / 2, height / 2)
