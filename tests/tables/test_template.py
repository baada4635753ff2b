from pathlib import Path

import pypdfium2
import pytest
from support import card_image, letter, pieces_in

CARDS = "Title,Qty,Rules Text,Picture,Cost\nScout,2,Draw a card.,scout,1\nFire,1,Burn.,fire,2\n"
TEXTS = '<text x="6" y="10">{Title}</text><text x="6" y="70">{{ rules_text }}</text>'


def svg(inside=TEXTS, width=63.5, height=88.9):
    return f"""<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm"
        viewBox="0 0 {width} {height}" font-size="4"><image href="parts/paper.png"
        width="{width}" height="{height}" preserveAspectRatio="none"/>
        <rect id="picture" x="5" y="15" width="50" height="40"/>{inside}</svg>"""


@pytest.fixture
def deck(project):
    """The table and its design lie in folders of their own."""
    project.write("lists/cards.csv", CARDS)
    project.image("lists/art/scout.png", "R")
    project.image("lists/art/fire.png", "B")
    project.image("design/parts/paper.png", "Y")
    project.write("design/card.svg", svg())
    return "lists/cards.csv", "--template", "design/card.svg"


def looks(save):
    images = ((card["Nickname"], card_image(card)) for card in pieces_in(save))
    return [
        (name, "".join(letter(im.getpixel((x, im.height // 2))) for x in (1, im.width // 2)))
        for name, im in images
    ]


def test_a_table_and_an_svg_are_a_deck(project, deck):
    save = project.build(*deck, "--dpi", 40)

    assert looks(save) == [("Scout", "YR"), ("Scout", "YR"), ("Fire", "YB")]
    assert "card.svg does not show {cost}\n" in project.stderr and "warning" not in project.stderr

    project.image("design/parts/paper.png", "G")
    assert looks(project.build(*deck, "--dpi", 40))[0] == ("Scout", "GR")


def test_its_texts_reach_the_pdf(project, deck):
    assert project.run("print", *deck, "--out", "cards.pdf").exit_code == 0

    text = pypdfium2.PdfDocument("cards.pdf")[0].get_textpage().get_text_range()
    assert text.count("Draw a card.") == 2 and "Fire" in text


def test_the_cards_take_its_size(project, deck):
    project.write("design/card.svg", svg(width=120, height=70))
    width, height = card_image(pieces_in(project.build(*deck, "--dpi", 40))[0]).size

    assert "cards of 120 x 70 mm" in project.stderr and width / height == pytest.approx(
        12 / 7, 0.02
    )


def test_new_takes_it_along_with_what_it_links_to(project, deck):
    assert project.run("new", "game", "--from", *deck).exit_code == 0

    assert "extends: card.svg" in Path("game/layouts.yaml").read_text("utf-8")
    assert sorted(looks(project.build("game", "--dpi", 40)))[:2] == [
        ("Fire", "YB"),
        ("Scout", "YR"),
    ]


def test_a_template_that_is_missing_or_shows_nothing_is_reported(project, deck):
    assert 'did you mean "card.svg"' in project.errors("list", *deck[:2], "design/crad.svg")
    assert "is no SVG file" in project.errors("list", *deck[:2], "design/parts/paper.png")

    project.write("design/card.svg", svg("").replace('id="picture"', ""))
    assert "shows no column, so all cards look alike" in project.run("list", *deck).stderr
