"""A game's components and items as plain data."""

from typing import Any

from tts_builder.loading.deck_stats import deck_stats
from tts_builder.model.game import Game, Item
from tts_builder.model.values import to_json


def fields_of(item: Item) -> dict[str, Any]:
    """Return the fields, with `stand_in` only where it says something."""
    fields = {key: value for key, value in item.fields.items() if key != "stand_in" or value}
    return dict(to_json(fields))


def listing(game: Game, *, with_stats: bool = False) -> dict[str, Any]:
    return {
        "components": [
            {
                "name": component.name,
                "kind": component.kind,
                "items": [
                    {"id": item.id, "count": item.count, "fields": fields_of(item)}
                    for item in component.items
                ],
            }
            | ({"stats": [one.as_json() for one in deck_stats(component)]} if with_stats else {})
            for component in game.components.values()
        ]
    }
