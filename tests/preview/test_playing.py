"""What the Table tab is told: of a mod's own script, and of what each seat may see."""

import io
import json

import pytest
from old_mods import run_import, thing
from PIL import Image
from support import letter
from watching import CARDS, GAME, SETUP, watching

SCRIPT = """\
function onLoad()
  addContextMenuItem("Veil", function()
    for _, thing in ipairs(getObjects()) do
      if thing.type == "Deck" then thing.setHiddenFrom({"Red"}) end
      if thing.type == "Dice" then thing.setInvisibleTo({"Red"}) end
    end
  end)
  addContextMenuItem("Fog", function()
    local zone = spawnObject({type = "FogOfWarTrigger", position = {0, 1, 0}, scale = {60, 9, 20}})
    zone.setValue("White")
  end)
  addContextMenuItem("Break", function(seat)
    broadcastToColor("Only for you", seat)
    error("out of order")
  end)
end
"""
DIE = """\
  dice:
    {kind: die, face: pip, sides: [{}, {}, {}, {}, {}, {}], items: [{name: Die}]}
"""
PIP = "  pip: {size: [16, 16], background: white}\ncomponents:"
OPENING = {"players": 2, "seed": 3, "options": {"hand": "one"}}


@pytest.fixture
def table(game):
    steps = "    - {take: 1, from: dice, to: cup}\n  script: global.lua\n"
    game.game(
        GAME.replace("components:", PIP)
        + DIE
        + SETUP.replace("places:", "places:\n  cup: {at: [0, 0]}")
        + steps
    )
    game.write("cards.csv", "id,name,hue,count\nant,Ant,#ff0000,6\n")
    game.write("global.lua", SCRIPT)
    with watching() as preview:
        assert preview.json("/status")["problems"] == []

        def ask(*moves, seat="White", **more):
            moves = [{"seat": "White", **move} for move in moves]
            response = preview.post(
                "/table", {"opening": OPENING, "moves": moves, "seat": seat, **more}
            )
            assert response.status == 200, response.body
            return json.loads(response.body)

        ask.preview = preview
        yield ask


def id_of(answer, ability):
    return next(key for key, one in answer["view"]["pieces"].items() if ability in one["can"])


def colors(table, answer):
    """Return the colour in the middle of each card and deck, in hands too."""
    view, found = answer["view"], []
    for sprite in (*view["table"]["sprites"], *view["hand"]["sprites"]):
        if view["pieces"][sprite["piece"]]["value"] is None:
            data = table.preview.get(f"/sprite/{sprite['picture']}?scale=16").body
            with Image.open(io.BytesIO(data)) as image:
                found.append(letter(image.getpixel((image.width // 2, image.height // 2))[:3]))
    return sorted(found)


def test_a_seat_is_sent_nothing_that_the_game_would_keep_from_it(table):
    assert colors(table, table()) == ["B", "R", "R"]
    assert dict(table()["view"]["whereabouts"]) == {
        "Cup": "Die (showing 2)",
        "Deck": "Cards\xa0×4",
        "White: hand": "Ant",
        "Red: hand": "Cards (hidden)",
    }

    veiled = table({"do": "menu", "number": 0}, seat="Grey")
    assert colors(table, veiled) == ["B", "B", "R"]
    veiled = table({"do": "menu", "number": 0}, seat="Red")
    assert colors(table, veiled) == ["B", "B", "R"]
    assert "Die" not in json.dumps(veiled)
    assert json.dumps(veiled).count("cards/ant") == 1

    fogged = [table({"do": "menu", "number": 1}, seat=seat) for seat in ("White", "Red")]
    assert [len(one["view"]["table"]["sprites"]) for one in fogged] == [3, 1]


def test_a_card_that_lies_face_down_is_sent_without_its_name(table):
    deck = id_of(table(), "take")
    moves = {"do": "flip", "piece": deck}, {"do": "take", "piece": deck, "at": [10, 0]}

    pieces = table(*moves, seat="Grey")["view"]["pieces"].values()

    assert [piece["state"] for piece in pieces].count("Face down") == 2
    assert "ant" not in json.dumps([*pieces]).lower()


def test_a_scripts_error_is_shown_and_the_game_goes_on(table):
    broken = table(move := {"do": "menu", "number": 2})
    assert [one["title"] for one in broken["problems"]] == ["out of order"]
    assert "global.lua:14" in broken["problems"][0]["detail"]
    assert broken["view"]["messages"][-1] == {"text": "Only for you", "isPrivate": True}

    after = table(move, {"do": "draw", "piece": id_of(broken, "search")}, seat="Red")
    assert (after["problems"], after["made"]) == ([], 2)
    assert "Only for you" not in json.dumps(after)


def test_moves_outlast_an_edit_but_are_never_made_on_another_piece(table, game):
    start = table()
    moves = [
        {"do": "draw", "piece": id_of(start, "search")},
        {"do": "move", "piece": id_of(start, "roll"), "at": [10, 5]},
    ]
    table.preview.after(game.write, "cards.csv", "id,name,hue,count\nant,Ant,#00ff00,6\n")
    answer = table(*moves)
    assert colors(table, answer) == ["B", "G", "G", "G"]
    assert answer["view"]["pieces"][moves[1]["piece"]]["centre"] == pytest.approx([10, 5])

    text = (game.folder / "game.yaml").read_text().replace("name: Die", "name: Other")
    table.preview.after(game.write, "game.yaml", text)
    answer = table(*moves)
    assert (answer["made"], answer["refused"]) == (1, "that piece has gone")
    assert table({**moves[0], "seat": "Grey"})["made"] == 0


def test_a_bad_request_says_what_is_wrong(table):
    for wrong in ({"opening": {"players": -1}}, {"opening": OPENING, "moves": [{"do": "cheat"}]}):
        assert table.preview.post("/table", wrong).status == 400
    answer = table(opening={"players": 2, "options": {"hand": "two"}})
    assert (answer["view"], answer["problems"][0]["title"]) == (
        None,
        'the option hand cannot be "two"',
    )


def test_a_setup_that_fails_says_why_and_where(game):
    game.game(GAME + SETUP.replace("1 if", "players - 1 if"))
    game.write("cards.csv", CARDS)
    with watching() as preview:
        answer = json.loads(preview.post("/table", {"opening": {**OPENING, "players": 3}}).body)
    assert answer["view"]["table"]["sprites"] == []
    assert "game.yaml:19" in answer["problems"][0]["detail"]


def test_an_imported_mod_can_be_played_from_each_of_its_seats(project):
    seats = ["Red", "Green", "Blue"]
    hands = [thing("HandTrigger", f"hand0{n}", 9 * n, FogColor=c) for n, c in enumerate(seats)]
    run_import(project, {"ObjectStates": [*hands, thing("BlockSquare", "cube00", -9)]})

    with watching() as preview:
        assert preview.json("/catalogue")["table"]["players"] == [1, 2, 3]
        opening = {"players": 3, "seed": 1, "options": {}}
        assert (
            preview.post("/table", {"opening": opening, "moves": [], "seat": "Blue"}).status == 200
        )
