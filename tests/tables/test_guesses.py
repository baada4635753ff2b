"""Each guess speaks, and the remedy that it gives overrides it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import cells, read, refusal

from tts_builder.default_deck.roles import text_of
from tts_builder.tables.card_list import row_number


def names(table):
    return [row.get("name") for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "value,count,effect\n1,4,Draw\n2,4,Discard\n3,4,\n",
        "value,count,effect\n1,4,Draw\n2,4,Discard\n3,8,\n",
        "value,count\n1,1\n2,2\n3,3\n",
        "name,count,value\nPlus,4,1\nSum,4,9\nMinus,4,5\nTimes,4,2\n",
    ],
)
def test_cards_that_happen_to_add_up_stay(text):
    assert len(cells(text)) == text.count("\n") - 1


@pytest.mark.parametrize(
    "text",
    [
        "name,value\nOne,1\nTwo,2\n,3\n",
        "text,count,value\na,2,1\nb,2,2\n,4,3\n",
        "name,count,text\nPlus,2,a\nMinus,2,b\nSum,4,\nTimes,1,c\n",
        "name,count,value\nPlus,2,1\nMinus,2,5\nSum,4,9\n",
        "name,count\nPlus,2\nMinus,3\nTotal,1\n",
        "name,count,text\nA,2,x\nB,3,y\n,5,cards in all\n",
    ],
)
def test_a_row_that_may_be_a_total_stays_with_a_question(text):
    table, said = read(text)

    assert len(table.rows) == text.count("\n") - 1
    assert said.startswith("warning") and "is it a total?" in said and "`skip: 4`" in said
    assert len(read(text, skip="4")[0].rows) == len(table.rows) - 1
    assert len(cells(text, skip="none")) == len(table.rows)


def test_a_total_may_have_a_mean_beside_its_sum():
    assert names(read("name,count,cost\nA,2,1\nB,3,4\nTotal,5,2.5\n")[0]) == ["A", "B"]


CELLS = st.sampled_from(["", "", "1", "2", "3", "6", "Total", "Sum", "Fox", "kg", "name"])


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3).filter(any), min_size=1, max_size=6))
def test_no_row_is_left_out_without_a_word(rows):
    table, said = read("name,count,cost\n" + "\n".join(map(",".join, rows)), header="1")

    kept = {row_number(row.span) for row in table.rows}
    lost = [number for number in range(2, len(rows) + 2) if number not in kept]
    assert [number for number in lost if f"cards.csv:{number}:" not in said] == []


def test_headings_among_cards_without_counts_are_asked_about():
    text = "name,type,text\nRed,,\nA,x,y\nB,x,y\nBlue,,\nC,x,y\n"

    assert "pass --skip 2,5" in read(text, is_lone=True)[1]
    assert names(read(text, skip="2,5")[0]) == names(read(text, skip="red, Blue")[0]) == list("ABC")


def test_what_is_skipped_or_cannot_be_is_said():
    said = read("name\nA\nB\n", skip="2,Z")[1]

    assert '"A" is left out' in said and 'there is no "Z" to skip' in said


def test_a_header_without_usual_words_is_asked_about_and_can_be_settled():
    text = "Apple,Red\nPear,Green\n"

    assert "pass --header none" in read(text, is_lone=True)[1]
    assert names(read(text, header="none")[0]) == ["Apple", "Pear"]
    assert cells(text, header="1") == [["Pear", "Green"]]
    assert 'no filled row "7"' in refusal(text, header="7")


def test_cards_that_stand_in_columns_are_pointed_out():
    assert "transposed" in read("name,A,B\ncount,1,2\ntext,x,y\n")[1]


def test_the_name_and_the_count_can_be_chosen_and_the_other_columns_stay():
    table, said = read("name,Label,count,Stock\na,Ant,7,2\n", name="label", count="Stock")

    assert (dict(table.rows[0]), said) == (
        {"name_2": "a", "label": "Ant", "count_2": "7", "stock": "2", "name": "Ant", "count": "2"},
        "",
    )
    assert "count" not in read("name,qty\na,7\n", count="none")[0].rows[0]
    assert 'did you mean "Stock"' in refusal("name,Stock\na,1\n", count="Stok")


def test_small_numbers_without_a_header_are_asked_about():
    assert "pass --count A" in read("4,Bolt\n2,Rat\n", is_lone=True)[1]
    assert [row["count"] for row in read("4,Bolt\n2,Rat\n", count="A")[0].rows] == ["4", "2"]


def test_names_that_repeat_win_over_rules_that_differ():
    text = "Shed,Holds one bike|dry\nShed,+2 tools\nBarn,-1 attack\nBarn,Leads to the lane\n"

    assert names(read(text)[0]) == ["Shed", "Shed", "Barn", "Barn"]
    assert names(read("Unit,Old Owl\nUnit,Fox\nSpell,Bolt\nUnit,Elk\n")[0])[0] == "Old Owl"


@pytest.mark.parametrize("key", ["displayName", "display_name", "title", "label"])
def test_a_printed_name_wins_over_a_slug(key):
    text = json.dumps([{"name": "poorHarvest", key: "Poor Harvest"}, {"name": "toll", key: "Toll"}])

    assert names(read(text, "a.json", is_lone=True)[0]) == ["Poor Harvest", "Toll"]
    table, said = read(text, "a.json")
    assert names(table) == ["poorHarvest", "toll"] and f"`name: {key}`" in said


def test_a_title_does_not_displace_a_real_name():
    assert names(read("name,title\nOrla,Queen of Reeds\n", is_lone=True)[0]) == ["Orla"]


def test_a_game_is_told_what_was_guessed_until_it_says_so_itself(project):
    project.write("a.csv", "Title,Qty\nA,2\nB,3\nTotal,5\n")
    project.game("components: {a: {kind: piece, data: a.csv}}")
    said = project.run("check").stderr
    assert all(part in said for part in ('"Title" for the name', '"Qty" for the', '"Total" is'))

    project.edit("game.yaml", "a.csv", "{file: a.csv, name: Title, count: Qty, skip: [none]}")
    result = project.run("check")
    assert (result.stderr, "10 pieces" in result.stdout) == ("", True)


def test_an_unclosed_quote_keeps_its_commas_and_is_one_warning():
    table, said = read('name,text,count\nA,"Draw, then rest,3\nB,y,1\n')

    assert [row["count"] for row in table.rows] == ["3", "1"]
    assert said.count("warning:") == 1 and "cards.csv:2:3" in said


def test_a_quote_that_swallows_whole_rows_is_pointed_out():
    assert "each look like a row" in read('name,text,count\nA,"x,3\nB,y,1\nC,5",2\n')[1]


def test_a_heading_in_the_column_of_counts_is_left_out_with_a_warning():
    table, said = read("count,name\nTown,\n2,Mill\nFields,\n1,Barn\n")

    assert names(table) == ["Mill", "Barn"] and '"Fields" is left out as a heading' in said


def test_without_a_header_printed_names_win_over_the_keys_before_them():
    table, said = read("SHIELD,Tall Shield,4\nSWAP,Change Places,5\n", is_lone=True)

    assert names(table) == ["Tall Shield", "Change Places"] and "reads like ids" in said


def test_a_line_a_field_and_columns_parted_by_spaces_are_questions():
    fields = "".join(f"Name | {name}\nSpeed | 3\n" for name in ("Chief", "Medic", "Cop"))
    assert '"Name" recurs below it' in read(fields, "jobs.txt", is_lone=True)[1]

    spaced = "strike 20 6\nblock 0 5\n"
    assert "--separator space" in read(spaced, "deck.txt", is_lone=True)[1]
    assert names(read(spaced, "deck.txt", separator="space")[0]) == ["strike", "block"]


CARDS = "Scout,2,1\nOld Knight,3,3\nMage,4,2\n"


@pytest.mark.parametrize(
    ("before", "after", "what", "row"),
    [
        ("TOTAL,9,\n", "", "total", 2),
        ("", "Average,,2\n", "total", 5),
        ("", "Deck size,9,\n", "total", 5),
        ("", "TODO: more,,\n", "remark", 5),
        ("", "(untested),,\n", "remark", 5),
        ("", "注：待定,,\n", "remark", 5),
        ("", "check these,,\n", "remark", 5),
        ("", "Ask Sam Whether Mages Cost Too Much,,\n", "remark", 5),
    ],
)
def test_a_summary_or_a_remark_among_the_cards_is_asked_about(before, after, what, row):
    text = f"name,count,cost\n{before}{CARDS}{after}"
    table, said = read(text)

    assert len(table.rows) == 4
    assert said.startswith("warning") and f"is it a {what}?" in said and f"`skip: {row}`" in said
    assert names(read(text, skip=str(row))[0]) == ["Scout", "Old Knight", "Mage"]
    assert len(cells(text, skip="none")) == 4


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        (f"name,count,cost\n{CARDS}Check Costs,,\n", "note"),
        ("name,count\nScout,2\nMage,1\n\nCheck Costs,\n", "warning"),
        ("name\nScout\nMage\nOld Knight\n(more to come)\n", "warning"),
        ("name\nScout\nMage\nOld Knight\nask Sam about mages\n", "warning"),
        ("name\nA bad hair day.\nTwo cats.\nRain.\nTODO: more\n", "warning"),
    ],
)
def test_a_remark_that_could_be_a_name_stays_with_a_question(text, severity):
    table, said = read(text)

    assert len(table.rows) == len(cells(text, skip="none"))
    assert said.startswith(f'{severity}: "{names(table)[-1]}" is taken for a card: is it a remark?')


@pytest.mark.parametrize(
    "text",
    [
        "name\nA bad hair day.\nMy secret is:\nTwo cats.\nRain\n",
        "name\nWhat would you take to a desert island?\nWhy?\nWho?\nName a fish.\n",
        "name,count,cost\nScout,2,1\nMage,1,\nKnight,1,3\nThe Joker,,\n",
    ],
)
def test_cards_with_only_a_name_among_their_like_are_no_remarks(text):
    assert len(cells(text)) == 4


def test_a_sheet_whose_cells_were_cleared_has_no_rows():
    assert read(",,\n,,\n")[0].rows == []


def test_comments_that_outnumber_the_cards_are_a_warning():
    assert 'warning: "# 2x Bolt" is left out' in read("name\n# 2x Bolt\n# 1x Elf\nAAEC\n")[1]


def test_names_may_follow_the_rules_in_a_table_without_a_header():
    text = "Draw 2 cards.,Shed\nDiscard a card.,Shed\nGain 1 coin.,Barn\n"
    table, said = read(text, is_lone=True)

    assert names(table) == ["Shed", "Shed", "Barn"]
    assert "warning: took column B for the name" in said


def test_listed_rules_get_a_line_each_even_without_full_stops():
    assert text_of(["Draw a card", "Then discard"]) == "Draw a card\nThen discard"
    assert text_of(["First Strike", "Flying"]) == "First Strike, Flying"
