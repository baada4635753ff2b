"""The save beneath an imported game: the original, with its pieces marked and its files outside."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from tts_builder.diagnostics import InputError, Span
from tts_builder.saves.urls import split_languages

FORMAT_KEY, TABLE_FORMAT = "$format", 2  # The first had no number, and held all its objects.
OBJECT_KEY = "$object"  # In place of an object on the table: {"$object": "objects/board.json"}.
OBJECT_FOLDER = "objects"
ITEM_KEY = "$item"  # On an object: the "<component>/<id>" of which it is a copy.
FILE_KEY = "$file"  # In place of a script or a URL: {"$file": "scripts/global.lua"}.
LANGUAGES_KEY = "$languages"  # In place of a URL for each language: {"en": ..., "de": ...}.
NAMED_IN_KEY = "$named_in"  # Loading puts it beside FILE_KEY, as it does FORMAT_KEY.
SCRIPT_SUFFIXES = {"LuaScript": ".lua", "XmlUI": ".xml"}


@dataclass(frozen=True, slots=True)
class ScriptFile:
    """Stands in a save for a script or a UI, until that is bundled."""

    key: str  # "LuaScript" or "XmlUI".
    name: str
    span: Span | None = field(default=None, compare=False)
    is_imported: bool = False  # Then its bytes are kept, and only `check` tells of its slips.
    is_lenient: bool = False  # A name that leads to no file stays, as in the first format.
    luabundle: str = ""  # The name of its root, if that tool bundled it. It loads modules its way.
    links: tuple[tuple[str, str], ...] = ()  # Files for names that would lead elsewhere.
    left: tuple[str, ...] = ()  # Names that the original left unbundled too.

    def as_json(self) -> dict[str, Any]:
        keys = {
            "$luabundle": self.luabundle,
            "$modules": dict(self.links),
            "$unbundled": list(self.left),
        }
        return {FILE_KEY: self.name, **{key: value for key, value in keys.items() if value}}

    @classmethod
    def of_json(cls, key: str, data: dict[str, Any]) -> "ScriptFile":
        span = Span(data[NAMED_IN_KEY])
        try:
            links = tuple((name, str(file)) for name, file in data.get("$modules", {}).items())
            left = tuple(map(str, data.get("$unbundled", ())))
        except (AttributeError, TypeError):
            remedy = 'write "$modules": {"require name": "file"} and "$unbundled": ["require name"]'
            raise InputError(f"the entry for {data[FILE_KEY]} is damaged", span, remedy) from None
        root, is_lenient = str(data.get("$luabundle", "")), data[FORMAT_KEY] == 1
        return cls(key, str(data[FILE_KEY]), span, True, is_lenient, root, links, left)


def script_files(*named: tuple[str | None, Span | None]) -> tuple[ScriptFile, ...]:
    """Return what stands for a script and for a UI, each if it is named."""
    pairs = zip(SCRIPT_SUFFIXES, named, strict=True)
    return tuple(ScriptFile(key, str(name), span) for key, (name, span) in pairs if name)


class ByLanguage(dict[str, Any]):
    """Stands in a save for a URL field with a variant for each language."""


def file_of(value: Any) -> str | None:
    return str(value[FILE_KEY]) if isinstance(value, dict) and FILE_KEY in value else None


def with_files(field: str, file_for: Callable[[str], str | None]) -> Any:
    """Return a URL field with a file in place of each URL that has one."""
    variants = split_languages(field)
    files = {code: {FILE_KEY: name} for code, url in variants.items() if (name := file_for(url))}
    return files.get("") or ({LANGUAGES_KEY: variants | files} if files else field)


def file_fields(data: Any) -> Iterator[tuple[Any, Any, str]]:
    """Yield each mapping and key that stands for a file, with the file's name."""
    return ((holder, key, str(holder[key][FILE_KEY])) for holder, key in _with(FILE_KEY, data))


def language_fields(data: Any) -> Iterator[tuple[Any, Any]]:
    fields = _with(LANGUAGES_KEY, data)
    return ((one, key) for one, key in fields if isinstance(one[key][LANGUAGES_KEY], dict))


def _with(mark: str, data: Any) -> Iterator[tuple[Any, Any]]:
    pending = [data]
    while pending:
        value = pending.pop()
        for key, entry in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(entry, dict) and mark in entry:
                yield value, key
            elif isinstance(entry, dict | list):
                pending.append(entry)
