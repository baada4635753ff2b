"""Scripts' life cycle, time, players, the UI and the libraries."""

import pytest
from simulator.toys import card, outcomes, ran, session_of, tile

from tts_builder.diagnostics import InputError
from tts_builder.simulator.errors import NotModelledError, ScriptError
from tts_builder.simulator.table import Message


def test_state_survives_a_reload_but_variables_and_waits_do_not():
    lua = """
        function onLoad(state) clicks = state == "" and 0 or JSON.decode(state).clicks end
        function onSave() return JSON.encode({clicks = clicks}) end
    """
    session = session_of(lua=lua)
    session.run("clicks = 3; other = 1; Wait.frames(function() clicks = 99 end, 5)")
    session.reload()
    session.frames(10)

    assert session.run("return {clicks, other == nil}") == [3, True]


def test_an_object_has_its_own_globals_state_and_buttons():
    script = """
        function onLoad(state)
          count = tonumber(state) or 0
          self.createButton({click_function = "add", function_owner = self, label = "More"})
        end
        function onSave() return tostring(count) end
        function add(object, colour) count = count + 1; Global.call("noticed", {colour, count}) end
    """
    lua = "function noticed(what) broadcastToAll(what[1] .. what[2] .. tostring(count)) end"
    session = session_of(tile("tile00", LuaScript=script), lua=lua)
    session.press("More", "Red")
    session.reload()
    session.press("More")

    assert [message.text for message in session.messages] == ["Red1nil", "White2nil"]


def test_the_order_in_which_scripts_load_varies():
    script = 'function onLoad() broadcastToAll("%s") end'

    def first(seed):
        scripted = tile("tile00", LuaScript=script % "object")
        return session_of(scripted, lua=script % "Global", seed=seed).messages[0].text

    assert outcomes(first) == {"Global", "object"}


def test_waits_come_in_their_time_and_can_be_stopped():
    session = session_of()
    session.run("""
        log = {}
        local function note(text) return function() log[#log + 1] = text end end
        Wait.time(note("time"), 1, 2)
        Wait.frames(note("frames"), 2)
        Wait.stop(Wait.frames(note("stopped"), 1))
        Wait.condition(note("met"), function() return #log == 2 end)
        Wait.condition(note("never"), function() return false end, 5, note("timed out"))
    """)
    session.frames(1)
    assert session.run("return log") == []

    session.settle()
    assert session.run("return log") == ["frames", "time", "met", "time", "timed out"]


def test_a_coroutine_goes_on_once_a_frame():
    lua = "function count() for n = 1, 5 do steps = n; coroutine.yield(0) end return 1 end"
    session = session_of(lua=lua)
    session.run('startLuaCoroutine(Global, "count")')
    session.frames(2)

    assert session.run("return steps") == 3


def test_a_timer_that_never_stops_does_not_hold_up_a_setup():
    lua = """function onLoad() Wait.time(function() end, 1, -1) end
        function setup() Wait.frames(function() ended = Time.time end, 1) end"""
    session = session_of(lua=lua)
    session.setup()

    assert session.run("return Time.time - ended") < 1


def test_a_setup_that_waits_for_ever_is_a_fault_at_its_condition():
    lua = "function setup()\n  Wait.condition(print, function() return false end)\nend"

    with pytest.raises(ScriptError, match=r"(?s)still waiting.*Global:2"):
        session_of(lua=lua).setup()


def test_the_order_of_pairs_varies_with_the_seed_but_lists_keep_theirs():
    lua = """local keys = ""
        for key in pairs({7, 8, 9, a = 1, b = 2, c = 3, d = 4}) do keys = keys .. key end
        return keys"""

    orders = outcomes(lambda seed: session_of(seed=seed).run(lua))
    assert len(orders) > 3
    assert {"".join(sorted(order)) for order in orders} == {"123abcd"}
    assert {order[:3] for order in orders} == {"123"}


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("JSON.encode({})", "[]"),
        ("JSON.encode({[3] = 'x'})", '[null,null,"x"]'),
        ("JSON.decode('') == nil", True),
        ("""JSON.decode('{"a": [1, {"b": "意\\\\n"}]}').a[2].b""", "意\n"),
        ("(Vector(1, 2, 3) + Vector(1, 1, 1) * 2)[3]", 5),
        ("Vector(3, 0, 4):magnitude()", 5),
        ("Vector(0, 0, 1):rotateOver('y', 90) == Vector(1, 0, 0)", True),
        ("Color.fromString('Red'):toString()", "Red"),
        ("Color.fromHex('#ff8000'):toHex()", "ff8000"),
        ("Color.White == Color(1, 1, 1)", True),
        ("type(Global) .. type(Player.Red)", "userdatauserdata"),
        ("Player.getAvailableColors()", ["White", "Red", "Green"]),
        ("{Player.White.host, Player.Red.admin, Player.Green.seated}", [True, False, False]),
        ("Player.Green.getHandTransform().forward.z", -1),
        ("Notes.addNotebookTab({title = 'A'}) .. Notes.getNotebookTabs()[1].title", "0A"),
    ],
)
def test_the_libraries_behave_as_documented(expression, value):
    assert session_of().run(f"return {expression}") == value


def test_turns_follow_a_custom_order_and_are_saved():
    lua = """function onPlayerTurn(player) broadcastToAll(player.color) end
        Turns.enable, Turns.type, Turns.order = true, 2, {"Red", "White"}
        Turns.turn_color = "Red"
        Turns.endTurn()"""
    session = ran(lua)
    session.reload()

    assert [message.text for message in session.messages] == ["Red", "White"]
    assert (session.table().first_player, session.save()["Turns"]["Type"]) == ("White", 1)


XML = """
    <Defaults><Button class="host" visibility="Host"/></Defaults>
    <Panel id="panel">
      <Button id="go" class="host" onClick="heard">Go &amp; play</Button>
      <Button id="three" onClick="heard(3)"/>
      <Toggle id="fast" onValueChanged="heard"/>
      <InputField id="seed" onEndEdit="heard"/>
      <Dropdown id="size" onValueChanged="heard(selectedIndex)">
        <Option>S</Option><Option>L</Option>
      </Dropdown>
      <Text id="status">Ready</Text>
    </Panel>
"""
HEARD = """function heard(player, value, id)
    broadcastToAll(player.color .. " " .. value .. " " .. id)
end"""


def test_ui_callbacks_get_a_player_a_string_and_the_id():
    session = session_of(lua=HEARD, xml=XML)
    session.click("Go & play")
    session.click("three", "Red")
    session.click("fast")
    session.enter("seed", "42")
    session.enter("size", "L")

    heard = ["White -1 go", "Red 3 three", "White True fast", "White 42 seed", "White 1 size"]
    assert session.messages == [Message(text, None) for text in heard]
    assert session.run('return UI.getAttribute("fast", "isOn")') is None  # Input is local.


def test_a_player_cannot_click_what_they_cannot_see():
    session = session_of(lua=HEARD, xml=XML)
    with pytest.raises(InputError, match="hidden for Red"):
        session.click("go", "Red")

    session.run('UI.setValue("status", "Busy")')
    assert "Busy" in session.shown_text()
    session.run('UI.hide("panel")')
    assert (session.is_shown("three"), session.shown_text()) == (False, "")


def test_a_dialog_calls_back_only_when_confirmed():
    session = session_of()
    ask = 'Player.Red.showConfirmDialog("Sure?", function(colour) answered = colour end)'
    session.run(ask)
    assert session.dialog == Message("Sure?", "Red")
    session.cancel()
    assert session.run("return answered") is None

    session.run(ask)
    session.confirm()
    assert session.run("return answered") == "Red"


CARD = 'getObjectFromGUID("a00000")'


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("greet = 1; function greeter() end; greets()", 'did you mean "greeter"'),
        ("getObjetcs()", 'did you mean "getObjects"'),
        (f"{CARD}.setPostion({{0, 0, 0}})", 'did you mean "setPosition"'),
        (f"{CARD}:flip()", "called with a colon"),
        (f"{CARD}.setPosition({{1, 2}})", "needs three numbers"),
        (f"{CARD}.setLock('yes')", 'must be true or false, not "yes"'),
        (f"{CARD}.guid = 'x'", "cannot be assigned"),
        (f"{CARD}.deal(1, 'red')", "a seat's colour"),
        (f"{CARD}.clone({{postion = {{0, 0, 0}}}})", 'did you mean "position"'),
        (f"JSON.encode({{{CARD}}})", "JSON cannot hold an object"),
        ("spawnObjectData({data = {Name = 'Cube'}, scale = {1, 1, 1}})", 'no object named "Cube"'),
        ("spawnObjectData({data = {Name = 'BlockSquare'}})", "Transform.scaleX must be a number"),
        ("UI.setAttribute('stats', 'text', 'x')", 'did you mean "status"'),
        ("UI.setXml('<Panel>')", "malformed"),
        ("Wait.time(print)", "seconds must be a number"),
        ("Turns.type = 0", "1 or 2"),
        ("broadcastToAll(nil)", "must be a string, not nil"),
        ("local _ = Player.Mauve", 'Player has no "Mauve"'),
        ("local _ = Vector(1, 2, 3) + {1, 2, 3}", "arithmetic"),
        ("pcall(function() UI.show('nothing') end)", 'no "nothing"'),
        ("error('my own')", "my own"),
    ],
)
def test_a_mistake_is_reported_with_its_script_and_line(line, said):
    with pytest.raises(ScriptError) as raised:
        session_of(card(0), lua=f"function onLoad()\n  {line}\nend", xml=XML)

    assert said in str(raised.value)
    assert f"--> Global:2\n  |\n2 |   {line}" in str(raised.value)


@pytest.mark.parametrize(
    ("lua", "said"),
    [
        (
            "function job()\n  coroutine.yield(0)\n  local _ = nil + 1\nend",
            "(?s)arithmetic.*Global:3",
        ),
        ("function job()\nend", "must return 1"),
    ],
)
def test_a_fault_in_a_coroutine_is_reported(lua, said):
    with pytest.raises(ScriptError, match=said):
        session_of(lua=lua + ' startLuaCoroutine(Global, "job")').settle()


def test_a_fault_in_an_objects_script_names_the_object():
    with pytest.raises(ScriptError, match="object tile00:2"):
        session_of(tile("tile00", LuaScript="\nself.explode()"))


def test_a_fault_in_generated_lua_names_the_step():
    lua = """
        local function helper() getObjects().nothing.here() end
        function setup()
          -- setup.yaml:12: deals the cards.
          helper()
        end
    """
    with pytest.raises(ScriptError, match=r"(?s)Global:1.*setup.yaml:12: in this step"):
        session_of(lua=lua).setup()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"{CARD}.addForce({{0, 1, 0}})", "does not model Object.addForce"),
        ("flipTable()", "does not model flipTable"),
        ("Physics.setGravity({0, 9, 0})", "does not model gravity"),
    ],
)
def test_what_the_game_has_and_the_model_lacks_is_not_called_the_scripts_fault(line, said):
    with pytest.raises(NotModelledError, match=said):
        session_of(card(0), lua=line)
