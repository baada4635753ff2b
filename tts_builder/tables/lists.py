"""Entries of YAML, JSON and TOML files as records, in the shapes that people give them."""

from collections import Counter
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
from tts_builder.source.options import NONE
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_groups import NAMING, SHAPE, choose_cards, is_by_column, is_card
from tts_builder.tables.card_list import Records, check_size, row_number
from tts_builder.tables.cells import unify_line_breaks
from tts_builder.tables.columns import field_name, unused
from tts_builder.tables.deck_list import counted_entries
from tts_builder.tables.guessing import Guesser

_SETTINGS = frozenset(
    ("$schema", "author", "date", "description", "language", "license", "name", "title", "version")
)


def list_records(data: Any, guesser: Guesser) -> Records:
    chosen, groups = choose_cards(data, guesser)
    labels = _group_labels(list(groups))
    entries = [
        in_group(entry, LocatedText(label, entry.span, True)) if len(groups) > 1 else entry
        for label, group in zip(labels, groups.values(), strict=True)
        for entry in entries_of(group, guesser)
    ]
    if len(groups) == 1:
        _ask_about_strays(entries, guesser)
    return records_of(entries, guesser)._replace(sheet=chosen)


def _group_labels(paths: list[str]) -> list[str]:
    """Return what tells the groups apart: "Wind" for suits.Wind beside suits.Rain."""
    steps = [path.removesuffix(".cards").split(".") for path in paths]
    while all(len(path) > 1 and path[0] == steps[0][0] for path in steps):
        steps = [path[1:] for path in steps]
    return [" ".join(path).replace("_", " ") for path in steps]


class _Group(str):
    """A key that no file has: it gives the group that an entry stood in."""


def in_group(entry: LocatedDict, group: str) -> LocatedDict:
    return LocatedDict({**entry, _Group(unused("group", entry)): group}, entry.span)


def records_of(entries: list[LocatedDict], guesser: Guesser) -> Records:
    columns: dict[str, str] = {}
    fields: dict[str, str] = {}
    for typed in dict.fromkeys(key for entry in entries for key in entry):
        check_size(guesser.file, len(entries), len(columns), len(entries) * len(columns))
        name = field_name(typed) or "column"
        # "Cost" and "cost" are one field, but "cost+" and "cost-" are two.
        if name in columns and _spelling(columns[name]) != _spelling(typed):
            name = unused(name, columns)
        columns.setdefault(name, str(typed))
        fields[typed] = name
    group = next((name for typed, name in fields.items() if isinstance(typed, _Group)), None)
    rows = [_record(entry, fields, guesser.report) for entry in entries]
    return Records(columns, rows, group_field=group)


def _spelling(key: str) -> str:
    return key.strip().casefold().replace(" ", "_")


def entries_of(data: Any, guesser: Guesser) -> list[LocatedDict]:
    if is_by_column(data):
        rows = zip(*data.values(), strict=True)
        return [LocatedDict(zip(data, row, strict=True), span_of(row[0])) for row in rows]
    if isinstance(data, LocatedDict):
        return _mapping_entries(data, guesser)
    if not isinstance(data, list):
        if not data:
            return []
        span = span_of(data) or Span(guesser.file)
        raise InputError("this file holds no list of cards", span, SHAPE)
    if data and all(isinstance(row, list) for row in data):
        header, *body = data
        if all(isinstance(key, str) for key in header) and max(map(len, data)) == len(header):
            if not words.known_headers(header):
                remedy = 'if it is a card, put a list such as ["name", "text"] before it'
                guesser.ask("took the first list for the header", span_of(header), remedy)
            return [LocatedDict(zip(header, row, strict=False), span_of(row)) for row in body]
    are_texts = data and all(isinstance(entry, LocatedText) for entry in data)
    if are_texts and (lines := counted_entries(data, guesser)):
        return lines
    entries = []
    for entry in data:
        if isinstance(entry, LocatedDict):
            entry = unwrapped(entry) if guesser.is_lone and len(entry) > 1 else entry
            is_keyed = len(entry) == 1 and _is_named_by_key(*next(iter(entry.items())), data)
            entries.append(_keyed(*next(iter(entry.items()))) if is_keyed else entry)
        elif isinstance(entry, LocatedText):
            entries.append(LocatedDict({"name": entry}, entry.span))
        else:
            message = "this entry is a list, not a card"
            guesser.report.error(message, span_of(entry), SHAPE, cause="entry")
    return [entry for entry in entries if any(map(_plain, entry.values()))]


def unwrapped(card: LocatedDict) -> LocatedDict:
    """Take the fields out of `card: {name: Scout}`."""
    for key, value in card.items():
        if is_card(value) and words.words_of(key) == ("card",):
            return LocatedDict({**value, **{k: card[k] for k in card if k != key}}, card.span)
    return card


def _is_named_by_key(key: str, value: Any, entries: list[Any]) -> bool:
    """`- Scout: {cost: 1}` is, and so is `- Scout: 3` where the first entries' keys differ."""
    if isinstance(value, dict):
        return not words.is_one_of(key, NAMING)
    keys = [next(iter(e)) for e in entries[:20] if isinstance(e, dict) and len(e) == 1]
    are_names = len(set(keys)) == len(entries[:20]) > 1 and not words.known_headers(keys)
    return are_names and isinstance(value, str)


def _mapping_entries(data: LocatedDict, guesser: Guesser) -> list[LocatedDict]:
    """Return the one card that a mapping is, or a card for each key but for settings."""
    mappings = [value for value in data.values() if isinstance(value, dict)]
    settings = [key for key in data if key in _SETTINGS and isinstance(data[key], str)]
    has_settings = len(mappings) > 1 and len(mappings) + len(settings) == len(data)
    if is_card(data) and not (has_settings and mappings[0].keys() & mappings[1].keys()):
        if not all(isinstance(value, str) for value in data.values()):
            remedy = f"if it holds several, {SHAPE}"
            guesser.tell(
                "took this whole mapping for one card", data.span, remedy, doubt=guesser.is_lone
            )
        return [data]
    left_out = settings if has_settings and guesser.may_leave_out else []
    for key in left_out:
        remedy = f"if it is a card, {guesser.setting('skip', NONE)}"
        guesser.tell(f"{quoted(key)} is left out as a setting", span_of(key), remedy, cause="key")
    return [_keyed(key, value) for key, value in data.items() if key not in left_out]


def _ask_about_strays(entries: list[LocatedDict], guesser: Guesser) -> None:
    """Settings among the cards, such as "defaults", have fields that no card has."""
    uses = Counter(key.casefold() for entry in entries for key in entry)
    for entry in entries if len(entries) > 2 and guesser.may_leave_out else ():
        # A key that was made for the entry, and not typed, has no place.
        typed = [key.casefold() for key in entry if isinstance(key, LocatedText)]
        is_setting = str(entry.get("name")).lstrip("_.").lower() in ("default", "defaults", "meta")
        is_stray = is_setting or (typed and all(uses[key] == 1 for key in typed))
        if is_stray and not guesser.is_skipped(row_number(entry.span), entry.get("name")):
            remedy = f"if not, {guesser.setting('skip', row_number(entry.span))}"
            remedy += f"; if so, {guesser.setting('skip', NONE)}"
            message = "this entry is unlike the others: is it a card?"
            guesser.tell(message, entry.span, remedy, doubt=guesser.is_lone, cause="stray")


def _keyed(key: str, value: Any) -> LocatedDict:
    """Return the card written as `Scout: {cost: 1}`, `Scout: 3` or `Scout: Draw a card.`"""
    if not isinstance(value, dict):
        is_count = isinstance(value, str) and value.isdecimal()
        return LocatedDict({"name": key, "count" if is_count else "text": value}, span_of(key))
    is_named = any(words.is_one_of(field, NAMING) for field in value)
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
