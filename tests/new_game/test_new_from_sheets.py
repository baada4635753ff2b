"""`new --from` a workbook, and from a table with icons."""

import json

from table_files import xlsx

SHEETS = {
    "Notes": [["Name ideas"], ["Buzz"]],
    "Flowers": [["Name", "Qty", "Effect"], ["Clover", 8, "Gain 1."], ["Ivy", 4, "Gain 2."]],
    "Deck": [["Title", "Copies", "Back"], ["Hail", 2, "cold"]],
    "Market Orders": [["Name", "VP"], ["Baker", 3], ["Queen", 12]],
}


def test_each_sheet_of_cards_becomes_a_deck_on_the_table(project):
    project.write("bees.xlsx", xlsx(SHEETS))
    assert project.run("new", ".", "--from", "bees.xlsx").exit_code == 0

    result = project.run("simulate", "--players", 2, "--json")

    pieces = json.loads(result.stdout)["pieces"]
    piles = {p["component"]: p["position"][0] for p in pieces if p["place"] == "piles"}
    assert (len(pieces), result.stderr) == (16, "")
    assert piles["deck_cards"] < piles["market_orders"]


def test_pictures_that_the_text_names_come_along_as_icons(project):
    project.write("cards.csv", "name,text\nBaker,Pay 2 {honey} or {wax}.\n")
    project.image("icons/honey.png", "Y")

    project.run("new", "bees", "--from", "cards.csv")

    for game in ("cards.csv", "bees"):
        assert list(project.load(game).game.typography.icons) == ["honey"]
    assert (project.folder / "bees/icons/honey.png").is_file()


def test_a_sheet_can_be_picked(project):
    project.write("bees.xlsx", xlsx(SHEETS))

    project.run("new", ".", "--from", "bees.xlsx", "--sheet", "Market Orders")

    assert [item.key for item in project.load().game.items()] == ["cards/baker", "cards/queen"]
