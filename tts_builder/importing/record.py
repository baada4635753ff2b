"""What the last import wrote and why, by which the next tells TTS's changes from the user's."""

import io
import json
import re
import zipfile
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import InputError, Span
from tts_builder.saves.reading import SaveObject, itself_and_within
from tts_builder.source.files import LARGEST_FILE_BYTES
from tts_builder.storage.names import shown_path

RECORD_FILE = "last-import.zip"
RECORD_FORMAT = 1
_MEMBER = "record.json"
_LEADS_OUT = re.compile(r"[:\\\0]|(^|/)(\.\.?|\.git)?(/|$)", re.IGNORECASE)
# On an object of the recorded save, beside its item: its file, and those of its script and UI.
FILES_KEY = "$files"


@dataclass
class ImportRecord:
    save: SaveObject = field(default_factory=dict)  # With its own URLs and whole scripts.
    texts: dict[str, str] = field(default_factory=dict)  # Each text file as it was written,
    digests: dict[str, str] = field(default_factory=dict)  # and the hash of each other file.
    # By URL: its file's name, its width and height, and the hash of its bytes.
    assets: dict[str, list[Any]] = field(default_factory=dict)
    cells: list[list[Any]] = field(default_factory=list)  # Each cut cell, and then its file.
    components: dict[str, dict[str, Any]] = field(default_factory=dict)
    modules: dict[str, list[str]] = field(default_factory=dict)  # Its versions, by the usual file.
    # By file: the hashes of the user's own versions of it that have come back in a save.
    echoes: dict[str, list[str]] = field(default_factory=dict)
    moved: dict[str, str] = field(default_factory=dict)  # The files that `mend` gave to URLs.

    def as_bytes(self) -> bytes:
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            text = json.dumps({"format": RECORD_FORMAT, **vars(self)})
            archive.writestr(zipfile.ZipInfo(_MEMBER), text, zipfile.ZIP_DEFLATED)
        return data.getvalue()


def read_record(folder: Path) -> ImportRecord | None:
    if not (path := folder / RECORD_FILE).is_file():
        return None
    span, empty = Span(shown_path(path)), asdict(ImportRecord())
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_MEMBER) as member:
            data = json.loads(member.read(LARGEST_FILE_BYTES))
        if data["format"] > RECORD_FORMAT:
            raise InputError("a newer tts-builder wrote this record", span, "upgrade tts-builder")
        record = ImportRecord(**{key: type(value)(data[key]) for key, value in empty.items()})
        marks = (thing.get(FILES_KEY, {}) for thing in itself_and_within(record.save))
        names = [*record.texts, *record.digests, *record.moved.values()]
        names += [
            name for files in (*record.modules.values(), *map(dict.values, marks)) for name in files
        ]
        names += [*(asset[0] for asset in record.assets.values()), *(c[-1] for c in record.cells)]
        if any(map(_LEADS_OUT.search, names)):
            raise ValueError(names)
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, RecursionError):
        remedy = "restore it from version control, or import into a new folder"
        raise InputError("this record of the last import is damaged", span, remedy) from None
    return record


def text_in(path: Path) -> str | None:
    """Return a text file of the game as `import` would have written it, if it is there."""
    try:
        return path.read_bytes().decode(errors="surrogatepass") if path.is_file() else None
    except UnicodeDecodeError:
        message, remedy = "this file is not UTF-8", "save it again as UTF-8"
        raise InputError(message, Span(shown_path(path)), remedy) from None


def as_data(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def is_same_text(one: str | None, other: str | None) -> bool:
    """Git may change line endings on Windows."""
    if one is None or other is None:
        return one is other
    return one.replace("\r\n", "\n") == other.replace("\r\n", "\n")
