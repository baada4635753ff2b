"""A whole turn of each shipped game, played in a real browser."""

import io
import math

import pytest
from browsing import at_rest, drag, expect, middle, piece
from PIL import Image
from watching import watching

from tts_builder.preview.faces import Faces
from tts_builder.preview.sprites import Sprites


@pytest.fixture
def table(game, page, monkeypatch):
    """Painting the games' art would take longer than the turn, and other tests look at pixels."""
    Image.new("RGB", (8, 8)).save(blank := io.BytesIO(), "JPEG")
    monkeypatch.setattr(Faces, "picture", lambda *_, **__: blank.getvalue())
    monkeypatch.setattr(Sprites, "picture", lambda *_: (blank.getvalue(), "image/jpeg"))
    yield page
    expect(page.locator("#table-problems")).to_be_empty()


def press(page, button, message):
    button.click()
    expect(page.locator("#messages")).to_contain_text(message)
    at_rest(page)


def lying_at(page, place):
    return page.locator(f"#summary dt:text-is('{place}') + dd")


def open_the_score(page):
    page.locator("#with-panel").check()
    page.locator("#screen").get_by_text("Score", exact=True).click()
    return page.locator("#screen")


def button(page, label, where="#board"):
    return page.locator(f'{where} .on-object[aria-label^="{label}"]')


def nearest(locator, point):
    boxes = locator.evaluate_all("all => all.map((one) => one.getBoundingClientRect().toJSON())")
    spots = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    return locator.nth(spots.index(min(spots, key=lambda spot: math.dist(spot, point))))


def test_a_turn_of_ruinous(table):
    own = table.get_by_title("White")
    with watching("ruinous") as preview:
        table.goto(preview.url + "#view=table&players=3&seed=1&nopanel=1")
        die = piece(table, "White die")
        drag(table, middle(die), start := middle(piece(table, "Harp of Serenity")))
        press(table, button(table, "Move").and_(own), "White: Move")
        end = middle(die)
        assert math.dist(start, end) > 100

        offers = button(table, "Take").filter(has_not_text="wishes")
        press(table, nearest(offers, end), "White: Take (")
        expect(lying_at(table, "Corridor Wedges: top")).to_contain_text("×9")
        press(table, button(table, "Fill slots"), "White: Fill slots")
        press(table, button(table, "Resonate").and_(own), "White: Resonate")
        sheet = open_the_score(table)  # Two points for the marker, and two for the card.
        expect(sheet).to_contain_text("TotalWhite002204")


def test_a_turn_of_each_kind_in_reef(table):
    hand = table.locator("#hand .piece")
    with watching("reef") as preview:
        table.goto(preview.url + "#view=table&players=2&seed=1&nopanel=1")
        press(table, button(table, "Take").last, "White: Take (")
        expect(hand).to_have_count(3)
        expect(lying_at(table, "Deck")).to_contain_text("×51")

        table.locator("#seats").get_by_text("Red").click()
        expect(hand).to_have_count(2)
        press(table, button(table, "Play", "#hand").first, "Red: Play")
        x, y = middle(piece(table, "Starfish board"))
        drag(table, middle(nearest(piece(table, " coral"), (x, y))), (x + 9, y + 9))
        expect(table.locator("#summary dt", has_text="spaces")).to_have_count(1)
        press(table, button(table, "Score", "#hand").first, "Red: Score")
        expect(hand).to_have_count(1)
        expect(open_the_score(table)).to_contain_text("Points")
