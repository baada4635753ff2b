"""Where in a YAML, JSON or TOML file the cards lie: in one list, in several, or in groups."""

from collections import Counter
from typing import Any

from tts_builder.diagnostics import InputError, Span, listed, quoted, span_of
from tts_builder.source.options import ALL, NONE, is_word
from tts_builder.tables import vocabulary as words
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.vocabulary import is_one_of, known_headers
from tts_builder.tables.worksheets import named_sheet, note_other_sheets

SHAPE = 'write one entry a card, as in "- {name: Scout, count: 3}"'
NAMING = words.NAME | words.TITLE
_WRAPPERS = words.CARDS | words.vocabulary("items data rows records entries list")
_HOLDERS = words.vocabulary("cards cartes karten cartas carte karty карты カード 卡牌")

Groups = dict[str, Any]  # Collections of cards, by the keys that lead to them, joined with dots.


def choose_cards(data: Any, guesser: Guesser) -> tuple[str | None, Groups]:
    """Return what was chosen, as `sheet` would name it, and its collections of cards."""
    wanted, lists, groups = guesser.options.sheet, _lists_in(data), _groups_in(data, "")
    found = {key: lists[key] for key in lists if not _under(groups, key)} | groups
    if wanted and (is_word(wanted, NONE) or is_word(wanted, ALL)) and wanted not in lists:
        return wanted, found if found and is_word(wanted, ALL) else {"": data}
    if wanted:
        steps = [path.split(".") for path in groups if path]
        above = (".".join(path[:end]) for path in steps for end in range(1, len(path) + 1))
        key = named_sheet(wanted, list(dict.fromkeys([*lists, *above])), guesser.file, "list")
        return key, _under(found, key) or {key: lists[key]}
    key = next((key for key in lists if is_one_of(key, _WRAPPERS)), next(iter(lists), ""))
    chosen = {key: lists[key] if lists else data}
    holder, _, last = key.rpartition(".")
    if guesser.is_lone and holder and not is_one_of(last, _WRAPPERS):
        key = holder
    if (inner := _under(found, key)) and inner.keys() != chosen.keys():
        chosen = _opened(key, inner, chosen, guesser)
    elif not lists:
        _refuse_mixed(data, guesser)
    elif is_card(data) and len(lists) == 1 and not is_one_of(key, _WRAPPERS):
        remedy = f"if the whole file is one card, {guesser.setting('sheet', NONE)}"
        guesser.tell(f"took the list {quoted(key)} for the cards", span_of(lists[key]), remedy)
    if key:
        # Rule: a list that is not called "cards" or the like was taken only for coming first.
        is_arbitrary = guesser.is_lone and not is_one_of(key.rpartition(".")[2], _WRAPPERS)
        note_other_sheets(key, _unread(key, lists, groups), "list", guesser, doubt=is_arbitrary)
    return key or (ALL if chosen is inner else None), chosen


def _unread(key: str, lists: Groups, groups: Groups) -> list[str]:
    """Return the other lists, and of the groups beyond those only their outermost keys."""
    deeper = (path for path in groups if not any(_is_under(path, other) for other in lists))
    tops = ((path, path.partition(".")[0]) for path in deeper)
    others = [*lists, *(path if _is_under(key, top) else top for path, top in tops)]
    return [path for path in dict.fromkeys(others) if path and not _is_under(path, key)]


def _opened(key: str, inner: Groups, plain: Groups, guesser: Guesser) -> Groups:
    """A game's layouts may be written for the outer entries, so there it takes `sheet`."""
    names = listed((quoted(path) for path in inner), most=6)
    if guesser.is_lone:
        remedy = f"for only one, {guesser.setting('sheet', next(iter(inner)))}"
        remedy += "" if key else f"; if the outer entries are the cards, give {NONE} there"
        guesser.tell(f"took the cards from {names}", Span(guesser.file), remedy)
        return inner
    message = f"took the outer entries for the cards, though {names} seem to hold cards"
    remedy = f"for those, {guesser.setting('sheet', key or ALL)}"
    guesser.ask(message, Span(guesser.file), remedy + ("" if key else f"; else give {NONE} there"))
    return plain


def _refuse_mixed(data: Any, guesser: Guesser) -> None:
    """A mapping from names to cards has no lists beside its mappings, nor keys that only nest."""
    if not isinstance(data, dict) or is_card(data):
        return
    mappings = [value for value in data.values() if isinstance(value, dict)]
    uses = Counter(key for mapping in mappings for key in mapping)

    def only_nests(mapping: dict[str, Any]) -> bool:
        is_own = all(uses[key] == 1 for key in mapping) and not known_headers(list(mapping))
        return bool(mapping) and is_own and not any(isinstance(v, str) for v in mapping.values())

    has_lists = any(isinstance(value, list) for value in data.values())
    if (has_lists and mappings) or (any(map(only_nests, mappings)) and max(uses.values()) == 1):
        raise InputError(
            f"this file holds no list of cards, but the keys {listed(map(quoted, data))}",
            Span(guesser.file),
            f"{SHAPE}; for a card a key, {guesser.setting('sheet', NONE)}",
        )


def _is_under(path: str, key: str) -> bool:
    return not key or f"{path}.".startswith(f"{key}.")


def _under(groups: Groups, key: str) -> Groups:
    return {path: group for path, group in groups.items() if _is_under(path, key)}


def is_card(data: Any) -> bool:
    return isinstance(data, dict) and any(
        isinstance(value, str) and is_one_of(key, NAMING | words.COPIES | words.COUNT)
        for key, value in data.items()
    )


def cards_held(data: Any) -> Any:
    """Return what a mapping has under a key such as "cards", if that is more mappings."""
    for key, value in data.items() if isinstance(data, dict) else ():
        if not isinstance(value, str) and "".join(words.words_of(key)) in _HOLDERS:
            entries = value.values() if isinstance(value, dict) else value
            if any(isinstance(entry, dict) for entry in entries):
                return value
    return None


def _lists_in(data: Any, prefix: str = "") -> Groups:
    """Return the lists that lie right under the keys of `data`, or under words such as "data"."""
    if not isinstance(data, dict) or is_by_column(data):
        return {}
    lists: Groups = {}
    for key, value in data.items():
        is_wrapper = len(data) == 1 or is_one_of(key, _WRAPPERS)
        if isinstance(value, list):
            if is_wrapper or any(isinstance(entry, dict) for entry in value):
                lists[prefix + key] = value
        elif isinstance(value, dict) and value and not is_card(value):
            are_mappings = all(isinstance(entry, dict) for entry in value.values())
            if is_wrapper and (inner := _lists_in(value, f"{prefix}{key}.")):
                lists.update(inner)
            elif (
                all(map(is_card, value.values()))
                or is_one_of(key, _WRAPPERS)
                or (is_wrapper and are_mappings)
            ):
                lists[prefix + key] = value
        elif isinstance(value, dict) and is_one_of(key, _WRAPPERS):
            lists.update(_lists_in(value, f"{prefix}{key}."))
    if not lists and all(isinstance(value, list) for value in data.values()):
        return {prefix + key: value for key, value in data.items()}
    return lists


def is_by_column(data: Any) -> bool:
    """Rule: lists of one length, under keys of which one is "name", are a table's columns."""
    if not isinstance(data, dict) or not all(isinstance(value, list) for value in data.values()):
        return False
    is_named = any(
        is_one_of(key, NAMING) and all(isinstance(v, str) for v in data[key]) for key in data
    )
    return is_named and len(data) > 1 and len(set(map(len, data.values()))) == 1


def _groups_in(data: Any, path: str) -> Groups:
    """Return the collections of cards at any depth."""
    if isinstance(data, list):
        parts = [_as_group(entry, number) for number, entry in enumerate(data, 1)]
        if not parts or not all(parts):
            return {path: data} if any(map(_is_record, data)) else {}
        groups: Groups = {}
        for name, cards in (part for part in parts if part):
            own = f"{path}.{name}".lstrip(".")
            own += f" {len(groups) + 1}" * (own in groups)  # Two groups may share a name.
            groups |= _groups_in(cards, own) or {own: cards}
        return groups
    if not isinstance(data, dict):
        return {}
    held = cards_held(data)
    inner = {f"{path}.{key}".lstrip("."): value for key, value in data.items()}
    if held is not None and path:
        own = next(own for own in inner if inner[own] is held)
        return _groups_in(held, own) or {own: held}
    if _are_groups_of_names(list(data.values())):
        return inner
    if held is None and (_is_keyed(data) or (path and _is_ranked(data))):
        return {path: data}
    if path and is_card(data):
        return {}
    return {p: cards for own in inner for p, cards in _groups_in(inner[own], own).items()}


def _as_group(entry: Any, number: int) -> tuple[str, Any] | None:
    """Return the name and cards of `{name: Red, cards: [...]}` or `{Red: [...]}` or `[...]`."""
    if isinstance(entry, list) and entry and all(map(_is_record, entry)):
        return str(number), entry
    for key, value in entry.items() if isinstance(entry, dict) else ():
        if value and not isinstance(value, str) and "".join(words.words_of(key)) in _HOLDERS:
            texts = {other: text for other, text in entry.items() if isinstance(text, str)}
            names = [text for other, text in texts.items() if is_one_of(other, NAMING)]
            return next(iter([*names, *texts.values(), str(number)])), value
        if len(entry) == 1 and isinstance(value, list) and any(map(_is_record, value)):
            return key, value
    return None


def _is_record(data: Any) -> bool:
    """Rule: a card's keys include a usual header, and it holds no cards itself."""
    return isinstance(data, dict) and known_headers(list(data)) > 0 and cards_held(data) is None


def _is_keyed(data: dict[str, Any]) -> bool:
    """Rule: most of a mapping's values are cards, and one "cost" among a card's keys is not."""
    records = [value for value in data.values() if _is_record(value)]
    has_texts = all(any(isinstance(v, str) for v in record.values()) for record in records[:1])
    return (
        len(records) * 2 > len(data)
        and has_texts
        and not known_headers(list(data)) * 2 >= len(data)
    )


def _is_ranked(data: dict[str, Any]) -> bool:
    """Rule: a suit gives a sentence for each rank."""
    are_sentences = all(isinstance(text, str) and text.count(" ") > 1 for text in data.values())
    return are_sentences and sum(key.isdecimal() for key in data) * 2 > len(data) > 1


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
