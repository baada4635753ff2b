"""Secrecy follows the place, and `check` finds what is given away or can never work."""

import pytest
from playing import labels_on, press, said, xz

from tts_builder.diagnostics import Report
from tts_builder.saves.reading import walk
from tts_builder.simulator import scenarios

GAME = """
teams: {day: [White, Green], night: [Red]}
places:
  deck: {at: [0, 0], face: down}
  open: [100, 0]
  vault: {at: [-200, 0], seen_by: night}
  den: {per: seat, at: [0, -120], row: 2, step: 200, seen_by: owner}
  plans: {per: seat, at: [0, -250], seen_by: team}
setup:
  steps:
    - {take: all, from: cards, to: deck}
    - {take: 1, from: deck, to: open}
    - {take: 2, from: deck, to: vault}
    - {deal: 1, from: deck, to: seat.den}
    - {deal: 1, from: mats, to: seat.plans}
    - {deal: 1, from: deck}
  buttons:
    bury: {on: player.hand, do: [{take: 1, from: piece, to: player.den}]}
    draw: [{take: 1, from: deck, to: player.den}]
    reveal: {on: player.den, do: [{take: 1, from: piece, to: open}]}
    pass: [{take: 1, from: player.hand, to: next(player).hand}]
    strike: {anonymous: true, on: "each(seats, top(it.den))", if: piece.rank > 99, do: []}
    sneak: {anonymous: true, do: [{highlight: player.den}]}
"""
SEATS = ["White", "Red", "Green"]


@pytest.fixture
def session(mod):
    session = mod(GAME).session(3)
    session.setup()
    return session


def seers(session, piece):
    table = session.table()
    [now] = [other for other in table.pieces() if other.guid == piece.guid]
    if now.hand or now.face == "down":
        return [now.hand] if now.hand else []
    return [color for color in SEATS if color not in now.hidden_from]


def test_owners_and_teams_see_their_places_also_after_a_load(session):
    session.reload()
    session.settle()
    table = session.table()

    assert [seers(session, card) for card in table.at("den")] == [[color] for color in SEATS]
    day = ["White", "Green"]
    assert [seers(session, mat) for mat in table.at("plans")] == [day, ["Red"], day]
    assert seers(session, table.at("vault")[0]) == ["Red"]


def test_what_is_moved_by_hand_is_as_secret_as_where_it_lands(session):
    table = session.table()
    (lower, upper), [public] = table.at("vault"), table.at("open")

    session.move(upper, (10, 8))
    assert (seers(session, upper), seers(session, lower)) == (SEATS, ["Red"])
    session.move(public, xz(lower))
    assert seers(session, public) == ["Red"]
    session.draw(public, "White")
    assert not session.table().hand("White")[-1].hidden_from


@pytest.mark.parametrize(
    ("button", "source", "allowed"),
    [("bury", "hand", {"Red"}), ("draw", "deck", {"Red"}), ("pass", "hand", {"Green"})],
)
def test_no_frame_and_no_message_shows_a_secret_on_its_way(session, button, source, allowed):
    table = session.table()
    card = table.hand("Red")[0] if source == "hand" else table.at("deck")[-1]
    start, seen = len(session.messages), set()

    session.call("playButton", {"name": button, "player": "Red", "piece": card.guid})
    while session.call("setupStatus")["phase"] == "busy":
        session.frames()
        seen.update(seers(session, card))

    assert seen == allowed
    assert [message.text for message in session.messages[start:]] == [f"Red: {button.title()}"]


def test_what_a_button_takes_out_is_shown_and_named(session):
    [card] = session.table().at("den", "Red")

    assert said(session, "reveal", "Red", card) == f"Red: Reveal ({card.name})"
    assert seers(session, card) == SEATS


def test_neither_a_buttons_presence_nor_a_highlight_nor_a_name_tells_a_secret(session):
    assert all("Strike" in labels_on(session, card.guid) for card in session.table().at("den"))

    assert press(session, "sneak", "Red") == [("Sneak", None)]
    assert not session.effects


def test_a_choice_does_not_tell_who_holds_a_secret(mod):
    ask = "{choose: 1, from: seats, as: x, who: 'most(seats, top(it.den).rank)'}"
    session = mod(small(more=f"buttons: {{b: [{ask}]}}")).session()
    session.setup()

    press(session, "b")

    assert session.ui("ttsb_status")["text"] == "Waiting for a choice."


HIDDEN_THINGS = """
layouts:
  plain: {size: [40, 40], layers: [{text: "{{ name }}"}]}
components:
  dice: {kind: stock, stock: d6, items: [{id: die, count: 4}]}
  runes:
    {kind: die, face: plain, items: [{name: Rune, count: 2}],
     sides: [{value: 2}, {value: 4}, {value: 6}, {value: 8}, {value: 10}, {value: 12}]}
  dials:
    {kind: tile, face: plain, states: all, defaults: {count: 2},
     items: [{id: low, bid: 1}, {id: high, bid: 9}]}
places:
  cup: {per: seat, at: [-100, -120], kind: spread, seen_by: owner}
  cache: {per: seat, at: [0, -120], seen_by: owner}
  dial: {per: seat, at: [100, -120], seen_by: owner}
  tray: {per: seat, at: [0, -220], kind: spread, area: [200, 60]}
"""


def with_hidden_things(mod, more):
    setup = f"""
        counters: {{shown: {{at: [0, 0]}}, unseen: 0}}
        setup:
          steps:
            - {{deal: 2, from: dice, to: seat.cup, as: cast}}
            - {{deal: 1, from: runes, to: seat.cache, as: carved}}
            - {{deal: 1, from: dials, to: seat.dial}}
            - {{roll: cast + carved}}
          {more}
    """
    return mod(setup, pieces=HIDDEN_THINGS, players="[2]")


SHOW = "show: [{deal: all, from: [seat.cup, seat.cache, seat.dial], to: seat.tray}]"


@pytest.mark.parametrize(
    "row",
    [
        "sum(in_play(dice), it.rolled)",
        "in_play(dice, rolled=6) | length",
        "sum(in_play(runes), it.side.value)",
        "sum(in_play(dials), it.state)",
    ],
)
def test_a_hidden_die_or_dial_counts_on_the_sheet_only_once_it_is_shown(mod, row):
    more = f"buttons: {{{SHOW}}}\n          score: {{luck: '{row}'}}"
    session = with_hidden_things(mod, more).session()
    session.setup()
    session.click("Score", "Red")
    assert "?" in session.shown_text("Red").split()

    press(session, "show")

    assert "?" not in session.shown_text("Red").split()


def test_a_dial_stays_secret_after_a_button_has_switched_it(mod):
    turn = "[{switch: in_play(dials)}, {say: 'Turned by {{ player }}.'}]"
    more = f"buttons: {{turn: {turn}}}\n          score: {{bids: 'sum(seat.dial, it.bid)'}}"
    session = with_hidden_things(mod, more).session()
    session.setup()
    session.click("Score", "Red")

    press(session, "turn", "Red")

    assert "9" not in (shown := session.shown_text("Red").split()) and "?" in shown


def test_a_dial_that_its_owner_turns_is_hidden_as_soon_as_it_has_appeared(mod):
    session = with_hidden_things(mod, "").session()
    [dial] = session.setup().at("dial", "Red")

    session.run(f'turned = getObjectFromGUID("{dial.guid}").setState(2)')
    while session.run("return turned.spawning"):
        session.frames()

    [dial] = session.table().at("dial", "Red")
    assert dial.id == "high" and "White" in dial.hidden_from and "Red" not in dial.hidden_from


def test_a_button_for_some_sides_is_on_every_hidden_die(mod):
    more = "buttons: {again: {on: player.cup, if: piece.rolled == 7, do: [{roll: piece}]}}"
    session = with_hidden_things(mod, more).session()
    dice = session.setup().pieces("dice")

    assert {offer["piece"] for offer in session.call("gameButtons")} == {d.guid for d in dice}


def test_a_choice_does_not_tell_whose_hidden_dice_are_highest(mod):
    ask = "{choose: 1, from: seats, as: x, who: 'most(seats, sum(it.cup, it.rolled))'}"
    session = with_hidden_things(mod, f"buttons: {{b: [{ask}]}}").session()
    session.setup()

    press(session, "b")

    assert session.ui("ttsb_status")["text"] == "Waiting for a choice."


@pytest.fixture(autouse=True)
def one_setup_a_variant(monkeypatch):
    monkeypatch.setattr(scenarios, "MIN_RUNS", 1)


def findings(game):
    report = Report()
    scenarios.check_save(game.save, report, read_asset=game.read_asset)
    return [f"{one.severity}: {one.message} at {one.span}" for one in report.diagnostics]


def small(steps="", more=""):
    return f"""
        places:
          deck: {{at: [0, 0], face: down}}
          row: {{at: [0, 200], row: 3, step: 160}}
          den: {{per: seat, at: [0, -120], seen_by: owner}}
        setup:
          steps:
            [{{take: all, from: cards, to: deck}}, {{deal: 1, from: deck, to: seat.den}}, {steps}]
          {more}
    """


@pytest.mark.parametrize(
    ("steps", "more", "words"),
    [
        (
            "{say: '{{ top(seats[0].den).rank }}'}",
            "",
            "tells everyone about a piece that is hidden",
        ),
        ("{let: n, be: top(deck).rank}, {say: '{{ n }}'}", "", "tells everyone about"),
        ("", "buttons: {b: [{say: '{{ top(player.den) }}'}]}", "tells everyone about"),
        ("{take: 2, from: mats, to: row, face: down}", "", "shows its face on both sides"),
        ("", "buttons: {b: [{take: 1, from: deck, to: 'row[7]'}]}", '"b" can never work'),
        ("", "buttons: {b: [{take: 500, from: deck, to: box}]}", '"b" can never work'),
        ("", "buttons: {b: [{say: '{{ 1 // (3 - player.number) }}'}]}", '"b" fails for Green'),
        (
            "{take: 1, from: deck, to: row}, {take: 1, from: cubes, to: row}",
            "buttons: {b: {on: row, do: [{need: piece.rank > 0}]}}",
            '"b" fails for White on cubes/',
        ),
        ("", "score: {a: top(row).rank}", "error: the score cannot be worked out"),
    ],
)
def test_check_finds(mod, steps, more, words):
    found = findings(mod(small(steps, more), players="[3]"))

    assert found and all(words in one for one in found), found


@pytest.mark.parametrize(
    ("step", "is_told"),
    [
        ("{say: '{{ sum(in_play(dice), it.rolled) }}'}", True),
        ("{set: shown, be: 'sum(in_play(dials), it.bid)'}", True),
        ("{set: shown, be: 'sum(in_play(dials), it.bid)', reveal: true}", False),
        ("{set: unseen, be: 'sum(in_play(dials), it.bid)'}", False),
        ("{set: shown, be: count(player.cup)}", False),
    ],
)
def test_check_finds_what_a_button_tells_though_one_before_it_shows_all(mod, step, is_told):
    found = findings(with_hidden_things(mod, f"buttons: {{{SHOW}, tell: [{step}]}}"))

    assert ["tells everyone" in one for one in found] == [True] * is_told, found


def test_check_names_each_telling_step_though_other_options_lead_to_them(mod):
    steps = """
              {say: '{{ top(deck) }}', if: options.way == 1},
              {say: '{{ top(deck) }}', if: options.way == 2}"""

    found = findings(mod(small(steps, "options: {way: [1, 2]}"), players="[3]"))

    assert len(set(found)) == 2 and all("tells everyone" in one for one in found), found


def test_check_passes_what_is_meant(mod):
    steps = "{take: 3, from: deck, to: row}, {say: '{{ top(deck) }}', reveal: true}"
    more = (
        "buttons: {refill: [{need: free(row)}, {take: 1, from: deck, to: row, as: new}, "
        "{say: '{{ new }}, {{ count(player.den) }}'}, {say: '{{ top(deck) }}', to: player}]}"
    )

    assert findings(mod(small(steps, more), players="[3]")) == []


def test_check_sees_a_secret_that_shows_while_it_loads(mod):
    game = mod(small("{deal: 1, from: mats, to: seat.den}"), players="[2]")
    line = "Secrets.hide(object.thing, object.seenBy)"
    assert line in game.lua
    game.save["LuaScript"] = game.lua.replace(line, "", 1)

    assert any("while the pieces appear" in one for one in findings(game))


def test_check_sees_a_face_down_secret_that_tells_its_name(mod):
    game = mod(small().replace("seen_by: owner", "seen_by: owner, face: down"), players="[2]")
    game.save["LuaScript"] = game.lua.replace("thing.setHiddenFrom(blind)", "")
    assert findings(game) == []

    for thing, _ in walk(game.save):
        thing["HideWhenFaceDown"] = False

    assert any("meant to be secret" in one for one in findings(game))
