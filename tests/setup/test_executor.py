"""The panel, and the executor among impatient players, saves and slow downloads."""

import itertools
from collections import Counter

import pytest

from tts_builder.diagnostics import InputError
from tts_builder.simulator.invariants import check_table

GAME = """
places:
  deck: {at: [-300, 0], face: down}
  mat: [0, 0]
  bank: {at: [300, 0], kind: endless}
  sack: {at: [450, 0], kind: bag}
setup:
  options: {size: [small, large]}
  steps:
    - {take: 1, from: mats, to: mat, as: base}
    - {take: 1, from: cards, to: base, face: down}
    - {take: 1, from: cards, to: base, face: up}
    - {deal: 2, from: cards}
    - {take: "4 if options.size == 'large' else 3", from: cards, to: deck}
    - {take: all, from: coins, to: bank}
    - {take: 6, from: cubes, to: sack}
    - {first_player: random}
"""
OWN_BAG = """
    return spawnObjectData({ data = { Name = "Bag", Nickname = "mine", GUID = "abc123",
      Transform = { posX = -20, posY = 2, posZ = 12, scaleX = 1, scaleY = 1, scaleZ = 1 } } })
"""
OWN_BLOCK = OWN_BAG.replace("Bag", "BlockSquare").replace("abc123", "def456").replace("-20", "20")


@pytest.fixture
def game(mod):
    return mod(GAME)


def look(table):
    assert not (faults := check_table(table)), str(InputError.of(faults))
    return sorted((p.component, p.id, p.face, p.place or "", p.hand or "") for p in table.pieces())


def objects(session):
    """Return the kinds of object on the table, but for those that the mod loads with."""
    things = session.save()["ObjectStates"]
    return Counter(
        thing["Name"]
        for thing in things
        if thing["Transform"]["posY"] > 0 and thing["Name"] != "HandTrigger"
    )


def test_the_panel_sets_up_with_its_choices_and_says_who_starts(game):
    session = game.session(3)

    session.click("ttsb_option_1_2")
    session.enter("ttsb_seed", "41")
    session.click("Set up")
    session.settle()

    table = session.table()
    assert look(table) == look(game.table(3, 41, size="large"))
    assert session.ui("ttsb_status")["text"] == f"{table.first_player} goes first."
    assert session.is_shown("ttsb_option_1_2_on") and not session.is_shown("ttsb_option_1_1_on")
    assert session.unanswered_callbacks() == []


def test_only_the_host_is_told_the_seed(game):
    session = game.session()

    session.setup(seed=123456789012345)

    assert [m.to for m in session.messages if "123456789012345" in m.text] == ["White"]
    assert not session.is_shown("ttsb_seed", "Red")


def test_the_player_count_follows_the_seats(game):
    session = game.session(1)
    assert session.is_shown("ttsb_players_2_on")

    session.seat("Red")
    session.seat("Green")

    assert session.is_shown("ttsb_players_3_on") and not session.is_shown("ttsb_players_2_on")


@pytest.mark.parametrize("seed", range(6))
def test_empty_seats_are_dealt_in_after_the_seated_players(game, seed):
    session = game.session(["Green"], seed=seed)

    session.click("Set up")
    session.settle()

    table = session.table()
    assert Counter(hand for *_, hand in look(table) if hand) == {"White": 2, "Green": 2}
    assert table.first_player in ("White", "Green")


@pytest.mark.parametrize(
    ("wishes", "message"),
    [
        ({"players": ["White"]}, "for 2-3 players, not 1"),
        ({"players": 9}, "not 9"),
        ({"players": ["White", "Pink"]}, "Pink is not a seat"),
        ({"players": ["Red", "Red"]}, "given twice"),
        ({"options": {"size": "huge"}}, "no option size with the value huge"),
        ({"seed": "0x10"}, "whole number"),
    ],
)
def test_a_wrong_wish_gets_a_message_and_moves_nothing(game, wishes, message):
    session = game.session()
    session.setup()
    before = session.save()["ObjectStates"]

    session.call("setup", wishes)
    session.settle()

    assert message in session.messages[-1].text
    assert session.save()["ObjectStates"] == before


def test_a_guest_cannot_set_up(game):
    session = game.session()

    session.click("Set up", "Red")
    session.settle()

    assert not objects(session) and session.messages[-1].to == "Red"


@pytest.mark.parametrize("frames", [0, 1, 2, 5, 20, 60])
def test_setting_up_again_at_any_moment_never_doubles_a_piece(game, frames):
    session = game.session(seed=frames)

    session.click("Set up")
    session.frames(frames)
    session.click("Set up")
    session.call("setup", {"seed": 5})
    session.settle()

    assert look(session.table()) == look(game.table(seed=5))


@pytest.mark.parametrize("frames", [0, 1, 2, 3, 6, 12, 25, 45, 70, 400])
def test_a_load_at_any_moment_ends_in_the_same_table(game, frames):
    session = game.session(seed=frames)
    session.setup(seed=1)

    session.call("setup", {"seed": 5})
    session.frames(frames)
    session.reload()
    session.settle()

    table, wanted = session.table(), game.table(seed=5)
    assert look(table) == look(wanted)
    assert not any(piece.locked for piece in table.pieces())
    assert session.ui("ttsb_status")["text"] == f"{wanted.first_player} goes first."


def test_reset_asks_first(game):
    session = game.session()
    session.setup()

    session.click("Reset")
    session.cancel()
    session.settle()
    assert objects(session)

    session.click("Reset")
    session.confirm()
    session.settle()
    assert not objects(session)


@pytest.mark.parametrize("seed", range(4))
def test_reset_finds_pieces_wherever_play_took_them_and_spares_the_rest(game, seed):
    session = game.session(seed=seed)
    table = session.setup()
    session.run(OWN_BAG)
    session.run(OWN_BLOCK)
    session.settle()

    loose = session.move(table.hand("White")[0], (5, 10))
    deck = session.merge(table.hand("Red")[0], loose)
    session.merge(deck, "abc123")
    session.draw(table.at("deck")[-1], "Red")
    session.merge(session.take(table.supplies[0].container, (10, -10)), "abc123")
    session.take(table.supplies[0].container, (12, -10))
    session.merge("def456", table.at("sack")[0].container)
    session.call("reset")
    session.settle()

    assert objects(session) == {"Bag": 1, "BlockSquare": 1}
    assert session.run("return getObjectFromGUID('abc123').getQuantity()") == 0
    assert look(session.setup(seed=3)) == look(game.table(seed=3))


def test_reset_leaves_a_players_own_card_that_was_shuffled_in(game):
    session = game.session()
    table = session.setup()
    session.run("""
        local data = getObjectsWithTag("tts_builder_preload")[1].getData()
        data.Tags, data.GUID, data.Nickname, data.Locked = {}, "abc123", "mine", false
        spawnObjectData({ data = data, position = { 0, 2, 12 }, scale = { 1.16, 1, 1.16 } })
    """)
    session.settle()
    session.merge("abc123", table.at("deck")[0])

    session.call("reset")
    session.settle()

    assert objects(session) == {"Card": 1}


@pytest.mark.parametrize("seed", range(4))
def test_an_asset_that_never_loads_loses_no_piece(game, seed):
    mat = next(thing for thing in game.save["ObjectStates"] if thing["Name"] == "Custom_Tile")
    urls = [
        thing["CustomImage"]["ImageURL"]
        for thing in game.save["ObjectStates"]
        if thing["Name"] == mat["Name"]
    ]
    session = game.session(seed=seed, failing_assets=urls)

    session.call("setup", {"seed": 2})
    session.settle()

    assert session.call("setupStatus")["phase"] == "ready"
    assert len(session.table().pieces()) == len(game.table(seed=2).pieces())


def test_a_piece_missing_from_the_master_box_stops_setup_before_it_starts(game):
    session = game.session()
    session.run("""
        for _, bag in ipairs(getObjectsWithTag("tts_builder_box")) do
          if bag.getGMNotes() == "dice" then bag.destruct() end
        end
    """)
    session.frames(2)

    session.call("setup", {})
    session.settle()

    assert "dice/die is missing" in session.messages[-1].text and not objects(session)


def test_a_thousand_pieces_come_and_go_over_many_frames(mod):
    game = mod("""
        places: {field: {kind: spread, area: [900, 500]}}
        setup: {steps: [{take: 1000, from: coins, to: field}]}
    """)
    session = game.session()

    def counts():
        found = []
        for _ in range(30):
            found.append(session.run("return #getObjectsWithTag('tts_builder_piece')"))
            session.frames(1)
        return [abs(after - before) for before, after in itertools.pairwise(found)]

    session.call("setup", {})
    assert max(counts()) <= 50
    session.settle()
    assert len(session.table().pieces("coins")) == 1000
    session.call("reset")
    assert 0 < max(counts()) <= 150
    assert not objects(session)


def test_the_state_of_a_newer_version_is_not_misread(game):
    game.save["LuaScriptState"] = '{"tts_builder":2,"state":"anything"}'

    session = game.session()

    assert "newer version" in session.messages[-1].text
