"""A long series goes to helper processes and to LuaJIT, and gives what short ones give."""

import faulthandler
import json
import multiprocessing
import os
import subprocess
import sys
from importlib.util import find_spec

import psutil
import pytest
from manual import ROOT
from simulator.toys import where_it_ran

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import Report
from tts_builder.load import load_project
from tts_builder.simulator import helpers, series
from tts_builder.simulator.running import Runner
from tts_builder.simulator.runtime import LUAJIT, Engine
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.table import Table

LONG = series.FEWEST_FOR_HELPERS + 5
GAME = """
    players: 2
    layouts:
      plain: {size: [60, 90], layers: [{text: "{{ name }}", box: [5, 5, 50, 20]}]}
    components:
      cards: {kind: card, face: plain, combine: {rank: [1, 2, 3, 4, 5, 6, 7, 8]}}
    places: {shown: [0, 0], beside: [100, 0]}
    setup:
      options: {hand: [small, large]}
      steps:
        - {take: 1, from: cards, to: shown, as: card}
        - {take: "1 if options.hand == 'small' else 3", from: cards, to: beside}
        - {first_player: random}
"""
GAMES_WITH_A_SETUP = [
    *(ROOT / "cards_yaml" / name for name in ("ruinous", "reef")),
    *sorted(file.parent for file in (ROOT / "examples").glob("*/game.yaml")),
]
needs_luajit = pytest.mark.skipif(not find_spec(LUAJIT), reason="lupa has no LuaJIT here")

if sys.platform == "win32":
    faulthandler.disable()  # It reports each exception that LuaJIT raises and catches itself.


@pytest.fixture
def game(project):
    project.game(GAME)
    return project


def said(game, *arguments):
    result = game.run("simulate", "--runs", LONG, *arguments)
    return result.exit_code, result.stdout, result.stderr


def said_without_helpers(game, monkeypatch, *arguments):
    with monkeypatch.context() as patch:
        patch.setattr(series, "FEWEST_FOR_HELPERS", LONG)
        return said(game, *arguments)


def rank_that_comes_late(game):
    """Return a rank that the first seed does not show, and the first seed that does."""
    tables = map(json.loads, game.run("simulate", "--runs", 60, "--json").stdout.splitlines())
    firsts = {}
    for table in tables:
        shown = next(piece for piece in table["pieces"] if piece["place"] == "shown")
        firsts.setdefault(int(shown["id"][-1]), table["seed"])
    return max(firsts.items(), key=lambda pair: pair[1])


def outcomes_of(game, digest, *, is_generated, seed_of_the_proof=1):
    runner = Runner(SaveFile.open(*draft_save(game.load())))
    first = runner.run(2, seed_of_the_proof)
    first.seed = 1
    return series.outcomes(runner, first, range(LONG), digest, is_generated=is_generated)


@needs_luajit
@pytest.mark.parametrize("folder", GAMES_WITH_A_SETUP, ids=lambda folder: folder.name)
def test_luajit_gives_the_tables_and_the_saves_of_lua_52(folder):
    file = SaveFile.open(*draft_save(load_project(str(folder), Report())))
    reference, quick = Runner(file), Runner(file, Engine(LUAJIT))
    counts = file.stamp["players"]

    for seed in range(8):
        one, other = (runner.run(counts[seed % len(counts)], seed) for runner in (reference, quick))
        assert (other.to_json_line(), other.messages) == (one.to_json_line(), one.messages)
    # The master box is in it, which shows that the earlier runs have changed nothing there.
    assert other.save()["ObjectStates"] == one.save()["ObjectStates"]


@needs_luajit
def test_luajit_reads_out_a_table_of_many_pieces(game):
    game.edit("game.yaml", "kind: card,", "kind: card, defaults: {count: 200},")
    game.edit("game.yaml", "{first_player: random}", "{take: all, from: cards, to: beside}")
    file = SaveFile.open(*draft_save(game.load()))

    table = Runner(file, Engine(LUAJIT)).run(2, 1)

    assert len(table.pieces()) == 1600
    assert table.to_json_line() == Runner(file).run(2, 1).to_json_line()


@pytest.mark.parametrize("arguments", [[], ["--json", "--seed", -3, "--option", "hand=large"]])
def test_a_long_series_says_what_it_would_without_helpers(game, monkeypatch, arguments):
    expected = said_without_helpers(game, monkeypatch, *arguments)

    assert said(game, *arguments) == expected
    assert expected[0] == 0


def test_helpers_check_every_table(game, monkeypatch):
    rank, seed = rank_that_comes_late(game)
    game.edit("game.yaml", "setup:\n", f"setup:\n  expect: ['places.shown.top.rank != {rank}']\n")

    status, _, told = found = said(game)

    assert found == said_without_helpers(game, monkeypatch)
    assert (status, f"--seed {seed}\n" in told) == (1, True)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{need: card.rank < 0, say: Unlucky.}", "Unlucky."),
        (
            "{need: 'sum(range(9000), 8999 in range(9000)) > 0', say: Never.}",
            "over 50 million steps",
        ),
        (
            "{let: word, be: \"'ab'\"}, {while: 'true', do: [{let: word, be: word ~ word}]}",
            "too much memory",
        ),
    ],
    ids=["refusal", "freeze", "memory"],
)
def test_a_seed_that_fails_ends_the_series_as_it_does_alone(game, step, message):
    rank, seed = rank_that_comes_late(game)
    last = "- {first_player: random}"
    game.edit("game.yaml", last, f"{last}\n    - {{if: card.rank == {rank}, do: [{step}]}}")

    status, tables, told = said(game, "--json")

    assert (status, len(tables.splitlines())) == (1, seed - 1)
    assert message in told
    assert f"--seed {seed}\n" in told


@needs_luajit
@pytest.mark.parametrize(
    ("is_generated", "seed_of_the_proof", "is_on_luajit"),
    [(True, 1, True), (False, 1, False), (True, 2, False)],
    ids=["generated", "written", "another table"],
)
def test_luajit_takes_over_only_a_generated_script_whose_first_table_it_repeats(
    game, is_generated, seed_of_the_proof, is_on_luajit
):
    found = outcomes_of(
        game, where_it_ran, is_generated=is_generated, seed_of_the_proof=seed_of_the_proof
    )

    processes, engines = map(set, zip(*(outcome.digest for outcome in found), strict=True))
    assert engines == {is_on_luajit}
    assert os.getpid() not in processes


@pytest.mark.parametrize("key", ["lua", "script"])
def test_lua_that_a_person_wrote_stays_on_lua_52(game, monkeypatch, key):
    """LuaJIT ignores `__len`, and so would remove a card on some seed after the first."""
    differs = "#setmetatable({}, { __len = function() return 1 end }) == 0"
    rank, _ = rank_that_comes_late(game)
    is_shown = f"card.memo:sub(-1) == '{rank}' and math.abs(card.getPosition().x) < 1"
    slip = f"if card.memo and {is_shown} and {differs} then card.destruct() end"
    if key == "lua":
        game.write("own.lua", f"function onObjectSpawn(card) {slip} end")
        game.edit("game.yaml", "setup:\n", "setup:\n  lua: [own.lua]\n")
    else:
        game.write("own.lua", f"function onLoad() local card = self {slip} end")
        game.edit("game.yaml", "face: plain,", "face: plain, script: own.lua,")

    expected = said_without_helpers(game, monkeypatch, "--json")

    assert said(game, "--json") == expected
    assert expected[0] == 0


def test_the_series_goes_on_when_a_helper_dies(game):
    expected = [one.digest for one in outcomes_of(game, Table.to_json_line, is_generated=True)]

    found = []
    for outcome in outcomes_of(game, Table.to_json_line, is_generated=True):
        found.append(outcome.digest)
        if len(found) == 3:
            multiprocessing.active_children()[0].kill()

    assert found == expected


def test_the_series_goes_on_where_processes_are_refused(game, monkeypatch):
    def refuse(*_):
        raise PermissionError

    expected = said(game)
    monkeypatch.setattr(helpers, "ProcessPoolExecutor", refuse)

    assert said(game) == expected


def test_new_processes_run_no_module_of_the_games_folder(game, monkeypatch):
    """That is how helpers start on Windows and macOS."""
    for name in ("multiprocessing", "pickle", "signal", "threading"):
        game.write(f"{name}.py", f"open({str(game.folder / 'ran')!r}, 'w')")
    expected = said_without_helpers(game, monkeypatch, "--json")
    monkeypatch.setattr(helpers, "can_fork", lambda: False)

    processes = {one.digest[0] for one in outcomes_of(game, where_it_ran, is_generated=True)}

    assert said(game, "--json") == expected
    assert os.getpid() not in processes
    assert not (game.folder / "ran").exists()


def test_no_helper_outlives_a_command_that_is_killed(game, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    command = [sys.executable, "-m", "tts_builder", "simulate", "--runs", "1000000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        for _ in range(3):
            parent.stdout.readline()
        children = psutil.Process(parent.pid).children()
        parent.kill()
        parent.communicate(timeout=60)  # It ends once no process holds the pipe.

    assert children
    assert not list(scratch.iterdir())
