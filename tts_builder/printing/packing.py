"""Pieces of any outline, packed onto sheets with a cut line each."""

import functools
import itertools
from collections.abc import Sequence

from tts_builder.geometry.boxes import Box, Points, box_around, corners, union
from tts_builder.geometry.matrices import chain, shift, transformed
from tts_builder.geometry.polygons import grown
from tts_builder.geometry.shapes import Shape, box_of, is_boxy
from tts_builder.printing.cutouts import Cutout, Part, each_copy
from tts_builder.printing.nesting import fits, nest
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.paper import PageFrame, frames_of
from tts_builder.printing.paper_sheets import PaperSheet, Placement
from tts_builder.printing.splitting import Splitter

SHAPE_BLEED_MM = 1.5
_CLEARANCE_MM = 0.25  # Half of the least room between pieces, which their cut lines take.
_SMALL_MM = 60
_PAPER_FOR_TIDINESS = 1.1


class Packer:
    def __init__(self, options: PrintOptions, splitter: Splitter) -> None:
        self._options, self._splitter = options, splitter
        self._bleed = SHAPE_BLEED_MM if options.bleed_mm is None else options.bleed_mm
        self._spacing = max(options.gap_mm / 2, _CLEARANCE_MM)
        self._outline = functools.cache(self._trace)

    def frames_for(self, cutout: Cutout) -> list[PageFrame]:
        """Return the frames that hold the cutout in one piece."""
        outline = self._outline(cutout.shape, cutout.part)
        return [f for f in frames_of(self._options, cutout) if fits(outline, self._room(f))]

    def pack(self, cutouts: Sequence[Cutout]) -> list[PaperSheet]:
        """Return the tidiest sheets that take hardly more paper than the fewest."""
        frames = frames_of(self._options, cutouts[0])
        needs = [self.frames_for(cutout) or frames for cutout in cutouts]
        if not (usable := [frame for frame in frames if all(frame in own for own in needs)]):
            # Some fit only with the caption or the fold in one place, and some in the other.
            sorts = (
                [c for c, own in zip(cutouts, needs, strict=True) if own[0] == f] for f in frames
            )
            return [sheet for sort in sorts for sheet in self.pack(sort)]
        choices: list[list[PaperSheet]] = []
        for is_apart, frame in itertools.product((True, False), usable):
            parts = [part for cutout in cutouts for part in self._parts(cutout, frame)]
            small = [part for part in parts if _is_small(part)]
            large = [part for part in parts if not _is_small(part)]
            if is_apart:
                choices.append(self._tidy(large, frame) + self._tidy(small, frame))
            elif small and large:
                choices.append(self._tidy(parts, frame))
            if len(choices[0]) == 1:
                break
        fewest = min(map(len, choices))
        apart = min(choices[: len(usable)], key=len)
        return apart if len(apart) <= fewest * _PAPER_FOR_TIDINESS else min(choices, key=len)

    def _tidy(self, cutouts: list[Cutout], frame: PageFrame) -> list[PaperSheet]:
        """Keep to straight rows, unless nesting the outlines saves a sheet."""
        copies = sorted(each_copy(cutouts), key=_is_small)
        outlines = {id(one): self._outline(one.shape, one.part) for one in cutouts}
        boxes = {key: tuple(corners(box_around(outline))) for key, outline in outlines.items()}
        sheets = self._sheets(copies, boxes, frame)
        if len(sheets) > 1 and boxes != outlines:
            return min(sheets, self._sheets(copies, outlines, frame), key=len)
        return sheets

    def _sheets(
        self, copies: list[Cutout], outlines: dict[int, Points], frame: PageFrame
    ) -> list[PaperSheet]:
        spots = nest([outlines[id(cutout)] for cutout in copies], self._room(frame))
        # In the order of the pieces, so that parts stay together.
        pages: dict[int, list[Placement]] = {}
        for cutout, (number, matrix) in zip(copies, spots, strict=True):
            pages.setdefault(number, []).append(Placement(cutout, matrix, self._bleed))
        return [_centred(frame, placements) for placements in pages.values()]

    def _parts(self, cutout: Cutout, frame: PageFrame) -> list[Cutout]:
        if self.frames_for(cutout):
            return [cutout]
        return self._splitter.split(cutout, frame.room, self._bleed)

    def _room(self, frame: PageFrame) -> Box:
        return frame.room.grown(self._spacing)

    def _trace(self, shape: Shape, part: Part | None) -> Points:
        """Return all that a cutout takes of the page."""
        if part or is_boxy(shape):
            box = part.window if part else box_of(shape).grown(self._bleed)
            return tuple(corners(box.grown(self._spacing)))
        return grown(shape.points, self._bleed + self._spacing)[0]


def _is_small(cutout: Cutout) -> bool:
    return max(cutout.shape.width_mm, cutout.shape.height_mm) < _SMALL_MM


def _centred(frame: PageFrame, placements: list[Placement]) -> PaperSheet:
    block = union(
        transformed(part.window, one.matrix)
        if (part := one.cutout.part)
        else one.trim.grown(one.bleed)
        for one in placements
    )
    move = shift(frame.centring(block)[0], 0)
    moved = (one._replace(matrix=chain(one.matrix, move)) for one in placements)
    return PaperSheet(frame, tuple(moved))
