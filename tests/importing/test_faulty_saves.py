import json
import re

import pytest
from old_mods import faces, run_import

from tts_builder.saves.urls import local_url


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"ObjectStates": [{"Name": "Ca', "cut short"),
        ("[1, 2]", "not a TTS save"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a TTS save"),
        ('{"ObjectStates": [{"Name": "Custom_Tile", "Transform": 5}]}', "is 5, not an object"),
    ],
)
def test_a_file_that_is_no_save_gets_an_error_and_leaves_nothing(project, content, message):
    project.write("save.json", content)

    assert message in project.errors("import", "save.json", "--out", "new")
    assert [path.name for path in project.folder.iterdir()] == ["save.json"]


def test_check_tells_all_that_ails_a_save(project, mod):
    spells, loot, token, *_ = mod["ObjectStates"]
    spells["CustomDeck"]["1"] |= {"NumWidth": 3, "NumHeight": 1, "BackIsHidden": False}
    spells["CustomDeck"]["1"]["FaceURL"] = local_url(project.image("wide.png", "R", (5000, 9)))
    spells["CustomDeck"]["1"]["BackURL"] = "https://i.imgur.com/back.png"
    loot["ContainedObjects"][0]["CardID"] = 500
    token["CustomImage"]["ImageURL"] = "file:///C:\\gone\\star.png"
    token["XmlUI"] = '<Include src="row"/>'
    project.write("save.json", json.dumps(mod, indent=1))

    told = project.errors("check", "save.json")

    for problem in ("only the host", "is missing", "no sheet", "hidden slot", "5000 x 9", "Imgur"):
        assert re.search(rf"{problem}.*\n *--> save.json:\d+", told), problem
    assert 'TTS reads no <Include src="row"/>' in told


def test_numbers_that_another_tool_wrote_as_text_are_understood(project, mod):
    pile = mod["ObjectStates"][1]
    pile["CustomDeck"]["1"] |= {"NumWidth": "2", "NumHeight": 2.0}
    pile["ContainedObjects"][0] |= {"CardID": "100", "Nickname": 7}
    run_import(project, mod)

    loot = project.build("--dpi", 40)["ObjectStates"][1]

    assert (faces(loot), loot["ContainedObjects"][0]["Nickname"]) == ("YB", "7")


@pytest.mark.parametrize("command", ["check", "import", "update"])
def test_a_value_of_the_wrong_type_is_named_with_its_object(project, mod, command):
    mod["ObjectStates"][1]["CustomDeck"]["1"]["NumWidth"] = "wide"
    text = json.dumps(mod, indent=1)
    project.write("save.json", text)
    rest = {
        "import": ["save.json", "--out", "new"],
        "update": ["--save", "save.json", "--out", "x"],
    }

    message = project.errors(command, *rest.get(command, ["save.json"]))

    assert 'NumWidth of the object "Loot" is "wide", not a whole number' in message
    assert f"save.json:{text.partition('deck10')[0].count(chr(10)) + 1}\n" in message


@pytest.mark.parametrize(("columns", "card_id", "is_told"), [(2, 101, True), (1, 100, False)])
def test_the_hidden_slot_is_a_warning_and_a_sheet_of_one_has_none(
    project, columns, card_id, is_told
):
    sheet = {"FaceURL": "https://example.org/a.png", "NumWidth": columns, "NumHeight": 1}
    card = {"Name": "Card", "GUID": "card01", "CardID": card_id, "CustomDeck": {"1": sheet}}
    project.write("save.json", json.dumps({"ObjectStates": [card]}))

    result = project.run("check", "save.json")

    assert (result.exit_code, "hidden slot" in result.stderr) == (0, is_told)
