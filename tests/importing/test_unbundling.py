"""An import as files that can be reviewed: one for each object, script and module."""

import json
import shutil

import pytest
from old_mods import FIRST_FORMAT, bundle, import_again, run_import, thing

from tts_builder.simulator.session import Session


def without_loader(script):
    return script.partition("\n")[0] + script.partition("end)(nil)")[2]


def scripts_of(project):
    paths = (path for path in (project.folder / "scripts").rglob("*") if path.is_file())
    return {p.relative_to(project.folder / "scripts").as_posix(): p.read_bytes() for p in paths}


def cubes(*scripts, key="LuaScript"):
    things = (
        thing("BlockSquare", f"cube0{n}", 3 * n, Nickname=f"Cube {n}", **{key: script})
        for n, script in enumerate(scripts)
    )
    return {"ObjectStates": list(things)}


def test_a_script_whose_line_endings_an_editor_changed_keeps_its_files(project):
    script = "a = 1\n----#include lib/b\nb = 2\n----#include lib/b"
    run_import(project, {"LuaScript": script, "ObjectStates": [thing("BlockSquare")]})
    save = project.build()
    save["LuaScript"] = save["LuaScript"].replace("b = 2", "b = 3").replace("\n", "\r\n")

    import_again(project, save)

    assert scripts_of(project) == {"global.lua": b"a = 1\n#include lib/b", "lib/b.lua": b"b = 3"}


def test_includes_that_cannot_be_taken_apart_are_told_of(project):
    twice = "".join(f"----#include b\nb = {n}\n----#include b\n" for n in (1, 2))

    told = run_import(project, {"LuaScript": twice, "ObjectStates": [thing("BlockSquare")]})

    assert "stayed bundled" in told and scripts_of(project) == {"global.lua": twice.encode()}


def test_each_module_is_written_once_and_comes_back_in_every_bundle(project):
    shared = {"lib.util": "return require('lib/deep')\r\n", "lib/deep": "return 7"}
    mod = cubes(*(bundle(f"seen = require('lib.util') + {n}", shared) for n in (1, 2)))
    mod["LuaScript"] = bundle("seen = require('lib.util')", shared, "Global.-1.lua")
    run_import(project, mod)

    built = project.build()

    assert scripts_of(project) == {
        "global.lua": b"seen = require('lib.util')",
        "cube_0.lua": b"seen = require('lib.util') + 1",
        "cube_1.lua": b"seen = require('lib.util') + 2",
        "lib/util.lua": b"return require('lib/deep')\r\n",
        "lib/deep.lua": b"return 7",
    }
    for ours, theirs in zip(
        (built, *built["ObjectStates"]), (mod, *mod["ObjectStates"]), strict=True
    ):
        assert without_loader(ours["LuaScript"]) == without_loader(theirs["LuaScript"])
    assert Session(project.save_path).run("return seen") == 7


def test_a_module_that_returns_nothing_runs_at_each_require_as_it_did(project):
    script = bundle("require('n') require('n')", {"n": "runs = (runs or 0) + 1"})
    run_import(project, {"LuaScript": script, "ObjectStates": []})
    project.build()

    assert Session(project.save_path).run("return runs") == 2


def test_objects_keep_their_own_versions_of_a_module(project):
    mod = cubes(*(bundle(f"v{n} = require('u')", {"u": f"return {n > 0}"}) for n in range(3)))

    told = run_import(project, mod)

    assert "scripts/u.lua and scripts/u_2.lua" in told
    assert scripts_of(project)["u.lua"] == b"return True"
    for ours, theirs in zip(project.build()["ObjectStates"], mod["ObjectStates"], strict=True):
        assert without_loader(ours["LuaScript"]) == without_loader(theirs["LuaScript"])


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("lib/a", "lib/a.lua"),
        ("<a>", "a.lua"),
        ("!\\Mod\\a.ttslua", "Mod/a.ttslua"),
        ("!/../../Temp/x/a", "x/a.lua"),
        ("../../../a", "a.lua"),
        ("C:\\Users\\me\\con", "Users/me/_con.lua"),
        ("global", "global_2.lua"),
    ],
)
def test_an_include_is_a_file_within_the_game_and_comes_back_to_the_byte(project, name, file):
    body = "do\nx = 1\r\n\nend" if name == "<a>" else "x = 1\r\n"
    script = f"-- Top.\r\n----  #include {name}\n{body}\n----  #include {name}\n----#include alone"
    run_import(project, {"LuaScript": script, "ObjectStates": []})

    assert scripts_of(project) == {
        "global.lua": f"-- Top.\r\n  #include {name}\n----#include alone".encode(),
        file: b"x = 1\r\n",
    }
    assert project.build()["LuaScript"] == script


def test_xml_includes_are_shared_whatever_their_indent(project):
    def ui(indent):
        lines = ("<!-- include ui/row -->", "<Row>", "</Row>", "<!-- include ui/row -->")
        return "<Panel>\n" + "".join(f"{indent}{line}\n" for line in lines) + "</Panel>"

    mod = cubes(ui(""), ui("\t\t"), key="XmlUI")
    run_import(project, mod)

    assert scripts_of(project)["ui/row.xml"] == b"<Row>\n</Row>" and len(scripts_of(project)) == 3
    assert project.build()["ObjectStates"] == mod["ObjectStates"]


@pytest.mark.parametrize(
    "script",
    [
        bundle("require(name)", {"computed": "return 1"}),
        bundle("require('a')", {"a": ""}).replace("\nreturn __", "\nprint(1)\nreturn __"),
        "--[[\n----#include a\nx\n----#include a\n]]",
        "if false then require('gone') end\n#include left",
    ],
)
def test_what_cannot_be_taken_apart_builds_as_it_was(project, script):
    run_import(project, {"LuaScript": script, "ObjectStates": []})

    assert project.build()["LuaScript"] == script


def test_a_slip_in_an_imported_module_is_named_with_its_file(project):
    run_import(project, cubes(bundle("require('u')", {"u": "-- One.\nx = 1"})))

    project.edit("scripts/u.lua", "x = 1", "x = = 1")
    assert "scripts/u.lua:2" in project.errors("check")
    project.edit("scripts/u.lua", "x = = 1", "require('gone')")
    assert "scripts/u.lua:2" in project.errors()


def test_a_game_of_the_first_format_bundles_what_it_finds_and_keeps_the_rest(project):
    shutil.copytree(FIRST_FORMAT, project.folder, dirs_exist_ok=True)
    project.write("scripts/global.lua", "seen = require('mine')\nif false then require('gone') end")
    project.write("scripts/mine.lua", "return 5")

    project.build()

    assert Session(project.save_path).run("return seen") == 5 and '"gone"' in project.stderr


def test_each_object_on_the_table_has_a_file_in_which_slips_are_named(project, mod):
    told = run_import(project, mod)
    listed = json.loads((project.folder / "table.json").read_bytes())["ObjectStates"]
    project.write("objects/stray.json", "{}")
    project.build("--dpi", 20)
    project.edit("objects/loot.deck10.json", '"Loot",', '"Loot",,')

    assert [entry["$object"] for entry in listed[:3]] == [
        "objects/spells.deck00.json",
        "objects/loot.deck10.json",
        "objects/_con.token1.json",
    ]
    assert "objects/stray.json is not in this list" in project.stderr
    assert "objects/loot.deck10.json:5:" in project.errors()
    assert "from elsewhere on this machine" in told
    assert str(project.folder.parent / "old" / "star.png") in told
