"""An imported save as files that can be reviewed: the table's own, and one for each object."""

import json
import re
from collections.abc import Collection
from typing import Any

from tts_builder.importing.catalogue import UniqueNames, file_stem
from tts_builder.importing.record import FILES_KEY
from tts_builder.saves.imported_mod import FORMAT_KEY, OBJECT_FOLDER, OBJECT_KEY, TABLE_FORMAT
from tts_builder.saves.reading import SaveObject

BASE_FILE = "table.json"
_SURROGATE = re.compile("[\ud800-\udfff]")


def name_object_files(save: SaveObject, taken: Collection[str]) -> list[str]:
    """Return the file of each object on the table, and note it there. None is new and `taken`."""
    names = UniqueNames()
    marks = [thing.setdefault(FILES_KEY, {}) for thing in save["ObjectStates"]]
    for mark in marks:
        mark["object"] = names.keep(mark.get("object", ""))
    names.taken |= {name.casefold() for name in taken}
    for thing, mark in zip(save["ObjectStates"], marks, strict=True):
        guid = re.sub(r"[^a-z0-9]", "", str(thing.get("GUID") or "").lower())[:12]
        stem, copy = ".".join(filter(None, (file_stem(thing), guid))), 0
        while not mark["object"]:
            copy += 1
            name = f"{stem}_{copy}" if copy > 1 else stem
            mark["object"] = names.keep(f"{OBJECT_FOLDER}/{name}.json")
    return [mark["object"] for mark in marks]


def table_texts(save: SaveObject, object_files: list[str]) -> dict[str, str]:
    listing = [{OBJECT_KEY: name} for name in object_files]
    table = {FORMAT_KEY: TABLE_FORMAT, **save, "ObjectStates": listing}
    objects = zip(object_files, save["ObjectStates"], strict=True)
    return {BASE_FILE: json_text(table), **{name: json_text(thing) for name, thing in objects}}


def json_text(data: Any) -> str:
    """Return JSON with a line for each value, where a position or a colour counts as one."""
    return _SURROGATE.sub(lambda half: f"\\u{ord(half[0]):04x}", _indented(data, "")) + "\n"


def _indented(data: Any, margin: str) -> str:
    if not isinstance(data, dict | list):
        return json.dumps(data, ensure_ascii=False)
    values = list(data.values()) if isinstance(data, dict) else data
    is_lone_text = len(values) == 1 and isinstance(values[0], str)
    if is_lone_text or all(isinstance(value, int | float) for value in values):
        return json.dumps(data, ensure_ascii=False)
    inner = margin + "  "
    keys = (
        [f"{_indented(key, '')}: " for key in data] if isinstance(data, dict) else [""] * len(data)
    )
    lines = (inner + key + _indented(value, inner) for key, value in zip(keys, values, strict=True))
    opening, closing = "{}" if isinstance(data, dict) else "[]"
    return f"{opening}\n" + ",\n".join(lines) + f"\n{margin}{closing}"
