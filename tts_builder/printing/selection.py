"""Which items to print, and how many copies of each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import assert_never

from tts_builder.diagnostics import Report, listed, quoted, suggest
from tts_builder.model.game import Component, Game, Item

ENDLESS_FOR_A_PLAYER = 15
MIN_ENDLESS = 10
_USUAL_PLAYERS = 4
_MAX_NAMED = 3


def keys_named(game: Game, names: Iterable[str], report: Report) -> set[str]:
    """Return the keys of the items that `names` mean, each a component, an id, both or a name."""
    by_id: dict[str, set[str]] = {}
    by_name: dict[str, set[str]] = {}
    for item in game.items():
        by_name.setdefault(item.name, set()).add(item.key)
        for name in (item.component, item.id, item.key):
            by_id.setdefault(name, set()).add(item.key)
    meanings = by_name | by_id  # An id outranks another item's name.
    wanted = [
        part
        for name in names
        for part in ([name] if name in meanings else map(str.strip, name.split(",")))
    ]
    for name in wanted:
        if name not in meanings:
            remedy = suggest(name, meanings, "`tts-builder list` shows the components and ids")
            report.error(f"there is no component or item {quoted(name)}", None, remedy)
    report.stop_if_errors()
    return {key for name in wanted or meanings for key in meanings[name]}


def chosen_copies(
    game: Game,
    only: Iterable[str],
    endless: int | None,
    report: Report,
    excluded: Sequence[str] = (),
    players: int | None = None,
) -> dict[str, int]:
    """Return the copies of each chosen item, and `endless` of those that never run out."""
    chosen = keys_named(game, only, report)
    chosen -= keys_named(game, excluded, report) if excluded else set()
    return {
        item.key: item.count
        if component.supply != "endless"
        else endless or max(item.count, _endless_copies(game, component, players))
        for component in game.components.values()
        for item in component.items
        if item.key in chosen
    }


def _endless_copies(game: Game, component: Component, players: int | None) -> int:
    players = players or max(game.players, default=_USUAL_PLAYERS)
    return max(ENDLESS_FOR_A_PLAYER * players // len(component.items), MIN_ENDLESS)


def _why_left_out(component: Component, item: Item) -> str:
    match kind := component.kind:
        case "stock" | "bag":
            return "use your own"
        case "rulebook":
            return "a PDF of its own"
        case "die" | "model" | "piece":
            has_pictures = bool(item.sides)
        case "card" | "tile" | "token" | "board" | "standee":
            has_pictures = bool(item.face)
        case _:
            assert_never(kind)
    return "imported without a face of its own" if item.imported_as and not has_pictures else ""


def printable(game: Game, copies: Mapping[str, int]) -> Iterator[tuple[Component, Item]]:
    """Yield the items among `copies` that paper can stand for."""
    for component in game.components.values():
        for item in component.items:
            if copies.get(item.key) and not _why_left_out(component, item):
                yield component, item


def printable_cards(game: Game, copies: Mapping[str, int]) -> list[Item]:
    return [item for component, item in printable(game, copies) if component.kind == "card"]


def left_out(game: Game, copies: Mapping[str, int]) -> str:
    """Name the rest of `copies`, with the reasons."""
    names: dict[str, list[str]] = {}
    for component in game.components.values():
        asked = [item for item in component.items if copies.get(item.key)]
        if reasons := [why for item in asked if (why := _why_left_out(component, item))]:
            share = "" if len(reasons) == len(asked) else f"{len(reasons)} of "
            names.setdefault(reasons[0], []).append(f"{share}{component.name}")
    return "; ".join(f"{listed(alike)} ({reason})" for reason, alike in names.items())


def without(game: Game, copies: Mapping[str, int], spare: Mapping[str, int]) -> dict[str, int]:
    """Return `copies` less the `spare` ones. A spare item of an endless supply goes altogether."""
    return {
        item.key: left
        for component in game.components.values()
        for item in component.items
        if (left := copies.get(item.key, 0) - spare.get(item.key, 0)) > 0
        and not (component.supply == "endless" and item.key in spare)
    }


def shortfall(game: Game, wanted: Mapping[str, int], got: Mapping[str, int]) -> str:
    """Name the copies of `wanted` that are not among `got`."""
    names = []
    for component in game.components.values():
        lacks = ((wanted.get(item.key, 0) - got.get(item.key, 0), item) for item in component.items)
        short = [(count, item) for count, item in lacks if count > 0]
        if short and not any(got.get(item.key) for item in component.items):
            names.append(component.title)
        elif len(short) > _MAX_NAMED:
            names.append(f"{sum(count for count, _ in short):,} of {component.title}")
        else:
            names += (f"{count} x {item.name}" for count, item in short)
    return listed(names, most=len(names))


def flattened(game: Game, copies: Mapping[str, int]) -> str:
    """Name the components among `copies` for which counters are printed."""
    components = (component for component, _ in printable(game, copies))
    return listed({one.name: None for one in components if one.kind in ("piece", "model")})


def endless_summary(game: Game, copies: Mapping[str, int]) -> str:
    return listed(
        f"{total} of {component.name}"
        for component in game.components.values()
        if component.supply == "endless"
        and (total := sum(copies.get(item.key, 0) for item in component.items))
    )


def reprinted(game: Game, copies: Mapping[str, int], changes: Mapping[str, int]) -> dict[str, int]:
    """Return the printable changes among `copies`. An endless item is printed again in full."""
    return {
        item.key: copies[item.key]
        if component.supply == "endless"
        else min(changes[item.key], copies[item.key])
        for component, item in printable(game, copies)
        if changes.get(item.key)
    }
