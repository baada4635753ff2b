"""The images of a PDF, each embedded once."""

import math
from contextlib import nullcontext
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.diagnostics.budget import excused
from tts_builder.geometry.boxes import UNIT_BOX, Box
from tts_builder.geometry.matrices import IDENTITY, Matrix, chain, scaling, transformed
from tts_builder.images.headers import open_header, orientation
from tts_builder.layout.display_list import Image
from tts_builder.model.units import MM_PER_INCH
from tts_builder.printing.pdf import encodings
from tts_builder.printing.pdf.encodings import Encoded
from tts_builder.printing.pdf.file import ContentStream, PdfFile
from tts_builder.render.images import open_image
from tts_builder.render.recoloring import hue_turned, stencil
from tts_builder.source.artwork import Artwork, ImageSource
from tts_builder.source.files import ProjectFiles

SVG_DPI = 300
LARGE_SVG_DPI = 200  # For a board's art, which is seen from further away.
_LARGE_SVG_MM2 = 15_000
_ICON_MM = 12
_MAX_SVG_PIXELS = 40_000_000
_FROM_IMAGE_SPACE: Matrix = (1, 0, 0, -1, 0, 1)  # PDF has an image's first row at y = 1.
# From the stored picture to the upright one, in the unit square, by EXIF orientation.
_UPRIGHT: dict[int, Matrix] = {
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, 1, 1, 0, 0, 0),
    6: (0, 1, -1, 0, 1, 0),
    7: (0, -1, -1, 0, 1, 1),
    8: (0, -1, 1, 0, 0, 1),
}


class Embedded(NamedTuple):
    reference: int
    upright: Matrix = IDENTITY
    crop: Box = UNIT_BOX  # The part of it to show.


class _Wanted(NamedTuple):
    path: ImageSource
    vector: tuple[Box, tuple[int, int]] | None  # The part of an SVG, and its size in pixels.
    tint: tuple[int, ...] | None
    hue: float
    is_mask: bool


def show(content: ContentStream, embedded: Embedded, box: Box) -> None:
    crop = embedded.crop
    across, down = box.width / crop.width, box.height / crop.height
    placing = (across, 0, 0, down, box.left - crop.left * across, box.top - crop.top * down)
    content.add("q")
    if crop != UNIT_BOX:
        content.clip_box(box)
    content.transform(chain(_FROM_IMAGE_SPACE, embedded.upright, placing))
    content.place(embedded.reference)
    content.add("Q")


class Images:
    def __init__(self, file: PdfFile, files: ProjectFiles, dpi: int | None) -> None:
        self._file, self._files, self._dpi = file, files, dpi
        self._known: dict[_Wanted, Embedded] = {}

    def of(self, image: Image, scale: float, *, is_mask: bool = False) -> Embedded:
        """Embed a node's picture, which lands on paper at `scale` times its box."""
        vector = (image.crop, self._svg_size(image.box, scale)) if image.is_vector else None
        wanted = _Wanted(image.path, vector, image.tint and image.tint[:3], image.hue, is_mask)
        if wanted not in self._known:
            with nullcontext() if wanted.vector else excused(image.path):
                self._known[wanted] = self._embed(wanted, image)
        return self._known[wanted] if vector else self._known[wanted]._replace(crop=image.crop)

    def pixels(self, picture: Pillow.Image, *, may_lose: bool = False) -> Embedded:
        encode = encodings.compact if may_lose else encodings.lossless
        if picture.mode != "RGBA":
            return Embedded(self._add(encode(picture)))
        return Embedded(self._add(encode(picture.convert("RGB")), picture.getchannel("A")))

    def stencil(self, color: tuple[int, ...], mask: Pillow.Image) -> Embedded:
        return Embedded(self._add(encodings.flat(color, mask.size), mask))

    def _add(self, encoded: Encoded, mask: Pillow.Image | None = None, known_as: str = "") -> int:
        soft = f"/SMask {self._add(encodings.lossless(mask))} 0 R" if mask else ""
        entries = f"/Type/XObject/Subtype/Image{encoded.entries}{soft}"
        return self._file.add(entries, encoded.data, known_as=known_as)

    def _embed(self, wanted: _Wanted, image: Image) -> Embedded:
        span = image.span
        if wanted.vector:
            from tts_builder.render.svg import draw_svg

            picture, may_lose = draw_svg(self._files, image.path, *wanted.vector, span), True
        else:
            assert not isinstance(image.path, Artwork)
            data = self._files.read(image.path, span)
            is_plain = not (wanted.tint or wanted.hue or wanted.is_mask)
            if is_plain and (encoded := encodings.plain_jpeg(data)):
                return Embedded(self._add(encoded, known_as=self._files.digest_of(image.path)))
            header = open_header(data, image.path.name, span)
            if is_plain and (encoded := encodings.copied(header, data)):
                return Embedded(self._add(encoded), _UPRIGHT.get(orientation(header), IDENTITY))
            picture = open_image(self._files, image.path, span)
            may_lose = header.format in ("JPEG", "MPO", "WEBP", "AVIF")
        alpha = picture.getchannel("A") if picture.mode == "RGBA" else None
        if wanted.is_mask:
            return self.pixels(alpha or picture.convert("L"))
        if wanted.tint:
            return self.stencil(wanted.tint, stencil(self._files, image, picture))
        if wanted.hue:
            picture = hue_turned(picture, wanted.hue)
        if isinstance(image.path, Artwork) and alpha and (inked := alpha.getbbox()):
            # A part of an SVG layout is mostly clear, so only the rest of it is kept.
            kept = picture.crop(inked)
            whole = transformed(
                Box(-inked[0], -inked[1], *picture.size), scaling(1 / kept.width, 1 / kept.height)
            )
            return self.pixels(kept, may_lose=may_lose)._replace(crop=whole)
        return self.pixels(picture, may_lose=may_lose)

    def _svg_size(self, box: Box, scale: float) -> tuple[int, int]:
        width, height = box.width * scale, box.height * scale
        dpi = self._dpi or (LARGE_SVG_DPI if width * height > _LARGE_SVG_MM2 else SVG_DPI)
        zoom = min(dpi / MM_PER_INCH, math.sqrt(_MAX_SVG_PIXELS / (width * height)))
        if (longest := max(width, height)) <= _ICON_MM:
            # Icons stand among sharp letters, and come in many sizes that can share one picture.
            zoom = 2 ** math.ceil(math.log2(max(longest * zoom * 2, 16))) / longest
        return max(round(width * zoom), 1), max(round(height * zoom), 1)
