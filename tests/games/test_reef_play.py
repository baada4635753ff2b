"""Reef through its buttons: whole games under both rule sets, and the rarer cases."""

import sys
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import Report
from tts_builder.load import load_project
from tts_builder.simulator.invariants import census
from tts_builder.simulator.session import Session

sys.path.append(str(Path(__file__).parents[2]))

from benchmarks.games.hands import Hands
from benchmarks.games.reef import ReefGame


@pytest.fixture(scope="module")
def draft():
    return draft_save(load_project("reef", Report()))


def begin(draft, players, rules, seed):
    session = Session(draft.save, players=players, seed=seed, read_asset=draft.read_asset)
    table = session.setup(seed=seed, options={"rules": rules})
    hands = Hands(session, table)
    return session, table, hands


def plain_matches(board, pattern):
    """Try the pattern at every space and turn, and then every choice among those that fit."""

    def suits(x, y, word):
        stack = board[4 * y + x] if 0 <= x < 4 and 0 <= y < 4 else []
        least = int(word[1:2] or 1)
        most = least if len(word) == 2 else 4
        return least <= len(stack) <= most and stack[-1][0] == word[0].lower()

    rows = enumerate(pattern.split("/"))
    words = {x + y * 1j: w for y, row in rows for x, w in enumerate(row.split()) if w != "."}
    fitting = set()
    for x, y, turn in product(range(-3, 7), range(-3, 7), (1, 1j, -1, -1j)):
        laid = {x + y * 1j + point * turn: word for point, word in words.items()}
        if all(suits(int(point.real), int(point.imag), word) for point, word in laid.items()):
            fitting.add(frozenset(laid))
    count = 0
    while any(
        len(frozenset().union(*some)) == (count + 1) * len(words)
        for some in combinations(fitting, count + 1)
    ):
        count += 1
    return count


class Checked(ReefGame):
    def score(self, seat, card):
        matches, held = plain_matches(seat.board, card.fields["pattern"]), seat.points
        super().score(seat, card)
        paid = matches * card.fields["points"]
        said = f"{card.name}: {matches} × {card.fields['points']} = {paid}."
        assert f"{said} {seat.color} now has {held + paid}." in last_words(self.hands.session)


def last_words(session):
    return [message.text for message in session.messages[-2:]]


def points_before(table, color):
    (board,) = table.pieces("player_boards", seat=color)
    return sum(
        token.fields["value"]
        for token in table.pieces("points")
        if abs(token.x_mm - board.x_mm) < 225 and abs(token.y_mm - board.y_mm) < 105
    )


def finite(table):
    return {key: count for key, count in census(table).items() if key[0] != "points"}


def assert_as_played(table, game):
    shown = table.pieces("cards", place="display")
    on_display = {card.id: len(table.on(card, "points")) for card in shown}
    assert on_display == {card.id: game.tokens[card.id] for card in game.display}
    assert [card.id for card in table.at("deck")] == [card.id for card in game.deck]
    assert Counter(piece.id for piece in table.at("supply")) == +game.supply
    for seat in game.seats:
        assert {card.id for card in table.hand(seat.color)} == {card.id for card in seat.hand}
        assert Counter(piece.id for piece in table.at("reserve", seat.color)) == +seat.reserve
        assert points_before(table, seat.color) == seat.points


@pytest.mark.parametrize(
    ("players", "rules", "seed"), [(2, "published", 7), (3, "summary", 3), (4, "summary", 1)]
)
def test_a_whole_game_ends_with_the_plain_score_and_every_piece(draft, players, rules, seed):
    session, start, hands = begin(draft, players, rules, seed)
    game = Checked(start, Random(seed), hands)
    while not game.is_last_round:
        assert not any("last round" in message.text for message in session.messages)
        game.play_round()
        if game.rounds == 6:
            session.reload()
            session.settle()
            assert_as_played(session.table(), game)
    assert sum("The last round has begun" in message.text for message in session.messages) == 1
    game.finish()

    table, score = session.table(), session.call("gameScores")
    assert_as_played(table, game)
    assert finite(table) == finite(start)
    assert {
        color: seat["rows"]["points"] for color, seat in score["seats"].items()
    } == game.totals()
    assert set(score["winners"]) == set(game.winners())
    assert all(color in last_words(session)[-1] for color in game.winners())
    assert session.warnings == []


def test_the_top_of_the_deck_costs_a_point_with_change_and_is_refused_without_one(draft):
    session, table, hands = begin(draft, 2, "published", 3)
    for token in table.pieces("points", seat="Red"):
        session.delete(token)
    take = {"name": "take_card", "player": "Red", "piece": table.at("deck")[0].container}
    assert not session.call("playButton", take)
    assert "costs 1 point, and you have none" in last_words(session)[-1]

    (five,) = [sample for sample in table.supplies if sample.id == "five"]
    session.take(five.container, table.pieces("player_aids", seat="Red")[0].position[::2])
    hands.press(**take)

    table = session.table()
    cheapest = min(table.pieces("cards", place="display"), key=lambda card: card.fields["points"])
    assert [token.id for token in table.on(cheapest)] == ["one"]
    assert (points_before(table, "Red"), len(table.hand("Red"))) == (4, 3)


def test_a_card_on_the_table_scores_too_and_its_matches_light_up(draft):
    session, table, hands = begin(draft, 2, "summary", 3)
    seat = ReefGame(table, Random(0), hands).seats[0]
    card = session.draw(table.pieces("cards", id="seahorse_blue")[0], seat.color)
    blue = table.pieces("coral", id="blue", place="supply")
    # Counted from the middle of this row, there would be one pair only.
    laid = [piece.guid for piece in sorted(blue, key=lambda piece: -piece.position[1])[:5]]
    for guid, space in zip(laid, (1, 2, 0, 3, 15), strict=True):
        hands.move(guid, seat.space_at(space))
    hands.move(card, seat.beside(-155, 0))

    hands.press("score_card", seat.color, card)

    assert {one.guid for one in session.effects if one.call == "highlightOn"} == set(laid[:4])
    table = session.table()
    assert points_before(table, seat.color) == 4
    assert [card.id for card in table.at("discard")] == ["seahorse_blue"]


def test_an_empty_deck_begins_the_last_round_and_the_display_still_gets_its_point(draft):
    session, table, hands = begin(draft, 2, "summary", 3)
    session.delete(table.at("deck")[0].container)
    first, second, *_ = table.at("display")
    assert "finish" in {offer["name"] for offer in session.call("gameButtons")}

    hands.press("take_card", "Red", first.guid)
    assert "The last round has begun" in last_words(session)[-1]
    hands.press("take_card", "White", second.guid)

    assert session.call("gameScores")["winners"] == ["White"]


def test_the_take_button_stands_on_the_picture_of_a_card_and_alike_on_the_deck(draft):
    session, table, _ = begin(draft, 2, "summary", 3)
    card, deck = table.at("display")[0], table.at("deck")[0]

    for guid, piece in ((card.guid, card), (deck.container, deck)):
        # For buttons, the game mirrors x.
        x, z = session.run(f"""
            local thing = getObjectFromGUID("{guid}")
            local at = thing.getButtons()[1].position
            at = thing.positionToWorld({{-at.x, at.y, at.z}})
            return {{at.x, at.z}}
        """)
        mm = piece.x_mm / piece.position[0]
        assert (x * mm - piece.x_mm, -z * mm - piece.y_mm) == pytest.approx((9, -31), abs=0.1)
