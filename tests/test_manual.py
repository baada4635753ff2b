"""The manual is true: its examples build, its walk-throughs run, and it omits nothing."""

import json
import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
import yaml
from manual import PAGES, ROOT, blocks, follow, write_block
from PIL import Image
from support import card_image, letter, pieces_in

from tts_builder import Session, build
from tts_builder.cli import COMMANDS, cli
from tts_builder.model.schema import game_schema
from tts_builder.simulator.running import simulate
from tts_builder.templating.sandbox import _FILTERS, render

DOCS = ROOT / "docs"
LONE = "Options for a table or folder without a game file"
# The cookbook quotes from the examples, and the tests of those compare the two.
EXAMPLES = [
    pytest.param(block.text, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, block in enumerate(blocks(page))
    if block.language == "yaml" and not block.file and page.parent.name != "cookbook"
]
FIELDS = {"name": "Scout", "cost": "2", "text": "Draw a card.", "flavor": "Quick.", "art": "a.png"}


def completed(text):
    """Return a whole game for an example, with a piece for each of its layouts."""
    given = yaml.load(text, yaml.BaseLoader)
    piece = {"kind": "tile", "items": [{**FIELDS, "value": "1"}]}
    faces = {name: {**piece, "face": name} for name in given.get("layouts", ())}
    needed = {"format": 1, "name": "Example", "components": faces or {"cube": {"kind": "piece"}}}
    added = yaml.safe_dump({key: needed[key] for key in needed if key not in given})
    return text + added.removeprefix("{}").replace("'", "")


@pytest.mark.parametrize("text", EXAMPLES)
def test_each_example_is_a_sound_game(project, text):
    project.write("game.yaml", completed(text))
    for name in {"a.png", *re.findall(r"[\w/]+\.(?:png|jpg)", text)}:
        project.image(name, "R")
    for name in re.findall(r"[\w/]+\.svg", text):
        project.write(name, '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    for name in re.findall(r"[\w/]+\.csv", text):
        project.write(name, f"{','.join(FIELDS)}\n{','.join(FIELDS.values())}")
    for name in re.findall(r"[\w/-]+\.[ot]tf", text):
        import fontpkg_noto_sans

        project.write(
            name, min(Path(fontpkg_noto_sans.__file__).parent.glob("*/*.ttf")).read_bytes()
        )

    result = project.run("check")

    assert result.exit_code == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")

    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_every_key_of_the_game_file_is_in_the_manual():
    schema = game_schema()
    keys = {
        key for part in (schema, *schema["$defs"].values()) for key in part.get("properties", ())
    }
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    code = set(re.findall(r"\w+", " ".join(re.findall(r"(?s)```.*?```|`[^`]*`", manual))))

    assert keys - code == set()


def test_every_command_and_flag_that_the_manual_shows_exists():
    root = click.Context(cli)
    flags = {
        name: {
            flag for p in cli.get_command(root, name).params for flag in p.opts + p.secondary_opts
        }
        for name in COMMANDS
    }
    known = {"--help", "--version"}.union(*flags.values())
    unknown = []
    for page in PAGES:
        text = page.read_text("utf-8")
        for name, rest in re.findall(r"(?m)(?:^|`|\$ )tts-builder ([a-z]+)([^`#\n]*)", text):
            if name in flags or rest.count("--"):
                used = set(re.findall(r"--[a-z][\w-]*", rest)) - flags.get(name, set())
                unknown += [f"{page.name}: {name} {flag}" for flag in used]
        if page.name not in ("speed.md", "reef.md", "ruinous.md"):  # These have a benchmark's too.
            used = set(re.findall(r"`(--[a-z][\w-]*)", text)) - known
            unknown += [f"{page.name}: {flag}" for flag in used]

    assert unknown == []


def test_the_guides_table_plays_as_it_says(project):
    for block in blocks(DOCS / "playing.md"):
        if block.file:
            write_block(block)
    session = Session(build(dpi=30).save, players=2)
    offer = session.setup().at("market")[0]
    before = session.call("gameScores")["seats"]["Red"]["rows"]["fruit"]

    session.call("playButton", {"name": "buy", "player": "Red", "piece": offer.guid})
    session.settle()

    price = offer.fields["price"]
    assert session.call("gameCounters")["gold"] == {"White": 8, "Red": 8 - price}
    assert session.call("gameScores")["seats"]["Red"]["rows"]["fruit"] == before + price
    assert len(session.table().at("market")) == 4

    session.call("playButton", {"name": "sell", "player": "Red"})
    session.call("answerChoice", {"player": "Red", "pieces": [f"fruits/{offer.id}"]})
    session.settle()

    assert session.call("gameCounters")["gold"]["Red"] == 8


def test_the_python_examples_run(project, built, monkeypatch):
    def quickly(game=None):
        shipped = game and built(str(ROOT / "cards_yaml" / game))  # Other tests share that build.
        return SimpleNamespace(save=shipped) if shipped else build(dpi=20)

    monkeypatch.setattr("tts_builder.build", quickly)
    for block in blocks(DOCS / "playing.md"):
        if block.file:
            write_block(block)

    for block in blocks(DOCS / "python.md"):
        assert "\nassert " in block.text
        exec(block.text, {})


def test_the_command_reference_is_the_commands_own_help():
    root = click.Context(
        cli,
        info_name="tts-builder",
        terminal_width=100,
        max_content_width=100,
        **cli.context_settings,
    )
    page, marker = DOCS / "commands.md", "<!-- The rest is written from the commands' help. -->\n"
    sections, shared = [page.read_text("utf-8").partition(marker)[0] + marker], set()
    for name in COMMANDS:
        command = cli.get_command(root, name)
        help_text = command.get_help(click.Context(command, root, name))
        own, _, lone = help_text.partition(f"\n\n{LONE}:\n")
        also = f"\nIt also takes the [{LONE.lower()}](#{LONE.lower().replace(' ', '-')}).\n"
        sections.append(f"## {name}\n\n```text\n{own}\n```\n{also if lone else ''}")
        shared |= {lone} - {""}
    (lone,) = shared
    sections.append(f"## {LONE}\n\n```text\n{lone}\n```\n")
    if os.environ.get("UPDATE"):
        page.write_text("\n".join(sections), encoding="utf-8")

    assert page.read_text("utf-8") == "\n".join(sections)


@pytest.mark.parametrize("guide", ["designing.md", "playing.md"])
def test_a_guide_ends_in_a_game_without_a_warning(project, guide):
    printed = "".join(follow(DOCS / guide))

    assert "no errors" in printed
    assert "warning" not in printed


def test_the_template_filters_are_all_listed_and_give_what_the_manual_says():
    page = (DOCS / "templates.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (`.*?`) \| `(.*)` \| `(.*)` \|$", page)

    assert {name for row in rows for name in re.findall(r"\w+", row[0])} == set(_FILTERS)
    for _, example, result in rows:
        assert render("{{ " + example.replace("\\|", "|") + " }}", {}, None) == result


def test_the_errata_walk_through(project):
    def play():
        shutil.copy("build/game/game.json", "TS_Save_12.json")

    printed = follow(DOCS / "errata.md", {"tts-builder release --version 1.0": play})

    assert "cost: 1 -> 2" in printed[3]
    assert "Updated 5 of 5 pieces" in printed[6]
    assert "[*]cost: [strike]1[/strike] → 2" in printed[8]
    assert Path("swap.pdf").read_bytes().startswith(b"%PDF")
    played, mended = (json.loads(Path(f"TS_Save_{n}.json").read_bytes()) for n in (12, 13))
    pairs = zip(pieces_in(played), pieces_in(mended), strict=True)
    changed = [card_image(a).tobytes() != card_image(b).tobytes() for a, b in pairs]
    assert changed == [True, True, True, False, False]


def test_the_walk_through_for_scans_of_a_real_copy(project):
    scan = Image.new("RGB", (790, 1090), "black")
    scan.paste("red", (20, 20, 770, 1070))
    for name in ("gear_of_will", "door_of_heartbeats", "back"):
        scan.rotate(90, expand=True).save(project.write(f"scans/ego/{name}.jpg", b""))

    stand_ins, _ = follow(DOCS / "own-copy.md")

    save = Path("build/game/game.json")
    gear = next(
        c for c in pieces_in(json.loads(save.read_bytes())) if c["Memo"] == "ego/gear_of_will"
    )
    face = card_image(gear)
    assert gear["Nickname"] == "Rüstzeug des Willens"
    assert "".join(letter(face.getpixel(at)) for at in ((5, 5), (740, 1040), (690, 900))) == "RR."
    assert "gear_of_will" in stand_ins
    assert len(simulate(save, players=3).pieces("ego")) == 20


def test_each_installed_package_has_its_licence_in_the_manual():
    locked = re.findall(r"(?m)^([\w.-]+)==", (ROOT / "requirements.lock").read_text("utf-8"))
    page = (DOCS / "licences.md").read_text("utf-8")

    assert locked
    assert [name for name in locked if f"`{name}`" not in page] == []
