"""LibreOffice's workbooks, which store each cell's text as it is shown."""

from collections.abc import Iterator

from tts_builder.tables.archive import Archive, Event, without_prefixes
from tts_builder.tables.card_list import MAX_COLUMNS
from tts_builder.tables.cell_formats import CellRun
from tts_builder.tables.number_formats import show_number
from tts_builder.tables.sheet_cells import SheetCells

MAX_SPACES = 100
MAX_RUNS = 100_000  # In one cell. No spreadsheet writes so many.
_UNSHOWN = ("annotation", "frame", "custom-shape", "shapes", "ruby-text")
_VALUES = ("string-value", "date-value", "time-value", "boolean-value")
# The property behind each tag, and its values that turn it off.
_PROPERTIES = {
    "b": ("fo:font-weight", ("normal", "100", "200", "300", "400", "500")),
    "i": ("fo:font-style", ("normal",)),
    "s": ("style:text-line-through-style", ("none",)),
}

_Font = dict[str, bool]  # The tags that a style turns on or off.


class OdsBook:
    """All sheets lie in one part, so it is read once for their names and once for the cells."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.names: list[str] = []
        self.hidden: set[str] = set()
        self._fonts: dict[str, _Font] = {}
        hiding_styles, style = set(), ""
        for kind, element, attributes in archive.events("content.xml"):
            if kind != "start":
                continue
            if element == "style":
                style = attributes.get("style:name", "")
            elif element == "text-properties":
                self._fonts.setdefault(style, _font(attributes))
            elif element == "table-properties" and attributes.get("table:display") == "false":
                hiding_styles.add(style)
            elif element == "table":
                self.names.append(without_prefixes(attributes).get("name", ""))
                if attributes.get("table:style-name") in hiding_styles:
                    self.hidden.add(self.names[-1])
        archive.unpacked_bytes = archive.elements = 0

    def sheet(self, name: str) -> SheetCells:
        cells = SheetCells(self.archive.file, name)
        events = self.archive.events("content.xml")
        for kind, element, attributes in events:
            if (
                kind == "start"
                and element == "table"
                and without_prefixes(attributes).get("name", "") == name
            ):
                break
        rows, column = range(0), 0
        column_styles: dict[int, str] = {}
        for kind, element, attributes in events:
            if kind == "end" and element == "table":
                break
            if kind == "start" and element == "table-column":
                given, first = without_prefixes(attributes), len(column_styles)
                end = min(first + _times(given, "number-columns-repeated"), MAX_COLUMNS)
                style = given.get("default-cell-style-name", "")
                column_styles.update(dict.fromkeys(range(first, end), style))
            elif kind == "start" and element == "table-row":
                repeats = _times(without_prefixes(attributes), "number-rows-repeated")
                rows, column = range(rows.stop, rows.stop + repeats), 0
            elif kind == "start" and element in ("table-cell", "covered-table-cell"):
                given = without_prefixes(attributes)
                columns = range(column, column + _times(given, "number-columns-repeated"))
                column = columns.stop
                style = given.get("style-name") or column_styles.get(columns.start, "")
                runs = _paragraphs(events, element, style, self._fonts)
                if element == "table-cell":
                    _put(cells, rows, columns, runs, given)
        return cells


def _font(given: dict[str, str]) -> _Font:
    return {tag: given[key] not in off for tag, (key, off) in _PROPERTIES.items() if key in given}


def _put(
    cells: SheetCells, rows: range, columns: range, runs: list[CellRun], given: dict[str, str]
) -> None:
    text = "".join(run.text for run in runs) if runs else None
    if text is None and "value" in given:
        code = "0.##########%" if given.get("value-type") == "percentage" else "General"
        text = show_number(given["value"], code).replace(".%", "%")
    elif text is None:
        text = next((given[key] for key in _VALUES if key in given), None)
    if "formula" in given and text is None and "value-type" not in given:
        cells.uncalculated.append((rows[0], columns[0]))
    if not text:
        return
    if "formula" in given and given.get("value-type") == "error":
        cells.failed.append((rows[0], columns[0]))
    if (height := _times(given, "number-rows-spanned")) > 1:
        cells.merged.append((columns[0], rows[0], rows[0] + height - 1))
    for row in rows:
        for column in columns:
            cells.put(row, column, text, runs)


def _times(attributes: dict[str, str], key: str) -> int:
    return max(int(attributes.get(key, 1)), 1)


def _paragraphs(
    events: Iterator[Event], cell: str, style: str, fonts: dict[str, _Font]
) -> list[CellRun]:
    """Read to the end of a cell and return what it shows, without its comment."""
    runs: list[CellRun] = []
    nested = [fonts.get(style, {})]  # The cell's font, and that of each span which is open.
    is_inside, unshown = False, 0

    def add(text: str) -> None:
        if len(runs) > MAX_RUNS:
            raise OverflowError
        runs.append(CellRun(text, "".join(filter(nested[-1].get, _PROPERTIES))))

    for kind, name, attributes in events:
        if kind != "text" and name in _UNSHOWN:
            unshown += 1 if kind == "start" else -1
        elif unshown:
            continue
        elif kind == "text":
            if is_inside:
                add(name)
        elif name in ("p", "h"):
            if is_inside := kind == "start":
                add("\n" if runs else "")
        elif name == cell:
            break
        elif name == "span" and kind == "start":
            nested.append(nested[-1] | fonts.get(attributes.get("text:style-name", ""), {}))
        elif name == "span":
            nested.pop()
        elif kind == "start" and is_inside:
            spaces = " " * min(_times(without_prefixes(attributes), "c"), MAX_SPACES)
            add({"s": spaces, "tab": "\t", "line-break": "\n"}.get(name, ""))
    return runs
