"""From the font that an SVG names to one of the game's, a file in its folder, or a built-in one."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from tts_builder.diagnostics import InputError, LocatedDict, Span
from tts_builder.fonts.book import FONT_FILE, FontBook, read_font
from tts_builder.fonts.built_in import FAMILY_NAMES, Chain, FontStyle
from tts_builder.fonts.font import face_of, harfbuzz_font
from tts_builder.model.typography import FontFamily, Typography
from tts_builder.source.files import ProjectFiles

_GENERIC = {
    "sansserif": "sans",
    "sans": "sans",
    "systemui": "sans",
    "serif": "serif",
    "monospace": "mono",
}
_LIKE = {
    "mono": r"mono|courier|consol",
    "sans": r"sans|gothic",
    "serif": r"serif|times|georgia|garamond|palatino|baskerville|minion|cambria|caslon|roman",
}
_WEIGHTS = {
    "thin": 100, "extralight": 200, "ultralight": 200, "light": 300, "medium": 500, "semibold": 600,
    "demibold": 600, "extrabold": 800, "ultrabold": 800, "bold": 700, "black": 900, "heavy": 900,
}  # fmt: skip
_NAME_IDS = (16, 1, 4, 6)  # The wider family, the family, the full name and the PostScript name.
_DEEPEST_FOLDER = 2  # Below "fonts": a download has its family's folder, and "static" in that.


class FontMatch(NamedTuple):
    font: str | FontFamily
    cut: FontStyle
    lacking: str = ""  # The font that was asked for, if another stands in for it.


class _FontFile(NamedTuple):
    file: str
    family: str
    names: frozenset[str]  # These may mean just this weight and slant.
    cut: FontStyle
    is_variable: bool


def _squashed(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


class FontMatcher:
    def __init__(
        self, typography: Typography, files: ProjectFiles, folder: Path, span: Span
    ) -> None:
        """Font files are sought in the game's folder, in `folder`, and in "fonts" in either."""
        self._typography, self._files, self._folder, self._span = typography, files, folder, span
        self._book = FontBook(typography, files)
        self._known = {_squashed(name): key for name, key in FAMILY_NAMES.items()}
        self._known |= {_squashed(name): str(name) for name in typography.fonts}

    def chain(self, match: FontMatch) -> Chain:
        return self._book.chain(match.font, match.cut, self._span)

    def match(self, families: str, cut: FontStyle) -> FontMatch:
        """`families` is a list as CSS writes it. Illustrator gives names such as Lato-Bold."""
        stripped = (part.strip(" \t\n'\"") for part in families.split(","))
        names = [name for name in stripped if name] or ["sans"]
        if generic := _GENERIC.get(_squashed(names[0])):
            return FontMatch(generic, cut)
        for name in (name for name in names if _squashed(name) not in _GENERIC):
            if found := self._named(name, cut) or self._named(*_without_style(name, cut)):
                return found
        generic = next((_GENERIC[key] for key in map(_squashed, names) if key in _GENERIC), None)
        family, cut = _without_style(names[0], cut)
        alike = (key for key, pattern in _LIKE.items() if re.search(pattern, family.lower()))
        return FontMatch(generic or next(alike, "sans"), cut, family)

    def _named(self, name: str, cut: FontStyle) -> FontMatch | None:
        key = _squashed(name)
        if key in self._known:
            return FontMatch(self._known[key], cut)
        members = [one for one in self._font_files if one.family == key]
        if not members and (
            own := next((one for one in self._font_files if key in one.names), None)
        ):
            members = [one for one in self._font_files if one.family == own.family]
            weight = own.cut.weight if cut.weight == 400 else max(cut.weight, own.cut.weight)
            cut = FontStyle(weight, cut.is_italic or own.cut.is_italic, own.cut.stretch)
        return FontMatch(self._family(members, cut), cut) if members else None

    def _family(self, members: list[_FontFile], cut: FontStyle) -> FontFamily:
        def nearest(weight: float, is_italic: bool) -> _FontFile | None:
            def distance(one: _FontFile) -> tuple[float, float]:
                heavier = 0 if one.is_variable else one.cut.weight - weight
                return abs(one.cut.stretch - cut.stretch), abs(heavier)

            alike = (one for one in members if one.cut.is_italic == is_italic)
            return min(alike, key=distance, default=None)

        plain, heavy = (400, cut.weight) if cut.weight >= 600 else (cut.weight, 700)
        files = LocatedDict({"regular": members[0].file}, self._span)
        for is_italic, keys in ((False, ("regular", "bold")), (True, ("italic", "bold_italic"))):
            if found := nearest(plain, is_italic):
                files[keys[0]] = found.file
            if (found := nearest(heavy, is_italic)) and found.cut.weight >= 600:
                files[keys[1]] = found.file
        return FontFamily.model_validate(files)

    @cached_property
    def _font_files(self) -> list[_FontFile]:
        families = self._typography.fonts.values()
        names = [
            name
            for one in families
            for name in (one.regular, one.bold, one.italic, one.bold_italic)
            if name
        ]
        bases = (base for base in self._files.folders if self._folder.is_relative_to(base))
        for folder in dict.fromkeys(
            (".", *(self._folder.relative_to(base).as_posix() for base in bases))
        ):
            names += self._names_under(folder, 0)
        found = map(self._described, dict.fromkeys(filter(FONT_FILE.fullmatch, names)))
        return list(filter(None, found))

    def _names_under(self, folder: str, depth: int) -> list[str]:
        try:
            names = self._files.names_in(folder)
        except InputError:
            return []
        inner = [
            name for name in names if depth or name.lower().rpartition("/")[2] in ("font", "fonts")
        ]
        for name in inner if depth <= _DEEPEST_FOLDER else ():
            names += self._names_under(name, depth + 1)
        return names

    def _described(self, file: str) -> _FontFile | None:
        try:
            font = read_font(self._files, self._files.find(file, self._span), self._span)
        except InputError:
            return None  # Nothing has asked for this one.
        face, value = face_of(font), harfbuzz_font(font).get_style_value
        names = [_squashed(face.get_name(key) or "") for key in _NAME_IDS]
        is_italic = bool(value(hb.StyleTag.ITALIC) or value(hb.StyleTag.SLANT_ANGLE))
        cut = FontStyle(value(hb.StyleTag.WEIGHT), is_italic, value(hb.StyleTag.WIDTH) / 100)
        is_variable = any(axis.tag == "wght" for axis in face.axis_infos)
        return _FontFile(file, names[0] or names[1], frozenset(names), cut, is_variable)


def _without_style(name: str, cut: FontStyle) -> tuple[str, FontStyle]:
    family, _, style = name.rpartition("-")
    style = _squashed(style)
    weight = next((weight for word, weight in _WEIGHTS.items() if word in style), None)
    is_italic = bool(re.search("italic|oblique|it$", style))
    if not family or not (weight or is_italic or style in ("regular", "roman", "book")):
        return name, cut
    return family, cut._replace(weight=weight or cut.weight, is_italic=is_italic or cut.is_italic)


def text_width(chain: Chain, text: str) -> float:
    """Return about how many em wide `text` is, without its kerning."""
    width = 0.0
    for letter in text:
        font = harfbuzz_font(chain.font_for(letter) or chain.fonts[0])
        width += font.get_glyph_h_advance(font.get_nominal_glyph(ord(letter)) or 0) / font.face.upem
    return width
