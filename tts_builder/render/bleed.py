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


def extend_edges(
    node: Node, sprites: Iterable[Sprite], drawing: Drawing, matrix: Matrix, view: Area
) -> Iterable[Sprite]:
    """Return `sprites`, stretched to the end of `view` on each side where they reach the trim."""
    box = reach(node)
    gaps = (box.left, box.top, drawing.width_mm - box.right, drawing.height_mm - box.bottom)
    if isinstance(node, Text) or min(gaps) > TOUCH_MM:
        return sprites
    return [
        extended._replace(blend=blend)
        for blend, alike in itertools.groupby(sprites, lambda sprite: sprite.blend)
        for extended in _extended(alike, drawing, matrix, view)
    ]


def _extended(
    sprites: Iterable[Sprite], drawing: Drawing, matrix: Matrix, view: Area
) -> list[Sprite]:
    picture = flattened(sprites, view)
    if not (inked := picture.getchannel("A").getbbox()):
        return []
    trim = Area.around(transformed(Box(0, 0, drawing.width_mm, drawing.height_mm), matrix))
    width, height = view.size
    # The outermost pixels may be only partly covered, so the next ones are taken.
    left, top, right, bottom = inked[0] + 1, inked[1] + 1, inked[2] - 1, inked[3] - 1
    if left < right and top < bottom:
        for is_short, edge, margin in (
            (1 < left <= trim.left + 2, (left, 0, left + 1, height), Area(0, 0, left, height)),
            (
                trim.right - 2 <= right < width - 1,
                (right - 1, 0, right, height),
                Area(right, 0, width, height),
            ),
            (1 < top <= trim.top + 2, (0, top, width, top + 1), Area(0, 0, width, top)),
            (
                trim.bottom - 2 <= bottom < height - 1,
                (0, bottom - 1, width, bottom),
                Area(0, bottom, width, height),
            ),
        ):
            if is_short:
                picture.paste(
                    picture.crop(edge).resize(margin.size, Image.Resampling.NEAREST), margin
                )
    return [Sprite(view, picture)]
