"""Deck lists, TOML, Markdown, YAML documents and groups; and texts that are none of these."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_files import read, refusal

from tts_builder.diagnostics import InputError

DECK = [("Storm Bolt", "4"), ("Orla, Queen", "2")]


def deck(text, file, **options):
    table, _ = read(text, file, is_lone=True, **options)
    return [(row["name"], row.get("count", "1")) for row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "4 Storm Bolt\n2 Orla, Queen\n",
        "4x Storm Bolt\r\n2 x Orla, Queen",
        "4\tStorm Bolt\n2\tOrla, Queen\n",
        "Storm Bolt x4\nOrla, Queen (×2)\n",
        "Storm Bolt: 4\nOrla, Queen: 2\n",
        "Deck\n4 Storm Bolt (AB1) 159\n\nSideboard\n2 Orla, Queen (AB2) 7 *F*\n",
        "// Spells\n4 [AB1] Storm Bolt\nSB: 2 Orla, Queen # if they fly\n",
        "Spells (4)\n- 4 Storm Bolt\nPeople: 2\n- 2 Orla, Queen\n\nTotal Cards: 6\n",
        "[metadata]\nName=Mine\n[Main]\n4 Storm Bolt|AB1\n2 Orla, Queen|AB2|1\n",
        "4 Storm Bolt (Set1 #12)\n2 Orla, Queen (Set2 #7)\n",
        "4 Storm Bolt ABC 12\n2 Orla, Queen AB-C 7 PH\n",
    ],
)
def test_deck_lists_give_their_counts(text):
    assert deck(text, "deck.txt") == DECK


def test_each_line_of_a_deck_list_is_a_card_or_is_spoken_of():
    table, said = read("My deck\n\nLands:\n4 Meadow\nBeasts\n2 Rat\n", "deck.txt")

    assert [(row["name"], row["section"]) for row in table.rows] == [
        *(("Meadow", "Lands"), ("Beasts", "Lands"), ("Rat", "Lands"))
    ]
    assert all(part in said for part in ('"My deck" is left', '"Lands:" is left', 'took "Beasts"'))


@pytest.mark.parametrize("text", ["2 of Clubs\n3 of Clubs", "1066 Hastings\n1492 Columbus"])
def test_a_number_that_belongs_to_the_name_is_no_count(text):
    assert deck(text, "a.txt") == [(line, "1") for line in text.split("\n")]


def test_rising_numbers_are_asked_about_and_can_stay_in_the_name():
    text = "1 Coin\n5 Gold\n10 Pearls\n"

    assert read(text, "a.txt")[1].startswith("warning: read this as a deck list")
    assert deck(text, "a.txt", count="none")[1] == ("5 Gold", "1")


def test_denominations_and_plain_names_under_any_ending_are_a_card_a_line():
    assert deck("1 Coin\n5 Coins\n10 Coins\n", "a.txt")[1] == ("5 Coins", "1")
    assert len(read("Unit name here\nScout\nOld Oak\n", "a.lst", is_lone=True)[0].rows) == 2


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (
            "a.toml",
            'v = 1\n[[cards]]\nname = "Storm Bolt"\nqty = 4\n[[cards]]\n'
            'name = "Orla, Queen"\nqty = 2',
        ),
        ("a.toml", 'version = 1\n["Storm Bolt"]\ncount = 4\n["Orla, Queen"]\ncount = 2'),
        ("a.toml", '[cards]\n"Storm Bolt" = 4\n"Orla, Queen" = 2'),
        ("a.yaml", "---\nname: Storm Bolt\nqty: 4\n---\nname: Orla, Queen\nqty: 2\n---\n"),
        ("a.yaml", "- 4 Storm Bolt\n- 2x Orla, Queen"),
        ("a.yaml", "- Storm Bolt: 4\n- Orla, Queen: 2"),
        ("a.json", '{"name": ["Storm Bolt", "Orla, Queen"], "qty": [4, 2]}'),
        (
            "a.md",
            "Hi.\n\n| Name | Qty |\n|-|-|\n| Storm Bolt | 4 |\n\n# More\n\n"
            "| Name | Qty |\n|-|-|\n| Orla, Queen | 2 |\n\nBye.",
        ),
        ("a.md", "# Mine\n## Storm Bolt\n- **Qty**: 4\n## Orla, Queen\n**Qty:** 2\n\nFlies."),
        ("a.md", "# Mine\n\n- 4 Storm Bolt\n- 2 Orla, Queen"),
    ],
)
def test_other_formats_give_the_same_cards(file, text):
    assert deck(text, file) == DECK


def test_toml_keeps_numbers_as_typed_and_knows_its_lines():
    text = '[[cards]]\ntext = """\ncost = 9"""\ncost = 1.10\n\n[[cards]]\ncost = 2\n'
    rows = read(text, "a.toml")[0].rows

    assert [(row["cost"], row["cost"].span.line) for row in rows] == [("1.10", 4), ("2", 7)]


@pytest.mark.parametrize(
    "text",
    [
        "v: 1\nsuits:\n  Wind: [{name: A}, {name: B}]\n  Rain: [{name: C}]",
        "cards:\n  Wind: [{name: A}, {name: B}]\n  Rain: [{name: C}]",
        "- {name: Wind, cards: [{name: A}, {name: B}]}\n- {name: Rain, cards: [C]}",
        "Wind: {A: 1, B: 1}\nRain: {C: 1}",
        "Wind: {A: {hp: 1}, B: {hp: 2}}\nRain: {C: {hp: 1}}",
    ],
)
def test_cards_are_found_in_their_groups(text):
    table, said = read(text, "a.yaml", is_lone=True)
    found = [(row["group"], row["name"]) for row in table.rows]

    assert found == [("Wind", "A"), ("Wind", "B"), ("Rain", "C")] and "took the cards from" in said
    assert read(text, "a.yaml", sheet="all")[0].rows == table.rows


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("sets:\n  v1.0: [{name: A}]\n  v1.1: [{name: B}]", ["v1.0", "v1.1"]),
        ("- {name: Mr. Red, cards: [A]}\n- {name: Mr. Blue, cards: [B]}", ["Mr. Red", "Mr. Blue"]),
        (
            "- {name: Red, cards: {foes: [{name: A}]}}\n- {name: Red, cards: {foes: [{name: B}]}}",
            ["Red foes", "Red 2 foes"],
        ),
    ],
)
def test_groups_keep_their_cards_and_names_whatever_they_are_called(text, groups):
    rows = read(text, "a.yaml", is_lone=True)[0].rows

    assert [(row["group"], row["name"]) for row in rows] == list(zip(groups, "AB", strict=True))


def test_a_game_keeps_the_outer_entries_and_is_asked():
    table, said = read("- {name: Pack, cards: [{name: A}]}", "a.yaml")

    assert table.rows[0]["name"] == "Pack" and "`sheet: all`" in said


def test_groups_that_are_not_read_are_named():
    text = "major: [{name: A}]\nminor:\n  cups: {court: [{name: B}]}"

    assert 'read the list "major", and not "minor"' in read(text, "a.yaml")[1]
    assert deck(text, "a.yaml", sheet="minor") == [("B", "1")]


def test_settings_beside_the_cards_do_not_make_a_list_a_game(project):
    project.write("a.yaml", "players: 2\nicons: x\ncards: [{name: A}]")

    assert [item.name for item in project.load("a.yaml").game.items()] == ["A"]


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("a.txt", "Name: A\nCost: 1\n\nName: B\nCost: 2", "each field a line"),
        ("a.txt", "Fire\nDeal 3 damage.\n\nHeal\nGain 2 life.", "each card a paragraph"),
        (
            "a.txt",
            "My game is about boats. You sail round the harbour and\nthen sell fish.",
            "prose",
        ),
        ("a.txt", '[{"name": "A"},\n{"name": "B"}]', "code or markup"),
        ("a.lua", 'return {\n {name="A", cost=1},\n {name="B", cost=2},\n}', "code or markup"),
        ("a.xml", "<cards>\n<card name='a'/>\n</cards>", "code or markup"),
        ("a.ini", "[a]\nname=A\n[b]\nname=B", "settings"),
        ("a.rst", "Title\n=====\n\nHello", "no columns"),
        ("a.md", "# Cards\n\n## Fire\nDeal 3.\n\n## Heal\nGain 2.", "its headings"),
    ],
)
def test_a_text_that_is_no_table_is_refused_unless_it_is_said_to_be_one(file, text, cause):
    assert cause in refusal(text, file, is_lone=True)
    assert read(text, file, header="none")[0].rows


def test_headings_over_plain_text_are_cards_on_request():
    text = "# Cards\n\n## Fire\nDeal *3*\ndamage.\n\n## Heal\nSee [this](a.html)."
    rows = read(text, "a.md", sheet="all")[0].rows

    assert [dict(row) for row in rows] == [
        {"name": "Fire", "text": "Deal *3* damage."},
        {"name": "Heal", "text": "See this."},
    ]


def test_keys_that_hold_no_cards_are_refused():
    assert "no list of cards" in refusal("order: [a]\nranks: {two: x}", "a.yaml")
    assert "no list of cards" in refusal("[project]\nv = 1\n[tool.x]\ny = 1", "a.toml")


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [
        ("a.yaml", '- name: A\n  text: "x\n- name: B\n  text: "y"\n', 2),
        ("a.yaml", "- name: 'A\n  cost: 1\n- name: B\n  text: it's\n", 1),
        ("a.yaml", '- {name: "A, cost: 1}\n- {name: "B", cost: 2}\n', 1),
        ("a.yaml", "- {name: A}\n- {name: B\n- {name: C}\n", 2),
        ("a.json", '[\n{"name": "A},\n{"name": "B"}]', 2),
        ("a.toml", '[[cards]]\nname = "A\ncount = 2\n', 2),
        ("a.toml", '[[cards]]\ntext = """A\ncount = 2\n', 2),
    ],
)
def test_what_is_left_open_is_one_error_at_its_own_line(file, text, line):
    said = refusal(text, file)

    assert said.count("error:") == 1 and f"--> {file}:{line}:" in said.splitlines()[1]


def test_a_quote_that_swallows_keys_without_an_error_is_pointed_out():
    assert "runs on over lines" in read('- text: "x\n- name: B\n  text: 5"\n', "a.yaml")[1]


WORDS = ["name", "cards", "4", "4x ", "Fox", "---\n", "# ", "- ", ": ", " = ", "|", "\n", "\n  "]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*WORDS, *"\"'[]{},"]), max_size=25),
    st.sampled_from(["a.txt", "a.toml", "a.yaml", "a.md"]),
)
def test_any_text_gives_cards_or_one_of_our_errors(pieces, file):
    try:
        table, _ = read("".join(pieces), file, is_lone=True)
    except InputError as error:
        assert error.diagnostics[0].help
    else:
        assert all(name.isidentifier() for name in table.columns)


def test_a_line_that_gives_the_name_outranks_its_heading():
    text = "## A1 - Scout\n• Name: Scout\n• Cost: 1\n\n## A2 - Fire\n• Name: Fire\n• Cost: 2\n"
    table, _ = read(text, "cards.md")

    assert [(row["name"], row["cost"]) for row in table.rows] == [("Scout", "1"), ("Fire", "2")]


def test_only_plain_names_are_a_card_a_line_without_a_question():
    def is_asked(text):
        return "as it stands" in read(text, "a.txt", is_lone=True)[1]

    assert is_asked("Air Sprite\nMinion 0 1\nEarth Giant\nMinion 3 4\n")
    assert not is_asked("# Set 1\nAir Sprite\nOrla, Queen\n")


def test_an_unclosed_quote_in_json_is_named_though_a_later_one_ends_it():
    said = refusal('[\n{"name": "A, "text": "x"},\n{"name": "B"}]', "a.json")

    assert "a quote is never closed" in said and "a.json:2" in said


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("1 Coin\n5 Gems\n", "a.txt"),
        ("1 Coin\n5 Gems\n9 Pearls", "a.txt"),
        ("[1 Coin, 5 Gems]", "a.yaml"),
    ],
)
def test_rising_amounts_are_names_with_a_question(text, file):
    assert deck(text, file)[:2] == [("1 Coin", "1"), ("5 Gems", "1")]
    assert "is its number a count?" in read(text, file, is_lone=True)[1]


def test_other_plurals_are_copies_with_a_question():
    assert deck("1 Coin\n5 Gems\n", "a.txt", count="count") == [("Coin", "1"), ("Gems", "5")]
    assert deck("1x Coin\n5x Gems\n", "a.txt")[1] == ("Gems", "5")
    assert read("4 Knights\n2 Dragons\n", "a.txt")[1].startswith("warning: read this as a deck")


@pytest.mark.parametrize(
    "text", ["4枚 火\n2枚 水", "4 шт. Меч\n2х Щит", "Feuer 4 Stk.\nEis 2 Stk."]
)
def test_counts_may_have_a_word_for_pieces(text):
    assert [(" " in name, count) for name, count in deck(text, "a.txt")] == [
        (False, "4"),
        (False, "2"),
    ]


@pytest.mark.parametrize(("line", "name"), [("- Wind", "Wind"), ("Bang!", "Bang!")])
def test_punctuation_does_not_make_a_card_a_heading(line, name):
    text = f"**Spells**\n- 3x Fire\n- 2x Ice\n{line}\nTrap\n- 1x Pit\n"

    assert [card for card, _ in deck(text, "a.txt")] == ["Fire", "Ice", name, "Pit"]


def test_lists_of_cards_in_a_list_are_groups():
    assert len(deck('[[{"name": "A"}, {"name": "B"}], [{"name": "C"}]]', "a.json")) == 3


def test_a_list_that_is_taken_only_for_coming_first_is_a_question():
    text = '[[%s]]\nname = "A"\n[[spell]]\nname = "B"\n'

    assert read(text % "unit", "a.toml", is_lone=True)[1].startswith("warning: read the list")
    assert read(text % "cards", "a.toml", is_lone=True)[1].startswith("note: read the list")
