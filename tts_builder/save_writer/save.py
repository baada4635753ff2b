"""A game as a save, with an `Asset` wherever a URL will be."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tts_builder.model.game import Game
from tts_builder.save_writer import objects
from tts_builder.save_writer.arranging import Copies, arrange
from tts_builder.save_writer.card_sheets import CardSheet, plan_sheets, tell_backs_apart
from tts_builder.save_writer.envelope import envelope, hand_zones
from tts_builder.save_writer.guids import Guids
from tts_builder.save_writer.pieces import ObjectMaker
from tts_builder.saves.cards import sheet_ids
from tts_builder.saves.pins import Pins, Slot
from tts_builder.saves.reading import SaveObject, walk
from tts_builder.saves.stamp import BOX_TAG, PRELOAD_TAG, STAMP_TAG, Stamp, stamp_text
from tts_builder.setup.snaps import script_tags
from tts_builder.source.files import ProjectFiles

_BOX_HEIGHT, _PRELOAD_HEIGHT = -6.0, -3.0  # Under the table.
_PRELOAD_SCALE = 0.05
_HIDDEN_PER_ROW = 16
_NOT_ON_PRELOADERS = (
    "Memo",
    "States",
    "AttachedSnapPoints",
    "LuaScript",
    "LuaScriptState",
    "XmlUI",
)


@dataclass(frozen=True, slots=True)
class Allocation:
    """Sheet slots and GUIDs. They come from the source language, and all languages share them."""

    sheets: Sequence[CardSheet]
    guids: Mapping[str, tuple[str, ...]]

    @classmethod
    def of(
        cls, game: Game, dpi: int | None, pins: Pins, base: SaveObject | None, shown: Sequence[Game]
    ) -> "Allocation":
        guids = Guids(pins, guids_in(base))
        return cls(
            tell_backs_apart(plan_sheets(game, dpi, pins, sheet_ids(base or {})), shown),
            {i.key: guids.for_copies(i) for i in game.items()},
        )

    @property
    def pins(self) -> Pins:
        slots = {key: Slot(s.id, index) for s in self.sheets for index, key in s.cards.items()}
        return Pins(slots, {sheet.id: sheet.grid for sheet in self.sheets}, self.guids)


def guids_in(save: SaveObject | None) -> set[str]:
    return {str(thing.get("GUID")) for thing, _ in walk(save or {})}


def new_copies(
    game: Game, maker: ObjectMaker, allocation: Allocation
) -> dict[str, list[SaveObject]]:
    copies = {}
    for component in game.components.values():
        for item in component.items:
            if not item.imported_as:
                thing = maker.make(component, item)
                copies[item.key] = [{**thing, "GUID": guid} for guid in allocation.guids[item.key]]
    for item in game.items():
        if item.states and not item.is_later_state and copies.keys() >= {*item.states}:
            _fold_states(item.states, copies)
    return copies


def _fold_states(keys: Sequence[str], copies: dict[str, list[SaveObject]]) -> None:
    """Put each copy's later states into its first, under their numbers."""
    for first, *later in zip(*(copies[key] for key in keys), strict=True):
        first["States"] = {str(number): state for number, state in enumerate(later, 2)}
    copies.update({key: [] for key in keys[1:]})


def laid_out(game: Game, copies: Copies, guids: Guids) -> list[SaveObject]:
    if game.has_master_box:
        return list(_out_of_sight(_master_box(game, copies, guids), _BOX_HEIGHT))
    return arrange(game, copies, guids)


def write_save(
    game: Game, files: ProjectFiles, allocation: Allocation, stamp: Stamp, **keys: Any
) -> SaveObject:
    """Return the save in the language of `game`. `keys` are its script, UI and snap points."""
    guids = Guids(allocation.pins)
    maker = ObjectMaker(game, files, stamp["dpi"], allocation.sheets)
    things = laid_out(game, new_copies(game, maker, allocation), guids)
    hidden = stamp_and_preloaders(stamp, things, guids)
    return envelope(game, [*things, *hand_zones(game, guids), *hidden], script_tags(game), **keys)


def stamp_and_preloaders(stamp: Stamp, things: list[SaveObject], guids: Guids) -> list[SaveObject]:
    hidden = [_stamp_object(stamp, guids), *_preloaders(things, guids)]
    return list(_out_of_sight(hidden, _PRELOAD_HEIGHT))


def _master_box(game: Game, copies: Copies, guids: Guids) -> Iterator[SaveObject]:
    for name, component in game.components.items():
        contents = [thing for item in component.items for thing in copies[item.key]]
        yield objects.bag(
            contents, guids.for_name(f"box\n{name}"), "", tags=[BOX_TAG], GMNotes=name
        )


def _stamp_object(stamp: Stamp, guids: Guids) -> SaveObject:
    return objects.new_object(
        "BlockSquare",
        guids.for_name("stamp"),
        scale=(_PRELOAD_SCALE,) * 3,
        tags=[STAMP_TAG],
        GMNotes=stamp_text(stamp),
    )


def _preloaders(things: list[SaveObject], guids: Guids) -> Iterator[SaveObject]:
    """Yield a loose piece for each look that lies in a bag, where Upload All may miss it."""
    seen = set()
    for thing, holder in walk({"ObjectStates": things}):
        # A card's sheet, or else its item, decides which assets a piece needs.
        look = next(iter(thing.get("CustomDeck", ())), thing.get("Memo"))
        has_assets = any(key.startswith("Custom") for key in thing)
        is_out_of_reach = holder.get("Name", "").endswith("Bag") or "States" in holder
        if is_out_of_reach and has_assets and look not in seen:
            seen.add(look)
            own = {k: v for k, v in thing.items() if k not in _NOT_ON_PRELOADERS}
            scale = {f"scale{axis}": _PRELOAD_SCALE for axis in "XYZ"}
            yield own | {
                "GUID": guids.for_name(f"preload\n{look}"),
                "Transform": {**thing["Transform"], **scale},
                "Nickname": "",
                "Description": "",
                "Tags": [PRELOAD_TAG],
                "Hands": False,
            }


def _out_of_sight(things: Iterable[SaveObject], height: float) -> Iterator[SaveObject]:
    for number, thing in enumerate(things):
        row, column = divmod(number, _HIDDEN_PER_ROW)
        x, z = 4 * column - 30, 20 - 4 * (row % 10)
        fixed = {"Locked": True, "Tooltip": False, "DragSelectable": False}
        yield objects.moved(thing, x, height - row // 10 * 0.2, z) | fixed
