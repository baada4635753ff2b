"""What is in the Ruinous box, and what is printed on it."""

import io
import json
import math
import re
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageStat
from support import card_image, open_url, pieces_in, run_cli

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Text
from tts_builder.load import load_project

ROOT = Path(__file__).parents[2]
ART = ROOT / "art" / "ruinous"
CARD_MM = 63.5
MM_PER_UNIT = 25.4 / 1.6
PROBE_WIDTH_PX = 145


@pytest.fixture(scope="module")
def items():
    listing = json.loads(run_cli("list", "ruinous", "--json").stdout)
    return {
        component["name"]: {
            item["id"]: {**item["fields"], "count": item["count"]} for item in component["items"]
        }
        for component in listing["components"]
    }


@pytest.fixture(scope="module")
def objects(ruinous_save):
    return {thing["Memo"]: thing for thing in pieces_in(json.loads(ruinous_save.read_bytes()))}


def subject(path):
    """An SVG as resvg draws it alone, and a mask of where it hides its sky."""
    png = resvg_py.svg_to_bytes(svg_path=str(path), width=PROBE_WIDTH_PX, skip_system_fonts=True)
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    return image.convert("RGB"), image.getchannel("A").point(lambda alpha: 255 * (alpha == 255))


def crop_mm(image, width_mm, left, top, width, height):
    scale = image.width / width_mm
    return image.crop([round(scale * mm) for mm in (left, top, left + width, top + height)])


def closest(image, subjects):
    probe = image.resize(next(iter(subjects.values()))[0].size)

    def distance(name):
        picture, mask = subjects[name]
        return sum(ImageStat.Stat(ImageChops.difference(probe, picture), mask).mean)

    return min(subjects, key=distance)


def runs(image, y, is_marked):
    """How many separate marks a row of pixels crosses."""
    row = [is_marked(image.getpixel((x, y))) for x in range(image.width)]
    return sum(now and not before for before, now in zip([False, *row], row, strict=False))


def test_six_boards_have_three_regions_and_one_exclusive_tile_each(items):
    boards, tiles = items["boards"], items["exclusive_tiles"].values()

    assert [(len(board["regions"]), board["count"]) for board in boards.values()] == [(3, 1)] * 6
    assert len({region["name"] for board in boards.values() for region in board["regions"]}) == 18
    assert sorted(tile["board"] for tile in tiles) == sorted(boards)


def test_there_are_forty_ego_cards_in_nineteen_kinds(items):
    counts = {name: card["count"] for name, card in items["ego"].items()}

    assert counts.pop("gear_of_will") == 4
    assert list(counts.values()) == [2] * 18


def test_the_wedges_suffice_for_any_pair_of_boards(items):
    hands = Counter(tile["hand"] for tile in items["exclusive_tiles"].values())
    wedges = {wedge["hand"]: wedge["count"] for wedge in items["wedges"].values()}

    assert hands == {"left": 3, "right": 3}
    assert wedges == {"left": 6, "right": 6}


@pytest.mark.parametrize("colour", ["white", "red", "green", "blue"])
def test_a_die_reads_three_to_eight_and_opposite_faces_make_eleven(objects, colour):
    faces = {
        tuple(face["Rotation"][axis] % 360 for axis in "xz"): int(face["Value"])
        for face in objects[f"dice/{colour}"]["RotationValues"]
    }
    opposites = [((270, 0), (90, 0)), ((0, 0), (0, 180)), ((0, 90), (0, 270))]

    assert sorted(faces.values()) == [3, 4, 5, 6, 7, 8]
    assert [faces[up] + faces[down] for up, down in opposites] == [11] * 3


def test_each_die_face_shows_its_power_as_dots_and_its_keyword_as_an_icon(objects):
    texture = open_url(objects["dice/white"]["CustomImage"]["ImageURL"])
    side = texture.width // 3
    cells = {3: (0, 2), 4: (0, 1), 5: (1, 2), 6: (1, 1), 7: (2, 1), 8: (2, 2)}
    faces = {
        value: texture.crop((x * side, y * side, (x + 1) * side, (y + 1) * side))
        for value, (x, y) in cells.items()
    }
    for value in (3, 8):  # TTS's template has these two cells upside down.
        faces[value] = faces[value].rotate(180)
    icons = {name: subject(ART / "icons" / f"{name}.svg")[1] for name in ("attack", "slip")}

    def dots(face):
        return runs(crop_mm(face, 24, 3, 19, 18, 1), 0, lambda pixel: sum(pixel) < 200)

    def icon(face, top):
        inked = ImageChops.invert(crop_mm(face, 24, 12.8, top, 8, 8).convert("L"))
        return [
            name
            for name, mask in icons.items()
            if ImageStat.Stat(inked.resize(mask.size), mask).mean[0] > 200
        ]

    assert {value: dots(face) for value, face in faces.items()} == {
        3: 2, 4: 3, 5: 0, 6: 2, 7: 1, 8: 1,
    }  # fmt: skip
    assert (icon(faces[3], 5.7), icon(faces[5], 8), icon(faces[8], 5.7)) == (
        ["attack"],
        ["slip"],
        [],
    )


def test_each_card_id_leads_to_the_picture_of_that_card(objects):
    subjects = {path.stem: subject(path) for path in (ART / "cards").glob("*.svg")}
    renamed = {"reverse": "coin_of_whim", "shift": "stair_of_instinct", "start": "start_gate"}
    cards = {memo.split("/")[1]: thing for memo, thing in objects.items() if "CardID" in thing}

    found = {
        name: closest(crop_mm(card_image(card), CARD_MM, 3, 3, 57.5, 43.62), subjects)
        for name, card in cards.items()
    }

    assert len(cards) == 23
    assert found == {name: renamed.get(name, name) for name in cards}


def test_each_board_shows_its_own_scene(objects, items):
    subjects = {name: subject(ART / "boards" / f"{name}.svg") for name in items["boards"]}
    middle = (50, 0, 95, 55)  # Clear of the regions and the name.
    subjects = {name: [image.crop(middle) for image in pair] for name, pair in subjects.items()}

    for name in items["boards"]:
        texture = open_url(objects[f"boards/{name}"]["CustomMesh"]["DiffuseURL"])
        assert closest(crop_mm(texture, 360, 148.5, 0, 63, 77), subjects) == name


def test_each_deck_has_one_back_of_its_own(objects):
    backs = {}
    for memo, thing in objects.items():
        if "CardID" in thing:
            (sheet,) = thing["CustomDeck"].values()
            assert not sheet["UniqueBack"]
            backs.setdefault(memo.split("/")[0], set()).add(sheet["BackURL"])

    assert [len(urls) for urls in backs.values()] == [1] * 4
    assert len(set.union(*backs.values())) == 4


def test_a_card_has_a_snap_point_for_each_wish_that_it_needs(objects, items):
    for name, card in items["ego"].items():
        assert len(objects[f"ego/{name}"]["AttachedSnapPoints"]) == card["slots"]


def test_a_board_has_a_snap_point_in_the_middle_of_each_printed_slot(objects, items):
    for name, board in items["boards"].items():
        thing = objects[f"boards/{name}"]
        texture = open_url(thing["CustomMesh"]["DiffuseURL"])
        points = [point["Position"] for point in thing["AttachedSnapPoints"]]
        assert len(points) == sum(len(region["slots"]) for region in board["regions"])

        for point, turn in product(points, range(0, 360, 45)):
            x = 180 - point["x"] * MM_PER_UNIT + 8.3 * math.cos(math.radians(turn))
            y = 77.94 + point["z"] * MM_PER_UNIT + 8.3 * math.sin(math.radians(turn))
            red, _, blue = texture.getpixel([round(mm * texture.width / 360) for mm in (x, y)])
            assert red > blue + 30, f"no gold rim round a slot of {name} at {x:.0f}, {y:.0f}"


def test_the_start_card_gives_the_supplies_for_three_on_its_face_and_four_on_its_back():
    report = Report()
    project = load_project(str(ROOT / "cards_yaml" / "ruinous"), report)
    composer = Composer(project.game, project.files, report)
    (card,) = project.game.components["start"].items

    def numbers(face):
        texts = (node for node in composer.compose(face).walk() if isinstance(node, Text))
        words = ("".join(g.text for g in run.glyphs) for text in texts for run in text.runs)
        return re.findall(r"\d+", " ".join(words))

    assert numbers(card.face)[:3] == ["3", "12", "24"]
    assert numbers(card.back)[:3] == ["4", "14", "28"]


def test_invented_content_is_marked_by_field(items):
    for component in ("boards", "exclusive_tiles", "ego", "starting", "shards", "dice"):
        assert all(item["stand_in"] for item in items[component].values()), component

    published_effects = {
        name
        for name, card in items["ego"].items()
        if card["stand_in"] is not True and "text" not in card["stand_in"]
    }
    assert published_effects == {"door_of_heartbeats", "bullet_of_wrath", "book_of_retrospect"}


def test_the_game_is_data_and_its_art_has_no_words_or_filters():
    files = [*(ROOT / "cards_yaml" / "ruinous").rglob("*.*"), *ART.rglob("*.*")]

    assert {path.suffix for path in files} == {".yaml", ".md", ".svg"}
    for path in ART.rglob("*.svg"):
        assert not re.search("<(text|filter|image)", path.read_text(encoding="utf-8")), path
