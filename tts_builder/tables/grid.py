"""From rows of cells to a table: where the header is, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Sequence

from tts_builder.diagnostics import LocatedDict, LocatedText, Report, counted, quoted
from tts_builder.tables.card_list import Row, check_size, column_letters
from tts_builder.tables.cells import is_file_name
from tts_builder.tables.columns import field_name, is_number, unused
from tts_builder.tables.vocabulary import known_headers

MAX_TITLE_ROWS = 30
LONGEST_HEADER = 60
_RULE = re.compile(r":?[-=]{3,}:?|")


def grid_records(rows: list[Row], report: Report) -> tuple[dict[str, str], list[LocatedDict]]:
    """Return each field's header, and the rows below the header. No row may be blank."""
    if not rows:
        return {}, []
    top = _header_position(rows)
    above, header, body = rows[:top], rows[top], rows[top + 1 :]
    if _is_data(header, body):
        report.note(
            "this table seems to have no header, so its first row is a card too",
            header.span(0),
            'add a first row that names the columns, such as "name", "count" and "text"',
        )
        header, body = header._replace(texts=[]), rows
    else:
        _warn_of_skipped(above, header, report)
        _warn_of_long_rows(header, body, report)
        body = _without_units([row for row in body if not _is_header_or_rule(row, header)], report)
    used = {column for row in (header, *body) for column, text in enumerate(row.texts) if text}
    check_size(header.file, len(body), len(used), len(body) * len(used))
    positions = sorted(used)
    columns = _name_columns(header, above[-1] if above else None, positions)
    keys = [LocatedText(*key) for key in zip(columns, header.spans(positions), strict=True)]
    return columns, [_record(row, keys, positions) for row in body]


def _record(row: Row, keys: list[LocatedText], positions: list[int]) -> LocatedDict:
    spans = row.spans(positions)
    cells = map(LocatedText, map(row.text, positions), spans)
    return LocatedDict(zip(keys, cells, strict=True), spans[0])


def _filled(row: Row) -> int:
    return len(row.texts) - row.texts.count("")


def _header_position(rows: list[Row]) -> int:
    """Return which row is the header. Rows of titles above it are narrower, or set apart."""
    first = rows[:MAX_TITLE_ROWS]
    widths = sorted(map(_filled, rows[:200]))
    usual = widths[len(widths) * 3 // 4]
    best, most_known, widest = None, 0, 0
    for position, row in enumerate(first):
        known, filled = known_headers(row.texts), _filled(row)
        is_apart = 0 < position <= 5 and row.number > rows[position - 1].number + 1
        is_wordy = not any(map(is_number, row.texts))
        is_marked = is_wordy and (
            is_apart or _heads_numbers(row, rows[position + 1 : position + 20])
        )
        if best is None:
            fits = known > 0 and (filled > widest or (known > 1 and is_marked))
            fits = fits and (filled > 1 or usual == 1) and (is_wordy or widest * 2 <= usual + 1)
        else:
            # The row that was taken may be a line such as "Title, My game".
            is_label = most_known == 1 and is_apart and _filled(rows[best]) <= 2
            is_label = is_label and (known > 1 or (filled > widest and position == best + 1))
            fits = is_wordy and (is_label or (filled > widest and known >= most_known))
        if fits:
            best, most_known = position, known
        widest = max(widest, filled)
    if best is not None:
        return best
    wide = (position for position, row in enumerate(first) if _filled(row) * 2 > usual)
    position = next(wide, 0)
    if position + 1 < len(rows) and _is_group_titles(*rows[position : position + 20]):
        return position + 1
    return position


def _is_group_titles(row: Row, below: Row, *body: Row) -> bool:
    if any(map(is_number, below.texts)) or _filled(row) >= _filled(below):
        return False
    return _heads_numbers(below, body) or (not row.text(0) and _filled(row) + 1 < _filled(below))


def _heads_numbers(row: Row, below: Sequence[Row]) -> bool:
    return any(text and _holds_numbers(below, at) for at, text in enumerate(row.texts[:100]))


def _holds_numbers(rows: Sequence[Row], column: int) -> bool:
    return sum(is_number(row.text(column)) for row in rows) * 2 > len(rows)


def _without_units(body: list[Row], report: Report) -> list[Row]:
    """Leave out a first row that holds only words such as "kg" above columns of numbers."""
    if len(body) < 3 or (body[0].text(0) and not _holds_numbers(body[1:20], 0)):
        return body
    if not all(
        not text or (not any(map(str.isdigit, text)) and _holds_numbers(body[1:20], column))
        for column, text in enumerate(body[0].texts)
    ):
        return body
    report.warning(
        f"row {body[0].number} is left out: it seems to give the columns' units",
        body[0].span(0),
        "if it is a card, give it a name; if not, remove it",
    )
    return body[1:]


def _is_data(row: Row, below: list[Row]) -> bool:
    """Return whether the row that stands where a header would is like the rows below it."""
    known, filled = known_headers(row.texts), _filled(row)
    if known > 1 or known == filled or (known and known_headers(row.texts[:1])):
        return False
    if filled == 1 and row.file.lower().endswith(".txt"):
        return True
    alike = unlike = 0
    is_repeated = any(each.texts == row.texts for each in below)
    for column, text in enumerate(row.texts):
        others = [other for each in below[:200] if (other := each.text(column))]
        are_numbers = sum(map(is_number, others)) * 2 > len(others)
        if not text:
            continue
        if is_number(text):
            alike += are_numbers or not others
        elif is_file_name(text) or "://" in text:
            alike += 1
        elif are_numbers:
            unlike += 1
        elif _is_sentence(text) or (not known and not is_repeated and text in others):
            alike += 1
    return alike > unlike + known


def _is_sentence(text: str) -> bool:
    return len(text) > LONGEST_HEADER or (text.count(" ") > 1 and text.endswith(tuple(".!")))


def _is_header_or_rule(row: Row, header: Row) -> bool:
    """Return whether `row` is the header again, or a line drawn with dashes."""
    if row.texts == header.texts:
        return _filled(header) > 1
    return all(map(_RULE.fullmatch, row.texts)) and _filled(row) == _filled(header) > 1


def _warn_of_skipped(above: list[Row], header: Row, report: Report) -> None:
    for row in above:
        if _filled(row) >= max(_filled(header), 3):
            report.warning(
                f"row {row.number} is left out: it lies above the header in row {header.number}",
                row.span(0),
                "if it is a card, move it below the header",
                cause="above the header",
            )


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
