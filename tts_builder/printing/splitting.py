"""Dividing a piece that is larger than the paper into overlapping parts."""

import itertools
import math
from dataclasses import replace

from tts_builder.diagnostics import InputError, quoted
from tts_builder.geometry.boxes import TOLERANCE_MM, Box, padded
from tts_builder.geometry.polygons import clipped, signed_area
from tts_builder.printing.cutouts import Cutout, Part

OVERLAP_MM = 7.0  # Each part runs on this far past a seam.
MAX_PARTS = 400
_STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))


def split(cutout: Cutout, room: Box, bleed: float) -> list[Cutout]:
    """Return the fewest equal parts that each fit `room`, upright or turned."""
    width, height = cutout.shape.width_mm, cutout.shape.height_mm
    columns, rows = min(
        (
            (_parts_needed(width, across, bleed), _parts_needed(height, down, bleed))
            for across, down in ((room.width, room.height), (room.height, room.width))
        ),
        key=math.prod,
    )
    if columns * rows > MAX_PARTS:
        raise InputError(
            f"{quoted(cutout.item.key)} is {width:g} x {height:g} mm, which would take more than "
            f"{MAX_PARTS} sheets",
            cutout.item.span,
            "choose larger --paper, or check the unit of its size",
            cause=f"{cutout.item.component} is too large",
        )
    cores = {
        (column, row): core
        for row, column in itertools.product(range(rows), range(columns))
        for core in [
            Box(width * column / columns, height * row / rows, width / columns, height / rows)
        ]
        if abs(signed_area(clipped(cutout.shape.points, core))) > TOLERANCE_MM
    }
    numbers = {cell: number for number, cell in enumerate(cores, 1)}
    parts = []
    for (column, row), core in cores.items():
        neighbours = tuple(numbers.get((column + x, row + y), 0) for x, y in _STEPS)
        is_inner = (column > 0, row > 0, column < columns - 1, row < rows - 1)
        window = padded(core, *(OVERLAP_MM if inner else bleed for inner in is_inner))
        part = Part(numbers[column, row], len(cores), core, window, neighbours)
        parts.append(replace(cutout, part=part))
    return parts


def _parts_needed(length: float, room: float, bleed: float) -> int:
    for count in range(1, MAX_PARTS + 1):
        extra = {1: 2 * bleed, 2: OVERLAP_MM + bleed}.get(
            count, OVERLAP_MM + max(OVERLAP_MM, bleed)
        )
        if length / count + extra <= room:
            return count
    return MAX_PARTS + 1
