"""Whatever players do, and whenever, no piece is lost or doubled and a refusal moves nothing."""

import random

import pytest
from playing import xz

from tts_builder.diagnostics import InputError
from tts_builder.simulator.invariants import losses
from tts_builder.simulator.running import answer_at_random

GAME = """
counters: {gold: {per: seat, at: [-250, -60], start: 2, min: 0}}
places:
  deck: {at: [-300, 0], face: down}
  market: {row: 3, step: 75}
  discard: [300, 0]
  sack: {at: [450, 0], kind: bag}
  bank: {at: [-450, 0], kind: endless}
  stall: {per: seat, at: [0, -120], kind: spread, area: [200, 100]}
  den: {per: seat, at: [220, -120], seen_by: owner}
  offer: {per: seat, kind: hand}
setup:
  steps:
    - {take: 10, from: cards, to: deck}
    - {take: fill, from: deck, to: market}
    - {deal: 1, from: deck}
    - {take: 8, from: cubes, to: sack}
    - {take: all, from: coins, to: bank}
    - {deal: 1, from: dice, to: seat.stall}
  buttons:
    buy:
      on: market
      do:
        - {take: 1, from: piece, to: player.stall}
        - {set: player.gold, be: player.gold - 1}
        - {take: "min(1, count(deck))", from: deck, to: market}
    sell:
      on: [player.hand, player.den]
      do: [{take: 1, from: piece, to: discard}, {set: player.gold, be: player.gold + 1}]
    bury: [{take: 1, from: deck, to: player.den}]
    draw: [{take: 1, from: deck, to: player.offer}]
    keep:
      - {choose: 1, from: [player.offer, discard], as: card}
      - {take: 1, from: card, to: player.hand}
    grab: [{take: 2, from: sack, to: player.stall}, {take: 1, from: bank, to: top(market)}]
    tidy:
      - {take: all, from: in_play(cubes), to: sack}
      - {take: all, from: in_play(coins), to: bank}
    more: [{take: 1, from: cards, to: deck, under: true}, {roll: in_play(dice)}]
    scrap: [{take: 1, from: player.stall, to: box}]
    gather:
      - {take: all, from: [discard, player.stall], where: "it.component == 'cards'", to: deck}
      - {shuffle: deck}
    turn: [{flip: discard}, {rotate: market, by: 90}]
  score: {cards: "sum(pieces(seat.stall, component='cards'), it.rank)"}
"""


def move_by_hand(session, chance):
    table = session.table()
    piece, other = chance.choice(table.in_play), chance.choice(table.in_play)
    x, z = xz(other) if not other.hand else (0, 8)
    acts = [
        lambda: session.move(piece, (x + chance.uniform(-1, 1), z + chance.uniform(-1, 1))),
        lambda: session.move(piece.container or piece, (chance.uniform(-20, 20), 6)),
        lambda: session.flip(piece),
        lambda: session.rotate(piece, 45),
        lambda: piece.component == "cards" and session.draw(piece, chance.choice(table.players)),
    ]
    try:
        chance.choice(acts)()
    except InputError as error:  # The script has just taken it.
        if "nothing that a player can reach" not in str(error):
            raise


def state_of(session):
    return session.save()["ObjectStates"], session.call("gameCounters")


@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_every_piece(mod, seed):
    session, chance, outcomes = (
        mod(GAME, players="[2]").session(seed=seed),
        random.Random(seed),
        set(),
    )
    session.setup(seed=seed)
    for _ in range(25):
        if chance.random() < 0.4:
            move_by_hand(session, chance)
        before, press = state_of(session), chance.choice(session.call("gameButtons"))

        is_begun = session.call("playButton", press)
        if is_begun:
            session.frames(chance.choice([0, 0, 1, 2, 4, 10, 25, 45]))
            disturbance = chance.choice(["click", "reload", "hand", None])
            if disturbance == "click":
                session.call("playButton", press)
            elif disturbance == "reload":
                session.reload()
            elif disturbance == "hand":
                move_by_hand(session, chance)
        status = answer_at_random(session.call, session.settle, chance)

        table = session.table()
        outcomes.add(is_begun)
        assert (status["phase"], list(losses(table))) == ("ready", []), press
        assert is_begun or state_of(session) == before, press
        assert not [piece for piece in table.in_play if piece.locked], press
        assert not [card for card in table.in_play if card.hand and card.hidden_from], press
        assert "problem" not in session.call("gameScores")
    assert outcomes == {True, False}
