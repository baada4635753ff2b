"""Change notes miss nothing that a player would notice, and say it in words."""

import base64
import html
import io
import re

import pytest
from PIL import Image
from support import letter

GAME = """
    description: At sea.
    players: 2
    words: {cost: Price, button_launch: Launch one}
    icons: {coin: {file: coin.png, text: gold}}
    layouts:
      ship: {layers: [{text: "{{ name }} {{ cost }}"}, {text: "{{ text }}", box: [5, 30, 53, 50]}]}
      back: {layers: [{text: Anchor}]}
      side: {size: [16, 16], background: "{{ tint }}"}
      isle: {background: "{{ tint }}"}
    components:
      ships:
        title: Fleet
        face: ship
        back: back
        items:
          - {id: s1, name: Tug, cost: 2, count: 3, tags: [a, b],
             text: "Pull **one** ship for {coin}."}
          - {id: s2, name: Raft, cost: 1, text: "Follow {@s1}."}
      isles:
        {kind: tile, outline: hexagon, face: isle, size: [40, 46], tooltip: Land here,
         items: [{name: Cay, tint: "#00ff00"}]}
      wind:
        kind: die
        face: side
        sides: [{tint: red}, {tint: red}, {tint: white}, {tint: red}, {tint: red}, {tint: red}]
      cubes: {kind: piece, color: "#ff0000", size: [8, 8]}
    notebook: {rules: {title: How to sail, text: Take turns. Draw two cards. The richest wins.}}
    places: {sea: [0, 0], port: [100, 0]}
    setup:
      steps: [{take: 1, from: ships, to: sea}]
      buttons: {launch: [{take: 1, from: sea, to: port}]}
"""
GERMAN = """
    name: Hafen
    words: {cost: Preis}
    components: {ships: {title: Flotte, items: {s1: {name: Schlepper, text: Zieh.}}}}
"""


@pytest.fixture
def harbour(project):
    project.image("coin.png", "Y")
    project.game(GAME)
    project.write("lang/de.yaml", GERMAN)
    result = project.run("release", "--version", "1.0", "--dpi", 20)
    assert result.exit_code == 0, result.stderr
    return project


def notes(project, *flags):
    result = project.run("diff", *flags)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_every_change_is_told_in_words_and_by_names(harbour):
    changes = [
        ("name: Test", "name: Lagoon", "name: Test -> Lagoon"),
        ("At sea.", "Ashore.", "description: At sea. -> Ashore."),
        ("Launch one", "Send one out", "wording: Launch one -> Send one out"),
        ("Land here", "Moor here", "tooltip: Land here -> Moor here"),
        ("title: Fleet", "title: Navy", "name: Fleet -> Navy"),
        ("count: 3", "count: 4", "copies: 3 -> 4"),
        ("cost: 2", "cost: 3", "Price: 2 -> 3"),
        ("[a, b]", "[a, c]", "tags: a, b -> a, c"),
        ("Follow {", "Chase {", "text: Follow Tug. -> Chase Tug."),
        ("tint: white", "tint: blue", "side 3, tint: white -> blue"),
        ("Anchor", "Compass", "Navy (×5)\n      new back"),
        ("#ff0000", "#0000ff", "colour: #ff0000 -> #0000ff"),
        ("[8, 8]", "[9, 9]", "size: 8 × 8"),
        (
            "two cards",
            "three cards",
            "How to sail (changed)\n      Draw two cards. -> Draw three cards.",
        ),
        (
            "1, from: ships",
            "2, from: ships",
            "take 1, from Navy, to sea -> take 2, from Navy, to sea",
        ),
    ]
    assert "Nothing has changed" in notes(harbour)
    for old, new, _ in changes:
        harbour.edit("game.yaml", old, new)

    said = notes(harbour)

    assert [wanted for *_, wanted in changes if wanted not in said] == []
    assert not re.search(r"[{}]|[0-9a-f]{12}|s1|ships/", said)
    assert said.count("tooltip") == 1


def test_one_run_covers_all_languages_and_tells_nothing_twice(harbour):
    harbour.edit("game.yaml", "cost: 1", "cost: 5")
    harbour.edit("lang/de.yaml", "Zieh.", "Schieb.")

    english, german = notes(harbour).split("Hafen: Änderungen seit 1.0")

    assert "Price: 1 -> 5" in english
    assert "Geändert\n  Schlepper (Flotte)\n      text: Zieh. -> Schieb." in german
    assert "1 -> 5" not in german
    assert "Preis: ~~1~~ → 5" in notes(harbour, "--lang", "de", "--format", "markdown")
    for _ in range(2):
        notes(harbour, "--lang", "de", "--out", "notes.md")
    notes(harbour, "--out", "notes.md")


def test_a_language_with_a_fault_does_not_hide_the_others_changes(harbour):
    harbour.edit("game.yaml", "cost: 1", "cost: 5")
    harbour.write("lang/de.yaml", "name: [")

    result = harbour.run("diff")

    assert (result.exit_code, "1 -> 5" in result.stdout) == (0, True)
    assert "de is not compared" in result.stderr


def test_a_game_can_give_its_own_words_for_the_notes(harbour):
    harbour.edit("lang/de.yaml", "cost: Preis", "cost: Preis, notes_game: Das Spiel")

    assert "## Das Spiel" in notes(harbour, "--lang", "de", "--format", "markdown")


def test_the_page_reads_as_the_cards_do_and_shows_the_side_that_changed(harbour):
    harbour.edit("game.yaml", "cost: 2", "cost: 3")
    harbour.edit("game.yaml", "Pull **one** ship", "Push **one** boat")
    harbour.edit("game.yaml", "tint: white", "tint: blue")
    harbour.edit("game.yaml", "#00ff00", "yellow")

    page = notes(harbour, "--format", "html")

    text = html.unescape(re.sub(r"<[^>]+>", "", page))
    assert all(part in text for part in ("2 → 3", "Pull one ship for .", "Push one boat for ."))
    assert '<span style="font-weight:700">one</span>' in page
    assert page.count('class="icon"') == 2
    figures = re.findall(
        r'alt="(Cay|Wind)[^"]*" style="clip-path:polygon\((.*?)\)" src=".*?,(.*?)"', page
    )
    pictures = (Image.open(io.BytesIO(base64.b64decode(data))) for *_, data in figures)
    assert [letter(picture.getpixel((200, 200))) for picture in pictures] == list("GY.B")
    assert figures[0][1].count(",") == 5


def test_a_translated_rulebook_is_compared_as_players_read_it(project):
    game = "components: {cubes: {kind: piece}}\nrulebook: {on_table: false, pages: {rules: '# Go'}}"
    project.game(game)
    project.write("lang/de.yaml", "notebook: {rules: {text: '# Los'}}")
    assert project.run("release", "--version", "1.0", "--dpi", 20).exit_code == 0

    assert notes(project).strip().endswith("Nothing has changed.")
