"""The page from which players download the game, in each language that the site has."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import jinja2
from pydantic import BaseModel, ValidationError

from tts_builder.building.looks import Looks
from tts_builder.diagnostics import InputError, Report
from tts_builder.errata.comparing import compare
from tts_builder.errata.snapshot import snapshot
from tts_builder.loading.project import Edition, Project
from tts_builder.publishing.description import player_counts
from tts_builder.saves.release_record import read_releases
from tts_builder.saves.stamp import find_stamp
from tts_builder.storage.atomic import json_bytes, read_json
from tts_builder.storage.ledger import Ledger
from tts_builder.translation.notes_words import PREFIX, NotesWords

_TEMPLATE = Path(__file__).with_name("page.html.j2")
_RECORD = ".editions.json"  # Each run knows one edition, and its pages list all.
_FOLDERS = {
    "Windows": r"Documents\My Games\Tabletop Simulator\Saves",
    "macOS": "~/Library/Tabletop Simulator/Saves",
    "Linux": "~/.local/share/Tabletop Simulator/Saves",
}


class PublishedSave(BaseModel, defer_build=True):
    """One published save."""

    name: str
    languages: list[str]
    version: str = ""
    is_source: bool = False
    description: str = ""
    players: str = ""
    thumbnail: str = ""
    words: dict[str, str] = {}

    @property
    def say(self) -> NotesWords:
        return NotesWords(self.languages[0], self.words)


def players_pages(project: Project, site: Ledger, name: str, thumbnail: str) -> dict[str, bytes]:
    """Return the pages by their file names, once the save `name` has been added to the site."""
    game = project.game
    own = PublishedSave(
        name=game.name,
        languages=[edition.game.language for edition in project.editions],
        version=_version(project),
        is_source=game.language == project.original.language,
        description=game.description,
        players=player_counts(game),
        thumbnail=thumbnail,
        words={key: text for key, text in game.words.items() if key.startswith(PREFIX)},
    )
    own.say.tell_if_english(project.report)
    downloads = dict(sorted((_earlier(site) | {name: own}).items()))
    ranked = sorted(
        downloads,
        key=lambda stem: (
            not downloads[stem].thumbnail,
            not downloads[stem].is_source,
            len(downloads[stem].languages),
            stem != name,
        ),
    )
    pages = {
        stem: "index.html" if stem == ranked[0] else f"{stem}.html"
        for stem in ranked
        if stem == ranked[0] or (downloads[stem].thumbnail and stem != "index")
    }
    template = jinja2.Template(
        _TEMPLATE.read_text("utf-8"),
        autoescape=True,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shared = {
        "downloads": {stem: downloads[stem] for stem in ranked},
        "pages": pages,
        "folders": _FOLDERS,
        "label": lambda one: " + ".join(
            [one.say("language"), *(NotesWords(code, {})("language") for code in one.languages[1:])]
        ),
    }
    files = {
        page: template.render(shared, stem=stem).encode(errors="replace")
        for stem, page in pages.items()
    }
    record = {stem: one.model_dump(exclude_defaults=True) for stem, one in downloads.items()}
    return files | {_RECORD: json_bytes(record, indent=1)}


def _earlier(site: Ledger) -> dict[str, PublishedSave]:
    """Return the saves that are still there. One without a record must speak for itself."""
    record, found = read_json(site.folder / _RECORD), {}
    for path in site.recorded():
        if path.suffix == ".json" and path.parent == site.folder and path.name != _RECORD:
            try:
                found[path.stem] = PublishedSave.model_validate(record.get(path.stem))
            except ValidationError:
                if stamp := find_stamp(save := read_json(path), str(path)):
                    found[path.stem] = PublishedSave(
                        name=str(save.get("SaveName")), languages=[stamp["language"]]
                    )
    return {stem: one for stem, one in found.items() if one.languages}


def _version(project: Project) -> str:
    """Return the last release, with a plus if the game has changed since."""
    if not (releases := read_releases(project.source, project.files)):
        return ""
    version, quiet = releases[-1].version, replace(project, report=Report())
    source = Edition(quiet.original, quiet.files.replacing({}))
    others = [edition for edition in quiet.editions if edition.game is not quiet.original]
    with suppress(InputError):  # Then it cannot be shown to be the release.
        now = snapshot(quiet, [Looks(quiet, edition) for edition in (source, *others)])
        if not any(compare([releases[-1], now], game.language) for game, _ in quiet.editions):
            return version
    project.report.note(
        f'the game has changed since release {version}, so its page says "{version}+"',
        None,
        "to give it a version of its own, run `tts-builder release` first",
    )
    return f"{version}+"
