"""Telling the circle along which a text on a path runs."""

import cmath
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from tts_builder.geometry.boxes import Point

_ROUND_ENOUGH = 0.03


class Circuit(NamedTuple):
    centre: complex
    radius: float
    start: float  # Degrees clockwise from the top.
    sweep: float  # Clockwise, or negative.

    @property
    def length(self) -> float:
        return self.radius * math.radians(abs(self.sweep))

    def bearing_at(self, distance: float) -> float:
        way = math.copysign(1, self.sweep)
        return (self.start + way * math.degrees(distance / self.radius)) % 360


def circuit_of(points: Sequence[Point]) -> Circuit | None:
    """Return the circle on which `points` lie, if they do."""
    spots = [complex(*point) for point in points]
    if len(spots) < 6:
        return None
    a, b, c = (spots[len(spots) * third // 3] for third in range(3))
    if abs(b - a) < 1e-6 or abs((ratio := (c - a) / (b - a)).imag) < 1e-6:
        return None
    centre = a + (b - a) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
    radius = abs(a - centre)
    if any(abs(abs(spot - centre) / radius - 1) > _ROUND_ENOUGH for spot in spots):
        return None
    turns = (
        cmath.phase((end - centre) / (start - centre)) for start, end in itertools.pairwise(spots)
    )
    return Circuit(
        centre, radius, math.degrees(cmath.phase((a - centre) * 1j)), math.degrees(sum(turns))
    )
