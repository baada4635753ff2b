"""Removing assets that nothing uses any more."""

from pathlib import Path

from tts_builder.building.output import OutputFolder
from tts_builder.diagnostics import InputError, Report
from tts_builder.saves.release_record import read_releases
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.atomic import read_json
from tts_builder.storage.ledger import is_asset
from tts_builder.storage.names import digest, shown_path


def clean(
    source: Source, output: OutputFolder, report: Report, *, dry_run: bool
) -> dict[Path, int]:
    """Remove what this tool wrote and nothing uses, and return those files with their sizes."""
    if "assets" not in read_json(output.manifest):
        message = f"{shown_path(output.path)} holds no build"
        raise InputError(message, None, "build first, or name the build's folder with --out")
    with output.in_use():
        sizes = {path: path.stat().st_size for path in _stale_files(source, output, report)}
        output.ledger.remove(() if dry_run else sizes)
    return sizes


def _stale_files(source: Source, output: OutputFolder, report: Report) -> list[Path]:
    releases = read_releases(source, ProjectFiles(source.folders, report))
    used = {Path(name).name for name in output.listed_assets()}
    used |= {name for record in releases for name in record.assets}
    thumbnail = output.save_of(source.id).with_suffix(".png")
    if thumbnail.is_file():
        used.add(f"{digest(thumbnail.read_bytes())}.png")
    return [
        path
        for folder in (output.assets, output.cache)
        for path in sorted(folder.glob("*"))
        if path.name not in used and is_asset(path)
    ]
