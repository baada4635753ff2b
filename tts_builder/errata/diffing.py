"""One run of `diff`: which records are compared, and the result in the form that is wanted."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tts_builder.building.looks import Looks
from tts_builder.diagnostics import InputError, Report, listed, quoted
from tts_builder.errata.changelog import changelog
from tts_builder.errata.comparing import compare
from tts_builder.errata.notes import Notes
from tts_builder.errata.page import html_page
from tts_builder.errata.previews import Previews
from tts_builder.errata.snapshot import snapshot
from tts_builder.load import in_language
from tts_builder.loading.project import Project
from tts_builder.saves.release_record import Record, read_releases, releases_folder
from tts_builder.storage.ledger import claim_output
from tts_builder.translation.choosing import languages_of
from tts_builder.translation.finding import choose
from tts_builder.translation.notes_words import PREFIX, shipped_words


def releases_between(project: Project, old: str | None, new: str | None) -> list[Record]:
    """Return the releases from `old` to `new`, or to the last. By default, go one step back."""
    releases = read_releases(project.source, project.files)
    versions = [record.version for record in releases]
    for version in filter(None, (old, new)):
        if releases and version not in versions:
            message = f"there is no release {quoted(version)}"
            raise InputError(message, None, f"choose from {listed(versions, 'or')}")
    end = versions.index(new) if new in versions else len(versions)
    if (start := versions.index(old) if old in versions else end - 1) < 0:
        remedy = "record the game as players have it with `tts-builder release --version 1.0`"
        raise InputError("there is no earlier release to compare with", None, remedy)
    return releases[start : end + 1] if start <= end else releases[end : start + 1][::-1]


def _looks_by_language(
    project: Project, codes: Sequence[str], *, are_asked: bool
) -> dict[str, Looks]:
    """A fault in a language that was not asked for must not keep the others from being compared."""
    looks = {project.original.language: Looks(project)}
    for code in (code for code in codes if code not in looks):
        report = project.report if are_asked else Report()
        with report.catching():
            own = in_language(replace(project, draft=project.draft or not are_asked), code, report)
            report.stop_if_errors()
            looks[code] = Looks(own)
        if code not in looks and not are_asked:
            remedy = f"`tts-builder check --lang {code}` says more"
            project.report.warning(
                f"{code} is not compared: {report.errors[0].message}", report.errors[0].span, remedy
            )
    project.report.stop_if_errors()
    return looks


def diff_text(
    project: Project, old: str | None, new: str | None, form: str, language: str | None
) -> str:
    """Without `language`, tell all in the source's, and in each other what is its own alone."""
    codes, is_all = languages_of(project), (language or "").lower() == "all"
    wanted = codes if is_all or not language else [choose(language, codes)]
    looks = _looks_by_language(project, wanted, are_asked=bool(language))
    records = releases_between(project, old, new)
    if not new:
        now = snapshot(project, list(looks.values()))
        # A language that was left out is not gone.
        records.append(
            now.model_copy(update={"translations": {c: {} for c in codes[1:]} | now.translations})
        )
    first, *others = (compare(records, code) for code in wanted if code in looks)
    if not language:
        known = records[0].translations.keys() & records[-1].translations.keys()
        others = [own for one in others if one.language in known and (own := one.beyond(first))]
    if legacy := next((one for one in (records[0], records[-1]) if one.is_legacy), None):
        project.report.note(
            f"release {legacy.version} was recorded without tooltips, words and titles, "
            "so changes to those cannot be shown"
        )
    if form == "json":
        more = {"languages": {one.language: one.to_json() for one in others}} if others else {}
        return json.dumps(first.to_json() | more) + "\n"
    notes = [Notes(one, looks[one.language].edition.game) for one in (first, *others)]
    for told in notes:
        told.say.tell_if_english(project.report)
    if form == "html":
        return html_page(notes, Previews(releases_folder(project.source), [*looks.values()]), looks)
    return changelog(notes, form)


def write_diff(project: Project, text: str, out: Path) -> None:
    phrases = [words["since"] for words in shipped_words().values()]
    phrases.append(project.game.words.get(f"{PREFIX}since", phrases[0]))
    titles = "|".join(re.escape(phrase).replace(r"\{since\}", ".+") for phrase in phrases)
    start = (
        rf'\{{"added": |.*: (?:{titles})|<!doctype html>\n(?:.*\n){{1,5}}<title>.*: (?:{titles})'
    )

    def is_diff(path: Path) -> bool:
        head = path.read_bytes()[:2000].decode(errors="replace").replace("\r\n", "\n")
        return (
            bool(re.match(start, head))
            or head.partition("\n")[0] == text.partition("\n")[0] != "<!doctype html>"
        )

    claim_output(out, "diff", is_diff, project.files.stats).write(
        {out: text.encode(errors="replace")}
    )
