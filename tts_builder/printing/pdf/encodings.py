"""Pictures as the data of PDF images. JPEG and PNG files are copied where PDF can hold them."""

import io
import struct
import zlib
from typing import NamedTuple

from PIL import Image

from tts_builder.images.png import write_png

JPEG_QUALITY = 92
_MAX_LOSSLESS_PIXELS = 160_000
_COLOR_SPACES = {"RGB": "DeviceRGB", "L": "DeviceGray"}
_PNG_SIGNATURE_BYTES = 8
_PNG_MODES = {(8, 0, 0): "L", (8, 2, 0): "RGB"}  # By depth, colour type and interlacing.
_START_OF_IMAGE, _START_OF_SCAN, _END_OF_IMAGE = b"\xff\xd8", 0xDA, b"\xff\xd9"
_PLAIN_FRAMES = {0xC0, 0xC1, 0xC2}  # Not lossless or arithmetic coding, which readers lack.
_METADATA = {0xE1, 0xED}  # EXIF, XMP and Photoshop's.
_NOTES = {*_METADATA, 0xE2}  # With colour profiles.


class Encoded(NamedTuple):
    entries: str
    data: bytes


def copied(header: Image.Image, data: bytes) -> Encoded | None:
    """Return the file's own compressed pixels, unless they need converting or look damaged."""
    profile = header.info.get("icc_profile")
    is_srgb = not profile or b"sRGB" in profile or "sRGB".encode("utf-16-be") in profile
    if header.mode not in _COLOR_SPACES or header.has_transparency_data or not is_srgb:
        return None
    if header.format in ("JPEG", "MPO") and (bare := _bare_jpeg(data)):
        return Encoded(f"{_entries(header.mode, header.size)}/Filter/DCTDecode", bare)
    return _png_pixels(data) if header.format == "PNG" else None


def lossless(picture: Image.Image) -> Encoded:
    write_png(picture, buffer := io.BytesIO())
    encoded = _png_pixels(buffer.getvalue())
    assert encoded
    return encoded


def compact(picture: Image.Image) -> Encoded:
    """Return a large picture as a fine JPEG, unless it is flat enough to be small without loss."""
    if picture.width * picture.height <= _MAX_LOSSLESS_PIXELS or picture.getcolors(256):
        return lossless(picture)
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return Encoded(f"{_entries(picture.mode, picture.size)}/Filter/DCTDecode", buffer.getvalue())


def flat(color: tuple[int, ...], size: tuple[int, int]) -> Encoded:
    """Return one colour at the size of its mask: some readers scale a mask to its image."""
    space = f"[/Indexed/DeviceRGB 0<{bytes(color[:3]).hex()}>]"
    entries = f"/Width {size[0]}/Height {size[1]}/ColorSpace{space}/BitsPerComponent 8"
    return Encoded(f"{entries}/Filter/FlateDecode", zlib.compress(bytes(size[0] * size[1])))


def _entries(mode: str, size: tuple[int, int]) -> str:
    return f"/Width {size[0]}/Height {size[1]}/ColorSpace/{_COLOR_SPACES[mode]}/BitsPerComponent 8"


def plain_jpeg(data: bytes) -> Encoded | None:
    """Return a JPEG that has nothing but its pixels. Most art is so, and this is the quick way."""
    segments = _jpeg_segments(data)
    frame = next((segment for segment in segments if segment[1] in _PLAIN_FRAMES), b"")
    is_bare = all(segment[1] not in _NOTES for segment in segments)
    if len(frame) < 10 or not is_bare or not data.endswith(_END_OF_IMAGE):
        return None
    depth, height, width, channels = struct.unpack_from(">BHHB", frame, 4)
    if depth != 8 or not (mode := {1: "L", 3: "RGB"}.get(channels)):
        return None
    return Encoded(f"{_entries(mode, (width, height))}/Filter/DCTDecode", data)


def _bare_jpeg(data: bytes) -> bytes | None:
    """Drop EXIF and its kin: they may tell where a photo was taken, and some readers obey them."""
    segments = _jpeg_segments(data)
    start = len(_START_OF_IMAGE) + sum(map(len, segments))
    end = data.find(_END_OF_IMAGE, start)
    if end < 0 or not any(segment[1] in _PLAIN_FRAMES for segment in segments):
        return None
    kept = (segment for segment in segments if segment[1] not in _METADATA)
    return b"".join((_START_OF_IMAGE, *kept, data[start : end + len(_END_OF_IMAGE)]))


def _jpeg_segments(data: bytes) -> list[bytes]:
    """Return all that comes before the pixels, or nothing if this is no sound JPEG."""
    segments: list[bytes] = []
    place = len(_START_OF_IMAGE) if data.startswith(_START_OF_IMAGE) else len(data)
    while place + 4 <= len(data) and data[place] == 0xFF:
        marker, length = struct.unpack_from(">BH", data, place + 1)
        if marker == _START_OF_SCAN:
            return segments
        segments.append(data[place : place + 2 + length])
        place += 2 + length
    return []


def _png_pixels(data: bytes) -> Encoded | None:
    chunks: dict[bytes, list[bytes]] = {}
    place = _PNG_SIGNATURE_BYTES
    while b"IEND" not in chunks:
        end = place + 8 + int.from_bytes(data[place : place + 4])
        if zlib.crc32(data[place + 4 : end]).to_bytes(4) != data[end : end + 4]:
            return None
        chunks.setdefault(data[place + 4 : place + 8], []).append(data[place + 8 : end])
        place = end + 4
    width, height, *kind = struct.unpack_from(">IIBBxxB", chunks[b"IHDR"][0])
    mode = _PNG_MODES.get((kind[0], kind[1], kind[2]))
    if not mode or b"IDAT" not in chunks:
        return None
    rows = f"/DecodeParms<</Predictor 15/Colors {len(mode)}/Columns {width}>>"
    entries = f"{_entries(mode, (width, height))}/Filter/FlateDecode{rows}"
    return Encoded(entries, b"".join(chunks[b"IDAT"]))
