import json
import random
import sys
from pathlib import Path

import filelock
import pytest
from PIL import Image

from tts_builder.publishing import site
from tts_builder.publishing.cover import SIDE_PX, small_jpeg
from tts_builder.saves.urls import urls_in

BASE = "https://example.org/g"


def publish(small, *flags):
    result = small.run("publish", "--base-url", BASE, "--dpi", 40, *flags)
    assert result.exit_code == 0, result.stderr
    small.stderr = result.stderr
    return urls_in(json.loads(Path(result.stdout.strip()).read_bytes()))


def test_every_url_of_the_old_save_and_of_the_new_leads_into_the_folder(small):
    old = publish(small)
    small.rewrite(hero="blue.png")
    new = publish(small)

    assert len(set(new) - set(old)) == 1
    assert "1 new asset." in small.stderr
    assert all(Path(url.replace(BASE, "site")).is_file() for url in old + new)


def test_a_release_that_was_never_published_gets_its_assets_too(small):
    assert small.run("release", "--version", "1.0", "--dpi", 40).exit_code == 0
    small.rewrite(hero="blue.png")
    publish(small)

    released = json.loads(Path("releases/1.0.json").read_bytes())["assets"]
    assert set(released) < {path.name for path in Path("site").iterdir()}
    assert "[*]Version 1.0" in Path("site/workshop/game.txt").read_text("utf-8")


def test_the_users_own_files_are_kept(small):
    small.write("site/index.html", "mine")
    publish(small)
    small.write("site/workshop/game.txt", "edited")
    publish(small)

    assert Path("site/index.html").read_bytes() == b"mine"
    assert Path("site/workshop/game.txt").read_bytes() == b"edited"
    assert small.stderr.count("kept your own") == 2
    small.write("site/game.json", "{}")
    assert "move it away" in small.errors("publish", "--base-url", BASE, "--dpi", 40)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_link_that_a_project_brings_is_not_written_through(small):
    Path("site").symlink_to(small.folder.parent)

    assert "site is a link" in small.errors("publish", "--base-url", BASE)


def test_local_files_are_not_published(small):
    said = small.errors("publish", "--dpi", 40)

    assert "faces of heroes" in said
    assert "--base-url" in said
    assert not Path("site").exists()


@pytest.mark.parametrize(
    ("url", "warning"),
    [
        ("https://i.imgur.com/a", "Imgur"),
        ("https://github.com/me/game/blob/main/site", "a web page"),
        ("https://example.org/share?id=1", "cannot follow"),
        ("https://me.github.io/game", None),
        ("https://github.com/me/game/raw/main/site", None),
    ],
)
def test_a_host_that_is_known_to_fail_is_warned_of(small, url, warning):
    small.build("--base-url", url, "--dpi", 20)

    assert warning in small.stderr if warning else "warning" not in small.stderr


def test_the_designers_words_stay_text_and_the_description_fits_steam(small):
    pages = f"notebook: {{long: {'語' * 3000}, short: 'Take [b] turns.'}}"
    small.rewrite(description="'<script> [url=x]y'", more=pages)
    publish(small)

    text = Path("site/workshop/game.txt").read_text("utf-8")
    assert "[noparse][[/noparse]url=x]y" in text
    assert "[*]Heroes: 2\n[*]Tiles: 3" in text
    assert "[*]Length: Short or Long" in text
    assert "[h2]Short[/h2]\nTake [noparse][[/noparse]b] turns." in text
    assert "語" not in text
    page = Path("site/index.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert 'href="game.json"' in page


def test_the_description_counts_a_piece_with_states_once(project):
    states = "[{id: calm, count: 2}, {id: angry, count: 2}]"
    project.game(f"components: {{guards: {{kind: piece, states: all, items: {states}}}}}")
    publish(project)

    assert "[*]Test: 2\n" in Path("site/workshop/game.txt").read_text("utf-8")


def test_a_game_without_pictures_or_setup_has_a_thumbnail(project):
    project.game("components: {cubes: {kind: piece, color: red, size: [20, 20]}}")
    publish(project)

    with Image.open("site/workshop/game.jpg") as thumbnail:
        assert thumbnail.size == (1024, 1024)
        assert thumbnail.crop((0, 800, 1024, 940)).convert("L").getextrema()[1] > 200  # The name.


def test_even_noise_gives_a_thumbnail_under_a_megabyte():
    noise = Image.frombytes("RGB", (SIDE_PX,) * 2, random.Random(1).randbytes(3 * SIDE_PX**2))

    assert len(small_jpeg(noise)) < 1_000_000


def test_each_language_has_a_page_that_lists_all_with_their_versions(small):
    small.write("lang/de.yaml", "name: Probe")
    small.run("release", "--version", "1.0", "--dpi", 40)
    publish(small, "--lang", "de")
    assert "Spielstand herunterladen" in Path("site/index.html").read_text("utf-8")
    small.rewrite(hero="blue.png")
    publish(small)

    english, german = (Path("site", n).read_text("utf-8") for n in ("index.html", "game-de.html"))
    assert '<html lang="en">' in english and "version 1.0+" in english
    assert '<html lang="de">' in german and "Version 1.0 " in german
    for wanted in (
        'href="game.json"',
        'href="game-de.json"',
        "My Games",
        "Library",
        ".local/share",
    ):
        assert wanted in english and wanted in german


def test_no_other_build_can_come_between_the_build_and_the_site(small, monkeypatch):
    real = site.workshop_files

    def meanwhile(project, build):
        with pytest.raises(filelock.Timeout):
            filelock.FileLock(build.save.parent / ".cache/lock").acquire(timeout=0)
        # A program that does not take turns.
        build.save.write_bytes(build.save.read_bytes().replace(BASE.encode(), b"file:////tmp"))
        return real(project, build)

    monkeypatch.setattr(site, "workshop_files", meanwhile)

    assert "could not load" in small.errors("publish", "--base-url", BASE, "--dpi", 40)
    assert not Path("site/game.json").exists()
