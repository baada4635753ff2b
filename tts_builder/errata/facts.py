"""What players notice that is no item's picture or field, as short texts that can be compared."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from tts_builder.building.looks import LOOK_DIGITS, Looks
from tts_builder.building.scripts import ProjectScripts
from tts_builder.diagnostics import Span
from tts_builder.loading.project import Edition, Project
from tts_builder.model.colors import hex_color
from tts_builder.model.game import Item
from tts_builder.model.typography import Typography
from tts_builder.saves.imported_mod import NAMED_IN_KEY, SCRIPT_SUFFIXES, file_fields
from tts_builder.storage.names import digest

OPAQUE = "sha1:"  # Starts a value of which only its change can be told.

# Keys that are recorded by what they lead to, or that players never see. Any other is recorded as
# it is written, so that a key that is added to the format is not missed.
_GAME_KEYS = {
    *Typography.model_fields, "format", "name", "description", "extends", "save", "include",
    "language", "players", "seats", "table", "words", "notebook", "rulebook", "outlines", "layouts",
    "components", "places", "setup",
}  # fmt: skip
_COMPONENT_KEYS = {
    "data", "items", "combine", "kind", "title", "count", "face", "back", "hidden", "scans",
    "outline", "size", "thickness", "color", "file", "stock", "sides", "name", "tooltip", "tags",
    "supply", "fields", "defaults", "places", "hide_when_face_down", "seams",
}  # fmt: skip
_SETUP_KEYS = {"options", "buttons", "steps", "expect", "lua", "script"}


def short_hash(text: str) -> str:
    return digest(text.replace("\r\n", "\n").encode(errors="replace"))[:LOOK_DIGITS]


def traits_of(item: Item, looks: Looks) -> dict[str, str]:
    shape = item.shape
    sides = [shape.width_mm, shape.height_mm, *([] if item.face else [shape.thickness_mm])]
    traits = {
        "size": " × ".join(f"{round(side, 2):g}" for side in sides) + " mm",
        "color": hex_color(item.color) if item.color else "",
        "stock": item.stock,
        "script": ", ".join(own.name for own in item.scripts),
        "tags": ", ".join(item.tags),
        "file": OPAQUE + looks.of_file(item.file)[:LOOK_DIGITS] if item.file else "",
    }
    return {name: text for name, text in traits.items() if text}


def facts_of(project: Project, looks: Looks) -> dict[str, str]:
    """Return those of one language. A key is a kind, and after a space whose it is."""
    game = looks.edition.game
    facts = {"name": game.name, "description": game.description}
    facts |= {f"word {key}": text for key, text in game.words.items()}
    icons = project.definition.spec.icons  # Not those of whole sets.
    facts |= {f"icon {name}": game.typography.icons[name].text or "" for name in icons}
    for page in game.notebook:
        facts |= {f"page {page.id}": page.title, f"text {page.id}": page.text}
    if game.table.surface:
        facts["table"] = OPAQUE + looks.of_face(game.table.surface)
    if base := project.definition.base:
        scripts = ProjectScripts(project).of_imported_mod()
        files = [
            looks.of_file(looks.edition.files.find(name, Span(holder[key][NAMED_IN_KEY])))
            for holder, key, name in file_fields(base.parse())
            if key not in SCRIPT_SUFFIXES
        ]
        whole = [base.content(), scripts, files]
        facts["save"] = OPAQUE + short_hash(json.dumps(whole, sort_keys=True))
    if "." in (table := project.definition.spec.table).sky:
        sky = looks.edition.files.find(table.sky, table.at("sky"))
        facts["sky"] = OPAQUE + looks.of_file(sky)[:LOOK_DIGITS]
    for name, component in game.components.items():
        hides = component.hide_when_face_down
        facts |= {
            f"title {name}": component.title,
            f"kind {name}": component.kind,
            f"supply {name}": component.supply,
            f"hide_when_face_down {name}": "" if hides is None else str(hides).lower(),
            f"hidden {name}": OPAQUE + looks.of_face(component.hidden) if component.hidden else "",
        }
    if game.setup:
        facts["script"] = OPAQUE + short_hash(
            _flow([game.setup.written.get("lua"), game.setup.written.get("script")])
        )
    return facts


def setup_lines(project: Project) -> list[str]:
    parts = (_table_lines, _play_lines, _script_lines, _other_lines)
    return [line for part in parts for line in part(project)]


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


def _play_lines(project: Project) -> Iterator[str]:
    game = project.original
    yield f"players: {_flow(game.players)}"
    for name, place in game.places.items():
        yield f"place {name}: {_flow(place.written)}"
    for component in game.components.values():
        for name, place in component.places.items():
            yield f"place {component.name}.{name}: {_flow(place.written)}"
    written = game.setup.written if game.setup else {}
    for section, label in (("options", "option"), ("buttons", "button")):
        yield from (f"{label} {k}: {_flow(v)}" for k, v in (written.get(section) or {}).items())
    yield from (f"step: {_flow(step)}" for step in written.get("steps") or ())


def _script_lines(project: Project) -> Iterator[str]:
    scripts, setup = ProjectScripts(project), project.original.setup
    if setup and (setup.lua or setup.script):
        scripts.of_global()
    scripts.of_own_objects()
    for path in sorted(scripts.bundler.paths):
        text = project.files.read(path).decode(errors="replace")
        yield f"script {path.name}: {short_hash(text)}"


def _other_lines(project: Project) -> Iterator[str]:
    spec = project.definition.spec
    yield from _lines("", spec.written, _GAME_KEYS)
    yield from _lines("table ", spec.table.written, {"scale", "surface"})
    yield from _lines("", spec.setup.written if spec.setup else {}, _SETUP_KEYS)
    for name, component in spec.components.items():
        yield from _lines(f"{name} ", component.written, _COMPONENT_KEYS)


def _lines(owner: str, written: Mapping[str, Any], known: set[str]) -> Iterator[str]:
    for key in (key for key in written if key not in known):
        if isinstance(value := written[key], dict):
            yield from (f"{owner}{key} {name}: {_flow(own)}" for name, own in value.items())
        else:
            yield f"{owner}{key}: {_flow(value)}"
