import gzip
from http.server import BaseHTTPRequestHandler

import pytest
from serving import serving
from table_files import xlsx

from tts_builder.source.download import DownloadError, download
from tts_builder.tables.links import export_url

OLD, NEW = b"name,qty\nScout,1\n", b"name,qty\nScout,3\nKnight,2\n"


def reply(body, status=200, **headers):
    headers = {"Content_Length": len(body), **headers}
    lines = [f"{key.replace('_', '-')}: {value}\r\n" for key, value in headers.items() if value]
    return f"HTTP/1.1 {status} -\r\n{''.join(lines)}\r\n".encode() + body


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.pages.get(self.path, reply(b"gone", 404))
        if answer is None:
            self.rfile.read()  # Stay silent until the client gives up.
        else:
            self.wfile.write(answer)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving(Handler) as local:
        local.pages, local.asked = {}, []
        yield local


def link(project, url, file="cards.csv"):
    project.game(
        f"components:\n  units:\n    face: a.png\n    data: {{file: '{file}', url: '{url}'}}"
    )


def test_a_sheets_link_is_pulled_through_its_export_address(project, server):
    link(project, f"{server.url}/spreadsheets/d/abc/edit?usp=sharing#gid=7", "data/卡 牌.csv")
    server.pages["/spreadsheets/d/abc/export?format=csv&gid=7"] = reply(b"", 307, Location="/file")
    server.pages["/file"] = reply(NEW)

    assert project.run("pull").stdout == "data/卡 牌.csv: 2 rows, new\n"
    assert project.run("pull").stdout == "data/卡 牌.csv: 2 rows, unchanged\n"
    assert (project.folder / "data/卡 牌.csv").read_bytes() == NEW


def test_a_build_reads_the_copy_and_fetches_nothing(project, server):
    link(project, f"{server.url}/a")
    project.write("cards.csv", OLD)
    project.image("a.png", "R")

    assert [item.name for item in project.load().game.items()] == ["Scout"]
    assert server.asked == []


def test_components_that_share_a_workbook_fetch_it_once(project, server):
    project.game(f"""
        components:
          a: {{data: {{file: all.xlsx, sheet: A, url: "{server.url}/x"}}}}
          b: {{data: {{file: all.xlsx, sheet: B, url: "{server.url}/x"}}}}
    """)
    server.pages["/x"] = reply(xlsx({"A": [["name"], ["a"]], "B": [["name"], ["b"]]}))

    assert (project.run("pull").stdout, server.asked) == ("all.xlsx: 2 rows, new\n", ["/x"])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (reply(b"<!DOCTYPE html><title>Sign in</title>"), "Anyone with the link"),
        (reply(b"no", 401), "not shared"),
        (reply(b"no", 404), "no such sheet"),
        (reply(b"no", 503), "503 Service Unavailable"),
        (reply(NEW, Content_Length=900), "cut off after 26 of 900 bytes"),
        (reply(b"20\r\nname,qty\n", Content_Length=0, Transfer_Encoding="chunked"), "cut off"),
        (reply(NEW[:-5], Content_Length=0), "cut off in its last row"),
        (reply(gzip.compress(NEW)[:-9], Content_Encoding="gzip"), "cut off"),
        (reply(b""), "has no cards"),
        (reply(b"Quota exceeded"), '"Quota exceeded"'),
        (reply(b"Error\nTry later\n"), "none of its columns"),
        (reply(b'{\n"error": 1\n}', Content_Type="application/json"), "JSON came back"),
        (reply(b"", 302, Location="/spreadsheets/d/a/export?format=csv"), "without end"),
        (b"", "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_explained_and_leaves_the_last_copy_whole(project, server, answer, cause):
    link(project, f"{server.url}/spreadsheets/d/a/edit")
    copy = project.write("cards.csv", OLD)
    server.pages["/spreadsheets/d/a/export?format=csv"] = answer

    said = project.errors("pull")
    assert cause in said and "the last copy is kept" in said and "game.yaml:6:" in said
    assert copy.read_bytes() == OLD


@pytest.mark.parametrize(
    "file", ["../cards.csv", r"..\cards.csv", "C:/a.csv", "game.yaml", ".github/a.yaml", "a.py"]
)
def test_only_a_table_inside_the_game_can_be_written(project, server, file):
    link(project, f"{server.url}/a", file)

    assert "a table cannot be saved as" in project.errors("pull")
    assert server.asked == []


def test_only_web_addresses_are_fetched(project, server):
    own_file = project.write("own.csv", NEW).as_uri()
    server.pages["/a"] = reply(b"", 302, Location=own_file)

    with pytest.raises(DownloadError, match="no http or https URL"):
        download(own_file)
    with pytest.raises(DownloadError, match='leads from http to "file"'):
        download(f"{server.url}/a")


def test_a_download_is_bounded_in_size_and_time(server):
    packed = reply(gzip.compress(bytes(9000)), Content_Encoding="gzip")
    server.pages = {"/a": reply(bytes(9000), Content_Length=0), "/b": packed, "/silent": None}

    for path in ("/a", "/b"):
        with pytest.raises(DownloadError, match="larger than"):
            download(server.url + path, most_bytes=1000)
    with pytest.raises(DownloadError, match="silent"):
        download(f"{server.url}/silent", silence_seconds=0.05)


def test_a_download_encodes_its_address_and_tells_its_progress(server):
    server.pages["/my%20%C3%A9.csv"], steps = reply(NEW), []

    assert download(f"{server.url}/my é.csv", progress=lambda *step: steps.append(step)).data == NEW
    assert steps[-1] == (len(NEW), len(NEW))


def test_a_game_without_links_says_how_to_add_one(project):
    project.game("components: {a: {data: a.csv}}")

    assert "links to no table" in project.errors("pull")


@pytest.mark.parametrize(
    ("typed", "suffix", "sheet", "export"),
    [
        ("u/0/d/ID/edit?gid=1#gid=2", ".tsv", None, "d/ID/export?format=tsv&gid=2"),
        ("d/ID/edit#gid=2", ".xlsx", "Units", "d/ID/export?format=xlsx"),
        ("d/e/ID/pubhtml?gid=3", ".csv", None, "d/e/ID/pub?output=csv&gid=3&single=true"),
        ("d/ID/export?format=csv", ".csv", None, "d/ID/export?format=csv"),
    ],
)
def test_links_from_the_browser_become_export_links(typed, suffix, sheet, export):
    site = "https://docs.google.com/spreadsheets/"

    assert export_url(site + typed, suffix, sheet, None) == site + export
