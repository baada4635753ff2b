"""One instance of a font, opened by HarfBuzz."""

import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from tts_builder.diagnostics import listed, quoted
from tts_builder.geometry.paths import Segments


@dataclass(frozen=True, slots=True)
class Font:
    """One instance of a font file. `harfbuzz_font` opens it."""

    name: str  # The same for the same bytes, and only for those.
    source: Path | bytes = field(compare=False, repr=False)
    variations: tuple[tuple[str, float], ...] = ()
    embolden: float = 0.0  # For a family without a bold: outlines grow by this many em in all.
    slant: float = 0.0  # For one without an italic: x moves by this much for each unit of height.


@lru_cache(maxsize=64)
def face_of(font: Font) -> Any:
    source = font.source
    return hb.Face(hb.Blob.from_file_path(source) if isinstance(source, Path) else source)


@lru_cache(maxsize=256)
def harfbuzz_font(font: Font) -> Any:
    """Return the font, ready to shape and to draw in the units of `font.face.upem`."""
    opened = hb.Font(face_of(Font(font.name, font.source)))
    if font.variations:
        opened.set_variations(dict(font.variations))
    if font.embolden:
        opened.synthetic_bold = (font.embolden, font.embolden, False)
    if font.slant:
        opened.synthetic_slant = font.slant
    return opened


@lru_cache(maxsize=256)
def cap_height(font: Font) -> float:
    opened = harfbuzz_font(font)
    extents = opened.get_glyph_extents(opened.get_nominal_glyph(ord("H")) or 0)
    is_known = extents and opened.get_nominal_glyph(ord("H"))
    return min(max(extents.y_bearing / opened.face.upem, 0.4), 1.0) if is_known else 0.7


def glyph_outline(font: Font, glyph: int) -> Segments:
    """Return the outline of a glyph in em, with y growing downwards."""
    opened, pen, segments = harfbuzz_font(font), hb.DrawFuncs(), []
    units = (1 / opened.face.upem, -1 / opened.face.upem) * 3

    def adding(verb: str) -> Callable[..., None]:
        def add(*given: Any) -> None:
            segments.append((verb, tuple(map(operator.mul, given[:-1], units))))

        return add

    # Without a function for quadratic curves, HarfBuzz makes them cubic.
    pen.set_move_to_func(adding("M"))
    pen.set_line_to_func(adding("L"))
    pen.set_cubic_to_func(adding("C"))
    pen.set_close_path_func(adding("Z"))
    opened.draw_glyph(glyph, pen, None)
    return tuple(segments)


@lru_cache(maxsize=256)
def has_colors(font: Font) -> bool:
    return not {"COLR", "CBDT", "sbix", "SVG "}.isdisjoint(harfbuzz_font(font).face.table_tags)


@lru_cache(maxsize=256)
def feature_tags(font: Font) -> frozenset[str]:
    face = harfbuzz_font(font).face
    return frozenset(
        tag
        for table in ("GSUB", "GPOS")
        for script in range(len(face.get_table_script_tags(table)))
        for tag in face.get_language_feature_tags(table, script)
    )


def covers(font: Font, text: str) -> bool:
    glyph_of = harfbuzz_font(font).get_nominal_glyph
    return all(glyph_of(ord(letter)) for letter in text)


def named_letters(letters: str) -> str:
    """Name characters for a message, without the joiners and selectors between emoji."""
    return listed(
        f"{quoted(letter)} (U+{ord(letter):04X} {unicodedata.name(letter, 'unnamed')})"
        for letter in dict.fromkeys(re.sub("[\u200d\ufe0e\ufe0f]", "", letters) or letters)
    )
