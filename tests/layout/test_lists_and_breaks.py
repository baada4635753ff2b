"""Tags, lists, hyphenation, Thai, OpenType features and text on a circle."""

import pytest
from drawing import draw, text_of
from printed import print_pdf

THAI = "จั่วการ์ดสองใบจากกองแล้วทิ้งการ์ดหนึ่งใบจากมือของคุณ"


def set_in(project, words, more="", width=56, **game):
    layer = f"{{text: '{{{{ text }}}}', box: [2, 2, {width}, 36], {more}}}"
    return draw(project, layer, items=f'{{name: A, text: "{words}"}}', **game)


@pytest.mark.parametrize(
    ("tagged", "marked"),
    [
        ("<b>a</b> <I>b</I>", "**a** *b*"),
        ("<strong>a <em>b</em></strong>", "{b:a {i:b}}"),
        ("a<br>b<BR />c", r"a\nb\nc"),
        ("<s>a</s> x<sup>2</sup>", "{s:a} x{sup:2}"),
    ],
)
def test_tags_are_markup(project, tagged, marked):
    assert set_in(project, tagged).drawing == set_in(project, marked).drawing


@pytest.mark.parametrize("words", ["<b>open", "a <3 b > c", "<font>a</font>", "1. Alone"])
def test_what_only_looks_like_markup_is_text(project, words):
    assert set_in(project, words).drawing == set_in(project, words, "markup: false").drawing


def test_entries_hang_from_their_markers_and_nest_under_their_parents(project):
    words = r"9. first and wrapped\n  - inner and wrapped\n10. last"

    drawn = set_in(project, words, width=24)

    first, inner, last = (drawn.run(word).x for word in ("first", "inner", "last"))
    wrapped = [run.x for run in drawn.runs if text_of(run).strip() == "wrapped"]
    assert [last, drawn.run("–").x, *wrapped] == pytest.approx([first, first, first, inner])
    assert inner > first + 1


@pytest.mark.parametrize(
    ("language", "words", "lines"),
    [
        ("en", "The knowledge ends", ["The knowl-", "edge ends"]),
        ("nl", "De verdediging", ["De verdedi-", "ging"]),
    ],
)
def test_a_style_can_ask_for_hyphenation_by_language(project, language, words, lines):
    top = f"language: {language}\nstyles: {{rules: {{hyphenate: true}}}}"

    split = set_in(project, words, "style: rules", 18.5, top=top)
    whole = set_in(project, words, width=18.5, top=top)

    assert [line.replace("\u00ad", "-").strip() for line in split.lines] == lines
    assert "\u00ad" not in "".join(whole.lines)


def test_a_word_that_cannot_fit_is_hyphenated_with_a_note_unless_that_is_forbidden(project):
    rescued = set_in(project, "Counterrevolutionaries", width=20, faulty=True)
    refused = set_in(project, "Counterrevolutionaries", "hyphenate: false", 20, faulty=True)

    assert (len(rescued.lines), rescued.messages.startswith("note: hyphenated")) == (2, True)
    assert refused.messages.startswith("error:")


def test_thai_breaks_between_its_words_and_stays_whole_in_the_pdf(project):
    drawn = set_in(project, THAI, width=25)

    assert (len(drawn.lines), "".join(drawn.lines)) == (4, THAI)
    assert sum(line.count("การ์ด") for line in drawn.lines) == 2
    assert drawn.runs[0].size == pytest.approx(3.175)
    assert "\u200b" not in print_pdf(project).text()


def test_opentype_features_choose_other_glyphs_and_one_that_is_lacking_is_named(project):
    def glyphs(features):
        drawn = set_in(project, "fi 12", f"features: {features}")
        return [glyph.id for run in drawn.runs for glyph in run.glyphs]

    plain, old_style, unjoined = glyphs("[]"), glyphs("[onum]"), glyphs("[-liga]")

    assert (old_style[:2] == plain[:2], old_style[2:] == plain[2:]) == (True, False)
    assert len(unjoined) == len(plain) + 1
    assert (
        'no OpenType feature "zzzz"' in set_in(project, "a", "features: zzzz", faulty=True).messages
    )


@pytest.mark.parametrize(("arc", "is_above"), [("top", True), ("bottom", False)])
def test_text_on_a_circle_keeps_to_its_ring_and_reads_from_the_left(project, arc, is_above):
    layer = f"{{text: '{{#f00:HHH}}HHHH{{#00f:HHH}}', arc: {arc}, size: 5, bold: true}}"

    drawn = draw(project, layer, size=(40, 40), scale=3)

    spots = {
        color: [
            complex(x / 3 - 20, y / 3 - 20)
            for y, row in enumerate(drawn.letters)
            for x, seen in enumerate(row)
            if seen == color
        ]
        for color in "RKB"
    }
    everywhere = [spot for some in spots.values() for spot in some]
    assert all(14.5 < abs(spot) < 19.5 and (spot.imag < 0) == is_above for spot in everywhere)
    assert max(spot.real for spot in spots["R"]) < 0 < min(spot.real for spot in spots["B"])
    assert print_pdf(project).area("B") == pytest.approx(len(spots["B"]) / 9, rel=0.6)


def test_text_too_long_for_its_circle_is_an_error(project):
    layer = "{text: A long way round the token, arc: top, sweep: 60}"

    assert "does not fit" in draw(project, layer, faulty=True).messages
