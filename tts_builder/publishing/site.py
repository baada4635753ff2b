"""A folder for any static host. It only ever grows: older saves still use what is in it."""

import re
from pathlib import Path
from typing import NamedTuple

import jinja2

from tts_builder.building.entry import build_game
from tts_builder.building.options import Build, BuildOptions
from tts_builder.diagnostics import InputError, Report, counted
from tts_builder.diagnostics.wording import MAX_LISTED
from tts_builder.loading.project import Project
from tts_builder.publishing.description import player_counts
from tts_builder.publishing.local_files import described, local_assets
from tts_builder.publishing.workshop import (
    edition_name,
    load_built,
    workshop_files,
    workshop_names,
    write_unless_edited,
)
from tts_builder.rulebook.job import renew_rulebooks
from tts_builder.saves.reading import read_save
from tts_builder.saves.release_record import read_releases
from tts_builder.saves.urls import local_path, urls_in
from tts_builder.source.locating import Source
from tts_builder.storage.ledger import Ledger, add_asset, is_asset
from tts_builder.storage.names import ASSET_NAME
from tts_builder.work import Progress

_PAGE = Path(__file__).with_name("page.html.j2")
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
    build = build_game(source, None, options, report, progress, renew_rulebooks)
    project, site, base_url = load_built(source, options, report), Ledger(folder), options.base_url
    _check_hosting(build, base_url, report)
    name = edition_name(project, build)
    remedy = "move it away, or choose another folder with --out"
    site.claim([folder / f"{name}.json"], "{} is not as `publish` left it", remedy)
    files = workshop_files(project, build)
    files[f"{name}.png"] = build.thumbnail.read_bytes()
    files["index.html"] = _page(project, f"{name}.json", workshop_names(project, build)[1])
    assets = [*build.assets, *_released_assets(project, build)] if base_url else []
    new = {path.name for path in assets if not (folder / path.name).exists()}
    for path in assets:  # First, so that the save never names a file that is not there yet.
        add_asset(folder, path.read_bytes(), path.suffix)
    write_unless_edited(site, files | {f"{name}.json": build.save.read_bytes()}, report)
    return Published(folder / f"{name}.json", workshop_names(project, build), len(new))


def _check_hosting(build: Build, base_url: str | None, report: Report) -> None:
    save = read_save(build.save)
    if local := local_assets(build):
        is_all_of_many = len(local) == len(build.assets) > MAX_LISTED
        which = "" if is_all_of_many else f":\n{described(local, save)}"
        raise InputError(
            f"only the host could see {counted(len(local), 'asset')}{which}",
            None,
            "give the folder's future address with --base-url, or use `tts-builder cloud` first",
        )
    for url in filter(local_path, urls_in(save)):  # An import's file that could not be found.
        report.warning(f"only the host can see {url}", None, "replace it", cause="local")
    if base_url and _THIS_MACHINE.match(base_url):
        report.warning(f"only this machine can reach {base_url}", None, "use the public address")


def _released_assets(project: Project, build: Build) -> list[Path]:
    """Return the files of recorded releases that the build's folder still has."""
    names = {n for record in read_releases(project.source, project.files) for n in record.assets}
    paths = (build.save.parent / "assets" / n for n in sorted(names) if ASSET_NAME.fullmatch(n))
    return list(filter(is_asset, paths))


def _page(project: Project, save: str, thumbnail: str) -> bytes:
    template = jinja2.Template(
        _PAGE.read_text("utf-8"), autoescape=True, keep_trailing_newline=True
    )
    game = project.game
    text: str = template.render(
        game=game, players=player_counts(game), save=save, thumbnail=thumbnail
    )
    return text.encode(errors="replace")
