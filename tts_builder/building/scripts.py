"""A game's Lua and XML files, bundled into its save."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tts_builder.bundling.bundler import Bundler
from tts_builder.bundling.library import ProjectLibrary
from tts_builder.loading.project import Project
from tts_builder.model.game import Game
from tts_builder.model.setup import GlobalScript
from tts_builder.save_writer.furniture import furniture_scripts
from tts_builder.save_writer.imported_mod import without_bystanders
from tts_builder.saves.imported_mod import SCRIPT_SUFFIXES, ScriptFile, file_of, script_files
from tts_builder.saves.reading import SaveObject, walk

if TYPE_CHECKING:
    from tts_builder.setup.compiler import Script


def bundler_for(project: Project) -> Bundler:
    return Bundler(ProjectLibrary(project.files), project.report)


def _own_global(project: Project) -> tuple[tuple[ScriptFile, ...], str]:
    """Return the Global script and UI that live on beside ours, and the script's saved state."""
    setup, base = project.original.setup, project.definition.base
    if setup and (own := setup.script):
        return script_files((own.lua, own.at("lua")), (own.xml, own.at("xml"))), own.state
    save = base.parse() if base else {}
    scripts = (ScriptFile.of_json(k, save[k]) for k in SCRIPT_SUFFIXES if file_of(save.get(k)))
    return tuple(scripts), save.get("LuaScriptState") or ""


def compile_script(
    project: Project, shown: Sequence[Game] = (), bundler: Bundler | None = None
) -> "Script":
    from tts_builder.setup.compiler import compile_setup

    game, bundler = without_bystanders(project.original), bundler or bundler_for(project)
    scripts, state = _own_global(project)
    files = copy.copy(project.files)
    texts = {files.find(one.name, one.span): bundler.text(one) for one in scripts}
    files.read_text = lambda path, span=None: (  # type: ignore[method-assign]
        texts[path] if path in texts else project.files.read_text(path, span)
    )
    if game.setup and not game.setup.script:
        names = {SCRIPT_SUFFIXES[one.key][1:]: one.name for one in scripts}
        script = GlobalScript.model_validate({**names, "state": state})
        game = replace(game, setup=game.setup.model_copy(update={"script": script}))
    shown = [without_bystanders(one) for one in shown]
    return compile_setup(game, files, project.report, shown=shown)


def object_scripts(project: Project, bundler: Bundler) -> list[str]:
    """Return each script and UI that the game file gives to an object."""
    own = (script for item in project.original.items() for script in item.scripts)
    scripts = (*own, *furniture_scripts(project.definition.spec))
    return list(dict.fromkeys(s if isinstance(s, str) else bundler.text(s) for s in scripts))


def bundle_scripts(save: SaveObject, bundler: Bundler) -> None:
    """Put each script's text in place of its file."""
    for thing in (save, *(thing for thing, _ in walk(save))):
        for key in SCRIPT_SUFFIXES:
            if isinstance(script := thing.get(key), ScriptFile):
                thing[key] = bundler.text(script)
