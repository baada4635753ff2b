"""The less common members of the API, by its documentation."""

import pytest
from simulator.toys import TOP, bag, card, deck, ids, ran, save_of, session_of, thing, tile

from tts_builder import InputError, ScriptError, Session

TILE = 'local tile = getObjectFromGUID("tile00") '


def saved(session, guid):
    return next(one for one in session.save()["ObjectStates"] if one["GUID"] == guid)


def test_timers_repeat_pass_their_parameters_and_can_be_destroyed():
    lua = """function ring(given) broadcastToAll(given.word) end
        Timer.create({identifier = "a", function_name = "ring", parameters = {word = "a"},
                      delay = 1, repetitions = 2})
        Timer.create({identifier = "b", function_name = "ring", delay = 1, repetitions = 0})
        Timer.destroy("b")"""

    assert [message.text for message in ran(lua).messages] == ["a", "a"]


def test_an_input_tells_its_function_what_is_typed():
    lua = """function typed(_, colour, text, isEditing)
          broadcastToAll(colour .. text .. tostring(isEditing))
        end
        tile.createInput({input_function = "typed", label = "Gold", value = 1})
        tile.editInput({index = 0, width = 300})"""
    session = ran(TILE + lua, tile("tile00"))
    session.enter("Gold", "7", "Red")

    assert [message.text for message in session.messages] == ["Red7true", "Red7false"]
    assert session.run(TILE + "local i = tile.getInputs()[1] return {i.value, i.width}") == [
        "7",
        300,
    ]


def test_a_custom_tile_takes_the_shape_of_its_image_at_once_or_after_a_reload():
    lua = """new = spawnObject({type = "Custom_Tile", position = {9, 2, 0}})
        new.setCustomObject({image = "http://x/300x100.png", thickness = 0.1})
        tile.setCustomObject({image = "http://x/200x100.png"})"""
    session = ran(TILE + lua, tile("tile00"))
    widths = TILE + "return {new.getBounds().size.x, tile.getBounds().size.x}"
    assert session.run(widths) == pytest.approx([6, 2])

    session.run(TILE + "tile.reload()")
    session.settle()
    assert session.run(widths) == pytest.approx([6, 4])
    assert session.run(TILE + "return tile.getCustomObject().thickness") == 0.2


def test_a_custom_deck_gets_its_cards_and_a_custom_model_can_be_a_bag():
    lua = """cards = spawnObject({type = "DeckCustom", position = {9, 2, 0}})
        cards.setCustomObject({face = "http://x/9x9.png", width = 3, height = 2, number = 5})
        box = spawnObject({type = "custom_model", position = {-9, 2, 0}})
        box.setCustomObject({mesh = "http://x/box.obj", type = 6})"""
    session = ran(lua)
    session.run("box.putObject(cards.takeObject())")

    found = "return {cards.getQuantity(), cards.getCustomObject()[1].width, box.getQuantity()}"
    assert session.run(found) == [4, 3, 1]


def test_a_custom_object_without_its_files_gets_a_warning():
    assert "without its files" in ran("spawnObject({type = 'Custom_Token'})").warnings[0].message


@pytest.mark.parametrize(
    ("name", "lua", "key", "value"),
    [
        ("Counter", "Counter.setValue(4) it.Counter.increment()", "Counter", {"value": 5}),
        (
            "3DText",
            "TextTool.setValue('A') it.TextTool.setFontSize(9)",
            "Text",
            {"Text": "A", "fontSize": 9},
        ),
        ("Custom_PDF", "Book.setPage(3)", "CustomPDF", {"PDFPage": 3}),
        ("Tablet", "setValue('https://example.org')", "Tablet", {"PageURL": "https://example.org"}),
        ("BlockSquare", "mass = 3", "Rigidbody", {"Mass": 3}),
        ("FogOfWarTrigger", "setValue('Red')", "FogColor", "Red"),
    ],
)
def test_what_a_script_sets_is_saved_as_the_game_saves_it(name, lua, key, value):
    session = ran(f'local it = getObjectFromGUID("thing0") it.{lua}', thing(name, "thing0"))

    assert saved(session, "thing0")[key] == value


def test_a_clock_counts_down_and_only_a_clock_has_one():
    lua = """clock = getObjectFromGUID("clock0").Clock clock.setValue(60) clock.pauseStart()
        Wait.time(function() left = clock.getValue() end, 10.5)"""
    session = ran(lua, thing("Digital_Clock", "clock0"), tile("tile00", x=9))

    assert session.run(TILE + "return {left, tile.Clock == nil}") == [50, True]


def test_pasted_pieces_lie_to_each_other_as_the_copied_ones_did():
    lua = "copy({getObjects()[4], getObjects()[5]}) paste({position = {10, 3, 10}})"
    table = ran(lua, tile("tile00"), card(0, x=5)).table()

    assert [piece.position[::2] for piece in table.pieces()[2:]] == [(10, 10), (15, 10)]


def test_an_attachment_moves_with_its_parent():
    session = ran(TILE + "tile.addAttachment(getObjects()[5])", tile("tile00"), card(0, x=4))
    assert ids(session.table().pieces()) == ["plain"]

    session.run(TILE + "tile.setPosition({0, 1, 7}) tile.removeAttachment(0)")
    session.settle()
    assert session.table().pieces("cards")[0].position[::2] == pytest.approx((4, 7))


def test_a_piece_without_gravity_stays_in_the_air_and_one_without_a_collider_carries_nothing():
    lua = """tile.getComponent("BoxCollider").set("enabled", false)
        for n = 5, 6 do getObjects()[n].setPosition({0, 3 * n, 0}) end
        getObjects()[6].use_gravity = false"""
    table = ran(TILE + lua, tile("tile00", Locked=True), card(0, x=5), card(1, x=9)).table()

    assert [round(piece.bottom) for piece in table.pieces("cards")] == [1, 18]
    assert table.pieces("cards")[0].bottom == pytest.approx(TOP)


def test_reset_calls_a_decks_cards_back_and_empties_a_bag():
    lua = 'deck = getObjectFromGUID("deck00") deck.deal(1) deck.takeObject({position = {9, 2, 0}})'
    session = ran(lua, deck(6), bag("bag000", [tile("tile00")], x=-9))
    session.run('deck.reset() getObjectFromGUID("bag000").reset()')
    session.settle()

    assert [piece.container for piece in session.table().pieces() if piece.id != "Bag"] == [
        "deck00"
    ] * 6


def test_chips_of_one_worth_become_a_stack_that_gives_them_back():
    worths = (100, 100, 100, 50)
    chips = [
        thing(f"Chip_{w}", f"chip0{n}", 3 * n, TOP + 0.075, Memo=f"chips/{w}")
        for n, w in enumerate(worths)
    ]
    session = ran("for n = 5, 7 do getObjects()[n].setPosition({0, n - 3, 0}) end", *chips)

    [stack] = [one for one in session.save()["ObjectStates"] if one["Name"] == "ChipStack"]
    assert (stack["Number"], stack["MeshIndex"], "ContainedObjects" in stack) == (3, 100, False)
    pile = sorted(session.table().pieces(), key=lambda piece: piece.bottom)
    assert ids(pile) == ["100", "100", "100", "50"]
    assert saved(session, session.move(pile[0], (9, 9)))["Name"] == "Chip_100"
    assert len(session.table().pieces(id="100")) == 3


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_each_stock_die_shows_each_of_its_values(sides):
    session = session_of(thing(f"Die_{sides}", "die000", y=2))
    for value in range(1, sides + 1):
        session.type_number("die000", value)
        assert session.table().pieces()[0].value == value


def test_hiders_add_up_and_say_who_can_read_a_name():
    lua = """tile.setHiddenFrom({"Red"}) tile.attachHider("fog", true, {"Green"})
        tile.attachHider("gone", true) tile.attachHider("gone", false)
        tile.setInvisibleTo({"Blue"})"""
    [piece] = ran(TILE + lua, tile("tile00", Nickname="Trap")).table().pieces()

    assert (piece.hidden_from, piece.invisible_to) == (["Red", "Green"], ["Blue"])
    assert [piece.tells_name_to(seat) for seat in ("White", "Red", "Blue")] == [True, False, False]


@pytest.mark.parametrize(
    ("piece", "tells"),
    [
        (tile("tile00", down=True), True),
        (tile("tile00", down=True, HideWhenFaceDown=True), False),
        (tile("tile00", Tooltip=False), False),
        (card(0, down=True), False),
        (card(0), True),
    ],
)
def test_a_face_down_piece_tells_its_name_unless_it_is_set_to_hide(piece, tells):
    assert (
        session_of(piece | {"Nickname": "Trap"}).table().pieces()[0].tells_name_to("Red") == tells
    )


def test_rewind_goes_back_to_the_stored_table_and_a_block_ends_when_it_is_lifted():
    session = session_of(card(0))
    with pytest.raises(InputError, match="no script has called storeRewindState"):
        session.rewind()
    session.run("storeRewindState(function() getObjects()[4].destruct() end, true)")
    session.settle()
    assert (session.table().pieces(), session.is_rewind_blocked) == ([], True)
    session.run("allowRewindStore()")
    assert not session.is_rewind_blocked

    session.rewind()
    assert ids(session.table().pieces()) == ["a0"]


def test_looks_and_sounds_are_recorded_and_the_room_is_saved():
    lua = """MusicPlayer.play() Lighting.light_intensity = 2 tile.highlightOn("Red")
        Global.addDecal({name = "a", url = "http://x/1x1.png"}) Info.name = "Mine" """
    session = ran(TILE + lua, tile("tile00"))

    assert session.effects[0::2][:2] == [("MusicPlayer.play", None), ("highlightOn", "tile00")]
    session.reload()
    found = "return {Lighting.light_intensity, Global.getDecals()[1].name, Info.name}"
    assert session.run(found) == [2, "a", "Mine"]


def test_a_web_request_fails_and_a_script_that_counts_on_its_answer_gets_only_a_warning():
    lua = """WebRequest.get("https://example.org", function(request)
        failed = request.is_done and request.is_error and request.error ~= nil
        return JSON.decode(request.text).version
    end)"""
    session = ran(lua, strict=False)

    assert session.run("return failed") is True
    assert "after a web request failed" in session.warnings[-1].message
    with pytest.raises(ScriptError, match="attempt to index"):
        ran(lua)


def test_a_promoted_player_is_an_admin_and_sees_what_admins_see():
    session = session_of(xml='<Text id="a" visibility="Admin"/><Text id="h" visibility="Host"/>')
    assert not session.is_shown("a", "Red")

    session.promote("Red")
    assert (session.is_shown("a", "Red"), session.is_shown("h", "Red")) == (True, False)
    assert session.run("Player.Red.promote() return Player.Red.admin") is False


def test_a_player_who_changes_seats_keeps_their_name_and_stays_the_host():
    session = ran("Player.White.changeColor('Green')")

    assert session.seated == ["Green", "Red"]
    assert session.run("return {Player.Green.host, Player.Green.steam_name}") == [
        True,
        "White player",
    ]


def test_a_draft_by_choosing_stashing_and_collecting():
    lua = """
        picks = Wait.collect({"White", "Red"}, function() Player.Red.drawHandStash() end)
        function onPlayerHandChoice(colour, _, cards)
          cards[1].moveToHandStash() picks:add(colour)
        end
        getObjectFromGUID("deck00").deal(1)
        chooseInHand("draft", 1, 1, "Pick one")"""
    session = ran(lua, deck(5))
    for seat in ("Red", "White"):
        session.choose_in_hand(session.table().hand(seat), seat)
    session.settle()

    assert [len(session.table().hand(seat)) for seat in ("White", "Red")] == [0, 1]


def test_an_options_dialog_gives_the_text_and_its_number():
    session = ran(
        "Player.Red.showOptionsDialog('Size', {'S', 'L'}, 1, |...| Global.setTable('got', {...}))"
    )
    session.confirm("L")

    assert session.run("return got") == ["L", 2, "Red"]


def test_a_zone_holds_what_reaches_into_it_and_a_cast_can_be_turned():
    zone = thing("ScriptingTrigger", "zone00", z=1.4, scale=(2, 2, 0.1))
    lua = """local function hits(turn)
          return #Physics.cast({origin = {6, 1.2, 0}, type = 3, size = {12, 0.44, 1},
            orientation = {0, turn, 0}})
        end
        return {#getObjectFromGUID("zone00").getObjects(), hits(0), hits(90)}"""

    assert session_of(zone, card(0)).run(lua) == [1, 1, 0]


def test_a_label_under_a_deck_is_in_no_zone_and_meets_no_cast():
    zone, label = thing("ScriptingTrigger", "zone00", scale=(4, 4, 4)), thing("3DText", "text00")
    lua = """local hits = Physics.cast({origin = {0, 1.2, 0}, type = 3, size = {2, 2, 2}})
        return {getObjectFromGUID("zone00").getObjects(), #hits}"""

    assert session_of(label, zone, deck(3)).run(lua) == [["deck00"], 2]  # The table is one.


def test_pieces_land_at_the_height_of_a_mods_own_table():
    save = save_of(card(0, y=5.02), card(1, x=9, y=5.02)) | {"Table": "Table_None"}
    session = Session(save, players=1)
    session.move("a00001", (20, 0))

    assert session.table().pieces(id="a1")[0].bottom == pytest.approx(5, abs=0.02)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("getObjectFromGUID('bag000').getObjects()[1].name", "Custom_Tile"),
        ("Player.Action.Delete ~= Player.Action.Copy", True),
        ("UI.getAttribute('a', 'color')", "red"),
        ("UI.setXml('', {{name = 'a', url = 'b'}}) and UI.getCustomAssets()[1].name", "a"),
        ("Tables.getTableObject().name", "Table_Custom"),
        ("spawnObject({type = 'D20 Chrome'}).name", "Die_20"),
        ("Vector(2, 0, 0):rotateTowards(Vector(0, 1, 0), 200) == Vector(0, 2, 0)", True),
        ("select(2, Vector(1, 2, 3):orthoNormalize()):dot(Vector(1, 2, 3)) ^ 2 < 1e-9", True),
    ],
)
def test_smaller_members_behave_as_documented(expression, value):
    xml = '<Defaults><Text class="c" color="red"/></Defaults><Text id="a" class="c"/>'

    assert session_of(bag("bag000", [tile("tile00")]), xml=xml).run(f"return {expression}") == value
