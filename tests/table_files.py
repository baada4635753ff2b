"""Tables and workbooks made in memory, and what reading them gives."""

import io
import zipfile

from tts_builder.diagnostics import InputError, Report
from tts_builder.diagnostics.faults import render
from tts_builder.source.options import TableOptions
from tts_builder.tables.guessing import BY_HEADER
from tts_builder.tables.reading import parse_table


def read(data, file="cards.csv", is_lone=False, **options):
    """Return the table, and all that was said of it but which usual headers it has."""
    report = Report()
    data = data.encode() if isinstance(data, str) else data
    table = parse_table(data, file, report, TableOptions(**options), is_lone=is_lone)
    report.add(*(guess for guess in table.guesses.values() if BY_HEADER not in guess.message))
    return table, render(report.diagnostics)


def cells(data, file="cards.csv", **options):
    """Return the rows of a table about which there is nothing to say."""
    table, said = read(data, file, **options)
    assert said == ""
    return grid(table)


def grid(table):
    return [[row.get(name) for name in table.columns] for row in table.rows]


def refusal(data, file="cards.csv", **options):
    try:
        read(data, file, **options)
    except InputError as error:
        return str(error)
    raise AssertionError("the table was read")


def xlsx(sheets, change=None):
    """A cell is a value, or a value and its number format."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row, 1):
                value, code = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(number, column, value).number_format = code
    if change:
        change(book)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return stream.getvalue()


def xlsx_of_xml(rows, prolog=""):
    with zipfile.ZipFile(io.BytesIO(xlsx({"Cards": []}))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = f"{prolog}<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped({**parts, "xl/worksheets/sheet1.xml": sheet})


def ods(sheets):
    """Each sheet is the XML of its rows."""
    tables = "".join(
        f'<table:table table:name="{name}">{rows}</table:table>' for name, rows in sheets.items()
    )
    return zipped({"content.xml": f"<office:document-content>{tables}</office:document-content>"})


def ods_row(*cells, repeats=1):
    shown = "".join(
        cell
        if cell.startswith("<")
        else f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeats}">{shown}</table:table-row>'
