"""The syntax of a PDF file: numbered objects, content streams, pages and the index.

Objects go to the file as they are made. pydyf holds them all, so memory would grow with the deck.
"""

import hashlib
import zlib
from array import array
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import Matrix
from tts_builder.geometry.paths import Segments
from tts_builder.model.units import MM_PER_INCH
from tts_builder.storage.ledger import Ledger, claim_output

POINTS_PER_MM = 72 / MM_PER_INCH
_RESOURCE_KINDS = {"X": "XObject", "F": "Font", "G": "ExtGState", "S": "Shading", "P": "Pattern"}
_PATH_VERBS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


def number(value: float, places: int = 4) -> str:
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)  # Boxes and matrices recur from card to card.
def numbers(values: tuple[float, ...], places: int = 4) -> str:
    # Adding 0 makes -0 into 0, which the cache could not tell apart.
    return " ".join([number(value + 0, places) for value in values])


def text_string(text: str) -> str:
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def path_operators(segments: Segments) -> str:
    return " ".join([f"{numbers(values)} {_PATH_VERBS[verb]}" for verb, values in segments])


class ContentStream:
    """The operators of a page or a form, and the objects that they name."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.add = self.operators.append
        self._used: dict[str, dict[int, None]] = {}

    def name(self, kind: str, reference: int) -> str:
        """Return the name by which this content knows an object. `kind` is its letter."""
        self._used.setdefault(kind, {})[reference] = None
        return f"/{kind}{reference}"

    def transform(self, matrix: Matrix) -> None:
        self.add(f"{numbers(matrix, 6)} cm")

    def clip(self, segments: Segments) -> None:
        self.add(f"{path_operators(segments) or '0 0 0 0 re'} W n")

    def clip_box(self, box: Box) -> None:
        self.add(f"{numbers(box)} re W n")

    def place(self, reference: int) -> None:
        self.add(f"{self.name('X', reference)} Do")

    def set_state(self, reference: int) -> None:
        self.add(f"{self.name('G', reference)} gs")

    def resources(self) -> str:
        kinds = (
            f"/{_RESOURCE_KINDS[kind]}<<{''.join(f'/{kind}{n} {n} 0 R' for n in used)}>>"
            for kind, used in self._used.items()
        )
        return f"/Resources<<{''.join(kinds)}>>"

    def encode(self) -> bytes:
        return "\n".join(self.operators).encode("ascii")


@dataclass
class PdfFacts:
    """What a file says of itself. `catalog` and `info` are further entries of those objects."""

    title: str
    subject: str
    catalog: str = ""
    info: str = ""


class PdfFile:
    """Writes each object at once and keeps only its place. Equal objects are written once."""

    def __init__(self, stream: BinaryIO, *, is_for_press: bool = False) -> None:
        """A file for the press has the version that PDF/X-1a asks, and no transparency."""
        self._stream, self._is_for_press = stream, is_for_press
        self._offsets = array("Q", [0])
        self._position = 0
        self._known: dict[bytes, int] = {}
        self._pages: list[int] = []
        self._page_tree = self.reserve()
        self._write(b"%PDF-1.4" if is_for_press else b"%PDF-1.7", b"\n%\xe2\xe3\xcf\xd3\n")

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def reserve(self) -> int:
        self._offsets.append(0)
        return len(self._offsets) - 1

    def define(self, reference: int, entries: str, data: bytes | None = None) -> int:
        """Write a dictionary of `entries`, which with `data` is a stream's."""
        self._offsets[reference] = self._position
        if data is None:
            self._write(f"{reference} 0 obj\n<<{entries}>>\nendobj\n".encode("ascii"))
        else:
            head = f"{reference} 0 obj\n<<{entries}/Length {len(data)}>>\nstream\n"
            self._write(head.encode("ascii"), data, b"\nendstream\nendobj\n")
        return reference

    def add(self, entries: str, data: bytes | None = None, *, known_as: str = "") -> int:
        """Write an object unless its like is there. A digest `known_as` spares hashing `data`."""
        digest = hashlib.sha1(entries.encode("ascii"), usedforsecurity=False)
        digest.update(known_as.encode("ascii") or data or b"")
        if (key := digest.digest()) not in self._known:
            self._known[key] = self.define(self.reserve(), entries, data)
        return self._known[key]

    def add_compressed(self, entries: str, data: bytes) -> int:
        return self.add(f"{entries}/Filter/FlateDecode", zlib.compress(data))

    def add_form(self, content: ContentStream, box: Box, group: str = "") -> int:
        """Write content that others can place. With `group`, its colour space, it fades as one."""
        entries = f"/Subtype/Form/BBox[{numbers((box.left, box.top, box.right, box.bottom))}]"
        if group:
            entries += f"/Group<</S/Transparency/I true/CS/{group}>>"
        return self.add_compressed(f"/Type/XObject{entries}{content.resources()}", content.encode())

    def add_page(
        self,
        content: ContentStream,
        width_mm: float,
        height_mm: float,
        bleed_mm: float | None = None,
    ) -> int:
        """Add a page whose content is in millimetres from its top left, bleed included."""
        width, height = width_mm * POINTS_PER_MM, height_mm * POINTS_PER_MM
        to_points = numbers((POINTS_PER_MM, 0, 0, -POINTS_PER_MM, 0, height), 6)
        stream = self.add_compressed("", f"q {to_points} cm\n".encode() + content.encode() + b"\nQ")
        entries = "" if self._is_for_press else "/Group<</S/Transparency/CS/DeviceRGB>>"
        if bleed_mm is not None:
            inset = bleed_mm * POINTS_PER_MM
            entries += f"/BleedBox[0 0 {numbers((width, height))}]"
            entries += f"/TrimBox[{numbers((inset, inset, width - inset, height - inset))}]"
        self._pages.append(self.reserve())
        return self.define(
            self._pages[-1],
            f"/Type/Page/Parent {self._page_tree} 0 R/MediaBox[0 0 {numbers((width, height))}]"
            f"{entries}/Contents {stream} 0 R{content.resources()}",
        )

    def add_bookmarks(self, bookmarks: list[tuple[str, int]]) -> int:
        """Write a list of titles, each with its page, and return its root."""
        root, marks = self.reserve(), [self.reserve() for _ in bookmarks]
        for index, (title, page) in enumerate(bookmarks):
            before = f"/Prev {marks[index - 1]} 0 R" if index else ""
            after = f"/Next {marks[index + 1]} 0 R" if index + 1 < len(marks) else ""
            entries = f"/Title{text_string(title)}/Parent {root} 0 R/Dest[{page} 0 R/Fit]"
            self.define(marks[index], entries + before + after)
        ends = f"/First {marks[0]} 0 R/Last {marks[-1]} 0 R" if marks else ""
        return self.define(root, f"/Type/Outlines{ends}/Count {len(marks)}")

    def finish(self, facts: PdfFacts) -> None:
        roots = self._add_roots(facts)
        self._write(index_and_trailer(self._offsets, self._position, *roots, self._identity()))

    def _add_roots(self, facts: PdfFacts) -> tuple[int, int]:
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        self.define(self._page_tree, f"/Type/Pages/Kids[{kids}]/Count {len(self._pages)}")
        catalog = self.add(f"/Type/Catalog/Pages {self._page_tree} 0 R{facts.catalog}")
        about = f"/Subject{text_string(facts.subject)}" if facts.subject else ""
        info = f"/Title{text_string(facts.title)}{about}/Producer(tts-builder){facts.info}"
        return catalog, self.add(info)

    def _identity(self) -> str:
        return hashlib.sha1(b"".join(self._known), usedforsecurity=False).hexdigest()[:32]

    def _write(self, *parts: bytes) -> None:
        for part in parts:
            self._position += self._stream.write(part)


def index_and_trailer(
    offsets: Sequence[int], position: int, catalog: int, info: int, identity: str
) -> bytes:
    """Return the end of a file, to be written at `position`. An unused number has the offset 0."""
    index = "".join(f"{at:010} 00000 n \n" if at else "0000000000 65535 f \n" for at in offsets)
    return (
        f"xref\n0 {len(offsets)}\n{index}trailer\n<</Size {len(offsets)}"
        f"/Root {catalog} 0 R/Info {info} 0 R/ID[<{identity}><{identity}>]>>\n"
        f"startxref\n{position}\n%%EOF\n"
    ).encode("ascii")


def claim_pdf(out: Path, inputs: Container[Path]) -> Ledger:
    return claim_output(out, "PDF", _is_pdf, inputs)


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)
