"""Recording a release."""

import re
from pathlib import Path

from tts_builder.building.assemble import assemble
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder
from tts_builder.building.pipeline import make_assets
from tts_builder.diagnostics import InputError, Span, listed, quoted
from tts_builder.errata.looks import Looks
from tts_builder.errata.previews import Previews
from tts_builder.errata.snapshot import UNRELEASED, snapshot
from tts_builder.loading.project import Project
from tts_builder.saves.release_record import Record, read_releases, releases_folder
from tts_builder.saves.stamp import find_stamp
from tts_builder.storage.atomic import read_json, write_whole
from tts_builder.storage.names import safe_file_name, shown_path
from tts_builder.work import Progress


def as_last_built(options: BuildOptions, output: OutputFolder, game_id: str) -> BuildOptions:
    """Return `options` with the resolution and format of the last build, unless they say."""
    save = output.save_of(game_id)
    stamp = find_stamp(read_json(save), str(save))
    if options.dpi or not stamp:
        return options
    return options._replace(dpi=stamp["dpi"], image_format=stamp["image_format"])


def release(
    project: Project, version: str, options: BuildOptions, output: OutputFolder, progress: Progress
) -> Path:
    """Write the record of `project`, loaded in all its languages, and return its path."""
    folder = releases_folder(project.source)
    earlier = read_releases(project.source, project.files)
    path = folder / f"{safe_file_name(version)}.json"
    if not re.fullmatch(r"\w([\w.+ -]{0,58}[\w+])?", version) or version == UNRELEASED:
        remedy = "use letters, digits, dots and dashes, such as 1.0 or 2.1-beta"
        raise InputError(f"{quoted(version)} cannot name a release", None, remedy)
    if path.exists() or any(version.casefold() == old.version.casefold() for old in earlier):
        remedy = "choose a new version; to record this one again, delete its file first"
        raise InputError(f"{version} is already released", Span(shown_path(path)), remedy)
    if not (folder / "faces").resolve().is_relative_to(project.source.folder):
        raise InputError(
            f"{shown_path(folder)} leads out of the game's folder", None, "remove the link"
        )

    blueprint = assemble(project, options)
    with output.in_use():
        assets = make_assets(project, blueprint, options, output, progress)
    looks = [Looks(project, edition) for edition in project.editions]
    record = snapshot(project, looks, blueprint.allocation.pins)
    previews = Previews(folder, looks)
    missing = list(previews.unkept())
    with progress("Keeping pictures", len(missing)) as advance:
        for face_hash in missing:
            write_whole(previews.path_of(face_hash), previews.picture(face_hash) or b"")
            advance(1)
    number = max((old.number for old in earlier), default=0) + 1
    update = {"version": version, "number": number, "assets": sorted(set(assets.names.values()))}
    write_whole(path, record.model_copy(update=update).to_bytes())
    return path


def records_to_compare(
    project: Project, looks: Looks, old: str | None, new: str | None
) -> tuple[Record, Record]:
    """Return the named releases. By default the new is the source, and the old the one before."""
    releases = {record.version: record for record in read_releases(project.source, project.files)}
    for version in filter(None, (old, new)):
        if releases and version not in releases:
            message = f"there is no release {quoted(version)}"
            raise InputError(message, None, f"choose from {listed(releases, 'or')}")
    versions = list(releases)
    earlier = versions[: versions.index(new)] if new in versions and not old else versions
    if not earlier:
        remedy = "record the game as players have it with `tts-builder release --version 1.0`"
        raise InputError("there is no earlier release to compare with", None, remedy)
    return releases[old or earlier[-1]], releases[new] if new else snapshot(project, [looks])
