"""The table and each piece on it as a picture of its own, drawn at whatever zoom the page has.

Boxes and outlines are in the game's units, from the table's centre, with y towards the south.
"""

import io
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PIL import Image, ImageFilter

from tts_builder.render.image_cache import ImageCache
from tts_builder.simulator import polygons
from tts_builder.simulator.picture import space
from tts_builder.simulator.picture.assets import Assets, TextureCell
from tts_builder.simulator.picture.backdrop import draw_backdrop
from tts_builder.simulator.picture.camera import LEAN, TOWARDS_CAMERA, Camera
from tts_builder.simulator.picture.pieces import PosedSolid, SolidMaker
from tts_builder.simulator.picture.raster import draw_form
from tts_builder.simulator.picture.scene import Scene
from tts_builder.simulator.picture.space import Point3
from tts_builder.storage.names import digest

_LEAST_SCALE = 16  # Pixels a unit. Every scale is a multiple, so a box is whole pixels at each.
_LONGEST_PIECE_PX, _LONGEST_TABLE_PX = 3200, 4800
_SHADOW_MARGIN, _SHADOW_DROP, _SHADOW_BLUR = 0.25, 0.05, 0.06
_MAX_OUTLINE_PARTS = 150
_FLOOR_SHOWN = 6  # Round the table's surface, where hands are held.
_GROWTH, _FARTHEST = 20, 150


class _Recipe(NamedTuple):
    draw: Callable[[int], bytes]
    content_type: str
    largest_scale: float


def on_page(point: Point3) -> tuple[float, float]:
    """Return where a point, or a step, is seen."""
    x, y, z = point
    return round(x, 4), round(-z - LEAN * y, 4)


class Sprites:
    def __init__(
        self, assets: Assets, key_of: Callable[[TextureCell], str], pictures: ImageCache
    ) -> None:
        self.maker = SolidMaker(assets)
        self._assets, self._key_of, self._pictures = assets, key_of, pictures
        self._described: dict[PosedSolid, dict[str, Any]] = {}
        self._solid_keys: dict[int, str] = {}
        self._recipes: dict[str, _Recipe] = {}

    def picture(self, key: str, px_per_unit: float) -> tuple[bytes, str] | None:
        """Return an image and its type."""
        if not (recipe := self._recipes.get(key)):
            return None
        scale = _LEAST_SCALE * max(int(min(px_per_unit, recipe.largest_scale) / _LEAST_SCALE), 1)
        data = self._pictures.get((key, scale), lambda: recipe.draw(scale), len, keep=True)
        return data, recipe.content_type

    def of_table(self, scene: Scene) -> dict[str, Any]:
        east, north = (_reach(scene, axis) for axis in (0, 1))
        bare = replace(scene, lying=[], held=[], surface_url="")
        surface = TextureCell(scene.surface_url)
        key = digest(f"{east} {north} {bare} {self._key_of(surface)}".encode())

        def draw(scale: int) -> bytes:
            camera = Camera(-east, north, scale, (2 * east * scale, 2 * north * scale))
            draw_backdrop(scene, camera, self._assets).save(
                file := io.BytesIO(), "JPEG", quality=90
            )
            return file.getvalue()

        longest_px = _LONGEST_TABLE_PX // (1 if self._assets.aspect(surface) else 2)
        self._recipes[key] = _Recipe(draw, "image/jpeg", longest_px / (2 * east))
        return {"picture": key, "box": (-east, -north, 2 * east, 2 * north)}

    def of_form(self, form: PosedSolid) -> dict[str, Any]:
        if form not in self._described:
            (left, bottom), (right, top) = on_page(form.low), on_page(form.high)
            low = [math.floor((edge - _SHADOW_MARGIN) * _LEAST_SCALE) for edge in (left, top)]
            high = [math.ceil((edge + _SHADOW_MARGIN) * _LEAST_SCALE) for edge in (right, bottom)]
            box = [n / _LEAST_SCALE for n in (*low, high[0] - low[0], high[1] - low[1])]
            key = digest(f"{self._solid_key(form)} {form.matrix}".encode())
            largest = _LONGEST_PIECE_PX / max(box[2:])
            self._recipes[key] = _Recipe(partial(self._draw, form, box), "image/png", largest)
            self._described[form] = {"picture": key, "box": box, "outline": _outline(form)}
        return self._described[form]

    def _solid_key(self, form: PosedSolid) -> str:
        if id(form.solid) not in self._solid_keys:  # The maker keeps each solid alive.
            sources = dict.fromkeys(face.decal.source for face in form.solid if face.decal)
            images = [self._key_of(one) for one in sources if isinstance(one, TextureCell)]
            self._solid_keys[id(form.solid)] = digest(ascii((form.solid, images)).encode())
        return self._solid_keys[id(form.solid)]

    def _draw(self, form: PosedSolid, box: list[float], scale: float) -> bytes:
        scale = min(scale, _LONGEST_PIECE_PX / max(box[2:]))
        left, top, width, height = (round(length * scale) for length in box)
        sprite = draw_form(
            form, self._assets, scale, (0, 0), (left, top, left + width, top + height)
        )
        at, drop = (sprite.left - left, sprite.top - top), round(_SHADOW_DROP * scale)
        shadow = Image.new("L", (max(width, 1), max(height, 1)))
        shadow.paste(130, (at[0] + drop, at[1] + drop), sprite.image)
        image = Image.new("RGBA", shadow.size, (8, 10, 22))
        image.putalpha(shadow.filter(ImageFilter.BoxBlur(_SHADOW_BLUR * scale)))
        image.alpha_composite(sprite.image, at)
        image.save(file := io.BytesIO(), "PNG", compress_level=1)
        return file.getvalue()


def _reach(scene: Scene, axis: int) -> int:
    """Return how far the ground reaches. For pieces beside the table it grows in steps."""
    own = math.ceil(max((point[axis] for point in scene.surface), default=0)) + _FLOOR_SHOWN
    edges = (abs(on_page(end)[axis]) for piece in scene.lying for end in (piece.low, piece.high))
    beyond = min(max(edges, default=0), _FARTHEST) - own
    return own + _GROWTH * max(math.ceil(beyond / _GROWTH), not scene.surface)


def _outline(form: PosedSolid) -> list[list[tuple[float, float]]]:
    """Return polygons that cover what can be pointed at. One that is concave takes several."""
    normals = space.normal_matrix(form.matrix)
    parts = [
        [on_page(space.turn(form.matrix, point)) for point in polygon]
        for face in form.solid
        if space.dot(space.turn(normals, face.normal), TOWARDS_CAMERA) > 0
        for polygon in face.polygons
    ]
    if not parts:
        return []
    whole = list(polygons.hull(point for part in parts for point in part))
    is_concave = sum(map(_area, parts)) < 0.9 * _area(whole)
    return parts if is_concave and len(parts) <= _MAX_OUTLINE_PARTS else [whole]


def _area(polygon: list[tuple[float, float]]) -> float:
    sides = zip(polygon, polygon[1:] + polygon[:1], strict=True)
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)) / 2
