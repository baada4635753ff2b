"""Which column gives the number of copies. A column's position never makes it that."""

import re
import unicodedata

from tts_builder.diagnostics import Diagnostic, LocatedText, Report, listed, quoted
from tts_builder.source.options import NONE
from tts_builder.tables import vocabulary as words
from tts_builder.tables.columns import Column, Found, given_column
from tts_builder.tables.guessing import BY_HEADER, Guesser, Rule
from tts_builder.tables.vocabulary import is_one_of, mentions, words_of

_SMALL_COUNT = r"0|[1-9]\d{0,2}"
_PADDED_COUNT = r"(?i)[x×]\s?(\d+)|(\d+)(?:[.,]0{1,2}|\s?[x×枚张張장])"
_FILLING_COUNT = r"(\d+)\++"  # In countersheets: so many, and more to fill the page.


def _is_headed_count(column: Column) -> bool:
    return is_one_of(column.header, words.COUNTING)


def _small_numbers(column: Column) -> list[int]:
    """Return the column's numbers, if most of its values could be counts."""
    numbers = [int(v) for v in map(plain_count, column.values) if re.fullmatch(_SMALL_COUNT, v)]
    return numbers if len(numbers) * 2 > len(column.values) else []


def _are_serial(numbers: list[int]) -> bool:
    is_rising = numbers == sorted(numbers) and numbers[-1] - numbers[0] < len(numbers) * 1.5
    return len(set(numbers)) == len(numbers) > 2 and (is_rising or len(numbers) > 8)


def _has_amounts(column: Column) -> bool:
    return bool(numbers := _small_numbers(column)) and not _are_serial(numbers)


def _fills_a_page(column: Column) -> bool:
    values = column.values
    is_marked = any(
        value.endswith("++") and re.fullmatch(_FILLING_COUNT, value) for value in values
    )
    return is_marked and all(re.fullmatch(_SMALL_COUNT, value.rstrip("+")) for value in values)


def _mentions_copies(column: Column) -> bool:
    return mentions(column.header, words.COPIES) and bool(_small_numbers(column))


def _is_headed_amount(column: Column) -> bool:
    """As in "Amount", "# in deck" and "Number of cards"."""
    header, found = column.header, words_of(column.header)
    is_of_cards = mentions(header, words.CARDS)
    is_share = is_of_cards and found[0] in words.LINKS and set(found) <= words.CARDS | words.LINKS
    is_number_of_cards = is_of_cards and len(found) > 2 and is_one_of(header, words.NUMBER)
    is_amount = is_share or is_number_of_cards or is_one_of(header, words.AMOUNT)
    return is_amount and _has_amounts(column)


def _seems_a_count(column: Column) -> bool:
    return _fills_a_page(column) or _mentions_copies(column) or _is_headed_amount(column)


_RULES: tuple[Rule[Column], ...] = (
    Rule(BY_HEADER, _is_headed_count),
    Rule("as it holds small amounts", _seems_a_count),
)


def find_count(columns: list[Column], guesser: Guesser) -> Found:
    if guesser.options.count:
        return given_column("count", columns, guesser), None
    if exact := next((column for column in columns if column.field == "count"), None):
        return exact, None
    for rule in _RULES:
        if found := list(filter(rule.applies, columns)):
            first, *others = found
            rivals = listed(quoted(column.typed) for column in others)
            reason = f"and not {rivals}" if others else rule.reason
            instead = others[0].typed if others else NONE
            remedy = f"if that is wrong, {guesser.setting('count', instead)}"
            if not guesser.is_lone:
                remedy += f"; if it is right, {guesser.option('count', first.typed)}"
            message = f"took {first} for the number of copies, {reason}"
            return first, guesser.guess(message, remedy)
    return None, _question(columns, guesser)


def _question(columns: list[Column], guesser: Guesser) -> Diagnostic | None:
    """Ask about small numbers where no header, or one such as "Number", says what they are."""
    is_unheaded = not any(column.header for column in columns)
    for column in columns:
        header = column.header
        is_vague = header.lower() in ("#", "n", "x") or is_one_of(header, words.NUMBER)
        repeats = len(set(column.values)) < len(column.values) or column.rows < 9
        if (is_unheaded or is_vague) and repeats and _has_amounts(column):
            message = f"there is one of each card: does {column} give their copies?"
            return guesser.guess(
                message, guesser.either("count", column.typed, NONE), doubt=guesser.is_lone
            )
    return None


def plain_count(text: str) -> str:
    """Return 3 for the counts 3.0, x3 and 3枚, and anything else as it is."""
    padded = re.fullmatch(_PADDED_COUNT, text)
    digits = (padded[1] or padded[2]) if padded else text
    return unicodedata.normalize("NFKC", digits) if digits.isdecimal() else text


def count_in(cell: object, report: Report) -> object:
    if not isinstance(cell, LocatedText) or (cell.isascii() and cell.isdigit()):
        return cell
    if filling := re.fullmatch(_FILLING_COUNT, cell):
        message = f"took the count {quoted(cell)} for {filling[1]}: there is no page to fill"
        report.note(message, cell.span, "write the number of copies")
    return LocatedText(filling[1] if filling else plain_count(cell), cell.span)
