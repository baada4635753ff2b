"""What the other tests would not notice if it broke."""

import copy
import math
from typing import get_args

import pytest
from support import card_image, letter, pieces_in

from tts_builder.building.integrity import BrokenSaveError, verify
from tts_builder.model.game_file import SeatColor
from tts_builder.saves.reading import hand_zones, walk
from tts_builder.saves.urls import local_path, urls_in

CARD = """
layouts: {card: {layers: [{image: "{{ art }}", fit: stretch}, {text: "{{ name }}", size: 40}]}}
components: {cards: {face: card, items: [{name: I, art: a.png, count: 2}]}}
"""


def face(project, *arguments):
    return card_image(pieces_in(project.build("--dpi", 30, *arguments))[0])


def test_a_change_of_style_is_noticed(project):
    project.image("a.png", ".")
    colours = []
    for colour in ("red", "blue"):
        project.game(CARD + f"styles: {{default: {{color: {colour}}}}}")
        colours.append({letter(pixel) for _, pixel in face(project, "--png").getcolors()})

    assert ["R" in colours[0], "B" in colours[1], "R" in colours[1]] == [True, True, False]


def test_a_new_file_that_takes_the_place_of_an_inherited_one_is_noticed(project):
    project.write("../base/game.yaml", "format: 1\nname: Base" + CARD)
    project.image("../base/a.png", "R")
    project.game("extends: ../base")
    assert letter(face(project).getpixel((60, 90))) == "R"

    project.image("a.png", "G")

    assert letter(face(project).getpixel((60, 90))) == "G"


def test_art_that_arrives_after_a_draft_reaches_every_sheet(project):
    project.game("""
        layouts:
          frame: {layers: [{image: a.png, fit: stretch}]}
        components: {a: {face: frame}, b: {face: frame, items: [A, B]}}
    """)
    project.build("--dpi", 30, "--draft")

    project.image("a.png", "G")

    cards = pieces_in(project.build("--dpi", 30, "--draft"))
    assert [letter(card_image(card).getpixel((60, 90))) for card in cards] == ["G"] * 3


def test_a_linked_folder_does_not_lead_out_of_the_project(project):
    project.image("../private/a.png", "R")
    (project.folder / "art").symlink_to(project.folder.parent / "private", target_is_directory=True)
    project.game(CARD.replace("a.png", "art/a.png"))

    assert "lies outside the game's folder" in project.errors()


def test_guids_stay_unique_where_their_hashes_collide(project):
    items = [{"id": f"cube_{n}", "count": 5000} for n in range(3)]
    project.game(f"components: {{cubes: {{kind: stock, stock: cube, items: {items}}}}}")

    guids = [thing["GUID"] for thing, _ in walk(project.build())]

    assert len(set(guids)) == len(guids) > 15_000


@pytest.mark.parametrize("players", [1, 2, 4, 7, 10])
def test_hand_zones_lie_clockwise_beyond_the_edge_and_face_the_table(project, players):
    project.game(f"players: {players}\ncomponents: {{cube: {{kind: piece}}}}")

    zones = hand_zones(project.build())

    order = get_args(SeatColor)[:players]
    bearings = [math.atan2(zones[seat]["posX"], zones[seat]["posZ"]) for seat in order]
    turned = [(bearing - bearings[0]) % math.tau for bearing in bearings]
    assert turned == sorted(set(turned))
    for zone in zones.values():
        facing = math.radians(zone["rotY"])
        x, z = zone["posX"] + 9 * math.sin(facing), zone["posZ"] + 9 * math.cos(facing)
        assert abs(zone["posX"]) > 44 or abs(zone["posZ"]) > 26
        assert abs(x) < 44
        assert abs(z) < 26


@pytest.mark.parametrize(
    "damage",
    [
        lambda save: save.update(TableURL="file:///nowhere.jpg"),
        lambda save: pieces_in(save)[0].update(CardID=199),
        lambda save: pieces_in(save)[0].update(CardID=900),
        lambda save: pieces_in(save)[0].update(GUID=pieces_in(save)[1]["GUID"]),
    ],
)
def test_the_builds_last_look_refuses_a_broken_save(project, damage):
    project.image("a.png", "R")
    project.game(CARD)
    save = project.build("--dpi", 30)
    files = {url: local_path(url) for url in urls_in(save)}
    verify(save, files, None)

    damage(broken := copy.deepcopy(save))

    with pytest.raises(BrokenSaveError):
        verify(broken, files, None)
