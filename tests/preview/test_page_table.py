"""Playing the table, in a real browser."""

from browsing import at_rest, drag, expect, middle, piece, shows
from watching import GAME, SETUP, eventually, watching

SCRIPT = """\
local count = 0
function bump(thing, seat, isAlt)
  count = count + (isAlt and -1 or 1)
  thing.editButton({index = 0, label = "Count " .. count})
end
return {after_setup = function()
  for _, thing in ipairs(getObjects()) do
    if thing.type == "Deck" then
      thing.createButton({click_function = "bump", label = "Count 0", position = {0, 0.3, 2.2},
        width = 900, height = 300})
      thing.addContextMenuItem("Greet", function(seat) broadcastToAll("Hello from " .. seat) end)
    end
  end
end}
"""
PLAY = """\
places:
  role: {per: seat, at: [0, -120], seen_by: owner}
counters:
  gold: {at: [0, 0]}
setup:
  steps:
    - each: seat
      in: seats
      do: [{choose: 1, from: cards, as: own}, {take: 1, from: own, to: seat.role}]
  buttons: {slip: [{set: gold, be: 1 // (gold - 42)}]}
  score: {gold: gold}
  expect: [table.count == 3]
"""


def test_the_panel_runs_the_script_and_pieces_can_be_handled(game, page):
    game.game(GAME + SETUP + "  lua: [rules.lua]\n")
    game.write("rules.lua", SCRIPT)
    game.write("cards.csv", "name,hue,count\nAnt,#ff0000,5\n")
    panel, summary = page.locator("#screen"), page.locator("#summary")
    with watching() as preview:
        page.goto(preview.url + "#view=table&bare=1")
        panel.get_by_role("button", name="One", exact=True).click()
        panel.get_by_role("button", name="Set up").click()
        expect(summary).to_contain_text("Red: hand")
        page.locator("#seats").get_by_text("Red").click()
        expect(panel.get_by_role("textbox")).to_have_count(0)  # Only the host may type a seed.
        page.get_by_label("Panel", exact=True).uncheck()

        page.get_by_role("button", name="Count 0").click()
        page.get_by_role("button", name="Count 1").click(button="right")
        expect(page.get_by_role("button", name="Count 0")).to_be_visible()
        deck = piece(page, "×", "#board")
        deck.click(button="right")
        page.get_by_role("menuitem", name="Greet").click()
        expect(page.locator("#messages")).to_contain_text("Hello from Red")

        x, y = middle(deck)
        drag(page, (x, y), (x + 250, y))
        card = (
            piece(page, "Ant", "#board")
            .filter(has_not_text="×")
            .and_(page.get_by_label("Ant", exact=True))
        )
        assert abs(middle(card)[0] - x - 250) < 3
        shows(card, "R")
        card.hover()
        expect(page.locator("#piece-tip")).to_contain_text("Ant")
        page.keyboard.press("f")
        shows(piece(page, "Face down", "#board"), "B")
        page.keyboard.press("d")
        expect(piece(page, "Ant", "#hand")).to_have_count(2)

        page.reload()
        expect(piece(page, "Ant", "#hand")).to_have_count(2)
        page.locator("#take-back").click()
        expect(piece(page, "Ant", "#hand")).to_have_count(1)

        image = page.locator("#board .sprite", has=page.get_by_label("×")).locator("img")
        expect(image).to_be_visible()  # After a reload, its picture comes late.
        fitted = image.bounding_box()["width"]
        page.mouse.move(*middle(deck))
        for _ in range(2):
            page.mouse.wheel(0, -100)
        is_sharp = "image => image.naturalWidth >= 0.9 * image.getBoundingClientRect().width"
        eventually(
            lambda: image.bounding_box()["width"] > 1.5 * fitted and image.evaluate(is_sharp)
        )
    page.keyboard.press("f")
    expect(page.locator("#table-problems")).to_contain_text("The preview has stopped")


def test_the_table_is_set_up_as_chosen_and_played_by_keyboard(game, page):
    game.game(GAME + SETUP)
    game.write("cards.csv", "name,hue,count\nAnt,#ff0000,5\n")
    with watching() as preview:
        page.goto(preview.url + "#view=table&players=3&seed=77&nopanel=1")
        expect(page.locator("#table-title")).to_contain_text("Seed 77, 3 players")
        page.locator("#players").get_by_text("2").click()
        page.locator("#options").get_by_label("hand").select_option("one")
        page.locator("#seed").fill("5")
        expect(page.locator("#table-title")).to_have_text(
            "Seed 5, 2 players (White, Red), hand=one"
        )

        page.get_by_label("Already set up").focus()
        for key in ("Tab", "t", "Shift+ArrowRight", "Enter"):
            page.keyboard.press(key)
        at_rest(page)
        expect(page.locator("#summary")).to_contain_text("Elsewhere")
        page.keyboard.press("ArrowRight")
        expect(page.locator(":focus")).to_have_accessible_name("Ant")
        page.keyboard.press("Enter")
        expect(page.get_by_role("menuitem", name="Open")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#piece-name")).to_be_visible()
        page.go_back()
        expect(page.locator("#table-title")).to_be_visible()
        expect(page.locator("#table-title")).to_contain_text("after 1 move")


def test_a_panel_that_overflows_is_shown_with_the_screens_edge(game, page):
    game.game(GAME + SETUP + "  script: {xml: tall.xml}\n")
    game.write("tall.xml", '<Button id="tall" width="100" height="1300">Tall</Button>')
    with watching() as preview:
        page.goto(preview.url + "#view=table")
        expect(page.locator("#table-problems")).to_contain_text("110 px past the bottom edge")
        parts = (page.get_by_role("button", name="Tall"), *map(page.locator, ("#screen", "#glass")))
        bottoms = [box["y"] + box["height"] for box in (part.bounding_box() for part in parts)]
        assert bottoms[1] < bottoms[0] < bottoms[2]


def test_choices_counters_secrets_and_scores_are_as_each_seat_sees_them(game, page):
    game.game(GAME + PLAY)
    panel, summary = page.locator("#screen"), page.locator("#summary")
    with watching() as preview:
        page.goto(preview.url + "#view=table")
        for seat, card in (("White", "Ant"), ("Red", "Bee")):
            page.locator("#seats").get_by_text(seat).click()
            expect(panel).to_contain_text(f"{seat}, choose 1")
            for label in (card, "Confirm"):
                panel.get_by_role("button", name=label).click()
        expect(summary).to_contain_text("White: roleTest (hidden)Red: roleBee")
        expect(page.locator("#table-problems")).to_contain_text("table.count == 3")

        page.get_by_role("button", name="Gold").filter(has_text="Gold").click()
        page.get_by_role("dialog").get_by_role("textbox").fill("41")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="+").click()
        panel.get_by_role("button", name="Score").click()
        expect(panel).to_contain_text("Red4242")

        panel.get_by_role("button", name="Slip").click()
        expect(page.locator("#table-problems")).to_contain_text("game.yaml:22")


def test_fit_shows_the_pieces_beside_the_panel_and_leaves_out_those_parked_far_away(game, page):
    far = """return {after_setup = function()
      spawnObject({type = "BlockSquare", position = {0, 2, 140}}).setLock(true)
    end}"""
    game.write("far.lua", far)
    buttons = ", ".join(f"b{n}: [{{shuffle: west}}]" for n in range(5))
    game.game(f"""{GAME}
places: {{west: [-1000, 500], east: [1000, -500]}}
setup:
  steps: [{{take: 1, from: cards, to: west, face: up}}, {{take: 1, from: cards, to: east}}]
  buttons: {{{buttons}}}
  lua: [far.lua]
""")
    page.set_viewport_size({"width": 1440, "height": 860})
    with watching() as preview:
        page.goto(preview.url + "#view=table")
        at_rest(page)
        panel = page.locator("#screen > .widget").first.bounding_box()
        edge = panel["x"] + panel["width"]

        def spans_the_room():
            xs = [middle(one)[0] for one in page.locator("#board .piece").all()]
            return edge < min(xs) < edge + 100 and max(xs) > 1000

        eventually(spans_the_room)
