"""The page, in a real browser."""

import io

import pytest
from browsing import expect, shows, tile
from coloraide import Color
from PIL import Image
from support import letter
from watching import CARDS, GAME, eventually, watching

KINDS = """\
  dice:
    kind: die
    face: pip
    sides: [{hue: red}, {hue: red}, {hue: red}, {hue: red}, {hue: red}, {hue: blue}]
    items: [{id: d6}]
  wedges:
    {kind: tile, outline: [[0, 0], [60, 0], [0, 90]], face: blue, back: blue, items: [{id: w}]}
  cubes: {kind: piece, color: "#ff0000", items: [{name: Cube, count: 7}]}
"""


def captions(page):
    return page.locator("figure:not([hidden]) figcaption")


def test_a_long_deck_updates_in_place_and_errors_lie_over_it(game, page):
    rows = "id,name,hue\n" + "".join(f"c{n},Card {n},#ff0000\n" for n in range(400))
    game.write("cards.csv", rows)
    with watching() as preview:
        page.goto(preview.url)
        card = tile(page, "cards/c300")
        card.scroll_into_view_if_needed()
        shows(card, "R")
        place = card.bounding_box()

        game.write("cards.csv", rows := rows.replace(" 300,#ff0000", " 300,#00ff00"))
        shows(card, "G")
        assert card.bounding_box() == place

        game.game(GAME + "plyers: 3\n")
        expect(page.locator("#problems")).to_contain_text("Showing the last good build")
        expect(page.locator("#problems")).to_contain_text("game.yaml:13")
        assert card.bounding_box() == place
        page.locator("#fold").click()
        shows(card, "G")

        game.game(GAME)
        expect(page.locator("#status")).not_to_contain_text("error")
        assert card.bounding_box() == place
        assert sum("/picture/" in url for url in page.asked) < 100
    expect(page.locator("#status")).to_have_text("Not watching")


def test_search_sides_size_and_language(game, page):
    pip = '  pip: {size: [16, 16], background: "{{ hue }}"}\n'
    game.game(GAME.replace("components:", pip + "components:") + KINDS)
    game.write("lang/de.yaml", "components: {cards: {items: {ant: {name: Ameise}}}}\n")
    with watching() as preview:
        page.goto(preview.url)
        expect(captions(page)).to_have_count(5)
        shows(tile(page, "dice/d6").locator("button").nth(5), "B")
        shows(tile(page, "cubes/cube").locator("button"), "R")
        for words, names in {"BEE": ["Bee"], "cost:1": ["Ant"], "zebra": []}.items():
            page.locator("#search").fill(words)
            expect(captions(page)).to_have_text(names)
        expect(page.locator("#nothing")).to_contain_text("zebra")
        page.locator("#search").fill("")

        page.get_by_role("button", name="Backs").click()
        shows(tile(page, "cards/ant"), "B")
        back = tile(page, "wedges/w").locator("img")
        expect(back).to_have_class("shown")
        with Image.open(io.BytesIO(back.screenshot())) as shot:
            corners = [shot.getpixel((x, shot.height - 30)) for x in (5, shot.width - 5)]
        assert [letter(pixel) == "B" for pixel in corners] == [False, True]

        width = back.bounding_box()["width"]
        page.locator("#size").fill("2")
        assert back.bounding_box()["width"] == pytest.approx(2 * width, abs=1)

        page.locator("#language").select_option("de")
        expect(captions(page).first).to_have_text("Ameise")
        game.write("lang/de.yaml", "components: {cards: {items: {ant: {name: Emse}}}}\n")
        expect(captions(page).first).to_have_text("Emse")


def test_the_inspector_names_the_layer_under_the_pointer(game, page):
    with watching() as preview:
        page.goto(preview.url)
        tile(page, "cards/ant").locator("button").click()
        page.locator("#overlay .box").hover()
        expect(page.locator("#tip")).to_contain_text("game.yaml:9")
        expect(page.locator("#tip")).to_contain_text("50 × 12 mm at 5, 6")

        page.get_by_label("Safe zone").check()
        page.get_by_label("Bleed").check()
        expect(page.locator("#overlay .cut")).to_have_count(1)
        face = page.locator("#face").bounding_box()
        safe = page.locator("#overlay .safe").evaluate("p => p.getBoundingClientRect().width")
        assert safe / face["width"] == pytest.approx(54 / 66, abs=0.01)

        page.locator("#inspector").get_by_label("Zoom in").click()
        assert page.locator("#face").bounding_box()["width"] > 1.3 * face["width"]
        page.keyboard.press("ArrowRight")
        shows(page.locator("#inspector .stage"), "Y")
        game.write("cards.csv", CARDS.replace("#ffff00", "#00ff00"))
        shows(page.locator("#inspector .stage"), "G")
        page.keyboard.press("Escape")
        expect(tile(page, "cards/bee").locator("button")).to_be_focused()


def test_the_preflight_marks_what_it_finds(game, page):
    game.write("cards.csv", CARDS.replace("#ff0000", "#101010"))
    with watching() as preview:
        page.goto(preview.url)
        page.get_by_label("Preflight").check()
        expect(captions(page)).to_have_text(["Ant"])
        tile(page, "cards/ant").locator("button:has(.finding)").click()
        expect(page.locator("#findings")).to_contain_text("has a contrast of")
        text, mark = (page.locator(part).bounding_box() for part in (".box", "#marks .finding"))
        assert text["y"] <= mark["y"] < mark["y"] + mark["height"] <= text["y"] + text["height"]


def test_users_text_stays_text(game, page):
    text = "<img src=x onerror=alert(1)>"
    game.write(
        "game.yaml",
        f"format: 1\nname: {text}\ncomponents:\n"
        f"  bits: {{kind: piece, title: {text}, items: [{{id: a, name: {text}, note: {text}}}]}}\n",
    )
    with watching() as preview:
        page.goto(preview.url)
        tile(page, "bits/a").locator("button").click()
        game.write("game.yaml", f"format: 1\nname: T\n{text}: 1\n")
        for part in ("h1", "#contents", "figcaption", "#piece-name", "#fields", "#problems"):
            expect(page.locator(part)).to_contain_text(text)
        assert page.locator("img[onerror]").count() == 0


def test_back_and_bookmarks_move_within_the_page(game, page):
    with watching() as preview:
        page.goto(preview.url)
        tile(page, "cards/ant").locator("button").click()
        fitted = eventually(lambda: page.locator("#overlay .box").count() and width_of_face(page))
        page.locator("#inspector").get_by_label("Zoom in").click()
        page.keyboard.press("ArrowRight")
        expect(page.locator("#piece-name")).to_have_text("Bee")
        assert width_of_face(page) == fitted
        page.go_back()
        expect(page.locator("#inspector")).to_be_hidden()
        assert page.url.startswith(preview.url)
        page.go_forward()
        expect(page.locator("#piece-name")).to_be_visible()

        page.goto(preview.url + "#search=ant&sides=backs")
        expect(captions(page)).to_have_text(["Ant"])
        expect(page.locator("#search")).to_have_value("ant")
        shows(tile(page, "cards/ant"), "B")


def width_of_face(page):
    return page.locator("#face").bounding_box()["width"]


def test_a_card_stays_open_when_it_is_renamed(game, page):
    game.write("cards.csv", "name,hue\nAnt,red\nBee,blue\n")
    with watching() as preview:
        page.goto(preview.url + "#piece=cards/bee")
        expect(page.locator("#piece-name")).to_have_text("Bee")
        game.write("cards.csv", "name,hue\nAnt,red\nWasp,blue\n")
        expect(page.locator("#piece-name")).to_have_text("Wasp")
        expect(page.locator("#piece-name")).to_be_visible()


def test_search_finds_names_ids_counts_and_printed_words(game, page):
    printed = "      - {text: '{{ words.cost }}', box: [5, 30, 50, 12], if: count > 2}\n  blue:"
    supply = "  gems: {kind: piece, supply: endless, items: [Gem]}\nwords: {cost: Price}\n"
    game.game(GAME.replace("  blue:", printed) + supply)
    game.write("cards.csv", "id,name,hue,count\na1,Red Ant,red,2\nant,Bee,blue,12\n")
    game.write("lang/de.yaml", "words: {cost: Gebühr}\n")
    found = {"name:ant": "Red Ant", 'name:"red ant"': "Red Ant", "id:ant": "Bee"}
    found |= {"count:2": "Red Ant", "gebuhr": "Bee"}
    with watching() as preview:
        page.goto(preview.url + "#lang=de")
        expect(page.locator("#sections h2").last).to_contain_text("endless supply")
        for words, name in found.items():
            page.locator("#search").fill(words)
            expect(captions(page).locator("span")).to_have_text([name])


def test_a_language_can_be_chosen_during_an_error(game, page):
    game.write("lang/de.yaml", "components: {cards: {items: {ant: {name: Ameise}}}}\n")
    game.write("lang/fr.yaml", "components: [")
    with watching() as preview:
        page.goto(preview.url)
        game.game(GAME + "plyers: 3\n")
        expect(page.locator("#problems")).to_contain_text("Showing the last good build")
        page.locator("#language").select_option("de")
        expect(captions(page).first).to_have_text("Ameise")
        page.wait_for_url("**lang=de")
        page.reload()
        expect(captions(page).first).to_have_text("Ameise")

        page.locator("#language").select_option("fr")
        expect(page.locator("#problems")).to_contain_text("in English (en): français (fr) needs")
        expect(page.locator("#language")).to_have_value("en")
        expect(captions(page).first).to_have_text("Ant")


def test_colour_blindness_is_shown_as_coloraide_works_it_out(game, page):
    hues = {"ant": "#d4552a", "bee": "#4fb3d9"}  # One on each half-plane of tritanopia.
    game.write("cards.csv", CARDS.replace("#ff0000", hues["ant"]).replace("#ffff00", hues["bee"]))
    with watching() as preview:
        page.goto(preview.url)
        expect(page.locator("#gallery img.shown")).to_have_count(2)
        for kind in ("protan", "deutan", "tritan"):
            page.get_by_label("Colour vision").select_option(kind)
            with Image.open(io.BytesIO(page.screenshot())) as shot:
                for name, hue in hues.items():
                    box = tile(page, f"cards/{name}").bounding_box()
                    seen = shot.getpixel((box["x"] + 50, box["y"] + 150))[:3]
                    wanted = Color(hue).filter(kind).convert("srgb").clip().coords()
                    assert seen == pytest.approx([255 * part for part in wanted], abs=5)
