"""Bold, italics and strike-through in a workbook's cells, as the markup of card text."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from tts_builder.diagnostics import InputError, LocatedDict, LocatedText, quoted, span_of
from tts_builder.source.options import ALL, NONE, is_word
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import RESERVED_FIELDS, CardList, row_number
from tts_builder.tables.cells import is_file_name, is_number, is_sentence, unify_line_breaks
from tts_builder.tables.guessing import Guesser

# A tag inside one of these would break it: an icon, an escape, a tag, a list's indent and marker.
_UNIT = re.compile(
    r"(?m)\{[^{}\s]*\}|\{[^{}\s:]*:|\\.|</?\w+ ?/?>|^ *(?:[-•]|\w{1,2}[.)]) +|[\s\S]"
)


class CellRun(NamedTuple):
    text: str
    styles: str  # Of the tags b, i and s, in that order.


Formats = Mapping[str, list[CellRun]]  # By cell, as in "Cards!B2". Plain cells have no entry.


def with_formats(table: CardList, formats: Formats, guesser: Guesser) -> CardList:
    """Put the markup into the table's words. Names and numbers stay as conditions know them."""
    wanted = guesser.options.formatting
    if wanted and not (is_word(wanted, NONE) or is_word(wanted, ALL)):
        message = f"the formatting cannot be {quoted(wanted)}"
        raise InputError(message, guesser.span("formatting"), f"give {ALL} or {NONE}")
    if not formats or is_word(wanted, NONE):
        return table
    kept_plain = {"name", "count", table.name_field, table.count_field, "id", *RESERVED_FIELDS}
    for row in table.rows:
        _ask_if_struck_out(row, formats, guesser)
        for field, cell in row.items():
            runs = formats.get(span.cell) if (span := span_of(cell)) else None
            if not runs or field in kept_plain or is_number(cell) or is_file_name(cell):
                continue
            if _styles_of_whole(runs):
                if not _is_prose(table.columns[field], cell):
                    continue
                if not wanted:
                    remedy = f"to ignore formatting, {guesser.setting('formatting', NONE)}"
                    remedy += f"; to keep it, {guesser.option('formatting', ALL)}"
                    message = "this whole cell is formatted, and its card shows it so"
                    guesser.tell(message, span, remedy, cause="cell")
            row[field] = LocatedText(as_markup(runs), span)
    return table


def _is_prose(header: str, cell: str) -> bool:
    """Rule: a short value in bold only decorates the sheet, but rules in bold are meant so."""
    return words.mentions(header, words.TEXT | words.FLAVOR) or is_sentence(cell)


def _styles_of_whole(runs: list[CellRun]) -> str:
    styles = {run.styles for run in runs if run.text.strip()}
    return styles.pop() if len(styles) == 1 else ""


def _ask_if_struck_out(row: LocatedDict, formats: Formats, guesser: Guesser) -> None:
    span = span_of(row.get("name"))
    if span and guesser.may_leave_out and "s" in _styles_of_whole(formats.get(span.cell, [])):
        message = f"{quoted(row['name'])} is struck through, but is taken for a card: was it cut?"
        remedy = guesser.either("skip", row_number(span), NONE)
        guesser.tell(message, span, remedy, doubt=guesser.is_lone, cause="struck")


def as_markup(runs: list[CellRun]) -> str:
    runs = [run._replace(text=unify_line_breaks(run.text)) for run in runs]
    text = "".join(run.text for run in runs)
    styles = [run.styles for run in runs for _ in run.text]
    units = _UNIT.finditer(text)
    marked = ""
    for tags, group in groupby(units, key=lambda unit: _styles_of_unit(unit, styles)):
        part = "".join(unit[0] for unit in group)
        # A backslash before a tag would escape it.
        inner = part.strip().rstrip("\\")
        opening = "".join(f"<{tag}>" for tag in tags)
        closing = "".join(f"</{tag}>" for tag in reversed(tags))
        marked += part.replace(inner, f"{opening}{inner}{closing}", 1) if inner else part
    return marked.strip()


def _styles_of_unit(unit: re.Match[str], styles: list[str]) -> str:
    is_marker = len(unit[0]) > 1 and unit[0].endswith(" ")
    return "" if is_marker else max(styles[unit.start() : unit.end()], key=len)
