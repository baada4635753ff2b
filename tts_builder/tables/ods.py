"""LibreOffice's workbooks, which store each cell's text as it is shown."""

from collections.abc import Iterator

from tts_builder.tables.archive import Archive, Event
from tts_builder.tables.number_formats import show_number
from tts_builder.tables.sheet_cells import SheetCells

MAX_SPACES = 100
_UNSHOWN = ("annotation", "frame", "custom-shape", "shapes", "ruby-text")
_VALUES = ("string-value", "date-value", "time-value", "boolean-value")


class OdsBook:
    """All sheets lie in one part, so it is read once for their names and once for the cells."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.names: list[str] = []
        self.hidden: set[str] = set()
        hiding_styles, style = set(), ""
        for kind, element, attributes in archive.events("content.xml"):
            if kind != "start":
                continue
            if element == "style":
                style = attributes.get("style:name", "")
            elif element == "table-properties" and attributes.get("table:display") == "false":
                hiding_styles.add(style)
            elif element == "table":
                self.names.append(_local(attributes).get("name", ""))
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
                and _local(attributes).get("name", "") == name
            ):
                break
        rows, column = range(0), 0
        for kind, element, attributes in events:
            if kind == "end" and element == "table":
                break
            if kind == "start" and element == "table-row":
                repeats = _times(_local(attributes), "number-rows-repeated")
                rows, column = range(rows.stop, rows.stop + repeats), 0
            elif kind == "start" and element in ("table-cell", "covered-table-cell"):
                given = _local(attributes)
                columns = range(column, column + _times(given, "number-columns-repeated"))
                column = columns.stop
                text = _paragraphs(events, element)
                if element == "table-cell":
                    _put(cells, rows, columns, text, given)
        return cells


def _put(
    cells: SheetCells, rows: range, columns: range, text: str | None, given: dict[str, str]
) -> None:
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
            cells.put(row, column, text)


def _local(attributes: dict[str, str]) -> dict[str, str]:
    return {key.rpartition(":")[2]: value for key, value in attributes.items()}


def _times(attributes: dict[str, str], key: str) -> int:
    return max(int(attributes.get(key, 1)), 1)


def _paragraphs(events: Iterator[Event], cell: str) -> str | None:
    """Read to the end of a cell and return what it shows, without its comment."""
    paragraphs: list[list[str]] = []
    is_inside, unshown = False, 0
    for kind, name, attributes in events:
        if kind != "text" and name in _UNSHOWN:
            unshown += 1 if kind == "start" else -1
        elif unshown:
            continue
        elif kind == "text":
            if is_inside:
                paragraphs[-1].append(name)
        elif name in ("p", "h"):
            is_inside = kind == "start"
            paragraphs += [[]] if is_inside else []
        elif name == cell:
            break
        elif kind == "start" and is_inside:
            spaces = " " * min(_times(_local(attributes), "c"), MAX_SPACES)
            paragraphs[-1].append({"s": spaces, "tab": "\t", "line-break": "\n"}.get(name, ""))
    return "\n".join(map("".join, paragraphs)) if paragraphs else None
