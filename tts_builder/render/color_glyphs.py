"""The glyphs of colour fonts as pictures: layered (COLR), bitmaps (CBDT, sbix) and SVG."""

import gzip
import io
import math
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

import uharfbuzz as hb
from PIL import Image

from tts_builder.diagnostics import Report
from tts_builder.fonts.font import Font, harfbuzz_font, has_colors
from tts_builder.geometry.boxes import UNIT_BOX, Box, overlap
from tts_builder.geometry.matrices import Matrix, invert, magnification, multiply, transformed
from tts_builder.images.decoding import decoded
from tts_builder.images.headers import explained, open_header
from tts_builder.images.svg_document import SVG_NAMESPACE, parse_svg
from tts_builder.model.colors import hex_color
from tts_builder.model.units import Rgba
from tts_builder.render.images import scaled
from tts_builder.render.sprites import Area, Sprite, faded
from tts_builder.source.artwork import Artwork
from tts_builder.source.files import ProjectFiles

LARGEST_EM_PX = 1024
_WIDEST_INK = Box(-2, -3, 8, 5)  # In em.
_SVG_INK = Box(-0.5, -1.5, 2.5, 2.25)  # Such a glyph does not say how far it reaches.
_LARGEST_SVG_BYTES = 32 * 2**20
_OVERSAMPLED_EM_PX = 300


class GlyphPicture(NamedTuple):
    pixels: Image.Image  # RGBA.
    box: Box  # In em from the glyph's origin, with y growing downwards.


@lru_cache(maxsize=4096)
def is_colored(font: Font, glyph: int) -> bool:
    opened = harfbuzz_font(font)
    face = opened.face
    return has_colors(font) and bool(
        _is_layered(font, glyph)
        or len(opened.get_glyph_color_png(glyph))
        or len(face.get_glyph_color_svg(glyph))
    )


def _is_layered(font: Font, glyph: int) -> bool:
    face = harfbuzz_font(font).face
    return bool(face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph))


@lru_cache(maxsize=128)
def glyph_picture(font: Font, glyph: int, color: Rgba, em_px: int) -> GlyphPicture | None:
    """`color` is for the parts that the font leaves to the text. Its alpha is for all."""
    opened = harfbuzz_font(font)
    extents, em = opened.get_glyph_extents(glyph), opened.face.upem
    box = Box(0, 0, 0, 0)
    if extents:
        box = Box(
            extents.x_bearing / em,
            -extents.y_bearing / em,
            extents.width / em,
            -extents.height / em,
        )
    if _is_layered(font, glyph):
        pixels, box = _layered(font, glyph, color, overlap(box, _WIDEST_INK), em_px)
    elif png := opened.get_glyph_color_png(glyph).data:
        name = f"a glyph of {font.name}"
        pixels = decoded(open_header(png, name, None), name, None).convert("RGBA")
    else:
        pixels, box = _from_svg(font, glyph, color, em_px), _SVG_INK
    if not (inked := pixels.getchannel("A").getbbox()) or min(box[2:]) <= 0:
        return None
    to_em = (box.width / pixels.width, 0, 0, box.height / pixels.height, box.left, box.top)
    pixels = pixels.crop(inked)
    pixels.putalpha(faded(pixels.getchannel("A"), color[3]))
    return GlyphPicture(pixels, transformed(Box(*inked[:2], *pixels.size), to_em))


def _layered(font: Font, glyph: int, color: Rgba, box: Box, em_px: int) -> GlyphPicture:
    opened, area = harfbuzz_font(font), Area.around(Box(*(side * em_px for side in box))).grown(1)
    painter, unit = hb.RasterPaint(), em_px / opened.face.upem
    painter.transform = (unit, 0, 0, -unit, 0, 0)
    painter.extents = hb.RasterExtents(area.left, area.top, *area.size, 0)
    painter.foreground = hb.Color(*color[:3], 255)
    painter.paint_glyph(opened, glyph)
    if drawn := painter.render():
        pixels = Image.frombytes(
            "RGBa", area.size, drawn.buffer, "raw", "BGRa", drawn.extents.stride
        )
    else:
        pixels = Image.new("RGBa", area.size)
    return GlyphPicture(
        pixels.convert("RGBA"), Box(*(side / em_px for side in (*area[:2], *area.size)))
    )


def _from_svg(font: Font, glyph: int, color: Rgba, em_px: int) -> Image.Image:
    """One document may hold many glyphs, each under the id "glyph" with its number."""
    from tts_builder.render.svg import draw_svg

    face, name = harfbuzz_font(font).face, f"a glyph of {font.name}"
    data = face.get_glyph_color_svg(glyph).data
    if data.startswith(b"\x1f\x8b"):
        with explained(name, None):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_LARGEST_SVG_BYTES)
    view = " ".join(str(side * face.upem) for side in _SVG_INK)
    outer = ElementTree.Element(
        f"{SVG_NAMESPACE}svg", viewBox=view, color=hex_color((*color[:3], 255))
    )
    inner = parse_svg(data, Artwork.of(data, name), None)
    inner.attrib.update(width=str(face.upem), height=str(face.upem), overflow="visible")
    ElementTree.SubElement(outer, f"{SVG_NAMESPACE}defs").append(inner)
    ElementTree.SubElement(outer, f"{SVG_NAMESPACE}use", href=f"#glyph{glyph}")
    size = (math.ceil(_SVG_INK.width * em_px), math.ceil(_SVG_INK.height * em_px))
    artwork = Artwork.of(ElementTree.tostring(outer), name)
    return draw_svg(ProjectFiles((), Report()), artwork, UNIT_BOX, size).convert("RGBA")


def glyph_sprite(font: Font, glyph: int, color: Rgba, matrix: Matrix, view: Area) -> Sprite | None:
    """`matrix` leads from em to pixels."""
    scale = magnification(matrix)
    fineness = min(max(int(_OVERSAMPLED_EM_PX / scale), 1), 3)
    em_px = min(math.ceil(scale * fineness), LARGEST_EM_PX)
    if not (picture := glyph_picture(font, glyph, color, em_px)):
        return None
    pixels, box = picture
    if not (area := Area.around(transformed(box, matrix)).within(view)):
        return None
    if pixels.width > 1.5 * box.width * em_px:  # A bitmap has the size that its font chose.
        pixels = scaled(pixels, (math.ceil(box.width * em_px), math.ceil(box.height * em_px)))
    placing = multiply(
        matrix, (box.width / pixels.width, 0, 0, box.height / pixels.height, *box[:2])
    )
    a, b, c, d, e, f = multiply(invert(placing), (1 / fineness, 0, 0, 1 / fineness, *area[:2]))
    size = (area.size[0] * fineness, area.size[1] * fineness)
    fine = pixels.transform(
        size, Image.Transform.AFFINE, (a, c, e, b, d, f), Image.Resampling.BILINEAR
    )
    return Sprite(area, fine.reduce(fineness))
