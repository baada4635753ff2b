"""Painting paths, with colours and gradients."""

import bisect
import math
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageChops

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import Matrix, invert, multiply, scale_of, transformed
from tts_builder.geometry.paths import Segments
from tts_builder.layout.display_list import LinearGradient, Paint, Path, Stops
from tts_builder.layout.reach import reach
from tts_builder.render.coverage import cover_polygons
from tts_builder.render.polygons import flatten, stroked
from tts_builder.render.sprites import Area, Sprite, faded, split

# Pillow's radial ramp is 256 pixels wide, and rises by the root of 2 with each from its centre.
_RAMP_RADIUS = 127


def path_sprites(path: Path, matrix: Matrix, view: Area) -> Iterator[Sprite]:
    area = Area.around(transformed(reach(path), matrix)).within(view)
    if not area:
        return
    if path.fill:
        yield from split(painted(path.fill, fill_mask(path.segments, matrix, area), matrix, area))
    if path.stroke:
        polygons = stroked(path.segments, path.stroke, scale_of(matrix))
        mask = cover_polygons(polygons, matrix, area)
        yield from split(painted(path.stroke.paint, mask, matrix, area))


def fill_mask(segments: Segments, matrix: Matrix, area: Area) -> Image.Image:
    contours = flatten(segments, scale_of(matrix))
    return cover_polygons((points for points, _ in contours), matrix, area)


def painted(paint: Paint, mask: Image.Image | None, matrix: Matrix, area: Area) -> Sprite:
    """Return `paint` over `area`, seen through `mask`."""
    if isinstance(paint, tuple):
        if mask is None and paint[3] < 255:
            mask = Image.new("L", area.size, 255)
        return Sprite(area, paint[:3], mask and faded(mask, paint[3]))
    to_drawing = multiply(invert(matrix), (1, 0, 0, 1, area.left, area.top))
    if isinstance(paint, LinearGradient):
        levels, offsets = _linear_levels(paint, to_drawing, area)
    else:
        (x, y), (across, down) = paint.center, (_RAMP_RADIUS / radius for radius in paint.radii)
        to_ramp = (across, 0, 0, down, 128.5 - x * across, 128.5 - y * down)
        levels = _radial_levels(multiply(to_ramp, to_drawing), area).copy()
        offsets = (0, 255 / (_RAMP_RADIUS * math.sqrt(2) - 2))
    colors = _palette(paint.stops, *offsets)
    if min(alphas := colors[3::4]) < 255:
        alpha = levels.point(list(alphas)).resize(area.size, Image.Resampling.NEAREST)
        mask = ImageChops.multiply(alpha, mask) if mask else alpha
    levels.putpalette(colors, "RGBX")
    picture = levels.convert("RGB")
    if picture.size != area.size:
        picture = picture.resize(area.size, Image.Resampling.NEAREST)
    return Sprite(area, picture, mask)


@lru_cache(maxsize=256)
def _palette(stops: Stops, first: float, last: float) -> bytes:
    offsets = (first + (last - first) * level / 255 for level in range(256))
    return b"".join(bytes(_color_at(stops, offset)) for offset in offsets)


@lru_cache(maxsize=4)
def _radial_levels(to_ramp: Matrix, area: Area) -> Image.Image:
    """Kept, as cards often have the same glow in other colours."""
    return _sampled(Image.radial_gradient("L"), to_ramp, area)


def _linear_levels(
    gradient: LinearGradient, to_drawing: Matrix, area: Area
) -> tuple[Image.Image, tuple[float, float]]:
    """Return a picture of 256 levels for `area`, and the gradient's offset at both ends."""
    (x, y), (end_x, end_y) = gradient.start, gradient.end
    square = (end_x - x) ** 2 + (end_y - y) ** 2
    across, down = (end_x - x) / square, (end_y - y) / square
    to_offset = multiply((across, 0, down, 0, -x * across - y * down, 0), to_drawing)
    low, _, spread, _ = transformed(Box(0, 0, *area.size), to_offset)
    rate = 256 / max(spread, 1e-9)
    to_ramp = multiply((rate, 0, 0, 0, -low * rate, 0.5), to_offset)
    ramp = Image.frombytes("L", (256, 1), bytes(range(256)))
    # One that runs straight down or across needs only a line of pixels.
    strip = Area(0, 0, area.size[0] if to_ramp[0] else 1, area.size[1] if to_ramp[2] else 1)
    return _sampled(ramp, to_ramp, strip), (low, low + spread)


def _sampled(ramp: Image.Image, matrix: Matrix, area: Area) -> Image.Image:
    a, b, c, d, e, f = matrix
    smoothing = Image.Resampling.BILINEAR if ramp.height > 1 else Image.Resampling.NEAREST
    affine = Image.Transform.AFFINE
    return ramp.transform(area.size, affine, (a, c, e, b, d, f), smoothing, fillcolor=255)


def _color_at(stops: Stops, offset: float) -> tuple[int, ...]:
    after = bisect.bisect(stops, offset, key=lambda stop: stop[0])
    if after in (0, len(stops)):
        return stops[max(after - 1, 0)][1]
    (start, first), (end, second) = stops[after - 1], stops[after]
    share = (offset - start) / (end - start)
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
