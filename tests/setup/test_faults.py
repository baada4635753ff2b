"""Bad setups that the build refuses, each with its line and a remedy."""

import pytest

PLACES = """
places:
  deck: [0, 0]
  row: {at: [0, 150], row: 3, step: 70, fields: {colour: [white, red]}}
  home: {per: seat, at: [0, -100]}
setup:
  options: {level: [easy, hard], extra: [no, yes]}
  steps:
"""


@pytest.mark.parametrize(
    ("step", "message", "remedy"),
    [
        ("{take: 1, from: card, to: deck}", 'place named "card"', 'mean "cards"'),
        ("{take: 1, from: cards, to: dekc}", 'place named "dekc"', 'mean "deck"'),
        ("{take: 1, from: cards, to: home}", 'named "home"', "seat.home"),
        ("{take: 1, from: cards, to: seat.home}", 'named "seat"', "each: seat"),
        ("{deal: 1, from: cards, to: seat.hme}", 'no place or field "hme"', 'mean "home"'),
        ("{take: 1, from: deck, to: cards}", "cannot go to a component", "to: box"),
        ("{take: 1, from: cards, to: deck, where: it.rnak > 1}", '"rnak"', 'mean "rank"'),
        ("{take: 1, from: cards, to: deck, where: rank > 1}", 'no name "rank"', "it.rank"),
        ("{take: 1, from: cards, to: deck, where: it.suit > 1}", "text as a number", "=="),
        ("{take: 1, from: mats, to: deck, where: \"it.id == 'stra'\"}", "never", 'mean "star"'),
        ("{shuffle: deck, if: options.levle}", 'no option "levle"', 'mean "level"'),
        ("{shuffle: deck, if: \"options.level == 'hrad'\"}", 'never "hrad"', 'mean "hard"'),
        ("{shuffle: deck, if: \"options.extra == 'yes'\"}", 'never "yes"', "test it alone"),
        ("{shuffle: deck, if: players >}", "cannot read", "players + 1"),
        ("{shuffle: deck, if: cuont(deck)}", 'no function "cuont"', 'mean "count"'),
        ("{take: 4, from: cards, to: row}", "only 3 spots", "give the place more"),
        ("{take: players + 1, from: cards, to: row}", "with 3 players", "give the place more"),
        ("{deal: 5, from: cards}", 'takes 15 from "cards", which has only 12', "fewer"),
        ("{take: {2: 1}, from: cards, to: deck}", "no value is given for 3 players", '"3: ..."'),
        ("{take: 1, from: cubes, to: row, match: colour}", "no piece has the same", '"White"'),
        ("{take: 1, from: cards, to: deck, match: suit}", 'no field "suit"', "fields:"),
        ("{take: 1, from: cards, to: deck, face: dwon}", '"dwon"', 'mean "down"'),
        ("{take: 1, from: cards, to: deck, copies: 2}", '"copies" needs "by"', "by: id"),
        ("{take: 1, from: cards, to: deck, as: row}", "already a place", "another name"),
        ("{each: card, in: deck, do: [{need: card.rank}]}", "this is a spot", "pieces(place)"),
        ("{first_player: {has: stra}}", 'no item "stra"', 'mean "star"'),
        ("{first_player: randmo}", '"randmo"', 'mean "random"'),
        ("{run: refill}", 'no button "refill"', "buttons"),
        ("{say: good_luck}", 'no word "good_luck"', "words"),
        ("{tkae: 1, from: cards, to: deck}", 'unknown key "tkae"', 'mean "take"'),
    ],
)
def test_a_bad_step_is_one_error_with_its_line_and_a_remedy(faults, step, message, remedy):
    text = faults(f"{PLACES}    - {step}\n")

    said, help = text.split("= help:")
    assert message in said and "setup.yaml:8:" in said
    assert remedy in help


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ("{row: 3}", "needs a step"),
        ("{ring: 3, grid: [1, 1], radius: 5}", "cannot have both"),
        ("{radius: 5}", "does nothing"),
        ("{relative_to: here}", "relative to itself"),
        ("{relative_to: there}", 'no place "there"'),
        ("{row: 99999, step: 1}", "more than 2,000 spots"),
        ("{row: players / 2, step: 1}", "cannot have 1.5 spots"),
        ("{row: {2-3: 1, 3: 2}, step: 1}", "two values for 3 players"),
        ("[5000, 0]", "off the table"),
        ("{per: seat, at: [0, 100]}", "negative y"),
        ("{kind: hand}", "only a seat has a hand"),
        ("{seen_by: [red]}", 'mean "Red"'),
    ],
)
def test_a_bad_place_is_one_error_with_its_line(faults, place, message):
    text = faults(f"places: {{here: {place}}}\nsetup: {{steps: [{{shuffle: cards}}]}}")

    assert message in text and text.count("error:") == 1 and "setup.yaml:1:" in text


def test_one_run_reports_every_independent_fault(faults):
    text = faults(
        f"{PLACES}    - {{take: 1, from: crads, to: dek, as: one}}\n"
        "    - {flip: one}\n    - {roll: dce}\n"
    )

    assert text.count("error:") == 3


def test_a_count_that_only_some_player_counts_reach_is_judged_for_those(mod):
    game = mod(f"{PLACES}    - {{if: players == 2, take: {{2: 3}}, from: cards, to: row}}\n")

    assert (len(game.table(2).pieces()), len(game.table(3).pieces())) == (3, 0)


def test_buttons_cannot_run_one_another_in_a_circle(faults):
    text = faults("setup: {steps: [{run: a}], buttons: {a: [{run: b}], b: [{run: a}]}}")

    assert 'the button "a" runs itself' in text


def test_a_bad_place_causes_no_second_error_in_the_steps_that_use_it(faults):
    text = faults("""
        places: {trays: {at: [5000, 0], spots: [{colour: Red}]}}
        setup: {steps: [{take: 1, from: cubes, to: trays, match: colour}]}
    """)

    assert text.count("error:") == 1


def told_of(project, mod, steps):
    mod(f"{PLACES}    - {{take: 1, from: cards, to: deck, as: card}}\n    - {steps}\n")
    return project.run("simulate").stderr


@pytest.mark.parametrize(
    ("test", "message", "remedy"),
    [
        ("card.suit == 'mon'", 'never "mon"', 'mean "moon"'),
        ("count(deck, suit='Sun')", 'never "Sun"', 'mean "sun"'),
        ("first_player != 'white'", 'never "white"', 'mean "White"'),
        ("card == 'sun_1'", "a piece with text", "it.id =="),
        ("deck == 0", "a place with a number", "count(x)"),
        ("card in deck", "a piece with a spot", "pieces(place)"),
        ("'sun_1' in deck", "text with a spot", "ids(place)"),
        ("first_player == where(seats, it.number == 1)", "a seat with a list", "| first"),
    ],
)
def test_a_comparison_that_can_never_hold_is_warned_of(project, mod, test, message, remedy):
    text = told_of(project, mod, f'{{shuffle: deck, if: "{test}"}}')

    assert text.count("warning:") == 1 and message in text and remedy in text


def test_comparisons_that_may_hold_get_no_warning(project, mod):
    tests = "top(deck) == '' or card.spot in deck or card in deck[0] or first_player == 'Red'"

    assert "warning" not in told_of(project, mod, f'{{shuffle: deck, if: "{tests}"}}')


def test_slips_in_a_vote_are_told_with_what_was_meant(project, mod, faults):
    vote = """{choose: 1, from: "['Ja', 'Nein']", who: seats, as: vote, do: [%s]}"""

    text = told_of(project, mod, vote % """{say: "{seat} agrees {sic}", if: vote == 'ja'}""")

    assert 'mean "Ja"' in text and "write {{ seat }}" in text and text.count("warning:") == 2
    listed = "setup: {steps: [{choose: 1, from: [Ja, Nein], who: seats, as: vote}]}"
    assert "from: \"['Ja', 'Nein']\"" in faults(listed)


@pytest.mark.parametrize(
    ("setup", "remedy"),
    [
        ("counters: {round: 1}", "at the top of the game file"),
        ("buttons: {draw: {label: Draw, do: []}}", "button_NAME"),
        ("buttons: {mix: {shuffle: cards}}", "steps are a list"),
    ],
)
def test_a_key_in_the_wrong_place_is_shown_the_right_one(faults, setup, remedy):
    assert remedy in faults(f"setup: {{steps: [{{shuffle: cards}}], {setup}}}")


def test_a_field_of_lists_is_searched_and_not_compared(project, mod):
    pieces = "components: {cubes: {kind: piece, items: [{id: a, kinds: [ore, ice]}, {id: b}]}}"
    tests = "any(cubes, 'ice' in it.kinds or 'oer' in it.kinds) or count(cubes, kinds='ice')"
    mod(f'setup: {{steps: [{{say: Hi, if: "{tests}"}}]}}', pieces=pieces)

    text = project.run("simulate").stderr

    assert 'mean "ore"' in text and "'ice' in it.FIELD" in text and text.count("warning:") == 2


def test_a_score_beside_the_setup_and_a_step_that_is_none_are_told_what_to_be(faults):
    assert 'belongs under "setup"' in faults("score: {coins: 1}")
    assert ", set, " in faults("setup: {steps: [{add: 1}]}")
