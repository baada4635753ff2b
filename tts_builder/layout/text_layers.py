"""Composing a text layer: markup, keywords and icons resolved, then shrunk until it fits."""

import math
from collections.abc import Iterator, Sequence

from tts_builder.diagnostics import Diagnostic, InputError, Span, closest, listed, quoted, suggest
from tts_builder.fonts.book import FontBook
from tts_builder.fonts.built_in import FontStyle
from tts_builder.fonts.font import named_letters
from tts_builder.geometry.boxes import Box
from tts_builder.layout import markup
from tts_builder.layout.content import MIN_DRAFT_SCALE, Content, Room, scales
from tts_builder.layout.display_list import Node
from tts_builder.layout.effects import with_shadow
from tts_builder.layout.image_layers import inline_icon
from tts_builder.layout.keywords import KeywordFinder
from tts_builder.layout.marks import MAGENTA, outlined_box
from tts_builder.layout.markup import Paragraph, TextRun
from tts_builder.layout.references import find_items, items_by_name
from tts_builder.layout.scope import LayerScope
from tts_builder.layout.styles import Style, StyleBook
from tts_builder.layout.typesetting import TextBlock, WordedParagraph, break_lines, place
from tts_builder.layout.words import ICON, ResolvedStyle, Stretch, Word, cut_into_words
from tts_builder.model.layers import TextLayer
from tts_builder.model.typography import Typography
from tts_builder.model.units import MM_PER_INCH
from tts_builder.source.files import ProjectFiles

LONGEST_TEXT = 20_000
_LETTERS_A_LAYER = 20  # Text counts towards the limit on layers.
_MAX_LOOKS = 4096


class Typesetter:
    """Sets the text of one game."""

    def __init__(self, typography: Typography, files: ProjectFiles, language: str) -> None:
        self._typography, self._language = typography, language
        self._styles, self._fonts = StyleBook(typography), FontBook(typography, files)
        self._keywords = KeywordFinder(typography)
        self._looks: dict[Style, ResolvedStyle] = {}

    def measure(self, layer: TextLayer, scope: LayerScope, room: Room) -> Content | None:
        text = scope.text(layer.text)
        if not text.strip():
            return None
        if len(text) > LONGEST_TEXT:
            message = f"{scope.subject([layer.text])} has more than {LONGEST_TEXT:,} characters"
            raise InputError(message, _blame(layer, scope), "shorten it")
        scope.job.spend(len(text) // _LETTERS_A_LAYER)
        style = self._styles.of_layer(layer, scope, room.align)
        paragraphs, margin = self._paragraphs(text, layer, style, scope)
        width = room.most_width if room.width is None else room.width
        height = room.most_height if room.height is None else room.height
        wrap_width = width if scope.get(layer.wrap, True) else math.inf

        def fitted(first: float, least: float) -> TextBlock:
            for scale in scales(first, least):
                block = break_lines(paragraphs, style, wrap_width, scale, margin)
                if block.fits(width, height):
                    break
            return block

        first = room.shrink or 1.0
        least = min(style.least_scale, first) if room.is_forced else style.least_scale
        block = smallest = fitted(max(first, least), least)
        fits = block.fits(width, height)
        if not fits and scope.job.is_draft:
            block = fitted(least, MIN_DRAFT_SCALE)

        def put(box: Box) -> Sequence[Node]:
            # A layer's own shadow is added with its other effects.
            shadow = None if layer.shadow else style.shadow
            nodes = with_shadow(place(block, box, style), shadow)
            if fits:
                return nodes
            scope.job.unfinished(_overflow(layer, scope, style, smallest, (width, height)))
            return [*nodes, outlined_box(box)]

        return Content(
            min(block.width, width) if room.width is None else width,
            min(block.height, height) if room.height is None else height,
            put,
            fits,
            style.least_scale,
            (layer.text,),
        )

    def _paragraphs(
        self, text: str, layer: TextLayer, style: Style, scope: LayerScope
    ) -> tuple[list[WordedParagraph], float]:
        """Return the paragraphs, and the width of the widest outline in them."""
        if scope.get(layer.markup, True):
            parsed = markup.parse(text, self._typography.styles, self._typography.icons)
        else:
            parsed = markup.verbatim(text)
        paragraphs, margin = [], 0.0
        for paragraph in parsed:
            stretches = list(self._stretches(paragraph, layer, style, scope))
            outlines = (stretch.look.style.outline for stretch in stretches)
            margin = max((margin, *(outline.width for outline in outlines if outline)))
            is_blank = not any(stretch.text.strip() for stretch in stretches)
            words, is_rtl = ([], False) if is_blank else cut_into_words(stretches)
            bullet = self._bullet(style, scope, is_rtl) if paragraph.is_bullet else None
            paragraphs.append(WordedParagraph(words, is_rtl, bullet))
            if missing := "".join([word.missing for word in words]):
                scope.job.unfinished(_missing_glyphs(missing, layer, scope))
        return paragraphs, margin

    def _bullet(self, style: Style, scope: LayerScope, is_rtl: bool) -> Word:
        text = "\u2002•" if is_rtl else "•\u2002"
        look = self._look(style._replace(underline=False, strike=False), scope)
        words, _ = cut_into_words([Stretch(text.replace("\u2002", "\xa0\xa0"), look)])
        return words[0]

    def _stretches(
        self, paragraph: Paragraph, layer: TextLayer, style: Style, scope: LayerScope
    ) -> Iterator[Stretch]:
        pieces: Sequence[TextRun] = paragraph.pieces
        if scope.get(layer.keywords, True):
            pieces = self._keywords.marked(pieces)
        for kind, text, names in pieces:
            look = self._look(self._styles.within(style, names, scope), scope)
            if kind == "icon":
                icon = inline_icon(self._typography.icons[text], look.style, scope)
                yield (
                    Stretch(ICON, look, icon)
                    if icon
                    else Stretch("\u2612", self._marked(look, scope))
                )
                continue
            if kind == "reference":
                text = _referenced_name(text, layer, scope)
            elif kind == "unknown":
                self._warn_of_slip(text, layer, scope)
            if text:
                yield Stretch(_in_case(text, look.style.case, self._language), look)

    def _marked(self, look: ResolvedStyle, scope: LayerScope) -> ResolvedStyle:
        return self._look(look.style._replace(color=MAGENTA), scope)

    def _look(self, style: Style, scope: LayerScope) -> ResolvedStyle:
        if (look := self._looks.get(style)) is None:
            if len(self._looks) > _MAX_LOOKS:
                self._looks.clear()
            cut = FontStyle(style.weight, style.italic, style.stretch)
            chain = self._fonts.chain(style.font, cut, style.font_span)
            look = self._looks[style] = ResolvedStyle(style, chain, self._language)
        if look.chain.files:
            scope.job.use(look.chain.files)
        return look

    def _warn_of_slip(self, typed: str, layer: TextLayer, scope: LayerScope) -> None:
        is_style, name = typed.endswith(":"), typed[1:-1]
        known = self._typography.styles if is_style else self._typography.icons
        if meant := closest(name, known):
            what = f"there is no {'style' if is_style else 'icon'} named {quoted(name)}"
            scope.job.usage.faults.append(
                Diagnostic(
                    "warning",
                    f"{what}, so {scope.subject([layer.text])} shows it as typed",
                    _blame(layer, scope, typed),
                    f"did you mean {quoted(meant)}? If not, write \\{typed}",
                    what,
                )
            )


def _in_case(text: str, case: str, language: str) -> str:
    is_turkic = language[:2] in ("tr", "az")
    if case == "upper":
        return (text.replace("i", "İ") if is_turkic else text).upper()
    if case == "lower":
        return (text.replace("I", "ı").replace("İ", "i") if is_turkic else text).lower()
    return text


def _blame(layer: TextLayer, scope: LayerScope, holding: str = "") -> Span | None:
    """Return the cell, or else the layer's text, narrowed to `holding` if that is on its line."""
    span = scope.blame([layer.text], holding) or layer.at("text")
    if span and holding and (at := span.source_line.find(holding, max(span.column - 1, 0))) >= 0:
        return span._replace(column=at + 1, length=len(holding))
    return span


def _referenced_name(name: str, layer: TextLayer, scope: LayerScope) -> str:
    job, typed = scope.job, f"{{@{name}}}"
    scope.job.usage.names.add("id")  # What a name means depends on the item's component.
    items = find_items(job.game, name, job.face.owner.partition("/")[0])
    if len(items) == 1:
        job.usage.references[items[0].key] = items[0].name
        return markup.clean(items[0].name).replace("\n", " ")
    if items:
        problem = "which several components have"
        remedy = f"write {listed((f'{{@{item.key}}}' for item in items), 'or')}"
    else:
        problem = "which is no item's id"
        remedy = suggest(name, items_by_name(job.game), 'see the ids with "tts-builder list"')
    message = f"{scope.subject([layer.text])} refers to {quoted(name)}, {problem}"
    job.unfinished(Diagnostic("error", message, _blame(layer, scope, typed), remedy, typed))
    return typed


def _missing_glyphs(letters: str, layer: TextLayer, scope: LayerScope) -> Diagnostic:
    remedy = 'add a font that has it under "fonts", as a fallback, or use an icon'
    if any("\U0001f000" <= letter <= "\U0001faff" for letter in letters):
        remedy += "; emoji need a font without colour, such as Noto Emoji"
    return Diagnostic(
        "error",
        f"no font has {named_letters(letters)}, in {scope.subject([layer.text])}",
        _blame(layer, scope, letters[0]),
        remedy,
        f"no glyph for {letters[0]}",
    )


def _overflow(
    layer: TextLayer, scope: LayerScope, style: Style, block: TextBlock, room: tuple[float, float]
) -> Diagnostic:
    points = style.size * block.scale * 72 / MM_PER_INCH
    if block.width > room[0] + 1e-3:
        need = f"a line is {block.width:.1f} mm wide, and the box {room[0]:.1f} mm"
    else:
        needed = block.height if len(block.lines) > 1 else block.ink_height
        need = f"it is {needed:.1f} mm high, and the box {room[1]:.1f} mm"
    span = _blame(layer, scope)
    own = layer.at("box")
    return Diagnostic(
        "error",
        f"{scope.subject([layer.text])} does not fit: at {points:.3g}pt {need}",
        span,
        'shorten it, enlarge the box, or lower "min_size"',
        f"overflow at {layer.at()}",
        (("the box is set here", own),) if own and span and own[:2] != span[:2] else (),
    )
