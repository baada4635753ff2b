"""What a language changes in a build, and what it must not."""

import json

import pytest
from support import card_image, letter, pieces_in

from tts_builder.layout.composer import Composer
from tts_builder.saves.urls import split_languages
from tts_builder.translation.choosing import languages_of


def by_memo(save):
    return {piece["Memo"]: piece for piece in pieces_in(save)}


def tabs(save):
    return {tab["title"]: tab["body"] for tab in save["TabStates"].values() if tab["body"]}


def items(project, language, game="."):
    return {item.id: item for item in project.load(game, language=language).game.items()}


def drawing(project, language, item_id, game="."):
    loaded = project.load(game, language=language)
    item = next(item for item in loaded.game.items() if item.id == item_id)
    found = Composer(loaded.game, loaded.files, loaded.report).compose(item.face)
    assert not loaded.report.errors
    return repr(found)


def test_a_language_gives_names_tooltips_and_the_notebook(german):
    save = german.build("--lang", "de")

    pieces = by_memo(save)
    assert save["SaveName"] == "Probe"
    assert pieces["units/scout"]["Nickname"] == "Späher"
    assert pieces["units/scout"]["Description"] == "Nimm 2 Münze."
    assert pieces["units/guard"]["Description"] == "Brand auf Späher."
    assert tabs(save)["Regeln"] == "Spiele 2 Karten."
    assert "warning" not in german.stderr


def test_a_translated_card_is_drawn_as_if_written_in_that_language(german):
    translated = card_image(by_memo(german.build("--lang", "de"))["units/guard"])
    english = card_image(by_memo(german.build())["units/guard"])
    for old, new in (
        ("Rank", "Rang"),
        ("Cost", "Kosten"),
        ("Guard", "Wache"),
        ("Scout", "Späher"),
        ("Burn {", "Brand auf {"),
        ("Burn:", "Brand:"),
        ("Gain", "Nimm"),
    ):
        german.edit("game.yaml", old, new)

    written = card_image(by_memo(german.build())["units/guard"])
    assert translated.tobytes() == written.tobytes() != english.tobytes()


@pytest.mark.parametrize("asked", ["zh-Hans", "ZH-HANS", "zh_hans"])
def test_codes_match_whatever_their_case(game, asked):
    game.write("lang/zh-hans.yml", "name: 测试")

    loaded = game.load(language=asked)
    assert (loaded.game.language, loaded.game.name) == ("zh-Hans", "测试")
    assert languages_of(loaded) == ["en", "zh-Hans"]
    assert game.load(language="EN").game.name == "Test"


def test_an_unknown_language_lists_those_there_are(german):
    assert "choose from en or de" in german.errors("build", "--lang", "fr")
    assert 'did you mean "de"?' in german.errors("build", "--lang", "de-AT")


def test_missing_text_stays_in_the_source_with_one_warning(game):
    game.write("lang/de.yaml", "components: {units: {items: {scout: {name: Späher, text: }}}}")

    scout = by_memo(game.build("--lang", "de"))["units/scout"]
    assert (scout["Nickname"], scout["Description"]) == ("Späher", "Gain 2 coin.")
    assert game.stderr.count("warning") == 1
    assert "de lacks 12 texts, shown in en instead" in game.stderr


def test_a_new_language_file_is_noticed_by_an_unchanged_build(german):
    german.build("--lang", "all")
    german.write("lang/fr.yaml", "components: {units: {items: {scout: {name: Éclaireur}}}}")

    assert "{fr}Éclaireur" in by_memo(german.build("--lang", "all"))["units/scout"]["Nickname"]


def test_one_save_holds_every_language(german):
    german.write("lang/zh-Hans.yaml", "art: {red.png: blue.png}\nwords: {cost: 费}")
    single = by_memo(german.build("--lang", "de"))["units/guard"]

    save = german.build("--lang", "all")
    guard = by_memo(save)["units/guard"]
    assert guard["Nickname"] == "{en}Guard{de}Wache{zh-cn}Guard"
    assert (guard["GUID"], guard["CardID"]) == (single["GUID"], single["CardID"])
    (sheet_id, sheet), *_ = guard["CustomDeck"].items()
    urls = split_languages(sheet["FaceURL"])
    assert urls["de"] == single["CustomDeck"][sheet_id]["FaceURL"]
    seen = {
        code: card_image({**guard, "CustomDeck": {sheet_id: {**sheet, "FaceURL": url}}})
        for code, url in urls.items()
    }
    assert [letter(image.getpixel((20, 20))) for image in seen.values()] == ["R", "R", "B"]
    assert {"Rules", "Regeln"} <= tabs(save).keys()


def test_a_language_that_tts_lacks_is_warned_of_in_a_joint_save(german):
    german.write("lang/eo.yaml", "name: Provo")
    german.build("--lang", "all")

    assert "TTS has no language setting for eo" in german.stderr


def test_art_of_another_size_does_not_change_the_piece(game):
    game.game("components: {maps: {kind: board, face: red.png, items: [Map]}}")
    game.image("wide.png", "B", (300, 70))
    game.write("lang/de.yaml", "art: {red.png: wide.png}")

    assert items(game, "de")["map"].shape == items(game, "en")["map"].shape


def test_styles_and_fonts_are_laid_over_the_games(german):
    german.edit("game.yaml", "icons:", "styles: {default: {color: red, font: body}}\nicons:")
    german.edit("game.yaml", "icons:", "fonts: {body: sans}\nicons:")
    german.edit("lang/de.yaml", "icons:", "styles: {default: {bold: true}}\nicons:")
    german.edit("lang/de.yaml", "icons:", "fonts: {body: serif}\nicons:")

    typography = german.load(language="de").game.typography
    style = typography.styles["default"]
    assert (style.color, style.bold, typography.fonts["body"].regular) == (
        (255, 0, 0, 255),
        True,
        "serif",
    )


def test_overflow_names_the_language_and_its_line(german):
    german.edit("lang/de.yaml", "name: Wache", "name: " + "Wache " * 40)

    said = german.errors("build", "--lang", "de")
    assert "(language de)" in said
    assert "lang/de.yaml:17" in said


STEERING = """
words: {Spell: Magic}
outlines: {Spell: [[0, 0], [40, 0], [40, 40], [0, 30]]}
layouts:
  Spell:
    size: [40, 40]
    background: "{{ {'Spell': 'gold'}[type] }}"
    layers:
      - {image: "{{ name | lower }}.png", box: [0, 0, 5, 5]}
      - {rect: [5, 0, 5, 5], fill: green, if: "type == 'Spell' and 'blue' in marks"}
      - {text: "SHOWN {% if type == 'Spell' %}{{ words[type] }}{% endif %}", box: [0, 5, 40, 5]}
      - repeat: marks
        step: [0, 5]
        with: {file: "{{ it }}.png", it: "{{ it }}", label: LABEL}
        box: [0, 10, 40, 5]
        group:
          - {image: "{{ file }}", box: [0, 0, 5, 5]}
          - {text: "MARK {{ label }}", box: [5, 0, 35, 5], color: "{{ it }}"}
components:
  tiles:
    kind: tile
    face: "{{ type }}"
    outline: "{{ type }}"
    tags: ["{{ type }}"]
    items: [{name: Red, type: Spell, marks: [red, blue]}]
"""


def steering(project, shown, mark, label):
    project.game(STEERING.replace("SHOWN", shown).replace("MARK", mark).replace("LABEL", label))


def test_a_field_that_is_shown_and_obeyed_is_shown_translated_and_obeyed_as_written(game):
    game.write(
        "lang/de.yaml",
        """
        text: {Mark: Mal}
        components: {tiles: {items: {red: {name: Rot, type: Zauber, marks: [rot, blau]}}}}
        """,
    )
    steering(game, "{{ name }} {{ type | upper }}", "{{ it }}", "Mark")
    translated, item = drawing(game, "de", "red"), items(game, "de")["red"]
    assert (item.name, item.tags, item.tooltip) == ("Rot", ("Spell",), "Zauber")
    assert item.shape == items(game, "en")["red"].shape
    assert list(item.fields) == ["name", "type", "marks", "stand_in"]

    game.write("lang/de.yaml", "")
    steering(game, "Rot ZAUBER", "{{ {'red': 'rot', 'blue': 'blau'}[it] }}", "Mal")
    assert translated == drawing(game, "de", "red")


def test_nested_fields_and_the_sides_of_dice_are_translated(game):
    game.game("""
        layouts:
          side: {size: [16, 16], layers: [{text: "{{ value }}", size: 5pt, if: value != 'Miss'}]}
        components:
          boards:
            kind: board
            face: red.png
            tooltip: "{% for area in areas %}{{ area.name }} {{ area.vp }};{% endfor %}"
            items: [{id: isle, areas: [{name: Bay, vp: 1}, {name: Cliff, vp: 2}]}]
          dice:
            kind: die
            face: side
            sides: [{value: Hit}, {value: Miss}, {value: 3}, {value: 4}, {value: 5}, {value: 6}]
        """)
    game.write(
        "lang/de.yaml",
        """
        components:
          boards: {items: {isle: {areas: {2: {name: Klippe}}}}}
          dice: {sides: [{value: Treffer}, {value: Daneben}]}
        """,
    )

    loaded = game.load(language="de")
    isle, die = loaded.game.items()
    assert isle.tooltip == "Bay 1;Klippe 2;"
    assert [str(side.fields["value"]) for side in die.sides[:3]] == ["Treffer", "Daneben", "3"]
    assert die.side_values[:2] == ("Hit", "Miss")
    composer = Composer(loaded.game, loaded.files, loaded.report)
    assert ["Text" in repr(composer.compose(side)) for side in die.sides[:2]] == [True, False]


def test_what_is_written_once_is_translated_once(game, checked):
    game.game("""
        components:
          cards:
            face: red.png
            name: "{{ rank }} of {{ suit }}"
            combine: {suit: [Cups, Swords], rank: [Ace, 2]}
        """)
    game.write(
        "lang/de.yaml",
        """
        name: Probe
        text:
          "{{ rank }} of {{ suit }}": "{{ suit }}-{{ rank }}"
          Cups: Kelche
          Swords: Schwerter
          Ace: Ass
        components: {cards: {items: {swords_2: {name: Daus 2}}}}
        """,
    )

    names = {key: item.name for key, item in items(game, "de").items()}
    assert names == {
        "cups_ace": "Kelche-Ass",
        "cups_2": "Kelche-2",
        "swords_ace": "Schwerter-Ass",
        "swords_2": "Daus 2",
    }
    assert checked() == ""


def test_a_translation_follows_an_item_to_its_new_id(german):
    german.edit("game.yaml", "id: guard,", "id: warden, was: guard,")

    assert items(german, "de")["warden"].name == "Wache"


def test_a_translation_under_the_new_id_outranks_one_under_the_former(german):
    german.edit("game.yaml", "id: guard,", "id: warden, was: guard,")
    german.edit("lang/de.yaml", "      guard:", "      warden: {name: Wärter}\n      guard:")

    assert items(german, "de")["warden"].name == "Wärter"


def test_a_lone_table_can_be_translated(project):
    project.write("cards.csv", "name,text\nScout,Look around.\n")
    project.write("lang/de.yaml", "components: {cards: {items: {scout: {name: Späher}}}}")

    assert items(project, "de", "cards.csv")["scout"].name == "Späher"


CHILD = """
format: 1
extends: ../game
words: {cost: Price}
components: {units: {items: [{id: scout, text: Gain 9.}]}}
"""


@pytest.mark.parametrize("has_hashes", [False, True])
def test_a_child_takes_its_parents_language_but_not_for_what_it_overrode(german, has_hashes):
    if has_hashes:
        german.run("translate", "--lang", "de", "--accept")
    german.write("../child/game.yaml", CHILD)
    german.write("../child/lang/DE.yaml", "components: {units: {items: {guard: {name: Posten}}}}")

    loaded = german.load("../child", language="de")
    scout, guard = loaded.game.items()
    assert (scout.name, scout.fields["text"], guard.name) == ("Späher", "Gain 9.", "Posten")
    assert loaded.game.words["cost"] == "Price"
    (warning,) = loaded.report.diagnostics
    assert "de lacks 2 texts" in warning.message


def test_a_variant_in_the_same_folder_keeps_the_text_that_it_overrode(german):
    german.run("translate", "--lang", "de", "--accept")
    german.write("variant.yaml", CHILD.replace("../game", "game.yaml"))

    scout = items(german, "de", "variant.yaml")["scout"]
    assert (scout.name, scout.fields["text"]) == ("Späher", "Gain 9.")


def test_setup_and_snap_points_go_by_the_source_and_the_panel_speaks_the_language(german):
    german.edit(
        "game.yaml",
        "components:",
        """players: 2
setup: {steps: [{deal: 1, from: units, where: "it.name == 'Guard'"}, {say: Good luck.}]}
components:""",
    )
    spot = """places: {top: {at: ["{{ 5 if it.name == 'Guard' else -5 }}", 0]}}"""
    german.edit("game.yaml", "title: Units", f"title: Units\n    {spot}")
    german.edit("lang/de.yaml", "Kosten", "Kosten, panel_set_up: Aufbauen, Good luck.: Viel Glück.")

    english, save = by_memo(german.build()), german.build("--lang", "de")
    points = by_memo(save)["units/guard"]["AttachedSnapPoints"]
    assert points == english["units/guard"]["AttachedSnapPoints"]
    assert points != english["units/scout"]["AttachedSnapPoints"]
    assert "Aufbauen" in save["XmlUI"]
    assert "Viel Glück." in save["LuaScript"]
    result = german.run("simulate", german.save_path, "--players", 2, "--json")
    assert [piece["id"] for piece in json.loads(result.stdout)["pieces"]] == ["guard", "guard"]
