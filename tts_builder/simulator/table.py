"""The table at one moment, to be asked questions."""

import json
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from tts_builder.diagnostics import Diagnostic, InputError, quoted, suggest
from tts_builder.saves.reading import SaveObject
from tts_builder.simulator import polygons
from tts_builder.simulator.picture.space import Point3
from tts_builder.simulator.pieces import Piece, TableObject
from tts_builder.simulator.save_file import SaveFile

_ATTRIBUTES = ("id", "name", "face", "hand", "seat", "place", "spot", "locked", "value", "guid")
_EDGE_MARGIN = 0.001
_BOTTOM = attrgetter("bottom")


class Message(NamedTuple):
    text: str
    to: str | None  # A colour, or None for everyone.


@dataclass(slots=True, eq=False, repr=False)
class Table:
    seed: int
    players: list[str]
    options: Mapping[str, str]
    first_player: str | None
    messages: list[Message]
    in_play: list[Piece]
    leftovers: list[Piece]
    supplies: list[Piece]  # The one sample in each endless supply.
    bodies: list[TableObject]
    file: SaveFile
    _save: Callable[[], SaveObject]
    warnings: list[Diagnostic] = field(default_factory=list)
    _west_to_east: list[tuple[float, int]] = field(default_factory=list, init=False)

    def __repr__(self) -> str:
        return f"<Table of {len(self.in_play)} pieces for {self.players}, seed {self.seed}>"

    def pieces(self, component: str | None = None, **where: object) -> list[Piece]:
        """Return the pieces in play that match. A name is a field if the piece has it."""
        found = self._of(component, self.in_play)
        for name, wanted in where.items():
            known = {key for piece in found for key in piece.fields}.union(_ATTRIBUTES)
            if found and name not in known:
                raise InputError(f"pieces have no {quoted(name)}", None, suggest(name, known))
            found = [piece for piece in found if _value(piece, name) == wanted]
        return found

    def at(self, place: str, seat: str | None = None) -> list[Piece]:
        if self.file.setup and place not in self.file.place_names:
            remedy = suggest(place, self.place_names)
            raise InputError(f"there is no place {quoted(place)} on the table", None, remedy)
        found = [p for p in self.in_play if p.body.place == place and seat in (None, p.seat)]
        seats = {color: number for number, color in enumerate(self.file.seats)}
        return sorted(found, key=lambda p: (seats.get(p.seat or "", -1), p.spot or 0, p.bottom))

    def hand(self, color: str) -> list[Piece]:
        return [piece for piece in self.in_play if piece.hand == color]

    def on(self, piece: Piece, component: str | None = None) -> list[Piece]:
        """Return what has its centre over `piece`, from bottom to top."""
        above = [other for other in self._higher_nearby(piece) if _lies_on(other, piece)]
        return sorted(self._lying_with(piece, component, above), key=_BOTTOM)

    def under(self, piece: Piece, component: str | None = None) -> list[Piece]:
        others = self._lying_with(piece, component, self.in_play)
        return sorted((o for o in others if _lies_on(piece, o)), key=_BOTTOM)

    def neighbours(
        self, piece: Piece, component: str | None = None, gap_mm: float = 2
    ) -> list[Piece]:
        """Return the pieces at the same height that share an edge with `piece`."""
        own, gap = piece.body, gap_mm * piece.body.units_per_mm

        def is_beside(body: TableObject) -> bool:
            reach = own.pose.radius + body.pose.radius + gap
            return (
                body is not own
                and (body.x - own.x) ** 2 + (body.z - own.z) ** 2 <= reach**2
                and min(body.top, own.top) - max(body.bottom, own.bottom) > _EDGE_MARGIN
                and polygons.shared_length(own.outline, body.outline, gap) > 2 * gap
            )

        others = self._lying_with(piece, component, self.in_play)
        return [other for other in others if is_beside(other.body)]

    @property
    def component_names(self) -> list[str]:
        named = self.file.setup["components"] if self.file.setup else ()
        return list(dict.fromkeys(named or [piece.component for piece in self.in_play]))

    @property
    def place_names(self) -> list[str]:
        return list(self.file.place_names)

    def to_json(self) -> dict[str, Any]:
        return dict(json.loads(self.to_json_line()))

    def to_json_line(self) -> str:
        head = {"seed": self.seed, "players": self.players, "first_player": self.first_player}
        pieces = [
            _piece_as_json(
                piece.component,
                piece.id,
                (body.x, (piece.bottom + piece.top) / 2, body.z),
                piece.pose.rotation,
                (piece.face, body.hand, body.seat, body.place),
            )
            for piece in self.in_play
            for body in (piece.body,)
        ]
        return f'{json.dumps(head)[:-1]}, "pieces": [{", ".join(pieces)}]}}'

    def save(self) -> SaveObject:
        """Return the table as the game would save it."""
        return self._save()

    def _of(self, component: str | None, pieces: Iterable[Piece]) -> list[Piece]:
        setup = self.file.setup
        if component and setup and component not in setup["components"]:
            remedy = suggest(component, setup["components"])
            raise InputError(f"there is no component named {quoted(component)}", None, remedy)
        return [piece for piece in pieces if component in (None, piece.component)]

    def _higher_nearby(self, piece: Piece) -> list[Piece]:
        """Return the pieces that may lie on `piece`, in the order of `in_play`."""
        index, pieces, body = self._west_to_east, self.in_play, piece.body
        if not index:
            index += sorted([(other.body.x, n) for n, other in enumerate(pieces)])
        x, z, top, reach = body.x, body.z, piece.top, body.pose.radius + _EDGE_MARGIN
        strip = index[bisect(index, (x - reach,)) : bisect(index, (x + reach, len(index)))]
        near = [n for _, n in strip if pieces[n].top > top and abs(pieces[n].body.z - z) <= reach]
        return [pieces[n] for n in sorted(near)]

    def _lying_with(self, piece: Piece, component: str | None, among: list[Piece]) -> list[Piece]:
        others = self._of(component, among)
        if piece.is_bagged or piece.hand:
            return []
        return [o for o in others if o is not piece and not (o.is_bagged or o.body.hand)]


def _value(piece: Piece, name: str) -> object:
    if name in piece.fields:
        return piece.fields[name]
    return getattr(piece, name) if name in _ATTRIBUTES else None


def _lies_on(upper: Piece, lower: Piece) -> bool:
    is_higher = upper.bottom > lower.bottom + _EDGE_MARGIN and upper.top > lower.top
    return is_higher and lower.body.covers(upper.body.x, upper.body.z, _EDGE_MARGIN)


@lru_cache(maxsize=8192)  # From one run to the next, most pieces lie where some did before.
def _piece_as_json(
    component: str, id: str, position: Point3, rotation: Point3, whereabouts: tuple[str | None, ...]
) -> str:
    return json.dumps(
        {
            "component": component,
            "id": id,
            "position": [round(value, 4) + 0.0 for value in position],
            "rotation": [value + 0.0 for value in rotation],
            **dict(zip(("face", "hand", "seat", "place"), whereabouts, strict=True)),
        }
    )
