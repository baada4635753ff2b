"""The images and meshes behind a save's URLs, each read once and decoded no larger than needed."""

import io
import warnings
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image

from tts_builder.simulator.picture.fields import Rgb
from tts_builder.simulator.picture.obj import Mesh, read_obj

STAND_IN: Rgb = (196, 196, 190)

Window = tuple[float, float, float, float]  # Left, top, right and bottom, as fractions.

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_MAX_PIXELS = 10_000 * 10_000
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError)


@dataclass(frozen=True, slots=True)
class TextureCell:
    """An image, or one cell of it."""

    url: str
    window: Window = (0.0, 0.0, 1.0, 1.0)

    def cell(self, column: int, row: int, columns: int, rows: int) -> "TextureCell":
        window = column / columns, row / rows, (column + 1) / columns, (row + 1) / rows
        return TextureCell(self.url, window)


class Assets:
    def __init__(self, read_asset: Callable[[str], bytes | None]) -> None:
        self._read_asset = read_asset
        self._data: dict[str, bytes] = {}
        self._meshes: dict[str, Mesh | None] = {}
        self._decoded: dict[str, tuple[Image.Image, bool]] = {}
        self._scaled: dict[tuple[TextureCell, int, int], Image.Image] = {}

    def mesh(self, url: str) -> Mesh | None:
        if url not in self._meshes:
            self._meshes[url] = read_obj(self._bytes(url))
        return self._meshes[url]

    def aspect(self, texture: TextureCell) -> float | None:
        """Return width over height, or None if there is no such image."""
        image = self._open(texture.url)
        if image is None:
            return None
        left, top, right, bottom = texture.window
        return image.width * (right - left) / (image.height * (bottom - top))

    def pixels(self, texture: TextureCell, width: int, height: int) -> Image.Image:
        """Return the texture at this size, as RGB, or as RGBA if it has alpha."""
        key = texture, width, height
        if key not in self._scaled:
            left, top, right, bottom = texture.window
            whole = self._decode(texture.url, width / (right - left), height / (bottom - top))
            x = min(round(left * whole.width), whole.width - 1)
            y = min(round(top * whole.height), whole.height - 1)
            far = max(round(right * whole.width), x + 1), max(round(bottom * whole.height), y + 1)
            cell = whole.crop((x, y, *far))  # First, or the filter would mix in its neighbours.
            method = Image.Resampling.BICUBIC
            self._scaled[key] = cell.resize((width, height), method, reducing_gap=2.0)
        return self._scaled[key]

    def color_at(self, texture: TextureCell, u: float, v: float, detail: int = 256) -> Rgb:
        """Return the colour at a point. A `detail` of 1 gives the mean of the whole."""
        x, y = (int((part if 0 <= part <= 1 else part % 1) * (detail - 1e-6)) for part in (u, v))
        pixel = self.pixels(texture, detail, detail).getpixel((x, y))
        assert isinstance(pixel, tuple)
        return pixel[0], pixel[1], pixel[2]

    def _bytes(self, url: str) -> bytes:
        if url not in self._data:
            try:
                self._data[url] = (self._read_asset(url) if url else None) or b""
            except OSError:
                self._data[url] = b""
        return self._data[url]

    def _open(self, url: str) -> Image.Image | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(self._bytes(url)), formats=_FORMATS)
        except _UNREADABLE:
            return None
        return image if 0 < image.width * image.height <= _MAX_PIXELS else None

    def _decode(self, url: str, width: float, height: float) -> Image.Image:
        if url in self._decoded:
            image, is_full_size = self._decoded[url]
            if is_full_size or (image.width >= width and image.height >= height):
                return image
        decoded = Image.new("RGB", (1, 1), STAND_IN), True
        if opened := self._open(url):
            full_size = opened.size
            try:
                opened.draft("RGB", (int(width) + 1, int(height) + 1))
                mode = "RGBA" if opened.has_transparency_data else "RGB"
                decoded = opened.convert(mode), opened.size == full_size
            except _UNREADABLE:
                pass
        self._decoded[url] = decoded
        return decoded[0]
