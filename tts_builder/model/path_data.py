"""SVG path data, read into straight lines and cubic curves."""

import contextlib
import math
import re
from typing import Any

from tts_builder.diagnostics import quoted
from tts_builder.geometry.boxes import Point
from tts_builder.geometry.paths import Segment, Segments
from tts_builder.model.base import InvalidValueError
from tts_builder.model.units import LONGEST_MM

_COMMAND = re.compile(r"[MLHVCSQTA][^MLHVCSQTAZ]*", re.IGNORECASE)
_TOKEN = re.compile(
    r"[MLHVCSQTAZ, ]|[+-]?(\d+(?:\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII
)


def parse_path(data: Any) -> Segments:
    # fontTools minds a line break within an arc, and passes over junk.
    text, pen = " ".join(str(data).split()), _Pen()
    if (junk := _TOKEN.sub("", text)) or not text.startswith(("M", "m")):
        raise _unreadable(junk or text)
    try:
        # Subpath by subpath, as it would add a line before each Z.
        for part in re.split(r"(?<=[Zz])[ ,]*", text):
            if subpath := re.sub(r"^(?=[^Mm\W\d])", "m0 0", part).rstrip("Zz"):
                pen.draw(subpath)
                pen.segments += [("Z", ())] if part[-1] in "Zz" else []
    except (ValueError, OverflowError):
        raise _unreadable(next(filter(_is_faulty, _COMMAND.findall(text)), text)) from None
    if not all(abs(value) <= 10 * LONGEST_MM for _, values in pen.segments for value in values):
        raise _unreadable(text)
    return tuple(pen.segments)


def _is_faulty(command: str) -> bool:
    with contextlib.suppress(ValueError, OverflowError):
        _Pen().draw(f"M0 0{command}")
        return False
    return True


def _unreadable(part: str) -> InvalidValueError:
    return InvalidValueError(
        f"cannot read {quoted(part)} in this path", 'write SVG path data: "M0 0 L10 0 Q10 8 0 8 Z"'
    )


class _Pen:
    def __init__(self) -> None:
        self.segments: list[Segment] = []
        self.start = self.here = 0j

    def draw(self, subpath: str) -> None:
        from fontTools.svgLib.path import parse_path

        # It would read 05 as 0 and 5, which only an arc's flags are.
        subpath = re.sub(r"([Aa][-+.,\deE ]*)|(?<![\d.])0+(?=\d)", r"\1", subpath)
        parse_path(subpath, self, (self.start.real, self.start.imag))

    def _add(self, verb: str, *points: complex) -> None:
        self.segments.append(_segment(verb, *points))
        self.here = points[-1]

    def moveTo(self, point: Point) -> None:
        self._add("M", complex(*point))
        self.start = self.here

    def lineTo(self, point: Point) -> None:
        self._add("L", complex(*point))

    def curveTo(self, *points: Point) -> None:
        self._add("C", *(complex(*point) for point in points))

    def qCurveTo(self, *points: Point) -> None:
        control, end = (complex(*point) for point in points)
        self._add("C", *(point + (control - point) * 2 / 3 for point in (self.here, end)), end)

    def arcTo(self, *arc: Any) -> None:
        # fontTools splits some arcs otherwise, which would change the looks in release records.
        start, self.here = self.here, complex(*arc[-1])
        self.segments += _arc(start, self.here, *arc[:-1])

    def endPath(self) -> None:
        pass


def _segment(verb: str, *points: complex) -> Segment:
    return verb, tuple(value for point in points for value in (point.real, point.imag))


def _arc(start: complex, end: complex, *shape: float) -> list[Segment]:
    radius_x, radius_y, degrees, is_large, is_clockwise = shape
    radius_x, radius_y = abs(radius_x), abs(radius_y)
    if min(radius_x, radius_y, abs(end - start)) < 1e-6:
        return [_segment("L", end)]
    # Worked out where the ellipse is a circle about the middle of the chord.
    turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    half = (end - start) / 2 / turn
    half = complex(half.real / radius_x, half.imag / radius_y)
    radius = max(abs(half), 1)
    side = 1j if bool(is_large) != bool(is_clockwise) else -1j
    centre = side * half / abs(half) * math.sqrt(max(radius**2 - abs(half) ** 2, 0))
    ratio = (half - centre) / (-half - centre)
    sweep = math.atan2(ratio.imag, ratio.real) % math.tau - (0 if is_clockwise else math.tau)
    pieces = max(math.ceil(abs(sweep) / (math.pi / 2)), 1)
    step = complex(math.cos(sweep / pieces), math.sin(sweep / pieces))
    handle = 4j / 3 * math.tan(sweep / pieces / 4)
    arm, curves = -half - centre, []
    for _ in range(pieces):
        points = [centre + p for p in (arm * (1 + handle), arm * step * (1 - handle), arm * step)]
        placed = [complex(p.real * radius_x, p.imag * radius_y) * turn for p in points]
        curves.append(_segment("C", *(p + (start + end) / 2 for p in placed)))
        arm *= step
    return curves
