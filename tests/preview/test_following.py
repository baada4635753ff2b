"""The preview follows every kind of edit, and outlives the bad ones."""

import json
import signal
import subprocess
import sys
import time
import urllib.request

import pytest
from support import card_image, letter, pieces_in
from watching import CARDS, GAME, SETUP, eventually, middle_of, watching

from tts_builder.building.options import BuildOptions
from tts_builder.preview import view
from tts_builder.preview.inputs import OwnPaths
from tts_builder.render.image_cache import ImageCache
from tts_builder.source.locating import find_source

ART = GAME.replace(" layers:", " layers:\n      - {image: 'art/{{ id }}.png', fit: cover}")


def is_broken(status):
    return status["isBroken"]


def is_built(status):
    return status["build"] in ("built", "installed")


def test_an_edit_changes_only_the_picture_of_its_card(game):
    with watching() as preview:
        before = preview.entries()
        assert (preview.color("cards/ant"), preview.color("cards/ant", side=1)) == ("R", "B")
        preview.after(game.write, "cards.csv", CARDS.replace("#ff0000", "#00ff00"))

        assert preview.color("cards/ant") == "G"
        assert preview.entries()["cards/ant"]["sides"][0] != before["cards/ant"]["sides"][0]
        assert preview.entries()["cards/bee"] == before["cards/bee"]


def test_art_is_followed_through_any_number_of_other_edits(game):
    game.game(ART)
    game.image("art/ant.png", "K")
    game.image("art/bee.png", "K")
    with watching() as preview:
        assert preview.color("cards/ant") == "K"
        for cost in ("2", "3"):
            preview.after(game.write, "cards.csv", CARDS.replace("12", cost))
        preview.after(game.image("art/.new.png", "G").replace, "art/ant.png")
        assert (preview.color("cards/ant"), preview.color("cards/bee")) == ("G", "K")

        (game.folder / "art/bee.png").unlink()
        assert "art/bee.png" in preview.until(is_broken)["problems"][0]["title"]
        preview.after(game.image, "art/bee.png", "B")
        assert preview.color("cards/bee") == "B"


def test_missing_art_in_a_draft_shows_when_it_arrives(game):
    game.game(ART)
    game.image("art/ant.png", "K")
    with watching(draft=True) as preview:
        status = preview.after(game.write, "cards.csv", CARDS.replace("12", "2"))
        assert [problem["severity"] for problem in status["problems"]] == ["warning"]
        assert preview.after(game.image, "art/bee.png", "G")["problems"] == []
        assert preview.color("cards/bee") == "G"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.yaml", "format: 1\nname: [unclosed"),
        ("game.yaml", ""),
        ("game.yaml", b"\xff\xfe\x00\x80"),
        ("game.yaml", None),
        ("game.yaml", "format: 1\nname: T\n" + GAME + "setup: {steps: [{deal: 1, from: no}]}"),
        ("cards.csv", CARDS.replace("#ff0000", "no colour")),
        ("cards.csv", CARDS.replace("Ant", "long " * 300)),
        ("cards.csv", None),
    ],
    ids=["syntax", "empty", "binary", "deleted", "setup", "value", "overflow", "no table"],
)
def test_a_bad_edit_leaves_the_last_good_build_on_show(game, name, content):
    path = game.folder / name
    good = path.read_bytes()
    with watching() as preview:
        revision = preview.json("/status")["revision"]
        path.unlink() if content is None else game.write(name, content)

        status = preview.until(is_broken)
        assert (status["revision"], status["build"]) == (revision, "failed")
        assert "tts-builder failed" not in status["problems"][0]["title"]
        assert preview.color("cards/ant") == "R"
        assert preview.told[-1][1] == "Not built. Waiting for a change."
        assert preview.after(path.write_bytes, good)["problems"] == []


def test_a_game_that_starts_broken_is_mended_in_an_included_file(game):
    game.game("include: [parts/all.yaml]")
    game.write("parts/all.yaml", "layouts: [")
    with watching() as preview:
        assert preview.json("/status")["revision"] is None
        assert preview.get("/catalogue").status == 404
        preview.after(game.write, "parts/all.yaml", GAME)
        assert preview.color("cards/bee") == "Y"


def test_a_fault_of_the_tool_does_not_end_the_watch(game, monkeypatch):
    with watching() as preview:
        with monkeypatch.context() as patch:
            patch.setattr(view, "catalogue", lambda *_: 1 / 0)
            game.write("cards.csv", CARDS + "\n")
            assert "ZeroDivisionError" in preview.until(is_broken)["problems"][0]["title"]
        assert preview.after(game.write, "cards.csv", CARDS)["problems"] == []


def test_each_good_build_is_installed_and_nothing_else_starts_one(game, builds):
    tts = game.folder / "tts"
    with watching(out=".", tts_folder=tts, dpi=30) as preview:
        first = preview.json("/status")["revision"]
        assert preview.until(is_built)["build"] == "installed"
        for litter in (".game.yaml.swp", "game.yaml~", "~$cards.xlsx"):
            game.write(litter, "x")
        time.sleep(0.4)
        assert preview.json("/status")["revision"] == first

        preview.after(game.write, "cards.csv", CARDS.replace("#ff0000", "#00ff00"))
        preview.until(is_built)
    save = json.loads((tts / "Saves/game.json").read_bytes())
    ant = next(card for card in pieces_in(save) if card["Memo"] == "cards/ant")
    assert letter(card_image(ant).getpixel((30, 70))) == "G"
    assert [line.split()[0] for _, line in preview.told] == ["Built", "Built"]


def test_a_folder_of_images_takes_new_cards_but_not_the_build(game, builds):
    (game.folder / "game.yaml").unlink()
    (game.folder / "cards.csv").unlink()
    game.image("one.png", "R", (250, 350))
    with watching(dpi=30) as preview:
        first = preview.json("/status")["revision"]
        preview.until(is_built)
        time.sleep(0.4)
        assert preview.json("/status")["revision"] == first
        preview.after(game.image, "two.png", "G", (250, 350))
        assert [preview.color(key) for key in preview.entries()] == ["R", "G"]


def test_what_only_the_build_finds_is_shown_too(game, builds):
    game.write("build/game/game.json", "{}")
    with watching() as preview:
        status = preview.until(lambda status: status["build"] == "failed")
    assert "which it did not write" in status["problems"][0]["title"]
    assert (game.folder / "build/game/game.json").read_bytes() == b"{}"


def test_a_fault_in_any_language_stops_a_build_of_all(game):
    game.write("lang/de.yaml", "name: Probe\n")
    with watching(language="all") as preview:
        preview.until(lambda status: (status["revision"] or "").startswith("de"), "de")
        game.write("lang/de.yaml", "name: [")
        status = preview.until(lambda status: status["build"] == "failed")
    assert "lang/de.yaml" in status["problems"][0]["detail"]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_the_command_prints_its_address_builds_and_stops_at_ctrl_c(game):
    # An ignored signal is inherited, and a test run in the background ignores this one.
    start = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from tts_builder.cli import main; main()"
    )
    command = [sys.executable, "-c", start, "watch", "--port", "0", "--dpi", "30"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, encoding="utf-8") as process:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(process.stdout.readline().strip()) as response:
                assert b"<title>" in response.read()
            eventually((game.folder / "build/game/game.json").exists)
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 0


def test_an_unmet_expectation_is_no_good_build(game, builds):
    game.game(GAME + SETUP + "  expect: [table.count == 3]\n")
    with watching(dpi=30) as preview:
        phases = []
        status = preview.until(lambda status: phases.append(status["build"]) or status["problems"])
        assert preview.told[-1][1] == "The build fails in the simulator."
    assert (status["build"], "built" in phases) == ("unsound", False)
    assert "table.count == 3" in status["problems"][0]["title"]
    assert "game.yaml:20" in status["problems"][0]["detail"]


def test_an_edit_to_many_faces_is_shown_before_its_check_and_taken_back_if_that_fails(
    game, monkeypatch
):
    monkeypatch.setattr(view, "MOST_CHECKED_FIRST", 0)
    seen = []
    own = view.LanguageView(find_source("."), BuildOptions(), OwnPaths([]), ImageCache(2**24))

    def color():
        good = own.state.good
        return middle_of(good.faces.picture(good.faces.key_of(next(good.project.game.faces()))))

    own.refresh(None)
    game.edit("game.yaml", '"{{ hue }}"', '"#00ff00"')
    own.refresh(None, lambda: seen.append(color()))

    assert (seen, color(), own.state.is_broken) == (["G"], "G", False)

    game.edit("game.yaml", '"#00ff00"', '"#0000ff"')
    game.edit("cards.csv", "Bee", "Bee " * 500)
    own.refresh(None, lambda: seen.append(color()))

    assert (seen, color(), own.state.is_broken) == (["G", "B"], "G", True)


def test_an_edit_is_shown_before_the_setup_is_compiled_unless_that_failed_last_time(game):
    game.game(GAME + SETUP)
    own = view.LanguageView(find_source("."), BuildOptions(), OwnPaths([]), ImageCache(2**24))

    def edited(name, old, new):
        """Return how often it was shown early, and then the first card's name and the options."""
        game.edit(name, old, new)
        assert own.is_being_edited()
        early = []
        own.refresh(None, lambda: early.append(own.state.good))
        listed = json.loads(own.state.good.catalogue)
        name = listed["sections"][0]["entries"][0]["name"]
        return len(early), name, listed["table"]["options"][0][1], own.state.is_broken

    own.refresh(None)

    assert not own.is_being_edited()
    assert edited("cards.csv", "Ant", "Asp") == (1, "Asp", ["none", "one"], False)
    assert edited("game.yaml", "[none, one]", "[one, two]") == (1, "Asp", ["one", "two"], False)
    assert edited("game.yaml", "from: deck", "from: dock") == (1, "Asp", ["one", "two"], True)
    assert edited("cards.csv", "Asp", "Auk") == (0, "Asp", ["one", "two"], True)
    assert edited("game.yaml", "from: dock", "from: deck") == (0, "Auk", ["one", "two"], False)
