"""The slips that people make in their first game, and what they are told."""

import json

import pytest
from support import pieces_in

CARDS = """
layouts:
  plain: {layers: [%s]}
components:
  cards:
    face: plain
    items: [{name: Sun, harsh: no}, {name: Hail, harsh: yes}]
"""
STEPS = """
places: {deck: [0, 0]}
setup:
  options: {storms: [no, yes]}
  steps: [%s]
"""
TEXT = "{text: a, box: [9, 9, 9, 9]}"


def said(project, game, *flags):
    project.game(game)
    return project.run("check", *flags).stderr


@pytest.mark.parametrize(
    ("condition", "is_told"),
    [("harsh", True), ("'name and not (harsh)'", True), ("\"harsh == 'yes'\"", False)],
)
def test_a_layer_that_tests_the_text_no_is_warned_of(project, condition, is_told):
    game = CARDS % f"{{text: a, box: [9, 9, 9, 9], if: {condition}}}"

    assert ('add "fields: {harsh: bool}"' in said(project, game)) == is_told
    assert said(project, game + "    fields: {harsh: bool}\n") == ""


def test_a_step_that_tests_the_text_no_is_refused(project):
    steps = STEPS % "{take: all, from: cards, to: deck, where: not it.harsh}"

    assert 'add "fields: {harsh: bool}" to cards' in said(project, CARDS % TEXT + steps)
    assert said(project, CARDS % TEXT + "    fields: {harsh: bool}\n" + steps) == ""


@pytest.mark.parametrize(
    ("step", "remedy"),
    [
        ("{deal: 1, from: cards, to: hand}", '"seat.hand"'),
        ("{take: 1, from: cards, to: deck, if: storms}", '"options.storms"'),
    ],
)
def test_a_name_without_its_holder_gets_the_whole_one(project, step, remedy):
    assert remedy in said(project, CARDS % TEXT + STEPS % step)


@pytest.mark.parametrize(
    ("game", "warning"),
    [
        (CARDS % "{text: a, step: [5, 0]}", '"step" does nothing without "repeat"'),
        (CARDS % "{group: [{text: a}], gap: 2}", '"gap" does nothing outside a row'),
        (CARDS % "{rect: full, fill: red, dash: [1, 1]}", '"dash" does nothing without "stroke"'),
        (CARDS % TEXT + "places: {pile: {kind: off_table, at: [0, 0]}}", '"at" does nothing off'),
        (
            CARDS % TEXT + "    supply: bag" + STEPS % "{take: all, from: cards, to: deck}",
            '"supply: bag" does nothing',
        ),
    ],
)
def test_a_key_that_does_nothing_says_so(project, game, warning):
    assert f"warning: {warning}" in said(project, game)


def test_a_flag_that_does_nothing_says_so(project):
    assert "--sheet is for a lone table" in said(project, CARDS % TEXT, "--sheet", "Spells")
    assert "--timeout goes with --online" in said(project, CARDS % TEXT, "--timeout", "3")
    assert project.run("diff", "--json", "--format", "html").exit_code == 2
    project.build()
    for command, flag in (("check", "--sheet"), ("simulate", "--lang")):
        assert f"{flag} is for a game" in project.run(command, project.save_path, flag, "de").stderr


@pytest.mark.parametrize(
    ("game", "remedy"),
    [
        (CARDS % "{text: a, font_size: 9pt}", 'did you mean "size"?'),
        (CARDS % "{text: a, outline: {color: red}}", 'did you mean "stroke"?'),
        (CARDS % "{circle: [0, 0, 5, 5]}", 'did you mean "ellipse"?'),
        (CARDS % "{text: a, wobble: 1}", "markup, keywords"),
        (CARDS % TEXT + "    kind: deck", 'did you mean "card"?'),
        (CARDS % TEXT + "    sheet: Spells", 'it belongs under "data"'),
        (CARDS % TEXT + "    count: 3", '"defaults: {count: 3}"'),
    ],
)
def test_another_tools_word_is_one_error_that_gives_ours(project, game, remedy):
    message = said(project, game)

    assert (remedy in message, message.count("error:")) == (True, 1)


def test_a_component_without_items_has_a_count(project):
    project.game("components: {cubes: {kind: piece, count: 30}}")

    assert len(pieces_in(project.build())) == 30


def test_errors_come_in_the_order_of_their_lines(project):
    message = said(project, "players: many\n" + CARDS % "{text: a, wobble: 1}")

    assert message.index("players") < message.index("wobble")


def test_a_meeple_needs_no_points(project):
    project.game("components: {workers: {kind: piece, outline: meeple, size: [20, 20]}}")

    [meeple] = project.load().game.items()

    assert (meeple.shape.form, meeple.shape.width_mm) == ("polygon", 20)
    assert len(pieces_in(project.build())) == 1


def test_chinese_can_be_named_by_its_country_and_installs_under_one_name(project):
    project.game(CARDS % TEXT)
    project.write("lang/zh-Hans.yaml", "{}")

    paths = {
        project.run("install", "--tts-dir", "../tts", "--lang", code).stdout
        for code in ("zh-CN", "zh-hans")
    }

    assert [path.strip()[-17:] for path in paths] == ["game-zh-Hans.json"]


def test_update_finds_a_save_in_the_games_folder_and_spares_the_others(project):
    project.game(CARDS % TEXT)
    save = project.build()
    project.write("../tts/Saves/TS_Save_1.json", json.dumps(save | {"EpochTime": 1}))
    other = project.write("../tts/Saves/TS_Save_2.json", json.dumps(save | {"EpochTime": 2}))
    command = ("update", "--tts-dir", "../tts", "--save", "TS_Save_1.json", "--out")

    assert "is another saved game" in project.errors(*command, "TS_Save_2.json")
    assert [project.run(*command, "TS_Save_3.json").exit_code for _ in range(2)] == [0, 0]

    assert json.loads(other.read_bytes())["EpochTime"] == 2
    assert json.loads(other.with_name("TS_Save_3.json").read_bytes())["EpochTime"] == 1
