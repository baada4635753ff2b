"""Bringing a game in progress up to date, with the language and hosting that it was built with."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tts_builder.building.assemble import assemble
from tts_builder.building.entry import load_for_build
from tts_builder.building.kept_rulebook import with_kept_rulebook
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder, default_folder
from tts_builder.building.pipeline import asset_urls, make_assets
from tts_builder.diagnostics import InputError, Report, Span, counted, listed, quoted
from tts_builder.errata.namesakes import successors
from tts_builder.errata.patching import Patched, SavePatcher
from tts_builder.loading.project import Project
from tts_builder.loading.released_ids import stop_if_in_doubt
from tts_builder.model.game import Game
from tts_builder.saves.cloud_record import cloud_sha1
from tts_builder.saves.game_folder import find_game_folder, usual_folders
from tts_builder.saves.reading import SaveObject, is_save, read_save
from tts_builder.saves.soundness import read_sound_save
from tts_builder.saves.stamp import Stamp, find_stamp
from tts_builder.saves.text import plain_name
from tts_builder.saves.urls import asset_hash, local_path, local_url, urls_in
from tts_builder.source.locating import Source
from tts_builder.storage.atomic import json_bytes
from tts_builder.storage.ledger import Ledger, add_asset, claim_output, is_asset
from tts_builder.storage.names import shown_path
from tts_builder.work import Progress


class Played(NamedTuple):
    """A game in progress, and where its new version goes."""

    path: Path
    save: SaveObject
    stamp: Stamp | None
    target: Path
    ledger: Ledger


def open_played(path: Path, target: Path, tts_dir: Path | None) -> Played:
    """A save that is not here is sought in TTS's Saves folder, and the new one then goes there."""
    if not path.exists():
        folders = [find_game_folder(tts_dir)] if tts_dir else usual_folders()
        if saves := next((f / "Saves" for f in folders if (f / "Saves" / path).is_file()), None):
            path, target = saves / path, saves / target if target == Path(target.name) else target
    save, remedy = read_sound_save(path), "give --out another name"
    if target.exists() and target.samefile(path):
        raise InputError("update never overwrites its input", None, remedy)

    def is_earlier_update(there: Path) -> bool:
        if not is_save(there.read_bytes()):
            return False
        # TTS numbers its saves, so the next number may be taken. It notes when it saved each.
        other = read_save(there)
        if any(other.get(key) != save.get(key) for key in ("SaveName", "Date", "EpochTime")):
            raise InputError(f"{there} is there already, and is another saved game", None, remedy)
        return True

    ledger = claim_output(target, "save", is_earlier_update)
    return Played(path, save, find_stamp(save, str(path)), target, ledger)


def as_stamped(options: BuildOptions, stamp: Stamp | None) -> BuildOptions:
    if not stamp:
        return options
    return options._replace(
        language=stamp["language"],
        base_url=stamp["base_url"],
        dpi=stamp["dpi"],
        image_format=stamp["image_format"],
        draft=options.draft or stamp["draft"],
    )


def update(
    source: Source, played: Played, options: BuildOptions, report: Report, progress: Progress
) -> Patched:
    options = as_stamped(options, played.stamp)
    project = load_for_build(source, options, report)
    stop_if_in_doubt(report)
    output = OutputFolder(default_folder(source.id))
    with output.in_use():  # Until the save is written: `clean` must not come between.
        return _update(project, played, options, output, progress)


def _update(
    project: Project,
    played: Played,
    options: BuildOptions,
    output: OutputFolder,
    progress: Progress,
) -> Patched:
    report, blueprint = project.report, assemble(project, options)
    blueprint = with_kept_rulebook(blueprint, project, options, output)
    made = make_assets(project, blueprint, options, output, progress)
    names = made.names
    old_urls = {stem: url for url in urls_in(played.save) if (stem := asset_hash(url))}
    if not played.stamp:  # A Saved Object, or pieces that were brought to another table.
        options = options._replace(base_url=_base_url(old_urls.values()))
    new_urls = asset_urls(project, made, options, output)
    home = _asset_folder(old_urls.values(), played.path)
    for name, url in new_urls.items():
        if home and local_path(url) and Path(name).stem not in old_urls:
            data = (output.assets / name).read_bytes()
            new_urls[name] = local_url(add_asset(home, data, Path(name).suffix))
    urls = {name: _better(old_urls.get(Path(name).stem), url) for name, url in new_urls.items()}
    fresh = blueprint.with_urls(lambda asset: urls[names[asset]])
    sheets = blueprint.allocation.pins.grids
    patched = SavePatcher(
        played.save, played.stamp, fresh, successors(project, played.save, fresh), sheets
    ).patch()
    if not patched.matched:
        origin = played.stamp["game"] if played.stamp else "the game that it was built from"
        message = f"this save holds no piece of {project.game.name}"
        raise InputError(message, Span(str(played.path)), f"give {origin} as GAME")
    used = {stem for url in urls_in(played.save) if (stem := asset_hash(url))}
    output.note_save(played.target, used)
    if home and (other := OutputFolder(home.parent)).manifest.is_file():
        other.note_save(played.target, used)
    played.ledger.write({played.target: json_bytes(played.save, indent=2)})
    _tell(patched, project.game, report)
    unknown = {*urls.values()} - {*old_urls.values()}
    added = [url for url in urls_in(played.save) if url in unknown]
    _tell_of_hosting(added, list(old_urls.values()), output, report)
    return patched


def _base_url(urls: Iterable[str]) -> str | None:
    hosted = (url for url in urls if not local_path(url) and not cloud_sha1(url))
    return next((url.rpartition("/")[0] for url in hosted), None)


def _better(old: str | None, new: str) -> str:
    """Players have the old URL in their caches, so it stays, unless only the host could see it."""
    return new if not old or (local_path(old) and cloud_sha1(new)) else old


def _asset_folder(urls: Iterable[str], save: Path) -> Path | None:
    """Return the folder of the save's local assets, if it is still there and truly holds them."""
    paths = (local_path(url, save) for url in urls)
    return next((path.parent for path in paths if path and is_asset(path)), None)


def _tell(patched: Patched, game: Game, report: Report) -> None:
    def named(name: str, key: str) -> str:
        return f"{quoted(name)} {key}" if name else key

    items = {item.key: item for item in game.items()}
    if patched.gone:
        pieces = (
            f"{named(plain_name(name), key)} ({counted(n, 'copy', 'copies')})"
            for (name, key), n in patched.gone.items()
        )
        report.warning(f"no longer in the game, and left as they were: {listed(pieces)}", None)
    if absent := [named(items[key].name, key) for key in patched.absent if key in items]:
        report.note(f"new in the game, and not put into play: {listed(absent)}")
    if counts := [
        f"  {named(items[key].name, key)}: {old} -> {new}"
        for key, (old, new) in patched.recounted.items()
        if key in items and game.components[items[key].component].supply != "endless"
    ]:
        remedy = (
            "the next Set up has the new counts"
            if game.has_master_box and not patched.old_setup_reason
            else "add or remove those copies in TTS"
        )
        report.note(
            "\n".join(["the game has other counts than the save, whose copies stay:", *counts]),
            None,
            remedy,
        )
    if patched.old_setup_reason:
        report.warning(
            f"the save keeps its old setup, because {patched.old_setup_reason}",
            None,
            "this game can go on; for the next one, load a new build",
        )


def _tell_of_hosting(
    added: list[str], old: list[str], output: OutputFolder, report: Report
) -> None:
    is_on_cloud = any(map(cloud_sha1, added))
    added = [url for url in added if not cloud_sha1(url)]
    hosted = [url for url in added if not local_path(url)]
    if hosted:
        report.note(
            f"the save needs {counted(len(hosted), 'new file')} on its host",
            None,
            f"run `tts-builder publish`, or upload them from {shown_path(output.assets)}",
        )
    elif added and (is_on_cloud or not all(map(local_path, old))):
        report.note(
            f"{counted(len(added), 'new file')} can be seen only on this machine",
            None,
            "in TTS, use Modding > Cloud Manager > Upload All, and save",
        )
