"""An expression means the same in Jinja and in the Lua made from it."""

import random

import pytest
from lupa import lua52

from tts_builder.diagnostics import InputError, Report
from tts_builder.resources import LUA_TEMPLATES
from tts_builder.setup import lua_text
from tts_builder.setup.atlas import Atlas
from tts_builder.setup.expressions import Expression
from tts_builder.setup.scope import ANY, StepScope, Term
from tts_builder.templating import evaluate

NAMES = {
    "zero": 0,
    "three": 3,
    "half": 0.5,
    "less": -7,
    "yes": True,
    "no": False,
    "blank": "",
    "word": "意志 ]]",
    "empty": [],
    "few": [2, 0, 2, -1],
    "mixed": [False, "a", "A", 0],
    "cost": {"red": 2, "blue": 0},
}
ATOMS = [*NAMES, "players", "0", "1", "2", "5", "2.5", "true", "false", "'a'", "''", "cost.red"]
FORMS = [
    *(f"(@ {sign} @)" for sign in (*"+-*/%<>~", "//", "==", "!=", "<=", ">=", "and", "or", "in")),
    *(f"(@ | {name})" for name in ("length", "first", "last", "unique", "list")),
    *(f"(@ | {name})" for name in ("sum", "min", "max", "abs", "int")),
    *(f"{name}(@)" for name in ("abs", "floor", "ceil", "min")),
    *("(@ not in @)", "(not @)", "(-@)", "(@ if @ else @)", "[@, @]", "(@)[@]", "max(@, @)"),
    *("(@ < @ <= @)", "{'a': @, 1: @}[@]", "(range(@) | list)", "(@ | reverse | list)"),
]
REFUSED = object()


class Pair:
    def __init__(self, game):
        self.scope = StepScope(game, Atlas(game, Report()))
        self.scope.names = {name: Term(f"given.{name}", ANY) for name in NAMES}
        self.lua = lua52.LuaRuntime()
        given = {n: lua_text.field_value(_frozen(value)) for n, value in NAMES.items()}
        self.lua.globals().Values = self.lua.execute(
            (LUA_TEMPLATES / "values.lua").read_text("utf-8")
        )
        self.lua.execute(f"plan, given = {{ players = 4 }}, {lua_text.literal(given)}")

    def in_lua(self, source, kind=Expression.value):
        """A refusal must be one of ours: any other error of Lua's fails the test."""
        try:
            compiled = kind(Expression(source, None, self.scope))
        except InputError:
            return REFUSED
        try:
            return _plain(self.lua.eval(getattr(compiled, "code", compiled)))
        except lua52.LuaError as error:
            assert "planning stopped" in str(error), source
            return REFUSED

    def in_jinja(self, source):
        try:
            return evaluate(source, {**NAMES, "players": 4}, None)
        except InputError:
            return REFUSED


def _frozen(value):
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _plain(value):
    if lua52.lua_type(value) != "table":
        return value
    if value["is"] == "map":
        return dict(zip(_plain(value["keys"]), _plain(value["values"]), strict=True))
    return [_plain(entry) for entry in value.values()]


@pytest.fixture
def pair(project):
    project.game("components: {cubes: {kind: piece, items: [{id: cube}]}}\nsetup: {}")
    return Pair(project.load().game)


@pytest.mark.parametrize(
    "source",
    [
        "zero or blank or empty or 'last'",
        "three and no",
        "no if three else 1",
        "yes == 1 and no == zero and yes + yes == 2",
        "[-7 // 2, -7 % 2, 7 % -2, 7 / 2, -2.5 | int]",
        "few[-1] + few[0]",
        "'志' in word and 'red' in cost and 1 not in few",
        "mixed | unique | list",
        "'p' ~ players ~ yes ~ -zero",
        "1 < three < 3",
        "[1, [2]] == [true, [2]]",
        "{2: 5, 4: 9}[players]",
        "range(5, 0, -2) | list",
    ],
)
def test_the_traps_between_the_two_languages_are_avoided(pair, source):
    assert pair.in_lua(source) == pair.in_jinja(source) != REFUSED


def grown(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(ATOMS)
    first, *rest = chance.choice(FORMS).split("@")
    return first + "".join(grown(chance, depth - 1) + part for part in rest)


def test_random_expressions_give_jinjas_value_or_are_refused(pair):
    chance, agreed = random.Random(1), 0

    for _ in range(2500):
        source = grown(chance, chance.randint(1, 3))
        ours = pair.in_lua(source)
        if ours is not REFUSED and (theirs := pair.in_jinja(source)) is not REFUSED:
            assert ours == theirs, source
            assert pair.in_lua(source, Expression.condition) == bool(theirs), source
            agreed += 1

    assert agreed > 800


def test_any_text_gives_lua_or_one_of_our_errors(pair):
    chance, compiled = random.Random(2), 0
    parts = [*"()[]{}.,:|'\"\\-*~ \n\0=", *ATOMS, "cubes", "count", "top", " if ", " is ", "1e999"]
    extremes = ["(" * 3000, "-" * 3000 + "1", "1+" * 3000 + "1", "9" * 5000, "no or " * 900 + "1"]
    texts = ("".join(chance.choices(parts, k=chance.randint(0, 6))) for _ in range(4000))

    for source in (*extremes, *texts):
        try:
            code = Expression(source, None, pair.scope).condition()
        except InputError:
            continue
        pair.lua.compile(f"return {code}")
        compiled += 1

    assert compiled > 100
