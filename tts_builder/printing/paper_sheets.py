"""A sheet of paper, and where each cutout lies on it."""

from dataclasses import dataclass
from typing import NamedTuple

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import Matrix, transformed
from tts_builder.geometry.shapes import box_of
from tts_builder.printing.cutouts import Cutout, Material
from tts_builder.printing.paper import PageFrame


class Placement(NamedTuple):
    cutout: Cutout
    matrix: Matrix  # From the cutout's front to the front page.
    bleed: float
    cell: Box | None = None  # On a grid, the part of the page that it may cover.

    @property
    def trim(self) -> Box:
        part = self.cutout.part
        return transformed(part.core if part else box_of(self.cutout.shape), self.matrix)


@dataclass(frozen=True, slots=True)
class PaperSheet:
    frame: PageFrame
    placements: tuple[Placement, ...]
    is_ruled: bool = False  # Its rows differ, so each cut is drawn in full.

    @property
    def material(self) -> Material:
        return self.placements[0].cutout.material

    @property
    def is_grid(self) -> bool:
        return self.placements[0].cell is not None and not self.is_ruled
