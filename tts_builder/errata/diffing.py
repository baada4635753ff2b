"""One run of `diff`: which records are compared, and the result in the form that is wanted."""

import json
import re
from pathlib import Path

from tts_builder.diagnostics import InputError, listed, quoted
from tts_builder.errata.changelog import changelog
from tts_builder.errata.comparing import compare
from tts_builder.errata.looks import Looks
from tts_builder.errata.page import html_page
from tts_builder.errata.previews import Previews
from tts_builder.errata.snapshot import snapshot
from tts_builder.loading.project import Project
from tts_builder.saves.release_record import Record, read_releases, releases_folder
from tts_builder.storage.ledger import claim_output


def _records_to_compare(
    project: Project, looks: Looks, old: str | None, new: str | None
) -> tuple[Record, Record]:
    """Return the named releases. By default the new is the source, and the old the one before."""
    releases = {record.version: record for record in read_releases(project.source, project.files)}
    for version in filter(None, (old, new)):
        if releases and version not in releases:
            message = f"there is no release {quoted(version)}"
            raise InputError(message, None, f"choose from {listed(releases, 'or')}")
    versions = list(releases)
    earlier = versions[: versions.index(new)] if new in versions and not old else versions
    if not earlier:
        remedy = "record the game as players have it with `tts-builder release --version 1.0`"
        raise InputError("there is no earlier release to compare with", None, remedy)
    return releases[old or earlier[-1]], releases[new] if new else snapshot(project, [looks])


def diff_text(project: Project, old: str | None, new: str | None, form: str) -> str:
    looks, language = Looks(project), project.game.language
    difference = compare(*_records_to_compare(project, looks, old, new), language)
    if form == "json":
        return json.dumps(difference.to_json()) + "\n"
    if form == "html":
        return html_page(difference, Previews(releases_folder(project.source), [looks]), language)
    return changelog(difference, form)


def write_diff(project: Project, text: str, out: Path) -> None:
    def is_diff(path: Path) -> object:
        return re.search(rb'\A\{"added": |: changes since ', path.read_bytes()[:2000])

    claim_output(out, "diff", is_diff, project.files.stats).write({out: text.encode()})
