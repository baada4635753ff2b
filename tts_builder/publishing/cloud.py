"""Learning where the game's own Upload All has put a build's assets."""

from pathlib import Path
from typing import NamedTuple

from tts_builder.building.assemble import assemble
from tts_builder.building.entry import build_game, held_build
from tts_builder.building.kept_rulebook import with_kept_rulebook
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder
from tts_builder.building.pipeline import make_assets
from tts_builder.diagnostics import InputError, Report, Span, counted
from tts_builder.errata.updating import as_stamped
from tts_builder.loading.project import Project
from tts_builder.publishing.local_files import described, local_assets
from tts_builder.publishing.workshop import load_built, workshop_files, write_unless_edited
from tts_builder.saves.cloud_record import CloudRecord, cloud_sha1, read_cloud_record, record_path
from tts_builder.saves.hosts import working_url
from tts_builder.saves.reading import parse_save, read_save
from tts_builder.saves.stamp import STAMP_TAG, find_stamp
from tts_builder.saves.urls import urls_in
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.ledger import Ledger, edit_source
from tts_builder.storage.names import sha1_of, shown_path
from tts_builder.work import Progress

UPLOAD_ALL = "load the game, use Modding > Cloud Manager > Upload All, and save after it has ended"
MAX_SAVES_OPENED = 50


class Recorded(NamedTuple):
    workshop: list[Path]
    assets: int
    new: int
    local: int


def newest_upload(tts_folder: Path, game_id: str) -> Path:
    """Return the latest save of this game that the game itself wrote with Cloud URLs in it."""
    folder = tts_folder / "Saves"
    paths = (path for path in folder.rglob("TS_*.json") if path.is_file())
    for path in sorted(paths, key=lambda path: -path.stat().st_mtime)[:MAX_SAVES_OPENED]:
        data = path.read_bytes()
        if STAMP_TAG.encode() in data and b"ugc" in data:
            try:
                stamp = find_stamp(parse_save(data, str(path)), str(path))
            except InputError:
                continue  # Some other save's fault.
            if stamp and stamp["game"] == game_id:
                return path
    raise InputError(
        f"no recent save of {game_id} in {folder} has Steam Cloud URLs",
        None,
        f"{UPLOAD_ALL}; or name the save with --save",
    )


def record_upload(
    source: Source,
    uploaded: Path,
    out: Path | None,
    options: BuildOptions,
    report: Report,
    progress: Progress,
) -> Recorded:
    """Record the Cloud URLs in `uploaded` that hold the game's assets, and build with them."""
    save, span = read_save(uploaded), Span(shown_path(uploaded))
    on_cloud = {sha1: url for url in map(working_url, urls_in(save)) if (sha1 := cloud_sha1(url))}
    if not on_cloud:
        raise InputError("this save has no Steam Cloud URL", span, UPLOAD_ALL)
    stamp = find_stamp(save, span.file)
    stamped = as_stamped(options, stamp)
    options = stamped._replace(
        base_url=None, language=options.language or stamped.language, dpi=options.dpi or stamped.dpi
    )
    known = read_cloud_record(source, ProjectFiles(source.folders, report))
    hashes, contents = {}, {}

    def look_at_assets(
        project: Project, _: BuildOptions, output: OutputFolder, __: Progress
    ) -> None:
        blueprint = with_kept_rulebook(assemble(project, options), project, options, output)
        made = make_assets(project, blueprint, options, output, progress)
        for name in made.names.values():
            hashes[name] = sha1_of((output.assets / name).read_bytes())
            contents[name] = made.contents.of(name)

    # What this first build has to say, the second says again if it still holds.
    build_game(source, out, options, Report(), progress, look_at_assets)
    twins = known.twins(hashes, contents.__getitem__).values()
    hashes |= {twin: cloud_sha1(known.urls[twin]) or "" for twin in twins}
    matched = {name: on_cloud[sha1] for name, sha1 in hashes.items() if sha1 in on_cloud}
    if not matched:
        remedy = "if the game has changed since the upload, install and upload it again"
        if stamp and stamp["game"] != source.id:
            remedy = f"it is a save of {stamp['game']}: give that as GAME"
        message = f"no Steam Cloud URL in this save holds an asset of {source.id}"
        raise InputError(message, span, remedy)
    # The newer URL wins: a file that was deleted from the Cloud and uploaded again has another.
    record = CloudRecord(known.urls | matched, known.contents | contents)
    edit_source(record_path(source), record.to_bytes())
    again = Report()
    with held_build(source, out, options, again, progress) as build:
        report.add(*(found for found in again.diagnostics if found.severity != "note"))
        if local := local_assets(build):
            report.warning(
                f"still local, so seen only by the host: {counted(len(local), 'asset')}\n"
                + described(local, read_save(build.save)),
                None,
                f"run `tts-builder install`, {UPLOAD_ALL}, then run this again",
            )
        ledger = Ledger(build.save.parent)
        files = workshop_files(load_built(source, options, report), build)
        write_unless_edited(ledger, files, report)
    new = sum(known.urls.get(name) != url for name, url in matched.items())
    return Recorded([ledger.folder / name for name in files], len(build.assets), new, len(local))
