"""The marks by which a draft shows what is unfinished."""

from tts_builder.geometry.boxes import Box, corners
from tts_builder.geometry.paths import polyline, rectangle
from tts_builder.layout.display_list import Path, Stroke

MAGENTA = (255, 0, 200, 255)


def outlined_box(box: Box) -> Path:
    return Path(rectangle(box.grown(0.15)), None, Stroke(MAGENTA, 0.3))


def crossed_box(box: Box) -> Path:
    width = min(0.3, box.width / 8, box.height / 8)
    points = corners(box.grown(-width / 2))
    segments = polyline(points, is_closed=True)
    for diagonal in (points[::2], points[1::2]):
        segments += polyline(diagonal, is_closed=False)
    return Path(segments, (*MAGENTA[:3], 24), Stroke(MAGENTA, width, is_round=True))
