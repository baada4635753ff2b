"""Three-way merges of the game's text files: what the user changed, and what TTS did."""

import json
import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from tts_builder.importing.table_files import json_text
from tts_builder.saves.imported_mod import ITEM_KEY

_ABSENT: Any = object()
_FIELD = re.compile(r"(?=, \w+: |\}\n)")  # In an item's line of the game file.


class Merged(NamedTuple):
    text: str
    is_clean: bool  # If not, the user's side stands wherever both changed the same thing.


class _Change(NamedTuple):
    start: int
    end: int
    side: int
    entries: Sequence[str]


def merge_text(name: str, base: str, mine: str, theirs: str) -> Merged:
    merger = _Merger()
    if name.endswith(".json"):
        try:
            values = [json.loads(side, strict=False) for side in (base, mine, theirs)]
            text = json_text(merger.value(*values))
        except ValueError:
            return Merged(mine, False)
    else:
        sides = [re.findall(r".*\n|.+", t.replace("\r\n", "\n")) for t in (base, mine, theirs)]
        is_data = name.endswith((".yaml", ".txt"))
        text = "".join(_merged(sides, merger.items if is_data else merger.refuse))
        # Half of a change to a script may be worse than none.
        if merger.has_clashed and not is_data:
            return Merged(mine, False)
    is_crlf = 2 * mine.count("\r\n") > mine.count("\n")
    return Merged(text.replace("\n", "\r\n") if is_crlf else text, not merger.has_clashed)


class _Merger:
    """Each method settles a stretch that both sides changed."""

    has_clashed = False

    def refuse(self, _base: Any, mine: Any, _theirs: Any) -> Any:
        self.has_clashed = True
        return mine

    def items(self, base: list[str], mine: list[str], theirs: list[str]) -> list[str]:
        if not base:  # The user's own sections come after the imported components.
            return [*theirs, *mine]
        fields = [_FIELD.split("".join(lines)) for lines in (base, mine, theirs)]
        return ["".join(_merged(fields, self.refuse))]

    def value(self, base: Any, mine: Any, theirs: Any) -> Any:
        if base == mine or theirs in (base, mine):
            return theirs if base == mine else mine
        sides = (base, mine, theirs)
        if all(isinstance(side, dict) for side in sides):
            keys = {**mine, **theirs}
            values = {key: self.value(*(side.get(key, _ABSENT) for side in sides)) for key in keys}
            return {key: value for key, value in values.items() if value is not _ABSENT}
        if all(isinstance(side, list) for side in sides):
            return self._list(base, mine, theirs)
        return self.refuse(base, mine, theirs)

    def _list(self, base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
        labels = [_labels(side) for side in (base, mine, theirs)]
        old, own, new = (
            dict(zip(*pair, strict=True)) for pair in zip(labels, (base, mine, theirs), strict=True)
        )
        # An object is followed through a shuffle. One that only a side has was added or removed.
        order = _merged(labels, lambda _, own_order, new_order: [*new_order, *own_order])
        values = (
            self.value(*(side.get(label, _ABSENT) for side in (old, own, new)))
            for label in dict.fromkeys([*order, *own, *new])
        )
        return [value for value in values if value is not _ABSENT]


def _labels(entries: list[Any]) -> list[str]:
    """Return a name for each entry that outlasts a change to it, if it is an object."""
    counts: dict[str, int] = {}
    labels = []
    for entry in entries:
        is_object = isinstance(entry, dict) and "GUID" in entry
        label = json.dumps([entry["GUID"], entry.get(ITEM_KEY)] if is_object else entry)
        counts[label] = counts.get(label, 0) + 1
        labels.append(f"{label} {counts[label]}")
    return labels


def _merged(
    sides: list[list[str]], settle: Callable[[list[str], list[str], list[str]], list[str]]
) -> list[str]:
    base, mine, theirs = sides
    changes = sorted(
        (
            _Change(start, end, number, side[first:last])
            for number, side in enumerate((mine, theirs))
            for kind, start, end, first, last in SequenceMatcher(None, base, side).get_opcodes()
            if kind != "equal"
        ),
        key=lambda change: change[:3],
    )
    merged: list[str] = []
    done = 0
    while changes:
        group = [changes.pop(0)]
        start, end = group[0][:2]
        while changes and (changes[0].start < end or changes[0][:2] == (start, end)):
            group.append(changes.pop(0))
            end = max(end, group[-1].end)
        old = list(base[start:end])
        own, new = (_applied(base, start, end, [c for c in group if c.side == n]) for n in (0, 1))
        merged += base[done:start]
        merged += new if own == old else own if new in (old, own) else settle(old, own, new)
        done = end
    return [*merged, *base[done:]]


def _applied(base: Sequence[str], start: int, end: int, changes: list[_Change]) -> list[Any]:
    entries: list[Any] = []
    for change in changes:
        entries += [*base[start : change.start], *change.entries]
        start = change.end
    return [*entries, *base[start:end]]
