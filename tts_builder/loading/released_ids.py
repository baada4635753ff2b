"""Giving rows the ids that they had in the last release, so that edits to a list shift none."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tts_builder.diagnostics import Diagnostic, InputError, Report, listed, quoted
from tts_builder.loading.entries import Entry, make_id
from tts_builder.loading.matching import Doubt, Matching, RowContent, match
from tts_builder.model.values import to_json, to_value
from tts_builder.saves.release_record import ItemRecord, Record
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import is_image
from tts_builder.storage.names import digest

_DOUBT = "which item"


def content_of(
    fields: Mapping[str, Any], pictures: Mapping[str, Any], count: int, **more: Any
) -> RowContent:
    rest = {key: value for key, value in fields.items() if key != "name" and value not in ("", [])}
    return RowContent(str(fields.get("name", "")), {**rest, **pictures}, count, **more)


def recorded_content(item: ItemRecord) -> RowContent:
    return content_of(item.fields, item.pictures, item.count, look=item.look)


def pictures_of(entry: Entry) -> dict[str, Any]:
    return {key: to_json(to_value(data)) for key, data in entry.look.items()}


def art_of(entry: Entry, files: ProjectFiles) -> str:
    """Return a hash of the pictures that a row names, whatever they are called."""
    digests = []
    for name in filter(_is_picture, (*entry.fields.values(), *entry.look.values())):
        with contextlib.suppress(InputError):
            digests.append(files.digest_of(files.find(str(name), entry.span)))
    return digest(" ".join(digests).encode())[:12] if digests else ""


def _is_picture(value: object) -> bool:
    return isinstance(value, str) and is_image(value)


def _renamed_with_art(
    old: list[RowContent],
    arts: list[str],
    rows: list[RowContent],
    entries: list[Entry],
    found: Matching,
    files: ProjectFiles,
) -> dict[int, int]:
    """Return the rows that were renamed along with their files, as in a folder of pictures."""

    def gist(row: RowContent, art: str) -> str:
        return repr(
            (art, sorted((k, repr(v)) for k, v in row.fields.items() if not _is_picture(v)))
        )

    taken = {*found.pairs.values(), *(index for doubt in found.doubts for index in doubt.old)}
    uses = Counter(arts)
    gone = {
        gist(old[i], art): i
        for i, art in enumerate(arts)
        if art and uses[art] == 1 and i not in taken
    }
    settled = {*found.pairs, *(number for doubt in found.doubts for number in doubt.new)}
    return {
        number: gone.pop(key)
        for number, entry in enumerate(entries)
        if gone
        and number not in settled
        and (key := gist(rows[number], art_of(entry, files))) in gone
    }


def is_made_from(item_id: str, name: str, kind: str = r"[a-z]+") -> bool:
    """Whether this is an id that a row of this name gets, if it gives none."""
    stem = make_id(name)
    return bool(re.fullmatch(rf"{stem}(_\d+)?" if stem else rf"{kind}(_\d+)+", item_id))


def stop_if_in_doubt(report: Report) -> None:
    """A build goes on, with such rows as new items. What compares two versions cannot."""
    doubts = [found for found in report.diagnostics if found.cause.startswith(_DOUBT)]
    report.escalate(doubts)
    report.stop_if_errors()


def with_released_ids(
    component: str, kind: str, entries: list[Entry], releases: Sequence[Record], files: ProjectFiles
) -> list[Entry]:
    if not releases:
        return entries
    report = files.report
    released = releases[-1].of_component(component)
    ids, rows = list(released), [_content(entry) for entry in entries]
    old = [recorded_content(item) for item in released.values()]
    pairs, doubts = found = match(old, rows, _declared(entries, released))
    arts = [item.art for item in released.values()]
    pairs |= _renamed_with_art(old, arts, rows, entries, found, files)
    for doubt in doubts:
        report.add(_question(doubt, component, ids, old, entries, releases[-1].version))
    history = _History(component, releases, entries, {ids[index] for index in pairs.values()})
    own: dict[int, str] = {n: entry.id for n, entry in enumerate(entries) if entry.has_own_id}
    given = set(own.values())
    for number, index in pairs.items():
        if ids[index] not in given and is_made_from(ids[index], rows[number].name, kind):
            own.setdefault(number, ids[index])
    given.update(own.values())
    formers = {n: (ids[index], *released[ids[index]].was) for n, index in pairs.items()}
    for number, entry in enumerate(entries):
        if number not in own:
            mine = (*formers.get(number, ()), *entry.former_ids)
            own[number] = history.free_id(entry, rows[number], kind, mine, given, number in pairs)
            given.add(own[number])
    return [
        _with_ids(entry, own[number], (one for one in formers.get(number, ()) if one not in given))
        for number, entry in enumerate(entries)
    ]


def _with_ids(entry: Entry, item_id: str, former: Iterable[str]) -> Entry:
    ids = tuple(one for one in dict.fromkeys((*former, *entry.former_ids)) if one != item_id)
    is_same = (item_id, ids) == (entry.id, entry.former_ids)
    return entry if is_same else replace(entry, id=item_id, former_ids=ids)


def _content(entry: Entry) -> RowContent:
    fields = {k: to_json(v) for k, v in entry.fields.items() if k != "stand_in" or v}
    return content_of(fields, pictures_of(entry), entry.count, has_own_id=entry.has_own_id)


def _declared(entries: list[Entry], released: Mapping[str, ItemRecord]) -> dict[int, int]:
    """Return the pairs that `id` and `was` give."""
    free = {item_id: index for index, item_id in enumerate(released)}
    pairs = {n: free.pop(e.id) for n, e in enumerate(entries) if e.has_own_id and e.id in free}
    # A `was` that the release already knows tells of an earlier rename.
    known = {was: item_id for item_id, item in released.items() for was in item.was}
    for number, entry in enumerate(entries):
        named = (known.get(was, was) for was in entry.former_ids if number not in pairs)
        if item_id := next((one for one in named if one in free), None):
            pairs[number] = free.pop(item_id)
    return pairs


class _History:
    """The ids that saves and language files may still hold, and so no other item may get."""

    def __init__(
        self, component: str, releases: Sequence[Record], entries: list[Entry], matched: set[str]
    ) -> None:
        self.items: dict[str, ItemRecord] = {}
        for record in releases:
            self.items |= record.of_component(component)
        last = releases[-1].of_component(component)
        self.held = {*last, *(was for one in matched for was in last[one].was)}
        self.held.update(was for entry in entries for was in entry.former_ids)
        self.retired: dict[str, dict[str, RowContent]] = {}
        for item_id, item in self.items.items():
            if item_id not in self.held:
                content = recorded_content(item)
                self.retired.setdefault(content.stem, {})[item_id] = content
        self._numbers: dict[str, Iterable[int]] = {}

    def free_id(
        self,
        entry: Entry,
        row: RowContent,
        kind: str,
        mine: tuple[str, ...],
        given: set[str],
        is_matched: bool,
    ) -> str:
        def is_free(item_id: str) -> bool:
            is_used = item_id in self.items or item_id in self.held
            return item_id not in given and (item_id in mine or not is_used)

        retired = {} if is_matched else self.retired.get(row.stem, {})
        is_only_one = f"{row.stem}_2" not in self.items and entry.id == row.stem
        for item_id, content in retired.items():  # An item that comes back.
            is_it = content.fields == row.fields or (is_only_one and item_id == row.stem)
            if is_it and item_id not in given and is_made_from(item_id, row.name, kind):
                return item_id
        stem = row.stem or kind
        numbered = (f"{stem}_{n}" for n in self._numbers.setdefault(stem, itertools.count(2)))
        return next(filter(is_free, itertools.chain([entry.id], numbered)))


def _question(
    doubt: Doubt,
    component: str,
    ids: list[str],
    old: list[RowContent],
    entries: list[Entry],
    version: str,
) -> Diagnostic:
    first, *others = (entries[number] for number in doubt.new)
    choices = [f"{ids[index]} ({described(old[index])})" for index in doubt.old]
    name = first.fields["name"]
    return Diagnostic(
        "warning",
        f"cannot tell whether {quoted(name) if name else 'this row'} of {component} is new, "
        f"or is what release {version} had as {listed(choices, 'or')}",
        first.span,
        f'give the row "was: {ids[doubt.old[0]]}" or the like (in a table, a column "was"); '
        'if it is new, give it an "id" of its own',
        f"{_DOUBT} {component} {ids[doubt.old[0]]}",
        tuple(("and likewise this", one.span) for one in others[:3] if one.span),
    )


def described(row: RowContent) -> str:
    """Return enough of a row to tell it from its namesakes."""
    texts = sorted((str(value) for value in row.fields.values()), key=len)
    return quoted("".join(texts[-1:]) or row.name)
