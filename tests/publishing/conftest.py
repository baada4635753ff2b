import pytest

GAME = """
    description: {description}
    components:
      heroes: {{kind: card, face: {hero}, back: back.png, items: [{{name: Knight, count: 2}}]}}
      tiles: {{kind: tile, face: tile.png, size: [20, 20], items: [{{name: Field, count: 3}}]}}
    places: {{deck: [0, 0]}}
    setup:
      options: {{length: [short, long]}}
      steps: [{{take: all, from: heroes, to: deck}}]
"""


@pytest.fixture
def small(project):
    """A game with a setup. `small.rewrite(hero="blue.png")` is an erratum."""
    for name, color in {"red": "R", "blue": "B", "back": "K"}.items():
        project.image(f"{name}.png", color)
    project.image("tile.png", "G", (50, 50))

    def rewrite(hero="red.png", description="A test.", more=""):
        project.game(GAME.format(hero=hero, description=description) + f"    {more}\n")

    project.rewrite = rewrite
    rewrite()
    return project
