"""The kinds of component, what each needs, and the game's own stock objects."""

from typing import Literal, NamedTuple

from tts_builder.geometry.shapes import Form

Kind = Literal[
    "card", "tile", "token", "board", "die", "piece", "model", "standee", "stock", "rulebook", "bag"
]


class KindTraits(NamedTuple):
    form: Form
    size_mm: tuple[float, float]
    thickness_mm: float
    needs: str  # The key without which it cannot be made.
    takes: tuple[str, ...]  # Other keys that only some kinds take.


_FLAT = ("back", "outline", "thickness", "color", "scans")
KINDS: dict[Kind, KindTraits] = {
    "card": KindTraits(
        "rounded", (63.5, 88.9), 0.3, "face", ("back", "outline", "hidden", "scans")
    ),
    "tile": KindTraits("rectangle", (50, 50), 2.5, "face", _FLAT),
    "token": KindTraits("circle", (20, 20), 2.5, "face", _FLAT),
    "board": KindTraits("rectangle", (300, 300), 2.5, "face", _FLAT),
    "die": KindTraits("rectangle", (16, 16), 16, "sides", ("face", "color")),
    "piece": KindTraits("rectangle", (10, 10), 10, "", ("outline", "thickness", "color")),
    "model": KindTraits("rectangle", (25, 25), 25, "file", ("face", "color")),
    "standee": KindTraits("rounded", (30, 45), 2, "face", _FLAT),
    "stock": KindTraits("rectangle", (16, 16), 16, "stock", ("color",)),
    "bag": KindTraits("circle", (70, 70), 50, "", ("color",)),
    "rulebook": KindTraits("rectangle", (148, 210), 1, "file", ()),
}


class StockPiece(NamedTuple):
    """Its size at scale 1. Only the six-sided die's and the cube's are known exactly."""

    form: Form
    width_mm: float
    height_mm: float


STOCK: dict[str, StockPiece] = {
    "d4": StockPiece("rectangle", 25.4, 20.3),
    "d6": StockPiece("rectangle", 16.764, 16.764),
    "d8": StockPiece("rectangle", 25.4, 20.3),
    "d10": StockPiece("rectangle", 25.4, 20.3),
    "d12": StockPiece("rectangle", 25.4, 22.9),
    "d20": StockPiece("rectangle", 25.4, 22.9),
    **{f"chip_{worth}": StockPiece("circle", 35.6, 3.8) for worth in (10, 50, 100, 500, 1000)},
    "cube": StockPiece("rectangle", 25.4, 25.4),
}
