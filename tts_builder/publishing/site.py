"""A folder for any static host. It only ever grows: older saves still use what is in it."""

import re
from pathlib import Path
from typing import NamedTuple

from tts_builder.building.entry import held_build
from tts_builder.building.options import Build, BuildOptions
from tts_builder.diagnostics import InputError, Report, counted
from tts_builder.diagnostics.wording import MAX_LISTED
from tts_builder.loading.project import Project
from tts_builder.publishing.local_files import described, local_assets
from tts_builder.publishing.players_page import players_pages
from tts_builder.publishing.workshop import (
    edition_name,
    load_built,
    workshop_files,
    workshop_names,
    write_unless_edited,
)
from tts_builder.rulebook.job import renew_rulebooks
from tts_builder.saves.cloud_record import cloud_sha1
from tts_builder.saves.reading import parse_save, read_save
from tts_builder.saves.release_record import read_releases
from tts_builder.saves.urls import asset_hash, local_path, urls_in
from tts_builder.source.locating import Source
from tts_builder.storage.atomic import taking_turns
from tts_builder.storage.ledger import Ledger, add_asset, is_asset
from tts_builder.storage.names import ASSET_NAME, shown_path
from tts_builder.work import Progress

_THIS_MACHINE = re.compile(r"https?://(localhost|127(\.\d+){3}|\[::1\])([:/]|$)", re.IGNORECASE)


def default_site() -> Path:
    folder = Path("site")
    if folder.is_symlink():  # A stranger's project could bring one.
        raise InputError(f"{folder} is a link", None, "name a folder with --out")
    return folder


class Published(NamedTuple):
    save: Path
    workshop: tuple[str, str]  # Its description and thumbnail, within the folder.
    new_assets: int


def publish(
    source: Source, folder: Path, options: BuildOptions, report: Report, progress: Progress
) -> Published:
    with (
        held_build(source, None, options, report, progress, renew_rulebooks) as build,
        taking_turns(folder),
    ):
        return _publish(source, build, folder, options, report)


def _publish(
    source: Source, build: Build, folder: Path, options: BuildOptions, report: Report
) -> Published:
    project, site, base_url = load_built(source, options, report), Ledger(folder), options.base_url
    _check_hosting(build, base_url, report)
    name = edition_name(project, build)
    remedy = "move it away, or choose another folder with --out"
    site.claim([folder / f"{name}.json"], "{} is not as `publish` left it", remedy)
    files = workshop_files(project, build)
    files[f"{name}.png"] = build.thumbnail.read_bytes()
    files |= players_pages(project, site, name, workshop_names(project, build)[1])
    assets = [*build.assets, *_released_assets(project, build)] if base_url else []
    new = {path.name for path in assets if not (folder / path.name).exists()}
    for path in assets:  # First, so that the save never names a file that is not there yet.
        add_asset(folder, path.read_bytes(), path.suffix)
    save = build.save.read_bytes()
    _check_as_written(save, build, folder, base_url)
    write_unless_edited(site, {f"{name}.json": save} | files, report)
    return Published(folder / f"{name}.json", workshop_names(project, build), len(new))


def _check_hosting(build: Build, base_url: str | None, report: Report) -> None:
    save = read_save(build.save)
    if local := local_assets(build):
        is_all_of_many = len(local) == len(build.assets) > MAX_LISTED
        which = "" if is_all_of_many else f":\n{described(local, save)}"
        raise InputError(
            f"only the host could see {counted(len(local), 'asset')}{which}",
            None,
            "give the folder's future URL with --base-url, or use `tts-builder cloud` first",
        )
    for url in filter(local_path, urls_in(save)):  # An import's file that could not be found.
        remedy = "in the imported save, put a hosted URL or a file of the game in its place"
        report.warning(f"only the host can see {url}", None, remedy, cause="local")
    if base_url and _THIS_MACHINE.match(base_url):
        report.warning(f"only this machine can reach {base_url}", None, "use the public URL")


def _check_as_written(data: bytes, build: Build, folder: Path, base_url: str | None) -> None:
    """The last look: each asset in these very bytes must be on the Cloud, or whole in `folder`."""
    names, start = {path.stem for path in build.assets}, f"{(base_url or '').rstrip('/')}/"
    for url in urls_in(parse_save(data, shown_path(build.save))):
        is_ours = asset_hash(url) in names or (local_path(url) and asset_hash(url))
        is_there = base_url and url.startswith(start) and is_asset(folder / url.removeprefix(start))
        if is_ours and not is_there and (base_url or not cloud_sha1(url)):
            raise InputError(
                f"the save names {url}, which players could not load from the site",
                None,
                "something else has changed the build's folder: publish again",
            )


def _released_assets(project: Project, build: Build) -> list[Path]:
    """Return the files of recorded releases that the build's folder still has."""
    names = {n for record in read_releases(project.source, project.files) for n in record.assets}
    paths = (build.save.parent / "assets" / n for n in sorted(names) if ASSET_NAME.fullmatch(n))
    return list(filter(is_asset, paths))
