"""Which files a command may replace or remove."""

import json
import subprocess
import sys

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
