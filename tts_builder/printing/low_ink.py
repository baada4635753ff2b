"""A drawing in little ink: no art, pale grounds with outlines, and dark text."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.diagnostics import InputError
from tts_builder.geometry.boxes import UNIT_BOX, Box, overlap
from tts_builder.geometry.matrices import IDENTITY, Matrix, chain, transformed
from tts_builder.geometry.paths import rectangle
from tts_builder.layout.display_list import Drawing, Group, Image, Node, Paint, Path, Stroke, Text
from tts_builder.layout.reach import reach
from tts_builder.model.colors import WHITE, legible, mixed
from tts_builder.model.units import Rgba
from tts_builder.printing.counters import lightness
from tts_builder.render.images import open_image
from tts_builder.source.artwork import ImageSource
from tts_builder.source.files import ProjectFiles

_ICON_MM2 = 17**2  # What is no larger, and lies under no text, keeps its colours.
_GROUND_SHARE = 0.6  # Of the face. What is larger is all but bare.
_TINT_DARKNESS = 0.1
_FADED_DARKNESS = 0.2  # Of the dark parts of a picture under text.
_COLORFUL = 50  # Between a colour's strongest and weakest channel.
_PALE = 215
_TEXT_CONTRAST, _LINE_CONTRAST = 10, 4
_OUTLINE_MM = 0.25


class _Tone(NamedTuple):
    """How a picture looks on the whole."""

    is_opaque: bool
    lightness: float  # Of what it covers, from 0 to 255.
    darkest: float  # The same, of all but its darkest twentieth.


class _Role(NamedTuple):
    lettered: tuple[Box, ...]  # Where text stands on it, in fractions of its box.
    is_icon: bool
    is_ground: bool


class InkSaver:
    def __init__(self, files: ProjectFiles) -> None:
        self._files = files
        self._thumbnails: dict[ImageSource, Pillow.Image] = {}
        self._tones: dict[tuple[ImageSource, Box], _Tone] = {}

    def lightened(self, drawing: Drawing) -> Drawing:
        area = drawing.width_mm * drawing.height_mm
        leaves = list(_leaves(drawing.children, IDENTITY))
        if not any(node.is_art or isinstance(node, Text) for node in drawing.walk()):
            return drawing  # All that it says is in its colours and pictures.
        children = tuple(self._kept(drawing.children, iter(_roles(leaves, area))))
        # The colour of a card may be its suit, so a frame keeps it.
        fills = (
            one.fill
            for one in drawing.children
            if isinstance(one, Path)
            and not one.is_art
            and math.prod(reach(one)[2:]) > _GROUND_SHARE * area
        )
        grounds = map(_mean, filter(None, (drawing.background, *fills)))
        if hues := [one for one in grounds if max(one[:3]) - min(one[:3]) > _COLORFUL]:
            side = min(drawing.width_mm, drawing.height_mm)
            frame = Box(0, 0, drawing.width_mm, drawing.height_mm).grown(-min(side / 30, 2))
            line = Stroke(hues[-1], min(side / 50, 1.2))
            children = (*children, Path(rectangle(frame, [side / 30] * 4), None, line))
            return replace(
                drawing, background=_tint(hues[-1], _TINT_DARKNESS / 3), children=children
            )
        return replace(drawing, background=None, children=children)

    def _kept(self, nodes: Iterable[Node], roles: Iterator[_Role]) -> Iterator[Node]:
        """`roles` are those of the leaves, in turn."""
        for node in nodes:
            if node.is_art:
                yield from self._blanked([node])
                continue
            if isinstance(node, Group):
                yield replace(node, children=tuple(self._kept(node.children, roles)), shadow=None)
                continue
            role = next(roles)
            if isinstance(node, Text):
                runs = (
                    run._replace(color=_dark(run.color, _TEXT_CONTRAST), outline=None)
                    for run in node.runs
                )
                yield replace(node, runs=tuple(runs))
            elif isinstance(node, Path):
                yield _path(node, is_icon=role.is_icon, is_ground=role.is_ground)
            else:
                yield self._image(node, role)

    def _image(self, image: Image, role: _Role) -> Node:
        is_icon, is_lettered = role.is_icon, bool(role.lettered)
        tone = self._tone(image)
        # A dark coin is a small part of a pale frame, yet the number on it has to be read.
        under_text = (self._tone(image, _part_of(image.crop, box)) for box in role.lettered)
        tone = tone._replace(darkest=min(one.darkest for one in (tone, *under_text)))
        if image.tint:
            tone = tone._replace(lightness=lightness(image.tint), darkest=lightness(image.tint))
        if is_icon and image.tint:
            return replace(image, tint=_dark(image.tint, _LINE_CONTRAST))
        if not is_lettered and tone.lightness > _PALE and not tone.is_opaque:
            # It stood on a dark ground, and would be lost on the paper.
            return replace(image, tint=_dark(image.tint or WHITE, _LINE_CONTRAST))
        darkness = 1 - tone.darkest / 255
        # A picture that stands by itself may mean something, so more of it is left.
        allowed = _FADED_DARKNESS * (1 if is_lettered else 2.5)
        if is_icon or darkness <= allowed:
            return image
        faded = Group((image,), opacity=allowed / darkness, is_static=image.is_static)
        # Faded, it must still hide what lies under it, such as a frame under a banner.
        paper = self._blanked([image]) if tone.is_opaque else [replace(image, tint=WHITE)]
        return Group((*paper, faded), is_static=image.is_static)

    def _blanked(self, nodes: Iterable[Node]) -> Iterator[Node]:
        """Solid art leaves bare paper, as it may have hidden something."""
        for node in nodes:
            if isinstance(node, Group) and node.opacity == 1 and not (node.mask or node.blend):
                yield replace(node, children=tuple(self._blanked(node.children)), shadow=None)
            elif isinstance(node, Image) and self._tone(node).is_opaque:
                yield Path(rectangle(node.box), WHITE)
            elif isinstance(node, Path) and node.fill and _mean(node.fill)[3] == 255:
                yield Path(node.segments, WHITE)

    def _thumbnail(self, path: ImageSource) -> Pillow.Image | None:
        if path not in self._thumbnails:
            try:
                picture = open_image(self._files, path, at_least=(64, 64))
            except InputError:  # If it is printed, that tells of the damage.
                return None
            picture.thumbnail((64, 64))
            self._thumbnails[path] = picture
        return self._thumbnails[path]

    def _tone(self, image: Image, part: Box = UNIT_BOX) -> _Tone:
        if (key := (image.path, part)) not in self._tones:
            if not (picture := self._thumbnail(image.path)):
                return _Tone(False, 128, 128)
            own = _part_of(Box(0, 0, *picture.size), part)
            picture = picture.crop(
                (int(own.left), int(own.top), math.ceil(own.right), math.ceil(own.bottom))
            )
            alpha = picture.convert("RGBA").getchannel("A")
            solid = alpha.point([0] * 64 + [255] * 192)
            counts = picture.convert("L").histogram(solid)
            levels = [level for level, count in enumerate(counts) for _ in range(count)]
            levels = levels or [128 if part == UNIT_BOX else 255]
            mean, darkest = sum(levels) / len(levels), levels[len(levels) // 20]
            self._tones[key] = _Tone(picture.mode == "RGB", mean, darkest)
        return self._tones[key]


def _part_of(whole: Box, fractions: Box) -> Box:
    return transformed(fractions, (whole.width, 0, 0, whole.height, whole.left, whole.top))


def _fractions_of(whole: Box, part: Box) -> Box:
    across, down = 1 / whole.width, 1 / whole.height
    return transformed(part, (across, 0, 0, down, -whole.left * across, -whole.top * down))


def _leaves(nodes: Iterable[Node], matrix: Matrix) -> Iterator[tuple[Node, Box]]:
    for node in nodes:
        if isinstance(node, Group) and not node.is_art:
            yield from _leaves(node.children, chain(node.transform, matrix))
        elif not node.is_art:
            yield node, transformed(reach(node), matrix)


def _roles(leaves: Sequence[tuple[Node, Box]], face_area: float) -> list[_Role]:
    roles, texts = [], list[Box]()
    for node, box in reversed(leaves):
        area = box.width * box.height
        shares = [math.prod(overlap(box, text)[2:]) / (math.prod(text[2:]) or 1) for text in texts]
        lettered = tuple(
            _fractions_of(box, overlap(box, text))
            for text, share in zip(texts, shares, strict=True)
            if share > 1 / 3
        )
        is_icon = area <= _ICON_MM2 and not lettered
        roles.append(_Role(lettered, is_icon, area > _GROUND_SHARE * face_area))
        if isinstance(node, Text):
            texts.append(box)
        elif isinstance(node, Path) and node.fill and _mean(node.fill)[3] == 255:
            # Text on a plate of its own does not stand on what lies beneath that.
            texts = [text for text, share in zip(texts, shares, strict=True) if share < 0.9]
    return roles[::-1]


def _path(path: Path, *, is_icon: bool, is_ground: bool) -> Path:
    stroke = path.stroke and path.stroke._replace(
        paint=_dark(_mean(path.stroke.paint), _LINE_CONTRAST)
    )
    if stroke and not is_icon:
        stroke = stroke._replace(width=min(stroke.width, 3 * _OUTLINE_MM))
    if not path.fill:
        return replace(path, stroke=stroke)
    color = _mean(path.fill)
    outline = stroke or Stroke(_dark(color, _LINE_CONTRAST), _OUTLINE_MM, is_round=True)
    if is_icon:
        return replace(path, stroke=outline if lightness(color) > _PALE else stroke)
    fill = _tint(color, _TINT_DARKNESS / (3 if is_ground else 1))
    return replace(path, fill=fill, stroke=outline if color[3] > 127 and not is_ground else stroke)


def _tint(color: Rgba, darkness: float) -> Rgba:
    share = min(darkness / max(1 - lightness(color) / 255, 0.01), 1)
    return (*mixed((*color[:3], 255), WHITE, share)[:3], color[3])


def _mean(paint: Paint) -> Rgba:
    colors = [paint] if isinstance(paint, tuple) else [color for _, color in paint.stops]
    red, green, blue, alpha = (sum(parts) // len(colors) for parts in zip(*colors, strict=True))
    return red, green, blue, alpha


def _dark(color: Rgba, least_contrast: float) -> Rgba:
    return (*legible(color, least_contrast)[:3], color[3])
