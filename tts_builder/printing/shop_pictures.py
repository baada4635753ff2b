"""The two sides of a piece as a shop gets them, and warnings of what it would print badly."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.diagnostics import Report, listed, quoted
from tts_builder.geometry.matrices import magnification
from tts_builder.geometry.shapes import Shape
from tts_builder.layout.display_list import Drawing, Group, Image, Node
from tts_builder.model.game import Face, Item
from tts_builder.model.units import MM_PER_INCH
from tts_builder.printing.shops import Shop
from tts_builder.render.painter import Painter

_TURNS = {1: Pillow.Transpose.ROTATE_270, 3: Pillow.Transpose.ROTATE_90}
_DPI_SLACK = 0.97  # Art made for a size that is rounded otherwise is good enough.


class ShopPicture(NamedTuple):
    face: Face
    shape: Shape
    quarters: int = 0  # Clockwise.

    @property
    def key(self) -> tuple[str, Shape, int]:
        """Pictures that share it look alike."""
        return self.face.look, self.shape, self.quarters

    @property
    def size(self) -> tuple[float, float]:
        size = (self.shape.width_mm, self.shape.height_mm)
        return size[::-1] if self.quarters else size

    def painted(
        self, drawing: Drawing, painter: Painter, bleed_mm: float, dpi: int
    ) -> Pillow.Image:
        width, height = (
            round((side + 2 * bleed_mm) * dpi / MM_PER_INCH)
            for side in (self.shape.width_mm, self.shape.height_mm)
        )
        scale = self.shape.width_mm / drawing.width_mm
        image = painter.paint(drawing, (width, height), bleed_mm=bleed_mm / scale)
        return image.transpose(_TURNS[self.quarters]) if self.quarters else image


def front_of(item: Item, face: Face, shop: Shop | None) -> ShopPicture:
    size = (item.shape.width_mm, item.shape.height_mm)
    return ShopPicture(face, item.shape, int(shop.turns(size) if shop else item.is_sideways))


def back_of(item: Item, shop: Shop | None) -> ShopPicture | None:
    """Seen from behind, a card that was turned clockwise is turned the other way."""
    if not item.back:
        return None
    is_turned = bool(front_of(item, item.back, shop).quarters)
    if item.has_turned_back:
        return ShopPicture(item.back, item.back_shape, 0 if is_turned else 1)
    return ShopPicture(item.back, item.back_shape, 3 if is_turned else 0)


def warn_of_sizes(cards: Iterable[Item], shop: Shop, report: Report) -> None:
    first = {(card.component, *sorted(card.shape.nominal_size)): card for card in cards}
    for card in first.values() if shop.sizes else ():
        if not shop.size_for(size := (card.shape.width_mm, card.shape.height_mm)):
            width, height = shop.sizes[nearest := shop.nearest(size)]
            report.warning(
                f"{quoted(card.component)} is {size[0]:.4g} x {size[1]:.4g} mm, which is none of "
                f"the sizes known at {shop.title}: {listed(shop.sizes, 'or', most=9)}",
                card.span,
                f'look at its list, or give the cards "size: [{width:g}, {height:g}]" ({nearest})',
            )


def _images(nodes: Iterable[Node], scale: float) -> Iterator[tuple[Image, float]]:
    for node in nodes:
        if isinstance(node, Group):
            yield from _images(node.children, scale * magnification(node.transform))
        elif isinstance(node, Image) and not node.is_vector and min(node.box[2:]) > 0:
            yield node, scale


def warn_of_coarse_art(nodes: Iterable[Node], scale: float, dpi: int, report: Report) -> None:
    for image, zoom in _images(nodes, scale):
        sides = zip(image.pixel_size, image.crop[2:], image.box[2:], strict=True)
        own = min(pixels * part * MM_PER_INCH / (mm * zoom) for pixels, part, mm in sides)
        if own < dpi * _DPI_SLACK:
            width, height = (math.ceil(pixels * dpi / own - 1e-6) for pixels in image.pixel_size)
            report.warning(
                f"{quoted(image.path.name)} has only {own:.0f} dpi where it is printed, not {dpi}",
                image.span,
                f"use a picture of at least {width} x {height} pixels",
                cause=f"coarse {image.path}",
            )
