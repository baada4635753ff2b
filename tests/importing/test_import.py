import copy
import functools
import http.server
import itertools
import json
import os
import subprocess
import sys

import pypdfium2
import pytest
from old_mods import SCRIPT, faces, run_import, sheet_image, thing
from PIL import Image
from serving import serving
from support import COLORS, letter, open_url, pieces_in

from tts_builder.saves.identity import key_of
from tts_builder.saves.reading import read_save, walk
from tts_builder.saves.stamp import STAMP_TAG
from tts_builder.saves.urls import local_path, local_url
from tts_builder.simulator.running import simulate
from tts_builder.simulator.session import Session
from tts_builder.storage.names import digest

REAL = """batman-v12.2 black-angel-v12.2 canterbury-v13.0 dungeon-divers-v13.1 fresh-table-v13.3
keyforge-v10.9 local-files-v11.2 object-box object-deck poker-v13.1 single-cards-v13.2"""
SAMPLES = [("ours", "harbour"), ("ours", "object-deck"), *(("real", name) for name in REAL.split())]


@pytest.mark.parametrize(("sample_saves", "name"), SAMPLES, indirect=["sample_saves"])
def test_an_untouched_import_builds_to_the_same_save(project, sample_saves, name):
    path = sample_saves / f"{name}.json"
    assert project.run("import", path, "--out", ".", "--tts-dir", "none").exit_code == 0

    built = project.build()

    original = read_save(path)
    for (ours, _), (theirs, _) in zip(walk(built), walk(original), strict=True):
        assert key_of(ours) or "CardID" not in ours
        if key_of(ours) and not theirs.get("Memo"):
            theirs["Memo"] = ours["Memo"]
    assert built == original


def test_sheets_are_cut_into_cards_which_come_back_in_order(project, mod):
    run_import(project, mod)

    spells, loot, token, *_ = project.build("--dpi", 40)["ObjectStates"]

    items = [(item.key, item.count) for item in project.load().game.items()]
    assert items[:3] == [("spells/spells_2", 1), ("spells/spells_0", 2), ("spells/spells_1", 1)]
    with Image.open(project.folder / "images/spells/spells_2.png") as cut:
        assert cut.getcolors() == [(100 * 140, COLORS["B"])]
    assert (faces(spells), faces(loot), faces(loot, side="BackURL")) == ("BRGR", "YB", "KK")
    assert [(c["GUID"], c["Nickname"], c["Odd"]) for c in loot["ContainedObjects"]] == [
        ("aaaaaa", "[b]Loot 0[/b]", 0),
        ("aaaaaa", "[b]Loot 1[/b]", 1),
    ]
    assert (token["Memo"], key_of(token)) == ("mine", "_con/_con")
    star = (project.folder.parent / "old/star.png").read_bytes()
    assert local_path(token["CustomImage"]["ImageURL"]).read_bytes() == star
    assert (project.folder / "scripts/global.lua").read_bytes() == SCRIPT.encode()


def test_an_image_that_cannot_be_had_keeps_its_url_and_slot(project, mod):
    spells, loot = (pile["CustomDeck"]["1"] for pile in mod["ObjectStates"][:2])
    spells["FaceURL"], loot["BackURL"] = "https://example.org/a.png", "https://example.org/b.png"

    told = run_import(project, mod)
    built = project.build("--dpi", 40)["ObjectStates"]

    assert "https://example.org/a.png: it is not in TTS's cache" in told
    assert built[0]["DeckIDs"] == [102, 100, 101, 100]
    assert built[0]["CustomDeck"]["1"]["FaceURL"] == "https://example.org/a.png"
    assert letter(open_url(built[0]["CustomDeck"]["1"]["BackURL"]).getpixel((9, 9))) == "K"
    assert faces(built[1]) == "YB"
    assert [s["BackURL"] for s in built[1]["CustomDeck"].values()] == ["https://example.org/b.png"]


def test_images_come_from_the_games_cache(project, mod):
    sheet_image(project, "../tts/Mods/Images/httpsexampleorga1png.png", "GGGG")
    mod["ObjectStates"][1]["CustomDeck"]["1"]["FaceURL"] = "https://example.org/a-1.png"

    run_import(project, mod, "--tts-dir", "../tts")

    assert faces(project.build("--dpi", 40)["ObjectStates"][1]) == "GG"


@pytest.mark.parametrize("flags", [(), ("--download",)])
def test_the_web_is_asked_only_with_download(project, mod, flags):
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    handler = functools.partial(Handler, directory=project.folder.parent / "old")
    with serving(handler) as server:
        for pile, name in zip(mod["ObjectStates"], ("gone.png", "b.png"), strict=False):
            pile["CustomDeck"]["1"]["FaceURL"] = f"{server.url}/{name}"
            for card in pile["ContainedObjects"]:
                del card["CustomDeck"]
        told = run_import(project, mod, *flags)

    assert set(asked) == ({"/gone.png", "/b.png"} if flags else set())
    assert (project.folder / "images/loot/loot_0.png").exists() == bool(flags)
    assert "gone.png" in told


def test_local_urls_bring_in_only_images_and_meshes(project, mod):
    secret = local_url(project.write("../secret.png", "password"))
    mod["ObjectStates"][2]["CustomImage"]["ImageURL"] = secret
    mod["ObjectStates"].append(
        thing("Custom_Model", CustomMesh={"MeshURL": secret + "/../secret.png"})
    )

    run_import(project, mod)

    assert not any(b"password" in p.read_bytes() for p in project.folder.rglob("*") if p.is_file())


def test_a_layout_draws_over_an_imported_face_and_counts_can_change(project, mod):
    run_import(project, mod)
    over = 'face: {image: "{{ image }}", overlay: bar}'
    project.edit(
        "game.yaml",
        "components:",
        "layouts: {bar: {layers: [{rect: [0, 0, 99, 9], fill: black}]}}\ncomponents:",
    )
    for _ in range(3):
        project.edit("game.yaml", '    face: "{{ image }}"', f"    {over}")
    project.edit("game.yaml", "id: spells_2,", "id: spells_2, count: 2,")
    project.edit("game.yaml", "id: loot_0,", "id: loot_0, count: 0,")

    spells, lone, token, *_ = project.build("--dpi", 40)["ObjectStates"]

    assert (faces(spells), faces(spells, y=0.03)) == ("BRGRB", "KKKKK")
    assert (lone["Name"], lone["Transform"]["posX"], lone["Memo"]) == ("Card", 10, "loot/loot_1")
    with Image.open(local_path(token["CustomImage"]["ImageURL"])) as image:
        assert [image.getpixel((2, y))[3] for y in (2, image.height - 2)] == [255, 0]


@pytest.mark.parametrize("has_images", [True, False])
def test_steps_deal_imported_cards_beside_the_mods_own_script(project, mod, has_images):
    for pile in () if has_images else mod["ObjectStates"][:2]:
        pile["CustomDeck"]["1"]["FaceURL"] = f"https://example.org/{pile['GUID']}.png"
    mod["ObjectStates"] += [thing("BlockSquare", f"cube{n:02}", 60, Locked=True) for n in (1, 2)]
    run_import(project, mod)
    steps = "[{take: all, from: spells, to: pile}, {deal: 1, from: pile}]"
    project.edit(
        "game.yaml",
        "components:",
        f"places: {{pile: [-200, 0]}}\nsetup: {{steps: {steps}}}\ncomponents:",
    )

    save = project.build("--dpi", 40)

    table = simulate(project.save_path, players=2, seed=1)
    assert sorted(str(card.hand) for card in table.pieces("spells")) == [
        "None",
        "None",
        "Red",
        "White",
    ]
    assert [t["GUID"] for t in save["ObjectStates"][:2]] == ["deck10", "token1"]
    assert Session(project.save_path, players=2).run("return loaded") == "kept"
    assert (checked := project.run("check")).exit_code == 0, checked.stderr


def test_print_diff_and_update_work_on_an_import(project, mod):
    run_import(project, mod)
    played = copy.deepcopy(project.build())
    assert project.run("release", "--version", "1", "--out", project.out).exit_code == 0
    project.image("images/loot/loot_1.png", "G", (100, 140))
    project.edit("game.yaml", 'name: "../../CON"', "name: Star")
    project.write("../played.json", json.dumps(played))

    changes = json.loads(project.run("diff", "--json").stdout)["changed"]
    project.run("print", "--out", "../cards.pdf", "--changed")
    project.run("update", "--save", "../played.json", "--out", "../mended.json")

    assert [change["id"] for change in changes] == ["loot_1", "_con"]
    with pypdfium2.PdfDocument(project.folder.parent / "cards.pdf") as pdf:
        colours = pdf[0].render(scale=0.2).to_pil().convert("RGB").getcolors(10**5)
    assert {letter(colour) for count, colour in colours if count > 200} >= {"G"}
    mended = read_save(project.folder.parent / "mended.json")
    assert faces(mended["ObjectStates"][1]) == "YG"
    assert [(t["Nickname"], t["Memo"]) for t in pieces_in(mended)][-1] == ("Star", "mine")


def test_an_existing_folder_is_never_overwritten(project, mod):
    project.write("save.json", json.dumps(mod))

    assert "is there already" in project.errors("import", "save.json", "--out", ".")


def test_every_card_keeps_a_back_of_its_own(project):
    by_start = {}
    for number in itertools.count():  # Two URLs whose hashes start alike.
        url = local_url(project.folder.parent / f"old/{number}.png")
        if (other := by_start.setdefault(digest(url.encode())[:4], url)) != url:
            break
    face, cards = local_url(project.image("../old/face.png", "K")), []
    for key, (back, color) in enumerate(((url, "R"), (other, "G")), 1):
        project.image(local_path(back), color)
        sheet = {"FaceURL": face, "BackURL": back, "NumWidth": 1, "NumHeight": 1, "Type": 2}
        cards.append(thing("CardCustom", CardID=100 * key, CustomDeck={str(key): sheet}))
    run_import(
        project, {"ObjectStates": [thing("Deck", DeckIDs=[100, 200], ContainedObjects=cards)]}
    )

    (pile, *_) = project.build("--dpi", 40)["ObjectStates"]

    assert faces(pile, side="BackURL") == "RG"
    assert {sheet["Type"] for sheet in pile["CustomDeck"].values()} == {2}


def test_a_state_can_be_counted_out(project):
    states = {"2": thing("Die_6", Nickname="Old"), "3": thing("Die_6", Nickname="New")}
    run_import(project, {"ObjectStates": [thing("Die_6", Nickname="Top", States=states)]})
    project.edit("game.yaml", "name: Old", "name: Old, count: 0")

    (die,) = project.build()["ObjectStates"]

    assert [state["Nickname"] for state in die["States"].values()] == ["New"]


def test_a_save_that_we_built_keeps_its_keys_and_its_setup(project):
    project.image("../old/face.png", "R")
    project.write(
        "../old/game.yaml",
        """
        format: 1
        name: Old
        language: de
        components: {cards: {face: face.png, items: [{id: c1, name: Ant, count: 3}, Bee]}}
        places: {pile: [0, 0]}
        setup: {steps: [{take: all, from: cards, to: pile}]}
        """,
    )
    run_import(project, project.build("../old", "--dpi", 20))

    built = project.build("--dpi", 20)

    table = simulate(project.save_path, players=2, seed=1)
    assert sorted(card.id for card in table.pieces("cards")) == ["bee", "c1", "c1", "c1"]
    assert sum(STAMP_TAG in t.get("Tags", ()) for t in built["ObjectStates"]) == 1
    assert project.run("update", "--save", project.save_path, "--out", "../x.json").exit_code == 0


def test_the_mod_can_be_renamed_and_a_piece_lost_in_space_stays(project, mod):
    mod["SaveName"] = "[b]Old Mod[/b]"
    mod["ObjectStates"][2]["Transform"]["posX"] = "NaN"
    run_import(project, mod)
    untouched = project.build("--dpi", 20)
    project.edit("game.yaml", "Old Mod", "New Mod")

    assert (untouched["SaveName"], project.build()["SaveName"]) == ("[b]Old Mod[/b]", "New Mod")
    assert untouched["ObjectStates"][2]["Transform"]["posX"] == "NaN"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_system_that_cannot_name_a_file_gets_a_remedy(project, mod):
    mod["ObjectStates"][0]["Nickname"] = "呪文"
    project.write("save.json", json.dumps(mod))
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "tts_builder", "import", "save.json", "--out", "new"]

    result = subprocess.run(command, env=ascii_only, capture_output=True, text=True, check=False)

    assert (result.returncode, "PYTHONUTF8" in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr
    assert [path.name for path in project.folder.iterdir()] == ["save.json"]


@pytest.mark.parametrize("table", ["Table_Poker", "Table_Custom"])
def test_a_save_without_hands_keeps_its_sky_and_notebook_under_a_setup(project, table):
    tabs = {"0": {"title": "Rules", "body": "Sail.", "color": "Grey", "id": 0}}
    world = {"Sky": "Sky_Forest", "TableURL": "https://example.org/sea.png", "TabStates": tabs}
    project.write("base.json", json.dumps({**world, "Table": table, "ObjectStates": []}))
    project.game("""
        save: base.json
        components: {cubes: {kind: piece}}
        setup: {steps: [{deal: 0, from: cubes}]}
    """)

    save = project.build()

    assert (save["Sky"], save["TabStates"], save["Table"]) == ("Sky_Forest", tabs, "Table_Custom")
    assert (save["TableURL"] == world["TableURL"]) == (table == "Table_Custom")
    assert ("Table_Poker, is replaced" in project.stderr) == (table == "Table_Poker")
    assert simulate(project.save_path, players=2).players == ["White", "Red"]
