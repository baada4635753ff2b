"""`clean` spares whatever a save still uses."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tts_builder.saves.urls import local_path, urls_in


def is_whole(path):
    return all(local_path(url).is_file() for url in urls_in(json.loads(Path(path).read_bytes())))


def build(deck, text, copy_to=None):
    deck.change("ant", text=text)
    save = deck.run("build", "--dpi", 20).strip()
    if copy_to:
        shutil.copy(save, deck.project.write(copy_to, ""))


def test_saves_here_in_tts_and_wherever_update_put_them_stay_whole(deck):
    saves = ["playtests/one.json", "../tts/Saves/old/TS_Save_1.json", "../elsewhere/new.json"]
    build(deck, "One.", saves[0])
    build(deck, "Two.", saves[1])
    deck.change("ant", text="Three.")
    deck.run("update", "--save", saves[0], "--out", saves[2])
    build(deck, "Unused.")
    build(deck, "Five.")

    removed = deck.run("clean", "--tts-dir", "../tts")

    assert list(map(is_whole, saves)) == [True] * 3
    assert removed.count("assets/") == 1

    Path(saves[2]).rename("../moved.json")
    deck.run("clean", "--tts-dir", "../tts")
    assert is_whole("../moved.json") and "--forget" in deck.stderr
    assert deck.run("clean", "--tts-dir", "../tts", "--forget").count("assets/") == 1


@pytest.mark.parametrize("folder", ["releases", "playtests"])
def test_it_stops_where_it_cannot_tell(deck, monkeypatch, folder):
    build(deck, "One.")
    build(deck, "Two.")
    Path(folder).mkdir()
    before, scandir = sorted(Path("build").rglob("*")), os.scandir

    def refusing(path):
        if str(path).endswith(folder):
            raise PermissionError(13, "Permission denied", str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)

    assert "Permission denied" in deck.project.errors("clean")
    assert sorted(Path("build").rglob("*")) == before


def test_it_leaves_another_games_build_alone(deck):
    build(deck, "One.")
    deck.project.write("other.csv", "name,count\nA,1")

    assert "another game" in deck.project.errors("clean", "other.csv", "--out", "build/game")
