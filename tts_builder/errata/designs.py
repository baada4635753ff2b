"""The layouts of a release, from which its pieces are drawn once the source has moved on."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import LocatedDict, LocatedList, LocatedText, Report, Span
from tts_builder.loading.definition import define, resolve
from tts_builder.loading.documents import Document
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game_file import ItemSource
from tts_builder.saves.release_record import ItemRecord, Record, releases_folder
from tts_builder.storage.atomic import json_bytes, read_json
from tts_builder.storage.names import shown_path
from tts_builder.translation.applying import make_edition
from tts_builder.translation.catalog import Translation, read_catalog
from tts_builder.translation.phrases import phrases_of

_NOT_DRAWN = ("description", "extends", "include", "notebook", "places", "setup", "rulebook")
_QUOTED = '"'  # Starts a text that was in quotes, and so is no number.


def design_path(project: Project, name: str) -> Path:
    return releases_folder(project.source) / "designs" / f"{name}.json"


def design_bytes(project: Project) -> bytes:
    """Return the game file without its items."""
    spec, components = project.definition.spec, {}
    for name, component in spec.components.items():
        dropped = (*ItemSource.model_fields, "count", "places")
        own = {key: value for key, value in component.written.items() if key not in dropped}
        columns = (key for entry in project.definition.entries[name] for key in entry.fields)
        components[name] = {**own, "defaults": dict.fromkeys(columns, "")}
    general = {key: value for key, value in spec.written.items() if key not in _NOT_DRAWN}
    return json_bytes(_plain({**general, "components": components}))


def _plain(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_plain, data))
    is_marked = isinstance(data, str) and (getattr(data, "is_quoted", False) or data[:1] == _QUOTED)
    return _QUOTED + data if is_marked else data


def _located(data: Any, span: Span, *, is_marked: bool) -> Any:
    if isinstance(data, dict):
        pairs = (
            (LocatedText(k, span), _located(v, span, is_marked=is_marked)) for k, v in data.items()
        )
        return LocatedDict(pairs, span)
    if isinstance(data, list):
        return LocatedList((_located(entry, span, is_marked=is_marked) for entry in data), span)
    if isinstance(data, bool):
        return LocatedText(json.dumps(data), span)
    if is_marked and isinstance(data, str) and data.startswith(_QUOTED):
        return LocatedText(data[1:], span, True)
    return data if data is None else LocatedText(str(data), span)


def as_released(project: Project, record: Record) -> Project:
    """Return the game as `record` has it, but for its art and fonts, which are today's.

    Its faults are not told: whoever uses it must compare its looks with the record's.
    """
    files, span = project.files.replacing({}), Span(shown_path(project.source.path))
    kept = record.design and files.find_optional(str(design_path(project, record.design)))
    data = _located(
        read_json(kept) if kept else json.loads(design_bytes(project)), span, is_marked=True
    )
    components = data.get("components")
    for name, component in components.items() if isinstance(components, dict) else ():
        items = record.of_component(name).items()
        rows = [
            {**own.fields, **own.pictures, "id": key, "count": own.count, "was": own.was}
            for key, own in items
        ]
        if isinstance(component, dict):
            component["items"] = _located(rows, span, is_marked=False)
            if record.is_legacy:
                _take_own_pictures(component["items"], project, name)
    report = Report()
    definition = define(project.source, Document(data), files, report)
    original = resolve(definition, files, report)
    edition, code = Edition(original, files), project.game.language
    if code != original.language:
        phrases, items_then = phrases_of(definition, original), record.in_language(code)
        catalog = read_catalog(code, definition, phrases, files, report)
        facts = record.facts_in(code)
        for key in phrases:
            if isinstance(text := _text_then(key, items_then, facts), str):
                catalog.texts[key] = Translation(text, None)
        edition = make_edition(definition, original, catalog, files, report)
    then = replace(project, definition=definition, original=original, editions=(edition,))
    return then.at_version(record.version)


def _take_own_pictures(rows: list[Any], project: Project, name: str) -> None:
    """A legacy record lacks an item's own face and back: today's may still do."""
    entries = project.definition.entries.get(name, ())
    looks = {one: entry.look for entry in entries for one in (*entry.former_ids, entry.id)}
    for row in rows:
        row.update(looks.get(row["id"], {}))


def _text_then(key: tuple[str, ...], items: dict[str, ItemRecord], facts: dict[str, str]) -> Any:
    value: Any = None
    match key:
        case ("name",):
            return facts.get("name")
        case ("words", word):
            return facts.get(f"word {word}")
        case ("components", component, "title"):
            return facts.get(f"title {component}")
        case ("components", component, "items", item_id, *path) if (
            f"{component}/{item_id}" in items
        ):
            value = items[f"{component}/{item_id}"].fields
        case ("components", component, "sides", number, *path):
            dice = (item for own, item in items.items() if own.startswith(f"{component}/"))
            value = next((die.sides[int(number) - 1].fields for die in dice if die.sides), None)
    for step in path if value else ():
        if isinstance(value, list):
            value = {str(number): entry for number, entry in enumerate(value, 1)}
        value = value.get(step) if isinstance(value, dict) else None
    return value
