import random
from dataclasses import replace

import pytest
from drawing import SQUARE_SVG, draw, is_near, load, text_of

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.render.painter import Painter

POINT = 25.4 / 72
COIN = "icons: {coin: coin.svg}"
LONG = "Draw two cards, then discard one of them, and give another to the player on your left."


@pytest.fixture(autouse=True)
def coin(project):
    project.write("coin.svg", SQUARE_SVG)


def right_end(run):
    return run.x + (run.glyphs[-1].x + run.glyphs[-1].advance) * run.size


def test_text_wraps_between_words(project):
    drawn = draw(project, "{text: one two three four, box: [0, 0, 16, 30]}")

    assert drawn.lines == ["one two", "three four"]
    assert drawn.run("three").y - drawn.run("one").y == pytest.approx(9 * POINT * 1.25)


def test_a_capital_is_centred_exactly(project):
    layer = "{text: H, size: 20, box: [10, 10, 40, 20], align: centre, valign: middle}"

    left, top, right, bottom = draw(project, layer, scale=10).ink

    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((300, 200), abs=1)


def test_text_can_lie_at_the_bottom_right(project):
    drawn = draw(project, "{text: Hi, box: [0, 0, 50, 30], align: right, valign: bottom}")

    assert right_end(drawn.runs[0]) == pytest.approx(50)
    assert 28.5 < drawn.runs[0].y < 30


def test_justified_lines_reach_both_sides_but_for_the_last(project):
    drawn = draw(project, f'{{text: "{LONG}", box: [5, 0, 40, 40], align: justify}}')

    *full, last = {run.y: right_end(run) for run in drawn.runs}.values()
    assert full == pytest.approx([45] * len(full), abs=0.1)
    assert full and last < 44


def test_spacing_moves_letters_lines_and_paragraphs(project):
    plain = draw(project, r'{text: "HH\nHH", size: 4}')
    spaced = draw(
        project,
        r'{text: "HH\nHH", size: 4, letter_spacing: 1, line_height: 2, paragraph_spacing: 3}',
    )

    assert (spaced.runs[0].glyphs[1].x - plain.runs[0].glyphs[1].x) * 4 == pytest.approx(1)
    assert spaced.runs[1].y - spaced.runs[0].y == pytest.approx(11)


def test_a_bullet_hangs(project):
    drawn = draw(project, '{text: "- one two three", box: [0, 0, 17, 30]}')

    assert drawn.run("three").y > drawn.run("one").y
    assert drawn.run("three").x == pytest.approx(drawn.run("one").x)
    assert drawn.run("•").x < drawn.run("one").x


def test_styles_lie_over_one_another(project):
    drawn = draw(
        project,
        '{text: "a **b** *c* {big:d} x{sup:2}", style: rules, color: blue}',
        top="styles: {default: {font: serif}, rules: {size: 3, color: red}, big: {scale: 2}}",
    )

    a, b, c, d = map(drawn.run, "abcd")
    assert (a.size, a.color, d.size) == (3, (0, 0, 255, 255), 6)
    assert [dict(run.font.variations)["wght"] for run in (a, b)] == [400, 700]
    assert "Serif-Italic" in c.font.name
    assert drawn.run("2").y < a.y


def test_keywords_are_styled_as_whole_words(project):
    drawn = draw(
        project,
        '{text: "Burn, Burner, burns 火傷を"}',
        top=f"{COIN}\nkeywords: {{Burn: {{color: red, forms: [burns, 火傷], icon: coin}}}}",
    )

    red = "".join(text_of(run) for run in drawn.runs if run.color == (255, 0, 0, 255))
    assert red.split() == ["Burn", "burns", "火傷"]
    assert len(drawn.images) == 3


def test_a_reference_shows_the_present_name(project):
    drawn = draw(project, '{text: "See {@b}."}', items='{id: a}, {id: b, name: "*Star*"}')

    assert drawn.lines == ["See *Star*."]
    assert drawn.drawing.references == (("cards/b", "*Star*"),)


def test_a_cell_is_never_a_template(project):
    drawn = draw(project, '{text: "{{ text }}"}', items='{name: A, text: "{{ 1 + 1 }} & <3"}')

    assert drawn.lines == ["{{ 1 + 1 }} & <3"]


def test_markup_can_be_turned_off(project):
    assert draw(project, '{text: "**a**", markup: false}').lines == ["**a**"]


@pytest.mark.parametrize("align", ["left", "center", "right"])
def test_an_icon_lies_alike_alone_and_among_words(project, align):
    tops = {
        round(draw(project, f'{{text: "{text}", align: {align}}}', top=COIN).images[0].box.top, 6)
        for text in ("{coin}", "Pay 2 {coin}.", "Pay {coin}")
    }

    assert len(tops) == 1


def test_an_icon_keeps_its_number_and_its_full_stop_at_any_width(project):
    for width in range(8, 18):
        layer = f'{{text: "Pay 2 {{coin}}.", box: [0, 0, {width}, 20]}}'
        drawn = draw(project, layer, top=COIN)

        icon = drawn.images[0].box
        assert icon.top < drawn.run(".").y == drawn.run("2").y < icon.bottom


def test_an_icon_shrinks_with_the_text_and_can_take_its_colour(project):
    drawn = draw(
        project,
        '{text: "Pay {coin} now", size: 10, min_size: 2, box: [0, 0, 30, 10], color: blue}',
        top="icons: {coin: {file: coin.svg, tint: text}}",
        scale=4,
    )

    box = drawn.images[0].box
    assert box.height == pytest.approx(drawn.runs[0].size)
    assert box.height < 6
    assert drawn.picture.getpixel(((box.left + 2) * 4, (box.top + 2) * 4)) == (0, 0, 255)


def test_a_stroke_and_a_shadow_surround_the_letters(project):
    drawn = draw(
        project,
        "{text: I, size: 30, align: center, valign: middle, color: red, font: humanist,"
        " stroke: blue, stroke_width: 2, shadow: {color: lime, offset: [3, 0], blur: 0}}",
    )

    assert "BBRRRBBGGG" in drawn.letters[20].replace("RRRR", "RRR").replace("BRRB", "BRRRB")


def test_a_translucent_colour_is_blended_once(project):
    drawn = draw(project, '{text: "■", size: 30, color: "#00000080"}')

    assert is_near(min(color for _, color in drawn.picture.getcolors()), (127, 127, 127))


def test_text_shrinks_no_more_than_it_must(project):
    drawn = draw(project, f'{{text: "{LONG}", box: [0, 0, 50, 8], size: 12pt, min_size: 4pt}}')

    assert " ".join(drawn.lines) == LONG
    assert 6.5 < drawn.runs[0].size / POINT < 8


@pytest.mark.parametrize("text", [LONG * 7, "0123456789" * 5])
def test_text_too_long_is_an_error_at_its_cell(project, text):
    drawn = draw(
        project,
        '{text: "{{ rules }}", box: [0, 0, 50, 20], size: 10pt, min_size: 7pt}',
        items=f'{{name: Scout, rules: "{text}"}}',
        top="language: de",
        faulty=True,
    )

    assert drawn.messages.startswith(
        'error: "rules" of cards/scout (language de) does not fit: at 7pt'
    )
    assert "game.yaml:5:" in drawn.messages


def test_a_draft_shows_all_of_a_long_text_and_marks_it(project):
    layer = f'{{text: "{LONG * 7}", box: [5, 5, 50, 20]}}'

    drawn = draw(project, layer, draft=True, faulty=True, scale=10)

    assert drawn.messages.startswith("warning:")
    assert " ".join(drawn.lines) == LONG * 7
    assert max(run.y for run in drawn.runs) < 25
    assert drawn.picture.getpixel((48, 100)) == (255, 0, 200)


def test_a_soft_hyphen_shows_only_at_a_break(project):
    word = "Dampf\xadschiff\xadfahrt"

    assert draw(project, f"{{text: {word}, box: [0, 0, 22, 20]}}").lines == [
        "Dampfschiff-",
        "fahrt",
    ]


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ('{text: "{coim}"}', 'did you mean "coin"?'),
        ('{text: "{@onr}"}', "which is no item's id"),
        ("{text: a, style: fancy}", 'there is no style named "fancy"'),
        ("{text: a, style: loop}", "starts from itself"),
        ("{text: a, font: Arial}", "the fonts of this machine are never used"),
        ('{text: "{{ nmae }}"}', 'did you mean "name"?'),
        ("{text: \"{{ 'x' * 30000 }}\"}", "more than 20,000 characters"),
    ],
)
def test_a_slip_is_explained(project, layer, message):
    top = f"{COIN}\nstyles: {{loop: {{style: loop}}}}"

    assert message in draw(project, layer, top=top, faulty=True).messages


def test_drawn_text_never_leaves_its_box(project):
    loaded = load(
        project,
        '{text: "{{ text }}", box: [10, 10, "{{ w }}", "{{ h }}"], size: "{{ size }}", min_size: 1,'
        ' align: "{{ align }}", valign: "{{ valign }}", line_height: "{{ leading }}",'
        ' font: "{{ font }}", letter_spacing: "{{ spacing }}", stroke_width: "{{ edge }}"}',
        top=f"{COIN}\nstyles: {{big: {{scale: 1.8}}}}",
    )
    words = [
        "jiffy",
        "*fjord*",
        "*jf*",
        "**Ǻgÿ**",
        "{coin}.",
        "{big:Q}",
        "{u:ruled}",
        "x{sup:2}",
        "Ệ",
        "引く。",
        "اسحب",
        "שלום",
    ]
    words += ["\n", "\n- ", "\n\n", "(a)", "★", "_", "lo\xadng"]
    face, chance, fitted = next(loaded.game.items()).face, random.Random(4), 0
    report = Report()
    composer, painter = Composer(loaded.game, loaded.files, report), Painter(loaded.files, report)
    for number in range(250):
        fields = {
            "text": " ".join(["j", *chance.choices(words, k=chance.randint(0, 12))][::-1]),
            "w": chance.randint(4, 40),
            "h": chance.randint(3, 20),
            "size": chance.choice([2, 4, 9]),
            "align": chance.choice(["left", "center", "right", "justify", ""]),
            "valign": chance.choice(["top", "middle", "bottom"]),
            "leading": chance.choice([0.6, 1, 1.25]),
            "font": chance.choice(["sans", "serif", "display"]),
            "spacing": chance.choice([0, 0, 0.5, -0.1]),
            "edge": chance.choice([0, 0, 0, 0.4]),
        }
        faults = len(report.errors)
        drawing = composer.compose(replace(face, fields=fields, owner=f"cards/{number}"))
        if len(report.errors) > faults:
            assert "does not fit" in report.errors[-1].message
            continue
        fitted += 1

        left, top, right, bottom = painter.paint(drawing, (600, 400), transparent=True).getbbox()

        # Glyphs snap to the nearest pixel.
        assert min(left, top) >= 99, fields
        assert right <= 101 + fields["w"] * 10 and bottom <= 101 + fields["h"] * 10, fields
    assert fitted > 150


@pytest.mark.parametrize(
    ("layer", "edge"),
    [
        ("{text: Hello there, box: [50, 2, 60, 20]}", "right"),
        ("{text: Hello there, box: [2, 100, 50, 20]}", "bottom"),
        ("{box: [-9, 0, 30, 30], group: [{text: Hello there}]}", "left"),
        ("{text: Hello there, box: [0, 0, 30, 5], rotate: 90}", "top"),
    ],
)
def test_text_that_runs_off_the_face_is_not_cut_in_silence(project, layer, edge):
    said = draw(project, layer, faulty=True).messages

    assert said.startswith("warning: the text of cards/one (language en) is cut off")
    assert f"past the {edge} edge" in said


@pytest.mark.parametrize("keys", ["box: [50, 2, 60, 20], art: true", "box: [2, 2, 90, 90]"])
def test_an_ornament_or_a_mere_box_may_run_off_the_face(project, keys):
    assert draw(project, f"{{text: Hello there, {keys}}}", scale=5).ink


@pytest.mark.parametrize("expression", ["cost + 1", "1 + cost", "cost - 1"])
def test_a_sum_with_text_is_explained_without_python_s_words(project, expression):
    layer = f'{{text: "{{{{ {expression} }}}}"}}'

    said = draw(project, layer, items="{name: A, cost: X}", faulty=True).messages

    assert "it takes text, or an empty cell, for a number" in said
