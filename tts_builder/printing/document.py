"""Printing a game: from copies of its items to a finished PDF file."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import InputError, listed
from tts_builder.errata.reprinting import SwapNote
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing
from tts_builder.loading.project import Project
from tts_builder.model.game import Face
from tts_builder.printing.calibration import calibration_pages
from tts_builder.printing.captions import Captions, shortened
from tts_builder.printing.cutouts import cutouts_of
from tts_builder.printing.faces import FaceForms
from tts_builder.printing.imposition import impose
from tts_builder.printing.low_ink import ArtRemover
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.pages import Pages, check_offset
from tts_builder.printing.paper_sheets import PaperSheet
from tts_builder.printing.pdf.file import ContentStream, PdfFile, text_string
from tts_builder.printing.pdf.nodes import NodeWriter
from tts_builder.printing.selection import left_out
from tts_builder.printing.swap_pages import swap_pages
from tts_builder.storage.atomic import explained_writing, temporary_file
from tts_builder.storage.ledger import Ledger, claim_output
from tts_builder.work import Progress

MAX_COPIES = 100_000
_USES = {"card": "", "cardboard": "mount on cardboard", "sticker": "stickers for dice"}


class Printed(NamedTuple):
    copies: dict[str, int]  # By item key; without what paper cannot stand for.
    pages: int
    sheets: int
    has_backs: bool  # Whether any piece has a picture on its back, printed or not.


def print_game(
    project: Project,
    copies: Mapping[str, int],
    out: Path,
    options: PrintOptions,
    progress: Progress,
    on_drawing: Callable[[Face, Drawing], None],
    note: SwapNote | None = None,
) -> Printed:
    """Write a PDF with `copies` of each item, by key. After a fault, `out` is as it was."""
    game, report = project.game, project.report
    cutouts = list(cutouts_of(game, project.files, copies))
    printed = {cutout.item.key: cutout.copies for cutout in cutouts}
    if not printed and not note:
        unprintable = left_out(game, copies)
        message = f"nothing can be printed of {unprintable}" if unprintable else "nothing to print"
        raise InputError(message, None, "choose cards, tiles, tokens, boards, dice or standees")
    if (total := sum(printed.values())) > MAX_COPIES:
        remedy = f"print at most {MAX_COPIES:,} at a time, with --only or a smaller --endless"
        raise InputError(f"that would be {total:,} pieces", None, remedy)
    sheets = impose(cutouts, options, report) if cutouts else []
    if options.backs == "duplex":
        with report.catching():
            check_offset(sheets, options)
    composer = Composer(game, project.files, report, draft=project.draft)
    remover = ArtRemover(project.files)

    def compose(face: Face) -> Drawing:
        drawing = composer.compose(face)
        on_drawing(face, drawing)
        return remover.without_art(drawing) if options.low_ink else drawing

    bookmarks: list[tuple[str, int]] = []
    shown = progress("Printing", len(sheets))
    with _document(project, out, options, bookmarks) as writer, shown as advance:
        forms = FaceForms(compose, writer)
        pages = Pages(writer, forms, Captions(game, project.files), options)
        marked: set[str] = set()
        for number, sheet in enumerate(sheets, 1):
            words = f"{shortened(game.name)}  ·  sheet {number} of {len(sheets)}"
            words += f"  ·  {note.versions}" if note else ""
            page = pages.front(sheet, _caption(words, "front", sheet, options))
            if options.backs == "duplex":
                pages.back(sheet, _caption(words, "back", sheet, options))
            names = dict.fromkeys(one.cutout.item.component for one in sheet.placements)
            if new := [game.components[name].title for name in names if name not in marked]:
                bookmarks.append((listed(new), page))
                marked.update(names)
            advance(1)
        for nodes in swap_pages(note, Captions(game, project.files), options) if note else ():
            for side in (nodes, []) if options.backs == "duplex" else (nodes,):
                writer.write(content := ContentStream(), side)
                writer.file.add_page(content, *options.paper_mm)
    has_backs = any(cutout.back and cutout.item.back for cutout in cutouts)
    return Printed(printed, writer.file.page_count, len(sheets), has_backs)


def print_calibration(project: Project, out: Path, options: PrintOptions) -> None:
    with _document(project, out, options, []) as writer:
        for nodes in calibration_pages(Captions(project.game, project.files), options):
            writer.write(content := ContentStream(), nodes)
            writer.file.add_page(content, *options.paper_mm)


def _caption(words: str, side: str, sheet: PaperSheet, options: PrintOptions) -> str:
    parts = [words, _USES[sheet.placements[0].cutout.material]]
    if options.backs == "duplex":
        parts[:1] = f"{words}, {side}", f"flip on {options.flip} edge"
    elif sheet.frame.fold:
        parts[1:] = ["fold and glue, then cut"]
    return "  ·  ".join(filter(None, parts))


@contextlib.contextmanager
def _document(
    project: Project, out: Path, options: PrintOptions, bookmarks: list[tuple[str, int]]
) -> Iterator[NodeWriter]:
    ledger = claim_pdf(out, project)
    with explained_writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with temporary_file(out.parent) as temporary:
            with temporary.open("xb") as stream:
                file = PdfFile(stream)
                writer = NodeWriter(
                    file, project.files, project.report, draft=project.draft, dpi=options.dpi
                )
                yield writer
                project.report.stop_if_errors()
                writer.letterer.finish()
                duplex = f"DuplexFlip{options.flip.title()}Edge"
                file.finish(
                    project.game.name,
                    "\n".join(project.game.credits or ()),
                    f"/Outlines {file.add_bookmarks(bookmarks)} 0 R"
                    f"/Lang{text_string(project.game.language)}"
                    "/ViewerPreferences<</PrintScaling/None/PickTrayByPDFSize true"
                    f"/Duplex/{duplex if options.backs == 'duplex' else 'Simplex'}>>",
                )
            ledger.write({out: temporary})


def claim_pdf(out: Path, project: Project) -> Ledger:
    return claim_output(out, "PDF", _is_pdf, project.files.stats)


def _is_pdf(path: Path) -> bool:
    with path.open("rb") as file:
        return b"%PDF-" in file.read(1024)
