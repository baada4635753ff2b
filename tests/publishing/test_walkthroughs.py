"""The tutorial and the page on publishing, followed as a reader would."""

import json
from pathlib import Path

import pytest
from manual import ROOT, follow
from support import pieces_in
from uploading import CLOUD, upload_all

from tts_builder.saves import game_folder
from tts_builder.saves.urls import urls_in


@pytest.fixture
def saves(project, monkeypatch):
    folder = project.folder.parent / "Tabletop Simulator"
    folder.mkdir()
    monkeypatch.setattr(game_folder, "usual_folders", lambda: [folder])
    return folder / "Saves"


def test_the_tutorial_gets_the_readers_cards_into_the_game(saves):
    printed = "".join(follow(ROOT / "docs" / "tutorial.md"))

    save = json.loads((saves / "my-game.json").read_bytes())
    assert {p["Nickname"] for p in pieces_in(save)} == {"Night Train", "Ferry", "Short Cut", "Star"}
    assert "warning" not in printed
    assert Path("my-game/table.png").is_file()


def test_the_page_on_publishing_gets_the_game_onto_both_kinds_of_host(saves):
    def upload():
        upload_all(saves / "my-game.json", saves / "TS_Save_1.json")

    printed = follow(ROOT / "docs" / "publishing.md", {"tts-builder cloud": upload})

    assert "warning" not in "".join(printed)
    hosts = {saves / "my-game.json": CLOUD, Path("site/my-game.json"): "https://example.org/"}
    for path, host in hosts.items():
        assert {url.startswith(host) for url in urls_in(json.loads(path.read_bytes()))} == {True}
    for folder in ("site", "build/my-game"):
        assert Path(folder, "workshop/my-game.jpg").stat().st_size < 1_000_000
