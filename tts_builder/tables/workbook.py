"""One sheet of an XLSX or ODS workbook."""

from tts_builder.diagnostics import InputError, Report, Span
from tts_builder.tables.archive import Archive
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.ods import OdsBook
from tts_builder.tables.sheet_cells import SheetCells
from tts_builder.tables.vocabulary import is_one_of, known_headers, vocabulary
from tts_builder.tables.worksheets import named_sheet, note_other_sheets
from tts_builder.tables.xlsx import XlsxBook

MAX_SHEETS_TRIED = 10
_DECKS = vocabulary("cards deck cartes karten cartas carte karty карты カード 卡牌")
_COVERS = vocabulary("readme about cover info instructions notes changelog anleitung lisezmoi")


def workbook_sheet(data: bytes, guesser: Guesser) -> SheetCells | None:
    """Return the sheet that is asked for, or else of the first that holds a table."""
    file, wanted = guesser.file, guesser.options.sheet
    archive = Archive(data, file)
    is_ods = archive.has("content.xml")
    if not is_ods and (not archive.has("_rels/.rels") or archive.has("xl/workbook.bin")):
        raise InputError(
            "this file is not an XLSX or ODS workbook",
            Span(file),
            "open it in your spreadsheet and save it as XLSX, ODS or CSV",
        )
    try:
        book = OdsBook(archive) if is_ods else XlsxBook(archive)
        if wanted:
            return book.sheet(named_sheet(wanted, book.names, file, "sheet"))
        shown = [name for name in book.names if name not in book.hidden] or book.names
        return _first_table(book, shown, guesser)
    except (ValueError, LookupError, OverflowError):
        raise archive.damaged() from None


def deck_sheets(data: bytes, file: str) -> list[str]:
    """Return the visible sheets that hold cards under a header that we know."""
    archive = Archive(data, file)
    try:
        book = OdsBook(archive) if archive.has("content.xml") else XlsxBook(archive)
        shown = [n for n in book.names if n not in book.hidden and not is_one_of(n, _COVERS)]
        rows = {name: book.sheet(name).rows(Report()) for name in shown[:MAX_SHEETS_TRIED]}
    except (ValueError, LookupError, OverflowError):
        raise archive.damaged() from None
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
