"""What the stamp says of setup, so that a save can be judged without its source."""

import math
from collections.abc import Iterator
from pathlib import Path

from tts_builder.model.bodies import position, rotation_y, units_per_mm
from tts_builder.model.game import Game, Item
from tts_builder.model.setup import Setup
from tts_builder.model.values import to_json
from tts_builder.saves.stamp import StampComponent, StampItem, StampPlace, StampSetup
from tts_builder.setup import lua_text
from tts_builder.setup.atlas import Atlas, Site, viewers_of
from tts_builder.setup.options import settings_of
from tts_builder.setup.spots import Pose


def stamp_setup(game: Game, setup: Setup, atlas: Atlas, folders: list[Path]) -> StampSetup:
    places = [place for site in atlas.table for place in _places(game, site, Pose())]
    for component in game.components.values():
        by_item = {
            item.key: [
                place
                for site in atlas.on_items[item.key]
                # At rotY 180, a sideways card lies a quarter turn from upright.
                for place in _places(game, site, Pose(angle=90 if item.is_sideways else 0))
            ]
            for item in component.items
        }
        forms = list(by_item.values())
        if forms and all(form == forms[0] for form in forms):
            by_item = {component.name: forms[0]}
        places += [{**place, "on": key} for key, own in by_item.items() for place in own]
    return {
        "options": {
            one.name: [one.default, *(value for value in one.values if value != one.default)]
            for one in settings_of(game)
        },
        "places": places,
        "expect": [
            {"test": test, "where": lua_text.origin(setup.at("expect", index), folders)}
            for index, test in enumerate(setup.expect)
        ],
        "components": stamp_components(game),
        "buttons": list(setup.buttons),
    }


def stamp_components(game: Game) -> dict[str, StampComponent]:
    return {
        name: {
            "kind": component.kind,
            "endless": component.supply == "endless",
            "items": {item.id: _item(item) for item in component.items},
        }
        for name, component in game.components.items()
    }


def _item(item: Item) -> StampItem:
    entry: StampItem = {"count": item.count, "fields": to_json(item.fields, as_typed=False)}
    if item.is_later_state:
        entry["count"], entry["state_of"] = 0, item.states[0].partition("/")[2]
    return entry


def _places(game: Game, site: Site, frame: Pose) -> Iterator[StampPlace]:
    for counts, _ in site.variants() if site.is_seen else ():
        spots = [frame.carrying(spot) for spot in site.on_table(counts[0])]
        place: StampPlace = {
            "name": site.name,
            "spots": [
                [*position(game.table, spot.x, spot.y), rotation_y(spot.angle)] for spot in spots
            ],
        }
        if site.seat:
            place["seat"] = site.seat.color
        if site.when:
            place["options"] = site.when
        is_fixed = site.seat or {"owner", "team"}.isdisjoint(site.place.seen_by or ())
        if is_fixed and (viewers := viewers_of(game, site)) is not None:
            place["seen_by"] = viewers
        if len(counts) < len(game.players):
            place["players"] = counts
        if site.place.kind == "spread":
            reach_mm = math.hypot(*site.place.area) / 2
            place["reach"] = round(reach_mm * units_per_mm(game.table), 4)
            if not site.item:
                place["area"] = [round(mm * units_per_mm(game.table), 4) for mm in site.place.area]
        if spots:
            yield place
