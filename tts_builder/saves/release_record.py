"""Release records: what a version of a game was, kept in its `releases` folder."""

import itertools
import json
import os
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tts_builder.diagnostics import InputError, Span
from tts_builder.saves.pins import Grid, Pins, Slot
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.names import shown_path

RECORD_FORMAT = 1
_RESTORE = "restore it from version control; it is not meant to be edited"

Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{0,40}$")]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class SideRecord(_Stored):
    """One side of a die."""

    fields: dict[str, Any]  # Those that differ from the die's own.
    face: Hash


class ItemWording(_Stored):
    """An item in one language."""

    fields: dict[str, Any]
    look: Hash
    face: Hash = ""  # Names its small picture in releases/faces.
    back: Hash = ""
    sides: list[SideRecord] = Field(default=[])
    tooltip: str = ""


class ItemRecord(ItemWording):
    count: int
    guids: list[Annotated[str, Field(pattern=r"^\w{6}$")]] = Field(default=[])
    sheet: int | None = Field(default=None, ge=1)
    slot: int | None = Field(default=None, ge=0, lt=70)
    was: list[str] = Field(default=[])
    pictures: dict[str, Any] = Field(default={})  # Its own face, back and outline, as written.
    art: Hash = ""  # Of the pictures that its row names.
    traits: dict[str, str] = Field(default={})  # Such as its size and colour.
    outline: str = ""  # Names its shape among the record's outlines.


class Record(_Stored):
    format: int
    name: str
    version: str
    number: int  # Releases are ordered by this, as versions are free text and there is no clock.
    language: str
    sheets: dict[int, tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(ge=1)]]]
    items: dict[str, ItemRecord]
    translations: dict[str, dict[str, ItemWording]]  # Their fields are only those that differ.
    setup: list[str]
    notebook: dict[str, dict[str, Hash]]  # By language and page.
    assets: list[str]
    # What belongs to no item, by language. Other languages have only what differs.
    facts: dict[str, dict[str, str]] = Field(default={})
    outlines: dict[str, str] = Field(default={})  # Corners, in percent of width and height.
    design: Hash = ""  # Names the file in releases/designs with its layouts.

    @property
    def is_legacy(self) -> bool:
        """Version 0.1.0 kept no facts, tooltips, sides or traits, and let ids shift."""
        return not self.facts

    @property
    def languages(self) -> list[str]:
        return [self.language, *self.translations]

    def of_component(self, name: str) -> dict[str, ItemRecord]:
        """Return its items by their ids."""
        start = f"{name}/"
        return {k.removeprefix(start): v for k, v in self.items.items() if k.startswith(start)}

    def facts_in(self, language: str) -> dict[str, str]:
        return self.facts.get(self.language, {}) | self.facts.get(language, {})

    def notebook_in(self, language: str) -> dict[str, str]:
        return self.notebook.get(language, self.notebook.get(self.language, {}))

    @property
    def pins(self) -> Pins:
        slots = {
            key: Slot(item.sheet, item.slot)
            for key, item in self.items.items()
            if item.sheet is not None and item.slot is not None
        }
        grids = {sheet: Grid(*grid) for sheet, grid in self.sheets.items()}
        return Pins(slots, grids, {key: tuple(item.guids) for key, item in self.items.items()})

    def in_language(self, language: str) -> dict[str, ItemRecord]:
        wordings = self.translations.get(language, {})
        return {
            key: item.model_copy(update={**vars(own), "fields": item.fields | own.fields})
            if (own := wordings.get(key))
            else item
            for key, item in self.items.items()
        }

    def to_bytes(self) -> bytes:
        """Return JSON with one item a line, which reads well and compares well."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        depths = {"items": 1, "translations": 2, "setup": 1, "assets": 1, "facts": 2}
        entries = (f" {_compact(k)}: {_spread(v, depths.get(k, 0), ' ')}" for k, v in data.items())
        return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _spread(value: Any, depth: int, indent: str) -> str:
    if not depth or not value:
        return _compact(value)
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _compact(entry) for entry in value) + f"\n{indent}]"
    lines = (f"{inner}{_compact(k)}: {_spread(v, depth - 1, inner)}" for k, v in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def releases_folder(source: Source) -> Path:
    return source.folder / "releases" / ("" if source.owns_folder else source.id)


@lru_cache(maxsize=256)
def read_record(data: bytes, file: str) -> Record:
    try:
        stored = json.loads(data)
        if stored["format"] > RECORD_FORMAT:
            raise InputError("a newer tts-builder wrote this", Span(file), "upgrade tts-builder")
        return Record.model_validate(stored)
    except (KeyError, RecursionError, TypeError, ValidationError, ValueError) as error:
        span = Span(file, getattr(error, "lineno", 0))
        raise InputError("this release record is damaged", span, _RESTORE) from None


def read_releases(source: Source, files: ProjectFiles) -> list[Record]:
    """Return the game's releases, oldest first."""
    _refuse_if_unreadable(releases_folder(source))
    folder = releases_folder(source).relative_to(source.folder).as_posix()
    names = (n for n in files.names_in(folder, beside=source.folder) if n.endswith(".json"))
    paths = (files.find(name, beside=source.folder) for name in names)
    records = [read_record(files.read(path), shown_path(path)) for path in paths]
    records.sort(key=lambda record: record.number)
    for one, other in itertools.pairwise(records):
        if one.number == other.number:  # They come from two branches.
            files.report.warning(
                f"releases {one.version} and {other.version} have the same number, "
                f"and {other.version} is taken for the later one",
                Span(shown_path(releases_folder(source))),
                'raise "number" in the record of the later one',
            )
    return records


def _refuse_if_unreadable(folder: Path) -> None:
    """Such a folder must not pass for an empty one."""
    try:
        os.scandir(folder).close()
    except OSError as error:
        if folder.is_symlink() or not isinstance(error, FileNotFoundError | NotADirectoryError):
            message = f"cannot read {shown_path(folder)}: {error.strerror}"
            raise InputError(message, None, "make the folder readable again") from None
