"""Lengths as designers write them."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from tts_builder.diagnostics import quoted
from tts_builder.geometry.boxes import MM_PER_INCH as MM_PER_INCH
from tts_builder.model.base import InvalidValueError

MM_PER_POINT = MM_PER_INCH / 72
MM_PER_PIXEL = MM_PER_INCH / 300
LONGEST_MM = 100_000
_MM_PER_UNIT = {
    "": 1.0,
    "mm": 1.0,
    "cm": 10.0,
    "in": MM_PER_INCH,
    "pt": MM_PER_POINT,
    "px": MM_PER_PIXEL,
}
_LENGTH = re.compile(
    r"([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?) ?(mm|cm|in|pt|px)?", re.ASCII
)

Rgba = tuple[int, int, int, int]


def parse_length(value: Any) -> float:
    """Return millimetres. A bare number is millimetres already, and a px is 1/300 inch."""
    match = _LENGTH.fullmatch(str(value).strip().lower())
    if not match:
        raise InvalidValueError(
            f"{quoted(value)} is not a length", "write one such as 5, 63.5mm, 2.5in, 9pt or 750px"
        )
    length = float(match[1]) * _MM_PER_UNIT[match[2] or ""]
    if abs(length) > LONGEST_MM:
        raise InvalidValueError(f"{quoted(value)} is more than 100 metres", "check its unit")
    return length


def _positive(length: float) -> float:
    if length <= 0:
        raise InvalidValueError("this length must be more than 0", "write one such as 10mm")
    return length


_LENGTH_SCHEMA = WithJsonSchema({"type": ["number", "string"]})
Length = Annotated[float, BeforeValidator(parse_length), _LENGTH_SCHEMA]
PositiveLength = Annotated[Length, AfterValidator(_positive), _LENGTH_SCHEMA]
PointValue = tuple[Length, Length]
SizeValue = tuple[PositiveLength, PositiveLength]
