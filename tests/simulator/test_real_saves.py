"""Saves that this tool did not build."""

import json

from simulator.toys import save_of, thing

from tts_builder.diagnostics import Report
from tts_builder.simulator.running import simulate
from tts_builder.simulator.scenarios import check_save


def test_every_sample_loads_passes_check_and_saves_as_it_was(sample_saves):
    paths = sorted(sample_saves.glob("*.json"))
    assert paths
    for path in paths:
        table, report = simulate(path, players=1), Report()
        assert (check_save(path, report), report.diagnostics) == (1, []), path.name

        again = simulate(json.loads(json.dumps(table.save())), players=1)
        assert table.pieces(), path.name
        assert again.to_json() == table.to_json(), path.name


def test_a_saved_deck_lists_its_cards(sample_saves):
    path = sample_saves / "object-deck.json"
    [deck] = json.loads(path.read_bytes())["ObjectStates"]

    assert len(simulate(path, players=1).pieces()) == len(deck["DeckIDs"])


def test_check_takes_a_foreign_object_that_lies_face_down(tmp_path):
    block = thing("BlockSquare", "block0", down=True)
    path, report = tmp_path / "mod.json", Report()
    path.write_text(json.dumps(save_of(block)))

    assert simulate(path, players=1).pieces()[0].face == "down"
    assert (check_save(path, report), report.diagnostics) == (1, [])
