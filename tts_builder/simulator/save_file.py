"""A save on its way into the model, and out again."""

import functools
import math
import types
import typing
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import InputError, Span
from tts_builder.saves.reading import SaveObject, read_save
from tts_builder.saves.stamp import PIECE_TAG, Stamp, StampSetup, find_stamp, text_hash
from tts_builder.simulator.assets import LocalAssets, ReadAsset
from tts_builder.simulator.facts import Facts

SaveSource = Path | str | SaveObject

SEATS = ("White", "Red", "Green", "Blue", "Orange", "Yellow", "Purple", "Pink", "Brown", "Teal")
_STAMP_KEYS = ("units_per_mm", "players", "seats", "setup")
_TURNS = {
    "Enable": ("enable", False),
    "Reverse": ("reverse_order", False),
    "SkipEmpty": ("skip_empty_hands", False),
    "DisableInteractions": ("disable_interactations", False),  # The game spells it so.
    "PassTurns": ("pass_turns", True),
    "TurnColor": ("turn_color", ""),
    "TurnOrder": ("order", []),
}
_HANDS = {"Enable": ("enable", True), "DisableUnused": ("disable_unused", False)}
# The keys of a save that lua/room.lua and Global's own functions read.
_ROOM = """CustomUIAssets Decals GameComplexity GameMode GameType Grid Lighting MusicPlayer PlayArea
PlayerCounts PlayingTime Sky SkyURL Table TableURL Tags VectorLines"""
# How a generated script takes in the Global script of an imported mod.
_IMPORTED_SCRIPT = "\n-- scripts/global.lua:1: starts"


@dataclass(frozen=True)
class SaveFile:
    data: SaveObject
    name: str
    stamp: Stamp | None
    read_asset: ReadAsset
    is_strict: bool
    facts: Facts = field(default_factory=Facts)

    @classmethod
    def open(
        cls, save: SaveSource, read_asset: ReadAsset | None = None, strict: bool | None = None
    ) -> "SaveFile":
        """Unless `strict` says otherwise, the rules are strict if all the Lua is a game's own."""
        if isinstance(save, dict):
            data, name, folder = save, "the save", None
        else:
            data, name, folder = read_save(Path(save)), str(save), Path(save).parent / "assets"
            folder = folder if folder.is_dir() else folder.parent  # As `publish` lays them out.
        tagged = [thing for thing in _objects(data) if isinstance(thing.get("Tags"), list)]
        stamp = find_stamp({"ObjectStates": tagged}, name)
        if stamp is not None and not _is_usable(stamp):
            raise InputError("the stamp in this save is damaged", Span(name), "build it again")
        is_strict = _has_only_own_lua(data, stamp) if strict is None else strict
        return cls(data, name, stamp, read_asset or LocalAssets(folder), is_strict)

    @property
    def setup(self) -> StampSetup | None:
        return self.stamp["setup"] if self.stamp else None

    @property
    def seats(self) -> list[str]:
        if self.stamp:
            return self.stamp["seats"]
        zones = [thing for thing in _objects(self.data) if thing.get("Name") == "HandTrigger"]
        colors = [zone.get("FogColor") for zone in zones]
        return [seat for seat in SEATS if seat in colors] or list(SEATS)

    @functools.cached_property
    def guids(self) -> frozenset[str]:
        return frozenset(str(thing.get("GUID")) for thing in _objects(self.data))

    @functools.cached_property
    def place_names(self) -> tuple[str, ...]:
        places = self.setup["places"] if self.setup else []
        return tuple(dict.fromkeys(place["name"] for place in places))

    def for_model(self) -> dict[str, Any]:
        data, turns = self.data, _part(self.data, "Turns", {})
        hands, tabs = _part(data, "Hands", {}), _part(data, "TabStates", {}).values()
        return {
            **{
                key: _part(data, key, "")
                for key in ("LuaScript", "LuaScriptState", "XmlUI", "Note")
            },
            "ObjectStates": _objects(data),
            "SnapPoints": _part(data, "SnapPoints", []),
            "Tabs": [tab for tab in tabs if isinstance(tab, dict)],
            # Lua counts these two from 1, the file from 0.
            "Turns": {**_renamed(turns, _TURNS), "type": _part(turns, "Type", 0) + 1},
            "Hands": {**_renamed(hands, _HANDS), "hiding": _part(hands, "Hiding", 0) + 1},
            "Room": {key: data[key] for key in _ROOM.split() if data.get(key)},
            "pieceTag": PIECE_TAG,
            "floor": _own_floor(data),
        }

    def updated(self, state: dict[str, Any]) -> SaveObject:
        """Return the save with the model's state in it."""
        turns, hands = state.pop("Turns"), state.pop("Hands")
        tabs = state.pop("Tabs", None)
        save = {**self.data, **{k: v for k, v in state.items() if v or k in self.data}}
        save["Turns"] = {key: turns[name] for key, (name, _) in _TURNS.items()}
        save["Hands"] = {key: hands[name] for key, (name, _) in _HANDS.items()}
        save["Turns"]["Type"], save["Hands"]["Hiding"] = turns["type"] - 1, hands["hiding"] - 1
        if tabs is not None:
            save["TabStates"] = {str(n): {**(tab or {}), "id": n} for n, tab in enumerate(tabs)}
        return save


def _has_only_own_lua(save: SaveObject, stamp: Stamp | None) -> bool:
    """An imported mod's scripts were written for the game, and not against the strict rules."""
    script = _part(save, "LuaScript", "")
    if not stamp or _IMPORTED_SCRIPT in script:
        return False
    scripts = [_part(thing, "LuaScript", "") for thing in _objects(save)]
    scripts += [] if stamp["setup"] else [script]
    written = _part(stamp, "written", [])
    return all(text_hash(text) in written for text in scripts if text.strip())


def _own_floor(save: SaveObject) -> float | None:
    """Return the height at which flat pieces lie in a mod that brings a table of its own."""
    flat = ("Card", "Deck", "Custom_Tile", "Custom_Token", "Chip")
    heights = sorted(
        height - 0.005 * len(_part(thing, "DeckIDs", [])) - 0.02
        for thing in (_objects(save) if save.get("Table") == "Table_None" else ())
        if str(thing.get("Name")).startswith(flat) and not thing.get("Locked")
        if isinstance(height := _part(thing, "Transform", {}).get("posY"), int | float)
    )
    return heights[len(heights) // 4] if heights else None  # Most others lie on something.


def _part(data: Mapping[str, Any], key: str, default: Any) -> Any:
    value = data.get(key)
    return value if isinstance(value, type(default)) else default


def _renamed(data: Mapping[str, Any], names: Mapping[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: _part(data, key, default) for key, (name, default) in names.items()}


def _objects(save: SaveObject) -> list[SaveObject]:
    """Return the table's objects, with the hand zones that old saves keep apart."""
    old_hands = _part(_part(save, "Hands", {}), "HandTransforms", [])
    zones = [
        {"Name": "HandTrigger", "Locked": True, "FogColor": hand.get("Color")}
        | {"Transform": hand.get("Transform")}
        for hand in old_hands
        if isinstance(hand, dict)
    ]
    return [thing for thing in _part(save, "ObjectStates", []) if isinstance(thing, dict)] + zones


_kinds_of = functools.cache(typing.get_type_hints)


def _fits(value: Any, kind: Any) -> bool:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if typing.is_typeddict(kind):
        hints = _kinds_of(kind)
        is_whole = isinstance(value, dict) and kind.__required_keys__ <= value.keys()
        return is_whole and all(_fits(value[key], hints[key]) for key in hints if key in value)
    if origin in (types.UnionType, typing.Union):
        return any(_fits(value, part) for part in parts)
    if origin in (list, dict):
        entries = value.values() if isinstance(value, dict) else value
        return isinstance(value, origin) and all(_fits(entry, parts[-1]) for entry in entries)
    if kind is float:
        return isinstance(value, int | float) and abs(value) < 1e6 and math.isfinite(value)
    return kind is Any or origin is not None or isinstance(value, kind)


def _is_usable(stamp: Stamp) -> bool:
    kinds = _kinds_of(Stamp)
    if not all(key in stamp and _fits(stamp.get(key), kinds[key]) for key in _STAMP_KEYS):
        return False
    setup = stamp["setup"]
    spots = [spot for place in setup["places"] for spot in place["spots"]] if setup else []
    return (
        stamp["units_per_mm"] > 0
        and set(stamp["seats"]) <= set(SEATS)
        and all(0 <= count <= len(stamp["seats"]) for count in stamp["players"])
        and all(len(spot) >= 2 for spot in spots)
        and all(setup["options"].values() if setup else ())
    )
