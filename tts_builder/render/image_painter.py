"""Painting the images of a drawing: scaled, turned and tinted."""

import math
from dataclasses import replace
from functools import partial

from PIL import Image as Pillow

from tts_builder.diagnostics.budget import excused
from tts_builder.geometry.boxes import UNIT_BOX, Box
from tts_builder.geometry.matrices import Matrix, invert, multiply, transformed
from tts_builder.images.facts import image_size
from tts_builder.layout.display_list import Image
from tts_builder.render.image_cache import ImageCache
from tts_builder.render.images import open_image, scaled
from tts_builder.render.recoloring import hue_turned, stencil
from tts_builder.render.sprites import Area, Sprite, faded
from tts_builder.source.files import ProjectFiles
from tts_builder.work import Allowance

_MAX_TURNED_PIXELS = 32_000_000
_DECODED_PIXELS = Allowance(100_000_000)  # Of art that is being scaled: 4 bytes each.
_EDGE = 2
# By whether the axes are swapped, and whether x and y of the picture run backwards.
_TRANSPOSES = {
    (False, True, False): Pillow.Transpose.FLIP_LEFT_RIGHT,
    (False, False, True): Pillow.Transpose.FLIP_TOP_BOTTOM,
    (False, True, True): Pillow.Transpose.ROTATE_180,
    (True, False, False): Pillow.Transpose.TRANSPOSE,
    (True, True, False): Pillow.Transpose.ROTATE_90,
    (True, False, True): Pillow.Transpose.ROTATE_270,
    (True, True, True): Pillow.Transpose.TRANSVERSE,
}


class ImagePainter:
    def __init__(self, files: ProjectFiles, cache: ImageCache) -> None:
        self._files, self._cache = files, cache

    def sprite(self, image: Image, matrix: Matrix, view: Area) -> Sprite | None:
        box = image.box
        placing = multiply(matrix, (box.width, 0, 0, box.height, box.left, box.top))
        a, b, c, d, _, _ = placing
        if b == c == 0 or a == d == 0:
            placed = self._square(image, placing, view)
        else:
            placed = self._cache.get(
                (image.path, image.crop, image.hue, bool(image.tint), placing, view),
                lambda: self._turned(image, placing, view),
                lambda turned: _weigh(turned[1]) if turned else 0,
            )
        if placed is None:
            return None
        area, picture = placed
        if image.tint is None:
            return Sprite(area, picture)
        return Sprite(area, image.tint[:3], faded(picture.getchannel("A"), image.tint[3]))

    def _square(
        self, image: Image, placing: Matrix, view: Area
    ) -> tuple[Area, Pillow.Image] | None:
        """Place a picture whose edges run along the pixels. They snap to whole ones."""
        box = transformed(UNIT_BOX, placing)
        left, right = _snapped(box.left, box.width)
        top, bottom = _snapped(box.top, box.height)
        whole = Area(left, top, right, bottom)
        if not (area := whole.within(view)):
            return None
        a, b, c, d, _, _ = placing
        is_swapped, crop = a == 0, image.crop
        backwards = (a + b < 0, c + d < 0)
        if area != whole:
            spans = [
                ((area[axis] - whole[axis]) / whole.size[axis], area.size[axis] / whole.size[axis])
                for axis in ((1, 0) if is_swapped else (0, 1))
            ]
            (u, width), (v, height) = (
                (1 - start - length if is_backwards else start, length)
                for (start, length), is_backwards in zip(spans, backwards, strict=True)
            )
            within = (crop.width, 0, 0, crop.height, crop.left, crop.top)
            crop = transformed(Box(u, v, width, height), within)
        picture = self._sized(image, crop, area.size[::-1] if is_swapped else area.size)
        transpose = _TRANSPOSES.get((is_swapped, *backwards))
        return area, picture if transpose is None else picture.transpose(transpose)

    def _turned(
        self, image: Image, placing: Matrix, view: Area
    ) -> tuple[Area, Pillow.Image] | None:
        area = Area.around(transformed(UNIT_BOX, placing)).grown(1).within(view)
        across, down = math.hypot(*placing[:2]), math.hypot(*placing[2:4])
        if not area or min(across, down) < 0.01:
            return None
        detail = min(1, math.sqrt(_MAX_TURNED_PIXELS / (across * down)), 16384 / max(across, down))
        width, height = (max(round(side * detail), 1) for side in (across, down))
        # A clear border gives the edges something to blend with.
        padded = Pillow.new("RGBA", (width + 2 * _EDGE, height + 2 * _EDGE))
        padded.paste(self._sized(image, image.crop, (width, height)), (_EDGE, _EDGE))
        to_unit = multiply(invert(placing), (1, 0, 0, 1, area.left, area.top))
        a, b, c, d, e, f = multiply((width, 0, 0, height, _EDGE, _EDGE), to_unit)
        affine, bicubic = Pillow.Transform.AFFINE, Pillow.Resampling.BICUBIC
        return area, padded.transform(area.size, affine, (a, c, e, b, d, f), bicubic)

    def _sized(self, image: Image, crop: Box, size: tuple[int, int]) -> Pillow.Image:
        # Rounded, so that a mirrored picture finds the same entry.
        crop = Box(
            *(round(part, 9) for part in crop[:2]),
            *(max(round(part, 9), 1e-9) for part in crop[2:]),
        )
        span = image.span

        def make() -> Pillow.Image:
            if image.is_vector:
                from tts_builder.render.svg import draw_svg

                return draw_svg(self._files, image.path, crop, size, span)
            needed = (math.ceil(size[0] / crop.width), math.ceil(size[1] / crop.height))
            decode = partial(open_image, self._files, image.path, span, at_least=needed)
            pixels = round(math.prod(image_size(self._files, image.path, span)))
            with excused(image.path), _DECODED_PIXELS.taking(pixels):
                return scaled(self._cache.get((image.path, needed), decode, _weigh), size, crop)

        picture = self._cache.get((image.path, crop, size), make, _weigh)
        if not image.tint and not image.hue:
            return picture

        def recolored() -> Pillow.Image:
            if not image.tint:
                return hue_turned(picture, image.hue)
            shape = Pillow.new("RGBA", size)
            shape.putalpha(stencil(self._files, replace(image, crop=crop), picture))
            return shape

        return self._cache.get(
            (image.path, crop, size, image.hue, bool(image.tint)), recolored, _weigh
        )


def _snapped(start: float, length: float) -> tuple[int, int]:
    first = math.floor(start + 0.5 + 1e-6)
    # A small picture keeps its size wherever it lies, so that icons in a row look alike.
    last = first + round(length) if length < 100 else math.floor(start + length + 0.5 + 1e-6)
    return first, max(last, first + 1)


def _weigh(picture: Pillow.Image) -> int:
    return 4 * picture.width * picture.height
