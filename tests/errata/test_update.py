import copy
import hashlib
import json
from pathlib import Path

from support import card_image, letter, pieces_in, run_cli

from tts_builder import Session
from tts_builder.saves.reading import walk
from tts_builder.saves.urls import local_path, replace_urls, urls_in
from tts_builder.simulator.running import simulate

SETUP = """
places: {pile: [0, 0]}
setup:
  steps: [{take: all, from: cards, to: pile, face: down}, {deal: 2, from: pile}]
"""


def update(deck, played):
    source = deck.project.write("../played.json", json.dumps(played))
    deck.run("update", "--save", source, "--out", "../mended.json")
    assert json.loads(source.read_bytes()) == played
    return json.loads(source.with_name("mended.json").read_bytes())


def colours(save):
    return {(c["Memo"][6:], letter(card_image(c).getpixel((30, 90)))) for c in pieces_in(save)}


def without_looks(data):
    if isinstance(data, list):
        return list(map(without_looks, data))
    if not isinstance(data, dict):
        return data
    skipped = ("Description", "CardID", "DeckIDs", "CustomDeck")
    return {key: without_looks(value) for key, value in data.items() if key not in skipped}


def test_pieces_get_their_new_faces_wherever_they_are_and_all_else_stays(project, deck):
    played = json.loads(json.dumps(project.build("--dpi", 30)))
    pile = played["ObjectStates"][0]
    # As the game does when piles merge: other ids, and someone else's card under ours.
    foreign_sheet = {**pile["CustomDeck"]["1"], "FaceURL": "https://example.org/theirs.png"}
    pile["CustomDeck"] = {"7": pile["CustomDeck"]["1"], "1": foreign_sheet}
    for card in pile["ContainedObjects"]:
        card["CardID"] += 600
    ant = pile["ContainedObjects"].pop(0)
    pile["ContainedObjects"].insert(3, {"Name": "Card", "CardID": 100, "Nickname": "Ant"})
    played["ObjectStates"].append(
        {"Name": "Bag", "ContainedObjects": [{"Name": "Die_6", "States": {"2": ant}}]}
    )
    played |= {"LuaScript": "-- mine", "LuaScriptState": "state", "Unknown": [1.5]}
    deck.change("ant", tint="blue", text="Work.")

    mended = update(deck, played)

    assert colours(mended) == {("ant", "B"), ("bee", "R"), ("cat", "R"), ("dog", "R")}
    assert [c["Description"] for c in pieces_in(mended) if c["Nickname"] == "Ant"] == ["Work."] * 2
    assert without_looks(mended) == without_looks(played)
    pile = mended["ObjectStates"][0]
    assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
    assert (pile["DeckIDs"][3], pile["CustomDeck"]["1"]) == (100, foreign_sheet)
    for card in pieces_in(pile):
        assert card["CustomDeck"].items() <= pile["CustomDeck"].items()


def test_unchanged_images_keep_their_steam_cloud_urls(project, deck):
    def uploaded(url):
        sha1 = hashlib.sha1(local_path(url).read_bytes()).hexdigest().upper()
        return f"https://steamusercontent-a.akamaihd.net/ugc/123/{sha1}/"

    played = project.build("--dpi", 30)
    replace_urls(played, uploaded)
    deck.change("ant", tint="blue")

    mended = update(deck, played)

    (new,) = set(urls_in(mended)) - set(urls_in(played))
    assert local_path(new).is_file()
    assert len(set(urls_in(mended)) & set(urls_in(played))) == 2
    assert "Upload All" in deck.stderr


def test_under_proton_the_saves_files_are_found_and_new_ones_join_them(project, deck):
    folder = project.folder.parent / "286160/pfx/drive_c/users/steamuser/TTS"
    played = Path(project.run("install", "--dpi", 30, "--tts-dir", folder).stdout.strip())
    mended = played.with_name("mended.json")
    deck.change("ant", tint="blue")

    deck.run("update", "--save", played, "--out", mended)

    urls = urls_in(json.loads(mended.read_bytes()))
    assert set(urls) - set(urls_in(json.loads(played.read_bytes())))
    assert all(url.startswith("file:///C:/") and local_path(url, mended).is_file() for url in urls)
    assert run_cli("check", mended).exit_code == 0


def test_a_hosted_save_stays_hosted(project, deck):
    played = project.build("--dpi", 30, "--base-url", "https://example.org/mod")
    assert update(deck, played) == played

    deck.change("ant", tint="blue")
    mended = update(deck, played)

    assert mended != played
    assert all(url.startswith("https://example.org/mod/") for url in urls_in(mended))


def test_pieces_that_no_longer_exist_are_reported_and_kept(project, deck):
    played = project.build("--dpi", 30)
    deck.remove("ant")
    deck.change("kitten", **{**deck.remove("cat"), "tint": "blue"}, was="cat")

    mended = update(deck, played)

    assert "cards/ant (2 copies)" in deck.stderr
    assert colours(mended) == {("ant", "R"), ("bee", "R"), ("kitten", "B"), ("dog", "R")}


def test_a_game_in_progress_goes_on_and_its_next_setup_is_the_new_game(project, deck):
    project.write("game.yaml", (project.folder / "game.yaml").read_text("utf-8") + SETUP)
    project.build("--dpi", 30)
    played = copy.deepcopy(simulate(project.save_path, players=2, seed=3).save())
    deck.change("ant", tint="blue")
    deck.change("elk", tint="lime")
    deck.remove("dog")

    mended = update(deck, played)

    def in_play(save):
        things = [t for t in save["ObjectStates"] if t["Transform"]["posY"] > 0]
        return [(t["GUID"], t["Transform"]) for t, _ in walk({"ObjectStates": things})]

    assert in_play(mended) == in_play(played)
    assert mended["LuaScriptState"] == played["LuaScriptState"]
    assert {colour for name, colour in colours(mended) if name == "ant"} == {"B"}
    again = simulate(mended, players=2, seed=3)
    assert sorted(card.id for card in again.pieces("cards")) == sorted(
        ["ant", "bee", "cat"] * 2 + ["elk"]
    )


def test_the_input_is_never_overwritten(project, deck):
    project.build("--dpi", 30)

    assert "never overwrites" in project.errors(
        "update", "--save", project.save_path, "--out", "../out/./game.json"
    )


def test_another_games_save_is_refused(project, deck):
    project.write("other.json", '{"ObjectStates": [{"Name": "Die_6"}]}')

    assert "holds no piece of Test" in project.errors(
        "update", "--save", "other.json", "--out", "x.json"
    )


def test_snap_points_follow_their_places_unless_players_made_their_own(project, deck):
    game = (project.folder / "game.yaml").read_text("utf-8") + SETUP
    project.write("game.yaml", game)
    played = project.build("--dpi", 30)
    project.write("game.yaml", game.replace("pile: [0, 0]", "pile: [254, 0]"))

    assert [point["Position"]["x"] for point in update(deck, played)["SnapPoints"]] == [10]
    played["SnapPoints"].append({"Position": {"x": 5, "y": 1, "z": 5}})
    assert update(deck, played)["SnapPoints"] == played["SnapPoints"]


def test_counters_keep_their_values_through_an_erratum(project, deck):
    play = """
counters: {round: {start: 1}}
places: {pile: [0, 0]}
setup: {steps: [{take: all, from: cards, to: pile}], buttons: {next: [{set: round, be: round + 1}]}}
"""
    project.write("game.yaml", (project.folder / "game.yaml").read_bytes() + play.encode())
    project.build("--dpi", 20)
    session = Session(project.save_path, players=1)
    session.setup()
    session.call("playButton", {"name": "next"})
    session.settle()
    project.write("old.json", json.dumps(session.save()))
    deck.change("ant", text="Work.")

    deck.run("update", "--save", "old.json", "--out", "new.json")

    assert Session(project.folder / "new.json", players=1).call("gameCounters")["round"] == 2
