"""Telling from a picture's size how much bleed it includes."""

from typing import TYPE_CHECKING

from tts_builder.geometry.boxes import MM_PER_INCH, Size

if TYPE_CHECKING:
    from tts_builder.images.facts import ImageFacts

# What print shops ask for: 1/8 inch, 3 mm, 0.12 inch, 0.1 inch and 2 mm.
COMMON_BLEEDS_MM = (3.175, 3.0, 3.048, 2.54, 2.0)
SLACK_MM = 0.15
COMMON_DPI = (150, 200, 300, 350, 400, 450, 600, 800, 900, 1200)
SQUARE_DPI = (300, 600)  # The proportions of a square tell nothing, so few guesses are safe.
_CSS_DPI = 96
_SVG_DPI = (_CSS_DPI, 72, 90, MM_PER_INCH)  # Browsers, Illustrator, old Inkscape, and millimetres.


def likely_resolutions(facts: "ImageFacts", *, is_vector: bool) -> tuple[float, ...]:
    if facts.has_real_size:
        return (_CSS_DPI,)
    if facts.size[0] == facts.size[1]:
        return SQUARE_DPI
    return COMMON_DPI + _SVG_DPI if is_vector else COMMON_DPI


def included_bleed(facts: "ImageFacts", trim: Size, *, is_vector: bool) -> float:
    """Return the bleed with which a picture has the size `trim` at some usual resolution."""
    (width, height), (across, down) = trim, facts.size
    if abs(across / down * height / width - 1) < 0.004 and width != height:
        return 0.0
    miss, bleed = min(
        (max(abs(across * step - width - 2 * bleed), abs(down * step - height - 2 * bleed)), bleed)
        for bleed in (0.0, *COMMON_BLEEDS_MM)
        for step in (MM_PER_INCH / dpi for dpi in likely_resolutions(facts, is_vector=is_vector))
    )
    return bleed if miss <= SLACK_MM else 0.0
