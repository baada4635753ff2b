"""Spreadsheets for translators, and writing into a language file."""

import csv
import re
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tts_builder.diagnostics import Report
from tts_builder.load import load_project
from tts_builder.source.yaml_reader import read_yaml
from tts_builder.translation.editing import edited, tree_of


def export(project, name="de.csv", language="de"):
    result = project.run("translate", "--lang", language, "--out", name)
    assert result.exit_code == 0, result.stderr
    return {row[0]: row for row in rows_of(project, name)[1:]} if name.endswith("csv") else None


def rows_of(project, name="de.csv"):
    with (project.folder / name).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def save(project, rows, name="de.csv"):
    with (project.folder / name).open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream).writerows(rows)


def fill(project, cells, column=2):
    rows = rows_of(project)
    for row in rows:
        row[column] = cells.get(row[0], row[column])
    save(project, rows)


def take_back(project, *arguments):
    result = project.run("translate", "--from", *(arguments or ("de.csv",)))
    assert result.exit_code == 0, result.stderr
    return result.stderr


def language_file(project):
    return (project.folder / "lang/de.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("face", ["card.svg", "plain"])
def test_the_column_of_names_is_translated_once_under_any_header(project, face):
    project.write("cards.csv", "Card Name,Type\nScout,Scout\n")
    project.write(
        "card.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88">'
        '<text x="5" y="9" font-size="4">{Card Name}</text>'
        '<text x="5" y="30" font-size="4">{Type}</text></svg>',
    )
    project.game(
        "layouts: {plain: {layers: [{text: '{{ card_name }} {{ type }}'}]}}\n"
        f"components: {{units: {{data: cards.csv, face: {face}}}}}"
    )

    assert [key for key in export(project) if "/" in key] == [
        "units/scout.name",
        "units/scout.type",
    ]
    fill(project, {"units/scout.name": "Späher"})
    take_back(project)
    (item,) = load_project(".", Report(), language="de").game.items()
    assert (item.face.fields["card_name"], item.face.fields["type"]) == ("Späher", "Scout")


def test_a_new_language_goes_out_as_a_workbook_and_comes_back_whole(game, checked):
    export(game, "de.xlsx")
    workbook = openpyxl.load_workbook(game.folder / "de.xlsx")
    header, *rows = workbook.active.iter_rows()
    assert [cell.value for cell in header[:3]] == ["key", "source (en)", "translation (de)"]
    assert {row[3].value for row in rows} == {"missing"}
    for row in rows:
        row[2].value = f"ü: {row[1].value}\n- no"
    workbook.save(game.folder / "de.xlsx")

    assert "13 texts taken" in take_back(game, "de.xlsx")
    assert checked(severities=("note", "warning", "error")) == ""
    assert next(game.load(language="de").game.items()).fields["text"] == "ü: Gain 2 {coin}.\n- no"


def test_taking_back_changes_only_what_the_translator_changed(german):
    german.edit("lang/de.yaml", "icons:", "art: {red.png: blue.png}\nicons:")
    export(german)
    german.edit("lang/de.yaml", "Späher", "Kundschafter")
    before = language_file(german)
    fill(german, {"words.cost": "Preis", "units/guard.name": "=Posten", "name": ""})

    assert "2 texts taken" in take_back(german)
    text, _, sources = language_file(german).partition("\nsources:")
    assert text == before.replace("Kosten", '"Preis"').replace("Wache", '"=Posten"')
    assert len(sources.split()) == 4


def test_a_stale_row_is_accepted_by_changing_it_or_clearing_its_status(german, checked):
    german.run("translate", "--lang", "de", "--accept")
    for old, new in (("Gain 2", "Take 2"), ("Guard", "Guardian"), ("Units", "Troops")):
        german.edit("game.yaml", old, new)
    assert [row[3] for row in export(german).values()].count("stale") == 3
    fill(german, {"units/guard.name": "Wächter"})
    fill(german, {"units/scout.text": ""}, column=3)

    take_back(german)
    assert checked().count("is stale") == 1
    assert "components.units.title is stale" in checked()


def test_an_erratum_made_while_the_sheet_was_out_is_not_missed(german, checked):
    export(german)
    german.edit("game.yaml", "Gain 2", "Lose 2")
    fill(german, {"units/scout.text": "Erhalte 2 {coin}."})

    assert "has changed since this was exported" in take_back(german)
    assert "units/scout.text is stale" in checked()


def test_a_doubled_row_stops_everything_and_an_unknown_one_is_reported(german):
    export(german)
    before, rows = language_file(german), rows_of(german)
    unknown = ["units/scuot.name", "Scout", "Niemand"]
    save(german, [*rows, unknown, ["name", "Test", "Anders"]])

    said = german.errors("translate", "--from", "de.csv")
    assert "de.csv:16:1" in said and "de.csv:2:1" in said
    assert 'did you mean "units/scout.name"?' in said
    assert language_file(german) == before


def test_a_lost_icon_is_pointed_out_in_its_cell(german):
    export(german)
    fill(german, {"units/scout.text": "Nimm 2."})

    assert "has lost {coin} in de\n --> de.csv:" in take_back(german)


def test_a_page_that_has_its_own_file_is_written_there(german):
    german.edit("lang/de.yaml", "text: Spiele 2 Karten.", "file: regeln.txt")
    page = german.write("lang/regeln.txt", "Spiele 2 Karten.")
    export(german)
    fill(german, {"notebook.rules.text": "Lege 2 Karten."})

    take_back(german)
    assert page.read_text(encoding="utf-8") == "Lege 2 Karten.\n"


def test_a_page_that_was_only_text_takes_a_title(german):
    german.edit("lang/de.yaml", "{title: Regeln, text: Spiele 2 Karten.}", "Spiele 2 Karten.")
    export(german)
    fill(german, {"notebook.rules.title": "Regeln"})

    take_back(german)
    (page,) = german.load(language="de").game.notebook
    assert (page.title, page.text) == ("Regeln", "Spiele 2 Karten.")


def test_a_childs_sheet_never_writes_into_its_parent(german, monkeypatch):
    before = language_file(german)
    child = german.write("../child/game.yaml", "format: 1\nextends: ../game").parent
    assert german.run("translate", child, "--lang", "de", "--out", "de.csv").exit_code == 0
    fill(german, {"name": "Kind"})

    take_back(german, "de.csv", child)
    assert language_file(german) == before
    written = read_yaml((child / "lang/de.yaml").read_bytes(), "", Report())
    assert (list(written), written["name"]) == (["name", "sources"], "Kind")


def test_an_export_overwrites_neither_untaken_work_nor_another_table(german):
    export(german)
    fill(german, {"name": "Anders"})
    german.write("cards.csv", "name,count\nScout,1\n")

    command = ("translate", "--lang", "de", "--out")
    assert "have not been taken back" in german.errors(*command, "de.csv")
    assert "no sheet of translations" in german.errors(*command, "cards.csv")
    take_back(german)
    assert export(german)["name"][2] == "Anders"


def test_a_file_whose_aliases_would_spread_a_change_is_left_alone(german):
    german.edit("lang/de.yaml", "name: Probe", "name: &same Probe")
    german.edit("lang/de.yaml", "title: Einheiten", "title: *same")
    before = language_file(german)
    export(german)
    fill(german, {"components.units.title": "Truppen"})

    assert "write out its aliases" in german.errors("translate", "--from", "de.csv")
    assert language_file(german) == before


def test_a_change_never_spreads_to_an_item_that_is_an_alias(game):
    game.write("lang/de.yaml", "components: {units: {items: {scout: &a {name: A}, guard: *a}}}")
    before = language_file(game)
    export(game)
    fill(game, {"units/scout.name": "Späher"})

    assert "write out its aliases" in game.errors("translate", "--from", "de.csv")
    assert language_file(game) == before


def test_the_installed_copy_of_a_game_is_never_written(german, monkeypatch):
    export(german)
    monkeypatch.setattr("tts_builder.source.locating.Source.is_installed_copy", True)

    assert "make a copy of your own" in german.errors("translate", "--from", "de.csv")
    assert "make a copy of your own" in german.errors("translate", "--lang", "de", "--accept")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ("--from de.csv --lang ja", 1, "this spreadsheet is for de, not ja"),
        ("--from none.xlsx", 1, 'there is no file "none.xlsx"'),
        ("--from game.yaml", 1, "error"),
        ("--lang ../x --out x.csv", 1, "is no language code"),
        ("--lang all --out x.csv", 1, "is no language code"),
        ("--lang EN --out x.csv", 1, "the language of the source"),
        ("--lang de --out x.pdf", 1, "end it with .csv or .xlsx"),
        ("--lang fr --accept", 1, 'no language "fr"'),
        ("--lang de --accept --only units/scout.nam", 1, 'did you mean "units/scout.name"?'),
        ("--out x.csv", 2, "say which language"),
        ("--lang de --out x.csv --from de.csv", 2, "only one of"),
    ],
)
def test_a_wrong_request_is_explained(german, arguments, status, said):
    export(german)

    result = german.run("translate", *arguments.split())
    assert (result.exit_code, said in result.stderr) == (status, True), result.stderr


def test_without_options_it_shows_how_far_each_language_has_come(german):
    german.write("lang/fr.yaml", "name: Essai")

    assert german.run("translate").stdout.splitlines() == [
        "en: the source",
        "de: 13 translated, 0 missing, 0 stale",
        "fr: 1 translated, 12 missing, 0 stale",
    ]


DOCUMENT = """\
# first
a: plain  # second
b: >-  # third
  folded
  text

c:
- a: {a: 'x', b: }
  b: |
    # kept
-   [one, {}]
d:   # fourth
e: {
  a: 😀,  # fifth
}
# last"""
TEXTS = st.text(st.sampled_from("ab :#-?'\"\\\n\t{}[],&*|>%é語😀\x85\xa0\u2028\x7f"), min_size=1)
PLACES = ["a", "b", "c 1 a a", "c 1 a b", "c 1 a c", "c 1 b", "c 1 c a", "c 2 1", "c 2 2 a"]
PLACES += ["c 2 4", "c 4 a", "d a b", "e a", "e b c", "f"]


def flat(data, at=()):
    if isinstance(data, str):
        return {at: data} if data else {}
    pairs = data.items() if isinstance(data, dict) else enumerate(data, 1)
    return {key: text for k, v in pairs for key, text in flat(v, (*at, str(k))).items()}


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(PLACES), TEXTS), TEXTS, st.sampled_from(["\n", "\r\n"]))
def test_editing_yaml_sets_any_text_and_keeps_the_rest(changes, new_key, newline):
    changes = {tuple(place.split()): text for place, text in changes.items()}
    changes["g", new_key] = new_key
    before = DOCUMENT.replace("\n", newline)

    after = edited(before, tree_of(changes))
    old, new = (flat(read_yaml(text.encode(), "", Report())) for text in (before, after))
    assert new == old | changes
    assert all(f"# {w}" in after for w in ("first", "second", "third", "fourth", "fifth", "last"))


def test_a_value_that_many_cards_share_is_one_row(project):
    project.write("cards.csv", "name,text\n" + "".join(f"Card {n},Draw.\n" for n in range(4)))
    project.game("components: {cards: {face: a.png, size: [60, 90], data: cards.csv}}")

    (key,) = [key for key, row in export(project).items() if row[1] == "Draw."]
    fill(project, {key: "Ziehe."})
    take_back(project)
    assert {item.tooltip for item in project.load(language="de").game.items()} == {"Ziehe."}


def test_a_sheet_survives_sorting_new_columns_and_a_retyped_header(german):
    export(german)
    fill(german, {"name": "Anders"})
    header, *rows = rows_of(german)
    header[2] = "Translation（DE）"
    save(german, [["Remarks", *header[::-1]], *(["ok", *row[::-1]] for row in sorted(rows))])

    assert "1 text taken" in take_back(german)
    assert german.load(language="de").game.name == "Anders"


def test_the_manuals_example_is_a_whole_translation(project, checked):
    manual = (Path(__file__).parents[2] / "docs/translation.md").read_text(encoding="utf-8")
    game, german, *_ = re.findall(r"```(?:yaml|text)\n(.*?)```", manual, re.DOTALL)
    project.write("game.yaml", game)
    project.write("lang/de.yaml", german)

    assert checked() == ""
