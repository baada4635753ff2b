"""Which row of a grid is its header, if any is."""

from collections.abc import Sequence
from typing import NamedTuple

from tts_builder.diagnostics import InputError, counted, quoted
from tts_builder.source.options import NONE, is_word
from tts_builder.tables.card_list import Row
from tts_builder.tables.cells import is_file_name, is_number, is_sentence
from tts_builder.tables.guessing import Guesser
from tts_builder.tables.vocabulary import known_headers

MAX_TITLE_ROWS = 30
_SAMPLE_ROWS = 200


class _Candidate(NamedTuple):
    """One of the first rows, with the facts by which the rules judge it."""

    position: int
    known: int  # How many of its cells are usual headers.
    filled: int
    widest_above: int
    is_apart: bool  # A blank row parts it from a few rows above.
    is_wordy: bool  # It holds no number.
    heads_numbers: bool


def find_header(rows: list[Row], guesser: Guesser) -> int | None:
    """Return the header's position among `rows`, and tell of the rows that lie above it."""
    if guesser.options.header:
        position = _given(rows, guesser)
    else:
        position = _row_of_usual_words(rows)
        position = _first_full_row(rows) if position is None else position
        if _is_like_the_cards(rows[position], rows[position + 1 :]):
            guesser.tell(
                "this table seems to have no header, so its first row is a card too",
                rows[position].span(0),
                'add a first row that names the columns, such as "name", "count" and "text";'
                f" if this row does, {guesser.setting('header', rows[position].number)}",
            )
            return None
        _ask_if_unsure(rows[position], rows[position + 1 :], guesser)
    if position:
        _tell_of_rows_above(rows[:position], rows[position], guesser)
    return position


def _given(rows: list[Row], guesser: Guesser) -> int | None:
    typed = str(guesser.options.header).strip()
    if is_word(typed, NONE) or typed == "0":
        return None
    for position, row in enumerate(rows):
        if str(row.number) == typed:
            return position
    raise InputError(
        f"{guesser.file} has no filled row {quoted(typed)} to take for the header",
        guesser.span("header"),
        f"give a row's number from {rows[0].number} to {rows[-1].number}, or none",
    )


def _row_of_usual_words(rows: list[Row]) -> int | None:
    """Rule: the header has words such as "name". Titles above it are narrower, or set apart."""
    best, usual_width = None, _usual_width(rows)
    for candidate in _candidates(rows):
        if _supersedes(candidate, best) if best else _opens_a_table(candidate, usual_width):
            best = candidate
    return best.position if best else None


def _candidates(rows: list[Row]) -> list[_Candidate]:
    return [
        _Candidate(
            position,
            known=known_headers(row.texts),
            filled=row.filled,
            widest_above=max((above.filled for above in rows[:position]), default=0),
            is_apart=0 < position <= 5 and row.number > rows[position - 1].number + 1,
            is_wordy=not any(map(is_number, row.texts)),
            heads_numbers=_heads_numbers(row, rows[position + 1 : position + 20]),
        )
        for position, row in enumerate(rows[:MAX_TITLE_ROWS])
    ]


def _opens_a_table(row: _Candidate, usual_width: int) -> bool:
    is_marked = row.known > 1 and row.is_wordy and (row.is_apart or row.heads_numbers)
    stands_out = row.filled > row.widest_above or is_marked
    is_title = row.filled == 1 and usual_width > 1
    is_card = not row.is_wordy and row.widest_above * 2 > usual_width + 1
    return row.known > 0 and stands_out and not is_title and not is_card


def _supersedes(row: _Candidate, taken: _Candidate) -> bool:
    """The row that was taken may be a line such as "Title, My game", or the titles of groups."""
    is_widest = row.filled > row.widest_above
    follows_a_label = taken.known == 1 and taken.filled <= 2 and row.is_apart
    is_better = row.known > 1 or (is_widest and row.position == taken.position + 1)
    return row.is_wordy and (
        (follows_a_label and is_better) or (is_widest and row.known >= taken.known)
    )


def _first_full_row(rows: list[Row]) -> int:
    """Rule: without usual words, it is the first row that is over half as wide as most."""
    width = _usual_width(rows)
    full = (at for at, row in enumerate(rows[:MAX_TITLE_ROWS]) if row.filled * 2 > width)
    position = next(full, 0)
    is_titles = position + 1 < len(rows) and _is_group_titles(*rows[position : position + 20])
    return position + is_titles


def _is_group_titles(row: Row, below: Row, *body: Row) -> bool:
    if any(map(is_number, below.texts)) or row.filled >= below.filled:
        return False
    return _heads_numbers(below, body) or (not row.text(0) and row.filled + 1 < below.filled)


def _is_like_the_cards(row: Row, below: list[Row]) -> bool:
    """Rule: there is no header if the row in its place is like the rows below it."""
    known = known_headers(row.texts)
    if known > 1 or known == row.filled or (known and known_headers(row.texts[:1])):
        return False
    if row.filled == 1 and row.file.lower().endswith(".txt"):
        return True
    may_recur = not known and all(other.texts != row.texts for other in below)
    votes = (
        _likeness(text, [other.text(at) for other in below[:_SAMPLE_ROWS]], may_recur)
        for at, text in enumerate(row.texts)
        if text
    )
    return sum(votes) > known


def _likeness(text: str, column: list[str], may_recur: bool) -> int:
    """Return 1 for a cell that is like its column, -1 for one that heads it, and else 0."""
    others = list(filter(None, column))
    are_numbers = sum(map(is_number, others)) * 2 > len(others)
    if is_number(text):
        return int(are_numbers or not others)
    if is_file_name(text) or "://" in text:
        return 1
    return -1 if are_numbers else int(is_sentence(text) or (may_recur and text in others))


def _usual_width(rows: list[Row]) -> int:
    widths = sorted(row.filled for row in rows[:_SAMPLE_ROWS])
    return widths[len(widths) * 3 // 4]


def _heads_numbers(row: Row, below: Sequence[Row]) -> bool:
    return any(
        text and sum(is_number(other.text(at)) for other in below) * 2 > len(below)
        for at, text in enumerate(row.texts[:100])
    )


def _ask_if_unsure(header: Row, body: list[Row], guesser: Guesser) -> None:
    if known_headers(header.texts) > 1:
        return
    sample = body[:_SAMPLE_ROWS]
    used = {at for row in sample for at, text in enumerate(row.texts) if text}
    named = {header.text(at) for at in used} - {""}
    labels = [row.text(0) for row in sample if row.texts != header.texts]
    if known_headers(header.texts[:1]) and labels.count(header.text(0)) > 1:
        doubt = f"{quoted(header.text(0))} recurs below it"
        remedy = "if each card has a line for each field, give it one row instead"
    elif known_headers(labels[:20]) > 1 and known_headers(header.texts[:1]):
        doubt = "the first column reads like a header"
        remedy = "if each card is a column, copy the table and paste it transposed"
    elif len(used) - len(named) >= max(3, len(used) / 4):
        doubt = f"it tells apart only {len(named)} of the {len(used)} columns"
        remedy = "keep one table to a sheet, with a header of its own over each column"
    elif not known_headers(header.texts) and not _heads_numbers(header, sample):
        doubt = 'it has no usual word, such as "name"'
        remedy = f"if it is a card, {guesser.setting('header', NONE)}"
    else:
        return
    guesser.tell(
        f"took row {header.number} for the header, though {doubt}",
        header.span(0),
        f"{remedy}; if it is right, {guesser.setting('header', header.number)}",
        doubt=guesser.is_lone,  # A game's layouts name the columns, and so confirm them.
    )


def _tell_of_rows_above(above: list[Row], header: Row, guesser: Guesser) -> None:
    is_guess, remedy = not guesser.options.header, "move any card below the header"
    if is_guess:
        remedy += f"; for another header, {guesser.setting('header', above[0].number)}"
    full = [row for row in above if is_guess and row.filled >= max(header.filled, 2)]
    guesser.tell(
        f"took row {header.number} for the header, and left out {counted(len(above), 'row')} above",
        (full or above)[0].span(0),
        remedy,
        doubt=bool(full),
    )
