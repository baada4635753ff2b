"""Recording a release."""

import re
from pathlib import Path

from tts_builder.building.assemble import assemble
from tts_builder.building.entry import Preparation, load_for_build
from tts_builder.building.kept_rulebook import with_kept_rulebook
from tts_builder.building.looks import Looks
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder, default_folder
from tts_builder.building.pipeline import make_assets
from tts_builder.diagnostics import InputError, Report, Span, quoted
from tts_builder.errata.designs import design_bytes, design_path
from tts_builder.errata.facts import short_hash
from tts_builder.errata.previews import Previews
from tts_builder.errata.snapshot import UNRELEASED, snapshot
from tts_builder.loading.project import Project
from tts_builder.loading.released_ids import stop_if_in_doubt
from tts_builder.saves.release_record import read_releases, releases_folder
from tts_builder.saves.stamp import find_stamp
from tts_builder.source.locating import Source
from tts_builder.storage.atomic import read_json, taking_turns
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import safe_file_name, shown_path
from tts_builder.work import Progress


def _as_last_built(options: BuildOptions, output: OutputFolder, game_id: str) -> BuildOptions:
    """Return `options` with the resolution and format of the last build, unless they say."""
    save = output.save_of(game_id)
    stamp = find_stamp(read_json(save), str(save))
    if options.dpi or not stamp:
        return options
    return options._replace(dpi=stamp["dpi"], image_format=stamp["image_format"])


def release(
    source: Source,
    version: str,
    out: Path | None,
    options: BuildOptions,
    report: Report,
    progress: Progress,
    prepare: Preparation,
) -> tuple[str, Path]:
    """Record the game in all its languages. Return its name, and the record's path."""
    source.refuse_if_installed()
    output = OutputFolder(out or default_folder(source.id))
    # Another release may be under way, and this one must follow it.
    with taking_turns(releases_folder(source)), output.in_use():
        options = _as_last_built(options._replace(language="all"), output, source.id)
        project = load_for_build(source, options, report).at_version(version)
        return project.game.name, _record(project, version, options, output, progress, prepare)


def _record(
    project: Project,
    version: str,
    options: BuildOptions,
    output: OutputFolder,
    progress: Progress,
    prepare: Preparation,
) -> Path:
    stop_if_in_doubt(project.report)
    folder = releases_folder(project.source)
    earlier = read_releases(project.source, project.files)
    path = folder / f"{safe_file_name(version)}.json"
    if not re.fullmatch(r"\w([\w.+ -]{0,58}[\w+])?", version) or version == UNRELEASED:
        remedy = "use letters, digits, dots and dashes, such as 1.0 or 2.1-beta"
        raise InputError(f"{quoted(version)} cannot name a release", None, remedy)
    if path.exists() or any(version.casefold() == old.version.casefold() for old in earlier):
        remedy = "choose a new version; to record this one again, delete its file first"
        raise InputError(f"{version} is already released", Span(shown_path(path)), remedy)
    if not all(
        (folder / own).resolve().is_relative_to(project.source.folder)
        for own in ("faces", "designs")
    ):
        raise InputError(
            f"{shown_path(folder)} leads out of the game's folder", None, "remove the link"
        )

    prepare(project, options, output, progress)
    blueprint = with_kept_rulebook(assemble(project, options), project, options, output)
    assets = make_assets(project, blueprint, options, output, progress)
    looks = [Looks(project, edition) for edition in project.editions]
    record = snapshot(project, looks, blueprint.allocation.pins)
    previews, design = Previews(folder, looks), design_bytes(project)
    kept, missing = {}, list(previews.unkept())
    with progress("Keeping pictures", len(missing)) as advance:
        for face_hash in missing:
            kept[previews.path_of(face_hash)] = previews.picture(face_hash) or b""
            advance(1)
    name = short_hash(design.decode())
    if not design_path(project, name).exists():
        kept[design_path(project, name)] = design
    number = max((old.number for old in earlier), default=0) + 1
    update = {"version": version, "number": number, "assets": sorted(set(assets.names.values()))}
    record = record.model_copy(update={**update, "design": name})
    Ledger(folder, None).write({**kept, path: record.to_bytes()})
    return path
