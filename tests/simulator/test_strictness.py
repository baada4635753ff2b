"""What the game lets pass is an error only in strict mode. What it refuses is one in both."""

import pytest
from simulator.toys import card, deck, ids, outcomes, ran, save_of, session_of, stamp, thing, tile

from tts_builder import NotModelledError, ScriptError, Session, simulate

START = 'local deck, tile = getObjectFromGUID("deck00"), getObjectFromGUID("tile00") '


def tried(lua, strict):
    return ran(START + lua, deck(3), tile("tile00", x=9), xml='<Text id="a"/>', strict=strict)


@pytest.mark.parametrize(
    ("lua", "looks_like_a_slip"),
    [
        ("assert(not getObjectFromGUID(nil))", False),
        ("tile.lock() assert(tile.locked) tile.unlock() tile.destroy()", False),
        ("deck.dealToColor(1, 'White') deck.dealToAll(1)", False),
        ("assert(Player.White.getPlayerHand().pos_z == -30)", False),
        ("assert(#UI.GetXmlTable() == 1 and tile.GetPosition().x == 9)", False),
        ("assert(self.getGUID() == '-1')", False),
        ("tile:setName('A') assert(tile:getName() == 'A') Wait:frames(print)", False),
        ("tile.setVar('a', 1) assert(tile.getVar('a') == 1)", False),
        ("Global.setTable('a', nil)", False),
        ("tile.setPosition({x = '3', y = 2}) assert(tile.getPosition().x == 3)", False),
        ("function job() return true end startLuaCoroutine(nil, 'job')", False),
        ("UI.setAttribute('b', 'text', 'x')", True),
        ("UI.setXml('<Text id=\"a\"/>') UI.setValue('a', 'x')", True),
        ("tile.createButton({click_function = 'f', font_style = 'Bold'})", True),
        ("tile.createButton({click_function = 'f', function_owner = {}})", True),
        ("tile.createButton(nil)", True),
        ("tile.createButton({click_function = 'f'}) tile.editButton({label = 'x'})", True),
        ("tile.call('nothing')", True),
        ("assert(not pcall(function() return tile.nothing end))", True),
    ],
)
def test_what_published_mods_do_passes_unless_the_rules_are_strict(lua, looks_like_a_slip):
    assert bool(tried(lua, strict=False).warnings) == looks_like_a_slip
    with pytest.raises(ScriptError):
        tried(lua, strict=True)


@pytest.mark.parametrize(
    "lua",
    [
        "tile.setPostion({0, 0, 0})",
        "tile.setPosition('here')",
        "tile.takeObject()",
        "tile.destruct() Wait.frames(function() tile.getName() end, 2)",
        "broadcastToColor('Hello', 'Green')",
        "Wait.time(print, '1')",
        "UI.setXml('<Panel>')",
        "pcall(function() while true do end end)",
    ],
)
def test_what_the_game_refuses_is_an_error_in_either_mode(lua):
    with pytest.raises(ScriptError):
        tried(lua, strict=False)


def test_a_warning_has_its_line_and_reaches_the_table_once():
    save = save_of(lua="function onLoad()\n  for _ = 1, 3 do UI.show('x') end\nend")

    [warning] = simulate(save, players=1).warnings

    assert (warning.severity, str(warning.span)) == ("warning", "Global:2")


def test_a_decks_last_card_can_be_taken_in_the_same_frame():
    lua = """for n = 1, 4 do
        deck.takeObject({position = {n * 4, 2, 9}, callback_function = function() count = n end})
    end"""
    session = tried(lua, strict=False)

    cards = sorted(session.table().pieces("cards"), key=lambda piece: piece.position)
    assert (ids(cards), [round(c.position[0]) for c in cards]) == (["a0", "a1", "a2"], [4, 8, 12])
    assert session.run("return count") is not None


def test_global_loads_first_for_a_published_mod():
    def first(seed):
        script = 'function onload() broadcastToAll("%s") end'
        scripted = tile("tile00", LuaScript=script % "object")
        return session_of(scripted, lua=script % "Global", seed=seed, strict=False).messages[0].text

    assert outcomes(first) == {"Global"}


def test_a_force_throws_a_piece_with_a_warning_and_is_no_proof_in_strict_mode():
    session = tried("tile.addForce({10, 5, 0})", strict=False)

    assert session.table().pieces("tiles")[0].position[0] > 12
    assert "does not model Object.addForce" in session.warnings[0].message
    with pytest.raises(NotModelledError):
        tried("tile.addForce({10, 5, 0})", strict=True)
    assert tried("tile.setVelocity({0, 0, 0})", strict=True).warnings == []


@pytest.mark.parametrize(
    ("objects", "is_strict"),
    [([], False), ([stamp({})], True), ([stamp({}), card(0, LuaScript="print(1)")], False)],
)
def test_the_rules_are_strict_by_default_where_all_the_lua_is_a_games_own(objects, is_strict):
    def attempt(_):
        return Session(save_of(*objects, lua="UI.show('x')")).warnings[0].severity

    assert outcomes(attempt, [0]) == {'the XML UI has no "x"' if is_strict else "warning"}


def test_flipping_the_table_scatters_what_is_loose_with_a_warning():
    tiles = tile("loose0", x=9), tile("locked", x=-9, Locked=True)
    session = ran("flipTable()", *tiles, strict=False)
    locked, loose = sorted(piece.position[0] for piece in session.table().pieces("tiles"))

    assert locked == -9 and loose > 12
    assert "does not model flipTable" in session.warnings[0].message


def test_a_layout_zone_makes_rows_with_a_warning_and_is_no_proof_in_strict_mode():
    zone = thing("LayoutZone", "zone00", y=2, turn=0, scale=(6, 4, 6), Locked=True)
    objects = zone, *(tile(f"tile0{n}", y=1 + n) for n in range(3))
    lua = 'getObjectFromGUID("zone00").LayoutZone.layout()'
    session = ran(lua, *objects, strict=False)

    spots = [piece.position for piece in session.table().pieces("tiles")]
    assert sorted((round(x), round(z)) for x, _, z in spots) == [(-2, -1), (-2, 2), (1, 2)]
    assert any("does not model LayoutZone.layout" in said.message for said in session.warnings)
    with pytest.raises(NotModelledError):
        ran(lua, *objects, strict=True)
