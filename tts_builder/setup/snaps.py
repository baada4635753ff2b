"""Snap points, which places yield whether or not the game has a setup."""

from typing import Any, NamedTuple

from tts_builder.diagnostics import Report, quoted, suggest
from tts_builder.model.bodies import position, rotation_y
from tts_builder.model.game import Game, Item
from tts_builder.model.places import Place
from tts_builder.saves.text import safe_tag
from tts_builder.saves.units import TABLE_TOP
from tts_builder.setup.atlas import Site, item_sites, table_sites
from tts_builder.setup.spots import Pose
from tts_builder.setup.tags import tags_in_use


def table_snap_points(game: Game) -> list[dict[str, Any]]:
    """Return the save's `SnapPoints`."""
    faults, points = Report(), []
    sites = table_sites(game, faults)
    faults.stop_if_errors()
    for site in sites:
        forms = [other for other in sites if (other.name, other.seat) == (site.name, site.seat)]
        for spot in _steady_spots(*forms):
            x, z = position(game.table, spot.x, spot.y)
            point: dict[str, Any] = {
                "Position": {"x": x, "y": TABLE_TOP, "z": z},
                "Rotation": {"x": 0.0, "y": rotation_y(spot.angle), "z": 0.0},
            }
            if site.place.snap_tags:
                point["Tags"] = _tags(site.place)
            if point not in points:
                points.append(point)
    return points


class SnapSpot(NamedTuple):
    x_mm: float  # From the centre of the upright piece.
    y_mm: float
    angle: float
    tags: list[str]


def piece_snap_spots(game: Game, item: Item) -> list[SnapSpot]:
    faults = Report()
    sites = item_sites(game, item, faults)
    faults.stop_if_errors()
    return [
        SnapSpot(spot.x, spot.y, spot.angle, _tags(site.place))
        for site in sites
        for spot in _steady_spots(site)
    ]


def script_tags(game: Game) -> list[str]:
    """Return the tags that the script and the snap points use, for `ComponentTags`."""
    snapping = [tag for place in game.all_places() for tag in _tags(place)]
    return list(dict.fromkeys([*(tags_in_use(game) if game.setup else ()), *snapping]))


def _tags(place: Place) -> list[str]:
    return list(filter(None, map(safe_tag, place.snap_tags)))


def _steady_spots(*sites: Site) -> list[Pose]:
    """Return the spots that no player count or option moves. Some may leave some unused."""
    place = sites[0].place
    if not sites[0].is_seen or not (place.kind == "stack" if place.snap is None else place.snap):
        return []
    forms = [
        {(spot.x, spot.y, spot.angle): spot for spot in site.on_table(players)}
        for site in sites
        for players in site.spots
    ]
    largest = max(forms, key=len)
    if all(form.keys() <= largest.keys() for form in forms):
        return list(largest.values())
    return [spot for key, spot in largest.items() if all(key in form for form in forms)]


def warn_of_unknown_snap_tags(game: Game, report: Report) -> None:
    known = {safe_tag(tag).lower() for item in game.items() for tag in item.tags}
    for place in game.all_places():
        for tag in (tag for tag in place.snap_tags if safe_tag(tag).lower() not in known):
            report.warning(
                f"no piece has the tag {quoted(tag)}, so none snaps here by it",
                place.at("snap_tags"),
                suggest(tag, known, f'add "tags: [{tag}]" to a component'),
            )
