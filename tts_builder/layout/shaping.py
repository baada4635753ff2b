"""From the characters of a word to positioned glyphs. Lengths are in em."""

from functools import lru_cache
from typing import NamedTuple

import uharfbuzz as hb

from tts_builder.fonts.font import Font, harfbuzz_font
from tts_builder.layout.display_list import Glyph
from tts_builder.model.typography import Features

Ink = tuple[float, float, float, float]  # Left, top, right and bottom.
_JOINED_SCRIPTS = ("Arab", "Syrc", "Deva", "Beng")
SMALL_CAPS: Features = (("smcp", 1),)


class Shaped(NamedTuple):
    glyphs: tuple[Glyph, ...]
    width: float
    ink: Ink | None  # None for spaces.


@lru_cache(maxsize=8192)
def shape(
    text: str, font: Font, language: str, is_rtl: bool, spacing: float, features: Features
) -> Shaped:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text])
    buffer.language = language
    buffer.direction = "rtl" if is_rtl else "ltr"
    buffer.guess_segment_properties()
    if not buffer.script:
        # Punctuation has no script of its own, yet its forms differ between Chinese and Japanese.
        buffer.script = "Hani" if language[:2] in ("ja", "zh", "ko") else "Latn"
    spacing = 0 if buffer.script in _JOINED_SCRIPTS else spacing
    unjoined = {"liga": 0, "clig": 0} if spacing else {}
    opened = harfbuzz_font(font)
    hb.shape(opened, buffer, unjoined | dict(features))

    infos, em = buffer.glyph_infos, opened.face.upem
    starts = sorted({info.cluster for info in infos})
    texts = {start: text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)}
    glyphs, pen = [], 0.0
    for place, (info, at) in enumerate(zip(infos, buffer.glyph_positions, strict=True)):
        advance = opened.get_glyph_h_advance(info.codepoint) / em
        x, y = pen + at.x_offset / em, -at.y_offset / em
        glyphs.append(Glyph(info.codepoint, x, y, advance, texts.pop(info.cluster, "")))
        ends_cluster = place + 1 == len(infos) or infos[place + 1].cluster != info.cluster
        pen += at.x_advance / em + spacing * ends_cluster
    return Shaped(tuple(glyphs), pen, ink_of(font, tuple(glyphs)))


def ink_of(font: Font, glyphs: tuple[Glyph, ...]) -> Ink | None:
    inks = [
        (glyph.x + ink[0], glyph.y + ink[1], glyph.x + ink[2], glyph.y + ink[3])
        for glyph in glyphs
        if (ink := _glyph_ink(font, glyph.id))
    ]
    if not inks:
        return None
    lefts, tops, rights, bottoms = zip(*inks, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


@lru_cache(maxsize=16384)
def _glyph_ink(font: Font, glyph: int) -> Ink | None:
    opened = harfbuzz_font(font)
    extents, em = opened.get_glyph_extents(glyph), opened.face.upem
    if not extents or not extents.width:
        return None
    left, top = extents.x_bearing / em, -extents.y_bearing / em
    return left, top, left + extents.width / em, top - extents.height / em


@lru_cache(maxsize=64)
def has_small_caps(font: Font) -> bool:
    plain, small = (shape("a", font, "en", False, 0, wanted) for wanted in ((), SMALL_CAPS))
    return plain.glyphs[0].id != small.glyphs[0].id
