"""Drawing SVG files, which is slow enough to keep the results on disk."""

import base64
import contextlib
import io
import re
import tempfile
from pathlib import Path
from typing import Any

import resvg_py
from PIL import Image

from tts_builder.diagnostics import Report, Span, quoted
from tts_builder.diagnostics.budget import FACE_SECONDS, OverBudgetError, budgeted, current
from tts_builder.fonts.font import Font
from tts_builder.fonts.svg_fonts import font_file, svg_fonts
from tts_builder.geometry.boxes import Box
from tts_builder.images.decoding import decoded
from tts_builder.images.facts import svg_document
from tts_builder.images.headers import BadImageError, open_header, orientation
from tts_builder.render.svg_worker import (
    RasterError,
    WorkerStoppedError,
    rasterise_in_process,
    rasterise_in_subprocess,
)
from tts_builder.source.artwork import ImageSource
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.cache import cached

_COSTLY = re.compile(r"[<:](?:filter|pattern|marker|mask|clipPath|image|use|text)\b|dasharray")
_PHOTO = re.compile(r'(?<=href="data:image/)(?:png|jpeg|webp);base64,([^"]*)')


def draw_svg(
    files: ProjectFiles,
    path: ImageSource,
    crop: Box,
    size: tuple[int, int],
    span: Span | None = None,
) -> Image.Image:
    """Return the part `crop`, in fractions, at `size`: RGB if it is opaque, else RGBA."""
    document = svg_document(files, path, span)
    source = document.framed(crop, *size)
    fonts = svg_fonts(document.lettering, path.name, span)

    def rasterise() -> bytes:
        plain = _PHOTO.sub(lambda match: _plain_photo(match, path, span), source)
        return _rasterise(plain, size[0] * size[1], fonts, path, span)

    png = cached("svg", f"{resvg_py.__version__}{fonts or ''} {source}".encode(), rasterise)
    image = Image.open(io.BytesIO(png), formats=("PNG",))
    return image.convert("RGB") if image.getchannel("A").getextrema() == (255, 255) else image


def _plain_photo(match: re.Match[str], path: ImageSource, span: Span | None) -> str:
    """resvg heeds neither EXIF rotation nor colour profiles."""
    name = f"an image in {path.name}"
    image = open_header(base64.b64decode(match[1]), name, span)
    if orientation(image) == 1 and image.mode != "CMYK" and not image.info.get("icc_profile"):
        return match[0]
    png = io.BytesIO()
    decoded(image, name, span).save(png, "PNG", compress_level=1)
    return f"png;base64,{base64.b64encode(png.getvalue()).decode()}"


def _font_file(font: Font, stack: contextlib.ExitStack) -> str:
    if isinstance(file := font_file(font), Path):
        return str(file)
    path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "font.ttf")
    path.write_bytes(file)
    return str(path)


def _rasterise(
    source: str, pixels: int, fonts: tuple[Font, ...], path: ImageSource, span: Span | None
) -> bytes:
    arguments: dict[str, Any] = {"svg_string": source, "dpi": 96, "skip_system_fonts": True}
    if fonts:
        arguments |= dict.fromkeys(
            ("font_family", "serif_family", "sans_serif_family"), "Noto Sans"
        )
    # A plain icon is done sooner than a process is started.
    is_quick = pixels < 40_000 and len(source) < 20_000 and not _COSTLY.search(source)
    try:
        with contextlib.ExitStack() as stack:
            if fonts:
                arguments["font_files"] = [_font_file(font, stack) for font in fonts]
            if is_quick:
                return rasterise_in_process(arguments)
            # Outside a face, such as in a rulebook, a picture has a budget of its own.
            own = budgeted(FACE_SECONDS * max(pixels / 1e6, 1), Report())
            budget = stack.enter_context(own)
            png, seconds = rasterise_in_subprocess(
                arguments, budget.seconds_left, budget.most_bytes
            )
            budget.deadline -= seconds
            return png
    except WorkerStoppedError:
        refusal = OverBudgetError(f"the SVG {quoted(path.name)}", span)
        raise (refusal if current.budget else refusal.explained("a picture")) from None
    except RasterError as error:
        message = f"the SVG {quoted(path.name)} cannot be drawn: {error}"
        raise BadImageError(message, span, "simplify it, or export it as PNG") from None
