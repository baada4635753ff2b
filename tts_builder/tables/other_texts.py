"""Texts that are no tables, and would else be made into a card a line."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Span, quoted
from tts_builder.source.options import ALL, NONE
from tts_builder.tables.card_list import Row
from tts_builder.tables.cells import is_sentence
from tts_builder.tables.deck_list import has_count
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.text_files import DELIMITED_SUFFIXES, MARKDOWN_SUFFIXES
from tts_builder.tables.vocabulary import known_headers

_SAMPLE_LINES, _SAMPLE_LETTERS = 300, 400
_KEYED = re.compile(r"[-*\s]*([^\W\d][\w ]{0,24}?)\**\s*[:=]")
_SETTING = re.compile(r"\[.*\]\Z|[\w.]+\s*=")
_CODE = re.compile(
    r'[\]})]|[\[{](?:\Z|\s*["{]|\s*\w+\s*[=:] )|</?\w[^>]*(?:>\Z|><)'
    r'|.*(?:[{(\[]|\);)\Z|"\w+":|\\\w+'
    r"|(?:def|function|local|import|from|const|let|var|return|class|require) .*[=(.:]\S|end\Z"
    r"|[\w.]+ = \S.*[(\"\[]|[\w.]+\(.*\)\Z"
)
_TIME_STAMP = re.compile(r"\[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d:[\d.,]+Z?\]? ")
_BULLET = re.compile(r"(?:[-*+]|\d+\.) ")
# A bullet, a number, a gap, a quote, several commas, or one at the end.
_MORE_THAN_A_NAME = re.compile(r'\A[-*+•=]|(?<!\S)[-+]?\d[\d.]*(?!\S)|\s\s|"|,.*,|,\Z')
_SENTENCE_END = re.compile(r"[.!?](?: |\Z)|[。！？]")


class _Text(NamedTuple):
    lines: list[str]  # Without the blank ones.
    blocks: list[list[str]]
    suffix: str

    def share(self, pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.match(line)) for line in self.lines) / len(self.lines)


def _is_code(text: _Text) -> bool:
    return text.share(_CODE) > 0.4


def _is_settings(text: _Text) -> bool:
    return text.share(_SETTING) > 0.6 and any(line.startswith("[") for line in text.lines)


def _has_a_line_a_field(text: _Text) -> bool:
    keys = Counter(found[1] for line in text.lines if (found := _KEYED.match(line)))
    repeated = [key for key, uses in keys.items() if uses > 1]
    is_usual = known_headers(repeated) > 0 or {"Q", "A"} <= set(repeated)
    return (
        len(repeated) > 1
        and is_usual
        and sum(map(keys.__getitem__, repeated)) * 2 >= len(text.lines)
    )


def _is_outline(text: _Text) -> bool:
    return text.share(_BULLET) > 0.3 and any(re.match("#+ ", line) for line in text.lines)


def _is_markdown(text: _Text) -> bool:
    return text.suffix in MARKDOWN_SUFFIXES and any(re.match("#+ ", line) for line in text.lines)


def _is_log(text: _Text) -> bool:
    return text.share(_TIME_STAMP) > 0.6


def _has_a_paragraph_a_card(text: _Text) -> bool:
    def is_card(block: list[str]) -> bool:
        is_titled = not _SENTENCE_END.search(block[0]) and len(block[0]) < 40
        return is_titled and len(block) < 6 and any(map(_SENTENCE_END.search, block[1:]))

    cards = sum(map(is_card, text.blocks))
    return cards > 1 and cards * 3 >= len(text.blocks) * 2


def _is_prose(text: _Text) -> bool:
    """Its sentences run on from line to line, or its lines are whole paragraphs."""
    wrapped = sum(
        len(line) > 45 and (line[-1].isalnum() or line[-1] == ",") and below[0].islower()
        for block in text.blocks
        for line, below in pairwise(block)
    )
    is_wrapped = wrapped * 5 >= len(text.lines) and any(map(_SENTENCE_END.search, text.lines))
    paragraphs = sum(
        len(line) > 160 and len(_SENTENCE_END.findall(line)) > 1 for line in text.lines
    )
    return is_wrapped or paragraphs * 3 >= len(text.lines)


def _is_of_another_kind(text: _Text) -> bool:
    """A list of names is one under any ending."""
    return text.suffix not in (*DELIMITED_SUFFIXES, "") and not all(map(_is_a_name, text.lines))


class _Sort(NamedTuple):
    applies: Callable[[_Text], bool]
    reason: str
    other_remedy: str = ""


_STRUCTURES = (
    _Sort(_is_settings, "it holds settings or TOML", "If it is TOML, end its name with .toml"),
    _Sort(_is_code, "it holds code or markup", "If it is JSON, end its name with .json"),
    _Sort(
        _has_a_line_a_field,
        "it gives each field a line",
        'Or put "---" between the cards, and end its name with .yaml',
    ),
    _Sort(
        _is_markdown,
        'its headings have no lines such as "Cost: 2" below them',
        "If each heading is a card, {all_headings}",
    ),
    _Sort(_is_outline, "it has headings and bullets, as a document has"),
    _Sort(_is_log, "its lines start with times, as a log's do"),
)
# These are less sure, and hold only for a text without columns.
_WORDS = (
    _Sort(_has_a_paragraph_a_card, "it seems to give each card a paragraph"),
    _Sort(_is_prose, "it reads like prose"),
    _Sort(_is_of_another_kind, "it has no columns, and its name ends as no table's does"),
)


def refuse_other_texts(typed: str, rows: list[Row], guesser: Guesser) -> None:
    """A game has named the file as its data, so there a doubt is only a warning."""
    if not rows or guesser.options.header or guesser.options.separator or _has_header(rows):
        return
    lines = [line.strip()[:_SAMPLE_LETTERS] for line in typed.splitlines()[:_SAMPLE_LINES]]
    blocks = [block.split("\n") for block in re.split("\n\n+", "\n".join(lines).strip())]
    text = _Text(list(filter(None, lines)), blocks, PurePath(guesser.file).suffix.lower())
    has_columns = _has_columns(rows)
    sorts = _STRUCTURES if has_columns else _STRUCTURES + _WORDS
    if sort := next((sort for sort in sorts if text.lines and sort.applies(text)), None):
        remedy = 'write a header such as "name,count,text" and a row for each card'
        remedy += f"; to make a card of each line, {guesser.setting('header', NONE)}"
        if sort.other_remedy:
            remedy += f". {sort.other_remedy.format(all_headings=guesser.setting('sheet', ALL))}"
        if guesser.is_lone or sort in _STRUCTURES:
            raise InputError(f"this file is no table: {sort.reason}", rows[0].span(0), remedy)
        guesser.ask(f"this file may be no table: {sort.reason}", rows[0].span(0), remedy)
    elif not has_columns:
        _ask_about_lines(rows, guesser)


def _has_header(rows: list[Row]) -> bool:
    def usual_words(row: Row) -> int:
        return known_headers([cell for cell in row.texts if not re.search(r'[={}":*]', cell)])

    is_first = usual_words(rows[0]) * 2 >= rows[0].filled
    if rows[0].filled == 1:  # It may be a document's title.
        is_first = is_first and rows[0].file.lower().endswith(DELIMITED_SUFFIXES)
        is_first = is_first and not rows[0].text(0).startswith(("#", "<", "["))
    return is_first or any(usual_words(r) > 1 for r in rows[:30])


def _has_columns(rows: list[Row]) -> bool:
    """Commas in prose split it too, but with a space after each, and never evenly."""
    sample = rows[:_SAMPLE_LINES]
    split = [row for row in sample if row.filled > 1]
    bare = [row for row in split if row.source[row.starts[1] - 1 : row.starts[1] + 1] != ", "]
    is_even = len({len(row.texts) for row in sample}) == 1 and len(split) * 2 > len(sample)
    return is_even or len(bare) * 2 > len(sample)


def _is_a_name(line: str) -> bool:
    return not (is_sentence(line) or _MORE_THAN_A_NAME.search(line))


def _ask_about_lines(rows: list[Row], guesser: Guesser) -> None:
    """Rule: only a list of plain names is a card a line without a question."""
    lines = [row.source.strip() for row in rows[:_SAMPLE_LINES] if not row.text(0).startswith("#")]
    counted = next((row for row in rows if has_count(row.source.strip())), None)
    if counted and not guesser.options.count:
        message = f"took {quoted(counted.source.strip())} for one card: is its number a count?"
        remedy = 'if so, start the line with it, as in "4x Scout"'
        remedy += f"; if not, {guesser.setting('count', NONE)}"
        guesser.tell(message, counted.span(0), remedy, doubt=guesser.is_lone)
    elif guesser.is_lone and not counted and sum(map(_is_a_name, lines)) <= len(lines) * 0.8:
        remedy = f"if that is right, {guesser.setting('header', NONE)}; if spaces part its columns,"
        remedy += f" {guesser.setting('separator', 'space')}; else save it as a table"
        guesser.ask(
            "took each line of this text, as it stands, for a card", Span(guesser.file), remedy
        )
