"""Where in a YAML, JSON or TOML file cards lie: in lists at its top, or in groups at any depth."""

from collections import Counter
from typing import Any

from tts_builder.tables import vocabulary as words
from tts_builder.tables.vocabulary import is_one_of, known_headers

_WRAPPERS = words.CARDS | words.vocabulary("items data rows records entries list")

KeyTrail = tuple[str, ...]  # The keys that lead to a value. The whole file has none.
Collections = dict[KeyTrail, Any]  # Each is a list of cards, or a mapping from their names.


def is_under(trail: KeyTrail, above: KeyTrail) -> bool:
    return trail[: len(above)] == above


def is_wrapper(key: str) -> bool:
    """Return whether `key` only says that data follows, as "cards" and "rows" do."""
    return is_one_of(key, _WRAPPERS)


def is_card(data: Any) -> bool:
    """Rule: it has a name or a count."""
    return isinstance(data, dict) and any(
        isinstance(value, str) and is_one_of(key, words.NAMING | words.COUNTING)
        for key, value in data.items()
    )


def is_by_column(data: Any) -> bool:
    """Rule: lists of one length, under keys of which one is "name", are a table's columns."""
    if not isinstance(data, dict) or not _are_all(list, data):
        return False
    has_names = any(
        is_one_of(key, words.NAMING) and all(isinstance(cell, str) for cell in column)
        for key, column in data.items()
    )
    return has_names and len(data) > 1 and len(set(map(len, data.values()))) == 1


def cards_held(data: Any) -> Any:
    """Return what a mapping has under a key such as "cards", if that is more mappings."""
    key = _key_of_cards(data) if isinstance(data, dict) else None
    return data[key] if key else None


def _key_of_cards(mapping: dict[str, Any]) -> str | None:
    keys = (key for key, value in mapping.items() if _says_cards(key) and _holds_mappings(value))
    return next(keys, None)


def _says_cards(key: str) -> bool:
    return "".join(words.words_of(key)) in words.CARD_PLURALS


def _holds_mappings(value: Any) -> bool:
    entries = value.values() if isinstance(value, dict) else value
    return not isinstance(value, str) and any(isinstance(entry, dict) for entry in entries)


def _are_all(kind: type, mapping: dict[str, Any]) -> bool:
    return all(isinstance(value, kind) for value in mapping.values())


def lists_in(data: Any, trail: KeyTrail = ()) -> Collections:
    """Return the collections that lie right under the keys of `data`, or under wrappers."""
    if not isinstance(data, dict) or is_by_column(data):
        return {}
    lists: Collections = {}
    for key, value in data.items():
        lists |= _lists_at((*trail, key), value, is_only_key=len(data) == 1)
    if not lists and _are_all(list, data):
        return {(*trail, key): value for key, value in data.items()}
    return lists


def _lists_at(trail: KeyTrail, value: Any, *, is_only_key: bool) -> Collections:
    is_named_for_data = is_wrapper(trail[-1])
    may_wrap = is_named_for_data or is_only_key
    if isinstance(value, list):
        return {trail: value} if may_wrap or _holds_mappings(value) else {}
    if not isinstance(value, dict):
        return {}
    if not value or is_card(value):  # The deck itself may have a name.
        return lists_in(value, trail) if is_named_for_data else {}
    if may_wrap and (inner := lists_in(value, trail)):
        return inner
    holds_cards = all(map(is_card, value.values())) or (is_only_key and _are_all(dict, value))
    return {trail: value} if is_named_for_data or holds_cards else {}


def groups_in(data: Any, trail: KeyTrail = ()) -> Collections:
    """Return the collections of cards at any depth."""
    if isinstance(data, list):
        return _groups_in_list(data, trail)
    return _groups_in_mapping(data, trail) if isinstance(data, dict) else {}


def _groups_in_list(entries: list[Any], trail: KeyTrail) -> Collections:
    """Either each entry is a group, or the list itself is one."""
    named = [group for n, entry in enumerate(entries, 1) if (group := _as_group(entry, n))]
    if len(named) < len(entries):
        return {trail: entries} if any(map(_is_record, entries)) else {}
    groups: Collections = {}
    taken = set()
    for number, (name, cards) in enumerate(named, 1):
        while name in taken:  # Two groups may share a name.
            name = f"{name} {number}"
        taken.add(name)
        groups |= _groups_or_itself(cards, (*trail, name))
    return groups


def _groups_in_mapping(mapping: dict[str, Any], trail: KeyTrail) -> Collections:
    is_nested, key_of_cards = bool(trail), _key_of_cards(mapping)
    if key_of_cards and is_nested:
        return _groups_or_itself(mapping[key_of_cards], (*trail, key_of_cards))
    if _are_groups_of_names(list(mapping.values())):
        return {(*trail, key): value for key, value in mapping.items()}
    if not key_of_cards and (_is_keyed_by_name(mapping) or (is_nested and _is_ranked(mapping))):
        return {trail: mapping}
    if is_nested and is_card(mapping):
        return {}
    groups: Collections = {}
    for key, value in mapping.items():
        groups |= groups_in(value, (*trail, key))
    return groups


def _groups_or_itself(cards: Any, trail: KeyTrail) -> Collections:
    return groups_in(cards, trail) or {trail: cards}


def _as_group(entry: Any, number: int) -> tuple[str, Any] | None:
    """Return the name and cards of `{name: Red, cards: [...]}` or `{Red: [...]}` or `[...]`."""
    if isinstance(entry, list) and entry and all(map(_is_record, entry)):
        return str(number), entry
    if not isinstance(entry, dict):
        return None
    for key, value in entry.items():
        if value and not isinstance(value, str) and _says_cards(key):
            return _name_of_group(entry) or str(number), value
        if len(entry) == 1 and isinstance(value, list) and any(map(_is_record, value)):
            return key, value
    return None


def _name_of_group(group: dict[str, Any]) -> str:
    """Return its name, or else its first text."""
    texts = {key: text for key, text in group.items() if isinstance(text, str)}
    names = [text for key, text in texts.items() if is_one_of(key, words.NAMING)]
    return next(iter(names or texts.values()), "")


def _is_record(data: Any) -> bool:
    """Rule: a card's keys include a usual header, and it holds no cards itself."""
    return isinstance(data, dict) and known_headers(list(data)) > 0 and not _key_of_cards(data)


def _is_keyed_by_name(mapping: dict[str, Any]) -> bool:
    """Rule: most of its values are cards, and few of its keys are usual headers such as "cost"."""
    records = list(filter(_is_record, mapping.values()))
    if len(records) * 2 <= len(mapping):
        return False
    has_texts = any(isinstance(value, str) for value in records[0].values())
    return has_texts and known_headers(list(mapping)) * 2 < len(mapping)


def _is_ranked(mapping: dict[str, Any]) -> bool:
    """Rule: a suit gives a sentence for each rank."""
    are_sentences = all(isinstance(text, str) and text.count(" ") > 1 for text in mapping.values())
    return are_sentences and sum(key.isdecimal() for key in mapping) * 2 > len(mapping) > 1


def _are_groups_of_names(values: list[Any]) -> bool:
    """Rule: under each key stand names, with a count, a text or fields, and none recurs."""
    if len(values) < 2 or not all(isinstance(value, dict) and value for value in values):
        return False
    names = Counter(name for value in values for name in value)
    if max(names.values()) > 1 or len(names) <= len(values) or known_headers(list(names)):
        return False
    cards = [card for value in values for card in value.values()]
    if all(isinstance(card, str) for card in cards):
        return all(name[:1].isupper() for name in names)
    return all(isinstance(card, dict) and card.keys() & cards[0].keys() for card in cards)
