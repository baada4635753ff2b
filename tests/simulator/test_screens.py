"""Where an XML UI's elements lie, and the warning for one that does not fit the screen."""

import pytest

from tts_builder.simulator.live import GLOBAL, LiveSession
from tts_builder.simulator.screen_layout import overflows, tighten

CORNER = 'rectAlignment="UpperLeft" width="200" height="100"'


def screen(xml, seat="White"):
    session = LiveSession({"ObjectStates": [], "XmlUI": xml}, players=["White", "Red"])
    return session.screens(seat).get(GLOBAL, [])


def leaves(widget, x=0, y=0):
    left, top, *size = widget.box
    inner = [box for child in widget.children for box in leaves(child, x + left, y + top)]
    return inner or [[x + left, y + top, *size]]


@pytest.mark.parametrize(
    ("xml", "boxes"),
    [
        (
            '<Panel rectAlignment="LowerRight" offsetXY="-20 10" width="10%" height="50"/>',
            [[1708, 1020, 192, 50]],
        ),
        (
            f'<HorizontalLayout {CORNER} padding="10 10 5 5" spacing="20"><Button/><Button/>'
            '<Button active="false"/><Button visibility="Red"/></HorizontalLayout>',
            [[10, 5, 80, 90], [110, 5, 80, 90]],
        ),
        (
            f'<VerticalLayout {CORNER} childForceExpandHeight="false" childAlignment="LowerLeft">'
            '<Button preferredHeight="30"/><Button minHeight="20"/></VerticalLayout>',
            [[0, 50, 200, 30], [0, 80, 200, 20]],
        ),
        (
            f'<VerticalLayout {CORNER}><Button preferredHeight="150"/>'
            '<Button preferredHeight="50"/></VerticalLayout>',
            [[0, 0, 200, 75], [0, 75, 200, 25]],
        ),
        (
            f'<GridLayout {CORNER} cellSize="90 40" spacing="10 10">{"<Button/>" * 3}</GridLayout>',
            [[0, 0, 90, 40], [100, 0, 90, 40], [0, 50, 90, 40]],
        ),
        (
            f'<TableLayout {CORNER} columnWidths="50 0"><Row preferredHeight="30"><Cell/><Cell/>'
            '</Row><Row><Cell columnSpan="2"><Text/></Cell></Row></TableLayout>',
            [[0, 0, 50, 30], [50, 0, 150, 30], [0, 30, 200, 70]],
        ),
    ],
    ids=["anchored", "expanded", "aligned", "squeezed", "grid", "table"],
)
def test_elements_lie_where_their_layout_puts_them(xml, boxes):
    assert leaves(screen(xml)[0]) == [pytest.approx(box) for box in boxes]


@pytest.mark.parametrize(
    ("xml", "words"),
    [
        ('<Panel color="red" height="1200"/>', "60 px past the top edge and 60 px past the bottom"),
        ('<Button width="1000" scale="2 1 1"/>', "40 px past the left edge"),
        ('<Panel color="red" width="100" offsetXY="5000 0"/>', ""),
        ('<Panel height="5000"><Text>Hi</Text></Panel>', ""),
        ('<VerticalScrollView><Panel color="red" height="5000"/></VerticalScrollView>', ""),
    ],
    ids=["tall", "scaled", "parked", "unpainted", "scrolling"],
)
def test_only_what_shows_in_part_overflows(xml, words):
    assert [words in found.message for found in overflows(screen(xml))] == [True] * bool(words)


def test_panels_are_drawn_together_only_as_far_as_they_stay_apart():
    sides = (
        f'<Button rectAlignment="Middle{side}" width="500" height="9"/>'
        for side in ("Left", "Right")
    )
    left, right = roots = screen("".join(sides))
    width, _ = tighten(roots, (600, 400))
    assert 1000 <= width < 1200
    assert (left.box[0], right.box[0]) == (0, pytest.approx(width - 500))


def test_check_warns_of_panels_that_grow_past_the_screen(project):
    buttons = ", ".join(f"b{n}: [{{say: Hi}}]" for n in range(30))
    rows = ", ".join(f"row{n}: 1" for n in range(45))
    project.game(
        "players: 2\ncomponents: {cubes: {kind: piece, items: [Cube]}}\n"
        "places: {pot: {at: [0, 0]}}\nsetup:\n  steps: [{take: 1, from: cubes, to: pot}]\n"
        f"  buttons: {{{buttons}}}\n  score: {{{rows}}}\n"
    )
    assert project.run("check").stderr.count("past the bottom edge of a 1080p screen") == 2
