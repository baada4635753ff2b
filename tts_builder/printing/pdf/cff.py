"""A Compact Font Format file made from outlines.

PDF knows no variable fonts, collections or made-up bold, and readers disagree on how a subset of
a CJK font numbers its glyphs. A font made from the very outlines that the sheets show has none of
these troubles.
"""

import itertools
import struct
from collections.abc import Sequence

from tts_builder.geometry.paths import Segments

UNITS_PER_EM = 1000  # The format's default, so the font needs no matrix.
_OPERATORS = {"M": b"\x15", "L": b"\x05", "C": b"\x08"}
_END_GLYPH = b"\x0e"
_FIRST_OWN_STRING = 391


def cff_font(name: str, glyphs: Sequence[tuple[float, Segments]], box: Sequence[int]) -> bytes:
    """Return a font whose CIDs 1, 2, ... are `glyphs`: each an advance and an outline, y up."""
    programs = _index([_END_GLYPH, *(_program(*glyph) for glyph in glyphs)])
    count = len(glyphs) + 1
    charset = struct.pack(">BHH", 2, 1, count - 2)
    selector = struct.pack(">BHHBH", 3, 1, 0, 0, count)
    private = _entry(b"\x14", 0) + _entry(b"\x15", 0)  # The default and the nominal width.

    def head(start: int) -> bytes:
        offsets = list(itertools.accumulate(map(len, (charset, selector, programs)), initial=start))
        top = (
            _entry(b"\x0c\x1e", _FIRST_OWN_STRING, _FIRST_OWN_STRING + 1, 0)  # Adobe-Identity-0.
            + _entry(b"\x05", *box)
            + _entry(b"\x0c\x22", count)
            + b"".join(map(_entry, (b"\x0f", b"\x0c\x25", b"\x11", b"\x0c\x24"), offsets))
        )
        tables: tuple[list[bytes], ...] = (
            [name.encode("ascii")],
            [top],
            [b"Adobe", b"Identity"],
            [],
        )
        return b"\x01\x00\x04\x04" + b"".join(map(_index, tables))

    def font_list(private_start: int) -> bytes:
        return _index([_entry(b"\x12", len(private), private_start)])

    # Every number takes five bytes, so a table's length does not depend on the offsets in it.
    body = head(len(head(0))) + charset + selector + programs
    return body + font_list(len(body) + len(font_list(0))) + private


def _entry(operator: bytes, *operands: int) -> bytes:
    return b"".join(struct.pack(">Bi", 29, operand) for operand in operands) + operator


def _index(items: Sequence[bytes]) -> bytes:
    if not items:
        return b"\0\0"
    offsets = itertools.accumulate(map(len, items), initial=1)
    return struct.pack(f">HB{len(items) + 1}I", len(items), 4, *offsets) + b"".join(items)


def _program(advance: float, outline: Segments) -> bytes:
    parts, here = [_operand(round(advance))], [0, 0]
    for verb, values in outline:
        for index, value in enumerate(values):
            step = max(-32767, min(round(value) - here[index % 2], 32767))
            here[index % 2] += step
            parts.append(_operand(step))
        parts.append(_OPERATORS.get(verb, b""))  # Contours close by themselves.
    return b"".join(parts) + _END_GLYPH


def _operand(value: int) -> bytes:
    return bytes([value + 139]) if abs(value) <= 107 else struct.pack(">Bh", 28, value)
