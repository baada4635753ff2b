"""Zones, lettering, the sky and the table's size."""

import pytest

from tts_builder.saves.urls import local_path
from tts_builder.simulator.session import Session

CUBES = "players: 2\ncomponents: {cubes: {kind: piece, count: 3}}\n"


def named(save, kind):
    return [thing for thing in save["ObjectStates"] if thing["Name"] == kind]


def test_a_zone_sees_what_setup_puts_into_it_and_outlasts_reset(project):
    project.write("zone.lua", "function held() return #self.getObjects() end")
    project.game(
        CUBES + "places: {pool: {at: [254, -127], row: 3, step: 40}}\n"
        "zones: {left: {at: [234, -127], size: [70, 30], script: zone.lua}}\n"
        "setup: {steps: [{take: 3, from: cubes, to: pool}]}"
    )
    (zone,) = named(project.build(), "ScriptingTrigger")
    session, ask = Session(project.save_path, players=2), f'getObjectFromGUID("{zone["GUID"]}")'

    session.setup()
    held = session.run(f'return {ask}.call("held")')
    session.call("reset")
    session.settle()

    assert (held, session.run(f'return {ask}.call("held")'), zone["Nickname"]) == (2, 0, "left")


def test_each_seat_gets_a_hidden_zone_and_a_text_that_faces_it(project):
    project.write("lang/de.yaml", "words: {area: Bereich}")
    project.game(
        CUBES + "words: {area: Area}\n"
        "zones: {screen: {kind: hidden, per: seat, at: [0, -254], size: [254, 127]}}\n"
        'texts: {label: {text: "{{ words.area }} [b]", per: seat, color: red}}'
    )

    save = project.build("--lang", "de")

    zones = [(z["FogColor"], z["Transform"]) for z in named(save, "FogOfWarTrigger")]
    assert [(seat, at["posZ"], at["scaleX"], at["scaleZ"]) for seat, at in zones] == [
        ("White", -16, 10, 5),
        ("Red", 16, 10, 5),
    ]
    texts = named(save, "3DText")
    assert [(t["Transform"]["rotX"], t["Transform"]["rotY"]) for t in texts] == [(90, 0), (90, 180)]
    assert texts[0]["Text"]["Text"] == "Bereich [\u200bb]"
    assert texts[0]["Text"]["colorstate"] == {"r": 1, "g": 0, "b": 0}


def test_a_table_of_another_size_is_a_slab_with_the_seats_round_it(project):
    sky = project.image("sky.png", "B")
    project.game(CUBES + "table: {size: [1016, 508], sky: sky.png}")

    save = project.build()

    (slab,) = (thing for thing in save["ObjectStates"] if thing.get("Memo") == "table")
    lines = local_path(slab["CustomMesh"]["MeshURL"]).read_text().splitlines()
    points = [[float(n) for n in line.split()[1:]] for line in lines if line.startswith("v ")]
    right, top, near = map(max, zip(*points, strict=True))
    assert (save["Table"], slab["Locked"], right, near) == ("Table_None", True, 20, 10)
    assert slab["Transform"]["posY"] + top == pytest.approx(0.96)
    assert all(10 < abs(hand["Transform"]["posZ"]) < 15 for hand in named(save, "HandTrigger"))
    assert local_path(save["SkyURL"]).read_bytes() == sky.read_bytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("table: {sky: forrest}", 'did you mean "forest"?'),
        ("table: {sky: game.yaml}", "not a PNG or JPEG"),
        ("table: {size: [14, 9]}", "from 381 to 5,080 mm"),
        ("zones: {a: {size: [9, 9], seen_by: Red}}", "only a hidden zone"),
        ("zones: {a: {size: [9, 9], kind: hidden, seen_by: owner}}", 'add "per: seat"'),
        ("zones: {a: {size: [9, 9], script: gone.lua}}", 'no file "gone.lua"'),
        ("texts: {a: {text: Hi, color: blurple}}", "blurple"),
    ],
)
def test_a_slip_is_named_with_its_line(project, text, message):
    project.game(CUBES + text)

    told = project.errors()

    assert message in told and "game.yaml:5" in told
