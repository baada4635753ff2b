"""Checking a game: its faces in every language, its setup, and what is still stand-in content."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tts_builder.building.assemble import assemble, draft_save
from tts_builder.building.options import BuildOptions
from tts_builder.checks.preflight.rules import check_legibility
from tts_builder.checks.scripts import has_scripts, read_scripts, verdict
from tts_builder.diagnostics import Diagnostic, Report, counted, listed
from tts_builder.loading.project import Project
from tts_builder.model.game import Game, Item
from tts_builder.rulebook.job import check_rulebooks
from tts_builder.simulator.scenarios import Coverage, check_save
from tts_builder.source.files import naming_files_of
from tts_builder.translation.audit import check_languages


def check_game(project: Project, name: str, strict: bool | None = None) -> str:
    """Add the game's faults to its report, and return what was checked. `name` is as typed."""
    report, game = project.report, project.original
    editions = project.editions
    with ThreadPoolExecutor(1) as beside:  # Lua lets go of the GIL.
        trial = beside.submit(_try_scripts, project, name, strict)
        with report.catching():
            editions += check_languages(project, report)
        check_legibility(replace(project, editions=editions))
        with report.catching():
            check_rulebooks(replace(project, editions=editions))
    faults, coverage = trial.result()
    report.add(*faults)
    _note_stand_ins(game, report)
    checked = [counted(sum(item.count for item in game.items()), "piece")]
    checked += [counted(len(editions), "language")] if len(editions) > 1 else []
    if game.has_master_box and not coverage.is_stopped:
        checked.append(f"setup for {listed(game.players, 'or')} players")
    return verdict(game.name, checked, coverage)


def _try_scripts(
    project: Project, name: str, strict: bool | None
) -> tuple[list[Diagnostic], Coverage]:
    # With reports of its own, so that a fault in a face does not keep the setup from being run.
    apart, report, coverage = replace(project, report=Report()), Report(), Coverage()
    with naming_files_of(project.files.folders, report) as named:
        blueprint = assemble(apart, BuildOptions())
        save, read = draft_save(apart, blueprint)
        with blueprint.sources.placing(save, named) as found:
            if has_scripts(save) and read_scripts(save, found, coverage):
                check_save(
                    save, found, read_asset=read, name=name, strict=strict, coverage=coverage
                )
    return report.diagnostics + apart.report.diagnostics, coverage


def _stand_in_fields(item: Item) -> list[str]:
    marked = item.fields.get("stand_in")
    return [*map(str, marked)] if isinstance(marked, tuple) else ["all"] if marked else []


def _note_stand_ins(game: Game, report: Report) -> None:
    lines = []
    for component in game.components.values():
        by_fields: dict[str, list[str]] = {}
        for item in component.items:
            if fields := _stand_in_fields(item):
                by_fields.setdefault(", ".join(fields), []).append(item.id)
        for key, ids in by_fields.items():
            is_everything = len(ids) == len(component.items) > 3
            lines.append(
                f"  {component.name} ({key}): {'every item' if is_everything else ', '.join(ids)}"
            )
    if lines:
        report.note("\n".join(["this is still stand-in content:", *lines]))
