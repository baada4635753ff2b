"""Reading the model's objects as pieces. lua/readout.lua writes the rows."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tts_builder.diagnostics import InputError, Span
from tts_builder.saves.identity import key_of
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.stamp import BOX_TAG, LEFTOVERS_TAG, PRELOAD_TAG, STAMP_TAG
from tts_builder.simulator.pieces import Piece, PosedShape, TableObject
from tts_builder.simulator.places import PlaceFinder
from tts_builder.simulator.runtime import LuaWorld
from tts_builder.simulator.table import Message, Table

_ROW = 6
_OTHERS = "objects"  # The component of whatever has no name of ours.
_OF_THE_TABLE = (b"loose", b"die", b"deck", b"bag")
_INCH = 1 / 25.4
_FURTHEST = 1e9

_Identity = tuple[str, str, str, Mapping[str, Any]]  # Component, id, name and fields.


def messages_of(records: list[dict[str, str]]) -> list[Message]:
    return [Message(record["text"], record.get("to")) for record in records]


class TableReader:
    """Reads one table after another from a model, and remembers what they have in common."""

    def __init__(self, model: LuaWorld) -> None:
        self.model = model
        stamp = model.file.stamp
        self._units_per_mm = stamp["units_per_mm"] if stamp else _INCH
        self._identities: dict[bytes, _Identity] = {}
        self._places: dict[tuple[str, ...], PlaceFinder] = {}

    def read(
        self,
        seed: int,
        players: Sequence[str],
        options: Mapping[str, str],
        save: Callable[[], SaveObject],
    ) -> Table:
        model = self.model
        facts, rows = model.request_rows("table", [BOX_TAG, PRELOAD_TAG, STAMP_TAG], LEFTOVERS_TAG)
        for pose in facts["poses"]:
            transform = [value or 0 for value in pose["transform"]]
            model.poses[pose["id"]] = PosedShape(model.shapes[pose["shape"]], transform)
        first, messages = facts["turn"] or None, messages_of(facts["messages"])
        table = Table(seed, [*players], options, first, messages, [], [], [], [], model.file, save)
        table.warnings += model.warnings() if facts["warnings"] else ()
        bodies = self._fill(table, rows)
        _add_facts(bodies, facts)
        table.bodies += bodies.values()
        if setup := model.file.setup:
            if (key := (*players, *map(str, options.items()))) not in self._places:
                self._places[key] = PlaceFinder(setup["places"], players, options)
            self._places[key].assign(table.bodies)
        return table

    def _fill(self, table: Table, values: tuple[Any, ...]) -> dict[int, TableObject]:
        bodies: dict[int, TableObject] = {}
        supports: list[tuple[TableObject, int]] = []
        poses, identities, scale = self.model.poses, self._identities, self._units_per_mm
        bagged = {
            b"bagged": table.in_play,
            b"leftover": table.leftovers,
            b"endless": table.supplies,
        }
        rows = zip(*[iter(values)] * _ROW, strict=True)
        for role, label, raw_guid, pose_id, bottom, top in rows:
            pose, guid = poses[pose_id], raw_guid.decode("utf-8", "replace")
            if label not in identities:
                identities[label] = self._identify(label)
            component, item, name, fields = identities[label]
            holder: str | None = None
            if role in _OF_THE_TABLE:
                serial, x, z, support, is_locked, shows_name = next(rows)
                if not abs(x) + abs(z) + abs(bottom) + abs(top) < _FURTHEST:
                    message = f"the object {guid} is impossibly far away or large"
                    raise InputError(message, Span(table.file.name), "check its Transform")
                body = bodies[serial] = TableObject(
                    name, guid, pose, x, z, bottom, top, scale, is_locked
                )
                body.shows_name = shows_name
                if support:
                    supports.append((body, support))
                if role == b"deck" or (role == b"bag" and component == _OTHERS):
                    continue
            else:
                holder = body.guid
            if component:
                face, home = "up" if role == b"die" else pose.face, bagged.get(role)
                piece = Piece(
                    component,
                    item,
                    name,
                    guid,
                    fields,
                    face,
                    bottom,
                    top,
                    pose,
                    body,
                    holder,
                    home is not None,
                )
                if home is None:
                    body.pieces.append(piece)
                (table.in_play if home is None else home).append(piece)
        for upper, serial in supports:
            upper.support = bodies.get(serial)
        return bodies

    def _identify(self, label: bytes) -> _Identity:
        """In a game with a setup only its own pieces have a component; elsewhere all objects do."""
        memo, _, name = label.decode("utf-8", "replace").partition("\0")
        component, slash, item = (key_of({"Memo": memo, "Tags": [memo]}) or "").partition("/")
        setup = self.model.file.setup
        if not setup:
            return (component, item, name, {}) if slash else (_OTHERS, name, name, {})
        if component not in setup["components"]:
            return "", "", name, {}
        known = setup["components"][component]["items"].get(item)
        return component, item, name, known["fields"] if known else {}


def _add_facts(bodies: dict[int, TableObject], facts: dict[str, Any]) -> None:
    for serial, color, is_stray in facts["held"]:
        body = bodies[serial]
        body.hand, body.seat, body.is_stray = color, color, is_stray
    for serial, color, _ in facts["intruders"]:
        bodies[serial].zone = color
    for serial, hidden_from, invisible_to in facts["hidden"]:
        body = bodies[serial]
        body.hidden_from, body.invisible_to = tuple(hidden_from), tuple(invisible_to)
    for serial, value in facts["values"]:
        bodies[serial].value = (
            value if isinstance(value, str) or type(value) in (int, float) else None
        )
