import itertools
import math
import random
from pathlib import Path

import pytest
from support import letter, open_url, pieces_in

from tts_builder.geometry.polygons import convex_parts, is_convex, signed_area, triangulate
from tts_builder.geometry.shapes import polygon_shape
from tts_builder.saves.reading import read_save, walk
from tts_builder.saves.urls import local_path, urls_in
from tts_builder.source.obj_reader import read_obj

CUBE = "\n".join(
    [f"v {x} {y} {z}" for x, y, z in itertools.product((10, 14), (0, 2), (0, 1))]
    + ["f 1 2 4 3", "f 5 7 8 6", "f 1 5 6 2", "f 3 4 8 7", "f -8 -6 -2 -4", "f 2 6 8 4"]
)
EVERY_KIND = """
layouts:
  halves:
    layers: [{rect: [0, 0, 50%, 100%], fill: "#f00"}, {rect: [50%, 0, 50%, 100%], fill: "#0f0"}]
  under:
    layers: [{rect: [0, 0, 50%, 100%], fill: "#00f"}, {rect: [50%, 0, 50%, 100%], fill: "#ff0"}]
  side: {background: "{{ paint }}"}
components:
  cards: {kind: card, face: halves, items: [A, B], tags: [my tag]}
  tile: {kind: tile, face: halves, back: under, size: [3in, 1in], places: {dot: [25.4, -5]}}
  coins: {kind: token, face: halves, supply: endless, items: [{name: Coin, count: 5}]}
  ell:
    kind: board
    face: halves
    back: under
    outline: [[0, 0], [20, 0], [20, 40], [100, 40], [100, 60], [0, 60]]
  die:
    kind: die
    face: side
    sides: [{paint: red, value: a}, {paint: lime}, {paint: blue},
      {paint: yellow}, {paint: black}, {paint: white}]
  meeples: {kind: piece, outline: hexagon, color: red, supply: bag, items: [{name: M, count: 4}]}
  tower: {kind: model, file: tower.obj, size: [2in, 2in]}
  hero: {kind: standee, face: halves}
  stock: {kind: stock, stock: "{{ id }}", items: [{id: d6}, {id: d20}, {id: chip_10}, {id: cube}]}
  rules: {kind: rulebook, file: rules.pdf}
notebook: {rules: Roll and move.}
"""


@pytest.fixture
def save(project):
    project.write("tower.obj", CUBE)
    project.write("rules.pdf", "%PDF-1.4\n")
    project.game(EVERY_KIND)
    return project.build("--dpi", 60)


def piece(save, component):
    return next(thing for thing in pieces_in(save) if thing["Memo"].startswith(f"{component}/"))


def mesh_of(thing, key="MeshURL"):
    return read_obj(local_path(thing["CustomMesh"][key]).read_bytes(), "mesh.obj")


def normal(a, b, c):
    u, v = [[p[n] - a[n] for n in range(3)] for p in (b, c)]
    return [u[n - 2] * v[n - 1] - u[n - 1] * v[n - 2] for n in range(3)]


def volume(mesh):
    triangles = ([mesh.points[corner[0]] for corner in t] for t in mesh.triangles)
    return sum(sum(map(math.prod, zip(normal(*t), t[0], strict=True))) for t in triangles) / 6


def test_each_copy_lies_ready_once_with_a_guid_of_its_own(save):
    keys = [thing["Memo"].partition("/")[0] for thing in pieces_in(save)]
    guids = [thing["GUID"] for thing, _ in walk(save)]

    assert [keys.count(name) for name in ("cards", "coins", "meeples", "stock")] == [2, 1, 4, 4]
    assert len(set(guids)) == len(guids)
    assert {"displayed": "my_tag", "normalized": "my_tag"} in save["ComponentTags"]["labels"]
    assert save["TabStates"]["0"]["body"] == "Roll and move."


def test_what_lies_in_bags_is_also_on_a_loose_object(save):
    loose = [{**thing, "ContainedObjects": []} for thing in save["ObjectStates"]]

    assert set(urls_in(loose)) == set(urls_in(save["ObjectStates"]))


def test_a_tile_is_true_to_size_and_its_snap_point_is_in_its_own_axes(save):
    tile = piece(save, "tile")
    image = open_url(tile["CustomImage"]["ImageURL"])
    scale, point = tile["Transform"]["scaleZ"], tile["AttachedSnapPoints"][0]["Position"]

    assert (2 * scale, 2 * scale * image.width / image.height) == (1, 3)
    assert (point["x"] * scale, point["z"] * scale) == pytest.approx((-1, -5 / 25.4), abs=1e-3)


def test_a_board_seen_from_the_south_is_neither_mirrored_nor_inside_out(save):
    board = piece(save, "ell")
    mesh, skin = mesh_of(board), open_url(board["CustomMesh"]["DiffuseURL"])
    seen = set()
    for triangle in mesh.triangles:
        points = [mesh.points[corner[0]] for corner in triangle]
        if abs(up := normal(*points)[1]) > 1e-6:
            for weights in itertools.permutations((0.8, 0.1, 0.1)):
                blend = list(zip(weights, triangle, strict=True))
                x, _, z = (sum(w * mesh.points[c[0]][n] for w, c in blend) for n in range(3))
                u, v = (sum(w * mesh.uvs[c[1]][n] for w, c in blend) for n in range(2))
                # The importer negates X, and rotY 180 negates X and Z.
                east, north = x, -z
                assert north < -0.39 or east < -1.17, "the arm of the L is in the west"
                color = letter(skin.getpixel((u * skin.width, (1 - v) * skin.height)))
                seen.add(("top" if up > 0 else "bottom", "east" if east > 0 else "west", color))

    assert seen == {
        ("top", "west", "R"),
        ("top", "east", "G"),
        ("bottom", "east", "B"),
        ("bottom", "west", "Y"),
    }
    assert volume(mesh) * 25.4**3 == pytest.approx(2800 * 2.5, rel=1e-3)


def test_a_concave_boards_collider_keeps_its_hollow(save):
    board = piece(save, "ell")

    assert volume(mesh_of(board, "ColliderURL")) == pytest.approx(volume(mesh_of(board)), rel=1e-3)


def test_a_dies_sides_lie_where_the_game_reads_them(save):
    die = piece(save, "die")
    image = open_url(die["CustomImage"]["ImageURL"])
    at = [(column + 0.5) * image.width / 3 for column in range(3)]

    rows = ["".join(letter(image.getpixel((x, y))) for x in at) for y in at[1:]]

    assert rows == ["GYK", "RB."]  # 2, 4, 5 and 1, 3, 6.
    assert die["RotationValues"][0] == {"Value": "a", "Rotation": {"x": -90, "y": 0, "z": 0}}
    assert die["Transform"]["scaleY"] * 0.66 * 25.4 == pytest.approx(16, abs=0.01)


def test_a_dies_one_and_six_are_upside_down_as_in_the_games_template(project):
    project.game(
        EVERY_KIND.split("components")[0]
        + """components:
  die: {kind: die, face: halves, sides: [{n: 1}, {n: 2}, {n: 3}, {n: 4}, {n: 5}, {n: 6}]}
"""
    )
    image = open_url(piece(project.build("--dpi", 60), "die")["CustomImage"]["ImageURL"])
    side = image.width / 3

    lefts = [
        [image.getpixel(((x + 0.25) * side, (y + 0.5) * side)) for x in range(3)] for y in (1, 2)
    ]

    assert ["".join(map(letter, row)) for row in lefts] == ["RRR", "GRG"]


def test_a_users_model_is_centred_scaled_and_triangulated(save):
    mesh = mesh_of(piece(save, "tower"))

    assert mesh.bounds() == [(-1, 1), (-0.5, 0.5), (-0.25, 0.25)]
    assert len(mesh.triangles) == 12


def test_a_standee_stands_on_its_base(save):
    mesh = mesh_of(piece(save, "hero"))

    sizes = [(high - low) * 25.4 for low, high in mesh.bounds()]
    assert sizes == pytest.approx([30, 48, 30], abs=0.01)
    assert sum(mesh.bounds()[1]) == pytest.approx(0, abs=1e-4)
    assert volume(mesh) * 25.4**3 == pytest.approx(30 * 45 * 2 + math.pi * 225 * 3, rel=0.01)


def test_too_many_loose_pieces_go_into_a_bag(project):
    project.game("components: {a: {kind: piece, size: [50, 50], items: [{name: A, count: 2000}]}}")

    bag = project.build()["ObjectStates"][0]

    assert (bag["Name"], len(bag["ContainedObjects"])) == ("Bag", 2000)


@pytest.mark.parametrize("seed", range(20))
def test_any_polygon_is_cut_into_parts_that_cover_it(seed):
    chance = random.Random(seed)
    turns = [math.tau * n / 14 for n in range(14)]
    star = [(r * math.cos(a), r * math.sin(a)) for a in turns for r in [chance.uniform(5, 50)]]
    points = polygon_shape(tuple(star[:: chance.choice([1, -1])]), 1).points

    for parts in (triangulate(points), convex_parts(points)):
        assert all(signed_area(part) > 0 and is_convex(part) for part in parts)
        assert sum(map(signed_area, parts)) == pytest.approx(signed_area(points))


CONFIRMED_KEYS = Path(__file__).parents[1] / "samples" / "save_keys.txt"


def typed_keys(data, path=()):
    for key, value in data.items():
        if key not in ("ObjectStates", "ContainedObjects", "States", "ChildObjects"):
            here = (*path, "#" if key.isdigit() else key)
            yield here, "number" if type(value) in (int, float) else type(value).__name__
            for inner in value if isinstance(value, list) else [value]:
                yield from typed_keys(inner, here) if isinstance(inner, dict) else ()


def keys_by_kind(saves):
    """Return lines such as "Card Transform.posX number"."""
    things = (thing for save in saves for thing in (save, *(thing for thing, _ in walk(save))))
    return {
        f"{thing.get('Name', 'save')} {'.'.join(path)} {kind}"
        for thing in things
        for path, kind in typed_keys(thing)
    }


def confirmed_keys():
    return set(CONFIRMED_KEYS.read_text("utf-8").splitlines())


def test_every_key_that_we_write_is_a_confirmed_one(save, ruinous_save):
    assert keys_by_kind([save, read_save(ruinous_save)]) - confirmed_keys() == set()


def test_every_confirmed_key_is_one_that_the_game_writes(shared):
    known = keys_by_kind(map(read_save, (shared / "tts" / "saves").glob("*.json")))
    # Any object may have these, by the docs. The samples have them on some kinds, or on none.
    common = ("Memo", "Tags", "AttachedSnapPoints", "DragSelectable", "GMNotes")
    common += ("RotationValues", "Hands", "HideWhenFaceDown")
    anywhere = {line.partition(" ")[2] for line in known} | {"Memo str", "Tags list"}

    for line in confirmed_keys() - known - {"save SnapPoints.Tags list"}:  # That is documented.
        key = line.partition(" ")[2]
        assert key.startswith(common) and key in anywhere, line


def test_a_face_down_piece_keeps_its_name_secret_if_its_back_does(project):
    project.game("""
        layouts:
          named: {layers: [{text: "{{ name }}"}]}
          cover: {background: navy}
        components:
          traps: {kind: tile, face: named, back: cover, items: [Pit]}
          loot: {kind: tile, face: named, back: cover, items: [Gold]}
          coins: {kind: token, face: named, back: cover, items: [{name: Coin, count: 2}]}
          plain: {kind: tile, face: named, items: [Road, Wall]}
          signs: {kind: tile, face: named, back: named, items: [North, South]}
          open: {kind: tile, face: named, back: cover, hide_when_face_down: false, items: [Map]}
          shy: {kind: piece, hide_when_face_down: true}
    """)

    pieces = pieces_in(project.build("--dpi", 20))

    assert {one["Nickname"] for one in pieces if one["HideWhenFaceDown"]} == {"Pit", "Gold", "Shy"}
