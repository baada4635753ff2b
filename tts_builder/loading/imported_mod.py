"""What an imported game takes from the save beneath it: its pieces' keys, table and seats."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from tts_builder.diagnostics import InputError, Report, Span
from tts_builder.model.game import Seat
from tts_builder.model.game_file import GameFile, SeatColor
from tts_builder.model.units import MM_PER_INCH
from tts_builder.saves.imported_mod import (
    FORMAT_KEY,
    ITEM_KEY,
    NAMED_IN_KEY,
    OBJECT_FOLDER,
    OBJECT_KEY,
    TABLE_FORMAT,
    file_fields,
)
from tts_builder.saves.reading import SaveObject, hand_zones, parse_save, walk
from tts_builder.saves.soundness import fit_types
from tts_builder.source.files import ProjectFiles
from tts_builder.source.text import span_at
from tts_builder.storage.names import shown_path


@dataclass(frozen=True, slots=True)
class BaseSave:
    text: str  # Parsed anew for each use, since a build changes what it parsed.
    span: Span
    paths: tuple[Path, ...]  # The table's file, and those of its objects.
    keys: frozenset[str]
    seats: tuple[Seat, ...]

    def parse(self) -> SaveObject:
        return dict(json.loads(self.text))

    def content(self) -> SaveObject:
        """Return the save without the paths of its own files, which depend on where we are."""
        for holder, key, _ in file_fields(save := self.parse()):
            del holder[key][NAMED_IN_KEY]
        return save


def read_base(spec: GameFile, files: ProjectFiles) -> BaseSave:
    path = files.find_nearby(spec.save, spec.at("save"))
    span = Span(shown_path(path))
    save = parse_save(files.read(path), span.file)
    version = save.pop(FORMAT_KEY, 1)
    if version not in range(1, TABLE_FORMAT + 1):
        raise InputError("a newer tts-builder imported this save", span, "upgrade tts-builder")
    _note_origin(save, span, version)
    parts, unread = [], Report()
    for index, entry in enumerate(save["ObjectStates"]):
        with unread.catching():
            if OBJECT_KEY in entry:
                parts.append(files.find_nearby(str(entry[OBJECT_KEY]), span))
                save["ObjectStates"][index] = thing = _read_object(parts[-1], files)
                _note_origin(thing, Span(shown_path(parts[-1])), version)
    unread.stop_if_errors()
    if version > 1:
        _warn_of_unlisted(path, parts, files)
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
    return BaseSave(json.dumps(save), span, (path, *parts), keys, tuple(seats))


def _note_origin(data: SaveObject, span: Span, version: int) -> None:
    for holder, key, _ in file_fields(data):
        holder[key] |= {NAMED_IN_KEY: span.file, FORMAT_KEY: version}


def _read_object(path: Path, files: ProjectFiles) -> SaveObject:
    file, remedy = shown_path(path), "JSON takes no comment, and no comma before ] or }"
    try:
        thing = json.loads(files.read(path), strict=False)
    except json.JSONDecodeError as error:
        span = span_at(error.doc, error.pos, 1, file)
        raise InputError(f"this is not JSON: {error.msg}", span, remedy) from None
    except (ValueError, RecursionError):
        raise InputError("this is not JSON in UTF-8", Span(file), "save it as UTF-8") from None
    if not isinstance(thing, dict) or "ObjectStates" in thing:
        remedy = 'give it one entry of a save\'s "ObjectStates"'
        raise InputError("this file holds no single object", Span(file), remedy)
    fit_types({"ObjectStates": [thing]}, Path(file))
    return thing


def _warn_of_unlisted(table: Path, parts: list[Path], files: ProjectFiles) -> None:
    for name in files.names_in(OBJECT_FOLDER, beside=table.parent):
        if name.endswith(".json") and (table.parent / name).resolve() not in parts:
            files.report.warning(
                f"{name} is not in this list, so its object is not on the table",
                Span(shown_path(table)),
                f'add {{"{OBJECT_KEY}": "{name}"}} to "ObjectStates", or delete the file',
                cause="unlisted object",
            )


def _seat(color: str, zone: dict[str, Any], spec: GameFile) -> Seat:
    """A seat is at the side of its hand zone that faces the table."""
    mm_per_unit, angle = MM_PER_INCH / spec.table.scale, round(zone.get("rotY", 0)) % 360
    reach = zone.get("scaleZ", 1) / 2
    x = zone.get("posX", 0) + reach * math.sin(math.radians(angle))
    z = zone.get("posZ", 0) + reach * math.cos(math.radians(angle))
    return Seat(color, round(x * mm_per_unit, 1), round(-z * mm_per_unit, 1), angle)
