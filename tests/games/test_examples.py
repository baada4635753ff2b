"""Each example's setup, judged on the simulated table for every player count."""

import functools
import math
from collections import Counter

import pytest
from manual import ROOT

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import Report
from tts_builder.load import load_project
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import simulate_runs
from tts_builder.simulator.session import Session


@functools.cache
def draft(example):
    return draft_save(load_project(str(ROOT / "examples" / example), Report()))


def tables(example, players, seeds=2, **options):
    save, read_asset = draft(example)
    runs = simulate_runs(
        save, players=players, seeds=range(seeds), options=options, read_asset=read_asset
    )
    found = list(runs)
    assert check_table(found[0]) == []
    return found


def seated(example, players):
    save, read_asset = draft(example)
    return Session(save, players=players, read_asset=read_asset)


def tally(pieces, field="name"):
    return Counter(piece.fields.get(field, getattr(piece, field, None)) for piece in pieces)


def piles(table, place):
    spots = {}
    for piece in table.at(place):
        spots.setdefault(piece.spot, []).append(piece)
    return list(spots.values())


def apart_mm(one, other):
    return math.dist((one.x_mm, one.y_mm), (other.x_mm, other.y_mm))


def layout(table):
    return sorted((p.guid, p.face, p.hand or "", p.position) for p in table.pieces())


def press(session, label):
    session.click(label)
    session.settle()
    return session.table()


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_island_and_its_supplies_grow_with_the_players(players):
    (table,) = tables("hex_island", players, 1)

    is_large = players > 4
    rows = Counter(round(tile.y_mm) for tile in table.pieces("hexes"))
    assert [rows[y] for y in sorted(rows)] == (
        [3, 4, 5, 6, 5, 4, 3] if is_large else [3, 4, 5, 4, 3]
    )
    box = {"Forest": 4, "Pasture": 4, "Field": 4, "Hill": 3, "Mountain": 3, "Desert": 1}
    assert tally(table.pieces("hexes")) == {
        name: count + is_large * (1 if name == "Desert" else 2) for name, count in box.items()
    }
    assert tally(table.pieces("numbers"), "value") == {
        value: is_large + (1 if value in (2, 12) else 2) for value in range(2, 13) if value != 7
    }
    assert [len(pile) for pile in piles(table, "bank")] == [24 if is_large else 19] * 5
    assert [len(tally(pile)) for pile in piles(table, "bank")] == [1] * 5
    for color in table.players:
        own = table.pieces("buildings", seat=color)
        assert tally(own, "form") == {"hut": 5, "hall": 4, "road": 15}
        assert tally(own, "colour") == {color: 24}


@pytest.mark.parametrize("players", [4, 5])
def test_red_numbers_are_never_on_neighbouring_hexes(players):
    for table in tables("hex_island", players, 8):
        reds = [token for token in table.pieces("numbers") if token.fields["value"] in (6, 8)]

        assert min(apart_mm(a, b) for a in reds for b in reds if a is not b) > 81


@pytest.mark.parametrize("players", [3, 6])
def test_the_spiral_runs_in_letter_order_and_skips_the_desert(players):
    for table in tables("hex_island", players, numbers="spiral"):
        hexes = sorted(table.pieces("hexes"), key=lambda tile: tile.spot)
        letters = [token.fields["letter"] for tile in hexes for token in table.on(tile, "numbers")]

        assert letters == sorted(letters)
        assert all(apart_mm(hexes[n - 1], hexes[n]) < 81 for n in range(1, len(hexes)))
        assert [tile.name == "Desert" for tile in hexes] == [
            not table.on(tile, "numbers") for tile in hexes
        ]


@pytest.mark.parametrize("players", [3, 6])
def test_each_harbour_faces_its_shore(players):
    (table,) = tables("hex_island", players, 1)

    assert tally(table.pieces("harbours"), "rate") == (
        {3: 4, 2: 5} if players == 3 else {3: 5, 2: 6}
    )
    for harbour in table.pieces("harbours"):
        turn = math.radians(harbour.angle)
        ahead = (harbour.x_mm - 57 * math.sin(turn), harbour.y_mm + 57 * math.cos(turn))
        assert any(math.dist(ahead, (h.x_mm, h.y_mm)) < 1 for h in table.pieces("hexes"))


def test_the_standee_stands_on_a_desert_and_the_stock_dice_are_rolled():
    runs = tables("hex_island", 5, 4)

    for table in runs:
        assert [tile.name for tile in table.under(table.pieces("bandit")[0])] == ["Desert"]
    rolls = {die.value for table in runs for die in table.pieces("dice")}
    assert len(rolls) > 2
    assert rolls <= {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(("players", "gems"), [(2, 4), (3, 5), (4, 7)])
def test_the_market_has_a_row_beside_each_deck_and_a_bank_by_player_count(players, gems):
    (table,) = tables("tiered_market", players, 1)

    assert tally(table.pieces("cards"), "tier") == {1: 40, 2: 30, 3: 20}
    for deck in piles(table, "decks"):
        row = [card for card in table.at("market") if abs(card.y_mm - deck[0].y_mm) < 1]
        assert tally(row + deck, "tier") == {deck[0].fields["tier"]: len(deck) + 4}
        assert tally(row + deck, "face") == {"up": 4, "down": len(deck)}
    assert len(table.pieces("patrons")) == players + 1
    assert [[*tally(pile).values()] for pile in piles(table, "bank")] == [[gems]] * 5
    assert len(table.on(table.at("treasury")[0], "gold")) == 4


def test_refill_fills_each_gap_in_the_market_from_its_own_tier():
    session = seated("tiered_market", 2)
    before = session.setup()
    for spot, x in ((1, -38), (10, 38)):
        session.move(before.at("market")[spot], (x, 15))

    after = press(session, "Refill")

    expected = [card.guid for card in before.at("market")]
    expected[1], expected[10] = (piles(before, "decks")[row][-1].guid for row in (0, 2))
    assert [card.guid for card in after.at("market")] == expected


@pytest.mark.parametrize(("players", "lands"), [(2, 8), (3, 12), (4, 12)])
def test_ten_whole_piles_lie_by_cost_and_each_player_has_a_deck(players, lands):
    runs = tables("kingdom_piles", players, 4)

    assert any(table.pieces("kingdom", type="land") for table in runs)
    assert len({frozenset(tally(table.at("market"))) for table in runs}) == 4
    for table in runs:
        market = piles(table, "market")
        costs = [pile[0].fields["cost"] for pile in market]
        assert (len(costs), costs) == (10, sorted(costs))
        for pile in market:
            assert tally(pile) == {pile[0].name: lands if pile[0].fields["type"] == "land" else 10}
        assert tally(table.pieces("basics", seat=None)) == {
            "Penny": 60 - 7 * players,
            "Shilling": 40,
            "Crown": 30,
            **dict.fromkeys(("Cottage", "Manor", "County"), lands),
            "Blight": 10 * (players - 1),
        }
        for color in table.players:
            assert tally(table.hand(color) + table.at("deck", color)) == {"Penny": 7, "Cottage": 3}
            assert len(table.hand(color)) == 5


@pytest.mark.parametrize(("choice", "sets"), [("no", {"base"}), ("yes", {"base", "seaboard"})])
def test_the_expansion_joins_the_draw_only_when_it_is_switched_on(choice, sets):
    runs = tables("kingdom_piles", 2, 4, seaboard=choice)

    assert {card.fields["set"] for table in runs for card in table.at("market")} == sets


@pytest.mark.parametrize("players", [3, 4, 5, 6, 7])
def test_each_age_has_seven_cards_a_player_and_each_seat_its_own_area(players):
    (table,) = tables("ages_by_player_count", players, 1)

    assert tally(table.pieces("cards"), "age") == dict.fromkeys((1, 2, 3), 7 * players)
    assert max(tally(table.pieces("cards"), "min_players")) == players
    third = piles(table, "ages")[-1]
    assert tally(third, "type")["guild"] == players + 2
    assert tally(third[-players - 2 :], "type")["guild"] < players + 2, "they are shuffled in"
    for color in table.players:
        own = table.pieces(seat=color)
        assert tally(own, "component") == {"cards": 7, "monuments": 1, "coins": 3}


@pytest.mark.parametrize(
    ("side", "faces"), [("day", {"up"}), ("night", {"down"}), ("random", {"up", "down"})]
)
def test_monuments_lie_on_the_agreed_side_or_on_either(side, faces):
    runs = tables("ages_by_player_count", 7, side=side)

    assert {board.face for table in runs for board in table.pieces("monuments")} == faces


def test_the_button_deals_the_next_age_once_the_hands_are_empty():
    session = seated("ages_by_player_count", 3)
    table = session.setup()

    assert layout(press(session, "Deal the next age")) == layout(table)
    assert session.messages[-1].text.endswith("Play or discard every card in hand first.")
    for age in (2, 3, None):
        for color in table.players:
            for card in table.hand(color):
                session.move(card, (0, -9))
        table = press(session, "Deal the next age")
        hands = [tally(table.hand(color), "age") for color in table.players]
        assert hands == [{age: 7} if age else {}] * 3
    assert session.messages[-1].text.endswith("The third age was the last.")


@pytest.mark.parametrize("epidemics", [4, 5, 6])
@pytest.mark.parametrize(("players", "hand"), [(2, 4), (3, 3), (4, 2)])
def test_each_part_of_the_deck_holds_one_epidemic(players, hand, epidemics):
    depths = set()
    for table in tables("seeded_epidemic_deck", players, 3, epidemics=str(epidemics)):
        deck = [card.id == "epidemic" for card in reversed(table.at("deck"))]
        depths.add(deck.index(True))

        size, larger = divmod(53 - players * hand, epidemics)
        for part in range(epidemics):
            length = size + 1 + (part < larger)
            assert deck[:length].count(True) == 1
            del deck[:length]
        assert deck == []
        assert [len(table.hand(color)) for color in table.players] == [hand] * players
    assert len(depths) > 1


def test_cubes_go_to_the_cities_drawn_and_pawns_match_the_roles():
    for table in tables("seeded_epidemic_deck", 4, 4):
        cities = {city.id: city for city in table.pieces("cities")}

        drawn = table.at("infection_discard")
        assert [tally(table.on(cities[card.id], "cubes"), "colour") for card in drawn] == [
            {card.fields["colour"]: count}
            for card, count in zip(drawn, [3, 3, 3, 2, 2, 2, 1, 1, 1], strict=True)
        ]
        roles = [table.at("role", color)[0] for color in table.players]
        assert tally(table.on(cities["glenbury"], "pawns")) == tally(roles)
        held = [card for card in table.pieces("cards") if card.hand]
        assert table.first_player == max(held, key=lambda card: card.fields["population"]).hand


@pytest.mark.parametrize("players", [4, 5, 6, 7, 8])
def test_only_the_two_captains_see_the_key(players):
    (table,) = tables("word_grid", players, 1)

    (key,) = table.pieces("keys")
    assert {*table.players, "Grey"} - set(key.hidden_from) == {"Red", "Blue"}
    assert [piece for piece in table.pieces() if piece.hidden_from] == [key]
    assert [table.at("badge", color)[0].name for color in table.players] == [
        "Red captain",
        "Blue captain",
        *["Red guesser", "Blue guesser"] * 3,
    ][:players]


def test_the_key_lies_at_any_quarter_turn_and_decides_who_has_nine_covers():
    runs = tables("word_grid", 4, 16)

    assert {table.pieces("keys")[0].angle for table in runs} == {0, 90, 180, 270}
    assert {table.first_player for table in runs} == {"Red", "Blue"}
    for table in runs:
        cells = Counter(table.pieces("keys")[0].fields["cells"])
        assert [len(pile) for pile in piles(table, "piles")] == [cells[mark] for mark in "RBoX"]
        assert cells[table.first_player[0]] == 9
        assert len({(round(card.x_mm), round(card.y_mm)) for card in table.at("grid")}) == 25
        assert set(tally(table.at("grid"), "face")) == {"up", "down"}


def test_the_word_grid_is_refused_without_both_captains():
    colors = ["Red", "Orange", "Teal", "Pink"]
    session = seated("word_grid", colors)

    session.call("setup", {"players": colors})
    session.settle()

    assert "The captains sit in the Red and Blue seats." in session.messages[-1].text
    assert session.table().pieces() == []
