"""A table that has been read, and the rows of cells from which it is made."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError, LocatedDict, Span

MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 1_000_000
# Beside id, name and count, these mean something to a game. In a lone table they are only headers.
RESERVED_FIELDS = ("face", "back", "outline", "was", "stand_in")


class CardList(NamedTuple):
    """One row an item, keyed by field names.

    The columns taken for the name and the count are in each row twice: under their own field
    names, and under `name` and `count`.
    """

    rows: list[LocatedDict]
    columns: dict[str, str]  # Each field's header as typed; empty where it has none.
    name_field: str | None
    count_field: str | None
    sheet: str | None
    group_field: str | None  # Made of the sections or folders that the cards stood in.
    # How "name" and "count" were guessed. Whoever makes use of one reports it.
    guesses: dict[str, Diagnostic]


class Records(NamedTuple):
    """What a format's reader gives: fields and rows, with nothing yet taken for anything."""

    columns: dict[str, str]
    rows: list[LocatedDict]
    sheet: str | None = None
    group_field: str | None = None


class Row(NamedTuple):
    """One row of a grid. Spans are made on demand: most cells never need one."""

    file: str
    number: int  # As a spreadsheet counts rows.
    texts: list[str]  # Without outer white space.
    sheet: str = ""
    line: int = 0  # In a text file, where the row starts,
    source: str = ""  # what was typed for it,
    starts: Sequence[int] = ()  # and where in that each cell starts, and a further one would.

    @property
    def filled(self) -> int:
        return len(self.texts) - self.texts.count("")

    def text(self, column: int) -> str:
        return self.texts[column] if column < len(self.texts) else ""

    def span(self, column: int) -> Span:
        return self.spans([column])[0]

    def spans(self, columns: Sequence[int]) -> list[Span]:
        file, number, texts, sheet, line, source, starts = self
        if not starts:
            shown = " | ".join(texts).rstrip("| ")
            return [
                Span(file, number, 0, 0, shown, f"{sheet}!{column_letters(column)}{number}")
                for column in columns
            ]
        spans, last, is_one_line = [], len(starts) - 1, "\n" not in source
        for column in columns:
            start = starts[column] if column < last else len(source)
            length = starts[column + 1] - start - 1 if column < last else 0
            cell = f"{column_letters(column)}{number}"
            if is_one_line:
                spans.append(Span(file, line, start + 1, length, source, cell))
            else:
                left = source.rfind("\n", 0, start) + 1
                shown = source[left:].partition("\n")[0]
                below = source.count("\n", 0, start)
                spans.append(Span(file, line + below, start - left + 1, length, shown, cell))
        return spans


@cache
def column_letters(column: int) -> str:
    """Return A for column 0, and AA for column 26."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def row_number(span: Span | None) -> int:
    """Return the row of a cell as a spreadsheet counts, and else its line."""
    if not span:
        return 0
    return int(span.cell[len(span.cell.rstrip("0123456789")) :] or span.line)


def check_size(file: str, rows: int, columns: int, cells: int) -> None:
    for size, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if size > most:
            raise InputError(
                f"this table has more than {most:,} {what}",
                Span(file),
                "remove what is not a card, or split it into several tables",
            )
