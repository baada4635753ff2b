"""Marks that tell where to cut, fold and join. All are vectors of a set width."""

from collections.abc import Iterable, Iterator

from tts_builder.geometry.boxes import Box, Point, corners
from tts_builder.geometry.paths import Segments, ellipse, polyline, rectangle
from tts_builder.geometry.shapes import safe_margin, shape_path
from tts_builder.layout.display_list import Group, Node, Path, Stroke
from tts_builder.model.colors import BLACK, WHITE
from tts_builder.printing.cutouts import Cutout, FoldLine, Part
from tts_builder.printing.options import Marks
from tts_builder.printing.paper import PageFrame
from tts_builder.printing.splitting import OVERLAP_MM, SIDE_STEPS

LINE_MM = 0.2
_CASING_MM = 0.5  # A white line under the black one shows on dark art.
_ARM_MM = 1.5
_TICK_MM = 8.0
_FOLD_DASH, _SEAM_DASH = (2.5, 1.0, 0.4, 1.0), (1.5, 1.5)
_TRIM_COLOR, _SAFE_COLOR = (255, 0, 200, 255), (0, 190, 255, 255)


def lines(pairs: Iterable[FoldLine]) -> Segments:
    return tuple(segment for pair in pairs for segment in polyline(pair, is_closed=False))


def cased(segments: Segments, dash: tuple[float, ...] = ()) -> list[Node]:
    return [
        Path(segments, None, Stroke(WHITE, _CASING_MM, dash)),
        Path(segments, None, Stroke(BLACK, LINE_MM, dash)),
    ]


def grid_marks(trims: list[Box], bleed: float, page: Box, style: Marks) -> list[Node]:
    """Mark the straight cuts of a block of cards."""
    if style == "none":
        return []
    points = sorted({(round(x, 4), round(y, 4)) for trim in trims for x, y in corners(trim)})
    marks: list[FoldLine] = []
    for axis in (0, 1):
        crossings: dict[float, list[float]] = {}
        for point in points:
            crossings.setdefault(point[axis], []).append(point[1 - axis])
        for at, along in crossings.items():
            spans = _spans(along, bleed, page[3 - axis], style)
            marks += [((at, a), (at, b)) if axis == 0 else ((a, at), (b, at)) for a, b in spans]
    return cased(lines(marks))


def _spans(crossings: list[float], bleed: float, length: float, style: Marks) -> list[Point]:
    """Return from where to where one cut is marked."""
    if style == "lines":
        return [(0, length)]
    first, last = min(crossings), max(crossings)
    clear = 0 if style == "corners" else max(bleed / 2, 1)
    outer = [(first - bleed - _TICK_MM, first - clear), (last + clear, last + bleed + _TICK_MM)]
    # These reach into the corners, so that a strip still shows where its cards part.
    crosses = [(at - _ARM_MM, at + _ARM_MM) for at in crossings] if style == "corners" else []
    return outer + crosses


def ruled_cuts(trims: list[Box]) -> list[Node]:
    """Mark rows of pieces: cuts across the whole block, and then cuts across each strip."""
    left, right = min(trim.left for trim in trims), max(trim.right for trim in trims)
    levels = {round(y, 4) for trim in trims for y in (trim.top, trim.bottom)}
    uprights = {(round(x, 4), t.top, t.bottom) for t in trims for x in (t.left, t.right)}
    across = (((left - _ARM_MM * 2, y), (right + _ARM_MM * 2, y)) for y in sorted(levels))
    down = (((x, top), (x, bottom)) for x, top, bottom in sorted(uprights))
    return cased(lines([*across, *down]))


def cut_line(cutout: Cutout) -> list[Node]:
    """Trace a cutout just outside its edge, so that a true cut leaves none of the line."""
    return _within(cutout.part, cased(shape_path(cutout.shape, _CASING_MM / 2)))


def _within(part: Part | None, nodes: list[Node]) -> list[Node]:
    return [Group(tuple(nodes), clip=rectangle(part.window))] if part else nodes


def fold_marks(cutout: Cutout) -> list[Node]:
    return cased(lines(cutout.folds), _FOLD_DASH) if cutout.folds else []


def fold_line(frame: PageFrame) -> Node:
    x, y = frame.page.width / 2, frame.page.height / 2
    ends = ((x, 0.0), (x, 2 * y)) if frame.fold == "upright" else ((0.0, y), (2 * x, y))
    return Path(lines([ends]), None, Stroke(BLACK, LINE_MM, _FOLD_DASH))


def seams(part: Part) -> Iterator[tuple[int, FoldLine, Point]]:
    """Yield the neighbour at each seam, the seam's ends, and the way out of the part."""
    top_left, top_right, bottom_right, bottom_left = corners(part.core)
    ends = (
        (bottom_left, top_left),
        (top_left, top_right),
        (top_right, bottom_right),
        (bottom_right, bottom_left),
    )
    for neighbour, line, way in zip(part.neighbours, ends, SIDE_STEPS, strict=True):
        if neighbour:
            yield neighbour, line, way


def seam_marks(part: Part) -> list[Node]:
    """Mark each seam, and two places on it that the neighbour marks too."""
    nodes: list[Node] = []
    for _, ((x0, y0), (x1, y1)), (out_x, out_y) in seams(part):
        aside = _CASING_MM / 2
        seam = ((x0 + out_x * aside, y0 + out_y * aside), (x1 + out_x * aside, y1 + out_y * aside))
        nodes += cased(lines([seam]), _SEAM_DASH)
        for share in (0.125, 0.875):
            x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            centre_x, centre_y = x + out_x * OVERLAP_MM / 2, y + out_y * OVERLAP_MM / 2
            ring = ellipse(Box(centre_x, centre_y, 0, 0).grown(1.75))
            pointer = ((x - out_x, y - out_y), (x + out_x * OVERLAP_MM, y + out_y * OVERLAP_MM))
            across = (
                (centre_x - 2.75 * out_y, centre_y - 2.75 * out_x),
                (centre_x + 2.75 * out_y, centre_y + 2.75 * out_x),
            )
            nodes += [Path(ring, WHITE), *cased(ring + lines([pointer, across]))]
    return nodes


def proof_marks(cutout: Cutout, safe_zone_mm: float) -> list[Node]:
    """Show the cut, and the zone within which nothing is lost to a drifting one."""
    shape = cutout.shape
    safe = safe_margin(shape.width_mm, shape.height_mm, safe_zone_mm)
    nodes: list[Node] = [
        Path(shape_path(shape), None, Stroke(_TRIM_COLOR, LINE_MM)),
        Path(shape_path(shape, -safe), None, Stroke(_SAFE_COLOR, LINE_MM, _SEAM_DASH)),
    ]
    return _within(cutout.part, nodes)
