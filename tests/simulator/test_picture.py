"""The picture of a table, judged by its pixels. The saves here are written out, not built."""

import copy
import io
import json
import random

import pytest
from PIL import Image, ImageChops

from tts_builder.simulator.picture.drawing import draw_table
from tts_builder.simulator.picture.obj import read_obj
from tts_builder.simulator.picture.space import rotation_matrix, turn

INKS = {
    "R": (255, 0, 0),
    "G": (0, 255, 0),
    "B": (0, 0, 255),
    "Y": (255, 255, 0),
    "M": (255, 0, 255),
    "C": (0, 255, 255),
    ".": (128, 128, 128),
}
# A square plate: image-right along +X and image-up along -Z, with the image's top half below.
PLATE = """
v -1 0.1 -1\nv 1 0.1 -1\nv 1 0.1 1\nv -1 0.1 1
v -1 -0.1 -1\nv 1 -0.1 -1\nv 1 -0.1 1\nv -1 -0.1 1
vt 0 1\nvt 1 1\nvt 1 0\nvt 0 0\nvt 0.1 0.1
f 4/4 3/3 2/2 1/1
f 5/5 6/5 7/5 8/5
"""
ELL = "v 0 0 0\nv 0 0 3\nv 2 0 3\nv 2 0 2\nv 1 0 2\nv 1 0 0\nf 1 2 5 6\nf 2 3 4 5\n"


def png(*rows, cell=(40, 40), mode="RGB"):
    image = Image.new(mode, (len(rows[0]) * cell[0], len(rows) * cell[1]))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != " ":
                box = x * cell[0], y * cell[1], (x + 1) * cell[0], (y + 1) * cell[1]
                image.paste(INKS[letter], box)
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def inside_out(obj):
    lines = [line.split() for line in obj.splitlines()]
    return "\n".join(" ".join(["f", *w[:0:-1]] if w[:1] == ["f"] else w) for w in lines)


ASSETS = {
    "table": png("."),
    "quarters": png("RG", "BY"),
    "halves": png("MC"),
    "sheet": png("RGB", "YMC", cell=(50, 70)),
    "backs": png("CMY", "BGR", cell=(50, 70)),
    "wide": png("RG", cell=(60, 40)),
    "die": png("...", "GYM", "RBC"),
    "notched": png("R ", "BY", mode="RGBA"),
    "plate": PLATE.encode(),
    "inside out": inside_out(PLATE).encode(),
    "ell": ELL.encode(),
}


def thing(name, x=0, z=0, y=1.0, rot=(0, 180, 0), scale=4, **keys):
    transform = {"posX": x, "posY": y, "posZ": z, "scaleX": scale, "scaleY": 1, "scaleZ": scale}
    transform |= dict(zip(("rotX", "rotY", "rotZ"), rot, strict=True))
    return {"Name": name, "Transform": transform, **keys}


def sheet(face="sheet", back="halves", columns=3, rows=2, **keys):
    return {"1": {"FaceURL": face, "BackURL": back, "NumWidth": columns, "NumHeight": rows, **keys}}


def card(slot=0, deck=None, **keys):
    return thing("Card", CardID=100 + slot, CustomDeck=deck or sheet(), **keys)


def deck(slots, **keys):
    held = [card(slot) for slot in slots]
    return thing(
        "Deck", ContainedObjects=held, CustomDeck=sheet(back="backs", UniqueBack=True), **keys
    )


def tile(top="quarters", **keys):
    image = {"ImageURL": top, "ImageSecondaryURL": "halves", "CustomTile": {"Thickness": 0.1}}
    return thing("Custom_Tile", CustomImage=image, **keys)


def model(mesh="plate", image="quarters", **keys):
    return thing("Custom_Model", CustomMesh={"MeshURL": mesh, "DiffuseURL": image}, **keys)


def block(letter, **keys):
    color = dict(zip("rgb", (part / 255 for part in INKS[letter]), strict=True))
    return thing("BlockSquare", ColorDiffuse=color, **keys)


def table(*things, surface="table"):
    return {"Table": "Table_Custom", "TableURL": surface, "ObjectStates": list(things)}


def picture(*things, width_px=464, **options):
    return draw_table(table(*things), ASSETS.get, width_px=width_px, **options)


def pixel(image, x, z):
    """The pixel over a point of the table, in a picture whose frame is the table's."""
    scale = image.width / 92.8
    return image.getpixel((int(image.width / 2 + x * scale), int(image.height / 2 - z * scale)))


def letter(color):
    return min(INKS, key=lambda ink: sum(abs(a - b) for a, b in zip(INKS[ink], color, strict=True)))


def quarters(*things, reach=2):
    image = picture(*things)
    return ["".join(letter(pixel(image, x, z)) for x in (-reach, reach)) for z in (reach, -reach)]


def count(image, ink):
    return sum(n for n, color in image.getcolors(10**6) if letter(color) == ink)


def test_the_surface_is_stretched_over_the_table_with_north_at_the_top():
    image = draw_table(table(surface="quarters"), ASSETS.get, width_px=464)

    corners = [letter(pixel(image, x, z)) for z in (25, -25) for x in (-43, 43)]
    assert (image.mode, image.width, corners) == ("RGB", 464, list("RGBY"))


@pytest.mark.parametrize(
    "make", [tile, model, lambda **keys: card(deck=sheet("quarters", columns=1, rows=1), **keys)]
)
@pytest.mark.parametrize(
    ("rot_y", "expected"), [(180, ["RG", "BY"]), (270, ["BR", "YG"]), (0, ["YB", "GR"])]
)
def test_a_piece_is_upright_at_180_and_turns_clockwise(make, rot_y, expected):
    assert quarters(make(rot=(0, rot_y, 0))) == expected


@pytest.mark.parametrize("make", [tile, card])
def test_a_back_reads_rightly_when_turned_over_left_to_right(make):
    assert quarters(make(rot=(0, 180, 180), y=1.1)) == ["MC", "MC"]
    assert quarters(make(rot=(180, 180, 0), y=1.1)) == ["CM", "CM"]


@pytest.mark.parametrize(("slot", "ink"), list(enumerate("RGBYMC")))
def test_a_card_shows_its_own_cell_of_the_sheet(slot, ink):
    assert quarters(card(slot)) == [ink * 2] * 2


def test_a_deck_shows_its_last_face_or_its_first_back():
    assert quarters(deck([1, 2, 3]))[0] == "YY"
    assert quarters(deck([1, 2, 3], rot=(0, 180, 180)))[0] == "MM"


def test_a_card_is_as_wide_as_its_cell_makes_it_and_has_round_corners():
    landscape = card(deck=sheet("wide", columns=2, rows=1), scale=10)  # 45.9 by 30.6.
    square_cornered = card(deck=sheet("wide", columns=2, rows=1, Type=1), scale=10)

    points = [(22.5, 0), (23.5, 0), (0, 15), (0, 15.8), (22.7, 15.1)]
    assert [letter(pixel(picture(landscape), *point)) for point in points] == list("R.R..")
    assert letter(pixel(picture(square_cornered), 22.7, 15.1)) == "R"


def test_a_thick_deck_shows_its_side():
    def paper(cards):
        image = picture(deck([0] * cards, y=0.981 + 0.00481 * cards), crop=True)
        column = [image.getpixel((image.width // 2, y)) for y in range(image.height)]
        return sum(r > b + 5 and abs(r - g) < 10 for r, g, b in column)

    assert paper(100) > paper(2) + 10


def test_a_mesh_looks_as_it_does_in_a_modelling_program():
    ell = model("ell", "", ColorDiffuse={"r": 1, "g": 0, "b": 0}, x=-4, z=8)

    assert quarters(ell) == ["R.", "RR"]


def test_a_mirrored_piece_shows_mirrored():
    mirrored = model()
    mirrored["Transform"]["scaleX"] *= -1

    assert quarters(mirrored) == ["GR", "YB"]


def test_an_inside_out_mesh_shows_its_far_side():
    assert quarters(model("inside out")) == ["BB", "BB"]


@pytest.mark.parametrize(
    ("rot_x", "rot_z", "ink"),
    [(-90, 0, "R"), (0, 0, "G"), (0, -90, "B"), (0, 90, "Y"), (0, 180, "M"), (90, 0, "C")],
)
def test_a_custom_die_shows_the_cell_of_the_value_on_top(rot_x, rot_z, ink):
    image = {"ImageURL": "die", "CustomDice": {"Type": 1}}
    die = thing("Custom_Dice", y=4.3, rot=(rot_x, 40, rot_z), scale=10, CustomImage=image)
    die["Transform"]["scaleY"] = 10

    assert letter(pixel(picture(die), 0, 3.3)) == ink


def test_a_stock_die_shows_the_pips_of_the_value_on_top():
    def pips(rot_x, rot_z):
        die = thing("Die_6", y=1.29, rot=(rot_x, 180, rot_z), scale=1)
        image = picture(die, crop=True, width_px=200).crop((12, 12, 188, 185)).convert("L")
        return sum(image.histogram()[:60])

    dark = [pips(*turn) for turn in [(-90, 0), (0, 0), (0, -90), (0, 90), (0, 180), (90, 0)]]
    assert [round(area / dark[0]) for area in dark] == [1, 2, 3, 4, 5, 6]


def test_a_token_is_cut_along_its_alpha():
    token = thing("Custom_Token", y=1.06, CustomImage={"ImageURL": "notched"})

    assert quarters(token) == ["R.", "BY"]


def test_the_higher_piece_is_seen_whatever_the_order_in_the_save():
    things = [tile("halves", y=0.96), card(2, y=1.08, scale=2), card(3, y=1.11, scale=1)]

    for order in (things, things[::-1]):
        image = picture(*order)
        assert [letter(pixel(image, x, 0)) for x in (0, 1.7, 3.3)] == list("YBC")


def test_a_tall_piece_hides_what_lies_behind_it_even_on_a_board():
    tower = block("R", z=-6, y=6.96)
    tower["Transform"]["scaleY"] = 12
    low = block("G", z=-10.1, y=1.96)
    low["Transform"]["scaleY"] = 2

    image = picture(low, tower, tile("halves", y=0.96), card(2, y=1.08, scale=2))

    assert [letter(pixel(image, 0, z)) for z in (0, -7.7)] == ["R", "G"]


def test_a_piece_throws_its_shadow_on_the_board_beneath_it_and_not_on_itself():
    board = tile("table", y=0.96, scale=10)
    cube = block("Y", y=3.06)
    cube["Transform"]["scaleY"] = 4

    image = picture(board, cube)

    assert pixel(image, 3, -1)[0] < 90 < 125 < pixel(image, -4, 1)[0]
    assert pixel(image, 1, 1) == INKS["Y"]


def test_slanting_edges_are_smooth():
    image = picture(card(0, rot=(0, 200, 0)))

    blends = [n for n, (r, g, b) in image.getcolors(10**6) if 30 < g < 100 and r > 150 > b]
    assert sum(blends) > 20


def test_zones_and_what_lies_under_the_table_are_not_drawn():
    hidden = [card(y=-3), thing("Bag", y=-5), model(y=0.5), thing("ScriptingTrigger", y=3)]

    assert ImageChops.difference(picture(*hidden), picture()).getbbox() is None


def test_cards_in_a_hand_are_spread_at_the_edge_and_left_out_of_a_cropped_picture():
    zone = thing("HandTrigger", z=-30, y=3, rot=(0, 0, 0), scale=1, FogColor="White")
    zone["Transform"] |= {"scaleX": 15, "scaleY": 10, "scaleZ": 6}
    things = [zone, tile("halves"), tile("halves", x=3)]
    things += [card(slot, z=-30, y=3, scale=1.5) for slot in range(3)]

    whole, cropped = picture(*things), picture(*things, crop=True)

    edge = whole.crop((0, whole.height - 35, whole.width, whole.height))
    assert all(count(edge, ink) > 200 for ink in "RGB")
    assert [count(cropped, ink) for ink in "RG"] == [0, 0]


def test_crop_fills_the_picture_with_the_pieces():
    image = picture(tile(x=30, z=-15), crop=True, width_px=100)

    corners = [letter(image.getpixel((x, y))) for y in (8, 90) for x in (8, 90)]
    assert corners == list("RGBY")


def test_a_piece_beside_the_table_widens_the_frame():
    assert count(picture(card(2, x=60)), "B") > 1000


@pytest.mark.parametrize("names", [("ăș", "țâ"), ("Пр", "ав"), ("規則", "説明")], ids=range(3))
def test_a_rulebook_bears_its_name_in_any_of_these_scripts(names):
    first, second = (picture(thing("Custom_PDF", Nickname=name)) for name in names)

    assert ImageChops.difference(first, second).getbbox()  # Missing glyphs would be alike.


def test_an_attached_object_follows_its_parent():
    parent = tile("table", ChildObjects=[block("R", x=0.5, z=-0.5, scale=0.5)])

    assert quarters(parent) == ["R.", ".."]


@pytest.mark.parametrize(
    "data", [None, b"", b"<html>", ASSETS["sheet"][:90], b"v 1 2\nf 1 2 9"], ids=range(5)
)
@pytest.mark.parametrize("make", [card, tile, model])
def test_a_missing_or_damaged_asset_gives_a_grey_stand_in(make, data):
    image = draw_table(
        table(make()), lambda url: ASSETS[url] if url == "table" else data, width_px=464
    )

    assert min(pixel(image, 0, 0)) > 170


def test_a_save_with_wrong_values_anywhere_is_still_drawn():
    names = ["Bag", "Chip_10", "Die_20", "Custom_PDF", "Notecard", "3DText", "Figurine_Custom"]
    things = [card(), deck([0, 1]), tile(), model(), *(thing(name) for name in names)]
    things += [thing("HandTrigger"), thing("Custom_Board"), thing("Custom_Token")]
    wrong = [None, "x", [], {}, -1, 0, 1e8, -1e8, 1e-9, float("nan"), 10**400, [[1]], True]
    chance = random.Random(1)

    def spoil(holder):
        for key, value in holder.items():
            if chance.random() < 0.15:
                holder[key] = chance.choice(wrong)
            elif isinstance(value, dict):
                spoil(value)

    for run in range(25):
        save = table(*copy.deepcopy(things))
        for spoilt in save["ObjectStates"]:
            spoil(spoilt)
        assert draw_table(save, ASSETS.get, width_px=120, crop=run % 2 == 0).width == 120


@pytest.mark.parametrize(
    ("sample_saves", "name"),
    [
        ("ours", "harbour"),
        *(("real", name) for name in ("poker-v13.1", "black-angel-v12.2", "dungeon-divers-v13.1")),
    ],
    indirect=["sample_saves"],
)
def test_saves_from_elsewhere_show_their_pieces(sample_saves, name):
    save = json.loads((sample_saves / f"{name}.json").read_bytes())

    image = draw_table(save, lambda url: None, width_px=400)

    assert sum(image.convert("L").histogram()[150:]) > 500


def test_the_importer_negates_x_and_counts_indexes_from_either_end():
    mesh = read_obj(b"v 1 0 0\nv 0 0 -2 # note\nv 0 3 0\nvt 0.25 1\nf 1/1/1 -2//1 -1/-1\n")

    assert mesh.bounds == ((-1, 0, -2), (0, 3, 0))
    assert mesh.triangles == (((0, 0), (2, 0), (1, None)),)
    assert mesh.uvs == ((0.25, 0),)


@pytest.mark.parametrize(
    ("rotation", "face"),
    [((-90, 0, 0), (0, 0, 1)), ((0, 0, -90), (-1, 0, 0)), ((90, 70, 0), (0, 0, -1))],
)
def test_rotations_put_a_dies_faces_on_top_as_the_game_does(rotation, face):
    assert turn(rotation_matrix(*rotation), face) == pytest.approx((0, 1, 0))


def drawn(*things, table="Table_Custom"):
    return draw_table({"Table": table, "ObjectStates": list(things)}, ASSETS.get, width_px=400)


def test_an_unreadable_card_is_grey_wherever_it_lies_on_its_sheet():
    first, last = (thing("Card", CardID=n, CustomDeck=sheet("gone")) for n in (100, 105))

    assert ImageChops.difference(drawn(first), drawn(last)).getbbox() is None


@pytest.mark.parametrize(("x", "y", "shows"), [(0, 0.2, True), (55, -1, True), (0, -3, False)])
def test_a_board_that_is_flush_with_the_table_or_beside_it_is_drawn(x, y, shows):
    board = thing("Custom_Board", x, y=y, scale=0.4, CustomImage={"ImageURL": "quarters"})

    assert (INKS["R"] in {color for _, color in drawn(board).getcolors(2**20)}) == shows


def test_a_mods_own_table_far_below_neither_shows_nor_takes_the_shadows():
    cards = [thing("Card", x, CardID=100, CustomDeck=sheet()) for x in (-9, 9)]
    alone = drawn(*cards, table="Table_None")

    with_table = drawn(*cards, thing("Custom_Assetbundle", y=-42), table="Table_None")

    assert (with_table.size, with_table.tobytes()) == (alone.size, alone.tobytes())
    red, green, blue = alone.getpixel((200, 3))
    assert max(red, green, blue) - min(red, green, blue) < 20  # No felt.
