"""The flat pattern of a tuck box, in millimetres, as seen from its printed side."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tts_builder.geometry.boxes import Box, Point, Points
from tts_builder.printing.cutouts import FoldLine

Wall = Literal["front", "back"]

_TAB_MM, _TUCK_MM, _DUST_MM, _NOTCH_MM = 12.0, 16.0, 14.0, 9.0
_NOTCH_DEPTH = 0.6  # Of its half width.
_PLAY_MM = 0.5  # A flap is this much narrower at each end than the opening that it goes into.


class Inside(NamedTuple):
    width: float
    height: float
    depth: float


@dataclass
class Net:
    """Its walls stand from y = 0 to the box's height."""

    outline: Points = ()
    walls: dict[Wall, Box] = field(default_factory=dict)
    sides: list[Box] = field(default_factory=list)
    lid: Box | None = None
    bottom: Box | None = None
    glued: list[Box] = field(default_factory=list)
    folds: list[FoldLine] = field(default_factory=list)


def net_of(size: Inside, walls: Sequence[Wall]) -> Net:
    """Return a side and a wall for each of `walls`, and then a tab that joins the next side."""
    (width, height, depth), net, x = size, Net(), 0.0
    upper: list[Point] = []
    lower: list[Point] = []
    for wall in walls:
        net.sides.append(Box(x, 0, depth, height))
        dust = list(_flap(x, depth, min(_DUST_MM, width / 2 - 1), depth / 6))
        upper += [(at, -out) for at, out in dust]
        lower += [(at, height + out) for at, out in dust]
        net.folds += [((x, y), (x + depth, y)) for y in (0, height)]
        x += depth
        net.walls[wall], under = Box(x, 0, width, height), Box(x, height, width, depth)
        net.folds += [((at, 0), (at, height)) for at in (x, x + width)]
        net.folds.append(((x, height), (x + width, height)))
        if wall == "front":
            net.bottom = under
            upper += [(x, 0), *_notch(x + width / 2, min(_NOTCH_MM, width / 5)), (x + width, 0)]
            lower += [
                (x, height),
                (x, under.bottom),
                (x + width, under.bottom),
                (x + width, height),
            ]
        else:
            net.lid = Box(x, -depth, width, depth)
            tuck = _tuck(x + _PLAY_MM, width - 2 * _PLAY_MM, -depth, min(_TUCK_MM, height / 3))
            upper += [(x, 0), (x, -depth), *tuck, (x + width, -depth), (x + width, 0)]
            net.folds += [((x, y), (x + width, y)) for y in (0, -depth)]
            lower += [(at, height + out) for at, out in _flap(x, width, depth - _PLAY_MM, 1.5)]
            net.glued.append(under._replace(height=depth - _PLAY_MM))
        x += width
    tab = min(_TAB_MM, depth - _PLAY_MM)
    net.glued.append(Box(x, 0, tab, height))
    end = [(x + tab, out) for out in (min(tab / 2, height / 4), height - min(tab / 2, height / 4))]
    points = ((round(x, 4), round(y, 4)) for x, y in (*upper, *end, *reversed(lower)))
    net.outline = tuple(dict.fromkeys(points))
    return net


def _flap(left: float, width: float, length: float, taper: float) -> Iterator[Point]:
    """Yield its corners from left to right, each with how far it stands out."""
    inset = min(_PLAY_MM, width / 8)
    yield from ((left, 0), (left + inset, 0), (left + inset + taper, length))
    yield from (
        (left + width - inset - taper, length),
        (left + width - inset, 0),
        (left + width, 0),
    )


def _arc(x: float, y: float, radius: float, start: int, end: int) -> Iterator[Point]:
    for degrees in range(start, end + (1 if end > start else -1), 10 if end > start else -10):
        angle = math.radians(degrees)
        yield x + radius * math.cos(angle), y + radius * math.sin(angle)


def _notch(middle: float, radius: float) -> Iterator[Point]:
    return ((x, y * _NOTCH_DEPTH) for x, y in _arc(middle, 0, radius, 180, 0))


def _tuck(left: float, width: float, base: float, length: float) -> Iterator[Point]:
    radius = min(length * 0.7, width / 3)
    y = base - length + radius
    yield left, base
    yield from _arc(left + radius, y, radius, 180, 270)
    yield from _arc(left + width - radius, y, radius, 270, 360)
    yield left + width, base
