"""Pieces, layouts and icons as image files. Each is painted once, and then kept."""

import base64
import io
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.building.renderer import needs_of
from tts_builder.building.texture_cache import TextureCache, edition_key
from tts_builder.diagnostics import Report, Span
from tts_builder.geometry.boxes import Size
from tts_builder.geometry.matrices import shift
from tts_builder.geometry.shapes import Shape
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing, Group, Image
from tts_builder.loading.faces import FaceMaker, Named
from tts_builder.loading.look_keys import Owner
from tts_builder.loading.project import Edition
from tts_builder.model.colors import hex_color
from tts_builder.model.game import Face, Item
from tts_builder.model.layouts import Layout
from tts_builder.model.units import MM_PER_INCH, Rgba
from tts_builder.model.values import Value
from tts_builder.printing.counters import counter_of, draw_counter
from tts_builder.render.painter import Painter
from tts_builder.storage.ledger import add_asset
from tts_builder.storage.names import digest

_DOTS_PER_MM = 300 / MM_PER_INCH
_LONGEST_PX = 2500
_JPEG_QUALITY = 85
_ICON_EM_MM, _ICON_EM_PX = 10, 128
ICON_LAYOUT = Layout.model_validate(
    {
        "layers": [
            {
                "text": "{{ text }}",
                "color": "{{ color }}",
                "size": _ICON_EM_MM,
                "keywords": False,
                "wrap": False,
            }
        ]
    }
)


class Plate(NamedTuple):
    """An image file, and its size: in millimetres, or for an icon in em."""

    file: str
    width: float
    height: float


class Illustrator:
    """Without a cache, it finds the faults of pictures and paints none."""

    def __init__(self, edition: Edition, report: Report, cache: TextureCache | None) -> None:
        self.game, self._files = edition
        self.made: dict[str, bytes] = {}
        self._report, self._cache, self._shared_key = report, cache, edition_key(edition)
        self._composer = Composer(self.game, self._files, report)
        self._painter = Painter(self._files, report)
        layouts = self.game.rulebook.layouts if self.game.rulebook else {}
        self._faces = FaceMaker(layouts, self._files, self.game.typography, self.game.words)

    def add(self, data: bytes, suffix: str) -> str:
        self.made[name := digest(data) + suffix] = data
        return name

    def piece(self, item: Item, face: Face | None, shape: Shape, width_mm: float) -> Plate:
        """Return a face cut to its shape, or without one the piece from above."""
        counter = None if face and not item.file else counter_of(item, self._files)
        shape = counter.shape if counter else shape
        size = (width_mm, width_mm * shape.height_mm / shape.width_mm)
        if counter:
            drawing = draw_counter(counter, self._composer.compose, self._painter)
            drawing = replace(drawing, files=self._composer.compose(face).files if face else ())
            jpeg = self._kept(drawing, _pixels(size, _DOTS_PER_MM), ".jpg", lambda: drawing)
        else:
            jpeg = self._jpeg(face or item.faces[0], size)
        return Plate(self.add(_cut_out(jpeg, shape), ".svg"), *size)

    def figure(self, name: str, span: Span | None, room: Size, given: Mapping[str, str]) -> Face:
        """Return a layout or an image, of its own size if it has one."""
        fields: dict[str, Value] = {
            "name": self.game.name,
            "description": self.game.description,
            "is_box": False,
            **given,
        }
        named, faces = Named(name, span), self._faces.for_items([fields])
        size = faces.layout_size(named) or faces.image_size(named) or room
        return faces.face(named, size, Owner("the rulebook", fields, {}))

    def whole(self, face: Face, width_mm: float) -> Plate:
        size = (width_mm, width_mm * face.height_mm / face.width_mm)
        return Plate(self.add(self._jpeg(face, size), ".jpg"), *size)

    def inline(self, face: Face, height_em: float) -> Plate:
        width_em = height_em * face.width_mm / face.height_mm
        return self._sprite(self._composer.compose(face), width_em, height_em)

    def icon(self, markup: str, color: Rgba, span: Span | None) -> Plate | None:
        """Return an icon or an emoji just as a card has it, with any number inside."""
        fields = {"text": markup, "color": hex_color(color)}
        owner = Owner("the rulebook", fields, {"text": span} if span else {})
        drawing = self._composer.compose(self._faces.drawn(ICON_LAYOUT, (2000, 200), owner))
        if not (boxes := [node.box for node in drawing.walk() if isinstance(node, Image)]):
            return None
        left, top, _, height = boxes[0]
        width = boxes[-1].right - left
        moved = (Group(drawing.children, shift(-left, -top)),)
        cropped = replace(drawing, width_mm=width, height_mm=height, children=moved)
        return self._sprite(cropped, width / _ICON_EM_MM, height / _ICON_EM_MM)

    def _sprite(self, drawing: Drawing, width_em: float, height_em: float) -> Plate:
        data = self._kept(
            drawing, _pixels((width_em, height_em), _ICON_EM_PX), ".png", lambda: drawing
        )
        return Plate(self.add(data, ".png"), width_em, height_em)

    def _kept(
        self, look: object, pixels: tuple[int, int], suffix: str, compose: Callable[[], Drawing]
    ) -> bytes:
        """Return a JPEG, or a transparent PNG. `look` tells it from all others of its size."""
        key = digest(ascii((self._shared_key, look, pixels, suffix)).encode())
        faults_before = self._report.additions
        if self._cache and (path := self._cache.get(key)):
            return path.read_bytes()
        drawing = compose()
        if not self._cache or self._report.errors:
            return b""
        data = encoded(self._painter.paint(drawing, pixels, transparent=suffix == ".png"))
        if self._report.additions == faults_before:  # A fault must be found again next time.
            path = add_asset(self._cache.output.cache, data, suffix)
            self._cache.put(key, needs_of([drawing])._replace(path=path))
        return data

    def _jpeg(self, face: Face, size_mm: Size) -> bytes:
        pixels = _pixels(size_mm, _DOTS_PER_MM)
        return self._kept(face.look, pixels, ".jpg", lambda: self._composer.compose(face))


def encoded(image: Pillow.Image) -> bytes:
    data = io.BytesIO()
    if image.mode == "RGBA":
        image.save(data, "PNG")
    else:
        image.save(data, "JPEG", quality=_JPEG_QUALITY)
    return data.getvalue()


def _pixels(size: Size, density: float) -> tuple[int, int]:
    density = min(density, _LONGEST_PX / max(size))
    return max(round(size[0] * density), 1), max(round(size[1] * density), 1)


def _cut_out(jpeg: bytes, shape: Shape) -> bytes:
    """A clipped JPEG is a tenth of the size of a PNG with transparent corners."""
    width, height = shape.width_mm, shape.height_mm
    points = " ".join(f"{x:.3f},{y:.3f}" for x, y in shape.points)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<clipPath id="cut"><polygon points="{points}"/></clipPath><g clip-path="url(#cut)">'
        f'<image width="{width}" height="{height}" preserveAspectRatio="none" '
        f'href="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"/>'
        f'<polygon points="{points}" fill="none" stroke="#000" stroke-opacity="0.35" '
        f'stroke-width="{max(width, height) / 120}"/></g></svg>'
    ).encode()
