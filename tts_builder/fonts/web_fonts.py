"""WOFF and WOFF2 files as the plain fonts that HarfBuzz reads."""

import io
import struct
import zlib

from tts_builder.diagnostics import InputError, Span, quoted
from tts_builder.storage.cache import cached

LARGEST_FONT_BYTES = 64 * 2**20
_WOFF_HEADER_BYTES, _WOFF2_HEADER_BYTES = 44, 48


def unpacked(data: bytes, name: str, span: Span | None) -> bytes:
    """Return a web font unpacked, and any other file as it is."""
    if not data.startswith((b"wOFF", b"wOF2")):
        return data
    try:
        return cached("fonts", data, lambda: _unpack(data))
    except Exception:  # fontTools raises many kinds for a damaged file.
        message = f"the font {quoted(name)} is damaged, or larger than 64 MB when unpacked"
        raise InputError(message, span, "download it again, or use its TTF or OTF file") from None


def _unpack(data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    if _unpacked_size(data) > LARGEST_FONT_BYTES:
        raise MemoryError
    font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
    font.flavor, plain = None, io.BytesIO()
    font.save(plain, reorderTables=False)
    return plain.getvalue()


def _unpacked_size(data: bytes) -> int:
    """Count no further than the limit: fontTools would unpack whatever the file holds."""
    tables, stream, size = int.from_bytes(data[12:14]), io.BytesIO(data), 0
    if data.startswith(b"wOF2"):
        import brotli
        from fontTools.ttLib.woff2 import WOFF2DirectoryEntry

        stream.seek(_WOFF2_HEADER_BYTES)
        for _ in range(tables):
            WOFF2DirectoryEntry().fromFile(stream)
        packed = stream.read(int.from_bytes(data[20:24]))
        return len(
            brotli.Decompressor().process(packed, output_buffer_limit=LARGEST_FONT_BYTES + 1)
        )
    stream.seek(_WOFF_HEADER_BYTES)
    for start, length, whole in struct.iter_unpack(">4x3I4x", stream.read(20 * tables)):
        packed = data[start : start + length]
        size += (
            len(zlib.decompressobj().decompress(packed, LARGEST_FONT_BYTES + 1))
            if length < whole
            else length
        )
        if size > LARGEST_FONT_BYTES:
            break
    return size
