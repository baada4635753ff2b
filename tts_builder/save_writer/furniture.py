"""Zones, lettering, the sky, and a table of the game's own size."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from tts_builder.diagnostics import InputError, quoted, suggest
from tts_builder.geometry.shapes import regular_shape
from tts_builder.model.base import InvalidValueError
from tts_builder.model.bodies import position, units_per_mm
from tts_builder.model.colors import known_colors, parse_color
from tts_builder.model.furniture import Fixture, LetteringSpec, ZoneSpec
from tts_builder.model.game import Game, Seat
from tts_builder.model.game_file import GameFile
from tts_builder.save_writer import meshes, objects
from tts_builder.save_writer.assets import Blob, whole_texture
from tts_builder.save_writer.envelope import PLAIN_SURFACE, SEAT_COLORS, rgb
from tts_builder.save_writer.guids import Guids
from tts_builder.save_writer.pieces import model_object
from tts_builder.save_writer.save import guids_in
from tts_builder.saves.pins import Pins
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.stamp import BOX_TAG, PRELOAD_TAG, STAMP_TAG
from tts_builder.saves.text import literal, safe_tag
from tts_builder.saves.units import TABLE_DEPTH, TABLE_TOP, TABLE_WIDTH
from tts_builder.setup.spots import Pose, seat_pose
from tts_builder.source.files import ProjectFiles
from tts_builder.templating import render

SKIES = ("cathedral", "downtown", "field", "forest", "museum", "regal", "sunset", "tunnel")
_GAME_MASTER = "Black"
_SUNK = 0.1  # A zone starts below the surface, so that it holds the centre of the flattest piece.
_SLAB_THICKNESS, _SLAB_SIDE_PX, _SLAB_MATERIAL = 1.5, 2816, 3
_STOWED_REACH = 33  # How far from the middle the master box and preloaders lie.
FixtureT = TypeVar("FixtureT", bound=Fixture)


def furnish(save: SaveObject, spec: GameFile, game: Game, files: ProjectFiles) -> None:
    """Add to `save` what the game file declares beside its pieces."""
    things: dict[str, SaveObject] = {}
    for memo, name, zone, seat in _each("zone", spec.zones, game):
        with files.report.catching():
            things[memo] = _zone(zone, seat, game) | _own_keys(name, zone, seat)
    for memo, name, lettering, seat in _each("text", spec.texts, game):
        with files.report.catching():
            thing = _lettering(lettering, seat, game, spec)
            things[memo] = thing | _own_keys(name, lettering, seat)
    if spec.table.size and not game.table.is_stock:
        things[objects.SLAB_MEMO] = _replace_table(save, game)
    if spec.table.sky:
        _set_sky(save, spec, files)
    if things:
        guids = Guids(Pins(), guids_in(save))
        named = (t | {"GUID": guids.for_name(memo), "Memo": memo} for memo, t in things.items())
        save["ObjectStates"] = [*save["ObjectStates"], *named]


def _each(
    kind: str, fixtures: Mapping[str, FixtureT], game: Game
) -> Iterator[tuple[str, str, FixtureT, Seat | None]]:
    for name, fixture in fixtures.items():
        for seat in game.table.seats if fixture.per else (None,):
            yield f"{kind}:{name}{f':{seat.color}' if seat else ''}", name, fixture, seat


def _own_keys(name: str, fixture: Fixture, seat: Seat | None) -> SaveObject:
    keys = {"Nickname": literal(name), "GMNotes": seat.color if seat else "", "Locked": True}
    return keys | {script.key: script for script in fixture.scripts}


def _placed(
    thing: SaveObject, fixture: Fixture, seat: Seat | None, game: Game, y: float, **turn: float
) -> SaveObject:
    pose = (seat_pose(seat) if seat else Pose()).carrying(Pose(*fixture.position, fixture.angle))
    x, z = position(game.table, pose.x, pose.y)
    return objects.moved(thing, x, y, z, rotY=round(pose.angle % 360, 3), **turn)


def _zone(zone: ZoneSpec, seat: Seat | None, game: Game) -> SaveObject:
    width, depth, height = (mm * units_per_mm(game.table) for mm in (*zone.size, zone.height))
    keys: SaveObject = {"ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0, "a": 0.51}}
    if zone.kind == "hidden":
        viewer = _viewer(zone, seat, game)
        color = rgb(SEAT_COLORS.get(viewer, (0.25, 0.25, 0.25)))
        keys = {"ColorDiffuse": color | {"a": 0.75}, "FogColor": viewer}
        keys |= {"FogHidePointers": False, "FogReverseHiding": False, "FogSeethrough": True}
    thing = objects.new_object(
        "FogOfWarTrigger" if zone.kind == "hidden" else "ScriptingTrigger",
        scale=(width, height + _SUNK, depth),
        tags=[tag for tag in map(safe_tag, zone.tags) if tag],
        **keys,
    )
    return _placed(thing, zone, seat, game, TABLE_TOP + (height - _SUNK) / 2)


def _viewer(zone: ZoneSpec, seat: Seat | None, game: Game) -> str:
    viewers = {one.color: one.color for one in game.table.seats} | {_GAME_MASTER: _GAME_MASTER}
    viewers |= {"owner": seat.color} if seat else {}
    named = zone.seen_by or ("owner" if seat else _GAME_MASTER)
    if named not in viewers:
        remedy = 'add "per: seat"' if named == "owner" else suggest(named, viewers)
        raise InputError(f"there is no seat {quoted(named)} here", zone.at("seen_by"), remedy)
    return viewers[named]


def _lettering(
    lettering: LetteringSpec, seat: Seat | None, game: Game, spec: GameFile
) -> SaveObject:
    fields = {"words": game.words, **({"seat": seat.color} if seat else {})}
    text = render(lettering.text, fields, lettering.at("text"))
    try:
        with known_colors(spec.colors):
            color = parse_color(render(lettering.color, fields, lettering.at("color")))
    except InvalidValueError as error:
        raise InputError(str(error), lettering.at("color"), error.help) from None
    levels = objects.tint((*color[:3], 255))
    written = {"Text": literal(text), "colorstate": levels, "fontSize": lettering.font_size}
    thing = objects.new_object("3DText", Text=written)
    return _placed(thing, lettering, seat, game, TABLE_TOP + 0.01, rotX=90.0)


def _set_sky(save: SaveObject, spec: GameFile, files: ProjectFiles) -> None:
    sky, span = spec.table.sky, spec.table.at("sky")
    if sky.lower() in SKIES:
        save["Sky"] = f"Sky_{sky.capitalize()}"
        save.pop("SkyURL", None)
    elif "." not in sky:
        remedy = f"{suggest(sky.lower(), SKIES)} (or name a PNG or JPEG file)"
        raise InputError(f"TTS has no sky {quoted(sky)}", span, remedy)
    elif (data := files.read(files.find(sky, span), span)).startswith((b"\x89PNG", b"\xff\xd8")):
        save["SkyURL"] = Blob(data, ".png" if data.startswith(b"\x89") else ".jpg")
    else:
        raise InputError(f"{quoted(sky)} is not a PNG or JPEG", span, "convert it to one of those")


def _replace_table(save: SaveObject, game: Game) -> SaveObject:
    """The game's tables have one size each. For any other, a locked model takes their place."""
    table, scale = game.table, units_per_mm(game.table)
    width, depth = table.width_mm * scale, table.height_mm * scale
    shape = regular_shape("rectangle", table.width_mm, table.height_mm, _SLAB_THICKNESS / scale)
    across, down = (max(round(_SLAB_SIDE_PX * n / max(width, depth)), 1) for n in (width, depth))
    texture = whole_texture(table.surface, (across, down)) if table.surface else PLAIN_SURFACE
    mesh = Blob(meshes.slab_mesh(shape, meshes.Skin((0, 0, 1, 1), None, (0, 0)), scale), ".obj")
    save["Table"] = "Table_None"
    save.pop("TableURL", None)
    if width > TABLE_WIDTH or depth > TABLE_DEPTH:
        save["PlayArea"] = 1.0
    squeeze = min(min(width, depth) / 2 / _STOWED_REACH, 1)
    for thing in save["ObjectStates"]:
        if not {BOX_TAG, PRELOAD_TAG, STAMP_TAG}.isdisjoint(thing.get("Tags") or ()):
            place = thing["Transform"]
            thing["Transform"] = place | {k: round(place[k] * squeeze, 4) for k in ("posX", "posZ")}
    slab = model_object(mesh, texture, "", objects.WHITE, _SLAB_MATERIAL)
    fixed = {
        "Locked": True,
        "Tooltip": False,
        "DragSelectable": False,
        "LuaScript": objects.SLAB_SCRIPT,
    }
    return objects.moved(slab, 0, TABLE_TOP - _SLAB_THICKNESS / 2, 0) | fixed
