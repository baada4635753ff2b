"""Reef's setup, judged on the simulated table for both rule sets and every player count."""

from collections import Counter

import pytest

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import Report
from tts_builder.load import load_project
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import simulate_runs
from tts_builder.simulator.session import Session

COLORS = ("yellow", "blue", "orange", "purple")
DISPLAY = {"summary": 4, "published": 3}


@pytest.fixture(scope="module")
def draft():
    return draft_save(load_project("reef", Report()))


def runs(draft, players, rules, seeds):
    options = {"rules": rules}
    return list(
        simulate_runs(
            draft.save, players=players, seeds=seeds, options=options, read_asset=draft.read_asset
        )
    )


@pytest.fixture(scope="module", params=[2, 3, 4])
def players(request):
    return request.param


@pytest.fixture(scope="module")
def summary(draft, players):
    return runs(draft, players, "summary", range(3))


@pytest.fixture(scope="module")
def published(draft, players):
    return runs(draft, players, "published", range(3))


@pytest.fixture
def tables(summary, published):
    return summary + published


def seated(draft, players):
    return Session(draft.save, players=players, read_asset=draft.read_asset)


def ids(pieces):
    return Counter(piece.id for piece in pieces)


def each_color(count):
    return Counter(dict.fromkeys(COLORS, count))


def test_the_summary_rules_are_the_default(draft):
    table = seated(draft, 2).setup()

    assert len(table.pieces("main_board")) == 1
    assert len(table.at("display")) == 4


@pytest.mark.parametrize("colors", [["White"], ["White", "Red", "Green", "Blue", "Pink"]])
def test_other_player_counts_are_refused_and_nothing_moves(draft, colors):
    session = seated(draft, 2)
    before = session.setup(seed=1).to_json()["pieces"]

    session.call("setup", {"players": colors, "seed": 2})
    session.settle()

    assert session.call("setupStatus")["problem"]
    assert session.table().to_json()["pieces"] == before


def test_the_tables_pass_the_built_in_checks_and_the_games_own(tables):
    assert [fault for table in tables for fault in check_table(table)] == []


def test_each_player_has_a_board_two_cards_in_hand_and_the_aid_for_the_rules(tables, players):
    for table in tables:
        assert len(table.pieces("player_boards")) == len(table.players) == players
        for seat in table.players:
            assert [board.face for board in table.pieces("player_boards", seat=seat)] == ["up"]
            assert [piece.component for piece in table.hand(seat)] == ["cards"] * 2
            assert ids(table.pieces("player_aids", seat=seat)) == {table.options["rules"]: 1}


def test_the_display_has_one_face_up_card_a_space(tables):
    for table in tables:
        shown = [(card.spot, card.face) for card in table.at("display")]
        assert shown == [(spot, "up") for spot in range(DISPLAY[table.options["rules"]])]


def test_the_deck_holds_every_other_card_once(tables, players):
    for table in tables:
        rules, deck = table.options["rules"], table.at("deck")
        assert len(deck) == 60 - 2 * players - DISPLAY[rules]
        assert {card.face for card in deck} == {"down" if rules == "summary" else "up"}
        assert len({card.container for card in deck}) == 1
        assert list(ids(table.pieces("cards")).values()) == [1] * 60


def test_each_supply_is_of_one_colour_and_the_points_never_run_out(tables):
    for table in tables:
        assert {(piece.spot, piece.id) for piece in table.at("supply")} == set(enumerate(COLORS))
        from_the_left = sorted(table.supplies, key=lambda token: token.x_mm)
        assert [token.fields["value"] for token in from_the_left] == [1, 3, 5, 10, 20]


def test_summary_gives_a_reserve_beside_an_empty_board(summary, players):
    for table in summary:
        for seat in table.players:
            (board,) = table.pieces("player_boards", seat=seat)
            assert table.on(board) == []
            assert ids(table.pieces("coral", seat=seat)) == each_color(3)
            assert len({(piece.spot, piece.id) for piece in table.at("reserve", seat)}) == 4
        assert ids(table.at("supply")) == each_color(28 - 3 * players)
        assert table.pieces("points") == []


def test_summary_lays_the_common_pieces_on_the_main_board(summary):
    for table in summary:
        (board,) = table.pieces("main_board")
        common = table.at("deck") + table.at("display") + table.at("supply")
        assert (board.x_mm, board.y_mm) == pytest.approx((0, 0), abs=0.1)
        assert {piece.guid for piece in table.on(board)} >= {piece.guid for piece in common}


def test_published_starts_each_reef_on_its_central_spaces(published, players):
    for table in published:
        for board in table.pieces("player_boards"):
            coral = table.on(board, "coral")
            offsets = {(round(c.x_mm - board.x_mm), round(c.y_mm - board.y_mm)) for c in coral}
            assert ids(coral) == each_color(1)
            assert offsets == {(-18, -18), (18, -18), (-18, 18), (18, 18)}
            assert ids(table.pieces("points", seat=board.seat)) == {"one": 3}
        assert ids(table.at("supply")) == each_color({2: 18, 3: 24, 4: 28}[players] - players)
        assert table.pieces("main_board") == []


def test_published_lets_the_starfish_start(published):
    for table in published:
        assert [b.seat for b in table.pieces("player_boards", id="starfish")] == [
            table.first_player
        ]


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    return sum(count**2 / expected for count in counts.values()) - expected * cells


@pytest.mark.parametrize("rules", DISPLAY)
def test_every_card_is_as_likely_anywhere_and_every_player_to_start(draft, rules):
    tables = runs(draft, 2, rules, range(40))
    spread = Counter()
    for table in tables:
        cards = [*table.hand("White"), *table.hand("Red"), *table.at("display"), *table.at("deck")]
        spread.update((card.id, position // 10) for position, card in enumerate(cards))

    # Chance passes these limits, for 295 degrees of freedom and for 1, less than once in 1,000.
    assert chi_squared(spread, 60 * 6) < 385
    assert chi_squared(Counter(table.first_player for table in tables), 2) < 10.9


def refill(session):
    session.click("Refill display")
    session.settle()
    return session.table()


@pytest.mark.parametrize("rules", DISPLAY)
def test_refill_fills_the_gap_and_adds_a_point_under_the_summary_rules_only(draft, rules):
    session = seated(draft, 3)
    start = session.setup(seed=5, options={"rules": rules})
    display, deck = start.at("display"), start.at("deck")
    session.take(start.supplies[0].container, display[0].position[::2])
    session.draw(display[1], "Red")
    session.settle()
    before = session.table()

    table = refill(session)

    shown = [(card.id, card.face) for card in table.pieces("cards", place="display")]
    assert sorted(shown) == sorted((c.id, "up") for c in [display[0], deck[-1], *display[2:]])
    assert [card.spot for card in table.pieces("cards", id=deck[-1].id)] == [1]
    assert [card.id for card in table.at("deck")] == [card.id for card in deck[:-1]]
    assert len(table.hand("Red")) == 3
    lying = [(piece.guid, piece.position) for piece in table.pieces("coral")]
    assert lying == [(piece.guid, piece.position) for piece in before.pieces("coral")]
    added = rules == "summary"
    assert ids(table.on(table.pieces("cards", id=display[0].id)[0])) == {"one": 1 + added}
    assert len(table.pieces("points")) == len(before.pieces("points")) + added


@pytest.mark.parametrize("rules", DISPLAY)
def test_refill_leaves_a_full_display_alone(draft, rules):
    session = seated(draft, 2)
    before = session.setup(options={"rules": rules}).to_json()["pieces"]

    assert refill(session).to_json()["pieces"] == before
    assert "The display is full." in session.messages[-1].text


def test_refill_deals_the_deck_to_its_last_card_and_then_says_that_the_game_ends(draft):
    session = seated(draft, 4)
    table = session.setup(options={"rules": "published"})
    sizes = []
    for _ in range(18):
        for card in table.at("display"):
            session.delete(card)
        table = refill(session)
        sizes.append(len(table.at("display")))

    assert sizes == [3] * 16 + [1, 0]
    assert "The deck has run out." in session.messages[-1].text


def test_reset_clears_tokens_that_players_took(draft):
    session = seated(draft, 2)
    table = session.setup()
    session.take(table.supplies[0].container, (0, -20))
    session.settle()
    assert len(session.table().pieces("points")) == 1

    session.call("reset")
    session.settle()

    assert session.table().pieces() == []


def test_refill_deals_beneath_a_token_that_was_left_on_an_empty_space(draft):
    session = seated(draft, 2)
    start = session.setup(seed=2)
    taken = start.at("display")[2]
    session.draw(taken, "White")
    session.take(start.supplies[0].container, taken.position[::2])

    table = refill(session)

    (dealt,) = table.pieces("cards", place="display", spot=2)
    assert (dealt.id, dealt.face) == (start.at("deck")[-1].id, "up")
    assert ids(table.on(dealt)) == {"one": 1}
