"""Building a game, doing nothing heavy when nothing has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tts_builder.building import freshness
from tts_builder.building.options import Build, BuildOptions
from tts_builder.building.output import OutputFolder, default_folder
from tts_builder.diagnostics import Report
from tts_builder.source.locating import Source
from tts_builder.storage.names import shown_path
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
    project = load_despite_errors(source, options, report)
    if report.errors:
        from tts_builder.building.faults import stop_with_all_faults

        stop_with_all_faults(project)
    return project


def _output_folder(source: Source, out: Path | None, options: BuildOptions) -> OutputFolder:
    return OutputFolder(out or default_folder(options.output_name(source.id)))


def build_game(
    source: Source,
    out: Path | None,
    options: BuildOptions,
    report: Report,
    progress: Progress = no_progress,
    prepare: Preparation | None = None,
) -> Build:
    """Return a build that another may replace at once. To read its files, use `held_build`."""
    output = _output_folder(source, out, options)
    if not prepare and (build := freshness.recall(source, options, output, report)):
        return build
    with _new_build(source, output, options, report, progress, prepare) as build:
        return build


@contextmanager
def held_build(
    source: Source,
    out: Path | None,
    options: BuildOptions,
    report: Report,
    progress: Progress = no_progress,
    prepare: Preparation | None = None,
) -> Iterator[Build]:
    """Yield a build whose files no other command changes until the block ends."""
    output = _output_folder(source, out, options)
    if not prepare and output.manifest.exists():
        with output.in_use():
            if build := freshness.recall(source, options, output, report):
                yield build
                return
    with _new_build(source, output, options, report, progress, prepare) as build:
        yield build


@contextmanager
def _new_build(
    source: Source,
    output: OutputFolder,
    options: BuildOptions,
    report: Report,
    progress: Progress,
    prepare: Preparation | None,
) -> Iterator[Build]:
    project = load_for_build(source, options, report)
    from tts_builder.building.pipeline import build_project

    with output.in_use():
        output.claim(output.save_of(options.output_name(source.id)))
        if prepare:
            prepare(project, options, output, progress)
        earlier = freshness.last_origin(output)
        build = build_project(project, options, output, progress)
        codes = [edition.game.language for edition in project.editions]
        origin = freshness.BuildOrigin(
            build.save.name, str(source.path), codes[0] if len(codes) == 1 else "all"
        )
        freshness.remember(source, options, output, project.files, build, origin, report)
        if earlier and earlier != origin and earlier.save == origin.save:
            which = (
                f"--lang {earlier.language}"
                if earlier.source == origin.source
                else shown_path(Path(earlier.source))
            )
            message = f"this replaces the build of {which} in {shown_path(output.path)}"
            report.note(message, None, "to keep both, give each its own folder with --out")
        yield build
