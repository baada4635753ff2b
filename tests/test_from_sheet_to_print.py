"""Where a spreadsheet, an SVG design, printing and errata meet."""

import pytest
from pikepdf import Stream
from PIL import ImageStat
from printed import Printed, deck, print_pdf
from support import card_image, letter, pieces_in

DESIGN = """
    <rect x="6.5" y="6.5" width="56.85" height="82.25" fill="#fff8e6"/>
    <circle cx="13.5" cy="12.5" r="4.5" fill="#222"/>
    <rect id="art" x="9" y="18" width="51.85" height="34"/>
    <rect x="20" y="50" width="29.85" height="5.5" fill="#842"/>
    <text x="13.5" y="14.5" text-anchor="middle" fill="white">{{ cost }}</text>
    <text x="20" y="14">{Card Name}</text>
    <text x="34.925" y="53.8" font-size="3" text-anchor="middle" fill="white">{Type}</text>"""
FROM = ("--from", "cards.csv", "--template", "card.svg")


def with_bleed(inside):
    return f"""<svg xmlns="http://www.w3.org/2000/svg" width="69.85mm" height="95.25mm"
        viewBox="0 0 69.85 95.25" font-size="4.5">{inside}</svg>"""


@pytest.fixture
def design(project):
    project.write("cards.csv", "Card Name,Qty,Cost,Type,Art\nFox,2,2,Weather,fox.png\n")
    project.image("art/fox.png", "R")
    project.write("card.svg", with_bleed(DESIGN))
    return "cards.csv", "--template", "card.svg"


def test_a_banner_over_the_edge_of_the_art_has_room_for_its_text(project, design):
    pdf = print_pdf(project, *design, "--dpi", 40)

    assert "does not fit" not in pdf.stderr and "Weather" in pdf.text()


def test_low_ink_fades_a_small_dark_shape_of_an_svg_under_its_text(project, design):
    pdf = print_pdf(project, *design, "--low-ink", "--dpi", 100)

    coin = pdf.picture(0).crop((17 * 4, 22 * 4, 23 * 4, 27 * 4)).convert("L")
    assert coin.getextrema()[0] < 100 and ImageStat.Stat(coin).median[0] > 190


def test_a_new_game_keeps_the_table_whose_pictures_lie_in_art(project, design):
    assert project.run("new", "mine", *FROM).exit_code == 0
    assert (project.folder / "mine/cards.csv").read_text().endswith("Weather,fox.png\n")

    card = card_image(pieces_in(project.build("mine", "--dpi", 40))[0])
    assert letter(card.getpixel((card.width // 2, card.height // 3))) == "R"
    assert "note" not in project.stderr and "warning" not in project.stderr


def test_a_table_that_is_written_anew_keeps_the_headers_of_its_template(project, design):
    project.edit("cards.csv", "fox.png", "fox")
    assert "anew" in project.run("new", "mine", *FROM).stderr

    text = print_pdf(project, "mine", "--dpi", 40).text()
    assert text.count("Fox") == 2 and "Card Name" not in text


def test_an_svg_back_beside_a_template_keeps_its_font(project, design):
    project.write("back.svg", with_bleed('<text x="9" y="50" font-family="Cinzel">Orchard</text>'))
    project.run("new", "mine", *FROM)

    for game in (design, ["mine"]):
        pdf = print_pdf(project, *game, "--duplex", "--dpi", 40)
        assert "Orchard" in pdf.text(1) and "warning" not in pdf.stderr


def test_the_bleed_of_an_svg_picture_is_no_crop(project):
    project.write("back.svg", with_bleed('<rect width="70" height="96"/>'))
    deck(project, "[]", more=", back: back.svg")
    project.build("--dpi", 40)

    assert "3.175 mm of bleed" in project.stderr and "cropped" not in project.stderr


def test_change_notes_tell_of_a_name_and_of_copies_once(project):
    project.write("cards.csv", "Card Name,Qty,Cost,Text\nFox,2,2,Steal.\nOwl,1,1,Look.\n")
    project.game(
        """
        layouts: {card: {layers: [{text: "{{ name }} {{ cost }}"}]}}
        components: {cards: {face: card, data: cards.csv}}"""
    )
    assert project.run("release", "--version", "1").exit_code == 0
    project.write("cards.csv", "Card Name,Qty,Cost,Text\nFox,3,3,Steal.\nBarn Owl,1,1,Look.\n")

    details = [line.strip() for line in project.run("diff").stdout.splitlines() if "->" in line]

    assert details == ["cost: 2 -> 3", "copies: 2 -> 3", "name: Owl -> Barn Owl"]


def test_files_for_a_shop_come_with_the_credits_that_they_lack(project):
    deck(project, "[{text: 'Eat 🍎'}]")
    exported = project.run("export", "--out", "shop", "--dpi", 40)

    assert "Twemoji" in (project.folder / "shop/credits.txt").read_text()
    assert "credits.txt" in exported.stderr
    assert "credits, which no card bears" in print_pdf(project, "--shop", "any").stderr

    deck(project, "[{text: Eat}]")
    assert "credits" not in project.run("export", "--out", "shop", "--dpi", 40).stderr
    assert not (project.folder / "shop/credits.txt").exists()


def test_folders_that_each_have_fronts_and_backs_are_one_deck(project):
    pictures = {
        "units/front/scout": "R", "units/front/guard": "R", "units/back/scout": "B",
        "units/back/guard": "G", "spells/front/spark": "R", "spells/back/all": "Y",
        "items/front/axe": "R", "items/back": "B",
    }  # fmt: skip
    for name, color in pictures.items():
        project.image(f"deck/{name}.png", color)
    assert "one deck?" in project.errors("build", "deck")

    cards = pieces_in(project.build("deck", "--sheet", "all", "--dpi", 40))

    backs = {c["Nickname"]: letter(card_image(c, "BackURL").getpixel((20, 20))) for c in cards}
    assert backs == {"units scout": "B", "units guard": "G", "spells spark": "Y", "items axe": "B"}
    assert "warning" not in project.stderr


def test_the_picture_of_a_lone_deck_shows_the_table_and_its_hands(project):
    project.game(
        """
        players: 2
        layouts: {card: {background: red, layers: []}}
        components: {cards: {face: card, back: card, count: 9}}
        places: {deck: {at: [0, 0], face: down}}
        setup: {steps: [{take: all, from: cards, to: deck}, {deal: 2, from: deck}]}
        rulebook: rules.md"""
    )
    project.write("rules.md", "# Play\n\nWin.")
    assert project.run("rulebook", "--out", "rules.pdf").exit_code == 0

    with Printed(project.folder / "rules.pdf").objects() as pdf:
        images = (one for one in pdf.objects if isinstance(one, Stream) and "/Width" in one)
        table = max(images, key=lambda image: image.Width)
        assert table.Width > 1.3 * table.Height


def test_a_build_warns_of_rules_that_name_a_card_that_is_gone(project):
    deck(project, "[]", "[{name: Owl}]")
    project.edit("game.yaml", "layouts:", "rulebook: rules.md\nlayouts:")
    project.write("rules.md", "# Play\n\nThe {@owl} hunts the {@fox}. Write `{@id}` or \\{@name}.")
    project.build("--dpi", 20)

    assert "warning: the notebook shows {@fox} as typed" in project.stderr
