"""A mod's own modules and Global script, beside the generated one."""

import pytest

from tts_builder.simulator.errors import ScriptError

STEPS = "places: {deck: [0, 0]}\nsetup:\n  steps: [{take: 2, from: cards, to: deck}]\n"


def test_hooks_run_round_setup_with_the_modules_that_they_require(project, mod):
    project.write("lua/text/shout.lua", "return function(text) broadcastToAll(text .. '!') end")
    project.write(
        "lua/rules.lua",
        """
        local shout = require("text.shout") -- require("not.this")
        return {
          before_setup = function(game) return #game.players == 3 and "two only" or nil end,
          after_setup = function() shout(#getObjectsWithTag("tts_builder_piece") .. " objects") end,
          after_reset = function() shout("require('nor.this')") end,
        }
        """,
    )
    game = mod(STEPS + "  lua: [lua/rules.lua]")
    session = game.session()

    session.setup()
    session.call("reset")
    session.settle()

    assert [m.text for m in session.messages[-2:]] == ["2 objects!", "require('nor.this')!"]
    assert "two only" in game.failure(players=3)
    assert str(project.folder) not in game.lua


def test_an_error_in_a_module_is_traced_to_its_line(project, mod):
    project.write("rules.lua", "return {\n  after_setup = function()\n    shuffel()\n  end,\n}")

    with pytest.raises(ScriptError, match=r"rules\.lua:3"):
        mod(STEPS + "  lua: rules.lua").table()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("local a = 1\nrequire('gone')", 'there is no module "gone"'),
        ("local name = 'x'\nrequire(name)", "needs a plain name"),
        ("local a = 1\nif a = 2 then end", "not valid Lua"),
        ("local a = 1\nrequire('../../secret')", "outside the game's folder"),
    ],
)
def test_a_bad_module_is_refused_with_its_line(project, faults, source, message):
    project.write("rules.lua", source)

    text = faults(STEPS + "  lua: rules.lua")

    assert message in text and "rules.lua:2" in text


def test_a_mods_own_script_keeps_its_handlers_state_and_screen(project, mod):
    project.write("global.xml", '<Button id="theirs" onClick="setup" text="Theirs" />')
    project.write(
        "global.lua",
        """
        function onload(state) loads = tonumber(state) + 1 end
        function onSave() return tostring(loads) end
        function onPlayerChangeColor(color) sat = color end
        function setup(player) clicked = player.color end
        return
        """,
    )
    game = mod(STEPS + "  script: {lua: global.lua, xml: global.xml, state: '40'}")
    session = game.session()
    session.setup()

    session.reload()
    session.seat("Green")
    session.click("theirs")

    assert [session.run(f"return {name}") for name in ("loads", "sat", "clicked")] == [
        42,
        "Green",
        "White",
    ]
    assert session.call("setupStatus")["phase"] == "ready" and session.is_shown("ttsb_players_3_on")


def test_without_steps_a_mods_own_script_is_the_whole_script(project, mod):
    project.write("global.lua", b"print(1 != 2)\r\n")

    assert mod("setup: {script: global.lua}").lua == "print(1 != 2)\r\n"


def test_a_misspelt_hook_gets_a_warning(project, mod):
    project.write("rules.lua", "return {\n  after_stup = function() end,\n}")
    mod(STEPS + "  lua: rules.lua")

    told = project.run("check").stderr

    assert "rules.lua:2" in told
    assert 'did you mean "after_setup"?' in told


def test_modules_and_the_global_script_share_one_bundle_with_their_includes(project, mod):
    project.write("lua/count.lua", "runs = (runs or 0) + 1")
    project.write("lua/part.lua", "-- One.\nfunction fail() shuffel() end")
    project.write("lua/rules.lua", "require('count')\n#include part\nfunction late() x.y = 1 end")
    project.write("global.lua", "require('lua.count')")
    project.write("ui/mine.xml", '<Button id="theirs"/>')
    project.write("global.xml", '<Include src="ui/mine"/>')

    game = mod(STEPS + "  lua: lua/rules.lua\n  script: {lua: global.lua, xml: global.xml}")

    assert game.lua.startswith("-- Bundled by luabundle ")
    assert (game.session().run("return runs"), game.session().is_shown("theirs")) == (1, True)
    for name, place in (("fail", r"lua/part\.lua:2"), ("late", r"lua/rules\.lua:3")):
        with pytest.raises(ScriptError, match=place):
            game.session().call(name)
