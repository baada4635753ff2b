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
