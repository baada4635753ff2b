"""TTS makes one stack of its own chips, and it is not known whether that keeps our marks."""

from dataclasses import replace

import pytest

from tts_builder import Session, check_table
from tts_builder.simulator.facts import Facts
from tts_builder.simulator.save_file import SaveFile

PIECES = """
components:
  chips: {kind: stock, stock: chip_100, items: [{id: gold, count: 7}]}
"""
BANK = """
places: {bank: [0, 0], pot: [150, 0]}
setup:
  steps: [{take: 5, from: chips, to: bank}]
  buttons:
    pay: [{take: 2, from: bank, to: pot}]
    refund: [{take: all, from: pot, to: bank}]
"""


@pytest.fixture(params=[{}, {"stack_keeps_marks": False}, {"chips_stack": False}], ids=str)
def session(mod, request):
    built = mod(BANK, PIECES)
    file = replace(SaveFile.open(built.save, built.read_asset), facts=Facts(**request.param))
    session = Session(file, players=2)
    session.setup()
    return session


def chips(session):
    """Return how many lie in the bank and in the pot, and in how many objects."""
    session.settle()
    things = [one for one in session.save()["ObjectStates"] if one["Name"].startswith("Chip")]
    things = [one for one in things if one["Transform"]["posY"] > 0]
    sides = ([one for one in things if (one["Transform"]["posX"] > 2) == side] for side in (0, 1))
    return [sum(one.get("Number", 1) for one in side) for side in sides], len(things)


def test_a_setups_chips_become_a_stack_that_passes_the_checks(mod):
    session = mod(BANK, PIECES).session()

    table = session.setup()

    assert chips(session) == ([5, 0], 1)
    assert (len(table.at("bank")), check_table(table)) == (5, [])


def test_buttons_take_from_a_stack_and_add_to_one(session):
    for button, counts in [("Pay", [3, 2]), ("Pay", [1, 4]), ("Refund", [5, 0]), ("Pay", [3, 2])]:
        session.click(button)

        assert chips(session)[0] == counts


def test_a_second_setup_and_reset_clear_the_stacks(session):
    session.click("Pay")
    session.settle()
    session.reload()

    session.setup()
    assert chips(session)[0] == [5, 0]

    session.call("reset")
    assert chips(session) == ([0, 0], 0)
