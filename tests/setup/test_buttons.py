"""Buttons that start from the table as the players left it."""

import pytest

from tts_builder.diagnostics import InputError
from tts_builder.simulator.invariants import check_table

GAME = """
places:
  mat: [0, 0]
  deck: {at: [-300, 0], face: down}
  display: {row: 3, step: 70}
  discard: [300, 0]
  sack: {at: [450, 0], kind: bag}
  pool: {at: [0, 200], kind: spread}
  bank: {at: [-450, 0], kind: endless}
setup:
  steps:
    - {take: 1, from: mats, to: mat, lock: true}
    - {take: 8, from: cards, to: deck}
    - {take: 4, from: cubes, to: sack}
    - {take: all, from: coins, to: bank}
    - {run: refill}
  buttons:
    refill: [{take: fill, from: deck, to: display}]
    draw: [{deal: 1, from: deck}]
    sweep: [{take: all, from: display, to: discard}]
    grab: [{take: 4, from: sack, to: pool}, {take: 1, from: bank, to: pool}]
    more: [{take: 2, from: cards, to: deck, under: true}]
    gather: [{take: all, from: in_play(cards), to: deck}, {shuffle: deck}]
"""


@pytest.fixture
def game(mod):
    return mod(GAME)


def pressed(session, label):
    session.click(label, "Red")
    session.settle()
    table = session.table()
    assert not (faults := check_table(table)), str(InputError.of(faults))
    return table


def ids(pieces):
    return [piece.id for piece in pieces]


def test_buttons_show_only_once_a_game_is_set_up(game):
    session = game.session()
    assert not session.is_shown("ttsb_button_1")

    session.call("playButton", {"name": "refill"})
    assert "no game is set up" in session.messages[-1].text

    session.setup()
    assert session.is_shown("ttsb_button_1")


@pytest.mark.parametrize("seed", range(4))
def test_a_refill_fills_the_gap_from_the_top_and_touches_nothing_else(game, seed):
    session = game.session(seed=seed)
    before = session.setup(seed=seed)
    session.draw(before.at("display")[1], "White")
    session.run("gone = 0 function onObjectDestroy() gone = gone + 1 end")

    after = pressed(session, "Refill")

    left, _, right = before.at("display")
    assert ids(after.at("display")) == ids([left, before.at("deck")[-1], right])
    assert [card.face for card in after.at("display")] == ["up"] * 3
    assert ids(after.at("deck")) == ids(before.at("deck")[:-1])
    assert after.under(after.at("display")[1], "mats")
    assert session.run("return gone") == 0
    assert after.at("deck")[0].container == before.at("deck")[0].container


def test_a_button_that_cannot_be_done_says_why_and_moves_nothing(game):
    session = game.session()
    table = session.setup()
    session.draw(table.at("display")[0], "White")
    session.move(table.at("deck")[0].container, (0, 15))
    before = session.save()["ObjectStates"]

    session.click("Refill")
    session.settle()

    assert "takes 1 from deck, but only 0 are left" in session.messages[-1].text
    assert session.save()["ObjectStates"] == before


def test_a_token_left_on_an_empty_spot_is_lifted_on_to_the_new_card(game):
    session = game.session()
    table = session.setup()
    card = table.at("display")[0]
    session.draw(card, "White")
    session.take(table.supplies[0].container, (card.position[0], card.position[2]))

    after = pressed(session, "Refill")

    assert ids(after.on(after.at("display")[0], "coins")) == ["coin"]


def test_a_token_on_a_card_goes_with_it(game):
    session = game.session()
    table = session.setup()
    card = table.at("display")[0]
    session.take(table.supplies[0].container, (card.position[0] + 0.5, card.position[2] + 1))

    after = pressed(session, "Sweep")

    [coin] = after.pieces("coins")
    assert (round(coin.x_mm), round(coin.y_mm)) == (313, -25)
    assert len({card.container for card in after.pieces("cards", place="discard")}) == 1


def test_a_token_stays_behind_when_the_card_under_it_is_dealt(game):
    session = game.session()
    table = session.setup()
    x, _, z = table.at("deck")[-1].position
    session.take(table.supplies[0].container, (x, z))

    after = pressed(session, "Draw")

    assert [round(coin.x_mm) for coin in after.pieces("coins")] == [-300]


def test_bags_supplies_and_the_leftovers_can_be_drawn_from(game):
    session = game.session()
    before = session.setup()

    pressed(session, "Grab")
    after = pressed(session, "More")

    assert sorted(piece.component for piece in after.at("pool")) == ["coins", *["cubes"] * 4]
    assert ids(after.at("deck")[2:]) == ids(before.at("deck"))
    assert len(after.leftovers) == len(before.leftovers) - 2 and len(after.supplies) == 1


def test_a_new_round_gathers_cards_from_hands_bags_and_anywhere(game):
    session = game.session()
    table = session.setup()
    pressed(session, "Draw")
    session.move(table.at("display")[0], (10, 12))
    session.merge(table.at("display")[1], table.at("sack")[0].container)

    after = pressed(session, "Gather")

    assert [card.face for card in after.at("deck")] == ["down"] * 8
    assert len(after.at("sack")) == 4


@pytest.mark.parametrize("frames", [0, 1, 3, 10, 30, 60])
def test_a_load_in_the_middle_of_a_button_finishes_it_once(game, frames):
    session = game.session(seed=frames)
    session.setup()

    session.click("Draw")
    session.click("Draw")
    session.frames(frames)
    session.reload()
    session.settle()

    table = session.table()
    assert [[card.face for card in table.hand(seat)] for seat in ("White", "Red")] == [["up"]] * 2
    assert [card.locked for card in table.at("deck")] == [False] * 3
    assert not check_table(table)
