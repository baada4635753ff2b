"""The model of objects, decks, bags, hands and zones."""

import pytest
from simulator.toys import TOP, bag, card, deck, ids, outcomes, ran, session_of, slab, thing, tile

DECK = 'local deck = getObjectFromGUID("deck00") '


def test_a_face_down_deck_has_its_first_entry_on_top():
    assert ids(session_of(deck(3)).table().pieces()) == ["a2", "a1", "a0"]
    assert ids(session_of(deck(3, down=False)).table().pieces()) == ["a0", "a1", "a2"]


def test_a_taken_card_comes_off_the_top_and_lands_where_it_is_sent():
    table = ran(DECK + "deck.takeObject({position = {8, 3, 2}, flip = true})", deck(4)).table()

    [taken] = table.pieces(face="up")
    assert (taken.id, taken.position) == ("a0", pytest.approx((8, TOP + 0.014, 2)))
    assert ids(table.pieces(face="down")) == ["a3", "a2", "a1"]


def test_take_by_index_guid_and_from_the_bottom():
    lua = """return {deck.takeObject({index = 1}).memo, deck.takeObject({guid = "a00003"}).memo,
        deck.takeObject({top = false}).memo}"""

    assert session_of(deck(7)).run(DECK + lua) == ["cards/a1", "cards/a3", "cards/a6"]


def test_a_card_is_as_wide_as_its_cell():
    size = session_of(card(0)).run("return getObjects()[4].getBounds().size")

    assert (size["x"], size["z"]) == pytest.approx((3.06 * 5 / 7, 3.06))


def test_cards_that_face_alike_merge_on_landing_and_sheets_that_clash_are_renumbered():
    lua = 'getObjectFromGUID("b00001").setPosition({0, 3, 0})'
    session = ran(lua, card(0), card(1, x=9, faces="b"))

    [merged] = [one for one in session.save()["ObjectStates"] if one["Name"] == "Deck"]
    faces = [merged["CustomDeck"][str(one // 100)]["FaceURL"] for one in merged["DeckIDs"]]
    assert [face.split("/")[3] for face in faces] == ["a", "b"]
    assert ids(session.table().pieces()) == ["a0", "b1"]


def test_a_face_up_card_stays_apart_on_a_face_down_deck():
    def containers(seed):
        lua = 'getObjectFromGUID("a00009").setPosition({0, 3, 0})'
        table = ran(lua, deck(2), card(9, x=9), seed=seed).table()
        return tuple(piece.container for piece in table.pieces())

    assert outcomes(containers) == {("deck00", "deck00", None)}


@pytest.mark.parametrize(
    ("guard", "objects"),
    [("", {1, 2}), ("function tryObjectEnterContainer() return false end", {2})],
)
def test_two_opposed_cards_merge_on_some_seeds_unless_that_is_vetoed(guard, objects):
    def count(seed):
        lua = guard + ' getObjectFromGUID("a00001").setPosition({0, 3, 0})'
        return len(ran(lua, card(0, down=True), card(1, x=9), seed=seed).table().bodies)

    assert outcomes(count) == objects


def test_a_piece_rests_on_the_highest_thing_beneath_and_falls_when_that_goes():
    session = ran(
        'getObjectFromGUID("a00000").setPosition({0, 3, 0})', tile("tile00"), card(0, x=9)
    )
    table = session.table()
    assert ids(table.on(table.pieces("tiles")[0])) == ["a0"]
    assert table.pieces("cards")[0].bottom == pytest.approx(TOP + 0.2)

    session.delete("tile00")
    assert session.table().pieces("cards")[0].bottom == pytest.approx(TOP)


def test_a_tile_has_its_origin_on_its_underside_and_its_position_at_its_centre():
    session = ran('getObjectFromGUID("tile00").flip()', tile("tile00"))

    assert session.run('return getObjectFromGUID("tile00").getPosition().y') == pytest.approx(
        TOP + 0.2
    )
    [piece] = session.table().pieces()
    assert (piece.face, piece.position[1]) == ("down", pytest.approx(TOP + 0.1))


def test_a_mesh_drawn_in_its_file_looks_the_same_from_the_south():
    # The right angle is at the left and, as up is -Z in the file, at the top.
    wedge = slab("wedge0", [(-1, -2), (1, -2), (-1, 2)], [(0, 2, 1)], x=10)
    [piece] = session_of(wedge).table().pieces()

    assert {(round(x), round(z)) for x, z in piece.outline} == {(9, 2), (11, 2), (9, -2)}


def test_a_hollow_outline_is_kept():
    corners = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]
    shape = slab("ell000", corners, [(3, 2, 1), (3, 1, 0), (3, 0, 5), (3, 5, 4)])

    assert len(session_of(shape).table().pieces()[0].outline) == 6


def test_what_lands_on_a_bag_goes_in_and_comes_out_first():
    lua = 'getObjectFromGUID("a00005").setPosition({0, 5, 0})'
    session = ran(lua, bag("bag000", [card(0)]), card(5, x=9))

    assert session.run('return getObjectFromGUID("bag000").getQuantity()') == 2
    assert session.run('return getObjectFromGUID("bag000").takeObject().memo') == "cards/a5"


def test_an_endless_supply_gives_copies_with_guids_of_their_own():
    session = session_of(bag("supply", [tile("tile00")], name="Infinite_Bag"))
    guids = {session.take("supply", (5 * n, 9)) for n in range(3)}

    table = session.table()
    assert (len(guids), len(table.pieces()), len(table.supplies)) == (3, 3, 1)


def test_stackable_tiles_become_a_stack_that_forgets_what_told_them_apart():
    tiles = [tile("tile00", stackable=True), tile("tile01", x=5, memo="tiles/odd", stackable=True)]
    session = ran('getObjectFromGUID("tile01").setPosition({0, 3, 0})', *tiles)

    assert ids(session.table().pieces()) == ["plain", "plain"]


def test_dealing_goes_round_the_seated_players():
    table = ran(DECK + "deck.deal(2)", deck(4)).table()

    hands = [sorted(ids(table.hand(color))) for color in ("White", "Red", "Green")]
    assert hands == [["a0", "a2"], ["a1", "a3"], []]
    assert {(piece.face, piece.seat == piece.hand) for piece in table.pieces()} == {("up", True)}


def test_the_unconfirmed_sides_of_dealing_go_both_ways():
    def dealt(seat):
        def attempt(seed):
            lua = f'getObjectFromGUID("a00000").deal(1, "{seat}")'
            [piece] = ran(lua, card(0, down=True), seed=seed).table().pieces()
            return piece.hand, piece.face

        return outcomes(attempt)

    assert dealt("Red") == {("Red", "up"), ("Red", "down")}
    assert {hand for hand, _ in dealt("Green")} == {"Green", None}


def test_cut_split_spread_and_group_keep_every_card():
    assert ran(DECK + "sizes = deck.cut(2)", deck(6)).run("return sizes[2].getQuantity()") == 2
    piles = ran(DECK + "deck.split(3)", deck(8)).table().bodies
    assert [len(pile.pieces) for pile in piles] == [3, 3, 2]

    session = ran(DECK + "cards = deck.spread(3)", deck(4))
    assert len(session.table().bodies) == 4
    session.run("group(cards)")
    session.settle()
    assert [len(pile.pieces) for pile in session.table().bodies] == [4]


def test_shuffling_follows_the_seed():
    def order(seed):
        return tuple(ids(ran(DECK + "deck.shuffle()", deck(9), seed=seed).table().pieces()))

    assert order(1) == order(1) != order(2)


def test_a_die_shows_the_value_that_is_nearest_to_up():
    session = session_of(thing("Die_6", "die000", y=TOP + 0.33))
    for value in range(1, 7):
        session.run(f'getObjectFromGUID("die000").setRotationValue({value})')
        session.settle()
        [die] = session.table().pieces()
        assert (die.value, die.face, die.bottom) == (value, "up", pytest.approx(TOP))


def test_zones_tell_of_what_enters_and_heed_their_tags():
    zone = thing(
        "ScriptingTrigger", "zone00", 10, 2, 0, scale=(5, 5, 5), Locked=True, Tags=["Gold"]
    )
    lua = """function onObjectEnterZone(zone, object) broadcastToAll(object.guid) end
        for _, object in ipairs(getObjectsWithTag("tile")) do object.setPosition({10, 2, 0}) end"""
    tiles = tile("gold00", Tags=["tile", "gold"]), tile("lead00", x=4, Tags=["tile"])
    session = ran(lua, zone, *tiles)

    assert [message.text for message in session.messages] == ["gold00"]
    assert session.run('return #getObjectFromGUID("zone00").getObjects(true)') == 2


def test_a_cast_meets_things_in_order():
    lua = """local hits = Physics.cast({origin = {0, 9, 0}, direction = {0, -1, 0}})
        return {hits[1].hit_object, hits[2].hit_object, hits[3].hit_object.type, #hits}"""
    session = session_of(tile("tile00"), card(0, y=TOP + 0.214), card(1, x=9))

    assert session.run(lua) == ["a00000", "tile00", "Surface", 3]


def test_local_and_world_positions_are_each_others_inverse():
    lua = """local tile = getObjectFromGUID("tile00")
        local world = tile.positionToWorld({0, 0, 1})
        return {world, tile.positionToLocal(world) == Vector(0, 0, 1)}"""
    world, is_same = session_of(tile("tile00", turn=90, scale=(2, 1, 2))).run(lua)

    assert (world["x"], world["z"], is_same) == (pytest.approx(2), pytest.approx(0), True)


def test_states_swap_the_object():
    other = tile("tile01", memo="tiles/other")
    session = ran('getObjectFromGUID("tile00").setState(2)', tile("tile00", States={"2": other}))

    assert ids(session.table().pieces()) == ["other"]
    assert session.run('return getObjectFromGUID("tile01").getStateId()') == 2


def test_data_that_a_script_holds_is_its_own():
    lua = """local data = getObjectFromGUID("a00000").getData()
        data.Memo, data.GUID = "cards/new", nil
        spawnObjectData({data = data, position = {9, 2, 0}})
        data.Memo, data.CustomDeck[1].FaceURL = "cards/late", "http://x/late/1x1.png"
    """
    session = ran(lua, card(0))

    assert ids(session.table().pieces()) == ["a0", "new"]
    assert "late" not in str(session.save()["ObjectStates"])


def test_a_player_can_take_a_card_from_the_middle_of_a_deck_into_the_hand_and_play_it():
    session = session_of(deck(4))
    session.draw(session.table().pieces(id="a2")[0], "Red")
    assert ids(session.table().hand("Red")) == ["a2"]

    session.reload()
    session.move(session.table().hand("Red")[0], (12, 3))
    [played] = session.table().pieces(face="up")
    assert (played.hand, played.position[::2]) == (None, pytest.approx((12, 3)))


def test_a_piece_that_is_spawned_again_is_as_its_data_says_each_time():
    lua = """
        local data = getObjectFromGUID("bag000").getData().ContainedObjects[1]
        data.GUID, data.Locked = nil, true
        local function spawnAt(x)
          data.Transform.posX = x
          return spawnObjectData({ data = data })
        end
        spawnAt(5).setName("Renamed")
        spawnAt(10)
        data.CustomImage.CustomTile.Thickness = 0.5
        spawnAt(15)
        data.Nickname = nil
        spawnAt(20)
    """

    save = ran(lua, bag("bag000", [tile("tile00", Nickname="Plain")])).save()

    tiles = [one for one in save["ObjectStates"] if one["Name"] == "Custom_Tile"]
    assert [
        (
            one["Transform"]["posX"],
            one.get("Nickname"),
            one["CustomImage"]["CustomTile"]["Thickness"],
        )
        for one in tiles
    ] == [(5, "Renamed", 0.2), (10, "Plain", 0.2), (15, "Plain", 0.5), (20, None, 0.5)]
