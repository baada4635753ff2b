"""What an imported game takes from the save beneath it: its pieces' keys, table and seats."""

import math
from dataclasses import dataclass
from typing import Any, get_args

from tts_builder.diagnostics import InputError, Span
from tts_builder.model.game import Seat
from tts_builder.model.game_file import GameFile, SeatColor
from tts_builder.model.units import MM_PER_INCH
from tts_builder.saves.imported_mod import ITEM_KEY
from tts_builder.saves.reading import SaveObject, hand_zones, parse_save, walk
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import shown_path


@dataclass(frozen=True, slots=True)
class BaseSave:
    data: bytes  # Parsed anew for each use, since a build changes what it parsed.
    span: Span
    keys: frozenset[str]
    seats: tuple[Seat, ...]

    def parse(self) -> SaveObject:
        return parse_save(self.data, self.span.file)


def read_base(spec: GameFile, files: ProjectFiles) -> BaseSave:
    path = files.find_nearby(spec.save, spec.at("save"))
    data, span = files.read(path), Span(shown_path(path))
    save = parse_save(data, span.file)
    keys = frozenset(str(thing[ITEM_KEY]) for thing, _ in walk(save) if ITEM_KEY in thing)
    try:
        zones = hand_zones(save)
        seats = [
            _seat(c, zones[c], spec)
            for c in spec.seats or zones
            if c in get_args(SeatColor) and c in zones
        ]
    except (AttributeError, TypeError):
        raise InputError(
            "a hand zone in this save has no position", span, "import it again"
        ) from None
    return BaseSave(data, span, keys, tuple(seats))


def _seat(color: str, zone: dict[str, Any], spec: GameFile) -> Seat:
    """A seat is at the side of its hand zone that faces the table."""
    mm_per_unit, angle = MM_PER_INCH / spec.table.scale, round(zone.get("rotY", 0)) % 360
    reach = zone.get("scaleZ", 1) / 2
    x = zone.get("posX", 0) + reach * math.sin(math.radians(angle))
    z = zone.get("posZ", 0) + reach * math.cos(math.radians(angle))
    return Seat(color, round(x * mm_per_unit, 1), round(-z * mm_per_unit, 1), angle)
