"""Ruinous through its buttons: whole games, and the cases that chance seldom brings."""

import math
import sys
from collections import Counter
from itertools import combinations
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
from benchmarks.games.ruinous import AREAS, RuinousGame, twelfth

CARDS = ("ego", "starting", "shards")


@pytest.fixture(scope="module")
def draft():
    return draft_save(load_project("ruinous", Report()))


def begin(draft, players, seed, kind=Hands, **options):
    session = Session(draft.save, players=players, seed=seed, read_asset=draft.read_asset)
    table = session.setup(seed=seed, options=options)
    return session, table, kind(session, table)


def at(piece):
    return piece.x_mm, piece.y_mm


def owned(table, color, *components):
    x, y = AREAS[color]
    pieces = (piece for component in components for piece in table.pieces(component))
    return [piece for piece in pieces if abs(piece.x_mm - x) < 186 and abs(piece.y_mm - y) < 155]


def slots_of(table):
    """Each region with the point on the table of each of its slots, from the left."""
    north, south = sorted(table.pieces("boards"), key=lambda board: board.y_mm)
    for number, region in enumerate([*north.fields["regions"], *south.fields["regions"]]):
        bearing, count = math.radians(60 * number - 60), len(region["slots"])
        sin, cos = math.sin(bearing), math.cos(bearing)
        rightwards = [23 * (slot - (count - 1) / 2) for slot in range(count)]
        yield region, [(144.5 * sin - x * cos, -144.5 * cos - x * sin) for x in rightwards]


def plain_score(table):
    """Count the score as a player would, from where the pieces lie and what they say."""
    markers, regions = table.pieces("resonance"), {}
    for region, points in slots_of(table):
        found = ([m.fields["colour"] for m in markers if math.dist(at(m), p) < 8] for p in points)
        colors = [on_slot[0] if on_slot else None for on_slot in found]
        regions[region["name"]] = list(zip(colors, region["slots"], strict=True))
    seats = {}
    for color in table.players:
        own = {name: [vp for who, vp in row if who == color] for name, row in regions.items()}
        cards, wedges = owned(table, color, *CARDS), len(owned(table, color, "wedges"))
        effects = 0
        for card in cards:
            if card.id == "crown_of_pride":
                effects += wedges
            if card.id == "rose_of_devotion" and max(map(len, own.values())) >= 3:
                effects += 2
        if own.get("Drifting Terrace"):
            counts = Counter(who for who, _ in regions["Drifting Terrace"] if who)
            leaders = [who for who in counts if counts[who] == max(counts.values())]
            effects += 3 if leaders == [color] else 1 if color in leaders else 0
        if own.get("Chart Room"):
            effects += sum(map(bool, own.values())) // 2
        if any(who is None for who, _ in regions.get("Sunken Choir", [])):
            effects -= sum(own["Sunken Choir"])
        if wedges:
            effects += 2 * len(own.get("Deep Roots", []))
        if own.get("Mute Belfry") == []:
            effects -= 2
        rows = {
            "fate": len(owned(table, color, "fate")),
            "wedges": wedges,
            "slots": sum(map(sum, own.values())),
            "cards": sum(card.fields["vp"] for card in cards),
            "effects": effects,
        }
        seats[color] = {"rows": rows, "total": sum(rows.values())}
    is_reversed = any(who is None for who, _ in regions.get("Backward Dial", []))
    best = (min if is_reversed else max)(seat["total"] for seat in seats.values())
    return {"seats": seats, "winners": [c for c in table.players if seats[c]["total"] == best]}


def finite(table):
    return {key: count for key, count in census(table).items() if key[0] != "wishes"}


def assert_as_played(table, game):
    dice = table.pieces("dice")
    assert all(math.dist(at(one), at(other)) >= 24 for one, other in combinations(dice, 2))
    for seat in game.seats:
        (die,) = table.pieces("dice", colour=seat.color)
        assert (die.guid, int(die.value), int(twelfth(die))) == (seat.die, seat.face, seat.tile)
        cards = owned(table, seat.color, "ego", "starting")
        assert {card.guid for card in cards} == {card.guid for card in seat.cards}
        sideways = {card.guid for card in cards if round(card.angle) % 180}
        assert sideways == {card.guid for card in seat.exhausted}
        on_cards = [len(table.on(card, "wishes")) for card in cards]
        assert on_cards == [card.fields["slots"] for card in cards]
        counts = [len(owned(table, seat.color, one)) for one in ("wishes", "fate", "shards")]
        assert counts == [seat.wishes + sum(on_cards), seat.fate, seat.shards]
    for number, tile in game.tiles.items():
        (lying,) = [one for one in table.pieces(tile.component) if one.guid == tile.guid]
        faces = [card.face for card in table.on(lying, "ego")]
        assert faces == ["down", "up"][2 - len(game.piles[number]) :]


class Reloading(Hands):
    """Now and then, the game is saved and loaded while the pieces of a press are on their way."""

    presses = 0

    def begin(self, press):
        super().begin(press)
        self.presses += 1
        if self.presses % 50 == 0:
            self.session.frames(self.presses // 12)
            self.session.reload()


@pytest.mark.parametrize(
    ("players", "seed", "options"),
    [
        (3, 7, {"boards": "beginner", "ego": "beginner", "opening": "standard"}),
        (4, 5, {"boards": "random", "ego": "random", "opening": "expert"}),
    ],
)
def test_a_whole_game_ends_with_the_plain_score_and_every_piece(draft, players, seed, options):
    session, start, hands = begin(draft, players, seed, Reloading, **options)
    game = RuinousGame(start, Random(seed), hands)
    while not game.is_last_round:
        assert not any("last round" in message.text for message in session.messages)
        game.play_round()
        if game.rounds % 3 == 0 or game.is_last_round:
            table = session.table()
            assert_as_played(table, game)
            assert session.call("gameScores") == plain_score(table)
            assert finite(table) == finite(start)
    game.finish()

    score, told = plain_score(table), [message.text for message in session.messages]
    assert {color: seat["total"] for color, seat in score["seats"].items()} == game.totals()
    assert f"The last round has begun: {game.seats[-1].color} has" in "".join(told)
    assert all(color in told[-1] for color in score["winners"])
    assert hands.presses > 100 and session.warnings == []


@pytest.mark.parametrize(
    ("seed", "boards", "placers"),
    [
        (4, {"dream_ruins", "stopped_clocktower"}, "White Red White Red White"),
        (6, {"elder_garden", "drowned_cathedral"}, "White White Red White"),
        (13, {"starfall_observatory", "stopped_clocktower"}, "Green White Green Green"),
    ],
)
def test_each_game_end_effect_scores_as_it_reads_while_the_slots_fill(draft, seed, boards, placers):
    session, table, hands = begin(draft, 3, seed)
    assert {board.id for board in table.pieces("boards")} == boards
    markers = {color: table.pieces("resonance", colour=color) for color in table.players}
    for number, card in enumerate(table.pieces("ego", timing="scoring")):
        hands.move(card.guid, (370 + 70 * number, 140))
    hands.move(table.pieces("wedges")[0].guid, AREAS["White"])
    scored = [points for region, points in slots_of(table) if region["timing"] == "scoring"]

    for slot, color in enumerate(placers.split()):
        for points in scored:
            if slot < len(points):
                hands.move(markers[color].pop().guid, points[slot])
        assert session.call("gameScores") == plain_score(session.table())


def test_every_game_end_effect_has_a_rule():
    game = load_project("ruinous", Report()).game
    for card in game.components["ego"].items:
        assert (card.fields["score"] != "''") == (card.fields["timing"] == "scoring"), card.id
    for board in game.components["boards"].items:
        for region in board.fields["regions"]:
            assert ("scored" in region) == (region["timing"] == "scoring"), board.id


def told_by(session, name, player, piece=None):
    heard = len(session.messages)
    session.call("playButton", {"name": name, "player": player, "piece": piece and piece.guid})
    session.settle()
    return [message.text for message in session.messages[heard:]]


def ring_from_start(table):
    start = round(twelfth(table.pieces("start")[0]))
    tiles = table.pieces("wedges") + table.pieces("exclusive_tiles")
    return sorted(tiles, key=lambda tile: (twelfth(tile) - start) % 12)


def test_a_move_names_each_ambush_and_pays_for_each_lap_of_a_short_ring(draft):
    session, table, hands = begin(draft, 3, 2, opening="expert")
    ring, (white, red, green) = ring_from_start(table), table.pieces("dice")
    for tile in ring[:5] + ring[8:]:
        session.delete(tile)
    for die, tile in ((white, ring[7]), (red, ring[5]), (green, ring[5])):
        hands.move(die.guid, at(tile))
    hands.press("shift_down", "Red")

    told = told_by(session, "move", "White")

    crossing = "White crosses Start. Soul Shards: +1. Fate: +1."
    assert told[1] == "White die moves 4."
    assert told.count(crossing) == 2
    assert sorted(text for text in told if "Ambush" in text) == [
        "Ambush at step 1: Green die, Power 3 against 3.",
        "Ambush at step 1: Red die, Power 2 against 3.",
        "Ambush at step 4: Green die, Power 3 against 3.",
        "Ambush at step 4: Red die, Power 2 against 3.",
    ]
    table = session.table()
    dice = table.pieces("dice")
    assert {int(twelfth(die)) for die in dice} == {int(twelfth(ring[5]))}
    assert all(math.dist(at(one), at(other)) >= 24 for one, other in combinations(dice, 2))
    assert [len(owned(table, "White", one)) for one in ("shards", "fate")] == [2, 2]


def test_refusals_say_why_and_move_nothing(draft):
    session, table, hands = begin(draft, 3, 2, opening="expert")
    assert "put your die on a tile first" in told_by(session, "move", "Red")[0]
    hands.move(table.pieces("dice", colour="Red")[0].guid, at(table.pieces("wedges")[0]))
    for name in ("shift_down", "resonate", "resonate"):
        hands.press(name, "Red")
    before = session.table().to_json()

    assert "shows 3, and Shift does not wrap" in told_by(session, "shift_down", "Red")[0]
    assert "takes 4 of your free wishes, and you have 1" in told_by(session, "resonate", "Red")[0]
    assert "not for that piece" in told_by(session, "liberate", "Red", table.pieces("wedges")[0])[0]
    hidden = table.pieces("ego", face="down")[0]
    assert "not for that piece" in told_by(session, "take_card", "Red", hidden)[0]
    assert session.table().to_json() == before


def test_an_area_takes_more_cards_than_it_has_room_for_and_scores_them_all(draft):
    session, table, hands = begin(draft, 3, 2)
    taken = [card for wedge in table.pieces("wedges")[:4] for card in table.on(wedge)[::-1]]
    for card in taken:
        hands.press("take_card", "Green", card.guid)
    for card in session.table().at("cards", "Green"):
        hands.press("exhaust", "Green", card.guid)

    cards = session.table().at("cards", "Green")
    assert [round(card.angle) % 180 for card in cards] == [90] * 8
    for one, other in combinations(cards, 2):
        assert abs(one.x_mm - other.x_mm) > 88.9 or abs(one.y_mm - other.y_mm) > 88.9
    rows = session.call("gameScores")["seats"]["Green"]["rows"]
    assert rows["cards"] == sum(card.fields["vp"] for card in taken)
