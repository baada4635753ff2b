"""Dead links. Only a server on this machine is ever asked."""

import functools
import http.server
import json
import re
import shutil

import httpx
import pytest
from old_mods import (
    FIRST_FORMAT,
    contents,
    deck,
    faces,
    import_again,
    run_import,
    sheet_image,
    thing,
)
from serving import serving

from tts_builder.saves.urls import local_path, split_languages, urls_in

OLD, NEW = (
    "http://cloud-3.steamusercontent.com/ugc/1/A/",
    "https://steamusercontent-a.akamaihd.net/ugc/1/A/",
)
FILES = {
    "PDF/a.pdf": b"%PDF-1.4\n%%EOF\n",
    "Audio/b.ogg": b"OggS\0",
    "Audio/c.mp3": b"ID3\4",
    "Assetbundles/d.unity3d": b"UnityFS\0",
    "Models/e.obj": b"v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n",
}


@pytest.fixture(autouse=True)
def only_this_machine(monkeypatch):
    send = httpx.Client.send

    def guarded(client, request, **options):
        assert request.url.host == "127.0.0.1"
        return send(client, request, **options)

    monkeypatch.setattr(httpx.Client, "send", guarded)


def mod_on(host):
    pdf, ogg, mp3, unity, obj = (f"{host}/{name.partition('/')[2]}" for name in FILES)
    pile = deck("Spells", f"{host}/f.png", f"{host}/f.png", [1, 0])
    for card in pile["ContainedObjects"]:
        del card["CustomDeck"]  # Its stale sheet lies on another host.
    return {
        "MusicPlayer": {"CurrentAudioURL": ogg, "AudioLibrary": [{"Item1": mp3, "Item2": "Song"}]},
        "CustomUIAssets": [
            {"Type": 0, "Name": "x", "URL": f"{{en}}{host}/f.png{{de}}{host}/no.png"}
        ],
        "ObjectStates": [
            thing("Custom_PDF", "pdf001", CustomPDF={"PDFUrl": pdf}),
            thing("Custom_Assetbundle", "unity1", CustomAssetbundle={"AssetbundleURL": unity}),
            thing("Custom_Model", "model1", CustomMesh={"MeshURL": obj}),
            pile,
            thing(
                "Custom_PDF", "pdf002", Nickname="Rules", CustomPDF={"PDFUrl": f"{host}/page.pdf"}
            ),
            thing("Tablet", "tablet", Tablet={"PageURL": f"{host}/f.png"}),
        ],
    }


def put_files(project, name_for):
    for name, data in {**FILES, "PDF/page.pdf": b"<html>Gone.</html>"}.items():
        project.write(name_for(*name.split("/")), data)
    sheet_image(project, name_for("Images", "f.png"), "RGBY")


def mend(project, *flags):
    result = project.run("mend", *flags)
    assert result.exit_code == 0, result.stderr
    return result


def assert_is_mended(project, host, lost):
    save = project.build()
    own = {local_path(url).read_bytes() for url in urls_in(save) if local_path(url)}
    assert own > set(FILES.values()) and faces(save["ObjectStates"][3]) == "GR"
    assert {url for url in urls_in(save) if not local_path(url)} == {
        f"{host}/{name}" for name in ("no.png", "page.pdf", "f.png")
    }
    assert local_path(split_languages(save["CustomUIAssets"][0]["URL"])["en"]).is_file()
    assert len(lost.splitlines()) == 2
    assert f'{host}/page.pdf: it is no PDF, or is damaged (PDF of "Rules")' in lost


def test_steams_old_host_is_rewritten_wherever_it_stands(project):
    state = json.dumps([OLD]).replace("/", "\\/")
    mod = {
        "LuaScript": f'url = "{OLD}" -- é\r\nprefix = "http://cloud-3.steamusercontent.com/"',
        "LuaScriptState": state,
        "ObjectStates": [deck("Spells", OLD, "http://pastebin.com/raw.php?i=x", [0, 1])],
    }
    run_import(project, mod)
    before = contents(project)

    assert "Would rewrite" in mend(project, "--dry-run").stderr and contents(project) == before
    mend(project)

    save = project.build()
    assert save["LuaScript"] == mod["LuaScript"].replace(OLD, NEW)
    assert json.loads(save["LuaScriptState"]) == [NEW]
    assert {NEW, "https://pastebin.com/raw/x"} < set(urls_in(save))
    assert "Rewrote URLs in 0 places" in mend(project).stderr
    assert import_again(project, mod).keys() <= {"missing.txt"}


def test_a_save_from_before_the_mending_does_not_bring_old_addresses_back(project):
    mod = {"LuaScript": f'url = "{OLD}"\n', "ObjectStates": [thing("BlockSquare")]}
    run_import(project, mod)
    mend(project)

    import_again(project, mod | {"LuaScript": mod["LuaScript"] + "more = 1\n"})

    assert project.build()["LuaScript"] == f'url = "{NEW}"\nmore = 1\n'


def test_every_kind_of_asset_is_moved_from_the_games_cache(project):
    host = "https://i.imgur.com"
    run_import(project, mod := mod_on(host) | {"LuaScript": f'url = "{host}/g.png"'})
    put_files(
        project,
        lambda folder, name: f"../tts/Mods/{folder}/{re.sub(r'[^a-z0-9]', '', host + name)}.png",
    )

    result = mend(project, "--tts-dir", "../tts")

    assert_is_mended(project, host, result.stdout)
    assert "scripts/global.lua:1" in result.stderr
    assert import_again(project, mod).keys() <= {"missing.txt"}
    assert project.run("publish", "--base-url", "https://example.org/m", "--dpi", 20).exit_code == 0
    assert {path.read_bytes() for path in (project.folder / "site").glob("*.*")} > set(
        FILES.values()
    )


@pytest.fixture
def server(project):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            running.asked.append(self.path)

    put_files(project, lambda _, name: f"../www/{name}")
    with serving(functools.partial(Handler, directory=project.folder.parent / "www")) as running:
        running.asked = []
        yield running


def test_assets_are_downloaded_only_when_asked(project, server):
    run_import(project, mod_on(server.url))

    mend(project, "--host", "127.0.0.1")
    assert server.asked == []
    result = mend(project, "--host", "127.0.0.1", "--download")

    assert_is_mended(project, server.url, result.stdout)
    assert "no.png: the server answered 404" in result.stdout


def test_download_finds_the_dead_links_of_any_host(project, server):
    run_import(project, mod_on(server.url))
    (project.folder.parent / "www/a.pdf").unlink()
    cached = re.sub(r"[^a-z0-9]", "", f"{server.url}/a.pdf")
    project.write(f"../tts/Mods/PDF/{cached}.PDF", FILES["PDF/a.pdf"])

    result = mend(project, "--download", "--tts-dir", "../tts")

    assert "moved 1 asset" in result.stderr and result.stdout.startswith(f"{server.url}/no.png")
    assert [url[-4:] for url in urls_in(project.build()) if local_path(url)] == [".pdf"]


def test_a_back_that_the_game_file_names_is_moved_too(project):
    face = sheet_image(project, "../old/a.png", "RGBY")
    run_import(
        project, {"ObjectStates": [deck("Spells", face, "https://i.imgur.com/b.png", [0, 1])]}
    )
    project.image("../tts/Mods/Images/httpsiimgurcombpng.png", "B", (100, 140))

    mend(project, "--tts-dir", "../tts")

    assert faces(project.build("--dpi", 40)["ObjectStates"][0], side="BackURL") == "BB"


def test_a_game_of_the_first_format_is_mended_and_one_that_is_no_import_is_told_so(project):
    shutil.copytree(FIRST_FORMAT, project.folder, dirs_exist_ok=True)
    project.edit("table.json", '"ObjectStates"', f'"SkyURL": "{OLD}", "ObjectStates"')

    mend(project)

    assert project.build()["SkyURL"] == NEW
    project.game("components: {cube: {kind: piece}}")
    assert "no imported mod" in project.errors("mend")
