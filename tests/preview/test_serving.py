"""What the server gives, and to whom."""

import io

import pypdfium2
import pytest
from PIL import Image
from watching import GAME, watching


def test_only_this_machine_and_the_page_itself_are_served(game):
    with watching() as preview:
        address, port = preview.server.server_address
        assert address == "127.0.0.1"
        for host in (f"localhost:{port}", f"127.0.0.1:{port}", "LOCALHOST:9000"):
            assert preview.get("/catalogue", Host=host).status == 200
        for host in ("example.org", f"localhost.example.org:{port}", "127.0.0.1@example.org", ""):
            for path in ("/", "/catalogue"):
                response = preview.get(path, Host=host)
                assert (response.status, b"Ant" in response.body) == (403, False)
        assert preview.get("/catalogue", Sec_Fetch_Site="cross-site").status == 403
        page = preview.get("/", Sec_Fetch_Site="cross-site")
        assert page.status == 200
        assert "default-src 'self'" in page.getheader("Content-Security-Policy")


def test_no_address_leads_to_a_file(game):
    paths = ["/game.yaml", "/../server.py", "/%2e%2e/server.py", "/page/main.js", "/picture/"]
    paths += [f"/{game.folder}/cards.csv", "/picture/../cards.csv", "/overlay?piece=../game.yaml"]
    with watching() as preview:
        assert {path: preview.get(path).status for path in paths} == dict.fromkeys(paths, 404)
        assert preview.json("/catalogue?lang=../cards")["language"] == "en"


@pytest.mark.parametrize("path", ["/status?since=x", "/overlay?side=-1"])
def test_a_bad_number_is_refused(game, path):
    with watching() as preview:
        assert preview.get(path).status == 400


def test_a_port_in_use_is_explained(game):
    with watching() as preview:
        told = game.errors("watch", "--port", preview.server.server_address[1])
    assert "cannot serve the preview on port" in told
    assert "--port" in told


def test_a_tts_folder_without_install_is_refused(game):
    result = game.run("watch", "--tts-dir", "tts")
    assert (result.exit_code, "add --install" in result.stderr) == (2, True)


def test_boxes_name_their_present_lines_and_follow_groups_and_turns(game):
    layers = """ layers:
      - box: [10, 40, 40, 20]
        size: [20, 10]
        group:
          - {rect: [0, 0, 10, 5], fill: black}
      - {rect: [10, 70, 20, 10], fill: black, rotate: 90}"""
    game.game(GAME.replace(" layers:", layers))
    with watching() as preview:
        preview.after(game.game, "# One line more.\n" + GAME.lstrip().replace(" layers:", layers))
        found = preview.json("/overlay?piece=cards/ant&side=0")["layers"]

    assert [(one["kind"], one["depth"], one["source"], one["corners"][::2]) for one in found] == [
        ("group", 0, "game.yaml:10", [[10, 40], [50, 60]]),
        ("shape", 1, "game.yaml:13", [[10, 40], [30, 50]]),
        ("shape", 0, "game.yaml:14", [[25, 65], [15, 85]]),
        ("text", 0, "game.yaml:15", [[5, 6], [55, 18]]),
    ]


def test_the_large_picture_can_have_its_bleed(game):
    with watching() as preview:
        key = preview.entries()["cards/ant"]["sides"][0]["picture"]
        with Image.open(io.BytesIO(preview.get(f"/picture/{key}?large=1&bleed=3").body)) as image:
            assert image.size == (66 * 20, 96 * 20)


def test_the_rulebook_is_typeset_on_request_from_the_latest_rules(game):
    game.game(GAME + "rulebook: rules.md\n")
    game.write("rules.md", "Old rule.")
    with watching(dpi=20) as preview:
        assert preview.json("/catalogue")["hasRulebook"]
        preview.after(game.write, "rules.md", "New rule.")
        with pypdfium2.PdfDocument(preview.get("/rulebook.pdf").body) as pdf:
            assert "New rule." in "".join(page.get_textpage().get_text_range() for page in pdf)

        preview.after(game.write, "rules.md", "![](@wasp)")
        refusal = preview.get("/rulebook.pdf").body.decode()

    assert 'there is no piece "wasp"' in refusal
    assert "rules.md:1" in refusal
