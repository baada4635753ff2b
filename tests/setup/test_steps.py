"""What each word of the language does to the table."""

import json
from collections import Counter

import pytest

PLACES = """
places:
  deck: {at: [-300, 0], face: down}
  pile: [-200, 0]
  row: {at: [100, 0], row: 4, step: 70}
  trays: {at: [0, 150], row: 3, step: 50, fields: {colour: [Green, Red, White]}}
  stock: off_table
  home: {per: seat, at: [0, -100]}
  purse: {per: seat, at: [150, -100], kind: spread}
"""
# The simulator accepts setHiddenFrom but keeps no record of it.
WATCH_HIDING = """
    local spawn, find = spawnObjectData, getObjectsWithTag
    local function watched(thing)
      local function record(seats)
        table.insert(hidings, { from = seats, wasFaceDown = thing.getRotation().z > 90 })
      end
      return setmetatable({ setHiddenFrom = record }, { __index = thing })
    end
    hidings = {}
    function spawnObjectData(wishes) return watched(spawn(wishes)) end
    function getObjectsWithTag(tag)
      return tag == "tts_builder_secret" and { watched(find(tag)[1]) } or find(tag)
    end
"""


@pytest.fixture
def steps(mod):
    def build(*lines, more=""):
        listed = "".join(f"\n    - {line}" for line in lines)
        return mod(f"{PLACES}setup:\n  {more}\n  steps:{listed}\n")

    return build


def ranks(pieces):
    return [piece.fields["rank"] for piece in pieces]


SUNS = "{take: all, from: cards, where: \"it.suit == 'sun'\", sort: rank, to: deck}"


def test_a_seed_gives_the_same_table_and_the_next_seed_another(steps):
    game = steps("{take: all, from: cards, to: deck}")

    first, again, other = ([p.id for p in game.table(seed=seed).at("deck")] for seed in (7, 7, 8))

    assert first == again != other


def test_the_generator_keeps_its_first_values(steps):
    table = steps("{take: 4, from: cards, to: row}").table(seed=1)

    assert [piece.id for piece in table.at("row")] == ["moon_5", "moon_4", "sun_5", "sun_4"]


@pytest.mark.parametrize("face", ["up", "down"])
def test_pieces_leave_the_top_of_a_pile_and_keep_their_order(steps, face):
    table = steps(SUNS, f"{{take: 3, from: deck, to: pile, face: {face}}}").table()

    assert ranks(table.at("pile")) == [3, 2, 1]
    assert ranks(table.at("deck")) == [6, 5, 4]
    assert {card.face for card in table.at("pile")} == {face}
    assert len({card.container for card in table.at("pile")}) == 1


def test_under_and_bottom_work_at_the_other_end(steps):
    game = steps(
        SUNS,
        "{take: 1, from: deck, to: pile}",
        "{take: 1, from: deck, to: pile, order: bottom, under: true}",
    )

    assert ranks(game.table().at("pile")) == [6, 1]


def test_order_takes_the_highest_and_sort_lays_them_out(steps):
    table = steps("{take: 4, from: cards, order: -rank, sort: suit, to: row}").table()

    assert sorted(ranks(table.at("row"))) == [5, 5, 6, 6]
    assert [card.fields["suit"] for card in table.at("row")] == ["moon", "moon", "sun", "sun"]


def test_kinds_go_whole_to_the_spot_that_matches(steps):
    table = steps("{take: all, by: id, copies: 2, from: cubes, to: trays, match: colour}").table()

    assert [(c.spot, c.id) for c in table.at("trays")] == [
        (spot, id) for spot, id in enumerate(["green", "red", "white"]) for _ in range(2)
    ]


def test_match_holds_for_every_piece_of_a_kind(steps):
    game = steps("{deal: all, by: component, from: cubes, to: seat.purse, match: colour}")

    assert [cube.id for cube in game.table().at("purse", "Red")] == ["red"] * 5


def test_each_seat_gets_its_own_colour_and_a_hand(steps):
    game = steps(
        "{deal: {2: 4, 3+: 3}, from: cubes, to: seat.purse, match: colour}",
        "{deal: players - 1, from: cards}",
    )

    table = game.table(players=3)

    for color in ("White", "Red", "Green"):
        assert [cube.fields["colour"] for cube in table.at("purse", color)] == [color] * 3
        assert [card.face for card in table.hand(color)] == ["up", "up"]


def test_an_endless_supply_never_runs_out(steps):
    table = steps("{deal: 25, from: coins, to: seat.purse}").table()

    assert len({coin.guid for coin in table.pieces("coins")}) == 50


def test_what_is_not_used_lies_in_the_leftovers(steps):
    game = steps("{take: 5, from: cards, to: stock}", SUNS, "{take: 2, from: deck, to: box}")

    table = game.table()

    assert len(table.pieces("cards")) + sum(p.component == "cards" for p in table.leftovers) == 12
    assert len(table.pieces("cards")) <= 4


def test_what_lies_on_a_piece_goes_with_it(steps):
    game = steps(
        "{take: 1, from: cards, to: pile, as: card}",
        "{take: 2, from: coins, to: card.corner}",
        "{take: 1, from: card, to: 'row[0]', turn: 90}",
    )

    table = game.table()

    [card] = table.pieces("cards")
    coins = table.on(card, "coins")
    assert [(round(c.x_mm - card.x_mm), round(c.y_mm - card.y_mm)) for c in coins] == [
        (30, -15)
    ] * 2


def test_a_card_rests_on_a_larger_piece_that_is_laid_later(mod):
    game = mod("""
        places: {middle: [0, 0], aside: [30, 0]}
        setup:
          steps:
            - {take: 1, from: cards, to: aside, lock: true}
            - {take: 1, from: mats, to: middle, lock: true}
    """)

    table = game.table()

    assert [piece.component for piece in table.on(table.pieces("mats")[0])] == ["cards"]
    assert all(piece.locked for piece in table.pieces())


def test_retry_undoes_a_try_that_fails(steps):
    game = steps(
        "{retry: 500, until: \"count(row, suit='sun') == 4\", do: "
        "[{take: 4, from: cards, to: row}, {take: 1, from: coins, to: pile}]}"
    )

    for seed in range(3):
        table = game.table(seed=seed)
        assert [card.fields["suit"] for card in table.at("row")] == ["sun"] * 4
        assert len(table.pieces("coins")) == 1


def test_retry_gives_up_and_names_its_step(steps):
    game = steps("{retry: 5, until: count(row) == 9, do: [{take: 4, from: cards, to: row}]}")

    message = game.failure()

    assert "gave up after 5 tries" in message and "setup.yaml:12" in message


def test_a_shortfall_says_how_many_are_left(steps):
    message = steps(SUNS, "{deal: 4, from: deck}").failure()

    assert "takes 4 from deck, but only 2 are left" in message


def test_the_last_free_spot_takes_only_one_piece(steps):
    game = steps("{take: 3, from: cards, to: row}", "{take: 2, from: cards, to: free(row)}")

    assert "needs 2 spots in row, but only 1 are free" in game.failure()


def test_an_endless_loop_is_stopped(steps):
    assert "gave up" in steps("{while: players > 0, do: [{shuffle: deck}]}").failure()


def test_options_can_be_switches_and_numbers(steps):
    game = steps(
        "{if: options.extra, do: [{take: options.size + 1, from: cards, to: deck}], "
        "else: [{take: 1, from: cards, to: pile}]}",
        more="options: {extra: [no, yes], size: [2, 5]}",
    )

    assert len(game.table().at("pile")) == 1
    assert len(game.table(extra="yes", size="5").at("deck")) == 6


def test_dice_show_every_side_and_turns_are_drawn_for_each_piece(steps):
    game = steps(
        "{take: 2, from: dice, to: trays, as: both}",
        "{roll: both}",
        "{take: 1, from: cards, to: pile, face: random, turn: '[0, 180] | random'}",
    )

    tables = [game.table(seed=seed) for seed in range(20)]

    assert {int(die.value) for table in tables for die in table.pieces("dice")} == {
        1,
        2,
        3,
        4,
        5,
        6,
    }
    cards = [table.pieces("cards")[0] for table in tables]
    assert len({(card.face, round(card.angle) % 360) for card in cards}) == 4


def test_the_holder_of_a_piece_goes_first_and_turn_order_follows(steps):
    game = steps(
        "{take: 1, from: mats, where: \"it.id == 'star'\", to: stock}",
        "{take: players - 1, from: mats, to: stock}",
        "{shuffle: stock}",
        "{deal: 1, from: stock, to: seat.home}",
        "{first_player: {has: star}}",
        "{each: seat, in: turn_order, do: [{take: loop.index, from: coins, to: seat.purse}]}",
    )

    tables = [game.table(players=3, seed=seed) for seed in range(9)]

    assert {table.first_player for table in tables} == {"White", "Red", "Green"}
    for table in tables:
        assert table.pieces("mats", id="star")[0].seat == table.first_player
        assert Counter(coin.seat for coin in table.pieces("coins"))[table.first_player] == 1


def test_a_name_from_a_skipped_step_is_empty_in_that_round(steps):
    game = steps(
        "{each: seat, in: seats, do: ["
        "{take: 1, from: cards, to: seat.home, as: gift, if: loop.index == 1}, "
        "{take: count(gift), from: coins, to: seat.purse}]}"
    )

    assert [coin.seat for coin in game.table().pieces("coins")] == ["White"]


def test_flip_turns_pieces_where_they_lie(steps):
    table = steps(SUNS, "{flip: top(deck)}").table()

    assert [card.face for card in table.at("deck")] == ["down"] * 5 + ["up"]


def test_a_need_that_fails_gives_the_designers_words(steps):
    game = steps("{need: players == 3, say: Three must play}", "{say: Good luck}", SUNS)

    assert "Three must play" in game.failure()
    assert "Good luck" in [message.text for message in game.table(players=3).messages]


def test_a_secret_is_hidden_from_all_but_its_seats_even_after_a_load(mod):
    game = mod("""
        places: {key: {seen_by: [Red]}}
        setup: {steps: [{take: 1, from: cards, to: key}]}
    """)
    session = game.session()
    session.run(WATCH_HIDING)

    [card] = session.setup().pieces("cards")
    session.call("onLoad", session.save()["LuaScriptState"])

    assert card.face == "up"
    hidings = session.run("return hidings")
    assert hidings[0]["wasFaceDown"] and not hidings[-1]["wasFaceDown"]
    for hiding in hidings:
        assert {"White", "Grey"} <= set(hiding["from"]) and "Red" not in hiding["from"]


def test_a_landscape_card_gives_nothing_away_until_it_lies_face_up(mod):
    pieces = """
        layouts:
          tall: {size: [60, 90], layers: []}
          wide: {size: [90, 60], layers: []}
        components:
          cards: {kind: card, face: tall, items: [{id: a, count: 3}, {id: b, face: wide, count: 2}]}
    """
    game = mod(
        """
        places: {shown: [-200, 0], deck: {face: down}}
        setup:
          steps:
            - {take: 1, from: cards, where: "it.id == 'b'", to: shown}
            - {take: all, from: cards, to: deck, sort: id}
        """,
        pieces,
    )

    def width(card):
        return round(max(x for x, _ in card.outline_mm) - min(x for x, _ in card.outline_mm))

    table = game.table()
    assert [width(card) for card in table.at("shown")] == [90]
    assert [width(card) for card in table.at("deck")] == [60] * 4
    assert "SidewaysCard" in json.dumps(table.save())


@pytest.mark.parametrize("count", [1, 2])
def test_as_on_a_deal_names_what_all_the_seats_got(mod, count):
    table = mod(f"""
        places:
          own: {{per: seat, at: [0, -100]}}
          rest: [0, 0]
        setup:
          steps:
            - {{deal: {count}, from: cards, to: seat.own, as: dealt}}
            - {{take: all, from: cards, to: rest}}
            - {{flip: dealt}}
    """).table(players=3)

    assert [card.face for card in table.at("own")] == ["down"] * 3 * count
    assert {card.face for card in table.at("rest")} == {"up"}
