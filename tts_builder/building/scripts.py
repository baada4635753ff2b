"""A game's Lua and XML files, bundled into its save."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from tts_builder.bundling.source_map import SourceMap
from tts_builder.loading.project import Project
from tts_builder.loading.scripts import global_scripts, imported_object_scripts, own_object_scripts
from tts_builder.model.game import Game
from tts_builder.save_writer.imported_mod import without_bystanders
from tts_builder.saves.imported_mod import SCRIPT_SUFFIXES, ScriptFile
from tts_builder.saves.reading import SaveObject, itself_and_within

if TYPE_CHECKING:
    from tts_builder.bundling.bundler import Bundler
    from tts_builder.setup.compiler import Script


class ProjectScripts:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.sources = SourceMap()

    @cached_property
    def bundler(self) -> "Bundler":
        """Late, since most games have no script."""
        from tts_builder.bundling.bundler import Bundler
        from tts_builder.bundling.library import ProjectLibrary

        return Bundler(ProjectLibrary(self.project.files), self.project.report, self.sources)

    def of_own_objects(self) -> list[str]:
        scripts = own_object_scripts(self.project.definition, self.project.original)
        return list(dict.fromkeys(self.bundler.text(script) for script in scripts))

    def of_imported_mod(self) -> list[str]:
        definition = self.project.definition
        scripts = (*imported_object_scripts(definition), *global_scripts(definition)[0])
        return [self.bundler.text(script) for script in scripts if script.is_imported]

    def of_global(self, shown: Sequence[Game] = ()) -> "Script":
        """It answers the module tts_builder for the objects' scripts, so those come first."""
        from tts_builder.building.kept_setup import kept_script
        from tts_builder.setup.answers import answers_source
        from tts_builder.setup.compiler import compile_setup
        from tts_builder.setup.modules import OwnGlobal

        project, game = self.project, self.project.original
        scripts, state = global_scripts(project.definition)
        own = OwnGlobal(
            self.bundler,
            scripts,
            state,
            lambda: answers_source(game, shown or [game], project.definition.spec),
        )
        planned, *in_play = games = [without_bystanders(one) for one in (game, *shown)]
        compile = partial(compile_setup, planned, project.files, shown=in_play, own=own)
        if not game.setup or game.setup.lua or scripts or state or self.bundler.is_api_used:
            return compile(project.report)
        return kept_script(games, project.files.folders, project.report, compile)

    def put_into(self, save: SaveObject) -> None:
        """Put each script's text in place of its file."""
        for thing in itself_and_within(save):
            for key in SCRIPT_SUFFIXES:
                if isinstance(script := thing.get(key), ScriptFile):
                    thing[key] = self.bundler.text(script)
