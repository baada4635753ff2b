"""The game as it is now, in the form of a release record."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from tts_builder.building.assemble import compile_script
from tts_builder.errata.looks import LOOK_DIGITS, Looks
from tts_builder.loading.listing import fields_of
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game import Item
from tts_builder.saves.pins import Pins
from tts_builder.saves.release_record import RECORD_FORMAT, ItemRecord, ItemWording, Record
from tts_builder.storage.names import digest

UNRELEASED = "now"


def wording(item: Item, looks: Looks) -> ItemWording:
    # A field that an item lacks is left out, so that a new column changes only its own items.
    fields = {key: value for key, value in fields_of(item).items() if value != ""}
    face = looks.of_face(item.faces[0] if item.faces else None)
    return ItemWording(fields=fields, look=looks.of(item), face=face, back=looks.of_face(item.back))


def snapshot(project: Project, looks: Sequence[Looks], pins: Pins | None = None) -> Record:
    """Return a record with no version yet. The first of `looks` gives its own language."""
    pins = pins or Pins()
    game = looks[0].edition.game
    items = {}
    for item in game.items():
        slot = pins.slots.get(item.key)
        items[item.key] = ItemRecord(
            **vars(wording(item, looks[0])),
            count=item.count,
            guids=list(pins.guids.get(item.key, ())),
            sheet=slot and slot.sheet,
            slot=slot and slot.cell,
            was=list(item.former_ids),
        )
    record = Record(
        format=RECORD_FORMAT,
        name=game.name,
        version=UNRELEASED,
        number=0,
        language=game.language,
        sheets=dict(pins.grids),
        items=items,
        translations={
            other.edition.game.language: dict(_translated(other, items)) for other in looks[1:]
        },
        setup=[*_table_lines(project), *_setup_lines(project)],
        notebook={
            one.language: {page.id: _short_hash(page.text) for page in one.notebook}
            for one in (own.edition.game for own in looks)
        },
        assets=[],
    )
    project.report.stop_if_errors()
    return record


def _translated(looks: Looks, source: dict[str, ItemRecord]) -> Iterator[tuple[str, ItemWording]]:
    for item in looks.edition.game.items():
        own, base = wording(item, looks), source[item.key]
        fields = {key: value for key, value in own.fields.items() if base.fields.get(key) != value}
        if fields or own.look != base.look:
            yield item.key, own.model_copy(update={"fields": fields})


def _short_hash(text: str) -> str:
    return digest(text.replace("\r\n", "\n").encode())[:LOOK_DIGITS]


def _flow(data: Any) -> str:
    """Return located data on one line, much as a designer would write it."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {_flow(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list | tuple):
        return "[" + ", ".join(map(_flow, data)) + "]"
    text = str(data)
    return json.dumps(text, ensure_ascii=False) if set(text) & set(",:{}[]\n") else text


def _table_lines(project: Project) -> Iterator[str]:
    """Yield what players see that belongs to no item."""
    game = project.original
    looks = Looks(project, Edition(game, project.files.replacing({})))
    yield f"seats: {_flow([seat.color for seat in game.table.seats])}"
    yield f"table scale: {game.table.scale:g}"
    if game.table.surface:
        yield f"table surface: {looks.of_face(game.table.surface)}"
    for component in game.components.values():
        if component.hidden:
            yield f"hidden face of {component.name}: {looks.of_face(component.hidden)}"


def _setup_lines(project: Project) -> Iterator[str]:
    game = project.original
    yield f"players: {_flow(game.players)}"
    for name, place in game.places.items():
        yield f"place {name}: {_flow(place.written)}"
    for component in game.components.values():
        for name, place in component.places.items():
            yield f"place {component.name}.{name}: {_flow(place.written)}"
    if not game.setup:
        return
    written = game.setup.written
    for section, label in (("options", "option"), ("buttons", "button")):
        yield from (f"{label} {k}: {_flow(v)}" for k, v in (written.get(section) or {}).items())
    yield from (f"step: {_flow(step)}" for step in written.get("steps") or ())
    if game.setup.lua or game.setup.script:
        yield from _script_lines(project)


def _script_lines(project: Project) -> Iterator[str]:
    compile_script(project)  # Reads all that they require.
    for path in sorted(path for path in project.files.stats if path.suffix in (".lua", ".xml")):
        text = project.files.read(path).decode(errors="replace")
        yield f"script {path.name}: {_short_hash(text)}"
