"""What differs between two records."""

import difflib
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tts_builder.errata.facts import OPAQUE
from tts_builder.loading.matching import match
from tts_builder.loading.released_ids import is_made_from, recorded_content
from tts_builder.saves.release_record import ItemRecord, Record

Pairs = dict[str, tuple[Any, Any]]  # The old and the new value, by name.


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> Pairs:
    pairs = {name: (old.get(name, ""), new.get(name, "")) for name in {**old, **new}}
    return {name: pair for name, pair in pairs.items() if repr(pair[0]) != repr(pair[1])}


@dataclass(frozen=True, slots=True)
class Change:
    """One item, added (no `old`), removed (no `new`) or changed."""

    key: str
    old: ItemRecord | None
    new: ItemRecord | None
    former_key: str | None = None

    @property
    def item(self) -> ItemRecord:
        item = self.new or self.old
        assert item
        return item

    @property
    def name(self) -> str:
        return " ".join(str(self.item.fields.get("name") or self.key.partition("/")[2]).split())

    @property
    def component(self) -> str:
        return self.key.partition("/")[0]

    @property
    def fields(self) -> Pairs:
        return _differing(*(side.fields if side else {} for side in (self.old, self.new)))

    @property
    def traits(self) -> Pairs:
        """With the tooltip. A legacy record has none to compare."""
        if not (self.old and self.new and self.old.traits and self.new.traits):
            return {}
        return _differing(*({**one.traits, "tooltip": one.tooltip} for one in (self.old, self.new)))

    @property
    def sides(self) -> dict[int, Pairs]:
        """A die's sides that differ, by number, with the fields in which they do."""
        both = zip(self.old.sides, self.new.sides, strict=False) if self.old and self.new else ()
        return {n: _differing(a.fields, b.fields) for n, (a, b) in enumerate(both, 1) if a != b}

    @property
    def has_new_face(self) -> bool:
        return not (self.old and self.new) or self.old.face != self.new.face

    @property
    def has_new_back(self) -> bool:
        """Not where it only repeats the face."""
        is_own = any(one.back != one.face for one in (self.old, self.new) if one)
        return bool(self.old and self.new and self.old.back != self.new.back and is_own)

    @property
    def counts(self) -> tuple[int, int]:
        return self.old.count if self.old else 0, self.new.count if self.new else 0

    @property
    def has_new_look(self) -> bool:
        return not (self.old and self.new) or self.old.look != self.new.look

    def to_json(self) -> dict[str, Any]:
        component, _, item_id = self.key.partition("/")
        entry: dict[str, Any] = {"component": component, "id": item_id, "name": self.name}
        if not (self.old and self.new):
            return entry | {"count": self.item.count, "fields": self.item.fields}
        entry["fields"] = _as_json(self.fields)
        entry["look"] = self.has_new_look
        if self.old.count != self.new.count:
            entry["count"] = {"old": self.old.count, "new": self.new.count}
        entry |= _as_json(self.traits)
        if self.has_new_back:
            entry["back"] = True
        if self.sides:
            entry["sides"] = {str(number): _as_json(own) for number, own in self.sides.items()}
        if self.former_key:
            entry["was"] = self.former_key.partition("/")[2]
        return entry


def _as_json(pairs: Pairs) -> dict[str, Any]:
    return {name: {"old": old, "new": new} for name, (old, new) in pairs.items()}


@dataclass(frozen=True, slots=True)
class Difference:
    """In one language."""

    old: Record
    new: Record
    language: str
    added: list[Change]
    removed: list[Change]
    changed: list[Change]
    setup: list[tuple[str, str]]  # "+" or "-", and a line.
    notebook: list[str]  # The ids of pages that differ.
    facts: Pairs

    def __bool__(self) -> bool:
        return any(self.to_json().values())

    def to_json(self) -> dict[str, Any]:
        groups = {"added": self.added, "removed": self.removed, "changed": self.changed}
        return {
            **{name: [change.to_json() for change in group] for name, group in groups.items()},
            "setup": [f"{sign} {line}" for sign, line in self.setup],
            "notebook": self.notebook,
            **({"game": _as_json(self.facts)} if self.facts else {}),
        }

    def beyond(self, source: "Difference") -> "Difference":
        """Return what is left to say in this language, once that of the source has been said."""
        told = {change.key: change for change in source.changed}

        def is_own(change: Change) -> bool:
            return _gist(change) != _gist(told.get(change.key)) or bool(
                change.has_new_look and not told[change.key].has_new_look
            )

        facts = {
            key: pair
            for key, pair in self.facts.items()
            if key not in source.facts
            or (pair != source.facts[key] and not "".join(pair).startswith(OPAQUE))
        }
        pages = [
            page
            for page in self.notebook
            if page not in source.notebook or {f"text {page}", f"page {page}"} & facts.keys()
        ]
        changed = list(filter(is_own, self.changed))
        return Difference(self.old, self.new, self.language, [], [], changed, [], pages, facts)


def _gist(change: Change | None) -> object:
    if not change:
        return None
    tooltip = None if change.fields else change.traits.get("tooltip")
    return change.fields, change.sides, tooltip, change.has_new_back


def _changes(
    old: Mapping[str, ItemRecord], new: Mapping[str, ItemRecord], formers: Mapping[str, str]
) -> list[Change]:
    changes = []
    for key, item in new.items():
        former = formers.get(key)
        changes.append(Change(key, old.get(former or ""), item, None if former == key else former))
    kept = set(formers.values())
    return changes + [Change(key, item, None) for key, item in old.items() if key not in kept]


def _former_keys(old: Record, new: Record) -> dict[str, str]:
    """Return the keys that the items of a release had in the one before."""
    formers, gone = {}, old.items.keys() - new.items.keys()
    for key, item in new.items.items():
        declared = (f"{key.partition('/')[0]}/{was}" for was in item.was)
        if key in old.items:
            formers[key] = key
        elif former := next((one for one in declared if one in gone), None):
            formers[key] = former
            gone.remove(former)
    if new.is_legacy:
        for name in {key.partition("/")[0] for key in new.items}:
            formers = _matched_by_content(name, old, new, formers)
    return formers


def _matched_by_content(
    component: str, old: Record, new: Record, formers: Mapping[str, str]
) -> dict[str, str]:
    """Return `formers` put right where an id that was made from a name has shifted."""
    before, after = (
        [f"{component}/{i}" for i in one.of_component(component)] for one in (old, new)
    )
    rows = [recorded_content(new.items[key]) for key in after]
    indexes = {key: index for index, key in enumerate(before)}
    known = {
        number: indexes[formers[key]]
        for number, key in enumerate(after)
        if key in formers
        and (formers[key] != key or not is_made_from(key.partition("/")[2], rows[number].name))
    }
    found = match([recorded_content(old.items[key]) for key in before], rows, known).pairs
    others = {key: former for key, former in formers.items() if former not in indexes}
    return others | {after[number]: before[index] for number, index in found.items()}


def _changes_along(records: Sequence[Record], language: str) -> list[Change]:
    """Return each item of the last record beside what it was in the first."""
    formers = {key: key for key in records[0].items}
    lost: dict[str, str] = {}  # An item may leave the game, and come back.
    is_backwards = records[0].number > records[-1].number > 0
    for old, new in itertools.pairwise(records):
        if is_backwards:
            step = {former: key for key, former in _former_keys(new, old).items()}
        else:
            step = _former_keys(old, new)
        kept = set(step.values())
        lost |= {key: first for key, first in formers.items() if key not in kept}
        formers = {key: formers[former] for key, former in step.items() if former in formers}
        formers |= {key: lost.pop(key) for key in new.items.keys() - step.keys() if key in lost}
    return _changes(records[0].in_language(language), records[-1].in_language(language), formers)


def compare(records: Sequence[Record], language: str) -> Difference:
    """Compare the first with the last. Those between them tell which item became which."""
    old, new, pairs = records[0], records[-1], _changes_along(records, language)
    steps = difflib.SequenceMatcher(None, old.setup, new.setup, autojunk=False).get_opcodes()
    before, after = old.notebook_in(language), new.notebook_in(language)
    facts = _facts(old, new, language)
    return Difference(
        old,
        new,
        language,
        added=[pair for pair in pairs if not pair.old],
        removed=[pair for pair in pairs if not pair.new],
        changed=[pair for pair in pairs if pair.old and pair.new and _differs(pair)],
        setup=[
            (sign, line)
            for kind, a, b, c, d in steps
            if kind != "equal"
            for sign, lines in (("-", old.setup[a:b]), ("+", new.setup[c:d]))
            for line in lines
        ],
        notebook=[
            page
            for page in before | after
            if before.get(page) != after.get(page) or f"page {page}" in facts
        ],
        facts=facts,
    )


def _facts(old: Record, new: Record, language: str) -> Pairs:
    if old.is_legacy or new.is_legacy:
        is_source = language == old.language == new.language
        return _differing({"name": old.name}, {"name": new.name}) if is_source else {}
    before, after = old.facts_in(language), new.facts_in(language)
    # Of a component that came or went, its items tell.
    one_sided = {k.partition(" ")[2] for k in before.keys() ^ after.keys() if k.startswith("kind ")}
    return {
        key: pair
        for key, pair in _differing(before, after).items()
        if key.partition(" ")[2] not in one_sided or key.startswith(("word ", "page ", "text "))
    }


def _differs(pair: Change) -> bool:
    # An id that has only shifted among namesakes is no change.
    is_renamed = pair.former_key and pair.former_key.partition("/")[2] in pair.item.was
    is_recounted = len(set(pair.counts)) > 1
    return any((pair.fields, pair.has_new_look, pair.traits, pair.sides, is_renamed, is_recounted))
