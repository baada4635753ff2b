import pytest
from support import card_image, letter, pieces_in


def items_of(project, *names, size=(50, 70)):
    for name in names:
        project.image(name, "R", size)
    return list(project.load().game.items())


def test_images_are_cards_in_natural_order(project):
    items = items_of(project, "card 10.png", "Card 2.JPG", "card_1.webp", "007.png", "{{ a }}.png")

    assert [item.name for item in items] == ["007", "Card 2", "card 10", "card 1", "{{ a }}"]


def test_each_card_gets_its_own_back_or_the_common_one(project):
    colors = {"a_front": "R", "a_back": "G", "b x2": "R", "b back": "B", "c": "R", "backs/c": "K"}
    for name, color in {**colors, "Strike back": "R", "Card Back": "Y"}.items():
        project.image(f"{name}.png", color)
    cards = pieces_in(project.build("--dpi", 40))

    backs = sorted(
        (c["Nickname"], letter(card_image(c, "BackURL").getpixel((9, 9)))) for c in cards
    )
    assert backs == [("Strike back", "Y"), ("a", "G"), ("b", "B"), ("b", "B"), ("c", "K")]
    assert {letter(card_image(card).getpixel((9, 9))) for card in cards} == {"R"}
    assert (
        'took 4 images for cards of 63.5 x 88.9 mm, "Card Back.png" for their back'
        in project.stderr
    )


@pytest.mark.parametrize(
    ("stem", "name", "count"),
    [
        ("Scout x3", "Scout", 3),
        ("Scout_x12", "Scout", 12),
        ("3x Scout", "Scout", 3),
        ("Scout[face,3]", "Scout", 3),
        ("Scout (2)", "Scout (2)", 1),
        ("Hex3", "Hex3", 1),
        ("Scout 750x1050", "Scout 750x1050", 1),
        ("Cold front", "Cold front", 1),
    ],
)
def test_only_a_plain_count_in_a_name_gives_copies(project, stem, name, count):
    assert [(item.name, item.count) for item in items_of(project, f"{stem}.png")] == [(name, count)]


@pytest.mark.parametrize(
    ("pixels", "size"),
    [
        ((745, 1040), (63.5, 88.9)),
        ((825, 1125), (63.5, 88.9)),
        ((900, 1500), (69.85, 120.65)),
        ((70, 50), (88.9, 63.5)),
        ((60, 60), (63.5, 63.5)),
        ((40, 100), (35.6, 88.9)),
    ],
)
def test_the_cards_take_their_size_from_the_images(project, pixels, size):
    (item,) = items_of(project, "a.png", size=pixels)

    assert (item.shape.width_mm, item.shape.height_mm) == size


def test_whatever_is_left_out_or_cropped_is_named(project):
    for name in ("a.png", "b.png", "more/c.png"):
        project.image(name, "R")
    project.image("square.png", "R", (50, 50))
    project.write("d.psd", b"8BPS")
    project.write("cards.csv", "name\nA\n")
    project.build("--dpi", 40)

    for name in ("square.png", "d.psd", "cards.csv", "more"):
        assert f'"{name}"' in project.stderr


def test_a_back_alone_is_no_deck(project):
    project.image("back.png", "R")

    assert "a back, but no cards" in project.errors()


def test_jfif_and_avif_files_from_a_browser_are_cards(project):
    assert [item.name for item in items_of(project, "a.jfif", "b.avif")] == ["a", "b"]


@pytest.mark.parametrize("name", ["Card 2 x3.png", "card_2_x3.png"])
def test_a_number_that_may_be_a_count_or_a_size_is_not_passed_over_in_silence(project, name):
    project.image(name, "R", (50, 70))
    project.image("Card 3 [2].png", "R", (50, 70))

    assert len(pieces_in(project.build("--dpi", 40))) == 3
    assert f'took "{name}" for one card' in project.stderr
    assert 'write "[3]"' in project.stderr


def backs_of(project, colors, *arguments):
    for name, color in colors.items():
        project.image(f"{name}.png", color)
    cards = pieces_in(project.build("--dpi", 30, *arguments))
    return {c["Nickname"]: letter(card_image(c, "BackURL").getpixel((9, 9))) for c in cards}


@pytest.mark.parametrize(
    "colors",
    [
        {"front/1": "R", "front/2": "R", "back/logo": "B", "double_sided/1": "G"},
        {"Fronts/1": "R", "Fronts/2": "R", "Backs/1": "G", "Backs/2": "B"},
        {"faces/1": "R", "faces/2": "R", "backs/b1": "G", "backs/b2": "B"},
        {"front/1": "R", "front/2": "R", "back/1_back": "G", "back": "B"},
        {"front1": "R", "front_2": "R", "back1": "G", "back_2": "B"},
    ],
)
def test_fronts_find_their_backs(project, colors):
    assert backs_of(project, colors) == {"1": "G", "2": "B"}
    assert "warning" not in project.stderr


@pytest.mark.parametrize(
    "spare",
    ["back@2x", "back2", "back (1)", "back - Copy", "back-blue", "old_back", "cardBack_red5"],
)
def test_a_spare_back_is_no_card_and_can_be_chosen(project, spare):
    colors = {"Ace": "R", "back": "B", spare: "G"}

    assert backs_of(project, colors) == {"Ace": "B"}
    assert f'"{spare}.png" is left out as a spare back' in project.stderr
    assert backs_of(project, colors, "--skip", "back.png") == {"Ace": "G"}


def test_a_card_that_may_be_a_back_is_asked_about(project):
    colors = {"Back Alley": "R", "Backpack": "R", "Reverse red": "R", "back": "B"}

    assert len(backs_of(project, colors)) == 3
    assert project.stderr.count("is it a back?") == 1


def test_cards_a_little_narrower_than_poker_cards_are_not_cropped(project):
    (item,) = items_of(project, "a.png", size=(169, 245))

    assert (item.shape.width_mm, item.shape.height_mm) == (61.3, 88.9)


def test_a_crop_is_a_warning_and_the_size_and_the_fit_can_be_given(project):
    project.stripes("a.png", "RGGGGGGGGB", (100, 100))

    def edges(*fit):
        (card,) = pieces_in(project.build("--dpi", 40, "--size", "2.5x3.5in", *fit))
        return "".join(letter(card_image(card).getpixel((x, 70))) for x in (3, -4))

    assert edges() == "GG" and "29% of its width is cropped" in project.stderr
    assert edges("--fit", "contain") == "RB" and "warning" not in project.stderr
    assert edges("--fit", "cover") == "GG" and "warning" not in project.stderr
    assert "is no size" in project.errors("build", "--size", "big")


def test_subfolders_are_one_deck_beside_a_back_and_else_a_question(project):
    for name in ("red/1", "red/2", "blue/1"):
        project.image(f"{name}.png", "R")
    assert "--sheet all" in project.errors()
    assert len(pieces_in(project.build("--sheet", "all", "--dpi", 20))) == 3

    assert backs_of(project, {"back": "B"}) == {"blue 1": "B", "red 1": "B", "red 2": "B"}


def test_a_subfolder_may_have_its_own_back_and_reverse_is_a_card_beside_a_back(project):
    for name in ("red/reverse", "blue/reverse"):
        project.image(f"{name}.png", "R")

    backs = backs_of(project, {"back": "B", "red/back": "G"})
    assert backs == {"blue reverse": "B", "red reverse": "G"}


def said_of(project, *names):
    for name in names:
        project.image(f"{name}.png", "R", (50, 70))
    return project.run("list", ".").stderr


@pytest.mark.parametrize(
    "names",
    [
        ("Vorderseiten/a", "Vorderseiten/b", "Rückseiten/a", "Rückseiten/b"),
        ("正面/a", "正面/b", "背面/a", "背面/b"),
        ("front/blue/a", "front/red/a", "back/blue", "back/red"),
        ("front/blue/a", "front/red/a", "back/blue/x", "back/red/y"),
    ],
)
def test_folders_of_fronts_and_backs_in_other_languages_and_in_groups(project, names):
    for name, color in zip(names, "RGBY", strict=True):
        project.image(f"{name}.png", color)
    cards = pieces_in(project.build("--dpi", 30))

    sides = [[card_image(card, side) for side in ("FaceURL", "BackURL")] for card in cards]
    assert sorted("".join(letter(s.getpixel((9, 9))) for s in two) for two in sides) == ["GY", "RB"]


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (("front/a", "front/b", "front/c", "back/a", "back/b"), '"front/c.png" has no back'),
        (("1a", "1b", "2a", "2b"), 'took "1a.png" and "1b.png" for two cards'),
        (("As", "Roi", "dos", "dos2"), '"dos2.png" is left out as a spare back'),
        (("A", "K", "рубашка", "рубашка2"), '"рубашка2.png" is left out as a spare back'),
        (("Skip", "Wild", "Reverse"), 'took "Reverse.png" for the deck\'s back: is it a card?'),
    ],
)
def test_doubts_about_backs_are_warnings(project, names, said):
    assert f"warning: {said}" in said_of(project, *names)
