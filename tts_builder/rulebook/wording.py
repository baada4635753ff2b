"""Markup as runs for the template: each in one of the game's fonts, or a picture."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from unicode_segmentation_rs import graphemes

from tts_builder.diagnostics import Report, Span, closest, listed, quoted, suggest
from tts_builder.fonts.book import FontBook
from tts_builder.fonts.built_in import FontStyle, has_cjk
from tts_builder.fonts.emoji import emoji_pictures
from tts_builder.fonts.font import Font, has_colors, named_letters
from tts_builder.layout import markup
from tts_builder.layout.keywords import KeywordFinder
from tts_builder.layout.markdown import CODE_STYLE, GUARD, LINK_STYLE, PICTURE_STYLE
from tts_builder.layout.markup import TextRun
from tts_builder.layout.notebook import with_fields
from tts_builder.layout.references import find_items, items_by_name
from tts_builder.layout.scope import Job, LayerScope
from tts_builder.layout.styles import Style, StyleBook
from tts_builder.layout.words import ResolvedStyle, by_font
from tts_builder.loading.project import Edition
from tts_builder.model.colors import hex_color, legible
from tts_builder.model.game import Face
from tts_builder.model.layer_values import Computed
from tts_builder.model.layers import TextLayer
from tts_builder.model.units import Rgba
from tts_builder.rulebook.pictures import ICON_LAYOUT, Illustrator, Plate
from tts_builder.rulebook.typefaces import Typefaces

Json = dict[str, Any]
Locate = Callable[[str], Span | None]  # Finds where some text of a passage is written.

INK: Rgba = (28, 26, 32, 255)
LEAST_CONTRAST = 4.5
_AMOUNT = re.compile(r"(?<=\d) (?=\{[^@~])")  # A number keeps to the icon after it.
_LONG_WORD = re.compile(r"[!-~]{36,}")  # It may break anywhere, rather than run off the page.
_MARKS = "0123456789.•–"  # The template's own: the numbers of pages and lists, and bullets.


class _WithoutFields(LayerScope):
    """A style's value that depends on an item means nothing in a book."""

    def get(self, value: Any, default: Any = None) -> Any:
        return default if value is None or isinstance(value, Computed) else value


class RunMaker:
    def __init__(self, edition: Edition, illustrator: Illustrator, report: Report) -> None:
        self._game, self._illustrator, self._report = edition.game, illustrator, report
        known = self._known = edition.game.typography
        self.typefaces = Typefaces()
        self._styles, self._fonts = StyleBook(known), FontBook(known, edition.files)
        self._keywords = KeywordFinder(known)
        face = Face(ICON_LAYOUT, 1, 1, {}, "the rulebook", {})
        self._scope = _WithoutFields(Job(self._game, face, edition.files, False), {})
        self._icons: dict[tuple[str, Rgba], Plate | None] = {}

    def style(self, start: Style, *names: str) -> Style:
        """Return `start` with those of the named styles that the game has."""
        return self._within(start, tuple(name for name in names if name in self._known.styles))

    def mark_families(self, style: Style) -> list[str]:
        fonts = self._by_font(_MARKS, style, False)
        return [self.typefaces.family(font, text) for font, text in fonts if font]

    def runs(
        self,
        text: str,
        style: Style,
        locate: Locate,
        targets: Sequence[str] = (),
        inline: Callable[[str], Plate | None] = lambda _: None,
        *,
        has_keywords: bool = True,
    ) -> list[Json]:
        links = {f"{LINK_STYLE}{number}": target for number, target in enumerate(targets)}
        pictures = {f"{PICTURE_STYLE}{number}": target for number, target in enumerate(targets)}
        names = {*self._known.styles, CODE_STYLE, *links, *pictures}
        text = _AMOUNT.sub("\xa0", with_fields(text, self._game))
        runs: list[Json] = []
        for paragraph in markup.parse(text, names, self._known.icons, self._known.colors):
            runs.append({"break": True})
            marker = [TextRun("text", f"{paragraph.marker} ")] if paragraph.marker else []
            for piece in self._pieces([*marker, *paragraph.pieces], has_keywords):
                if shown := next(filter(None, map(pictures.get, piece.styles)), None):
                    runs += [plate._asdict() for plate in [inline(shown)] if plate]
                    continue
                link = next(filter(None, map(links.get, piece.styles)), None)
                own = self._of_piece(piece, style)
                for run in self._runs(piece, own, style, locate, has_cjk(text)):
                    runs.append(run | {"link": link} if link else run)
        return runs[1:]

    def _pieces(self, pieces: Sequence[TextRun], has_keywords: bool) -> Iterator[TextRun]:
        for piece in pieces:
            if CODE_STYLE in piece.styles:
                yield piece
            else:
                signed = self._keywords.with_icons([piece])
                yield from self._keywords.marked(signed) if has_keywords else signed

    def _within(self, style: Style, names: tuple[str, ...]) -> Style:
        layer = ICON_LAYOUT.layers[0]
        assert isinstance(layer, TextLayer)
        return self._styles.within(style, names, layer, self._scope)

    def _of_piece(self, piece: TextRun, around: Style) -> Style:
        style = self._within(around, tuple(name for name in piece.styles if name[0] != "~"))
        if CODE_STYLE in piece.styles:
            style = style._replace(font="mono", size=style.size * 0.9)
        if style.color != around.color:
            style = style._replace(color=legible(style.color, LEAST_CONTRAST))
        return style

    def _runs(
        self, piece: TextRun, style: Style, around: Style, locate: Locate, is_cjk: bool
    ) -> Iterator[Json]:
        text = piece.text.replace(GUARD, "")
        if piece.kind == "icon":
            typed = f"{{{text}:{piece.label}}}" if piece.label else f"{{{text}}}"
            yield from self._icon(typed, style, locate)
            return
        if piece.kind == "reference":
            text = self._name_of(text, locate)
        elif piece.kind == "unknown" and (meant := closest(text[1:-1], self._known.icons)):
            message = f"there is no icon named {quoted(text[1:-1])}, so it is shown as typed"
            remedy = f"did you mean {quoted(meant)}? If not, write \\{text}"
            self._report.warning(message, locate(text), remedy)
        text = {"upper": text.upper(), "lower": text.lower()}.get(style.case, text)
        text = _LONG_WORD.sub(lambda word: "\u200b".join(word[0]), text)
        for font, letters in self._by_font(text, style, is_cjk):
            if font:
                yield self._letters(letters, font, style, around)
            elif emoji_pictures(letters):
                yield from self._icon(f"{{emoji:{letters}}}", style, locate)
            else:
                self._report.error(
                    f"no font has {named_letters(letters)}, which the rulebook shows "
                    f"(language {self._game.language})",
                    locate(letters),
                    'add a font that has it under "fonts", as a fallback, or use an icon',
                    cause="missing glyph",
                )

    def _by_font(self, text: str, style: Style, is_cjk: bool) -> Iterator[tuple[Font | None, str]]:
        cut = FontStyle(style.weight, style.italic, style.stretch)
        chain = self._fonts.chain(style.font, cut, style.font_span)
        look = ResolvedStyle(style, chain, self._game.language)
        for is_hyphen, part in itertools.groupby(text, "\xad".__eq__):
            yield from (
                [(chain.fonts[0], "\xad")] if is_hyphen else by_font("".join(part), look, is_cjk)
            )

    def _letters(self, text: str, font: Font, style: Style, around: Style) -> Json:
        run = {
            "text": text,
            "font": self.typefaces.family(font, text),
            "color": hex_color(style.color),
            # A size that suits a card says little about a page.
            "scale": min(max(style.size / around.size, 0.6), 1.5),
            "rise": style.rise / style.size,
            "features": dict(style.features) | ({"smcp": 1} if style.case == "small_caps" else {}),
            "embolden": 0 if has_colors(font) else font.embolden,
            "underline": style.underline,
            "strike": style.strike,
        }
        if font.slant and not has_cjk(text):  # Only boxes can lean, and lines break between them.
            words = itertools.groupby(graphemes(text, True), str.isspace)
            run |= {"slant": font.slant, "words": ["".join(word) for _, word in words]}
        return run

    def _icon(self, typed: str, style: Style, locate: Locate) -> Iterator[Json]:
        if (key := (typed, style.color)) not in self._icons:
            self._icons[key] = self._illustrator.icon(typed, style.color, locate(typed))
        if plate := self._icons[key]:
            yield plate._asdict()

    def _name_of(self, name: str, locate: Locate) -> str:
        if len(items := find_items(self._game, name, "")) == 1:
            return markup.clean(items[0].name).replace("\n", " ")
        owner, _, field = name.partition(".")
        if items:
            problem = "which several components have"
            remedy = f"write {listed((f'{{@{item.key}}}' for item in items), 'or')}"
        elif field and len(owners := find_items(self._game, owner, "")) == 1:
            problem = f"but {owners[0].key} has no such text or number"
            remedy = suggest(field, owners[0].fields, 'see its fields with "tts-builder list"')
        else:
            problem = "which is no item's id"
            known = items_by_name(self._game)
            remedy = suggest(owner, known, 'see the ids with "tts-builder list"')
        message = f"the rulebook refers to {quoted(name)}, {problem}"
        self._report.error(message, locate(f"{{@{name}}}"), remedy)
        return f"{{@{name}}}"
