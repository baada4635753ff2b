"""What `check` says of translations."""

import pytest


def test_a_whole_translation_has_no_faults_and_needs_no_file_names_or_numbers(german, checked):
    assert checked() == ""
    assert "12 texts of de cannot be checked for staleness" in checked(severities=("note",))


def test_missing_texts_are_listed(german, checked):
    german.edit("lang/de.yaml", "        name: Wache\n", "")
    german.edit("lang/de.yaml", '  "Rank {{ cost }}": "Rang {{ cost }}"\n', "")

    assert "de lacks 1 text: units/guard.name" in checked()
    assert 'de lacks 1 text: "Rank {{ cost }}"' in checked()


def test_an_item_that_is_left_out_needs_no_translation_but_may_keep_it(german, checked):
    german.edit("game.yaml", "count: 2", "count: 0")
    german.edit("lang/de.yaml", "        name: Wache\n", "")

    assert checked() == ""


def test_a_doubled_id_gives_both_lines_and_an_unknown_one_is_reported(game, checked):
    game.write(
        "lang/es.yaml",
        """
        components:
          units:
            items:
              scout: {name: Explorador}
              c99: {name: Nadie, text: Nada}
              scout: {name: Guardia}
        """,
    )

    said = checked(severities=("error",))
    assert 'the key "scout" is given twice\n --> lang/es.yaml:6:7' in said
    assert "lang/es.yaml:4:7: first given here" in said
    assert said.count('units has no item "c99"\n --> lang/es.yaml:5:7') == 1
    assert "given twice" in game.errors("build", "--lang", "es")


@pytest.mark.parametrize(
    ("text", "message", "remedy"),
    [
        ("words: {cots: x}", 'no word "cots"', 'did you mean "cost"?'),
        ("components: {unit: {title: x}}", 'no component "unit"', 'did you mean "units"?'),
        ("keywords: {Burnt: x}", 'no keyword "Burnt"', 'did you mean "Burn"?'),
        ("icons: {gem: x}", 'no icon "gem"', "remove it"),
        ("notebook: {rule: x}", 'no notebook page "rule"', 'did you mean "rules"?'),
        ('text: {"Rank {{ costs }}": x}', "does not show the text", 'mean "Rank {{ cost }}"?'),
        ("ITEM{nmae: x}", 'units/scout has no text "nmae"', 'did you mean "name"?'),
        ("ITEM{cost: 9}", "units/scout.cost is not text that players read", "only words"),
        ("ITEM{art: blue.png}", "units/scout.art is not text", 'pictures under "art"'),
        ("ITEM{count: 9}", 'has no text "count"', "choose from name or text"),
        ("ITEM{name: [a]}", 'units/scout.name has no text "1"', "remove it"),
        ("ITEMSpäher", "holds fields", "{name: ...}"),
        ("components: {units: {items: [{id: scout}]}}", "not as a list", "each id as a key"),
        ("word: {cost: x}", 'unknown key "word"', 'did you mean "words"?'),
        ("art: {red.png: rot.png}", 'there is no file "rot.png"', "did you mean"),
        ("art: {red.png: ../../secret.png}", "outside the game's folder", "copy it"),
        ("notebook: {rules: {file: no.txt}}", 'there is no file "no.txt"', "correct the name"),
        ('text: {"Rank {{ cost }}": "{{ cost | }}"}', "cannot read", "a template reads like"),
        ("- a list", "must be keys with values", "key: value"),
        ("name: [", "not valid YAML", "close each"),
    ],
)
def test_a_slip_is_reported_with_its_line_and_a_remedy(game, checked, text, message, remedy):
    if text.startswith("ITEM"):
        text = f"components: {{units: {{items: {{scout: {text[4:]}}}}}}}"
    game.write("lang/de.yaml", text)

    (said,) = [part for part in checked().split("\n\n") if message in part]
    assert "lang/de.yaml:1" in said
    assert remedy in said


def test_a_translation_cannot_change_numbers_or_counts(german):
    german.edit("lang/de.yaml", "name: Wache", "name: Wache\n        cost: 9\n        count: 9")

    _, guard = german.load(language="de").game.items()
    assert (guard.fields["cost"], guard.count) == (3, 2)


def test_an_erratum_makes_a_translation_stale_until_it_is_accepted(german, checked):
    german.run("translate", "--lang", "de", "--accept")
    german.edit("game.yaml", "Gain 2", "Take 2")
    german.edit("game.yaml", "Play 2 cards", "Play 2 units")

    said = checked()
    assert 'units/scout.text is stale in de: the source is now "Take 2 {coin}."' in said
    assert "lang/de.yaml:15" in said
    german.build("--lang", "de")
    assert "de has 2 stale texts" in german.stderr

    german.run("translate", "--lang", "de", "--accept", "--only", "units/*")
    assert checked().count("is stale") == 1
    german.run("translate", "--lang", "de", "--accept")
    assert checked(severities=("note", "warning")) == ""


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("2 {coin}", "2 Münzen", "{coin}"),
        ("Nimm 2", "Nimm 3", "the number 2"),
        ("auf {@scout}", "auf Späher", "{@scout}"),
        ('"Rang {{ cost }}"', "Rang", "{{ cost }}"),
    ],
)
def test_a_lost_icon_number_reference_or_field_is_found(german, checked, old, new, lost):
    german.edit("lang/de.yaml", old, new)

    assert f"has lost {lost} in de" in checked()


@pytest.mark.parametrize("written", ["２０００", "2.000", "2 000", "٢٠٠٠"])
def test_a_number_may_be_written_as_the_language_writes_it(german, checked, written):
    german.edit("game.yaml", "Gain 2", "Gain 2,000")
    german.edit("lang/de.yaml", "Nimm 2", f"Nimm {written}")

    assert checked() == ""


def test_files_that_no_language_uses_are_pointed_out(german, checked):
    german.write("lang/german.yaml", "")
    german.write("lang/en.yaml", "")
    german.write("lang/de.yml", "")

    said = checked()
    assert "its name is no language code" in said
    assert "en is the language of the source" in said
    assert '"de.yaml" and "de.yml" are both for de' in said


@pytest.mark.parametrize(
    ("layer", "wanted"),
    [
        ('text: "{{ a }}", if: b', ["a"]),
        ('text: "{{ a if b else c | upper }}"', ["a", "c"]),
        ('text: "{% if b == c %}{{ a ~ 1 }}{% endif %}{{ b | length }}"', ["a"]),
        ("text: \"{@{{ a }}} {{ '{' }}{{ words.get(b) }}\"", []),
        ('text: "{b:{{ a }}}"', ["a"]),
        ('text: "{% set x = [a, b] %}{{ x[1] }}"', ["b"]),
        ('text: "{{ x }}", with: {x: "{{ a }}", y: "{{ b }}"}', ["a"]),
        ('text: "{{ it.name }}", repeat: rows', ["rows.1.name"]),
        ("text: \"{{ rows | map(attribute='kind') | join }}\"", ["rows.1.kind"]),
        ('text: "{{ it[1:] }}", repeat: a.split()', []),
        ('text: "{{ it[1] }}", repeat: [[left, Up]]', ['"Up"']),
        ('text: "{{ a }}", with: {a: 5}', []),
    ],
)
def test_only_what_is_printed_is_asked_for(project, checked, layer, wanted):
    project.game(f"""
        layouts: {{card: {{size: [60, 90], layers: [{{{layer}}}]}}}}
        components:
          cards:
            face: card
            items: [{{id: x, a: One, b: Two, c: Six, rows: [{{name: Bay, kind: sea}}]}}]
        """)
    project.write("lang/de.yaml", "name: Probe")

    lines = [line for line in checked().splitlines() if line.startswith("warning")]
    asked = [line.split(": ", 2)[2].replace("cards/x.", "") for line in lines]
    assert asked == ([" and ".join(wanted)] if wanted else [])
