"""Columns: headers as the names of fields, and the values under them."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError, LocatedDict, quoted, suggest
from tts_builder.source.options import NONE, is_word
from tts_builder.tables.guessing import Guesser

SAMPLE_ROWS = 500
_TEMPLATE_WORDS = frozenset(
    ("and", "else", "false", "if", "in", "is", "none", "not", "or", "true", "self")
)


def field_name(header: str) -> str:
    """Return `header` as templates write it: "Attack Power" is attack_power."""
    letters = unicodedata.normalize("NFKC", header).lower()
    spaced = "".join(letter if f"_{letter}".isidentifier() else " " for letter in letters)
    name = "_".join(spaced.split())
    if name and not name.isidentifier():
        return f"_{name}"
    return f"{name}_" if name in _TEMPLATE_WORDS else name


def unused(name: str, taken: Mapping[str, object]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


class Column(NamedTuple):
    """A column as the rules see it: by its first rows."""

    field: str
    header: str
    values: list[str]  # Without the empty ones.
    rows: int

    @property
    def typed(self) -> str:
        """What a user calls it: its header, or else its letter."""
        return self.header or self.field.removeprefix("column_").upper()

    def __str__(self) -> str:
        return f"the column {quoted(self.header)}" if self.header else f"column {self.typed}"


Found = tuple[Column | None, Diagnostic | None]  # A column, and the word on it if it is a guess.


def sampled(columns: Mapping[str, str], rows: Sequence[LocatedDict]) -> list[Column]:
    sample = rows[:SAMPLE_ROWS]
    return [
        Column(field, header, _filled_values(sample, field), len(sample))
        for field, header in columns.items()
    ]


def _filled_values(rows: Sequence[LocatedDict], field: str) -> list[str]:
    return [value for row in rows if isinstance(value := row.get(field), str) and value]


def given_column(key: str, columns: list[Column], guesser: Guesser) -> Column | None:
    """Return the column that the option `key` names, by its header, its field or its letter."""
    typed = str(getattr(guesser.options, key)).strip()
    for column in columns:
        if typed == column.header:
            return column
    for column in columns:
        if field_name(typed) in (column.field, field_name(column.typed)):
            return column
    if is_word(typed, NONE) or not columns:
        return None
    remedy = suggest(typed, [*(column.typed for column in columns), NONE])
    raise InputError(f"{guesser.file} has no column {quoted(typed)}", guesser.span(key), remedy)
