"""What print shops ask for, as far as their pages and other tools tell."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

Size = tuple[float, float]

_POKER = {"poker": (63.5, 88.9)}
_SLACK_MM = 0.25


class Shop(NamedTuple):
    title: str
    bleed_mm: float
    sizes: Mapping[str, Size] = {}  # Trimmed, and turned as its templates are. None means any.
    naming: Literal["", "counted", "numbered"] = ""  # Of images, if it takes those.
    most_images: int | None = None  # Cards in one upload.
    takes_pdf: bool = False
    backs_first: bool = False
    press: str = ""  # If it wants CMYK: a key of PRESSES.

    def size_for(self, size: Size) -> Size | None:
        alike = (own for own in self.sizes.values() if _distance(own, size) <= _SLACK_MM)
        return next(alike, None)

    def nearest(self, size: Size) -> str:
        return min(self.sizes, key=lambda name: _distance(self.sizes[name], size))

    def turns(self, size: Size) -> bool:
        """Tell whether a card must be turned by a quarter to fit the template."""
        width, height = self.size_for(size) or sorted(size)
        return (size[0] - size[1]) * (width - height) < 0


def _distance(one: Size, other: Size) -> float:
    return math.dist(sorted(one), sorted(other))


class Press(NamedTuple):
    """A way of printing, for which we have made a profile."""

    condition: str  # Its name in the ICC's registry.
    ink_limit: int


PRESSES = {"swop": Press("CGATS TR 003", 240), "fogra39": Press("FOGRA39", 300)}

SHOPS = {
    "gamecrafter": Shop(
        "The Game Crafter",
        3.175,
        {
            **_POKER,
            "bridge": (57.15, 88.9),
            "tarot": (69.85, 120.65),
            "mini": (44.45, 63.5),
            "micro": (31.75, 44.45),
            "business": (50.8, 88.9),
            "jumbo": (88.9, 139.7),
            "hex": (95.25, 82.55),
        },
        "counted",
    ),
    "makeplayingcards": Shop("MakePlayingCards", 3.048, _POKER, "numbered"),
    "drivethrucards": Shop(
        "DriveThruCards", 3.175, _POKER, "numbered", 130, True, backs_first=True, press="swop"
    ),
    "mbprint": Shop("MB Print", 3.0, takes_pdf=True, press="fogra39"),
    "any": Shop("a shop", 3.0, takes_pdf=True),
}
