"""A designer's table as a game's data: the file itself where that means the same, else a CSV."""

import csv
import io
import re
from pathlib import Path
from typing import Any, NamedTuple

from tts_builder.diagnostics import Report
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import TableOptions
from tts_builder.tables.card_list import CardList
from tts_builder.tables.cells import guard
from tts_builder.tables.reading import read_table

# In a lone table these are only headers; in a game they have a meaning.
_RESERVED = ("id", "face", "back", "outline", "was", "stand_in")
_ART = re.compile(r"art_file(_?\d+)?")

RowData = dict[str, Any]


class TableCopy(NamedTuple):
    content: bytes | Path  # The designer's own file, if it serves as it is.
    pictures: dict[str, Path]
    name_field: str | None
    renamed: dict[str, str]  # Fields of the default design that are the table's own columns.


def copy_table(
    files: ProjectFiles, path: Path, options: TableOptions, rows: list[RowData], design: str
) -> TableCopy:
    """`rows` are the table as `design` shows it: with its pictures found, and headers made safe."""
    table = read_table(files, path, Report(), options)
    added = dict.fromkeys(key for row in rows for key in row if key not in table.columns)
    art = next((key for key in added if _ART.fullmatch(key)), None)
    pictures: dict[str, Path] = {}
    for row in rows:
        for key in row.keys() & {"face", "back", art or ""}:
            if not row[key]:
                continue
            found = files.find(row[key], row[key].span)
            row[key] = name = found.relative_to(files.folders[0]).as_posix()
            pictures[name] = found
    is_named = _same(table, "name", rows, "name")
    name_field = None if is_named else _column_of(table, rows, "name")
    art_column = _column_of(table, rows, art) if art else None
    serves = (
        all(isinstance(value, str) for row in table.rows for value in row.values())
        and all(_same(table, key, rows, key) for key in _RESERVED)
        and not any(re.search(rf"\b{key}", design) for key in added if key.endswith("_text"))
        and (is_named or name_field)
        and (art_column or not art)
    )
    if serves:
        return TableCopy(
            path, pictures, name_field, {art: art_column} if art and art_column else {}
        )
    # Each value stands in one column only, so that an edit cannot miss its twin.
    twin = next((key for key in table.columns if key != "name" and _is_twin(rows, key)), None)
    left_out = {"name"} if twin and "name" not in table.columns else set()
    left_out |= {table.count_field} if table.count_field and table.count_field != "count" else set()
    return TableCopy(_as_csv(rows, left_out), pictures, twin if "name" in left_out else None, {})


def _cells(rows: list[Any], key: str) -> list[str]:
    return [str(row.get(key) or "") for row in rows]


def _same(table: CardList, column: str, rows: list[RowData], key: str) -> bool:
    return _cells(table.rows, column) == _cells(rows, key)


def _column_of(table: CardList, rows: list[RowData], key: str) -> str | None:
    return next((column for column in table.columns if _same(table, column, rows, key)), None)


def _is_twin(rows: list[RowData], key: str) -> bool:
    return any(_cells(rows, "name")) and _cells(rows, key) == _cells(rows, "name")


def _as_csv(rows: list[RowData], left_out: set[str]) -> bytes:
    keys = [key for key in dict.fromkeys(key for row in rows for key in row) if key not in left_out]
    text = io.StringIO()
    csv.writer(text).writerows([keys, *([guard(str(r.get(k) or "")) for k in keys] for r in rows)])
    return text.getvalue().encode("utf-8-sig")
