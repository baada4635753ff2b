"""What a save's URLs lead to, described but not yet made."""

from dataclasses import dataclass
from typing import Literal

from tts_builder.model.game import Face
from tts_builder.model.units import MM_PER_INCH, Rgba
from tts_builder.saves.units import LARGEST_SIDE_PX

SHARP_DPI = 300
# The zoom shows every piece about as large as a poker card, so larger ones need fewer dpi.
ZOOM_SIDE_PX = 1050
MIN_DEFAULT_DPI = 150


@dataclass(frozen=True, slots=True)
class Cell:
    """A face, and the box that it fills on a texture."""

    face: Face
    left: int
    top: int
    width: int
    height: int
    turn: Literal[0, 90, -90, 180] = 0  # Degrees clockwise.


@dataclass(frozen=True, slots=True, eq=False)
class Texture:
    """An image to draw: a sheet of cards, a back, a tile's face or a model's skin."""

    width: int
    height: int
    cells: tuple[Cell, ...]
    background: Rgba = (24, 24, 28, 255)
    is_transparent: bool = False  # Then it has one cell, and is a PNG.


@dataclass(frozen=True, slots=True)
class Blob:
    """A file whose bytes are known: a mesh or a PDF."""

    data: bytes
    suffix: str


Asset = Texture | Blob


def pixel_size(width_mm: float, height_mm: float, dpi: int | None) -> tuple[int, int]:
    """Return the pixels for a face, never more than the game's largest texture."""
    longest_inches = max(width_mm, height_mm) / MM_PER_INCH
    wanted = dpi or min(SHARP_DPI, max(ZOOM_SIDE_PX / longest_inches, MIN_DEFAULT_DPI))
    per_mm = min(wanted, LARGEST_SIDE_PX / longest_inches) / MM_PER_INCH
    return max(round(width_mm * per_mm), 1), max(round(height_mm * per_mm), 1)


def whole_texture(face: Face, size: tuple[int, int]) -> Texture:
    return Texture(*size, (Cell(face, 0, 0, *size),))
