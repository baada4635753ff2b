"""How often each piece came into play, and where, over many setups."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tts_builder.simulator.table import Table

_Item = tuple[str, str]
# At a place: by a seat's colour for what players have, and else by the number of the spot.
_Placed = tuple[_Item, str, str | int | None]
SURPRISING = 0.001


def chance_if_even(counts: Collection[int]) -> float:
    """Return how likely a fair draw is to give counts at least this uneven (Pearson's test)."""
    expected = sum(counts) / len(counts)
    if len(counts) < 2 or not expected:
        return 1.0
    half = sum((count - expected) ** 2 for count in counts) / expected / 2
    if not half:
        return 1.0
    # The chi-squared tail, which is a finite sum for whole degrees of freedom.
    degrees = len(counts) - 1
    powers = [step + degrees % 2 / 2 for step in range(degrees // 2)]
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(sum(terms) + (math.erfc(math.sqrt(half)) if degrees % 2 else 0), 1.0)


class Draw(NamedTuple):
    """All that counts of one run."""

    first_player: str | None
    pieces: set[_Placed]


def draw_of(table: Table) -> Draw:
    pieces = {
        (
            (piece.component, piece.id),
            "hand" if piece.body.hand else piece.body.place or "table",
            piece.body.seat or piece.body.spot,
        )
        for piece in table.in_play
    }
    return Draw(table.first_player, pieces)


class Tally:
    """Counts of runs. A piece that lies somewhere twice in one run counts once."""

    def __init__(self, first: Table) -> None:
        self.runs = 0
        self.first_players: Counter[str] = Counter()
        self.in_play: Counter[_Item] = Counter()
        self.places: Counter[tuple[_Item, str]] = Counter()
        self.spots: Counter[_Placed] = Counter()
        self._spots_of: dict[str, int] = {}
        self._note_what_can_happen(first)

    def add(self, draw: Draw) -> None:
        first_player, found = draw
        self.runs += 1
        self.first_players.update([first_player] if first_player else [])
        self.spots.update(found)
        self.places.update({(item, place) for item, place, _ in found})
        self.in_play.update(sorted({item for item, _, _ in found}))

    def _note_what_can_happen(self, table: Table) -> None:
        self.first_players.update(dict.fromkeys(table.players, 0))
        if setup := table.file.setup:
            for name, component in setup["components"].items():
                items = () if component["endless"] else component["items"]
                self.in_play.update({(name, item): 0 for item in items})
            for place in setup["places"]:
                if len(table.players) in place.get("players", [len(table.players)]):
                    self._spots_of[place["name"]] = len(place["spots"])

    def rows(self) -> Iterator[tuple[str, str, str]]:
        """Yield for each item its name, its share of the runs, and its share at each place."""
        places: dict[_Item, list[str]] = defaultdict(list)
        for (item, place), count in sorted(self.places.items()):
            places[item].append(f"{place} {self.share(count)}{self._spread(item, place)}")
        for item, count in self.in_play.items():
            yield "/".join(item), self.share(count), ", ".join(places[item])

    def _spread(self, item: _Item, place: str) -> str:
        noun, counts = "seats", [self.spots[item, place, seat] for seat in self.first_players]
        if not any(counts):
            spots = range(self._spots_of.get(place, 0))
            noun, counts = "spots", [self.spots[item, place, spot] for spot in spots]
        if len(counts) < 2 or set(counts) <= {0, self.runs}:
            return ""
        used = [count for count in counts if count]
        span = " to ".join(dict.fromkeys((self.share(min(used)), self.share(max(used)))))
        return f" ({len(used)} of {len(counts)} {noun}, {span} each)"

    def share(self, count: int) -> str:
        return f"{count / self.runs:.1%}" if 0 < count < self.runs else f"{count / self.runs:.0%}"
