"""Removing assets that nothing uses any more."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tts_builder.building.freshness import last_origin
from tts_builder.building.output import OutputFolder
from tts_builder.diagnostics import InputError, Report, listed
from tts_builder.saves.release_record import read_releases
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.atomic import read_json
from tts_builder.storage.ledger import is_asset
from tts_builder.storage.names import digest, shown_path

_ASSET = re.compile(rb"[/\\]([0-9a-f]{20})\.\w")


def clean(
    source: Source,
    output: OutputFolder,
    tts_folders: Iterable[Path],
    report: Report,
    *,
    dry_run: bool,
    forget: bool,
) -> dict[Path, int]:
    """Remove what this tool wrote and nothing uses, and return those files with their sizes."""
    if "assets" not in read_json(output.manifest):
        message = f"{shown_path(output.path)} holds no build"
        raise InputError(message, None, "build first, or name the build's folder with --out")
    with output.in_use():
        _refuse_if_anothers(source, output)
        releases = read_releases(source, ProjectFiles(source.folders, report))
        names = (*output.listed_assets(), *(name for one in releases for name in one.assets))
        used = {Path(name).stem for name in (*names, *output.kept_rulebooks())}
        noted = _noted_saves(output)
        missing = [save for save in noted if not os.path.lexists(save)]
        folders = [output.path, source.folder, *(folder / "Saves" for folder in tts_folders)]
        nearby = (*Path.cwd().glob("*.json"), *_json_files(folders))
        for save in {*nearby, *(Path(save) for save in noted if save not in missing)}:
            used |= _assets_in(save)
        if not forget:
            used |= _spared(missing, noted, used, output, report)
        used |= {digest(path.read_bytes()) for path in output.path.glob("*.png")}
        paths = (path for folder in (output.assets, output.cache) for path in folder.iterdir())
        stale = sorted(path for path in paths if path.stem not in used and is_asset(path))
        sizes = {path: path.stat().st_size for path in stale}
        output.ledger.remove(() if dry_run else sizes)
        if forget and missing and not dry_run:
            kept = {save: own for save, own in noted.items() if save not in missing}
            output.keep_saves(kept)
    return sizes


def _cannot_tell(path: object, reason: object) -> InputError:
    return InputError(
        f"cannot tell which assets are still used: {path} {reason}",
        None,
        "make it readable, or move it away; nothing was removed",
    )


def _refuse_if_anothers(source: Source, output: OutputFolder) -> None:
    """Its releases, which are not known here, may need the files."""
    origin, save = last_origin(output), str(read_json(output.manifest).get("save"))
    is_elsewhere = origin and origin.source != str(source.path) and Path(origin.source).exists()
    is_named_alike = save.startswith(f"{source.id}-") or save == output.save_of(source.id).name
    if is_elsewhere or not is_named_alike:
        other = shown_path(Path(origin.source)) if origin else Path(save).stem
        message = f"{shown_path(output.path)} holds a build of another game, {other}"
        raise InputError(message, None, "give that one as GAME")


def _noted_saves(output: OutputFolder) -> dict[str, list[str]]:
    noted = read_json(output.other_saves)
    is_empty = not output.other_saves.exists() or output.other_saves.read_bytes().strip() == b"{}"
    if not (noted or is_empty) or not all(isinstance(own, list) for own in noted.values()):
        raise _cannot_tell(shown_path(output.other_saves), "is damaged")
    return noted


def _spared(
    missing: list[str],
    noted: dict[str, list[str]],
    used: set[str],
    output: OutputFolder,
    report: Report,
) -> set[str]:
    """Return the assets of saves that are gone, as they may only have been moved."""
    there = {path.stem for path in output.assets.iterdir()} - used
    if saves := [save for save in missing if there.intersection(map(str, noted[save]))]:
        report.note(
            f"kept the assets of {listed(shown_path(Path(save)) for save in saves)}: "
            "`update` wrote that save, and it has since been moved or removed",
            None,
            "if it is no longer needed, add --forget",
        )
    return {str(stem) for save in saves for stem in noted[save]}


def _json_files(folders: Iterable[Path]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise _cannot_tell(error.filename, f"cannot be read ({error.strerror})")

    for top in folders:
        for folder, inner, names in os.walk(top, onerror=refuse):
            inner[:] = [name for name in inner if not name.startswith(".")]
            yield from (Path(folder, name) for name in names if name.lower().endswith(".json"))


def _assets_in(path: Path) -> set[str]:
    """Sought in the bytes, so that a save that is damaged or cut short counts too."""
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError as error:
        raise _cannot_tell(shown_path(path), f"cannot be read ({error.strerror})") from None
    return {stem.decode() for stem in _ASSET.findall(data)} if b'"ObjectStates"' in data else set()
