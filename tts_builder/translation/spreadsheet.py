"""A language as a spreadsheet for its translator, and the way back."""

import re
import unicodedata
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, Span, quoted, span_of, suggest
from tts_builder.loading.project import Project
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import NONE, TableOptions
from tts_builder.source.yaml_reader import doubled_key
from tts_builder.storage.ledger import claim_output
from tts_builder.storage.names import shown_path
from tts_builder.tables.reading import WORKBOOK_SUFFIXES, read_table
from tts_builder.tables.writing import table_bytes
from tts_builder.translation.audit import MAX_COMPARED, losses
from tts_builder.translation.catalog import Catalog, Translation
from tts_builder.translation.finding import usual_spelling
from tts_builder.translation.phrases import Key, Phrase, fingerprint
from tts_builder.translation.updating import open_language, own_file, write_language

MISSING, STALE = "missing", "stale"
_HEADER = re.compile(r"(key|source|translation|status|exported)\s*(?:\((.*)\))?", re.IGNORECASE)


class TranslationRow(NamedTuple):
    label: str
    source: str
    translation: str
    status: str
    exported: str  # A hash of the translation as it was sent, which tells whether it was touched.

    @property
    def is_touched(self) -> bool:
        return bool(self.translation) and self.exported != _mark(self.translation)


class TranslationSheet(NamedTuple):
    language: str | None
    rows: list[TranslationRow]


class Summary(NamedTuple):
    texts: int
    missing: int
    stale: int


def _mark(translation: str) -> str:
    # The letter keeps a spreadsheet from taking the hash for a number.
    return "h" + fingerprint(repr(translation))


def export(project: Project, language: str, path: Path) -> Summary:
    catalog = open_language(project, language)
    is_sheet = partial(_is_spent_sheet, catalog)
    ledger = claim_output(path, "sheet of translations", is_sheet, project.files.stats)
    missing, stale, rows = set(catalog.missing()), set(catalog.stale()), []
    for key, phrase in catalog.phrases.items():
        if phrase in missing or key in catalog.texts or (phrase.is_wanted and catalog.get(key)):
            text = catalog.text(key, "")
            status = MISSING if phrase in missing else STALE if phrase in stale else ""
            rows.append(TranslationRow(phrase.label, phrase.source, text, status, _mark(text)))
    languages = (f"source ({project.original.language})", f"translation ({catalog.code})")
    ledger.write({path: table_bytes(path, ("key", *languages, "status", "exported"), rows)})
    return Summary(len(rows), len(missing), len(stale))


def _is_spent_sheet(catalog: Catalog, path: Path) -> bool:
    """Whether `path` is an earlier export. One with a translator's new work is refused."""
    try:
        sheet = read_sheet(path, Report())
    except InputError:
        return False
    texts = {phrase.label: catalog.text(key, "") for key, phrase in catalog.phrases.items()}
    if any(row.is_touched and row.translation != texts.get(row.label) for row in sheet.rows):
        message = f"{shown_path(path)} holds translations that have not been taken back"
        raise InputError(message, None, "take them with --from, or give another name")
    return True


def read_sheet(path: Path, report: Report) -> TranslationSheet:
    path = path.resolve()
    files = ProjectFiles([path.parent], report)
    plain = TableOptions(formatting=NONE if path.suffix.lower() in WORKBOOK_SUFFIXES else None)
    table = read_table(files, files.find(path.name), report, plain)
    fields: dict[str, str] = {}
    language = None
    for field, header in table.columns.items():
        if match := _HEADER.fullmatch(unicodedata.normalize("NFKC", header)):
            fields.setdefault(match[1].lower(), field)
            if match[1].lower() == "translation":
                language = language or usual_spelling((match[2] or "").strip())
    for needed in ("key", "source", "translation"):
        if needed not in fields:
            raise InputError(
                f"this table has no column {quoted(needed)}",
                Span(shown_path(path)),
                "keep the first row as `tts-builder translate --out` wrote it",
            )
    columns = [fields.get(name, "") for name in ("key", *TranslationRow._fields[1:])]
    rows = [TranslationRow(*(record.get(field, "") for field in columns)) for record in table.rows]
    if "status" not in fields:  # Then nobody has cleared a cell of it.
        rows = [row._replace(status=STALE) for row in rows]
    return TranslationSheet(language, rows)


def take_back(project: Project, language: str | None, filled: Path) -> tuple[int, Path]:
    """Return how many texts of the sheet were taken, and the file that they went into."""
    project.source.refuse_if_installed()
    sheet, span = read_sheet(filled, project.report), Span(shown_path(filled))
    if not (language := language or sheet.language):
        message = "this spreadsheet does not name its language"
        raise InputError(message, span, "give it, as in --lang de")
    catalog = open_language(project, language)
    if sheet.language not in (None, catalog.code):
        message = f"this spreadsheet is for {sheet.language}, not {catalog.code}"
        raise InputError(message, span, 'correct --lang, or the header of its "translation"')
    return _take_rows(project, catalog, sheet), own_file(project, catalog.code)


def _take_rows(project: Project, catalog: Catalog, sheet: TranslationSheet) -> int:
    """Write what the translator has changed into the language file. Return how many texts."""
    report = project.report
    texts: dict[Key, str] = {}
    sources: dict[Key, str] = {}
    for phrase, row in _matched(sheet.rows, catalog, report):
        key, present = phrase.key, catalog.get(phrase.key)
        # What the translator saw, so that a later erratum still shows as one.
        seen = fingerprint(row.source or phrase.source)
        is_same = present is not None and present.text == row.translation
        is_confirmed = row.status.lower() != STALE
        if row.is_touched and not is_same:
            texts[key], sources[key] = str(row.translation), seen
            if seen == fingerprint(phrase.source):
                new = Translation(row.translation, span_of(row.translation))
                report.add(*losses(phrase, new, catalog.code))
            else:
                message = f"the source of {phrase.title} has changed since this was exported"
                remedy = "the translation is taken, and counts as stale: export again to see it"
                report.warning(message, span_of(row.source), remedy, cause="changed source")
        elif row.translation and not present:
            texts[key], sources[key] = str(row.translation), seen if is_confirmed else STALE
        elif present and is_same and is_confirmed and present.is_stale(phrase):
            sources[key] = seen
            if not present.is_in_place:
                texts[key] = present.text
    report.stop_if_errors()
    write_language(project, catalog, texts, sources)
    return len(sources)


def _matched(
    rows: list[TranslationRow], catalog: Catalog, report: Report
) -> list[tuple[Phrase, TranslationRow]]:
    phrases = {phrase.label: phrase for phrase in catalog.phrases.values()}
    matched: dict[str, tuple[Phrase, TranslationRow]] = {}
    unknown = 0
    for row in rows:
        if row.label in matched:
            report.add(doubled_key(row.label, matched[row.label][1].label))
        elif row.label in phrases:
            matched[row.label] = (phrases[row.label], row)
        elif row.is_touched:
            unknown += 1
            remedy = "correct its key, or export the spreadsheet again"
            if unknown == 1 and len(phrases) <= MAX_COMPARED:
                remedy = suggest(row.label, phrases, remedy)
            message = f"this row is left out: the game has no text {quoted(row.label)}"
            report.warning(message, span_of(row.label), remedy, cause="unknown key")
    return list(matched.values())
