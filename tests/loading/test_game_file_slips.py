"""Ordinary slips in a game file: each is understood or explained, and none is misread."""

import copy
import random

import pytest
import yaml
from support import card_image, letter, pieces_in

from tts_builder.diagnostics import InputError, Report
from tts_builder.load import load_project

BLANK = "layouts: {blank: {}}\n"


def names(project, game="."):
    return [item.name for item in project.load(game).game.items()]


def test_a_name_template_outranks_a_guessed_column_but_not_a_name(project):
    project.write("guessed.csv", "Title,suit\nAce,Cups\n")
    project.write("named.csv", "Name,title,suit\nFool,,\n,Two,Cups\n")
    keys = 'face: blank, name: "{{ title }} of {{ suit }}"'
    project.game(
        f"{BLANK}components: {{a: {{data: guessed.csv, {keys}}}, b: {{data: named.csv, {keys}}}}}"
    )

    assert names(project) == ["Ace of Cups", "Fool", "Two of Cups"]


def test_a_lone_yaml_list_is_read_in_the_given_encoding(project):
    project.write("cards.yaml", "- {name: Меч}\n- {name: Щит}\n".encode("koi8-r"))

    save = project.build("cards.yaml", "--encoding", "koi8-r", "--dpi", 20)

    assert [card["Nickname"] for card in pieces_in(save)] == ["Меч", "Щит"]


def test_a_comma_never_cuts_a_text_short_unseen(project):
    project.game("components: {a: {kind: piece, items: [{text: Draw one, then rest.}]}}")

    message = project.errors("check")

    assert '"then rest." is read as a key with no value' in message
    assert "game.yaml:3:56" in message


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [
        ("color: #d4552a", 'write "#d4552a", in quotes'),
        ("items: [{name: A, Count: 3}]", 'did you mean "count"?'),
        ("items: [{name: A, cuont: 3}]", 'did you mean "count"?'),
        ("items: [{Name: A}]", 'did you mean "name"?'),
    ],
)
def test_what_would_be_passed_over_gets_a_warning(project, keys, remedy):
    project.game(f"components:\n  cube:\n    kind: piece\n    {keys}\n")

    assert remedy in project.run("check").stderr


def test_an_empty_list_of_items_makes_no_piece(project):
    project.game("components: {none: {kind: piece, items: []}, one: {kind: piece}}")

    assert [piece["Memo"] for piece in pieces_in(project.build())] == ["one/one"]


def test_a_cell_can_give_several_former_ids(project):
    project.write("cubes.csv", 'name,was\nRanger,"scout, spy"\n')
    project.game("components: {cubes: {kind: piece, data: cubes.csv}}")

    assert [item.former_ids for item in project.load().game.items()] == [("scout", "spy")]


def test_a_die_whose_sides_have_faces_needs_no_other(project):
    project.image("pip.png", "R")
    project.game(f"components: {{die: {{kind: die, sides: [{'{face: pip.png},' * 6}]}}}}")

    assert [die["Name"] for die in pieces_in(project.build("--dpi", 20))] == ["Custom_Dice"]


def test_a_crop_without_its_px_is_not_taken_for_a_huge_one(project):
    project.image("scan.png", "R", (80, 110))
    project.game("components: {a: {face: {image: scan.png, crop: [2, 2, 75, 105]}}}")

    assert 'does not fit "scan.png", which is 80 x 110 px' in project.errors("check")


def test_a_page_may_be_saved_as_notepads_unicode(project):
    project.write("rules.txt", "Würfle.\r\nZieh.".encode("utf-16"))
    project.game("notebook: {rules: {file: rules.txt}}\ncomponents: {a: {kind: piece}}")

    assert project.build()["TabStates"]["0"]["body"] == "Würfle.\nZieh."


def test_a_speck_of_a_card_still_builds(project):
    project.image("a.png", "R")
    project.game("components: {a: {face: a.png, back: a.png, size: [1e-9, 30]}}")

    (card,) = pieces_in(project.build())

    assert letter(card_image(card).getpixel((0, 100))) == "R"


def test_a_model_in_millimetres_is_not_built_at_that_many_inches(project):
    project.write("ship.obj", "v 0 0 0\nv 200 0 0\nv 0 10 50\nf 1 2 3\n")
    project.game("components: {ship: {kind: model, file: ship.obj}}")

    assert '"ship/ship" measures 5,080 mm' in project.errors("check")


GAME = """
format: 1
name: Test
players: [2, 3]
include: [more.yaml]
notebook: {rules: {title: Rules, file: more.yaml}}
outlines: {wedge: [[0, 0], [40, 0], [20, 30]]}
components:
  cards:
    face: blank
    back: {image: a.png, rotate: 90, crop: [0, 0, 10px, 10px], overlay: blank}
    size: [20, 30]
    fields: {cost: int}
    defaults: {cost: 1}
    data: {file: cards.csv, encoding: utf-8}
    items: [{id: a, name: A, count: 2, was: z, face: a.png, outline: circle}]
  suits: {face: blank, name: "{{ rank }}", combine: {suit: [{name: Cups}], rank: [1, 2]}}
  tiles: {kind: tile, face: blank, outline: wedge, thickness: 2, color: red, tags: [tile]}
"""
SLIPS = ["", [], {}, [[]], ["a", "b"], {"a": "b"}, 0, -1, 1e-9, 10**30, [0, 0], [1, 2, 3]]
SLIPS += ["CON", "../x", "a/b", "日本語", "{{", "{{ 1 / 0 }}", "game.yaml", ".", "x" * 300]


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


def test_any_slip_gives_a_game_or_errors_with_a_line_and_a_remedy(project):
    project.write("more.yaml", BLANK)
    project.write("cards.csv", "name,count\nB,1\n")
    project.image("a.png", "R")
    sound, refused = yaml.safe_load(GAME), 0
    for seed in range(200):
        chance, game = random.Random(seed), copy.deepcopy(sound)
        holder, key = chance.choice(list(places_in(game)))
        holder[key] = chance.choice(SLIPS)
        project.write("game.yaml", yaml.safe_dump(game))
        try:
            load_project(".", Report())
        except InputError as error:
            refused += 1
            assert all(d.span.line and d.help for d in error.diagnostics), f"seed {seed}: {error}"
    assert 100 < refused < 200
