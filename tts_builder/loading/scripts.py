"""Which files a game names as its scripts and UIs."""

from tts_builder.loading.definition import Definition
from tts_builder.model.game import Game
from tts_builder.saves.imported_mod import SCRIPT_SUFFIXES, ScriptFile, file_of, script_files
from tts_builder.saves.reading import SaveObject, walk


def own_object_scripts(definition: Definition, game: Game) -> list[ScriptFile]:
    """Return those that the game file gives to pieces, zones and texts."""
    fixtures = (*definition.spec.zones.values(), *definition.spec.texts.values())
    of_pieces = [script for item in game.items() for script in item.scripts]
    return of_pieces + [script for fixture in fixtures for script in fixture.scripts]


def imported_object_scripts(definition: Definition) -> list[ScriptFile]:
    things = walk(definition.base.parse()) if definition.base else ()
    return [script for thing, _ in things for script in _imported(thing)]


def global_scripts(definition: Definition) -> tuple[tuple[ScriptFile, ...], str]:
    """Return the mod's own Global script and UI, and the script's saved state."""
    if (setup := definition.spec.setup) and (own := setup.script):
        return script_files((own.lua, own.at("lua")), (own.xml, own.at("xml"))), own.state
    save = definition.base.parse() if definition.base else {}
    return _imported(save), save.get("LuaScriptState") or ""


def _imported(thing: SaveObject) -> tuple[ScriptFile, ...]:
    keys = (key for key in SCRIPT_SUFFIXES if file_of(thing.get(key)))
    return tuple(ScriptFile.of_json(key, thing[key]) for key in keys)
