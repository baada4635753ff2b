"""A PDF whose objects outlast one edition of it, so that the next needs only the new ones."""

import re
import tempfile
from pathlib import Path

from tts_builder.printing.pdf.file import PdfFacts, PdfFile, index_and_trailer

_REFERENCE = re.compile(r"(\d+) 0 R")
_SPARE_BYTES = 8 * 2**20


class KeptPdfFile(PdfFile):
    """Gathers objects in a temporary file. Each edition copies those that its pages lead to."""

    def __init__(self) -> None:
        super().__init__(tempfile.TemporaryFile())  # noqa: SIM115 (see `close`)
        self._header_bytes = self._edition_bytes = self._position
        self._objects: dict[int, tuple[int, list[int]]] = {}  # Each one's length and references.

    @property
    def is_mostly_unused(self) -> bool:
        return self._position > 2 * self._edition_bytes + _SPARE_BYTES

    def define(self, reference: int, entries: str, data: bytes | None = None) -> int:
        super().define(reference, entries, data)
        length = self._position - self._offsets[reference]
        self._objects[reference] = length, [*map(int, _REFERENCE.findall(entries))]
        return reference

    def write_edition(self, path: Path, facts: PdfFacts) -> None:
        """Write the pages that were added since the last edition."""
        catalog, info = self._add_roots(facts)
        used, waiting = set[int](), [catalog, info]
        while waiting:
            used.add(reference := waiting.pop())
            waiting += (other for other in self._objects[reference][1] if other not in used)
        offsets = [0] * (max(used) + 1)
        with path.open("xb") as edition:
            self._stream.seek(0)
            position = edition.write(self._stream.read(self._header_bytes))
            for reference in sorted(used, key=self._offsets.__getitem__):
                self._stream.seek(self._offsets[reference])
                offsets[reference] = position
                position += edition.write(self._stream.read(self._objects[reference][0]))
            edition.write(index_and_trailer(offsets, position, catalog, info, self._identity()))
        self._stream.seek(self._position)
        self._pages, self._edition_bytes = [], position

    def close(self) -> None:
        self._stream.close()
