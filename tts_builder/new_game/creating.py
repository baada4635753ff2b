"""Making a new game's folder, and seeing that it builds."""

from pathlib import Path

from tts_builder.building.faults import check_faces
from tts_builder.building.options import BuildOptions
from tts_builder.default_deck.folder import COMPONENT, PictureDeck
from tts_builder.default_deck.lone import lone_deck
from tts_builder.diagnostics import Diagnostic, Report
from tts_builder.load import is_game, load_project, warn_of_table_options
from tts_builder.new_game.from_cards import (
    LAYOUTS_FILE,
    fonts_plan,
    pictures_plan,
    shrink_further,
    tables_plan,
)
from tts_builder.new_game.from_game import copy_plan
from tts_builder.new_game.from_starter import starter_plan
from tts_builder.new_game.plan import Plan, refuse_a_game, title_of, write_plan
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import GAME_FILE, Source, find_source
from tts_builder.source.options import TableOptions
from tts_builder.storage.names import shown_path
from tts_builder.tables.columns import field_name, unused
from tts_builder.tables.reading import WORKBOOK_SUFFIXES, is_workbook
from tts_builder.tables.workbook import deck_sheets

# What the new game's setup and layouts already mean by these.
_NAMES_OF_SETUP = (
    "deck", "discards", "piles", "hand_size", "card", "players", "seats", "options",
    "box", "leftovers",
)  # fmt: skip


def create_game(folder: Path, origin: Source | None, options: BuildOptions, report: Report) -> None:
    refuse_a_game(folder)
    if not origin:
        write_plan(starter_plan(title_of(folder)), folder, report)
        return
    files = ProjectFiles(origin.folders, report, options.allow)
    is_lone = not is_game(origin, files, options.table)
    if is_lone:
        plan = _cards_plan(origin, files, options, folder, report)
    else:
        warn_of_table_options(options.table, report)
        plan = copy_plan(load_project(origin, Report(), allow=options.allow), folder, report)
    was_there = (folder / LAYOUTS_FILE).exists()
    write_plan(plan, folder, report)
    faults = _faults(folder)
    is_ours = is_lone and LAYOUTS_FILE in plan and not (was_there or options.table.template)
    if is_ours and any(map(_is_overflow, faults)):
        shrink_further(folder / LAYOUTS_FILE)
        report.add(*(_as_tiny(fault) for fault in faults if _is_overflow(fault)))
        faults = _faults(folder)
    report.add(*(fault._replace(severity="warning") for fault in faults))
    if faults:
        report.note("the game builds only with --draft until you mend the faults below")


def _cards_plan(
    origin: Source, files: ProjectFiles, options: BuildOptions, folder: Path, report: Report
) -> Plan:
    tables, fonts = {}, Plan()
    for name, table in _tables(origin, files, options.table).items():
        deck = lone_deck(origin, files, report, table)
        # So that a fault, such as a count that is no number, is told before anything is written.
        loaded = load_project(origin, Report(), table=table, allow=options.allow)
        report.add(*(found for found in loaded.report.diagnostics if found.cause == "crop"))
        report.stop_if_errors()
        if isinstance(deck, PictureDeck):
            return pictures_plan(name, deck, files, title_of(folder))
        tables[name] = deck
        fonts |= fonts_plan(loaded.files)
    return fonts | tables_plan(origin, tables, folder, title_of(folder), report)


def _tables(origin: Source, files: ProjectFiles, given: TableOptions) -> dict[str, TableOptions]:
    """Return how to read each deck, by its component's name. A workbook may have several."""
    sheets = []
    may_have_sheets = origin.kind == "file" and origin.path.suffix.lower() in WORKBOOK_SUFFIXES
    if may_have_sheets and not given.sheet:
        path = files.find(origin.path.name, beside=origin.folder)
        data = files.read(path)
        sheets = deck_sheets(data, shown_path(path)) if is_workbook(data) else []
    if len(sheets) < 2:
        return {COMPONENT: given}
    tables: dict[str, TableOptions] = {}
    for sheet in sheets:
        name = field_name(sheet) or COMPONENT
        name = f"{name}_cards" if name in _NAMES_OF_SETUP else name
        tables[unused(name, tables)] = given._replace(sheet=sheet)
    return tables


def _faults(folder: Path) -> list[Diagnostic]:
    report = Report()
    with report.catching():
        check_faces(load_project(find_source(folder / GAME_FILE), report))
    return report.errors


def _is_overflow(fault: Diagnostic) -> bool:
    return "min_size" in fault.help


def _as_tiny(fault: Diagnostic) -> Diagnostic:
    remedy = f"it is set in tiny type for now: shorten it, then raise min_size in {LAYOUTS_FILE}"
    return fault._replace(severity="warning", help=remedy)
