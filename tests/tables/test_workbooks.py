import datetime
import random

import pytest
from table_files import cells, grid, ods, ods_row, read, refusal, xlsx, xlsx_of_xml, zipped

from tts_builder.diagnostics import InputError
from tts_builder.tables.number_formats import show_number

HEADER = '<row><c t="inlineStr"><is><t>name</t></is></c><c t="str"><v>cost</v></c></row>'


def test_cells_are_read_as_the_spreadsheet_shows_them():
    values = [1, None, 2.5, 0.1 + 0.2, (0.25, "0%"), (7, "000"), (1.1, "0.00"), "007", True]
    values += [(datetime.time(1, 30), "h:mm"), (datetime.date(2024, 2, 29), "d mmm yyyy")]
    data = xlsx({"Cards": [["name", "cost"], *(["A", value] for value in values)]})

    assert [cost for _, cost in cells(data, "a.xlsx")] == [
        *("1", "", "2.5", "0.3", "25%", "007", "1.10", "007", "TRUE", "1:30", "29 Feb 2024")
    ]


@pytest.mark.parametrize(
    ("stored", "code", "shown"),
    [
        ("1E3", "General", "1000"),
        ("0.00001", "General", "0.00001"),
        ("3.3333333333333335", "0.00", "3.33"),
        ("2.5", "0", "3"),
        ("1.005", "0.00", "1.01"),
        ("-0.01", "0.0", "0.0"),
        ("0.5", "#.##", ".5"),
        ("1234567.8", "#,##0.00", "1,234,567.80"),
        ("12", "#,##0", "12"),
        ("1500000", '0.0,,"M"', "1.5M"),
        ("3", "+0;-0;0", "+3"),
        ("-3", "+0;-0;0", "-3"),
        ("0", '0;-0;"–"', "–"),
        ("-5", "$#,##0_);[Red]($#,##0)", "($5)"),
        ("4.5", "#,##0.00\\ [$€-407]", "4.50 €"),
        ("5", '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$5"),
        ("3", 'General" gold"', "3 gold"),
        ("3", '0"费"', "3费"),
        ("1", '[=1]0" day";0" days"', "1 day"),
        ("123456", "000-000", "123-456"),
        ("1.5", "# ?/?", "1 1/2"),
        ("0.75", "# ?/8", "6/8"),
        ("12345", "0.00E+00", "1.23E+04"),
        ("0.0625", "h:mm:ss AM/PM", "1:30:00 AM"),
        ("1.5", "[h]:mm", "36:00"),
        ("0.00104745", "mm:ss.0", "01:30.5"),
        ("45351", "dddd, dd.mm.yy", "Thursday, 29.02.24"),
        ("45351", "m/d", "2/29"),
        ("1e300", "yyyy", "1E+300"),
    ],
)
def test_number_formats_are_followed(stored, code, shown):
    assert show_number(stored, code) == shown


def test_any_number_format_gives_text():
    dice = random.Random(1)
    pieces = [*'0#?.,%/;"\\_*[] @-', "E+", "yy", "m", "h", "s", "[h]", "[>1]", "General", "AM/PM"]
    for _ in range(3000):
        code = "".join(dice.choices(pieces, k=dice.randint(1, 8)))
        stored = dice.choice(["0", "-1.5", "45000.25", "1e308", "1e-300"])
        assert isinstance(show_number(stored, code), str), code


def test_a_formula_gives_its_stored_value_and_one_without_is_an_error():
    stored = (
        '<row><c t="str"><f>""</f><v></v></c><c><f>0.1+0.2</f><v>0.30000000000000004</v></c></row>'
    )
    assert cells(xlsx_of_xml(HEADER + stored), "a.xlsx") == [["", "0.3"]]

    _, said = read(xlsx({"Cards": [["name", "cost"], ["A", "=1+1"]]}), "a.xlsx")
    assert "error: this formula has no stored value\n --> a.xlsx:2 (cell Cards!B2)" in said


def test_a_failed_formula_is_pointed_out():
    row = '<row><c t="str"><v>A</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>'

    assert "warning: this formula gives #DIV/0!" in read(xlsx_of_xml(HEADER + row), "a.xlsx")[1]


def test_rich_text_is_joined_without_its_phonetic_guide():
    runs = "<r><t>勇</t></r><r><t>者_x000D_\n2</t></r><rPh><t>ユウシャ</t></rPh>"
    row = f'<row><c t="inlineStr"><is>{runs}</is></c></row>'

    assert cells(xlsx_of_xml(HEADER + row), "a.xlsx") == [["勇者\n2", ""]]


def test_a_cell_merged_downwards_belongs_to_each_of_its_rows():
    rows = [["type", "name"], ["Unit", "A"], [None, "B"], [None, "C"]]
    data = xlsx({"Cards": rows}, lambda book: book["Cards"].merge_cells("A2:A3"))

    assert cells(data, "a.xlsx") == [["Unit", "A"], ["Unit", "B"], ["", "C"]]


def test_a_merged_cell_makes_no_card_of_a_blank_row():
    rows = [["type", "name"], ["Unit", "A"], [None, None], [None, "B"]]
    data = xlsx({"Cards": rows}, lambda book: book["Cards"].merge_cells("A2:A4"))

    assert cells(data, "a.xlsx") == [["Unit", "A"], ["Unit", "B"]]


def test_dates_count_from_1904_where_the_workbook_says_so():
    sheets = {"Cards": [["name", "day"], ["A", (1, "yyyy-mm-dd")]]}
    data = xlsx(sheets, lambda book: setattr(book, "epoch", datetime.datetime(1904, 1, 1)))

    assert cells(data, "a.xlsx") == [["A", "1904-01-02"]]


def test_the_first_sheet_with_cards_is_read_and_the_others_are_named():
    sheets = {"Old": [["name"], ["X"]], "Blank": [], "Read me": [["Made today"]]}
    sheets |= {"Units": [["name", "qty"], ["A", 1]], "Spells": [["name"], ["B"]]}
    data = xlsx(sheets, lambda book: setattr(book["Old"], "sheet_state", "hidden"))
    table, said = read(data, "a.xlsx")

    assert grid(table) == [["A", "1"]]
    assert 'read the sheet "Units", and not "Read me" or "Spells"' in said
    assert cells(data, "a.xlsx", sheet="spells") == [["B"]]
    assert 'did you mean "Spells"?' in refusal(data, "a.xlsx", sheet="Spels")


def test_a_sheet_called_cards_wins_over_a_first_one_without_any_usual_header():
    data = xlsx({"Pivot": [["Row", "Sum"], [1, 2]], "Cards": [["Gem", "Points"], ["red", 1]]})

    assert read(data, "a.xlsx")[0].sheet == "Cards"


def test_a_workbook_is_known_by_its_content():
    assert cells(xlsx({"Cards": [["name"], ["A"]]}), "renamed.csv") == [["A"]]


def test_ods_gives_the_shown_text_without_comments():
    shown = '<table:table-cell office:value="0.25" table:number-columns-repeated="2">'
    shown += "<text:p>25 %</text:p></table:table-cell>"
    text = (
        "<table:table-cell><office:annotation><text:p>Too strong?</text:p></office:annotation>"
        '<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p>'
        "</table:table-cell>"
    )
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = ods_row("name", "x", "y", rest) + ods_row(text, shown, repeats=2)
    data = ods({"One": ods_row("name"), "Two": rows + ods_row(rest, repeats=1_000_000)})

    assert cells(data, "a.ods", sheet="Two") == [["a  b\nc", "25 %", "25 %"]] * 2


def test_workbooks_beyond_the_limits_are_refused():
    repeated = ods({"A": ods_row("x", repeats=10**9)})
    entities = xlsx_of_xml("", '<!DOCTYPE a [<!ENTITY b "c">]>')

    assert "more than 100,000 rows" in refusal(repeated, "a.ods")
    assert "100 MB when unpacked" in refusal(zipped({"content.xml": b" " * 101 * 2**20}), "a.ods")
    assert "damaged" in refusal(entities, "a.xlsx")


def test_a_damaged_workbook_is_read_or_refused_but_never_crashes():
    whole, dice = xlsx({"Cards": [["name", "cost"], ["A", 1]]}), random.Random(2)
    assert "cut short" in refusal(whole[:-40], "a.xlsx")
    for _ in range(300):
        data = bytearray(whole)
        data[dice.randrange(4, len(data))] = dice.randrange(256)
        try:
            assert grid(read(bytes(data), "a.xlsx")[0]) == [["A", "1"]]
        except InputError as error:
            assert "workbook" in str(error)
