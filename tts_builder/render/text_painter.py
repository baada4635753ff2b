"""Painting glyph runs. The picture of each word is kept, since cards share most of their words."""

import math
import struct
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

from PIL import Image

from tts_builder.diagnostics.budget import check_budget
from tts_builder.fonts.font import Font, glyph_outline, harfbuzz_font, has_colors
from tts_builder.geometry.boxes import Box, union
from tts_builder.geometry.matrices import Matrix, multiply, shift, transformed
from tts_builder.layout.display_list import GlyphRun, Stroke, Text
from tts_builder.layout.shaping import ink_of
from tts_builder.model.units import Rgba
from tts_builder.render.color_glyphs import glyph_sprite, is_colored
from tts_builder.render.coverage import PlacedGlyph, cover, polygon_fonts
from tts_builder.render.polygons import stroked
from tts_builder.render.sprites import Area, Sprite, faded, flattened, weigh

WORD_CACHE_BYTES = 32 * 2**20
_LARGEST_KEPT_PX = 400
_OUTLINE_UNITS = 4096  # To the em.
_NEARBY = Area(-8192, -8192, 8192, 8192)


class TextPainter:
    def __init__(self) -> None:
        # Asked once for every word, so it is a plain dict: no lock, and emptied when it is full.
        self._words: dict[Hashable, tuple[Sprite | None, GlyphRun]] = {}
        self._bytes = 0

    def sprites(self, text: Text, matrix: Matrix, view: Area) -> Iterator[Sprite]:
        strokes = [
            (run, round(run.outline.width / run.size, 4), run.outline.color)
            for run in text.runs
            if run.outline and run.outline.width
        ]
        a, b, c, d, e, f = matrix
        scale, turning = math.hypot(a, b), struct.pack("4d", a, b, c, d)  # Bytes keep their hash.
        view_left, view_top, view_right, view_bottom = view
        for run, outline_em, color in strokes + [(run, 0.0, run.color) for run in text.runs]:
            font, size, x, y, glyphs, _, _ = run
            x, y = a * x + c * y + e, b * x + d * y + f
            # Upright text sits on a whole pixel, which keeps it crisp. Along the line it is finer.
            fineness = 2 if size * scale > 20 else 4
            left, across = divmod(round(x * fineness), fineness)
            top, down = divmod(round(y * fineness), fineness) if b else (round(y), 0)
            # Shaped words are shared, so their identity will do, and is quick to hash.
            key = (id(font), id(glyphs), outline_em, color, size, across, down, turning)
            if known := self._words.get(key):
                word = known[0]
            else:
                check_budget()
                placing = (
                    a * size,
                    b * size,
                    c * size,
                    d * size,
                    across / fineness,
                    down / fineness,
                )
                is_kept = size * scale * (1 + outline_em) <= _LARGEST_KEPT_PX
                seen = _NEARBY if is_kept else view.moved(-left, -top)
                draw = _draw_in_color if has_colors(font) and not outline_em else _draw
                word = draw(run, outline_em, color, placing, seen)
                if is_kept:
                    self._keep(key, word, run)
            if word:
                (x0, y0, x1, y1), picture, _, _ = word
                x0, y0, x1, y1 = x0 + left, y0 + top, x1 + left, y1 + top
                if x0 < view_right and view_left < x1 and y0 < view_bottom and view_top < y1:
                    yield Sprite(Area(x0, y0, x1, y1), picture)

    def _keep(self, key: Hashable, word: Sprite | None, run: GlyphRun) -> None:
        self._bytes += weigh([word] if word else []) + 1024
        if self._bytes > WORD_CACHE_BYTES:
            self._words, self._bytes = {}, 0
        self._words[key] = word, run  # The run is held so that its ids are not used again.


def _draw_in_color(
    run: GlyphRun, outline_em: float, color: Rgba, matrix: Matrix, view: Area
) -> Sprite | None:
    plain = tuple(glyph for glyph in run.glyphs if not is_colored(run.font, glyph.id))
    parts = [_draw(run._replace(glyphs=plain), outline_em, color, matrix, view)] + [
        glyph_sprite(run.font, glyph.id, color, multiply(matrix, shift(glyph.x, glyph.y)), view)
        for glyph in run.glyphs
        if is_colored(run.font, glyph.id)
    ]
    if not (sprites := list(filter(None, parts))):
        return None
    area = Area.around(union(Box(*sprite.area[:2], *sprite.area.size) for sprite in sprites))
    return Sprite(area, flattened(sprites, area).convert("RGBa"))


def _draw(
    run: GlyphRun, outline_em: float, color: Rgba, matrix: Matrix, view: Area
) -> Sprite | None:
    font, glyphs = run.font, run.glyphs
    if not (ink := ink_of(font, glyphs)):
        return None
    box = Box(ink[0], ink[1], ink[2] - ink[0], ink[3] - ink[1]).grown(outline_em)
    if not (area := Area.around(transformed(box, matrix)).within(view)):
        return None
    opened = harfbuzz_font(font)
    unit = 1 / (_OUTLINE_UNITS if outline_em else opened.face.upem)
    stamps: list[PlacedGlyph] = []
    for glyph in glyphs:
        placed = multiply(matrix, (unit, 0, 0, unit if outline_em else -unit, glyph.x, glyph.y))
        if outline_em:
            stamps += [(part, 0, placed) for part in _outlined(font, glyph.id, outline_em)]
        else:
            stamps.append((opened, glyph.id, placed))
    picture = Image.new("RGBA", area.size, color)
    picture.putalpha(faded(cover(stamps, area), color[3]))
    return Sprite(area, picture.convert("RGBa"))


@lru_cache(maxsize=2048)
def _outlined(font: Font, glyph: int, outline_em: float) -> list[Any]:
    stroke = Stroke((0, 0, 0, 255), 2 * outline_em, is_round=True)
    polygons = stroked(glyph_outline(font, glyph), stroke, 40)
    return list(polygon_fonts([point * _OUTLINE_UNITS for point in points] for points in polygons))
