"""Loading whatever GAME names, in the languages that are asked for."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tts_builder.diagnostics import InputError, LocatedDict, Report, Span
from tts_builder.loading.crops import tell_of_crops
from tts_builder.loading.definition import Definition, define, resolve
from tts_builder.loading.documents import Document, gather, is_game_file, read_file
from tts_builder.loading.made_up_ids import tell_of_made_up_ids
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game import Game
from tts_builder.saves.reading import is_save
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import GAME_FILE, Source, find_source
from tts_builder.source.options import TableOptions
from tts_builder.source.yaml_reader import read_yaml_documents
from tts_builder.storage.names import shown_path
from tts_builder.tables.text_files import table_text


def load_project(
    game: str | Path | Source,
    report: Report,
    *,
    language: str | None = None,
    allow: Iterable[Path] = (),
    draft: bool = False,
    table: TableOptions | None = None,
    despite_errors: bool = False,
) -> Project:
    """Return the loaded game, or raise `InputError`.

    With `despite_errors`, whatever could be loaded is returned, so that later stages can add
    their faults to the same report.
    """
    source = game if isinstance(game, Source) else find_source(game)
    files, table = ProjectFiles(source.folders, report, allow), table or TableOptions()
    document, is_lone = read_document(source, files, report, table)
    definition = define(source, document, files, report)
    original = resolve(definition, files, report)
    if not report.errors and not any(original.items()) and not definition.base:
        span = definition.spec.at("components") or Span(shown_path(source.path))
        report.error("this game has no pieces", span, "add an item, with a count above 0")
    if not (is_lone and table.fit == "cover"):
        tell_of_crops(definition, original, files, report, is_lone)
    tell_of_made_up_ids(definition, original, report)
    if is_lone and table.template and not report.errors:
        from tts_builder.default_deck.template import tell_of_unshown_fields

        tell_of_unshown_fields(original, table.template, report)
    editions = _editions(definition, original, files, report, language)
    if not despite_errors:
        report.stop_if_errors()
    project = Project(source, definition, original, editions, report, draft or is_lone)
    return _with_plain_notebooks(project) if original.rulebook else project


def in_language(project: Project, language: str, report: Report) -> Project:
    """Return a game that was loaded in its source's language in another, with its own report."""
    source = resolve(project.definition, project.files, Report())
    editions = _editions(project.definition, source, project.files, report, language)
    other = replace(project, original=source, editions=editions, report=report)
    return _with_plain_notebooks(other) if source.rulebook else other


def _with_plain_notebooks(project: Project) -> Project:
    from tts_builder.layout.notebook import with_plain_notebook

    original = with_plain_notebook(project.original)
    editions = tuple(
        Edition(original if game is project.original else with_plain_notebook(game), files)
        for game, files in project.editions
    )
    return replace(project, original=original, editions=editions)


def _editions(
    definition: Definition,
    original: Game,
    files: ProjectFiles,
    report: Report,
    language: str | None,
) -> tuple[Edition, ...]:
    if language in (None, original.language):
        return (Edition(original, files),)
    from tts_builder.translation.choosing import editions_for

    return editions_for(str(language), definition, original, files, report)


def read_document(
    source: Source,
    files: ProjectFiles,
    report: Report,
    table: TableOptions,
    heirs: tuple[Source, ...] = (),
) -> tuple[Document, bool]:
    """Return the game's data, and whether it was made up for a lone table or folder."""
    if not is_game(source, files, table):
        from tts_builder.default_deck.lone import lone_deck
        from tts_builder.default_deck.remedies import for_a_lone_deck

        report.reword = for_a_lone_deck(source, table.template)
        data = lone_deck(source, files, report, table).game()
        return Document(LocatedDict(data, Span(shown_path(source.path)))), True
    warn_of_table_options(table, report)
    path = files.find(source.path.name, beside=source.folder)

    def files_used(parent: Source) -> set[Path]:
        return set() if parent in heirs else _files_used(parent, files.allowed, (*heirs, source))

    return gather(source, read_file(files, path, report), files, report, files_used), False


def _files_used(source: Source, allow: list[Path], heirs: tuple[Source, ...]) -> set[Path]:
    """Return what a game reads in all its languages, with even the rows whose count is 0."""
    from tts_builder.layout.composer import Composer

    files = ProjectFiles(source.folders, report := Report(), allow)
    with report.catching():
        document, _ = read_document(source, files, report, TableOptions(), heirs)
        definition = define(source, document, files, report)
        entries = {
            name: [replace(entry, count=entry.count or 1) for entry in own]
            for name, own in definition.entries.items()
        }
        definition = replace(definition, entries=entries)
        original = resolve(definition, files, report)
        editions = _editions(definition, original, files, report, "all")
        for game, seen in Project(source, definition, original, editions, report, True).editions:
            composer = Composer(game, seen, report, draft=True)
            for face in {face.look: face for face in game.faces()}.values():
                with report.catching():
                    composer.compose(face)
        _read_scripts_and_assets(definition, original, files)
    return set(files.stats)


def _read_scripts_and_assets(definition: Definition, game: Game, files: ProjectFiles) -> None:
    from tts_builder.bundling.bundler import Bundler
    from tts_builder.bundling.library import ProjectLibrary
    from tts_builder.loading import scripts
    from tts_builder.saves.imported_mod import file_fields
    from tts_builder.setup.compiler import compile_setup

    bundler = Bundler(ProjectLibrary(files), files.report)
    for script in (
        *scripts.own_object_scripts(definition, game),
        *scripts.imported_object_scripts(definition),
        *scripts.global_scripts(definition)[0],
    ):
        bundler.text(script)
    named = file_fields(definition.base.parse()) if definition.base else ()
    for name in filter(None, (definition.spec.table.sky, *(name for *_, name in named))):
        files.find_optional(name)
    compile_setup(game, files, files.report)


def warn_of_table_options(table: TableOptions, report: Report) -> None:
    remedies = {
        "template": 'name the SVG as the component\'s "face"',
        "size": 'write "size: ..." in the component',
        "fit": 'write "fit: ..." in the layer',
    }
    for key in table.given:
        remedy = remedies.get(key, f'write "{key}: ..." in the component\'s "data"')
        report.warning(f"--{key} is for a lone table, and does nothing to a game", None, remedy)


def is_game(source: Source, files: ProjectFiles, table: TableOptions) -> bool:
    if source.kind == "folder":
        return False
    path = files.find(source.path.name, beside=source.folder)
    return _is_yaml_game(files, path, table.encoding) or _is_json_game(files, path)


def _is_yaml_game(files: ProjectFiles, path: Path, encoding: str | None) -> bool:
    if path.suffix.lower() not in (".yaml", ".yml"):
        return False
    if path.stem.lower() == Path(GAME_FILE).stem:
        return True
    # A list of cards may be in any encoding. Its warnings come when it is read as a table.
    text = table_text(files.read(path), shown_path(path), encoding, Report())
    first, *others = read_yaml_documents(text.encode(), shown_path(path), Report())
    return bool(first) and is_game_file(first) and (not others or "components" in first)


def _is_json_game(files: ProjectFiles, path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return False
    data = files.read(path)
    if is_save(data):
        remedy = "`tts-builder import` turns a save into a game"
        raise InputError("this is a TTS save, not a game", Span(shown_path(path)), remedy)
    is_likely = b'"components"' in data and b'"format"' in data
    return is_likely and is_game_file(read_file(files, path, Report()))
