"""Importing into a game that was imported before."""

import copy
import json
import random

import pytest
from old_mods import bundle, contents, faces, import_again, run_import, sheet_image, thing

from tts_builder.saves.reading import walk
from tts_builder.saves.urls import asset_hash, local_url, replace_urls
from tts_builder.simulator.session import Session


def as_tts_saves(save, seed=1):
    """Return the save with all that the game changes when nobody touches anything."""
    save, noise = copy.deepcopy(save), random.Random(seed)
    noise.shuffle(save["ObjectStates"])
    for one, _ in walk(save):
        one |= {"Snap": True, "AltLookAngle": dict.fromkeys("xyz", 0.0)} | {"GMNotes": ""} | one
        place = one["Transform"]
        place["posY"] += noise.uniform(-1e-3, 1e-3)
        place["rotX"] = (place["rotX"] - 1e-3) % 360
        if "CustomDeck" in one:
            one["CustomDeck"] = {str(int(n) + 40): sheet for n, sheet in one["CustomDeck"].items()}
        one |= {"CardID": one["CardID"] + 4000} if "CardID" in one else {}
        one |= {"DeckIDs": [n + 4000 for n in one["DeckIDs"]]} if "DeckIDs" in one else {}
    return save


def find(save, name):
    return next(one for one, _ in walk(save) if name in (one["GUID"], one.get("Nickname")))


def take_card(pile, index):
    pile["DeckIDs"].pop(index)
    card = pile["ContainedObjects"].pop(index)
    sheet = str(card["CardID"] // 100)
    return card | {"CustomDeck": {sheet: pile["CustomDeck"][sheet]}}


@pytest.fixture
def built(project, mod):
    shared = {"util": "-- Tools.\n\n\nreturn 1\n"}
    mod["ObjectStates"] += [
        thing(
            "BlockSquare",
            f"cube0{n}",
            30 + n,
            LuaScript=bundle(f"n = require('util') + {n}", shared),
        )
        for n in (1, 2)
    ]
    for card in find(mod, "Loot")["ContainedObjects"]:
        del card["CustomDeck"]  # As in older saves.
    run_import(project, mod)
    return lambda: as_tts_saves(project.build("--dpi", 20))


def test_a_save_in_which_nothing_was_touched_changes_no_file(project, mod, built):
    project.edit("game.yaml", "id: spells_2,", "id: spells_2, count: 3, text: Mine,")
    project.edit("game.yaml", "id: loot_0,", "id: loot_0, count: 0,")
    project.edit(
        "game.yaml", "components:", "zones: {z: {size: [9, 9]}}\ncomponents:\n  x: {kind: piece}"
    )
    project.edit("scripts/util.lua", "return 1", "return 2")
    project.image("images/spells/spells_1.png", "K", (100, 140))

    assert import_again(project, built()) == {}
    assert import_again(project, as_tts_saves(mod)) == {}
    assert project.stderr == "No file has changed.\n"


def test_changes_made_in_tts_come_in_as_a_few_lines(project, built):
    save = built()
    find(save, "cube01")["Transform"]["posZ"] = 7.5
    find(save, "[b]Loot 1[/b]")["Description"] = "Shiny."
    save["ObjectStates"].remove(find(save, "cube02"))
    save["ObjectStates"].append(thing("Die_6", "die001", Nickname="Luck"))

    changed = import_again(project, save)

    assert changed.pop("objects/luck.die001.json") and changed.pop(
        "objects/blocksquare.cube02.json"
    )
    assert changed.pop("scripts/blocksquare_2.lua") and changed.pop("table.json") <= 4
    assert changed.pop("game.yaml") <= 9 and changed.pop("objects/loot.deck10.json") <= 3
    assert changed == {"objects/blocksquare.cube01.json": 2}
    again = project.build("--dpi", 20)
    assert find(again, "cube01")["Transform"]["posZ"] == 7.5
    assert (find(again, "[b]Loot 1[/b]")["Description"], find(again, "Luck")["Memo"]) == (
        "Shiny.",
        "luck/luck",
    )


@pytest.mark.parametrize("is_from_build", [True, False])
def test_cards_keep_their_items_and_faces_when_moved_copied_and_shuffled(
    project, mod, built, is_from_build
):
    save = built() if is_from_build else as_tts_saves(mod)
    spells, loot = find(save, "Spells"), find(save, "Loot")
    moved = take_card(spells, 0)
    if not is_from_build:  # Both decks have the same number for different sheets.
        moved |= {"CardID": 7702, "CustomDeck": {"77": moved["CustomDeck"]["41"]}}
    loot["ContainedObjects"].insert(0, moved)
    loot["DeckIDs"].insert(0, moved["CardID"])
    loot["CustomDeck"] |= moved["CustomDeck"]
    save["ObjectStates"].append(take_card(copy.deepcopy(spells), 1) | {"GUID": "copy01"})
    for key in ("ContainedObjects", "DeckIDs"):
        spells[key].insert(0, spells[key].pop(1))
    for sheet in (project.folder.parent / "old").glob("*.png"):
        sheet.unlink()

    changed = import_again(project, save)

    again = project.build("--dpi", 40)
    assert (faces(find(again, "Spells")), faces(find(again, "Loot"))) == ("GRR", "BYB")
    assert find(again, "copy01")["Memo"] == "spells/spells_1"
    assert changed["game.yaml"] == 2 and not any(name.endswith(".png") for name in changed)


def test_one_renamed_copy_becomes_an_item_of_its_own(project, built):
    save = built()
    find(save, "Spells")["ContainedObjects"][1]["Nickname"] = "Zap"

    import_again(project, save)

    pile = find(project.build("--dpi", 40), "Spells")
    ids = [card["Memo"].partition("/")[2] for card in pile["ContainedObjects"]]
    assert (ids, faces(pile)) == (["spells_2", "zap", "spells_1", "spells_0"], "BRGR")


def test_a_sheet_that_was_replaced_in_tts_is_cut_anew(project, mod, built):
    project.image("images/loot/loot_1.png", "K", (100, 140))
    find(mod, "Loot")["CustomDeck"]["1"]["FaceURL"] = sheet_image(project, "../old/c.png", "GRRR")

    changed = import_again(project, mod)

    assert "images/loot/loot_1.png.from-tts" in changed and "game.yaml" not in changed
    assert faces(find(project.build("--dpi", 40), "Loot")) == "GK"


def test_a_sheet_of_other_proportions_gives_its_cards_their_new_size(project, mod, built):
    sheet = find(mod, "Loot")["CustomDeck"]["1"]
    square_cells = (100 * sheet["NumWidth"], 100 * sheet["NumHeight"])
    sheet["FaceURL"] = local_url(project.image("../old/square.png", "G", square_cells))

    import_again(project, mod)

    shape = project.load().game.components["loot"].items[0].shape
    assert shape.width_mm == shape.height_mm


def test_edits_on_both_sides_are_merged_and_a_clash_keeps_the_users(project, built):
    save = built()
    project.edit("game.yaml", "id: loot_1,", "id: loot_1, count: 2,")
    project.edit("game.yaml", "[b]Loot 0[/b]", "Mine")
    project.edit("objects/blocksquare.cube01.json", '"Name"', '"Locked": true,\n  "Name"')
    project.edit("scripts/util.lua", "return 1", "return 2")
    project.edit("scripts/global.lua", "loaded = state", "loaded = 'mine'")
    find(save, "[b]Loot 1[/b]")["Nickname"] = "Gold"
    find(save, "[b]Loot 0[/b]")["Nickname"] = "Theirs"
    find(save, "cube01")["Transform"]["posZ"] = 7.5
    for cube in (find(save, "cube01"), find(save, "cube02")):
        cube["LuaScript"] = cube["LuaScript"].replace("-- Tools.", "-- Helpers.")
    save["LuaScript"] = save["LuaScript"].replace("loaded = state", "loaded = 'theirs'")

    import_again(project, save)

    told, now = project.stderr, contents(project)
    again = project.build("--dpi", 20)
    assert [c["Nickname"] for c in find(again, "Loot")["ContainedObjects"]] == [
        "Mine",
        "Gold",
        "Gold",
    ]
    assert (find(again, "cube01")["Locked"], find(again, "cube01")["Transform"]["posZ"]) == (
        True,
        7.5,
    )
    assert now["scripts/util.lua"] == b"-- Helpers.\n\n\nreturn 2\n"
    assert (
        b"'mine'" in now["scripts/global.lua"] and b"'theirs'" in now["scripts/global.lua.from-tts"]
    )
    assert "scripts/global.lua.from-tts" in told and "game.yaml.from-tts" in told
    assert import_again(project, save) == {}


def test_the_users_own_modules_come_back_as_themselves(project, built):
    project.edit("scripts/util.lua", "return 1", "return require('lib.mine')")
    project.write("lib/mine.lua", "return 3")
    save = built()
    cube = find(save, "cube01")
    cube["LuaScript"] = cube["LuaScript"].replace("+ 1", "+ 100")

    assert import_again(project, save) == {"scripts/blocksquare.lua": 2}
    project.edit("scripts/util.lua", "-- Tools.", "-- Later.")
    assert import_again(project, built()) == {}


def test_what_the_user_edited_or_uses_is_not_deleted_with_its_object(project, built):
    save = built()
    project.edit("scripts/blocksquare.lua", "+ 1", "+ 5")
    project.edit("scripts/global.lua", "function", "require('util')\nfunction")
    save["ObjectStates"] = [one for one in save["ObjectStates"] if "cube" not in one["GUID"]]

    import_again(project, save)

    scripts = {path.name for path in (project.folder / "scripts").iterdir()}
    assert scripts == {"global.lua", "blocksquare.lua", "util.lua"}
    assert "but you edited it" in project.stderr


def test_a_table_that_our_setup_laid_brings_back_only_the_mods_own_changes(project, built):
    steps = "[{take: all, from: spells, to: pile}]"
    project.edit(
        "game.yaml",
        "\ncomponents:",
        f"places: {{pile: [-200, 0]}}\nsetup: {{steps: {steps}}}\ncomponents:",
    )
    built()
    session = Session(project.save_path, players=2)
    session.setup()
    save = session.save()
    find(save, "cube01")["Nickname"] = "Rock"

    # The simulator has let the token come to rest, and writes the game's settings.
    changed = import_again(project, save).keys() - {"objects/_con.token1.json", "table.json"}
    assert changed == {"objects/blocksquare.cube01.json"}
    assert b"kept" in contents(project)["table.json"]
    assert len(find(project.build("--dpi", 20), "Loot")["DeckIDs"]) == 2


def test_uploading_to_steam_cloud_is_no_change(project, built):
    project.out = project.folder / "build" / "game"
    save = built()
    cloud = "https://steamusercontent-a.akamaihd.net/ugc/1/{}/"
    replace_urls(save, lambda url: cloud.format((2 * (asset_hash(url) or "")).upper()))

    assert import_again(project, save) == {}


def test_another_mod_and_a_game_without_a_record_are_refused(project, mod, built):
    other = project.write("../other.json", json.dumps({"ObjectStates": [thing("Die_6", "x")]}))
    before = contents(project)

    assert "another mod" in project.errors("import", other, "--out", ".")
    project.write("last-import.zip", "Damaged.")
    assert "is damaged" in project.errors("import", "../old/save.json", "--out", ".")
    (project.folder / "last-import.zip").unlink()
    assert "has no last-import.zip" in project.errors("import", "../old/save.json", "--out", ".")
    assert contents(project) == before


def test_what_the_user_took_out_after_the_build_stays_out(project, built):
    save = built()
    project.edit("game.yaml", "id: spells_2,", "id: spells_2, count: 0,")
    project.edit("game.yaml", "count: 2", "count: 1")
    project.edit("game.yaml", 'name: "../../CON"', 'name: "../../CON", count: 0')
    project.edit("table.json", '{"$object": "objects/blocksquare.cube01.json"},', "")

    assert import_again(project, save) == {}


def test_a_setup_that_came_or_went_since_the_build_loses_no_piece(project, built):
    before, plain = built(), contents(project)["game.yaml"]
    steps = b"places: {pile: [0, 0]}\nsetup: {steps: [{take: all, from: spells, to: pile}]}\n"
    project.write("game.yaml", plain + steps)
    boxed = built()

    assert import_again(project, before) == {}
    project.write("game.yaml", plain)
    assert import_again(project, boxed).keys() <= {"table.json"}
    assert faces(find(project.build("--dpi", 40), "Spells")) == "BRGR"


def test_a_piece_can_be_given_the_picture_of_another(project, mod):
    image = {"ImageURL": local_url(project.image("../old/sun.png", "Y", (60, 60)))}
    mod["ObjectStates"].append(thing("Custom_Token", "token2", 25, CustomImage=image))
    run_import(project, mod)
    save = project.build("--dpi", 20)
    star = find(save, "token1")["CustomImage"]["ImageURL"]
    find(save, "token2")["CustomImage"]["ImageURL"] = star

    import_again(project, save)

    assert find(project.build("--dpi", 20), "token2")["CustomImage"]["ImageURL"] == star
