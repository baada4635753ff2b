"""Where the piece lies on an SVG's page: its size, and the bleed round it."""

import math
from typing import NamedTuple

from tts_builder.geometry.boxes import Box, Size
from tts_builder.geometry.matrices import Matrix
from tts_builder.images.bleeds import COMMON_BLEEDS_MM, SLACK_MM, included_bleed, likely_resolutions
from tts_builder.images.facts import ImageFacts
from tts_builder.model.units import MM_PER_INCH, MM_PER_PIXEL

_CSS_PIXEL_MM = MM_PER_INCH / 96
_ALIKE = 0.02
# Poker in inches and in millimetres, bridge, European, tarot, mini, square and jumbo cards.
_USUAL_CARDS: tuple[Size, ...] = (
    (63.5, 88.9), (63, 88), (57.15, 88.9), (57, 89), (56, 87), (59, 92), (59, 91), (69.85, 120.65),
    (70, 120), (44.45, 63.5), (41, 63), (44, 68), (63.5, 63.5), (70, 70), (88.9, 88.9), (88.9, 127),
    (88.9, 139.7),
)  # fmt: skip


class SvgPage(NamedTuple):
    size: Size  # Of the trimmed piece.
    bleed: float
    box: Box  # The whole page, on the piece.
    matrix: Matrix  # From the page's CSS pixels to the piece's millimetres.

    @property
    def is_cropped(self) -> bool:
        """Whether the page has other proportions than the piece with its bleed."""
        wanted = Box(0, 0, *self.size).grown(self.bleed)
        return max(self.box.width / wanted.width, self.box.height / wanted.height) > 1 + _ALIKE


def own_size(facts: ImageFacts, bleed: float | None) -> tuple[Size, float] | None:
    """Return the size for which an SVG was drawn and its bleed, if the SVG tells."""
    pages = [
        (facts.size[0] * MM_PER_INCH / dpi, facts.size[1] * MM_PER_INCH / dpi)
        for dpi in likely_resolutions(facts, is_vector=True)
    ]
    miss, margin, size = min(
        (
            round(max(abs(width - 2 * margin - card[0]), abs(height - 2 * margin - card[1])), 2),
            margin,
            card,
        )
        for width, height in pages
        for upright in _USUAL_CARDS
        for card in (upright, upright[::-1])
        for margin in ((0.0, *COMMON_BLEEDS_MM) if bleed is None else (bleed,))
    )
    if miss <= SLACK_MM:
        return size, margin
    width, height = (round(side * _CSS_PIXEL_MM - 2 * (bleed or 0), 2) for side in facts.size)
    return ((width, height), bleed or 0) if facts.has_real_size and min(width, height) > 0 else None


def page_of(facts: ImageFacts, size: Size | None, bleed: float | None) -> SvgPage:
    """Fit the page to a piece of `size`, which it covers as a picture does."""
    own = own_size(facts, bleed)
    size = size or (own[0] if own else (facts.size[0] * MM_PER_PIXEL, facts.size[1] * MM_PER_PIXEL))
    if bleed is None:
        bleed = included_bleed(facts, size, is_vector=True) or _scaled_bleed(facts, size, own)
    scale = max((side + 2 * bleed) / pixels for side, pixels in zip(size, facts.size, strict=True))
    width, height = facts.size[0] * scale, facts.size[1] * scale
    box = Box((size[0] - width) / 2, (size[1] - height) / 2, width, height)
    return SvgPage(size, bleed, box, (scale, 0, 0, scale, box.left, box.top))


def _scaled_bleed(facts: ImageFacts, size: Size, own: tuple[Size, float] | None) -> float:
    """A design for a poker card with bleed keeps that on a mini card."""
    page = (facts.size[0] * _CSS_PIXEL_MM, facts.size[1] * _CSS_PIXEL_MM)
    if not own or (facts.has_real_size and math.dist(page, size) <= SLACK_MM):
        return 0
    trim, bleed = own

    def unlike(other: Size) -> float:
        return round(abs(other[0] / other[1] * size[1] / size[0] - 1), 3)

    return bleed * max(size[0] / trim[0], size[1] / trim[1]) if unlike(trim) <= unlike(page) else 0
