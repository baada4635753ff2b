"""What can be known of an image file without decoding it."""

from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tts_builder.diagnostics import Diagnostic, Span
from tts_builder.images.headers import open_header, orientation
from tts_builder.images.svg_document import SvgDocument, SvgLettering, read_svg
from tts_builder.images.svg_warnings import svg_warnings
from tts_builder.source.artwork import Artwork, ImageSource
from tts_builder.source.files import ProjectFiles

_MAX_KEPT_SVG_BYTES = 32 * 2**20


class ImageFacts(NamedTuple):
    size: tuple[float, float]
    files: tuple[Path, ...]  # The file itself, and those to which it refers.
    lettering: SvgLettering = SvgLettering()
    has_real_size: bool = False  # Then a pixel is 1/96 inch.
    warnings: tuple[Diagnostic, ...] = ()


_facts: WeakKeyDictionary[ProjectFiles, dict[ImageSource, ImageFacts]] = WeakKeyDictionary()
_documents: WeakKeyDictionary[ProjectFiles, dict[ImageSource, SvgDocument]] = WeakKeyDictionary()


def is_svg(path: ImageSource) -> bool:
    return path.suffix.lower() == ".svg"


def image_size(
    files: ProjectFiles, path: ImageSource, span: Span | None = None
) -> tuple[float, float]:
    """Return the size in pixels, after EXIF rotation. An SVG's is in its own CSS pixels."""
    return image_facts(files, path, span).size


def image_facts(files: ProjectFiles, path: ImageSource, span: Span | None) -> ImageFacts:
    known = _facts.setdefault(files, {})
    if path not in known and is_svg(path):
        document = svg_document(files, path, span)
        own = () if isinstance(path, Artwork) else (path, *document.files)
        warnings = tuple(w for file in own if is_svg(file) for w in svg_warnings(files, file))
        known[path] = ImageFacts(
            document.size, own, document.lettering, document.has_real_size, warnings
        )
    elif path not in known:
        assert isinstance(path, Path)
        image = open_header(files.read(path, span), path.name, span)
        size = (image.height, image.width) if orientation(image) > 4 else image.size
        known[path] = ImageFacts(size, (path,))
    return known[path]


def svg_document(files: ProjectFiles, path: ImageSource, span: Span | None = None) -> SvgDocument:
    kept = _documents.setdefault(files, {})
    if (document := kept.get(path)) is None:
        document = read_svg(files, path, span)
        if sum(other.weight for other in list(kept.values())) > _MAX_KEPT_SVG_BYTES:
            kept.clear()
        kept[path] = document
    return document
