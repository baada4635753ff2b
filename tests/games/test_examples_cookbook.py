"""The examples are sound, their `expect` lines can fail, and the cookbook quotes them truly."""

import shutil
import subprocess
import sys
import textwrap

import pytest
import yaml
from manual import ROOT, blocks
from PIL import Image
from support import run_cli

from tts_builder.building.assemble import draft_save
from tts_builder.saves.urls import local_path
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import simulate

COOKBOOK = ROOT / "docs" / "cookbook"
EXAMPLES = sorted(path.parent.name for path in ROOT.glob("examples/*/game.yaml"))

# Wrong versions of each setup: the options to play with, and what to write in place of what.
SLIPS = {
    "hidden_roles": [
        (
            {},
            {"{5-6: 1, 7-8: 2}": "2", "{deal: 1, from: cast": "{deal: seat.number % 2, from: cast"},
        ),
        ({}, {"{5-6: 1, 7-8: 2}": "0"}),
    ],
    "faction_draft": [({}, {"take: fill": "take: 4", "deal: 5": "deal: 4"})],
    "tile_draft": [
        (
            {},
            {"free(cart.load) | length,": "3,", "deal: 1, from: gardens": "deal: 0, from: gardens"},
        )
    ],
    "hex_island": [
        (
            {},
            {
                "red=true) == 0": "red=true) > 0",
                "pieces(island, barren=true) | random": "pieces(island, barren=false) | random",
                "take: fill, from: harbours": "take: 8, from: harbours",
                "  coast: #": "  coast:\n    at: [0, 30]\n    #",
                "{3-4: 19, 5-6: 24}": "18",
                "to: deck, where: it.min_players <= players": "to: deck",
                "match: [colour, form]": "match: [colour, form], copies: 4",
            },
        ),
        (
            {},
            {
                "take: fill, from: hexes": "take: 18, from: hexes",
                "take: fill, from: numbers": "take: 9, from: numbers",
                "barren=true) | random": "barren=false) | random",
            },
        ),
    ],
    "tiered_market": [
        (
            {},
            {
                "min(gaps | length, count(deck))": "3",
                "take: players + 1": "take: players",
                "copies: {2: 4, 3: 5, 4: 7}": "copies: 6",
                "take: all, from: gold": "take: 4, from: gold",
            },
        )
    ],
    "kingdom_piles": [
        (
            {},
            {
                "- take: 10\n": "- take: 9\n      copies: 9\n      order: -id\n",
                "sort: cost": "sort: -cost",
                "or options.seaboard": "or true",
                "top(pile).type == 'land'": "false",
                "copies: land_pile": "copies: 7",
                "take: 10 * (players - 1)": "take: 5",
                "take: 7, from": "take: 6, from",
            },
        ),
        ({}, {"- take: 10\n": "- take: 10\n      order: -type\n", "- land_pile": "- 7"}),
    ],
    "ages_by_player_count": [
        (
            {"side": side},
            {
                "it.min_players <= players and ": "",
                "take: players + 2": "take: players",
                "{'day': 'up', 'night': 'down',": "{'day': 'down', 'night': 'up',",
                "deal: 3": "deal: 2",
                "deal: 7": "deal: 6",
            },
        )
        for side in ("day", "night")
    ],
    "seeded_epidemic_deck": [
        (
            {},
            {
                "{deal: {2: 4, 3: 3, 4: 2}": "{deal: 5",
                "split(stock, options.epidemics)": "split(stock, 3)",
                "[3, 3, 3, 2, 2, 2, 1, 1, 1]": "[0, 2, 3]",
                ", match: colour}": ", where: it.colour != card.colour}",
                "it.id == job.id": "it.id != job.id",
                "take: 1, from: stations": "take: 0, from: stations",
                "    - {first_player: {has:": "    - {first_player: random}\n    # {has:",
            },
        )
    ],
    "word_grid": [
        (
            {},
            {
                "take: fill": "take: 24",
                "[0, 90, 180, 270] | random": "45",
                ", seen_by: [Red, Blue]}": "}",
                "take: all, by: id,": "take: all, by: id, copies: 1,",
                "first_player: drawn.starts": "first_player: Teal",
                "face: down}": "face: up}",
                "seat.color not in ['Red', 'Blue']": "false",
            },
        )
    ],
}


def page_of(example):
    return COOKBOOK / f"{example.replace('_', '-')}.md"


def source_of(example):
    return (ROOT / "examples" / example / "game.yaml").read_text("utf-8")


def copy(example, project):
    skipped = shutil.ignore_patterns("build")
    shutil.copytree(ROOT / "examples" / example, project.folder, ignore=skipped, dirs_exist_ok=True)


@pytest.mark.parametrize("example", EXAMPLES)
def test_check_finds_nothing_to_say(example):
    result = run_cli("check", ROOT / "examples" / example)

    assert (result.exit_code, result.stderr) == (0, "")
    assert not {"lua", "script"} & set(yaml.safe_load(source_of(example))["setup"])


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_expect_line_catches_some_slip(project, example):
    copy(example, project)
    uncaught = set(yaml.safe_load(source_of(example))["setup"]["expect"])
    for options, slips in SLIPS[example]:
        text = source_of(example)
        for right, wrong in slips.items():
            assert right in text
            text = text.replace(right, wrong)
        project.write("game.yaml", text)
        game = project.load()
        save, read_asset = draft_save(game)
        for seed in range(3):
            players = game.game.players[0]
            table = simulate(
                save, players=players, seed=seed, options=options, read_asset=read_asset
            )
            faults = " ".join(fault.message for fault in check_table(table))
            uncaught -= {line for line in uncaught if f"not true after setup: {line}" in faults}

    assert uncaught == set()


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_snippet_is_in_the_game_file(example):
    snippets = [block.text for block in blocks(page_of(example)) if block.language == "yaml"]

    assert snippets
    for snippet in snippets:
        indented = [f"\n{textwrap.indent(snippet, ' ' * depth)}" for depth in range(0, 10, 2)]
        assert any(text in source_of(example) for text in indented), snippet


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_is_in_the_index_and_has_a_small_picture(example):
    page = page_of(example)
    picture = page.with_suffix(".webp")

    assert f"({page.name})" in (COOKBOOK / "README.md").read_text("utf-8")
    assert f"({picture.name})" in page.read_text("utf-8")
    assert picture.stat().st_size < 150_000


def test_the_script_redraws_a_picture_from_the_command_on_its_page(tmp_path):
    skipped = shutil.ignore_patterns("build", "*.webp")
    for folder in ("examples", "docs/cookbook"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skipped)

    script = tmp_path / "examples" / "draw_pictures.py"
    subprocess.run([sys.executable, script, "tiered_market"], check=True, capture_output=True)

    with Image.open(tmp_path / "docs" / "cookbook" / "tiered-market.webp") as drawn:
        colors = drawn.convert("RGB").resize((200, 120)).getcolors(200 * 120)
    paper = sum(count for count, color in colors if min(color) > 200)
    assert paper > 0.05 * 200 * 120, "the cards of the market show"


def test_a_pdf_rulebook_lies_on_the_table_after_setup(project):
    copy("word_grid", project)
    for name in ("words.csv", "keys.csv"):  # Enough to set up, and quick to draw.
        rows = (project.folder / name).read_text("utf-8").splitlines()
        project.write(name, "\n".join(rows[: 26 if name == "words.csv" else 2]))
    Image.new("RGB", (420, 595), "white").save("rules.pdf")
    text = source_of("word_grid")
    snippets = [block.text for block in blocks(COOKBOOK / "README.md") if block.language == "yaml"]
    for heading, snippet in zip(("components:", "places:", "  steps:"), snippets, strict=True):
        indent = " " * (heading.count(" ") + 2)
        text = text.replace(f"\n{heading}\n", f"\n{heading}\n{textwrap.indent(snippet, indent)}")
    project.write("game.yaml", text)

    project.build("--dpi", "72")
    table = simulate(project.save_path, players=8)

    assert check_table(table) == []
    (book,) = table.at("shelf")
    (thing,) = (thing for thing in table.save()["ObjectStates"] if thing["GUID"] == book.guid)
    assert (book.name, book.face, thing["Name"]) == ("Rules", "up", "Custom_PDF")
    pdf = local_path(thing["CustomPDF"]["PDFUrl"])
    assert pdf.read_bytes() == (project.folder / "rules.pdf").read_bytes()
