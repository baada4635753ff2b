"""The front and the back page of a sheet."""

import math
from collections.abc import Iterable

from tts_builder.diagnostics import InputError, quoted
from tts_builder.geometry.boxes import Box, contains, overlap
from tts_builder.geometry.matrices import IDENTITY, Matrix, chain, invert, mirror_x, transformed
from tts_builder.geometry.paths import rectangle
from tts_builder.geometry.shapes import box_of
from tts_builder.layout.display_list import Group, Node, Path
from tts_builder.printing import marks
from tts_builder.printing.captions import Captions, shortened
from tts_builder.printing.cutouts import Cutout, Panel
from tts_builder.printing.faces import FaceForms
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.paper import flipping, flipping_with_offset
from tts_builder.printing.paper_sheets import PaperSheet, Placement
from tts_builder.printing.pdf.file import ContentStream
from tts_builder.printing.pdf.nodes import NodeWriter
from tts_builder.printing.splitting import OVERLAP_MM

_LABEL_MM = (62, 3.6)


def check_offset(sheets: Iterable[PaperSheet], options: PrintOptions) -> None:
    behind = flipping_with_offset(options)
    for sheet in sheets:
        for one in sheet.placements if options.backs_of(sheet.material) == "duplex" else ():
            if one.cutout.back and not contains(sheet.frame.page, transformed(one.trim, behind)):
                x, y = options.offset_mm
                needed = math.ceil(max(abs(x), abs(y)))
                raise InputError(
                    f"an offset of {x:g}, {y:g} mm pushes the back of "
                    f"{quoted(one.cutout.item.key)} off the page",
                    None,
                    f"give a smaller --offset, or make room with --margin {needed}",
                )


class Pages:
    def __init__(
        self,
        writer: NodeWriter,
        forms: FaceForms,
        captions: Captions,
        options: PrintOptions,
        safe_zone_mm: float,
    ) -> None:
        self._writer, self._forms, self._captions = writer, forms, captions
        self._options, self._safe_zone_mm = options, safe_zone_mm
        self._marks: dict[object, int] = {}

    def front(self, sheet: PaperSheet, caption: str) -> int:
        content, frame = ContentStream(), sheet.frame
        for placement in sheet.placements:
            self._side(content, placement, placement.cutout.front, IDENTITY, IDENTITY)
        if frame.fold:
            self._backs(content, sheet, frame.folding)
            self._writer.write(content, [marks.fold_line(frame)])
        if sheet.is_grid:
            self._grid_marks(content, sheet, IDENTITY, is_back=False)
        if sheet.is_ruled and self._options.marks != "none":
            self._writer.write(content, marks.ruled_cuts([one.trim for one in sheet.placements]))
        for placement in sheet.placements:
            self._own_marks(content, placement)
        return self._finish(content, sheet, caption, frame.caption)

    def back(self, sheet: PaperSheet, caption: str) -> int:
        content, behind = ContentStream(), flipping_with_offset(self._options)
        if self._options.backs_of(sheet.material) != "duplex":
            return self._writer.file.add_page(content, *sheet.frame.page[2:])
        self._backs(content, sheet, behind)
        if sheet.is_grid and any(placement.cutout.back for placement in sheet.placements):
            self._grid_marks(content, sheet, behind, is_back=True)
        # Moved no nearer to the backs than it was to the fronts, and never out of the margin.
        strip = transformed(sheet.frame.caption, flipping(self._options))
        trims = (transformed(placement.trim, behind) for placement in sheet.placements)
        if any(min(overlap(trim, strip.grown(0.5))[2:]) > 0 for trim in trims):
            strip = transformed(sheet.frame.caption, behind)
        return self._finish(content, sheet, caption, strip)

    def _finish(self, content: ContentStream, sheet: PaperSheet, caption: str, strip: Box) -> int:
        if (key := (caption, strip, sheet.frame.page)) not in self._marks:
            self._writer.write(form := ContentStream(), [self._captions.footer(caption, strip)])
            self._marks[key] = self._writer.file.add_form(form, sheet.frame.page)
        content.place(self._marks[key])
        return self._writer.file.add_page(content, *sheet.frame.page[2:])

    def _backs(self, content: ContentStream, sheet: PaperSheet, behind: Matrix) -> None:
        for placement in sheet.placements:
            cutout = placement.cutout
            self._side(content, placement, cutout.back, mirror_x(cutout.shape.width_mm / 2), behind)

    def _side(
        self,
        content: ContentStream,
        placement: Placement,
        panels: Iterable[Panel],
        to_front: Matrix,
        to_page: Matrix,
    ) -> None:
        part, matrix = placement.cutout.part, chain(to_front, placement.matrix, to_page)
        for panel in panels:
            content.add("q")
            if placement.cell:
                content.clip_box(transformed(placement.cell, to_page))
            content.transform(matrix)
            if ground := placement.cutout.ground:
                box = box_of(placement.cutout.shape).grown(placement.bleed)
                self._writer.write(content, [Path(rectangle(box), ground)])
            if part:
                content.clip_box(transformed(part.window, invert(to_front)))
            if panel.within:
                content.clip_box(panel.within)
            if panel.matrix != IDENTITY:
                content.transform(panel.matrix)
            content.place(self._forms.form(panel, placement.bleed))
            content.add("Q")

    def _grid_marks(
        self, content: ContentStream, sheet: PaperSheet, matrix: Matrix, *, is_back: bool
    ) -> None:
        # Sheets are cut from the front. Marks on the backs would stay there if the printer drifts.
        style = self._options.marks
        style = "margin" if is_back and style != "none" else style
        trims = [transformed(placement.trim, matrix) for placement in sheet.placements]
        bleed, page = sheet.placements[0].bleed, sheet.frame.page
        if (key := (tuple(trims), bleed, style, sheet.frame)) not in self._marks:
            form = ContentStream()
            if sheet.frame.fold:
                half = (
                    (page.width / 2, page.height)
                    if sheet.frame.fold == "upright"
                    else (page.width, page.height / 2)
                )
                form.clip_box(Box(0, 0, *half))
            self._writer.write(form, marks.grid_marks(trims, bleed, page, style))
            self._marks[key] = self._writer.file.add_form(form, page)
        content.place(self._marks[key])

    def _own_marks(self, content: ContentStream, placement: Placement) -> None:
        cutout = placement.cutout
        is_traced = not placement.cell and self._options.marks != "none"
        if not (is_traced or cutout.folds or cutout.part or self._options.proof):
            return
        name = cutout.item.name if cutout.part else ""
        if (key := (cutout.shape, cutout.folds, cutout.part, is_traced, name)) not in self._marks:
            nodes = [*(marks.cut_line(cutout) if is_traced else ()), *marks.fold_marks(cutout)]
            nodes += self._joints(cutout)
            if self._options.proof:
                nodes += marks.proof_marks(cutout, self._safe_zone_mm)
            self._writer.write(form := ContentStream(), nodes)
            box = cutout.part.window if cutout.part else box_of(cutout.shape).grown(1)
            self._marks[key] = self._writer.file.add_form(form, box)
        content.add("q")
        content.transform(placement.matrix)
        content.place(self._marks[key])
        content.add("Q")

    def _joints(self, cutout: Cutout) -> list[Node]:
        if not (part := cutout.part):
            return []
        nodes = marks.seam_marks(part)
        for neighbour, ((x0, y0), (x1, y1)), (out_x, out_y) in marks.seams(part):
            length = math.hypot(x1 - x0, y1 - y0)
            width, height = min(_LABEL_MM[0], length * 0.6), _LABEL_MM[1]
            name = shortened(cutout.item.name)
            words = f"{name}: part {part.number} of {part.total}, joins part {neighbour}"
            label = self._captions.label(words, Box(-width / 2, -height / 2, width, height))
            x, y = (x0 + x1 + out_x * OVERLAP_MM) / 2, (y0 + y1 + out_y * OVERLAP_MM) / 2
            nodes.append(Group(tuple(label), (0, -1, 1, 0, x, y) if out_x else (1, 0, 0, 1, x, y)))
        return nodes
