"""The choices of `tts-builder print` and `tts-builder export`."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Backs = Literal["none", "duplex", "fold"]
FlipEdge = Literal["long", "short"]
Marks = Literal["corners", "margin", "lines", "none"]

PAPERS_MM = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "a3": (297.0, 420.0),
    "a5": (148.0, 210.0),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
SMALLEST_PAPER_MM = 50
LARGEST_PAPER_MM = 5000  # PDF's own limit is 200 inches.
DEFAULT_MARGIN_MM = 5.0


class Versions(NamedTuple):
    """Between which a swap sheet leads: by default, from the last release to the source."""

    old: str | None = None
    new: str | None = None


@dataclass(frozen=True, slots=True)
class PrintOptions:
    paper_mm: tuple[float, float] = PAPERS_MM["a4"]
    margin_mm: float = DEFAULT_MARGIN_MM
    bleed_mm: float | None = None  # None: cards abut, and bleed only where they have no neighbour.
    gap_mm: float = 0.0
    marks: Marks = "corners"
    backs: Backs = "none"
    flip: FlipEdge = "long"
    offset_mm: tuple[float, float] = (0.0, 0.0)  # Right and down, as seen on the back page.
    low_ink: bool = False
    proof: bool = False
    dpi: int | None = None  # For SVG art.
    only: tuple[str, ...] = ()
    changed: Versions | None = None
    endless: int | None = None  # Copies of each item of an endless supply.

    @property
    def flips_sideways(self) -> bool:
        """Tell whether a sheet turns over from left to right, rather than from top to bottom."""
        return (self.flip == "long") == (self.paper_mm[0] <= self.paper_mm[1])


# The bleed that each shop's templates have. A poker card is 825 x 1125 or 822 x 1122 pixels.
BLEED_PRESETS_MM = {
    "gamecrafter": 3.175,
    "drivethrucards": 3.175,
    "makeplayingcards": 3.048,
    "metric": 3.0,
    "none": 0.0,
}


@dataclass(frozen=True, slots=True)
class ExportOptions:
    bleed_mm: float = BLEED_PRESETS_MM["gamecrafter"]
    dpi: int = 300
    image_format: Literal["png", "jpg"] = "png"
    changed: Versions | None = None
