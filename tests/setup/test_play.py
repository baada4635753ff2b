"""Buttons that know who pressed and on what, counters, messages, and pieces that glide."""

import json
import re

import pytest
from manual import ROOT
from playing import answer, ids, labels_on, press, said, waiting, xz

from tts_builder.diagnostics import InputError
from tts_builder.simulator.session import Session

MARKET = """
counters:
  round: {start: 1}
  gold: {per: seat, at: [-220, -120], start: {2: 5, 3: 4}, min: 0, max: 9}
places:
  deck: {at: [-220, 0], face: down}
  market: {row: 3, step: 75}
  discard: [300, 0]
  stall: {per: seat, at: [0, -120], kind: spread, area: [300, 100]}
setup:
  steps:
    - {take: all, from: cards, to: deck, order: rank}
    - {run: restock}
    - {deal: 1, from: deck}
  routines:
    restock: [{take: fill, from: deck, to: market}]
    pay:
      - {need: player.gold >= price, say: "{{ player }} lacks {{ price - player.gold }}."}
      - {set: player.gold, be: player.gold - price}
  buttons:
    buy:
      on: market
      show: [piece, menu, hotkey]
      do:
        - {run: pay, with: {price: piece.rank * 3}}
        - {take: 1, from: piece, to: player.stall}
        - {run: restock}
    drop: {on: player.hand, do: [{take: 1, from: piece, to: discard}]}
    next_round: {if: round < 2, do: [{set: round, be: round + 1}]}
    tithe: {per: seat, at: [200, -120], if: player.gold > 4, do: [{set: seat.gold, be: 0}]}
    splurge: [{set: player.gold, be: player.gold - 7}]
    slip: [{take: 1, from: deck, to: "market[7]"}]
    whisper: [{say: "{{ top(market).name }} and {{ 7 / 2 }}", to: player}]
"""


@pytest.fixture
def market(mod):
    session = mod(MARKET).session()
    session.setup()
    return session


def cheapest(session):
    return min(session.table().at("market"), key=lambda card: card.fields["rank"])


def test_a_button_on_a_piece_acts_for_the_one_who_pressed_and_is_announced(market):
    card = cheapest(market)

    messages = press(market, "buy", "Red", card)

    [bought] = market.table().at("stall", "Red")
    assert (bought.guid, bought.id) == (card.guid, card.id)
    assert market.call("gameCounters") == {"round": 1, "gold": {"White": 5, "Red": 2}}
    assert messages == [(f"Red: Buy ({card.name})", None)]


def test_a_refusal_tells_only_the_one_who_pressed_and_changes_nothing(market):
    press(market, "buy", "Red", cheapest(market))
    before = market.save()

    messages = press(market, "buy", "Red", cheapest(market))

    assert messages == [("Nothing was moved: Red lacks 1.", "Red")]
    assert market.save() == before


@pytest.mark.parametrize(
    ("button", "reason"),
    [("splurge", "Gold cannot be -2"), ("slip", "cannot do this"), ("buy", "not for that piece")],
)
def test_players_never_read_a_file_name_or_a_line(market, button, reason):
    text = said(market, button, "White", market.table().at("deck")[-1])

    assert reason in text and not re.search(r"yaml|:\d", text)


@pytest.mark.parametrize("color", ["Grey", "Green"])
def test_nobody_but_the_players_can_press(market, color):
    market.seat(color)

    market.click("Next round", color)
    market.press("Gold (Red) +1", color)
    market.settle()

    assert market.call("gameCounters") == {"round": 1, "gold": {"White": 5, "Red": 5}}


def test_buttons_follow_the_pieces_that_players_move_and_come_back_after_a_load(market):
    card, held = cheapest(market), market.table().hand("Red")[0]
    assert (labels_on(market, card.guid), labels_on(market, held.guid)) == (["Buy"], ["Drop"])

    market.move(card, (0, 10))
    market.move(held, xz(card))
    assert (labels_on(market, card.guid), labels_on(market, held.guid)) == ([], ["Buy"])

    market.reload()
    market.settle()
    assert (labels_on(market, card.guid), labels_on(market, held.guid)) == ([], ["Buy"])


def test_a_menu_item_and_a_hotkey_press_on_their_piece(mod):
    session = mod("""
        places: {row: {row: 2, step: 100}}
        setup:
          steps: [{take: 2, from: dice, to: row}]
          buttons:
            six: {on: dice, if: piece.rolled != 6, do: [{roll: piece, to: 6}]}
            one: {on: dice, show: hotkey, do: [{roll: piece, to: 1}]}
    """).session()
    session.setup()
    for _ in range(2):
        session.press("Six", "Red")
        session.settle()

    session.hover(session.table().at("row")[1], "Red")
    session.press("One", "Red")
    session.settle()

    assert [die.value for die in session.table().at("row")] == [6, 1]


def test_a_card_in_another_hand_cannot_be_pressed(market):
    assert "not for that piece" in said(market, "drop", "White", market.table().hand("Red")[0])


def test_a_button_shows_only_while_its_condition_holds(market):
    market.click("Next round", "Red")
    market.settle()

    assert not market.is_shown("Next round")
    assert "cannot be used now" in said(market, "next_round")


def test_a_seats_button_is_its_own_unless_the_seat_is_empty(market):
    market.press("Tithe (White)", "Red")
    assert market.messages[-1] == ("That button belongs to White.", "Red")

    market.leave("Red")
    market.press("Tithe (Red)", "White")
    market.settle()

    assert market.call("gameCounters")["gold"] == {"White": 5, "Red": 0}
    with pytest.raises(InputError, match="no button"):
        market.press("Tithe (Red)", "White")


def test_counters_are_clicked_or_typed_keep_their_bounds_and_outlast_a_load(market):
    market.press("Gold (Red) -1", "Red")
    assert market.messages[-1].text == "Red: Gold from 5 to 4"
    market.press("Gold (White)", "Red")
    market.confirm("12")
    market.reload()
    market.settle()

    assert market.call("gameCounters")["gold"] == {"White": 9, "Red": 4}
    market.press("Gold  9")
    market.cancel()
    market.setup(players=3)
    assert market.call("gameCounters")["gold"] == {"White": 4, "Red": 4, "Green": 4}


def test_one_rewind_undoes_a_press(market):
    before = market.table()
    press(market, "buy", "Red", cheapest(market))
    assert not market.is_rewind_blocked

    market.rewind()
    market.settle()

    assert ids(market.table().at("market")) == ids(before.at("market"))
    assert market.call("gameCounters")["gold"]["Red"] == 5


def test_a_message_for_an_empty_seat_goes_to_the_host(market):
    name = market.table().at("market")[0].name
    assert press(market, "whisper", "Red")[-1] == (f"{name} and 3.5", "Red")

    market.leave("Red")

    assert press(market, "whisper", "Red")[-1] == (f"(Red) {name} and 3.5", "White")


def test_a_value_in_a_message_stays_text(mod):
    pieces = """
        layouts: {plain: {size: [60, 90], layers: []}}
        components: {cards: {face: plain, items: [{id: a, name: "[b]<i>{en}%1{seat}"}]}}
    """
    game = mod('setup: {steps: [{say: "{{ top(cards).name }}!"}]}', pieces=pieces)

    text = game.table().messages[-1].text

    assert text.replace("\u200b", "") == "[b]<i>{en}%1{seat}!"
    assert not any(tag in text for tag in ("[b]", "<i>", "{en}"))


def test_counters_outlast_an_update_that_adds_one(project, mod):
    mod(MARKET)
    project.build("--dpi", "30")
    session = Session(project.save_path, players=2)
    session.setup()
    session.press("Gold (Red) +1", "Red")
    project.write("played.json", json.dumps(session.save()))
    project.edit("setup.yaml", "round: {start: 1}", "round: {start: 1}\n  bells: 3")

    assert project.run("update", "--save", "played.json", "--out", "new.json").exit_code == 0

    session = Session(project.folder / "new.json", players=2)
    session.settle()
    assert session.call("gameCounters") == {"round": 1, "bells": 3, "gold": {"White": 5, "Red": 6}}


def test_a_stored_press_that_waits_for_a_choice_is_taken_up(mod):
    game = mod("""
        counters: {gold: {per: seat}}
        setup:
          steps: [{deal: 1, from: cards}]
          buttons:
            bid:
              - choose: 1
                from: range(9)
                who: seats
                as: sum
                do: [{set: seat.gold, be: seat.gold + sum}]
    """)
    game.save["LuaScriptState"] = (ROOT / "tests/released/waiting_state.json").read_text("utf-8")
    session = game.session()
    session.settle()

    assert list(waiting(session)) == ["White"] and answer(session, "White", 2)
    assert session.call("gameCounters") == {"gold": {"White": 2, "Red": 11}}


def test_a_message_and_its_values_are_translated(project, mod):
    pieces = "components: {cubes: {kind: piece, items: [Star]}}"
    mod('setup: {steps: [{say: "{{ seats[1] }} has {{ top(cubes) }}."}]}', pieces=pieces)
    project.write(
        "lang/ro.yaml",
        """
        words:
          seat_red: Roșu
          "{{ seats[1] }} has {{ top(cubes) }}.": "{{ top(cubes) }} e la {{ seats[1] }}."
        components: {cubes: {items: {star: {name: Stea}}}}
        """,
    )

    table = Session(project.build("--dpi", "30", "--lang", "all"), players=2).setup()

    assert table.messages[-1].text == "{en}Red has Star.{ro}Stea e la Roșu."


def test_a_moved_piece_keeps_its_tint_and_the_buttons_of_other_scripts(market):
    card = cheapest(market)
    market.run(f"""
        function heal() end
        card = getObjectFromGUID("{card.guid}")
        card.createButton({{label = "+1", click_function = "heal"}})
        card.setColorTint({{1, 0, 0}})
    """)

    press(market, "buy", "Red", card)

    assert labels_on(market, card.guid) == ["+1"]
    assert market.run("return card.getColorTint().g") == 0


def test_what_lies_in_a_spread_stays_put_when_more_comes(market):
    press(market, "buy", "Red", cheapest(market))
    [first] = market.table().at("stall", "Red")
    market.move(first, (first.position[0] + 0.3, first.position[2]))
    [first] = market.table().at("stall", "Red")
    for _ in range(4):
        market.press("Gold (Red) +1", "Red")

    press(market, "buy", "Red", cheapest(market))

    lying = {card.guid: card.position for card in market.table().at("stall", "Red")}
    assert len(lying) == 2 and lying[first.guid] == first.position


def test_cards_glide_on_to_a_pile_which_stays_the_same_deck(mod):
    session = mod("""
        places: {deck: {at: [0, 0], face: down}, pile: [100, 0]}
        setup:
          steps: [{take: all, from: cards, to: deck}]
          buttons: {turn: [{take: 1, from: deck, to: pile}]}
    """).session()
    order = ids(session.setup().at("deck"))[::-1]
    piles = []
    for _ in order:
        press(session, "turn")
        piles.append(session.table().at("pile")[0].container)

    assert ids(session.table().at("pile")) == order
    assert len(set(piles[1:])) == 1


HANDLING = """
    layouts: {plain: {size: [60, 90], layers: []}, side: {size: [20, 20], layers: []}}
    components:
      dice:
        kind: die
        face: side
        sides: [{value: 1}, {value: 1}, {value: 5}, {value: 6}, {value: 7}, {value: 8, power: 2}]
      guards:
        face: plain
        states: all
        items: [{id: calm, life: 3, count: 2}, {id: wary, life: 4}, {id: angry, life: 6}]
      tiles: {kind: tile, face: plain, back: plain, combine: {hue: [b, a], size: [1, 2]}}
"""


@pytest.fixture
def handled(mod):
    return mod(
        """
        places:
          ring: {ring: 6, radius: 200}
          post: {at: [400, 0], row: 2, step: 100}
        setup:
          steps:
            - {take: 4, from: tiles, to: ring, sort: [hue, -size]}
            - {take: 1, from: dice, to: "top(ring)", as: die}
            - {roll: die, to: 2}
            - {take: 2, from: guards, to: post, as: both}
            - {switch: "both[1]", to: angry}
          formulas: {pawn: "top(in_play(dice))"}
          buttons:
            invert: [{roll: pawn, to: 7 - it.rolled}, {say: "{{ pawn.side.value }}"}]
            walk: [{take: 1, from: pawn, to: "top(next(top(under(pawn)), 3))"}]
            tire: [{rotate: "top(post)", by: 90}, {say: "{{ count(post, turn=90) }}"}]
            rouse: [{switch: post}, {say: "{{ each(post, it.life) }}"}]
            cover: [{flip: "top(ring)", to: down}, {highlight: post}]
        """,
        pieces=HANDLING,
    ).session()


def test_a_die_is_read_by_its_side_and_keeps_it_on_its_way_round_a_ring(handled):
    table = handled.setup()
    tiles = [piece for piece in table.at("ring") if piece.component == "tiles"]
    assert [(t.fields["hue"], t.fields["size"]) for t in tiles] == [
        *[("a", 2), ("a", 1), ("b", 2), ("b", 1)]
    ]

    assert said(handled, "invert") == "7"
    press(handled, "walk")
    press(handled, "walk")

    [die] = (table := handled.table()).pieces("dice")
    assert (die.value, ids(table.under(die))) == (7, [tiles[2].id])


def test_steps_rotate_flip_and_light_up_pieces_where_they_lie(handled):
    handled.setup()

    assert [said(handled, "tire"), said(handled, "tire")] == ["1", "0"]
    press(handled, "cover")
    press(handled, "cover")

    table = handled.table()
    assert [piece.angle for piece in table.at("post")] == [180, 0]
    assert [piece.face for piece in table.pieces("tiles")].count("down") == 1
    assert [effect.call for effect in handled.effects].count("highlightOn") == 4


def test_a_state_is_changed_by_a_step_or_by_hand(handled):
    calm, angry = handled.setup().at("post")
    assert (calm.id, angry.id) == ("calm", "angry")

    assert said(handled, "rouse") == "4, 3"
    handled.set_state(handled.table().at("post")[1], 2)

    assert said(handled, "rouse") == "6, 6"
    assert ids(handled.table().at("post")) == ["angry", "angry"]


def test_a_games_own_names_win_over_player_and_piece(mod):
    session = mod("""
        places: {piece: [0, 0], player: [100, 0]}
        setup:
          steps: [{take: 2, from: cards, to: piece}]
          buttons: {pass: [{take: 1, from: piece, to: player}]}
    """).session()
    session.setup()

    press(session, "pass")

    assert len(session.table().at("player")) == 1


def test_a_game_has_only_the_parts_of_the_script_that_it_uses(mod):
    plain = mod("places: {deck: [0, 0]}\nsetup: {steps: [{take: 3, from: cards, to: deck}]}").lua

    parts = set(re.findall(r"(?m)^(\w+) = \(function", mod(MARKET).lua))

    unused = {"Survey", "Moves", "Controls", "Counters", "Offers", "Lookout"}
    assert unused <= parts and parts.isdisjoint({"Choices", "Scores", "Secrets", "Patterns"})
    assert not any(f"\n{part} = " in plain for part in unused)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ("buttons: {b: [{take: 1, from: piece, to: deck}]}", 'only a button with "on'),
        ("buttons: {b: [{set: rond, be: 1}]}", 'did you mean "round"'),
        ("buttons: {b: [{set: gold, be: 1}]}", "write player.gold or seat.gold"),
        ("buttons: {b: [{let: round, be: 1}]}", 'a counter, which "set" changes'),
        ("buttons: {b: [{say: '{{ cont(deck) }}'}]}", 'did you mean "count"'),
        ("buttons: {b: [{say: '{% if 1 %}x{% endif %}'}]}", "no other part of a template"),
        ("buttons: {b: [{say: Hi, to: deck}]}", "a place is not a seat"),
        ("buttons: {b: {on: deck, show: panel, do: []}}", "cannot stand on the panel"),
        ("buttons: {b: {at: [9000, 0], do: []}}", "stands off the table"),
        ("buttons: {a: {on: deck, do: []}, b: [{run: a}]}", "needs a piece"),
        ("buttons: {b: [{run: r}]}, routines: {r: [{run: r}]}", "runs itself"),
        ("buttons: {b: [{say: '{{ f }}'}]}, formulas: {f: f + 1}", "too long or too deep"),
        ("buttons: {b: [{switch: cards}]}", "have no states"),
        ("buttons: {b: [{rotate: deck}]}", 'either "by" or "to"'),
        ("buttons: {b: [{score: final}]}", "has no score"),
        ("score: {a: deck}", "this is a place, not a number"),
        ("score: {a: player.gold}", 'only the steps of a button have a "player"'),
    ],
)
def test_a_mistake_is_told_at_build_time(faults, setup, words):
    text = faults(
        "counters: {round: 0, gold: {per: seat}}\nplaces: {deck: [0, 0]}\n"
        f"setup: {{steps: [{{shuffle: deck}}], {setup}}}"
    )

    assert words in text and "setup.yaml:3" in text
