"""The picture beside a save: a fan of the game's first faces."""

import io

from PIL import Image, ImageChops, ImageDraw, ImageFilter
from PIL.PngImagePlugin import PngInfo

from tts_builder.building.output import GENERATOR
from tts_builder.geometry.shapes import Shape
from tts_builder.render.images import scaled

SIDE_PX = 256
_OVERSAMPLING = 2
_FANS = {1: (0,), 2: (-1, 1), 3: (-1.6, 1.6, 0)}


def fan(faces: list[tuple[Image.Image, Shape]]) -> Image.Image:
    side = SIDE_PX * _OVERSAMPLING
    glow = Image.radial_gradient("L").resize((side, side))
    picture = Image.composite(
        Image.new("RGB", (side, side), "#14161f"), Image.new("RGB", (side, side), "#46506b"), glow
    )
    lay_fan(picture, faces, longest=0.68, spread=0.12, middle=0.5)
    return picture.reduce(_OVERSAMPLING)


def lay_fan(
    picture: Image.Image,
    faces: list[tuple[Image.Image, Shape]],
    *,
    longest: float,
    spread: float,
    middle: float,
) -> None:
    """Lay up to three faces on a square picture. The measures are shares of its side."""
    side = picture.width
    blur = side // 85
    for (face, shape), lean in zip(reversed(faces), _FANS.get(len(faces), ()), strict=False):
        piece = _cut_out(face, shape, round(side * longest))
        piece = piece.rotate(-8 * lean, Image.Resampling.BICUBIC, expand=True)
        left = round((side - piece.width) / 2 + lean * side * spread)
        top = round(side * middle - piece.height / 2 + abs(lean) * side * 0.02)
        shadow = Image.new("L", picture.size)
        shade = piece.getchannel("A").point(lambda alpha: alpha * 0.6)
        shadow.paste(shade, (left + blur // 2, top + blur))
        picture.paste("black", mask=shadow.filter(ImageFilter.BoxBlur(blur)))
        picture.paste(piece, (left, top), piece)


def _cut_out(face: Image.Image, shape: Shape, longest_px: int) -> Image.Image:
    mask = Image.new("L", face.size)
    across, down = face.width / shape.width_mm, face.height / shape.height_mm
    ImageDraw.Draw(mask).polygon([(x * across, y * down) for x, y in shape.points], fill=255)
    mask.thumbnail((longest_px, longest_px))
    piece = scaled(face, mask.size).convert("RGBA")
    piece.putalpha(ImageChops.multiply(piece.getchannel("A"), mask))
    return piece


def thumbnail_bytes(picture: Image.Image) -> bytes:
    """Return a PNG as the game writes them, marked so that a later build may replace it."""
    about, data = PngInfo(), io.BytesIO()
    about.add_text("Software", GENERATOR)
    picture.convert("RGBA").save(data, "PNG", pnginfo=about)
    return data.getvalue()
