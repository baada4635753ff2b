"""A folder with a file a card."""

from pathlib import Path

from support import card_image, letter, pieces_in


def listed(project, *arguments):
    result = project.run("list", *arguments)
    assert result.exit_code == 0, result.stderr
    return [" ".join(line.split()) for line in result.stdout.splitlines()[1:]], result.stderr


def test_each_file_is_a_card_whatever_its_format(project):
    project.write("cards/1.json", '{"title": "Ferry", "qty": 2, "effects": [{"move": 1}]}')
    project.write("cards/2.yaml", "title: Bridge\nqty: 3")
    project.write("cards/10.toml", 'title = "Ford"')
    project.write("cards/Old_Raft.md", "---\nqty: 4\n---\nIt *leaks*\na little.\n")
    project.write("cards/z.md", "+++\nqty = 1\n+++\n# Tunnel\n")
    project.write("cards/README.md", "# About")
    cards, said = listed(project, "cards")

    assert [card.split(" ", 3)[::3] for card in cards] == [
        *(["2", "Ferry"], ["3", "Bridge"], ["1", "Ford"], ["4", "Old Raft"], ["1", "Tunnel"])
    ]
    assert 'left out "README.md"' in said
    assert list(project.load("cards").game.items())[3].fields["text"] == "It *leaks* a little."


def test_files_that_are_no_cards_are_named(project):
    for name in "abc":
        project.write(f"cards/{name}.json", '{"cost": 1}')
    project.write("cards/settings.json", '{"dpi": 300}')
    project.write("cards/ace.html", "<p>")
    project.write("cards/tips/haste.json", '{"cost": 2}')
    cards, said = listed(project, "cards")

    assert len(cards) == 3
    assert all(f'"{name}"' in said for name in ("settings.json", "ace.html", "tips"))
    assert len(listed(project, "cards", "--sheet", "all")[0]) == 4


def test_subfolders_are_groups(project):
    project.write("deck/red/a.yaml", "name: A")
    project.write("deck/blue/b.yaml", "name: B")

    assert listed(project, "deck", "--where", "group == 'red'")[0] == ["1 x a A"]


def test_a_slip_in_one_file_is_one_error_in_that_file(project):
    project.write("cards/a.md", "---\ntitle: A\n---\n")
    project.write("cards/b.md", '---\ncost: 1\ntitle: "B\n---\n')
    said = project.errors("list", "cards")

    assert said.count("error:") == 1 and "cards/b.md:3" in said


def test_some_other_folder_is_refused(project):
    project.write("layouts.yaml", "layouts: {}")
    project.write("notes.md", "# Ideas")

    assert "has no game.yaml" in project.errors()


def test_pictures_that_the_files_name_are_their_art(project):
    for name, color in (("a", "R"), ("b", "G")):
        project.write(f"cards/{name}.json", f'{{"name": "{name.upper()}", "image": "{name}.png"}}')
        project.image(f"cards/{name}.png", color)
    cards = pieces_in(project.build("cards", "--dpi", 30))

    assert [(c["Nickname"], letter(card_image(c).getpixel((20, 30)))) for c in cards] == [
        *(("A", "R"), ("B", "G"))
    ]
    assert listed(project, "cards", "--sheet", "images")[0] == ["1 x a a", "1 x b b"]


def test_a_game_reads_a_folder_and_notices_a_new_card(project):
    project.write("cards/a.yaml", "name: A")
    project.game("components: {a: {kind: piece, data: cards}}")
    assert len(pieces_in(project.build())) == 1

    project.write("cards/b.yaml", "name: B")
    assert len(pieces_in(project.build())) == 2


def test_a_new_game_keeps_a_file_a_card(project):
    project.write("cards/a.md", "---\ntitle: A\n---\nOne.")
    project.write("cards/b.md", "---\ntitle: B\n---\nTwo.")
    project.run("new", "g", "--from", "cards")

    assert Path("g/cards/b.md").is_file()
    assert listed(project, "g") == (["1 x a A", "1 x b B"], "")
