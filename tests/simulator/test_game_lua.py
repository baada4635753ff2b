"""The game's Lua, where it is not Lua 5.2."""

import pytest
from simulator.toys import card, outcomes, session_of

from tts_builder.saves.game_lua import standard_lua, syntax_fault
from tts_builder.simulator.errors import ScriptError

SYNTAX = [
    ("return 1 != 2", True),
    ("return '!= |x|' .. [[ != ]] -- != |", "!= |x| != "),
    ("return (|x| x + 1)(2)", 3),
    ("return (|| 7)()", 7),
    ("local add = |a| |b| a + b\nreturn add(1)(2)", 3),
    ("local t = {f = |x| x * 2, g = |...| select('#', ...)} return t.f(2) + t.g(1, 1)", 6),
    ("local f = |x| x and function() if x then return 5 end end local n = f(1)() return n", 5),
    ("local f = |t| t.a[1]\n  .. 'b' -- on\nreturn f({a = {'a'}})", "ab"),
    (r'return "\u{610F}\[\]\\u{1}"', "意[]\\u{1}"),
    ("if 1<2then return 1.5..'x' end", "1.5x"),
    ("\ufefflocal\u00a0a = ${3} return a[1];;", 3),
    ("local счёт = {имя = 1} счёт.имя = счёт.имя + 1 return счёт['имя']", 2),
    ("local function f(a,) return a end function g(a)) return a end return f(1) + g(1)", 2),
    ("".join(f"local v{n} = {n}\n" for n in range(300)) + "local z return v1 + v299", 300),
]


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize(("lua", "value"), SYNTAX, ids=range(len(SYNTAX)))
def test_the_games_syntax_is_read_and_keeps_its_lines(lua, value, strict):
    assert session_of(strict=strict).run(lua) == value
    assert syntax_fault(lua) is None
    assert standard_lua(lua, not strict).count("\n") == lua.count("\n")


@pytest.mark.parametrize("strict", [True, False])
def test_a_fault_in_a_short_function_has_its_line(strict):
    with pytest.raises(ScriptError, match=r"Global:3\n.*\n3 \| \|x\| UI.setXml\(\{\}\)"):
        session_of(lua="local a = 1 != 2\nlocal f =\n|x| UI.setXml({})\nf()", strict=strict)


@pytest.mark.parametrize("line", ["x = 1 | 2", "x = !y", "x += 1", "x = |a, 1| a", "x = 'open"])
def test_what_the_game_cannot_read_either_is_a_fault_at_its_line(line):
    assert syntax_fault(f"a = 1 != 2\n{line}\nb = 2").line in (2, 3 if "|" in line else 2)
    with pytest.raises(ScriptError, match="Global:2"):
        session_of(lua=f"a = 1 != 2\n{line}\nb = 2", strict=False)


@pytest.mark.parametrize(
    ("lua", "value"),
    [
        (
            """local t, keys = {z = 1, ["m"] = 2, a = 3}, "" t.k = 4 t.z = nil t.b = 5 t.z = 6
            for key in pairs(t) do keys = keys .. key end return keys""",
            "makbz",
        ),
        ("local t = {1, 2, 3, 4} t[2] = nil return #t", 1),
        ("local t = {1, 2, 3, 4} t[2] = nil table.insert(t, 9) return t", [1, 9, 3, 4]),
        ("return #table.insert({1}, 2) + -#'ab'", 0),
        ("local sum = 0 for n in {1, 2, 3} do sum = sum + n end return sum", 6),
        ("return {getmetatable({}) == nil, false == nil, nil ~= 0}", [True, False, True]),
        ("return string.char(10008, 65)", "✘A"),
        ("return {('abc'):startsWith('a'), ('abc'):endsWith('b')}", [True, False]),
        ("return json.parse(json.serialize({a = 1})).a", 1),
    ],
)
def test_a_published_mod_gets_the_habits_of_the_games_lua(lua, value):
    assert outcomes(lambda seed: str(session_of(strict=False, seed=seed).run(lua)), range(3)) == {
        str(value)
    }


def test_a_destroyed_object_equals_nil_from_the_next_frame():
    session = session_of(card(0), strict=False)
    assert session.run("old = getObjects()[4] old.destruct() return old == nil") is False

    session.frames(1)
    assert session.run("return {old == nil, nil ~= old}") == [True, False]


@pytest.mark.parametrize("text", ["意志の歯車", "à côté", "\u2068Ōkami\u2069", "a\0\t\x7f"])
def test_text_crosses_the_model_unchanged_in_any_locale(text):
    session = session_of(lua="function echo(text) return JSON.decode(JSON.encode({text}))[1] end")

    assert session.call("echo", text) == text
