"""One image a face, for print shops."""

import csv

import pytest
from PIL import Image
from printed import deck
from support import letter

NAMED = "[{rect: full, fill: red}, {text: '{{ name }}', box: [5, 5, 50, 20]}]"


def export(project, *flags):
    result = project.run("export", "--out", project.out, *flags)
    assert result.exit_code == 0, result.stderr
    project.stderr = result.stderr
    with (project.out / "quantities.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_each_face_is_written_once_with_its_quantity(project):
    deck(project, NAMED, "[{name: Coin, count: 60}, {name: Gem}]")
    rows = export(project, "--dpi", "50")

    assert [(row["name"], row["quantity"], row["front"], row["back"]) for row in rows] == [
        ("Coin", "60", "cards/fronts/coin.png", "cards/backs/back.png"),
        ("Gem", "1", "cards/fronts/gem.png", "cards/backs/back.png"),
    ]
    assert len(files_in(project.out)) == 4


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ((), (825, 1125)),
        (("--preset", "makeplayingcards", "--format", "jpg"), (822, 1122)),
        (("--bleed", "0"), (750, 1050)),
    ],
)
def test_presets_give_the_shops_sizes_with_the_bleed_filled(project, flags, size):
    deck(project, NAMED)

    with Image.open(project.out / export(project, *flags)[0]["front"]) as image:
        assert (image.size, letter(image.getpixel((0, 0)))) == (size, "R")
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.1)


def test_a_landscape_card_is_turned_to_match_its_deck(project):
    project.stripes("wide.png", "RB", (140, 100))
    deck(project, NAMED, "[{name: A}, {name: B, face: wide.png}]")

    with Image.open(project.out / export(project, "--dpi", "20")[1]["front"]) as image:
        assert image.size == (55, 75)
        assert [letter(image.getpixel((25, y))) for y in (10, 60)] == list("RB")


def test_art_below_the_dpi_gets_a_warning_with_the_size_needed(project):
    project.image("art.png", "R", (200, 100))
    deck(project, "[{image: art.png, box: [0, 0, 2in, 1in]}]")

    export(project, "--dpi", "100")
    assert "warning" not in project.stderr
    export(project, "--dpi", "150")
    assert '"art.png" has only 100 dpi' in project.stderr
    assert "at least 300 x 150 pixels" in project.stderr


def test_awkward_ids_make_safe_and_different_file_names(project):
    ids = ("../up", "con", "a:b", "a?b", "A_B")
    deck(project, NAMED, f"[{', '.join(f'{{id: {one!r}, name: {one!r}}}' for one in ids)}]")
    names = [row["front"] for row in export(project, "--dpi", "20")]

    stems = ("_up", "con_", "a_b", "a_b-2", "A_B-3")
    assert names == [f"cards/fronts/{stem}.png" for stem in stems]


def test_a_new_export_replaces_the_last_and_touches_nothing_else(project):
    deck(project, NAMED, "[{name: Old}, {name: Kept}]")
    export(project, "--dpi", "20")
    (project.out / "cards/fronts/mine.png").write_bytes(b"mine")
    deck(project, NAMED, "[{name: New}, {name: Kept}]")
    export(project, "--dpi", "20")

    assert files_in(project.out / "cards/fronts") == ["kept.png", "mine.png", "new.png"]
    deck(project, NAMED, "[{name: Mine}]")
    assert "is not from an export" in project.errors("export", "--out", project.out)


def test_a_fault_leaves_the_last_export_as_it_was(project):
    deck(project, NAMED)
    export(project, "--dpi", "20")
    before = files_in(project.out)
    deck(project, "[{image: missing.png}]", "[{name: B}]")

    assert "missing.png" in project.errors("export", "--out", project.out)
    assert files_in(project.out) == before


@pytest.mark.parametrize(("second", "rows"), [(", {name: B, color: red}", "BR"), ("", "B")])
def test_exporting_one_of_two_twins_does_not_give_the_other_its_new_picture(project, second, rows):
    layers = "[{rect: full, fill: '{{ color }}'}]"
    deck(project, layers, "[{name: A, color: red}, {name: B, color: red}]")
    export(project, "--dpi", "20")
    deck(project, layers, f"[{{name: A, color: blue}}{second}]")

    fronts = [project.out / row["front"] for row in export(project, "--dpi", "20", "--only", "a")]

    assert "".join(letter(Image.open(path).getpixel((9, 9))) for path in fronts) == rows
