"""YAML and JSON files that list cards, in the shapes that people give them."""

from typing import Any

from tts_builder.diagnostics import (
    Diagnostic,
    InputError,
    LocatedDict,
    LocatedText,
    Report,
    Span,
    quoted,
    span_of,
)
from tts_builder.source.yaml_reader import read_yaml
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import check_size
from tts_builder.tables.cells import unify_line_breaks
from tts_builder.tables.columns import field_name, unused
from tts_builder.tables.json_reader import read_json
from tts_builder.tables.worksheets import named_sheet, note_other_sheets

_SHAPE = 'write one entry a card, as in "- {name: Scout, count: 3}"'
_NAMING = words.NAME | words.TITLE
_WRAPPERS = words.CARDS | words.vocabulary("items data rows records entries list")


def list_records(
    text: str, file: str, is_json: bool, wanted: str | None, report: Report
) -> tuple[str | None, dict[str, str], list[LocatedDict]]:
    """Return the key under which the list lay, each field's key as typed, and the entries."""
    if is_json:
        data = read_json(text.replace("\r\n", "\n").replace("\r", "\n"), file, report)
    else:
        data = read_yaml(text.encode("utf-8"), file, report)
    lists = _lists_in(data)
    key = None
    if wanted:
        key = named_sheet(wanted, list(lists), file, "list")
    elif lists:
        key = next((name for name in lists if words.is_one_of(name, _WRAPPERS)), next(iter(lists)))
        note_other_sheets(key, list(lists), file, "list", report)
    entries = _entries(data if key is None else lists[key], file, report)
    columns: dict[str, str] = {}
    fields: dict[str, str] = {}
    for typed in dict.fromkeys(key for entry in entries for key in entry):
        check_size(file, len(entries), len(columns), len(entries) * len(columns))
        name = field_name(typed) or "column"
        # "Cost" and "cost" are one field, but "cost+" and "cost-" are two.
        if name in columns and _spelling(columns[name]) != _spelling(typed):
            name = unused(name, columns)
        columns.setdefault(name, str(typed))
        fields[typed] = name
    return key, columns, [_record(entry, fields, report) for entry in entries]


def _spelling(key: str) -> str:
    return key.strip().casefold().replace(" ", "_")


def _is_card(data: Any) -> bool:
    return isinstance(data, dict) and any(
        isinstance(value, str) and words.is_one_of(key, _NAMING | words.COPIES | words.COUNT)
        for key, value in data.items()
    )


def _lists_in(data: Any, prefix: str = "") -> dict[str, Any]:
    """Return the collections of cards that lie under the keys of `data`."""
    if not isinstance(data, dict):
        return {}
    lists: dict[str, Any] = {}
    for key, value in data.items():
        is_wrapper = len(data) == 1 or words.is_one_of(key, _WRAPPERS)
        if isinstance(value, list):
            if is_wrapper or any(isinstance(entry, dict) for entry in value):
                lists[prefix + key] = value
        elif isinstance(value, dict) and value and not _is_card(value):
            are_mappings = all(isinstance(entry, dict) for entry in value.values())
            if is_wrapper and (inner := _lists_in(value, f"{prefix}{key}.")):
                lists.update(inner)
            elif (
                all(map(_is_card, value.values()))
                or words.is_one_of(key, _WRAPPERS)
                or (is_wrapper and are_mappings)
            ):
                lists[prefix + key] = value
        elif isinstance(value, dict) and words.is_one_of(key, _WRAPPERS):
            lists.update(_lists_in(value, f"{prefix}{key}."))
    if not lists and all(isinstance(value, list) for value in data.values()):
        return {prefix + key: value for key, value in data.items()}
    return lists


def _entries(data: Any, file: str, report: Report) -> list[LocatedDict]:
    if isinstance(data, LocatedDict):
        return [data] if _is_card(data) else [_keyed(key, value) for key, value in data.items()]
    if not isinstance(data, list):
        if not data:
            return []
        raise InputError("this file holds no list of cards", span_of(data) or Span(file), _SHAPE)
    if data and all(isinstance(row, list) for row in data):
        header, *rows = data
        if all(isinstance(key, str) for key in header) and max(map(len, data)) == len(header):
            return [LocatedDict(zip(header, row, strict=False), span_of(row)) for row in rows]
    entries = []
    for entry in data:
        if isinstance(entry, LocatedDict):
            is_keyed = len(entry) == 1 and isinstance(next(iter(entry.values())), dict)
            entries.append(_keyed(*next(iter(entry.items()))) if is_keyed else entry)
        elif isinstance(entry, LocatedText):
            entries.append(LocatedDict({"name": entry}, entry.span))
        else:
            report.error("this entry is a list, not a card", span_of(entry), _SHAPE, cause="entry")
    return [entry for entry in entries if any(map(_plain, entry.values()))]


def _keyed(key: str, value: Any) -> LocatedDict:
    """Return the card written as `Scout: {cost: 1}`, `Scout: 3` or `Scout: Draw a card.`"""
    if not isinstance(value, dict):
        is_count = isinstance(value, str) and value.isdecimal()
        return LocatedDict({"name": key, "count" if is_count else "text": value}, span_of(key))
    is_named = any(words.is_one_of(field, _NAMING) for field in value)
    role = "id" if is_named else "name"
    has_role = role in map(field_name, value)
    return LocatedDict(value if has_role else {role: key, **value}, span_of(key))


def _record(entry: LocatedDict, fields: dict[str, str], report: Report) -> LocatedDict:
    record = LocatedDict(span=entry.span)
    for typed, value in entry.items():
        name = fields[typed]
        if name in record:
            first = next(span_of(key) for key in record if key == name)
            related = (("first given here", first),) if first else ()
            message = f"the key {quoted(typed)} is given twice"
            report.add(Diagnostic("error", message, span_of(typed), "remove one", "", related))
        else:
            record[LocatedText(name, span_of(typed))] = _plain(value)
    return record


def _plain(value: Any) -> Any:
    """Return text as a cell would hold it. A card may be called Null, but null is nothing."""
    if not isinstance(value, LocatedText):
        return value
    is_null = not value.is_quoted and value in ("null", "~")
    text = "" if is_null else unify_line_breaks(value).strip()
    return value if text == value else LocatedText(text, value.span, value.is_quoted)
