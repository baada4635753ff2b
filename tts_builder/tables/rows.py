"""Which rows are no cards. Each that is left out is reported, and `skip` overrides the rules."""

import re
from collections.abc import Iterator

from tts_builder.diagnostics import LocatedDict, quoted
from tts_builder.source.options import NONE
from tts_builder.tables.card_list import Records, row_number
from tts_builder.tables.cells import is_number
from tts_builder.tables.columns import sampled
from tts_builder.tables.grid import is_line_of_dashes
from tts_builder.tables.guessing import Guesser, first_rule
from tts_builder.tables.name_column import find_name
from tts_builder.tables.remarks import find_remarks
from tts_builder.tables.totals import (
    TOTAL_RULES,
    Rows,
    TotalFinder,
    is_apart,
    may_be_a_total,
    other_summaries,
)


def without_skipped(records: Records, guesser: Guesser) -> Rows:
    """Leave out what `skip` lists. That is told too, since rows move as a table grows."""
    rows = records.rows
    if not guesser.has_skips:
        return rows
    named, _ = find_name(sampled(records.columns, rows), guesser)
    kept = []
    for row in rows:
        name = row.get(named.field if named else "name")
        if guesser.is_skipped(row_number(row.span), _first_cell(row), name, row.get("name")):
            message = f"{_called(row)} is left out, as you asked"
            guesser.tell(message, row.span, "", cause="skipped")
        else:
            kept.append(row)
    guesser.warn_of_idle_skips()
    return kept


def without_decoration(records: Records, guesser: Guesser) -> Rows:
    """Leave out what plainly belongs to the page: the header again, lines, comments and units."""
    if not guesser.may_leave_out:
        return records.rows
    headers = list(records.columns.values())
    grid = [list(row.values()) for row in records.rows]
    comments = list(map(_is_comment, grid))
    are_most = sum(comments) * 2 > len(grid)  # Then the cards may be among them.
    kept = []
    for row, cells, is_comment in zip(records.rows, grid, comments, strict=True):
        if _is_header_again(cells, headers):
            _leave_out(row, "as it repeats the header", guesser)
        elif is_line_of_dashes(cells):
            _leave_out(row, "as a line between groups", guesser)
        elif is_comment:
            _leave_out(row, "as a comment", guesser, doubt=are_most)
        else:
            kept.append(row)
    if any(headers) and _starts_with_units(kept):
        _leave_out(kept.pop(0), "as it seems to give the columns' units", guesser, doubt=True)
    return kept


def _is_comment(cells: list[str]) -> bool:
    return not any(cells[1:]) and bool(re.match(r"#+(?:\s|\Z)|//", cells[0]))


def _is_header_again(cells: list[str], headers: list[str]) -> bool:
    """A field's header may have its group's title before it."""
    if not headers[-1].endswith(cells[-1]) or sum(map(bool, cells)) < 2:
        return False
    pairs = zip(headers, cells, strict=True)
    return all(head == cell or (cell and head.endswith(f" {cell}")) for head, cell in pairs)


def _starts_with_units(rows: Rows) -> bool:
    """Rule: a first row holds only words such as "kg", above columns of numbers."""

    def holds_numbers(field: str) -> bool:
        return sum(is_number(row[field]) for row in rows[1:20]) * 2 > len(rows[1:20])

    is_heading = bool(rows) and not any(list(rows[0].values())[1:])
    return (
        len(rows) > 2
        and not is_heading
        and all(
            not cell or (not any(map(str.isdigit, cell)) and holds_numbers(field))
            for field, cell in rows[0].items()
        )
    )


def without_totals(
    rows: Rows, name_field: str | None, count_field: str | None, guesser: Guesser
) -> Rows:
    if not guesser.may_leave_out:
        return rows
    finder, kept = TotalFinder(rows, name_field, count_field), []
    for position, row in enumerate(rows):
        suspect = finder.suspect(position)
        if suspect and (rule := first_rule(TOTAL_RULES, suspect)):
            _leave_out(row, rule.reason, guesser, doubt=rule.is_doubtful)
            finder.leave_out(position)
            continue
        if suspect and may_be_a_total(suspect):
            _ask([row], "a total", guesser)
        kept.append(row)
    _ask(other_summaries(kept, name_field, count_field), "a total", guesser)
    return kept


def without_headings(
    rows: Rows, name_field: str | None, count_field: str | None, guesser: Guesser
) -> Rows:
    """Only where every other row has a count is the lack of one evidence enough."""
    if not guesser.may_leave_out:
        return rows
    widths = [len(row) - list(row.values()).count("") for row in rows]
    if 1 not in widths:
        return rows
    headings = set(_headings(rows, widths, name_field, count_field))
    headings.update(_words_for_counts(rows, count_field))
    likely, possible = find_remarks(rows, widths, name_field) if name_field else ([], [])
    _ask([rows[at] for at in likely if at not in headings], "a remark", guesser)
    _ask([rows[at] for at in possible if at not in headings], "a remark", guesser, doubt=False)
    if headings and not count_field:
        _ask([rows[position] for position in sorted(headings)], "a heading", guesser)
        return rows
    for position in sorted(headings):
        reason = "as a heading or a remark: its row holds nothing else"
        _leave_out(rows[position], reason, guesser, doubt=True)
    return [row for position, row in enumerate(rows) if position not in headings]


def _headings(
    rows: Rows, widths: list[int], name_field: str | None, count_field: str | None
) -> Iterator[int]:
    """Rule: a row of one cell stands apart from cards that all have three or more."""
    copies = count_field or ""
    lone = {at for at, row in enumerate(rows) if widths[at] == 1 and not row.get(copies)}
    cards = [at for at in range(len(rows)) if at not in lone]
    if len(cards) < 2 or not all(widths[at] > 2 and rows[at].get(copies, True) for at in cards):
        return
    is_sectioned = 0 in lone and len(lone) > 1 and not any(at + 1 in lone for at in lone)
    last = -2
    for at in sorted(lone):
        continues = at == last + 1 and not rows[at].get(name_field or "")
        if is_apart(rows, at) or (is_sectioned and at < len(rows) - 1) or continues:
            yield (last := at)


def _words_for_counts(rows: Rows, count_field: str | None) -> Iterator[int]:
    """Rule: a row holds nothing but words where the first column has the counts."""
    for at, row in enumerate(rows if count_field else ()):
        first, *others = row.values()
        is_count = first is row[str(count_field)]
        if is_count and others and not any(others) and not any(map(str.isdigit, first)):
            yield at


def _leave_out(row: LocatedDict, reason: str, guesser: Guesser, *, doubt: bool = False) -> None:
    remedy = f"if it is a card, {guesser.setting('skip', NONE)}"
    if doubt:
        remedy += f"; if not, {guesser.option('skip', row_number(row.span))}"
    message = f"{_called(row)} is left out {reason}"
    guesser.tell(message, row.span, remedy, doubt=doubt, cause=reason)


def _ask(rows: Rows, what: str, guesser: Guesser, *, doubt: bool = True) -> None:
    numbers = ",".join(str(row_number(row.span)) for row in rows[:50])
    remedy = guesser.either("skip", numbers, NONE)
    for row in rows:
        message = f"{_called(row)} is taken for a card: is it {what}?"
        guesser.tell(message, row.span, remedy, doubt=doubt, cause=what)


def _first_cell(row: LocatedDict) -> str:
    return next((cell for cell in row.values() if cell and isinstance(cell, str)), "")


def _called(row: LocatedDict) -> str:
    cell = _first_cell(row)
    return f"row {row_number(row.span)}" if is_number(cell) or not cell else quoted(cell)
