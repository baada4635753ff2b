"""`tts-builder simulate`."""

import json
import re
import shutil

import pytest
from PIL import Image
from simulator.toys import bag, card, save_of

from tts_builder.simulator import scenarios

GAME = """
    players: [2, 3]
    layouts:
      plain: {size: [60, 90], layers: [{text: "{{ name }}", box: [5, 5, 50, 20]}]}
    components:
      cards: {kind: card, face: plain, combine: {rank: [1, 2, 3, 4, 5, 6, 7, 8]}}
    places: {deck: [0, 0], shown: [%s, 0]}
    setup:
      options: {hand: [small, large]}
      steps:
        - {take: 1, from: cards, to: shown}
        - each: seat
          in: seats
          do: [{take: "1 if options.hand == 'small' else 3", from: cards, to: seat.hand}]
        - {take: 2, from: cards, to: deck, face: down}
        - {first_player: random}
"""


@pytest.fixture
def game(project):
    project.game(GAME % 100)
    return project


def test_json_is_one_line_a_run_with_the_keys_of_the_contract(game):
    result = game.run("simulate", "--players", 3, "--seed", 7, "--runs", 2, "--json")

    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, result.stderr, first["seed"], second["seed"]) == (0, "", 7, 8)
    assert list(first) == ["seed", "players", "first_player", "pieces"]
    assert first["first_player"] in first["players"] == ["White", "Red", "Green"]
    keys = ["component", "id", "position", "rotation", "face", "hand", "seat", "place"]
    assert [list(piece) for piece in first["pieces"]] == [keys] * 6
    deck = [piece for piece in first["pieces"] if piece["place"] == "deck"]
    assert deck[0]["position"][1] < deck[1]["position"][1]
    assert {piece["hand"] for piece in first["pieces"]} == {None, "White", "Red", "Green"}
    assert not (game.folder / "build").exists()


def test_a_game_and_its_save_give_the_same_table_also_when_hosted(game):
    game.build("--base-url", "https://example.org/game")
    outputs = [
        game.run("simulate", what, "--players", 2, "--json") for what in (".", game.save_path)
    ]

    assert [(output.exit_code, output.stderr) for output in outputs] == [(0, "")] * 2
    assert outputs[0].stdout == outputs[1].stdout


def test_a_save_without_its_assets_is_simulated_with_a_warning(game):
    game.build()
    shutil.rmtree(game.out / "assets")
    result = game.run("simulate", game.save_path, "--players", 2)

    assert (result.exit_code, "5 pieces in play" in result.stdout) == (0, True)
    assert "could not be read here" in result.stderr


def test_people_get_a_short_table(game):
    lines = game.run("simulate", "--players", 2).stdout.splitlines()

    assert lines[0] == "Seed 1, 2 players (White, Red), hand=small"
    assert [line.split("  ")[0] for line in lines[2:7]] == [
        "deck",
        "shown",
        "White: hand",
        "Red: hand",
        "leftovers",
    ]
    assert lines[-1].startswith("5 pieces in play.")


def test_many_runs_give_each_pieces_share_of_each_place(game):
    lines = game.run("simulate", "--players", 2, "--runs", 400).stdout.splitlines()

    rows = [line.replace("%", "").split() for line in lines if line.startswith("cards/")]
    assert len(rows) == 8
    for row in rows:
        assert float(row[1]) == pytest.approx(100 * 5 / 8, abs=8)
        assert float(row[row.index("shown") + 1]) == pytest.approx(100 / 8, abs=6)
    assert lines[-1].startswith("First player: White")
    assert lines[-1].endswith("(even)")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--players", 4], "this game is for 2 or 3 players, not 4"),
        (["--players", 2, "--option", "hnad=small"], 'did you mean "hand"?'),
        (["--players", 2, "--option", "hand=huge"], "choose from small or large"),
        (["--players", 3, "--option", "hand=large"], "--> game.yaml:15"),
    ],
)
def test_a_wish_that_cannot_be_met_is_a_fault_of_the_input(game, arguments, said):
    assert said in game.errors("simulate", *arguments)


@pytest.mark.parametrize("arguments", [["--option", "hand"], ["--runs", 0], ["--picture", "a.txt"]])
def test_wrong_usage_exits_with_2(game, arguments):
    assert game.run("simulate", "--players", 2, *arguments).exit_code == 2


def test_a_failed_check_still_shows_the_table_and_exits_with_1(project):
    project.game(GAME % 50)
    result = project.run("simulate", "--players", 2)

    assert (result.exit_code, "5 pieces in play" in result.stdout) == (1, True)
    assert "lies partly on" in result.stderr


def test_the_picture_is_drawn_from_a_real_build(game):
    result = game.run("simulate", "--players", 2, "--picture", "new/table.png")

    assert result.exit_code == 0, result.stderr
    with Image.open(game.folder / "new" / "table.png") as picture:
        assert picture.width > picture.height > 1000


def test_a_game_without_setup_lists_the_pieces_that_lie_ready(project):
    table = project.write("cards.csv", "name,count\nScout,2\nMage,1\n")
    result = project.run("simulate", table, "--players", 2, "--json")

    pieces = json.loads(result.stdout)["pieces"]
    assert (result.exit_code, sorted(piece["id"] for piece in pieces)) == (
        0,
        ["mage", "scout", "scout"],
    )


def test_a_save_that_is_cut_short_is_called_that(project):
    save = project.write("TS_Save_1.json", '{"SaveName": "x", "ObjectStates": [')

    assert "cut short" in project.errors("simulate", save)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_seed_of_any_length_counts_by_its_last_15_digits(game, sign):
    def run(seed):
        return json.loads(game.run("simulate", "--seed", sign * seed, "--json").stdout)

    long, short = run(2**64), run(2**64 % 10**15)

    assert long == short | {"seed": sign * 2**64}


def handwritten(project, lua, **keys):
    return project.write("mine.json", json.dumps(save_of(card(1, GUID="card01", **keys), lua=lua)))


@pytest.mark.parametrize(
    ("lua", "said"),
    [
        ("x = = 1", "unexpected symbol"),
        ("function onLoad() broadcastToColor('Hi', 'Teal') end", "nobody sits there"),
        ("function setup() getObjectFromGUID('card01').flpi() end", 'did you mean "flip"?'),
    ],
)
def test_check_runs_the_scripts_of_a_save_from_elsewhere(project, lua, said):
    assert said in project.errors("check", handwritten(project, lua))


def test_check_runs_the_scripts_of_objects_too(project):
    assert "unexpected symbol" in project.errors(
        "check", handwritten(project, "", LuaScript="x = =")
    )


def test_check_says_what_it_could_not_run_and_does_not_call_that_free_of_errors(project):
    result = project.run("check", handwritten(project, "function onLoad() flipTable() end"))

    assert (result.exit_code, "does not model flipTable" in result.stderr) == (0, True)
    assert "no errors" not in result.stdout
    assert "Unchecked:\n  what depends on flipTable" in result.stdout


def test_what_a_handwritten_setup_tells_the_players_is_shown(project):
    save = handwritten(project, "function setup(game) broadcastToAll('Not ' .. #game.players) end")

    assert "To all: Not 2" in project.run("simulate", save, "--players", 2).stdout


def test_options_for_a_save_without_a_global_setup_are_refused(project):
    save = handwritten(project, "local function setup() end")

    assert 'no global function "setup"' in project.errors("simulate", save, "--option", "a=b")


@pytest.mark.parametrize(
    ("x", "start", "is_told"), [(60, 0, True), (30, 0, False), (60, 50, False)]
)
def test_a_handwritten_setup_that_drops_a_piece_off_the_table_is_told(project, x, start, is_told):
    lua = f"function setup() getObjectFromGUID('card01').setPosition({{{x}, 2, 0}}) end"
    result = project.run("simulate", handwritten(project, lua, x=start))

    assert (result.exit_code, "beside the table" in result.stderr) == (0, is_told)


@pytest.mark.parametrize(
    ("hook", "said"),
    [
        ("shufle()", "'shufle'"),
        ("Player.White.getHandObjects()[1].destruct()", 'after the button "draw", the box has'),
    ],
)
def test_check_presses_the_buttons(project, hook, said):
    more = """
      buttons: {draw: [{shuffle: deck}]}
      lua: [hooks.lua]
    """
    project.game(GAME.replace("else 3", "else 1") % 100 + more)
    project.write("hooks.lua", f"return {{after_button = function() {hook} end}}")

    assert said in project.errors("check")


@pytest.mark.parametrize(
    "command", [["check"], ["simulate", "--players", 3, "--option=hand=large"]]
)
def test_a_failed_step_is_named_by_a_path_from_the_current_folder(game, command):
    game.write("inner/game.yaml", (game.folder / "game.yaml").read_text(encoding="utf-8"))

    assert "--> inner/game.yaml:15" in game.errors(*command, "inner")


def test_a_buttons_function_named_setup_is_not_called_with_the_players(project):
    save = handwritten(project, "function setup(object, color) broadcastToColor('Go', color) end")

    assert project.run("check", save).exit_code == 0


@pytest.mark.parametrize("command", ["check", "simulate"])
def test_a_slip_in_a_save_from_elsewhere_is_a_warning_unless_strict_is_asked_for(project, command):
    save = handwritten(project, "function onLoad() UI.show('panel') end")

    result = project.run(command, save)
    assert (result.exit_code, 'warning: the XML UI has no "panel"' in result.stderr) == (0, True)
    assert 'error: the XML UI has no "panel"' in project.errors(command, save, "--strict")


def test_a_games_own_lua_is_held_to_the_strict_rules_and_may_use_the_games_syntax(roomy_game):
    roomy_game.edit("game.yaml", "setup:\n", "setup:\n  lua: [hooks.lua]\n")
    roomy_game.write(
        "hooks.lua", "return {after_setup = |game| game.seed != 0.5 and UI.show('no')}"
    )

    assert "hooks.lua:1" in roomy_game.errors("check")
    assert roomy_game.run("check", "--no-strict").exit_code == 0


def test_check_lists_the_buttons_handlers_and_bagged_scripts_that_it_did_not_try(project):
    lua = """function onChat() end
        function onLoad() addHotkey("Go", print) WebRequest.get("https://example.org") end"""
    save = save_of(bag("bag000", [card(0, LuaScript="print(1)")]), lua=lua)

    said = project.run("check", project.write("mine.json", json.dumps(save))).stdout

    for part in ("1 script in containers", "1 button or field", "onChat", "web requests"):
        assert part in said.partition("Unchecked:")[2]


def test_check_calls_only_those_boxed_scripts_not_run_that_setup_leaves_in_the_box(project):
    for name in ("used", "spare"):
        project.write(f"{name}.lua", f"print('{name}')")
    project.game("""
        players: 2
        components: {used: {kind: piece, script: used.lua}, spare: {kind: piece, script: spare.lua}}
        places: {here: [0, 0]}
        setup: {steps: [{take: 1, from: used, to: here}]}
    """)

    assert "  1 script in containers" in project.run("check").stdout


def test_check_reads_a_script_that_lies_in_a_bag(project):
    save = save_of(bag("bag000", [card(0, LuaScript="\nx = = 1")]))

    assert "object a00000:2" in project.errors("check", project.write("m.json", json.dumps(save)))


def imported(project, lua, **keys):
    save = handwritten(project, lua, **keys)
    assert project.run("import", save, "--out", "mod", "--tts-dir", ".").exit_code == 0


def test_check_runs_an_imported_games_scripts_and_names_their_files(project):
    imported(project, "print(1)", LuaScript="function onLoad()\n  self.explode()\nend")

    assert re.search(
        r"--> mod/scripts/\S+\.lua:2", project.errors("check", "mod").replace("\\", "/")
    )


def test_an_imported_script_is_not_held_to_the_strict_rules_beside_steps_of_ours(project):
    imported(project, "function onLoad() UI.show('gone') getObjectFromGUID(nil) end")
    steps = "places: {spot: [0, 0]}\nsetup: {steps: [{say: Hello}]}\n"
    project.write("mod/game.yaml", (project.folder / "mod/game.yaml").read_text("utf-8") + steps)

    result = project.run("check", "mod")

    assert (result.exit_code, 'warning: the XML UI has no "gone"' in result.stderr) == (0, True)


def test_a_save_whose_script_stops_is_drawn_as_it_was_saved(project):
    told = project.errors("simulate", handwritten(project, "x = = 1"), "--picture", "table.png")

    assert "as it was saved" in told
    with Image.open("table.png") as picture:
        assert picture.width == 2400


def test_every_table_of_a_series_is_checked(game):
    game.edit("game.yaml", "setup:\n", "setup:\n  expect: ['places.shown.top.rank != 3']\n")
    tables = map(json.loads, game.run("simulate", "--runs", 40, "--json").stdout.splitlines())
    shown = {t["seed"]: next(p["id"] for p in t["pieces"] if p["place"] == "shown") for t in tables}
    failing = [seed for seed, id in shown.items() if id.endswith("3")]
    start = min(shown.keys() - failing)

    told = game.errors("simulate", "--seed", start, "--runs", 41 - start)

    later = [seed for seed in failing if seed > start]
    assert told.count("this is not true after setup") == 1
    assert f"--seed {later[0]}\n" in told
    assert f"{len(later)} of {41 - start} tables have an error" in told


@pytest.fixture
def roomy_game(game):
    """With cards enough for every option."""
    game.edit("game.yaml", "7, 8]", "7, 8, 9, 10, 11, 12, 13, 14]")
    return game


def with_step(game, step):
    game.edit("game.yaml", "  steps:\n", f"  steps:\n    - {step}\n")
    return game.run("check")


@pytest.mark.parametrize("words", ["", ', say: "Three need a \\"large\\" hand."'])
def test_a_refusal_that_the_author_wrote_is_no_error(roomy_game, words):
    result = with_step(roomy_game, f"{{need: \"players == 3 and options.hand == 'large'\"{words}}}")

    assert (result.exit_code, result.stderr) == (0, "")
    assert "  2 players, hand=large (refused at game.yaml:" in result.stdout
    assert roomy_game.run("simulate", "--players", 2).exit_code == 1


def test_a_need_that_nothing_meets_is_an_error(roomy_game):
    assert (
        "the setup failed: Never."
        in with_step(roomy_game, "{need: players > 3, say: Never.}").stderr
    )


def test_a_need_that_chance_decides_is_a_warning(roomy_game):
    step = '{first_player: random}\n    - {need: "first_player.number == 1", say: Bad luck.}'
    result = with_step(roomy_game, step)

    assert (result.exit_code, "warning: on some seeds" in result.stderr) == (0, True)


def test_slow_retries_get_a_warning_at_their_step(roomy_game, monkeypatch):
    monkeypatch.setattr(scenarios, "_SLOW_SECONDS", 0.05)
    assert roomy_game.run("check").stderr == ""
    step = """retry: 2000
      do: [{take: 3, from: cards, to: deck}]
      until: pieces(deck) | map(attribute='rank') | sum < 9"""
    roomy_game.edit("game.yaml", "{take: 2, from: cards, to: deck, face: down}", "{say: Done}")
    roomy_game.edit("game.yaml", "else 3", "else 1")

    assert re.search(r"retries are slow.*\n.*game.yaml:12", with_step(roomy_game, step).stderr)


@pytest.mark.parametrize(("count", "is_tower"), [(5, False), (12, True)])
def test_a_tower_of_loose_pieces_gets_a_warning(project, count, is_tower):
    project.game(f"""
        players: [2]
        layouts: {{plain: {{layers: []}}}}
        components: {{coins: {{kind: token, face: plain, items: [{{name: Coin, count: {count}}}]}}}}
        places: {{heap: [0, 0]}}
        setup: {{steps: [{{take: all, from: coins, to: heap}}]}}
    """)
    result = project.run("check")

    assert (result.exit_code, "12 loose pieces" in result.stderr) == (0, is_tower)
