"""What lies on the simulated table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

from tts_builder.simulator import polygons
from tts_builder.simulator.picture.space import Point3, product, rotation_matrix, scaling, turn
from tts_builder.simulator.polygons import Corner, Polygon
from tts_builder.simulator.shapes import ObjectShape

Facing = Literal["up", "down"]
TABLE_TOP = 0.96
UPRIGHT = 180.0


class PosedShape:
    """A shape at some rotation and scale. Its outlines are about the centre of its bounding box."""

    def __init__(self, shape: ObjectShape, transform: Sequence[float]) -> None:
        rx, ry, rz, *scale = transform
        self.shape = shape
        self.rotation: Point3 = (round(rx, 3) % 360, round(ry, 3) % 360, round(rz, 3) % 360)
        self._turn = rotation_matrix(rx, ry, rz)
        self._matrix = product(self._turn, scaling(*scale))
        self.face: Facing = "down" if self._turn[1][1] < 0 else "up"

    @cached_property
    def outline(self) -> Polygon:
        return self._placed(self.shape.outline) if self._is_flat else self._shadow

    @cached_property
    def parts(self) -> list[Polygon]:
        return (
            [self._placed(part) for part in self.shape.parts] if self._is_flat else [self._shadow]
        )

    @cached_property
    def radius(self) -> float:
        return max(math.hypot(*corner) for corner in self.outline)

    @cached_property
    def box(self) -> tuple[float, float, float, float]:
        return polygons.box(self.outline)

    @property
    def _is_flat(self) -> bool:
        return abs(self._turn[1][1]) > 0.99

    @cached_property
    def _shadow(self) -> Polygon:
        x, y, z = ((b - a) / 2 for a, b in zip(self.shape.low, self.shape.high, strict=True))
        corners = [(i * x, j * y, k * z) for i in (-1, 1) for j in (-1, 1) for k in (-1, 1)]
        turned = (turn(self._matrix, corner) for corner in corners)
        return polygons.hull((round(x, 6), round(z, 6)) for x, _, z in turned)

    def _placed(self, polygon: Polygon) -> Polygon:
        low, high = self.shape.low, self.shape.high
        middle_x, middle_z = (low[0] + high[0]) / 2, (low[2] + high[2]) / 2
        return [turn(self._matrix, (x - middle_x, 0, z - middle_z))[::2] for x, z in polygon]


@dataclass(slots=True, eq=False)
class TableObject:
    """One object of the game: a loose piece, a deck or a bag."""

    name: str
    guid: str
    pose: PosedShape
    x: float
    z: float
    bottom: float
    top: float
    units_per_mm: float
    is_locked: bool
    pieces: list["Piece"] = field(default_factory=list)  # Those in play that show: not a bag's.
    support: "TableObject | None" = None
    is_stray: bool = False  # A hand caught it, though it was on its way to the table.
    is_spread: bool = False  # Its place lets pieces lie anywhere near the spot.
    zone: str | None = None  # The colour of a hand zone that it lies in without being held.
    hand: str | None = None
    place: str | None = None
    spot: int | None = None
    seat: str | None = None
    value: str | float | None = None
    hidden_from: tuple[str, ...] = ()
    invisible_to: tuple[str, ...] = ()
    shows_name: bool = False  # To a player who can see it and points at it.

    @property
    def outline(self) -> list[Corner]:
        return polygons.moved(self.pose.outline, self.x, self.z)

    @property
    def box(self) -> tuple[float, float, float, float]:
        left, near, right, far = self.pose.box
        return self.x + left, self.z + near, self.x + right, self.z + far

    @property
    def parts(self) -> list[Polygon]:
        return [polygons.moved(part, self.x, self.z) for part in self.pose.parts]

    def covers(self, x: float, z: float, margin: float = 0) -> bool:
        x, z = x - self.x, z - self.z
        return math.hypot(x, z) <= self.pose.radius + margin and _covers(self.pose, x, z, margin)


@lru_cache(maxsize=4096)  # From one run to the next, most pieces meet as some did before.
def _covers(pose: PosedShape, x: float, z: float, margin: float) -> bool:
    return polygons.contains(pose.outline, (x, z), margin)


@dataclass(slots=True, eq=False, repr=False)
class Piece:
    """One card, tile or other piece, also if it is in a deck or a bag."""

    component: str
    id: str
    name: str
    guid: str
    fields: Mapping[str, Any]
    face: Facing
    bottom: float
    top: float
    pose: PosedShape
    body: TableObject
    container: str | None  # The GUID of the deck or bag that holds it.
    is_bagged: bool

    def __repr__(self) -> str:
        return f"<{self.component}/{self.id} {self.face} at {self.hand or self.place}>"

    @property
    def position(self) -> Point3:
        return self.body.x, (self.bottom + self.top) / 2, self.body.z

    @property
    def rotation(self) -> Point3:
        return self.pose.rotation

    @property
    def outline(self) -> list[Corner]:
        return polygons.moved(self.pose.outline, self.body.x, self.body.z)

    @property
    def hand(self) -> str | None:
        return self.body.hand

    @property
    def seat(self) -> str | None:
        return self.body.seat

    @property
    def place(self) -> str | None:
        return self.body.place

    @property
    def spot(self) -> int | None:
        return self.body.spot

    @property
    def locked(self) -> bool:
        return self.body.is_locked and not self.is_bagged

    @property
    def value(self) -> str | float | None:
        return self.body.value

    @property
    def hidden_from(self) -> list[str]:
        return list(self.body.hidden_from)

    @property
    def invisible_to(self) -> list[str]:
        return list(self.body.invisible_to)

    def tells_name_to(self, color: str) -> bool:
        """Whether that player learns the piece's name by pointing at it."""
        body = self.body
        is_kept_from = color in body.hidden_from + body.invisible_to
        is_inside = self.container not in (None, self.guid)
        return body.shows_name and not (is_kept_from or is_inside) and body.hand in (None, color)

    @property
    def x_mm(self) -> float:
        return self.body.x / self.body.units_per_mm

    @property
    def y_mm(self) -> float:
        return -self.body.z / self.body.units_per_mm

    @property
    def angle(self) -> float:
        return round(self.rotation[1] - UPRIGHT, 3) % 360

    @property
    def outline_mm(self) -> list[Corner]:
        scale = self.body.units_per_mm
        return [(x / scale, -z / scale) for x, z in self.outline]
