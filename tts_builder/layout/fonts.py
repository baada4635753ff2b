"""Font families, and the chain of fonts in which a character is sought."""

import importlib
import importlib.util
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from tts_builder.diagnostics import InputError, Span, listed, quoted, suggest
from tts_builder.geometry.paths import Segments
from tts_builder.layout.display_list import Font
from tts_builder.model.typography import FontFamily, Typography
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import digest

MADE_UP_BOLD_EM = 0.03
MADE_UP_SLANT = 0.2
_FONT_FILE = re.compile(r".*\.(ttf|otf|ttc|otc|woff2?)", re.IGNORECASE)

# Regular, bold, italic and bold italic: a file in a package, or a code of pymupdf-fonts.
_Files = tuple[str, str | None, str | None, str | None]
_NOTO = "fontpkg_noto_{}/files/Noto{}[wdth,wght].ttf"
_CJK = "noto_cjk_sans_jp_{}/NotoSansCJKjp-{}.otf"
_BUILT_IN: dict[str, _Files] = {
    "sans": (_NOTO.format("sans", "Sans"), None, _NOTO.format("sans", "Sans-Italic"), None),
    "serif": (_NOTO.format("serif", "Serif"), None, _NOTO.format("serif", "Serif-Italic"), None),
    "display": ("fontpkg_cinzel/files/Cinzel[wght].ttf", None, None, None),
    "rounded": ("fontpkg_baloo_2/files/Baloo2[wght].ttf", None, None, None),
    "humanist": ("figo", "figbo", "figit", "figbi"),
    "mono": ("cascadia", "cascadiab", "cascadiai", "cascadiabi"),
    "arabic": (_NOTO.format("sans_arabic", "SansArabic"), None, None, None),
    "cjk": (_CJK.format("regular", "Regular"), _CJK.format("bold", "Bold"), None, None),
}
_FAMILY_NAMES = {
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


@lru_cache(maxsize=64)
def _face(font: Font) -> Any:
    source = font.source
    return hb.Face(hb.Blob.from_file_path(source) if isinstance(source, Path) else source)


@lru_cache(maxsize=256)
def harfbuzz_font(font: Font) -> Any:
    """Return the font, ready to shape and to draw in the units of `font.face.upem`."""
    opened = hb.Font(_face(Font(font.name, font.source)))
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


def covers(font: Font, text: str) -> bool:
    glyph_of = harfbuzz_font(font).get_nominal_glyph
    return all(glyph_of(ord(letter)) for letter in text)


def named_letters(letters: str) -> str:
    """Name characters for a message, without the joiners and selectors between emoji."""
    return listed(
        f"{quoted(letter)} (U+{ord(letter):04X} {unicodedata.name(letter, 'unnamed')})"
        for letter in dict.fromkeys(re.sub("[\u200d\ufe0e\ufe0f]", "", letters) or letters)
    )


@cache
def packaged_font(name: str) -> Font:
    package, _, file = name.partition("/")
    if not file:
        return Font(name, importlib.import_module("pymupdf_fonts").myfont(name))
    # Found without importing the package, which would be slower.
    spec = importlib.util.find_spec(package)
    if not spec or not spec.origin:
        raise InputError(
            f"the font package {package} is missing", None, "install tts-builder again"
        )
    return Font(Path(file).name, Path(spec.origin).parent / file)


def _member(files: _Files, cut: FontStyle, load: Callable[[str], Font]) -> Font:
    """Return the nearest file of a family, varied or else distorted to make up the rest."""
    is_bold = cut.weight >= 600
    wanted = (is_bold + 2 * cut.is_italic, 2 * cut.is_italic, int(is_bold), 0)
    place = next(place for place in wanted if files[place])
    font = load(files[place] or "")
    face = _face(font)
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
    return _member(_BUILT_IN[family], upright, packaged_font)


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


class FontBook:
    """The fonts of one game."""

    def __init__(self, typography: Typography, files: ProjectFiles) -> None:
        self._families, self._files = typography.fonts, files
        self._chains: dict[tuple[str, FontStyle], Chain] = {}
        self._loaded: dict[Path, Font] = {}

    def chain(self, name: str, cut: FontStyle, span: Span | None) -> Chain:
        if (name, cut) not in self._chains:
            paths: list[Path] = []
            fonts = tuple(self._fonts(name, cut, span, paths, set()))
            self._chains[name, cut] = Chain(fonts, cut, tuple(paths))
        return self._chains[name, cut]

    def _fonts(
        self, name: str, cut: FontStyle, span: Span | None, paths: list[Path], seen: set[str]
    ) -> Iterator[Font]:
        built_in = _FAMILY_NAMES.get(name.lower(), name.lower())
        if name in self._families and name not in seen and len(seen) < 50:
            seen.add(name)
            yield from self._family(self._families[name], cut, paths, seen)
        elif built_in in _BUILT_IN:
            yield built_in_font(built_in, cut)
            if built_in == "display":
                yield built_in_font("serif", cut)
        elif _FONT_FILE.fullmatch(name):
            yield _member((name, None, None, None), cut, lambda _: self._load(name, span, paths))
        elif name in seen:
            message = f"the font {quoted(name)} leads back to itself"
            raise InputError(message, span, "name a font file or a built-in family")
        else:
            known = [*self._families, *_FAMILY_NAMES.values()]
            remedy = (
                f"use {', '.join(known)}, or put the font's TTF or OTF file in the game's folder "
                "and name that: the fonts of this machine are never used"
            )
            raise InputError(
                f"there is no font named {quoted(name)}", span, suggest(name, known, remedy)
            )

    def _family(
        self, family: FontFamily, cut: FontStyle, paths: list[Path], seen: set[str]
    ) -> Iterator[Font]:
        files = (family.regular, family.bold, family.italic, family.bold_italic)
        if _FONT_FILE.fullmatch(family.regular):
            keys = dict(zip(files, ("regular", "bold", "italic", "bold_italic"), strict=True))
            yield _member(files, cut, lambda name: self._load(name, family.at(keys[name]), paths))
        else:
            yield from self._fonts(family.regular, cut, family.at("regular"), paths, seen)
        for place, name in enumerate(family.fallback):
            if name not in seen:
                yield from self._fonts(name, cut, family.at("fallback", place), paths, seen)

    def _load(self, name: str, span: Span | None, paths: list[Path]) -> Font:
        path = self._files.find(name, span)
        if path not in self._loaded:
            data = self._files.read(path, span)
            font = Font(f"{path.stem}-{digest(data)}", data)
            if not {"glyf", "CFF ", "CFF2"} & set(_face(font).table_tags):
                raise InputError(
                    f"{quoted(name)} is not a font with outlines",
                    span,
                    "use a TTF or OTF file; convert a WOFF file first",
                )
            self._loaded[path] = font
        paths.append(path)
        return self._loaded[path]
