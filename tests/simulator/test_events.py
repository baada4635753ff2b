"""What players do, and what scripts hear of it."""

import pytest
from simulator.toys import card, deck, session_of, tile


def hearing(*events):
    return "".join(
        f"""function {event}(...)
          local words = {{"{event}"}}
          for _, one in ipairs({{...}}) do
            words[#words + 1] = type(one) == "string" and one or nil
          end
          broadcastToAll(table.concat(words, " "))
        end """
        for event in events
    )


def heard(session):
    return [message.text for message in session.messages]


@pytest.mark.parametrize(
    ("play", "of_all", "own"),
    [
        (("move", (5, 5)), ["onObjectPickUp", "onObjectDrop"], ["onPickUp", "onDrop"]),
        (("move", (5, 5)), ["onObjectPickedUp", "onObjectDropped"], ["onPickedUp", "onDropped"]),
        (("flip",), ["onObjectRotate"], ["onRotate"]),
        (("rotate", 90), ["onObjectRotate"], ["onRotate"]),
        (("randomize",), ["onObjectRandomize"], ["onRandomize"]),
        (("hover",), ["onObjectHover"], ["onHover"]),
        (("peek",), ["onObjectPeek"], ["onPeek"]),
        (
            ("search",),
            ["onObjectSearchStart", "onObjectSearchEnd"],
            ["onSearchStart", "onSearchEnd"],
        ),
        (("type_number", 3), ["onObjectNumberTyped"], ["onNumberTyped"]),
        (("flick", (1, 0)), ["onObjectFlick"], ["onFlick"]),
    ],
)
def test_global_and_the_object_itself_hear_what_a_player_does_to_it(play, of_all, own):
    session = session_of(
        tile("tile00", LuaScript=hearing(*own)), lua=hearing(*of_all), strict=False
    )
    getattr(session, play[0])("tile00", *play[1:], player="Red")

    assert heard(session) == [
        f"{name} Red" for pair in zip(of_all, own, strict=True) for name in pair
    ]


@pytest.mark.parametrize(
    ("veto", "play"),
    [
        ("onPlayerAction", ("delete",)),
        ("onPlayerAction", ("move", (5, 5))),
        ("tryObjectRotate", ("flip",)),
        ("tryObjectRandomize", ("randomize",)),
        ("tryObjectStateChange", ("set_state", 2)),
    ],
)
@pytest.mark.parametrize("allows", [True, False])
def test_a_script_can_forbid_a_play(veto, play, allows):
    lua = f"function {veto}() return {str(allows).lower()} end"
    session = session_of(deck(9, States={"2": tile("tile00")}), lua=lua)
    before = session.table().to_json()
    getattr(session, play[0])("deck00", *play[1:])

    assert (session.table().to_json() != before) == allows


def test_a_mat_hears_what_lands_on_it_and_what_leaves():
    script = """
        function onCollisionEnter(info) broadcastToAll("on " .. info.collision_object.guid) end
        function onCollisionExit(info) broadcastToAll("off " .. info.collision_object.guid) end"""
    lua = """function onLoad() getObjectFromGUID("a00000").registerCollisions() end
        function onObjectCollisionEnter(_, info) broadcastToAll(info.collision_object.type) end"""
    session = session_of(tile("tile00", LuaScript=script, Locked=True), card(0, x=9), lua=lua)
    session.move("a00000", (0, 0))
    session.move("a00000", (9, 0))

    assert heard(session) == ["Tile", "on a00000", "off a00000", "Surface"]


def test_a_new_state_hears_which_object_it_was():
    other = tile("tile01", LuaScript=hearing("onStateChange"))
    session = session_of(tile("tile00", States={"2": other}))

    assert session.set_state("tile00", 2) == "tile01"
    assert heard(session) == ["onStateChange tile00"]


def test_chat_reaches_scripts_which_can_keep_it_from_the_others():
    session = session_of(lua="function onChat(text, who) last = who.color return text ~= '!x' end")
    session.chat("Hello")
    session.chat("!x", "Red")

    assert (heard(session), session.run("return last")) == (["White player: Hello"], "Red")


def test_keys_pings_seats_and_turns_are_heard():
    events = ["onScriptingButtonDown", "onPlayerPing", "onPlayerDisconnect", "onPlayerTurnStart"]
    session = session_of(lua=hearing(*events, "hot") + "addHotkey('Hot', hot)")
    session.press_key(1)
    session.ping((0, 0))
    session.press("Hot", "Red")
    session.run("Turns.enable = true Turns.turn_color = 'White'")
    session.settle()
    session.leave("Red")

    assert [text.split()[0] for text in heard(session)] == [
        *events[:2],
        "hot",
        events[3],
        events[2],
    ]


def test_update_runs_every_frame_and_fixed_update_ninety_times_a_second():
    lua = """frames, ticks = 0, 0
        function update() frames = frames + 1 end
        function onFixedUpdate() ticks = ticks + 1 end"""
    session = session_of(lua=lua, strict=False)
    session.frames(120)

    assert session.run("return {frames, ticks}") == [120, 180]
