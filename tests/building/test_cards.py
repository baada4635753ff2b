import pytest
from support import card_image, letter, open_url, pieces_in

from tts_builder.saves.reading import walk
from tts_builder.saves.urls import split_languages

CONTRACT_GAME = """
format: 1
name: Skirmish
layouts:
  unit:
    size: [63.5mm, 88.9mm]
    layers:
      - {image: "{{ art }}", box: [50px, 130px, 650px, 450px], fit: cover}
      - {text: "{{ name }}", box: [5, 4, 46, 6], size: 11pt}
      - {text: "{{ text }}", box: [6, 52, 52, 25], size: 8pt, color: "#000000"}
components:
  units:
    kind: card
    face: unit
    back: back.png
    items: [{name: Scout, count: 3, art: scout.jpg, text: Draw a **card**.}]
"""


def numbered_deck(project, count, more=""):
    """Card n has the colour (n, 0, 0) times three."""
    rows = (f"Card {n},#{3 * n:02x}0000,{'#0f0' if n in (3, 72) else '#00f'}" for n in range(count))
    project.write("cards.csv", "\n".join(["name,tint,reverse", *rows]))
    project.game(f"""
        layouts:
          face: {{size: [63.5, 88.9], background: "{{{{ tint }}}}"}}
          own: {{background: "{{{{ reverse }}}}"}}
          yellow: {{background: "#ff0"}}
        components:
          cards: {{kind: card, face: face, data: cards.csv, {more}}}
    """)


def sheets_of(save):
    return {key: s for card in pieces_in(save) for key, s in card["CustomDeck"].items()}


def test_the_documented_game_builds_with_one_cell_for_three_copies(project):
    project.write("game.yaml", CONTRACT_GAME)
    project.image("scout.jpg", "R")
    project.image("back.png", "B")

    save = project.build()

    cards = pieces_in(save)
    assert [(c["Nickname"], c["Memo"], c["Description"]) for c in cards] == [
        ("Scout", "units/scout", "Draw a card.")
    ] * 3
    assert len({card["GUID"] for card in cards}) == 3
    assert open_url(sheets_of(save)["1"]["FaceURL"]).size == (750, 1050)
    assert letter(card_image(cards[0]).getpixel((375, 350))) == "R"
    assert letter(card_image(cards[0], "BackURL").getpixel((375, 350))) == "B"
    assert cards[0]["Transform"]["scaleZ"] * 3.06 == pytest.approx(3.5, abs=0.001)


@pytest.mark.parametrize(("count", "sheets"), [(2, 1), (69, 1), (70, 2), (71, 2)])
def test_every_card_id_leads_to_its_own_face(project, count, sheets):
    numbered_deck(project, count)

    save = project.build("--dpi", 30, "--png")

    faces = [card_image(card).getcolors() for card in pieces_in(save)]
    assert faces == [[(75 * 105, (3 * n, 0, 0))] for n in range(count)]
    assert len(sheets_of(save)) == sheets
    assert all(card["CardID"] % 100 < 69 for card in pieces_in(save))
    deck = save["ObjectStates"][0]
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert deck["CustomDeck"] == sheets_of(save)


def test_sheets_are_as_few_as_fit_4096_pixels(project):
    numbered_deck(project, 18)

    sheets = sheets_of(project.build()).values()

    assert [open_url(sheet["FaceURL"]).size for sheet in sheets] == [(3750, 3150), (1500, 2100)]


def test_a_deck_of_one_is_a_card(project):
    numbered_deck(project, 1)

    names = [thing["Name"] for thing, _ in walk(project.build())]

    assert (names.count("Card"), names.count("Deck")) == (1, 0)


def test_own_backs_lie_in_the_cells_of_their_faces(project):
    numbered_deck(project, 75, "back: own")

    cards = pieces_in(project.build("--dpi", 30))

    backs = [letter(card_image(card, "BackURL").getpixel((30, 50))) for card in cards]
    assert backs == ["G" if n in (3, 72) else "B" for n in range(75)]


def test_a_back_that_reads_no_field_is_one_image(project):
    numbered_deck(project, 4, "back: yellow")

    sheet = sheets_of(project.build("--dpi", 30))["1"]

    assert (sheet["UniqueBack"], sheet["BackIsHidden"]) == (False, True)
    assert open_url(sheet["BackURL"]).size == (75, 105)


def test_a_hidden_face_takes_the_last_cell_from_the_cards(project):
    numbered_deck(project, 4, "back: own, hidden: yellow")

    sheet = sheets_of(project.build("--dpi", 30))["1"]

    image = open_url(sheet["FaceURL"])
    assert (sheet["BackIsHidden"], sheet["NumWidth"] * sheet["NumHeight"]) == (False, 6)
    assert letter(image.getpixel((image.width - 20, image.height - 20))) == "Y"


ARROWS = """
layouts:
  tall: {size: [63, 88], background: "#00f"}
  wide: {size: [88, 63], layers: [{rect: [0, 0, 88, 20], fill: "#f00"}]}
"""


def test_a_landscape_card_in_a_portrait_deck_cannot_be_told_from_its_back(project):
    items = "[A, {name: B, face: wide}, {name: C, face: wide, back: wide}]"
    project.game(
        ARROWS + f"components: {{c: {{kind: card, face: tall, back: tall, items: {items}}}}}"
    )

    tall, wide, two_sided = pieces_in(project.build("--dpi", 50, "--png"))

    assert [card["SidewaysCard"] for card in (tall, wide)] == [False, True]
    assert wide["Transform"] == tall["Transform"]
    assert card_image(wide, "BackURL").tobytes() == card_image(tall, "BackURL").tobytes()
    assert letter(card_image(wide).getpixel((115, 80))) == "R"
    assert letter(card_image(two_sided, "BackURL").getpixel((8, 80))) == "R"


def test_a_landscape_deck_has_landscape_cells_at_true_size(project):
    project.game(ARROWS + "components: {c: {kind: card, face: wide, back: wide, items: [A, B]}}")

    card = pieces_in(project.build("--dpi", 50))[0]

    assert (card_image(card).size, card["SidewaysCard"]) == ((173, 124), False)
    assert card["Transform"]["scaleZ"] * 3.06 * 25.4 == pytest.approx(63, abs=0.01)


def test_two_decks_share_no_sheet_id_and_get_backs_of_their_own(project):
    project.image("a.png", "R")
    project.game("components: {a: {kind: card, face: a.png}, b: {kind: card, face: a.png}}")

    sheets = sheets_of(project.build("--dpi", 50))

    assert list(sheets) == ["1", "2"]
    assert sheets["1"]["BackURL"] != sheets["2"]["BackURL"]


@pytest.mark.parametrize("name", [']] "q" \\ </Text> =1+1 ../CON', "Salt & Pepper <3", "[b]x {en}"])
def test_names_stay_text(project, name):
    project.image("a.png", "R")
    project.game(f"components: {{a: {{kind: card, face: a.png, items: ['{name}']}}}}")

    nickname = pieces_in(project.build("--dpi", 30))[0]["Nickname"]

    assert nickname.replace("\u200b", "") == name
    assert "[b]" not in nickname
    assert "{en}" not in nickname


def test_backs_that_differ_in_one_language_alone_are_own_backs_in_all(project):
    items = "[{id: a, name: A, note: Same}, {id: b, name: B, note: Same}]"
    project.game(f"""
        layouts: {{note: {{size: [63, 88], layers: [{{text: "{{{{ note }}}}"}}]}}}}
        components: {{c: {{kind: card, face: note, back: note, items: {items}}}}}
    """)
    project.write("lang/ro.yaml", "components: {c: {items: {a: {note: Una}, b: {note: Alta}}}}")

    sheet = sheets_of(project.build("--dpi", 30, "--lang", "all"))["1"]

    backs = split_languages(sheet["BackURL"]).values()
    assert (sheet["UniqueBack"], [open_url(url).size for url in backs]) == (True, [(148, 208)] * 2)


def test_a_landscape_card_hides_in_its_deck_however_their_sizes_are_written(project):
    project.game("""
        layouts:
          tall: {size: [63.5, 88.9], background: red}
          wide: {size: [3.5in, 2.5in], background: blue}
        components:
          cards: {items: [{name: A, face: tall}, {name: B, face: wide}]}
    """)

    tall, wide = pieces_in(project.build("--dpi", 30))

    assert (tall["SidewaysCard"], wide["SidewaysCard"]) == (False, True)
    assert card_image(tall, "BackURL").tobytes() == card_image(wide, "BackURL").tobytes()
