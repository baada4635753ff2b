"""Where a place's spots lie, for a player count and a seat or an item. Millimetres, y down."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from tts_builder.diagnostics import InputError, Report, Span, counted, quoted, suggest
from tts_builder.model.base import validate
from tts_builder.model.game import Game, Item, Seat
from tts_builder.model.places import Place, Spot, player_counts
from tts_builder.model.play import Anchored
from tts_builder.model.units import LONGEST_MM, parse_length
from tts_builder.model.values import Value, to_value
from tts_builder.templating import evaluate, value_of

MAX_SPOTS = 2000
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pose:
    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    fields: Mapping[str, Value] = field(default_factory=dict)

    def carrying(self, inner: "Pose") -> "Pose":
        """Return where `inner`, which is measured in this frame, lies."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return Pose(
            round(self.x + inner.x * cos - inner.y * sin, 4) + 0.0,
            round(self.y + inner.x * sin + inner.y * cos, 4) + 0.0,
            round(self.angle + inner.angle, 4) % 360,
            {**self.fields, **inner.fields},
        )


def seat_pose(seat: Seat) -> Pose:
    return Pose(seat.x_mm, seat.y_mm, seat.angle)


def for_players(value: T | dict[str, T], players: int, span: Span | None) -> T:
    """Return the entry of a table by player count, or the value that is no table."""
    return entry_for(value, players, span) if isinstance(value, dict) else value


def entry_for(table: Mapping[str, T], players: int, span: Span | None) -> T:
    for key, entry in table.items():
        if players in player_counts(key):
            return entry
    message = f"no value is given for {counted(players, 'player')}"
    raise InputError(message, span, f'add "{players}: ..."')


def chain_of(places: Mapping[str, Place], name: str) -> list[Place]:
    """Return a place, the one that it is relative to, and so on."""
    names = [name]
    while parent := (place := places[names[-1]]).relative_to:
        span = place.at("relative_to")
        if parent not in places:
            raise InputError(f"there is no place {quoted(parent)}", span, suggest(parent, places))
        if parent in names:
            remedy = 'remove "relative_to" from one place of the circle'
            raise InputError(f"{quoted(parent)} is relative to itself", span, remedy)
        names.append(parent)
    return [places[name] for name in names]


def is_per_seat(places: Mapping[str, Place], name: str) -> bool:
    chain = chain_of(places, name)
    if chain[0].per and not any(place.per for place in chain[1:]) and len(chain) > 1:
        message = "a seat's place cannot be relative to a place of the table"
        raise InputError(message, chain[0].at("relative_to"), 'give that one "per: seat" too')
    return any(place.per for place in chain)


def _names(game: Game, players: int, seat: Seat | None) -> dict[str, Any]:
    names: dict[str, Any] = {"players": players}
    if seat:
        number = game.table.seats.index(seat) + 1
        names["seat"] = {"color": seat.color, "colour": seat.color, "number": number}
    return names


def table_spots(
    game: Game, name: str, players: int, seat: Seat | None, options: Mapping[str, Any]
) -> list[Pose]:
    """Return the spots of one of the game's places; for a seat's, in that seat's frame."""
    names = {**_names(game, players, seat), "options": options}
    return _Resolver(names).spots(chain_of(game.places, name))


def anchor_pose(game: Game, node: Anchored, players: int, seat: Seat | None) -> Pose:
    """Return where on the table a counter or a button stands."""
    parent, span = node.relative_to, node.at("relative_to")
    if parent and parent not in game.places:
        raise InputError(f"there is no place {quoted(parent)}", span, suggest(parent, game.places))
    if parent and is_per_seat(game.places, parent) != bool(seat):
        message = f'this is relative to {quoted(parent)}, but only one of the two has "per: seat"'
        raise InputError(message, span, "give both that key, or neither")
    resolver, frame = _Resolver(_names(game, players, seat)), seat_pose(seat) if seat else Pose()
    for outer in reversed(chain_of(game.places, parent) if parent else ()):
        frame = frame.carrying(resolver.pose(outer))
    frame = frame.carrying(resolver.pose(node))
    if abs(frame.x) > game.table.width_mm / 2 or abs(frame.y) > game.table.height_mm / 2:
        remedy = "from a seat, the table lies towards negative y" if seat else "move it inwards"
        message = f"this stands off the table, at [{frame.x:.0f}, {frame.y:.0f}]"
        raise InputError(message, node.at("at"), remedy)
    return frame


def piece_spots(game: Game, item: Item, name: str, players: int) -> list[Pose]:
    """Return the spots of a place on `item`, from the centre of the upright piece."""
    names = {"players": players, "it": {"id": item.id, **item.fields}}
    return _Resolver(names).spots(chain_of(game.components[item.component].places, name))


class _Resolver:
    def __init__(self, names: Mapping[str, Any]) -> None:
        self.names, self.players = names, names["players"]

    def spots(self, chain: list[Place]) -> list[Pose]:
        frame, place = Pose(), chain[0]
        for outer in reversed(chain):
            frame = frame.carrying(self.pose(outer))
        points, listed = self._pattern(place), self._listed(place)
        self._limit(len(points) * len(listed), place.at())
        poses = [frame.carrying(point).carrying(spot) for point in points for spot in listed]
        return [self._numbered(pose, index, place) for index, pose in enumerate(poses)]

    def _numbered(self, pose: Pose, index: int, place: Place) -> Pose:
        given = {name: to_value(row[index % len(row)]) for name, row in place.fields.items()}
        return replace(pose, fields={"number": index + 1, **given, **pose.fields})

    def pose(self, node: Place | Spot | Anchored) -> Pose:
        span, position = node.at("at"), node.position or (0.0, 0.0)
        x, y = (self._length(part, span) for part in for_players(position, self.players, span))
        return Pose(x, y, self._number(node.angle, node.at("angle")))

    def _length(self, measure: float | str, span: Span | None) -> float:
        if not isinstance(measure, str):
            return measure
        value = value_of(measure, self.names, span)
        try:
            return parse_length(float(value) if isinstance(value, int | float) else value)
        except ValueError as error:
            raise InputError(str(error), span, "make this template give a number") from None

    def _number(self, expression: str, span: Span | None) -> float:
        is_plain = expression.isascii() and expression.removeprefix("-").isdigit()
        value = float(expression) if is_plain else evaluate(expression, self.names, span)
        if not isinstance(value, int | float) or not abs(value) <= LONGEST_MM:
            message = f"{quoted(expression)} gives {quoted(value)}, which is not a usable number"
            raise InputError(message, span, "write a number, or an expression that gives one")
        return float(value)

    def _count(self, expression: str, span: Span | None) -> int:
        count = self._number(expression, span)
        if count < 0 or count != int(count):
            raise InputError(f"a place cannot have {count:g} spots", span, "give a whole number")
        return self._limit(int(count), span)

    def _limit(self, count: int, span: Span | None) -> int:
        if count > MAX_SPOTS:
            message = f"this place has more than {MAX_SPOTS:,} spots"
            raise InputError(message, span, "make it smaller, or split it into several")
        return count

    def _listed(self, place: Place) -> list[Pose]:
        span = place.at("spots")
        if place.spots is None:
            return [Pose()]
        written: Any = place.spots
        given = for_players(written, self.players, span)
        spots = self._from_field(given, span) if isinstance(given, str) else given
        return [
            replace(self.pose(spot), fields=_typed(spot.fields))
            for spot in spots
            if spot.condition is None or evaluate(spot.condition, self.names, spot.at("if"))
        ]

    def _from_field(self, expression: str, span: Span | None) -> tuple[Spot, ...]:
        entries, faults = evaluate(expression, self.names, span) or (), Report()
        is_list = isinstance(entries, list | tuple)
        spots = [validate(Spot, entry, faults) for entry in entries] if is_list else [None]
        if None in spots:
            message = f"{quoted(expression)} is not a list of spots"
            raise InputError(
                message, span, "make it one such as [[0, 0], {at: [30, 0], angle: 90}]"
            )
        return tuple(filter(None, spots))

    def _pattern(self, place: Place) -> list[Pose]:
        def chosen(key: str) -> Any:
            return for_players(getattr(place, key), self.players, place.at(key))

        if place.ring is not None:
            count = self._count(chosen("ring"), place.at("ring"))
            return _ring(count, chosen("radius"), place)
        if place.step is None:
            return [Pose()]
        step = chosen("step")
        if place.row is not None:
            count = self._count(chosen("row"), place.at("row"))
            across, down = (*step, 0.0)[:2]
            offsets = (index - (count - 1) / 2 for index in range(count))
            return [Pose(offset * across, offset * down) for offset in offsets]
        if place.grid is not None:
            columns, height = (self._count(part, place.at("grid")) for part in chosen("grid"))
            rows, down = [columns] * height, step[-1]
        else:
            rows = [self._count(part, place.at("hexes")) for part in chosen("hexes")]
            down = step[1] if len(step) > 1 else step[0] * math.sqrt(3) / 2
        self._limit(sum(rows), place.at())
        return _rows(rows, step[0], down, is_spiral=place.spiral)


def _typed(fields: Mapping[str, Any]) -> dict[str, Value]:
    return {str(name): to_value(value) for name, value in fields.items()}


def _ring(count: int, radius: float, place: Place) -> list[Pose]:
    bearings = (place.start + 360 * index / count for index in range(count))
    points = (Pose(angle=bearing).carrying(Pose(y=-radius)) for bearing in bearings)
    return [replace(point, angle=0.0) if place.upright else point for point in points]


def _rows(lengths: list[int], across: float, down: float, *, is_spiral: bool) -> list[Pose]:
    rows = [
        [
            Pose(
                (column - (length - 1) / 2) * across,
                (row - (len(lengths) - 1) / 2) * down,
                fields={"row": row + 1, "column": column + 1},
            )
            for column in range(length)
        ]
        for row, length in enumerate(lengths)
    ]
    if not is_spiral:
        return [point for row in rows for point in row]
    points: list[Pose] = []
    while rows := [row for row in rows if row]:
        points += rows.pop(0)
        bottom = rows.pop() if rows else []
        points += [row.pop() for row in rows]
        points += reversed(bottom)
        points += [row.pop(0) for row in reversed(rows) if row]
    return points
