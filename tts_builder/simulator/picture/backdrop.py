"""The empty table: floor, wooden rim, surface and a strip in each seat's colour."""

import math

from PIL import Image, ImageDraw, ImageFilter

from tts_builder.simulator.picture import fields
from tts_builder.simulator.picture.assets import Assets, TextureCell
from tts_builder.simulator.picture.camera import Camera
from tts_builder.simulator.picture.fields import Rgb
from tts_builder.simulator.picture.scene import RIM, TABLE_TOP, Scene
from tts_builder.simulator.picture.solids import Contour, rectangle

_FLOOR: Rgb = (30, 32, 40)
_WOOD: Rgb = (92, 60, 40)
_FELT: Rgb = (44, 96, 84)
_SLATE: Rgb = (74, 78, 90)
# Each band of the rim: how far out it reaches, and its light.
_MOULDING = ((1.0, 0.55), (0.92, 0.85), (0.8, 1.04), (0.7, 1.0), (0.22, 1.07), (0.12, 0.5))

Pixels = list[tuple[float, float]]


def draw_backdrop(scene: Scene, view: Camera, assets: Assets) -> Image.Image:
    if not scene.surface:
        return _glow(view.size, _SLATE if scene.has_own_table else _FELT)
    image = Image.new("RGB", view.size, _FLOOR)

    def pixels(outline: Contour) -> Pixels:
        return [view.pixel((x, TABLE_TOP, z)) for x, z in outline]

    is_rectangle = len(scene.surface) == 4
    east, north = (max(parts) for parts in zip(*scene.surface, strict=True))
    pen = ImageDraw.Draw(image)
    for reach, light in _MOULDING:
        out = reach * RIM
        band = [(x * (1 + out / east), z * (1 + out / north)) for x, z in scene.surface]
        if is_rectangle:
            band = rectangle(2 * (east + out), 2 * (north + out), out * 0.8)
        pen.polygon(pixels(band), fields.lit(_WOOD, light))
    _lay_surface(image, pixels(scene.surface), TextureCell(scene.surface_url), assets)
    for seat in scene.seats:
        forward = seat.distance_to(scene.surface) - 0.42 * RIM
        strip = [seat.spot(a, forward + b) for a, b in rectangle(seat.size[0], 0.3, 0.15)]
        _fill_smoothly(image, [view.pixel(point) for point in strip], fields.lit(seat.color, 0.9))
    return image


def _lay_surface(image: Image.Image, outline: Pixels, texture: TextureCell, assets: Assets) -> None:
    xs, ys = zip(*outline, strict=True)
    west, north, width, depth = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    left, top = max(round(west), 0), max(round(north), 0)
    right, bottom = min(round(max(xs)), image.width), min(round(max(ys)), image.height)
    if right <= left or bottom <= top:
        return
    size = right - left, bottom - top
    if assets.aspect(texture):
        across = [min(max((x - west) / width, 0), 1) for x in (left, right)]
        down = [min(max((y - north) / depth, 0), 1) for y in (top, bottom)]
        seen = TextureCell(texture.url, (across[0], down[0], across[1], down[1]))
        surface = assets.pixels(seen, *size).convert("RGB")
    else:
        surface = _glow(size, _FELT)
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in outline], 255)
    if len(outline) > 4:
        mask = mask.filter(ImageFilter.BoxBlur(1))
    image.paste(surface, (left, top), mask)


def _glow(size: tuple[int, int], color: Rgb) -> Image.Image:
    """Return cloth under a lamp: paler in the middle."""
    light = Image.radial_gradient("L")
    shades = [fields.lit(color, 1 - 0.4 * (step / 255) ** 2) for step in range(256)]
    bands = [light.point([shade[band] for shade in shades]) for band in range(3)]
    return Image.merge("RGB", bands).resize(size, Image.Resampling.BILINEAR)


def _fill_smoothly(image: Image.Image, outline: Pixels, color: Rgb) -> None:
    xs, ys = zip(*outline, strict=True)
    left, top = max(math.floor(min(xs)), 0), max(math.floor(min(ys)), 0)
    right, bottom = min(math.ceil(max(xs)), image.width), min(math.ceil(max(ys)), image.height)
    if right > left and bottom > top:
        mask = Image.new("L", (3 * (right - left), 3 * (bottom - top)))
        ImageDraw.Draw(mask).polygon([(3 * (x - left), 3 * (y - top)) for x, y in outline], 255)
        image.paste(color, (left, top), mask.reduce(3))
