"""The parts of a save round its pieces: table, seats, notebook and settings."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from tts_builder.diagnostics import Report
from tts_builder.model.game import Game
from tts_builder.save_writer import objects
from tts_builder.save_writer.assets import Texture, whole_texture
from tts_builder.save_writer.guids import Guids
from tts_builder.saves.reading import SaveObject, walk
from tts_builder.saves.text import literal, plain_name, safe_tag
from tts_builder.saves.units import HAND_HEIGHT, HAND_SIZE, TABLE_DEPTH, TABLE_WIDTH
from tts_builder.setup.atlas import table_sites
from tts_builder.setup.hands import further_hands, hand_zone_at

SEAT_COLORS = {
    "White": (1.0, 1.0, 1.0),
    "Brown": (0.443, 0.231, 0.09),
    "Red": (0.856, 0.1, 0.094),
    "Orange": (0.956, 0.392, 0.113),
    "Yellow": (0.905, 0.898, 0.172),
    "Green": (0.192, 0.701, 0.168),
    "Teal": (0.129, 0.694, 0.607),
    "Blue": (0.118, 0.53, 1.0),
    "Purple": (0.627, 0.125, 0.941),
    "Pink": (0.96, 0.439, 0.807),
}
GAME_VERSION = "v13.3"
_SURFACE_PX = (2816, 1664)
PLAIN_SURFACE = Texture(TABLE_WIDTH, TABLE_DEPTH, (), (38, 58, 62, 255))


def rgb(levels: Iterable[float]) -> dict[str, float]:
    return dict(zip("rgb", levels, strict=True))


def hand_zones(game: Game, guids: Guids, *, has_first: bool = False) -> Iterator[SaveObject]:
    """Yield each seat's hand, unless the save has those, and then any further ones."""
    first = [] if has_first else [(seat, None) for seat in game.table.seats]
    has_more = any(place.kind == "hand" for place in game.places.values())
    for seat, site in (*first, *further_hands(table_sites(game, Report()) if has_more else [])):
        zone = objects.new_object(
            "HandTrigger",
            guids.for_name(f"{site.name if site else 'hand'}\n{seat.color}"),
            scale=HAND_SIZE,
            ColorDiffuse={**rgb(SEAT_COLORS[seat.color]), "a": 0.0},
            Locked=True,
            Grid=False,
            FogColor=seat.color,
        )
        at = hand_zone_at(game, seat, site)
        yield objects.moved(zone, at["x"], HAND_HEIGHT, at["z"], rotY=seat.angle)


def _notebook(game: Game) -> dict[str, Any]:
    grey = ("Grey", (0.5, 0.5, 0.5))
    tabs = [(literal(page.title), literal(page.text), *grey) for page in game.notebook]
    tabs += [(seat.color, "", seat.color, SEAT_COLORS[seat.color]) for seat in game.table.seats]
    return {
        str(n): {"title": title, "body": body, "color": color, "visibleColor": rgb(levels), "id": n}
        for n, (title, body, color, levels) in enumerate(tabs)
    }


def add_tab(save: SaveObject, tab: dict[str, Any]) -> None:
    """Add a tab to the notebook, under the next free number."""
    tabs = save.get("TabStates") or {}
    number = next(n for n in itertools.count(len(tabs)) if str(n) not in tabs)
    save["TabStates"] = {**tabs, str(number): {**tab, "id": number}}


def _labels(things: list[SaveObject], more: Iterable[str]) -> list[dict[str, str]]:
    used = (tag for thing, _ in walk({"ObjectStates": things}) for tag in thing.get("Tags") or ())
    tags = {tag.lower(): tag for tag in (*used, *more)}
    return [{"displayed": tag, "normalized": lower} for lower, tag in tags.items()]


def add_to_envelope(save: SaveObject, game: Game, script_tags: Iterable[str]) -> None:
    """Add to an imported save the game's own name, pages, tags and surface, where it has any."""
    if plain_name(str(save.get("SaveName") or "")) not in ("", game.name):
        save["SaveName"] = literal(game.name)
    for tab in list(_notebook(game).values())[: len(game.notebook)]:
        add_tab(save, tab)
    labels = (save.get("ComponentTags") or {}).get("labels") or []
    known = {label.get("normalized") for label in labels}
    own = {safe_tag(tag).lower() for item in game.items() for tag in item.tags}
    added = [
        label
        for label in _labels(save["ObjectStates"], script_tags)
        if label["normalized"] not in known
        and (label["normalized"] in own or label["normalized"].startswith("tts_builder"))
    ]
    if added:
        save["ComponentTags"] = {**(save.get("ComponentTags") or {}), "labels": labels + added}
    if surface := game.table.surface:
        save |= {"Table": "Table_Custom", "TableURL": whole_texture(surface, _SURFACE_PX)}


def envelope(
    game: Game, things: list[SaveObject], script_tags: Iterable[str], **keys: Any
) -> SaveObject:
    """Return a whole save. It has no date, so that the same source gives the same bytes."""
    surface = game.table.surface
    grey = rgb((0.5, 0.5, 0.5))
    return {
        "SaveName": literal(game.name),
        "VersionNumber": GAME_VERSION,
        "GameMode": literal(game.name),
        "PlayerCounts": [min(game.players), max(game.players)],
        "Tags": [],
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_Custom",
        "TableURL": whole_texture(surface, _SURFACE_PX) if surface else PLAIN_SURFACE,
        "Sky": "Sky_Museum",
        "Note": "",
        "TabStates": _notebook(game),
        "Grid": {
            "Type": 0,
            "Lines": False,
            "Color": rgb((0.0, 0.0, 0.0)),
            "Opacity": 0.75,
            **dict.fromkeys(("ThickLines", "Snapping", "Offset", "BothSnapping"), False),
            "xSize": 2.0,
            "ySize": 2.0,
            "PosOffset": objects.vector(0, 1, 0),
        },
        "Lighting": {
            "LightIntensity": 0.54,
            "LightColor": rgb((1.0, 0.9804, 0.8902)),
            "AmbientIntensity": 1.3,
            "AmbientType": 0,
            **dict.fromkeys(("AmbientSkyColor", "AmbientEquatorColor", "AmbientGroundColor"), grey),
            "ReflectionIntensity": 1.0,
            "LutIndex": 0,
            "LutContribution": 1.0,
        },
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "ComponentTags": {"labels": _labels(things, script_tags)},
        "Turns": {
            "Enable": False,
            "Type": 0,
            "TurnOrder": [],
            **dict.fromkeys(("Reverse", "SkipEmpty", "DisableInteractions"), False),
            "PassTurns": True,
        },
        "DecalPallet": [],
        "LuaScript": "",
        "LuaScriptState": "",
        "XmlUI": "",
        **keys,
        "ObjectStates": things,
    }
