import json
import shutil
from pathlib import Path

import pypdfium2
import pytest
import yaml
from PIL import Image
from support import card_image, letter, pieces_in
from table_files import read, xlsx

from tts_builder.default_deck.default_layout import default_layouts
from tts_builder.default_deck.roles import find_roles

DECK = """
    No.,Title,Qty,Type,Cost,Attack,Flying,Rules,Flavour,Notes
    1,Scout,3,Unit,0,0,x,Draw a card.,Light of foot.,too weak
    2,Fire,1,Spell,2,,,"Deal 2, then discard.",,
    3,Unused,0,Spell,9,1,,Nothing.,,
"""


def picture_of(card, side="FaceURL"):
    image = card_image(card, side)
    return letter(image.getpixel((image.width // 5, image.height * 3 // 10)))


def test_a_lone_table_is_a_deck_and_says_what_each_column_was_taken_for(project):
    project.write("我的 cards.csv", DECK)
    cards = pieces_in(project.build("我的 cards.csv", "--dpi", 60))

    assert sorted(card["Nickname"] for card in cards) == ["Fire", "Scout", "Scout", "Scout"]
    assert "warning" not in project.stderr
    assert (
        "note: took the columns of 我的 cards.csv for:\n"
        '  name:      "Title"\n'
        '  count:     "Qty"\n'
        '  cost:      "Cost"\n'
        '  type:      "Type"\n'
        '  text:      "Rules" and "Flavour"\n'
        '  values:    "Attack"\n'
        '  marks:     "Flying"\n'
        '  number:    "No."\n'
        '  not shown: "Notes"\n'
    ) in project.stderr


@pytest.mark.parametrize("column", range(1, 9))
def test_each_shown_column_changes_the_face(project, column):
    header = "qty,name,no.,type,cost,attack,flying,text,flavor"
    row = ["1", "Scout", "1", "Unit", "0", "0", "x", "Draw.", "Quick."]
    others = "1,B,2,Unit,1,1,x,b,b\n1,C,3,Spell,1,1,x,c,c"
    faces = []
    for cells in (row, [*row[:column], "", *row[column + 1 :]]):
        project.write("a.csv", f"{header}\n{','.join(cells)}\n{others}\n")
        cards = pieces_in(project.build("a.csv", "--dpi", 60, "--png"))
        faces.append(card_image(next(c for c in cards if c["Nickname"] == cells[1])).tobytes())

    assert faces[0] != faces[1]


def test_art_is_found_in_the_usual_places_and_missing_art_is_one_warning(project):
    project.write(
        "a.csv",
        r"""
        name,image
        A,pics\a.png
        B,b
        C,gone.png
        D,https://example.org/d.png
        E,../e.png
        """,
    )
    project.image("pics/a.png", "R")
    project.image("images/B.jpg", "G")
    project.image("back.png", "Y")
    cards = {card["Nickname"]: card for card in pieces_in(project.build("a.csv", "--dpi", 60))}

    assert [
        picture_of(cards["A"]),
        picture_of(cards["B"]),
        picture_of(cards["C"], "BackURL"),
    ] == list("RGY")
    assert project.stderr.count("warning:") == 1 and "and 2 more of this kind" in project.stderr


def test_columns_of_finished_faces_and_backs_replace_the_design(project):
    project.write("a.csv", "name,front,back\nA,a.png,b.png\n")
    project.image("a.png", "R")
    project.image("b.png", "B")
    (card,) = pieces_in(project.build("a.csv", "--dpi", 60))

    assert (picture_of(card), picture_of(card, "BackURL")) == ("R", "B")


def test_columns_that_share_a_reserved_word_do_not_stop_the_build(project):
    header = "id,name,Back,Face,Outline,was,stand in,width,words,accent,type,self,{{ 1 / 0 }},range"
    project.write(
        "a.csv", f"{header}\n1,A,{'x y,' * 8}p,{'{{ z }},' * 2}3\n1,A,{'q r,' * 8}q,a,b,4\n"
    )

    assert len({card["Memo"] for card in pieces_in(project.build("a.csv", "--dpi", 60))}) == 2


def test_long_text_and_missing_glyphs_only_warn(project):
    project.write("a.csv", f"name,text\nA,{'word ' * 900}\nB,\U00013000\n")

    assert len(pieces_in(project.build("a.csv", "--dpi", 60))) == 2
    assert project.stderr.count("warning:") == 2


def test_a_count_that_is_no_number_is_an_error_with_its_row(project):
    project.write("a.csv", "name,qty\nA,2\nB,0\nC,\n\nD,two\n,,,\n")

    assert 'the count "two" is not a whole number\n --> a.csv:6:3 (cell B6)' in project.errors(
        "build", "a.csv"
    )


def test_a_table_without_cards_says_what_one_looks_like(project):
    project.write("a.csv", "name,count\n")

    assert "this table has no cards" in project.errors("build", "a.csv")


def test_a_workbook_that_is_open_in_excel_is_read_with_a_note(project):
    project.write("a.xlsx", xlsx({"One": [["name"], ["A"]], "Two": [["name"], ["B"]]}))
    project.write("~$a.xlsx", b"\x04user")

    assert pieces_in(project.build("a.xlsx", "--sheet", "Two", "--dpi", 60))[0]["Nickname"] == "B"
    assert "only what has been saved is read" in project.stderr
    assert '"a.xlsx"' in project.errors("build", "~$a.xlsx")


def test_the_design_can_be_written_out_and_builds_the_same_faces(project):
    table, _ = read(project.write("a.csv", DECK).read_bytes())
    layouts = default_layouts(table, find_roles(table), "a", 88.9)
    deck = {"face": "card", "back": "card_back", "data": "a.csv"}
    project.game(
        yaml.safe_dump({"layouts": layouts, "components": {"cards": deck}}, sort_keys=False)
    )

    alone, written = (
        card_image(pieces_in(project.build(game, "--dpi", 60))[0]).tobytes()
        for game in ("a.csv", ".")
    )
    assert alone == written


def test_every_sample_card_list_builds_and_all_its_text_fits(project, card_lists):
    folder = card_lists
    for entry in json.loads((folder / "expected.json").read_bytes()):
        shutil.copy(folder / entry["file"], project.folder)

        assert len(pieces_in(project.build(entry["file"], "--dpi", 20))) == entry["cards"]
        assert "does not fit" not in project.stderr, entry["file"]


def test_a_typed_backslash_n_is_a_line_break_in_every_format(project):
    project.write("typed.csv", "name,text\nA,Draw 1.\\nRest.\n")
    project.write("real.csv", b'name,text\r\nA,"Draw 1.\r\nRest."\r\n')
    project.write("typed.xlsx", xlsx({"Cards": [["name", "text"], ["A", "Draw 1.\\nRest."]]}))
    project.write("flat.csv", "name,text\nA,Draw 1. Rest.\n")
    typed, real, workbook, flat = (
        card_image(pieces_in(project.build(name, "--dpi", 60))[0]).tobytes()
        for name in ("typed.csv", "real.csv", "typed.xlsx", "flat.csv")
    )

    assert typed == real == workbook != flat


def test_a_count_of_many_digits_is_told_of_the_limit(project):
    project.write("a.csv", "name,qty\nA,10000000000\n")

    assert "10,000,000,000 copies are more than the limit" in project.errors("build", "a.csv")


@pytest.mark.parametrize("cell", ["img/a/fox.png", "../img/a/fox.png", "/img/a/fox.png", "fox"])
def test_pictures_are_found_from_the_projects_root(project, cell):
    project.write("data/a.csv", f"name,image\nA,{cell}\n")
    project.image("img/a/fox.png", "G")

    assert picture_of(pieces_in(project.build("data/a.csv", "--dpi", 40))[0]) == "G"
    assert "took img/a/fox.png for" in project.stderr
    project.run("new", "g", "--from", "data/a.csv")
    assert picture_of(pieces_in(project.build("g", "--dpi", 40))[0]) == "G"


@pytest.mark.parametrize("cell", ["private/me.png", "../private/me.png", "me.png"])
def test_other_folders_beside_the_table_take_allow(project, cell):
    project.write("data/a.csv", f"name,image\nA,{cell}\n")
    project.image("private/me.png", "Y")

    assert picture_of(pieces_in(project.build("data/a.csv", "--dpi", 40))[0]) != "Y"
    assert "--allow" in project.stderr
    save = project.build("data/a.csv", "--dpi", 40, "--allow", "private")
    assert picture_of(pieces_in(save)[0]) == "Y"


def test_the_home_folder_is_no_projects_root(project, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(project.folder))
    project.write("data/a.csv", "name,image\nA,Pictures/me.png\n")
    project.image("Pictures/me.png", "Y")

    assert picture_of(pieces_in(project.build("data/a.csv", "--dpi", 40))[0]) != "Y"


def test_a_portrait_keeps_its_head_and_the_crop_is_told(project):
    project.write("a.csv", "name,image,text\nA,a.png,Hello.\n")
    portrait = Image.new("RGB", (50, 70), "lime")
    portrait.paste("red", (0, 0, 50, 6))
    portrait.save("a.png")
    face = card_image(pieces_in(project.build("a.csv", "--dpi", 60))[0])

    assert letter(face.getpixel((face.width // 2, face.height * 16 // 89))) == "R"
    assert "cropped 1 picture" in project.stderr and "--fit contain" in project.stderr


def printed(project, table):
    project.run("print", table, "--out", "a.pdf")
    return pypdfium2.PdfDocument(Path("a.pdf").read_bytes())[0].get_textpage()


def test_short_and_long_texts_have_one_alignment(project):
    def left_of_the_short_text(other):
        project.write("a.csv", f"name,text\nA,Zap.\nB,{other}\n")
        text = printed(project, "a.csv")
        return text.get_charbox(text.search("Zap").get_next()[0])[0]

    assert left_of_the_short_text("Many words. " * 15) < left_of_the_short_text("Few.") - 40


def test_a_face_shows_no_made_up_id_and_no_other_tools_columns(project):
    header = "name,id,Front Template,title_layout,item-key,script"
    tools = "hero,wide,5050a3c2-1111-2222-3333-444455556666,run.lua"
    project.write("a.csv", f"{header}\nMarsh Rat,,{tools}\nOwl,4418,{tools}\n")

    words = printed(project, "a.csv").get_text_range().split()
    assert sorted(words[:4]) == ["4418", "Marsh", "Owl", "Rat"] and "marsh_rat" not in words
    assert [item.id for item in project.load("a.csv").game.items()] == ["marsh_rat", "4418"]


def test_sentences_get_a_line_each_and_words_get_commas(project):
    project.write("a.yaml", "- {name: A, text: [Share it., Then rest.], tags: [red, old]}")
    (item,) = project.load("a.yaml").game.items()

    assert (item.fields["text"], item.fields["tags"]) == ("Share it.\nThen rest.", "red, old")


def test_remedies_for_a_lone_table_need_no_game_file(project):
    project.write("a.csv", f"name,text\nA,{'word ' * 900}\nB,\U00013000\n")
    project.build("a.csv", "--dpi", 20)

    remedies = [
        line for line in project.stderr.splitlines() if "min_size" in line or "fonts" in line
    ]
    assert len(remedies) == 2 and all("new DIR --from a.csv" in line for line in remedies)


def test_a_lone_table_takes_a_condition_and_a_size(project):
    project.write("a.csv", DECK)
    cards = pieces_in(
        project.build("a.csv", "--where", "cost > 0", "--size", "70x120", "--dpi", 40)
    )

    assert [(card["Nickname"], card_image(card).size) for card in cards] == [("Fire", (110, 189))]


def test_the_name_again_is_not_shown_and_pictures_may_be_named_with_spaces():
    roles = find_roles(read("name,title,image\nOld Oak,Old Oak,Old Oak 1\nElm,Elm,Elm 1\n")[0])

    assert (roles.unshown, roles.art, roles.texts) == (["title"], "image", [])


def test_finished_faces_may_all_be_landscape(project):
    project.image("x.png", "R", (105, 75))
    project.write("cards.csv", "name,face,count\nX,x.png,2\n")

    face = card_image(pieces_in(project.build("cards.csv", "--dpi", 20))[0])
    assert face.width > face.height
