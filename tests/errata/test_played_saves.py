"""Errata for saves as the game and its players leave them, and for every kind of source."""

import json

import pypdfium2
import pytest
from support import card_image, letter, open_url, pieces_in

from tts_builder.saves.urls import urls_in
from tts_builder.simulator.running import simulate


def succeed(project, *arguments):
    result = project.run(*arguments)
    assert result.exit_code == 0, result.stderr
    project.stderr = result.stderr
    return result.stdout


def update(project, played, game="."):
    text = json.dumps(played, indent=2).replace("\n", "\r\n")
    project.write("../played.json", text.encode("utf-8-sig"))
    succeed(project, "update", game, "--save", "../played.json", "--out", "../mended.json")
    return json.loads((project.folder.parent / "mended.json").read_bytes())


def test_cards_without_a_sheet_of_their_own_and_custom_cards_are_mended(project, deck):
    played = project.build("--dpi", 30)
    pile = played["ObjectStates"][0]
    pile |= {
        "Name": "DeckCustom",
        "Memo": "cards/ant",
        "CustomDeck": {"9": pile["CustomDeck"]["1"]},
    }
    for card in pile["ContainedObjects"]:
        card |= {"Name": "CardCustom", "CardID": card["CardID"] + 800}
        del card["CustomDeck"]
    deck.change("bee", tint="blue")

    pile = update(project, played)["ObjectStates"][0]

    cards = [{**card, "CustomDeck": pile["CustomDeck"]} for card in pile["ContainedObjects"]]
    assert "".join(letter(card_image(card).getpixel((30, 90))) for card in cards) == "RRBBRRRR"
    assert {card["Name"] for card in cards} == {"CardCustom"}
    assert "no longer" not in project.stderr


def test_what_players_did_to_stacks_rulebooks_and_tints_stays(project):
    project.image("tile.png", "R")
    project.write("rules.pdf", b"%PDF-1.4 first")
    project.game("""
        components:
          tile: {kind: tile, face: tile.png}
          rules: {kind: rulebook, file: rules.pdf}
          cubes: {kind: piece, color: red, items: [{id: cube, count: 2}]}
          chip: {kind: stock, stock: chip_100}
    """)
    played = project.build("--dpi", 20)
    by_name = {piece["Memo"].partition("/")[0]: piece for piece in pieces_in(played)}
    by_name["tile"] |= {"Name": "Custom_Tile_Stack", "Number": 3}
    by_name["tile"]["CustomImage"]["CustomTile"]["Stackable"] = True
    by_name["rules"]["CustomPDF"]["PDFPage"] = 7
    by_name["cubes"]["ColorDiffuse"] = {"r": 0, "g": 1, "b": 0}
    project.image("tile.png", "B")
    project.write("rules.pdf", b"%PDF-1.4 second")
    project.edit("game.yaml", "red", "blue")
    project.edit("game.yaml", "chip_100", "chip_10")

    mended = update(project, played)

    pieces = sorted(pieces_in(mended), key=lambda piece: piece["Memo"])
    chip, cube, tinted, rules, tile = pieces
    assert len(set(urls_in(mended)) - set(urls_in(played))) == 2
    assert (tile["Name"], tile["Number"]) == ("Custom_Tile_Stack", 3)
    assert tile["CustomImage"]["CustomTile"]["Stackable"]
    assert (rules["CustomPDF"]["PDFPage"], chip["Name"]) == (7, "Chip_10")
    assert [[*piece["ColorDiffuse"].values()] for piece in (cube, tinted)] == [[0, 0, 1], [0, 1, 0]]


def test_pages_are_renewed_and_added_unless_players_changed_or_removed_them(project):
    cube = "components: {cube: {kind: piece}}\n"
    project.game(cube + "notebook: {a: Old A, b: Old B, c: Old C}")
    played = project.build()
    played["TabStates"]["1"]["body"] = "Ours"
    del played["TabStates"]["2"]
    project.game(cube + "notebook: {a: New A, b: New B, c: Old C, d: New D}")

    tabs = update(project, played)["TabStates"]

    assert [tab["body"] for tab in tabs.values() if tab["body"]] == ["New A", "Ours", "New D"]
    assert all(key == str(tab["id"]) for key, tab in tabs.items())


def test_pieces_brought_to_another_table_keep_their_host(project, deck):
    pile = project.build("--dpi", 30, "--base-url", "https://example.org/mod")["ObjectStates"][0]
    deck.change("ant", tint="blue")

    mended = update(project, {"ObjectStates": [pile], "Note": "\ud83d"})

    assert set(urls_in(mended)) != set(urls_in(pile))
    assert {url.rpartition("/")[0] for url in urls_in(mended)} == {"https://example.org/mod"}
    assert mended["Note"] == "\ud83d"


def test_neither_update_nor_diff_overwrites_the_source(project, deck):
    project.build("--dpi", 30)
    deck.release("1")

    message = project.errors("update", "--save", project.save_path, "--out", "cards.csv")

    assert "is no save" in message
    assert "the game's own files" in project.errors("diff", "--out", "cards.csv")
    assert (project.folder / "cards.csv").read_bytes().startswith(b"id,name")


@pytest.mark.parametrize("game", [".", "../heir", "cards.csv"])
def test_an_erratum_reaches_diff_print_and_update_from_any_source(project, deck, game):
    project.write("../heir/game.yaml", "format: 1\nname: Heir\nextends: ../game\n")
    played = project.build(game, "--dpi", 20)
    succeed(project, "release", game, "--version", "1", "--dpi", 20)
    deck.change("bee", text="Sting.")

    changes = json.loads(succeed(project, "diff", game, "--json"))
    succeed(project, "print", game, "--changed", "--out", "swap.pdf")
    mended = update(project, played, game)

    assert [(change["id"], [*change["fields"]]) for change in changes["changed"]] == [
        ("bee", ["text"])
    ]
    with pypdfium2.PdfDocument("swap.pdf") as pdf:
        text = pdf[0].get_textpage().get_text_range()
    assert (text.count("Sting."), text.count("Rest.")) == (2, 0)
    assert {c["Memo"] for c in pieces_in(mended) if "Sting." in c["Description"]} == {"cards/bee"}


def test_an_erratum_in_a_translation_concerns_that_language_alone(project, deck):
    project.write("lang/de.yaml", "components: {cards: {items: {bee: {text: Ruhe.}}}}\n")
    saves = {code: project.build("--dpi", 20, "--lang", code) for code in ("en", "de", "all")}
    deck.release("1")
    project.edit("lang/de.yaml", "Ruhe.", "Stich.")

    def changed(code):
        changes = json.loads(succeed(project, "diff", "--json", "--lang", code))["changed"]
        return {change["id"]: change["fields"] for change in changes}

    def bee_text(code):
        return pieces_in(update(project, saves[code]))[2]["Description"]

    assert (changed("en"), changed("de")) == (
        {},
        {"bee": {"text": {"old": "Ruhe.", "new": "Stich."}}},
    )
    assert list(map(bee_text, saves)) == ["Rest.", "Stich.", "{en}Rest.{de}Stich."]
    succeed(project, "print", "--changed", "--lang", "de", "--out", "swap.pdf")
    with pypdfium2.PdfDocument("swap.pdf") as pdf:
        assert pdf[0].get_textpage().get_text_range().count("Stich.") == 2
    assert "Stich." in succeed(project, "diff", "--lang", "all")


def test_diff_sees_the_pictures_that_belong_to_no_item(project):
    for name in ("face", "hidden", "felt"):
        project.image(f"{name}.png", "R")
    project.game(
        "table: {surface: felt.png}\ncomponents: {a: {face: face.png, hidden: hidden.png}}"
    )
    succeed(project, "release", "--version", "1", "--dpi", 20)
    project.image("hidden.png", "B")
    project.image("felt.png", "G")

    lines = json.loads(succeed(project, "diff", "--json"))["setup"]

    added = [line.partition(":")[0] for line in lines if line.startswith("+")]
    assert added == ["+ table surface", "+ hidden face of a"]


def test_a_stamp_that_lacks_keys_is_called_damaged(project, deck):
    stamp = {"Tags": ["tts_builder_stamp"], "GMNotes": '{"format": 1}'}
    project.write("save.json", json.dumps({"ObjectStates": [stamp]}))

    assert "damaged" in project.errors("update", "--save", "save.json", "--out", "new.json")


CUBES = "components: {cube: {kind: piece, count: 20}}\n"
DEALING = """
places: {mat: {per: seat, at: [0, -150]}}
setup: {steps: [{deal: 1, from: cube, to: seat.mat}]}
"""


def test_the_sky_and_a_table_of_its_own_size_get_their_new_pictures(project):
    project.game(CUBES + "table: {size: [900, 700], surface: felt.png, sky: sky.png}")
    for name in ("felt.png", "sky.png"):
        project.image(name, "R")
    played = project.build()
    for name in ("felt.png", "sky.png"):
        project.image(name, "B")

    mended = update(project, played)

    [slab] = (thing for thing in mended["ObjectStates"] if thing.get("Memo") == "table")
    urls = slab["CustomMesh"]["DiffuseURL"], mended["SkyURL"]
    assert [letter(open_url(url).getpixel((9, 9))) for url in urls] == ["B", "B"]


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        (DEALING + "players: 2", DEALING + "players: 2-3", "lacks a hand zone for Green"),
        (DEALING, DEALING + "table: {size: [900, 700]}", "table has another size"),
        (DEALING, "", "lost its setup steps"),
        ("", DEALING, "gained its setup steps"),
    ],
)
def test_a_setup_that_does_not_suit_the_saved_table_is_not_put_in(project, before, after, reason):
    project.game(CUBES + before)
    played = project.build()
    project.game(CUBES.replace("20", "21") + after)

    mended = update(project, played)

    assert reason in project.stderr
    assert "the next Set up" not in project.stderr
    assert mended["LuaScript"] == played["LuaScript"]
    assert len(simulate(mended, players=2).pieces("cube")) == (2 if before else 20)


def test_a_save_with_an_edited_script_takes_one_erratum_after_another(project):
    project.game(CUBES + DEALING + "notebook: {rules: First}")
    save = project.build()
    save["LuaScript"] += "-- Ours."

    for text in ("Second", "Third"):
        project.game(CUBES + DEALING + f"notebook: {{rules: {text}}}")
        save = update(project, save)

    assert save["TabStates"]["0"]["body"] == "Third"
    assert save["LuaScript"].endswith("-- Ours.")
    assert "edited in TTS" in project.stderr


def test_an_edited_script_still_finds_a_piece_that_was_renamed(project):
    project.game(CUBES + DEALING)
    played = project.build()
    played["LuaScript"] += "-- Ours."
    project.game(CUBES.replace("count: 20", "items: [{id: block, was: cube, count: 20}]") + DEALING)

    assert len(simulate(update(project, played), players=2).pieces("cube")) == 2
