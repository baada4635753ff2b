import json
import subprocess
import sys

import pytest
import uharfbuzz as hb
from drawing import SQUARE_SVG, draw, load, text_of

from tts_builder.fonts.built_in import packaged_font
from tts_builder.fonts.font import harfbuzz_font
from tts_builder.layout.composer import Composer


def write_ascii_font(project, name, source="ubuntu"):
    """Write a font that has no letter beyond ASCII."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(range(32, 127))
    project.write(name, hb.subset(harfbuzz_font(packaged_font(source)).face, wanted).blob.data)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ja", "カードを「2枚」引く。ちょっと待って、マーカーを置く。"),
        ("zh-Hans", "抽两张牌，然后（如果可以）弃掉一张。获得《愿望》！"),
    ],
)
def test_japanese_and_chinese_wrap_by_their_punctuation(project, language, text):
    for width in range(14, 30, 2):
        layer = f'{{text: "{text}", box: [0, 0, {width}, 40]}}'

        lines = draw(project, layer, top=f"language: {language}").lines

        assert len(lines) > 1 and "".join(lines) == text
        assert not {line[0] for line in lines} & set("。、」ょっー，）》！")
        assert not {line[-1] for line in lines} & set("「（《")


def test_korean_wraps_between_words(project):
    lines = draw(project, "{text: 카드를 두장 뽑습니다, box: [0, 0, 22, 40]}").lines

    assert lines == ["카드를 두장", "뽑습니다"]


def test_each_language_has_its_own_glyph_forms(project):
    def glyphs(language):
        runs = draw(project, '{text: "骨直！"}', top=f"language: {language}").runs
        return [glyph.id for run in runs for glyph in run.glyphs]

    assert all(a != b for a, b in zip(glyphs("ja"), glyphs("zh-Hans"), strict=True))


def test_arabic_is_joined_and_runs_from_the_right(project):
    project.write("coin.svg", SQUARE_SVG)

    drawn = draw(project, '{text: "اسحب 25 {coin}"}', top="icons: {coin: coin.svg}")

    word = drawn.run("بحسا")
    alone = harfbuzz_font(word.font).get_nominal_glyph(ord("ح"))
    assert alone not in [glyph.id for glyph in word.glyphs]
    assert 40 < drawn.images[0].box.left < drawn.run("25").x < word.x


def test_hebrew_begins_on_the_top_line(project):
    drawn = draw(project, '{text: "אחת שתיים שלוש (two words) חמש", box: [0, 0, 20, 40]}')

    assert [line.strip() for line in drawn.lines] == ["םייתש תחא", "two( שולש", "שמח )words"]


def test_arrows_stars_and_suits_need_no_font_of_the_game(project):
    symbols = "→↻★☆♠♥♦♣⚀✓≥∞①⚔❤\ufe0f"

    drawn = draw(project, f'{{text: "{symbols}", font: display}}')

    assert "".join(drawn.lines) == symbols
    assert all(glyph.id for run in drawn.runs for glyph in run.glyphs)


@pytest.mark.parametrize(("draft", "severity"), [(False, "error"), (True, "warning")])
def test_a_missing_glyph_is_named_and_never_drawn_as_the_font_s_box(project, draft, severity):
    items = "{name: A, text: ok ᚠ}"

    drawn = draw(project, '{text: "{{ text }}"}', items=items, draft=draft, faulty=True, scale=20)

    assert drawn.messages.startswith(
        f'{severity}: no font has "ᚠ" (U+16A0 RUNIC LETTER FEHU FEOH FE F), in "text" of cards/a'
    )
    assert drawn.lines == ["ok "]
    assert (255, 0, 200) in [color for _, color in drawn.picture.getcolors(9999)]


def test_letters_that_the_game_s_font_lacks_come_from_its_fallback(project):
    write_ascii_font(project, "body.ttf")

    drawn = draw(
        project,
        "{text: Pět, font: body}",
        top="fonts: {body: {regular: body.ttf, fallback: [serif]}}",
    )

    assert [(text_of(run), run.font.name[:5]) for run in drawn.runs] == [
        ("P", "body-"),
        ("ě", "NotoS"),
        ("t", "body-"),
    ]
    assert [path.name for path in drawn.drawing.files] == ["body.ttf"]


def test_a_family_uses_its_bold_file_and_makes_up_what_it_lacks(project):
    write_ascii_font(project, "body.ttf")
    write_ascii_font(project, "bold.ttf", "ubuntubo")
    top = "fonts: {pair: {regular: body.ttf, bold: bold.ttf}}"

    def width(layer):
        left, _, right, _ = draw(project, layer, top=top, scale=5).ink
        return right - left

    real = draw(project, "{text: I, font: pair, bold: true}", top=top).runs[0].font
    assert (real.name[:4], real.embolden) == ("bold", 0)
    plain = width("{text: I, size: 30, font: body.ttf}")
    assert width("{text: I, size: 30, font: body.ttf, bold: true}") > plain + 2
    assert width("{text: I, size: 30, font: body.ttf, italic: true}") > plain + 15


def test_a_variable_font_of_the_game_takes_any_weight(project):
    source = packaged_font("fontpkg_cinzel/files/Cinzel[wght].ttf").source
    project.write("title.ttf", source.read_bytes())

    pictures = [
        draw(project, f"{{text: H, size: 20, font: title.ttf, weight: {weight}}}").picture
        for weight in (400, 550, 900)
    ]

    light, middling, heavy = (sum(picture.tobytes()) for picture in pictures)
    assert light > middling > heavy


def test_a_file_that_is_no_font_is_refused(project):
    project.write("body.ttf", b"no font")

    messages = draw(project, "{text: a, font: body.ttf}", faulty=True).messages

    assert '"body.ttf" is not a font with outlines' in messages


@pytest.mark.parametrize(("text", "is_loaded"), [("Čaj “→” ★ ♠ …", False), ("引く", True)])
def test_the_cjk_fonts_are_opened_only_for_text_that_needs_them(project, text, is_loaded):
    load(project, f'{{text: "{text}"}}')
    code = """
import json
from tts_builder.diagnostics import Report
from tts_builder.fonts import built_in as fonts
from tts_builder.layout.composer import Composer
from tts_builder.load import load_project
opened, real = [], fonts.packaged_font
fonts.packaged_font = lambda name: opened.append(name) or real(name)
project = load_project(".", Report())
Composer(project.game, project.files, project.report).compose(next(project.game.items()).face)
print(json.dumps(opened))
"""

    opened = json.loads(subprocess.check_output([sys.executable, "-c", code]))

    assert any("cjk" in name for name in opened) == is_loaded


def test_a_layout_takes_the_font_beside_its_own_file(project):
    for deck, source in (("north", "ubuntu"), ("south", "ubuntubo")):
        write_ascii_font(project, f"{deck}/body.ttf", source)
        project.write(
            f"{deck}/deck.yaml",
            f"layouts: {{{deck}: {{layers: [{{text: Hi, font: body.ttf}}]}}}}\n"
            f"components: {{{deck}: {{face: {deck}}}}}",
        )
    project.game("include: [north/deck.yaml, south/deck.yaml]")
    loaded = project.load()
    composer = Composer(loaded.game, loaded.files, loaded.report)
    north, south = (item.face for item in loaded.game.items())
    used = [composer.compose(face).files[0].parent.name for face in (north, south)]
    assert used == ["north", "south"]
    assert north.look != south.look
