"""A dragged box goes into its own line, and nothing else is ever written."""

import json
import os
import sys
from types import SimpleNamespace

import pytest
from watching import GAME, watching

from tts_builder.diagnostics import Report
from tts_builder.geometry.boxes import Box
from tts_builder.layout.composer import Composer
from tts_builder.load import load_project
from tts_builder.preview.editing import BoxEditor, EditRefusedError
from tts_builder.preview.overlay import overlay
from tts_builder.source.locating import find_source

HEAD = "format: 1\nname: Pröbe 🎲\ncomponents: {c: {face: f, items: [{id: a, n: 2}]}}\n"
HEAD += "layouts:\n  f:\n    size: [50, 100]\n    layers:\n"
MOVE, GROW, PULL = Box(2, 0, 0, 0), Box(0, 0, 2, 1), Box(-1, -2, 1, 2)


def opened(project, layers, encode=str.encode):
    path = project.write("game.yaml", encode(HEAD + layers))
    editor = BoxEditor(find_source("."))

    def look():
        loaded = load_project(".", Report(), draft=True)
        item = next(loaded.game.items())
        drawing = Composer(loaded.game, loaded.files, Report(), draft=True).compose(item.face)
        return overlay(drawing, item.shape, 3, lambda layer: editor.offer(loaded, layer))["layers"]

    return SimpleNamespace(path=project.folder / path, editor=editor, look=look)


@pytest.mark.parametrize(
    ("layer", "change", "old", "new"),
    [
        ("{text: é🎲, box: [5,6 , 20.0, 10]}  # mine", MOVE, "[5,", "[7,"),
        (
            "{rect: [1cm, '0.5in', 50%, 72pt]}",
            PULL,
            "1cm, '0.5in', 50%, 72",
            "0.9cm, '0.4213in', 52%, 77.67",
        ),
        ("{rect: [20, 10]}", MOVE, "[20", "[2, 0, 20"),
        ("{rect: full}", MOVE, "full", "[2, 0, 100%, 100%]"),
        (
            "{rect: {center: [50%, 20], size: 10}}",
            GROW,
            "50%, 20], size: 10",
            "52%, 20.5], size: [12, 11]",
        ),
        ("{ellipse: {inset: 4}}", MOVE, "4}", "4, center: [27, 50%]}"),
        (
            "{rect: {right: 4, bottom: 4, size: [10, 6]}}",
            GROW,
            "4, bottom: 4, size: [10, 6",
            "2, bottom: 3, size: [12, 7",
        ),
        (
            "{rect: {left: 4, right: 4, height: 9}}",
            PULL,
            "4, right: 4, height: 9",
            "3, top: -2, right: 4, height: 11",
        ),
        ("{rect: {right: 4, width: 5}}", PULL, "4, width: 5", "4, top: -2, height: 102, width: 6"),
        ("{polygon: [[0, 0], [10, 0], [5, 8]]}", GROW, "10, 0], [5, 8", "12, 0], [6, 9"),
        ("text: Hi  # why\n        align: left", GROW, "why", "why\n        box: [52, 101]"),
        ("text: |\n          Hi", MOVE, "text", "box: [2, 0, 100%, 100%]\n        text"),
        ("rect:\n        - 20 # w\n        - 10", MOVE, "- 20", "- 2\n        - 0\n        - 20"),
        ("{rect: &unused [&x 1, 2, 3, 4], rotate: 30}", MOVE, "&x 1", "&x 3"),
        ("{rect: [1, 2, 3, 4], repeat: 2, step: [9, 0]}", MOVE, "[1,", "[3,"),
        (
            "{box: [0, 0, 40, 20], size: [20, 10], group: [{rect: [10%, 0, 5, 5]}]}",
            MOVE,
            "10%",
            "20%",
        ),
        ("{row: [{rect: [5, 5]}, {rect: [7, 7]}], valign: top}", MOVE, "[7, 7]", "[2, 0, 7, 7]"),
    ],
)
def test_a_box_keeps_its_form_and_comes_to_lie_where_it_was_dragged(
    project, layer, change, old, new
):
    game = opened(project, f"      - {layer}\n")
    before = game.look()[-1]
    game.editor.drag(before["grip"], change)

    assert game.path.read_text("utf-8") == f"{HEAD}      - {layer.replace(old, new)}\n"
    wanted = [mm + more for mm, more in zip(before["box"], change, strict=True)]
    assert game.look()[-1]["box"] == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").replace("\r\n", "\n", 1).encode("utf-8-sig"),
        lambda text: text.rstrip().encode("utf-16"),
    ],
    ids=["mixed line ends and a mark", "utf-16 without a last line end"],
)
def test_every_other_byte_stays_and_undo_restores_all(project, encode):
    layers = "      - {rect: [5, 6, 20, 10]}\t# ✓ \n"
    game = opened(project, layers, encode)
    game.path.chmod(0o600)
    game.editor.drag(game.look()[0]["grip"], MOVE)
    assert game.path.read_bytes() == (dragged := encode(HEAD + layers.replace("[5", "[7")))
    game.editor.undo()
    assert game.path.read_bytes() == encode(HEAD + layers)
    game.editor.redo()
    assert game.path.read_bytes() == dragged
    assert sys.platform == "win32" or game.path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("layers", "reason"),
    [
        (['{rect: [1, "{{ n }}", 3, 4]}'], 'template "{{ n }}"'),
        (["{rect: &b [1, 2, 3, 4]}", "{ellipse: *b}"], "alias *b"),
        (["{rect: [&x 1, 2, 3, 4]}", "{rect: [*x, 9, 3, 4]}"], "alias *x"),
        (["&t {text: A, box: [1, 2, 30, 9]}", "{<<: *t, text: B}"], "alias"),
        (["{path: M0 0L5 5}"], "into a group"),
    ],
)
def test_a_template_or_an_alias_says_why_it_cannot_be_dragged(project, layers, reason):
    found = opened(project, "".join(f"      - {layer}\n" for layer in layers)).look()
    assert [(reason in one["fixed"], "grip" in one) for one in found] == [(True, False)] * len(
        layers
    )


def test_drags_may_run_ahead_of_the_page_but_never_over_an_edit(project):
    game = opened(project, "      - {rect: [5, 6, 20, 10]}\n      - {rect: [1, 1, 2, 2]}\n")
    first, second = (layer["grip"] for layer in game.look())
    game.editor.drag(first, MOVE)
    game.editor.drag(first, MOVE._replace(left=3))
    game.editor.drag(second, MOVE)
    text = game.path.read_text("utf-8")
    assert text.endswith("[8, 6, 20, 10]}\n      - {rect: [3, 1, 2, 2]}\n")

    stats = game.path.stat()
    game.path.write_text(edited := text.replace("20, 10", "21, 10"), "utf-8")
    os.utime(game.path, ns=(stats.st_atime_ns, stats.st_mtime_ns))
    for write in (lambda: game.editor.drag(second, GROW), game.editor.undo):
        with pytest.raises(EditRefusedError, match="edited meanwhile"):
            write()
    assert game.path.read_text("utf-8") == edited


def test_only_the_page_writes_and_only_in_the_games_folder(game, tmp_path_factory):
    shared = tmp_path_factory.mktemp("shared") / "parts.yaml"
    shared.write_text("layouts: {part: {layers: [{rect: [1, 1, 5, 5]}]}}\n")
    text = GAME.replace(" layers:", " layers:\n      - {use: part}")
    game.game(f"include: [{json.dumps(str(shared))}]{text}")
    before = (game.folder / "game.yaml").read_bytes()
    with watching(allow=(shared.parent,)) as preview:
        _, outside, own = preview.json("/overlay?piece=cards/ant")["layers"]
        assert "outside this game's folder" in outside["fixed"]
        drag = {"grip": own["grip"], "left": 1}
        for headers in (
            {"Preview_Token": None},
            {"Preview_Token": "guessed"},
            {"Origin": None},
            {"Origin": "http://localhost:1"},
            {"Sec_Fetch_Site": "same-site"},
        ):
            assert preview.post("/drag", drag, **headers).status == 403
        assert preview.get(f"/drag?grip={own['grip']}&left=1").status == 404
        assert preview.post("/drag", {**drag, "grip": "game.yaml"}).status == 409
        assert preview.post("/drag", {**drag, "width": -99}).status == 409
        assert preview.post("/drag", {**drag, "left": [1]}).status == 400
        assert (game.folder / "game.yaml").read_bytes() == before

        assert preview.post("/drag", drag).status == 200
    assert (game.folder / "game.yaml").read_bytes() == before.replace(b"[5, 6", b"[6, 6")
