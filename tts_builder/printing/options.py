"""The choices of `tts-builder print` and `tts-builder export`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tts_builder.printing.shops import SHOPS, Shop

Backs = Literal["none", "duplex", "fold"]
FlipEdge = Literal["long", "short"]
MountedBacks = Literal["fold", "apart", "duplex"]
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


class ShopOptions(NamedTuple):
    shop: Shop
    profile: str = ""  # A press's name or an ICC file. With one, the file is PDF/X-1a.
    ink_limit: int | None = None  # Per cent of all four inks together.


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
    excluded: tuple[str, ...] = ()
    players: int | None = None
    setup_options: Mapping[str, str] = field(default_factory=dict)
    tile_backs: MountedBacks = "fold"  # Under duplex, of all that is no card.
    straight: bool = False
    guide: bool = False
    order: ShopOptions | None = None  # One card a page, and no sheets.

    def backs_of(self, material: str) -> Backs | MountedBacks:
        """A sheet that is glued to cardboard cannot have anything on its reverse."""
        return self.tile_backs if self.backs == "duplex" and material != "card" else self.backs

    @property
    def flips_sideways(self) -> bool:
        """Tell whether a sheet turns over from left to right, rather than from top to bottom."""
        return (self.flip == "long") == (self.paper_mm[0] <= self.paper_mm[1])


# The bleed that each shop's templates have. A poker card is 825 x 1125 or 822 x 1122 pixels.
BLEED_PRESETS_MM = {
    **{
        name: SHOPS[name].bleed_mm for name in ("gamecrafter", "drivethrucards", "makeplayingcards")
    },
    "metric": 3.0,
    "none": 0.0,
}


@dataclass(frozen=True, slots=True)
class ExportOptions:
    bleed_mm: float = BLEED_PRESETS_MM["gamecrafter"]
    dpi: int = 300
    image_format: Literal["png", "jpg"] = "png"
    changed: Versions | None = None
    shop: Shop | None = None  # Whose sizes the cards should have.
    is_named_for_shop: bool = False


@dataclass(frozen=True, slots=True)
class BoxOptions:
    only: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    card_mm: float = 0.32  # The thickness of one card.
    sleeve_mm: float = 0.0  # Added to a card's width and height.
    slack_mm: float = 1.5  # Added to the deck in each direction.
    front: str = ""  # A layout or an image.
    back: str = ""
    paper_mm: tuple[float, float] = PAPERS_MM["a4"]
    margin_mm: float = DEFAULT_MARGIN_MM
