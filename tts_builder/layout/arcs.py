"""Bending lines of text along a circle."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tts_builder.geometry.boxes import Box, Point
from tts_builder.geometry.matrices import Matrix, apply, chain, shift, turned
from tts_builder.geometry.paths import Segment, Segments
from tts_builder.layout.display_list import Glyph, GlyphRun, Group, Node, Path, Text
from tts_builder.layout.reach import reach
from tts_builder.layout.shaping import ink_of
from tts_builder.layout.styles import Style
from tts_builder.layout.typesetting import TextBlock, place

WIDEST_SWEEP = 340.0
_CAPITALS_MIDDLE_EM = 0.35
_RULE_STEP_MM = 0.25
_MAX_RULE_STEPS = 200


class Arc(NamedTuple):
    """Text hangs from its circle or, so as to read upright on the lower half, stands in it."""

    radius: float
    bearing: float  # Of the text's middle: degrees clockwise from the top.
    sweep: float

    @property
    def is_below(self) -> bool:
        return 90 < self.bearing < 270

    def length_for(self, block: TextBlock) -> float:
        """Return how long the innermost line may be."""
        height = block.natural_height * block.scale
        if height > self.radius:
            return 0
        innermost = self.radius - height + height / max(len(block.lines), 1) / 2
        return innermost * math.radians(self.sweep)

    def place(self, block: TextBlock, box: Box, style: Style) -> list[Node]:
        straight = Box(-block.width / 2, 0, block.width, block.height)
        text, *others = place(block, straight, style._replace(align="center", valign="middle"))
        assert isinstance(text, Text)
        hub = straight.height - self.radius if self.is_below else self.radius
        middles = [
            (line.baseline - style.size * _CAPITALS_MIDDLE_EM) * block.scale for line in block.lines
        ]
        centre = shift(box.left + box.width / 2, box.top + box.height / 2)

        def bending(x: float, y: float) -> Matrix:
            # Letters keep their distances at half their height, where the eye judges them.
            middle = min(middles, key=lambda line: abs(line - y))
            degrees = math.degrees(x / max(abs(hub - middle), 1e-3))
            degrees = self.bearing - 180 - degrees if self.is_below else self.bearing + degrees
            return chain(shift(-x, -hub), turned(Box(0, 0, 0, 0), degrees, "none"), centre)

        def bent(node: Node) -> Node:
            if isinstance(node, Path):
                return replace(
                    node, segments=_bent_path(node.segments, lambda p: apply(bending(*p), *p))
                )
            own = reach(node)
            return Group((node,), bending(own.left + own.width / 2, own.top + own.height / 2))

        letters = [letter for run in text.runs for letter in _letters(run)]
        # Each outline must lie under all the letters, and not only under its own.
        outlines = [
            run._replace(color=(0, 0, 0, 0), glyphs=tuple(g._replace(text="") for g in run.glyphs))
            for run in letters
            if run.outline
        ]
        runs = (*outlines, *(run._replace(outline=None) for run in letters))
        return [
            *(Group((Text((run,), _ink(run)),), bending(*_middle(run))) for run in runs),
            *map(bent, others),
        ]


def _letters(run: GlyphRun) -> Iterator[GlyphRun]:
    """Yield each letter with its marks, which must turn together."""
    clusters: list[list[Glyph]] = []
    for glyph in run.glyphs:
        if clusters and not (glyph.advance and any(other.advance for other in clusters[-1])):
            clusters[-1].append(glyph)
        else:
            clusters.append([glyph])
    return (run._replace(glyphs=tuple(cluster)) for cluster in clusters)


def _middle(run: GlyphRun) -> Point:
    letter = max(run.glyphs, key=lambda glyph: glyph.advance)
    x = run.x + (letter.x + letter.advance / 2) * run.size
    return x, run.y - _CAPITALS_MIDDLE_EM * run.size


def _ink(run: GlyphRun) -> Box:
    left, top, right, bottom = (
        edge * run.size for edge in ink_of(run.font, run.glyphs) or (0, 0, 0, 0)
    )
    box = Box(run.x + left, run.y + top, right - left, bottom - top)
    return box.grown(run.outline.width) if run.outline else box


def _bent_path(segments: Segments, bend: Callable[[Point], Point]) -> Segments:
    """Such paths are rules and marks, which have only straight lines."""
    bent: list[Segment] = []
    here = (0.0, 0.0)
    for verb, values in segments:
        if verb == "Z":
            bent.append((verb, values))
            continue
        (x, y), here = here, (values[0], values[1])
        steps = (
            min(int(abs(here[0] - x) / _RULE_STEP_MM), _MAX_RULE_STEPS) + 1 if verb == "L" else 1
        )
        shares = (step / steps for step in range(1, steps + 1))
        bent += [
            (verb, bend((x + (here[0] - x) * share, y + (here[1] - y) * share))) for share in shares
        ]
    return tuple(bent)
