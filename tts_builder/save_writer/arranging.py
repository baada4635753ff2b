"""A game without setup: its pieces laid out ready on the table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tts_builder.model.bodies import body_of, units_per_mm
from tts_builder.model.game import Component, Game
from tts_builder.save_writer import objects
from tts_builder.save_writer.guids import Guids
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.text import literal
from tts_builder.saves.units import (
    BAG_REST,
    BAG_WIDTH,
    CARD_REST,
    CARD_THICKNESS,
    DECK_BASE,
    ENDLESS_BAG_REST,
    TABLE_TOP,
    THICKEST_DECK,
)

GAP = 0.6
MARGIN = 2.0
TALLEST_STACK = 10
_BAG_ROOM = BAG_WIDTH + 0.4


class Lot(NamedTuple):
    """Things that stand on one spot, each already at its height."""

    width: float
    depth: float
    things: list[SaveObject]


Copies = Mapping[str, Sequence[SaveObject]]


def arrange(game: Game, copies: Copies, guids: Guids) -> list[SaveObject]:
    """Return rows of decks, stacks and bags. Where those do not fit, components go into bags."""
    components = [component for component in game.components.values() if component.items]
    lots = {c.name: list(_lots(game, c, copies, guids)) for c in components}
    by_need = sorted(components, key=lambda c: sum(lot.width * lot.depth for lot in lots[c.name]))
    table = game.table
    room = [
        round(mm * units_per_mm(table), 6) - 2 * MARGIN for mm in (table.width_mm, table.height_mm)
    ]
    while True:
        rows = _rows([lot for group in lots.values() for lot in group], room[0])
        depth = sum(max(lot.depth for lot in row) + GAP for row in rows) - GAP
        crowded = [c for c in by_need if len(lots[c.name]) > 1]
        if depth <= room[1] or not crowded:
            return list(_placed(rows, depth))
        lots[crowded[-1].name] = [_bagged(crowded[-1], copies, guids)]


def _lots(game: Game, component: Component, copies: Copies, guids: Guids) -> Iterator[Lot]:
    if component.supply == "bag":
        yield _bagged(component, copies, guids)
    elif component.supply == "endless":
        for item in (item for item in component.items if not item.is_later_state):
            guid = guids.for_name(f"supply\n{item.key}")
            supply = objects.bag(copies[item.key][:1], guid, literal(item.name), endless=True)
            yield _bag_lot(supply, ENDLESS_BAG_REST)
    elif component.kind == "card":
        yield from _decks(game, component, copies, guids)
    else:
        tallest = TALLEST_STACK if component.kind in ("tile", "token", "board") else 1
        for item in component.items:
            body, things = body_of(game, item), copies[item.key]
            for start in range(0, len(things), tallest):
                floor = TABLE_TOP + body.rest_face_up
                stack = enumerate(things[start : start + tallest])
                raised = [objects.moved(thing, 0, floor + n * body.height, 0) for n, thing in stack]
                yield Lot(body.width, body.depth, raised)


def _decks(game: Game, component: Component, copies: Copies, guids: Guids) -> Iterator[Lot]:
    piles: dict[tuple[float, float, str], list[SaveObject]] = {}
    for item in (item for item in component.items if not item.is_later_state):
        body = body_of(game, item)
        alike = (round(body.width, 1), round(body.depth, 1), item.shape.form)
        piles.setdefault(alike, []).extend(copies[item.key])
    for number, ((width, depth, _), cards) in enumerate(piles.items()):
        guid = guids.for_name(f"deck\n{component.name}\n{number}")
        pile = objects.deck(cards, guid, literal(component.title))
        if len(cards) == 1:
            pile = objects.moved(pile, 0, TABLE_TOP + CARD_REST, 0)
        else:
            thickness = min(DECK_BASE + CARD_THICKNESS * len(cards), THICKEST_DECK)
            pile = objects.moved(pile, 0, TABLE_TOP + thickness / 2, 0, rotZ=180.0)
        yield Lot(width * 1.1, depth * 1.1, [pile])  # The game's exact card size is not known.


def _bagged(component: Component, copies: Copies, guids: Guids) -> Lot:
    contents = [thing for item in component.items for thing in copies[item.key]]
    guid = guids.for_name(f"bag\n{component.name}")
    return _bag_lot(objects.bag(contents, guid, literal(component.title)), BAG_REST)


def _bag_lot(bag: SaveObject, rest: float) -> Lot:
    return Lot(_BAG_ROOM, _BAG_ROOM, [objects.moved(bag, 0, TABLE_TOP + rest, 0)])


def _rows(lots: list[Lot], widest: float) -> list[list[Lot]]:
    # Rows of about the table's proportions keep a small game together in the middle.
    area = sum((lot.width + GAP) * (lot.depth + GAP) for lot in lots)
    limit = min(max((area * 3) ** 0.5, 20), widest)
    rows: list[list[Lot]] = []
    used = 0.0
    for lot in sorted(lots, key=lambda lot: -round(lot.depth)):
        if not rows or used + lot.width > limit:
            rows.append([])
            used = 0
        rows[-1].append(lot)
        used += lot.width + GAP
    return rows


def _placed(rows: list[list[Lot]], depth: float) -> Iterator[SaveObject]:
    far = depth / 2
    for row in rows:
        row_depth = max(lot.depth for lot in row)
        left = -(sum(lot.width + GAP for lot in row) - GAP) / 2
        for lot in row:
            x, z = left + lot.width / 2, far - row_depth / 2
            yield from (objects.moved(t, x, t["Transform"]["posY"], z) for t in lot.things)
            left += lot.width + GAP
        far -= row_depth + GAP
