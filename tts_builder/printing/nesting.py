"""Packing outlines onto few sheets.

Each sheet keeps a skyline: how far down each narrow column is taken. A piece goes where it
lies highest, so that slanted and round edges nest into one another.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

from tts_builder.geometry.boxes import TOLERANCE_MM, Box, Points, box_around
from tts_builder.geometry.matrices import Matrix, chain, moved, shift, turning
from tts_builder.geometry.polygons import signed_area

_COLUMN_MM = 0.75
_MAX_COLUMNS = 400
_MAX_OPEN_SHEETS = 24  # Looking back further saves little paper, and takes quadratic time.
# In quarter turns, the upright first: it wins where turning gains nothing.
_MANNERS = ((0,), (0, 2), (1,), (1, 3), (0, 1, 2, 3))


class NestedOutline(NamedTuple):
    sheet: int
    matrix: Matrix  # From the outline's own coordinates to the page's.


class _Profile(NamedTuple):
    """A turned outline, column by column."""

    matrix: Matrix
    tops: tuple[float, ...]
    bottoms: tuple[float, ...]
    height: float
    middle: float  # How far down most of it lies.
    likeness: int  # The same for turns that look alike.


class _Skyline:
    def __init__(self, room: Box) -> None:
        self.room = room
        self.levels = [0.0] * min(math.ceil(room.width / _COLUMN_MM), _MAX_COLUMNS)
        self.step = room.width / len(self.levels)

    def place(self, profiles: Sequence[_Profile]) -> Matrix | None:
        choices = [
            (round(found[0] + profile.middle, 3), number, found[1], found[0])
            for number, profile in enumerate(profiles)
            if (found := self._highest(profile))
        ]
        if not choices:
            return None
        _, number, start, y = min(choices)
        profile = profiles[number]
        self.levels[start : start + len(profile.tops)] = [y + bottom for bottom in profile.bottoms]
        return chain(profile.matrix, shift(self.room.left + start * self.step, self.room.top + y))

    def _highest(self, profile: _Profile) -> tuple[float, int] | None:
        """Return the least depth at which the profile lies clear, and its first column there."""
        levels, tops = self.levels, profile.tops
        starts = len(levels) - len(tops) + 1
        if starts < 1:
            return None
        # A few columns bound the depth at each start, and so rule most starts out.
        probes = {0, len(tops) // 2, len(tops) - 1, tops.index(min(tops))}
        depths = ([level - tops[n] for level in levels[n : n + starts]] for n in probes)
        bounds = map(max, zip(*depths, strict=True))
        best = limit = (self.room.height - profile.height + TOLERANCE_MM, starts)
        for bound, start in sorted(zip(bounds, range(starts), strict=True)):
            if (bound, start) >= best:
                break
            best = min(best, (max(map(sub, levels[start : start + len(tops)], tops)), start))
        return None if best == limit else best

    def fill(self, profiles: Sequence[_Profile], most: int) -> list[Matrix]:
        placed: list[Matrix] = []
        while len(placed) < most and (matrix := self.place(profiles)):
            placed.append(matrix)
        return placed


def fits(outline: Points, room: Box) -> bool:
    box = box_around(outline)
    sizes = zip(sorted((box.width, box.height)), sorted((room.width, room.height)), strict=True)
    return all(own <= most + TOLERANCE_MM / 2 for own, most in sizes)


def nest(outlines: Sequence[Points], room: Box) -> list[NestedOutline]:
    """Return a spot for each outline. Each must fit `room` by itself."""
    groups: dict[Points, list[int]] = {}
    for index, outline in enumerate(outlines):
        groups.setdefault(outline, []).append(index)
    sheets: list[_Skyline] = []
    spots: dict[int, NestedOutline] = {}
    for outline in sorted(groups, key=lambda outline: -round(abs(signed_area(outline)))):
        indices = groups[outline]
        spots.update(zip(indices, _spots(outline, len(indices), sheets, room), strict=True))
    return [spots[index] for index in range(len(outlines))]


def _spots(
    outline: Points, count: int, sheets: list[_Skyline], room: Box
) -> Iterator[NestedOutline]:
    turned = [_profile(outline, quarters, _Skyline(room).step) for quarters in range(4)]
    for number in range(max(len(sheets) - _MAX_OPEN_SHEETS, 0), len(sheets)):
        for matrix in _best_fill(sheets[number], turned, count):
            count -= 1
            yield NestedOutline(number, matrix)
    placed: list[Matrix] = []
    while count:
        sheets.append(_Skyline(room))
        if placed and count >= len(placed):  # Another sheet like the last.
            sheets[-1].levels = list(sheets[-2].levels)
        else:
            placed = _best_fill(sheets[-1], turned, count)
            assert placed, "an outline does not fit the room"
        count -= len(placed)
        yield from (NestedOutline(len(sheets) - 1, matrix) for matrix in placed)


def _best_fill(sheet: _Skyline, turned: list[_Profile], most: int) -> list[Matrix]:
    """Put as many on the sheet as the best manner of turning them allows."""
    best: list[Matrix] = []
    before, tried = sheet.levels, set()
    for manner in _MANNERS:
        alike = {turned[quarters].likeness: turned[quarters] for quarters in reversed(manner)}
        if len(best) < most and frozenset(alike) not in tried:
            tried.add(frozenset(alike))
            trial = _Skyline(sheet.room)
            trial.levels = list(before)
            if len(placed := trial.fill(list(alike.values())[::-1], most)) > len(best):
                best, sheet.levels = placed, trial.levels
    return best


@functools.lru_cache(maxsize=256)
def _profile(outline: Points, quarters: int, step: float) -> _Profile:
    matrix = turning(quarters, box_around(outline))
    points = moved(outline, matrix)
    box = box_around(points)
    columns = max(math.ceil((box.width - TOLERANCE_MM) / step), 1)
    heights: list[list[float]] = [[] for _ in range(columns)]
    for ends in itertools.pairwise((*points, points[0])):
        (x0, y0), (x1, y1) = sorted(ends)
        last = min(int(x1 / step), columns - 1)
        for column in range(min(int(x0 / step), last), last + 1):
            if x1 - x0 < TOLERANCE_MM:
                heights[column] += (y0, y1)
            else:
                sides = (max(x0, column * step), min(x1, (column + 1) * step))
                heights[column] += (y0 + (y1 - y0) * (x - x0) / (x1 - x0) for x in sides)
    tops, bottoms = tuple(map(min, heights)), tuple(map(max, heights))
    middle, likeness = sum(tops + bottoms) / (2 * columns), [round(y, 2) for y in tops + bottoms]
    return _Profile(matrix, tops, bottoms, box.height, middle, hash(tuple(likeness)))
