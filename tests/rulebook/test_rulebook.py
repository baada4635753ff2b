"""The rulebook as a reader gets it: its words, its pictures and its place on the table."""

import json
import subprocess
import sys

import pytest
from manual import ROOT, follow
from printed import Printed

from tts_builder.saves.urls import local_path
from tts_builder.simulator.running import simulate

GAME = """
    players: 2-3
    icons: {coin: {file: coin.png, text: coin}}
    keywords: {Flying: {color: "#0000ff", icon: coin}}
    layouts:
      unit: {size: [60, 90], background: "{{ paint }}"}
    components:
      units:
        title: Units
        face: unit
        back: back.png
        items:
          - {name: Scout, count: 3, paint: "#00ff00", text: "Gain 2 {coin}."}
          - {name: Knight, count: 4, paint: "#000000"}
"""
SETUP = """
    places: {deck: {at: [-1040, 0], face: up}}
    setup:
      options: {length: [long, short]}
      steps: [{take: 3, from: units, to: deck, where: "it.id == 'scout'"}]
"""
BARE = "{pages: {rules: {file: rules.md}}, components: false, cover: white.png}"


def write(project, rules, book=BARE, more=""):
    project.image("coin.png", "Y", (20, 20))
    project.image("back.png", "B", (60, 90))
    project.image("white.png", ".")
    project.write("rules.md", rules)
    project.game(f"{GAME}    rulebook: {book}\n{more}")


def typeset(project, *flags):
    out = project.out / "rules.pdf"
    result = project.run("rulebook", "--out", out, *flags)
    assert result.exit_code == 0, result.stderr
    return Printed(out, result.stderr)


def words(book, page=None):
    return " ".join(book.text(page).split())


def books_in(save):
    return [thing for thing in save["ObjectStates"] if thing["Name"] == "Custom_PDF"]


def build(project, *flags):
    result = project.run("build", *flags)
    assert result.exit_code == 0, result.stderr
    project.stderr = result.stderr
    return json.loads((project.folder / result.stdout.strip()).read_bytes())


def test_a_markdown_file_gets_a_cover_contents_components_and_the_table(project):
    write(project, "# Test\n\n## Your turn\n\nDraw.\n\n## The end\n\nWin.", "rules.md", SETUP)

    book = typeset(project)

    assert book.size() == (148, 210)
    assert words(book, 0) == "Test Rulebook Players: 2–3"
    assert words(book, 1).replace(".", "").split()[:5] == [
        "Contents",
        "Components",
        "2",
        "The",
        "table",
    ]
    assert "Units 7 3 × Scout 4 × Knight" in words(book)
    with book.objects() as pdf, pdf.open_outline() as outline:
        assert [one.title for one in outline.root][-2:] == ["Your turn", "The end"]
    # The table is a wide picture, with the scouts on it.
    assert any(
        image.startswith(b"\xff\xd8") and b"\x07\xd0" in image[:200] for image in book.images()
    )


def test_an_erratum_reaches_the_pictures_and_the_words(project):
    write(
        project,
        "![](@scout?width=40)\n\n{@scout} says: {@units/scout.text} There are {@scout.count}.",
    )
    before = typeset(project)
    left, _, right, _ = before.box("G", 1)
    assert (right - left, before.area("Y") > 5) == (pytest.approx(40, abs=1), True)

    project.edit(
        "game.yaml",
        'name: Scout, count: 3, paint: "#00ff00"',
        "id: scout, name: Spy, count: 5, paint: red",
    )
    after = typeset(project)

    assert (after.area("G"), after.area("R") > 2000) == (0, True)
    assert "Spy says: Gain 2 . There are 5." in words(after)


def test_changed_art_reaches_the_book(project):
    write(project, "![](@scout?back)")
    assert typeset(project).area("B") > 1000

    project.image("back.png", "R", (60, 90))

    assert typeset(project).area("R") > 1000


def test_text_stays_text(project):
    typed = '#read("game.yaml") #import "@preview/x:0.1.0" $x^2$ ] // <label> @ref 2 * 3 C:\\new'
    write(
        project,
        f"{typed}\n\n`{{coin}} **x** <b>`\n\n\\{{coin\\}} &lt;b&gt;y&lt;/b&gt; <!-- secret -->",
    )
    project.edit("game.yaml", "name: Test", "name: '#panic()'\nlanguage: de")

    text = words(typeset(project, "--paper", "a4"))

    assert f"{typed} {{coin}} **x** <b> {{coin}} <b>y</b>" in text
    assert ("#panic()" in text, "secret" in text) == (True, False)


def test_keywords_emoji_and_other_scripts_are_drawn_and_credited(project):
    write(project, "# Flying\n\n**Flying** 🧌 {mdi/sword}\n\nこれは**「強調」**です。\n続き")

    book = typeset(project)

    assert book.box("B", 1, px_per_mm=12) and book.box("Y", 1)
    assert "これは「強調」です。続き" in words(book).replace(" ", "")
    assert "Twemoji" in words(book) and "Material Design" in words(book)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("A \U00013000.", "no font has"),
        ("![](@scot)", 'did you mean "scout"?'),
        ("{@scout.txt}", 'did you mean "text"?'),
        ("![](@scout?side=2)", '"side" cannot be "2" here'),
        ("![](@scout?width=wide)", '"wide" is not a width'),
        ("![](table:?players=5)", "write 2 or 3"),
        ("![](table:?lenght=long)", 'did you mean "length"?'),
        ("See ![](table:) here.", "cannot stand within a sentence"),
        ("![](../secret.png)", "lies outside the game's folder"),
        ("![](https://example.org/a.png)", "a build fetches nothing"),
    ],
)
def test_check_tells_of_a_fault_with_its_line(project, line, message):
    write(project, f"\r\n# Rules\r\n\r\nFine.\r\n\r\n{line}".encode(), more=SETUP)

    said = project.errors("check")

    assert message in said and "rules.md:6:" in said


def test_a_fault_leaves_the_old_file(project):
    write(project, "Fine.")
    before = typeset(project).path.read_bytes()
    assert typeset(project).path.read_bytes() == before
    project.write("rules.md", "\U00013000")

    assert "U+13000" in project.errors("rulebook", "--out", project.out / "rules.pdf")
    assert (project.out / "rules.pdf").read_bytes() == before


def test_a_booklet_is_in_order_once_folded(project):
    write(project, "\n\n".join(f"# Page{n}\n\n![](@scout?width=100)" for n in range(3, 7)))

    book = typeset(project, "--booklet", "--paper", "letter")

    assert (len(book), book.size()) == (4, (279.4, 215.9))
    assert [[n for n in range(3, 7) if f"Page{n}" in book.text(side)] for side in (2, 3)] == [
        [3, 6],
        [4, 5],
    ]
    assert book.box("G", 0) is None and "Contents" in book.text(1)


def test_the_notebook_gets_the_same_rules_as_plain_text(project):
    rules = "# Turn\n\nPay *2* {coin}\nfor a [{@scout}](#turn).\n\n![x](@scout)\n\n"
    rules += "1. One\n   - `a*b`\n2. Two"
    write(
        project,
        f"{rules}\n\n| A | B |\n|-|-|\n| - 1 | 2 |\n\n![](components:)",
        more="    notebook: {old: '# *As* typed'}",
    )

    tabs = list(project.build()["TabStates"].values())

    assert [tab["body"] for tab in tabs[:2]] == [
        "TURN\nPay 2 coin for a Scout.\n\n1. One\n  - a*b\n2. Two\n\nA | B\n- 1 | 2\n\n- Units: 7",
        "# *As* typed",
    ]


def test_plain_notebook_pages_make_a_book_too_but_none_for_the_table(project):
    project.game('notebook: {rules: "# Roll\\n*and* {move}."}\ncomponents: {cube: {kind: piece}}')

    assert "Rules # Roll *and* {move}." in words(typeset(project))
    assert books_in(build(project)) == []


def test_a_game_without_rules_is_told_how_to_get_them(project):
    project.game("components: {cube: {kind: piece}}")

    assert "rulebook: rules.md" in project.errors("rulebook", "--out", "a.pdf")


def test_a_build_takes_the_last_book_and_never_typesets(project):
    write(project, "Old rule.", more=SETUP)
    assert books_in(build(project)) == []
    assert "no rulebook yet" in project.stderr
    first = typeset(project).path.read_bytes()
    assert project.run("clean").exit_code == 0

    save = build(project)
    (book,) = books_in(save)
    assert local_path(book["CustomPDF"]["PDFUrl"]).read_bytes() == first
    table = simulate(save, players=3)
    assert not any(
        body.covers(book["Transform"]["posX"], book["Transform"]["posZ"], 2)
        for body in table.bodies
        if body.pieces
    )

    project.write("rules.md", "New rule.")
    assert books_in(build(project)) == [book]
    assert "older than the rules" in project.stderr

    project.edit("game.yaml", "count: 4", "count: 5")
    code = "import sys, tts_builder; tts_builder.build(); "
    code += "print({'typst', 'markdown_it'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "command",
    [
        ("install", "--tts-dir", "../tts"),
        ("release", "--version", "1"),
        ("publish", "--base-url", "https://example.org/a"),
    ],
)
def test_install_release_and_publish_typeset_anew(project, command):
    (project.folder.parent / "tts" / "Saves").mkdir(parents=True)
    write(project, "Old rule.")
    typeset(project)
    project.write("rules.md", "New rule.")

    assert project.run(*command).exit_code == 0

    (book,) = books_in(build(project))
    assert "New rule." in Printed(local_path(book["CustomPDF"]["PDFUrl"])).text()
    assert "older" not in project.stderr


def test_update_renews_the_book_of_a_game_in_progress(project):
    write(project, "Old rule.")
    typeset(project)
    played = build(project)
    books_in(played)[0]["CustomPDF"]["PDFPage"] = 1
    project.write("../played.json", json.dumps(played))
    project.write("rules.md", "New rule.")
    typeset(project)

    assert project.run("update", "--save", "../played.json", "--out", "../new.json").exit_code == 0

    (book,) = books_in(json.loads((project.folder.parent / "new.json").read_bytes()))
    assert "New rule." in Printed(local_path(book["CustomPDF"]["PDFUrl"])).text()
    assert book["CustomPDF"]["PDFPage"] == 1


def test_a_language_has_its_own_book(project):
    write(project, "Take a {@scout}.")
    project.write("lang/de.md", "Nimm einen {@scout}. {@nobody}")
    project.write(
        "lang/de.yaml",
        """
        words: {rulebook_contents: Inhalt}
        notebook: {rules: {title: Regeln, file: de.md}}
        components: {units: {items: {scout: {name: Späher}}}}
        """,
    )
    assert "de.md:1:22" in project.errors("check")
    project.edit("lang/de.md", " {@nobody}", "")

    text = words(typeset(project, "--lang", "de"))

    assert text.startswith("Inhalt") and "Regeln Nimm einen Späher." in text


def test_a_game_that_drops_a_piece_of_its_parent_only_gets_a_warning(project):
    write(project, "![](@scout)")
    project.write(
        "../child/game.yaml",
        "format: 1\nextends: ../game\ncomponents: {units: {items: [{id: scout, count: 0}]}}",
    )

    result = project.run("check", "../child")

    assert (result.exit_code, 'no piece "scout"' in result.stderr) == (0, True)


def test_the_manuals_example_works(project):
    follow(ROOT / "docs" / "rulebook.md")

    assert "A Scout says: “Draw a card.”" in words(Printed(project.folder / "rules.pdf"))


def test_the_picture_of_the_table_follows_the_setup_and_the_art(project, monkeypatch):
    monkeypatch.setattr("tts_builder.rulebook.table._WIDTH_PX", 200)
    write(project, "Rules.", more=SETUP)
    pictures = [typeset(project).images()]

    project.write("rules.md", "Other rules.")
    assert typeset(project).images() == pictures[0]
    project.edit("game.yaml", "face: up", "face: down")
    pictures.append(typeset(project).images())
    project.image("back.png", "R", (60, 90))
    pictures.append(typeset(project).images())

    assert pictures[0] != pictures[1] != pictures[2]


def test_the_book_lies_on_a_table_of_any_size(project):
    write(project, "Play.", more="    table: {size: [900, 700]}")
    typeset(project)

    [book] = books_in(build(project))

    assert -450 < book["Transform"]["posX"] * 25.4 < -300
