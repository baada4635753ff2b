import json
from datetime import datetime
from pathlib import Path

import pytest
from PIL import Image

from tts_builder.saves.game_folder import candidate_folders
from tts_builder.saves.reading import read_save
from tts_builder.saves.urls import local_path, local_url, urls_in


def install(project, name="One"):
    project.image("a.png", "R")
    project.game(f"components: {{a: {{kind: card, face: a.png, items: [{name}]}}}}")
    result = project.run("install", "--tts-dir", "../My TTS", "--dpi", 30)
    assert result.exit_code == 0, result.stderr
    return Path(result.stdout.strip()).resolve()


def test_the_installed_save_needs_nothing_outside_the_games_folder(project):
    path = install(project)

    tts = project.folder.parent / "My TTS"
    files = [local_path(url).resolve() for url in urls_in(json.loads(path.read_bytes()))]
    assert path == tts / "Saves" / "game.json"
    assert len(files) == 3
    assert all(file.is_file() and file.is_relative_to(tts) for file in files)
    with Image.open(path.with_suffix(".png")) as thumbnail:
        assert (thumbnail.size, thumbnail.mode) == ((256, 256), "RGBA")


def test_installing_again_replaces_our_own_save(project):
    assert install(project, "One") == (path := install(project, "Two"))
    assert b"Two" in path.read_bytes()


@pytest.mark.parametrize("suffix", [".json", ".png"])
def test_a_save_that_the_player_saved_over_is_kept(project, suffix):
    theirs = install(project).with_suffix(suffix)
    theirs.write_bytes(played := theirs.read_bytes() + b" ")

    assert install(project, "Two").name == "game-2.json"
    assert theirs.read_bytes() == played


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("win32", "docs/My Games/Tabletop Simulator"),
        ("darwin", "home/Library/Tabletop Simulator"),
        ("linux", "home/.local/share/Tabletop Simulator"),
    ],
)
def test_each_system_has_its_folder(platform, folder):
    assert candidate_folders(platform, Path("home"), Path("docs"))[0] == Path(folder)


def test_a_local_url_is_the_whole_path_after_three_slashes(tmp_path):
    url = local_url(tmp_path / "a b.png")

    assert url == f"file:///{tmp_path.as_posix()}/a b.png"
    assert local_path(url) == tmp_path / "a b.png"


def test_under_proton_a_save_gets_the_paths_that_a_windows_program_sees(project):
    project.game("components: {cubes: {kind: piece}}")
    folder = project.folder.parent / "286160/pfx/drive_c/users/steamuser/Documents/TTS"

    path = Path(project.run("install", "--tts-dir", folder).stdout.strip())

    urls = urls_in(read_save(path))
    assert urls and all(url.startswith("file:///C:/users/steamuser/Documents/TTS/") for url in urls)
    assert all(local_path(url, path).is_file() for url in urls)


def test_an_installed_save_is_dated_for_the_games_menu(project):
    project.game("components: {cubes: {kind: piece}}")

    save = read_save(Path(project.run("install", "--tts-dir", "../tts").stdout.strip()))

    date = datetime.strptime(save["Date"], "%m/%d/%Y %I:%M:%S %p")
    assert date == datetime.fromtimestamp(save["EpochTime"])
