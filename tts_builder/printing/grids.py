"""Rectangles of one size in rows and columns, which straight cuts part."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tts_builder.geometry.boxes import TOLERANCE_MM, Box, contains, padded
from tts_builder.geometry.matrices import Matrix, chain, shift, turning
from tts_builder.geometry.shapes import box_of
from tts_builder.printing.cutouts import Cutout, each_copy
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.paper import PageFrame, frames_of
from tts_builder.printing.paper_sheets import PaperSheet, Placement

OUTER_BLEED_MM = 2.0  # Round a block of cards that abut. It may lie in the margin.


class CutGrid(NamedTuple):
    frame: PageFrame
    columns: int
    rows: int
    cell: tuple[float, float]

    @property
    def capacity(self) -> int:
        return self.columns * self.rows


def best_grid(cutout: Cutout, options: PrintOptions, count: int = 1) -> CutGrid:
    """Return the grid for `count`, upright unless turning saves a sheet. It may hold none."""
    extra, gap = 2 * (options.bleed_mm or 0), options.gap_mm

    def most(room: float, length: float) -> int:
        return max(math.floor((room + gap + TOLERANCE_MM) / (length + extra + gap)), 0)

    size = cutout.shape.width_mm, cutout.shape.height_mm
    grids = (
        CutGrid(frame, most(frame.room.width, cell[0]), most(frame.room.height, cell[1]), cell)
        for cell in (size, size[::-1])
        for frame in frames_of(options, cutout)
    )

    def cost(grid: CutGrid) -> tuple[float, bool, int]:
        sheets = math.ceil(count / grid.capacity) if grid.capacity else math.inf
        return sheets, grid.cell != size, -grid.capacity

    return min(grids, key=cost)


def on_grid(
    cutouts: Iterable[Cutout], grid: CutGrid, options: PrintOptions
) -> Iterator[PaperSheet]:
    inner = options.bleed_mm or 0
    outer = OUTER_BLEED_MM if options.bleed_mm is None and not options.gap_mm else inner
    between = 2 * inner + options.gap_mm
    across, down = (side + between for side in grid.cell)
    block = Box(0, 0, grid.columns * across - between, grid.rows * down - between)
    x, y = grid.frame.centring(block.grown(inner))
    waiting = each_copy(cutouts)
    while batch := list(itertools.islice(waiting, grid.capacity)):
        placements = []
        for index, cutout in enumerate(batch):
            row, column = divmod(index, grid.columns)
            trim = Box(x + column * across, y + row * down, *grid.cell)
            neighbours = (
                column > 0,
                row > 0,
                column + 1 < grid.columns and index + 1 < len(batch),
                index + grid.columns < len(batch),
            )
            cell = padded(trim, *(inner if is_there else outer for is_there in neighbours))
            placements.append(Placement(cutout, _into(cutout, trim), outer, cell))
        yield PaperSheet(grid.frame, tuple(placements))


def in_strips(cutouts: Sequence[Cutout], options: PrintOptions) -> Iterator[PaperSheet]:
    """Lay rectangles of several sizes in rows of one height each. Each fits some frame."""
    inner = options.bleed_mm or 0
    groups: dict[tuple[PageFrame, float], list[Cutout]] = {}
    for cutout in cutouts:
        size = (cutout.shape.width_mm, cutout.shape.height_mm)
        grid = best_grid(cutout, options)
        usual = frames_of(options, cutout)[0]
        if contains(usual.room, Box(*usual.room[:2], size[0] + 2 * inner, size[1] + 2 * inner)):
            grid = grid._replace(frame=usual, cell=size)
        groups.setdefault((grid.frame, round(grid.cell[1], 4)), []).append(cutout)
    between = 2 * inner + options.gap_mm
    for frame in dict.fromkeys(frame for frame, _ in groups):
        room = frame.room.grown(-inner)
        placements: list[Placement] = []
        top = room.top
        for (_, height), group in (pair for pair in groups.items() if pair[0][0] == frame):
            left = room.left
            for cutout in each_copy(group):
                width = cutout.shape.width_mm + cutout.shape.height_mm - height
                if left + width > room.right + TOLERANCE_MM:
                    left, top = room.left, top + height + between
                if top + height > room.bottom + TOLERANCE_MM:
                    yield PaperSheet(frame, tuple(placements), is_ruled=True)
                    placements, top = [], room.top
                trim = Box(left, top, width, height)
                placements.append(Placement(cutout, _into(cutout, trim), inner, trim.grown(inner)))
                left += width + between
            top += height + between
        yield PaperSheet(frame, tuple(placements), is_ruled=True)


def _into(cutout: Cutout, trim: Box) -> Matrix:
    """A landscape card is turned clockwise to stand among portrait ones, as in the game."""
    box = box_of(cutout.shape)
    is_turned = (box.width - box.height) * (trim.width - trim.height) < 0
    quarters = (1 if box.width > box.height else 3) if is_turned else 0
    return chain(turning(quarters, box), shift(trim.left, trim.top))
