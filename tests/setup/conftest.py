"""Small games, set up on the simulated table."""

import textwrap

import pytest

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import InputError
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.running import simulate
from tts_builder.simulator.session import Session

PIECES = """
layouts:
  plain: {size: [60, 90], layers: [{text: "{{ name }}", box: [5, 5, 50, 20]}]}
  mat: {size: [150, 120], layers: []}
components:
  cards:
    kind: card
    face: plain
    combine: {suit: [sun, moon], rank: [1, 2, 3, 4, 5, 6]}
    places: {corner: [-15, -30]}
  cubes:
    kind: piece
    items:
      - {id: white, colour: White, count: 5}
      - {id: red, colour: Red, count: 5}
      - {id: green, colour: Green, count: 5}
  coins:
    {kind: piece, outline: circle, size: [16, 16], thickness: 2,
     supply: endless, items: [{id: coin}]}
  mats: {kind: tile, face: mat, items: [{id: plain, count: 3}, {id: star}]}
  dice: {kind: stock, stock: d6, items: [{id: die, count: 2}]}
"""


class Mod:
    def __init__(self, draft):
        self.save, self.read_asset = draft
        self.lua, self.xml = self.save["LuaScript"], self.save["XmlUI"]

    def table(self, players=2, seed=0, **options):
        """Set up, and return the table once it has passed the simulator's own checks."""
        table = simulate(
            self.save, players=players, seed=seed, options=options, read_asset=self.read_asset
        )
        faults = check_table(table)
        assert not faults, str(InputError.of(faults))
        return table

    def failure(self, players=2, seed=0, **options):
        with pytest.raises(InputError) as caught:
            self.table(players, seed, **options)
        return str(caught.value)

    def session(self, players=2, **more):
        return Session(self.save, players=players, read_asset=self.read_asset, **more)


@pytest.fixture
def mod(project):
    """Return a function from the rest of a game file to a `Mod`."""

    def build(text, pieces=PIECES, players="[2, 3]"):
        project.write("setup.yaml", text)
        project.game(f"players: {players}\ninclude: [setup.yaml]\n{textwrap.dedent(pieces)}")
        return Mod(draft_save(project.load()))

    return build


@pytest.fixture
def faults(mod):
    """Return a function that gives what the build says against a game."""

    def build(text, **more):
        with pytest.raises(InputError) as caught:
            mod(text, **more)
        return str(caught.value)

    return build
