import json
import os
from pathlib import Path

import pytest
from PIL import Image
from support import card_image, letter, pieces_in
from uploading import CLOUD, upload_all

from tts_builder.saves.urls import local_path, urls_in
from tts_builder.simulator.assets import LocalAssets


def record(small, *flags, **upload):
    small.build(*flags)
    upload_all(small.save_path, "../up.json", **upload)
    result = small.run("cloud", "--save", "../up.json", "--out", small.out)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def local_urls(save):
    return [url for url in urls_in(save) if local_path(url)]


def test_later_builds_use_the_cloud_and_after_an_erratum_only_its_sheet_is_local(small):
    assert "warning" not in record(small)
    assert set(urls_in(small.build())) == set(urls_in(json.loads(Path("../up.json").read_bytes())))
    assert "Steam Cloud" not in small.stderr

    small.rewrite(hero="blue.png")
    save = small.build()
    (sheet,) = local_urls(save)
    assert letter(card_image(pieces_in(save)[0]).getpixel((20, 20))) == "B"
    assert sheet in json.dumps(pieces_in(save)[0])
    assert "not on Steam Cloud yet, so seen only on this machine: 1 of" in small.stderr

    assert "(1 newly recorded)" in record(small)
    small.rewrite(hero="red.png")
    assert not local_urls(small.build())

    Path("cloud-urls.txt").unlink()
    save = small.build()
    assert local_urls(save) == urls_in(save)


def test_what_is_still_local_is_named_with_its_use(small):
    (sheet,) = pieces_in(small.build())[0]["CustomDeck"].values()
    back = local_path(sheet["BackURL"])

    said = record(small, only=lambda path: path != back)
    assert f"1 asset\n  {back.name}: backs of heroes" in said


def test_the_base_url_wins_over_the_record(small):
    record(small)

    urls = urls_in(small.build("--base-url", "https://example.org/g"))
    assert {url.rpartition("/")[0] for url in urls} == {"https://example.org/g"}


def test_the_saves_resolution_is_followed_and_the_old_address_is_mended(small):
    record(small, "--dpi", 40, host="http://cloud-3.steamusercontent.com")

    assert {url.partition("/ugc/")[0] for url in urls_in(small.build("--dpi", 40))} == {CLOUD}


def test_update_gives_a_game_in_progress_the_cloud_urls(small):
    Path("../played.json").write_text(json.dumps(small.build()), encoding="utf-8")
    record(small)

    result = small.run("update", "--save", "../played.json", "--out", "../new.json")
    assert "note" not in result.stderr
    assert not local_urls(json.loads(Path("../new.json").read_bytes()))


def test_the_latest_upload_of_this_game_is_found_and_gives_the_workshop_files(small):
    small.build()
    for handle in (3, 7, 5):
        path = upload_all(small.save_path, f"../tts/Saves/TS_Save_{handle}.json", handle=handle)
        os.utime(path, (handle * 1000, handle * 1000))
    Path("../tts/Saves/TS_Save_8.json").write_bytes(small.save_path.read_bytes())
    Path("../tts/Saves/TS_Save_9.json").write_bytes(path.read_bytes()[:-50])

    assert small.run("cloud", "--tts-dir", "../tts").exit_code == 0
    assert all("/ugc/7/" in url for url in urls_in(small.build()))
    assert Path("build/game/workshop/game.txt").read_text("utf-8").startswith("[h1]Test[/h1]")
    with Image.open("build/game/workshop/game.jpg") as thumbnail:
        assert letter(thumbnail.getpixel((512, 350))) == "R"

    assert small.run("publish").exit_code == 0
    assert not list(Path("site").glob("*.jpg"))


def test_a_save_that_was_not_uploaded_is_refused(small):
    small.build()

    assert "Upload All" in small.errors("cloud", "--save", small.save_path)
    assert "no recent save of game" in small.errors("cloud", "--tts-dir", "../tts")
    assert not Path("cloud-urls.txt").exists()


def test_a_url_must_match_the_whole_sha1(small):
    small.build()
    save = json.loads(text := upload_all(small.save_path, "../up.json").read_text("utf-8"))
    for url in urls_in(save):
        text = text.replace(url, f"{url[:-9]}00000000/")
    Path("../up.json").write_text(text, encoding="utf-8")

    assert "holds an asset of game" in small.errors("cloud", "--save", "../up.json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_from_notepad_is_read_and_its_bad_line_is_named(small, encoding):
    record(small)
    path = Path("cloud-urls.txt")
    lines = path.read_text("utf-8").splitlines()
    lines[2] = f"{lines[2].split()[0]} {lines[3].split()[1]}"
    path.write_bytes("\r\n".join(lines).encode(encoding))

    assert len(local_urls(small.build())) == 1
    assert "cloud-urls.txt:3" in small.stderr


def test_an_asset_keeps_its_url_where_the_same_picture_has_other_bytes(small, monkeypatch):
    small.build("--dpi", 40)
    uploaded = upload_all(small.save_path, "../uploaded.json")
    assert small.run("cloud", "--save", uploaded).exit_code == 0
    hosted, before = set(urls_in(json.loads(uploaded.read_bytes()))), small.manifest["assets"]
    monkeypatch.setattr("tts_builder.building.renderer.JPEG_QUALITY", 70)
    small.out = small.out.with_name("another machine")

    assert set(urls_in(small.build("--dpi", 40))) == hosted
    assert small.manifest["assets"] != before
    assert all(map(LocalAssets(small.out / "assets"), hosted))
    assert small.run("cloud", "--save", uploaded, "--out", small.out).exit_code == 0
    small.rewrite(hero="blue.png")
    assert len(set(urls_in(small.build("--dpi", 40))) - hosted) == 1
    assert len(set(urls_in(small.build("--dpi", 50))) - hosted) > 1


def test_a_picture_whose_cells_have_moved_is_not_taken_for_the_hosted_one(small, monkeypatch):
    sides = json.dumps([{"face": "red.png"}] * 6)
    small.game(f"components: {{die: {{kind: die, sides: {sides}}}}}")
    with monkeypatch.context() as earlier:
        earlier.setattr("tts_builder.save_writer.pieces._UPSIDE_DOWN_CELLS", ())
        Image.linear_gradient("L").save("red.png")
        record(small)

    assert len(local_urls(small.build())) == 1
