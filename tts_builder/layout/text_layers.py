"""Composing a text layer: markup, keywords and icons resolved, then shrunk until it fits."""

import math
import re
from collections.abc import Iterator, Sequence

from tts_builder.diagnostics import Diagnostic, InputError, Span, closest, listed, quoted, suggest
from tts_builder.fonts.book import FontBook
from tts_builder.fonts.built_in import FontStyle
from tts_builder.fonts.font import feature_tags, named_letters
from tts_builder.geometry.boxes import Box
from tts_builder.layout import markup
from tts_builder.layout.arcs import WIDEST_SWEEP, Arc
from tts_builder.layout.breaking import Hyphenator, dictionary_of, thai_breaks
from tts_builder.layout.content import MIN_DRAFT_SCALE, Content, Room, scales
from tts_builder.layout.display_list import Node
from tts_builder.layout.effects import with_shadow
from tts_builder.layout.image_layers import inline_icon
from tts_builder.layout.keywords import KeywordFinder
from tts_builder.layout.lists import as_entries
from tts_builder.layout.marks import MAGENTA, outlined_box
from tts_builder.layout.markup import Paragraph, TextRun
from tts_builder.layout.references import find_items, items_by_name
from tts_builder.layout.scope import LayerScope
from tts_builder.layout.styles import LABELLED_ICON_SCALE, Style, StyleBook
from tts_builder.layout.typesetting import (
    TOLERANCE_MM,
    TextBlock,
    WordedParagraph,
    break_lines,
    place,
)
from tts_builder.layout.words import (
    ICON,
    InlineIcon,
    ResolvedStyle,
    Stretch,
    Word,
    cut_into_words,
    resolved_style,
)
from tts_builder.model.layers import TextLayer
from tts_builder.model.typography import Typography
from tts_builder.model.units import MM_PER_INCH
from tts_builder.source.files import ProjectFiles

LONGEST_TEXT = 20_000
_LETTERS_A_LAYER = 20  # Text counts towards the limit on layers.
_MAX_LOOKS = 4096
_FILE_LIKE_NAME = re.compile(r"(?<!\\)\{\w+[/-][\w/-]+\}")
_LABEL_WIDTH = 0.7  # Of its icon's, at most.
_UNHYPHENATED = ("ar", "fa", "he", "ja", "ko", "ur", "vi", "zh")


class Typesetter:
    """Sets the text of one game."""

    def __init__(self, typography: Typography, files: ProjectFiles, language: str) -> None:
        self._typography, self._language = typography, language
        self._styles, self._fonts = StyleBook(typography), FontBook(typography, files)
        self._keywords = KeywordFinder(typography)
        self._looks: dict[Style, ResolvedStyle] = {}
        self._near_icons: dict[str, str | None] = {}  # A set has thousands to compare with.

    def measure(self, layer: TextLayer, scope: LayerScope, room: Room) -> Content | None:
        text = (scope.steady or scope).text(layer.text)
        if not text.strip():
            return None
        if len(text) > LONGEST_TEXT:
            message = f"{scope.subject([layer.text])} has more than {LONGEST_TEXT:,} characters"
            raise InputError(message, _blame(layer, scope), "shorten it")
        scope.job.spend(len(text) // _LETTERS_A_LAYER)
        style = self._styles.of_layer(layer, scope, room.align)
        width = room.most_width if room.width is None else room.width
        height = room.most_height if room.height is None else room.height
        arc = _arc_of(layer, scope, min(width, height))
        wrap_width = width if scope.get(layer.wrap, True) and not arc else math.inf
        paragraphs, margin = self._paragraphs(text, layer, style, scope, wrap_width)
        hyphenator = self._hyphenator(layer, scope) if style.hyphenate else None

        def room_for(block: TextBlock) -> tuple[float, float]:
            return (arc.length_for(block), arc.radius) if arc else (width, height)

        def fitted(first: float, least: float, hyphenator: Hyphenator | None) -> TextBlock:
            for scale in scales(first, least):
                scope.job.spend(0)
                block = break_lines(paragraphs, style, wrap_width, scale, margin, hyphenator)
                if block.fits(*room_for(block)):
                    break
            return block

        first = room.shrink or 1.0
        least = min(style.least_scale, first) if room.is_forced else style.least_scale
        block = smallest = fitted(max(first, least), least, hyphenator)
        is_too_wide, is_rescued = block.width > wrap_width + TOLERANCE_MM, False
        if is_too_wide and room.may_hyphenate and not hyphenator and style.hyphenate is None:
            hyphenator = Hyphenator(self._language, (width - 2 * margin) / least)
            split = fitted(max(first, least), least, hyphenator)
            if is_rescued := split.fits(width, height):
                block = split
        fits = block.fits(*room_for(block))
        if not fits and scope.job.is_draft:
            block = fitted(least, MIN_DRAFT_SCALE, hyphenator if style.hyphenate else None)

        def put(box: Box) -> Sequence[Node]:
            # A layer's own shadow is added with its other effects.
            shadow = None if layer.shadow else style.shadow
            nodes = with_shadow((arc.place if arc else place)(block, box, style), shadow)
            if is_rescued:
                scope.job.usage.faults.append(_hyphenated(layer, scope))
            if fits:
                return nodes
            scope.job.unfinished(_overflow(layer, scope, style, smallest, room_for(smallest)))
            return [*nodes, outlined_box(box)]

        if arc:
            side = 2 * arc.radius
            return Content(
                room.width or side, room.height or side, put, fits, style.least_scale, (layer.text,)
            )
        return Content(
            min(block.width, width) if room.width is None else width,
            min(block.height, height) if room.height is None else height,
            put,
            fits,
            style.least_scale,
            (layer.text,),
        )

    def _hyphenator(self, layer: TextLayer, scope: LayerScope) -> Hyphenator:
        if not dictionary_of(self._language) and self._language[:2] not in _UNHYPHENATED:
            message = f"no word is hyphenated, as there is no dictionary for {self._language}"
            remedy = 'put soft hyphens (U+00AD) in long words, and remove "hyphenate"'
            scope.job.usage.faults.append(
                Diagnostic("warning", message, layer.at(), remedy, message)
            )
        return Hyphenator(self._language)

    def _paragraphs(
        self, text: str, layer: TextLayer, style: Style, scope: LayerScope, width: float
    ) -> tuple[list[WordedParagraph], float]:
        """Return the paragraphs, and the width of the widest outline in them."""
        known = self._typography
        if has_markup := scope.get(layer.markup, True):
            styles = {**known.styles, **layer.own_styles} if layer.own_styles else known.styles
            parsed = markup.parse(text, styles, known.icons, known.colors)
            for typed in _FILE_LIKE_NAME.findall(text) if known.icon_sets else ():
                if typed[1:-1] not in known.icons:
                    self._warn_of_slip(typed, layer, scope)
        else:
            parsed = markup.verbatim(text)
        paragraphs, margin = [], 0.0
        for paragraph in parsed:
            pieces = self._keywords.with_icons(paragraph.pieces) if has_markup else paragraph.pieces
            stretches = list(self._stretches(pieces, layer, style, scope))
            outlines = (stretch.look.style.outline for stretch in stretches)
            margin = max((margin, *(outline.width for outline in outlines if outline)))
            is_blank = not any(stretch.text.strip() for stretch in stretches)
            words, is_rtl = ([], False) if is_blank else cut_into_words(stretches)
            if not text.isascii() and _needs_breaking(words, paragraph, width):
                breaks = thai_breaks("".join(stretch.text for stretch in stretches))
                words = cut_into_words(stretches, breaks)[0] if breaks else words
            paragraphs.append(WordedParagraph(words, is_rtl, None))
            if missing := "".join([word.missing for word in words]):
                scope.job.unfinished(_missing_glyphs(missing, layer, scope))
        if any(paragraph.marker for paragraph in parsed):
            look = self._look(style._replace(underline=False, strike=False), layer, scope)
            paragraphs = list(as_entries(paragraphs, parsed, look))
        return paragraphs, margin

    def _stretches(
        self, pieces: Sequence[TextRun], layer: TextLayer, style: Style, scope: LayerScope
    ) -> Iterator[Stretch]:
        if scope.get(layer.keywords, True):
            pieces = self._keywords.marked(pieces)
        for kind, text, names, label in pieces:
            look = self._look(self._styles.within(style, names, layer, scope), layer, scope)
            if kind == "icon":
                yield self._icon(text, label, look, layer, scope)
                continue
            if kind == "reference":
                text = _referenced_name(text, layer, scope)
            elif kind == "unknown":
                self._warn_of_slip(text, layer, scope)
            if text:
                yield Stretch(_in_case(text, look.style.case, self._language), look)

    def _icon(
        self, name: str, label: str, look: ResolvedStyle, layer: TextLayer, scope: LayerScope
    ) -> Stretch:
        icon, style = self._typography.icons[name], look.style
        sized = style._replace(size=style.size * LABELLED_ICON_SCALE) if label else style
        if not (image := inline_icon(icon, sized, scope, lambda: _blame(layer, scope, name))):
            return Stretch("\u2612", self._look(style._replace(color=MAGENTA), layer, scope))
        if not label:
            return Stretch(ICON, look, InlineIcon(image))
        own = self._styles.of_label(style, icon, image.tint, scope)
        words, is_rtl = cut_into_words([Stretch(label, self._look(own, layer, scope))])
        if missing := "".join(word.missing for word in words):
            scope.job.unfinished(_missing_glyphs(missing, layer, scope))
        block = break_lines([WordedParagraph(words, is_rtl, None)], own, math.inf, 1, 0)
        scale = min(image.box.width * _LABEL_WIDTH / max(block.width, TOLERANCE_MM), 1)
        margin = own.outline.width if own.outline else 0
        nodes = place(block._replace(scale=scale, margin=margin), image.box, own)
        return Stretch(ICON, look, InlineIcon(image, tuple(nodes)))

    def _look(self, style: Style, layer: TextLayer, scope: LayerScope) -> ResolvedStyle:
        if (look := self._looks.get(style)) is None:
            if len(self._looks) > _MAX_LOOKS:
                self._looks.clear()
            cut = FontStyle(style.weight, style.italic, style.stretch)
            chain = self._fonts.chain(style.font, cut, style.font_span)
            look = self._looks[style] = resolved_style(style, chain, self._language)
        if look.chain.files:
            scope.job.use(look.chain.files)
        for tag, value in style.features:
            if value and tag not in feature_tags(look.chain.fonts[0]):
                scope.job.usage.faults.append(_lacking_feature(tag, look, layer))
        return look

    def _warn_of_slip(self, typed: str, layer: TextLayer, scope: LayerScope) -> None:
        is_style, name = typed.endswith(":"), typed[1:-1]
        style = closest(name, self._typography.styles) if is_style else None
        if name not in self._near_icons:
            self._near_icons[name] = closest(name, self._typography.icons)
        if meant := style or self._near_icons[name]:
            what = f"there is no {'style' if style else 'icon'} named {quoted(name)}"
            scope.job.usage.faults.append(
                Diagnostic(
                    "warning",
                    f"{what}, so {scope.subject([layer.text])} shows it as typed",
                    _blame(layer, scope, typed),
                    f"did you mean {quoted(meant)}? If not, write \\{typed}",
                    what,
                )
            )


def _arc_of(layer: TextLayer, scope: LayerScope, diameter: float) -> Arc | None:
    if (bearing := scope.get(layer.arc)) is None:
        return None
    return Arc(diameter / 2, bearing, scope.get(layer.sweep, WIDEST_SWEEP))


def _needs_breaking(words: Sequence[Word], paragraph: Paragraph, width: float) -> bool:
    """A paragraph that fits one line keeps the words, and so the look, that its spaces give it."""
    return (
        bool(paragraph.marker) or sum(word.width + word.lead + word.trail for word in words) > width
    )


def _hyphenated(layer: TextLayer, scope: LayerScope) -> Diagnostic:
    return Diagnostic(
        "note",
        f"hyphenated a word of {scope.subject([layer.text])} that is wider than its box",
        _blame(layer, scope),
        'if it is split wrongly, put a soft hyphen (U+00AD) in it, or check the game\'s "language"',
        "hyphenated",
    )


def _lacking_feature(tag: str, look: ResolvedStyle, layer: TextLayer) -> Diagnostic:
    message = f"the font of this text has no OpenType feature {quoted(tag)}"
    remedy = suggest(tag, sorted(feature_tags(look.chain.fonts[0]))) or "remove it"
    return Diagnostic("warning", message, layer.at("features"), remedy, message)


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
        layer.overflow_remedy,
        f"overflow at {layer.at()}",
        (("the box is set here", own),) if own and span and own[:2] != span[:2] else (),
    )
