"""Opening image files of any kind as pixels, and scaling them."""

import contextlib
import math
from pathlib import Path

from PIL import Image

from tts_builder.diagnostics import Diagnostic, InputError, Span
from tts_builder.geometry.boxes import UNIT_BOX, Box
from tts_builder.images.decoding import decoded
from tts_builder.images.facts import image_size, is_svg
from tts_builder.images.headers import explained, open_header
from tts_builder.source.artwork import Artwork, ImageSource
from tts_builder.source.files import ProjectFiles

try:
    import cykooz_resizer
except ImportError:  # It has no wheel for some machines.
    cykooz_resizer = None


_LONGEST_SVG_PX = 4096


def open_image(
    files: ProjectFiles,
    path: ImageSource,
    span: Span | None = None,
    *,
    at_least: tuple[int, int] | None = None,
) -> Image.Image:
    """Return a picture upright and in sRGB, as RGB or, if it has transparency, RGBA.

    Given `at_least`, a JPEG may come smaller than it is, and an SVG is drawn at that size.
    """
    if isinstance(path, Artwork) or is_svg(path):
        from tts_builder.render.svg import draw_svg

        width, height = image_size(files, path, span)
        zoom = min(300 / 96, _LONGEST_SVG_PX / max(width, height))
        size = at_least or (math.ceil(width * zoom), math.ceil(height * zoom))
        return draw_svg(files, path, UNIT_BOX, size, span)
    image = open_header(files.read(path, span), path.name, span)
    return decoded(image, path.name, span, at_least)


def damage_in(files: ProjectFiles, path: Path, span: Span | None) -> list[Diagnostic]:
    """Return what would keep a picture from being drawn, decoding as little as possible."""
    with contextlib.suppress(InputError), explained(path.name, span):
        if (header := open_header(files.read(path, span), path.name, span)).format == "PNG":
            header.verify()  # Its checksums are quicker, but stricter than decoding is.
            return []
    try:
        open_image(files, path, span, at_least=(1, 1))
    except InputError as error:
        return list(error.diagnostics)
    return []


def scaled(image: Image.Image, size: tuple[int, int], crop: Box = UNIT_BOX) -> Image.Image:
    """Return the part `crop`, in fractions, of an RGB or RGBA picture at `size`, by Lanczos."""
    left, top = (
        max(round(part, 4), 0) for part in (crop.left * image.width, crop.top * image.height)
    )
    right = min(round(crop.right * image.width, 4), image.width)
    bottom = min(round(crop.bottom * image.height, 4), image.height)
    if (right - left, bottom - top) == size:
        x, y = round(left), round(top)
        return image if size == image.size else image.crop((x, y, x + size[0], y + size[1]))
    if cykooz_resizer is None or min(right - left, bottom - top) < 1:
        return image.resize(size, Image.Resampling.LANCZOS, (left, top, right, bottom))
    options = cykooz_resizer.ResizeOptions(
        cykooz_resizer.ResizeAlg.convolution(cykooz_resizer.FilterType.lanczos3),
        # A hair less, so that rounding cannot put the box outside the picture.
        crop_box=cykooz_resizer.CropBox(left, top, right - left - 1e-9, bottom - top - 1e-9),
    )
    result = Image.new(image.mode, size, None)
    cykooz_resizer.Resizer().resize_pil(image, result, options)
    return result
