"""Bleed for a card that is one picture with clear, round corners."""

import pathlib
from dataclasses import replace

from tts_builder.diagnostics import InputError
from tts_builder.geometry.boxes import Box, contains
from tts_builder.geometry.paths import rectangle
from tts_builder.images.headers import open_header
from tts_builder.layout.display_list import Drawing, Image, Path
from tts_builder.render.images import open_image, scaled
from tts_builder.source.files import ProjectFiles

_SAMPLES = 200  # Across the card.
_LARGEST_RADIUS = 0.12  # Of its width. A rounder picture is meant to be round.
_OUTWARDS_MM = 30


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
    alpha, colors = picture.convert("RGBA").getchannel("A"), picture.convert("RGB")
    reach, patches = round(_LARGEST_RADIUS * min(size)), []
    for is_right, is_low in ((0, 0), (1, 0), (0, 1), (1, 1)):

        def spot(x: int, y: int, is_right: int = is_right, is_low: int = is_low) -> tuple[int, int]:
            return size[0] - 1 - x if is_right else x, size[1] - 1 - y if is_low else y

        def first_solid(along: tuple[int, int]) -> int | None:
            spots = ((n, spot(n * along[0], n * along[1])) for n in range(reach))
            return next((n for n, at in spots if alpha.getpixel(at) in range(250, 256)), None)

        across, down, inwards = map(first_solid, ((1, 0), (0, 1), (1, 1)))
        if not (across and down and inwards):
            return drawing
        red, green, blue = colors.crop(
            (*(at := spot(inwards + 1, inwards + 1)), at[0] + 1, at[1] + 1)
        ).tobytes()
        width, height = ((run + 1) * step + _OUTWARDS_MM for run in (across, down))
        left = trim.right + _OUTWARDS_MM - width if is_right else -_OUTWARDS_MM
        top = trim.bottom + _OUTWARDS_MM - height if is_low else -_OUTWARDS_MM
        patches.append(Path(rectangle(Box(left, top, width, height)), (red, green, blue, 255)))
    return replace(drawing, children=(*patches, *drawing.children))
