"""Options as single settings: a set is one switch a member, and `per: seat` one setting a seat."""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tts_builder.diagnostics import InputError, Report, Span, quoted, suggest
from tts_builder.model.game import Game, Seat
from tts_builder.model.values import Value, to_value

if TYPE_CHECKING:
    from tts_builder.model.setup import Setup

MAX_COMBINATIONS = 512
_SWITCHES = ({"no", "yes"}, {"off", "on"}, {"false", "true"})
_NAMED = re.compile(r"\boptions\s*(?:\.\s*(\w+)|\[\s*['\"]([^'\"]+))")


def option_meanings(values: tuple[str, ...]) -> tuple[Value, ...]:
    """Return what an option's values are in expressions: flags, numbers or text."""
    if {value.lower() for value in values} in _SWITCHES:
        return tuple(to_value(value, "bool") for value in values)
    return tuple(map(to_value, values))


@dataclass(frozen=True, slots=True)
class Setting:
    option: str
    values: tuple[str, ...]
    default: str
    member: str | None = None  # Of a set.
    seat: str | None = None

    @property
    def name(self) -> str:
        part = self.member or self.seat
        return f"{self.option}.{part}" if part else self.option

    def meaning(self, value: str) -> Value:
        return option_meanings(self.values)[self.values.index(value)]


def settings_of(game: Game) -> list[Setting]:
    settings = []
    for name, option in (game.setup.options if game.setup else {}).items():
        defaults = [value for value in option.default if value in option.values]
        if option.many:
            settings += [
                Setting(name, ("no", "yes"), "yes" if value in defaults else "no", member=value)
                for value in option.values
            ]
        else:
            colors = [seat.color for seat in game.table.seats] if option.per else [None]
            starts = zip(colors, itertools.cycle(defaults or option.values[:1]))
            settings += [Setting(name, option.values, start, seat=color) for color, start in starts]
    return settings


def check_options(setup: "Setup", faults: Report) -> None:
    for name, option in setup.options.items():
        for index, value in enumerate(option.values):
            if value in option.values[:index]:
                span = option.at("values", index)
                faults.error(f"{quoted(value)} is given twice", span, "remove one")
        for index, value in enumerate(option.default):
            if value not in option.values:
                message = f"the option {name} cannot be {quoted(value)}"
                faults.error(message, option.at("default", index), suggest(value, option.values))


def settings_in(game: Game, written: Iterable[object], seat: Seat | None) -> list[Setting]:
    """Return the settings that these parts of a game file read. A seat reads only its own."""
    named = {a or b for data in written for text in _texts(data) for a, b in _NAMED.findall(text)}
    own = (None, seat.color) if seat else (None,)
    return [one for one in settings_of(game) if one.option in named and one.seat in own]


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, dict | list | tuple):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)
    elif isinstance(data, str):
        yield data


def combinations(settings: list[Setting], span: Span | None) -> Iterator[dict[Setting, str]]:
    if math.prod(len(setting.values) for setting in settings) > MAX_COMBINATIONS:
        message = f"this depends on more than {MAX_COMBINATIONS} combinations of options"
        raise InputError(message, span, "split it into places that each depend on fewer")
    for values in itertools.product(*(setting.values for setting in settings)):
        yield dict(zip(settings, values, strict=True))


def as_expressions_see(chosen: Mapping[Setting, str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for setting, value in chosen.items():
        if setting.member:
            members = options.setdefault(setting.option, [])
            members += [to_value(setting.member)] if value == "yes" else []
        elif setting.seat:
            options.setdefault(setting.option, {})[setting.seat] = setting.meaning(value)
        else:
            options[setting.option] = setting.meaning(value)
    return options
