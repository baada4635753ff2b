"""From a drawing to a picture."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from PIL import Image as Pillow
from PIL import ImageChops, ImageFilter

from tts_builder.diagnostics import InputError, Report
from tts_builder.diagnostics.budget import (
    FACE_BYTES,
    FACE_SECONDS,
    OverBudgetError,
    budgeted,
    check_budget,
    holding,
    patience,
)
from tts_builder.geometry.matrices import Matrix, apply, multiply, scale_of, scaling, transformed
from tts_builder.images.headers import MAX_PIXELS
from tts_builder.layout.display_list import Drawing, Group, Image, Node, Path, Text, walk_nodes
from tts_builder.layout.marks import crossed_box
from tts_builder.layout.reach import content_reach, reach
from tts_builder.model.layer_values import Shadow
from tts_builder.render.bleed import extend_edges
from tts_builder.render.image_cache import ImageCache
from tts_builder.render.image_painter import ImagePainter
from tts_builder.render.shapes import fill_mask, painted, path_sprites
from tts_builder.render.sprites import Area, Sprite, faded, flattened, lay, split, weigh
from tts_builder.render.text_painter import TextPainter
from tts_builder.source.artwork import Artwork
from tts_builder.source.files import ProjectFiles

PICTURE_CACHE_BYTES = 64 * 2**20
_LARGEST_SHARED_PIXELS = 4_000_000  # Anything larger is a board, of which there are few.
_FARTHEST_SHADOW_PX = 256  # How far outside the picture something may lie and still cast one.
_ICON_MM = 12
_TRIAL_PIXELS = 1_000_000
_LARGE_FACE_SECONDS = 45  # For the largest texture.

T = TypeVar("T")


class Painter:
    """Paints drawings, the same whatever it has painted before. Safe to use from several threads.

    An image that turns out to be damaged goes to the report, and is painted as a crossed box.
    """

    def __init__(self, files: ProjectFiles, report: Report, *, draft: bool = False) -> None:
        self._report, self._is_draft = report, draft
        self._cache, self._text_painter = ImageCache(PICTURE_CACHE_BYTES), TextPainter()
        self._refusal: InputError | None = None
        self._pictures = ImagePainter(files, self._cache)

    def paint(
        self,
        drawing: Drawing,
        size: tuple[int, int],
        *,
        bleed_mm: float = 0,
        transparent: bool = False,
    ) -> Pillow.Image:
        """Return a new picture of `size` pixels, which include the bleed on every side."""
        if min(size) < 1 or math.prod(size) > MAX_PIXELS:
            raise InputError(
                f"a face of {drawing.width_mm:g} x {drawing.height_mm:g} mm cannot be drawn with "
                f"{size[0]:,} x {size[1]:,} pixels",
                None,
                f"keep it between 1 and {MAX_PIXELS:,} pixels: change its size or the dpi",
            )
        return self.within_budget(
            drawing, math.prod(size), lambda: self._paint(drawing, size, bleed_mm, transparent)
        )

    def paint_part(self, drawing: Drawing, size: tuple[int, int], part: Area) -> Pillow.Image:
        """Return only `part` of the picture of `size` pixels."""
        matrix = scaling(size[0] / drawing.width_mm, size[1] / drawing.height_mm)

        def paint() -> Pillow.Image:
            surface = Pillow.new("RGB", part.size, "white")
            ground = [painted(drawing.background, None, matrix, part)] if drawing.background else []
            # In view of the whole, each layer's pixels are kept for other parts.
            layers = (self.sprites(node, matrix, Area(0, 0, *size)) for node in drawing.children)
            sprites = itertools.chain(ground, *layers)
            lay(surface, (one for one in sprites if one.area.within(part)), part.left, part.top)
            return surface

        return self.within_budget(drawing, math.prod(size), paint)

    def within_budget(self, drawing: Drawing, pixels: int, work: Callable[[], T]) -> T:
        """Do the work of drawing a face with so many pixels, or refuse it.

        A large face that proves slow is timed at the size of a card, and then gets far longer.
        """
        left = max(FACE_SECONDS - drawing.seconds, FACE_SECONDS / 2)
        try:
            if pixels > 1.5 * _TRIAL_PIXELS:
                with contextlib.suppress(OverBudgetError), budgeted(left / 2, self._report):
                    return work()
                textures = max(pixels / 4096**2, 1)
                most = _LARGE_FACE_SECONDS * textures
                if self._trial(drawing, left * 0.7) * pixels / _TRIAL_PIXELS > most * patience():
                    raise OverBudgetError
                # Not by the trial's time, which a cache may have shortened.
                with budgeted(2 * most, self._report, round(textures * FACE_BYTES)):
                    return work()
            with budgeted(left, self._report):
                return work()
        except OverBudgetError as error:
            self._refusal = self._refusal or error.explained(drawing.owner)
            self._report.is_over_budget = True
            raise InputError.of(self._report.errors or self._refusal.diagnostics) from None

    def _trial(self, drawing: Drawing, seconds: float) -> float:
        zoom = math.sqrt(_TRIAL_PIXELS / (drawing.width_mm * drawing.height_mm))
        size = math.ceil(drawing.width_mm * zoom), math.ceil(drawing.height_mm * zoom)
        with budgeted(seconds, self._report) as budget:
            before = budget.seconds_left
            self._paint(drawing, size, 0, transparent=False)
            return before - budget.seconds_left

    def _paint(
        self, drawing: Drawing, size: tuple[int, int], bleed_mm: float, transparent: bool
    ) -> Pillow.Image:
        across = size[0] / (drawing.width_mm + 2 * bleed_mm)
        down = size[1] / (drawing.height_mm + 2 * bleed_mm)
        matrix = (across, 0.0, 0.0, down, bleed_mm * across, bleed_mm * down)
        view = Area(0, 0, *size)

        def sprites(nodes: Iterable[Node]) -> Iterator[Sprite]:
            for node in nodes:
                own = self.sprites(node, matrix, view)
                yield from extend_edges(node, own, drawing, matrix, view) if bleed_mm else own

        def ground(nodes: tuple[Node, ...]) -> Pillow.Image:
            surface = Pillow.new("RGBA", size) if transparent else Pillow.new("RGB", size, "white")
            if drawing.background:
                lay(surface, [painted(drawing.background, None, matrix, view)])
            lay(surface, sprites(nodes))
            return surface

        if math.prod(size) > _LARGEST_SHARED_PIXELS:
            return ground(drawing.children)
        # Layers that all items share are merged, and drawn once.
        bottom = tuple(itertools.takewhile(lambda node: node.is_static, drawing.children))
        key = (bottom, drawing.background, matrix, size, transparent)
        surface = self._cache.get(
            key, lambda: ground(bottom), lambda _: 4 * math.prod(size), keep=True
        ).copy()
        rest = drawing.children[len(bottom) :]
        for is_static, run in itertools.groupby(rest, lambda node: node.is_static):
            nodes = tuple(run)
            # Layers that blend need what lies under them.
            if not is_static or any(
                isinstance(one, Group) and one.blend for one in walk_nodes(nodes)
            ):
                lay(surface, sprites(nodes))
                continue

            def merged(nodes: tuple[Node, ...] = nodes) -> list[Sprite]:
                if len(nodes) == 1 and isinstance(nodes[0], Image) and not nodes[0].tint:
                    return [part for sprite in sprites(nodes) for part in split(sprite)]
                box = transformed(reach(Group(nodes)), matrix)
                area = view if bleed_mm else Area.around(box).grown(2).within(view)
                return split(Sprite(area, flattened(sprites(nodes), area))) if area else []

            lay(surface, self._cache.get((nodes, matrix, size), merged, weigh, keep=True))
        return surface

    def sprites(self, node: Node, matrix: Matrix, view: Area) -> Iterable[Sprite]:
        """Return the pixels of one node. `matrix` leads from millimetres to pixels."""
        check_budget(layers=not isinstance(node, Group))
        if isinstance(node, Text):
            return self._text_painter.sprites(node, matrix, view)
        if isinstance(node, Path):
            return self._cache.get(
                (node, matrix, view),
                lambda: list(path_sprites(node, matrix, view)),
                weigh,
                keep=True,
            )
        if (
            isinstance(node, Image)
            and isinstance(node.path, Artwork)
            and min(node.box[2:]) > _ICON_MM
        ):
            # A part of an SVG layout covers the whole face, and is mostly clear.
            return self._cache.get(
                (node, matrix, view),
                lambda: [
                    part for whole in self._image(node, matrix, view) for part in split(whole)
                ],
                weigh,
                keep=True,
            )
        if isinstance(node, Image):
            return self._image(node, matrix, view)
        inner = multiply(matrix, node.transform)
        if not 1e-6 < scale_of(inner) < 1e6:
            return []
        if not node.is_isolated:
            return (part for child in node.children for part in self.sprites(child, inner, view))
        return self._cache.get((node, matrix, view), lambda: self._group(node, matrix, view), weigh)

    def tell_of_damage(self, error: InputError) -> None:
        for fault in error.diagnostics:
            self._report.add(fault._replace(severity="warning") if self._is_draft else fault)

    def _image(self, image: Image, matrix: Matrix, view: Area) -> list[Sprite]:
        try:
            sprite = self._pictures.sprite(image, matrix, view)
        except InputError as error:
            self.tell_of_damage(error)
            return list(path_sprites(crossed_box(image.box), matrix, view))
        return [sprite] if sprite else []

    def _group(self, group: Group, matrix: Matrix, view: Area) -> list[Sprite]:
        inner, shadow = multiply(matrix, group.transform), group.shadow
        seen = view
        if shadow:
            spread = (max(map(abs, shadow.offset)) + 1.5 * shadow.blur) * scale_of(matrix)
            seen = view.grown(min(math.ceil(spread), _FARTHEST_SHADOW_PX))
        bounds = transformed(content_reach(group), inner)
        if not (area := Area.around(bounds).grown(1).within(seen)):
            return []
        parts = (part for child in group.children for part in self.sprites(child, inner, seen))
        picture: Pillow.Image | None = None
        if len(group.children) == 1 and isinstance(group.children[0], Image):
            parts = iter(found := list(parts))  # type: ignore[assignment]
            source = found[0].source if len(found) == 1 and not found[0].mask else None
            if isinstance(source, Pillow.Image) and source.mode == "RGB":
                area, picture = found[0].area, source  # Art with round corners needs no copy.
        masks = list(self._masks(group, inner, area))
        if picture is None:
            with holding(4 * math.prod(area.size)):
                picture = flattened(parts, area)
            masks.append(picture.getchannel("A"))
            picture = picture.convert("RGB")
        mask = masks.pop() if masks else Pillow.new("L", area.size, 255)
        for other in masks:
            mask = ImageChops.multiply(mask, other)
        mask = faded(mask, group.opacity * 255)
        cast = [_shadow(shadow, mask, area, matrix)] if shadow else []
        return [*cast, Sprite(area, picture, mask, group.blend)]

    def _masks(self, group: Group, matrix: Matrix, area: Area) -> Iterator[Pillow.Image]:
        if (clip := group.clip) is not None:
            yield self._cache.get(
                (clip, matrix, area),
                lambda: fill_mask(clip, matrix, area),
                lambda _: math.prod(area.size),
            )
        if group.mask:
            parts = self._image(replace(group.mask, tint=None), matrix, area)
            source = parts[0].source if parts else None
            picture = flattened(parts, area)
            is_opaque = isinstance(source, Pillow.Image) and source.mode == "RGB"
            yield picture.convert("L") if is_opaque else picture.getchannel("A")


def _shadow(shadow: Shadow, mask: Pillow.Image, area: Area, matrix: Matrix) -> Sprite:
    sigma = min(shadow.blur / 2 * scale_of(matrix), _FARTHEST_SHADOW_PX)
    margin = math.ceil(3 * sigma)
    spread = mask.crop(Area(0, 0, *area.size).grown(margin))
    if sigma:
        spread = spread.filter(ImageFilter.GaussianBlur(sigma))
    x, y = apply((*matrix[:4], 0, 0), *shadow.offset)
    cast = area.grown(margin).moved(*(round(min(max(part, -1e6), 1e6)) for part in (x, y)))
    return Sprite(cast, shadow.color[:3], faded(spread, shadow.color[3]))
