"""Which rows are cards: not the totals, and not the headings between groups."""

from collections import defaultdict

from tts_builder.diagnostics import LocatedDict, LocatedText, Report, Span, quoted
from tts_builder.tables import vocabulary as words
from tts_builder.tables.columns import filling_count, is_number, plain_count

LONGEST_TOTAL_LABEL = 30


def add_aliases(
    rows: list[LocatedDict], name_field: str | None, count_field: str | None, report: Report
) -> None:
    """Give each row its name and count under those words too."""
    for row in rows:
        if name_field in row:
            row.setdefault("name", row[str(name_field)])
        if count_field in row:
            row["count"] = _count(row[str(count_field)], report)


def _count(value: object, report: Report) -> object:
    if not isinstance(value, LocatedText) or (value.isascii() and value.isdigit()):
        return value
    if least := filling_count(value):
        report.note(
            f"took the count {quoted(value)} for {least}: there is no page to fill",
            value.span,
            "write the number of copies",
        )
    return LocatedText(least or plain_count(value), value.span)


def without_totals(
    rows: list[LocatedDict], name_field: str | None, count_field: str | None, report: Report
) -> tuple[list[LocatedDict], list[Span]]:
    """Return the rows that add no others up, and where those that do are."""
    kept: list[LocatedDict] = []
    totals: list[Span] = []
    sums = _Sums(kept)
    for position, row in enumerate(rows):
        is_late = position >= len(rows) - 3
        label = _total_label(row)
        is_total = False
        if label is not None and kept:
            counts_rows = is_late and str(len(kept)) in row.values()
            is_total = sums.match(row) or (counts_rows and label != row.get(name_field or ""))
            if not is_total and position == len(rows) - 1 and len(kept) > 1:
                is_total = True
                report.warning(
                    f"the last row is left out as a total, though {quoted(label)} adds nothing up",
                    label.span,
                    "if it is a card, move it up the table",
                )
        elif is_late and len(kept) > 1 and _is_bare(row, name_field, count_field, kept):
            is_total = sums.match(row)
        if not is_total:
            kept.append(row)
        elif row.span:
            totals.append(row.span)
            sums.of_group.clear()
    return kept, totals


class _Sums:
    """Each column's sum over a growing list of rows, worked out only when a row may be a total."""

    def __init__(self, rows: list[LocatedDict]) -> None:
        self.rows, self.added = rows, 0
        self.of_all: defaultdict[str, float] = defaultdict(float)
        self.of_group: defaultdict[str, float] = defaultdict(float)

    def match(self, row: LocatedDict) -> bool:
        for new in self.rows[self.added :]:
            for field, value in new.items():
                self.of_all[field] += (amount := _amount(value))
                self.of_group[field] += amount
        self.added = len(self.rows)
        return any(
            (total := _amount(value)) and abs(sums[field] - total) < 0.011
            for field, value in row.items()
            for sums in (self.of_all, self.of_group)
        )


def _total_label(row: LocatedDict) -> LocatedText | None:
    """Return the word "Total", if the row holds nothing else but numbers."""
    label = None
    for value in row.values():
        if not isinstance(value, LocatedText) or len(value) > LONGEST_TOTAL_LABEL:
            return None
        if value and not is_number(value):
            if label is not None:
                return None
            label = value
    return label if label is not None and _says_total(label) else None


def _says_total(label: str) -> bool:
    found = words.words_of(label)
    rest = [word for word in found if word not in words.CARDS and not word.isdigit()]
    return "".join(rest) in words.TOTAL or (
        not words.TOTAL.isdisjoint(rest) and words.is_one_of(label, words.COUNT | words.COPIES)
    )


def _is_bare(
    row: LocatedDict, name_field: str | None, count_field: str | None, above: list[LocatedDict]
) -> bool:
    """Return whether `row` holds only numbers, and lacks what every card has."""
    if not all(
        isinstance(value, str) and (not value or is_number(value)) for value in row.values()
    ):
        return False
    if name_field:
        return not row.get(name_field)
    return any(
        not value and field != count_field and all(other.get(field) for other in above)
        for field, value in row.items()
    )


def _amount(value: object) -> float:
    try:
        return float(str(value).replace(",", "."))
    except ValueError:
        return 0


def without_headings(
    rows: list[LocatedDict], name_field: str | None, count_field: str | None, report: Report
) -> list[LocatedDict]:
    """Leave out rows of one cell that stand apart from cards which all have counts and more."""
    if not count_field:
        return rows
    lone = {
        position: filled[0]
        for position, row in enumerate(rows)
        if not row.get(count_field) and len(filled := [cell for cell in row.values() if cell]) == 1
    }
    if not lone:
        return rows
    cards = [row for position, row in enumerate(rows) if position not in lone]
    are_full = all(row.get(count_field) and sum(map(bool, row.values())) > 2 for row in cards)
    if len(cards) < 2 or not are_full:
        return rows
    is_sectioned = (
        0 in lone and len(lone) > 1 and not any(position + 1 in lone for position in lone)
    )
    headings = set()
    for position, cell in lone.items():
        is_apart = (
            position > 0 and _row_number(rows[position]) > _row_number(rows[position - 1]) + 1
        )
        is_named = cell is rows[position].get(name_field or "")
        is_leading = position < len(rows) - 1
        if is_apart or (is_sectioned and is_leading) or (position - 1 in headings and not is_named):
            headings.add(position)
            report.warning(
                f"{quoted(cell)} is left out as a heading or a remark: its row holds nothing else",
                cell.span,
                "if it is a card, give it a count; if not, a count of 0 ends this warning",
                cause="heading row",
            )
    return [row for position, row in enumerate(rows) if position not in headings]


def _row_number(row: LocatedDict) -> int:
    cell = row.span.cell if row.span else ""
    return int(cell[len(cell.rstrip("0123456789")) :] or 0)
