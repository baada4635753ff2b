"""Where cards lie on the paper, and how their cuts are marked."""

import pytest
from printed import deck, print_pdf

RED = "[{rect: full, fill: '#f00'}]"
BARE = ("--marks", "none", "--bleed", "0")


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_a_poker_card_has_its_true_size_and_nine_fit(project, paper, size):
    deck(project, RED, "[{name: A, count: 10}]")
    pdf = print_pdf(project, "--paper", paper, *BARE)

    assert (len(pdf), pdf.size()) == (2, size)
    assert pdf.area("R", 0) == pytest.approx(9 * 63.5 * 88.9, rel=0.01)
    left, top, right, bottom = pdf.box("R", 1, px_per_mm=20)
    assert (right - left, bottom - top) == pytest.approx((63.5, 88.9), abs=0.1)


def test_the_ruler_is_true_and_viewers_are_asked_not_to_scale(project):
    deck(project, RED)
    pdf = print_pdf(project, *BARE)

    foot = pdf.picture(0, 10).crop((0, 2910, 565, 2930)).convert("L").point(lambda v: v < 128)
    left, _, right, _ = foot.getbbox()
    assert (right - left) / 10 == pytest.approx(50.15, abs=0.15)
    assert "50 mm at 100% scale" in pdf.text()
    with pdf.objects() as objects:
        assert objects.Root.ViewerPreferences.PrintScaling == "/None"


def test_any_paper_size_can_be_given(project):
    deck(project, RED, "[{name: A, count: 18}]")
    pdf = print_pdf(project, "--paper", "18x12in")

    assert (len(pdf), pdf.size()) == (1, (457.2, 304.8))


def test_with_bleed_fewer_cards_fit_and_they_are_turned_rather_than_scaled(project):
    deck(project, RED, "[{name: A, count: 16}]")
    pdf = print_pdf(project, "--bleed", "3", "--marks", "none")

    left, top, right, bottom = pdf.box("R")
    assert len(pdf) == 2
    assert (right - left, bottom - top) == pytest.approx((2 * 94.9, 4 * 69.5), abs=0.5)


def test_a_gap_is_bare_paper(project):
    deck(project, RED, "[{name: A, count: 2}]")
    pdf = print_pdf(project, "--gap", "4", "--marks", "none")

    left, top, _, _ = pdf.box("R")
    assert [pdf.letter(left + x, top + 40) for x in (63, 64, 67, 68)] == list("R..R")


def test_abutting_cards_bleed_outwards_but_not_into_each_other(project):
    layers = "[{rect: {inset: -5}, fill: '{{ hue }}'}]"
    deck(project, layers, "[{name: A, hue: '#f00'}, {name: B, hue: '#00f'}]")
    pdf = print_pdf(project, "--marks", "none")

    assert pdf.box("R") == pytest.approx((7.75, 13.15, 73.25, 106.05), abs=0.3)
    assert pdf.box("B") == pytest.approx((73.25, 13.15, 138.75, 106.05), abs=0.3)


@pytest.mark.parametrize(
    ("marks", "inner_corner", "edge", "margin"),
    [
        ("corners", True, False, True),
        ("lines", True, True, True),
        ("margin", False, False, True),
        ("none", False, False, False),
    ],
)
def test_marks_show_on_black_cards_where_they_are_asked_for(
    project, marks, inner_corner, edge, margin
):
    deck(project, "[{rect: full, fill: black}]", "[{name: A, count: 9}]")
    pdf = print_pdf(project, "--marks", marks)

    def is_marked(y):
        levels = [pdf.pixel(73.25 + step / 10, y, 0, 10)[0] for step in range(-5, 6)]
        return max(levels) - min(levels) > 100

    assert [is_marked(y) for y in (105.05, 150, 9)] == [inner_corner, edge, margin]


def test_a_proof_shows_the_cut_and_the_safe_zone(project):
    deck(project, "[]")
    pdf = print_pdf(project, "--proof", "--marks", "none")

    cut, safe = (pdf.box(color, 0, 10) for color in ((255, 0, 200), (0, 190, 255)))
    assert cut == pytest.approx((9.75, 15.15, 73.25, 104.05), abs=0.25)
    assert safe == pytest.approx((12.75, 18.15, 70.25, 101.05), abs=0.25)

    project.edit("game.yaml", "layouts:", "preflight: {safe_zone: 5mm}\nlayouts:")
    safe = print_pdf(project, "--proof", "--marks", "none").box((0, 190, 255), 0, 10)
    assert safe == pytest.approx((14.75, 20.15, 68.25, 99.05), abs=0.25)


def test_a_card_larger_than_the_paper_is_an_error_that_keeps_the_old_pdf(project):
    deck(project, RED)
    before = print_pdf(project).path.read_bytes()
    deck(project, RED, size="[200, 300]")

    said = project.errors("print", "--out", project.out / "game.pdf")

    assert '"cards/a" is 200 x 300 mm: too large for paper of 210 x 297 mm' in said
    assert "game.yaml:6" in said
    assert [path.read_bytes() for path in project.out.iterdir()] == [before]
