"""The sizes of TTS's own things, in its units. The simulator has its own, to judge ours by."""

from typing import Literal, NamedTuple

UPRIGHT = 180.0  # The rotY at which a piece reads rightly from the south.
TABLE_TOP = 0.96
TABLE_WIDTH, TABLE_DEPTH = 88, 52
# As in the game's own saves of this table: beyond its wide wooden frame.
HAND_SIZE, HAND_HEIGHT, HAND_BEYOND_EDGE = (15.33, 11.9, 6.35), 3.0, 8.0

# At scale 1, whatever the image.
CARD_LENGTH, TILE_LENGTH, TOKEN_LENGTH, BOARD_LENGTH, PDF_LENGTH = 3.06, 2.0, 3.5, 16.0, 4.0
CARD_THICKNESS = 0.0096  # What each card adds to a deck,
DECK_BASE = 0.042  # and what a deck is thicker than its cards.
THICKEST_DECK = 2.04
THINNEST_TILE = 0.1
DIE_EDGE = 0.66
BAG_WIDTH = BAG_HEIGHT = 2.6  # No source gives them, so these are generous.
CARD_REST, BAG_REST, ENDLESS_BAG_REST = 0.014, -0.185, -0.016  # The origin's height above a floor.

LARGEST_SIDE_PX = 4096  # Of a sheet, or any other texture.
LARGEST_GRID = (10, 7)


class StockPiece(NamedTuple):
    """At scale 1, where a unit is an inch. Only the d6's and the cube's are known exactly."""

    form: Literal["rectangle", "circle"]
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


# For each value from 1, the rotation that puts it on top, as in the game's own saves.
DIE_ROTATIONS: dict[str, tuple[tuple[int, int, int], ...]] = {
    "d4": ((18, -241, -120), (-90, -60, 0), (18, -121, 0), (18, 0, -240)),
    "d6": ((-90, 0, 0), (0, 0, 0), (0, 0, -90), (0, 0, 90), (0, 0, -180), (90, 0, 0)),
    "d8": (
        (-33, 0, 90), (-33, 0, 180), (33, 180, -180), (33, 180, 90),
        (33, 180, -90), (33, 180, 0), (-33, 0, 0), (-33, 0, -90),
    ),
    "d10": (
        (-38, 0, 234), (38, 180, -233), (-38, 0, 20), (38, 180, -17), (-38, 0, 90),
        (38, 180, -161), (-38, 0, 307), (38, 180, -304), (-38, 0, 163), (38, 180, -90),
    ),
    "d12": (
        (27, 0, 72), (27, 0, 144), (27, 0, -72), (-27, 180, 180), (90, 180, 0), (27, 0, -144),
        (-27, 180, 36), (-90, 180, 0), (27, 0, 0), (-27, 180, 108),
        (-27, 108, -36), (-27, 36, -108),
    ),
    "d20": (
        (-11, 60, 17), (52, -60, -17), (-11, -180, 90), (-11, -180, 162), (-11, -60, 234),
        (-11, -180, 306), (52, -60, 55), (52, -60, 198), (52, -60, 127), (52, -180, -90),
        (308, 0, 90), (306, -240, -52), (-52, -240, 18), (307, 120, 233), (11, 120, -234),
        (11, 0, 54), (11, -120, -17), (11, 0, -90), (-52, -240, -198), (11, 0, -162),
    ),
}  # fmt: skip
