"""Reading an SVG file into a form that refers to no other file.

resvg would open any path that a picture names. So each image is read here, through the project's
files, and handed over as data.
"""

import base64
import binascii
import copy
import math
import re
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tts_builder.diagnostics import InputError, Report, Span, quoted
from tts_builder.geometry.boxes import Box
from tts_builder.images.headers import MAX_PIXELS, BadImageError, open_header
from tts_builder.source.artwork import Artwork, ImageSource
from tts_builder.source.files import ProjectFiles
from tts_builder.source.text import decode_text
from tts_builder.storage.names import shown_path

MAX_ELEMENTS = 200_000
DEEPEST_ELEMENT = 200
DEEPEST_FILE = 4
MAX_EMBEDDED_BYTES = 128 * 2**20
SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"
CSS_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
    "in": 96,
    "em": 16,
}
NUMBER = r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
_BACKGROUND = re.compile(
    r"(?<![\w-])background(?:-color)?\s*:\s*"
    r"((?:rgb|hsl)a?\([^)]*\)|(?!inherit|initial|unset)#?\w+(?![\w(-]))"
)
_FILTER = re.compile(r"(?<![\w-])filter\s*:\s*url\(\s*[\"']?#([^\"')\s]*)[^)]*\)")
_WEIGHT = re.compile(rb"font(?:-weight)?\s*[:=][^;<>=]*?\b(bold|[1-9]00\b)")
_EMBEDDABLE = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}


class SvgLettering(NamedTuple):
    """What an SVG sets in type."""

    text: str = ""
    weights: tuple[int, ...] = ()
    has_italics: bool = False


@dataclass(frozen=True, slots=True)
class SvgDocument:
    root: Element
    size: tuple[float, float]  # In CSS pixels.
    files: tuple[Path, ...]  # Those embedded in it.
    lettering: SvgLettering
    weight: int  # About how many bytes it takes up.

    @property
    def has_real_size(self) -> bool:
        """Whether its size is given as on paper. If not, it may be meant for any resolution."""
        return self.root.get("width", "").strip().endswith(("mm", "cm", "in", "pt", "pc"))

    def framed(self, crop: Box, width: int, height: int) -> str:
        """Return a document that stretches `crop`, in fractions, over so many pixels."""
        inner = copy.copy(self.root)
        own_width, own_height = self.size
        # Percentages within the picture must keep their meaning, so its own viewBox stays.
        inner.attrib = {key: value for key, value in inner.items() if key not in ("x", "y")}
        inner.attrib.update(width=repr(own_width), height=repr(own_height), overflow="visible")
        view = (part * whole for part, whole in zip(crop, self.size * 2, strict=True))
        outer = Element(f"{SVG_NAMESPACE}svg", width=str(width), height=str(height))
        outer.attrib.update(viewBox=" ".join(map(repr, view)), preserveAspectRatio="none")
        if match := _BACKGROUND.search(inner.get("style", "")):
            size = {"width": repr(own_width), "height": repr(own_height)}
            outer.append(Element(f"{SVG_NAMESPACE}rect", size, fill=match[1].strip()))
        outer.append(inner)
        return ElementTree.tostring(outer, encoding="unicode")


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def read_svg(files: ProjectFiles, path: ImageSource, span: Span | None) -> SvgDocument:
    reader = _Reader(files, span)
    data = path.data if isinstance(path, Artwork) else files.read(path, span)
    root = reader.document(data, path, 0)
    weight = 10_000 + 10 * len(data) + 2 * reader.bytes
    return SvgDocument(
        root, _size(root, path, span), tuple(reader.embedded), reader.lettering, weight
    )


def _drop_lost_filters(element: Element, ids: Container[str]) -> None:
    """resvg hides a shape whose filter is missing. Inkscape and browsers draw it plain."""

    def kept(css: str) -> str:
        return _FILTER.sub(lambda match: match[0] if match[1] in ids else "filter:none", css)

    if "filter" in (style := element.get("style", "")):
        element.set("style", kept(style))
    if own := element.get("filter"):
        element.set("filter", kept(f"filter:{own}").removeprefix("filter:"))
    if element.text and local_name(element.tag) == "style":
        element.text = kept(element.text)


def _size_as_symbol(use: Element, original: Element) -> None:
    """resvg stretches a symbol over the page, even if it gives its own size."""
    for side in ("width", "height") if local_name(original.tag) == "symbol" else ():
        if side in original.attrib:
            use.attrib.setdefault(side, original.attrib[side])


def parse_svg(data: bytes, path: ImageSource, span: Span | None) -> Element:
    try:
        root = _parse_xml(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        line, column = getattr(error, "position", (0, 0))
        lines = data.decode("utf-8", "replace").split("\n")
        text = lines[line - 1] if 0 < line <= len(lines) else ""
        file = path.name if isinstance(path, Artwork) else shown_path(path)
        raise BadImageError(
            f"the SVG {quoted(path.name)} cannot be read: {str(error).partition(':')[0]}",
            Span(file, line, column + 1, 1, text),
            "mend it, or export it again as plain SVG",
        ) from None
    if local_name(root.tag) != "svg":
        raise BadImageError(f"{quoted(path.name)} is not an SVG", span, "export it again")
    return root


def _parse_xml(data: bytes) -> Element:
    """Expat fetches no external entity, and refuses those that multiply."""
    try:
        return ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):
        # Unlike a browser, it reads no Shift-JIS, and minds a blank line before the declaration.
        text = decode_text(data, "", Report(), errors="replace")
        return ElementTree.fromstring(re.sub(r"\A(\s*)<\?xml\s[^>]*>", r"\1", text))


def _size(root: Element, path: ImageSource, span: Span | None) -> tuple[float, float]:
    width, height = (_length(root.get(side, "")) for side in ("width", "height"))
    view = [float(number) for number in re.findall(NUMBER, root.get("viewBox", ""))]
    if len(view) == 4 and min(view[2:]) > 0 and not (width and height):
        scale = width / view[2] or height / view[3] or 1
        width, height = view[2] * scale, view[3] * scale
    if not all(math.isfinite(side) and 1e-4 < side < 1e9 for side in (width, height)):
        message = f"the SVG {quoted(path.name)} does not say how large it is"
        raise BadImageError(message, span, 'give its <svg> a viewBox, such as viewBox="0 0 24 24"')
    return width, height


def _length(text: str) -> float:
    match = re.fullmatch(rf"\s*({NUMBER})\s*([a-z]*)\s*", text)
    return max(float(match[1]), 0) * CSS_PIXELS.get(match[2], 0) if match else 0


class _Reader:
    def __init__(self, files: ProjectFiles, span: Span | None) -> None:
        self.files, self.span = files, span
        self.embedded: dict[Path, None] = {}
        self.lettering = SvgLettering()
        self.elements = self.bytes = self.pixels = 0

    def document(self, data: bytes, path: ImageSource, depth: int) -> Element:
        root = parse_svg(data, path, self.span)
        ids = {element.get("id", ""): element for element in reversed(list(root.iter()))}
        self.elements += self._expanded_size(root, ids, {}, path, 0)
        if self.elements > MAX_ELEMENTS or depth > DEEPEST_FILE:
            raise self._too_much(path)
        texts: list[str] = []
        has_filters = b"filter" in data
        for element in root.iter():
            if not element.tag.startswith("{"):
                element.tag = SVG_NAMESPACE + element.tag  # Hand-written files often lack xmlns.
            tag = local_name(element.tag)
            if tag == "text":
                texts.extend(element.itertext())
            if has_filters:
                _drop_lost_filters(element, ids)
            for key in [key for key in element.attrib if local_name(key) == "href"]:
                target = element.attrib.pop(key).strip()
                if target.startswith("#"):
                    if target[1:] in ids and tag != "image":
                        element.set(key, target)
                        _size_as_symbol(element, ids[target[1:]])
                elif tag in ("image", "feImage") and target:
                    element.set(key, self._as_data(target, path, depth))
        if texts:
            self._note_lettering("".join(texts), data)
        return root

    def _note_lettering(self, text: str, data: bytes) -> None:
        known = self.lettering
        weights = {int(name.replace(b"bold", b"700")) for name in _WEIGHT.findall(data)}
        self.lettering = SvgLettering(
            known.text + text,
            tuple(sorted({400, *known.weights, *weights})),
            known.has_italics or b"italic" in data or b"oblique" in data,
        )

    def _expanded_size(
        self,
        element: Element,
        ids: dict[str, Element],
        known: dict[int, int],
        path: ImageSource,
        depth: int,
    ) -> int:
        if depth > DEEPEST_ELEMENT:
            raise self._too_much(path)
        if id(element) not in known:
            parts = list(element)
            if local_name(element.tag) == "use":
                targets = (value for key, value in element.items() if local_name(key) == "href")
                names = (target.strip().removeprefix("#") for target in targets)
                parts += [ids[name] for name in names if name and name in ids]
            sizes = [self._expanded_size(part, ids, known, path, depth + 1) for part in parts]
            known[id(element)] = 1 + sum(sizes)
        return known[id(element)]

    def _as_data(self, target: str, path: ImageSource, depth: int) -> str:
        if target[:5].lower() == "data:":
            kind, _, payload = target.partition(",")
            data, source = unquote_to_bytes(payload), path
            try:
                data = base64.b64decode(data + b"==") if "base64" in kind.lower() else data
            except binascii.Error:
                data = b""
        else:
            source = found = self._find(target, path)
            data = self.files.read(found, self.span)
            self.embedded[found] = None
        if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            data, kind = ElementTree.tostring(self.document(data, source, depth + 1)), "svg+xml"
        else:
            name = f"an image in {path.name}" if source == path else source.name
            image = open_header(data, name, self.span)
            if image.format not in _EMBEDDABLE:
                message = f"the SVG {quoted(path.name)} holds a {image.format} image"
                raise BadImageError(message, self.span, "use PNG, JPEG or WebP inside an SVG")
            kind = _EMBEDDABLE[image.format]
            self.pixels += image.width * image.height
        self.bytes += len(data)
        if self.bytes > MAX_EMBEDDED_BYTES or self.pixels > MAX_PIXELS:
            raise self._too_much(path)
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    def _find(self, target: str, path: ImageSource) -> Path:
        name = unquote(re.sub(r"^file:(//)?(/(?=[A-Za-z]:))?", "", target))
        try:
            return self.files.find(
                name, self.span, beside=path.parent if isinstance(path, Path) else None
            )
        except InputError as error:
            error.diagnostics = [
                fault._replace(message=f"{fault.message} (named in {quoted(path.name)})")
                for fault in error.diagnostics
            ]
            raise

    def _too_much(self, path: ImageSource) -> InputError:
        return BadImageError(
            f"the SVG {quoted(path.name)} is too complex, or refers to itself",
            self.span,
            f"keep it under {MAX_ELEMENTS:,} elements and {MAX_PIXELS // 10**6} million pixels "
            "of images, or export it as PNG",
        )
