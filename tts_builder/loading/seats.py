"""The table's size, and where the seats are round it."""

from typing import get_args

from tts_builder.model.game import Seat
from tts_builder.model.game_file import GameFile, SeatColor
from tts_builder.model.units import MM_PER_INCH
from tts_builder.saves.units import TABLE_DEPTH, TABLE_WIDTH

TABLE_MM = (TABLE_WIDTH * MM_PER_INCH, TABLE_DEPTH * MM_PER_INCH)  # At scale 1.
DEFAULT_PLAYERS = (1, 2, 3, 4)

# Seats on the south, west, north and east sides, by the number of seats.
_SIDES = {
    1: (1, 0, 0, 0),
    2: (1, 0, 1, 0),
    3: (2, 0, 1, 0),
    4: (2, 0, 2, 0),
    5: (2, 1, 2, 0),
    6: (2, 1, 2, 1),
    7: (3, 1, 2, 1),
    8: (3, 1, 3, 1),
    9: (3, 2, 3, 1),
    10: (3, 2, 3, 2),
}
# How far from a side's middle its seats are, clockwise, as a share of half its length.
_ALONG = {0: (), 1: (0.0,), 2: (0.5, -0.5), 3: (0.56, 0.0, -0.56)}


def allowed_players(spec: GameFile) -> tuple[int, ...]:
    by_seats = range(1, len(spec.seats) + 1)
    return tuple(sorted(set(spec.players or by_seats or DEFAULT_PLAYERS)))


def table_size(spec: GameFile) -> tuple[float, float]:
    return spec.table.size or (TABLE_MM[0] / spec.table.scale, TABLE_MM[1] / spec.table.scale)


def arrange_seats(spec: GameFile) -> tuple[Seat, ...]:
    colors = spec.seats or get_args(SeatColor)[: max(allowed_players(spec))]
    half_x, half_y = (length / 2 for length in table_size(spec))
    south, west, north, east = (_ALONG[count] for count in _SIDES[len(colors)])
    spots = [
        *((share * half_x, half_y, 0.0) for share in south),
        *((-half_x, share * half_y, 90.0) for share in west),
        *((-share * half_x, -half_y, 180.0) for share in north),
        *((half_x, -share * half_y, 270.0) for share in east),
    ]
    return tuple(Seat(color, *spot) for color, spot in zip(colors, spots, strict=True))
