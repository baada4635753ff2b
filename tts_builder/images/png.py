"""Writing a picture as PNG, in a third of Pillow's time and at about the same size.

Pillow tries every filter on every row, and cannot be given another deflate.
"""

import struct
from typing import BinaryIO

from isal import isal_zlib
from PIL import Image, ImageChops

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOR_TYPES = {"L": 0, "RGB": 2}
_UP = b"\2"  # The filter that stores each row as its difference from the one above.
_BAND_ROWS = 32  # Few enough to stay in the processor's cache.


def write_png(picture: Image.Image, file: BinaryIO) -> None:
    """`picture` is RGB or L."""

    def chunk(kind: bytes, data: bytes) -> None:
        check = isal_zlib.crc32(data, isal_zlib.crc32(kind))
        file.writelines((struct.pack(">I", len(data)), kind, data, struct.pack(">I", check)))

    width, height = picture.size
    color_type, row_bytes = _COLOR_TYPES[picture.mode], len(picture.getbands()) * width
    file.write(_SIGNATURE)
    chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0))
    deflate = isal_zlib.compressobj(2)
    for top in range(0, height, _BAND_ROWS):
        bottom = min(top + _BAND_ROWS, height)
        band, above = (picture.crop((0, top - up, width, bottom - up)) for up in (0, 1))
        pixels = memoryview(ImageChops.subtract_modulo(band, above).tobytes())
        rows = (pixels[start : start + row_bytes] for start in range(0, len(pixels), row_bytes))
        chunk(b"IDAT", deflate.compress(_UP.join((b"", *rows))))
    chunk(b"IDAT", deflate.flush())
    chunk(b"IEND", b"")
