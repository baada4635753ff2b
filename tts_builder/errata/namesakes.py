"""Which of several items of one name a saved piece is, where its id may have shifted since."""

import re
from collections.abc import Mapping

from tts_builder.diagnostics import InputError, listed, quoted
from tts_builder.loading.entries import make_id
from tts_builder.loading.matching import RowContent, match
from tts_builder.loading.project import Project
from tts_builder.loading.released_ids import described
from tts_builder.model.game import Item
from tts_builder.saves.identity import key_of
from tts_builder.saves.reading import SaveObject, walk
from tts_builder.saves.release_record import read_releases

Words = Mapping[str, str]


def successors(project: Project, save: SaveObject, fresh: SaveObject) -> dict[str, str | None]:
    """Return the item that a key in `save` now stands for, or None, where it may be another.

    A release fixes ids, but a save may be older than any, or hold items that came after the last.
    """
    game, then, now = project.original, _words_by_key(save), _words_by_key(fresh)
    found: dict[str, str | None] = {old: i.key for i in game.items() for old in i.keys[1:]}
    found |= {item.key: item.key for item in game.items()}
    made_up = {
        f"{name}/{entry.id}"
        for name, entries in project.definition.entries.items()
        for entry in entries
        if not entry.has_own_id
    }
    families: dict[str, list[Item]] = {}
    for item in (item for item in game.items() if item.key in made_up and item.key in now):
        stem = make_id(item.name) or game.components[item.component].kind
        families.setdefault(f"{item.component}/{stem}", []).append(item)
    members: dict[str, list[str]] = {}
    for key in sorted(then, key=lambda key: (len(key), key)):
        for stem in {key, re.sub(r"_\d+$", "", key)} & families.keys():
            if key not in found or any(item.key == found[key] for item in families[stem]):
                members.setdefault(stem, []).append(key)
    released = {key for one in read_releases(project.source, project.files) for key in one.items}
    for stem, keys in members.items():
        if len(keys) > 1 or len(families[stem]) > 1:
            is_fixed = released.issuperset(keys)
            found |= _matched(
                {key: then[key] for key in keys}, families[stem], now, found, is_fixed
            )
    return found


def _words_by_key(save: SaveObject) -> dict[str, Words]:
    return {
        key: {part: str(thing.get(part) or "") for part in ("Description", "Nickname")}
        for thing, _ in walk(save)
        if (key := key_of(thing))
    }


def _matched(
    then: Mapping[str, Words],
    items: list[Item],
    now: Mapping[str, Words],
    by_id: Mapping[str, str | None],
    is_fixed: bool,
) -> dict[str, str | None]:
    keys, numbers = list(then), {item.key: number for number, item in enumerate(items)}
    same_id = {numbers[own]: n for n, key in enumerate(keys) if (own := by_id.get(key)) in numbers}
    are_copies = len(items) > 1 and len({tuple(f.look for f in item.faces) for item in items}) == 1
    name = items[0].name
    old = [RowContent(name, then[key], look="" if are_copies else key) for key in keys]
    new = [RowContent(name, now[item.key]) for item in items]
    known = {
        number: index
        for number, index in same_id.items()
        if is_fixed and old[index].fields == new[number].fields
    }
    declared = {
        f"{item.component}/{was}": n for n, item in enumerate(items) for was in item.former_ids
    }
    known |= {
        declared[key]: index
        for index, key in enumerate(keys)
        if key in declared and index not in known.values()
    }
    pairs, doubts = match(old, new, known)
    # Version 0.1.0 let ids shift between releases too, which the very same words betray.
    alike = {n: i for n, i in pairs.items() if old[i].fields == new[n].fields}
    if is_fixed and alike.items() <= same_id.items():
        pairs = same_id
    elif doubts:
        item, ids = items[doubts[0].new[0]], [keys[i].partition("/")[2] for i in doubts[0].old]
        choices = (
            f"{one} ({described(RowContent(name, {'': old[i].fields['Description']}))})"
            for one, i in zip(ids, doubts[0].old, strict=True)
        )
        raise InputError(
            f"cannot tell whether {quoted(item.name)} is new, or is what the save has as "
            f"{listed(choices, 'or')}",
            item.span,
            f'give the row "id: {ids[0]}" or the like (in a table, a column "id"); '
            "if it is new, give it another id",
        )
    return dict.fromkeys(keys) | {keys[index]: items[number].key for number, index in pairs.items()}
