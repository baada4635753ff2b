"""Finished patches of pixels, and laying them on a surface."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops

from tts_builder.geometry.boxes import Box

_TILE = 16
_COPIED, _BLENDED = 1, 2  # Kinds of tile; a clear one is 0.
_MIN_SPLIT_PIXELS = 40_000
# With these three levels, the mean of up to 64 pixels is 0 or 255 only if all of them are.
_THREE_LEVELS = [0] + [128] * 254 + [255]
_BLENDS = {
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "overlay": ImageChops.overlay,
    "darken": ImageChops.darker,
    "lighten": ImageChops.lighter,
}


class Area(NamedTuple):
    """Whole pixels, up to but without `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, box: Box) -> "Area":
        left, top = math.floor(box.left + 1e-6), math.floor(box.top + 1e-6)
        return cls(left, top, math.ceil(box.right - 1e-6), math.ceil(box.bottom - 1e-6))

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def within(self, other: "Area") -> "Area | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Area(left, top, right, bottom) if left < right and top < bottom else None

    def grown(self, by: int) -> "Area":
        return Area(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, x: int, y: int) -> "Area":
        return Area(self.left + x, self.top + y, self.right + x, self.bottom + y)


class Sprite(NamedTuple):
    """A colour or an RGB picture, shown through `mask` if it has one; or one with alpha.

    Those that are laid often are premultiplied (RGBa), which Pillow blends three times as fast.
    """

    area: Area
    source: Image.Image | tuple[int, int, int]
    mask: Image.Image | None = None
    blend: str | None = None


def weigh(sprites: Iterable[Sprite]) -> int:
    return sum(
        math.prod(area.size) * (4 * isinstance(source, Image.Image) + (mask is not None)) + 200
        for area, source, mask, _ in sprites
    )


def faded(mask: Image.Image, alpha: float) -> Image.Image:
    """Return `mask` multiplied by `alpha`, which runs from 0 to 255."""
    if alpha >= 255:
        return mask
    return mask.point(_fading(alpha))


@lru_cache(maxsize=256)
def _fading(alpha: float) -> list[int]:
    return [int(level * alpha / 255 + 0.5) for level in range(256)]


def lay(surface: Image.Image, sprites: Iterable[Sprite], left: int = 0, top: int = 0) -> None:
    """Draw on an RGB or RGBA surface whose corner lies at (`left`, `top`)."""
    is_opaque, core = surface.mode == "RGB", surface.im
    for area, source, mask, blend in sprites:
        if left or top:
            area = area.moved(-left, -top)
        if blend:
            source = _blended(surface.crop(area), source, blend)
        mode = source.mode if isinstance(source, Image.Image) else "RGB"
        has_alpha = mode != "RGB"
        if is_opaque and mode == "RGBa":
            # Mostly words, for which the checks of `Image.paste` take longer than the pasting.
            core.paste(pixels := source.im, area, pixels)  # type: ignore[union-attr]
            continue
        if is_opaque or not (mask or has_alpha):
            surface.paste(source, area, source if has_alpha else mask)  # type: ignore[arg-type]
            continue
        patch = (
            source.convert("RGBA")
            if isinstance(source, Image.Image)
            else Image.new("RGBA", area.size, source)
        )
        if mask:
            patch.putalpha(mask)
        surface.paste(Image.alpha_composite(surface.crop(area), patch), area)


def _blended(
    ground: Image.Image, source: Image.Image | tuple[int, int, int], mode: str
) -> Image.Image:
    """Return the colours that `source` takes over `ground`; where that is clear, its own."""
    own = (
        source.convert("RGBA")
        if isinstance(source, Image.Image)
        else Image.new("RGBA", ground.size, source)
    )
    colors = _BLENDS[mode](ground.convert("RGB"), plain := own.convert("RGB"))
    if ground.mode == "RGBA":
        colors = Image.composite(colors, plain, ground.getchannel("A"))
    if isinstance(source, Image.Image) and source.mode != "RGB":
        colors.putalpha(own.getchannel("A"))
    return colors


def flattened(sprites: Iterable[Sprite], area: Area) -> Image.Image:
    surface = Image.new("RGBA", area.size)
    lay(surface, sprites, area.left, area.top)
    return surface


def split(sprite: Sprite) -> list[Sprite]:
    """Return the same picture as patches: none where it is clear, and opaque ones where it can.

    Copying is many times as fast as blending, and a frame needs blending only along its edges.
    """
    area, source, mask, _ = sprite
    has_alpha = isinstance(source, Image.Image) and source.mode == "RGBA"
    alpha = source.getchannel("A") if isinstance(source, Image.Image) and has_alpha else mask
    if alpha is None or math.prod(area.size) < _MIN_SPLIT_PIXELS:
        return [sprite]
    grid = alpha.point(_THREE_LEVELS).reduce(8).point(_THREE_LEVELS).reduce(_TILE // 8)
    kinds = grid.point([0] + [_BLENDED] * 254 + [_COPIED]).tobytes()
    patches: list[Sprite] = []
    started: dict[tuple[int, int, int], int] = {}  # The row in which each run of tiles began.
    for row in range(grid.height + 1):
        tiles = kinds[row * grid.width : (row + 1) * grid.width]
        runs = {(*run.span(), run[0][0]) for run in re.finditer(rb"\x01+|\x02+", tiles)}
        for first, last, kind in sorted(started.keys() - runs):
            upper = started.pop((first, last, kind))
            right, bottom = min(last * _TILE, alpha.width), min(row * _TILE, alpha.height)
            part = Area(first * _TILE, upper * _TILE, right, bottom)
            piece = source.crop(part) if isinstance(source, Image.Image) else source
            if has_alpha and isinstance(piece, Image.Image):
                piece = piece.convert("RGB" if kind == _COPIED else "RGBa")
            piece_mask = mask.crop(part) if mask and kind == _BLENDED else None
            patches.append(Sprite(part.moved(area.left, area.top), piece, piece_mask))
        started = dict.fromkeys(runs, row) | started
    return patches
