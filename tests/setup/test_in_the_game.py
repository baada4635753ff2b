"""What would go wrong in the game itself, though the plan is right."""

import pytest

from tts_builder import ScriptError

RETRYING = """
places: {row: {row: 12, step: 70}, pile: [0, 200]}
setup:
  options: {luck: [good, bad]}
  steps:
    - {take: all, from: cards, to: row}
    - {each: round, in: "range(900)", do: [{shuffle: pieces(row)}]}
    - {need: "options.luck == 'good'"}
  buttons:
    stir:
      - {each: round, in: "range(900)", do: [{shuffle: pieces(row)}]}
      - {take: 1, from: row, to: pile}
"""


def phase(session):
    return session.call("setupStatus")["phase"]


def test_a_long_plan_is_spread_over_frames_and_moves_nothing_until_it_is_whole(mod):
    session = mod(RETRYING).session()

    assert session.call("setup", {"seed": 1}) is True
    session.frames(3)

    assert (phase(session), session.table().pieces()) == ("busy", [])
    session.settle()
    assert (phase(session), len(session.table().at("row"))) == ("ready", 12)


def test_a_long_plan_that_fails_leaves_the_last_game_as_it_was(mod):
    session = mod(RETRYING).session()
    before = session.setup(seed=1).to_json()["pieces"]

    session.call("setup", {"seed": 2, "options": {"luck": "bad"}})
    session.settle()

    assert (phase(session), session.table().to_json()["pieces"]) == ("ready", before)
    assert "Cannot set up" in session.messages[-1].text


@pytest.mark.parametrize("interruption", ["reload", "reset"])
def test_a_plan_that_is_interrupted_is_forgotten(mod, interruption):
    session = mod(RETRYING).session()
    session.call("setup", {"seed": 1})
    session.frames(2)

    session.reload() if interruption == "reload" else session.call("reset")
    session.settle()

    assert (phase(session), session.table().pieces()) == ("empty", [])


@pytest.mark.parametrize("is_disturbed", [False, True])
def test_a_slow_button_moves_nothing_if_the_table_changes_meanwhile(mod, is_disturbed):
    session = mod(RETRYING).session()
    card = session.setup(seed=1).at("row")[0]

    session.call("playButton", {"name": "stir"})
    session.frames(2)
    if is_disturbed:
        session.delete(card)
    session.settle()

    table = session.table()
    assert (len(table.at("pile")), len(table.at("row"))) == (0 if is_disturbed else 1, 11)


@pytest.mark.parametrize(
    "line", ["thing.setLock(false)", "local thing = object.thing\n    return not"]
)
def test_an_error_in_a_callback_ends_with_a_message_and_a_panel_that_works(mod, line):
    game = mod("places: {deck: [0, 0]}\nsetup: {steps: [{take: 3, from: cards, to: deck}]}")
    assert line in game.lua
    game.save["LuaScript"] = game.lua.replace(line, f"if not MENDED then error('x') end {line}", 1)
    game.save["LuaScript"] += "\nfunction mend() MENDED = true end"
    session = game.session()

    with pytest.raises(ScriptError):
        session.setup(seed=1)
    session.call("mend")
    session.settle()

    assert phase(session) != "busy"
    assert "An error stopped the script" in session.messages[-1].text
    assert len(session.setup(seed=1).pieces("cards")) == 3


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_every_stock_die_rolls_all_its_values(mod, sides):
    game = mod(
        "places: {tray: {kind: spread, area: [900, 600], gap: 20}}\n"
        "setup: {steps: [{take: all, from: dice, to: tray}, {roll: tray}]}",
        f"components: {{dice: {{kind: stock, stock: d{sides}, count: 120}}}}",
    )

    assert {int(die.value) for die in game.table().pieces()} == set(range(1, sides + 1))


def test_a_tall_stack_is_dropped_once_and_not_piece_by_piece(mod):
    game = mod("places: {heap: [0, 0]}\nsetup: {steps: [{take: 10, from: coins, to: heap}]}")
    session = game.session()
    session.call("setup", {"seed": 1})

    spawned = [one for one in session.save()["ObjectStates"] if one.get("Memo") == "coins/coin"]

    heights = [one["Transform"]["posY"] for one in spawned]
    assert max(heights) - min(heights) == pytest.approx(9 * 2 / 25.4, abs=0.002)


def test_a_pieces_snap_points_keep_their_tags_and_an_unknown_tag_is_told(project):
    project.game("""
        components:
          cubes: {kind: piece, tags: [red cube]}
          mat: {kind: piece, size: [90, 90], places: {a: {snap_tags: red cube}, b: [20, 20]}}
        places: {c: {snap_tags: red_cub}}
    """)

    [mat] = (one for one in project.build()["ObjectStates"] if one.get("Memo") == "mat/mat")

    assert [point.get("Tags") for point in mat["AttachedSnapPoints"]] == [["red_cube"], None]
    assert 'did you mean "red_cube"?' in project.stderr


def test_two_items_that_are_one_chip_get_a_warning(project):
    project.game("""
        components: {chips: {kind: stock, stock: chip_10, items: [Gold, Silver]}}
        setup: {steps: [{first_player: random}]}
    """)

    project.build()

    assert "chips/silver is the same chip as chips/gold" in project.stderr
