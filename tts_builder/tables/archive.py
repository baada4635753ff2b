"""The XML inside a workbook, read as a bounded stream.

openpyxl gives a cell's formula or its stored value but not both, and holds a workbook's strings
and styles in memory however large they are; so workbooks are read here.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Literal
from xml.parsers import expat

from tts_builder.diagnostics import InputError, Span

LARGEST_UNPACKED_BYTES = 100 * 2**20
MAX_ELEMENTS = 4_000_000
DEEPEST_NESTING = 100
_CHUNK_BYTES = 2**18
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError)

# What happened; the element's name without its prefix, or the text; the attributes.
Event = tuple[Literal["start", "end", "text"], str, dict[str, str]]


def without_prefixes(attributes: dict[str, str]) -> dict[str, str]:
    return {key.rpartition(":")[2]: value for key, value in attributes.items()}


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self.unpacked_bytes = self.elements = 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (*_DAMAGE, ValueError):
            raise self.damaged() from None
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in self._zip.filelist
        }

    def has(self, name: str) -> bool:
        return name.lower() in self._parts

    def damaged(self) -> InputError:
        return InputError(
            "this workbook is damaged, cut short or locked with a password",
            Span(self.file),
            "open it in your spreadsheet and save it again, without a password",
        )

    def too_large(self, limit: str) -> InputError:
        return InputError(
            f"this workbook holds more than {limit}",
            Span(self.file),
            "copy the cards into a workbook of their own, or save them as CSV",
        )

    def events(self, name: str) -> Iterator[Event]:
        if not self.has(name):
            raise self.damaged()
        part = self._parts[name.lower()]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged()  # Other methods unpack without a bound.
        self.unpacked_bytes += part.file_size
        if self.unpacked_bytes > LARGEST_UNPACKED_BYTES:
            raise self.too_large(f"{LARGEST_UNPACKED_BYTES // 2**20} MB when unpacked")
        events: list[Event] = []
        parser = self._parser(events)
        try:
            with self._zip.open(part) as stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    self.elements += chunk.count(b"<") - chunk.count(b"</")
                    if self.elements > MAX_ELEMENTS:
                        raise self.too_large(f"{MAX_ELEMENTS:,} XML elements")
                    parser.Parse(chunk, False)
                    yield from events
                    events.clear()
            parser.Parse(b"", True)
            yield from events
        except _DAMAGE:
            raise self.damaged() from None

    def _parser(self, events: list[Event]) -> expat.XMLParserType:
        nothing: dict[str, str] = {}
        depth = 0

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal depth
            depth += 1
            if depth > DEEPEST_NESTING:
                raise self.damaged()
            events.append(("start", name.rpartition(":")[2], attributes))

        def end(name: str) -> None:
            nonlocal depth
            depth -= 1
            events.append(("end", name.rpartition(":")[2], nothing))

        def refuse_entities(*_: object) -> None:
            raise self.damaged()

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = lambda text: events.append(("text", text, nothing))
        parser.EntityDeclHandler = refuse_entities
        return parser
