"""Random templates, lengths and workbooks give a result or an error that explains, never a crash.

FUZZ_ROUNDS=50 tries fifty times as many.
"""

import contextlib
import os
import random
import re

import pytest
from table_files import ods, ods_row, zipped

from tts_builder.diagnostics import InputError, Report
from tts_builder.model.base import InvalidValueError
from tts_builder.model.units import LONGEST_MM, parse_length
from tts_builder.model.values import to_value
from tts_builder.source.options import TableOptions
from tts_builder.tables.reading import parse_table
from tts_builder.templating import evaluate, render
from tts_builder.templating.sandbox import _FILTERS

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
FIELDS = {"name": "Ant", "cost": to_value("02"), "tags": ("a", "b"), "cell": {"x": 1}, "blank": ""}
ATOMS = [
    *FIELDS, "nmae", "0", "-1", "2.5", "1e308", "99999", "9223372036854775807", "''", "'%s'",
    "'%c'", "'a b'", "none", "true", "[]", "{}", "range", "range(9)", "range(999)", "max", "loop",
    "self",
]  # fmt: skip
OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "~", "<", "==", "in", "not in", "and", "or"]
CALLS = ["abs", "ceil", "cos", "darken", "floor", "max", "min", "mix", "range", "sqrt"]
MEMBERS = [
    "upper",
    "upper()",
    "split()",
    "split('')",
    "items()",
    "keys()",
    "x",
    "start",
    "real",
    "0",
]
TESTS = ["defined", "odd", "string", "divisibleby(0)", "in(tags)", "sameas(1)", "callable"]


def expression(chance, depth):
    if not depth:
        return chance.choice(ATOMS)
    a, b, c = (expression(chance, chance.randrange(depth)) for _ in range(3))
    pick = chance.choice
    return pick([
        f"({a} {pick(OPERATORS)} {b})", f"({a} | {pick(_FILTERS)})", f"({a} if {b})",
        f"({a} | {pick(_FILTERS)}({b}))", f"({a} is {pick(TESTS)})",
        f"({a} | {pick(_FILTERS)}({b}, {c}))", f"({a} | map('{pick(_FILTERS)}'))", f"[{a}, {b}]",
        f"{{{a}: {b} }}", f"({a})[{b}]", f"({a})[{b}:{c}]", f"({a}).{pick(MEMBERS)}", f"(-{a})",
        f"{pick(CALLS)}({a})", f"{pick(CALLS)}({a}, {b})",
    ])  # fmt: skip


def is_data(value):
    if isinstance(value, list | tuple | dict):
        return all(map(is_data, value.items() if isinstance(value, dict) else value))
    return value is None or isinstance(value, str | int | float | range)


def test_a_template_gives_data_and_never_shows_python():
    for seed in range(250 * ROUNDS):
        chance = random.Random(seed)
        one, other = expression(chance, 3), expression(chance, 2)
        loop = f"{{% for x in {other} %}}{{{{ {one} }}}}{{% endfor %}}"
        with contextlib.suppress(InputError):
            assert is_data(evaluate(one, FIELDS, None)), one
        with contextlib.suppress(InputError):
            text = render(template := chance.choice([loop, f"{{{{ {one} }}}}"]), FIELDS, None)
            assert not re.search(r"(?i) at 0x|Undefined|<[a-z]+[ >]", text), template


def test_a_length_is_within_bounds_or_refused():
    parts = [*"0123456789.,-+e _", "mm", "in", "pt", "px", "cm", "inf", "nan", "٣", "²", "9" * 9999]
    for seed in range(3000 * ROUNDS):
        chance = random.Random(seed)
        text = "".join(chance.choices(parts, k=chance.randint(0, 6)))
        with contextlib.suppress(InvalidValueError):
            assert abs(parse_length(text)) <= LONGEST_MM, text


NUMBERS = ["0", "-1", "2", "1024", "9999", "9" * 30, "9" * 5000, "1e999", "nan", "", "x", "٣"]
ATTRIBUTES = [
    "table:number-columns-repeated", "table:number-rows-repeated", "table:number-rows-spanned",
    "office:value", "office:value-type", "table:formula", "text:c", "table:style-name",
    "table:name",
]  # fmt: skip
ELEMENTS = [
    "table:table", "table:table-row", "table:table-column", "table:table-cell", "text:p", "text:s",
    "table:covered-table-cell", "text:span", "text:span", "office:annotation", "text:line-break",
]  # fmt: skip


def element(chance, depth, name=None):
    name = name or chance.choice(ELEMENTS)
    values = [*NUMBERS, "percentage", "error"]
    given = (
        f' {key}="{chance.choice(values)}"'
        for key in chance.sample(ATTRIBUTES, chance.randint(0, 2))
    )
    inner = (element(chance, depth - 1) for _ in range(chance.randint(0, 3) if depth else 0))
    return f"<{name}{''.join(given)}>{chance.choice(['', 'Ant', '3'])}{''.join(inner)}</{name}>"


@pytest.mark.parametrize("is_torn", [False, True])
def test_a_workbook_is_read_or_refused(is_torn):
    for seed in range(150 * ROUNDS):
        chance = random.Random(seed)
        cells = (element(chance, 3, "table:table-cell") for _ in range(2))
        rows = ods_row("name", "count") + ods_row(*cells) + element(chance, 4, "table:table-row")
        data = bytearray(ods({"Cards": rows}) if seed % 9 else zipped({"content.xml": rows}))
        for _ in range(chance.randint(1, 3) * is_torn):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with contextlib.suppress(InputError):
            parse_table(bytes(data), "cards.ods", Report(), TableOptions(), is_lone=False)
