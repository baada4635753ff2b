"""The manual's pictures show what its examples give today. UPDATE=1 redraws them: look first."""

import contextlib
import functools
import io
import os
import re
import runpy

import pytest
from manual import PAGES, ROOT
from manual_pictures import draw, pictures
from manual_scenes import SCENES, words_of_the_preview
from PIL import Image, ImageChops
from support import run_cli

PICTURES = [picture for page in PAGES for picture in pictures(page)]
WHOLE_GAMES = runpy.run_path(str(ROOT / "examples" / "draw_pictures.py"))
MAX_BYTES = 100_000


def encoded(picture):
    picture.save(data := io.BytesIO(), "webp", quality=88)
    return data


def is_stale(path, drawn):
    """Another scaler or processor moves levels a little. One changed letter moves far more."""
    if not path.exists():
        return True
    with Image.open(path) as old, Image.open(encoded(drawn)) as new:
        kept, drawn = old.convert("RGB"), new.convert("RGB")
    if kept.size != drawn.size:
        return True
    lightness = ImageChops.difference(kept.convert("L"), drawn.convert("L"))
    color = ImageChops.difference(kept.reduce(8), drawn.reduce(8))
    return sum(lightness.histogram()[64:]) > 4 or max(most for _, most in color.getextrema()) > 24


@pytest.mark.parametrize("picture", PICTURES, ids=lambda picture: picture.path.stem)
def test_a_picture_shows_what_its_example_gives(picture, project, tmp_path):
    drawn = draw(picture)
    if os.environ.get("UPDATE") and is_stale(picture.path, drawn):
        picture.path.write_bytes(encoded(drawn).getvalue())

    if is_stale(picture.path, drawn):
        drawn.save(fresh := tmp_path / "fresh.png")
        pytest.fail(f"{picture.path} differs from {fresh}. UPDATE=1 redraws it.")
    assert picture.path.stat().st_size < MAX_BYTES


@pytest.mark.parametrize(
    ("old", "new"), [("Spark,6,fire,1", "Spark,6,fire,2"), ("b8402a", "b8702a")]
)
def test_a_changed_digit_or_colour_makes_a_picture_stale(project, old, new):
    picture = next(p for p in PICTURES if p.path.stem == "designing-4")

    drawn = draw(picture._replace(above=picture.above.replace(old, new)))

    assert is_stale(picture.path, drawn)


@functools.cache
def digest_of(game):
    with contextlib.chdir(ROOT):
        return WHOLE_GAMES["digest"](run_cli(*WHOLE_GAMES["arguments_of"](game)).stdout)


@pytest.mark.parametrize("game", WHOLE_GAMES["GAMES"])
def test_the_picture_of_a_whole_game_has_its_pieces_where_they_lie(game):
    with Image.open(WHOLE_GAMES["picture_of"](game)) as picture:
        remedy = f"run `python examples/draw_pictures.py {game}`"
        assert picture.info.get("xmp") == digest_of(game), remedy


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_shows_todays_table_and_controls(name, project):
    (game, drawing), path = SCENES[name], ROOT / "docs" / "images" / f"{name}.webp"
    today = digest_of(game) + (words_of_the_preview() if name.startswith("preview") else b"")

    def is_current():
        with contextlib.suppress(FileNotFoundError), Image.open(path) as picture:
            return picture.info.get("xmp") == today

    if os.environ.get("UPDATE") and not is_current():
        drawing().save(path, quality=82, xmp=today)

    assert is_current(), "UPDATE=1 redraws it"


def test_no_picture_of_the_manual_goes_untested():
    shown = {
        (page.parent / target).resolve()
        for page in PAGES
        for target in re.findall(r"!\[[^\]]*\]\(([\w/.-]+\.\w+)\)", page.read_text("utf-8"))
    }

    assert shown == {
        *(picture.path for picture in PICTURES),
        *map(WHOLE_GAMES["picture_of"], WHOLE_GAMES["GAMES"]),
        *(ROOT / "docs" / "images" / f"{name}.webp" for name in SCENES),
    }
