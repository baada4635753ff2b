"""One way in for every format of card list."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from tts_builder.diagnostics import InputError, LocatedDict, Report, Span, quoted
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import ALL, TableOptions, is_word
from tts_builder.storage.names import shown_path
from tts_builder.tables.card_list import CardList, Records
from tts_builder.tables.columns import sampled, unused
from tts_builder.tables.count_column import count_in, find_count
from tts_builder.tables.delimited import delimited_rows
from tts_builder.tables.grid import grid_records
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.name_column import find_name, first_column_as_name
from tts_builder.tables.rows import (
    without_decoration,
    without_headings,
    without_skipped,
    without_totals,
)
from tts_builder.tables.text_files import (
    DATA_SUFFIXES,
    DELIMITED_SUFFIXES,
    MARKDOWN_SUFFIXES,
    parse_data,
    table_text,
)
from tts_builder.tables.vocabulary import known_headers
from tts_builder.tables.worksheets import SAVE_AGAIN, named_sheet, note_other_sheets

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
TABLE_SUFFIXES = (*DELIMITED_SUFFIXES, *WORKBOOK_SUFFIXES, *DATA_SUFFIXES)
LARGEST_TEXT_BYTES = 32 * 2**20
_LONGEST_HEADER = 1000
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"


def read_table(
    files: ProjectFiles,
    path: Path,
    report: Report,
    options: TableOptions = TableOptions(),
    *,
    is_lone: bool = False,
) -> CardList:
    """Read the file, or the folder with a file a card, that `files` found at `path`."""
    if path.is_dir():
        from tts_builder.tables.card_files import folder_records

        guesser = Guesser(shown_path(path), options, report, is_lone)
        idle = ("separator", "header", "grid", "formatting")
        guesser.warn_if_given(*idle, source="a folder of card files")
        return _card_list(folder_records(files, path, guesser), guesser)
    if path.name.startswith("~$"):
        raise InputError(
            f"{quoted(path.name)} is only Excel's mark that a workbook is open",
            None,
            f"name the workbook itself: {quoted(path.name[2:])}",
        )
    data, file = files.read(path), shown_path(path)
    if any(files.has_beside(path, lock) for lock in (f"~${path.name}", f".~lock.{path.name}#")):
        report.note(f"{file} is open in a spreadsheet: only what has been saved is read")
    return parse_table(data, file, report, options, is_lone=is_lone)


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
    data: bytes,
    file: str,
    report: Report,
    options: TableOptions = TableOptions(),
    *,
    is_lone: bool = False,
) -> CardList:
    """Read the bytes of a table. A workbook is known by its content, whatever its name."""
    suffix, guesser = PurePath(file).suffix.lower(), Guesser(file, options, report, is_lone)
    guesser.warn_if_given("grid", source="a table")
    if is_workbook(data):
        return _workbook_cards(data, guesser)
    guesser.warn_if_given("formatting", source="a text file")
    _refuse_unreadable(data, file, suffix)
    text = table_text(data, file, options.encoding, report)
    if suffix in DATA_SUFFIXES:
        from tts_builder.tables.lists import list_records

        guesser.warn_if_given("header", source=f"a {suffix} file")
        return _card_list(list_records(parse_data(text, file, report), guesser), guesser)
    if suffix in MARKDOWN_SUFFIXES and (cards := _markdown_cards(text, guesser)):
        return cards
    guesser.warn_if_given("sheet", source="a file that is not a workbook")
    if suffix not in DELIMITED_SUFFIXES or not _starts_with_a_header(text):
        return _text_cards(text, guesser)
    rows = delimited_rows(text, file, options.separator, report)
    return _card_list(grid_records(rows, guesser), guesser, is_grid=True)


def _starts_with_a_header(text: str) -> bool:
    """Then it is a table for sure, and the readers of other texts need not be loaded."""
    line = re.split("[\r\n]", text[:_LONGEST_HEADER], maxsplit=1)[0]
    is_code = any(sign in line for sign in "=:*{[")
    return not is_code and known_headers(re.split("[,;\t]", line)) > 1


def _text_cards(text: str, guesser: Guesser) -> CardList:
    """Read what may be a deck list, a table without usual headers, or no card list at all."""
    from tts_builder.tables.deck_list import deck_list
    from tts_builder.tables.other_texts import refuse_other_texts

    if listed := deck_list(text, guesser):
        guesser.options = guesser.options._replace(count=None)  # It only asked for a deck list.
        return _card_list(listed, guesser)
    faults = Report()  # Of what may turn out to be no table.
    rows = delimited_rows(text, guesser.file, guesser.options.separator, faults)
    refuse_other_texts(text, rows, guesser)
    guesser.report.add(*faults.diagnostics)
    return _card_list(grid_records(rows, guesser), guesser, is_grid=True)


def _workbook_cards(data: bytes, guesser: Guesser) -> CardList:
    from tts_builder.tables.cell_formats import with_formats
    from tts_builder.tables.workbook import workbook_sheet

    if not (sheet := workbook_sheet(data, guesser)):
        return _card_list(Records({}, []), guesser)
    records = grid_records(sheet.rows(guesser.report), guesser, sheet.name)
    return with_formats(_card_list(records, guesser, is_grid=True), sheet.formats, guesser)


def _markdown_cards(text: str, guesser: Guesser) -> CardList | None:
    from tts_builder.tables.deck_list import deck_list
    from tts_builder.tables.markdown import MarkdownFile
    from tts_builder.tables.records import records_of

    page, wanted = MarkdownFile(text, guesser.file, guesser.report), guesser.options.sheet
    tables = page.tables()
    is_all = is_word(wanted, ALL)
    if (is_all or not wanted) and (cards := page.cards_under_headings(need_fields=not is_all)):
        remedy = "give each card a heading of the same level, and nothing else"
        guesser.tell(f"took {len(cards)} headings for the cards", cards[0].span, remedy)
        return _card_list(records_of(cards, guesser), guesser)
    if tables:
        longest = max(tables, key=lambda name: len(tables[name]))
        name = named_sheet(wanted, list(tables), guesser.file, "table") if wanted else longest
        note_other_sheets(name, [] if wanted else list(tables), "table", guesser)
        header = guesser.options.header or str(tables[name][0].number)
        guesser.options = guesser.options._replace(header=header)
        return _card_list(grid_records(tables[name], guesser), guesser, is_grid=True)
    if page.front_matter and not deck_list(text, Guesser("", guesser.options, Report(), True)):
        card = page.card()
        return _card_list(records_of([card] if card else [], guesser), guesser)
    return None


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")  # As any ZIP file does.


def is_web_page(data: bytes) -> bool:
    start = data[:500].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    return start.startswith((b"<!doctype", b"<html", b"<head", b"<body", b"<?xml", b"<!--"))


def _refuse_unreadable(data: bytes, file: str, suffix: str) -> None:
    if data.startswith(_OLD_OFFICE_MARK):
        problem = "is in Excel's old format (XLS), or has a password"
        remedy = f"{SAVE_AGAIN}, without a password"
    elif is_web_page(data) and suffix not in MARKDOWN_SUFFIXES:
        problem, remedy = "is a web page or XML, not a table", SAVE_AGAIN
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


def _card_list(records: Records, guesser: Guesser, *, is_grid: bool = False) -> CardList:
    """Find the name and the count, and leave out the rows that are no cards."""
    rows = without_skipped(records, guesser)
    if is_grid:
        rows = without_decoration(records._replace(rows=rows), guesser)
    columns = sampled(records.columns, rows)
    count, count_guess = find_count(columns, guesser)
    name, name_guess = find_name(columns, guesser)
    name_field, count_field = name and name.field, count and count.field
    if is_grid:
        rows = without_totals(rows, name_field, count_field, guesser)
        rows = without_headings(rows, name_field, count_field, guesser)
    if not name and guesser.is_lone and not guesser.options.name:
        name, name_guess = first_column_as_name(
            sampled(records.columns, rows), count_field, guesser
        )
        name_field = name and name.field
    headers = dict(records.columns)
    for role, field in (("name", name_field), ("count", count_field)):
        if role in headers and field != role:
            _set_aside(role, headers, rows)
    for row in rows:
        if name_field in row:
            row["name"] = row[str(name_field)]
        if count_field in row:
            row["count"] = count_in(row[str(count_field)], guesser.report)
    guesses = {"name": name_guess, "count": count_guess}
    told = {role: guess for role, guess in guesses.items() if guess and rows}
    return CardList(
        rows, headers, name_field, count_field, records.sheet, records.group_field, told
    )


def _set_aside(role: str, headers: dict[str, str], rows: list[LocatedDict]) -> None:
    """Rename a column headed "name" or "count" that is not the name or the count."""
    new = unused(role, headers)
    for mapping in (headers, *rows):
        pairs = [(new if key == role else key, value) for key, value in mapping.items()]
        mapping.clear()
        mapping.update(pairs)
