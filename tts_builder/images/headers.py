"""A picture's header, read within limits, and why a picture cannot be read."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, UnidentifiedImageError

from tts_builder.diagnostics import InputError, Span, quoted

MAX_PIXELS = 64_000_000
# The common ones come first: naming another makes Pillow import all its readers.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_ORIENTATION = 0x0112

# Our own limit is lower, and has a better message.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# Damaged EXIF data does no harm to the picture, and is no news to its owner.
warnings.filterwarnings("ignore", module=r"PIL\.TiffImagePlugin")


class BadImageError(InputError):
    """A file cannot be read as an image. A draft build goes on without it."""


def open_header(data: bytes, name: str, span: Span | None) -> Image.Image:
    with explained(name, span):
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(name, span)
    return image


def orientation(image: Image.Image) -> int:
    """Return the EXIF orientation that is still to be applied, from 1 to 8."""
    # Pillow turns a TIFF itself, and would decode a whole PNG in search of EXIF data.
    if image.format == "TIFF" or "exif" not in image.info:
        return 1
    try:
        value = image.getexif().get(_ORIENTATION)
    except Exception:  # Cameras write damaged EXIF data beside sound pictures.
        return 1
    return value if isinstance(value, int) and 1 <= value <= 8 else 1


@contextmanager
def explained(name: str, span: Span | None) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_large(name, span) from None
    except UnidentifiedImageError:
        raise BadImageError(
            f"{quoted(name)} is not an image that can be read",
            span,
            "save it as PNG, JPEG, WebP or SVG, with the matching extension",
            cause="not an image",
        ) from None
    except Exception as error:  # Pillow's readers raise many kinds for a damaged file.
        raise BadImageError(
            f"the image {quoted(name)} is damaged: {error}",
            span,
            "export or download it again",
            cause="damaged image",
        ) from None


def _too_large(name: str, span: Span | None) -> InputError:
    return BadImageError(
        f"the image {quoted(name)} has more than {MAX_PIXELS // 10**6} million pixels",
        span,
        "scale it down: a card needs about 750 x 1050",
        cause="large image",
    )
