"""Faults that users of other tools have met, from the file to all that is made of it."""

import pypdfium2
import pytest
from support import card_image, letter, open_url, pieces_in

from tts_builder.saves.urls import local_path, urls_in
from tts_builder.simulator.running import simulate

NAMED = """
layouts: {card: {layers: [{text: "{{ name }}", box: [5, 5, 50, 20]}]}}
components: {cards: {face: card, data: cards.csv}}
"""


def test_cards_fill_their_cells_without_a_gap(project):
    for name in "RGBY":
        project.image(f"{name}.png", name, (825, 1125))
    project.game('components: {cards: {face: "{{ name }}.png", items: [R, G, B, Y]}}')

    cards = pieces_in(project.build("--png"))

    sheet = open_url(cards[0]["CustomDeck"]["1"]["FaceURL"])
    assert sorted((n, letter(color)) for n, color in sheet.getcolors()) == [
        (750 * 1050, name) for name in "BGRY"
    ]


def test_copies_are_cards_in_the_game_and_on_paper_but_one_face_elsewhere(project):
    project.write("cards.csv", "name,qty\nCoin,60\nGem,1\n")
    project.game(NAMED)

    cards = pieces_in(project.build("--dpi", 20))
    project.run("print", "--out", "all.pdf")
    project.run("export", "--out", "../faces", "--dpi", 30)

    assert (len(cards), len({card["CardID"] for card in cards})) == (61, 2)
    with pypdfium2.PdfDocument("all.pdf") as pdf:
        text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    assert (text.count("Coin"), text.count("Gem")) == (60, 1)
    exported = [path.name.lower() for path in (project.folder.parent / "faces").rglob("*.png")]
    assert [sum(name in file for file in exported) for name in ("coin", "gem")] == [1, 1]


@pytest.mark.parametrize("base_url", [None, "https://example.org/mod/"])
def test_every_url_leads_to_a_file_whatever_the_deck_and_folder_are_called(project, base_url):
    project.write("My Mods/L'été noir #2.csv", "name\nUn\nDeux\n")
    project.out = project.folder / "My Mods" / "out"
    hosting = ["--base-url", base_url] if base_url else []

    save = project.build("My Mods/L'été noir #2.csv", "--dpi", 20, *hosting)

    files = {
        project.out / "assets" / url.removeprefix(base_url) if base_url else local_path(url)
        for url in urls_in(save)
    }
    assert files == {project.out / name for name in project.manifest["assets"]}
    assert len(files) == 3 and all(file.is_file() for file in files)


def test_a_build_into_the_art_folder_harms_no_art(project):
    art = {name: project.image(f"art/{name}", "R") for name in ("a.png", "assets/b.png")}
    before = {name: path.read_bytes() for name, path in art.items()}
    project.game("components: {cards: {face: art/a.png, back: art/assets/b.png}}")
    project.out = project.folder / "art"

    project.build("--dpi", 20)
    project.build("--dpi", 30)
    cleaned = project.run("clean", "--out", "art")

    assert cleaned.exit_code == 0
    assert {name: path.read_bytes() for name, path in art.items()} == before


def test_names_that_yaml_would_take_for_something_else_reach_the_game_as_typed(project):
    names = ["No", "On", "Null", "007", "089", "1:30", "1.10", "Fire!", "Fire?"]
    items = "".join(f"\n      - name: {name}" for name in names)
    project.image("a.png", "R")
    project.game(f"language: no\ncomponents:\n  cards:\n    face: a.png\n    items:{items}")

    cards = pieces_in(project.build("--dpi", 20))

    assert project.load().game.language == "no"
    assert [card["Nickname"] for card in cards] == names
    assert len({card["GUID"] for card in cards}) == len({card["Memo"] for card in cards}) == 9


def test_blank_rows_are_no_cards_and_an_empty_quantity_is_one(project):
    project.write("cards.csv", "name,qty,a,b\nTwo,2,,\nNone,0,,\n\nOne,,,\n,,,\n")
    project.game(NAMED)

    cards = pieces_in(project.build("--dpi", 20))

    assert [card["Nickname"] for card in cards] == ["Two", "Two", "One"]


def test_no_edit_to_a_parent_a_part_or_a_scan_leaves_a_stale_face(project):
    def base(part, tint):
        project.write(
            "../base/game.yaml",
            f"""
            format: 1
            name: Base
            layouts:
              part: {{layers: [{{rect: [0, 0, 64, 89], fill: "{part}"}}]}}
              card: {{layers: [{{use: part}}]}}
            components: {{cards: {{face: card, items: [{{id: a, tint: {tint}}}]}}}}
            """,
        )

    def shown():
        save = project.build("--dpi", 20, "--allow", "../base")
        return letter(card_image(pieces_in(save)[0]).getpixel((25, 35)))

    project.game("extends: ../base\ncomponents: {cards: {scans: scans}}")
    edits = [
        lambda: base("red", "blue"),
        lambda: base("{{ tint }}", "blue"),
        lambda: base("{{ tint }}", "lime"),
        lambda: project.image("../base/scans/a.png", "Y"),
        lambda: project.image("scans/a.png", "K"),
        lambda: project.image("scans/a.png", "R"),
        lambda: (project.folder / "scans/a.png").unlink(),
    ]

    assert [(edit(), shown())[1] for edit in edits] == list("RBGYKRY")


def test_added_cards_are_shuffled_in_and_a_decks_last_card_can_be_drawn(project):
    project.image("a.png", "R")
    project.game("""
        components:
          cards: {face: a.png, items: [{id: old, count: 4}, {id: new, count: 3}]}
        places: {deck: [0, 0], dealt: [100, 0], last: [200, 0]}
        setup:
          steps:
            - {take: 4, from: cards, to: deck, where: "it.id == 'old'"}
            - {take: 3, from: cards, to: deck}
            - {shuffle: deck}
            - {take: 6, from: deck, to: dealt}
            - {take: 1, from: deck, to: last}
    """)
    project.build("--dpi", 20)

    tables = [simulate(project.save_path, players=2, seed=seed) for seed in range(12)]

    places = [sorted(card.place for card in table.pieces("cards")) for table in tables]
    assert places == [["dealt"] * 6 + ["last"]] * 12
    last = {card.id for table in tables for card in table.pieces("cards") if card.place == "last"}
    assert last == {"old", "new"}
