"""Opening a save or saved object, and visiting all that is in it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import InputError, Span

SaveObject = dict[str, Any]

HOLDING_KEYS = ("ObjectStates", "ContainedObjects", "States", "ChildObjects")
_NOT_A_SAVE = "give a .json file from TTS's Saves folder, or one that `build` wrote"


def is_save(data: bytes) -> bool:
    """Whether this is meant as a TTS save, though it may be damaged or cut short."""
    try:
        parsed = json.loads(data, strict=False)
    except (ValueError, RecursionError):
        return b'"ObjectStates"' in data or b'"SaveName"' in data
    return isinstance(parsed, dict) and "ObjectStates" in parsed


def is_save_file(path: Path) -> bool:
    return path.suffix.lower() == ".json" and path.is_file() and is_save(path.read_bytes())


def read_save(path: Path) -> SaveObject:
    try:
        return parse_save(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", None, _NOT_A_SAVE) from None


def parse_save(data: bytes, file: str) -> SaveObject:
    try:
        save = json.loads(data, strict=False)  # The game allows raw line breaks in text.
    except json.JSONDecodeError as error:
        is_cut = error.doc.lstrip().startswith("{") and not error.doc.rstrip().endswith("}")
        message = "this save is cut short" if is_cut else f"this is not JSON: {error.msg}"
        remedy = "save or copy it again" if is_cut else _NOT_A_SAVE
        if not is_cut and is_save(data):
            remedy = "correct this line: JSON takes no comment, and no comma before ] or }"
        line = error.doc.split("\n")[error.lineno - 1]
        raise InputError(message, Span(file, error.lineno, error.colno, 1, line), remedy) from None
    except UnicodeDecodeError as error:
        if not is_save(data):
            raise InputError("this is not a TTS save", Span(file), _NOT_A_SAVE) from None
        is_cut = error.end == len(data)
        raise InputError(
            "this save is cut short" if is_cut else "this save is not UTF-8",
            Span(file, data.count(b"\n", 0, error.start) + 1),
            "save or copy it again" if is_cut else "save it again with the encoding UTF-8",
        ) from None
    except (ValueError, RecursionError):
        raise InputError("this is not a TTS save", Span(file), _NOT_A_SAVE) from None
    objects = save.get("ObjectStates") if isinstance(save, dict) else None
    if not isinstance(objects, list) or not all(isinstance(thing, dict) for thing in objects):
        raise InputError("this is not a TTS save: it lists no objects", Span(file), _NOT_A_SAVE)
    return dict(save)


def children(thing: SaveObject) -> list[SaveObject]:
    """Return what `thing` holds directly: table objects, contents, states and attachments."""
    found: list[Any] = []
    for key in HOLDING_KEYS:
        held = thing.get(key)
        found += held.values() if isinstance(held, dict) else held if isinstance(held, list) else ()
    return [child for child in found if isinstance(child, dict)]


def walk(thing: SaveObject) -> Iterator[tuple[SaveObject, SaveObject]]:
    """Yield every object at any depth below `thing`, with what holds it, in file order."""
    pending = [(child, thing) for child in reversed(children(thing))]
    while pending:
        child, parent = pending.pop()
        yield child, parent
        pending += [(grandchild, child) for grandchild in reversed(children(child))]


def has_tag(thing: SaveObject, tag: str) -> bool:
    return tag in (thing.get("Tags") or ())


def tagged(save: SaveObject, tag: str) -> list[SaveObject]:
    """Return the objects with `tag` that lie on the table, and so in no container."""
    return [thing for thing in save.get("ObjectStates") or () if has_tag(thing, tag)]


def itself_and_within(thing: SaveObject) -> list[SaveObject]:
    return [thing, *(inner for inner, _ in walk(thing))]


def hand_zones(save: SaveObject) -> dict[str, dict[str, Any]]:
    """Return the transform of each colour's first hand zone, from new saves and old ones."""
    old = (save.get("Hands") or {}).get("HandTransforms") or []
    zones = [(zone.get("Color"), zone) for zone in old]
    zones += [
        (t.get("FogColor"), t) for t in save["ObjectStates"] if t.get("Name") == "HandTrigger"
    ]
    return {str(color): zone.get("Transform") or {} for color, zone in reversed(zones)}


class SaveLines:
    """Finds where in the file something is first written."""

    def __init__(self, path: Path) -> None:
        self.file, self.text = str(path), path.read_bytes().decode(errors="replace")

    def of(self, *texts: str) -> Span:
        found = next((at for text in texts if (at := self.text.find(text)) >= 0), None)
        return Span(self.file, 0 if found is None else self.text.count("\n", 0, found) + 1)

    def of_url(self, url: str) -> Span:
        return self.of(url, url.replace("\\", "\\\\"))
