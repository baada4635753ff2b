"""A stranger's save gets nothing of this machine, and cannot keep it busy."""

import itertools
import random

import pytest
from lupa.lua52 import LuaRuntime
from simulator.toys import card, save_of, session_of, stamp, thing

from tts_builder.diagnostics import InputError
from tts_builder.simulator import runtime
from tts_builder.simulator.assets import LocalAssets
from tts_builder.simulator.errors import ScriptError
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import simulate
from tts_builder.simulator.save_file import SaveFile


def test_nothing_that_leads_out_is_within_a_scripts_reach():
    lua = """return {io, debug, package, python, require, load, loadstring, loadfile, dofile,
        os.execute, os.getenv, os.remove, os.exit, string.dump, ("").dump, _G.io, _ENV.python,
        getmetatable("") or nil, "end"}"""

    assert session_of().run(f"local all = (function() {lua} end)(); return (next(all))") == 19


def test_bytecode_is_not_loaded():
    with pytest.raises(ScriptError, match="binary chunk"):
        session_of(lua="\x1bLua\x52\x00")


def test_one_run_cannot_change_the_next():
    lua = """
        assert(string.mark == nil and Vector.mark == nil and JSON.mark == nil and mark == nil)
        string.mark, Vector.mark, JSON.mark, mark = 1, 1, 1, 1
        assert(not pcall(rawset, Wait, "frames", 1) and not pcall(setmetatable, Player, {}))
        getObjectFromGUID("a00000").setName(getObjectFromGUID("a00000").getName() .. "x")
    """
    save = save_of(card(0), lua=lua)

    assert [simulate(save, players=1, seed=n).pieces()[0].name for n in range(2)] == ["x", "x"]


SPIN = "function() while true do end end"


@pytest.mark.parametrize(
    "lua",
    [
        "while true do end",
        f"while true do pcall({SPIN}) end",
        f"xpcall(error, {SPIN})",
        f"while true do coroutine.resume(coroutine.create({SPIN})) end",
        f"Wait.condition(print, {SPIN})",
        'string.find(("a"):rep(300), ("a*"):rep(20) .. "b")',
        'string.find(("a"):rep(3e6), ("a"):rep(1e6) .. "b", 1, true)',
        'string.rep("", 2e9)',
    ],
)
def test_an_endless_loop_is_stopped_wherever_it_hides(lua):
    with pytest.raises(ScriptError, match="the script was stopped"):
        session_of(lua=lua).settle()


@pytest.mark.parametrize(
    "lua",
    [
        'local text = "x" while true do text = text .. text end',
        "all = {} for n = 1, 1e9 do all[n] = {n} end",
        'while true do pcall(string.rep, ("x"):rep(1e4), 1e6) end',
        'coroutine.wrap(function() local t = "x" while true do t = t .. t end end)()',
    ],
)
def test_a_memory_hog_is_stopped(lua, monkeypatch):
    monkeypatch.setattr(runtime, "MAX_MEMORY", 8 * 2**20)

    with pytest.raises(ScriptError, match="uses too much memory"):
        session_of(lua=lua)


def test_endless_recursion_is_an_ordinary_error():
    with pytest.raises(ScriptError, match="stack overflow"):
        session_of(lua="local function f() return 1 + f() end f()")


def test_a_finaliser_never_runs():
    lua = f"""setmetatable({{}}, {{__gc = {SPIN}}})
        Vector.__gc = {SPIN}
        for n = 1, 5e4 do Vector(n, n, n) end
        return "done" """

    assert session_of().run(lua) == "done"


def test_patterns_give_the_same_answers_on_long_text_as_on_short():
    """Searches that might be long go to the matcher in Lua, which must agree with Lua's own."""
    chance = random.Random(1)
    parts = [
        "a",
        "b*",
        ".-",
        "(%a+)",
        "[^b]?",
        "%s*",
        "()",
        "(.)%1",
        "%b()",
        "%f[%w]",
        "[%d-]+",
        "%.",
    ]
    model = LuaRuntime(unpack_returned_tuples=True)
    model.execute("function require() return {charge = function() end} end; patterns = {}")
    model.eval("load")((runtime.LUA_FOLDER / "patterns.lua").read_text("utf-8"))(
        model.globals().patterns
    )
    compare = model.eval("""function(text, pattern)
        local function all(library)
          local found = {library.find(text, pattern, 2)}
          for one in library.gmatch(text, pattern) do found[#found + 1] = one end
          found[#found + 1] = library.match(text, pattern)
          return table.concat(found, "|") .. table.concat({library.gsub(text, pattern, "<%0%%>")})
        end
        return all(string), all(patterns.slow)
    end""")
    for _ in range(1500):
        text = "".join(chance.choices("aab (1-).", k=chance.randrange(12)))
        middle = "".join(chance.choices(parts, k=chance.randint(1, 4)))
        if "%1" in middle and middle.index("(") < middle.index("(.)"):
            continue
        pattern = chance.choice(["", "^"]) + middle + chance.choice(["", "$"])
        native, ours = compare(text, pattern)
        assert ours == native, (text, pattern)

    assert session_of().run('return #((" x"):rep(2000) .. " "):match("^%s*(.-)%s*$")') == 3999


def test_xml_cannot_declare_entities():
    with pytest.raises(ScriptError, match="malformed"):
        session_of(xml='<!DOCTYPE a [<!ENTITY b "c">]><Text>&b;</Text>')


def test_only_images_and_meshes_are_read(tmp_path):
    (tmp_path / "assets").mkdir()
    for name in ("notes.txt", "assets/face.png", "outside.png"):
        (tmp_path / name).write_bytes(b"data")
    read = LocalAssets(tmp_path / "assets")

    assert read("https://example.org/game/face.png") == b"data"
    (tmp_path / "assets" / f"{'a' * 20}.obj").write_bytes(b"mesh")
    assert read(f"https://steamusercontent-a.akamaihd.net/ugc/1/{'A' * 40}/") == b"mesh"
    assert read(f"file:///{tmp_path}/notes.txt") is None
    assert read("https://example.org/..%2Foutside.png") is None


@pytest.mark.parametrize(
    "test",
    ["table._scene", "table.values('_scene')[0].table", "table.all.__self__", "table[0]._piece"],
)
def test_an_expectation_cannot_reach_python(test):
    save = save_of(stamp({"cards/a0": 1}, expect=[test]), card(0), lua="function setup() end")

    assert len(check_table(simulate(save, players=2))) == 1


@pytest.mark.parametrize(
    "damage",
    [
        {"Transform": "far"},
        {"Transform": {"posX": 1e300, "scaleX": 0}},
        {"Transform": {"posX": float("nan"), "rotY": "x"}},
        {"Name": None, "GUID": 7, "Nickname": ["x"], "Tags": "tag", "Memo": 3},
        {"Name": "Deck", "ContainedObjects": []},
        {"Name": "Deck", "ContainedObjects": [1], "DeckIDs": 4},
        {"Name": "Bag", "ContainedObjects": {"a": 1}},
        {"CustomDeck": [], "CardID": "x", "States": {"x": {}}},
        {"Name": "Custom_Model", "CustomMesh": {"MeshURL": 5}, "Nickname": "\ud800"},
        {"Name": "Custom_Tile_Stack", "Number": 1e12, "CustomImage": {"CustomTile": []}},
        {"Name": "Die_6", "RotationValues": [1, {"Rotation": 2}]},
    ],
)
def test_a_damaged_object_gives_a_table_or_a_message_but_no_traceback(damage, monkeypatch):
    monkeypatch.setattr(runtime, "MAX_MEMORY", 8 * 2**20)
    try:
        table = simulate(save_of(card(0) | damage, card(1, x=9)), players=1)
    except InputError as error:
        assert "error: " in str(error)
    else:
        assert "a1" in [piece["id"] for piece in table.to_json()["pieces"]]
        assert len(table.save()["ObjectStates"]) == 5


@pytest.mark.parametrize(
    "notes", ['{"format": 1}', "[", stamp({})["GMNotes"].replace("[2, 3]", "[9]")]
)
def test_a_damaged_stamp_is_refused(notes):
    damaged = thing("BlockSquare", "stamp0", Tags=stamp({})["Tags"], GMNotes=notes)

    with pytest.raises(InputError, match="stamp in this save is damaged"):
        SaveFile.open(save_of(damaged))


def test_a_script_is_charged_with_its_own_threads_time(monkeypatch):
    monkeypatch.setattr(runtime.time, "thread_time", itertools.count(0, 21).__next__)
    session = session_of()

    with pytest.raises(ScriptError, match="stopped after 20 seconds"):
        session.run('local text = ("x"):rep(1e6) while true do local _ = text .. text end')
