"""What lies on what, and so what is drawn before what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tts_builder.simulator.picture.camera import LEAN, SHADOW_REACH
from tts_builder.simulator.picture.pieces import PlacedSolid
from tts_builder.simulator.picture.space import Point3

_TOUCH = 0.012  # Less than half a card's thickness.

Bounds = tuple[Point3, Point3]


@dataclass(slots=True, eq=False)
class CastShadow:
    """The one shadow of a piece and of all that is stacked on it, on a level surface."""

    floor: float
    casters: list[PlacedSolid] = field(default_factory=list)

    def bounds(self) -> Bounds:
        rise = max(piece.high[1] for piece in self.casters) - self.floor
        west, south = (min(piece.low[axis] for piece in self.casters) for axis in (0, 2))
        east, north = (max(piece.high[axis] for piece in self.casters) for axis in (0, 2))
        south, east = south + SHADOW_REACH[1] * rise, east + SHADOW_REACH[0] * rise
        return (west - 0.2, self.floor, south - 0.2), (east + 0.2, self.floor, north + 0.2)


def in_drawing_order(pieces: list[PlacedSolid], ground: float) -> list[PlacedSolid | CastShadow]:
    pieces = sorted(pieces, key=lambda piece: (piece.low[1] + piece.high[1], -piece.low[2]))
    shadows = _shadows(pieces, ground)
    things: list[PlacedSolid | CastShadow] = [*shadows, *pieces]
    boxes = [shadow.bounds() for shadow in shadows] + [(piece.low, piece.high) for piece in pieces]
    behind: dict[int, list[int]] = defaultdict(list)
    for first, second in _overlapping(boxes):
        if _is_behind(boxes[second], boxes[first]):
            first, second = second, first
        behind[second].append(first)

    order: list[int] = []
    met: set[int] = set()  # Where pieces hide each other in a ring, the first one met gives way.
    pending = [(number, False) for number in reversed(range(len(things)))]
    while pending:
        number, is_ready = pending.pop()
        if is_ready:
            order.append(number)
        elif number not in met:
            met.add(number)
            pending += [(number, True), *((other, False) for other in behind[number])]
    return [things[number] for number in order]


def _shadows(pieces: list[PlacedSolid], ground: float) -> list[CastShadow]:
    """Give each piece's shadow to the surface beneath it, or to the stack that it is part of."""
    boxes = [(piece.low, piece.high) for piece in pieces]
    supports: dict[int, int] = {}
    for lower, upper in _overlapping(boxes):
        (low, high), (own_low, own_high) = boxes[lower], boxes[upper]
        is_under = all(low[i] <= (own_low[i] + own_high[i]) / 2 <= high[i] for i in (0, 2))
        if _is_thin(boxes[lower]) and _is_thin(boxes[upper]):  # As in a fan of cards.
            is_under = low[2] < own_high[2] and own_low[2] < high[2]
        is_under &= high[1] < (own_low[1] + own_high[1]) / 2
        if is_under and (upper not in supports or high[1] > boxes[supports[upper]][1][1]):
            supports[upper] = lower
    shadows: list[CastShadow] = []
    for number, piece in enumerate(pieces):
        support = supports.get(number)
        if support is None:
            shadow = CastShadow(min(ground, piece.low[1]))
        elif _area(boxes[support]) > 1.5 * _area(boxes[number]) or _is_thin(boxes[support]):
            shadow = CastShadow(min(boxes[support][1][1], piece.low[1]))
        else:
            shadow = shadows[support]
        shadow.casters.append(piece)
        shadows.append(shadow)
    return list(dict.fromkeys(shadows))


def _area(box: Bounds) -> float:
    return (box[1][0] - box[0][0]) * (box[1][2] - box[0][2])


def _is_thin(box: Bounds) -> bool:
    return box[1][1] - box[0][1] < 0.05


def _overlapping(boxes: Sequence[Bounds]) -> Iterator[tuple[int, int]]:
    """Yield the pairs, lower number first, that may share a pixel or lie one above the other."""
    spans = [
        (low[2] + min(LEAN * low[1], 0), high[2] + max(LEAN * high[1], 0)) for low, high in boxes
    ]
    open_boxes: list[int] = []
    for number in sorted(range(len(boxes)), key=lambda number: boxes[number][0][0]):
        west, (south, north) = boxes[number][0][0], spans[number]
        open_boxes = [other for other in open_boxes if boxes[other][1][0] > west]
        for other in open_boxes:
            if spans[other][0] < north and south < spans[other][1]:
                yield min(number, other), max(number, other)
        open_boxes.append(number)


def _is_behind(box: Bounds, other: Bounds) -> bool:
    """Whether `box`, which comes later by height, must yet be drawn before `other`."""
    (low, high), (other_low, other_high) = box, other
    if low[1] >= other_high[1] - _TOUCH:
        return False
    if high[1] <= other_low[1] + _TOUCH:
        return True
    if high[2] <= other_low[2] + _TOUCH or low[2] >= other_high[2] - _TOUCH:
        return low[2] > other_low[2]
    if abs(low[1] - other_low[1]) > _TOUCH:
        return low[1] < other_low[1]  # One lies in the other, as in a tray.
    return abs(high[1] - other_high[1]) < _TOUCH and low[2] + high[2] > other_low[2] + other_high[2]
