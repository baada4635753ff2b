"""Dividing a piece that is larger than the paper into overlapping parts."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, listed, quoted
from tts_builder.geometry.boxes import TOLERANCE_MM, Box, padded, union
from tts_builder.geometry.matrices import IDENTITY, Matrix, chain, mirror_x, scaling, transformed
from tts_builder.geometry.polygons import clipped, signed_area
from tts_builder.layout.composer import Compose
from tts_builder.layout.display_list import Group, Node, Text
from tts_builder.model.game import Face
from tts_builder.printing.cutouts import NO_SEAMS, Cutout, Part

OVERLAP_MM = 7.0  # Each part runs on this far past a seam.
MAX_PARTS = 400
SIDE_STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))  # In the order of a part's neighbours.
_CLEAR_MM = 0.6  # Between a seam and a line of text.
_MORE_PAPER = 1.5  # So many times the fewest parts may be spent on keeping text whole.

Stretches = tuple[tuple[float, float], ...]


class _Cuts(NamedTuple):
    """The seams along one axis. The least is the best."""

    crossed: int  # Lines of text.
    unevenness: float
    edges: tuple[float, ...]  # With both ends of the piece.


class Splitter:
    def __init__(self, compose: Compose, report: Report) -> None:
        self._compose, self._report = compose, report
        self._lines: dict[str, list[Box]] = {}

    def split(self, cutout: Cutout, room: Box, bleed: float) -> list[Cutout]:
        """Return parts that each fit `room`, upright or turned: few, and equal if text allows."""
        size, lines = (cutout.shape.width_mm, cutout.shape.height_mm), list(self._text_of(cutout))
        for length, given in zip(size, cutout.seams, strict=True):
            if beyond := [at for at in given or () if not 0 < at < length]:
                message = f"a seam at {beyond[0]:g} mm lies outside {quoted(cutout.item.key)}"
                raise InputError(message, cutout.item.span, f"keep it under {length:g} mm")
        taken = (
            tuple((one.left, one.right) for one in lines),
            tuple((one.top, one.bottom) for one in lines),
        )
        choices = [
            pair
            for rooms in ((room.width, room.height), (room.height, room.width))
            for pair in itertools.product(
                *(_choices(size[n], rooms[n], bleed, taken[n], cutout.seams[n]) for n in (0, 1))
            )
        ]
        fewest = min(map(_count, choices), default=math.inf)
        if fewest > MAX_PARTS:
            raise _too_large(cutout)

        def cost(pair: tuple[_Cuts, ...]) -> tuple[bool, int, int]:
            crossed = sum(cuts.crossed for cuts in pair)
            return crossed > 0, _count(pair), crossed

        across, down = min((p for p in choices if _count(p) <= fewest * _MORE_PAPER), key=cost)
        return _parts(cutout, across.edges, down.edges, bleed)

    def tell_of_cut_text(self, parts: Iterable[Cutout]) -> None:
        cut = {
            one.item.key: one.item
            for one in parts
            if one.part and one.seams == NO_SEAMS
            if any(_is_cut(line, one.part) for line in self._text_of(one))
        }
        if cut:
            self._report.note(
                f"a seam cuts through text on {listed(cut)}: no straight one avoids it all",
                next(iter(cut.values())).span,
                'choose larger --paper, or say where to cut, as in "seams: {x: [120, 240]}"',
            )

    def _text_of(self, cutout: Cutout) -> Iterator[Box]:
        """Yield a box round each line of text on either side, as seen from the front."""
        behind = mirror_x(cutout.shape.width_mm / 2)
        for panels, to_front in ((cutout.front, IDENTITY), (cutout.back, behind)):
            for face, shape, matrix, *_ in panels:
                if isinstance(face, Face):
                    if face.look not in self._lines:
                        self._lines[face.look] = [*_lines(self._compose(face).children, IDENTITY)]
                    fit = scaling(shape.width_mm / face.width_mm, shape.height_mm / face.height_mm)
                    placing = chain(fit, matrix, to_front)
                    yield from (transformed(line, placing) for line in self._lines[face.look])


def _lines(nodes: Iterable[Node], matrix: Matrix) -> Iterator[Box]:
    for node in nodes:
        if isinstance(node, Group):
            yield from _lines(node.children, chain(node.transform, matrix))
        elif isinstance(node, Text):
            for _, runs in itertools.groupby(node.runs, lambda run: round(run.y, 2)):
                boxes = [
                    Box(x + glyph.x * size, y - 0.8 * size, glyph.advance * size, size)
                    for _, size, x, y, glyphs, *_ in runs
                    for glyph in glyphs
                    if not glyph.text.isspace()
                ]
                yield from [transformed(union(boxes), matrix)] if boxes else []


def _is_cut(line: Box, part: Part) -> bool:
    core, (_, _, right, below) = part.core, part.neighbours
    return bool(
        (right and line.left < core.right < line.right)
        or (below and line.top < core.bottom < line.bottom)
    )


def _count(pair: tuple[_Cuts, ...]) -> int:
    return math.prod(len(cuts.edges) - 1 for cuts in pair)


@lru_cache(maxsize=64)
def _choices(
    length: float, room: float, bleed: float, taken: Stretches, given: tuple[float, ...] | None
) -> list[_Cuts]:
    """Return the best seams for the fewest parts, and for one more if those cut text."""

    def fits(start: float, end: float) -> bool:
        extra = (OVERLAP_MM if start else bleed) + (OVERLAP_MM if end < length else bleed)
        return end - start + extra <= room

    def crossed(at: float) -> int:
        return sum(low - _CLEAR_MM < at < high + _CLEAR_MM for low, high in taken if at < length)

    def best(count: int) -> _Cuts | None:
        even = (*(length * number / count for number in range(count)), length)
        if all(map(fits, even, even[1:])) and not any(map(crossed, even[1:])):
            return _Cuts(0, 0, even)
        step, ways = max(round(room / 300), 1), [_Cuts(0, 0, (0.0,))]
        farthest = int(room) // step * step  # So that the even seams, which fit, are tried too.
        for number, wanted in enumerate(even[1:], 1):
            near = range(-farthest, farthest + 1, step) if number < count else [0]
            spots = [at for off in near if 2 * OVERLAP_MM < (at := wanted + off) <= length]
            spots = [at for at in spots if at == length or at < length - 2 * OVERLAP_MM]
            spots = [at for at in spots if length - room * (count - number) <= at <= room * number]
            ways.sort()
            ways = [
                _Cuts(
                    way.crossed + crossed(at), way.unevenness + (at - wanted) ** 2, (*way.edges, at)
                )
                for at in spots
                if (at == length) == (number == count)
                for way in itertools.islice(
                    (w for w in ways if w.edges[-1] + OVERLAP_MM < at and fits(w.edges[-1], at)), 1
                )
            ]
        return min(ways, default=None)

    if given is not None:
        edges = (0.0, *sorted(set(given)), length)
        return [_Cuts(0, 0, edges)] if all(map(fits, edges, edges[1:])) else []
    count = _parts_needed(length, room, bleed)
    if count > MAX_PARTS or not (first := best(count)):
        return []
    return [first, *filter(None, [best(count + 1)] if first.crossed else [])]


def _parts_needed(length: float, room: float, bleed: float) -> int:
    for count in range(1, MAX_PARTS + 1):
        extra = {1: 2 * bleed, 2: OVERLAP_MM + bleed}.get(
            count, OVERLAP_MM + max(OVERLAP_MM, bleed)
        )
        if length / count + extra <= room:
            return count
    return MAX_PARTS + 1


def _parts(cutout: Cutout, xs: Sequence[float], ys: Sequence[float], bleed: float) -> list[Cutout]:
    columns, rows = len(xs) - 1, len(ys) - 1
    cores = {
        (column, row): core
        for row, column in itertools.product(range(rows), range(columns))
        for core in [Box(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])]
        if abs(signed_area(clipped(cutout.shape.points, core))) > TOLERANCE_MM
    }
    numbers = {cell: number for number, cell in enumerate(cores, 1)}
    parts = []
    for (column, row), core in cores.items():
        neighbours = tuple(numbers.get((column + x, row + y), 0) for x, y in SIDE_STEPS)
        is_inner = (column > 0, row > 0, column < columns - 1, row < rows - 1)
        window = padded(core, *(OVERLAP_MM if inner else bleed for inner in is_inner))
        part = Part(numbers[column, row], len(cores), core, window, neighbours)
        parts.append(replace(cutout, part=part))
    return parts


def _too_large(cutout: Cutout) -> InputError:
    item, shape = cutout.item, cutout.shape
    problem = f"which would take more than {MAX_PARTS} sheets"
    remedy = "choose larger --paper, or check the unit of its size"
    if cutout.seams != NO_SEAMS:
        problem = "and its seams leave a part that is too large for this paper"
        remedy = 'add to its "seams", or choose larger --paper'
    return InputError(
        f"{quoted(item.key)} is {shape.width_mm:g} x {shape.height_mm:g} mm, {problem}",
        item.span,
        remedy,
        cause=f"{item.component} is too large",
    )
