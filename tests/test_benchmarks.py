"""The benchmark's parts, on a few cards. Nothing here depends on how long anything takes."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from support import run_cli

from tts_builder.fonts.built_in import FontStyle, built_in_font

sys.path.append(str(Path(__file__).parent.parent))

from benchmarks import likeness, tools, workload
from benchmarks.bench import Bench
from benchmarks.measuring import Job, in_turn, script

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the benchmark needs Linux or macOS")


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    font = built_in_font("sans", FontStyle()).source
    return workload.Deck.make(tmp_path_factory.mktemp("deck"), 3, font)


@pytest.fixture(scope="module")
def cards(deck, tmp_path_factory):
    job = tools.build("build", deck, tmp_path_factory.mktemp("out"))
    job.run()
    return job.cards()


def test_the_build_shows_the_workloads_cards(deck, cards):
    assert likeness.faults(cards, deck, deck.rows()) == []


@pytest.mark.parametrize(
    "make_job", [tools.floor, lambda deck, out: tools.print_pdf("print", deck, out)]
)
def test_the_floor_and_the_pdf_show_them_too(deck, tmp_path, make_job):
    job = make_job(deck, tmp_path / "out")
    job.run()

    assert job.faults() == []


@pytest.mark.parametrize(
    ("field", "value", "part"),
    [
        ("art", "art/00002.jpg", "art"),
        ("icon", "art/00002.jpg", "icon"),
        ("name", "Another Name 1", "title"),
        ("cost", "X", "cost"),
        ("text", "Too few words.", "text"),
    ],
)
def test_a_wrong_part_is_noticed(deck, cards, field, value, part):
    rows = [deck.rows()[0] | {field: value}]

    assert likeness.faults(cards, deck, rows) == [f"card1 has the wrong {part}"]


def test_a_missing_card_is_noticed(deck, cards):
    assert likeness.faults(cards[:2], deck, deck.rows()) == ["there are only 2 of 3 cards"]


def test_an_output_from_before_the_edit_is_noticed(deck, cards, tmp_path):
    edited = workload.Deck(shutil.copytree(deck.folder, tmp_path / "edited"))
    edited.edit_one_card()

    assert likeness.faults(cards, edited, edited.rows()) == ["card2 has the wrong text"]


def test_a_cold_run_starts_with_no_output_and_no_cache(tmp_path):
    count = "import os; print(len(os.listdir())); os.makedirs(os.environ['TTS_BUILDER_CACHE'])"

    (cost,) = in_turn([Job("count", tmp_path / "out", [(sys.executable, "-c", count)])], 2)

    assert cost.printed.split() == ["0", "0"]


def test_memory_includes_child_processes(tmp_path):
    child = "b'x' * 150_000_000"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"

    assert (
        150 < Job("parent", tmp_path / "out", [(sys.executable, "-c", parent)]).run().peak_mb < 250
    )


def test_a_failed_command_gives_no_figure(tmp_path):
    job = Job("quitter", tmp_path / "out", [(sys.executable, "-c", "raise SystemExit('no way')")])

    with pytest.raises(SystemExit, match="quitter failed:\nno way"):
        job.run()


def test_a_missed_goal_is_said_to_be_missed(tmp_path):
    bench = Bench(tmp_path, 1, None)
    bench.at_most("Time", 2, 1, "s")
    bench.at_least("Speed", 2, 1, "times")

    assert bench.goals == [
        "| Time | 2 s | at most 1 | **missed** |",
        "| Speed | 2 times | at least 1 | met |",
    ]


def test_the_wordy_cards_can_be_drawn(tmp_path):
    game = workload.make_wordy_game(tmp_path / "game", 3)

    assert float(Job("text", tmp_path / "out", [(*script("time_text"), game)]).run().printed) > 0


def test_the_crowded_game_has_its_pieces_in_play(tmp_path):
    result = run_cli("check", workload.make_crowded_game(tmp_path / "game", 100))

    assert "no errors in 100 pieces and setup" in result.stdout + result.stderr


def test_the_large_save_can_be_imported(tmp_path):
    save = workload.make_large_save(tmp_path / "save.json", 250)

    result = run_cli("import", save, "--out", tmp_path / "game", "--tts-dir", tmp_path)

    assert result.exit_code == 0
    assert "246 pieces" in result.stderr  # Four decks are only their cards; a bag counts too.
