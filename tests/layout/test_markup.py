import random
import subprocess
import sys

import pytest
from drawing import load

from tts_builder.layout.markup import TextRun, parse, plain_text


def pieces(text):
    paragraphs = parse(text, {"danger"}, {"coin"})
    return [(piece.text, *piece.styles) for paragraph in paragraphs for piece in paragraph.pieces]


@pytest.mark.parametrize(
    "text",
    [
        "Salt & Pepper <3",
        "2*3*4, HP < 5, {",
        "2**3**4",
        "a * b * c",
        "5* or 6*",
        "*see below",
        "[b]x[/b] </Text> ]] {en} {} }{",
        "{danger:never closed",
        "{note: no such style}",
        r"C:\art\\x",
        "-1 VP",
        "****",
    ],
)
def test_ordinary_text_stays_text(text):
    found = pieces(text)

    assert "".join(piece[0] for piece in found) == text
    assert all(len(piece) == 1 for piece in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a **b** *c*.", [("a ",), ("b", "b"), (" ",), ("c", "i"), (".",)]),
        ("***a***", [("a", "b", "i")]),
        ("**a *b***", [("a ", "b"), ("b", "b", "i")]),
        ("**Cost:** 2", [("Cost:", "b"), (" 2",)]),
        ("は**強調**する", [("は",), ("強調", "b"), ("する",)]),
        ("un{b:believ}able", [("un",), ("believ", "b"), ("able",)]),
        ("{danger: a {#00f:b}}", [("a ", "danger"), ("b", "danger", "#00f")]),
        ("{danger:a {x y} b}", [("a {x y} b", "danger")]),
        (r"\*a\* \{coin\} \\n", [(r"*a* {coin} \n",)]),
    ],
)
def test_markup_gives_styles(text, expected):
    assert pieces(text) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", "\\n", "<br>", "<BR />\n"])
def test_every_kind_of_line_break_starts_one_paragraph(line_end):
    paragraphs = parse(f"Draw 1.{line_end}- Discard 1.{line_end}\\- no", (), ())

    assert paragraphs == [
        ((TextRun("text", "Draw 1."),), "", 0),
        ((TextRun("text", "Discard 1."),), "•", 0),
        ((TextRun("text", "- no"),), "", 0),
    ]


def test_a_tooltip_has_the_words_without_the_markup(project):
    game = load(
        project,
        "{rect: full}",
        items="{id: scout, name: Ranger, was: spy}",
        top="icons: {coin: coin.svg, sword: {file: s.svg, text: attack}}",
    ).game

    text = plain_text("**Pay** 2{coin}, {sword}.\n- {@scout} {@cards/spy} {@nobody}", game)

    assert text == "Pay 2 coin, attack.\n• Ranger Ranger {@nobody}"


def test_a_silent_icon_leaves_no_gap_in_a_tooltip(project):
    game = load(project, "{rect: full}", top='icons: {tap: {file: t.svg, text: ""}}').game

    assert plain_text("{tap} Exhaust: {tap} draw.", game) == "Exhaust: draw."


def test_tooltips_need_neither_fonts_nor_pillow():
    code = "import sys, tts_builder.layout; print({'PIL', 'uharfbuzz'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_no_markup_crashes_or_loses_a_letter():
    parts = ["*", "**", "***", "{", "}", "{b:", "{danger:", "{#f00:", "{coin}", "{@", "\\", "\n"]
    parts += [" ", "- ", ":", "\0", "\ud800", "Q", "Q", "語"]
    chance = random.Random(1)
    for _ in range(5000):
        text = "".join(chance.choices(parts, k=chance.randint(0, 30)))

        kept = "".join(piece[0] for piece in pieces(text))

        assert [kept.count(letter) for letter in "Q語"] == [text.count(c) for c in "Q語"], text


def test_markup_nested_without_end_is_cut_short():
    assert max(map(len, pieces("{b:" * 5000 + "x" + "}" * 5000))) <= 17
