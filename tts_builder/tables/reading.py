"""One way in for every format of table."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from tts_builder.diagnostics import InputError, LocatedDict, Report, Span, quoted
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import TableOptions
from tts_builder.source.text import decode_text, span_at
from tts_builder.storage.names import shown_path
from tts_builder.tables.card_list import CardList
from tts_builder.tables.columns import find_count, find_name
from tts_builder.tables.delimited import delimited_rows
from tts_builder.tables.grid import grid_records
from tts_builder.tables.rows import add_aliases, without_headings, without_totals

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
JSON_SUFFIXES = (".json", ".jsonl")
YAML_SUFFIXES = (".yaml", ".yml")
TABLE_SUFFIXES = (
    ".csv",
    ".tsv",
    ".tab",
    ".txt",
    *WORKBOOK_SUFFIXES,
    *YAML_SUFFIXES,
    *JSON_SUFFIXES,
)
LARGEST_TEXT_BYTES = 32 * 2**20
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_OVERRIDE = 'save it as UTF-8, or name its encoding with --encoding, or "encoding" under "data"'
_SAVE_AGAIN = "open it in your spreadsheet and save it as XLSX, ODS or CSV"


def read_table(
    files: ProjectFiles, path: Path, report: Report, options: TableOptions = TableOptions()
) -> CardList:
    """Read the table at `path`, which `files.find` gave."""
    if path.name.startswith("~$"):
        raise InputError(
            f"{quoted(path.name)} is only Excel's mark that a workbook is open",
            None,
            f"name the workbook itself: {quoted(path.name[2:])}",
        )
    data, file = files.read(path), shown_path(path)
    if any(path.with_name(lock).exists() for lock in (f"~${path.name}", f".~lock.{path.name}#")):
        report.note(f"{file} is open in a spreadsheet: only what has been saved is read")
    return parse_table(data, file, report, options)


@contextmanager
def _without_collector() -> Iterator[None]:
    """A table is many small objects without cycles; sweeping them as they come doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collector()
def parse_table(
    data: bytes, file: str, report: Report, options: TableOptions = TableOptions()
) -> CardList:
    """Read the bytes of a table. A workbook is known by its content, whatever its name."""
    suffix, (sheet, encoding, separator) = PurePath(file).suffix.lower(), options
    if data.startswith(b"PK\x03\x04"):
        from tts_builder.tables.workbook import workbook_rows

        sheet, rows = workbook_rows(data, file, sheet, report)
        return _grid_table(*grid_records(rows, report), sheet, report)
    _refuse_unreadable(data, file, suffix)
    text = table_text(data, file, encoding, report)
    if suffix in JSON_SUFFIXES + YAML_SUFFIXES:
        from tts_builder.tables.lists import list_records

        sheet, columns, records = list_records(text, file, suffix in JSON_SUFFIXES, sheet, report)
        name_field, count_field = find_name(columns, records), find_count(columns, records, report)
        add_aliases(records, name_field, count_field, report)
        return CardList(records, columns, name_field, count_field, sheet)
    if sheet:
        report.warning(
            f"{file} is not a workbook, so the sheet {quoted(sheet)} means nothing",
            getattr(sheet, "span", None),
            "leave the sheet out",
        )
    rows = delimited_rows(text, file, separator, report)
    return _grid_table(*grid_records(rows, report), None, report)


def table_text(data: bytes, file: str, encoding: str | None, report: Report) -> str:
    text = decode_text(data, file, report, encoding, remedy=_OVERRIDE).lstrip("\ufeff").rstrip("\0")
    if control := re.search(r"[\x00-\x08]", text):
        raise InputError(
            f"this file is not plain text: it holds the control character {ord(control[0]):#04x}",
            Span(file, text.count("\n", 0, control.start()) + 1),
            "remove it, or save the table from your spreadsheet as CSV (UTF-8), XLSX or ODS",
        )
    if (lost := text.find("\ufffd")) >= 0:
        report.warning(
            "this file holds the sign for a letter that was lost when it was saved",
            span_at(text, lost, 1, file),
            "type the letter again, and save the file as UTF-8",
        )
    # What is copied from a chat or a web page often comes with its Markdown fence.
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def is_web_page(data: bytes) -> bool:
    start = data[:500].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    return start.startswith((b"<!doctype", b"<html", b"<head", b"<body", b"<?xml", b"<!--"))


def _refuse_unreadable(data: bytes, file: str, suffix: str) -> None:
    if data.startswith(_OLD_OFFICE_MARK):
        problem = "is in Excel's old format (XLS), or has a password"
        remedy = f"{_SAVE_AGAIN}, without a password"
    elif is_web_page(data):
        problem, remedy = "is a web page or XML, not a table", _SAVE_AGAIN
    elif data.startswith(b"version https://git-lfs"):
        problem, remedy = "is only a Git LFS pointer", 'run "git lfs pull"'
    elif suffix in WORKBOOK_SUFFIXES:
        problem = "is not a workbook" if data else "is empty"
        remedy = "save it again from your spreadsheet; if it is text, end its name with .csv"
    elif len(data) > LARGEST_TEXT_BYTES:
        problem = f"is larger than {LARGEST_TEXT_BYTES // 2**20} MB"
        remedy = "split it into several tables"
    else:
        return
    raise InputError(f"this file {problem}", Span(file), remedy)


def _grid_table(
    columns: dict[str, str], rows: list[LocatedDict], sheet: str | None, report: Report
) -> CardList:
    name_field, count_field = find_name(columns, rows), find_count(columns, rows, report)
    rows, totals = without_totals(rows, name_field, count_field, report)
    rows = without_headings(rows, name_field, count_field, report)
    add_aliases(rows, name_field, count_field, report)
    return CardList(rows, columns, name_field, count_field, sheet, totals)
