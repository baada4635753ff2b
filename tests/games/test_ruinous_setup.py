"""The table that the shipped Lua lays, judged against the game's rules on hundreds of seeds."""

import json
import math
from collections import Counter
from itertools import combinations, product

import pytest
from support import run_cli

from tts_builder.simulator.running import simulate, simulate_runs
from tts_builder.simulator.session import Session

COLOURS = ["White", "Red", "Green", "Blue"]
SIDE, DEPTH = 180, 120
CLOSE_MM = 0.1
BEGINNER_KINDS = {
    "book_of_retrospect",
    "bullet_of_wrath",
    "crown_of_pride",
    "door_of_heartbeats",
    "feather_of_longing",
    "harp_of_serenity",
    "lantern_of_hope",
    "sword_of_courage",
}


def towards(bearing, outwards, along=0.0):
    """A point `outwards` from the centre at this bearing, and then `along` clockwise."""
    sin, cos = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
    return outwards * sin + along * cos, -outwards * cos + along * sin


CORNERS = [towards(60 * corner - 90, SIDE) for corner in range(6)]


def ring_outline(position):
    """Half of the trapezoid on an edge of the hexagon. Even positions are its left half."""
    bearing, hand = 60 * (position // 2) - 60, 1 if position % 2 else -1
    apothem = SIDE * math.sqrt(3) / 2
    corners = [(0, 0), (SIDE / 2, 0), (SIDE / 2 + DEPTH / math.sqrt(3), DEPTH), (0, DEPTH)]
    return [towards(bearing, apothem + out, hand * along) for along, out in corners]


RING = [ring_outline(position) for position in range(12)]


def has_outline(piece, corners):
    return len(piece.outline_mm) == len(corners) and all(
        any(math.dist(corner, point) < CLOSE_MM for point in piece.outline_mm) for corner in corners
    )


def reaches(outline, other):
    """For each edge of a convex outline, how far inside it the points of `other` lie."""
    edges = list(zip(outline, [*outline[1:], outline[0]], strict=True))
    turn = math.copysign(1, sum(ax * by - bx * ay for (ax, ay), (bx, by) in edges))
    for (ax, ay), (bx, by) in edges:
        length = turn * math.hypot(bx - ax, by - ay)
        yield [((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / length for x, y in other]


def lies_within(piece, host):
    return all(min(depths) > 0 for depths in reaches(host.outline_mm, piece.outline_mm))


def overlap(one, other):
    return all(
        max(depths) > CLOSE_MM
        for a, b in ((one, other), (other, one))
        for depths in reaches(a.outline_mm, b.outline_mm)
    )


def tiles(table):
    return table.pieces("exclusive_tiles") + table.pieces("wedges")


def ring(table):
    """The tiles at each of the twelve positions, found by their shape alone."""
    laid = tiles(table)
    return [[tile for tile in laid if has_outline(tile, outline)] for outline in RING]


def start_corner(table):
    (card,) = table.pieces("start")
    bearing = math.degrees(math.atan2(card.x_mm, -card.y_mm))
    return round((bearing + 90) / 60, 2) % 6


def census(pieces):
    return Counter((piece.component, piece.id) for piece in pieces if piece.component != "wishes")


@pytest.fixture(scope="module")
def tables(ruinous_save):
    """Every player count with every choice of options, and most seeds for the defaults."""
    result = []
    choices = product(["random", "beginner"], ["random", "beginner"], ["standard", "expert"])
    for choice, players in product(choices, [3, 4]):
        options = dict(zip(["boards", "ego", "opening"], choice, strict=True))
        runs = 65 if choice == ("random", "random", "standard") else 5
        seeds = range(len(result), len(result) + runs)
        result += simulate_runs(ruinous_save, players=players, seeds=seeds, options=options)
    assert len(result) == 200
    return result


@pytest.fixture(scope="module")
def box():
    listing = json.loads(run_cli("list", "ruinous", "--json").stdout)
    return Counter(
        {
            (component["name"], item["id"]): item["count"]
            for component in listing["components"]
            for item in component["items"]
            if component["name"] != "wishes"
        }
    )


def on_every_table(check):
    """Make a test of a check on one table. A failure names the run."""

    def test(tables):
        for table in tables:
            try:
                check(table)
            except Exception as error:
                error.add_note(f"seed {table.seed}, {len(table.players)} players, {table.options}")
                raise

    return test


@pytest.mark.parametrize("players", [1, 2, 5])
def test_another_player_count_is_refused_and_moves_nothing(ruinous_save, players):
    session = Session(ruinous_save, players=4)
    before = session.setup(seed=1).to_json()["pieces"]
    heard = len(session.messages)

    session.call("setup", {"players": [*COLOURS, "Orange"][:players], "seed": 2})
    session.settle()

    assert session.table().to_json()["pieces"] == before
    (refusal,) = session.messages[heard:]
    assert "3" in refusal.text and "4" in refusal.text


@on_every_table
def test_two_different_boards_abut_to_make_the_hexagon(table):
    north, south = sorted(table.pieces("boards"), key=lambda board: board.y_mm)

    assert north.id != south.id
    assert (north.face, south.face) == ("up", "up")
    assert (north.angle - south.angle) % 360 == pytest.approx(180)
    assert has_outline(north, CORNERS[:4])
    assert has_outline(south, [*CORNERS[3:], CORNERS[0]])


@on_every_table
def test_each_ring_position_is_filled_exactly_by_one_tile_of_its_hand(table):
    found = [[(tile.fields["hand"], tile.face) for tile in spot] for spot in ring(table)]

    assert found == [[("left", "up")], [("right", "up")]] * 6
    assert len(tiles(table)) == 12


@on_every_table
def test_boards_and_tiles_lie_level_and_do_not_overlap(table):
    city = table.pieces("boards") + tiles(table)
    heights = [piece.position[1] for piece in city]

    assert max(heights) - min(heights) < 0.01
    assert not [(a.id, b.id) for a, b in combinations(city, 2) if overlap(a, b)]


@on_every_table
def test_the_exclusive_tiles_are_those_of_the_boards_and_wedges_fill_the_rest(table):
    exclusive = table.pieces("exclusive_tiles")
    left = sum(tile.fields["hand"] == "left" for tile in exclusive)

    assert sorted(tile.fields["board"] for tile in exclusive) == sorted(
        board.id for board in table.pieces("boards")
    )
    hands = Counter(wedge.fields["hand"] for wedge in table.pieces("wedges"))
    assert hands == {"left": 6 - left, "right": 4 + left}


@on_every_table
def test_the_ego_cards_are_four_gears_and_eight_whole_kinds(table):
    kinds = Counter(card.id for card in table.pieces("ego"))

    assert kinds.pop("gear_of_will") == 4
    assert list(kinds.values()) == [2] * 8


@on_every_table
def test_each_wedge_wholly_holds_a_hidden_card_under_a_shown_one(table):
    cards = sorted(table.pieces("ego"), key=lambda card: card.position[1])

    assert len(cards) == 20  # So none is left for an exclusive tile or a draw pile.
    for wedge in table.pieces("wedges"):
        pile = [card for card in cards if lies_within(card, wedge)]
        assert [card.face for card in pile] == ["down", "up"]
        assert wedge.position[1] < pile[0].position[1] < pile[1].position[1]


@on_every_table
def test_nothing_but_ego_cards_lies_on_the_city(table):
    assert [table.on(piece) for piece in table.pieces("boards")] == [[], []]
    assert [table.on(piece) for piece in table.pieces("exclusive_tiles")] == [[], []]
    outer_radius = SIDE + DEPTH * 2 / math.sqrt(3)
    for piece in table.pieces():
        if piece.component not in ("boards", "exclusive_tiles", "wedges", "ego"):
            assert min(math.hypot(*point) for point in piece.outline_mm) > outer_radius


@on_every_table
def test_the_start_card_is_at_a_corner_with_the_side_for_the_player_count_up(table):
    (card,) = table.pieces("start")

    assert start_corner(table) in range(6)
    assert math.hypot(card.x_mm, card.y_mm) < 380
    assert card.face == {3: "up", 4: "down"}[len(table.players)]


@on_every_table
def test_the_shards_are_one_pile_beside_the_start_card(table):
    (card,) = table.pieces("start")
    shards = table.pieces("shards")

    assert len(shards) == {3: 12, 4: 14}[len(table.players)]
    assert len({shard.container for shard in shards}) == 1
    assert math.dist((card.x_mm, card.y_mm), (shards[0].x_mm, shards[0].y_mm)) < 80
    assert not overlap(card, shards[0])


@on_every_table
def test_all_fate_markers_are_in_the_common_pool(table):
    places = [(marker.place, marker.seat) for marker in table.pieces("fate")]

    assert places == [("fate_pool", None)] * {3: 24, 4: 28}[len(table.players)]


@on_every_table
def test_each_player_has_their_own_colour_of_pieces_and_nothing_else(table):
    for colour in table.players:
        own = table.pieces(seat=colour)
        marker = {("first_marker", "first_marker"): 1} if colour == table.first_player else {}
        assert census(own) == marker | {
            ("dice", colour.lower()): 1,
            ("resonance", colour.lower()): 10,
            ("starting", "reverse"): 1,
            ("starting", "shift"): 1,
            ("aids", "aid"): 1,
        }


@on_every_table
def test_starting_cards_lie_face_up_and_upright_for_their_owner(table):
    for card in table.pieces("starting"):
        assert card.face == "up"
        assert math.cos(math.radians(card.angle)) == pytest.approx(1 if card.y_mm > 0 else -1)


@on_every_table
def test_each_player_has_two_wishes_on_each_card_and_six_free(table):
    for colour in table.players:
        wishes = table.pieces("wishes", seat=colour)
        cards = table.pieces("starting", seat=colour)
        assert len(wishes) == 10
        assert [sum(lies_within(wish, card) for wish in wishes) for card in cards] == [2, 2]
    assert len(table.pieces("wishes")) == 10 * len(table.players)
    assert [sample.component for sample in table.supplies] == ["wishes"]


@on_every_table
def test_one_player_is_first_and_the_seats_run_clockwise(table):
    dice = [table.pieces("dice", seat=colour)[0] for colour in table.players]
    bearings = [math.degrees(math.atan2(die.x_mm, -die.y_mm)) for die in dice]
    turned = [(bearing - bearings[0]) % 360 for bearing in bearings]

    assert list(table.players) == COLOURS[: len(table.players)]
    assert table.first_player in table.players
    assert turned == sorted(turned)


def test_dice_are_rolled_in_the_standard_opening_only(tables):
    shown = {"standard": Counter(), "expert": Counter()}
    for table in tables:
        shown[table.options["opening"]].update(int(die.value) for die in table.pieces("dice"))

    assert set(shown["standard"]) == {3, 4, 5, 6, 7, 8}
    assert len(shown["expert"]) == 1


@on_every_table
def test_exactly_the_unused_pieces_are_out_of_play(table):
    spare = {"shards": 2, "fate": 4, "dice": 1, "resonance": 10, "starting": 2, "aids": 1}
    unused = {"boards": 4, "exclusive_tiles": 4, "ego": 20, "wedges": 2}
    kinds = Counter(piece.id for piece in table.leftovers if piece.component == "ego")

    out = Counter(piece.component for piece in table.leftovers)
    assert out == unused | (spare if len(table.players) == 3 else {})
    assert list(kinds.values()) == [2] * 10


def test_what_is_in_play_and_out_of_play_makes_up_the_box(tables, box):
    for table in tables:
        assert census(table.pieces()) + census(table.leftovers) == box, table.seed


def test_each_beginner_option_gives_its_preset_and_leaves_the_other_choice_to_chance(tables):
    boards, kinds = {}, {}
    for table in tables:
        choice = table.options["boards"], table.options["ego"]
        boards.setdefault(choice, set()).add(frozenset(b.id for b in table.pieces("boards")))
        kinds.setdefault(choice, set()).add(frozenset(card.id for card in table.pieces("ego")))

    for other in ("random", "beginner"):
        assert boards["beginner", other] == {frozenset({"dream_ruins", "starfall_observatory"})}
        assert kinds[other, "beginner"] == {frozenset({"gear_of_will", *BEGINNER_KINDS})}
        assert len(boards["random", other]) > 5
        assert len(kinds[other, "random"]) > 15


def test_every_outcome_that_the_rules_allow_comes_up(tables):
    exclusive_positions = {
        position
        for table in tables
        for position, (tile,) in enumerate(ring(table))
        if tile.component == "exclusive_tiles"
    }

    assert len({frozenset(b.id for b in table.pieces("boards")) for table in tables}) == 15
    assert len({card.id for table in tables for card in table.pieces("ego", face="up")}) == 19
    assert {start_corner(table) for table in tables} == set(range(6))
    assert {table.first_player for table in tables} == set(COLOURS)
    assert exclusive_positions == set(range(12))


def test_a_seed_gives_the_same_table_even_over_a_game_in_progress(ruinous_save, box):
    session = Session(ruinous_save, players=4, seed=5)
    played = session.setup(players=COLOURS[:3], seed=1)
    session.draw(played.pieces("ego", face="up")[0], "Red")
    session.move(played.pieces("dice")[0], (0, 0))
    (bank,) = [thing for thing in played.save()["ObjectStates"] if "Infinite" in thing["Name"]]
    session.take(bank["GUID"], (5, 5))

    again = session.setup(players=COLOURS, seed=7)

    fresh = simulate(ruinous_save, players=4, seed=7)
    assert census(again.pieces()) + census(again.leftovers) == box
    assert again.to_json() == fresh.to_json()
