"""An SVG as a layout. Inkscape 1.2 saved its sample; the others are in their editors' manner."""

import shutil
from pathlib import Path

import fontpkg_cinzel
import pytest
from conftest import SAMPLES
from drawing import Drawn, is_near, text_of
from printed import print_pdf
from support import card_image, letter, pieces_in

from tts_builder.diagnostics.faults import render
from tts_builder.layout.composer import Composer
from tts_builder.render.painter import Painter

LONG = "Return a unit to its owner's hand, then draw two cards and discard one of them."
CARDS = f"""
    Name,Cost,Color,Rare,Art,Rules Text
    Ember,1,red,,red.png,Burn.
    Tide of the Drowned Kingdoms,12,,yes,blue.png,"**Flood.** {LONG}"
"""
NAME = '<text x="5" y="10" font-size="4">{name}</text>'


def svg(body, size=(60, 40)):
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">\n{body}\n</svg>'
    )


def write(project, body, items="{name: One}", layout="", top=""):
    project.write("card.svg", svg(body))
    face = "main" if layout else "card.svg"
    layouts = f"layouts: {{main: {{extends: card.svg, {layout}}}}}\n" if layout else ""
    project.game(f"{top}\n{layouts}components: {{cards: {{face: {face}, items: [{items}]}}}}")


def faces(project, scale=1, **options):
    """Draw each item's face at `scale` pixels a millimetre."""
    loaded = project.load(**options)
    composer = Composer(loaded.game, loaded.files, loaded.report)
    drawings = [composer.compose(item.face) for item in loaded.game.items()]
    painter = Painter(loaded.files, loaded.report)
    sizes = [(round(one.width_mm * scale), round(one.height_mm * scale)) for one in drawings]
    pictures = list(map(painter.paint, drawings, sizes))
    messages = render(found for found in loaded.report.diagnostics if found.severity != "note")
    return [Drawn(*pair, messages) for pair in zip(drawings, pictures, strict=True)]


def drawn(project, body, *, faulty=False, **game):
    write(project, body, **game)
    found = faces(project)
    assert bool(found[0].messages) == faulty, found[0].messages
    return found if len(found) > 1 else found[0]


def middle_of(run):
    return run.x + (run.glyphs[-1].x + run.glyphs[-1].advance) * run.size / 2


@pytest.fixture
def deck(project):
    def use(editor="inkscape"):
        shutil.copy(SAMPLES / "svg_layouts" / f"{editor}.svg", "card.svg")
        project.write("cards.csv", CARDS)
        project.image("red.png", "R")
        project.image("blue.png", "B")
        project.game("components: {cards: {data: cards.csv, face: card.svg}}")
        return project

    return use


@pytest.mark.parametrize("editor", ["inkscape", "figma", "illustrator"])
def test_each_editors_file_gives_the_same_cards(deck, editor):
    ember, tide = faces(deck(editor), scale=2)

    def color(face, x, y):
        return face.picture.getpixel((2 * x, 2 * y))

    assert (ember.messages, ember.picture.size) == ("", (127, 178))
    assert [letter(color(face, 30, 30)) for face in (ember, tide)] == ["R", "B"]
    assert (color(ember, 40, 4), color(tide, 40, 4)) == ((255, 0, 0), (61, 107, 143))
    assert [letter(color(face, 55, 50)) for face in (ember, tide)] == ["R", "Y"]
    title, rules = ember.run("Ember"), ember.run("Burn.")
    assert (title.x, title.y, title.size) == pytest.approx((6, 10.2, 4.58), abs=0.1)
    assert (title.color, title.font.variations) == ((255, 255, 255, 255), (("wght", 700),))
    assert "cinzel" in title.font.name.lower()
    assert (rules.x, rules.y, rules.size) == pytest.approx((6.5, 62.5, 3.175), abs=0.2)
    assert [middle_of(ember.run("1")), middle_of(tide.run("12"))] == pytest.approx([54.8] * 2, 0.01)
    # The long name keeps off the coin, and the rules wrap within their panel.
    assert max(run.x for run in tide.runs if run.color == title.color) < 45
    assert tide.run("Kingdoms").size < title.size
    assert 62 < tide.run("Flood.").y < tide.run("them.").y < 80


def test_its_texts_are_text_in_the_pdf_and_its_bleed_is_the_drawn_one(deck):
    project = deck()
    project.edit("card.svg", "</svg>", '<rect width="69.5" height="2" fill="#0f0"/></svg>')

    pdf = print_pdf(project, "--bleed", 3)
    card = pieces_in(project.build("--dpi", 50))[0]

    assert all(words in pdf.text() for words in ("Ember", "Burn.", "No. 2/2"))
    assert pdf.area("G") == pytest.approx(2 * 69.5 * 2, rel=0.2)
    assert is_near(card_image(card).getpixel((60, 1)), (27, 21, 51), 12)
    assert "Burn." in card["Description"]


@pytest.mark.parametrize(
    ("page", "piece", "is_cut"),
    [((69.5, 94.9), [44.45, 63.5], True), ((76, 76), [70, 70], True), ((76, 76), [76, 76], False)],
)
def test_its_bleed_is_cut_off_at_any_size_but_that_of_its_page(project, page, piece, is_cut):
    rim = '<rect width="100%" height="100%" fill="none" stroke="red" stroke-width="5"/>'
    project.write("card.svg", svg(rim + NAME, page))
    project.game(f"components: {{cards: {{face: card.svg, size: {piece}}}}}")

    [face] = faces(project)

    assert ("R" not in "".join(face.letters)) == is_cut


def test_low_ink_leaves_out_its_pictures_and_what_is_named_as_art(deck):
    project = deck("figma")
    project.edit("card.svg", '<rect width="750"', '<rect id="ground art: true" width="750"')

    pdf = print_pdf(project, "--low-ink")

    assert (pdf.area("B"), pdf.area((27, 21, 51)) < 50) == (0, True)
    assert pdf.pixel(45, 22) == pytest.approx((255, 182, 182), abs=15)  # The banner, as a tint.


def test_its_words_and_fields_are_translated_and_conditions_still_hold(project):
    body = f"""{NAME}<text x="5" y="20" font-size="4">Kind: {{kind}}</text>
        <text x="5" y="28" font-size="4">First edition</text>
        <rect id="mark if: kind == 'spell'" y="30" width="60" height="10" fill="red"/>"""
    write(project, body, "{id: one, name: One, kind: spell}")
    project.run("translate", "--lang", "de", "--out", "de.csv")
    project.write(
        "lang/de.yaml",
        """
        name: Test
        text: {First edition: Erste Auflage, "Kind: {{ kind }}": "Art: {{ kind }}"}
        components: {cards: {items: {one: {name: Eins, kind: Zauber}}}}
        """,
    )

    [face] = faces(project, language="de")

    assert "First edition" in Path("de.csv").read_text("utf-8")
    assert (face.lines, face.letters[35][30]) == (["Eins", "Art: Zauber", "Erste Auflage"], "R")


def test_only_a_change_of_looks_is_an_erratum(deck):
    project = deck()
    assert project.run("release", "--version", "1.0", "--dpi", 20).exit_code == 0
    project.edit("card.svg", 'inkscape:label="panel"', 'inkscape:label="parchment"')
    project.edit("cards.csv", "Ember,", "Ash,0,,,red.png,New.\nEmber,")
    renumbered = project.run("diff").stdout
    project.edit("card.svg", "fill:#f2c94c;stroke:#1b1533;stroke-width:0.3", "fill:#fff")

    assert [name in renumbered for name in ("Ash", "Ember", "Tide")] == [True, False, False], (
        renumbered
    )
    assert [name in project.run("diff").stdout for name in ("Ember", "Tide")] == [False, True]


def test_an_edit_of_the_svg_or_a_new_font_beside_it_is_built(project):
    def pixels():
        return card_image(pieces_in(project.build("--dpi", 50))[0]).tobytes()

    write(project, NAME.replace(">", ' font-family="Cinzel Regular">', 1))
    first, lacking = pixels(), project.stderr
    font = min(Path(fontpkg_cinzel.__file__).parent.glob("*/*.ttf"))
    project.write("fonts/download/any name.ttf", font.read_bytes())
    second, found = pixels(), project.stderr
    project.edit("card.svg", 'y="10"', 'y="20"')

    assert ('the font "Cinzel Regular"' in lacking, "warning" in found) == (True, False)
    assert len({first, second, pixels()}) == 3


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{name}", "One"),
        ("{{ name | upper }}!", "ONE!"),
        ("{Attack Power}/{{attack_power}}", "3/3"),
        ("{% if name == ‘One’ %}yes{% endif %}", "yes"),
        ("{na<tspan dx='0.1'>me}</tspan> &amp; co", "One & co"),
        ("{name} \\{name}", "One {name}"),
    ],
)
def test_what_a_text_can_hold(project, text, shown):
    face = drawn(project, NAME.replace("{name}", text), items="{name: One, attack_power: 3}")

    assert face.lines == [shown]


def test_a_part_of_a_text_keeps_its_own_style(project):
    face = drawn(
        project, NAME.replace("{name}", '<tspan fill="red" font-size="2">Sir</tspan> {name}')
    )

    assert [(run.color[0], run.size) for run in (face.run("Sir"), face.run("One"))] == [
        (255, 2),
        (0, 4),
    ]


@pytest.mark.parametrize(("anchor", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_a_text_keeps_its_anchor_whatever_its_length(project, anchor, share):
    body = f'<text x="30" y="10" font-size="4" text-anchor="{anchor}">{{name}}</text>'

    for face in drawn(project, body, items="{name: I}, {name: Wormwood}"):
        [run] = face.runs
        assert run.x + 2 * (middle_of(run) - run.x) * share == pytest.approx(30, abs=0.1)


def test_a_rectangle_named_after_a_text_is_its_box(project):
    body = f'<rect id="name box" x="4" y="5" width="20" height="30" fill="none"/>{NAME}'

    face = drawn(project, body, items="{name: One two three four five}")

    assert len(face.lines) == 3
    assert face.ink[2] <= 24


def test_a_text_that_does_not_fit_says_how_to_give_it_room(project):
    write(project, NAME, f"{{name: {'word ' * 200}}}")

    assert 'a rectangle named "rules box"' in project.errors("check")


def test_a_turned_text_and_one_on_a_circle_follow_their_lines(project):
    turned = drawn(project, '<text transform="rotate(90)" x="5" y="-5" font-size="5">{name}</text>')
    arc = """<path id="c" d="M15 20A15 15 0 0 1 45 20" fill="none"/><text font-size="4"
        text-anchor="middle"><textPath href="#c" startOffset="50%">{name}</textPath></text>"""
    bent = drawn(project, arc, items="{name: HHHHHHHHHHHHH}")

    assert turned.ink == pytest.approx((5, 5, 9, 14), abs=1)
    assert bent.ink == pytest.approx((13, 2, 47, 14), abs=1.5)


def test_shapes_keep_their_order_among_what_differs(project):
    project.image("blue.png", "B")
    body = """<rect width="60" height="40" fill="red"/>
        <circle id="Art" cx="20" cy="20" r="15" stroke="yellow" stroke-width="4"/>
        <rect x="18" width="4" height="40" fill="lime"/>"""

    face = drawn(project, body, items="{name: One, art: blue.png}")

    assert "".join(face.letters[20][x] for x in (1, 4, 10, 20, 30, 50)) == "RYBGBR"
    assert face.letters[6][6] == "R"


def test_a_shape_shows_the_icon_that_a_column_names_in_a_colour_of_the_game(project):
    body = '<rect id="sign tint: sea" width="40" height="40"/>'

    face = drawn(project, body, items="{name: A, sign: mdi/square}", top="colors: {sea: blue}")

    assert face.letters[20][1::20] == ".B."


def test_a_layer_that_is_hidden_stays_so_unless_a_condition_shows_it(project):
    body = """<g style="display:none"><rect width="30" height="40" fill="red"/></g>
        <g id="foil if: cost > 2 fill: color" style="display:none">
        <rect x="30" width="30" height="40" fill="lime"/></g>"""
    items = "{name: A, cost: 1}, {name: B, cost: 3}, {name: C, cost: 3, color: blue}"

    assert [face.letters[9][20::20] for face in drawn(project, body, items=items)] == [
        "..",
        ".G",
        ".B",
    ]


def test_a_game_file_can_say_more_of_elements_and_use_their_boxes(project):
    body = f"""<rect id="Frame" width="10" height="40" fill="red"/>{NAME.replace('"5"', '"15"')}
        <g transform="translate(40 0) scale(2)">
        <rect id="slot" width="5" height="5" fill="none"/></g>
        <rect id="old" x="20" y="30" width="10" height="10" fill="red"/>"""
    layout = """elements: {frame: {fill: blue}, name: {color: red, size: 3}},
        layers: [{rect: slot, fill: lime}, {id: old, rect: [30, 30, 10, 10], fill: yellow}]"""

    face = drawn(project, body, layout=layout)

    assert (face.letters[0][:1], face.letters[0][39:51]) == ("B", ".GGGGGGGGGG.")
    assert face.letters[35][25::10] == ".Y.."
    assert (face.run("One").color, face.run("One").size) == ((255, 0, 0, 255), 3)


def test_an_svg_can_be_a_part_a_back_a_side_and_the_table(project):
    project.write("badge.svg", svg('<text x="2" y="8" font-size="6">{value}</text>', (20, 10)))
    project.write("back.svg", svg(NAME, (63.5, 88.9)))
    project.write("felt.svg", svg(NAME.replace(">{name}", ' font-family="Hand">{words.draw}')))
    project.game("""
        words: {draw: Draw}
        fonts: {hand: rounded}
        table: {surface: felt.svg}
        layouts:
          main:
            size: [63.5, 88.9]
            layers: [{use: badge.svg, box: [10, 10, 40, 20], with: {value: "{{ cost }}"}}]
        components:
          cards: {face: main, back: back.svg, items: [{name: One, cost: 7}]}
          die: {kind: die, face: badge.svg, size: [20, 20], sides: [{value: a}, {}, {}, {}, {}, {}]}
    """)

    loaded = project.load()
    composer = Composer(loaded.game, loaded.files, loaded.report)
    texts = [Drawn(composer.compose(face), None, "").runs for face in loaded.game.faces()]

    assert [text_of(run) for runs in texts for run in runs] == ["7", "One", "a", "Draw"]
    assert "baloo" in texts[-1][0].font.name.lower()


@pytest.mark.parametrize(
    "body",
    [
        '<text x="5" y="10">{no field}</text>',
        '<rect id="face" width="60" height="40"/>',
        '<rect id="image12" width="60" height="40"/>',
    ],
)
def test_an_svg_that_is_the_same_for_all_stays_a_picture(project, body):
    project.write("card.svg", svg(body))
    project.image("a.png", "R")
    project.game("components: {cards: {items: [{name: A, face: card.svg, image: a.png}]}}")

    [face] = faces(project)

    assert ([image.path.name for image in face.images], face.runs) == (["card.svg"], [])


def test_notes_beside_the_page_are_left_out(project):
    face = drawn(project, f'{NAME}<text x="70" y="10" font-size="4">To do: {{nothing}}</text>')

    assert face.lines == ["One"]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        (NAME.replace("name", "nmae"), "did you mean {name}?"),
        (NAME.replace("<text", '<text font-family="Papyrus"'), 'the font "Papyrus"'),
        (NAME.replace("<text", '<text word-spacing="2"'), "word spacing"),
        (NAME.replace("<text", '<text writing-mode="tb"'), "runs downwards"),
        (
            NAME.replace("<text", '<filter id="f"><feTurbulence/></filter><text filter="url(#f)"'),
            "a filter on a text",
        ),
        (
            NAME.replace("<text", '<clipPath id="c"/><text clip-path="url(#c)"'),
            "a clip or a mask on a text",
        ),
        (f'<mask id="m">{NAME}</mask>', "in a <mask>"),
        ('<rect width="9" height="9" fill="{{ color }}"/>', "braces in an attribute"),
        ('<g>{% if rare %}<rect width="9" height="9"/>{% endif %}</g>', "between its elements"),
    ],
)
def test_what_cannot_be_honoured_is_a_warning_at_its_line(project, body, problem):
    face = drawn(project, f"{body}\n{NAME.replace('10', '30')}", faulty=True)

    assert problem in face.messages
    assert "--> card.svg:2:" in face.messages


def test_every_command_that_draws_it_warns_every_time(project):
    write(project, NAME.replace("<text", '<text word-spacing="2"'))
    building, printing = ("build", "--dpi", 20), ("print", "--out", "a.pdf")

    for command in (building, building, ("check",), printing, ("release", "--version", "1")):
        assert "word spacing" in project.run(*command).stderr, command


def test_a_column_of_pictures_that_no_shape_shows_is_a_warning(project):
    project.image("a.png", "R")

    face = drawn(project, NAME, items="{name: One, portrait: a.png}", faulty=True)

    assert 'the pictures in "portrait" are not shown' in face.messages


@pytest.mark.parametrize(
    ("body", "layout", "message"),
    [
        ('<rect id="slot" width="5" height="5"/>', "layers: [{rect: slto}]", 'mean "slot"?'),
        ('<rect id="slot" width="5" height="5"/>', "elements: {slot: {fil: red}}", 'mean "fill"?'),
        (NAME, "elements: {name: {colour: red}}", 'mean "color"?'),
        ('<rect id="a if: cots > 1" width="5" height="5"/>', "bleed: 0", "card.svg:2:"),
        ('<rect id="a fill: cots" width="5" height="5"/>', "bleed: 0", 'mean "cost"?'),
        (NAME.replace("{name}", "{{ name"), "bleed: 0", "card.svg:2:"),
        ("<g>", "bleed: 0", "cannot be read"),
    ],
)
def test_a_slip_is_one_error_that_says_where(project, body, layout, message):
    write(project, body, "{name: A, cost: 1}, {name: B, cost: 2}", layout)

    said = project.errors("check")

    assert (message in said, said.count("error:")) == (True, 1), said
