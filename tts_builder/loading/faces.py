"""From the name of a layout or an image to a `Face`."""

import copy
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tts_builder.diagnostics import InputError, LocatedDict, Report, Span, quoted, suggest
from tts_builder.geometry.boxes import Size
from tts_builder.loading.look_keys import LookKeys, Owner
from tts_builder.loading.svg_layout.book import SvgLayouts
from tts_builder.model.base import validate
from tts_builder.model.game import Face
from tts_builder.model.game_file import Scan
from tts_builder.model.layouts import Layout, image_layout
from tts_builder.model.typography import Typography
from tts_builder.model.units import MM_PER_PIXEL
from tts_builder.model.values import Value
from tts_builder.source.files import MissingFileError, ProjectFiles
from tts_builder.source.locating import is_image

_CROP_SLACK, _MIN_CROP = 0.1, 0.005  # Shares of the image's width or height.


class Named(NamedTuple):
    """A face or back as an item names it."""

    name: str
    span: Span | None
    scan: Scan | None = None


class FaceMaker:
    def __init__(
        self,
        layouts: Mapping[str, Layout],
        files: ProjectFiles,
        typography: Typography,
        words: Mapping[str, str],
    ) -> None:
        self.layouts, self.files, self._typography = layouts, files, typography
        self._images: dict[tuple[str, str | None, Size], Layout] = {}
        self._looks = LookKeys(files, typography, words)
        self.svg_layouts = SvgLayouts(layouts, typography, (), files)

    def for_items(self, rows: Sequence[Mapping[str, Value]]) -> "FaceMaker":
        """Return a maker that fills SVG layouts in with these items' fields."""
        maker = copy.copy(self)
        maker.svg_layouts = SvgLayouts(self.layouts, self._typography, rows, self.files)
        return maker

    def _is_svg_layout(self, named: Named) -> bool:
        is_scan = named.scan and named.scan.changes_image and named.name not in self.layouts
        return not is_scan and self.svg_layouts.has(named.name, named.span)

    def layout_size(self, named: Named | None) -> Size | None:
        if named and self._is_svg_layout(named):
            return self.svg_layouts.size(named.name, named.span)
        layout = self.layouts.get(named.name) if named else None
        return layout.size if layout else None

    def image_size(self, named: Named | None) -> Size | None:
        """Return the size at 300 dpi of what an image face shows, or None if it is no image."""
        if not named:
            return None
        if self._is_svg_layout(named) and (
            file := self.svg_layouts.file_of(named.name, named.span)
        ):
            return self._natural_size(named._replace(name=file))
        if named.name in self.layouts:
            return None
        if named.scan and named.scan.crop:
            return named.scan.crop[2:]
        size = self._natural_size(named)
        return size and _turned(size, named.scan.rotate if named.scan else 0)

    def face(self, named: Named, size: Size, owner: Owner) -> Face:
        if named.name in self.layouts or self._is_svg_layout(named):
            return self.drawn(self._layout(named.name, named.span, size), size, owner)
        return self.drawn(self._image(named, size), size, owner)

    def _layout(self, name: str, span: Span | None, size: Size) -> Layout:
        if self.svg_layouts.has(name, span):
            return self.svg_layouts.layout(name, span, size)
        return self.layouts[name]

    def drawn(self, layout: Layout, size: Size, owner: Owner) -> Face:
        size = layout.size or size
        look, reads = self._looks.of(layout, size, owner)
        return Face(layout, *size, owner.fields, owner.key, owner.spans, look, reads)

    def _natural_size(self, named: Named) -> Size | None:
        from tts_builder.images.facts import image_size

        self._check_is_image(named)
        try:
            path = self.files.find(named.name, named.span)
        except MissingFileError:
            return None  # Drawing it says so, as an error or in a draft as a warning.
        width, height = image_size(self.files, path, named.span)
        return width * MM_PER_PIXEL, height * MM_PER_PIXEL

    def _check_is_image(self, named: Named) -> None:
        if not is_image(named.name):
            self._refuse_layout(named.name, named.span)

    def _refuse_layout(self, name: str, span: Span | None) -> None:
        remedy = suggest(name, self.layouts) or 'define it under "layouts", or name an image file'
        raise InputError(f"there is no layout named {quoted(name)}", span, remedy, cause=name)

    def _image(self, named: Named, size: Size) -> Layout:
        self._check_is_image(named)
        scan = named.scan
        if not scan or not scan.changes_image:
            key = named.name, named.span and named.span.file, size  # It may lie beside that file.
            if key not in self._images:
                self._images[key] = image_layout(named.name, size, named.span)
            return self._images[key]
        layout = image_layout(named.name, size, named.span)
        layers = layout.layers
        if (scan.crop or scan.rotate) and (natural := self._natural_size(named)):
            _check_crop(named.name, natural, scan)
            layer = LocatedDict(_fitted(natural, scan, size), named.span)
            fitted = validate(Layout, {"layers": [layer]}, Report())
            if not fitted:
                message = f"{quoted(named.name)} cannot be fitted to a piece of this size"
                raise InputError(message, named.span, "check the units of the size and the crop")
            layers = (fitted.layers[0].model_copy(update={"image": str(named.name)}),)
        if scan.overlay:
            if scan.overlay not in self.layouts:
                self._refuse_layout(scan.overlay, scan.at("overlay"))
            layers += self._layout(scan.overlay, scan.at("overlay"), size).layers
        return layout.model_copy(update={"layers": layers})


def _turned(size: Size, degrees: float) -> Size:
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    return size[0] * cos + size[1] * sin, size[0] * sin + size[1] * cos


def _check_crop(name: str, natural: Size, scan: Scan) -> None:
    if not scan.crop:
        return
    (left, top, width, height), (across, down) = scan.crop, _turned(natural, scan.rotate)
    beyond = max(
        -left / across, -top / down, (left + width) / across - 1, (top + height) / down - 1
    )
    if beyond > _CROP_SLACK or min(width / across, height / down) < _MIN_CROP:
        pixels = " x ".join(str(round(length / MM_PER_PIXEL)) for length in (across, down))
        raise InputError(
            f"this crop does not fit {quoted(name)}, which is {pixels} px when upright",
            scan.at("crop"),
            "give left, top, width and height in px, such as [20px, 20px, 750px, 1050px]",
            cause="crop",
        )


def _fitted(natural: Size, scan: Scan, size: Size) -> dict[str, Any]:
    """Return the image layer that makes the cropped part of a turned scan cover the face."""
    turned = _turned(natural, scan.rotate)
    left, top, width, height = scan.crop or (0, 0, *turned)
    scale = max(size[0] / width, size[1] / height)
    center = [
        size[0] / 2 + (turned[0] / 2 - left - width / 2) * scale,
        size[1] / 2 + (turned[1] / 2 - top - height / 2) * scale,
    ]
    box = {"center": center, "size": [length * scale for length in natural]}
    return {"image": "", "fit": "stretch", "rotate": scan.rotate, "box": box}
