"""Choosing what to print, and mistakes on the command line."""

import json
import re
from pathlib import Path

import pytest
from printed import deck, print_pdf

NAMED = "[{text: '{{ name }} {{ note }}'}]"
ROOT = Path(__file__).parents[2]


def names_in(pdf):
    return sorted(re.findall(r"Ant|Bee|Cow", pdf.text()))


@pytest.fixture
def farm(project):
    project.game("""
        layouts: {card: {size: [60, 90], layers: [{text: "{{ name }}"}]}}
        components:
          small: {kind: card, face: card, items: [{name: Ant, count: 2}, {name: Bee}]}
          large: {kind: card, face: card, items: [{name: Cow}, {name: Ant}]}
    """)
    return project


@pytest.mark.parametrize(
    ("only", "names"),
    [
        ([], "Ant Ant Ant Bee Cow"),
        (["ant"], "Ant Ant Ant"),
        (["small/ant", "cow"], "Ant Ant Cow"),
        (["large", "cow"], "Ant Cow"),
        (["Bee"], "Bee"),
        (["bee, Cow"], "Bee Cow"),
    ],
)
def test_only_takes_ids_components_and_names(farm, only, names):
    pdf = print_pdf(farm, *(f"--only={name}" for name in only))

    assert names_in(pdf) == names.split()


def test_every_unknown_name_is_reported_with_a_suggestion(farm):
    said = farm.errors("print", "--out", "a.pdf", "--only", "smal", "--only", "zebra")

    assert 'did you mean "small"?' in said
    assert 'there is no component or item "zebra"' in said


def test_faults_of_all_cards_are_reported_and_no_file_is_left(project):
    deck(project, "[{image: '{{ name }}.png'}, {text: '{{ name * 99 }}', box: [0, 0, 9, 5]}]")
    said = project.errors("print", "--out", project.out / "a.pdf")

    assert 'there is no file "A.png"' in said
    assert "Stopped by 2 errors" in said
    assert not list(project.out.glob("*"))


def test_a_file_that_is_no_pdf_is_never_overwritten(farm):
    before = (farm.folder / "game.yaml").read_bytes()

    assert "the game's own files" in farm.errors("print", "--out", "game.yaml")
    assert "is no PDF" in farm.errors("print", "--out", farm.write("notes.txt", "Mine."))
    assert (farm.folder / "game.yaml").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--paper b9", "give a4, letter"),
        ("--paper 8.5x11", "for inches"),
        ("--bleed -1", "from 0 to 100 mm"),
        ("--gap wide", "is not a length"),
        ("--margin 95", "leaves no room"),
        ("--duplex --fold", "--fold prints on one side"),
        ("--offset 1,1", "add --duplex"),
        ("--duplex --offset 1", "give two lengths"),
        ("--lang all", "one language at a time"),
    ],
)
def test_wrong_usage_says_what_to_give(farm, flags, said):
    result = farm.run("print", "--out", "a.pdf", *flags.split())

    assert (result.exit_code, said in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["ruinous", "reef"])
def test_all_of_a_shipped_game_is_printed_with_fronts_and_backs_in_turn(project, name):
    folder = ROOT / "cards_yaml" / name
    pdf = print_pdf(project, folder, "--duplex", "--dpi", "20")

    for sheet, page in enumerate(range(0, len(pdf), 2), 1):
        front, back = pdf.text(page), pdf.text(page + 1)
        assert f"sheet {sheet} of" in front
        assert f"{len(pdf) // 2}, back" in back if ", front" in front else back == ""
    assert not re.search("warning|seam", pdf.stderr) and "Left out: the rules" in pdf.stderr
    with pdf.objects() as objects, objects.open_outline() as outline:
        marked = " ".join(mark.title for mark in outline.root)
    assert all(part.title in marked for part in project.load(folder).game.components.values())


def test_an_imported_item_without_a_face_is_left_out_and_named(project):
    place = dict.fromkeys(("posX", "posY", "posZ", "rotX", "rotY", "rotZ"), 0)
    pawn = {"Name": "Custom_Tile", "GUID": "abc123", "Nickname": "Pawn", "Transform": place}
    project.write("mod.json", json.dumps({"SaveName": "Mod", "ObjectStates": [pawn]}))
    imported = project.out.parent / "imported"
    assert project.run("import", "mod.json", "--out", imported).exit_code == 0

    said = project.errors("print", imported, "--out", "a.pdf")
    assert "imported without a face of its own" in said
