"""The parts of a page: room for pieces, a strip for the caption, and perhaps a fold."""

from typing import Literal, NamedTuple

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import Matrix, chain, mirror_x, mirror_y, shift
from tts_builder.printing.cutouts import Cutout
from tts_builder.printing.options import PrintOptions

CAPTION_MM = 3.5
_CAPTION_STRIP_MM = 6.5  # With room for bleed and marks beside it.
_GUTTER_MM = 3.0  # From the fold to the pieces.

Fold = Literal["upright", "level"]


class PageFrame(NamedTuple):
    page: Box
    room: Box  # With a fold, on its left or above it.
    caption: Box  # Along the bottom or the left edge.
    fold: Fold | None = None

    @property
    def folding(self) -> Matrix:
        if self.fold == "upright":
            return mirror_x(self.page.width / 2)
        return mirror_y(self.page.height / 2)

    def centring(self, block: Box) -> tuple[float, float]:
        """Return the move that brings `block` as near the middle of the page as it may be."""
        room = self.room
        x = min(max((self.page.width - block.width) / 2, room.left), room.right - block.width)
        y = min(max((self.page.height - block.height) / 2, room.top), room.bottom - block.height)
        return x - block.left, y - block.top


def is_folded(options: PrintOptions, cutout: Cutout) -> bool:
    return options.backs_of(cutout.material) == "fold" and bool(cutout.back)


def plain_frames(paper_mm: tuple[float, float], margin_mm: float) -> list[PageFrame]:
    page = Box(0, 0, *paper_mm)
    inside = page.grown(-margin_mm)
    left, top, width, height = inside
    below = PageFrame(
        page,
        Box(left, top, width, height - _CAPTION_STRIP_MM),
        Box(left, inside.bottom - CAPTION_MM, width, CAPTION_MM),
    )
    beside = PageFrame(
        page,
        Box(left + _CAPTION_STRIP_MM, top, width - _CAPTION_STRIP_MM, height),
        Box(left, top, CAPTION_MM, height),
    )
    return [below, beside]


def frames_of(options: PrintOptions, cutout: Cutout) -> list[PageFrame]:
    """Return the ways to divide a page for this cutout, the usual one first."""
    below, beside = plain_frames(options.paper_mm, options.margin_mm)
    if not is_folded(options, cutout):
        return [below, beside]
    width, height = below.room.width, beside.room.height
    return [
        below._replace(room=below.room._replace(width=width / 2 - _GUTTER_MM), fold="upright"),
        beside._replace(room=beside.room._replace(height=height / 2 - _GUTTER_MM), fold="level"),
    ]


def flipping(options: PrintOptions) -> Matrix:
    """Return what takes a point of a front page to the point behind it."""
    width, height = options.paper_mm
    return mirror_x(width / 2) if options.flips_sideways else mirror_y(height / 2)


def flipping_with_offset(options: PrintOptions) -> Matrix:
    return chain(flipping(options), shift(*options.offset_mm))
