"""Building a game, doing nothing heavy when nothing has changed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tts_builder.building import freshness
from tts_builder.building.options import Build, BuildOptions
from tts_builder.building.output import OutputFolder, default_folder
from tts_builder.diagnostics import Report
from tts_builder.source.locating import Source
from tts_builder.work import Progress, no_progress

if TYPE_CHECKING:
    from tts_builder.loading.project import Project

# A step between loading a game and building it, with the output folder in use.
Preparation = Callable[["Project", BuildOptions, OutputFolder, Progress], None]


def load_despite_errors(source: Source, options: BuildOptions, report: Report) -> "Project":
    from tts_builder.load import load_project

    return load_project(
        source,
        report,
        language=options.language,
        allow=options.allow,
        draft=options.draft,
        table=options.table,
        despite_errors=True,
    )


def load_for_build(source: Source, options: BuildOptions, report: Report) -> "Project":
    from tts_builder.building.faults import stop_with_all_faults

    project = load_despite_errors(source, options, report)
    if report.errors:
        stop_with_all_faults(project)
    return project


def build_game(
    source: Source,
    out: Path | None,
    options: BuildOptions,
    report: Report,
    progress: Progress = no_progress,
    prepare: Preparation | None = None,
) -> Build:
    name = options.output_name(source.id)
    output = OutputFolder(out or default_folder(name))
    if not prepare and (build := freshness.recall(source, options, output, report)):
        return build
    from tts_builder.building.pipeline import build_project

    output.claim(output.save_of(name))
    project = load_for_build(source, options, report)
    with output.in_use():
        if prepare:
            prepare(project, options, output, progress)
        build = build_project(project, options, output, progress)
        freshness.remember(source, options, output, project.files, build, report)
    return build
