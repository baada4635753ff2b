"""Which of the collections in a YAML, JSON or TOML file are read: those asked for, or a guess."""

from collections import Counter
from typing import Any, NamedTuple

from tts_builder.diagnostics import InputError, Span, listed, quoted, span_of
from tts_builder.source.options import ALL, NONE, is_word
from tts_builder.tables.card_groups import (
    Collections,
    KeyTrail,
    groups_in,
    is_card,
    is_under,
    is_wrapper,
    lists_in,
)
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.vocabulary import known_headers
from tts_builder.tables.worksheets import named_sheet, note_other_sheets

HOW_TO_LIST = 'write an entry for each card, as in "- {name: Scout, count: 3}"'


class ChosenCards(NamedTuple):
    sheet: str | None  # The option that makes the same choice.
    collections: Collections


def choose_cards(data: Any, guesser: Guesser) -> ChosenCards:
    chooser, wanted = _ListChooser(data, guesser), guesser.options.sheet
    return chooser.asked_for(wanted) if wanted else chooser.guessed()


def _dotted(trail: KeyTrail) -> str:
    return ".".join(trail)


class _ListChooser:
    def __init__(self, data: Any, guesser: Guesser) -> None:
        self.data, self.guesser = data, guesser
        self.lists, self.groups = lists_in(data), groups_in(data)

    def _under(self, above: KeyTrail) -> Collections:
        """Return the collections there. A list of groups gives way to its groups."""
        plain = {
            trail: cards
            for trail, cards in self.lists.items()
            if not any(is_under(group, trail) for group in self.groups)
        }
        found = plain | self.groups
        return {trail: cards for trail, cards in found.items() if is_under(trail, above)}

    def asked_for(self, wanted: str) -> ChosenCards:
        whole_file: Collections = {(): self.data}
        if (wanted,) not in self.lists:
            if is_word(wanted, NONE):
                return ChosenCards(wanted, whole_file)
            if is_word(wanted, ALL):
                return ChosenCards(wanted, self._under(()) or whole_file)
        above = (trail[: end + 1] for trail in self.groups for end in range(len(trail)))
        trails = {_dotted(trail): trail for trail in (*self.lists, *above)}
        sheet = named_sheet(wanted, list(trails), self.guesser.file, "list")
        return ChosenCards(sheet, self._under(trails[sheet]))

    def guessed(self) -> ChosenCards:
        """Rule: the list that is called "cards" or the like, or else the first."""
        wrappers = [trail for trail in self.lists if is_wrapper(_dotted(trail))]
        trail = first = next(iter(wrappers or self.lists), ())
        outer: Collections = {first: self.lists.get(first, self.data)}
        if self.guesser.is_lone and len(trail) > 1 and not is_wrapper(trail[-1]):
            trail = trail[:-1]  # As in cards.Wind: the lists beside it are groups of one deck.
        inner = self._under(trail)
        has_groups = bool(inner) and inner.keys() != outer.keys()
        if has_groups:
            self._tell_of_groups(trail, inner)
        elif trail:
            self._tell_if_within_a_card(first)
        else:
            _refuse_unless_cards(self.data, self.guesser)
        if trail:
            self._tell_of_the_unread(trail)
        # A game's layouts may be written for the outer entries, so there it takes `sheet`.
        if has_groups and self.guesser.is_lone:
            return ChosenCards(_dotted(trail) or ALL, inner)
        return ChosenCards(_dotted(trail) or None, outer)

    def _tell_of_groups(self, trail: KeyTrail, groups: Collections) -> None:
        guesser, span = self.guesser, Span(self.guesser.file)
        sheets = list(map(_dotted, groups))
        names = listed(map(quoted, sheets), most=6)
        otherwise = "" if trail else f"; for the outer entries, {guesser.option('sheet', NONE)}"
        if guesser.is_lone:
            remedy = f"for only one, {guesser.setting('sheet', sheets[0])}"
            guesser.tell(f"took the cards from {names}", span, remedy + otherwise)
        else:
            message = f"took the outer entries for the cards, though there are cards in {names}"
            remedy = f"for those, {guesser.setting('sheet', _dotted(trail) or ALL)}"
            guesser.ask(message, span, remedy + otherwise)

    def _tell_if_within_a_card(self, trail: KeyTrail) -> None:
        """The file may be one card, and its only list that card's abilities."""
        sheet = _dotted(trail)
        if is_card(self.data) and len(self.lists) == 1 and not is_wrapper(sheet):
            message = f"took the list {quoted(sheet)} for the cards"
            remedy = f"if the whole file is one card, {self.guesser.setting('sheet', NONE)}"
            self.guesser.tell(message, span_of(self.lists[trail]), remedy)

    def _tell_of_the_unread(self, taken: KeyTrail) -> None:
        """Name the other lists, and of the groups outside them only the outermost keys."""
        others = list(self.lists)
        for group in self.groups:
            if not any(is_under(group, trail) for trail in self.lists):
                others.append(group if is_under(taken, group[:1]) else group[:1])
        unread = dict.fromkeys(_dotted(one) for one in others if one and not is_under(one, taken))
        is_merely_first = self.guesser.is_lone and not is_wrapper(taken[-1])
        note_other_sheets(_dotted(taken), list(unread), "list", self.guesser, doubt=is_merely_first)


def _refuse_unless_cards(data: Any, guesser: Guesser) -> None:
    """A mapping from names to cards has no lists beside its mappings, nor keys that only nest."""
    if not isinstance(data, dict) or is_card(data):
        return
    mappings = [value for value in data.values() if isinstance(value, dict)]
    has_lists = any(isinstance(value, list) for value in data.values())
    uses = Counter(key for mapping in mappings for key in mapping)
    are_settings = any(map(_only_nests, mappings)) and max(uses.values()) == 1
    if (has_lists and mappings) or are_settings:
        raise InputError(
            f"this file holds no list of cards, but the keys {listed(map(quoted, data))}",
            Span(guesser.file),
            f"{HOW_TO_LIST}; to make a card of each key, {guesser.setting('sheet', NONE)}",
        )


def _only_nests(mapping: dict[str, Any]) -> bool:
    has_texts = any(isinstance(value, str) for value in mapping.values())
    return bool(mapping) and not has_texts and not known_headers(list(mapping))
