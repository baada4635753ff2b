"""Which cards to print again: since the last release, or else since the last print."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from tts_builder.diagnostics import InputError, Report, counted, listed
from tts_builder.errata.comparing import pair_items
from tts_builder.errata.looks import Looks
from tts_builder.loading.project import Project
from tts_builder.resources import cache_folder
from tts_builder.saves.release_record import ItemRecord, read_releases
from tts_builder.storage.atomic import json_bytes, read_json, write_whole
from tts_builder.storage.names import digest


class Reprint(NamedTuple):
    copies: dict[str, int]  # By item key.
    since: str


def _print_record(project: Project) -> Path:
    """Kept outside the game's folder: a print is one person's, and a shipped game has no room."""
    name = digest(f"{project.source.path}\n{project.game.language}".encode(errors="replace"))
    return cache_folder() / "prints" / f"{name}.json"


def _last_printed(project: Project) -> dict[str, ItemRecord]:
    try:
        stored = read_json(_print_record(project))
        return {key: ItemRecord.model_validate(item) for key, item in stored.items()}
    except ValidationError:
        return {}


def _now(project: Project, looks: Looks, keys: Iterable[str]) -> dict[str, ItemRecord]:
    wanted = set(keys)
    return {
        item.key: ItemRecord(
            fields={}, look=looks.of(item), count=item.count, was=[*item.former_ids]
        )
        for item in project.game.items()
        if item.key in wanted
    }


def changed_copies(project: Project, report: Report, looks: Looks | None = None) -> Reprint:
    """Return all copies of what looks different, and the further copies of what has more."""
    if releases := read_releases(project.source, project.files):
        since, old = (
            f"release {releases[-1].version}",
            releases[-1].in_language(project.game.language),
        )
    elif old := _last_printed(project):
        since = "the last print"
    else:
        raise InputError(
            "there is nothing to compare with: this game has no release and was never printed here",
            None,
            "print it once without --changed, or record a version with `tts-builder release`",
        )
    new = _now(project, looks or Looks(project), (item.key for item in project.game.items()))
    report.stop_if_errors()
    pairs = pair_items(old, new)
    more = {p.key: p.counts[1] - (0 if p.new and p.has_new_look else p.counts[0]) for p in pairs}
    if fewer := [f"{counted(-n, 'copy', 'copies')} of {key}" for key, n in more.items() if n < 0]:
        report.note(f"take {listed(fewer)} out of your copy")
    return Reprint({key: number for key, number in more.items() if number > 0}, since)


def remember_print(project: Project, printed: Iterable[str], looks: Looks | None = None) -> None:
    """Note how the printed items look. `looks` may hold the drawings that were made for them."""
    keys = {item.key for item in project.game.items()}
    items = {key: item for key, item in _last_printed(project).items() if key in keys}
    items |= _now(project, looks or Looks(project), printed)
    data = {key: {"fields": {}, "look": i.look, "count": i.count} for key, i in items.items()}
    try:
        write_whole(_print_record(project), json_bytes(data))
    except InputError as error:
        message = "this print cannot be remembered for --changed"
        project.report.warning(message, None, error.diagnostics[0].message)
