"""Reef's pieces, as the built save holds them."""

import json
import re
import shutil
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from support import card_image, pieces_in, run_cli

from tts_builder.saves.urls import local_path
from tts_builder.simulator.picture.drawing import draw_table
from tts_builder.simulator.picture.obj import read_obj
from tts_builder.simulator.picture.space import cross, dot, minus

ROOT = Path(__file__).parents[2]
GAME = ROOT / "cards_yaml" / "reef"
INKS = {
    "yellow": (0xF5, 0xD5, 0x47),
    "blue": (0x4F, 0xB3, 0xD9),
    "orange": (0xD4, 0x55, 0x2A),
    "purple": (0x46, 0x28, 0x7D),
}
BY_INITIAL = {color[0].upper(): color for color in INKS}
UNITS_PER_MM = 2 / 25.4


@pytest.fixture(scope="module")
def components():
    listing = json.loads(run_cli("list", GAME, "--json").stdout)
    return {component["name"]: component["items"] for component in listing["components"]}


@pytest.fixture(scope="module")
def cards(components):
    return {card["id"]: card["fields"] for card in components["cards"]}


@pytest.fixture(scope="module")
def save(built):
    return json.loads(built(str(GAME)).read_bytes())


@pytest.fixture(scope="module")
def pieces(save):
    return {piece["Memo"]: piece for piece in pieces_in(save)}


def stacks(card):
    """The colour and least height of each stack that a pattern asks for."""
    found = re.findall(r"([YBOP])(\d?)", card["pattern"])
    return [(BY_INITIAL[initial], int(height or 1)) for initial, height in found]


def coral_in(image):
    """The colour of which an image shows most, or None if it shows hardly any."""
    seen = Counter()
    for count, pixel in image.getcolors(10**6):
        for color, ink in INKS.items():
            if sum(abs(a - b) for a, b in zip(ink, pixel, strict=True)) < 40:
                seen[color] += count
    enough = image.width * image.height / 50
    return next((color for color, count in seen.most_common(1) if count > enough), None)


def part(face, x_mm, y_mm, side_mm):
    edges = x_mm - side_mm / 2, y_mm - side_mm / 2, x_mm + side_mm / 2, y_mm + side_mm / 2
    return face.crop([round(edge * face.width / 63.5) for edge in edges])


def test_the_box_holds_what_the_rules_need(components):
    counts = {name: [item["count"] for item in items] for name, items in components.items()}

    assert counts == {
        "cards": [1] * 60,
        "coral": [28] * 4,
        "player_boards": [1] * 4,
        "main_board": [1],
        "points": [1] * 5,
        "player_aids": [4, 4],
    }


def test_the_colours_are_equally_frequent_in_both_halves_of_the_cards(cards):
    given = Counter(card[half] for card in cards.values() for half in ("first", "second"))
    asked = Counter(stack for card in cards.values() for stack in stacks(card))

    assert given == dict.fromkeys(INKS, 30)
    for height in (1, 2, 3, 4):
        assert len({asked[color, height] for color in INKS}) == 1


def test_no_two_patterns_are_alike_and_one_that_needs_more_coral_pays_more(cards):
    ranks = sorted((sum(h for _, h in stacks(card)), card["points"]) for card in cards.values())

    assert len({card["pattern"] for card in cards.values()}) == 60
    assert all(a[1] < b[1] for a, b in combinations(ranks, 2) if a[0] < b[0])


@pytest.mark.parametrize(
    "creature", ["clownfish", "moorish_idol", "jellyfish", "octopus", "turtle", "whale_shark"]
)
def test_a_card_shows_the_coral_and_the_pattern_of_its_row(cards, pieces, creature):
    card = cards[f"{creature}_orange"]
    face = card_image(pieces[f"cards/{creature}_orange"])
    rows = [row.split() for row in card["pattern"].split("/")]
    side = min(19, 40 / len(rows[0]), 31 / len(rows)) * 37.5 / 40
    xs = [22.75 + side * (column - (len(rows[0]) - 1) / 2) for column in range(len(rows[0]))]
    ys = [64.5 + side * (row - (len(rows) - 1) / 2) for row in range(len(rows))]

    assert [coral_in(part(face, 12, y, 12)) for y in (12, 26)] == [card["first"], card["second"]]
    assert [[coral_in(part(face, x, y, side)) for x in xs] for y in ys] == [
        [BY_INITIAL.get(cell[0]) for cell in row] for row in rows
    ]


def test_every_card_says_what_it_gives_and_that_it_is_a_stand_in(pieces):
    tooltips = {key: p["Description"] for key, p in pieces.items() if key.startswith("cards/")}

    assert tooltips["cards/octopus_yellow"].splitlines()[:2] == [
        "Gain: Purple coral, Orange coral",
        "Points for each match: 5",
    ]
    assert sum(text.endswith("stand-in card") for text in tooltips.values()) == 60


def test_a_card_of_ones_own_can_drop_the_mark(project):
    shutil.copytree(GAME, project.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("lang"))
    shutil.copytree(ROOT / "art" / "reef", project.folder, dirs_exist_ok=True)
    header, first, *others = (GAME / "cards.csv").read_text("utf-8").splitlines()
    project.write("cards.csv", "\n".join([f"{header},stand_in", f"{first},no", *others]))

    cards = project.load().game.components["cards"].items

    assert ["stand-in" in card.tooltip for card in cards] == [False] + [True] * 59


def mesh_of(piece):
    return read_obj(local_path(piece["CustomMesh"]["MeshURL"]).read_bytes())


@pytest.mark.parametrize("color", INKS)
def test_coral_is_a_closed_solid_with_flat_ends_that_fits_a_space(pieces, color):
    mesh = mesh_of(pieces[f"coral/{color}"])
    triangles = [[mesh.points[point] for point, _ in triangle] for triangle in mesh.triangles]
    edges = Counter((corners[i - 1], corners[i]) for corners in triangles for i in range(3))
    low, high = mesh.bounds
    width, height, depth = (length / UNITS_PER_MM for length in minus(high, low))

    def level_mm2(y):
        level = [(a, b, c) for a, b, c in triangles if a[1] == b[1] == c[1] == y]
        return sum(cross(minus(b, a), minus(c, a))[1] for a, b, c in level) / 2 / UNITS_PER_MM**2

    assert all(edges[b, a] == count for (a, b), count in edges.items())
    assert sum(dot(a, cross(b, c)) for a, b, c in triangles) > 0  # Not inside out.
    assert level_mm2(high[1]) > 300 and level_mm2(low[1]) < -200
    assert max(width, depth) < 32 and height == pytest.approx(12, abs=0.1)


def test_each_coral_has_its_own_colour_and_shape_on_the_table(pieces):
    def from_above(piece):
        table = {"ObjectStates": [piece]}
        return draw_table(table, lambda url: local_path(url).read_bytes(), width_px=80)

    corals = [pieces[f"coral/{color}"] for color in INKS]

    assert [coral_in(from_above(piece)) for piece in corals] == list(INKS)
    assert len({mesh_of(piece).points for piece in corals}) == 4


def test_a_player_board_has_a_snap_point_on_each_space(pieces):
    board = pieces["player_boards/starfish"]
    mm = board["Transform"]["scaleX"] / UNITS_PER_MM
    points = [point["Position"] for point in board["AttachedSnapPoints"]]

    steps = (-54, -18, 18, 54)
    assert sorted((round(p["x"] * mm), round(p["z"] * mm)) for p in points) == [
        (x, z) for x in steps for z in steps
    ]


def test_the_notebook_has_both_rule_sets(save):
    pages = {tab["title"]: tab["body"] for tab in save["TabStates"].values()}

    assert "Turn up 4 beside it as the display" in pages["Summary rules"]
    assert "Lay 3 beside it as the display" in pages["Published rules"]
    assert "stand-ins" in pages["About this mod"]


def test_the_game_has_no_code_and_its_pictures_have_no_words():
    files = [path for folder in (GAME, ROOT / "art" / "reef") for path in folder.rglob("*.*")]
    drawings = "".join(path.read_text("utf-8") for path in files if path.suffix == ".svg")
    texts = re.findall(r"\btext: \"(.*?)\",", (GAME / "layouts.yaml").read_text("utf-8"))

    assert not {path.suffix for path in files} & {".py", ".lua"}
    assert "<path" in drawings and "<text" not in drawings
    assert texts and all(re.fullmatch(r"\{\{.*\}\}", text) for text in texts)
