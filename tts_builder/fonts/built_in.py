"""The built-in families, and the chain of fonts in which a character is sought."""

import importlib
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from tts_builder.fonts.font import Font, covers, face_of
from tts_builder.source.artwork import packaged_file

MADE_UP_BOLD_EM = 0.03
MADE_UP_SLANT = 0.2

# Regular, bold, italic and bold italic: a file in a package, or a code of pymupdf-fonts.
_Files = tuple[str, str | None, str | None, str | None]
_NOTO = "fontpkg_noto_{}/files/Noto{}[wdth,wght].ttf"
_CJK = "noto_cjk_sans_jp_{}/NotoSansCJKjp-{}.otf"
BUILT_IN_FAMILIES: dict[str, _Files] = {
    "sans": (_NOTO.format("sans", "Sans"), None, _NOTO.format("sans", "Sans-Italic"), None),
    "serif": (_NOTO.format("serif", "Serif"), None, _NOTO.format("serif", "Serif-Italic"), None),
    "display": ("fontpkg_cinzel/files/Cinzel[wght].ttf", None, None, None),
    "rounded": ("fontpkg_baloo_2/files/Baloo2[wght].ttf", None, None, None),
    "humanist": ("figo", "figbo", "figit", "figbi"),
    "mono": ("cascadia", "cascadiab", "cascadiai", "cascadiabi"),
    "arabic": (_NOTO.format("sans_arabic", "SansArabic"), None, None, None),
    "cjk": (_CJK.format("regular", "Regular"), _CJK.format("bold", "Bold"), None, None),
}
FAMILY_NAMES = {
    "noto sans": "sans",
    "noto serif": "serif",
    "cinzel": "display",
    "baloo 2": "rounded",
    "firago": "humanist",
    "cascadia mono": "mono",
}
_SYMBOLS = ("symbol2", "symbol1", "math")
# The likeliest font comes first, so that no other is opened for nothing.
_LIKELIEST = (
    (r"[\u0600-\u08ff\ufb50-\ufdff\ufe70-\ufefe]", "arabic"),
    (r"[\u0590-\u05ff\u0900-\u097f\u0e00-\u0e7f\u10a0-\u10ff]", "humanist"),
    (r"[\u2190-\u22ff]", "math"),
    (_CJK_LETTER := r"[\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]", "cjk"),
)


def has_cjk(text: str) -> bool:
    # So wide a pattern is slow to compile, and many games never need it.
    return not text.isascii() and bool(re.search(_CJK_LETTER, text))


class FontStyle(NamedTuple):
    """Which member of a family is wanted."""

    weight: float = 400
    is_italic: bool = False
    stretch: float = 1


@cache
def packaged_font(name: str) -> Font:
    if "/" not in name:
        return Font(name, importlib.import_module("pymupdf_fonts").myfont(name))
    return Font(Path(name).name, packaged_file(name))


def member(files: _Files, cut: FontStyle, load: Callable[[str], Font]) -> Font:
    """Return the nearest file of a family, varied or else distorted to make up the rest."""
    is_bold = cut.weight >= 600
    wanted = (is_bold + 2 * cut.is_italic, 2 * cut.is_italic, int(is_bold), 0)
    place = next(place for place in wanted if files[place])
    font = load(files[place] or "")
    face = face_of(font)
    axes = {axis.tag: axis for axis in face.axis_infos}
    leans = cut.is_italic and place < 2
    values = {"wght": cut.weight, "wdth": cut.stretch * 100, "ital": leans, "slnt": -12 * leans}
    variations = tuple(
        (tag, float(min(max(value, axes[tag].min_value), axes[tag].max_value)))
        for tag, value in values.items()
        if tag in axes
    )
    is_light = hb.Font(face).get_style_value(hb.StyleTag.WEIGHT) < 600
    needs_bold = is_bold and place % 2 == 0 and "wght" not in axes and is_light
    needs_slant = leans and not {"ital", "slnt"} & set(axes)
    embolden, slant = MADE_UP_BOLD_EM * needs_bold, MADE_UP_SLANT * needs_slant
    return Font(font.name, font.source, variations, embolden, slant)


@lru_cache(maxsize=256)
def built_in_font(family: str, cut: FontStyle) -> Font:
    if family in _SYMBOLS:
        return packaged_font(family)
    upright = cut._replace(is_italic=False) if family == "arabic" else cut
    return member(BUILT_IN_FAMILIES[family], upright, packaged_font)


class Chain(NamedTuple):
    """The fonts that a game asks for, in order. The built-in ones follow."""

    fonts: tuple[Font, ...]
    cut: FontStyle
    files: tuple[Path, ...]

    def font_for(self, letters: str) -> Font | None:
        return next((font for font in self._candidates(letters) if covers(font, letters)), None)

    def _candidates(self, letters: str) -> Iterator[Font]:
        yield from self.fonts
        likeliest = [family for pattern, family in _LIKELIEST if re.match(pattern, letters)]
        for family in (*likeliest, "sans", *_SYMBOLS, "humanist", "arabic", "cjk"):
            yield built_in_font(family, self.cut)
