"""A component's make-up: how its copies share out over the values of each field."""

import math
from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from typing import Any, NamedTuple

from tts_builder.model.game import Component, Item
from tts_builder.model.values import Fraction, Value, Whole, to_value
from tts_builder.source.locating import is_image
from tts_builder.tables.cells import is_sentence
from tts_builder.tables.vocabulary import AMOUNT, COPIES, COUNT, KIND, TEXT, is_one_of, is_serial

MAX_BARS = 12
LONGEST_LABEL = 30
EMPTY = "(empty)"


class Spread(NamedTuple):
    least: float
    median: float
    mean: float
    most: float


class FieldStats(NamedTuple):
    field: str
    bars: list[tuple[str, int]]  # A value or a range of numbers, and the copies that have it.
    spread: Spread | None

    def as_json(self) -> dict[str, Any]:
        bars = [{"value": value, "count": count} for value, count in self.bars]
        return {"field": self.field, "counts": bars} | (
            self.spread._asdict() if self.spread else {}
        )


def deck_stats(component: Component) -> list[FieldStats]:
    """Return the fields that sort the pieces: numbers, and short words that recur."""
    items = component.items
    fields = dict.fromkeys(key for item in items for key in item.fields)
    found = (_stats(key, items) for key in fields if key not in ("name", "stand_in"))
    charts = [stats for stats in found if stats]
    if not charts and len({item.count for item in items}) > 1:  # Then the names are its make-up.
        copies = Counter[str]()
        for item in items:
            copies[" ".join(item.name.split())[:LONGEST_LABEL] or item.id] += item.count
        return [FieldStats("name", _commonest(copies, MAX_BARS), None)]
    return charts


def _stats(field: str, items: tuple[Item, ...]) -> FieldStats | None:
    cells = [(item.fields.get(field, ""), item) for item in items]
    is_name = all(str(value) == item.name for value, item in cells)
    is_count = is_one_of(field, COPIES | COUNT | AMOUNT) and all(
        value in (item.count, "") for value, item in cells
    )
    if is_name or is_count or any(isinstance(value, dict) for value, _ in cells):
        return None
    numbers, texts, uses = Counter[float](), Counter[str](), Counter[str]()
    for cell, item in cells:
        for value in dict.fromkeys(
            map(_plain, (cell or ("",)) if isinstance(cell, tuple) else (cell,))
        ):
            uses[str(value)] += value != ""
            if isinstance(value, str):
                texts[value or EMPTY] += item.count
            else:
                numbers[value] += item.count
    uses = +uses
    is_unique = len(uses) > 2 and max(uses.values()) == 1
    if not uses or len(numbers) + len(texts) < 2 or (is_unique and is_serial(field)):
        return None
    if len(numbers) * 2 > len(uses):
        return FieldStats(field, _ranges(numbers) + _commonest(texts, 4), _spread(numbers))
    is_prose = any(
        len(text) > LONGEST_LABEL or is_sentence(text) or is_image(text) for text in uses
    )
    is_kind = is_one_of(field, KIND) and len(uses) <= MAX_BARS
    if is_prose or (len(uses) * 4 > uses.total() * 3 and not is_kind) or is_one_of(field, TEXT):
        return None
    labelled = Counter({f"{number:g}": count for number, count in numbers.items()})
    return FieldStats(field, _commonest(texts + labelled, MAX_BARS), None)


def _plain(value: Value) -> float | str:
    """JSON and TOML files often quote their numbers."""
    typed = to_value(value) if isinstance(value, str) else value
    return float(typed) if isinstance(typed, Whole | Fraction) else " ".join(str(value).split())


def _commonest(counts: Counter[str], most: int) -> list[tuple[str, int]]:
    bars = sorted(counts.items(), key=lambda bar: (bar[0] == EMPTY, -bar[1]))
    if len(bars) <= most:
        return bars
    rest = bars[most - 1 :]
    return [*bars[: most - 1], (f"({len(rest)} others)", sum(count for _, count in rest))]


def _ranges(numbers: Counter[float]) -> list[tuple[str, int]]:
    """Return a bar for each whole number, gaps too; or for each value; or for even ranges."""
    least, most = min(numbers), max(numbers)
    are_whole = all(number.is_integer() for number in numbers)
    if are_whole and most - least < MAX_BARS:
        return [(str(number), numbers[number]) for number in range(int(least), int(most) + 1)]
    if len(numbers) <= MAX_BARS:
        return [(f"{number:.10g}", numbers[number]) for number in sorted(numbers)]
    rough = (most - least) / (MAX_BARS - 1)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    bins = Counter[int]()
    for number, count in numbers.items():
        bins[math.floor(number / step + 1e-9)] += count
    return [
        (
            f"{at * step:.10g} to {'' if are_whole else '<'}{(at + 1) * step - are_whole:.10g}",
            bins[at],
        )
        for at in range(min(bins), max(bins) + 1)
    ]


def _spread(numbers: Counter[float]) -> Spread:
    ordered, total = sorted(numbers), numbers.total()
    reached = list(accumulate(numbers[number] for number in ordered))
    middle = (ordered[bisect_right(reached, at)] for at in ((total - 1) // 2, total // 2))
    mean = sum(number * count for number, count in numbers.items()) / total
    return Spread(ordered[0], sum(middle) / 2, round(mean, 2), ordered[-1])
