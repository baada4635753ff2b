"""The size of a deck's cards, from the shape of its images."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterable

from tts_builder.diagnostics import InputError, quoted
from tts_builder.geometry.boxes import Size
from tts_builder.images.facts import image_size
from tts_builder.loading.crops import UNSEEN_SHARE, share_cut_off
from tts_builder.model.base import InvalidValueError
from tts_builder.model.units import MM_PER_INCH, parse_length
from tts_builder.source.files import ProjectFiles
from tts_builder.tables.guessing import Guesser

POKER: Size = (63.5, 88.9)
# Poker, bridge, tarot, European, square, jumbo and mini American cards.
_USUAL: tuple[Size, ...] = (
    POKER,
    (57.15, 88.9),
    (69.85, 120.65),
    (59, 92),
    (63.5, 63.5),
    (88.9, 88.9),
    (88.9, 127),
    (44.45, 63.5),
)
_BLEEDS_MM = (0, 0.125 * MM_PER_INCH, 0.12 * MM_PER_INCH, 0.11 * MM_PER_INCH)
_DPIS = (300, 600, 1200)
_SIZE = re.compile(r"([\d.]+) ?([a-z]*?) ?[x×,] ?([\d.]+) ?([a-z]*)")


def given_size(guesser: Guesser) -> Size | None:
    """Return `--size`. The last unit counts for both sides, as in 2.5x3.5in."""
    if not (typed := guesser.options.size):
        return None
    with contextlib.suppress(InvalidValueError):
        if found := _SIZE.fullmatch(typed.strip().lower()):
            sides = (found[1] + (found[2] or found[4]), found[3] + found[4])
            width, height = (round(parse_length(side), 2) for side in sides)
            if 5 <= min(width, height) <= max(width, height) <= 1000:
                return width, height
    remedy = "give the width and height, such as 63x88 or 2.5x3.5in, from 5 to 1000 mm"
    raise InputError(f"{quoted(typed)} is no size for a card", None, remedy)


def pixel_sizes(files: ProjectFiles, names: Iterable[str]) -> dict[str, Size]:
    pixels = {}
    for name in names:
        with contextlib.suppress(InputError):  # Drawing the card says what is wrong with it.
            pixels[name] = image_size(files, files.find(name))
    return pixels


def card_size(pixels: list[Size], *, may_have_bleed: bool = True) -> Size:
    """Return the size that suits most of the images, so that those are not cropped."""
    if not pixels:
        return POKER
    upright = Counter((min(size), max(size)) for size in pixels).most_common(1)[0][0]
    usual = usual_card_with(upright) if may_have_bleed else None
    width, height = usual or _by_proportions(upright, may_have_bleed)
    return (height, width) if all(size[0] > size[1] for size in pixels) else (width, height)


def usual_card_with(pixels: Size) -> Size | None:
    """Rule: they are those of a usual card at a usual resolution, with or without bleed."""
    for width, height in _USUAL:
        for dpi in _DPIS:
            across, down = (length / dpi * MM_PER_INCH for length in pixels)
            misses = (abs(across - 2 * b - width) + abs(down - 2 * b - height) for b in _BLEEDS_MM)
            if min(misses) < 0.3:
                return width, height
    return None


def _by_proportions(pixels: Size, may_have_bleed: bool) -> Size:
    """Rule: a usual card has their shape; or else the card takes it, and is as long as most."""
    shape = pixels[0] / pixels[1]
    for size in _USUAL:
        is_near = abs(shape - size[0] / size[1]) < (0.025 if size == POKER else 0.01)
        if is_near and share_cut_off(pixels, size, may_have_bleed) <= UNSEEN_SHARE:
            return size
    return max(round(POKER[1] * shape, 1), 5), POKER[1]
