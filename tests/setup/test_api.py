"""What a mod's own Lua sees of the game, through require("tts_builder")."""

import json

import pytest
from old_mods import import_again, run_import, thing
from support import pieces_in

from tts_builder.simulator.errors import ScriptError
from tts_builder.simulator.session import Session

GOODS = """\
players: 2
words: {costs: "{what} costs {price}."}
layouts: {plain: {background: white}}
components:
  goods:
    face: plain
    items: [{name: Salt, count: 3, price: 1, kinds: [a, b]}, {name: Silk, count: 1, price: 3}]
  boards: {kind: tile, face: plain, size: [90, 120], script: board.lua, places: {slot: [0, 0]}}
zones: {screen: {per: seat, at: [0, -300], size: [50, 50]}}
"""
PLAY = """\
places:
  deck: {at: [-220, 0], face: down}
  market: {row: 2, step: 75}
  stall: {per: seat, at: [0, -120]}
  side: [300, 0]
counters: {coins: {per: seat, start: 5, min: 0}}
setup:
  lua: [rules.lua]
  steps:
    - {take: 1, from: goods, to: market, where: "it.id == 'silk'"}
    - {take: all, from: goods, to: deck}
    - {take: 1, from: boards, to: side, as: board}
    - {take: 1, from: deck, to: board.slot, face: up}
  buttons:
    buy: {on: market, do: [{take: 1, from: piece, to: player.stall}]}
"""
BOARD = """\
local game = require("tts_builder")
function ask(call) return game[call.name](call.first or self, call.second) end
function heard(press) buyer = press.player end
function onLoad() own = game.item(self).key end
"""


@pytest.fixture
def session(project):
    project.write("board.lua", BOARD + 'function listen() game.afterButton("heard") end')
    project.write(
        "rules.lua",
        """
        game = require("tts_builder")
        price = game.item("goods/silk").fields.price
        return {after_button = function() pressed = game.lastPress() end}
        """,
    )
    project.game(GOODS + PLAY)
    project.build("--dpi", 20)
    return Session(project.save_path, players=2)


def test_global_and_objects_see_items_places_counters_and_who_pressed(session):
    assert session.run('return {#game.pieces("market"), #game.players(), price}') == [0, 0, 3]
    session.setup()
    session.run("""
        board, silk = game.pieces("side")[1].object, game.pieces("market")[1]
        board.call("listen")
        function keys(pieces)
          local all = {}
          for n, piece in ipairs(pieces) do all[n] = piece.item.id .. " " .. piece.face end
          return table.concat(all, ", ")
        end
    """)
    assert session.run('return keys(game.pieces("deck"))') == "salt down, salt down"
    assert (
        session.run(
            'return keys(board.call("ask", {name = "pieces", first = "slot", second = board}))'
        )
        == "salt up"
    )
    entry = 'game.pieces("deck")[1].object.getObjects()[1]'
    assert session.run(f"return game.item({entry}).fields.kinds") == ["a", "b"]

    session.run('playButton({name = "buy", player = "Red", piece = silk.guid})')
    session.settle()

    assert session.run('return keys(game.pieces("stall", "Red"))') == "silk up"
    assert session.run('return {pressed.button, board.getVar("buyer"), board.getVar("own")}') == [
        "buy",
        "Red",
        "boards/boards",
    ]
    assert session.run('return game.setCounter("coins", -4, "Red")') == 0
    assert session.call("gameCounters") == {"coins": {"White": 5, "Red": 0}}
    assert session.run('return game.zone("screen", "Red").getGMNotes()') == "Red"


def test_a_wrong_name_is_an_error_at_the_callers_line(project, session):
    for call, message in (
        ('pieces("markt")', 'no place "markt"'),
        ('pieces("stall")', "name a seat"),
        ('counter("coin", "Red")', 'no counter "coin"'),
        ('word("cost")', 'no word "cost"'),
    ):
        with pytest.raises(ScriptError, match=message):
            Session(project.save_path, players=2).run(f"game.{call}")
    project.edit("board.lua", "game.item(self).key", 'game.items("good")')

    told = project.errors("check")

    assert 'no component "good"' in told and "--> board.lua:4\n" in told


@pytest.mark.parametrize(
    ("language", "expected"),
    [("de", "Salz kostet 1."), ("all", "{en}Salt costs 1.{de}Salz kostet 1.")],
)
def test_words_are_translated_without_a_setup_and_fields_are_not(project, language, expected):
    project.write(
        "lang/de.yaml",
        'words: {costs: "{what} kostet {price}."}\n'
        "components: {goods: {items: {salt: {name: Salz}}}}",
    )
    say = 'local it = game.item("goods/salt")\n'
    say += 'return game.word("costs", {what = it, price = 1}) .. it.name'
    project.write("board.lua", BOARD + f"function say() {say} end")
    project.game(GOODS)

    save = project.build("--dpi", 20, "--lang", language)

    guid = next(piece["GUID"] for piece in pieces_in(save) if piece["Memo"] == "boards/boards")
    said = Session(project.save_path).run(f'return getObjectFromGUID("{guid}").call("say")')
    assert said == f"{expected}Salt"


def test_an_imported_mod_can_take_it_up_and_be_imported_again(project):
    die = thing("Die_6", "die001", Nickname="Luck", Memo="mine", LuaScript="-- Mine.\n")
    run_import(project, {"LuaScript": "-- Top.\n\n\nseen = 1", "ObjectStates": [die]})
    project.edit("scripts/luck.lua", "-- Mine.\n", BOARD)
    save = project.build()
    own = Session(project.save_path).run('return getObjectFromGUID("die001").getVar("own")')
    save["LuaScript"] = save["LuaScript"].replace("seen = 1", "seen = 2")

    assert (own, import_again(project, save)) == ("luck/luck", {"scripts/global.lua": 2})


def test_new_gives_an_editor_the_modules_annotations(project):
    assert project.run("new", ".").exit_code == 0

    (library,) = json.loads((project.folder / ".luarc.json").read_bytes())["workspace.library"]
    assert "function game.pieces(" in (project.folder / library / "tts_builder.lua").read_text(
        "utf-8"
    )
