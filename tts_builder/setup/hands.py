"""Where the seats' hand zones stand. Each place of `kind: hand` is a zone behind the first."""

import itertools
import math
from collections.abc import Iterator, Sequence

from tts_builder.diagnostics import Report, quoted
from tts_builder.model.bodies import position
from tts_builder.model.game import Game, Seat
from tts_builder.saves.units import HAND_BEYOND_EDGE, HAND_SIZE
from tts_builder.setup.atlas import Site
from tts_builder.setup.spots import Pose, seat_pose

_GAP = 0.5  # Between one zone and the one behind it.


def further_hands(sites: Sequence[Site]) -> Iterator[tuple[Seat, Site]]:
    for site in sites:
        if site.seat and site.place.kind == "hand" and site.name != "hand" and site.spots:
            yield site.seat, site


def hand_zone_at(game: Game, seat: Seat, site: Site | None) -> dict[str, float]:
    """Return x and z of a seat's first hand, or of a further one, whose `at` shifts it."""
    # A table of another size has no frame.
    shift, beyond = Pose(), HAND_BEYOND_EDGE if game.table.is_stock else HAND_SIZE[2] / 2 + _GAP
    if site:
        names = [n for n, place in game.places.items() if place.kind == "hand" and n != "hand"]
        shift = next(iter(site.spots.values()))[0]
        beyond += (names.index(site.name) + 1) * (HAND_SIZE[2] + _GAP)
    edge = seat_pose(seat).carrying(shift) if site else seat_pose(seat)
    (x, z), inwards = position(game.table, edge.x, edge.y), math.radians(seat.angle)
    return {"x": x - beyond * math.sin(inwards), "z": z - beyond * math.cos(inwards)}


def check_hands(game: Game, sites: Sequence[Site], report: Report) -> None:
    further = list(further_hands(sites))
    for _, site in further:
        if [len(spots) for _, spots in site.variants()] != [1] or site.when:
            report.error(
                "a hand is one zone that never moves", site.place.at(), 'give it only "at"'
            )
            return
    zones = [*((seat, None) for seat in game.table.seats), *further]
    for earlier, (seat, later) in itertools.combinations(zones, 2):
        if later and _overlap(game, earlier, (seat, later)):
            report.error(
                f"the hand {quoted(later.name)} overlaps another hand",
                later.place.at("at"),
                'without "at", it stands behind the seat\'s first hand',
            )
            return


def _overlap(game: Game, *zones: tuple[Seat, Site | None]) -> bool:
    (a, b), reach = (hand_zone_at(game, *zone) for zone in zones), {"x": 0.0, "z": 0.0}
    for seat, _ in zones:
        cos, sin = (abs(turn(math.radians(seat.angle))) for turn in (math.cos, math.sin))
        reach["x"] += (HAND_SIZE[0] * cos + HAND_SIZE[2] * sin) / 2
        reach["z"] += (HAND_SIZE[0] * sin + HAND_SIZE[2] * cos) / 2
    return all(abs(a[axis] - b[axis]) < reach[axis] - 0.01 for axis in "xz")
