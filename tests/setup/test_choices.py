"""Choices during setup and play, and options by seat, as sets and in long lists."""

import pytest
from manual import ROOT, blocks
from playing import answer, ids, press, waiting

from tts_builder import Session
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.live import GLOBAL, LiveSession

IN_TURN = """
places: {role: {per: seat, at: [0, -120], seen_by: owner}}
setup:
  steps:
    - each: seat
      in: seats
      do:
        - {choose: 1, from: cards, who: seat, as: picked, say: Who are you?}
        - {take: 1, from: picked, to: seat.role}
        - {say: "You are {{ picked.id }}.", to: seat}
"""
DRAFT = """
places:
  deck: {at: [0, 0], face: down}
  discard: {at: [100, 0], face: down}
  offer: {per: seat, kind: hand}
setup:
  steps: [{take: all, from: cards, to: deck}, {deal: 3, from: deck, to: seat.offer}]
  buttons:
    keep:
      - choose: 2
        from: seat.offer
        who: seats
        as: kept
        do:
          - {take: all, from: kept, to: seat.hand}
          - {take: all, from: seat.offer, to: discard}
    steal:
      - {choose: 1, from: seats, where: it != player, as: victim}
      - {choose: 1, from: victim.offer, as: loot}
      - {take: 1, from: loot, to: player.hand}
    bid: [{choose: 2, min: 0, from: "range(1, 4)", as: bids}, {say: "{{ bids | sum }}"}]
"""


def begun(game, seated=2, players=("White", "Red")):
    session = game.session(seated)
    session.settle()
    session.call("setup", {"players": list(players), "seed": 1})
    session.settle()
    return session


def test_seats_choose_in_turn_through_a_load_and_nothing_moves_until_the_last_has(mod):
    session = begun(mod(IN_TURN))
    assert list(waiting(session)) == ["White"] and not answer(session, "Red", "cards/sun_1")

    assert answer(session, "White", "cards/sun_1")
    session.reload()
    session.settle()
    assert "cards/sun_1" not in waiting(session)["Red"] and not session.table().pieces()
    assert not answer(session, "Red", "cards/sun_1") and answer(session, "Red", "moon_2")

    assert ids(session.table().at("role")) == ["sun_1", "moon_2"]
    told = [message for message in session.messages if "You are" in message.text]
    assert told == [("You are sun_1.", "White"), ("You are moon_2.", "Red")]


def test_only_the_chooser_sees_the_window_and_the_host_answers_for_an_empty_seat(mod):
    session = begun(mod(IN_TURN), players=("Red", "Green"))
    assert "Who are you?" in session.shown_text("Red")
    assert "Who are you?" not in session.shown_text("White")
    assert "Waiting for Red to choose." in session.shown_text("White")

    session.click("ttsb_answer_2", "Red")
    assert list(waiting(session)) == ["Red"]
    session.click("ttsb_page_2_2", "Red")
    wanted = session.ui("ttsb_ask_2_2_name")["text"]
    for id in ("ttsb_pick_2_1", "ttsb_pick_2_2", "ttsb_answer_2"):
        session.click(id, "Red")
    assert not session.is_shown("ttsb_ask_3", "Red")
    for id in ("ttsb_pick_3_1", "ttsb_answer_3"):
        session.click(id, "White")
    session.settle()

    assert session.table().at("role", "Red")[0].name == wanted
    assert len(session.table().at("role", "Green")) == 1


def test_a_seed_answers_the_same_way_each_time_and_other_seeds_otherwise(mod):
    game = mod(IN_TURN)

    roles = [ids(game.table(seed=seed).at("role")) for seed in (1, 1, 2, 3)]

    assert roles[0] == roles[1] == ids(game.session().setup(seed=1).at("role"))
    assert len(set(map(tuple, roles))) == 3


@pytest.fixture
def draft(mod):
    session = mod(DRAFT).session()
    session.setup()
    return session


def test_all_choose_at_once_from_a_second_hand(draft):
    press(draft, "keep")
    offers = waiting(draft)
    assert [len(offer) for offer in offers.values()] == [3, 3]
    assert "Waiting for White, Red" in press(draft, "bid", "Red")[-1].text

    assert not answer(draft, "Red", offers["Red"][0])
    for color in ("Red", "White"):
        assert answer(draft, color, *offers[color][:2])

    for color, offer in offers.items():
        first = draft.run(f"return Player.{color}.getHandObjects(1)")
        held = {card.guid: f"cards/{card.id}" for card in draft.table().hand(color)}
        assert sorted(held[guid] for guid in first) == sorted(offer[:2]) and len(held) == 2
    assert len(draft.table().at("discard")) == 2


def test_a_seat_is_asked_again_if_what_it_chose_has_gone(draft):
    press(draft, "keep")
    offers = waiting(draft)
    answer(draft, "Red", *offers["Red"][:2])
    draft.move(draft.table().pieces("cards", id=offers["Red"][0][6:])[0], (10, 10))

    answer(draft, "White", *offers["White"][:2])

    assert sorted(waiting(draft)["Red"]) == sorted(offers["Red"][1:])


def test_another_hand_is_offered_blind(draft):
    press(draft, "steal", "Red")
    assert waiting(draft) == {"Red": ["White"]}
    answer(draft, "Red", "White")

    assert waiting(draft) == {"Red": ["?1", "?2", "?3"]}
    assert "Hidden piece 2" in draft.shown_text("Red")
    answer(draft, "Red", "?2")
    assert [len(draft.table().hand(color)) for color in ("White", "Red")] == [2, 4]


def test_values_can_be_chosen_and_a_press_taken_back(draft):
    press(draft, "bid", "Red")
    draft.click("ttsb_cancel_2", "Red")
    assert draft.call("setupStatus")["phase"] == "ready"

    press(draft, "bid", "Red")
    answer(draft, "Red", 1, 3)

    assert draft.messages[-1].text == "4"


OPTIONS = f"""
places:
  deck: {{row: "2 if 'coast' in options.extras else 1", step: 100}}
  camp: {{per: seat, at: [0, "{{{{ -100 if options.side[seat.color] == 'sun' else -200 }}}}"]}}
setup:
  options:
    extras: {{values: [coast, hills], many: true, default: [hills]}}
    side: {{values: [sun, moon], per: seat, default: [sun, moon]}}
    scenario: {list(range(1, 96))}
  steps:
    - {{take: fill, from: cards, to: deck}}
    - {{deal: 1, from: cards, to: seat.camp, where: "it.suit == options.side[seat]"}}
    - {{say: "{{{{ options.extras }}}} {{{{ options.scenario }}}}"}}
  expect: ["places.deck.count == 1 + ('coast' in options.extras)"]
"""


def test_options_by_seat_and_sets_decide_steps_and_places(mod):
    game = mod(OPTIONS)

    usual, other = game.table(), game.table(extras="coast,hills", side="moon,sun")

    assert [len(table.at("deck")) for table in (usual, other)] == [1, 2]
    assert [card.fields["suit"] for card in usual.at("camp")] == ["sun", "moon"]
    assert [card.fields["suit"] for card in other.at("camp")] == ["moon", "sun"]
    assert usual.at("camp")[0].y_mm - other.at("camp")[0].y_mm == pytest.approx(100, abs=0.1)
    assert [table.messages[-1].text for table in (usual, other)] == ["hills 1", "coast, hills 1"]


def test_the_panel_stays_small_and_a_seat_sets_only_its_own_option(mod):
    session = mod(OPTIONS).session()
    session.settle()
    assert int(session.ui("ttsb_panel")["height"]) < 450

    session.click("ttsb_toggle_1")
    session.click("ttsb_list_3_2", "Red")
    session.click("ttsb_list_4_2", "Red")
    session.click("ttsb_list_6")
    session.confirm("94")
    session.click("ttsb_list_6_2")
    session.reload()
    session.click("Set up")
    session.settle()

    table = session.table()
    assert table.messages[-1].text == "coast, hills 95" and not check_table(table)
    assert [card.fields["suit"] for card in table.at("camp")] == ["sun", "sun"]


def test_a_script_gives_a_set_as_a_list_and_the_seats_values_as_a_table(mod):
    session = mod(OPTIONS).session()
    options = {"extras": ["coast"], "side": {"Red": "sun"}}

    assert not session.call("setup", {"options": {"extras": ["cost"]}})
    assert session.call("setup", {"options": options})
    session.settle()

    chosen = session.call("setupStatus")["options"]
    assert [chosen[key] for key in ("extras.coast", "extras.hills", "side.Red")] == [
        "yes",
        "no",
        "sun",
    ]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("{choose: 1, from: cards, as: x}", "nobody is asked"),
        (
            "{retry: 2, until: true, do: [{choose: 1, from: cards, who: seats, as: x}]}",
            "cannot hold",
        ),
        ("{say: Hi, if: \"'cost' in options.extras\"}", 'did you mean "coast"'),
    ],
)
def test_a_mistake_is_told_at_build_time(faults, step, words):
    assert words in faults(
        f"setup: {{options: {{extras: {{values: [coast], many: true}}}}, steps: [{step}]}}"
    )


def test_like_pieces_share_a_row_that_tells_how_many_they_are(mod):
    game = mod("setup: {steps: [{choose: 1, from: mats, who: White, as: mat}]}")

    session = begun(game)

    rows = zip(waiting(session)["White"], (1, 2), strict=True)
    copies = {key: session.ui(f"ttsb_ask_1_{row}_copies").get("text", "") for key, row in rows}
    assert copies == {"mats/plain": "×3", "mats/star": ""}


def test_a_button_that_only_another_seat_has_stretches_none_of_the_rest(mod):
    game = mod("""
        setup:
          steps: [{shuffle: cards}]
          buttons: {lead: {if: player == 'White', do: [{say: Go}]}, rest: [{say: Zzz}]}
    """)
    session = LiveSession(game.save, players=2, read_asset=game.read_asset)
    session.setup(seed=1)

    def heights(widgets):
        own = {widget.element.id: widget.box[3] for widget in widgets}
        return own | {k: v for widget in widgets for k, v in heights(widget.children).items()}

    white, red = (heights(session.screens(seat)[GLOBAL]) for seat in ("White", "Red"))
    assert "ttsb_offer_1" not in red and red["ttsb_offer_2"] == white["ttsb_offer_2"]


def test_each_free_spot_is_an_option_of_its_own_and_is_named_by_its_number(mod):
    game = mod("""
        places: {track: {row: 3, step: 30}}
        setup:
          steps:
            - {choose: 1, from: free(track), who: White, as: goal}
            - {take: 1, from: cubes, to: goal}
            - {say: "On {{ goal }}."}
    """)
    session = begun(game)
    assert session.call("setupStatus")["choices"][0]["labels"] == ["1", "2", "3"]

    assert answer(session, "White", "track/3")

    [cube] = session.table().at("track")
    assert cube.position[0] > 1 and session.messages[-1].text == "On 3."


def test_like_pieces_on_different_spots_of_a_board_can_each_be_chosen(mod):
    game = mod("""
        places: {track: {row: 3, step: 30}}
        setup:
          steps:
            - {take: 3, from: cubes, where: it.id == 'red', to: track}
            - {choose: 1, from: track, who: White, as: gone}
            - {take: 1, from: gone, to: box}
            - {choose: 2, from: track, who: Red, as: both}
    """)
    session = begun(game)
    assert session.call("setupStatus")["choices"][0]["labels"] == ["red, 1", "red, 2", "red, 3"]

    assert answer(session, "White", "cubes/red@track/2")
    assert answer(session, "Red", "cubes/red", "red")

    assert [round(cube.position[0]) for cube in session.table().at("track")] == [-1, 1]


def test_like_dice_are_chosen_by_what_they_show(mod):
    pieces = """
        layouts: {plain: {size: [16, 16], layers: []}}
        components:
          dice: {kind: stock, stock: d6, items: [{name: Die, count: 4}]}
          gales:
            {kind: die, face: plain, items: [Gale],
             sides: [{value: N}, {value: E}, {value: S}, {value: W}, {value: X}, {value: Y}]}
    """
    setup = """
        places: {tray: {kind: spread, area: [200, 60]}, kept: {at: [0, 100], kind: spread}}
        setup:
          steps:
            - {take: all, from: dice, to: tray, as: cast}
            - {take: 1, from: gales, to: tray, as: gale}
            - {each: die, in: cast, do: [{roll: die, to: "[2, 2, 5, 6][loop.index0]"}]}
            - {roll: gale, to: 3}
          buttons: {keep: [{choose: 2, from: tray, as: best}, {take: all, from: best, to: kept}]}
    """
    session = begun(mod(setup, pieces=pieces))
    press(session, "keep", "Red")
    [asked] = session.call("setupStatus")["choices"]
    keys = dict(zip(asked["labels"], asked["options"], strict=True))
    assert sorted(asked["labels"]) == ["Die, 2", "Die, 2", "Die, 5", "Die, 6", "Gale, S"]

    assert answer(session, "Red", keys["Die, 6"], keys["Die, 5"])

    assert sorted(die.value for die in session.table().at("kept")) == [5, 6]


def test_the_manuals_draft_passes_each_hand_on_once(project):
    example = next(b.text for b in blocks(ROOT / "docs" / "play.md") if "draft:" in b.text)
    project.game(example)
    session = Session(project.build("--dpi", 20), players=3)
    before = session.setup()

    session.call("playButton", {"name": "draft", "player": "Red"})
    session.settle()
    for seat, options in waiting(session).items():
        assert answer(session, seat, options[0])

    after = session.table()
    for seat, onto in (("White", "Red"), ("Red", "Green"), ("Green", "White")):
        now = [*after.at("plate", seat), *after.hand(onto)]
        assert len(after.hand(onto)) == 4
        assert {piece.guid for piece in now} == {piece.guid for piece in before.hand(seat)}
    project.game(example.replace("next(seat)", "seat.left"))
    assert "next(seat) is the next seat" in project.errors("check")
