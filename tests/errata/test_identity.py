"""A card stays the same card through edits to a list that gives no ids."""

import json
import random
import shutil
from pathlib import Path

import pytest
from support import pieces_in

from tts_builder.loading.matching import RowContent, match

GAME = """
    layouts: {card: {layers: [{text: "{{ name }}"}, {text: "{{ text }}", box: [5, 30, 53, 50]}]}}
    components: {cards: {face: card, data: cards.csv}}
"""
STORMS = ["Storm,Lose 1.", "Storm,Lose 2.", "Storm,Lose 3.", "Calm,Rest."]
WORDS = [
    "gain",
    "lose",
    "draw",
    "discard",
    "steal",
    "move",
    "gold",
    "wood",
    "card",
    "ship",
    "one",
    "two",
    "three",
    "next",
    "every",
]


def rows(project, *lines, header="name,text"):
    project.write("cards.csv", "\n".join([header, *lines]))


def done(project, *arguments):
    result = project.run(*arguments)
    assert result.exit_code == 0, result.stderr
    project.stderr = result.stderr
    return result.stdout


def release(project, version):
    done(project, "release", "--version", version, "--dpi", 20)


def changes(project, *flags):
    found = json.loads(done(project, "diff", "--json", *flags))
    return [[entry["id"] for entry in found[kind]] for kind in ("added", "removed", "changed")]


def played(project, name="old.json"):
    project.build("--dpi", 20)
    shutil.copy(project.save_path, name)


def texts(path):
    save = json.loads(Path(path).read_bytes())
    return {card["GUID"]: (card["Nickname"], card["Description"]) for card in pieces_in(save)}


def updated(project, name="old.json"):
    done(project, "update", "--save", f"./{name}", "--out", "./new.json")
    return texts("new.json")


@pytest.fixture
def storms(project):
    project.game(GAME)
    rows(project, *STORMS)
    return project


def edited(cards, chance, serial):
    """Return cards, each (serial, name, text), after some edits of different cards."""
    cards, fresh = list(cards), {card[0] for card in cards}
    for _ in range(chance.randint(1, 4)):
        edit, at = (
            chance.choice(["delete", "insert", "move", "rename"]),
            chance.randrange(len(cards)),
        )
        if edit == "delete" and len(cards) > 2:
            del cards[at]
        elif edit == "insert":
            cards.insert(at, new_card(chance, serial))
        elif edit == "move":
            cards.insert(at, cards.pop(chance.randrange(len(cards))))
        elif cards[at][0] in fresh:
            cards[at] = (cards[at][0], f"Gale{next(serial)}", cards[at][2])
    return cards


def new_card(chance, serial):
    number = next(serial)
    name = chance.choice(["Storm", "Storm", "Tide", f"Ship{number}"])
    return number, name, f"{' '.join(chance.sample(WORDS, 4))} {number}."


def test_random_edits_never_give_a_card_anothers_place():
    doubted = 0
    for seed in range(2000):
        chance, serial = random.Random(seed), iter(range(1000))
        old = [new_card(chance, serial) for _ in range(chance.randint(3, 12))]
        new = edited(old, chance, serial)

        pairs, doubts = match(
            *([RowContent(n, {"text": t}) for _, n, t in v] for v in (old, new)), {}
        )

        before, after = ({card[0] for card in version} for version in (old, new))
        for number, card in enumerate(new):
            was = old[pairs[number]] if number in pairs else None
            if card[0] in before:
                is_asked = any(number in doubt.new for doubt in doubts)
                assert is_asked or (was and was[0] == card[0]), seed
            elif was:  # A card in the place of a deleted one of its name is a rewritten one.
                assert (was[0] in after, was[1]) == (False, card[1]), seed
        doubted += bool(doubts)
    assert doubted < 60


@pytest.mark.parametrize("seed", range(2))
def test_through_random_edits_and_releases_saves_and_translations_follow_each_card(project, seed):
    chance, serial = random.Random(seed), iter(range(1000))
    first = cards = [new_card(chance, serial) for _ in range(8)]
    project.game(GAME)
    rows(project, *(f"{name},{text}" for _, name, text in cards))
    german = {
        item.id: {"text": item.fields["text"].upper()} for item in project.load().game.items()
    }
    project.write("lang/de.yaml", json.dumps({"components": {"cards": {"items": german}}}))
    played(project)
    for version in "12":
        release(project, version)
        cards = edited(cards, chance, serial)
        rows(project, *(f"{name},{text}" for _, name, text in cards))

    names = {text: name for _, name, text in (*first, *cards)}
    assert {guid: (names[text], text) for guid, (_, text) in texts("old.json").items()}.items() == (
        updated(project).items()
    )
    kept = {card[0] for card in first} & {card[0] for card in cards}
    shown = [item.fields["text"] for item in project.load(language="de").game.items()]
    assert shown == [text.upper() if number in kept else text for number, _, text in cards]
    renamed = sum(card[0] in kept and card not in first for card in cards)
    counts = [len(cards) - len(kept), len(first) - len(kept), renamed]
    assert list(map(len, changes(project, "--from", "1"))) == counts


def test_the_id_of_a_removed_card_is_not_given_to_another(storms):
    release(storms, "1")
    rows(storms, *STORMS[1:])
    assert changes(storms) == [[], ["storm"], []]
    release(storms, "2")

    rows(storms, "Storm,Swap hands.", *STORMS[1:])
    assert changes(storms) == [["storm_4"], [], []]
    rows(storms, *STORMS)
    assert changes(storms, "--from", "1") == [[], [], []]


def test_a_namesake_that_is_edited_while_another_goes_is_still_found(storms):
    release(storms, "1")
    rows(storms, "Storm,Lose 2 gold.", *STORMS[2:])

    assert changes(storms) == [[], ["storm"], ["storm_2"]]


def test_where_it_cannot_be_told_the_command_asks_and_takes_the_answer(storms):
    release(storms, "1")
    played(storms)
    rows(storms, "Storm,Lose 9.", *STORMS[2:])

    for command in (
        ["diff"],
        ["release", "--version", 2],
        ["update", "--save", "old.json", "--out", "x.json"],
    ):
        said = storms.errors(*command)
        assert 'storm ("Lose 1.") or storm_2 ("Lose 2.")' in said
        assert "cards.csv:2" in said
    storms.build("--dpi", 20)
    assert "warning: cannot tell" in storms.stderr

    rows(storms, "Storm,Lose 9.,storm_2", *STORMS[2:], header="name,text,was")
    assert changes(storms) == [[], ["storm"], ["storm_2"]]
    assert [text for _, text in updated(storms).values()].count("Lose 9.") == 1


def test_without_any_release_the_save_and_the_language_file_tell_namesakes_apart(storms):
    german = {"storm": "Eins", "storm_2": "Zwei", "storm_3": "Drei"}
    items = {key: {"text": text} for key, text in german.items()}
    storms.write("lang/de.yaml", json.dumps({"components": {"cards": {"items": items}}}))
    done(storms, "translate", "--lang", "de", "--accept")
    played(storms)
    rows(storms, *STORMS[1:])

    assert updated(storms) == texts("old.json")
    assert '"Storm" cards/storm (1 copy)' in storms.stderr
    shown = [item.fields["text"] for item in storms.load(language="de").game.items()]
    assert shown == ["Zwei", "Drei", "Rest."]
    shutil.copy("new.json", "again.json")
    assert updated(storms, "again.json") == texts("old.json")


def test_an_heir_keeps_changing_the_card_that_it_meant(storms):
    release(storms, "1")
    heir = "format: 1\nextends: ../game\ncomponents: {cards: {items: [{id: storm_2, text: Mine.}]}}"
    storms.write("../heir/game.yaml", heir)
    rows(storms, *STORMS[1:])

    shown = [item.fields["text"] for item in storms.load("../heir").game.items()]
    assert shown == ["Mine.", "Lose 3.", "Rest."]


def test_update_tells_of_changed_counts(storms):
    played(storms)
    rows(
        storms,
        *(f"{row},{count}" for row, count in zip(STORMS, "1114", strict=True)),
        header="name,text,count",
    )

    updated(storms)

    assert '"Calm" cards/calm: 1 -> 4' in storms.stderr
    assert "storm" not in storms.stderr


def test_a_picture_that_is_renamed_is_the_same_card(project):
    for name, color in zip(("ant", "bee", "cat"), "RGB", strict=True):
        project.image(f"{name}.png", color)
    release(project, "1")
    Path("ant.png").rename("wasp.png")
    Path("cat.png").unlink()
    project.image("dog.png", "Y")

    assert changes(project) == [["dog"], ["cat"], ["wasp"]]


def test_a_namesake_that_is_only_a_little_likelier_is_asked_about():
    def storm(text):
        return RowContent("Storm", {"text": f"every ship and card must lose {text}"})

    old, new = [storm("one gold then move"), storm("two wood now")], [storm("one gold now too far")]

    assert match(old, new, {}) == ({}, [([0, 1], [0])])
