"""SVG's lengths, transforms and shapes as numbers."""

import math
import re
from collections.abc import Mapping

from tts_builder.geometry.boxes import Box, Point, Size
from tts_builder.geometry.matrices import IDENTITY, Matrix, chain, multiply, scaling, shift, turned
from tts_builder.geometry.paths import Segments, ellipse, polyline, rectangle
from tts_builder.images.svg_document import CSS_PIXELS, NUMBER
from tts_builder.model.base import InvalidValueError
from tts_builder.model.path_data import parse_path

_LENGTH = re.compile(rf"\s*({NUMBER})\s*([a-z%]*)")
_CURVE_STEPS = 8
_FARTHEST = 1e9


def numbers(text: str) -> list[float]:
    return [min(max(float(number), -_FARTHEST), _FARTHEST) for number in re.findall(NUMBER, text)]


def length(text: str | None, whole: float = 1, em: float = 16, default: float = 0) -> float:
    """Return user units. Of a list of lengths, such as a text's `x`, the first counts."""
    if not (match := _LENGTH.match(text or "")):
        return default
    unit = {"%": whole / 100, "em": em, "ex": em / 2}.get(match[2]) or CSS_PIXELS.get(match[2], 1)
    return numbers(match[1])[0] * unit


def transform(text: str) -> Matrix:
    matrix = IDENTITY
    for name, arguments in re.findall(r"(\w+)\s*\(([^()]*)\)", text):
        matrix = multiply(matrix, _step(name, numbers(arguments)))
    return matrix


def _step(name: str, given: list[float]) -> Matrix:
    match name, given:
        case "matrix", [a, b, c, d, e, f]:
            return a, b, c, d, e, f
        case "translate", [x, *rest]:
            return shift(x, rest[0] if rest else 0)
        case "scale", [across, *_]:
            return scaling(across, given[-1])
        case "rotate", [degrees, *about]:
            x, y = about if len(about) == 2 else (0, 0)
            return turned(Box(x, y, 0, 0), degrees, "none")
        case "skewX", [degrees]:
            return 1, 0, math.tan(math.radians(degrees)), 1, 0, 0
        case "skewY", [degrees]:
            return 1, math.tan(math.radians(degrees)), 0, 1, 0, 0
    return IDENTITY


def viewport(attributes: Mapping[str, str], size: Size) -> tuple[Matrix, Size]:
    """Return the matrix that fits an <svg>'s viewBox into `size`, and what 100% is inside it."""
    view = numbers(attributes.get("viewBox", ""))
    if len(view) != 4 or min(view[2:]) <= 0:
        return IDENTITY, size
    across, down = size[0] / view[2], size[1] / view[3]
    if "none" not in (manner := attributes.get("preserveAspectRatio", "")):
        across = down = max(across, down) if "slice" in manner else min(across, down)
    x, y = (0 if f"{axis}Min" in manner else 1 if f"{axis}Max" in manner else 0.5 for axis in "xY")
    corner = shift((size[0] - view[2] * across) * x, (size[1] - view[3] * down) * y)
    return chain(shift(-view[0], -view[1]), scaling(across, down), corner), (view[2], view[3])


def outline(tag: str, attributes: Mapping[str, str], whole: Size) -> Segments:
    """Return a shape in its own units, or nothing if it is no shape or cannot be read."""

    def point(x: str, y: str) -> Point:
        return length(attributes.get(x), whole[0]), length(attributes.get(y), whole[1])

    if tag in ("rect", "image"):
        return rectangle(Box(*point("x", "y"), *point("width", "height")))
    if tag in ("circle", "ellipse"):
        x, y = point("cx", "cy")
        across, down = point("r", "r") if tag == "circle" else point("rx", "ry")
        return ellipse(Box(x - across, y - down, 2 * across, 2 * down))
    if tag == "line":
        return polyline([point("x1", "y1"), point("x2", "y2")], is_closed=False)
    if tag in ("polygon", "polyline") and len(given := numbers(attributes.get("points", ""))) > 3:
        return polyline(list(zip(given[::2], given[1::2], strict=False)), is_closed=True)
    try:
        return parse_path(attributes.get("d", "")) if tag == "path" else ()
    except InvalidValueError:
        return ()


def points_on(segments: Segments) -> list[Point]:
    """Return points along a path. The handles of its curves lie off it, and are not among them."""
    points: list[complex] = []
    shares = [(step / _CURVE_STEPS, 1 - step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1)]
    for verb, values in segments:
        given = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if verb == "C":
            a, (b, c, d) = points[-1], given
            given = [u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d) for t, u in shares]
        points += given
    return [(point.real, point.imag) for point in points]


def turn_of(matrix: Matrix) -> float | None:
    """Return the degrees by which a matrix turns, or None if it also slants or mirrors."""
    a, b, c, d, _, _ = matrix
    is_square = abs(a * c + b * d) <= 1e-3 * math.hypot(a, b) * math.hypot(c, d)
    return round(math.degrees(math.atan2(b, a)), 2) % 360 if is_square and a * d > b * c else None
