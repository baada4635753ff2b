"""The script stays where the game's Lua and Lua 5.2 agree, and users' text stays text."""

import json
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from lupa import lua52

from tts_builder.resources import LUA_TEMPLATES
from tts_builder.setup import lua_text
from tts_builder.setup.compiler import compile_setup
from tts_builder.setup.words import default_words

# It uses every part of the script.
GAME = """
counters: {gold: {per: seat, at: [0, -50]}}
places:
  deck: [0, 0]
  key: {at: [200, 0], seen_by: Red}
  field: {at: [-300, 0], grid: [2, 2], step: 30}
setup:
  options: {size: [1, 2]}
  steps: [{take: options.size * 7 % 3 + 1, from: cards, to: deck, sort: suit}]
  buttons:
    show: [{take: 1, from: deck, to: key, where: "it.suit ~ it.rank != 'x'"}]
    pick: {on: deck, do: [{choose: 1, from: seats, as: other}, {say: "{{ next(other) }}"}]}
  score: {pairs: "matches(field, '* *') | length"}
"""
_STRING_OR_COMMENT = re.compile(r"""--[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")

# Each construct, and the only lines that may have it.
DIFFERENCES = {
    r"\bgoto\b|!=|\||(?<!table\.)\bunpack\b": [],
    r"math\.(fmod|modf)|\b(load|loadstring|dofile|io|debug|os)\b[.(]": [],
    r":(sub|len|byte|upper|lower|find|match|gsub)\(|string\.(len|byte|upper|rep|reverse)": [],
    # The game's Lua counts one argument too many where `...` is empty.
    r"\bselect\(": [],
    r"\berror\(\s*[^\" ]": [],
    r"% *\(?-": [],
    r"\b(\w+), *\w+\[\1\] *=": [],
    r"math\.random": ["return math.random(1, 999999999), nil"],
    # These copy a table and look for any unknown option: their order decides nothing.
    r"\bpairs\(|\bnext\b": [
        "for key, value in next, data do",
        "for name, value in pairs(given) do",
    ],
    # Numbers, each with a tie-break.
    r"table\.sort": [
        "table.sort(lots, function(a, b)",
        "table.sort(weights)",
        "table.sort(covered)",
        "table.sort(found, function(a, b)",
    ],
}
HOSTILE = [
    *("]]", "]=]", '"', "'", "\\", "\\u{41}", "\\230", "--", "%s", "%1", "=1+1", "end", " "),
    *("</Text>", "<b>", "&amp;", "[b]", "[ff0000]", "{en}", "{seat}"),
    *("\n", "\r", "\t", "\x01", "\u2028", "意志", "ș", "😀"),
]


def differences_in(script):
    code = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "-" else '""', script)
    return [
        line
        for pattern, allowed in DIFFERENCES.items()
        for line in map(str.strip, code.split("\n"))
        if re.search(pattern, line) and line not in allowed
    ]


def test_the_script_avoids_all_that_differs_in_the_games_lua(mod):
    script = mod(GAME).lua

    strings = [text for text in _STRING_OR_COMMENT.findall(script) if text[0] != "-"]
    assert differences_in(script) == []
    assert [text for text in strings if re.search(r"\\(x|u|1[3-9]\d|2\d\d)|\.-", text)] == []


@pytest.mark.parametrize("line", ["goto on", "for k in pairs(t) do", "x = 5 % -3", "error({})"])
def test_that_check_can_fail(line):
    assert differences_in(line) == [line]


def test_the_script_neither_sets_nor_reads_a_stray_global(mod):
    session = mod(GAME).session()
    session.run("""
        local strays = {}
        function listStrays() return strays end
        setmetatable(_G, {
          __newindex = function(_, name) strays[#strays + 1] = name end,
          __index = function(_, name) strays[#strays + 1] = name end,
        })
    """)

    session.setup()
    session.click("Show")
    session.settle()
    session.call("reset")
    session.settle()

    assert not session.call("listStrays")


def test_any_text_is_the_same_text_in_lua():
    chance, lua = random.Random(3), lua52.LuaRuntime()

    for _ in range(500):
        text = "".join(chance.choices([*HOSTILE, "\0", "7"], k=5))
        source = f"{lua_text.comment(text)}\nreturn {lua_text.literal({text: [text]})}"
        assert lua.execute(source)[text][1] == text


@pytest.mark.parametrize("seed", range(8))
def test_hostile_names_come_through_the_panel_the_chat_and_a_load(mod, seed):
    chance = random.Random(seed)
    name, value, button, said, field = (
        f"a{''.join(chance.choices(HOSTILE, k=6))}z" for _ in range(5)
    )
    step = {"take": 1, "from": "cubes", "to": "deck", "match": "mark"}
    pieces = {"cubes": {"kind": "piece", "items": [{"id": "cube", "mark": field}]}}
    game = mod(
        json.dumps(
            {
                "places": {"deck": {"fields": {"mark": [field]}}},
                "setup": {
                    "options": {name: ["plain", value]},
                    "steps": [step, {"say": said}],
                    "buttons": {button: [{"flip": "deck"}]},
                },
            },
            ensure_ascii=False,
        ).replace("\u2028", "\\u2028"),
        "components: " + json.dumps(pieces, ensure_ascii=False).replace("\u2028", "\\u2028"),
    )
    session = game.session()

    session.click("ttsb_option_1_2")
    session.click("ttsb_setup")
    session.settle()
    session.reload()
    session.click("ttsb_button_1")
    session.settle()

    assert session.call("setupStatus")["options"] == {name: value}
    assert [cube.face for cube in session.table().pieces()] == ["down"]
    [heard] = [m.text for m in session.messages if m.text.replace("\u200b", "") == said]
    shown = ElementTree.fromstring(game.xml).find(".//*[@id='ttsb_button_1']")
    label = shown.get("text") or shown.find("Text").get("text")
    assert label.replace("\u200b", "")[1:] == re.sub(r"[\x00-\x1f]", " ", button)[1:]
    assert not re.search(r"\[b]|\[ff0000]|\{en}|</Text>|<b>", heard + label)


def test_one_save_for_all_languages_speaks_to_each_player_in_theirs(project, mod):
    mod("setup: {steps: [{deal: 1, from: cards}, {first_player: Red}]}")
    loaded = project.load()
    words = {"message_first": "{seat} începe.", "seat_red": "Roșu", "panel_set_up": "Pregătește"}
    shown = [loaded.game, replace(loaded.game, language="ro", words=words)]
    script = compile_setup(loaded.game, loaded.files, loaded.report, shown=shown)
    game = mod("setup: {steps: [{deal: 1, from: cards}]}")
    game.save |= {"LuaScript": script.lua, "XmlUI": script.xml}
    session = game.session()

    assert "{ro}" not in game.save["XmlUI"]
    session.click("{en}Set up{ro}Pregătește")
    session.settle()

    assert session.messages[-1].text == "{en}Red goes first.{ro}Roșu începe."


def test_every_word_that_the_script_uses_has_a_default_and_none_is_unused(project, mod):
    game = mod(GAME)
    words = default_words(project.load().game)

    code = game.lua[game.lua.index("local Steps") :] + (
        LUA_TEMPLATES / "panel.xml.jinja"
    ).read_text("utf-8")
    used = set(re.findall(r"""["']((?:message|wanted|panel)_[a-z_]+)["']""", code))
    defaults = {key for key in words if re.match("message|wanted|panel", key)}
    assert defaults - used == {"panel_players"}
    assert all(f"{key} = " in game.lua for key in used - defaults)
