"""The size of a deck's cards, from the shape of its images."""

from collections import Counter

from tts_builder.diagnostics import InputError, Report, Span, quoted
from tts_builder.geometry.boxes import Size
from tts_builder.images.facts import image_size
from tts_builder.model.units import MM_PER_INCH
from tts_builder.source.files import ProjectFiles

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
_ALIKE = 0.06


def card_size(files: ProjectFiles, images: list[str], span: Span, report: Report) -> Size:
    """Return the size that suits most of the images, and warn of those that it will crop."""
    pixels: dict[str, Size] = {}
    for name in images:
        try:
            pixels[name] = image_size(files, files.find(name, span), span)
        except InputError:
            continue  # Loading the card says what is wrong with it.
    if not pixels:
        return POKER
    short, long = Counter((min(size), max(size)) for size in pixels.values()).most_common(1)[0][0]
    for name, size in pixels.items():
        if abs(min(size) / max(size) - short / long) > _ALIKE:
            report.warning(
                f"{quoted(name)} has another shape than most of the cards, so it is cropped",
                span,
                "give it their proportions, or move it to another folder",
                cause="shape",
            )
    width, height = _upright_size(short, long)
    is_landscape = all(size[0] > size[1] for size in pixels.values())
    return (height, width) if is_landscape else (width, height)


def _upright_size(short: float, long: float) -> Size:
    for width, height in _USUAL:
        for dpi in _DPIS:
            across, down = (length / dpi * MM_PER_INCH for length in (short, long))
            misses = (abs(across - 2 * b - width) + abs(down - 2 * b - height) for b in _BLEEDS_MM)
            if min(misses) < 0.3:
                return width, height
    for width, height in _USUAL:
        if abs(short / long - width / height) < (0.025 if (width, height) == POKER else 0.01):
            return width, height
    return max(round(POKER[1] * short / long, 1), 5), POKER[1]
