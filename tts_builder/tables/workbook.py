"""One sheet of an XLSX or ODS workbook."""

from collections.abc import Iterator
from contextlib import contextmanager

from tts_builder.diagnostics import InputError, Report, Span
from tts_builder.tables.archive import Archive
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.ods import OdsBook
from tts_builder.tables.sheet_cells import SheetCells
from tts_builder.tables.vocabulary import CARD_PLURALS, is_one_of, known_headers, vocabulary
from tts_builder.tables.worksheets import SAVE_AGAIN, named_sheet, note_other_sheets
from tts_builder.tables.xlsx import XlsxBook

MAX_SHEETS_TRIED = 10
_DECKS = CARD_PLURALS | {"deck"}
_COVERS = vocabulary("readme about cover info instructions notes changelog anleitung lisezmoi")


@contextmanager
def _opened(data: bytes, file: str) -> Iterator[OdsBook | XlsxBook]:
    """Give the workbook. Whatever its readers stumble over within the block is damage."""
    archive = Archive(data, file)
    is_ods = archive.has("content.xml")
    if not is_ods and (not archive.has("_rels/.rels") or archive.has("xl/workbook.bin")):
        raise InputError("this file is not an XLSX or ODS workbook", Span(file), SAVE_AGAIN)
    try:
        yield OdsBook(archive) if is_ods else XlsxBook(archive)
    except (ValueError, LookupError, OverflowError):
        raise archive.damaged() from None


def workbook_sheet(data: bytes, guesser: Guesser) -> SheetCells | None:
    """Return the sheet that is asked for, or else the first that holds a table."""
    with _opened(data, guesser.file) as book:
        if wanted := guesser.options.sheet:
            return book.sheet(named_sheet(wanted, book.names, guesser.file, "sheet"))
        shown = [name for name in book.names if name not in book.hidden] or book.names
        return _first_table(book, shown, guesser)


def deck_sheets(data: bytes, file: str) -> list[str]:
    """Return the visible sheets that hold cards under a header that we know."""
    with _opened(data, file) as book:
        shown = [n for n in book.names if n not in book.hidden and not is_one_of(n, _COVERS)]
        rows = {name: book.sheet(name).rows(Report()) for name in shown[:MAX_SHEETS_TRIED]}
    return [name for name in rows if any(known_headers(row.texts) for row in rows[name][:-1][:30])]


def _first_table(book: OdsBook | XlsxBook, names: list[str], guesser: Guesser) -> SheetCells | None:
    """Pass over empty sheets, and over a cover note if cards follow it."""
    chosen: SheetCells | None = None
    empty = set()
    has_card_sheet = any(is_one_of(name, _DECKS) for name in names)
    for name in names[:MAX_SHEETS_TRIED]:
        cells = book.sheet(name)
        first = [row.texts for row in cells.rows(Report())[:30]]
        if not first:
            empty.add(name)
            continue
        known = max(map(known_headers, first))
        is_cover = is_one_of(name, _COVERS) or all(sum(map(bool, row)) < 2 for row in first)
        is_cover = is_cover or (not known and has_card_sheet and not is_one_of(name, _DECKS))
        if chosen is None or known > 1 or (not is_cover and len(first) > 1):
            chosen = cells
            if known > 1 or not is_cover or (known_headers(first[0]) and len(first) > 1):
                break
    if chosen:
        note_other_sheets(chosen.name, [n for n in names if n not in empty], "sheet", guesser)
    return chosen
