"""The tuck box."""

import pyclipper
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some
from printed import Printed, deck

from tts_builder.geometry.polygons import signed_area
from tts_builder.printing.box_net import Inside, net_of


def box(project, count, *flags):
    project.image("back.png", "B", (635, 889))
    deck(
        project,
        "[{rect: full, fill: red}]",
        f"[{{name: A, count: {count}}}]",
        more=", back: back.png",
    )
    result = project.run("box", "--out", project.out / "box.pdf", *flags)
    assert result.exit_code == 0, result.stderr
    return Printed(project.out / "box.pdf", result.stderr)


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ((), (65, 90.4, 17.5)),
        (("--thickness", "0.4", "--slack", "1"), (64.5, 89.9, 21)),
        (("--sleeved", "--paper", "a3"), (68, 93.4, 32.5)),
    ],
)
def test_the_box_fits_the_deck_and_its_stock(project, flags, size):
    pdf = box(project, 50, *flags)

    width, height, depth = size
    left, top, right, bottom = pdf.box("R")
    assert (right - left, bottom - top) == pytest.approx((width, height), abs=0.6)
    # The ground is the front's blue. It runs 2 mm past a side, the front and another side.
    assert left - pdf.box("B")[0] == pytest.approx(2 + 2 * depth + width, abs=0.6)
    assert pdf.text().count("glue\r") + pdf.text().count("glue ") >= 2


def test_a_large_box_comes_in_two_parts_and_a_huge_one_is_refused(project):
    pdf = box(project, 200)

    assert (len(pdf), pdf.box("R", 0), "part 2 of 2" in pdf.text(1)) == (2, None, True)
    project.edit("game.yaml", "200", "900")
    assert "does not fit this paper" in project.errors("box", "--out", "a.pdf")


def test_the_art_can_be_chosen(project):
    project.image("front.png", "G")

    pdf = box(project, 20, "--front", "front.png")

    assert (pdf.area("G") > 5000, pdf.area("B") > 5000, pdf.area("R")) == (True, True, 0)


def test_only_cards_go_in(project):
    project.game("components: {cube: {kind: piece}}")

    assert "a tuck box holds cards" in project.errors("box", "--out", "a.pdf")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(some.floats(20, 130), some.floats(20, 180), some.floats(6, 120))
def test_a_net_is_one_piece_whose_flaps_never_overlap(width, height, depth):
    net = net_of(Inside(width, height, depth), ("front", "back"))

    assert len(pyclipper.SimplifyPolygon(pyclipper.scale_to_clipper(net.outline, 1000))) == 1
    panels = (*net.walls.values(), *net.sides, net.lid, net.bottom)
    assert signed_area(net.outline) > sum(one.width * one.height for one in panels)
