"""Swap sheets: what to print, and what to take out."""

import csv
import re

import pytest
from printed import print_pdf


def printed(project, *flags):
    """Return the texts of the printed cards, and the lines of what to take out."""
    cards, _, rest = print_pdf(project, "--changed", *flags).text().partition("Take out")
    return sorted(re.findall(r"[A-Z][a-z]+\.(?!\d)", cards)), re.findall(r"\d × \w+", rest)


@pytest.fixture
def zoo(deck):
    for name in deck.rows:
        deck.change(name, text=f"{name.title()}.")
    return deck


def test_a_swap_sheet_leads_from_any_release_to_any_other(project, zoo):
    zoo.release("1.0")
    zoo.change("ant", text="Work.")
    zoo.change("bee", count=3, note="unseen")
    zoo.remove("dog")
    zoo.release("1.1")
    zoo.change("ant", text="Sleep.")
    zoo.change("cat", count=1)
    zoo.release("1.2")
    zoo.remove("ant")
    project.edit("game.yaml", "[5, 5, 53, 30]", "[6, 6, 50, 30]")

    assert printed(project, "--to", "1.1") == (["Bee.", "Work.", "Work."], ["2 × Ant", "2 × Dog"])
    assert "From version 1.0 to version 1.1" in print_pdf(project, "--changed", "--to", "1.1").text(
        0
    )
    assert printed(project, "--from", "1.1", "--to", "1.2") == (
        ["Sleep."] * 2,
        ["2 × Ant", "1 × Cat"],
    )
    assert printed(project, "--from", "1.1", "--to", "1.0")[0] == ["Ant.", "Ant.", "Dog.", "Dog."]
    assert len(print_pdf(project, "--changed", "--from", "1.0", "--duplex")) == 4


def test_a_translated_swap_sheet_has_the_words_of_its_version(project, zoo):
    for version, text in (("1", "Eins."), ("2", "Zwei."), ("3", "Drei.")):
        project.write(
            "lang/de.yaml", f"components: {{cards: {{items: {{ant: {{text: {text}}}}}}}}}"
        )
        zoo.release(version)

    text = print_pdf(project, "--changed", "--to", "2", "--lang", "de").text()

    assert (text.count("Zwei."), "Drei." in text, "Herausnehmen" in text) == (2, False, True)


def test_art_that_has_been_replaced_since_is_not_passed_off_as_the_old(project):
    project.game("components: {cards: {items: [{name: A, face: a.png}]}}")
    for version, color in zip("123", "RGB", strict=True):
        project.image("a.png", color)
        project.run("release", "--version", version, "--dpi", 20)

    said = project.errors("print", "--changed", "--to", "2", "--out", "swap.pdf")

    assert "cards/a cannot be drawn as in release 2" in said


def test_without_a_release_the_same_cards_come_until_the_game_changes_again(project, zoo):
    print_pdf(project)
    assert "Nothing to print" in project.run("print", "--changed", "--out", "a.pdf").stderr
    zoo.change("ant", text="Work.")
    print_pdf(project, "--proof")

    assert printed(project) == printed(project, "--duplex") == (["Work."] * 2, ["2 × Ant"])
    zoo.remove("bee")
    assert printed(project) == printed(project) == ([], ["2 × Bee"])


def test_a_new_back_is_printed_only_with_the_backs(project, zoo):
    zoo.release("1.0")
    project.image("back.png", "B")
    project.edit("game.yaml", "face: card", "face: card, back: back.png")

    result = project.run("print", "--changed", "--out", "swap.pdf")

    assert (result.stdout, "only the back is new" in result.stderr) == ("", True)
    assert print_pdf(project, "--changed", "--duplex").area("B", page=1) > 8 * 63 * 88


def test_a_new_back_that_was_not_printed_is_still_due(project, zoo):
    print_pdf(project, "--duplex")
    project.image("back.png", "B")
    project.edit("game.yaml", "face: card", "face: card, back: back.png")
    zoo.change("ant", text="Work.")
    assert printed(project)[0] == ["Work."] * 2
    zoo.change("cat", text="Purr.")

    assert {"Bee.", "Dog.", "Purr."} <= set(printed(project, "--duplex")[0])


def listed(folder):
    with (folder / "quantities.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: int(row["quantity"]) for row in csv.DictReader(file)}


def test_a_shop_gets_only_what_changed_and_the_player_a_list(project, zoo):
    zoo.release("1.0")
    zoo.change("ant", text="Work.")
    zoo.change("bee", count=5)
    zoo.release("1.1")

    zoo.run("export", "--changed", "--from", "1.0", "--out", "shop", "--dpi", 20)

    assert listed(project.folder / "shop") == {"ant": 2, "bee": 3}
    assert (project.folder / "shop/swap.txt").read_text("utf-8").splitlines()[1:] == [
        "From version 1.0 to version 1.1",
        "",
        "Take out:",
        "2 × Ant",
    ]


def test_an_export_spares_the_rest_of_the_game_and_what_was_retouched(project, zoo):
    shop = project.folder / "shop"
    zoo.run("export", "--out", shop, "--dpi", 20)
    zoo.change("ant", count=7)
    zoo.run("export", "--out", shop, "--dpi", 20, "--only", "ant")
    assert listed(shop) == {"ant": 7, "bee": 2, "cat": 2, "dog": 2}

    retouched = project.image("shop/cards/fronts/bee.png", "G").read_bytes()
    assert "was changed since" in project.errors("export", "--out", shop, "--dpi", 20)
    zoo.remove("bee")
    zoo.remove("cat")
    zoo.run("export", "--out", shop, "--dpi", 20)

    assert sorted(path.stem for path in shop.glob("*/fronts/*")) == ["ant", "bee", "dog"]
    assert (shop / "cards/fronts/bee.png").read_bytes() == retouched
