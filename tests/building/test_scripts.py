"""Scripts and UI on pieces, with what they require and include."""

import json
import re

import pytest
from support import pieces_in

from tts_builder.saves.reading import walk
from tts_builder.simulator.session import Session

CUBE = "components: {cube: {kind: piece, script: lua/cube.lua}}"


def value_in_cube(project, name):
    guid = pieces_in(project.build())[0]["GUID"]
    return Session(project.save_path).run(f'return getObjectFromGUID("{guid}").getVar("{name}")')


def test_a_component_or_an_item_names_its_script_and_ui(project):
    for name in ("all", "own", "red"):
        project.write(f"{name}.lua", f"-- {name}")
    project.write("tag.xml", "<Text>Hi</Text>")
    project.game("""
        components:
          cubes:
            kind: piece
            script: all.lua
            supply: bag
            items: [A, {name: B, script: own.lua, ui: tag.xml}, {name: C, script: Say hello.}]
          discs: {kind: piece, script: "{{ id }}.lua", items: [Red]}
    """)

    save = project.build()

    assert {p["Nickname"]: (p["LuaScript"], p.get("XmlUI")) for p in pieces_in(save)} == {
        "A": ("-- all", None),
        "B": ("-- own", "<Text>Hi</Text>"),
        "C": ("-- all", None),
        "Red": ("-- red", None),
    }
    assert sum("LuaScript" in thing for thing, _ in walk(save)) == 4  # No preloader has one.


def test_a_name_is_sought_in_the_games_folder_and_then_beside_the_script(project):
    files = {"both": "game", "lua/both": "beside", "lua/near": "near", "lib/near": "lib's"}
    for name, value in files.items():
        project.write(f"{name}.lua", f'return "{value}"')
    project.write("lib/deep.ttslua", "return require 'near' .. ' ' .. ...")
    project.write(
        "lua/cube.lua",
        'seen = require("both") .. " " .. require("near") .. " " ..require"lib.deep"',
    )
    project.game(CUBE)

    assert value_in_cube(project, "seen") == "game near lib's lib.deep"


def test_a_module_runs_once_under_any_name(project):
    project.write("lib/count.lua", "runs = (runs or 0) + 1")
    project.write("lua/cube.lua", 'require("lib.count") require("lib/count") require "lib.count"')
    project.game(CUBE)

    assert value_in_cube(project, "runs") == 1


def test_the_save_has_the_forms_that_the_plug_ins_take_apart(project):
    project.write("lib/a.lua", "return 1")
    project.write("lua/b.ttslua", "local hidden = 2")
    project.write("lua/cube.lua", 'a = require("lib.a")\n#include <b>\n--[[\n#include gone\n]]')
    project.write("ui/row.xml", '<?xml version="1.0"?><Row>\n  <Include src="cell.xml" />\n</Row>')
    project.write("ui/cell.xml", "<Cell/>")
    project.write(
        "cube.xml", '<Panel>\n <Include src="ui/row"/><!-- <Include src="x"/> -->\n</Panel>'
    )
    project.game(CUBE.replace("kind", "ui: cube.xml, kind"))

    (cube,) = pieces_in(project.build())

    opening = "function(require, _LOADED, __bundle_register, __bundle_modules)"
    assert re.match(r'-- Bundled by luabundle \{"version":"[\d.]+"\}\n', cube["LuaScript"])
    assert cube["LuaScript"].endswith(
        f'\n__bundle_register("__root", {opening}\na = require("lib.a")\n'
        "----#include <b>\ndo\nlocal hidden = 2\nend\n----#include <b>\n--[[\n#include gone\n]]\n"
        f'end)\n__bundle_register("lib.a", {opening}\nreturn 1\nend)\n'
        'return __bundle_require("__root")'
    )
    assert cube["XmlUI"].split("\n") == [
        "<Panel>",
        " <!-- include ui/row -->",
        " <Row>",
        "   <!-- include cell.xml -->",
        "   <Cell/>",
        "   <!-- include cell.xml -->",
        " </Row>",
        ' <!-- include ui/row --><!-- <Include src="x"/> -->',
        "</Panel>",
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("inner.lua", "\nrequire('innr')", "did you mean inner.lua?"),
        ("inner.lua", "\n#include gone", 'no file to include named "gone"'),
        ("inner.lua", "\n#include inner", "inner.lua includes itself"),
        ("inner.lua", "\n#include ../secret", "outside the game's folder"),
        ("inner.lua", "\nif a = 2 then end", "not valid Lua"),
        ("inner.lua", "\nshuffel()", "attempt to call"),
        ("inner.xml", '\n<Include src="inner"/>', "inner.xml includes itself"),
        ("inner.xml", "\n<Include file='x'/>", "names no file"),
        ("inner.xml", "\n<Text>A & B</Text>", "not valid XML"),
    ],
)
def test_an_error_names_the_file_and_line_that_the_user_wrote(project, name, text, message):
    project.write("../secret.lua", "")
    project.write("lua/cube.lua", "-- One.\n-- Two.\nrequire('outer')")
    project.write("outer.lua", "-- One.\n-- Two.\n-- Three.\n#include inner")
    project.write("cube.xml", '<Panel>\n\n\n<Include src="inner"/></Panel>')
    for inner in ("inner.lua", "inner.xml"):
        project.write(inner, (text if inner == name else "").encode())
    project.game(CUBE.replace("kind", "ui: cube.xml, kind"))

    told = project.errors("check")

    assert message in told and f"--> {name}:2\n" in told and told.count("error:") == 1


def test_includes_that_multiply_are_stopped(project):
    for level in range(8):
        project.write(f"{level}.xml", f'<Include src="{level + 1}"/>\n' * 10)
    project.write("8.xml", f"<Text>{'x' * 10**5}</Text>")
    project.game("components: {cube: {kind: piece, ui: 0.xml}}")

    assert "included too many times" in project.errors()


def test_a_changed_module_makes_the_next_build_anew(project):
    project.write("lua/cube.lua", "seen = require('value')")
    project.write("lua/value.lua", "return 1")
    project.game(CUBE)
    project.build()
    project.write("value.lua", "return 22")

    assert value_in_cube(project, "seen") == 22


def test_errata_reach_a_script_unless_the_players_edited_it(project):
    project.write("lua/cube.lua", "require('value')")
    project.write("value.lua", "n = 1")
    project.game(CUBE.replace("kind", "count: 2, kind"))
    played = project.build()
    pieces_in(played)[1] |= {"LuaScript": "-- Theirs."}
    project.write("../played.json", json.dumps(played))
    assert project.run("release", "--version", "1").exit_code == 0
    project.write("value.lua", "n = 22")
    project.edit("game.yaml", "components:", "zones: {new: {size: [9, 9]}}\ncomponents:")

    changes = project.run("diff").stdout
    project.run("update", "--save", "../played.json", "--out", "../new.json")

    ours, theirs, zone = pieces_in(json.loads((project.folder.parent / "new.json").read_bytes()))
    assert "n = 22" in ours["LuaScript"] and theirs["LuaScript"] == "-- Theirs."
    assert zone["Nickname"] == "new" and "script" in changes.lower()


def test_a_game_inherits_the_scripts_of_one_beside_it(project):
    project.write("../base/lua/cube.lua", "seen = require('value')")
    project.write("../base/value.lua", "return 5")
    project.write("../base/game.yaml", f"format: 1\nname: Base\n{CUBE}")
    project.game("extends: ../base")

    assert value_in_cube(project, "seen") == 5
