"""The fonts that a game names."""

import re
from collections.abc import Iterator
from pathlib import Path

from tts_builder.diagnostics import InputError, Span, quoted, suggest
from tts_builder.fonts.built_in import (
    BUILT_IN_FAMILIES,
    FAMILY_NAMES,
    Chain,
    FontStyle,
    built_in_font,
    member,
)
from tts_builder.fonts.font import Font, face_of
from tts_builder.fonts.web_fonts import unpacked
from tts_builder.model.typography import FontFamily, Typography
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import digest

FONT_FILE = re.compile(r".*\.(ttf|otf|ttc|otc|woff2?)", re.IGNORECASE)
_GLYPH_TABLES = frozenset(("glyf", "CFF ", "CFF2", "CBDT", "sbix"))


class FontBook:
    """The fonts of one game."""

    def __init__(self, typography: Typography, files: ProjectFiles) -> None:
        self._families, self._files = typography.fonts, files
        self._chains: dict[tuple[str | FontFamily, FontStyle, str | None], Chain] = {}
        self._loaded: dict[Path, Font] = {}

    def chain(self, name: str | FontFamily, cut: FontStyle, span: Span | None) -> Chain:
        key = name, cut, span and span.file  # A font's file may lie beside that one.
        if key not in self._chains:
            paths: list[Path] = []
            if isinstance(name, FontFamily):
                fonts = tuple(self._family(name, cut, paths, set()))
            else:
                fonts = tuple(self._fonts(name, cut, span, paths, set()))
            self._chains[key] = Chain(fonts, cut, tuple(paths))
        return self._chains[key]

    def _fonts(
        self, name: str, cut: FontStyle, span: Span | None, paths: list[Path], seen: set[str]
    ) -> Iterator[Font]:
        built_in = FAMILY_NAMES.get(name.lower(), name.lower())
        if name in self._families and name not in seen and len(seen) < 50:
            seen.add(name)
            yield from self._family(self._families[name], cut, paths, seen)
        elif built_in in BUILT_IN_FAMILIES:
            yield built_in_font(built_in, cut)
            if built_in == "display":
                yield built_in_font("serif", cut)
        elif FONT_FILE.fullmatch(name):
            yield member((name, None, None, None), cut, lambda _: self._load(name, span, paths))
        elif name in seen:
            message = f"the font {quoted(name)} leads back to itself"
            raise InputError(message, span, "name a font file or a built-in family")
        else:
            known = [*self._families, *FAMILY_NAMES.values()]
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
        if FONT_FILE.fullmatch(family.regular):
            keys = dict(zip(files, ("regular", "bold", "italic", "bold_italic"), strict=True))
            yield member(files, cut, lambda name: self._load(name, family.at(keys[name]), paths))
        else:
            yield from self._fonts(family.regular, cut, family.at("regular"), paths, seen)
        for place, name in enumerate(family.fallback):
            if name not in seen:
                yield from self._fonts(name, cut, family.at("fallback", place), paths, seen)

    def _load(self, name: str, span: Span | None, paths: list[Path]) -> Font:
        path = self._files.find(name, span)
        if path not in self._loaded:
            self._loaded[path] = read_font(self._files, path, span)
        paths.append(path)
        return self._loaded[path]


def read_font(files: ProjectFiles, path: Path, span: Span | None) -> Font:
    data = files.read(path, span)
    font = Font(f"{path.stem}-{digest(data)}", unpacked(data, path.name, span))
    if _GLYPH_TABLES.isdisjoint(face_of(font).table_tags):
        message = f"{quoted(path.name)} is not a font with outlines"
        raise InputError(message, span, "use a TTF, OTF, WOFF or WOFF2 file")
    return font
