"""A stranger's project reads nothing outside itself, and cannot keep the machine busy."""

import itertools
import json
import sys
from types import SimpleNamespace

import pytest
from support import open_url

from tts_builder.diagnostics import InputError
from tts_builder.diagnostics.budget import check_budget, current
from tts_builder.render import painter
from tts_builder.saves.urls import local_url, urls_in
from tts_builder.simulator.assets import LocalAssets
from tts_builder.templating import sandbox

BASE = """
    format: 1
    name: Base
    icons: {star: star.png}
    layouts: {card: {layers: [{image: "art/{{ art }}.png"}, {text: "{{ name }}"}]}}
    components: {cards: {face: card, items: [{name: A, art: a}, {name: B, art: b, count: 0}]}}
"""


@pytest.fixture
def heir(project):
    project.write("../base/game.yaml", BASE)
    project.write("../base/lang/de.yaml", "name: Basis")
    project.write("../base/notes.txt", "Private.")
    project.write("../base/notes.csv", "name,count\nPrivate,1")
    for name in ("star", "art/a", "art/b", "art/private"):
        project.image(f"../base/{name}.png", "R")
    return project


def test_an_heir_has_all_that_the_game_beside_it_uses(heir):
    items = "[{id: b, count: 1, name: '{star}'}, {name: C, art: a, count: 1}]"
    heir.game(f"extends: ../base\ncomponents: {{cards: {{items: {items}}}}}")

    assert heir.build("--dpi", 20, "--lang", "de")["SaveName"]


@pytest.mark.parametrize(
    "wish",
    [
        "notebook: {a: {file: notes.txt}}",
        "notebook: {a: {file: ../base/notes.txt}}",
        "components: {more: {kind: card, face: art/private.png}}",
        "components: {more: {kind: card, face: star.png, data: notes.csv}}",
        "components: {more: {kind: card, scans: art, items: [Private]}}",
        "components: {cards: {items: [{id: a, art: private}]}}",
    ],
)
def test_an_heir_has_nothing_else_of_that_folder_unless_allowed(heir, wish):
    heir.game(f"extends: ../base\n{wish}")

    assert "does not use it" in heir.errors()
    heir.build("--dpi", 20, "--allow", "../base")


def test_a_language_cannot_swap_in_a_private_picture(heir):
    heir.game("extends: ../base\ncomponents: {cards: {items: [{id: a, name: '{star}'}]}}")
    heir.write("lang/de.yaml", "art: {star.png: art/private.png}")

    assert "does not use it" in heir.errors("build", "--lang", "de", "--dpi", 20)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_pictures_of_a_build_show_no_file_that_a_url_in_it_names(project):
    private = project.image("../private.png", "R")
    project.image("a.png", "G")
    project.game("components: {a: {face: a.png}}")
    project.build("--dpi", 20)
    (project.out / "assets/link.png").symlink_to(private)

    read = LocalAssets(project.out / "assets")

    assert [read(url) for url in (local_url(private), "https://example.org/link.png")] == [None] * 2
    assert all(read(local_url(project.out / name)) for name in project.manifest["assets"])


LOOP = "{% for a in range(300) %}{% for b in range(300) %}{% endfor %}{% endfor %}"


@pytest.fixture
def impatient(monkeypatch):
    for module in ("layout.composer", "render.painter"):
        monkeypatch.setattr(f"tts_builder.{module}.FACE_SECONDS", 0.2)


@pytest.mark.parametrize("command", ["build", "print --out a.pdf", "export --out shop"])
@pytest.mark.parametrize(
    "layer",
    [
        {"rect": [0, 0, 60, "{{ 50 + n + index / 99 }}"], "fill": "red", "shadow": {"blur": 1}},
        {"text": LOOP + "{{ n }}"},
    ],
    ids=["shadows", "templates"],
)
def test_what_is_cheap_once_is_refused_when_repeated_and_told_once(
    project, impatient, layer, command
):
    items = [{"name": f"C{n}", "n": n} for n in range(30)]
    game = {"layouts": {"a": {"layers": [layer | {"repeat": 1000}]}}}
    project.write(
        "game.yaml",
        json.dumps(
            {"format": 1, "name": "T", **game, "components": {"c": {"face": "a", "items": items}}}
        ),
    )

    said = project.errors(*command.split())

    assert said.count("takes too much time or memory") in (1, 2)
    assert "TTS_BUILDER_PATIENCE" in said


def test_a_large_board_gets_more_time_than_a_card(project, monkeypatch):
    # Each pixel costs a microsecond of the budget, of which a card has five seconds.
    real = painter.Painter._paint

    def slow(self, drawing, size, *more, **named):
        current.budget.deadline -= size[0] * size[1] / 1e6
        check_budget()
        return real(self, drawing, size, *more, **named)

    monkeypatch.setattr(painter.Painter, "_paint", slow)
    project.game(
        "layouts: {a: {background: red}}\ncomponents: {b: {kind: board, face: a, size: [500, 500]}}"
    )

    save = project.build()

    assert max(open_url(url).width for url in urls_in(save) if url.endswith(".jpg")) > 2900


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "{% set l = range(40000) | list %}"
            "{% for a in range(900) %}{{ -1 in l or '' }}{% endfor %}",
            "too much",
        ),
        ("{% set l = range(40000) | list %}{{ l | select('in', l) | first }}", "too much"),
        ("{{ ([[1]] * 20000) | sum(start=[]) | first }}", "too much"),
        ("{{ name.upper }}", "needs ( )"),
    ],
)
def test_a_template_cannot_hide_its_cost_or_print_python(project, text, message):
    project.game(
        f"layouts: {{a: {{layers: [{{text: {json.dumps(text)}}}]}}}}\n"
        "components: {c: {face: a}}"
    )

    assert message in project.errors("check")


def test_a_template_within_its_steps_is_stopped_by_the_processors_time(monkeypatch):
    assert sandbox.render(LOOP, {}, None) == ""
    tick = itertools.count(1, 0.001).__next__
    monkeypatch.setattr(sandbox, "time", SimpleNamespace(monotonic=tick, thread_time=tick))

    with pytest.raises(InputError, match="asks for too much"):
        sandbox.render(LOOP, {}, None)


def test_a_misspelt_field_in_a_list_is_named(project):
    layer = '{repeat: "[name, [nmae]]", text: "{{ it }}"}'
    project.game(f"layouts: {{a: {{layers: [{layer}]}}}}\ncomponents: {{c: {{face: a}}}}")

    assert 'there is no field "nmae"' in project.errors("check")


def test_groups_within_groups_share_one_allowance_of_memory(project, monkeypatch):
    budgeted = painter.budgeted  # A card's picture at 100 dpi takes a third of a megabyte.
    monkeypatch.setattr(painter, "budgeted", lambda *given: budgeted(*given[:2], 2 * 2**20))

    def nested(depth):
        layer = "{rect: [0, 0, 63, 88], fill: red}"
        for _ in range(depth):
            layer = f"{{group: [{layer}, {{rect: [1, 1, 5, 5], fill: blue}}], opacity: 0.9}}"
        project.game(f"layouts: {{a: {{layers: [{layer}]}}}}\ncomponents: {{c: {{face: a}}}}")
        return project.run("build", "--dpi", 100)

    assert nested(2).exit_code == 0
    assert "too much time or memory" in nested(5).stderr
