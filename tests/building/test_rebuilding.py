import ast
import hashlib
import json
import random
import shutil
import subprocess
import sys
import time

import pytest

from tts_builder.building import freshness
from tts_builder.saves.urls import local_path, urls_in

GAME = """
include: looks.yaml
components:
  cards: {kind: card, face: card, back: back.png, data: cards.csv}
"""
LOOKS = """
icons: {coin: coin.svg}
words: {motto: Onwards}
layouts:
  card:
    size: [300, 400]
    layers:
      - {image: "{{ art }}", box: [0, 0, 300, 150]}
      - {text: "{{ name }} {{ text }} {{ words.motto }}", box: [9, 160, 280, 200], size: 30}
"""
COIN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1" fill="{}"/></svg>'


def write_deck(project, count=6):
    project.game(GAME)
    project.write("looks.yaml", LOOKS)
    project.write("coin.svg", COIN.format("gold"))
    project.image("back.png", "B")
    texts = ["Gain {coin}.", "See {@c0}.", *["Rest."] * count]
    rows = [f"c{n},Card {n},{texts[n]},art/{n}.png" for n in range(count)]
    project.write("cards.csv", "\n".join(["id,name,text,art", *rows, ""]))
    for n in range(count):
        project.image(f"art/{n}.png", (n, 99, 99))


def contents(folder):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    names = ["manifest.json", manifest["save"], manifest["thumbnail"], *manifest["assets"]]
    return {name: (folder / name).read_bytes() for name in names}


def assert_whole(folder):
    files = contents(folder)
    save = json.loads(files[json.loads(files["manifest.json"])["save"]])
    for path in map(local_path, urls_in(save)):
        assert hashlib.sha1(files[f"assets/{path.name}"]).hexdigest().startswith(path.stem)


@pytest.fixture
def one_card_a_sheet(monkeypatch):
    monkeypatch.setattr("tts_builder.save_writer.card_sheets.LARGEST_SIDE_PX", 400)


def test_the_same_source_gives_the_same_bytes_in_any_folder(project):
    write_deck(project)
    flags = ("--dpi", 20, "--base-url", "https://example.org/my-mod/")
    save = project.build(*flags)
    shutil.copytree(project.folder, project.folder.parent / "copy" / "game")

    project.run("build", "../copy/game", "--out", "../other", *flags)

    assert contents(project.out) == contents(project.folder.parent / "other")
    assert {f"https://example.org/my-mod/{name[7:]}" for name in project.manifest["assets"]} == set(
        urls_in(save)
    )


def test_local_urls_are_raw_paths_even_with_spaces(project):
    write_deck(project, 2)
    project.out = project.out / "My Mods" / "L'été #2"

    save = project.build("--dpi", 20)

    assert all(url.startswith("file:///") and "My Mods/L'été #2" in url for url in urls_in(save))
    assert "TTS may not load local files" in project.stderr
    assert_whole(project.out)


def test_one_cards_edit_remakes_one_sheet_under_a_new_name(project, one_card_a_sheet):
    write_deck(project)
    project.build("--dpi", 20)
    before = set(project.manifest["assets"])

    project.edit("cards.csv", "Card 4,Rest", "Card 4,Work")
    project.build("--dpi", 20)

    assert "1 image drawn" in project.stderr
    assert len(before ^ set(project.manifest["assets"])) == 2
    assert all((project.out / name).exists() for name in before)


def edits(project, flags, chance):
    n, shade = chance.randrange(6), tuple(chance.randbytes(3))
    return [
        lambda: project.edit("cards.csv", f"Card {n}", f"Card {n}y"),
        lambda: project.edit("cards.csv", "Card 0", "Card 0x"),
        lambda: project.image(f"art/{n}.png", shade),
        lambda: project.image("back.png", shade),
        lambda: project.write("coin.svg", COIN.format(f"rgb{shade}")),
        lambda: project.edit("looks.yaml", "Onwards", "Onwards!"),
        lambda: project.write("looks.yaml", LOOKS.replace("[9,", f"[{n},")),
        lambda: flags.extend(["--dpi", 20 + n % 3]),
        lambda: (project.folder / f"art/{n}.png").unlink(missing_ok=True),
        lambda: project.image(f"art/{n}.PNG", shade),
        lambda: [path.write_bytes(b"{") for path in (project.out / ".cache").glob("*")],
        lambda: (project.out / chance.choice(project.manifest["assets"])).write_bytes(b"x"),
        lambda: (project.out / "game.json").unlink(),
    ]


@pytest.mark.parametrize(("seed", "sheet_px"), [(0, 400), (1, 400), (1, 4096)])
def test_after_any_edits_the_build_is_the_same_as_a_clean_one(project, monkeypatch, seed, sheet_px):
    monkeypatch.setattr("tts_builder.save_writer.card_sheets.LARGEST_SIDE_PX", sheet_px)
    chance = random.Random(seed)
    write_deck(project)
    flags = ["--draft", "--dpi", 20, "--base-url", "https://example.org"]
    project.build(*flags)
    kinds = len(edits(project, flags, chance))
    for turn, kind in enumerate([*range(kinds), *chance.choices(range(kinds), k=8)]):
        edits(project, flags, chance)[kind]()

        project.build(*flags)

        clean = project.folder.parent / f"clean{turn}"
        result = project.run("build", "--out", clean, *flags)
        assert contents(project.out) == contents(clean), f"seed {seed}, edit {turn}"
        assert project.stderr.count("warning") == result.stderr.count("warning")


def test_a_change_of_font_is_noticed(project):
    from importlib.resources import files

    def use_font(package):
        font = next(f for f in (files(package) / "files").iterdir() if "Italic" not in f.name)
        project.write("own.ttf", font.read_bytes())
        return project.build("--dpi", 20)

    write_deck(project, 2)
    project.edit("looks.yaml", "size: 30", "size: 30, font: own.ttf")

    assert use_font("fontpkg_noto_sans") != use_font("fontpkg_noto_serif")


def test_a_new_version_of_the_tool_draws_again_and_renames_nothing(project, monkeypatch):
    write_deck(project, 2)
    before = project.build("--dpi", 20)
    monkeypatch.setattr(freshness, "__version__", "99")
    freshness.tool_fingerprint.cache_clear()

    after = project.build("--dpi", 20)

    freshness.tool_fingerprint.cache_clear()
    assert "3 images drawn" in project.stderr
    assert after == before


def python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


MAIN = "from tts_builder.cli import main; main()"
HEAVY = {"PIL", "chardet", "filelock", "fontTools", "httpx", "jinja2", "lupa", "pydantic"}
HEAVY |= {"rich", "uharfbuzz", "yaml"}
LOADED = f"import atexit, sys; atexit.register(lambda: print({HEAVY} & set(sys.modules))); {MAIN}"


def test_help_and_an_unchanged_build_load_no_heavy_library(project):
    write_deck(project, 2)
    build = ["build", "--dpi", 20]
    python(MAIN, *build).communicate()

    for arguments in (["--help"], ["print", "--help"], build):
        assert python(LOADED, *arguments).communicate()[0].endswith("set()\n"), arguments


@pytest.mark.parametrize("command", [["build", "--dpi", 20], ["print", "--out", "deck.pdf"]])
def test_drawing_a_plain_deck_loads_no_library_that_it_does_not_need(project, command):
    write_deck(project, 2)

    loaded = python(LOADED, *command).communicate()[0].splitlines()[-1]

    assert ast.literal_eval(loaded) & {"fontTools", "httpx", "lupa", "PIL"} == {"PIL"}


def test_a_failed_build_leaves_the_last_good_one(project):
    write_deck(project, 2)
    project.build("--dpi", 20)
    good = contents(project.out)
    project.edit("game.yaml", "cards.csv", "crads.csv")

    assert 'did you mean "cards.csv"?' in project.errors()
    assert contents(project.out) == good


@pytest.mark.parametrize("name", ["game.png", "game.json", "manifest.json"])
def test_a_file_that_we_did_not_write_is_never_replaced(project, name):
    write_deck(project, 2)
    mine = project.write(f"art/{name}", "{}")

    assert "which it did not write" in project.errors("build", "--out", "art")
    assert mine.read_bytes() == b"{}"


DIES_AT_RENAME = """
import os, sys
left, replace = int(sys.argv.pop()), os.replace
def dying(*names):
    global left
    if (left := left - 1) < 0:
        os._exit(9)
    replace(*names)
os.replace = dying
"""


def test_a_build_that_dies_at_any_step_leaves_a_whole_one(project):
    write_deck(project, 2)
    project.build("--dpi", 20)
    for step in range(30):
        project.edit("cards.csv", "Card 0", "Card 0x")
        process = python(DIES_AT_RENAME + MAIN, "build", "--dpi", 20, "--out", project.out, step)
        process.communicate()
        assert_whole(project.out)
        if process.returncode == 0:
            break

    assert 5 < step < 29
    assert not list(project.out.rglob("*.tmp"))


def test_builds_that_run_at_once_or_are_killed_leave_a_whole_one(project):
    write_deck(project)
    project.build("--dpi", 20)
    builds = [python(MAIN, "build", "--dpi", dpi, "--out", project.out) for dpi in (90, 91, 92)]
    count = len(project.manifest["assets"])
    while builds[2].poll() is None and len(list((project.out / "assets").iterdir())) == count:
        time.sleep(0.002)

    builds[2].kill()

    assert [(build.communicate(), build.returncode)[1] for build in builds][:2] == [0, 0]
    assert_whole(project.out)


@pytest.mark.skipif(sys.platform == "win32", reason="limits on file size are POSIX's")
def test_a_full_disk_gets_a_message_and_leaves_a_whole_build(project):
    write_deck(project)
    project.build("--dpi", 20)
    good = contents(project.out)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)); "

    process = python(limit + MAIN, "build", "--dpi", 50, "--out", project.out)

    message = process.communicate()[1]
    assert (process.returncode, "cannot write" in message, "Traceback" in message) == (
        1,
        True,
        False,
    )
    assert contents(project.out) == good
    assert project.build("--dpi", 50)


def test_a_mod_too_large_for_players_machines_gets_a_warning(project, monkeypatch):
    write_deck(project, 2)
    monkeypatch.setattr("tts_builder.building.pipeline.MAX_TEXTURE_BYTES", 10**6)

    project.build("--dpi", 20)

    assert "of texture memory" in project.stderr
