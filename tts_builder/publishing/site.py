"""A folder for any static host. It only ever grows: older saves still use what is in it."""

import re
from pathlib import Path

import jinja2

from tts_builder.building.options import Build
from tts_builder.diagnostics import InputError, Report, counted
from tts_builder.diagnostics.wording import MAX_LISTED
from tts_builder.loading.project import Project
from tts_builder.publishing.description import player_counts
from tts_builder.publishing.local_files import described, local_assets
from tts_builder.publishing.own_files import OwnFiles
from tts_builder.publishing.workshop import edition_name, workshop_files, workshop_names
from tts_builder.saves.reading import read_save
from tts_builder.saves.release_record import read_releases
from tts_builder.saves.urls import local_path, urls_in
from tts_builder.storage.atomic import write_whole
from tts_builder.storage.names import ASSET_NAME, digest, shown_path

_PAGE = Path(__file__).with_name("page.html.j2")
_THIS_MACHINE = re.compile(r"https?://(localhost|127(\.\d+){3}|\[::1\])([:/]|$)", re.IGNORECASE)


def default_site() -> Path:
    folder = Path("site")
    if folder.is_symlink():  # A stranger's project could bring one.
        raise InputError(f"{folder} is a link", None, "name a folder with --out")
    return folder


def fill_site(
    project: Project, build: Build, folder: Path, base_url: str | None
) -> tuple[Path, int]:
    """Return the published save, and how many assets are new to `folder`."""
    report, site = project.report, OwnFiles(folder)
    _check_hosting(build, base_url, report)
    name = edition_name(project, build)
    if not site.is_free(f"{name}.json"):
        raise InputError(
            f"{shown_path(folder.absolute() / f'{name}.json')} is not as `publish` left it",
            None,
            "move it away, or choose another folder with --out",
        )
    files = workshop_files(project, build)
    files[f"{name}.png"] = build.thumbnail.read_bytes()
    files["index.html"] = _page(project, f"{name}.json", workshop_names(project, build)[1])
    assets = [*build.assets, *_released_assets(project, build)] if base_url else []
    new = {path.name for path in assets if not (folder / path.name).exists()}
    for path in assets:  # First, so that the save never names a file that is not there yet.
        write_whole(folder / path.name, path.read_bytes())
    site.write(files | {f"{name}.json": build.save.read_bytes()}, report)
    return folder / f"{name}.json", len(new)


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
    return [path for path in paths if path.is_file() and digest(path.read_bytes()) == path.stem]


def _page(project: Project, save: str, thumbnail: str) -> bytes:
    template = jinja2.Template(
        _PAGE.read_text("utf-8"), autoescape=True, keep_trailing_newline=True
    )
    game = project.game
    text: str = template.render(
        game=game, players=player_counts(game), save=save, thumbnail=thumbnail
    )
    return text.encode(errors="replace")
