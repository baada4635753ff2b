"""The entries of YAML, JSON and TOML files, in the shapes that people give them."""

from collections import Counter
from typing import Any

from tts_builder.diagnostics import InputError, LocatedDict, LocatedText, Span, quoted, span_of
from tts_builder.source.options import NONE
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_groups import KeyTrail, is_by_column, is_card
from tts_builder.tables.card_list import Records, row_number
from tts_builder.tables.columns import field_name
from tts_builder.tables.deck_list import counted_entries
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.list_choice import HOW_TO_LIST, choose_cards
from tts_builder.tables.records import as_cell, in_group, records_of

_SAMPLE_ENTRIES = 20
_SETTINGS = frozenset(
    ("$schema", "author", "date", "description", "language", "license", "name", "title", "version")
)
_NAMES_OF_SETTINGS = ("default", "defaults", "meta")


def list_records(data: Any, guesser: Guesser) -> Records:
    sheet, collections = choose_cards(data, guesser)
    if len(collections) == 1:
        (cards,) = collections.values()
        entries = entries_of(cards, guesser)
        _ask_about_strays(entries, guesser)
    else:
        entries = [
            in_group(entry, LocatedText(label, entry.span, True))
            for label, cards in zip(_labels(list(collections)), collections.values(), strict=True)
            for entry in entries_of(cards, guesser)
        ]
    return records_of(entries, guesser)._replace(sheet=sheet)


def _labels(trails: list[KeyTrail]) -> list[str]:
    """Return what tells the groups apart: "Wind" for suits.Wind beside suits.Rain."""
    trails = [trail[:-1] if trail[1:] and trail[-1] == "cards" else trail for trail in trails]
    while all(len(trail) > 1 and trail[0] == trails[0][0] for trail in trails):
        trails = [trail[1:] for trail in trails]
    return [" ".join(trail).replace("_", " ") for trail in trails]


def entries_of(data: Any, guesser: Guesser) -> list[LocatedDict]:
    """Return a mapping for each card of one collection."""
    if is_by_column(data):
        rows = zip(*data.values(), strict=True)
        return [LocatedDict(zip(data, row, strict=True), span_of(row[0])) for row in rows]
    if isinstance(data, LocatedDict):
        return _mapping_entries(data, guesser)
    if not data:
        return []
    if not isinstance(data, list):
        span = span_of(data) or Span(guesser.file)
        raise InputError("this file holds no list of cards", span, HOW_TO_LIST)
    if _are_rows_under_a_header(data):
        return _row_entries(data, guesser)
    are_texts = all(isinstance(entry, LocatedText) for entry in data)
    if are_texts and (counted := counted_entries(data, guesser)):
        return counted
    return _list_entries(data, guesser)


def _are_rows_under_a_header(entries: list[Any]) -> bool:
    if not all(isinstance(row, list) for row in entries):
        return False
    header = entries[0]
    return all(isinstance(key, str) for key in header) and max(map(len, entries)) == len(header)


def _row_entries(rows: list[Any], guesser: Guesser) -> list[LocatedDict]:
    header, *body = rows
    if not words.known_headers(header):
        remedy = 'if it is a card, put a list such as ["name", "text"] before it'
        guesser.ask("took the first list for the header", span_of(header), remedy)
    return [LocatedDict(zip(header, row, strict=False), span_of(row)) for row in body]


def _list_entries(entries: list[Any], guesser: Guesser) -> list[LocatedDict]:
    cards, are_keys_names = [], _are_keys_names(entries[:_SAMPLE_ENTRIES])
    for entry in entries:
        if isinstance(entry, LocatedText):
            cards.append(LocatedDict({"name": entry}, entry.span))
        elif not isinstance(entry, LocatedDict):
            message = "this entry is a list, not a card"
            guesser.report.error(message, span_of(entry), HOW_TO_LIST, cause="entry")
        elif len(entry) == 1:
            cards.append(_one_key_entry(entry, are_keys_names))
        else:
            cards.append(unwrapped(entry) if guesser.is_lone else entry)
    return [card for card in cards if any(map(as_cell, card.values()))]


def _are_keys_names(entries: list[Any]) -> bool:
    """Rule: each entry has one key, no two have the same, and none is a usual header."""
    keys = [key for one in entries if isinstance(one, dict) and len(one) == 1 for key in one]
    return len(set(keys)) == len(entries) > 1 and not words.known_headers(keys)


def _one_key_entry(entry: LocatedDict, are_keys_names: bool) -> LocatedDict:
    """The key is the card's name in `- Scout: {cost: 1}`, and may be so in `- Scout: 3`."""
    ((key, value),) = entry.items()
    if isinstance(value, dict):
        is_name = not words.is_one_of(key, words.NAMING)
    else:
        is_name = are_keys_names and isinstance(value, str)
    return _named(key, value) if is_name else entry


def unwrapped(card: LocatedDict) -> LocatedDict:
    """Take the fields out of `card: {name: Scout}`."""
    for key, fields in card.items():
        if is_card(fields) and words.words_of(key) == ("card",):
            beside = {other: value for other, value in card.items() if other != key}
            return LocatedDict(fields | beside, card.span)
    return card


def _mapping_entries(data: LocatedDict, guesser: Guesser) -> list[LocatedDict]:
    """Return the one card that a mapping is, or a card for each key but for settings."""
    mappings = [value for value in data.values() if isinstance(value, dict)]
    settings = [key for key in data if key in _SETTINGS and isinstance(data[key], str)]
    has_settings = len(mappings) > 1 and len(mappings) + len(settings) == len(data)
    is_a_named_deck = has_settings and bool(mappings[0].keys() & mappings[1].keys())
    if is_card(data) and not is_a_named_deck:
        if not all(isinstance(value, str) for value in data.values()):
            message = "took this whole mapping for one card"
            remedy = f"if it holds several, {HOW_TO_LIST}"
            guesser.tell(message, data.span, remedy, doubt=guesser.is_lone)
        return [data]
    left_out = settings if has_settings and guesser.may_leave_out else []
    for key in left_out:
        remedy = f"if it is a card, {guesser.setting('skip', NONE)}"
        guesser.tell(f"{quoted(key)} is left out as a setting", span_of(key), remedy, cause="key")
    return [_named(key, value) for key, value in data.items() if key not in left_out]


def _named(key: str, value: Any) -> LocatedDict:
    """Return the card written as `Scout: {cost: 1}`, `Scout: 3` or `Scout: Draw a card.`"""
    if not isinstance(value, dict):
        is_count = isinstance(value, str) and value.isdecimal()
        return LocatedDict({"name": key, "count" if is_count else "text": value}, span_of(key))
    has_name = any(words.is_one_of(field, words.NAMING) for field in value)
    role = "id" if has_name else "name"
    has_role = role in map(field_name, value)
    return LocatedDict(value if has_role else {role: key, **value}, span_of(key))


def _ask_about_strays(entries: list[LocatedDict], guesser: Guesser) -> None:
    """Settings among the cards, such as "defaults", have fields that no card has."""
    if len(entries) < 3 or not guesser.may_leave_out:
        return
    uses = Counter(key.casefold() for entry in entries for key in entry)
    for entry in entries:
        name, line = entry.get("name"), row_number(entry.span)
        # A key that was made for the entry, and not typed, has no place.
        typed = [key.casefold() for key in entry if isinstance(key, LocatedText)]
        shares_no_key = bool(typed) and all(uses[key] == 1 for key in typed)
        is_setting = str(name).lstrip("_.").lower() in _NAMES_OF_SETTINGS
        if (is_setting or shares_no_key) and not guesser.is_skipped(line, name):
            message = "this entry is unlike the others: is it a card?"
            remedy = guesser.either("skip", NONE, line)
            guesser.tell(message, entry.span, remedy, doubt=guesser.is_lone, cause="stray")
