import json
import os
import sys
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import card_image, letter, pieces_in

from tts_builder.diagnostics import Report
from tts_builder.source.yaml_reader import read_yaml
from tts_builder.source.yaml_writer import as_yaml
from tts_builder.translation.choosing import languages_of


def new(project, *arguments):
    result = project.run("new", *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def items(project, game, **options):
    return [
        (item.key, item.name, item.count) for item in project.load(game, **options).game.items()
    ]


def hands(project, game, players=2):
    result = project.run("simulate", game, "--players", players, "--json")
    assert result.exit_code == 0, result.stderr
    return sorted(piece["hand"] for piece in json.loads(result.stdout)["pieces"] if piece["hand"])


def middle(card, side="FaceURL"):
    image = card_image(card, side)
    return letter(image.getpixel((image.width // 2, image.height // 3)))


def test_the_starter_checks_cleanly_and_deals_to_two(project):
    new(project, "deep/sea_dogs")

    result = project.run("check", "deep/sea_dogs")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("Sea Dogs: no errors")
    assert hands(project, "deep/sea_dogs") == ["Red"] * 3 + ["White"] * 3


def test_the_starter_works_with_one_card_and_one_column(project):
    new(project, ".")
    project.write("cards.csv", "name\nLonely\n")

    result = project.run("check")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize("name", ["1984", "No", "L'été #2, [b] & {{ x }}", "遺跡"])
def test_any_folder_name_becomes_the_games_name(project, name):
    new(project, name)

    assert project.load(name).game.name.lower() == name.lower()


def test_editors_are_pointed_to_the_schema(project):
    new(project, ".")

    named = Path("game.yaml").read_text("utf-8").splitlines()[0].partition("$schema=")[2]
    assert json.loads(Path(named).read_bytes()) == json.loads(project.run("schema").stdout)
    assert "/build/" in Path(".gitignore").read_text("utf-8")


@pytest.mark.parametrize("name", ["game.yaml", "Game.yml", "cards.csv", "art/star.svg", "art"])
def test_nothing_is_written_if_a_file_is_in_the_way(project, name):
    project.write(name, "mine")
    before = set(Path().rglob("*"))

    project.errors("new", ".")
    assert set(Path().rglob("*")) == before
    assert Path(name).read_bytes() == b"mine"


def test_a_repository_keeps_its_own_gitignore(project):
    project.write(".gitignore", "mine")

    assert "kept your own .gitignore" in new(project, ".")
    assert Path(".gitignore").read_bytes() == b"mine"


def test_a_copy_of_ruinous_has_its_art_and_languages(project):
    assert "warning" not in new(project, "mine", "--from", "ruinous")

    assert languages_of(project.load("mine")) == ["en", "ja", "zh-Hans"]
    assert items(project, "mine", language="ja") == items(project, "ruinous", language="ja")
    assert list(Path("mine/cards").glob("**/*.svg"))


def test_a_copy_takes_the_games_that_it_extends_and_leaves_history_behind(project):
    project.image("old/base/red.png", "R")
    project.write(
        "old/base/game.yaml",
        "format: 1\nname: Base\ncomponents: {a: {kind: card, face: red.png, items: [One]}}",
    )
    project.write("old/more/game.yaml", "format: 1\nname: More\nextends: ../base  # why\n")
    project.write("old/more/notes.md", "ideas")
    project.write("old/more/build/x.json", "{}")
    project.write("old/more/cloud-urls.txt", "")
    new(project, "copy", "--from", "old/more")
    Path("old").rename("gone")

    assert middle(pieces_in(project.build("copy", "--dpi", 30))[0]) == "R"
    assert "extends: base/base  # why" in Path("copy/game.yaml").read_text("utf-8")
    assert sorted(path.name for path in Path("copy").glob("[!.]*")) == [
        *("base", "game.schema.json", "game.yaml", "notes.md"),
    ]


def test_a_game_file_among_strangers_takes_only_what_it_uses(project):
    project.image("red.png", "R")
    project.image("holiday.png", "B")
    project.write("x.yaml", "format: 1\nname: X\ncomponents: {a: {kind: card, face: red.png}}")
    new(project, "copy", "--from", "x.yaml")

    assert [path.name for path in Path("copy").glob("*.png")] == ["red.png"]
    assert items(project, "copy") == items(project, "x.yaml")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_out_of_the_game_is_not_copied(project):
    project.game("components: {a: {kind: piece, color: red}}")
    Path("notes.txt").symlink_to(project.write("../private.txt", "private"))
    Path("loop").symlink_to(".")

    assert "left out notes.txt" in new(project, "../copy", "--from", ".")
    assert not os.path.lexists("../copy/notes.txt")


def test_a_table_is_kept_as_it_is_and_stays_the_source_of_the_cards(project):
    table = project.write("my.csv", "Animal;Qty;Picture\nFox;9;art/a.png\nOwl;9;art/b.png\n")
    project.image("art/a.png", "R")
    project.image("art/b.png", "B")
    assert "warning" not in new(project, "zoo", "--from", table)

    assert Path("zoo/my.csv").read_bytes() == table.read_bytes()
    assert hands(project, "zoo") == ["Red"] * 5 + ["White"] * 5
    project.write("zoo/my.csv", "Animal;Qty;Picture\nElk;1;art/b.png\nBat;1;art/a.png\n")
    cards = pieces_in(project.build("zoo", "--dpi", 40))
    assert [(card["Nickname"], middle(card)) for card in cards] == [("Elk", "B"), ("Bat", "R")]


@pytest.mark.parametrize(
    "table",
    [
        "Name,Back,Text\nA,blue,One\nB,blue,Two\nC,blue,Three\n",
        "Name,Back\nA,gone.png\nB,gone.png\n",
        "Question,Back\nCapital of Peru?,It is Lima\nTwo and two?,=4 or so\n",
        "Title,Qty,ID,Face,Outline,Was\nA,2,7,smiling,bold,x y\nB,3,7,sad,thin,z\n",
        "Name,Image\nA,gone.png\nB,RED\n",
        f"Name,Text\nA,{'Many words. ' * 400}\n",
    ],
    ids=["word", "no file", "prose", "reserved", "loose art", "long"],
)
def test_an_awkward_table_gives_the_same_cards_and_checks_cleanly(project, table):
    project.write("cards.csv", table)
    project.image("images/red.png", "R")
    new(project, ".", "--from", "cards.csv")

    result = project.run("check")
    warnings = [line for line in result.stderr.splitlines() if line[:1].isalpha()]
    assert result.exit_code == 0
    assert ["hard to read" in line for line in warnings] == [True] * ("Many words" in table)
    assert items(project, ".") == items(project, "cards.csv")
    assert Path("cards.csv").read_text("utf-8") == table


def test_what_keeps_the_new_game_from_building_is_said_at_once(project):
    project.write("cards.csv", "Name,Text\nA,Gain \U0010fffd\n")

    assert "--draft" in new(project, "g", "--from", "cards.csv")
    project.build("g", "--draft", "--dpi", 20)


def test_a_faulty_table_makes_no_folder(project):
    project.write("cards.csv", "name,count\nA,lots\nB,2\nC,3\n")

    assert "cards.csv:2" in project.errors("new", "g", "--from", "cards.csv")
    assert not Path("g").exists()


def test_a_folder_of_images_becomes_a_game(project):
    for name, color in {"Scout x3": "R", "No": "G", "back": "B"}.items():
        project.image(f"scans/{name}.png", color, (75, 105))
    new(project, "g", "--from", "scans")

    cards = pieces_in(project.build("g", "--dpi", 30))
    assert [(card["Nickname"], middle(card), middle(card, "BackURL")) for card in cards] == [
        ("No", "G", "B"),
        *[("Scout", "R", "B")] * 3,
    ]
    assert hands(project, "g") == ["Red", "White"]


@given(st.text(), st.text(min_size=1))
@settings(max_examples=150, derandomize=True, database=None, deadline=None)
def test_any_text_is_read_back_as_it_was_written(text, key):
    data = {"layers": [{"text": text, "with": {key: [text]}, "path": "M0 0 " * 30 + "Z"}]}

    assert read_yaml(as_yaml(data).encode(), "a.yaml", Report()) == data


def test_designers_tables_become_games_with_the_same_cards(project, card_lists):
    folder = card_lists
    tables = sorted(set(folder.iterdir()) - {folder / "README.md", folder / "expected.json"})

    assert tables
    for table in tables[::3]:
        assert "--draft" not in new(project, table.stem, "--from", table)
        made, lone = (
            [(key.partition("/")[2], *rest) for key, *rest in items(project, game)]
            for game in (table.stem, table)
        )
        assert made[: len(lone)] == lone  # A workbook's other sheets follow.
        assert made == lone or table.suffix in (".xlsx", ".ods")


def test_the_layout_for_a_table_is_short_and_shows_every_column(project):
    header = "Card,Copies,Cost,Type,Attack,Flying,Effect,Flavor"
    project.write("a.csv", f"{header}\nSpark,6,1,Fire,7,x,Burn.,Hot.\nWall,4,3,Ice,,,Block.,\n")
    new(project, "g", "--from", "a.csv")
    project.run("print", "g", "--out", "a.pdf", "--only", "spark")
    page = pypdfium2.PdfDocument(Path("a.pdf").read_bytes())[0].get_textpage().get_text_range()

    assert {"Spark", "1", "FIRE", "Attack", "7", "Flying", "Burn.", "Hot."} <= set(page.split())
    assert len(Path("g/layouts.yaml").read_text("utf-8").splitlines()) < 55
    assert 'tooltip: "{{ effect }}"' in Path("g/game.yaml").read_text("utf-8")
    assert project.run("check", "g").stderr == ""


@pytest.mark.parametrize(
    ("file", "text", "flags"),
    [
        ("a.txt", "Lands:\n4 Meadow\n\nBeasts:\n2 Rat\n", ("--where", "section == 'Beasts'")),
        ("a.toml", '[[cards]]\nname = "poor_harvest"\ntitle = "Poor Harvest"\nqty = 3', ()),
        ("a.yaml", "Wind: {A: 1, B: 2}\nRain: {C: 3}", ()),
        ("a.csv", "4,Bolt\n2,Rat\n9,Owl", ("--count", "A", "--skip", "Rat,3", "--size", "60x60")),
    ],
)
def test_a_new_game_reads_its_cards_as_they_were_read_alone(project, file, text, flags):
    project.write(file, text)
    new(project, "g", "--from", file, *flags)

    assert project.run("list", "g").stdout == project.run("list", file, *flags).stdout != ""
    assert project.run("check", "g").exit_code == 0
