"""Composing images: fitted, framed, tinted and clipped."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from tts_builder.diagnostics import Diagnostic, Span, closest, listed, quoted
from tts_builder.fonts.svg_fonts import svg_fonts
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.shapes import clip_path
from tts_builder.images.bleeds import included_bleed
from tts_builder.images.facts import ImageFacts, image_facts, is_svg
from tts_builder.images.headers import BadImageError
from tts_builder.images.icon_packs import PACKED_NAME, icons_of, packed_icon
from tts_builder.layout.content import Content, Room, in_proportion
from tts_builder.layout.display_list import Group, Image, LayerSource, Node
from tts_builder.layout.marks import crossed_box
from tts_builder.layout.scope import LayerScope
from tts_builder.layout.styles import Style
from tts_builder.model.colors import hex_color
from tts_builder.model.layer_values import Computed
from tts_builder.model.layers import Clipped, ImageLayer
from tts_builder.model.svg_layers import FILLED_CLASS, STROKED_CLASS, ArtLayer
from tts_builder.model.typography import Icon
from tts_builder.model.units import MM_PER_PIXEL, Rgba
from tts_builder.source.artwork import Artwork, ImageSource
from tts_builder.source.files import MissingFileError

WHOLE = Box(0.0, 0.0, 1.0, 1.0)

_Picture = tuple[ImageSource, ImageFacts]


def _located(name: str | Artwork, span: Span | None, scope: LayerScope) -> ImageSource:
    if isinstance(name, Artwork):
        return name
    if not (packed := PACKED_NAME.fullmatch(name)):
        return scope.job.files.find(name, span)
    if artwork := packed_icon(packed[1], packed[2]):
        return artwork
    names = icons_of(packed[1])
    alike = sorted((other for other in names if packed[2] in other), key=len)[:5]
    alike = alike or list(filter(None, [closest(packed[2], names)]))
    choices = listed((quoted(f"{packed[1]}/{other}") for other in alike), "or")
    remedy = f"did you mean {choices}?" if alike else "look its name up on the set's web site"
    raise MissingFileError(f"there is no icon {quoted(name)}", span, remedy, cause=name)


def _find(name: str | Artwork, span: Span | None, scope: LayerScope) -> _Picture | None:
    """Return a picture with its facts, or None if it is missing or damaged."""
    job = scope.job
    if isinstance(name, str) and (icon := job.game.typography.icons.get(name)):
        name, span = icon.file, icon.at("file") or span
    try:
        path = _located(name, span, scope)
        facts = image_facts(job.files, path, span)
        svg_fonts(facts.lettering, path.name, span)  # Stops at a letter that no font has.
        job.use(facts.files)
        job.usage.faults += facts.warnings
    except (MissingFileError, BadImageError) as error:
        job.unfinished(*error.diagnostics)
        return None
    return path, facts


def inline_icon(
    icon: Icon, style: Style, scope: LayerScope, span: Callable[[], Span | None]
) -> Image | None:
    """`span` finds where it is named, for an icon that is written nowhere else."""
    if not (found := _find(icon.file, icon.at("file") or span(), scope)):
        return None
    path, size = found[0], found[1].size
    height = style.size * icon.scale
    tint: Any = scope.get(icon.tint) or ("text" if isinstance(path, Artwork) else None)
    box = Box(0, 0, height * size[0] / size[1], height)
    return Image(path, box, WHOLE, size, style.color if tint == "text" else tint)


def _name_of(value: object, scope: LayerScope) -> str | Artwork:
    if isinstance(value, str | Computed):
        return scope.text(value).strip()
    return value if isinstance(value, Artwork) else ""


@lru_cache(maxsize=64)
def _recolored(art: Artwork, fill: Rgba | None, stroke: Rgba | None) -> Artwork:
    rules = "".join(
        f".{name}{{{key}:{hex_color(color)}}}"
        for name, key, color in ((FILLED_CLASS, "fill", fill), (STROKED_CLASS, "stroke", stroke))
        if color
    )
    if not rules:
        return art
    start, closing, end = art.data.rpartition(b"</")
    return Artwork.of(start + f"<style>{rules}</style>".encode() + closing + end, art.name)


def measure_image(layer: ImageLayer, scope: LayerScope, room: Room) -> Content | None:
    if not (name := _name_of(layer.image, scope)):
        return None
    if isinstance(layer, ArtLayer) and isinstance(name, Artwork):
        name = _recolored(name, scope.get(layer.fill), scope.get(layer.stroke))
    span = scope.blame([layer.image]) or layer.at("image")
    found = _find(name, span, scope)
    natural = found[1].size if found else (100, 100)
    width, height = in_proportion(room, (natural[0] * MM_PER_PIXEL, natural[1] * MM_PER_PIXEL))

    def put(box: Box) -> Sequence[Node]:
        if not box.width or not box.height:
            return []
        if not found:
            return [crossed_box(box)]
        path, size = found[0], found[1].size
        bleed = scope.get(layer.bleed, 0.0)
        if isinstance(bleed, str):
            bleed = _included_bleed(name, found, box, span, scope)
        spot, crop = _framed(layer, scope, size, box.grown(bleed))
        icon = scope.job.game.typography.icons.get(name) if isinstance(name, str) else None
        tint: Any = scope.get(layer.tint) or (icon and scope.get(icon.tint))
        tint = None if tint == "text" else tint
        hue = scope.get(layer.hue, 0.0) % 360
        image = Image(path, spot, crop, size, tint, hue, source=LayerSource(layer.at(), box))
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
    name: str | Artwork, found: _Picture, box: Box, span: Span | None, scope: LayerScope
) -> float:
    if not (bleed := included_bleed(found[1], box[2:], is_vector=is_svg(found[0]))):
        return 0.0
    scope.job.usage.faults.append(
        Diagnostic(
            "note",
            f"took {quoted(name)} to include {bleed:.4g} mm of bleed, which is cut off in TTS",
            span,
            "draw it in a layout, with {image: ..., fit: cover}, if it has none",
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
    if name := _name_of(layer.mask, scope):
        if not (found := _find(name, scope.blame([layer.mask]) or layer.at("mask"), scope)):
            return [*nodes, crossed_box(box)]
        mask = Image(found[0], box, WHOLE, found[1].size, source=LayerSource(layer.at(), box))
    if not is_cut and not mask:
        return nodes
    clip = clip_path(box, form, radii) if is_cut else None
    return [Group(tuple(nodes), clip=clip, mask=mask)]
