"""The save beneath an imported game: the original, with its pieces marked and its files outside."""

from collections.abc import Iterator
from typing import Any

ITEM_KEY = "$item"  # On an object: the "<component>/<id>" of which it is a copy.
FILE_KEY = "$file"  # In place of a script or a URL: {"$file": "scripts/global.lua"}.
SCRIPT_SUFFIXES = {"LuaScript": ".lua", "XmlUI": ".xml"}


def file_of(value: Any) -> str | None:
    return str(value[FILE_KEY]) if isinstance(value, dict) and FILE_KEY in value else None


def file_fields(data: Any) -> Iterator[tuple[Any, Any, str]]:
    """Yield each mapping and key that stands for a file, with the file's name."""
    pending = [data]
    while pending:
        value = pending.pop()
        for key, entry in value.items() if isinstance(value, dict) else enumerate(value):
            if name := file_of(entry):
                yield value, key, name
            elif isinstance(entry, dict | list):
                pending.append(entry)
