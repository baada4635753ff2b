import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from drawing import SQUARE_SVG, draw, is_near, load
from PIL import Image, ImageChops

from tts_builder.diagnostics import InputError, Report
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing
from tts_builder.render.image_cache import ImageCache
from tts_builder.render.painter import Painter
from tts_builder.render.sprites import Area, Sprite, lay, split


@pytest.mark.parametrize(
    ("layer", "area"),
    [
        ("{rect: [5.3, 5.3, 10.5, 7], fill: black}", 73.5),
        ("{rect: [5, 5, 20, 20], radius: 5, fill: black}", 300 + 25 * math.pi),
        ("{rect: [5, 5, 20, 10], radius: 99, fill: black}", 100 + 25 * math.pi),
        ("{rect: [10, 10, 20, 10], rotate: 33, fill: black}", 200),
        ("{rect: [5, 5, 20, 10], stroke_width: 2}", 120),
        ("{ellipse: [5, 5, 30, 20], fill: black}", 150 * math.pi),
        ("{ellipse: [5, 5, 20, 20], stroke_width: 2}", 40 * math.pi),
        ("{polygon: [[0, 0], [30, 0], [0, 20]], fill: black}", 300),
        ("{line: [[5, 5], [35, 5]], stroke_width: 2, dash: [2, 1]}", 40),
        ("{line: [[5, 5], [35, 5]], stroke_width: 4, rounded: true}", 120 + 4 * math.pi),
        ("{path: M5 20 A10 10 0 0 1 25 20 Z, fill: black}", 50 * math.pi),
        ("{path: M0 0 H20 V20 H0 Z M5 5 V15 H15 V5 Z, fill: black}", 300),
        ("{rect: [-9000, 10, 18000, 5], fill: black}", 300),
    ],
)
def test_a_shape_inks_exactly_its_area(project, layer, area):
    grey = draw(project, layer, scale=4).picture.convert("L").tobytes()

    assert (len(grey) - sum(grey) / 255) / 16 == pytest.approx(area, rel=0.005)


def test_a_polygon_of_many_points_has_no_seams(project):
    turns = [math.tau * step / 9000 for step in range(9000)]
    points = [[round(30 + 19 * math.cos(a), 3), round(20 + 19 * math.sin(a), 3)] for a in turns]

    picture = draw(project, f"{{polygon: {points}, fill: black}}", scale=5).picture

    assert picture.crop((90, 40, 210, 160)).convert("L").getextrema()[1] <= 2


def test_an_edge_within_a_pixel_is_grey(project):
    picture = draw(project, "{rect: [0, 0, 1.5, 1], fill: black}", size=(3, 1)).picture

    assert [picture.getpixel((x, 0))[0] for x in range(3)] == pytest.approx([0, 127, 255], abs=1)


@pytest.mark.parametrize(
    ("fill", "samples"),
    [
        ("[black, white]", {(50, 0): 1, (0, 50): 128, (99, 99): 254}),
        ('{linear: [black, "white 50%"], angle: 0}', {(0, 9): 2, (25, 9): 130, (80, 9): 255}),
        ("{linear: [black, white], angle: 45}", {(0, 0): 1, (99, 0): 128, (99, 99): 254}),
        ("{radial: [black, white]}", {(50, 50): 3, (75, 50): 130, (0, 0): 255}),
        ('[black, "#0000"]', {(0, 0): 1, (0, 50): 128, (0, 99): 254}),
    ],
)
def test_a_gradient_runs_across_its_box(project, fill, samples):
    picture = draw(project, f"{{rect: full, fill: {fill}}}", size=(100, 100)).picture

    assert {spot: picture.getpixel(spot)[0] for spot in samples} == pytest.approx(samples, abs=3)


def test_a_group_fades_as_a_whole(project):
    layers = "{rect: [2, 1], fill: red}, {rect: [1, 1], fill: blue}"

    picture = draw(project, f"{{group: [{layers}], opacity: 0.5}}", size=(2, 1)).picture

    assert is_near(picture.getpixel((0, 0)), (127, 127, 255))


def test_a_transparent_picture_keeps_colours_at_soft_edges(project):
    layer = "{rect: [0, 0, 1.5, 1], fill: red}"

    picture = draw(project, layer, size=(3, 1), paint={"transparent": True}).picture

    assert is_near(picture.getpixel((1, 0)), (255, 0, 0, 128))
    assert picture.getpixel((2, 0))[3] == 0


def test_bleed_shows_what_reaches_into_it_and_extends_what_stops_at_the_trim(project):
    drawn = draw(
        project,
        "{rect: [0, 0, 4, 4], fill: red}",
        "{rect: [5, 1, 9, 1], fill: blue}",
        size=(8, 6),
        paint={"bleed_mm": 2},
    )

    assert drawn.letters[:5] == [*["RRRRRR......"] * 3, "RRRRRR.BBBBB", "RRRRRR......"]
    assert drawn.letters[6] == "." * 12


def test_splitting_a_frame_into_patches_changes_no_pixel():
    frame = Image.new("RGBA", (301, 299), "navy")
    frame.paste((0, 0, 0, 0), (40, 40, 250, 200))
    frame.putpixel((100, 100), (255, 0, 0, 9))
    frame.putpixel((280, 280), (0, 0, 0, 240))
    sprite = Sprite(Area(0, 0, 301, 299), frame)
    whole, patched = (Image.new("RGB", frame.size, "yellow") for _ in range(2))

    lay(whole, [sprite])
    lay(patched, split(sprite))

    assert len(split(sprite)) > 4
    assert ImageChops.difference(whole, patched).convert("L").getextrema()[1] <= 1


def test_a_face_is_the_same_alone_after_others_and_on_many_threads(project):
    project.write("coin.svg", SQUARE_SVG)
    project.stripes("art.png", "RGBY", (400, 300))
    loaded = load(
        project,
        '{image: art.png, fit: cover, zoom: "{{ 1 + n % 3 }}"}',
        '{rect: {inset: 2}, radius: 3, stroke: "#0008", stroke_width: 3}',
        "{text: Fixed, align: right}",
        '{text: "{{ n }} words {coin} more words", box: ["{{ n / 7 }}", 9, 40, 20], shadow: red}',
        items=", ".join(f"{{name: c{n}, n: {n}}}" for n in range(12)),
        top="icons: {coin: coin.svg}",
    )
    faces = [item.face for item in loaded.game.items()]

    def painter():
        composer = Composer(loaded.game, loaded.files, loaded.report)
        paint = Painter(loaded.files, loaded.report).paint
        return lambda face: paint(composer.compose(face), (420, 280)).tobytes()

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(painter(), faces * 2))

    assert together == [painter()(face) for face in faces] * 2
    assert len(set(together)) == 12


def test_the_cache_stays_within_its_bound_and_keeps_what_is_shared():
    cache, made = ImageCache(3_000_000), []

    def get(name):
        cache.get(name, lambda: made.append(name), lambda _: 1_000_000)

    for number in range(20):
        get("frame")
        get(f"art {number}")
    for name in ("a", "a", "a", "b", "c", "a", "b", "frame"):
        get(name)

    assert made.count("frame") == 3  # Twice before it was kept, and once after it was pushed out.
    assert made.count("a") == 2  # Asking for it three times in a row made it once.


def test_a_face_of_too_many_pixels_is_refused():
    with pytest.raises(InputError, match="9,000 x 9,000 pixels"):
        Painter(None, Report()).paint(Drawing(900, 900, None, ()), (9000, 9000))


def random_layer(chance, depth=0):
    def length():
        return chance.choice([0, 0.001, 1, 7, 25, 25, 99999])

    def box():
        x, y = (chance.choice([0, 3, -5, -99999, "50%"]) for _ in "xy")
        return [x, y, *(chance.choice([length(), length(), "auto", "100%"]) for _ in "xy")]

    keys = {
        "rotate": chance.choice([90, 33, 180]),
        "flip": "horizontal",
        "opacity": 0.5,
        "shadow": {"blur": chance.choice([0, 50]), "offset": [length(), 1]},
        "repeat": 2,
        "grow": True,
    }
    stroke = {"stroke": ["red", "blue"], "stroke_width": length(), "rounded": True, "dash": [1, 0]}
    stroke["fill"] = {"radial": ["red", "#0000"]}
    cut = {"clip": "hexagon", "mask": "art.png", "radius": length(), "box": box()}
    kind = chance.choice(["image", "text", "rect", "line", "group", "row", "column"][: 7 - depth])
    if kind == "image":
        own = {"image": chance.choice(["art.png", "coin.svg"])}
        keys |= cut | {"fit": "cover", "zoom": chance.choice([0.01, 100]), "bleed": length()}
    elif kind == "text":
        own = {"text": chance.choice(["a {coin} b", "- x", "\u200b", "\xad", "{b:}", "א 1"])}
        keys |= {"box": box(), "size": chance.choice([0.1, 1000]), "stroke_width": length()}
    elif kind in ("rect", "line"):
        own = {kind: box() if kind == "rect" else [[length(), length()] for _ in range(3)]}
        keys |= stroke
    else:
        own = {kind: [random_layer(chance, min(depth + 2, 3)) for _ in range(2)]}
        keys |= stroke | cut | {"size": [length(), length()], "padding": length(), "gap": length()}
    return own | {key: value for key, value in keys.items() if chance.random() < 0.3}


@pytest.mark.parametrize("seed", range(8))
def test_absurd_layouts_give_a_picture_and_no_crash(project, seed):
    project.write("coin.svg", SQUARE_SVG)
    project.stripes("art.png", "RGBY")
    chance = random.Random(seed)
    layers = [random_layer(chance) for _ in range(25)]

    drawn = draw(
        project, "{image: no.png}", *layers, top="icons: {coin: coin.svg}", draft=True, faulty=True
    )

    assert drawn.picture.size == (60, 40)
    assert drawn.messages.count("error:") == drawn.messages.count("needs a height")


@pytest.mark.parametrize(
    "terse",
    [
        "M2 7a5 5 0 0110 0l-5 5z",
        "M2,7a5,5,0,0,1,10,0l-5,5Z",
        "M02 07a5 5\\n0 0 1\\n10 0l-05 005z",
        "M2 7a5 5 0 015-5 5 5 0 015 5l-5 5z",
    ],
)
def test_a_path_is_the_same_however_tersely_it_is_written(project, terse):
    plain = draw(project, "{path: M2 7 a5 5 0 0 1 10 0 l-5 5 z, fill: red}", size=(14, 14))

    assert draw(project, f'{{path: "{terse}", fill: red}}', size=(14, 14)).letters == plain.letters
    assert plain.letters[4] == "...RRRRRRRR..."
