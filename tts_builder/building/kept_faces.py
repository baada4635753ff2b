"""The faces of the sheet last edited, so that the next edit there paints only its own card."""

import contextlib
from collections.abc import Iterable

from PIL import Image

from tts_builder.building.output import FACE_SUFFIX
from tts_builder.building.texture_cache import Made, TextureCache, face_key
from tts_builder.storage import swap_in
from tts_builder.tts.assets import Cell


class KeptFaces:
    """Holds bare pixels: decoding any format would take about as long as painting does."""

    def __init__(self, cache: TextureCache, shared_key: str) -> None:
        self._cache, self._shared_key = cache, shared_key
        self._written: dict[str, Made] = {}

    def read(self, cell: Cell) -> tuple[Image.Image, Made] | None:
        if made := self._cache.get(face_key(cell, self._shared_key)):
            with contextlib.suppress(OSError, ValueError):
                size = (cell.width, cell.height)
                return Image.frombytes("RGB", size, made.path.read_bytes()), made
        return None

    def write(self, cell: Cell, face: Image.Image, needs: Made) -> None:
        key = face_key(cell, self._shared_key)
        path = self._cache.output.cache / (key + FACE_SUFFIX)
        with contextlib.suppress(OSError):  # Then the next build is only slower.
            swap_in(path, face.tobytes())
            self._written[key] = needs._replace(path=path)

    def confirm(self, cells: Iterable[Cell]) -> None:
        """Let later builds use these faces, whose sheet was drawn without a warning."""
        for key in (face_key(cell, self._shared_key) for cell in cells):
            if key in self._written:
                self._cache.put(key, self._written[key])
