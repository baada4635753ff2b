"""Sheets share workers and memory, and none shows or suffers from another."""

import pytest
from support import card_image, letter, open_url, pieces_in

GAME = """
layouts:
  plain:
    size: [50, 70]
    background: "{{ paint }}"
    layers: [{text: "{{ text }}", box: [2, 2, 46, 10]}]
components:
  cards: {kind: card, face: plain, data: cards.csv}
"""
PAINTS = {"R": "red", "G": "lime", "B": "blue"}


@pytest.fixture(autouse=True)
def four_cards_a_sheet(monkeypatch):
    monkeypatch.setattr("tts_builder.save_writer.card_sheets.LARGEST_SIDE_PX", 115)


def write_deck(project, letters, last_text=""):
    project.game(GAME)
    texts = [*[""] * (len(letters) - 1), last_text]
    rows = [f"Card {n},{PAINTS[key]},{texts[n]}" for n, key in enumerate(letters)]
    project.write("cards.csv", "\n".join(["name,paint,text", *rows]))


def test_a_sheet_shows_nothing_of_the_sheets_before_it(project):
    letters = "RRRRGGGG" * 5 + "BBB"
    write_deck(project, letters)

    cards = {card["Nickname"]: card for card in pieces_in(project.build("--dpi", 20))}

    faces = (card_image(cards[f"Card {n}"]) for n in range(len(letters)))
    assert "".join(letter(face.getpixel((20, 40))) for face in faces) == letters
    (last,) = cards["Card 42"]["CustomDeck"].values()
    assert letter(open_url(last["FaceURL"]).getpixel((60, 90))) == "K"


def test_only_the_sheet_with_a_warning_is_drawn_on_every_build(project):
    write_deck(project, "RRRRGGGGBBBB", last_text="W" * 200)
    project.build("--dpi", 20, "--draft")
    (project.folder / "game.yaml").touch()

    project.build("--dpi", 20, "--draft")

    assert "does not fit" in project.stderr
    assert "1 image drawn" in project.stderr
