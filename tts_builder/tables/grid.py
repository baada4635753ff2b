"""From rows of cells to records: what the columns are called, and which cell is whose."""

import re
from collections import Counter

from tts_builder.diagnostics import LocatedDict, LocatedText, Report, counted, quoted
from tts_builder.tables.card_list import Records, Row, check_size, column_letters
from tts_builder.tables.columns import field_name, unused
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.header import find_header

_DASHES = re.compile(r":?[-=]{3,}:?|")


def grid_records(rows: list[Row], guesser: Guesser, sheet: str | None = None) -> Records:
    """Return each field's header, and the rows below the header. No row may be blank."""
    if not rows:
        return Records({}, [], sheet)
    top = find_header(rows, guesser)
    above, header, body = None, rows[0]._replace(texts=[]), rows
    if top is not None:
        above, header, body = rows[top - 1] if top else None, rows[top], rows[top + 1 :]
        if body and is_line_of_dashes(body[0].texts) and body[0].filled == header.filled:
            del body[0]  # It only underlines the header, as in Markdown.
        _warn_of_long_rows(header, body, guesser.report)
    used = {column for row in (header, *body) for column, text in enumerate(row.texts) if text}
    check_size(header.file, len(body), len(used), len(body) * len(used))
    positions = sorted(used)
    columns = _name_columns(header, above, positions)
    keys = [LocatedText(*key) for key in zip(columns, header.spans(positions), strict=True)]
    return Records(columns, [_record(row, keys, positions) for row in body], sheet)


def is_line_of_dashes(texts: list[str]) -> bool:
    return all(map(_DASHES.fullmatch, texts)) and len(texts) - texts.count("") > 1


def _record(row: Row, keys: list[LocatedText], positions: list[int]) -> LocatedDict:
    spans = row.spans(positions)
    cells = map(LocatedText, map(row.text, positions), spans)
    return LocatedDict(zip(keys, cells, strict=True), spans[0])


def _warn_of_long_rows(header: Row, body: list[Row], report: Report) -> None:
    width = len(header.texts)
    for row in body if header.starts else ():
        if any(row.texts[width:]):
            report.warning(
                f"this row has {counted(len(row.texts), 'cell')}, but the header has {width}",
                row.span(width),
                f"put text that holds {quoted(row.source[row.starts[1] - 1])} in double quotes,"
                " or give the last column a header",
                cause="long row",
            )


def _name_columns(header: Row, above: Row | None, positions: list[int]) -> dict[str, str]:
    """Name each column. Those that share a header take the title of their group, or a number."""
    names = {column: field_name(header.text(column)) for column in positions}
    uses = Counter(names.values())
    has_groups = above is not None and above.number == header.number - 1 and any(above.texts[1:])
    columns: dict[str, str] = {}
    group = ""
    for column, name in names.items():
        typed = header.text(column)
        group = (above.text(column) or group) if above and has_groups else ""
        if name and uses[name] > 1 and group:
            typed = f"{group} {typed}"
            name = field_name(typed)
        name = name or f"column_{column_letters(column).lower()}"
        if name in columns:
            name = unused(name, {**columns, **uses})
        columns[name] = typed
    return columns
