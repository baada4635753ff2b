"""A user's OBJ file, as triangles."""

import itertools
import math
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, Span
from tts_builder.source.text import decode_text

MAX_VERTICES = 25_000  # TTS's own limit.
_REMEDY = "export the model again as Wavefront OBJ"

ObjCorner = tuple[int, int | None, int | None]  # Indexes of a point, a UV and a normal, from 0.


class ObjModel(NamedTuple):
    points: list[tuple[float, ...]]
    uvs: list[tuple[float, ...]]
    normals: list[tuple[float, ...]]
    triangles: list[tuple[ObjCorner, ObjCorner, ObjCorner]]

    def bounds(self) -> list[tuple[float, float]]:
        """Return the least and greatest x, y and z."""
        return [(min(axis), max(axis)) for axis in zip(*self.points, strict=True)]


def read_obj(data: bytes, file: str) -> ObjModel:
    model = ObjModel([], [], [], [])
    lists = {"v": (model.points, 3), "vt": (model.uvs, 2), "vn": (model.normals, 3)}
    text = decode_text(data, file, Report(), errors="replace")  # Only its ASCII matters.
    for number, line in enumerate(text.splitlines(), 1):
        word, *values = line.partition("#")[0].split() or [""]
        try:
            if word in lists:
                target, size = lists[word]
                target.append(_numbers([*values, "0"] if word == "vt" else values, size))
            elif word == "f":
                first, *rest = (_corner(value, model) for value in values)
                model.triangles.extend((first, b, c) for b, c in itertools.pairwise(rest))
        except (ValueError, IndexError):
            span = Span(file, number, 1, len(line), line)
            raise InputError("this line of the model cannot be read", span, _REMEDY) from None
        if len(model.points) > MAX_VERTICES:
            raise InputError(
                f"this model has more than the {MAX_VERTICES:,} vertices that TTS takes",
                Span(file),
                "decimate it in your modelling program",
            )
    if not model.triangles or any(high <= low for low, high in model.bounds()[::2]):
        raise InputError("this model has no faces, or no width or depth", Span(file), _REMEDY)
    return model


def _numbers(values: list[str], size: int) -> tuple[float, ...]:
    numbers = tuple(float(value.replace(",", ".")) for value in values[:size])
    if len(numbers) < size or not all(map(math.isfinite, numbers)):
        raise ValueError(values)
    return numbers


def _corner(text: str, model: ObjModel) -> ObjCorner:
    point, uv, normal = [*text.split("/"), "", ""][:3]

    def index(written: str, count: int) -> int:
        # A negative index counts back from the latest entry.
        return range(count)[int(written) - 1 if int(written) > 0 else int(written) or count]

    return (
        index(point, len(model.points)),
        index(uv, len(model.uvs)) if uv else None,
        index(normal, len(model.normals)) if normal else None,
    )
