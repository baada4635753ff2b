"""A setup is compiled again whenever it could come out differently, and only then."""

import pytest

from tts_builder.setup import compiler

GAME = """
players: [2, 3]
words: {hello: "Hello"}
layouts:
  plain: {size: [60, 90], layers: [{text: "{{ flavour }}"}]}
  one: {size: [60, 90], background: red}
components:
  cards: {face: plain, back: one, data: cards.csv}
places:
  deck: {at: [-220, 0]}
  row: {at: [100, 0]}
setup:
  steps:
    - {take: all, from: cards, to: deck}
    - {take: 1, from: deck, where: "it.cost > 1", to: row}
"""
CARDS = "id,name,cost,flavour,count\nant,Ant,1,Small,1\nbee,Bee,2,Busy,1\n"


@pytest.fixture
def game(project):
    project.game(GAME)
    project.write("cards.csv", CARDS)
    return project


def afresh(game, monkeypatch):
    monkeypatch.setenv("TTS_BUILDER_CACHE", str(game.out.parent / "empty"))
    (game.out / ".cache" / "inputs.json").unlink()
    return game.build("--dpi", "72")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("cards.csv", "Ant,1", "Ant,3"),
        ("cards.csv", "Busy,1", "Busy,2"),
        ("cards.csv", "bee,", "wasp,"),
        ("game.yaml", "it.cost > 1", "it.flavour == 'Busy'"),
        ("game.yaml", "setup:", "# A new line.\nsetup:"),
        ("game.yaml", "[100, 0]", "[120, 0]"),
        ("game.yaml", "[2, 3]", "[2, 3, 4]"),
        ("game.yaml", "data:", "size: [40, 60], data:"),
        ("game.yaml", "name: Test", "name: Other"),
    ],
)
def test_what_the_script_can_see_changes_it(game, monkeypatch, file, old, new):
    before = game.build("--dpi", "72")
    game.edit(file, old, new)
    save = game.build("--dpi", "72")

    assert save["LuaScript"] != before["LuaScript"]
    assert save == afresh(game, monkeypatch)


def test_a_text_that_no_step_reads_needs_no_compiling(game, monkeypatch):
    game.build("--dpi", "72")
    game.edit("cards.csv", "Busy", "Buzzing")
    with monkeypatch.context() as patch:
        patch.delattr(compiler, "_compile")
        save = game.build("--dpi", "72")

    assert save == afresh(game, monkeypatch)


def test_a_field_that_only_a_cards_own_rule_reads_changes_it(game, monkeypatch):
    game.edit("game.yaml", "data:", "fields: {bonus: expression}, data:")
    game.edit("game.yaml", "setup:", 'setup:\n  score: {rules: "sum(seat.hand, it.bonus)"}')
    cards = "id,cost,flavour,weight,bonus\nant,2,Small,{},it.weight * 2\n"
    game.write("cards.csv", cards.format(1))
    before = game.build("--dpi", "72")
    game.write("cards.csv", cards.format(5))
    save = game.build("--dpi", "72")

    assert save["LuaScript"] != before["LuaScript"]
    assert save == afresh(game, monkeypatch)


def test_a_warning_is_repeated(game):
    game.edit("game.yaml", "setup:", "setup:\n  routines: {idle: [{shuffle: deck}]}")
    for flavour in ("Busy", "Busier"):
        game.write("cards.csv", CARDS.replace("Busy", flavour))
        game.build("--dpi", "72")

        assert '"idle"' in game.stderr
