"""A face ready to draw, for raster and vector writers alike.

Lengths are millimetres from the top left of the trimmed face, with y growing downwards. Nodes may
reach past the face: that is their bleed. Colours are sRGB, not premultiplied.
"""

import pathlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tts_builder.diagnostics import Span
from tts_builder.fonts.font import Font
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import IDENTITY, Matrix
from tts_builder.geometry.paths import Segments
from tts_builder.model.layer_values import Shadow, TextStroke
from tts_builder.model.layers import TextLayer
from tts_builder.model.units import Rgba
from tts_builder.source.artwork import ImageSource

Stops = tuple[tuple[float, Rgba], ...]  # Offsets rise from 0 to 1; the end colours run on.


@dataclass(frozen=True, slots=True)
class LinearGradient:
    start: tuple[float, float]
    end: tuple[float, float]
    stops: Stops


@dataclass(frozen=True, slots=True)
class RadialGradient:
    center: tuple[float, float]
    radii: tuple[float, float]
    stops: Stops


Paint: TypeAlias = Rgba | LinearGradient | RadialGradient


class Stroke(NamedTuple):
    """A line centred on its path."""

    paint: Paint
    width: float
    dash: tuple[float, ...] = ()
    is_round: bool = False  # Round caps and joins; else butt caps, and mitres up to a limit of 4.


class Glyph(NamedTuple):
    """Lengths are in em from the origin of the run, with y growing downwards."""

    id: int
    x: float
    y: float
    advance: float  # The font's own, without kerning or spacing.
    text: str  # What its cluster stands for; empty for all but one glyph of a cluster.


class GlyphRun(NamedTuple):
    """Usually a word and the space after it. Its glyphs are in order from left to right."""

    font: Font
    size: float
    x: float
    y: float  # The baseline.
    glyphs: tuple[Glyph, ...]
    color: Rgba
    outline: TextStroke | None = None  # Its width is what shows outside the letters; round joins.


class LayerSource(NamedTuple):
    """The layer that a node came from."""

    span: Span | None
    box: Box  # In the same coordinates as the node's siblings; a group's is before its transform.
    parent: object = None  # What its templates know as `parent`, of which percentages are taken.
    text: TextLayer | None = None  # If the node is just a text that the preflight may judge.


@dataclass(frozen=True, slots=True, kw_only=True)
class _Node:
    is_art: bool = False  # Low-ink printing leaves it out, with all that it holds.
    source: LayerSource | None = field(default=None, compare=False, repr=False)
    is_static: bool = field(default=False, compare=False, repr=False)  # The same for every item.

    @property
    def span(self) -> Span | None:
        return self.source.span if self.source else None


@dataclass(frozen=True, slots=True)
class Path(_Node):
    """Filled by the non-zero rule, then stroked."""

    segments: Segments
    fill: Paint | None = None
    stroke: Stroke | None = None


@dataclass(frozen=True, slots=True)
class Image(_Node):
    """The part `crop` of a picture, stretched over `box`."""

    path: ImageSource
    box: Box
    crop: Box  # In fractions of the upright picture.
    pixel_size: tuple[float, float]  # After EXIF rotation. An SVG's gives only its proportions.
    tint: Rgba | None = None  # Replaces its colours, and keeps its transparency.
    hue: float = 0.0  # Degrees by which its colours are turned: red by 120 is green.

    @property
    def is_vector(self) -> bool:
        return self.path.suffix.lower() == ".svg"


@dataclass(frozen=True, slots=True)
class Text(_Node):
    """Runs, line by line. All their outlines are drawn before any of their letters."""

    runs: tuple[GlyphRun, ...]
    ink: Box  # Holds all that the runs draw.


@dataclass(frozen=True, slots=True)
class Group(_Node):
    """Children, clip and mask all lie inside `transform`. The shadow falls outside it."""

    children: tuple["Node", ...]
    transform: Matrix = IDENTITY
    clip: Segments | None = None
    mask: Image | None = None  # The group shows where this is opaque.
    opacity: float = 1.0
    shadow: Shadow | None = None  # Of the clipped group. Its blur is twice the Gaussian's sigma.
    blend: str | None = None  # A mode of CSS. It sees no further than the nearest isolated group.

    @property
    def is_isolated(self) -> bool:
        """Whether its children are drawn apart, and then laid down as one picture."""
        return bool(
            self.clip is not None or self.mask or self.opacity < 1 or self.shadow or self.blend
        )


Node: TypeAlias = Path | Image | Text | Group


@dataclass(frozen=True, slots=True)
class Drawing:
    width_mm: float
    height_mm: float
    background: Paint | None  # Under everything, the bleed too. None is bare white paper.
    children: tuple[Node, ...]
    files: tuple[pathlib.Path, ...] = ()  # Every project file on which the pixels depend.
    references: tuple[tuple[str, str], ...] = ()  # Items named in its text: (key, name).
    owner: str = field(default="this face", compare=False)  # For messages.
    # What laying it out took of its budget.
    seconds: float = field(default=0, compare=False, repr=False)

    def walk(self) -> Iterator[Node]:
        """Yield every node, each group before its children."""
        return walk_nodes(self.children)


def walk_nodes(nodes: Sequence[Node]) -> Iterator[Node]:
    waiting = list(reversed(nodes))
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Group):
            waiting += reversed(node.children)
