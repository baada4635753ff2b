"""The sizes of TTS's own things, in its units. The simulator has its own copy, to judge ours by."""

TABLE_TOP = 0.96
TABLE_WIDTH, TABLE_DEPTH = 88.0, 52.0
CARD_LENGTH = 3.06  # At scale 1, whatever the image.
CARD_THICKNESS = 0.0096  # What each card adds to a deck.
CARD_REST = 0.014
TILE_LENGTH = 2.0
THINNEST_TILE = 0.1
DIE_EDGE = 0.66
BAG_REST, ENDLESS_BAG_REST = -0.185, -0.016
UPRIGHT = 180.0  # The rotY at which a piece reads rightly from the south.
