"""Which files a command may replace or remove."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tts_builder.diagnostics import InputError
from tts_builder.storage.ledger import Ledger, add_asset
from tts_builder.storage.names import digest

GAME = """
    layouts: {plain: {layers: [{text: "{{ name }}"}]}}
    components: {cards: {face: plain, items: [Scout]}}
"""


def test_only_what_is_as_we_left_it_is_replaced_or_removed(tmp_path):
    ours, edited, theirs = (tmp_path / name for name in ("ours.txt", "edited.txt", "theirs.txt"))
    Ledger(tmp_path).write({ours: b"one\n", edited: b"one\n"})
    asset = add_asset(tmp_path, b"v 0 0 0", ".obj")
    ours.write_bytes(b"one\r\n")  # As Git checks it out on Windows.
    edited.write_bytes(b"two\n")
    theirs.write_bytes(b"one\n")

    for path in (edited, theirs):
        with pytest.raises(InputError, match="is there already"):
            Ledger(tmp_path).write({ours: b"three", path: b"three"})
    assert ours.read_bytes() == b"one\r\n"
    Ledger(tmp_path).remove([ours, edited, theirs, asset])

    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == ["edited.txt", "theirs.txt"]


def test_an_install_by_the_first_release_is_still_ours(project):
    project.game(GAME)
    old = {"Saves/game.json": b"{}", "Saves/game.png": b"\x89PNG\r\n"}
    for name, data in old.items():
        project.write(f"../tts/{name}", data)
    record = {name: [digest(data)] for name, data in old.items()}
    project.write("../tts/tts-builder/installed.json", json.dumps(record))

    assert project.run("install", "--tts-dir", "../tts", "--dpi", 20).stdout.endswith("game.json\n")


@pytest.mark.parametrize("name", ["changes.md", "changes.html", "changes.json", "changes.txt"])
def test_diff_replaces_an_earlier_diff_and_nothing_else(project, name):
    project.game(GAME)
    project.run("release", "--version", 1, "--dpi", 20)
    mine = project.write(f"my-{name}", "My own notes.")

    assert [project.run("diff", "--out", name).exit_code for _ in range(2)] == [0, 0]
    assert "is no diff" in project.errors("diff", "--out", mine)
    assert mine.read_bytes() == b"My own notes."


def test_two_builds_into_one_folder_take_turns(project):
    project.game(GAME)
    command = [sys.executable, "-m", "tts_builder", "build", "--out", project.out, "--dpi"]

    builds = [subprocess.Popen([*command, str(dpi)], stderr=subprocess.DEVNULL) for dpi in (20, 30)]

    assert [build.wait() for build in builds] == [0, 0]
    assets = json.loads((project.out / "manifest.json").read_bytes())["assets"]
    save = (project.out / "game.json").read_text("utf-8")
    assert assets and all(name in save for name in assets)


def test_a_built_save_that_was_edited_is_not_replaced(project):
    project.game(GAME)
    project.build("--dpi", 20)
    edited = project.save_path.read_bytes().replace(b"Scout", b"My own")
    project.save_path.write_bytes(edited)

    assert "was changed since" in project.errors()
    assert project.save_path.read_bytes() == edited


def test_a_build_says_when_it_takes_the_place_of_another_language(project):
    project.game(GAME)
    project.write("lang/de.yaml", "name: Probe")
    said = []
    for language in ("en", "de", "de"):
        project.build("--dpi", 20, "--lang", language)
        said.append("replaces the build of --lang en" in project.stderr)

    assert said == [False, True, False]


def test_two_games_of_one_name_each_keep_their_place_in_tts(project):
    def install(folder):
        result = project.run("install", f"{folder}/cards.csv", "--tts-dir", "../tts", "--dpi", 20)
        return Path(result.stdout.strip()).name

    for folder, card in (("a", "Alpha"), ("b", "Alpha"), ("c", "Gamma")):
        project.write(f"{folder}/cards.csv", f"name,count\n{card},2")

    assert [install(folder) for folder in "abab"] == ["cards.json", "cards-2.json"] * 2
    Path("a").rename("moved")
    assert [install("c"), install("moved")] == ["cards-3.json", "cards.json"]


@pytest.mark.skipif(sys.platform == "win32", reason="there, litter is told by its age")
def test_a_killed_runs_litter_goes_and_a_living_ones_stays(project):
    project.game(GAME)
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        pass
    project.write(f"out/.tts-builder-{dead.pid}-0.tmp", "")
    project.write(f"out/.tts-builder-{dead.pid}-a_1.tmp/new/game.yaml", "")
    living = project.write(f"out/.tts-builder-{os.getppid()}-0.tmp", "")

    project.run("print", "--out", "out/a.pdf")

    assert list(living.parent.glob(".*")) == [living]


def test_releases_at_once_follow_one_another(project):
    project.game(GAME)
    command = [sys.executable, "-m", "tts_builder", "release", "--dpi", "20", "--version"]

    runs = [subprocess.Popen([*command, v, "--out", v], stderr=subprocess.DEVNULL) for v in "ab"]

    assert [run.wait() for run in runs] == [0, 0]
    records = (json.loads(path.read_bytes()) for path in Path("releases").glob("*.json"))
    assert sorted(record["number"] for record in records) == [1, 2]


def test_hidden_files_that_a_build_asked_for_end_its_shortcut(project):
    project.game("components: {a: {face: .art/a.png, data: a.csv}}")
    project.write("a.csv", "name,count\nA,1")
    lock = project.write("~$a.csv", "")
    draft = project.build("--draft", "--dpi", 20)
    assert "is open" in project.stderr

    lock.unlink()
    project.build("--draft", "--dpi", 20)
    assert "is open" not in project.stderr
    project.image(".art/a.png", "R")
    assert project.build("--draft", "--dpi", 20) != draft


def test_a_run_that_fails_half_way_still_knows_its_old_files(tmp_path, monkeypatch):
    first, second = tmp_path / "first.txt", tmp_path / "second.txt"
    Ledger(tmp_path).write({first: b"old", second: b"old"})
    replace = Path.replace

    def replace_until_full(source, target):
        if target == second:
            raise OSError("No space left on device")
        return replace(source, target)

    with monkeypatch.context() as full, pytest.raises(InputError, match="No space"):
        full.setattr(Path, "replace", replace_until_full)
        Ledger(tmp_path).write({first: b"new", second: b"new"})
    Ledger(tmp_path).write({first: b"newer", second: b"newer"})

    assert first.read_bytes() == second.read_bytes() == b"newer"
