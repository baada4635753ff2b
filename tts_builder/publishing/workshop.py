"""What the game's Workshop Upload asks for, as files."""

from collections.abc import Mapping
from dataclasses import replace

from tts_builder.building.entry import load_for_build
from tts_builder.building.options import Build, BuildOptions
from tts_builder.diagnostics import Report
from tts_builder.loading.project import Project
from tts_builder.publishing.cover import workshop_thumbnail
from tts_builder.publishing.description import workshop_description
from tts_builder.source.locating import Source
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import safe_file_name, shown_path


def load_built(source: Source, options: BuildOptions, report: Report) -> Project:
    """Load a game that has just been built, without telling its warnings a second time."""
    return replace(load_for_build(source, options, Report()), report=report)


def edition_name(project: Project, build: Build) -> str:
    """Return the save's name, with the language unless it is that of the source."""
    languages = [edition.game.language for edition in project.editions]
    if languages == [project.original.language]:
        return build.save.stem
    return f"{build.save.stem}-{safe_file_name('all' if languages[1:] else languages[0])}"


def workshop_names(project: Project, build: Build) -> tuple[str, str]:
    """Return where the description and the thumbnail go, within the folder that gets them."""
    stem = f"workshop/{edition_name(project, build)}"
    return f"{stem}.txt", f"{stem}.jpg"


def workshop_files(project: Project, build: Build) -> dict[str, bytes]:
    description, thumbnail = workshop_names(project, build)
    return {
        description: workshop_description(project).encode(errors="replace"),
        thumbnail: workshop_thumbnail(project, build),
    }


def write_unless_edited(ledger: Ledger, files: Mapping[str, bytes], report: Report) -> None:
    """Write those of `files` that the user has not made their own, and tell of the others."""
    paths = {ledger.folder / name: data for name, data in files.items()}
    for path in [path for path in paths if not ledger.is_free(path)]:
        message = f"kept your own {shown_path(path.absolute())}"
        report.note(message, None, "remove it to have a new one written")
        del paths[path]
    ledger.write(paths)
