import json
import shutil

import pytest
import yaml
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
    layouts = default_layouts(table, find_roles(table), "a")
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
