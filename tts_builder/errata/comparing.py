"""What differs between two records."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tts_builder.saves.release_record import ItemRecord, Record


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
    def fields(self) -> dict[str, tuple[Any, Any]]:
        old, new = (side.fields if side else {} for side in (self.old, self.new))
        pairs = {name: (old.get(name, ""), new.get(name, "")) for name in {**old, **new}}
        return {name: pair for name, pair in pairs.items() if repr(pair[0]) != repr(pair[1])}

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
        entry["fields"] = {name: {"old": a, "new": b} for name, (a, b) in self.fields.items()}
        entry["look"] = self.has_new_look
        if self.old.count != self.new.count:
            entry["count"] = {"old": self.old.count, "new": self.new.count}
        if self.former_key:
            entry["was"] = self.former_key.partition("/")[2]
        return entry


@dataclass(frozen=True, slots=True)
class Difference:
    name: str
    old_version: str
    new_version: str
    added: list[Change]
    removed: list[Change]
    changed: list[Change]
    setup: list[tuple[str, str]]  # "+" or "-", and a line.
    notebook: list[str]  # The ids of pages that differ.

    def __bool__(self) -> bool:
        return any((self.added, self.removed, self.changed, self.setup, self.notebook))

    def to_json(self) -> dict[str, Any]:
        groups = {"added": self.added, "removed": self.removed, "changed": self.changed}
        return {
            **{name: [change.to_json() for change in group] for name, group in groups.items()},
            "setup": [f"{sign} {line}" for sign, line in self.setup],
            "notebook": self.notebook,
        }


def pair_items(old: Mapping[str, ItemRecord], new: Mapping[str, ItemRecord]) -> list[Change]:
    """Return each item beside what it was, under its own id or a former one."""
    gone = {key: item for key, item in old.items() if key not in new}
    pairs = []
    for key, item in new.items():
        former = (f"{key.partition('/')[0]}/{was}" for was in item.was if key not in old)
        former_key = next((other for other in former if other in gone), None)
        before = gone.pop(former_key) if former_key else old.get(key)
        pairs.append(Change(key, before, item, former_key))
    return pairs + [Change(key, item, None) for key, item in gone.items()]


def compare(old: Record, new: Record, language: str) -> Difference:
    pairs = pair_items(old.in_language(language), new.in_language(language))
    steps = difflib.SequenceMatcher(None, old.setup, new.setup, autojunk=False).get_opcodes()
    before, after = (r.notebook.get(language, r.notebook.get(r.language, {})) for r in (old, new))
    return Difference(
        new.name,
        old.version,
        new.version,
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
        notebook=[page for page in before | after if before.get(page) != after.get(page)],
    )


def _differs(pair: Change) -> bool:
    return bool(pair.fields or pair.has_new_look or pair.former_key or len(set(pair.counts)) > 1)
