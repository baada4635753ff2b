"""What users keep from this version opens in every later one, so the samples never change."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from support import pieces_in

from tts_builder import Session, simulate
from tts_builder.saves.reading import read_save
from tts_builder.saves.urls import urls_in

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def kept(project):
    shutil.copytree(RELEASED / "game", project.folder, dirs_exist_ok=True)
    return project


def identities(save):
    return {piece["GUID"]: (piece["Memo"], piece.get("CardID")) for piece in pieces_in(save)}


def test_the_game_file_and_its_language_are_still_sound(kept):
    result = kept.run("check")

    assert (result.exit_code, "stale" in result.stderr) == (0, False)
    assert "2 languages" in result.stdout


def test_the_release_record_still_matches_and_pins_the_cards(kept):
    changes = json.loads(kept.run("diff", "--json").stdout)
    header, *rows = (kept.folder / "goods.csv").read_text("utf-8").splitlines()
    kept.write("goods.csv", "\n".join([header, *reversed(rows)]))

    built = identities(kept.build("--dpi", 40))

    assert changes["added"] == changes["removed"] == changes["setup"] == []
    assert not any(entry["fields"] for entry in changes["changed"])
    boxes = [
        t for t in read_save(RELEASED / "played.json")["ObjectStates"] if t["Transform"]["posY"] < 0
    ]
    assert built == identities({"ObjectStates": boxes})


def test_a_seed_still_gives_the_same_table(kept):
    kept.build("--dpi", 40)

    now, then = (
        simulate(save, players=2, seed=7) for save in (kept.save_path, RELEASED / "played.json")
    )

    assert [(p.id, p.place, p.seat) for p in now.pieces()] == [
        (p.id, p.place, p.seat) for p in then.pieces()
    ]


def test_the_game_in_progress_is_updated_and_plays_on(kept):
    result = kept.run("update", "--save", RELEASED / "played.json", "--out", "mended.json")
    assert result.exit_code == 0, result.stderr
    session = Session(kept.folder / "mended.json", players=2)
    assert len(session.table().at("display")) == 2

    session.call("playButton", {"name": "refill"})
    session.settle()

    assert session.call("setupStatus")["options"] == {"goods": "common"}
    assert len(session.table().at("display")) == 3


def test_the_imported_game_still_builds_to_its_table(project):
    save = project.build(RELEASED / "imported")

    assert save["LuaScript"] == "function onLoad() end"
    assert [(piece["GUID"], piece["Memo"]) for piece in pieces_in(save)] == [
        ("abc123", "fate/fate")
    ]


def test_the_import_in_parts_still_builds_and_can_be_imported_into(project):
    shutil.copytree(RELEASED / "imported_in_parts", project.folder, dirs_exist_ok=True)
    save = project.build()
    save["ObjectStates"][0]["Transform"]["posX"] = 9.5
    project.write("../moved.json", json.dumps(save))

    told = project.run("import", "../moved.json", "--out", ".").stderr

    assert Session(project.save_path).run("return _G.seen") == 7
    assert told == "Changed objects/fate.abc123.json.\n"


def test_an_import_still_gets_its_own_version_of_a_module(project):
    project.build(RELEASED / "imported_modules")

    assert Session(project.save_path).run("return _G.seen") == 8
    assert "was not bundled in the imported save either" in project.stderr


@pytest.mark.parametrize("is_updated", [False, True])
def test_a_game_with_counters_secrets_and_a_waiting_choice_plays_on(project, is_updated):
    """Red has bought Salt and Silk, and White is being asked what to buy."""
    shutil.copytree(RELEASED / "in_play", project.folder, dirs_exist_ok=True)
    project.write("played.json", gzip.decompress(Path("played.json.gz").read_bytes()))
    if is_updated:
        assert project.run("update", "--save", "played.json", "--out", "new.json").exit_code == 0
    session = Session("new.json" if is_updated else "played.json", players=2)
    session.settle()

    assert session.call("answerChoice", {"player": "White", "pieces": ["wares/silk"]})
    session.settle()

    table, scores = session.table(), session.call("gameScores")["seats"]
    assert session.call("gameCounters") == {"coins": {"White": 2, "Red": 1}}
    assert {seat: row["total"] for seat, row in scores.items()} == {"White": 3, "Red": 5}
    assert ["White" in piece.hidden_from for piece in table.at("stall", "Red")] == [True, True]
    assert [piece.id for piece in table.at("clock")] == ["day"]
    assert session.call("setupStatus")["options"]["extras.hills"] == "yes"


def test_a_published_site_still_lists_its_save_beside_a_new_one(kept):
    shutil.copytree(RELEASED / "site", "site")

    result = kept.run("publish", "--base-url", "https://example.org/storms", "--dpi", 20)

    assert result.exit_code == 0, result.stderr
    assert "1.1" in Path("site/st.html").read_text("utf-8")


def test_released_paths_keep_their_looks(project):
    shutil.copytree(RELEASED / "paths", project.folder, dirs_exist_ok=True)

    assert json.loads(project.run("diff", "--json").stdout)["changed"] == []


def test_the_keys_that_settle_a_table_still_give_the_same_items(project):
    shutil.copytree(RELEASED / "tables", project.folder, dirs_exist_ok=True)

    assert [(item.component, item.id, item.count) for item in project.load().game.items()] == [
        ("cheap", "scout", 3),
        ("dear", "knight", 1),
        ("listed", "meadow", 4),
        ("listed", "old_oak", 2),
    ]


@pytest.fixture(params=["shifted", "steady"])
def storms(project, request):
    """Two releases, between which the first of three Storms went. Ids shifted in the older form."""
    shutil.copytree(RELEASED / request.param, project.folder, dirs_exist_ok=True)
    return project


def test_namesakes_are_followed_through_the_records_and_into_a_save(storms):
    storms.edit("cards.csv", "Lose 3.", "Lose 3 cards.")

    changes = json.loads(storms.run("diff", "--from", "1.0", "--json").stdout)
    storms.run("update", "--save", "played.json", "--out", "mended.json")

    assert [entry["fields"]["text"] for entry in changes["removed"]] == ["Lose 1."]
    assert [entry["fields"]["text"]["old"] for entry in changes["changed"]] == ["Lose 3.", "Rest."]
    texts = [card["Description"] for card in pieces_in(read_save(storms.folder / "mended.json"))]
    assert texts == ["Lose 1.", "Lose 2.", "Lose 3 cards.", "Rest well."]


def test_an_earlier_release_can_still_be_printed(storms):
    storms.run("export", "--changed", "--from", "1.1", "--to", "1.0", "--out", "shop", "--dpi", 20)

    assert sorted(path.stem for path in storms.folder.glob("shop/*/fronts/*")) == ["calm", "storm"]


def test_the_cloud_record_still_gives_its_urls(storms):
    save = storms.build("--dpi", 30)

    assert "warning" not in storms.stderr
    assert any(url.startswith("https://steam") for url in urls_in(save))


def test_clean_still_spares_the_assets_of_an_updated_save_that_was_moved(storms):
    storms.build("--dpi", 20)
    shutil.copy(RELEASED / "other-saves.json", storms.out / ".other-saves.json")
    (storms.out / "assets/86f7e437faa5a7fce15d.jpg").write_bytes(b"a")

    told = storms.run("clean", "--out", storms.out).stderr

    assert "kept the assets of" in told and "mended.json" in told


def test_a_rulebook_and_seams_are_still_understood(project):
    shutil.copytree(RELEASED / "printed", project.folder, dirs_exist_ok=True)

    tabs = project.build("--dpi", 20)["TabStates"]

    assert project.run("check").exit_code == 0
    assert tabs["0"]["body"].startswith("TURN\nScout: Draw a card.")
    assert "on 4 sheets" in project.run("print", "--out", "a.pdf").stderr
