"""Making bleed for a layer that stops at the trim, by drawing its edge outwards."""

import itertools
from collections.abc import Iterable

from PIL import Image

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import Matrix, transformed
from tts_builder.layout.display_list import Drawing, Node, Text
from tts_builder.layout.reach import reach
from tts_builder.render.sprites import Area, Sprite, flattened

TOUCH_MM = 0.05


def edge_gaps(box: Box, trim: Box) -> tuple[float, float, float, float]:
    """Return how far short of the trim a box stops: left, top, right and bottom."""
    return box.left, box.top, trim.width - box.right, trim.height - box.bottom


def extend_edges(
    node: Node, sprites: Iterable[Sprite], drawing: Drawing, matrix: Matrix, view: Area
) -> Iterable[Sprite]:
    """Return `sprites`, stretched to the end of `view` on each side where they reach the trim."""
    trim = Box(0, 0, drawing.width_mm, drawing.height_mm)
    if isinstance(node, Text) or min(edge_gaps(reach(node), trim)) > TOUCH_MM:
        return sprites
    trim_px = Area.around(transformed(trim, matrix))
    return [
        extended._replace(blend=blend)
        for blend, alike in itertools.groupby(sprites, lambda sprite: sprite.blend)
        for extended in _extended(alike, trim_px, view)
    ]


def _extended(sprites: Iterable[Sprite], trim: Area, view: Area) -> list[Sprite]:
    picture = flattened(sprites, view)
    if not (inked := picture.getchannel("A").getbbox()):
        return []

    def stretch(edge: Area, margin: Area) -> None:
        picture.paste(picture.crop(edge).resize(margin.size, Image.Resampling.NEAREST), margin)

    width, height = view.size
    # The outermost pixels may be only partly covered, so the next ones are taken.
    left, top, right, bottom = Area(*inked).grown(-1)
    if left < right and top < bottom:
        if 1 < left <= trim.left + 2:
            stretch(Area(left, 0, left + 1, height), Area(0, 0, left, height))
        if trim.right - 2 <= right < width - 1:
            stretch(Area(right - 1, 0, right, height), Area(right, 0, width, height))
        if 1 < top <= trim.top + 2:
            stretch(Area(0, top, width, top + 1), Area(0, 0, width, top))
        if trim.bottom - 2 <= bottom < height - 1:
            stretch(Area(0, bottom - 1, width, bottom), Area(0, bottom, width, height))
    return [Sprite(view, picture)]
