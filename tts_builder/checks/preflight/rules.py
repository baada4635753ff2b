"""The four things of which the preflight warns."""

import itertools
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tts_builder.building.faults import Inspector, check_faces
from tts_builder.checks.preflight.contrast import ContrastMeter
from tts_builder.checks.preflight.texts import PlacedText, texts_in
from tts_builder.diagnostics import Diagnostic, quoted
from tts_builder.geometry.boxes import Box, box_around, corners, overlap, union
from tts_builder.geometry.matrices import scaling
from tts_builder.geometry.polygons import depth_in, is_convex
from tts_builder.geometry.shapes import Shape, safe_margin
from tts_builder.layout.display_list import Drawing
from tts_builder.layout.overhang import SLACK_MM
from tts_builder.loading.project import Edition, Project
from tts_builder.model.colors import hex_color
from tts_builder.model.game import Face, Game, Item
from tts_builder.model.svg_layers import SvgText
from tts_builder.model.units import MM_PER_POINT

Rule = Literal["size", "safe_zone", "contrast", "overlap"]

_SIZE_SLACK_MM = 0.05 * MM_PER_POINT
_ZONE_SLACK_MM = 0.25  # The corners of a letter's box are mostly bare.
_LEAST_OVERLAP = 0.15  # Of a letter's box.
_QUOTED_LETTERS = 30


class Finding(NamedTuple):
    rule: Rule
    face: Face
    box: Box  # Round the letters at fault, in the piece's millimetres.
    warning: Diagnostic


class _Fault(NamedTuple):
    rule: Rule
    text: PlacedText
    box: Box
    problem: str
    remedy: str
    other: PlacedText | None = None


def safe_zone(game: Game, shape: Shape) -> float:
    """Return how far text must stay from the edge. Small pieces have less in proportion."""
    return safe_margin(shape.width_mm, shape.height_mm, game.typography.limits.safe_zone)


def check_legibility(project: Project) -> None:
    """Report the faults of every face in each language, and the findings on the sound ones."""
    meter, findings = ContrastMeter(project.files), list[Finding]()

    def inspector(edition: Edition) -> Inspector:
        nonlocal meter
        # Languages share their grounds, unless they have art of their own.
        if edition.files.replacements != meter.files.replacements:
            meter = ContrastMeter(edition.files)
        preflight = Preflight(edition, meter, names_language=len(project.editions) > 1)
        uses = _uses_of(edition.game)

        def inspect(drawn: Face, drawing: Drawing) -> None:
            for item, face in uses.get(drawn.look, {}).values():
                findings.extend(preflight.findings(item, face, drawing))

        return inspect

    check_faces(project, with_art=True, inspector=inspector)
    project.report.add(*(finding.warning for finding in findings))


def _uses_of(game: Game) -> dict[str, dict[Shape, tuple[Item, Face]]]:
    """Return for each look the first piece of each shape that has it."""
    uses: dict[str, dict[Shape, tuple[Item, Face]]] = {}
    for item in game.items():
        for face in item.faces:
            uses.setdefault(face.look, {}).setdefault(_shape_of(item, face), (item, face))
    return uses


def _shape_of(item: Item, face: Face) -> Shape:
    return item.back_shape if face is item.back and face is not item.face else item.shape


class Preflight:
    """Judges the faces of one game in one language."""

    def __init__(
        self, edition: Edition, meter: ContrastMeter | None = None, *, names_language: bool = False
    ) -> None:
        self._game, self._limits = edition.game, edition.game.typography.limits
        self._meter = meter or ContrastMeter(edition.files)
        self._language = f" (language {edition.game.language})" if names_language else ""

    def findings(self, item: Item, face: Face, drawing: Drawing) -> list[Finding]:
        """`face` is one of the item's, and `drawing` is what it is composed to."""
        shape, kind = _shape_of(item, face), self._game.components[item.component].kind
        matrix = scaling(shape.width_mm / drawing.width_mm, shape.height_mm / drawing.height_mm)
        texts = texts_in(drawing.children, matrix)
        faults: list[_Fault | None] = []
        for text in texts:
            # A model's face is wrapped round it at a scale of its own, and nothing cuts a die.
            faults += [self._too_small(text)] if kind != "model" else []
            faults += [self._near_the_cut(text, shape)] if kind not in ("model", "die") else []
            faults.append(self._too_faint(text, drawing, shape))
        faults += _overlaps(texts)
        return [
            Finding(fault.rule, face, fault.box, self._warning(fault, face))
            for fault in faults
            if fault
        ]

    def _warning(self, fault: _Fault, face: Face) -> Diagnostic:
        layer, other = fault.text.layer, fault.other and fault.other.layer.at()
        opt_out = 'name it "preflight: false"'
        if not isinstance(layer, SvgText):
            opt_out = 'give the layer "preflight: false"'
        return Diagnostic(
            "warning",
            f"{_start(fault.text)} on {face.owner}{self._language} {fault.problem}",
            layer.at(),
            f"{fault.remedy}; if it is meant, {opt_out}" if layer.at() else fault.remedy,
            f"{fault.rule} at {layer.at()} {other}",
            (("the other text is set here", other),) if other and other != layer.at() else (),
        )

    def _too_small(self, text: PlacedText) -> _Fault | None:
        # What is smaller in a text may be a superscript, a number in an icon or small capitals.
        words = (run for run in text.runs if len(run.text.strip()) > 2 and not run.text.isupper())
        size = min((run.size for run in words), default=max(run.size for run in text.runs))
        if size >= self._limits.min_size - _SIZE_SLACK_MM:
            return None
        points, least = (length / MM_PER_POINT for length in (size, self._limits.min_size))
        return _Fault(
            "size",
            text,
            union(run.box for run in text.runs if run.size <= size + _SIZE_SLACK_MM),
            f"is set in {points:.1f}pt, and type under {least:.3g}pt is hard to read in print",
            "enlarge it or, if it has shrunk to fit, shorten it or enlarge its box",
        )

    def _near_the_cut(self, text: PlacedText, shape: Shape) -> _Fault | None:
        zone, edge = safe_zone(self._game, shape), shape.points
        least = zone - _ZONE_SLACK_MM
        if least <= 0 or (
            min(depth_in(edge, corner) for corner in corners(text.box)) >= least and is_convex(edge)
        ):
            return None
        near = [
            (depth, letter)
            for run in text.runs
            for letter in run.letters()
            if (depth := min(depth_in(edge, corner) for corner in letter)) < least
        ]
        if not near:
            return None
        depth, box = min(near)[0], box_around(point for _, letter in near for point in letter)
        if max(-box.left, -box.top, box.right - shape.width_mm, box.bottom - shape.height_mm) > (
            SLACK_MM + text.runs[0].size / 3
        ):
            return None  # Every command says that it is cut off.
        where = f"is {depth:.1f} mm from the cut" if depth > 0 else "crosses the cut"
        remedy = f"keep it {zone:.2g} mm inside the edge, as a cut can drift that far"
        return _Fault("safe_zone", text, box, f"{where}, outside the safe zone", remedy)

    def _too_faint(self, text: PlacedText, drawing: Drawing, shape: Shape) -> _Fault | None:
        least, piece = self._limits.contrast, (shape.width_mm, shape.height_mm)
        found = self._meter.weakest(text, drawing, piece) if least > 1 else None
        if not found or found.ratio >= least:
            return None
        ratio, color = math.floor(found.ratio * 10) / 10, hex_color(found.run.run.color)
        return _Fault(
            "contrast",
            text,
            found.run.box,
            f"has a contrast of {ratio:g}, where {least:g} is wanted: "
            f"it is {color} on {hex_color(found.ground)}",
            "change a colour, or give it an outline or a panel",
        )


def _overlaps(texts: list[PlacedText]) -> Iterator[_Fault]:
    beside: list[PlacedText] = []  # A board may have thousands, so they are swept from the left.
    for text in sorted(texts, key=lambda text: text.box.left):
        beside = [other for other in beside if other.box.right > text.box.left]
        for other in beside:
            if _area(overlap(text.box, other.box)) and (shared := _shared_ink(text, other)):
                lower, upper = sorted((text, other), key=texts.index)
                problem = f"overlaps {_start(lower)}"
                remedy = "part their boxes, or put both in a column"
                yield _Fault("overlap", upper, union(shared), problem, remedy, lower)
        beside.append(text)


def _shared_ink(one: PlacedText, other: PlacedText) -> list[Box]:
    return [
        shared
        for first, second in itertools.product(one.runs, other.runs)
        if _area(overlap(first.box, second.box))
        for a, b in itertools.product(*(map(box_around, run.letters()) for run in (first, second)))
        if _area(shared := overlap(a, b)) > _LEAST_OVERLAP * min(_area(a), _area(b))
    ]


def _area(box: Box) -> float:
    return box.width * box.height


def _start(text: PlacedText) -> str:
    is_long = len(text.words) > _QUOTED_LETTERS
    return quoted(text.words[:_QUOTED_LETTERS].rstrip() + "..." * is_long)
