"""A kit that someone with a knife and a glue stick can build."""

import pytest
from PIL import ImageStat
from printed import deck, print_pdf

KIT = """
    notebook: {rules: Roll and move.}
    layouts:
      red: {background: red}
      blue: {background: blue}
      green: {background: lime}
      yellow: {background: yellow}
    components:
      cards: {face: green, back: yellow, count: 2}
      doors: {kind: tile, face: red, back: blue, count: 2}
      dice: {kind: die, face: green, size: [24, 24], count: 2, sides: [{}, {}, {}, {}, {}, {}]}
      d20: {kind: stock, stock: d20}
"""
PLAYED = """
    players: 2-4
    layouts: {plain: {layers: [{text: "<{{ id }}>", size: 2, align: center, valign: middle}]}}
    components:
      coins: {kind: token, face: plain, items: [{id: coin, count: 8}]}
      roles: {kind: token, face: plain, combine: {a: [role], n: [1, 2, 3, 4, 5, 6]}}
      extras: {kind: token, face: plain, items: [{id: extra}]}
      later: {kind: token, face: plain, items: [{id: late, count: 4}]}
      unused: {kind: token, face: plain, items: [{id: idle}]}
      gems: {kind: token, face: plain, supply: endless, items: [{id: gem}]}
    places: {pile: {at: [0, 0], kind: spread, area: [400, 200]}}
    setup:
      options: {mode: [basic, full]}
      steps:
        - {take: 2 * players, from: coins, to: pile}
        - {take: players, from: roles, to: pile}
        - {take: players, from: later, to: pile}
        - {take: players, from: gems, to: pile}
        - {take: 1, from: extras, to: pile, if: "options.mode == 'full'"}
      buttons: {more: [{take: 1, from: later, to: pile}]}
"""


def colours(pdf):
    return ["".join(key for key in "RBGY" if pdf.area(key, n) > 50) for n in range(len(pdf))]


@pytest.mark.parametrize(
    ("flags", "pages"),
    [
        ((), ["G", "Y", "RB", "", "G", ""]),
        (("--tile-backs", "apart"), ["G", "Y", "R", "", "B", "", "G", ""]),
        (("--tile-backs", "duplex"), ["G", "Y", "R", "B", "G", ""]),
    ],
)
def test_cards_go_duplex_and_mounted_sheets_have_a_blank_reverse(project, flags, pages):
    project.game(KIT)

    pdf = print_pdf(project, "--duplex", *flags)

    assert colours(pdf) == pages
    mounted = [n for n in range(len(pdf)) if "cardboard" in pdf.text(n)]
    assert bool(mounted) == ("duplex" not in flags)
    assert all(pdf.picture(n + 1).getextrema() == ((255, 255),) * 3 for n in mounted)


def test_the_guide_names_the_right_pages_and_what_else_is_needed(project):
    project.game(KIT)

    pdf = print_pdf(project, "--duplex", "--guide")

    guide = " ".join(pdf.text(0).split())
    assert colours(pdf) == ["", "", "G", "Y", "RB", "", "G", ""]
    assert "Sheet 1 (pages 3–4) on card stock" in guide and "Sheet 3 (pages 7–8) on label" in guide
    for needed in (
        "2 blank dice of 24 mm",
        "1 sheet of cardboard",
        "D20 (use your own)",
        "The rules",
    ):
        assert needed in guide


def test_print_always_says_what_it_left_out(project):
    project.game(KIT)

    pdf = print_pdf(project, "--except", "doors")

    assert colours(pdf) == ["G", "G"]
    assert "Left out: Doors (by --except); d20 (use your own); the rules" in pdf.stderr


@pytest.mark.parametrize(
    ("flags", "coins", "extras", "gems"),
    [
        (("--players", "2"), 4, 1, 30),
        (("--option", "mode=basic"), 8, 0, 60),
        (("--players", "3", "--option", "mode=basic"), 6, 0, 45),
    ],
)
def test_only_what_a_game_surely_does_not_need_is_left_out(project, flags, coins, extras, gems):
    project.game(PLAYED)

    text = print_pdf(project, *flags).text()

    counts = [text.count(f"<{name}") for name in ("coin", "extra", "gem", "role", "late", "idle")]
    assert counts == [coins, extras, gems, 6, 4, 1]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--players", "5"), "is for 2, 3 or 4 players"),
        (("--option", "mode=ful"), 'did you mean "full"?'),
        (("--except", "coinz"), 'did you mean "coin'),
    ],
)
def test_a_game_that_cannot_be_is_refused(project, flags, message):
    project.game(PLAYED)

    assert message in project.errors("print", "--out", "a.pdf", *flags)


def board(project, left, width, more=""):
    text = (
        f"{{text: WWWWWWWWWWWW, box: [{left}, 60, {width}, 40], size: {width / 11.5}, color: red}}"
    )
    project.game(
        f"layouts: {{board: {{size: [360, 150], background: blue, layers: [{text}]}}}}\n"
        f"components: {{board: {{kind: board, face: board{more}}}}}"
    )


def test_a_seam_goes_round_the_text(project):
    board(project, 140, 80)

    pdf = print_pdf(project)

    # All of the text is on one part. The other may show its end, in the overlap.
    lengths = [max(b[2] - b[0], b[3] - b[1]) if (b := pdf.box("R", n)) else 0 for n in range(2)]
    assert (len(pdf), max(lengths) > 75, min(lengths) < 7.5) == (2, True, True)
    assert "seam" not in pdf.stderr


def test_text_that_no_seam_can_miss_is_told_of(project):
    board(project, 5, 350)

    assert "a seam cuts through text on board/board" in print_pdf(project).stderr


def test_a_board_that_just_fills_two_large_sheets_takes_two(project):
    project.game("""
        layouts:
          board:
            size: [1152.5, 250]
            layers: [{text: WWWWWW, box: [9, 9, 1100, 230], size: 160}]
        components: {board: {kind: board, face: board}}
    """)

    assert len(print_pdf(project, "--paper", "595x300")) == 2


def test_seams_go_where_the_designer_says(project):
    board(project, 5, 350, ", seams: {x: [100, 260]}")

    pdf = print_pdf(project)

    assert "part 3 of 3" in pdf.text() and "seam" not in pdf.stderr
    assert (
        sorted(round(pdf.area("B", n) + pdf.area("R", n), -3) for n in range(len(pdf)))[0] > 15_000
    )

    board(project, 5, 350, ", seams: {x: [30]}")
    assert "leave a part that is too large" in project.errors("print", "--out", "a.pdf")
    board(project, 5, 350, ", seams: {x: [180, 1800]}")
    assert "seam at 1800 mm" in project.errors("print", "--out", "a.pdf")


def test_a_back_on_its_own_sheets_has_its_seams_behind_those_of_the_front(project):
    project.game("""
        layouts:
          front: {background: blue}
          back: {background: lime, layers: [{rect: [270, 0, 90, 270], fill: red}]}
        components:
          board: {kind: board, size: [360, 270], face: front, back: back, seams: {x: [90, 220]}}
    """)

    pdf = print_pdf(project, "--fold")

    reddest = max(range(len(pdf)), key=lambda page: pdf.area("R", page))
    assert pdf.area("G", reddest) < 8 * 275  # Only the overlap.


def test_an_item_of_which_some_copies_were_left_out_is_still_due(project):
    project.game(PLAYED)
    print_pdf(project, "--players", 2)

    due = print_pdf(project, "--changed").text()

    assert ("<coin>" in due, "<idle>" in due) == (True, False)


def test_straight_cuts_free_every_token_and_meet_its_back(project):
    project.game("""
        layouts: {red: {background: red}, blue: {background: blue}}
        components:
          discs: {kind: token, face: red, back: blue, size: [18, 18], color: yellow, count: 12}
          hexes: {kind: token, face: red, back: blue, outline: hexagon, size: [28, 24], count: 5}
    """)

    pdf = print_pdf(project, "--straight", "--duplex", "--tile-backs", "duplex")

    assert len(pdf) == 2
    # Ten squares of 20 mm fill the first strip, two the second, and the hexagons a third.
    for y in (25, 45):
        line = pdf.picture(0, 10).crop((50, y * 10 - 1, 2050, y * 10 + 1)).convert("L")
        assert ImageStat.Stat(line).mean[0] < 110
    spots = [(15 + 20 * n, 15) for n in range(10)] + [(35, 35), (20, 58), (140, 58)]
    assert {(pdf.letter(x, y), pdf.letter(210 - x, y, 1)) for x, y in spots} == {("R", "B")}
    assert pdf.letter(6.5, 6.5) == "Y"


def test_low_ink_keeps_the_colour_that_tells_cards_apart(project):
    layers = "[{rect: full, fill: '{{ id }}'}, {text: '7', color: white, size: 20, align: center}]"
    deck(project, layers, "[{id: red}, {id: blue}]")

    pdf = print_pdf(project, "--low-ink")

    assert 150 < pdf.area("R") < 500 and 150 < pdf.area("B") < 500


def test_ruinous_in_low_ink_is_light_and_its_text_is_dark(project):
    cards = "gear_of_will,bullet_of_wrath,crown_of_pride,start"
    pdf = print_pdf(project, "ruinous", "--low-ink", "--duplex", "--dpi", "40", "--only", cards)

    for page in (0, 1):
        assert ImageStat.Stat(pdf.picture(page).convert("L")).mean[0] > 255 * 0.85
    # The first card's name, which is pale on a dark band in full ink.
    title = pdf.picture(0, 12).crop((20 * 12, 61 * 12, 62 * 12, 67 * 12)).convert("L")
    assert (title.getextrema()[0] < 80, ImageStat.Stat(title).median[0] > 200) == (True, True)


def test_low_ink_fades_a_picture_under_text_but_not_one_under_a_badge(project):
    project.image("red.png", "R")
    project.image("blue.png", "B")
    layers = """[{image: red.png, box: [5, 5, 15, 15], fit: stretch},
        {image: blue.png, box: [30, 5, 15, 15], fit: stretch}, {rect: [31, 6, 8, 8], fill: black},
        {text: '2', box: [33, 7, 5, 6], color: white},
        {text: '2', box: [8, 7, 5, 6], color: white}]"""
    deck(project, layers)

    pdf = print_pdf(project, "--low-ink")

    assert (pdf.area("R"), pdf.area("B") > 130) == (0, True)
