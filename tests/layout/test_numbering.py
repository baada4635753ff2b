"""An item's number, the deck's size and the version; and boxes from the far edges."""

import pytest
from drawing import Drawn, draw, load
from printed import print_pdf
from support import card_image, pieces_in

from tts_builder.layout.composer import Composer

FOOT = "{text: '{{ name }} {{ number }}/{{ deck_size }} of {{ deck_copies }} v{{ version }}'}"
ITEMS = "{name: Ant, count: 3}, {name: Bee}"


def lines(project):
    loaded = project.load()
    composer = Composer(loaded.game, loaded.files, loaded.report)
    faces = (composer.compose(item.face) for item in loaded.game.items())
    return [Drawn(face, None, "").lines[0] for face in faces]


def test_a_new_number_or_version_is_drawn_but_is_no_erratum(project):
    def pixels():
        cards = pieces_in(project.build("--dpi", 60))
        return next(card_image(card).tobytes() for card in cards if card["Nickname"] == "Bee")

    load(project, FOOT, items=ITEMS)
    unreleased, first = lines(project), pixels()
    assert project.run("release", "--version", "1.0", "--dpi", 20).exit_code == 0
    released, second = lines(project), pixels()
    project.edit("game.yaml", "{name: Bee}", "{name: Cat}, {name: Bee}")
    changes, swaps = project.run("diff").stdout, print_pdf(project, "--changed").text()

    assert unreleased == ["Ant 1/2 of 4 v", "Bee 2/2 of 4 v"]
    assert released == ["Ant 1/2 of 4 v1.0", "Bee 2/2 of 4 v1.0"]
    assert len({first, second, pixels()}) == 3
    assert [name in changes for name in ("Ant", "Bee", "Cat")] == [False, False, True]
    assert [name in swaps for name in ("Ant", "Bee", "Cat 2/3")] == [False, False, True]


def test_a_number_that_changes_more_than_a_text_is_an_erratum(project):
    load(project, "{rect: full, fill: red, if: number == 2}", items=ITEMS)
    assert project.run("release", "--version", "1.0", "--dpi", 20).exit_code == 0
    project.edit("game.yaml", "{name: Bee}", "{name: Cat}, {name: Bee}")

    changes = project.run("diff").stdout

    assert ("Ant" in changes, "Bee" in changes) == (False, True)


def test_a_column_of_that_name_wins(project):
    load(project, "{text: 'No {{ number }}'}", items="{name: A, number: 7}, {name: B}")

    assert lines(project) == ["No 7", "No"]


@pytest.mark.parametrize(
    ("box", "ink"),
    [
        ("{right: 4, bottom: 2, size: [10, 6]}", (46, 32, 56, 38)),
        ("{left: 5, right: 10%, top: 3, height: 4}", (5, 3, 54, 7)),
        ("{bottom: 0, height: 25%}", (0, 30, 60, 40)),
    ],
)
def test_a_box_can_be_measured_from_any_edge(project, box, ink):
    assert draw(project, f"{{rect: {box}, fill: black}}").ink == ink


def test_a_text_at_the_far_corner_grows_inwards(project):
    short, long = (
        draw(project, f"{{text: {words}, size: 6, box: {{right: 5, bottom: 5}}}}").ink
        for words in ("H", "HHHH")
    )

    assert (short[2:], long[0] < short[0] - 10) == (long[2:], True)
    assert 54 <= short[2] <= 55


def test_a_box_with_too_many_edges_says_so(project):
    project.game("layouts: {a: {layers: [{rect: {left: 1, right: 1, width: 5}}]}}\ncomponents: {}")

    assert "give two of them" in project.errors("check")
