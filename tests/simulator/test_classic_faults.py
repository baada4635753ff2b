"""Faults that real mods have had. Each small script has one, and its mended twin does not."""

import pytest
from simulator.toys import TOP, bag, card, deck, ids, outcomes, ran, session_of, tile

from tts_builder.simulator.errors import ScriptError

DECK = 'local deck = getObjectFromGUID("deck00") '
SPAWN_TILE = """
    local box = getObjectFromGUID("box000").getData().ContainedObjects
    box[1].Locked = true
    local board = spawnObjectData({data = box[1], position = {9, 0.96, 0}})
    local function layCard() spawnObjectData({data = box[2], position = {9, 1.3, 0}}) end
"""
BOX = bag("box000", [tile("tile00"), card(0)])


def test_going_on_before_a_support_has_loaded_lets_the_card_fall_through():
    def height_after(wait):
        def attempt(seed):
            table = ran(SPAWN_TILE + wait, BOX, seed=seed).table()
            return round(table.pieces("cards", guid="a00000")[-1].bottom - TOP, 2)

        return outcomes(attempt, range(20))

    assert height_after("Wait.condition(layCard, function() return not board.spawning end)") == {
        0,
        0.2,
    }
    loaded = "return not (board.spawning or board.loading_custom)"
    assert height_after(f"Wait.condition(layCard, function() {loaded} end)") == {0.2}


def test_a_fixed_wait_for_a_spawn_is_sometimes_too_short():
    def is_spawning(seed):
        lua = SPAWN_TILE + "Wait.frames(function() late = board.spawning end, 2)"
        return ran(lua, BOX, seed=seed).run("return late")

    assert outcomes(is_spawning) == {True, False}


def test_an_asset_that_fails_either_keeps_loading_or_gives_up():
    def ending(seed):
        lua = """Wait.condition(function() ending = "loaded" end,
            function() return not board.loading_custom end,
            5, function() ending = "timed out" end)"""
        return ran(SPAWN_TILE + lua, BOX, seed=seed, failing_assets=["/tile/"]).run("return ending")

    assert outcomes(ending) == {"loaded", "timed out"}


def test_shuffling_before_a_card_has_merged_leaves_it_on_top():
    def top_after(shuffle):
        lua = DECK + 'local late = getObjectFromGUID("a00009"); late.setPositionSmooth({0, 2, 0}) '
        objects = deck(5), card(9, x=9, down=True)
        return outcomes(
            lambda seed: ran(lua + shuffle, *objects, seed=seed).table().pieces()[-1].id
        )

    assert top_after("deck.shuffle()") == {"a9"}
    assert len(top_after("Wait.condition(deck.shuffle, late.isDestroyed)")) > 2


def test_a_deck_that_is_not_yet_formed_is_not_found():
    lua = """
        getObjectFromGUID("a00001").setPosition({0, 2, 0})
        function countDecks()
          local count = 0
          for _, thing in ipairs(getObjects()) do
            count = count + (thing.type == "Deck" and 1 or 0)
          end
          return count
        end
        return countDecks()"""
    session = session_of(card(0), card(1, x=9))
    assert session.run(lua) == 0

    session.settle()
    assert session.call("countDecks") == 1


def test_a_deck_ends_at_its_last_card_but_one():
    with pytest.raises(ScriptError, match="deck ends when its last card but one is taken"):
        ran(DECK + "for n = 1, 3 do deck.takeObject({position = {n * 4, 2, 0}}) end", deck(3))
    with pytest.raises(ScriptError, match="shuffle needs a deck or a bag, but this is a Card"):
        ran(DECK + "deck.takeObject(); deck.remainder.shuffle()", deck(2))
    with pytest.raises(ScriptError, match="a deck needs two cards or more"):
        ran(
            DECK
            + "local d = deck.getData(); d.ContainedObjects[2] = nil; spawnObjectData({data = d})",
            deck(2),
        )

    assert (
        session_of(deck(2)).run(DECK + "deck.takeObject(); return deck.remainder.memo")
        == "cards/a1"
    )


def test_a_destroyed_object_works_until_the_frame_ends():
    session = session_of(card(0))
    lua = 'old = getObjectFromGUID("a00000"); old.destruct(); return {old.isDestroyed(), old.memo}'
    assert session.run(lua) == [True, "cards/a0"]

    session.frames(1)
    assert session.run("return old.isDestroyed()") is True
    with pytest.raises(ScriptError, match=r"Card \(a00000\) no longer exists: it was destroyed"):
        session.run("old.getPosition()")


START = """
    function start()
      if isStarted then return end
      %s
      Wait.time(function() isStarted = true; getObjectFromGUID("deck00").deal(1, "Red") end, 0.5)
    end
"""


@pytest.mark.parametrize(("guard", "cards"), [("", 2), ("isStarted = true", 1)])
def test_a_double_click_deals_twice_unless_the_guard_is_set_at_once(guard, cards):
    session = session_of(deck(5), lua=START % guard, xml='<Button id="start" onClick="start"/>')
    session.click("start")
    session.frames(3)
    session.click("start")
    session.settle()

    assert len(session.table().hand("Red")) == cards


@pytest.mark.parametrize(
    ("saving", "cards"), [("", 2), ('function onSave() return "dealt" end', 1)]
)
def test_setup_in_on_load_runs_again_after_a_load_unless_that_is_saved(saving, cards):
    lua = """function onLoad(state)
        if state == "" then getObjectFromGUID("deck00").deal(1, "Red") end
    end """
    session = session_of(deck(5), lua=lua + saving)
    session.settle()
    session.reload()
    session.settle()

    assert len(session.table().hand("Red")) == cards


def test_a_copy_gets_another_guid_once_it_has_spawned():
    session = session_of(card(0))
    lua = 'copy = getObjectFromGUID("a00000").clone({position = {9, 2, 0}}); return copy.guid'
    assert session.run(lua) == "a00000"

    session.settle()
    assert session.run("return copy.guid") != "a00000"


@pytest.mark.parametrize(("before", "hand"), [("", "Red"), ("card.use_hands = false", None)])
def test_a_hand_zone_catches_a_card_that_passes_through(before, hand):
    lua = f'local card = getObjectFromGUID("a00000") {before} card.setPositionSmooth({{0, 2, -30}})'

    assert ran(lua, card(0, x=-30, z=-30)).table().pieces()[0].hand == hand


def test_a_card_with_the_wrong_custom_deck_is_refused():
    card_data = 'local data = getObjectFromGUID("a00000").getData() '
    with pytest.raises(ScriptError, match="CardID 700, but CustomDeck has no such sheet"):
        ran(card_data + "data.CardID = 700; spawnObjectData({data = data})", card(0))

    lua = """local data = getObjectFromGUID("deck00").getData()
        local other = getObjectFromGUID("b00001").getData()
        data.ContainedObjects[3], data.DeckIDs[3] = other, other.CardID
        spawnObjectData({data = data})"""
    with pytest.raises(ScriptError, match="would show a face from another sheet"):
        ran(lua, deck(2), card(1, x=9, faces="b"))


def test_get_data_has_number_keys_and_json_has_string_keys():
    lua = """local card = getObjectFromGUID("a00000")
        spawnObjectJSON({json = card.getJSON(), position = {9, 2, 0}})
        return {card.getData().CustomDeck["1"] == nil,
                JSON.decode(card.getJSON()).CustomDeck[1] == nil}"""
    session = session_of(card(0))

    assert session.run(lua) == [True, True]
    assert ids(session.table().pieces()) == ["a0", "a0"]


def test_a_message_to_an_empty_seat_is_an_error():
    session = session_of(players=["White", "Green"])
    session.run('broadcastToColor("Hello", "Green")')

    with pytest.raises(ScriptError, match="goes to Red, but nobody sits there"):
        session.run('broadcastToColor("Hello", "Red")')


def test_the_ui_is_stale_and_unchangeable_while_it_is_rebuilt():
    session = session_of(xml='<Text id="status" text="old"/>')
    session.run("""UI.setXml('<Text id="status" text="new"/>')""")
    assert session.run('return {UI.loading, UI.getAttribute("status", "text")}') == [True, "old"]
    with pytest.raises(ScriptError, match="being rebuilt"):
        session.run('UI.setAttribute("status", "text", "lost")')

    session.settle()
    assert session.ui("status")["text"] == "new"
