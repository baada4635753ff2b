"""From entries, each with keys of its own, to records that share their fields."""

from typing import Any

from tts_builder.diagnostics import LocatedDict, LocatedText, Report, span_of
from tts_builder.source.yaml_reader import doubled_key
from tts_builder.tables.card_list import Records, check_size
from tts_builder.tables.cells import unify_line_breaks
from tts_builder.tables.columns import field_name, unused
from tts_builder.tables.guessing import Guesser


class _GroupKey(str):
    """A key that no file has: it gives the group that an entry stood in."""


def in_group(entry: LocatedDict, group: str) -> LocatedDict:
    return LocatedDict({**entry, _GroupKey(unused("group", entry)): group}, entry.span)


def records_of(entries: list[LocatedDict], guesser: Guesser) -> Records:
    columns: dict[str, str] = {}
    fields: dict[str, str] = {}  # By their keys as typed.
    for key in dict.fromkeys(key for entry in entries for key in entry):
        check_size(guesser.file, len(entries), len(columns), len(entries) * len(columns))
        field = field_name(key) or "column"
        # "Cost" and "cost" are one field, but "cost+" and "cost-" are two.
        if field in columns and _spelling(columns[field]) != _spelling(key):
            field = unused(field, columns)
        columns.setdefault(field, str(key))
        fields[key] = field
    group_field = next((fields[key] for key in fields if isinstance(key, _GroupKey)), None)
    rows = [_record(entry, fields, guesser.report) for entry in entries]
    return Records(columns, rows, group_field=group_field)


def _spelling(key: str) -> str:
    return key.strip().casefold().replace(" ", "_")


def _record(entry: LocatedDict, fields: dict[str, str], report: Report) -> LocatedDict:
    record = LocatedDict(span=entry.span)
    for key, value in entry.items():
        if (field := fields[key]) in record:
            report.add(doubled_key(key, next(first for first in record if first == field)))
        else:
            record[LocatedText(field, span_of(key))] = as_cell(value)
    return record


def as_cell(value: Any) -> Any:
    """Return text as a cell would hold it. A card may be called Null, but null is nothing."""
    if not isinstance(value, LocatedText):
        return value
    is_null = not value.is_quoted and value in ("null", "~")
    text = "" if is_null else unify_line_breaks(value).strip()
    return value if text == value else LocatedText(text, value.span, value.is_quoted)
