"""Naming the place and the seat of each object, from where it really lies."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tts_builder.saves.stamp import StampPlace
from tts_builder.simulator.pieces import UPRIGHT, TableObject

_ON_THE_SPOT = 0.04
_CELL = 4.0
_WIDEST_FILED = 8.0
_MAX_REMEMBERED = 4096
_RANK, _BOTTOM = attrgetter("rank"), attrgetter("bottom")


class _Spot(NamedTuple):
    place: str
    number: int
    seat: str | None
    x: float
    z: float
    reach: float
    area: Sequence[float]
    turn: float

    def is_in_area(self, x: float, z: float) -> bool:
        if not self.area:
            return True
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        across, deep = (
            (x - self.x) * cos - (z - self.z) * sin,
            (x - self.x) * sin + (z - self.z) * cos,
        )
        return max(abs(across) - self.area[0] / 2, abs(deep) - self.area[1] / 2) <= _ON_THE_SPOT


_Cell = tuple[int, int] | None  # None holds the spots that reach too far to be filed.
_Filed = list[tuple[_Cell, _Spot]]
_Hosted = tuple[_Spot, TableObject | None]  # With the piece that it is on.


class _Match(NamedTuple):
    rank: tuple[bool, bool, float, float]
    spot: _Spot
    host: TableObject | None


def _matches(near: Iterable[_Hosted], x: float, z: float) -> Iterator[_Match]:
    """An exact spot beats a spread, and a spot on a piece beats one on the table.

    Of areas that lie within one another, the smallest wins.
    """
    for spot, host in near:
        distance = math.hypot(spot.x - x, spot.z - z)
        if distance <= spot.reach and spot.is_in_area(x, z):
            is_exact = distance <= _ON_THE_SPOT
            size = math.prod(spot.area) if spot.area else 0
            rank = (not is_exact, host is None, size, 0 if is_exact else distance / spot.reach)
            yield _Match(rank, spot, host)


def _filed(spots: Iterable[_Spot]) -> _Filed:
    def cells(centre: float, reach: float) -> range:
        return range(int((centre - reach) // _CELL), int((centre + reach) // _CELL) + 1)

    filed: _Filed = []
    for spot in spots:
        if spot.reach > _WIDEST_FILED:
            filed.append((None, spot))
        else:
            near = itertools.product(cells(spot.x, spot.reach), cells(spot.z, spot.reach))
            filed += [(cell, spot) for cell in near]
    return filed


def _spots(place: StampPlace) -> Iterator[_Spot]:
    reach, area = place.get("reach", 0) + _ON_THE_SPOT, place.get("area", ())
    for number, (x, z, *turn) in enumerate(place["spots"]):
        yield _Spot(place["name"], number, place.get("seat"), x, z, reach, area, sum(turn))


def _beneath(body: TableObject) -> Iterator[TableObject]:
    lower = body.support
    while lower and lower.bottom < body.bottom:
        yield lower
        body, lower = lower, lower.support


class PlaceFinder:
    """The stamp's places for one set of players and options."""

    def __init__(
        self, places: Sequence[StampPlace], players: Sequence[str], options: Mapping[str, str]
    ) -> None:
        count = len(players)
        places = [
            p for p in places if any(w.items() <= options.items() for w in p.get("options", [{}]))
        ]
        used = [place for place in places if not count or count in place.get("players", [count])]
        used.sort(key=lambda place: place.get("seat") not in (None, *players))
        self._fixed: dict[_Cell, list[_Hosted]] = defaultdict(list)
        self._carried: dict[str, list[_Spot]] = defaultdict(list)
        # From one run to the next, most pieces lie where some did before.
        self._fixed_at = lru_cache(_MAX_REMEMBERED)(self._match_fixed)
        self._spots_on = lru_cache(_MAX_REMEMBERED)(self._file_carried)
        for place in used:
            if "on" in place:
                self._carried[place["on"]] += _spots(place)
                continue
            for cell, spot in _filed(_spots(place)):
                self._fixed[cell].append((spot, None))
        self._carriers = {key.partition("/")[0] for key in self._carried}

    def assign(self, bodies: Sequence[TableObject]) -> None:
        lying = sorted([body for body in bodies if not body.hand], key=_BOTTOM)
        carried: dict[_Cell, list[_Hosted]] = defaultdict(list)
        for host in lying:
            if host.pieces and (piece := host.pieces[-1]).component in self._carriers:
                filed = self._spots_on(
                    piece.component, piece.id, host.x, host.z, host.pose.rotation[1]
                )
                for cell, spot in filed:
                    carried[cell].append((spot, host))
        hosts: dict[TableObject, TableObject | None] = {}
        for body in lying:
            cell, matches = self._fixed_at(body.x, body.z)
            if cell in carried or None in carried:
                found = _matches(carried.get(cell, []) + carried.get(None, []), body.x, body.z)
                on_pieces = [one for one in found if _can_lie_on(body, one.host)]
                matches = sorted(matches + on_pieces, key=_RANK)
            hosts[body] = body.support
            if matches:
                _, spot, carrier = _best(body, matches)
                body.place, body.spot, body.seat = spot.place, spot.number, spot.seat
                body.is_spread = spot.reach > _ON_THE_SPOT
                hosts[body] = carrier or body.support
            elif body.support:
                body.place, body.spot = body.support.place, body.support.spot
        for body in lying:
            carrier, steps = hosts[body], 0
            while carrier and not body.seat and steps < len(lying):
                body.seat, carrier, steps = carrier.seat, hosts.get(carrier), steps + 1

    def _match_fixed(self, x: float, z: float) -> tuple[_Cell, list[_Match]]:
        cell = (int(x // _CELL), int(z // _CELL))
        near = self._fixed.get(cell, []) + self._fixed.get(None, [])
        return cell, sorted(_matches(near, x, z), key=_RANK)

    def _file_carried(self, component: str, id: str, x: float, z: float, turn: float) -> _Filed:
        own = self._carried.get(component, []) + self._carried.get(f"{component}/{id}", [])
        angle = math.radians(turn - UPRIGHT)
        cos, sin = math.cos(angle), math.sin(angle)
        return _filed(
            spot._replace(x=x + spot.x * cos + spot.z * sin, z=z - spot.x * sin + spot.z * cos)
            for spot in own
        )


def _can_lie_on(body: TableObject, host: TableObject | None) -> bool:
    return host is not body and not (host and host.support and body in _beneath(host))


def _best(body: TableObject, ranked: list[_Match]) -> _Match:
    if len(ranked) == 1 or not body.support:
        return ranked[0]
    # Where two places have the same spot, one that another component has taken comes last.
    own = body.pieces[0].component if body.pieces else None
    taken = {b.place for b in _beneath(body) if b.pieces and b.pieces[0].component != own}
    return next((match for match in ranked if match.spot.place not in taken), ranked[0])
