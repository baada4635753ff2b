"""Composing images: fitted, framed, tinted and clipped."""

import pathlib
from collections.abc import Sequence
from typing import Any

from tts_builder.diagnostics import Diagnostic, Span, quoted
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.shapes import clip_path
from tts_builder.images.facts import image_facts
from tts_builder.images.headers import BadImageError
from tts_builder.layout.content import Content, Room, in_proportion
from tts_builder.layout.display_list import Group, Image, LayerSource, Node
from tts_builder.layout.marks import crossed_box
from tts_builder.layout.scope import LayerScope
from tts_builder.layout.styles import Style
from tts_builder.layout.svg_fonts import svg_fonts
from tts_builder.model.layers import Clipped, ImageLayer
from tts_builder.model.typography import Icon
from tts_builder.model.units import MM_PER_INCH, MM_PER_PIXEL
from tts_builder.source.files import MissingFileError

WHOLE = Box(0.0, 0.0, 1.0, 1.0)
# What print shops ask for: 1/8 inch, 3 mm, 0.12 inch, 0.1 inch and 2 mm.
_COMMON_BLEEDS_MM = (3.175, 3.0, 3.048, 2.54, 2.0)
_COMMON_DPI = (150, 200, 300, 350, 400, 450, 600, 800, 900, 1200)

_Picture = tuple[pathlib.Path, tuple[float, float]]


def _find(name: str, span: Span | None, scope: LayerScope) -> _Picture | None:
    """Return a file and its size, or None if it is missing or damaged."""
    job = scope.job
    if icon := job.game.typography.icons.get(name):
        name, span = icon.file, icon.at("file")
    try:
        path = job.files.find(name, span)
        size, files, text = image_facts(job.files, path, span)
        svg_fonts(text, path, span)  # Stops at a letter that no font has.
        job.use(files)
    except (MissingFileError, BadImageError) as error:
        job.unfinished(*error.diagnostics)
        return None
    return path, size


def inline_icon(icon: Icon, style: Style, scope: LayerScope) -> Image | None:
    if not (found := _find(icon.file, icon.at("file"), scope)):
        return None
    path, size = found
    height = style.size * icon.scale
    tint: Any = scope.get(icon.tint)
    box = Box(0, 0, height * size[0] / size[1], height)
    return Image(path, box, WHOLE, size, style.color if tint == "text" else tint)


def measure_image(layer: ImageLayer, scope: LayerScope, room: Room) -> Content | None:
    if not (name := scope.text(layer.image).strip()):
        return None
    span = scope.blame([layer.image]) or layer.at("image")
    found = _find(name, span, scope)
    natural = found[1] if found else (100, 100)
    width, height = in_proportion(room, (natural[0] * MM_PER_PIXEL, natural[1] * MM_PER_PIXEL))

    def put(box: Box) -> Sequence[Node]:
        if not box.width or not box.height:
            return []
        if not found:
            return [crossed_box(box)]
        path, size = found
        bleed = scope.get(layer.bleed, 0.0)
        if isinstance(bleed, str):
            bleed = _included_bleed(name, size, box, span, scope) if path.suffix != ".svg" else 0
        spot, crop = _framed(layer, scope, size, box.grown(bleed))
        icon = scope.job.game.typography.icons.get(name)
        tint: Any = scope.get(layer.tint) or (icon and scope.get(icon.tint))
        tint = None if tint == "text" else tint
        image = Image(path, spot, crop, size, tint, source=LayerSource(layer.at(), box))
        return clipped(layer, scope, [image], spot if layer.clip is None else box)

    return Content(width, height, put)


def _framed(
    layer: ImageLayer, scope: LayerScope, size: tuple[float, float], box: Box
) -> tuple[Box, Box]:
    """Return where the picture lands, and which part of it."""
    fit, zoom = scope.get(layer.fit, "contain"), scope.get(layer.zoom, 1.0)
    across, down = box.width / size[0], box.height / size[1]
    if fit != "stretch":
        across = down = max(across, down) if fit == "cover" else min(across, down)
    focus = scope.get(layer.focus, (0.5, 0.5))
    x, width, u, crop_width = _along(box.left, box.width, size[0] * across * zoom, focus[0])
    y, height, v, crop_height = _along(box.top, box.height, size[1] * down * zoom, focus[1])
    return Box(x, y, width, height), Box(u, v, crop_width, crop_height)


def _along(start: float, room: float, length: float, focus: float) -> tuple[float, ...]:
    if length <= room + 1e-9:
        return start + (room - length) / 2, length, 0.0, 1.0
    shown = room / length
    return start, room, min(max(focus - shown / 2, 0.0), 1 - shown), shown


def _included_bleed(
    name: str, size: tuple[float, float], box: Box, span: Span | None, scope: LayerScope
) -> float:
    """Return the bleed with which a picture is the size of `box` at some usual resolution."""
    if abs(size[0] / size[1] * box.height / box.width - 1) < 0.004 and box.width != box.height:
        return 0.0
    misses = [
        (
            max(
                abs(pixels * MM_PER_INCH / dpi - side)
                for pixels, side in zip(size, grown, strict=True)
            ),
            bleed,
        )
        for bleed in (0.0, *_COMMON_BLEEDS_MM)
        for grown in [box.grown(bleed)[2:]]
        for dpi in (_COMMON_DPI if box.width != box.height else (300, 600))
    ]
    miss, bleed = min(misses)
    if miss > 0.15 or not bleed:
        return 0.0
    scope.job.usage.faults.append(
        Diagnostic(
            "note",
            f"took {quoted(name)} to include {bleed:.3g} mm of bleed, which is cut off in the game",
            span,
            "if it has none, draw it in a layout: {image: ..., fit: cover}",
            "included bleed",
        )
    )
    return bleed


def clipped(layer: Clipped, scope: LayerScope, nodes: Sequence[Node], box: Box) -> Sequence[Node]:
    """Return `nodes` cut to the layer's `clip` and `mask` and, for an image, its `radius`."""
    form = scope.get(layer.clip)
    radii = scope.get(layer.radius, ())
    is_cut = form is not None or (any(radii) and isinstance(layer, ImageLayer))
    mask = None
    if name := scope.text(layer.mask).strip():
        if not (found := _find(name, scope.blame([layer.mask]) or layer.at("mask"), scope)):
            return [*nodes, crossed_box(box)]
        mask = Image(found[0], box, WHOLE, found[1], source=LayerSource(layer.at(), box))
    if not is_cut and not mask:
        return nodes
    clip = clip_path(box, form, radii) if is_cut else None
    return [Group(tuple(nodes), clip=clip, mask=mask)]
