"""The outlines of pieces, in millimetres from the top left, with y growing downwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tts_builder.geometry.boxes import Box, Point, Points, Size
from tts_builder.geometry.paths import (
    Segments,
    ellipse,
    polygons_path,
    polyline,
    rectangle,
    shifted_path,
)
from tts_builder.geometry.polygons import grown, signed_area

Form = Literal["rectangle", "rounded", "circle", "hexagon", "polygon"]

FORMS: tuple[Form, ...] = ("rectangle", "rounded", "circle", "hexagon")
_HALF_MEEPLE = (
    (0.9, 0.15), (1.7, 0.6), (2.25, 1.4), (2.5, 2.4), (2.4, 3.4), (2.2, 4.2), (5, 4.9), (7.2, 5.9),
    (8, 7), (7.7, 8), (6.5, 8.5), (4.2, 8.7), (5.2, 10.7), (6.8, 13.1), (7.6, 15), (7.3, 16),
    (2.6, 16), (1.5, 14.1), (0.6, 12.8),
)  # fmt: skip
# Outlines that every game can name, unless it has its own of that name.
BUILT_IN_OUTLINES: dict[str, Points] = {
    "meeple": ((0, 0), *_HALF_MEEPLE, *((-x, y) for x, y in reversed(_HALF_MEEPLE)))
}
CORNER_RADIUS_MM = 3.0
SAFE_MM = 3.0
_CIRCLE_POINTS = 48
_CORNER_POINTS = 6


@dataclass(frozen=True, slots=True)
class Shape:
    """A piece as it lies face up. `points` trace any form, clockwise as seen from above."""

    form: Form
    width_mm: float
    height_mm: float
    thickness_mm: float
    points: Points

    @property
    def nominal_size(self) -> Size:
        """To a tenth of a millimetre, so that 750px and 63.5mm are one size."""
        return round(self.width_mm, 1), round(self.height_mm, 1)


def corner_radius(width: float, height: float) -> float:
    return min(CORNER_RADIUS_MM, width / 4, height / 4)


def safe_margin(width: float, height: float, on_a_card: float = SAFE_MM) -> float:
    """Return how far inside its edge a piece is safe from a drifting cut."""
    return min(SAFE_MM, width / 10, height / 10) * on_a_card / SAFE_MM


def regular_shape(form: Form, width: float, height: float, thickness: float) -> Shape:
    """Return a named form that fills the size. A hexagon points along its longer side."""
    points: list[tuple[float, float]] = [(0, 0), (width, 0), (width, height), (0, height)]
    if form == "circle":
        turns = (math.tau * step / _CIRCLE_POINTS for step in range(_CIRCLE_POINTS))
        points = [((1 + math.cos(a)) * width / 2, (1 + math.sin(a)) * height / 2) for a in turns]
    elif form == "hexagon":
        flat = [(0.25, 0.0), (0.75, 0.0), (1.0, 0.5), (0.75, 1.0), (0.25, 1.0), (0.0, 0.5)]
        unit = flat if width >= height else [(1 - v, u) for u, v in flat]
        points = [(u * width, v * height) for u, v in unit]
    elif form == "rounded":
        r = corner_radius(width, height)
        centres = [(width - r, height - r), (r, height - r), (r, r), (width - r, r)]
        points = [
            (x + r * math.cos(a), y + r * math.sin(a))
            for quarter, (x, y) in enumerate(centres)
            for step in range(_CORNER_POINTS + 1)
            for a in [(quarter + step / _CORNER_POINTS) * math.pi / 2]
        ]
    return Shape(form, width, height, thickness, tuple(points))


def polygon_shape(points: Points, thickness: float) -> Shape:
    """Return the polygon moved so that its bounding box starts at (0, 0)."""
    left, top = min(x for x, _ in points), min(y for _, y in points)
    moved = tuple(dict.fromkeys((x - left, y - top) for x, y in points))
    width, height = max(x for x, _ in moved), max(y for _, y in moved)
    clockwise = moved if signed_area(moved) > 0 else moved[::-1]
    return Shape("polygon", width, height, thickness, clockwise)


def clip_path(box: Box, form: str | Sequence[Point] | None, radii: Sequence[float]) -> Segments:
    """Return the shape that a layer's `clip` and `radius` give."""
    if form == "ellipse":
        return ellipse(box)
    if form == "hexagon":
        form = regular_shape("hexagon", box.width, box.height, 0).points
    if form is None or isinstance(form, str):
        return rectangle(box, radii)
    return shifted_path(polyline(form, is_closed=True), box.left, box.top)


def box_of(shape: Shape) -> Box:
    return Box(0, 0, shape.width_mm, shape.height_mm)


def is_boxy(shape: Shape) -> bool:
    """Tell whether straight cuts along its bounding box free the piece."""
    return shape.form in ("rectangle", "rounded")


def shape_path(shape: Shape, grown_by: float = 0) -> Segments:
    """Return the shape's edge, moved outwards or, by a negative length, inwards."""
    box = box_of(shape).grown(grown_by)
    if shape.form == "circle":
        return ellipse(box)
    if not is_boxy(shape):
        return polygons_path(grown(shape.points, grown_by))
    radius = corner_radius(shape.width_mm, shape.height_mm) + grown_by
    return rectangle(box, [max(radius, 0)] * 4 if shape.form == "rounded" else ())


def mirrored(shape: Shape) -> Shape:
    if shape.form != "polygon":
        return shape
    points = tuple((shape.width_mm - x, y) for x, y in shape.points)
    return polygon_shape(points, shape.thickness_mm)


def quarter_turned(shape: Shape) -> Shape:
    """Return a named form with its width and height swapped."""
    return regular_shape(shape.form, shape.height_mm, shape.width_mm, shape.thickness_mm)
