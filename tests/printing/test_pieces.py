"""Tiles, boards, dice, standees and solids on paper."""

import itertools
import math
import random
import re

import pytest
from PIL import Image, ImageChops, ImageDraw
from printed import print_pdf

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import moved
from tts_builder.geometry.shapes import polygon_shape
from tts_builder.printing.nesting import nest

DUPLEX = ("--duplex", "--tile-backs", "duplex")
BARE = ("--marks", "none", "--bleed", "0")
WEDGE = "[[0, 0], [50, 0], [90, 60], [0, 60]]"
PYRAMID = "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 0.2 1 0.2\nf 1 4 2\nf 2 4 3\nf 3 4 1\nf 1 2 3\n"


def game(project, component):
    project.game(f"""
        layouts:
          red: {{background: '#f00', layers: []}}
          blue: {{background: '#00f', layers: []}}
          named: {{layers: [{{text: "{{{{ word }}}}", size: 3}}]}}
          halves: {{background: '#f00', layers: [{{rect: [0, 0, 100%, 50%], fill: '#00f'}}]}}
        components:
          things: {component}
    """)


def test_a_polygon_has_its_outline_a_cut_line_and_a_back_that_matches(project):
    game(project, f"{{kind: tile, face: red, back: blue, outline: {WEDGE}, items: [{{name: A}}]}}")
    bare = print_pdf(project, *DUPLEX, *BARE)
    flipped = bare.mask("B", 1).transpose(Image.Transpose.FLIP_LEFT_RIGHT)

    assert bare.area("R") == pytest.approx(70 * 60, rel=0.02)
    assert ImageChops.difference(bare.mask("R"), flipped).histogram()[255] / 16 < 80
    left, top, _, _ = bare.box("R")
    marked = print_pdf(project)
    row = [marked.letter(left + step / 20, top + 30, 0, 20) for step in range(-40, 12)]
    assert re.fullmatch(r"\.+R+\.*K+\.*R+", "".join(row).replace("Y", ""))


def test_a_round_picture_bleeds_all_round(project):
    disc = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(disc).ellipse((0, 0, 199, 199), "red")
    disc.save(project.folder / "disc.png")
    game(project, "{kind: token, face: disc.png, size: [40, 40], items: [{name: A}]}")

    pdf = print_pdf(project, "--marks", "none", "--bleed", "2")
    assert pdf.area("R") == pytest.approx(math.pi * 22**2, rel=0.04)


def test_the_bleed_of_a_notched_outline_has_no_gap(project):
    comb = [(0, 0), (18, 0), (18, 20), (20, 20), (20, 0), (40, 0), (40, 30), (0, 30)]
    outline = [list(corner) for corner in comb]
    game(project, f"{{kind: token, face: red, outline: {outline}, items: [{{name: A}}]}}")

    pdf = print_pdf(project, "--marks", "none", "--bleed", "3")

    left, top, right, bottom = pdf.box("R")
    assert (right - left, bottom - top) == pytest.approx((46, 36), abs=0.6)
    assert {pdf.letter(left + 22, top + down) for down in range(1, 35)} == {"R"}


def test_triangles_nest_to_save_paper(project):
    outline = "[[0, 0], [90, 0], [0, 85]]"
    game(project, f"{{kind: tile, face: red, outline: {outline}, items: [{{name: A, count: 10}}]}}")
    pdf = print_pdf(project, *BARE)

    assert len(pdf) == 1  # Their boxes would fit six to a sheet.
    assert pdf.area("R") == pytest.approx(10 * 90 * 85 / 2, rel=0.03)


@pytest.mark.parametrize("seed", range(6))
def test_nested_outlines_never_overlap_or_leave_the_room(seed):
    dice, outlines, room = random.Random(seed), [], Box(5, 8, 150, 190)
    for _ in range(5):
        size, corners = dice.uniform(8, 60), dice.randint(3, 8)
        rays = [(math.tau * n / corners, size * dice.uniform(0.4, 1)) for n in range(corners)]
        points = tuple((far * math.cos(way), far * math.sin(way)) for way, far in rays)
        outlines += [polygon_shape(points, 0).points] * dice.randint(1, 14)
    sheets = {}
    for outline, (sheet, matrix) in zip(outlines, nest(outlines, room), strict=True):
        points = moved(outline, matrix)
        assert all(4.999 < x < 155.001 and 7.999 < y < 198.001 for x, y in points)
        shape = Image.new("1", (640, 800))
        ImageDraw.Draw(shape).polygon([(4 * x, 4 * y) for x, y in points], 1, outline=0, width=2)
        taken = sheets.get(sheet, Image.new("1", shape.size))
        assert not ImageChops.logical_and(taken, shape).getbbox()
        sheets[sheet] = ImageChops.logical_or(taken, shape)


def test_a_large_board_is_split_into_labelled_parts_that_overlap(project):
    game(project, "{kind: board, face: halves, size: [340, 480], items: [{name: Map}]}")
    pdf = print_pdf(project, "--bleed", "0")

    assert len(pdf) == 4
    assert re.findall(r"Map: part (\d) of 4, joins part (\d)", pdf.text(0)) in (
        [("1", "2"), ("1", "3")],
        [("1", "3"), ("1", "2")],
    )
    left, top, right, bottom = pdf.box("B", 0)
    assert (right - left, bottom - top) == pytest.approx((177, 240), abs=0.6)
    assert pdf.box("R", 0)[3] == pytest.approx(bottom + 7, abs=0.6)


def test_the_back_of_a_part_is_the_part_that_lies_behind_it(project):
    project.stripes("back.png", "GY", (340, 200))
    game(project, "{kind: board, face: red, back: back.png, size: [340, 200], items: [{name: M}]}")
    pdf = print_pdf(project, *DUPLEX)

    assert [pdf.letter(105, 100, page) for page in range(len(pdf))] == list("RYRG")


def test_a_board_of_absurd_size_is_an_error(project):
    game(project, "{kind: board, face: red, size: [9000, 9000], items: [{name: Map}]}")
    written = (project.folder / "game.yaml").read_text("utf-8")
    project.write("game.yaml", written + "\ntable: {scale: 0.2}\n")  # A table that holds it.

    assert "would take more than 400 sheets" in project.errors("print", "--out", "a.pdf")


def test_each_die_gets_six_stickers(project):
    sides = ", ".join(f"{{word: side{n}}}" for n in range(6))
    game(project, f"{{kind: die, face: named, sides: [{sides}], items: [{{name: A, count: 2}}]}}")
    text = print_pdf(project).text()

    assert sorted(re.findall(r"side(\d)", text)) == sorted("012345" * 2)
    assert "stickers" in text


def test_a_standee_folds_over_its_head(project):
    game(project, "{kind: standee, face: halves, size: [30, 40], items: [{name: A}]}")
    pdf = print_pdf(project, *BARE)

    left, top, _, bottom = pdf.box("R")
    assert bottom - top == pytest.approx(80, abs=1.5)
    assert [pdf.letter(left + 15, top + y) for y in (10, 30, 50, 70)] == list("RBBR")


def test_solids_get_counters_and_what_cannot_be_printed_is_named(project):
    project.write("a.obj", PYRAMID)
    project.game("""
        components:
          cubes: {kind: piece, color: '#f00', size: [20, 20], items: [{name: A, count: 3}]}
          tents: {kind: model, file: a.obj, color: '#00f', size: [30, 30], items: [{name: B}]}
          d6: {kind: stock, stock: d6, items: [{name: C}]}
    """)
    pdf = print_pdf(project, *DUPLEX, *BARE)

    assert pdf.area("R", 0) == pytest.approx(3 * 400, rel=0.2)
    assert [pdf.area("B", page) for page in (0, 1)] == pytest.approx([450, 450], rel=0.08)
    assert "Flat counters stand for cubes and tents" in pdf.stderr
    assert "Left out: d6" in pdf.stderr
    assert "nothing can be printed of d6" in project.errors(
        "print", "--out", "a.pdf", "--only", "d6"
    )


def test_a_models_counter_shows_the_texture_on_its_top(project):
    points = list(itertools.product((0, 1), repeat=2))
    lines = [f"v {x} 0 {z}\nvt {x} {1 - z}\n" for x, z in points]
    project.write("a.obj", "".join(lines) + "f 1/1 2/2 4/4 3/3\n")
    game(project, "{kind: model, file: a.obj, face: halves, size: [40, 40], items: [{name: B}]}")
    pdf = print_pdf(project, *BARE)

    assert pdf.middle("R")[1] - pdf.middle("B")[1] == pytest.approx(20, abs=0.5)


@pytest.mark.parametrize(("flags", "copies"), [((), 45), (("--endless", "7"), 7)])
def test_an_endless_supply_gets_enough_copies(project, flags, copies):
    game(project, "{kind: token, face: named, supply: endless, items: [{name: A, word: coin}]}")
    project.write(
        "game.yaml", (project.folder / "game.yaml").read_text("utf-8") + "players: [2, 3]\n"
    )
    pdf = print_pdf(project, *flags)

    assert pdf.text().count("coin") == copies
    assert f"{copies} of things" in pdf.stderr
