import csv
import io
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import cells, grid, read, refusal

from tts_builder.diagnostics import InputError

ROWS = [["Mühle", "1,5", "Zieh 1, wirf 1 ab"], ["Turm", "2", 'Sag "halt";\ndann | geh']]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("separator", ",;\t|~")
def test_any_separator_and_line_end_give_the_same_cells(separator, line_end):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["name", "cost", "text"], *ROWS])

    assert cells(text.getvalue().replace("\r\n", line_end)) == ROWS


@pytest.mark.parametrize("header", ["name;cost;text", "Bauwerk;Wert;Wirkung"])
def test_unquoted_decimal_commas_do_not_hide_the_semicolons(header):
    assert cells(f"{header}\nMühle;1,5;Zieh 1, wirf 1 ab\n") == [ROWS[0]]


def test_line_breaks_in_cells_leave_the_spreadsheets_row_numbers():
    table, _ = read('name,text,count\nA,"x;\ny",1\nB,"p;\r\nq",two\n')

    assert grid(table) == [["A", "x;\ny", "1"], ["B", "p;\nq", "two"]]
    span = table.rows[1]["count"].span
    assert (str(span), span.source_line, span.length) == ("cards.csv:5:4 (cell C3)", 'q",two', 3)


def test_one_column_of_sentences_is_not_split_at_its_commas():
    assert cells("Text\nWait, what?\nYes, and more\n") == [["Wait, what?"], ["Yes, and more"]]


def test_a_plain_list_in_a_text_file_loses_no_line():
    table, said = read("Apple\nPear\nPlum\n", "words.txt")

    assert [row["name"] for row in table.rows] == ["Apple", "Pear", "Plum"]
    assert "no header" in said


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nname;cost\nA;1\n",
        "name , cost\n A , 1 \n",
        'name, cost\n"A", "1"',
        "| name | cost |\n|---|---|\n| A | 1 |\n",
        "```csv\nname,cost\nA,1\n```\n",
        'name,cost,,\n="A",1,,\n,,,\n\x1a',
    ],
)
def test_other_programs_habits_are_understood(text):
    assert cells(text) == [["A", "1"]]


def test_a_thousand_empty_columns_are_passed_over():
    lines = ["name,text", *(f'Card {n},"a, b"' for n in range(40))]

    assert cells("".join(f"{line}{',' * 1022}\n" for line in lines))[-1] == ["Card 39", "a, b"]


def test_the_separator_can_be_given():
    assert cells("a b\n1 x,y\n", separator="space") == [["1", "x,y"]]
    assert "cannot be a separator" in refusal("a,b\n", separator=";;")


def test_values_stay_as_typed():
    typed = ["007", "089", "1:30", "1.10", "no", "25%", "{{ 1 + 1 }}", '5" disk', r"art\new.png"]

    assert cells("\n".join(["name,text", *(f"{v},{v}" for v in typed)])) == [[v, v] for v in typed]


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    table, said = read('name,text\nA,"oops\nB,"fine, really"\n')

    assert grid(table) == [["A", '"oops'], ["B", "fine, really"]]
    assert "never closed" in said and "cards.csv:2:3" in said


def test_an_unquoted_comma_is_pointed_out_and_nothing_is_lost():
    table, said = read("name,text\nA,Draw 1, discard 1\nB,Rest\n")

    assert grid(table)[0] == ["A", "Draw 1", "discard 1"]
    assert said == (
        "warning: this row has 3 cells, but the header has 2\n"
        " --> cards.csv:2:10 (cell C2)\n"
        "  |\n"
        "2 | A,Draw 1, discard 1\n"
        "  |          ^^^^^^^^^^\n"
        '  = help: put text that holds "," in double quotes, or give the last column a header'
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old format"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (b"a,b\n" + b"x,y\n" * 100_100, "more than 100,000 rows"),
        (b"a" + b",a" * 20_000, "more than 1,000 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from([*',;\t"\n\r\\ 1[]{}:-', "name", "qty", "total", "é", "²"]), max_size=30
    ),
    st.sampled_from(["a.csv", "a.json", "a.yaml"]),
    st.sampled_from(["utf-8", "cp1252", "utf-16"]),
)
def test_any_text_gives_a_table_or_one_of_our_errors(pieces, file, encoding):
    try:
        table, _ = read("".join(pieces).encode(encoding), file)
    except InputError as error:
        assert error.diagnostics[0].help
    else:
        assert all(name.isidentifier() for name in table.columns)


def test_a_plain_csv_loads_no_heavy_library():
    code = (
        "import sys; from tts_builder.tables.reading import parse_table;"
        "from tts_builder.diagnostics import Report; parse_table(b'name\\nA', 'a.csv', Report());"
        "print({'yaml', 'openpyxl', 'pydantic', 'PIL', 'jinja2'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
