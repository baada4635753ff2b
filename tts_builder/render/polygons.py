"""From paths to the polygons that cover them, filled or stroked. Points are complex numbers."""

import cmath
import itertools
import math
from collections.abc import Iterator

from tts_builder.geometry.paths import Segments
from tts_builder.layout.display_list import Stroke
from tts_builder.layout.reach import MITRE_LIMIT

ComplexPolygon = list[complex]
_TOLERANCE_PX = 0.04
_MAX_CURVE_POINTS = 128
_MAX_DASHES = 20_000


def flatten(segments: Segments, scale: float) -> Iterator[tuple[ComplexPolygon, bool]]:
    """Yield each contour and whether it is closed. `scale` is in pixels a unit."""
    points: ComplexPolygon = []
    for verb, values in segments:
        given = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if verb in "MZ":
            if len(points) > 1:
                yield points, verb == "Z"
            points = given
        elif verb == "L":
            points += given
        else:
            a, (b, c, d) = points[-1], given
            bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d)) * scale
            steps = min(int(math.sqrt(0.75 * bend / _TOLERANCE_PX)) + 1, _MAX_CURVE_POINTS)
            for step in range(1, steps + 1):
                t, u = step / steps, 1 - step / steps
                points.append(u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d))
    if len(points) > 1:
        yield points, False


def stroked(segments: Segments, stroke: Stroke, scale: float) -> Iterator[ComplexPolygon]:
    """Yield polygons whose non-zero fill is the stroke."""
    radius = stroke.width / 2
    arc_step = max(2 * math.acos(max(1 - _TOLERANCE_PX / (radius * scale), 0)), 0.03)
    pen = _Pen(radius, arc_step, stroke.is_round)
    contours = list(flatten(segments, scale))
    for points, is_closed in _dashed(contours, stroke.dash) if stroke.dash else contours:
        kept = [points[0], *(b for a, b in itertools.pairwise(points) if abs(b - a) > 1e-9)]
        if is_closed and len(kept) > 1 and abs(kept[0] - kept[-1]) < 1e-9:
            kept.pop()
        if len(kept) == 1:
            if stroke.is_round:
                yield list(pen.arc(kept[0], radius, math.tau))
        elif is_closed:
            yield pen.side([kept[-1], *kept, kept[0]])
            yield pen.side([kept[0], *kept[::-1], kept[-1]])
        else:
            back = kept[::-1]
            yield [*pen.side(kept), *pen.cap(*kept[-2:]), *pen.side(back), *pen.cap(*back[-2:])]


class _Pen:
    def __init__(self, radius: float, arc_step: float, is_round: bool) -> None:
        self.radius, self.arc_step, self.is_round = radius, arc_step, is_round

    def normal(self, start: complex, end: complex) -> complex:
        return (end - start) / (abs(end - start) or 1) * -1j * self.radius

    def arc(self, centre: complex, arm: complex, angle: float) -> Iterator[complex]:
        steps = int(angle / self.arc_step) + 1
        return (centre + arm * cmath.rect(1, angle * step / steps) for step in range(steps + 1))

    def cap(self, before: complex, end: complex) -> ComplexPolygon:
        arm = self.normal(before, end)
        return list(self.arc(end, arm, math.pi)) if self.is_round else [end + arm, end - arm]

    def side(self, points: ComplexPolygon) -> ComplexPolygon:
        """Return the left edge of the line at each of its bends."""
        edge: ComplexPolygon = []
        for before, here, after in zip(points, points[1:], points[2:], strict=False):
            first, second = self.normal(before, here), self.normal(here, after)
            turn = cmath.phase(second * first.conjugate())
            stretch = 1 / max(math.cos(turn / 2), 1e-9)
            mitre = here + first * cmath.rect(stretch, turn / 2)
            if turn < 0:
                # Inside a bend the edges cross, unless they are too short to reach each other.
                shortest = min(abs(here - before), abs(after - here))
                do_cross = self.radius * math.tan(-turn / 2) <= shortest / 2
                edge += [mitre] if do_cross else [here + first, here, here + second]
            elif self.is_round and turn > self.arc_step:
                edge += self.arc(here, first, turn)
            else:
                edge += [mitre] if stretch <= MITRE_LIMIT else [here + first, here + second]
        return edge


def _dashed(
    contours: list[tuple[ComplexPolygon, bool]], pattern: tuple[float, ...]
) -> Iterator[tuple[ComplexPolygon, bool]]:
    lines = [[*points, points[0]] if is_closed else points for points, is_closed in contours]
    length = sum(abs(b - a) for line in lines for a, b in itertools.pairwise(line))
    if length / sum(pattern) > _MAX_DASHES:  # Far finer than a pixel.
        yield from contours
        return
    for line in lines:
        lengths = itertools.cycle(pattern)
        left, is_drawn, dash = next(lengths), True, [line[0]]
        for start, end in itertools.pairwise(line):
            while abs(end - start) > left:
                start += (end - start) / abs(end - start) * left
                if is_drawn:
                    yield [*dash, start], False
                left, is_drawn, dash = next(lengths), not is_drawn, [start]
            left -= abs(end - start)
            dash.append(end)
        if is_drawn:
            yield dash, False
