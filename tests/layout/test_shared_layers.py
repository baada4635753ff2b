"""Faces that agree in what a layer reads share its work, and no others do."""

import random

import pytest

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer

LAYOUT = """
    layouts:
      card:
        layers:
          - {text: "{{ cost }}", box: [0, 0, 20, 10]}
          - {image: "{{ art }}", box: [0, 10, 20, 10]}
          - {text: "{{ text }}", box: [0, 20, 60, 10]}
          - group:
              - {text: "{{ cost }}", if: "kind == 'unit'"}
              - {rect: [0, 0, 3, 3], fill: red, repeat: pips, step: [4, 0], if: "kind != 'unit'"}
            box: [0, 40, 60, 20]
    components:
      north: {face: card, data: north/cards.csv}
      south: {face: card, data: south/cards.csv}
"""


def test_each_face_is_drawn_as_it_would_be_alone(project):
    pick = random.Random(3).choice
    for deck, color in (("north", "R"), ("south", "B")):
        project.image(f"{deck}/art.png", color)
        rows = (
            f"card{n},{deck} {n},{pick(['1', '01', '1.0', 'true'])},{pick(['unit', 'spell'])},"
            f"{pick('123')},art.png,{pick(['Pass.', 'Find {@card0}.'])}"
            for n in range(50)
        )
        project.write(f"{deck}/cards.csv", "\n".join(["id,name,cost,kind,pips,art,text", *rows]))
    project.game(LAYOUT)
    loaded, report = project.load(), Report()
    faces = [item.face for item in loaded.game.items()]
    together = Composer(loaded.game, loaded.files, report)
    drawings = [together.compose(face) for face in faces]
    assert drawings == [Composer(loaded.game, loaded.files, report).compose(one) for one in faces]
    assert not report.diagnostics
    assert len({id(drawing.children[0]) for drawing in drawings}) == 8  # Four costs in two files.


def exported_faces(project):
    """Return the pixels of each face. Like `print`, `export` draws once for each look."""
    result = project.run("export", "--out", project.out, "--dpi", 72)
    assert result.exit_code == 0, result.stderr
    return {path.read_bytes() for path in project.out.glob("*/fronts/*.png")}


@pytest.mark.parametrize(
    ("layer", "top"),
    [
        ('{text: "{% set cost = cost + 1 %}{{ cost }}"}', ""),
        ('{text: "{% for cost in [cost] %}{{ cost }}{% endfor %}"}', ""),
        ('{text: "{% if not rules %}{% set max = 9 %}{% endif %}{{ max }}"}', ""),
        ('{text: "{{ कीमत }}"}', ""),
        ("{text: Hi}", "styles: {default: {color: \"{{ ink | default('red') }}\"}}"),
        ("{text: Hi, style: a}", 'styles: {a: {style: b}, b: {color: "{{ ink }}"}}'),
        ('{text: "{{ rules }}"}', 'styles: {loud: {color: "{{ ink }}"}}'),
        ('{text: "{{ rules }}"}', 'keywords: {Fly: {color: "{{ ink }}"}}'),
        ("{image: star}", 'icons: {star: {file: mdi/star, tint: "{{ ink }}"}}'),
        ('{text: "{star}"}', 'icon_sets: [{folder: mdi, tint: "{{ ink }}"}]'),
    ],
)
def test_cards_differ_by_a_field_however_it_is_read(project, layer, top):
    rows = ["name,cost,max,कीमत,ink,rules", "A,1,1,1,red,{loud: Fly}", "B,5,5,5,blue,{loud: Fly}"]
    project.write("cards.csv", "\n".join(rows))
    project.game(f"""
        {top}
        layouts: {{card: {{layers: [{layer}]}}}}
        components: {{cards: {{face: card, data: cards.csv}}}}
    """)
    assert len(exported_faces(project)) == 2


@pytest.mark.parametrize(
    ("layer", "column"),
    [('{image: "{{ art }}"}', "art"), ('{text: "Find {@king}"}', "art"), ("{text: Hi}", "face")],
)
def test_a_name_means_the_picture_or_item_of_its_own_deck(project, layer, column):
    for deck, color in (("north", "R"), ("south", "B")):
        project.image(f"{deck}/art.png", color, (75, 105))
        project.write(f"{deck}/cards.csv", f"id,name,{column}\nking,King of the {deck},art.png")
    project.game(f"""
        layouts: {{card: {{layers: [{layer}]}}}}
        components:
          north: {{face: card, data: north/cards.csv}}
          south: {{face: card, data: south/cards.csv}}
    """)
    assert len(exported_faces(project)) == 2


def test_a_layout_shows_the_picture_beside_its_own_file(project):
    for deck, color in (("north", "R"), ("south", "B")):
        project.image(f"{deck}/art.png", color)
        project.write(
            f"{deck}/deck.yaml",
            f"layouts: {{{deck}: {{layers: [{{image: art.png}}]}}}}\n"
            f"components: {{{deck}: {{face: {deck}}}}}",
        )
    project.game("include: [north/deck.yaml, south/deck.yaml]")
    assert len(exported_faces(project)) == 2


def test_backs_stay_alike_whatever_the_faces_read(project):
    project.image("back.png", "G")
    for deck in ("north", "south"):
        project.image(f"{deck}/art.png", "R")
        project.write(f"{deck}/cards.csv", "name,ink,art\nA,red,art.png\nB,blue,art.png")
    project.game("""
        styles: {title: {color: "{{ ink }}"}, back_title: {size: 20pt}}
        layouts:
          card: {layers: [{image: "{{ art }}"}, {text: "{{ name }} {@a}", style: title}]}
          back: {layers: [{image: back.png}, {text: Deck, style: back_title}]}
        components:
          north: {face: card, back: back, data: north/cards.csv}
          south: {face: card, back: back, data: south/cards.csv}
    """)
    assert len({item.back.look for item in project.load().game.items()}) == 1


def test_a_layer_is_shared_neither_between_sizes_nor_with_a_steady_face(project):
    project.game("""
        layouts: {card: {layers: [{rect: full, fill: red}, {text: "{{ number }}"}]}}
        components:
          small: {face: card, size: [40, 60], items: [A, B]}
          large: {face: card, size: [60, 90], items: [A, B]}
    """)
    loaded = project.load()
    together = Composer(loaded.game, loaded.files, Report())
    for item in loaded.game.items():
        for steady in (False, True):
            alone = Composer(loaded.game, loaded.files, Report()).compose(item.face, steady=steady)
            assert together.compose(item.face, steady=steady) == alone


def test_a_fault_in_a_layer_is_told_for_each_item(project):
    project.game("""
        layouts: {card: {layers: [{text: "{{ rules }}", box: [0, 0, 5, 1]}]}}
        components: {cards: {face: card, defaults: {rules: Far too long}, items: [A, B]}}
    """)
    loaded, report = project.load(), Report()
    composer = Composer(loaded.game, loaded.files, report)
    for item in loaded.game.items():
        composer.compose(item.face)
        assert item.key in report.errors[-1].message


def test_an_svg_shows_a_field_whose_name_has_vowel_signs(project):
    project.write("cards.csv", "name,कीमत\nA,1\nB,5")
    project.write(
        "card.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm">'
        '<text x="20" y="50">{कीमत}</text></svg>',
    )
    project.game("components: {cards: {face: card.svg, data: cards.csv}}")
    assert len(exported_faces(project)) == 2
