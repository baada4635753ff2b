"""Dragging a box, in a real browser."""

from browsing import expect
from watching import GAME, eventually, watching

LAYERS = """ layers:
      - {rect: [20, 40, 20, 10], fill: black, rotate: 90}
      - {rect: [5, "{{ 70 }}", 8, 8], fill: black}"""


def test_boxes_follow_the_mouse_and_the_keys_and_come_back(game, page):
    game.game(GAME.replace(" layers:", LAYERS))
    path = game.folder / "game.yaml"
    original = path.read_text()

    def pull(start, end):
        face = page.locator("#face").bounding_box()
        for (x, y), press in ((start, page.mouse.down), (end, page.mouse.up)):
            page.mouse.move(face["x"] + x / 60 * face["width"], face["y"] + y / 90 * face["height"])
            press()

    def comes_to(old, new):
        eventually(lambda: path.read_text() == original.replace(old, new))

    with watching() as preview:
        page.goto(preview.url + "#piece=cards/ant")
        expect(page.locator("#overlay .box")).to_have_count(3)
        pull((30, 12), (30.2, 22.1))  # On to the grid, and not at all sideways.
        comes_to("[5, 6,", "[5, 16,")
        for key in ("ArrowUp", "ArrowUp", "Shift+ArrowLeft", "Alt+ArrowRight"):
            page.keyboard.press(key)
        comes_to("[5, 6, 50,", "[5.1, 15, 49.5,")
        while page.locator("#undo").is_enabled() and path.read_text() != original:
            before = path.read_text()
            page.keyboard.press("Control+z")
            eventually(lambda: path.read_text() != before)  # noqa: B023
        expect(page.locator("#layers li").last).to_contain_text("[5, 6, 50, 12]")

        pull((9, 74), (20, 80))
        expect(page.locator("#edit-note")).to_contain_text("worked out by the template")
        pull((30, 45), (30, 45))
        pull((30, 55), (30, 59))  # The turned box's right side lies at the bottom.
        comes_to("[20, 40, 20,", "[18, 42, 24,")
        expect(page.locator("#layers li").first).to_contain_text("[18, 42, 24, 10]")

        pull((30, 12), (28.3, 12))  # To the safe zone, 3 mm from the edge.
        eventually(lambda: "[3, 6, 50, 12]" in path.read_text())
