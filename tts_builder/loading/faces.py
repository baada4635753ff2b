"""From the name of a layout or an image to a `Face`."""

import copy
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tts_builder.diagnostics import InputError, LocatedDict, Report, Span, quoted, suggest
from tts_builder.geometry.boxes import Size
from tts_builder.loading.svg_layout.book import SvgLayouts
from tts_builder.model.base import validate
from tts_builder.model.game import Face
from tts_builder.model.game_file import Scan
from tts_builder.model.layer_values import Computed, leaves
from tts_builder.model.layouts import Layout, image_layout, walk
from tts_builder.model.typography import Typography
from tts_builder.model.units import MM_PER_PIXEL
from tts_builder.model.values import Value
from tts_builder.source.files import MissingFileError, ProjectFiles
from tts_builder.source.locating import IMAGE_SUFFIXES
from tts_builder.storage.names import digest
from tts_builder.templating import is_template

_TEMPLATE_CODE = re.compile(r"\{[{%].*[%}]\}", re.DOTALL)
_CROP_SLACK, _MIN_CROP = 0.1, 0.005  # Shares of the image's width or height.


class Named(NamedTuple):
    """A face or back as an item names it."""

    name: str
    span: Span | None
    scan: Scan | None = None


class Owner(NamedTuple):
    key: str
    fields: Mapping[str, Value]
    spans: Mapping[str, Span]


class FaceMaker:
    def __init__(self, layouts: Mapping[str, Layout], files: ProjectFiles) -> None:
        self.layouts, self.files = layouts, files
        self._images: dict[tuple[str, Size], Layout] = {}
        self._traits: dict[int, tuple[Layout, str, frozenset[str]]] = {}
        self.svg_layouts = SvgLayouts(layouts, Typography.model_construct(), (), files)

    def for_items(self, typography: Typography, rows: Sequence[Mapping[str, Value]]) -> "FaceMaker":
        """Return a maker that fills SVG layouts in with these items' fields."""
        maker = copy.copy(self)
        maker.svg_layouts = SvgLayouts(self.layouts, typography, rows, self.files)
        return maker

    def _is_svg_layout(self, named: Named) -> bool:
        scan = named.scan
        is_scan = (
            scan and (scan.crop or scan.rotate or scan.overlay) and named.name not in self.layouts
        )
        return not is_scan and self.svg_layouts.has(named.name, named.span)

    def layout_size(self, named: Named | None) -> Size | None:
        if named and self._is_svg_layout(named):
            return self.svg_layouts.size(named.name, named.span)
        layout = self.layouts.get(named.name) if named else None
        return layout.size if layout else None

    def image_size(self, named: Named | None) -> Size | None:
        """Return the size at 300 dpi of what an image face shows, or None if it is no image."""
        if (
            named
            and self._is_svg_layout(named)
            and (file := self.svg_layouts.file_of(named.name, named.span))
        ):
            return self._natural_size(named._replace(name=file))
        if not named or named.name in self.layouts:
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
        if id(layout) not in self._traits:
            traits = (layout, digest(repr(layout).encode()), frozenset(_names_read(layout)))
            self._traits[id(layout)] = traits
        _, layout_hash, names = self._traits[id(layout)]
        width, height = layout.size or size
        read = [(name, value) for name, value in owner.fields.items() if name in names]
        look = digest(repr((layout_hash, width, height, sorted(read))).encode())
        return Face(layout, width, height, owner.fields, owner.key, owner.spans, look, names)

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
        if not named.name.lower().endswith(IMAGE_SUFFIXES):
            self._refuse_layout(named.name, named.span)

    def _refuse_layout(self, name: str, span: Span | None) -> None:
        remedy = suggest(name, self.layouts) or 'define it under "layouts", or name an image file'
        raise InputError(f"there is no layout named {quoted(name)}", span, remedy, cause=name)

    def _image(self, named: Named, size: Size) -> Layout:
        self._check_is_image(named)
        scan = named.scan
        if not scan or not (scan.crop or scan.rotate or scan.overlay):
            if (named.name, size) not in self._images:
                self._images[named.name, size] = image_layout(named.name, size, named.span)
            return self._images[named.name, size]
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


def _names_read(layout: Layout) -> Iterator[str]:
    """Yield every word in the layout's templates, and so at least the fields that it reads."""
    values = (value for layer in walk(layout.layers) for value in vars(layer).values())
    for value in (layout.background, *values):
        if isinstance(value, Computed):
            for text in map(str, leaves(value.data)):
                code = " ".join(_TEMPLATE_CODE.findall(text)) if is_template(text) else text
                yield from re.findall(r"\w+", code)
