"""Which rows add the others up. A row is a total only on strong evidence; a doubt is a question."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tts_builder.diagnostics import LocatedDict
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import row_number
from tts_builder.tables.cells import is_number
from tts_builder.tables.guessing import Rule

LONGEST_LABEL = 30
_LAST_ROWS = 3  # A total without a label, or a number of rows, is sought only so near the end.

Rows = list[LocatedDict]


class Suspect(NamedTuple):
    """A row of nothing but numbers and perhaps the word "Total", with the facts about it."""

    position: int
    label: str
    addends: int  # The most numbers above of which one of its own is the sum.
    adds_up: bool  # Each of its numbers is a sum or a mean of its column, or the number of rows.
    sums_the_copies: bool
    counts_the_rows: bool
    is_largest: bool  # One of its numbers is larger than any above it.
    is_last: bool  # Of the table, or of a group that a blank row, a heading or a total ends.
    is_apart: bool
    lacks_a_cell: bool  # One that every card above has.
    is_nameless: bool
    follows_a_total: bool
    recurs: bool  # Another row has the same label.
    is_only_a_count: bool  # It has no other number, or the table has names to tell cards by.


def _is_labelled_sum(row: Suspect) -> bool:
    is_subtotal = "".join(words.words_of(row.label)) in words.SUBTOTAL
    is_marked = row.follows_a_total or is_subtotal
    is_placed = row.is_last or row.is_apart or row.recurs or is_marked
    return bool(row.label) and row.adds_up and row.addends >= (1 if is_marked else 2) and is_placed


def _is_labelled_tally(row: Suspect) -> bool:
    return bool(row.label) and row.counts_the_rows and row.is_nameless


def _is_stale_total(row: Suspect) -> bool:
    signs = row.is_largest + row.is_apart + row.is_nameless + row.lacks_a_cell
    return bool(row.label) and row.is_last and row.position > 1 and signs > 1


def _is_bare_sum(row: Suspect) -> bool:
    """Two numbers and their sum are too often three cards, unless they are the copies."""
    least = 3 if row.sums_the_copies or row.is_apart else 4
    if row.sums_the_copies and row.is_only_a_count:
        least = 2
    return not row.label and row.is_nameless and row.adds_up and row.addends >= least


TOTAL_RULES: tuple[Rule[Suspect], ...] = (
    Rule("as a total: it says so, and adds up the rows above", _is_labelled_sum),
    Rule("as a total: it says so, and counts the rows above", _is_labelled_tally),
    Rule("as a total, though it does not add up the rows above", _is_stale_total, is_doubtful=True),
    Rule("as a total: it has no name, and adds up the rows above", _is_bare_sum, is_doubtful=True),
)


def may_be_a_total(row: Suspect) -> bool:
    """Return whether a row that no rule leaves out is still worth a question."""
    if row.label:
        return row.is_last or row.addends > 1
    return row.is_nameless and row.addends > 1


def _has_all_the_copies(rows: Rows, name_field: str | None, count_field: str | None) -> bool:
    """Rule: a last row with other words, such as "Deck size", has the copies of all above."""
    if not count_field or _label(rows[-1]) is not None:
        return False
    above = Counter(row[count_field] or 1 for row in rows[:-1])
    copies = sum(_amount(count) * uses for count, uses in above.items())
    name = rows[-1].get(name_field or "")
    least = 4 if name and not words.mentions(name, words.CARDS) else 2
    return _amount(rows[-1][count_field] or 1) == copies and len(rows) > least


def _stands_above_its_addends(rows: Rows) -> bool:
    """Rule: a first row says "Total", and one of its numbers is the sum of the rows below."""
    if not _label(rows[0]):
        return False
    below = _Tally()
    for row in rows[1:]:
        below.add(row, None)
    return _addends(below, {field: _amount(value) for field, value in rows[0].items()}) > 1


def _gives_the_mean(row: LocatedDict) -> bool:
    """Rule: a row has nothing but numbers and a word such as "Average"."""
    texts = [value for value in row.values() if value and not is_number(value)]
    return len(texts) == 1 < sum(map(bool, row.values())) and words.is_one_of(texts[0], words.MEAN)


def other_summaries(rows: Rows, name_field: str | None, count_field: str | None) -> Rows:
    """Return the first and last cards that may sum the others up in a less usual way."""
    if len(rows) < 3:
        return []
    found = rows[:1] if _stands_above_its_addends(rows) else []
    found += [row for row in rows[1:][-_LAST_ROWS:] if _gives_the_mean(row)]
    return found + (rows[-1:] if _has_all_the_copies(rows, name_field, count_field) else [])


class _Tally:
    """What the cards so far add up to, column by column."""

    def __init__(self) -> None:
        self.rows = self.copies = 0.0
        self.sums: defaultdict[str, float] = defaultdict(float)
        self.weighted: defaultdict[str, float] = defaultdict(float)  # By each card's copies.
        self.addends: defaultdict[str, int] = defaultdict(int)
        self.filled: defaultdict[str, int] = defaultdict(int)
        self.largest: defaultdict[str, float] = defaultdict(float)

    def add(self, row: LocatedDict, count_field: str | None) -> None:
        copies = _amount(row.get(count_field or "") or 1)
        self.rows, self.copies = self.rows + 1, self.copies + copies
        for field, value in row.items():
            amount = _amount(value)
            self.sums[field] += amount
            self.weighted[field] += amount * copies
            self.addends[field] += bool(amount)
            self.filled[field] += bool(value)
            self.largest[field] = max(self.largest[field], amount)

    def addends_of(self, field: str, amount: float) -> int:
        return self.addends[field] if amount and abs(self.sums[field] - amount) < 0.011 else 0

    def explains(self, field: str, amount: float) -> bool:
        total, weighted = self.sums[field], self.weighted[field]
        means = (total / (self.filled[field] or 1), weighted / (self.copies or 1))
        is_sum = any(abs(known - amount) < 0.011 for known in (total, weighted))
        is_tally = not total and amount in (self.rows, self.copies)
        return is_sum or is_tally or any(abs(mean - amount) < 0.051 for mean in means)


class TotalFinder:
    """Takes the rows in order. Sums are worked out only when a row may be a total."""

    def __init__(self, rows: Rows, name_field: str | None, count_field: str | None) -> None:
        self.rows, self.name_field, self.count_field = rows, name_field, count_field
        self.whole, self.group = _Tally(), _Tally()
        self.added = 0
        self.labels = list(map(_label, rows))
        self.label_uses = Counter(self.labels)

    def suspect(self, position: int) -> Suspect | None:
        rows, row = self.rows, self.rows[position]
        is_late = position >= len(rows) - _LAST_ROWS
        label = self.labels[position]
        if label is None or not position or not (label or is_late):
            return None
        for above in rows[self.added : position]:
            self.whole.add(above, self.count_field)
            self.group.add(above, self.count_field)
        self.added = position
        amounts = {field: _amount(value) for field, value in row.items() if is_number(value)}
        tally = max(self.whole, self.group, key=lambda one: _addends(one, amounts))
        copies, whole = self.count_field or "", self.whole
        return Suspect(
            position,
            label,
            addends=_addends(tally, amounts),
            adds_up=all(tally.explains(field, amount) for field, amount in amounts.items()),
            sums_the_copies=bool(tally.addends_of(copies, amounts.get(copies, 0))),
            counts_the_rows=is_late and list(amounts.values()) == [whole.rows],
            is_largest=any(amount > whole.largest[field] for field, amount in amounts.items()),
            is_last=self._ends_a_group(position),
            is_apart=is_apart(rows, position),
            lacks_a_cell=any(not row[field] and whole.filled[field] == whole.rows for field in row),
            is_nameless=self._is_nameless(row),
            follows_a_total=self.group.rows < whole.rows,
            recurs=bool(label) and self.label_uses[label] > 1,
            is_only_a_count=len(amounts) == 1 or self.name_field is not None,
        )

    def leave_out(self, position: int) -> None:
        self.added, self.group = position + 1, _Tally()

    def _ends_a_group(self, position: int) -> bool:
        if position + 1 == len(self.rows) or is_apart(self.rows, position + 1):
            return True
        below = self.rows[position + 1]
        return bool(self.labels[position + 1]) or sum(map(bool, below.values())) == 1 < len(below)

    def _is_nameless(self, row: LocatedDict) -> bool:
        """Without names, a card is known by its first cell beside the count."""
        first = next((field for field in row if field != self.count_field), None)
        field = self.name_field or first
        return bool(field and not row[field] and self.whole.filled[field] * 2 > self.whole.rows)


def is_apart(rows: Rows, position: int) -> bool:
    """Return whether a blank row lies above."""
    above = rows[position - 1].span
    return position > 0 and row_number(rows[position].span) > row_number(above) + 1


def _addends(tally: _Tally, amounts: dict[str, float]) -> int:
    return max((tally.addends_of(field, amount) for field, amount in amounts.items()), default=0)


def _label(row: LocatedDict) -> str | None:
    """Return the word "Total", or "" for only numbers. None means that the row holds more."""
    label = ""
    for value in row.values():
        if len(value) > LONGEST_LABEL:
            return None
        if value and not is_number(value):
            if label:
                return None
            label = value
    return label if not label or _says_total(label) else None


def _says_total(label: str) -> bool:
    found = words.words_of(label)
    rest = [word for word in found if word not in words.CARDS and not word.isdigit()]
    return "".join(rest) in words.TOTAL or (
        not words.TOTAL.isdisjoint(rest) and words.is_one_of(label, words.COUNTING)
    )


def _amount(value: object) -> float:
    try:
        amount = float(str(value).strip("$€£¥% ").replace(",", "."))
    except ValueError:
        return 0
    return amount if is_number(str(value)) else 0  # Python takes "Infinity" and "Nan" too.
