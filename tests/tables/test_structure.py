import json

import pytest
from table_files import cells, grid, read

BODY = "Scout,3,Draw.\nKnight,2,Fight.\n"
CARDS = [["Scout", "3", "Draw."], ["Knight", "2", "Fight."]]


def test_headers_become_names_that_templates_can_use():
    table, _ = read("Attack Power,ISO-Größe,攻撃 力,नाम,2 players,If,,HP,HP\n" + "a," * 8 + "a\n")

    assert list(table.columns) == [
        *(
            "attack_power",
            "iso_größe",
            "攻撃_力",
            "नाम",
            "_2_players",
            "if_",
            "column_g",
            "hp",
            "hp_2",
        )
    ]
    assert table.columns["attack_power"] == "Attack Power"


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("NAME", "Qty."),
        ("Card Name", "Number of copies"),
        ("cardName", "card-count"),
        ("Titre", "Quantite"),
        ("Nom de la carte", "Nombre"),
        ("Nombre", "Cantidad"),
        ("Titel", "Anzahl der Karten"),
        ("Nazwa", "Ilość w talii"),
        ("Название", "Кол-во"),
        ("カード名", "枚数"),
        ("名称", "卡牌数量"),
        ("Card", "# in deck"),
        ("Title", "No. of cards"),
    ],
)
def test_the_usual_words_give_the_name_and_the_count(name, count):
    table, _ = read(f"Type,{count},art_name,{name}\nUnit,3,a,Scout\nUnit,,b,Knight\n")

    assert [(row["name"], row["count"]) for row in table.rows] == [("Scout", "3"), ("Knight", "")]


@pytest.mark.parametrize(
    "header", ["id", "Number", "Nr.", "Card", "Card number", "Dice count", "num", "#"]
)
def test_serial_numbers_and_other_amounts_are_never_copies(header):
    table, _ = read(f"{header},name\n101,A\n102,B\n103,C\n")

    assert (table.count_field, table.name_field) == (None, "name")


def test_a_doubtful_count_column_is_announced():
    table, said = read("name,num\nA,20\nB,1\nC,1\n")

    assert table.count_field == "num"
    assert 'took the column "num" for the number of copies' in said


@pytest.mark.parametrize("header", ["Name,Qty,Text", "Animal,Legs,Habit"])
@pytest.mark.parametrize(
    "above",
    ["My game\n", "My game,,\n,,\n", "# made today\n\n\n", "Title,My game\n\n", ",Stats,\n"],
)
def test_rows_above_the_header_are_passed_over(above, header):
    table, said = read(f"{above}{header}\n{BODY}")

    assert (list(table.columns.values()), grid(table)) == (header.split(","), CARDS)
    assert "for the header, and left out 1 row above" in said


def test_a_card_called_like_a_header_is_not_the_header():
    assert len(read("Animal,Habit\nCat,Sleeps\nTitle,Text\n")[0].rows) == 2


def test_repeated_headers_take_the_title_of_their_group():
    table, _ = read(",Gives,,Needs,\nName,Wood,Ore,Wood,Ore\nMill,1,2,3,4\n")

    assert list(table.columns) == ["name", "gives_wood", "gives_ore", "needs_wood", "needs_ore"]


def test_blank_rows_are_no_cards():
    assert cells(f"Name,Qty,Text\n{BODY},,\n\n,,\n") == CARDS


@pytest.mark.parametrize(
    "below",
    [
        ",5,",
        "Total,5,",
        "\nSumme:,5,",
        "合計,5,",
        "Total,9,",
        "Name,Qty,Text",
        "---,---,---",
        "# end",
    ],
)
def test_a_row_that_is_no_card_is_left_out_with_a_word_and_can_be_kept(below):
    text = f"Name,Qty,Text\n{BODY}{below}\n"
    table, said = read(text)

    assert grid(table) == CARDS
    assert "is left out" in said and f"| {below.strip()}\n" in said and "skip: none" in said
    assert len(cells(text, skip="none")) == 3


def test_subtotals_are_no_cards():
    text = "name,qty\nA,1\nB,2\nSubtotal,3\nC,4\nD,4\nSubtotal,8\nTotal,11\n"

    assert [row["name"] for row in read(text)[0].rows] == list("ABCD")


@pytest.mark.parametrize("last", ["Total War,5,", "Total,5,Add them up.", ",4,", "Gem,,"])
def test_a_card_that_only_resembles_a_total_or_a_heading_stays(last):
    assert cells(f"Name,Qty,Text\n{BODY}{last}\n")[-1] == last.split(",")


def test_headings_between_groups_are_left_out_with_a_warning():
    table, said = read(f"Name,Qty,Text\nUnits,,\n{BODY}\nSpells,,\nFire,1,Burn.\n")

    assert [row["name"] for row in table.rows] == ["Scout", "Knight", "Fire"]
    assert '"Units" is left out' in said and '"Spells" is left out' in said


def test_a_row_of_units_is_left_out_with_a_warning():
    table, said = read("name,weight\n,kg\nA,1\nB,2\n")

    assert (len(table.rows), "units" in said) == (2, True)


def test_a_table_without_a_header_keeps_its_first_card():
    table, said = read(BODY)

    assert (grid(table), table.rows[0]["name"], table.count_field) == (CARDS, "Scout", None)
    assert "no header" in said


def test_every_sample_card_list_gives_its_cards(card_lists):
    folder = card_lists
    for entry in json.loads((folder / "expected.json").read_bytes()):
        for wanted in ({**entry, "sheet": None}, *entry.get("other_sheets", ())):
            table, _ = read(
                (folder / entry["file"]).read_bytes(), entry["file"], sheet=wanted["sheet"]
            )
            kinds = [row for row in table.rows if row.get("count") != "0"]
            found = {
                "kinds": len(kinds),
                "cards": sum(int(row.get("count") or 1) for row in kinds),
                "name_column": table.columns.get(table.name_field) or None,
                "count_column": table.columns.get(table.count_field),
                "first_name": kinds[0].get("name"),
                "last_name": kinds[-1].get("name"),
            }
            assert found == {key: wanted[key] for key in found}, entry["file"]
