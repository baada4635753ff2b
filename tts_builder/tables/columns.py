"""Field names for headers, and which columns hold the name and the count."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from tts_builder.diagnostics import LocatedDict, Report, listed, quoted, span_of
from tts_builder.tables import vocabulary as words
from tts_builder.tables.cells import is_file_name
from tts_builder.tables.vocabulary import is_one_of, mentions, words_of

_NUMBER = re.compile(r"[-+−]?[$€£¥]?\d[\d.,' \u00a0\u202f]*[%$€£¥]?")
_SMALL_COUNT = re.compile(r"0|[1-9]\d{0,2}")
_PADDED_COUNT = re.compile(r"[x×]\s?(\d+)|(\d+)(?:[.,]0{1,2}|\s?[x×枚张張장])", re.IGNORECASE)
_FILLING_COUNT = re.compile(r"(\d+)\++")
_TEMPLATE_WORDS = frozenset(
    ("and", "else", "false", "if", "in", "is", "none", "not", "or", "true", "self")
)
_NOT_A_NAME = words.PICTURE | words.PRODUCTION | words.KIND | words.BACK | words.COLOR
_NOT_A_NAME |= words.vocabulary("sub set deck game author designer player user sheet")
SAMPLE_ROWS = 500


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def field_name(header: str) -> str:
    """Return `header` as templates write it: "Attack Power" is attack_power."""
    letters = unicodedata.normalize("NFKC", header).lower()
    spaced = "".join(letter if f"_{letter}".isidentifier() else " " for letter in letters)
    name = "_".join(spaced.split())
    if name and not name.isidentifier():
        return f"_{name}"
    return f"{name}_" if name in _TEMPLATE_WORDS else name


def unused(name: str, taken: Mapping[str, object]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def filled_values(rows: Sequence[LocatedDict], field: str) -> list[str]:
    return [value for row in rows if isinstance(value := row.get(field), str) and value]


def find_name(columns: Mapping[str, str], rows: Sequence[LocatedDict]) -> str | None:
    """Return the field that names the rows, if any does."""
    if "name" in columns:
        return "name"
    ranks = {}
    for field, header in columns.items():
        values = filled_values(rows[:SAMPLE_ROWS], field)
        if not values or any(map(is_file_name, values)):
            continue
        is_wordy = sum(map(is_number, values)) * 2 < len(values)
        is_varied = len(set(values)) * 2 > len(values)
        is_other = mentions(header, _NOT_A_NAME)
        if is_one_of(header, words.NAME) and (is_wordy or not mentions(header, words.AMOUNT)):
            ranks[field] = 0
        elif is_one_of(header, words.TITLE):
            ranks[field] = 1
        elif not (is_wordy and is_varied) or is_other or len(values) * 2 < len(rows[:SAMPLE_ROWS]):
            continue
        elif mentions(header, words.NAME | words.TITLE):
            ranks[field] = 2
        elif field.endswith(("name", "title", "titel", "名")):
            ranks[field] = 3
        elif "".join(words_of(header)) in words.SUBJECT:
            ranks[field] = 4
        elif not any(columns.values()) and sum(map(len, values)) < 40 * len(values):
            ranks[field] = 5
    return min(ranks, key=ranks.__getitem__, default=None)


def find_count(
    columns: Mapping[str, str], rows: Sequence[LocatedDict], report: Report
) -> str | None:
    """Return the field that gives the copies. A column's position never makes it that."""
    if "count" in columns:
        return "count"
    sure, likely = [], []
    for field, header in columns.items():
        values = [plain_count(value) for value in filled_values(rows[:SAMPLE_ROWS], field)]
        if is_one_of(header, words.COPIES | words.COUNT):
            sure.append(field)
        elif _seems_a_count(header, values):
            likely.append(field)
    found = sure or likely
    if found and (not sure or len(sure) > 1):
        others = listed(quoted(columns[field]) for field in found[1:])
        report.note(
            f"took the column {quoted(columns[found[0]])} for the number of copies"
            + (f", and not {others}" if others else ""),
            span_of(rows[0], found[0]) if rows else None,
            'to be sure, head the copies "count"; an empty "count" column gives one of each',
        )
    return found[0] if found else None


def _seems_a_count(header: str, values: list[str]) -> bool:
    if any(value.endswith("++") and filling_count(value) for value in values):
        return all(_SMALL_COUNT.fullmatch(value.rstrip("+")) for value in values)
    if sum(bool(_SMALL_COUNT.fullmatch(value)) for value in values) * 2 <= len(values):
        return False
    found = words_of(header)
    is_of_cards = mentions(header, words.CARDS)
    # As in "# in deck" and "# of cards".
    is_share = is_of_cards and found[0] in words.LINKS and set(found) <= words.CARDS | words.LINKS
    is_number_of_cards = is_of_cards and len(found) > 2 and is_one_of(header, words.NUMBER)
    is_amount = is_share or is_number_of_cards or is_one_of(header, words.AMOUNT)
    return mentions(header, words.COPIES) or (is_amount and not _are_serial(values))


def plain_count(text: str) -> str:
    """Return 3 for the counts 3.0, x3 and 3枚, and anything else as it is."""
    padded = _PADDED_COUNT.fullmatch(text)
    digits = (padded[1] or padded[2]) if padded else text
    return unicodedata.normalize("NFKC", digits) if digits.isdecimal() else text


def filling_count(text: str) -> str | None:
    """Return 1 for 1++, by which countersheets means one, and more to fill the page."""
    filling = _FILLING_COUNT.fullmatch(text)
    return filling[1] if filling else None


def _are_serial(values: list[str]) -> bool:
    numbers = [int(value) for value in values if _SMALL_COUNT.fullmatch(value)]
    is_rising = numbers == sorted(numbers) and numbers[-1] - numbers[0] < len(numbers) * 1.5
    return len(set(numbers)) == len(numbers) > 2 and (is_rising or len(numbers) > 8)
