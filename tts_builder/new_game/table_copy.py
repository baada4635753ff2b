"""A designer's table as a game's data: the file itself where that means the same, else a CSV."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tts_builder.default_deck.table import TableDeck
from tts_builder.source.files import ART_FOLDER
from tts_builder.source.options import NONE
from tts_builder.tables.card_list import RESERVED_FIELDS
from tts_builder.tables.reading import WORKBOOK_SUFFIXES
from tts_builder.tables.writing import csv_bytes

RowData = dict[str, Any]


class TableCopy(NamedTuple):
    rewritten: bytes | None  # None if the designer's own file serves as it is.
    options: dict[str, str]  # The keys under `data`, which settle what was guessed.
    pictures: dict[str, Path]
    art: str | None  # The field that names each card's picture.


def copy_table(deck: TableDeck) -> TableCopy:
    read, art = deck.read, deck.roles.art
    rows = [dict(row) for row in deck.table.rows]
    pictures: dict[str, Path] = {}
    typed = {cell for row in read.rows for cell in row.values() if isinstance(cell, str)}
    for row in rows:
        for key in (key for key in ("face", "back", art, *deck.pictured) if key and row.get(key)):
            found = deck.files.find(row[key], row[key].span)
            name = _inside(found, deck.files.folders[0], pictures)
            pictures[name] = found
            # A game finds "fox.png" in its art folder, so such a cell can stay as it is.
            short = name.removeprefix(f"{ART_FOLDER}/")
            is_typed = short in typed and deck.files.find_optional(short) == found
            row[key] = short if is_typed else name
    art_column = next((c for c in read.columns if art and _same(read.rows, c, rows, art)), None)
    is_flat = all(isinstance(value, str) for row in read.rows for value in row.values())
    obeyed = ("id", *RESERVED_FIELDS, *deck.pictured)
    means_the_same = all(_same(read.rows, key, rows, key) for key in obeyed)
    renamed = deck.table.columns.keys() - read.columns.keys()
    shows_renamed = bool(renamed - {*deck.roles.unshown, deck.roles.face, deck.roles.back})
    if is_flat and means_the_same and not shows_renamed and (art_column or not art):
        return TableCopy(None, _settled(deck), pictures, art_column)
    # Each value stands in one column only, so that an edit cannot miss its twin.
    twins = {read.name_field, read.count_field} - {"name", "count", None}
    if not deck.template:
        return TableCopy(_as_csv(rows, twins), {}, pictures, art)
    # A template knows the columns by the designer's own headers.
    own = {"name": read.name_field, "count": read.count_field}
    options = {key: field for key, field in own.items() if field and field in twins}
    return TableCopy(_as_csv(rows, {*options}), options, pictures, art)


def _inside(path: Path, folder: Path, taken: dict[str, Path]) -> str:
    """Return a picture's name in the new game. One from beside the table's folder moves into it."""
    root = next((above for above in (folder, *folder.parents) if path.is_relative_to(above)), None)
    parts = path.relative_to(root).parts if root else path.parts
    name = "/".join(parts if root == folder else parts[-3:])
    return name if taken.get(name, path) == path else f"{len(taken)}/{name}"


def _settled(deck: TableDeck) -> dict[str, str]:
    read = deck.read
    options = deck.guesser.options._replace(template=None, size=None, fit=None).given
    if read.sheet and not deck.guesser.file.lower().endswith(WORKBOOK_SUFFIXES):
        options.setdefault("sheet", read.sheet)
    for key, field in (("name", read.name_field), ("count", read.count_field)):
        if key in read.guesses:
            options[key] = (read.columns[field] or field) if field else NONE
    return options


def _same(rows: Sequence[RowData], key: str, others: Sequence[RowData], other: str) -> bool:
    return [row.get(key) or "" for row in rows] == [row.get(other) or "" for row in others]


def _as_csv(rows: list[RowData], left_out: set[str | None]) -> bytes:
    keys = [key for key in dict.fromkeys(key for row in rows for key in row) if key not in left_out]
    keys.sort(key=lambda key: (key != "name", key != "count"))
    return csv_bytes([keys, *([str(row.get(key) or "") for key in keys] for row in rows)])
