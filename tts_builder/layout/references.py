"""Finding the item that a text names as {@id} or {@component/id}."""

from tts_builder.model.game import Game, Item

_latest: "list[tuple[Game, dict[str, list[Item]]]]" = []


def items_by_name(game: Game) -> "dict[str, list[Item]]":
    for known, index in _latest[:]:
        if known is game:
            return index
    former: dict[str, list[Item]] = {}
    current: dict[str, list[Item]] = {}
    for item in game.items():
        for names, ids in ((current, (item.id,)), (former, item.former_ids)):
            for name in ids:
                names.setdefault(name, []).append(item)
                names.setdefault(f"{item.component}/{name}", []).append(item)
    index = former | current
    _latest[:] = [(game, index)]
    return index


def find_items(game: Game, name: str, component: str) -> list[Item]:
    """Return the items that `name` can mean: that of `component` alone, if it has one."""
    items = items_by_name(game).get(name.strip(), [])
    return [item for item in items if item.component == component] or items
