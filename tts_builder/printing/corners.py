"""Bleed for a card that is one picture with clear, round corners."""

import itertools
import pathlib
from dataclasses import replace

from PIL import Image as Pillow
from PIL import ImageOps

from tts_builder.diagnostics import InputError
from tts_builder.geometry.boxes import Box, contains
from tts_builder.geometry.paths import rectangle
from tts_builder.images.headers import open_header
from tts_builder.layout.display_list import Drawing, Image, Path
from tts_builder.model.units import Rgba
from tts_builder.render.images import open_image, scaled
from tts_builder.source.files import ProjectFiles

_SAMPLES = 200  # Across the card.
_LARGEST_RADIUS = 0.12  # Of its width. A rounder picture is meant to be round.
_OUTWARDS_MM = 30
_SOLID = 250  # Alpha.


def with_filled_corners(drawing: Drawing, files: ProjectFiles) -> Drawing:
    """Lay the colour of each corner's edge beneath it, out into the bleed."""
    trim, image = Box(0, 0, drawing.width_mm, drawing.height_mm), next(drawing.walk(), None)
    if drawing.background or not isinstance(image, Image) or image.tint or image.hue:
        return drawing
    if not contains(image.box.grown(0.1), trim) or not contains(trim.grown(0.5), image.box):
        return drawing
    step = trim.width / _SAMPLES
    size = (_SAMPLES, min(max(round(trim.height / step), 1), 10 * _SAMPLES))
    try:
        # Most pictures tell by their header that they are solid, and need not be decoded.
        if isinstance(path := image.path, pathlib.Path) and not image.is_vector:
            header = open_header(files.read(path), path.name, None)
            if not header.has_transparency_data:
                return drawing
        picture = scaled(open_image(files, image.path, at_least=size), size, image.crop)
    except InputError:
        return drawing  # Painting it tells of the damage.
    picture, patches = picture.convert("RGBA"), []
    for is_low, is_right in itertools.product((False, True), repeat=2):
        seen = ImageOps.mirror(picture) if is_right else picture
        if not (corner := _clear_corner(ImageOps.flip(seen) if is_low else seen)):
            return drawing
        across, down, color = corner
        width, height = ((run + 1) * step + _OUTWARDS_MM for run in (across, down))
        left = trim.right + _OUTWARDS_MM - width if is_right else -_OUTWARDS_MM
        top = trim.bottom + _OUTWARDS_MM - height if is_low else -_OUTWARDS_MM
        patches.append(Path(rectangle(Box(left, top, width, height)), color))
    return replace(drawing, children=(*patches, *drawing.children))


def _clear_corner(picture: Pillow.Image) -> tuple[int, int, Rgba] | None:
    """Return how far the top left corner is clear, across and down, and the colour inside it."""
    pixels, reach = picture.tobytes(), round(_LARGEST_RADIUS * min(picture.size))
    right, below = 4, 4 * picture.width  # The bytes from one pixel to its neighbours.
    across, down, inwards = (
        next((n for n in range(reach) if pixels[n * stride + 3] >= _SOLID), 0)
        for stride in (right, below, right + below)
    )
    if not (across and down and inwards):
        return None
    red, green, blue = pixels[(inwards + 1) * (right + below) :][:3]
    return across, down, (red, green, blue, 255)
