"""One table for several decks, tables that give nothing, and a deck's make-up."""

import json

import pytest

TABLE = """
    name,count,type,cost,promo
    Scout,3,Unit,1,no
    Giant,1,Unit,4,yes
    Bolt,4,Spell,1,no
    Hex,2,Spel,,no
"""


def game(project, *conditions, more=""):
    project.write("a.csv", TABLE)
    decks = (
        f'd{n}: {{kind: piece, {more} data: {{file: a.csv, where: "{where}"}}}}'
        for n, where in enumerate(conditions)
    )
    project.game(f"components: {{{', '.join(decks)}}}")
    result = project.run("list", "--json")
    components = json.loads(result.stdout or "{}").get("components", ())
    return [[item["id"] for item in deck["items"]] for deck in components], result.stderr


def test_each_component_takes_its_own_rows(project):
    assert game(project, "type == 'Unit'", "it.type != 'Unit'") == (
        [["scout", "giant"], ["bolt", "hex"]],
        "",
    )


def test_a_row_that_no_component_takes_is_named(project):
    decks, said = game(project, "type == 'Unit'", "type == 'Spell'")

    assert decks == [["scout", "giant"], ["bolt"]] and "Hex,2,Spel" in said


def test_the_condition_sees_types_and_defaults(project):
    more = "fields: {promo: bool}, defaults: {cost: 0},"

    assert game(project, "cost < 2 and not promo and count < 4", more=more)[0] == [["scout", "hex"]]
    assert '"no" in "promo" counts as true' in game(project, "promo")[1]


@pytest.mark.parametrize(
    ("where", "remedy"),
    [
        ("tpye == 'Unit'", 'did you mean "type"'),
        ("type == Unit", "'quotes'"),
        ("type = 'Unit'", "a condition reads like"),
        ("cost > 1", "a.csv:5:1"),
    ],
)
def test_a_slip_in_the_condition_is_one_error(project, where, remedy):
    said = game(project, where)[1]

    assert said.count("error:") == 1 and remedy in said and "game.yaml:3" in said


def test_a_condition_that_no_row_meets_says_what_there_is(project):
    assert '"type" holds "Unit", "Spell"' in game(project, "type == 'unit'", "true")[1]


def test_a_condition_beside_data_is_shown_its_place(project):
    assert "{file: ..., where: ...}" in game(project, "true", more="filter: x,")[1]


@pytest.mark.parametrize(
    ("file", "text"),
    [("a.csv", ""), ("a.csv", "name\n"), ("a.csv", "name,count\nA,0"), ("a.json", "[]")],
)
def test_a_table_that_gives_no_pieces_is_reported(project, file, text):
    project.write(file, text)
    project.game(f"components: {{a: {{kind: piece, data: {file}}}, b: {{kind: piece}}}}")
    said = project.run("check").stderr

    assert said.startswith("warning:") and f'"{file}"' in said


@pytest.mark.parametrize("slip", ["layouts: {a: {layers: [{text: A]}}", 'layouts: {a: "', None])
def test_an_include_that_cannot_be_read_is_the_only_error(project, slip):
    if slip:
        project.write("layouts.yaml", slip)
    project.game("include: [layouts.yaml]\ncomponents: {a: {face: a}}")

    assert project.errors("check").count("error:") == 1


def test_a_face_that_prints_a_made_up_id_is_pointed_out(project):
    project.game(
        """
        layouts: {a: {layers: [{text: "{{ id }}"}]}}
        components: {a: {face: a, items: [{name: Old Owl, id: 7}, Marsh Rat]}}
        """
    )

    assert (
        'warning: this item has no id, so its face shows "marsh_rat"' in project.run("check").stderr
    )


def test_a_face_that_loses_its_edges_is_pointed_out(project):
    project.image("a.png", "R", (50, 80))
    project.game("components: {a: {face: a.png, size: [63.5, 88.9]}}")
    assert "12% of its height is cropped" in project.run("check").stderr

    project.edit("game.yaml", "63.5", "55.6")
    assert project.run("check").stderr == ""


def test_stats_chart_the_copies_by_kind_and_by_number(project):
    project.write("a.csv", TABLE.replace("Spel,", "Spell,"))

    assert project.run("list", "a.csv", "--stats").stdout.splitlines()[:11] == [
        "cards: 10 pieces (card)",
        "  type",
        "    Spell  6  60% " + "█" * 30,
        "    Unit   4  40% " + "█" * 20,
        "",
        "  cost: 1 to 4, median 1, mean 1.38",
        "          1  7  70% " + "█" * 30,
        "          2  0   0%",
        "          3  0   0%",
        "          4  1  10% ████▎",
        "    (empty)  2  20% ████████▋",
    ]


def test_stats_put_many_numbers_into_ranges_and_come_as_json(project):
    rows = (f"Card {n},{n},{n * n},Says {n}." for n in range(1, 31))
    project.write("a.csv", "name,id,power,text\n" + "\n".join(rows))
    listing = json.loads(project.run("list", "a.csv", "--stats", "--json").stdout)

    (power,) = listing["components"][0]["stats"]
    assert power["counts"][0] == {"value": "0 to 99", "count": 9}
    assert (sum(bar["count"] for bar in power["counts"]), power["median"]) == (30, 240.5)
