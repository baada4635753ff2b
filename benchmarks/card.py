"""The one card that every tool draws, in pixels at 300 dpi."""

from typing import NamedTuple


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.width, self.top + self.height

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


DPI = 300
CARD = Box(0, 0, 750, 1050)
ART = Box(50, 130, 650, 450)
ICON = Box(327, 930, 96, 96)
TITLE = Box(60, 48, 550, 60)
COST = Box(630, 37, 80, 70)
RULES = Box(70, 620, 610, 300)
TITLE_PX, COST_PX, RULES_PX = 44, 52, 30
ART_FILE_PX = (1024, 768)
SHEET_GRID = (5, 3)  # The most that fit in 4096 pixels.
PAGE_GRID = (3, 3)
FONT_FILE = "DejaVuSans.ttf"
FONT_FOLDER = "fonts"  # With a copy of it alone, for tools that search a whole folder.
