import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from support import card_image, pieces_in
from table_files import grid, ods_row, read, refusal, xlsx, zipped

from tts_builder.layout.markup import parse
from tts_builder.tables.cell_formats import CellRun, as_markup


def rich(*parts):
    """A part is a text, or a text and its styles."""

    def block(text, styles):
        return TextBlock(InlineFont(b="b" in styles, i="i" in styles, strike="s" in styles), text)

    return CellRichText([part if isinstance(part, str) else block(*part) for part in parts])


def book(rows, **fonts):
    def style(workbook):
        for cell, font in fonts.items():
            workbook["Cards"][cell].font = font

    return xlsx({"Cards": rows}, style)


def test_formatted_words_are_drawn_as_markup_is_and_leave_the_tooltip_plain(project):
    texts = [rich("Deal ", ("2 damage", "b"), "."), "Deal **2 damage**.", "Deal 2 damage."]
    project.write("cards.xlsx", book([["text"], *([text] for text in texts)]))

    cards = pieces_in(project.build("cards.xlsx", "--dpi", 40, "--png"))

    formatted, marked, plain = (card_image(card).tobytes() for card in cards)
    assert formatted == marked != plain
    assert {card["Description"] for card in cards} == {"Deal 2 damage."}


def test_a_run_outranks_the_font_of_its_cell():
    cell = rich("Gain ", ("one", "s"), (" two", "bi"), (" coins", ""))
    table, said = read(book([["name", "text"], ["A", cell]], B2=Font(italic=True)), "a.xlsx")

    assert (grid(table), said) == ([["A", "<i>Gain</i> <s>one</s> <b><i>two</i></b> coins"]], "")


def test_what_conditions_and_ids_rest_on_stays_plain():
    rows = [["name", "type", "cost", "art"], [rich("Old ", ("Oak", "i")), "Tree", 3, "oak.png"]]
    bold = dict.fromkeys(("A1", "B1", "B2", "C2", "D2"), Font(bold=True))
    table, said = read(book(rows, **bold), "a.xlsx")

    assert (grid(table), said) == ([["Old Oak", "Tree", "3", "oak.png"]], "")


def test_a_whole_text_in_italics_is_told_of_and_can_be_confirmed_or_ignored():
    data = book([["name", "flavor"], ["A", "Hush."]], B2=Font(italic=True))

    table, said = read(data, "a.xlsx")
    assert grid(table) == [["A", "<i>Hush.</i>"]] and "formatting: none" in said
    assert read(data, "a.xlsx", formatting="all")[1] == ""
    assert grid(read(data, "a.xlsx", formatting="none")[0]) == [["A", "Hush."]]
    assert "give all or none" in refusal(data, "a.xlsx", formatting="off")


def test_a_name_that_is_struck_through_is_a_question():
    data = book([["name", "count"], ["A", 1], ["B", 2]], A3=Font(strike=True))
    table, said = read(data, "a.xlsx", is_lone=True)

    assert len(table.rows) == 2 and '"B" is struck through' in said and "--skip 3" in said


def test_libreoffice_styles_come_from_spans_cells_and_columns():
    properties = {
        "bold": 'fo:font-weight="bold"',
        "thin": 'fo:font-weight="normal"',
        "slant": 'fo:font-style="italic"',
        "cut": 'style:text-line-through-style="solid"',
    }
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {given}/></style:style>'
        for name, given in properties.items()
    )
    cell = (
        '<table:table-cell table:style-name="bold"><text:p>Haste<text:span text:style-name="thin">'
        ': gain <text:span text:style-name="cut">1</text:span></text:span></text:p>'
        "<text:p>Fly</text:p></table:table-cell>"
    )
    columns = '<table:table-column table:number-columns-repeated="2"/>'
    columns += '<table:table-column table:default-cell-style-name="slant"/>'
    rows = columns + ods_row("name", "text", "lore") + ods_row("A", cell, "Hush.")
    sheet = f'<table:table table:name="Cards">{rows}</table:table>'
    data = zipped({"content.xml": f"<office:document>{styles}{sheet}</office:document>"})

    assert grid(read(data, "a.ods")[0]) == [
        ["A", "<b>Haste</b>: gain <s>1</s>\n<b>Fly</b>", "<i>Hush.</i>"]
    ]


@pytest.mark.parametrize(
    "text", ["Pay {coin} or {coin:3}.", "- One\n  - {u:Two}\\n2*3", "a\\b <i>c</i> \\{d} e\\"]
)
def test_formatting_any_stretch_changes_nothing_but_its_style(text):
    def content(markup):
        return [
            (line.marker, line.depth, [(run.kind, x) for run in line.pieces for x in run.text])
            for line in parse(markup, (), ("coin",))
        ]

    for start in range(len(text)):
        for end in range(start, len(text) + 1):
            parts = (text[:start], ""), (text[start:end], "bs"), (text[end:], "")
            assert content(as_markup([CellRun(*part) for part in parts])) == content(text)
