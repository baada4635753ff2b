"""Faces that agree in what a layer reads share its work, and no others do."""

import random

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
