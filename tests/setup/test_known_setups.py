"""Setups in the manner of well-known games fit the language, with no Lua of their own."""

import re
from collections import Counter
from pathlib import Path

import pytest

LAYOUTS = """
layouts:
  card: {size: [60, 90], layers: []}
  square: {size: [45, 45], layers: []}
"""
COLOURS = "[White, Red, Green, Blue]"


@pytest.fixture
def known(mod):
    def build(components, text, players="[2, 3, 4]"):
        listed = "".join(f"\n  {line}" for line in components)
        return mod(text, f"{LAYOUTS}components:{listed}\n", players)

    return build


def play(session, label):
    session.click(label)
    session.settle()
    assert not session.call("setupStatus").get("problem")
    return session.table()


def test_land_tiles_in_even_stacks_after_a_river(known):
    game = known(
        [
            "land: {kind: tile, face: square, items: [{id: start}, {id: field, count: 71}]}",
            "river: {kind: tile, face: square, "
            "items: [{id: source}, {id: bend, count: 10}, {id: lake}]}",
            f"followers: {{kind: piece, combine: {{colour: {COLOURS}}}, defaults: {{count: 8}}}}",
        ],
        """
        places:
          middle: [0, 0]
          stacks: {at: [-400, 0], row: 4, step: 60, face: down}
          stream: {at: [-400, 100], face: down}
          track: {at: [400, 0], kind: spread}
          stock: off_table
          reserve: {per: seat, at: [0, -80], kind: spread}
        setup:
          options: {river: [no, yes]}
          steps:
            - if: options.river
              do:
                - {take: 1, from: river, where: "it.id == 'source'", to: middle}
                - {take: 1, from: river, where: "it.id == 'lake'", to: stream}
                - {take: all, from: river, to: stream}
              else: [{take: 1, from: land, where: "it.id == 'start'", to: middle}]
            - {take: all, from: land, to: stock}
            - each: part
              in: split(stock, 4)
              do: [{take: all, from: part, to: "stacks[loop.index0]"}]
            - {deal: 8, from: followers, to: seat.reserve, match: colour}
            - {deal: 1, from: seat.reserve, to: track}
        """,
    )

    plain, wet = game.table(3), game.table(2, river="yes")

    assert list(Counter(tile.spot for tile in plain.at("stacks")).values()) == [18, 18, 18, 17]
    assert [tile.id for tile in wet.at("stream")] == ["lake"] + ["bend"] * 10
    assert sorted(f.fields["colour"] for f in plain.at("track")) == ["Green", "Red", "White"]


def test_factories_in_a_ring_refilled_each_round_from_a_bag_and_its_discards(known):
    game = known(
        [
            "tiles: {kind: piece, combine: {hue: [a, b, c, d, e]}, defaults: {count: 6}}",
            "factories: {kind: piece, outline: circle, size: [70, 70], thickness: 2, "
            "items: [{id: factory, count: 9}], places: {top: {kind: spread, area: [24, 24]}}}",
        ],
        """
        places:
          circle: {ring: 2 * players + 1, radius: 150}
          sack: {at: [400, 0], kind: bag}
          lid: {at: [500, 0], kind: bag}
        setup:
          steps:
            - {take: fill, from: factories, to: circle, lock: true}
            - {take: all, from: tiles, to: sack}
            - {take: 1, from: sack, to: lid}
            - {run: next_round}
          buttons:
            next_round:
              - each: factory
                in: pieces(circle)
                do:
                  - {need: not factory.top, say: Empty the factories first.}
                  - each: draw
                    in: range(4)
                    do:
                      - {if: not sack, take: all, from: lid, to: sack}
                      - {if: sack, take: 1, from: sack, to: factory}
        """,
        "[2, 3]",
    )
    session = game.session()
    table = session.setup()
    assert len(game.table(3).pieces("factories")) == 7

    session.click("Next round")
    assert "Empty the factories first." in session.messages[-1].text
    for tile in table.pieces("tiles"):
        if not tile.container:
            session.merge(tile, table.at("lid")[0])
    table = play(session, "Next round")

    assert [len(table.on(factory)) for factory in table.pieces("factories")] == [4] * 5
    assert len(table.at("sack")) == 10


def test_goal_tiles_on_random_sides_food_dice_and_one_of_each_food(known):
    game = known(
        [
            "birds: {kind: card, face: card, items: [{id: bird, count: 40}]}",
            "automa: {kind: card, face: card, items: [{id: move, count: 5}]}",
            "goals: {kind: tile, face: square, combine: {goal: [1, 2, 3, 4, 5, 6, 7, 8]}}",
            "dice: {kind: stock, stock: d6, items: [{id: die, count: 5}]}",
            "food: {kind: piece, supply: endless, combine: {sort: [a, b, c, d, e]}}",
        ],
        """
        places:
          deck: {at: [-200, 0], face: down}
          tray: {row: 3, step: 70}
          rounds: {at: [0, -120], row: 4, step: 50}
          feeder: {at: [250, 0], kind: spread}
          rival: {at: [0, 150], face: down}
          larder: {per: seat, at: [0, -80], kind: spread}
        setup:
          steps:
            - {take: all, from: birds, to: deck}
            - {take: fill, from: deck, to: tray}
            - {take: all, from: dice, to: feeder}
            - {roll: feeder}
            - {take: fill, from: goals, to: rounds, face: random}
            - {deal: 5, from: deck}
            - {deal: all, from: food, to: seat.larder}
            - {if: players == 1, take: all, from: automa, to: rival}
            - {first_player: random}
        """,
        "[1, 2, 3, 4, 5]",
    )

    solo, full = game.table(1), game.table(5, seed=1)

    assert (len(solo.at("rival")), len(full.at("rival")), len(full.at("deck"))) == (5, 0, 12)
    assert {goal.face for goal in solo.at("rounds") + full.at("rounds")} == {"up", "down"}
    assert sorted(food.id for food in full.at("larder", "Blue")) == list("abcde")


def test_a_display_that_is_discarded_while_it_shows_three_wild_cards(known):
    game = known(
        ["trains: {kind: card, face: card, items: [{id: car, count: 70}, {id: wild, count: 40}]}"],
        """
        places: {deck: {at: [-300, 0], face: down}, shown: {row: 5, step: 70}, discard: [300, 0]}
        setup:
          steps:
            - {take: all, from: trains, to: deck}
            - {deal: 4, from: deck}
            - {take: fill, from: deck, to: shown}
            - while: count(shown, id='wild') >= 3
              do: [{take: all, from: shown, to: discard}, {take: fill, from: deck, to: shown}]
        """,
    )

    tables = [game.table(seed=seed) for seed in range(10)]

    assert all(len(table.pieces(place="shown", id="wild")) < 3 for table in tables)
    assert {len(table.at("discard")) for table in tables} >= {0, 5}


def test_rounds_that_gather_the_cards_and_keep_the_tokens_won(known):
    game = known(
        [
            "court: {kind: card, face: card, items: [{id: guard, count: 15}, {id: heir}]}",
            "favours: {kind: piece, items: [{id: favour, count: 13}]}",
        ],
        """
        places:
          deck: {face: down}
          hidden: {at: [-100, 0], face: down}
          open: {at: [200, 0], row: 3, step: 70}
          pool: {at: [0, 150], kind: spread}
        setup:
          steps:
            - {take: all, from: court, to: deck}
            - {take: all, from: favours, to: pool}
            - {run: new_round}
          buttons:
            new_round:
              - {take: all, from: in_play(court), to: deck}
              - {shuffle: deck}
              - {take: 1, from: deck, to: hidden}
              - {if: players == 2, take: 3, from: deck, to: open}
              - {deal: 1, from: deck}
        """,
    )
    session = game.session()
    table = session.setup()
    session.move(table.hand("Red")[0], (-10, -15))
    won = session.move(table.at("pool")[0], (12, -20))

    table = play(session, "New round")

    assert [len(table.at(place)) for place in ("deck", "hidden", "open")] == [10, 1, 3]
    assert [len(table.hand(seat)) for seat in ("White", "Red")] == [1, 1]
    assert table.pieces(guid=won)[0].position[0] == pytest.approx(12)


def test_island_boards_by_player_count_with_printed_pieces_and_layered_decks(known):
    game = known(
        [
            "islands: {kind: piece, size: [200, 120], thickness: 2, "
            "places: {lands: {spots: it.lands}},"
            " combine: {letter: [a, b, c, d]},"
            " defaults: {lands: [{at: [-50, 0], towns: 1}, {at: [50, 0], towns: 2}]}}",
            "towns: {kind: piece, supply: endless, items: [{id: town}]}",
            "fear: {kind: card, face: card, "
            "items: [{id: fear, count: 15}, {id: divider, count: 2}]}",
            "invaders: {kind: card, face: card, items: "
            "[{id: a, stage: 1, count: 4}, {id: b, stage: 2, count: 5}, "
            "{id: c, stage: 3, count: 6}]}",
        ],
        """
        places:
          island:
            spots:
              1: [[0, 0]]
              2: [[0, -60], {at: [0, 60], angle: 180}]
              3-4: [[-100, -60], [100, -60], [-100, 60], {at: [100, 60], if: players == 4}]
          dread: {at: [-400, 0], face: down}
          invasion: {at: [400, 0], face: down}
        setup:
          options: {level: [0, 1]}
          steps:
            - {take: players, from: islands, to: island, lock: true, as: boards}
            - each: board
              in: boards
              do: [{each: land, in: board.lands, do: [{take: land.towns, from: towns, to: land}]}]
            - each: size
              in: "[[3, 3, 3], [3, 4, 4]][options.level]"
              do:
                - if: loop.index > 1
                  take: 1
                  from: fear
                  where: it.id == 'divider'
                  to: dread
                  under: true
                - {take: size, from: fear, where: "it.id == 'fear'", to: dread, under: true}
            - each: stage
              in: [3, 2, 1]
              do: [{take: stage + 2, from: invaders, where: it.stage == stage, to: invasion}]
        """,
        "[1, 2, 3, 4]",
    )

    table = game.table(3, level="1")

    assert [len(table.on(board)) for board in table.pieces("islands")] == [3, 3, 3]
    assert "".join(card.id[0] for card in table.at("dread")) == "ffffdffffdfff"
    assert "".join(card.id for card in table.at("invasion")) == "cccccbbbbaaa"
    assert len(game.table(1).pieces("towns")) == 3


def test_red_numbers_on_hexes_never_touch(known):
    game = known(
        [
            "hexes: {kind: piece, outline: hexagon, size: [60, 69.28], thickness: 2, "
            "items: [{id: land, count: 7}]}",
            "numbers: {kind: piece, items: [{id: red, count: 3}, {id: black, count: 4}]}",
        ],
        """
        places: {island: {hexes: [2, 3, 2], step: 60}}
        setup:
          steps:
            - {take: fill, from: hexes, to: island, as: land}
            - retry: 500
              until: touching(laid, id='red') == 0
              do: [{take: all, from: numbers, to: land, as: laid}]
        """,
    )

    for seed in range(4):
        table = game.table(seed=seed)
        red = [table.under(number)[0] for number in table.pieces("numbers", id="red")]
        assert not [hex for hex in red for other in table.neighbours(hex) if other in red]


def test_the_example_of_the_manual_works_as_it_stands(project):
    manual = (Path(__file__).parents[2] / "docs" / "setup.md").read_text("utf-8")
    project.write("game.yaml", re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[0])

    result = project.run("simulate", ".", "--players", 3, "--option", "goods=common")

    assert result.exit_code == 0, result.stderr
    assert re.search(r"display +4 goods \(salt\)", result.stdout)
