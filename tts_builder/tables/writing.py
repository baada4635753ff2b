"""Tables for a spreadsheet to open, in which every cell stays text."""

import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tts_builder.diagnostics import InputError, quoted
from tts_builder.tables.cells import guard

LONGEST_XLSX_CELL = 32_767
WIDEST_COLUMN = 60
# What XML cannot hold, and text that would be taken for its escape.
_XLSX_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def table_bytes(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    """Return a .csv or .xlsx file. `read_table` gives its cells back, less outer white space."""
    grid = [[str(cell).strip() for cell in row] for row in (header, *rows)]
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise InputError(
            f"cannot write a table called {quoted(path.name)}", None, "end it with .csv or .xlsx"
        )
    return csv_bytes(grid) if suffix == ".csv" else _as_xlsx(grid)


def csv_bytes(grid: list[list[str]]) -> bytes:
    import csv

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guard, row) for row in grid)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel takes it for ANSI.


def _as_xlsx(grid: list[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    widths: dict[int, int] = {}
    for number, row in enumerate(grid, 1):
        for column, text in enumerate(row, 1):
            stored = _XLSX_ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
            if len(stored) > LONGEST_XLSX_CELL:
                raise InputError(
                    f"{quoted(text)} is too long for a cell of a workbook",
                    None,
                    "write a .csv file",
                )
            cell = sheet.cell(number, column, stored or None)
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
            if number == 1:
                cell.font = bold
            widths[column] = max(widths.get(column, 0), len(text))
    for column, width in widths.items():
        is_blank = not any(len(row) >= column and row[column - 1] for row in grid[1:])
        wanted = WIDEST_COLUMN if is_blank else min(width + 2, WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(column)].width = wanted
    sheet.freeze_panes = "A2"
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()
