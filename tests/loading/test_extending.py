from PIL import Image
from support import card_image, letter, pieces_in

BASE = """
format: 1
name: Base
layouts:
  plain: {size: [60, 90], background: "#00f", layers: [{text: "{{ text }}", box: [5, 5, 50, 9]}]}
  label: {size: [60, 90], layers: [{rect: [0, 80, 60, 10], fill: "#ff0"}]}
components:
  cards:
    kind: card
    face: plain
    items:
      - {name: One, text: Old, cost: 1, stand_in: [text, cost]}
      - {name: Two, text: Old, cost: 2, count: 2}
      - {name: Three, text: Old, cost: 3}
  tiles: {kind: piece}
"""


def extend(project, text):
    project.write("../base/game.yaml", BASE)
    project.game(f"extends: ../base\n{text}")


def test_rows_override_by_id_and_empty_cells_change_nothing(project):
    project.write("real.csv", "id,text,cost,count\none,New,,\nthree,,,0\nfour,Added,4,1\n")
    extend(project, "components: {cards: {data: real.csv}}")

    items = project.load().game.components["cards"].items

    assert [(i.id, i.fields["text"], i.fields["cost"], i.count) for i in items] == [
        ("one", "New", 1, 1),
        ("two", "Old", 2, 2),
        ("four", "Added", 4, 1),
    ]


def test_check_lists_what_is_still_stand_in(project):
    extend(project, "components: {cards: {items: [{id: one, text: Real}]}}")

    assert "cards (cost): one" in project.run("check").stderr


def test_a_misspelt_id_is_not_taken_for_a_new_item(project):
    extend(project, "components: {cards: {items: [{id: thre, text: x}]}}")

    assert 'did you mean "three"?' in project.errors()


def test_a_component_with_a_kind_replaces_the_inherited_one(project):
    extend(project, "components: {cards: {kind: piece, items: [Cube]}}")

    assert [item.key for item in project.load().game.items()] == ["cards/cube", "tiles/tiles"]


def test_an_item_can_get_another_outline(project):
    extend(
        project, "components: {tiles: {items: [{id: tiles, outline: [[0, 0], [30, 0], [0, 20]]}]}}"
    )

    shape = project.load().game.components["tiles"].items[0].shape

    assert (shape.width_mm, shape.height_mm, len(shape.points)) == (30, 20, 3)


def test_a_scan_is_picked_up_by_id_turned_cropped_and_overlaid(project):
    upright = Image.new("RGB", (400, 500), "black")
    upright.paste("red", (50, 100, 250, 250))
    upright.paste("#0f0", (50, 250, 250, 400))
    upright.rotate(90, expand=True).save(project.write("scans/ONE.png", b""))
    scans = "{folder: scans, rotate: 90, crop: [50px, 100px, 200px, 300px], overlay: label}"
    extend(project, f"components: {{cards: {{scans: {scans}}}}}")

    one, two = (card_image(card) for card in pieces_in(project.build())[:2])

    for x in (8, one.width - 8):
        column = [letter(one.getpixel((x, int(one.height * y)))) for y in (0.01, 0.48, 0.52, 0.99)]
        assert "".join(column) == "RRGY"
    assert letter(two.getpixel((9, 900))) == "B"


def test_a_game_cannot_extend_itself(project):
    project.game("extends: .")

    assert "cannot extend itself" in project.errors()


def test_a_new_text_over_an_inherited_rule_is_pointed_out(project):
    base = BASE.replace("text: Old, cost: 3", "text: Gain 1 VP., score: 1")
    project.write(
        "../base/game.yaml", base.replace("face:", "fields: {score: expression}\n    face:")
    )

    def said(row):
        project.game(f"extends: ../base\ncomponents: {{cards: {{items: [{{{row}}}]}}}}")
        return [found.message for found in project.load().report.diagnostics]

    assert said("id: three, text: Gain 2 VP.") == [
        '"three" has a new text, but keeps its rule "score: 1"'
    ]
    assert said("id: three, text: Gain 2 VP., score: 2") == said("id: three, name: Big Three") == []


def test_a_missing_translation_is_not_sought_in_the_file_of_the_extended_game(project):
    project.write("../base/lang/de.yaml", "components: {cards: {items: {one: {text: Alt}}}}")
    extend(project, "components: {cards: {items: [{id: one, text: New}]}}")

    project.build("--lang", "de", "--dpi", 20)

    assert "de lacks" in project.stderr and "de.yaml" not in project.stderr
