"""One component as a Saved Object, which can be spawned on any table."""

from dataclasses import replace

from tts_builder.diagnostics import InputError, Span, quoted, suggest
from tts_builder.model.game import Component, Game
from tts_builder.save_writer.arranging import arrange
from tts_builder.save_writer.guids import Guids
from tts_builder.save_writer.imported_mod import Restorer
from tts_builder.save_writer.pieces import ObjectMaker
from tts_builder.save_writer.save import Allocation, guids_in, new_copies
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.stamp import SAVED_OBJECT_NOTE
from tts_builder.source.files import ProjectFiles


def _component_named(game: Game, name: str) -> Component:
    if name not in game.components:
        message = f"there is no component named {quoted(name)}"
        raise InputError(message, None, suggest(name, game.components))
    component = game.components[name]
    if not component.items:
        raise InputError(
            f"{quoted(name)} has no pieces", component.span, "give an item a count above 0"
        )
    return component


def write_saved_object(
    game: Game,
    files: ProjectFiles,
    allocation: Allocation,
    name: str,
    dpi: int | None,
    base: tuple[SaveObject, Span] | None,
) -> SaveObject:
    """Return the component on the whole game's sheets, so that both share their hosted files."""
    component = _component_named(game, name)
    if component.supply == "loose" and component.kind != "card" and component.boxed_count > 1:
        component = replace(component, supply="bag")  # Loose, they would rain on the other table.
    alone = replace(game, components={name: component})
    guids = Guids(allocation.pins, guids_in(base[0] if base else None))
    maker = ObjectMaker(game, files, dpi, allocation.sheets)
    imported = Restorer(*base, game, maker, guids).restore([name]) if base else {}
    copies = {**imported, **new_copies(alone, maker, allocation)}
    return {
        **dict.fromkeys(("SaveName", "Date", "VersionNumber", "GameMode"), ""),
        **dict.fromkeys(("GameType", "GameComplexity"), ""),
        "Tags": [],
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "",
        "Sky": "",
        "Note": SAVED_OBJECT_NOTE,
        "TabStates": {},
        **dict.fromkeys(("LuaScript", "LuaScriptState", "XmlUI"), ""),
        "ObjectStates": arrange(alone, copies, guids),
    }
