"""The shipped Ruinous on the simulated table: its fairness, and its script under rough handling."""

import json
import re
from collections import Counter
from itertools import combinations

import pytest

from tts_builder.diagnostics import Report
from tts_builder.simulator.errors import ScriptError
from tts_builder.simulator.fairness import SURPRISING, chance_if_even
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import simulate, simulate_runs
from tts_builder.simulator.scenarios import check_save
from tts_builder.simulator.session import Session


def uneven_draws(save, seeds):
    """Return which of the board pair, the Start corner and the first player are not uniform."""
    drawn = {"pair": Counter(), "corner": Counter(), "first": Counter()}
    for table in simulate_runs(save, players=3, seeds=seeds):
        drawn["pair"][frozenset(board.id for board in table.pieces("boards"))] += 1
        drawn["corner"][table.pieces("start")[0].spot] += 1
        drawn["first"][table.first_player] += 1
    pairs = [
        frozenset(pair)
        for pair in combinations(table.file.setup["components"]["boards"]["items"], 2)
    ]
    possible = {"pair": pairs, "corner": range(6), "first": table.players}
    assert len(pairs) == 15
    assert all(set(drawn[name]) <= set(outcomes) for name, outcomes in possible.items())
    return [
        name
        for name, outcomes in possible.items()
        if chance_if_even([drawn[name][outcome] for outcome in outcomes]) < SURPRISING
    ]


def test_pairs_corners_and_first_players_are_uniform_over_consecutive_seeds(ruinous_save):
    assert uneven_draws(ruinous_save, range(300)) == []


def test_the_same_test_fails_on_a_biased_shuffle(ruinous_save):
    save = json.loads(ruinous_save.read_bytes())
    fair = "self:upTo(#list - index + 1)"
    biased = f"math.min({fair}, {fair})"  # Favours what comes early in the box.
    assert fair in save["LuaScript"]
    save["LuaScript"] = save["LuaScript"].replace(fair, biased)

    assert "pair" in uneven_draws(save, range(150))


@pytest.mark.parametrize(
    ("counts", "chance"),
    [([60, 40], 0.0455), ([5, 10, 15], 0.0821), ([5, 8, 9, 8, 10, 20], 0.0199), ([7, 7], 1)],
)
def test_the_chance_of_uneven_counts_is_that_of_the_tables(counts, chance):
    assert chance_if_even(counts) == pytest.approx(chance, abs=1e-4)


def test_a_long_series_gives_the_tables_of_single_runs_in_order(ruinous_save):
    tables = list(simulate_runs(ruinous_save, players=4, seeds=range(30)))

    assert [table.seed for table in tables] == list(range(30))
    assert tables[29].to_json() == simulate(ruinous_save, players=4, seed=29).to_json()


@pytest.mark.parametrize("cores", [1, 3])
def test_a_series_gives_the_same_tables_on_any_number_of_cores(ruinous_save, monkeypatch, cores):
    monkeypatch.setattr("tts_builder.simulator.running.worker_count", lambda: cores)

    series = [t.to_json_line() for t in simulate_runs(ruinous_save, players=4, seeds=range(34))]

    for seed in (0, 1, 2, 3, 33):
        assert series[seed] == simulate(ruinous_save, players=4, seed=seed).to_json_line()


def laid_out(table):
    return sorted(json.dumps(piece) for piece in table.to_json()["pieces"])


def test_a_tables_save_loads_as_the_same_table(ruinous_save):
    table = simulate(ruinous_save, players=3, seed=5)
    session = Session(table.save(), players=3)
    session.settle()

    assert laid_out(session.table()) == laid_out(table)


@pytest.mark.parametrize(("seed", "frames"), list(enumerate([0, 2, 5, 12, 30, 45])))
def test_a_double_click_empty_seats_and_a_rewind_end_in_the_seeds_table(ruinous_save, seed, frames):
    session = Session(ruinous_save, players=["White"], seed=seed)
    session.click("ttsb_players_4")
    session.enter("ttsb_seed", "77")
    session.click("ttsb_setup")
    session.click("ttsb_setup")
    session.frames(frames)
    session.reload()
    session.settle()

    table, undisturbed = session.table(), simulate(ruinous_save, players=4, seed=77)
    assert (laid_out(table), table.first_player) == (
        laid_out(undisturbed),
        undisturbed.first_player,
    )
    assert check_table(table) == []


def test_reset_after_play_leaves_nothing_and_the_next_setup_is_whole(ruinous_save):
    session = Session(ruinous_save, players=3)
    table = session.setup(seed=2)
    shown = table.pieces("ego", face="up")
    session.merge(shown[0], shown[1])
    session.draw(shown[2], "Red")
    session.draw(table.pieces("shards")[-1], "White")
    session.take(table.supplies[0], (0, 0))
    session.merge(table.pieces("fate")[0], table.leftovers[0])
    played = session.table()
    assert len(played.pieces("wishes")) == len(table.pieces("wishes")) + 1
    assert (len(played.hand("Red")), len(played.leftovers)) == (1, len(table.leftovers) + 1)

    session.click("ttsb_reset")
    session.confirm()
    session.settle()
    assert session.table().bodies == []
    assert laid_out(session.setup(seed=2)) == laid_out(table)


def test_check_passes_for_every_player_count_and_option(ruinous_save):
    report = Report()

    assert check_save(ruinous_save, report) == 32
    assert [found for found in report.diagnostics if found.severity != "note"] == []


@pytest.mark.parametrize("mistake", ["getObjects()[1].fly()", "local _ = nil + 1"])
def test_a_fault_inside_a_step_shows_the_lua_line_and_the_yaml_step(ruinous_save, mistake):
    save = json.loads(ruinous_save.read_bytes())
    step = re.search(r'plan.at = "(setup.yaml:\d+)"\n', save["LuaScript"])
    save["LuaScript"] = save["LuaScript"].replace(step[0], f"{step[0]}{mistake};\n")

    with pytest.raises(ScriptError) as raised:
        simulate(save, players=3)
    assert f"| {mistake};" in str(raised.value)
    assert f"--> {step[1]}: in this step" in str(raised.value)
