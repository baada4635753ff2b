"""Ready-made sheets of cards."""

import pytest
from PIL import Image
from support import COLORS, card_image, letter, pieces_in


def sheet(project, name, *rows, cell=(50, 70)):
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    image.putdata([COLORS[key] for row in rows for key in row])
    size = (image.width * cell[0], image.height * cell[1])
    image = image.resize(size, Image.Resampling.NEAREST)
    for y, row in enumerate(rows):
        for x in (x for x, key in enumerate(row) if key != "."):
            image.paste(
                "grey", (x * cell[0] + 20, y * cell[1] + 30, x * cell[0] + 30, y * cell[1] + 40)
            )
    image.save(project.write(name, b""))


def built(project, *arguments, side="FaceURL"):
    """Return each card's colour, which must reach from corner to corner."""
    colors = ""
    for card in pieces_in(project.build(*arguments, "--dpi", 30, "--png")):
        image = card_image(card, side)
        (color,) = {letter(image.getpixel(at)) for at in ((3, 3), (-4, -4))}
        colors += color
    return colors


def test_a_sheet_is_cut_along_the_grid_in_its_name(project):
    sheet(project, "deck_3x2.png", "RGB", "YKR")
    project.image("back.png", "B")

    assert built(project) == "RGBYKR"
    assert built(project, side="BackURL") == "B" * 6
    assert built(project, "deck_3x2.png", "--skip", "2-4") == "RKR"


def test_blank_cells_and_the_hidden_card_are_left_out_with_a_word(project):
    sheet(project, "a.png", "RGB", "..K")

    assert built(project, "a.png", "--grid", "3x2") == "RGB"
    assert "cells after number 3 are blank" in project.stderr
    assert built(project, "a.png", "--grid", "3x2", "--skip", "none") == "RGB..K"


def test_a_sheet_of_backs_gives_each_card_its_own(project):
    sheet(project, "a 2x2.png", "RR", "RR")
    sheet(project, "a 2x2 back.png", "GB", "YK")

    assert built(project, side="BackURL") == "GBYK"


def test_a_picture_that_may_be_a_sheet_is_asked_about(project):
    sheet(project, "mine.png", "RGB", "YKR")
    project.image("back.png", "B")
    project.build("--dpi", 30)

    assert "is it a sheet of cards?" in project.stderr
    assert built(project, "--grid", "3x2") == "RGBYKR"
    assert "--grid 10x7" in project.errors("build", "mine.png")
    assert "is not a grid" in project.errors("build", "mine.png", "--grid", "ten")


@pytest.mark.parametrize("name", ["Room 2x2.png", "Photo 5x7.png"])
def test_a_size_in_a_cards_name_is_no_grid(project, name):
    project.image(name, "R")
    project.image("Hall.png", "G")

    assert len(built(project)) == 2 and "warning" not in project.stderr


def test_a_game_takes_its_items_from_a_sheet(project):
    sheet(project, "a.png", "RG", "BY")
    project.game("components: {a: {data: {file: a.png, grid: 2x2, skip: 4}}}")

    assert built(project) == "RGB"


def test_a_new_game_from_a_sheet_has_its_cards(project):
    sheet(project, "old/a_2x2.png", "RG", "BY")
    project.run("new", "g", "--from", "old/a_2x2.png")

    assert built(project, "g")[:4] == "RGBY"


def test_a_grid_that_may_give_its_rows_first_is_asked_about(project):
    project.image("deck_7x10.png", "R", (500, 490))

    assert "does 7x10 give its rows first?" in project.run("list", "deck_7x10.png").stderr
    assert "warning" not in project.run("list", "deck_7x10.png", "--grid", "7x10").stderr


@pytest.mark.parametrize(
    ("stem", "size", "is_asked"),
    [
        ("page", (600, 840), True),
        ("cards-", (1240, 1754), True),  # A4 at 150 dpi.
        ("scan", (1056, 816), True),  # Letter at 96 dpi.
        ("page", (750, 1050), False),  # A poker card at 300 dpi.
        ("deck_", (600, 840), False),
    ],
)
def test_small_pages_are_asked_about_by_their_names_or_their_paper(project, stem, size, is_asked):
    for number in (1, 2):
        Image.new("1", size).save(project.write(f"{stem}{number}.png", b""))

    assert ("is it a sheet of cards?" in project.run("list", ".").stderr) == is_asked


@pytest.mark.parametrize(("size", "is_asked"), [((3840, 3584), True), ((3000, 4200), False)])
def test_huge_pictures_of_one_size_are_asked_about_unless_a_card_has_it(project, size, is_asked):
    for name in ("red.png", "blue.png"):
        Image.new("1", size).save(project.write(name, b""))

    assert ("is it a sheet of cards?" in project.run("list", ".").stderr) == is_asked
