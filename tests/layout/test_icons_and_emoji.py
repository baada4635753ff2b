"""Emoji, ready icons and folders of icons, and the credits that they ask for."""

import pytest
from drawing import SQUARE_SVG, draw, is_near, load
from printed import print_pdf
from support import pieces_in

ON_BLACK = '<svg viewBox="0 0 4 4"><path d="M0 0h4v4H0z"/><path fill="#fff" d="M1 1h2v2H1z"/></svg>'
LICENCE = "From https://game-icons.net\n- Ann Artist, https://example.org\n- Other One\n"


def text(words, more=""):
    return f"{{text: '{words}', size: 10, box: [2, 2, 56, 36], {more}}}"


def credits(project):
    return " ".join(page.text for page in project.load().game.notebook)


@pytest.mark.parametrize("emoji", ["🔥", "👍🏽", "🇩🇪", "👨‍👩‍👧", "🏳️‍🌈"])
def test_an_emoji_is_one_picture_whatever_it_is_made_of(project, emoji):
    drawn = draw(project, text(emoji))

    assert (len(drawn.images), drawn.runs) == (1, [])


def test_an_emoji_is_in_colour_on_a_sheet_and_in_print_and_is_credited_in_both(project):
    drawn = draw(project, text("🔴"))
    red = drawn.picture.getpixel((8, 8))
    pdf = print_pdf(project)

    assert red[0] > 200 > 100 > red[1]
    assert pdf.area(red) > 60
    assert "Twemoji" in pdf.text()
    assert "Twemoji" in str(project.build("--dpi", 20)["TabStates"])


def test_a_character_that_a_font_has_stays_text_unless_colour_is_asked_for(project):
    plain = draw(project, text("⚡ ❤️ ♥ © 1"))
    uncredited = credits(project)
    colored = draw(project, text("⚡ ❤️ ♥ © 1", "emoji: color"))

    assert (plain.images, uncredited) == ([], "")
    assert (len(colored.images), "Twemoji" in credits(project)) == (2, True)


def test_a_character_can_stand_for_an_icon(project):
    project.write("coin.svg", SQUARE_SVG)
    top = "icons: {coin: {file: coin.svg, character: 💰}}"

    drawn = draw(project, "{text: '{{ text }}'}", top=top, items="{name: A, text: Pay 2💰}")

    assert [image.path.name for image in drawn.images] == ["coin.svg"]
    assert credits(project) == ""
    assert pieces_in(project.build("--dpi", 20))[0]["Description"] == "Pay 2 coin"


@pytest.mark.parametrize(
    ("name", "top", "credit"),
    [
        ("mdi/square", "", "Pictogrammers"),
        ("tabler/square-filled", "", "Tabler"),
        ("square", "icon_sets: [mdi, tabler]", "Pictogrammers"),
    ],
)
def test_a_ready_icon_takes_the_colour_of_its_text_and_is_credited(project, name, top, credit):
    drawn = draw(project, text(f"{{{name}}}", "color: blue"), top=top)

    assert drawn.letters[8][8] == "B"
    assert (credit in credits(project), len(project.load().game.credits)) == (True, 1)


def test_a_ready_icon_that_is_not_there_gets_a_suggestion(project):
    assert '"mdi/sword"' in draw(project, text("{mdi/swrod}"), faulty=True).messages


def test_a_folder_gives_its_icons_tinted_without_their_ground_and_credits_who_is_used(project):
    project.write("icons/annartist/gem.svg", ON_BLACK)
    project.write("icons/other-one/axe.svg", ON_BLACK)
    project.write("icons/license.txt", LICENCE)
    top = "icon_sets: {folder: icons, tint: red}"

    drawn = draw(project, "{image: gem, box: [0, 0, 40, 40]}", top=top)
    pdf = print_pdf(project)

    assert drawn.letters[20][5::15] == ".R.."
    assert pdf.area("R") == pytest.approx(400, rel=0.06)
    assert "Icons made by Ann Artist, from game-icons.net" in credits(project)


def test_an_icon_that_is_added_to_a_folder_is_built(project):
    project.write("icons/gem.svg", SQUARE_SVG)
    load(project, text("{coin}"), top="icon_sets: icons")
    before = pieces_in(project.build("--dpi", 20))[0]["CustomDeck"]
    project.write("icons/coin.svg", SQUARE_SVG)

    assert pieces_in(project.build("--dpi", 20))[0]["CustomDeck"] != before


@pytest.mark.parametrize("number", ["8", "128"])
def test_a_number_stands_in_the_middle_of_its_icon(project, number):
    project.write("coin.svg", SQUARE_SVG)
    top = "icons: {coin: {file: coin.svg, label: {color: blue}}}"

    drawn = draw(project, text(f"{{coin:{number}}}"), top=top, scale=4)

    [box] = (image.box for image in drawn.images)
    inked = [(x, y) for y, row in enumerate(drawn.letters) for x, c in enumerate(row) if c == "B"]
    xs, ys = zip(*inked, strict=True)
    middle = (min(xs) + max(xs)) / 8, (min(ys) + max(ys)) / 8
    assert middle == pytest.approx((box.left + box.width / 2, box.top + box.height / 2), abs=0.5)
    assert (max(xs) - min(xs)) / 4 < box.width
    assert is_near(drawn.picture.getpixel((int(box.left * 4) + 2, ys[0])), (255, 0, 0))
