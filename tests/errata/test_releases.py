import base64
import io
import json
import re
import shutil

import pytest
from PIL import Image
from support import card_image, letter, pieces_in


def identities(save):
    return {c["GUID"]: (c["Memo"], c["CardID"], c["CustomDeck"]) for c in pieces_in(save)}


def diff(deck, *flags):
    return json.loads(deck.run("diff", "--json", *flags))


def test_adding_and_reordering_leave_released_cards_alone(project, deck):
    before = identities(project.build("--dpi", 30))
    deck.release("1.0")
    deck.rows = {"elk": {"name": "Elk", "tint": "blue"}, **dict(reversed(deck.rows.items()))}
    deck.save()

    after = identities(project.build("--dpi", 30))

    assert {guid: after[guid] for guid in before} == before
    assert len(after) == 9


def test_a_removed_or_renamed_card_moves_no_other(project, deck):
    before = identities(project.build("--dpi", 30))
    deck.release("1.0")
    deck.remove("ant")
    deck.change("kitten", **deck.remove("cat"), was="cat")

    after = identities(project.build("--dpi", 30))

    assert [before[guid][1] for guid in after] == [card_id for _, card_id, _ in after.values()]
    assert [(c["id"], c["was"]) for c in diff(deck)["changed"]] == [("kitten", "cat")]


def test_a_card_makes_way_for_a_hidden_face_that_comes_after_the_release(project, deck):
    deck.release("1.0")  # Four cards fill a sheet of 2 x 2.
    project.image("hidden.png", "B")
    project.edit("game.yaml", "face: card,", "face: card, hidden: hidden.png,")

    cards = pieces_in(project.build("--dpi", 30))

    assert {letter(card_image(card).getpixel((30, 90))) for card in cards} == {"R"}


def test_diff_tells_fields_counts_and_looks_apart(project, deck):
    deck.release("1.0")
    deck.change("ant", text="Work.")
    deck.change("bee", count=3)
    deck.change("cat", note="unseen")
    deck.change("elk")
    deck.remove("dog")

    changes = diff(deck)

    assert [[entry["id"] for entry in changes[key]] for key in ("added", "removed")] == [
        ["elk"],
        ["dog"],
    ]
    assert [(c["id"], c["fields"], c["look"], c.get("count")) for c in changes["changed"]] == [
        ("ant", {"text": {"old": "Rest.", "new": "Work."}}, True, None),
        ("bee", {}, False, {"old": 2, "new": 3}),
        ("cat", {"note": {"old": "", "new": "unseen"}}, False, None),
    ]


def test_a_fresh_clone_with_moved_lines_has_no_changes_until_its_art_changes(project, deck):
    project.image("back.png", "B")
    game = project.folder / "game.yaml"
    project.write(
        "game.yaml", game.read_text("utf-8").replace("face: card", "face: card, back: back.png")
    )
    deck.release("1.0")
    project.write("game.yaml", b"# A comment\r\n" + game.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copytree(project.folder, project.folder.parent / "clone")

    assert not any(diff(deck, "../clone").values())
    project.image("../clone/back.png", "G")
    assert deck.run("diff", "../clone").count("new back") == 1


def test_diff_shows_changes_of_setup_and_compares_two_releases(project, deck):
    game = (project.folder / "game.yaml").read_text("utf-8")
    for version, count in (("1.0", 1), ("0.9-later", 2)):
        steps = f"setup: {{steps: [{{take: {count}, from: cards, to: pile}}]}}"
        project.write("game.yaml", game + "places: {pile: [0, 0]}\n" + steps)
        deck.release(version)

    assert not any(diff(deck).values())
    assert diff(deck, "--to", "0.9-later")["setup"] == [
        "- step: {take: 1, from: cards, to: pile}",
        "+ step: {take: 2, from: cards, to: pile}",
    ]


@pytest.mark.parametrize(
    ("form", "escaped"),
    [
        ("markdown", r"\[b\]\<i\>\*x\*"),
        ("bbcode", "[noparse][[/noparse]b]<i>*x*"),
        ("html", "[b]&lt;i&gt;*x*"),
        ("text", "[b]<i>*x*"),
    ],
)
def test_names_stay_text_in_every_changelog(deck, form, escaped):
    deck.release("1.0")
    deck.change("elk", name="[b]<i>*x*")

    assert escaped in deck.run("diff", "--format", form)


def test_the_page_shows_a_card_before_and_after_without_any_build(project, deck):
    deck.release("1.0")
    shutil.rmtree(project.out)
    deck.change("ant", tint="blue")

    deck.run("diff", "--out", "changes.html")

    pictures = re.findall(r'base64,([^"]+)"', (project.folder / "changes.html").read_text("utf-8"))
    images = [Image.open(io.BytesIO(base64.b64decode(data))) for data in pictures]
    assert [letter(image.getpixel((100, 350))) for image in images] == ["R", "B"]


def test_clean_keeps_the_build_the_releases_and_what_is_not_ours(project, deck):
    def build_with(text):
        deck.change("ant", text=text)
        project.build("--dpi", 30)
        return set(project.manifest["assets"])

    released = build_with("One.")
    deck.release("1.0")
    stale, current = build_with("Two."), build_with("Three.")
    foreign = {"assets/notes.txt", f"assets/{'0' * 20}.jpg"}
    for name in foreign:
        (project.out / name).write_bytes(b"mine")

    deck.run("clean", "--out", project.out)

    left = {f"assets/{path.name}" for path in (project.out / "assets").iterdir()}
    assert left == released | current | foreign
    assert stale - left


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["release", "--version", "1.0"], "already released"),
        (["release", "--version", "../x"], "cannot name a release"),
        (["diff", "--from", "2"], "choose from 1.0"),
        (["diff", "--to", "1.0"], "no earlier release"),
    ],
)
def test_a_wrong_version_is_explained(project, deck, arguments, message):
    deck.release("1.0")

    assert message in project.errors(*arguments)


def test_a_damaged_record_is_named(project, deck):
    project.write("releases/1.0.json", '{"format": 1,\n<<<<<<< HEAD')

    assert "releases/1.0.json:2" in project.errors()


def test_the_installed_copy_of_a_shipped_game_is_not_written_to(project, monkeypatch):
    shipped = project.folder.parent / "shipped"
    project.write("../shipped/cards_yaml/demo/game.yaml", "format: 1")
    monkeypatch.setattr("tts_builder.source.locating.SHIPPED", shipped)
    monkeypatch.setattr("tts_builder.source.locating.SHIPPED_GAMES", shipped / "cards_yaml")

    assert "new my-demo --from demo" in project.errors("release", "demo", "--version", "1")


def test_a_translated_pages_change_shows_in_its_language_alone(project, deck):
    project.write("game.yaml", (project.folder / "game.yaml").read_bytes() + b"notebook: {a: Go.}")
    project.write("lang/ro.yaml", "notebook: {a: {text: Mergi.}}")
    deck.release("1.0")

    project.write("lang/ro.yaml", "notebook: {a: {text: Stai.}}")

    assert list(diff(deck)["languages"]) == ["ro"]
    assert [diff(deck, "--lang", code)["notebook"] for code in ("en", "ro")] == [[], ["a"]]
