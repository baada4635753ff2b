"""CSS colours, the game's own, mixtures, hues and blending."""

import pytest
from drawing import draw, is_near, load
from printed import print_pdf

COLORS = "colors: {ink: '#204060', red: '#800', pale: 'lighten(ink, 50%)'}"


@pytest.mark.parametrize(
    ("written", "color"),
    [
        ("hsl(200, 90%, 40%)", (10, 133, 194)),
        ("hsl(200deg 90% 40%)", (10, 133, 194)),
        ("rgba(0, 0, 0, 0.5)", (127, 127, 127)),
        ("rgb(100% 0% 50% / 100%)", (255, 0, 128)),
        ("hwb(120 20% 20%)", (51, 204, 51)),
        ("oklch(0.628 0.2577 29.23)", (255, 0, 0)),
        ("color-mix(in srgb, blue 25%, lime)", (0, 191, 64)),
        ("Ink", (32, 64, 96)),
        ("red", (136, 0, 0)),
        ("pale", (144, 160, 176)),
        ("darken(hsl(0, 0%, 100%), 25%)", (191, 191, 191)),
        ("mix(blue, lime, 25%)", (0, 191, 64)),
    ],
)
def test_a_colour_is_the_same_in_a_layout_and_in_a_cell(project, written, color):
    drawn = draw(
        project,
        f"{{rect: [0, 0, 1, 1], fill: '{written}'}}",
        "{rect: [1, 0, 1, 1], fill: '{{ color }}'}",
        size=(2, 1),
        top=COLORS,
        items=f"{{name: A, color: '{written}'}}",
    )

    assert all(is_near(drawn.picture.getpixel((x, 0)), color, 1) for x in (0, 1))


def test_the_games_colours_reach_markup_and_gradients(project):
    gradient = "{rect: full, fill: [ink, 'hsl(0, 0%, 100%) 50%']}"

    drawn = draw(project, gradient, "{text: '{ink:A}', valign: bottom}", top=COLORS)

    assert drawn.run("A").color == (32, 64, 96, 255)
    assert is_near(drawn.picture.getpixel((30, 0)), (32, 64, 96), 8)
    assert drawn.picture.getpixel((30, 21)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("written", "remedy"),
    [("inkk", 'did you mean "ink"?'), ("hsl(1, 2)", "hsl(200,"), ("darken(ink, 200%)", "darken(")],
)
def test_a_slip_in_a_colour_gets_a_remedy(project, written, remedy):
    project.game(
        f"{COLORS}\nlayouts: {{a: {{background: '{written}'}}}}\ncomponents: {{c: {{face: a}}}}"
    )

    assert remedy in project.errors("check").partition("help:")[2]


def test_a_hue_turns_a_picture_on_sheets_and_in_print(project):
    project.stripes("art.png", "RGK.", (400, 100))

    drawn = draw(project, "{image: art.png, fit: stretch, hue: 120}", size=(40, 40))

    pdf = print_pdf(project)
    assert drawn.letters[20][5::10] == "GBK."
    assert (pdf.area("R"), pdf.middle("G")[0] < pdf.middle("B")[0]) == (0, True)


@pytest.mark.parametrize(
    ("mode", "color"), [("multiply", (0, 255, 0)), ("darken", (0, 255, 0)), ("screen", (255,) * 3)]
)
def test_a_layer_blends_with_what_differs_under_it_on_sheets_and_in_print(project, mode, color):
    layers = (
        "{rect: full, fill: '{{ color }}'}",
        f"{{rect: {{inset: 10}}, fill: cyan, blend: {mode}}}",
    )

    drawn = draw(project, *layers, items="{name: A, color: yellow}")

    pdf = print_pdf(project)
    assert drawn.picture.getpixel((30, 20)) == color
    assert pdf.pixel(*pdf.middle("Y")) == color


def test_low_ink_leaves_out_art_that_is_alone_in_its_group(project):
    load(project, "{column: [{rect: [20, 20], fill: red, art: true}]}")

    assert [print_pdf(project, *flags).area("R") > 0 for flags in ([], ["--low-ink"])] == [
        True,
        False,
    ]
