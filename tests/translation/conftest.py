import pytest

GAME = """
description: A small fight.
words: {cost: Cost}
icons:
  coin: coin.png
keywords:
  Burn: {bold: true, forms: [Burns]}
notebook:
  rules: {title: Rules, text: Play 2 cards.}
layouts:
  unit:
    size: [20, 28]
    layers:
      - {image: "{{ art }}", box: [0, 0, 20, 10], fit: stretch}
      - {text: "{{ name }}", box: [0, 10, 20, 4], size: 6pt}
      - {text: "{{ text }}", box: [0, 14, 20, 8], size: 5pt}
      - {text: "{{ words.cost }} {{ cost }}", box: [0, 22, 20, 3], size: 5pt}
      - {text: "Rank {{ cost }}", box: [0, 25, 20, 3], size: 5pt}
components:
  units:
    title: Units
    face: unit
    items:
      - {id: scout, name: Scout, cost: 1, art: red.png, text: "Gain 2 {coin}.", note: unseen}
      - {id: guard, name: Guard, cost: 3, art: red.png, text: "Burn {@scout}.", count: 2}
"""

GERMAN = """
# Kept by Anna.
name: Probe
description: Ein kleiner Kampf.
words: {cost: Kosten}  # Short for the corner.
text:
  "Rank {{ cost }}": "Rang {{ cost }}"
keywords:
  Burn: [Brand, Brände]
icons:
  coin: Münze
components:
  units:
    title: Einheiten
    items:
      scout: {name: Späher, text: "Nimm 2 {coin}."}
      guard:
        name: Wache
        text: "Brand auf {@scout}."

# The rules.
notebook:
  rules: {title: Regeln, text: Spiele 2 Karten.}
"""


@pytest.fixture
def game(project):
    """A small game with no translation."""
    project.game(GAME)
    for name, color in (("coin.png", "Y"), ("red.png", "R"), ("blue.png", "B")):
        project.image(name, color)

    def edit(name, old, new):
        path = project.folder / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    project.edit = edit
    return project


@pytest.fixture
def german(game):
    """The same game, wholly translated by hand."""
    game.write("lang/de.yaml", GERMAN)
    return game


@pytest.fixture
def checked():
    """Return a function that gives what `check` says of a game's languages."""
    from tts_builder.diagnostics import Report
    from tts_builder.diagnostics.faults import render
    from tts_builder.load import load_project
    from tts_builder.translation.audit import check_languages

    def check(game=".", severities=("warning", "error")):
        report = Report()
        check_languages(load_project(game, report), report)
        return render(found for found in report.diagnostics if found.severity in severities)

    return check
