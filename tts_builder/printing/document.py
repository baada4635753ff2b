"""Printing a game: from copies of its items to a finished PDF file."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import InputError, listed
from tts_builder.errata.reprinting import SwapNote
from tts_builder.layout.composer import Compose
from tts_builder.layout.display_list import Node
from tts_builder.loading.project import Project
from tts_builder.model.game import Game
from tts_builder.printing.calibration import calibration_pages
from tts_builder.printing.captions import Captions, shortened
from tts_builder.printing.cutouts import cutouts_of
from tts_builder.printing.faces import FaceForms
from tts_builder.printing.guide import blank_dice, guide_page
from tts_builder.printing.imposition import impose
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.pages import Pages, check_offset
from tts_builder.printing.paper_sheets import PaperSheet
from tts_builder.printing.pdf.file import PdfFacts, PdfFile, claim_pdf, text_string
from tts_builder.printing.pdf.nodes import NodeWriter
from tts_builder.printing.selection import left_out
from tts_builder.printing.splitting import Splitter
from tts_builder.printing.swap_pages import swap_pages
from tts_builder.storage.atomic import explained_writing, temporary_file
from tts_builder.work import Progress

MAX_COPIES = 100_000
_USES = {
    "card": "",
    "cardboard": "mount on cardboard",
    "backing": "backs: cut out, and glue behind their pieces",
    "sticker": "stickers for dice",
}


class Printed(NamedTuple):
    copies: dict[str, int]  # By item key; without what paper cannot stand for.
    pages: int
    sheets: int
    blank_dice: str = ""  # For its stickers.


def print_game(
    project: Project,
    copies: Mapping[str, int],
    out: Path,
    options: PrintOptions,
    progress: Progress,
    compose: Compose,
    missing: Sequence[str],
    note: SwapNote | None = None,
) -> Printed:
    """Write a PDF with `copies` of each item, by key. After a fault, `out` is as it was.

    `missing` is what the guide says is not in the file.
    """
    game, bookmarks = project.game, list[tuple[str, int]]()
    printed, sheets = plan_sheets(project, copies, options, compose, may_be_none=bool(note))
    captions, shown = Captions(game, project.files), progress("Printing", len(sheets))
    with _document(project, out, options, bookmarks) as writer, shown as advance:
        if options.guide and sheets:
            _one_sided(writer, guide_page(game, sheets, missing, captions, options), options)
        safe_zone = game.typography.limits.safe_zone
        pages = Pages(writer, FaceForms(compose, writer), captions, options, safe_zone)
        bookmarks += write_sheets(pages, sheets, game, options, note, advance)
        for nodes in swap_pages(note, captions, options) if note else ():
            _one_sided(writer, nodes, options)
    return Printed(printed, writer.file.page_count, len(sheets), blank_dice(sheets))


def plan_sheets(
    project: Project,
    copies: Mapping[str, int],
    options: PrintOptions,
    compose: Compose,
    *,
    may_be_none: bool = False,
) -> tuple[dict[str, int], list[PaperSheet]]:
    """Return those of `copies` that paper can stand for, and their sheets."""
    game, report = project.game, project.report
    cutouts = list(cutouts_of(project, copies))
    printed = {cutout.item.key: cutout.copies for cutout in cutouts}
    if not printed and not may_be_none:
        if unprintable := left_out(game, copies):
            remedy = "choose cards, tiles, tokens, boards, dice or standees"
            raise InputError(f"nothing can be printed of {unprintable}", None, remedy)
        raise InputError("no piece is left to print", None, "leave out less")
    refuse_too_many(printed)
    splitter = Splitter(compose, report)
    sheets = impose(cutouts, game, options, splitter, report) if cutouts else []
    splitter.tell_of_cut_text(one.cutout for sheet in sheets for one in sheet.placements)
    if options.backs == "duplex":
        with report.catching():
            check_offset(sheets, options)
    return printed, sheets


def write_sheets(
    pages: Pages,
    sheets: Sequence[PaperSheet],
    game: Game,
    options: PrintOptions,
    note: SwapNote | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> list[tuple[str, int]]:
    """Return the bookmarks: the titles of components, with the page on which they start."""
    bookmarks, marked = [], set[str]()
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
    return bookmarks


def refuse_too_many(copies: Mapping[str, int]) -> None:
    if (total := sum(copies.values())) > MAX_COPIES:
        remedy = f"print at most {MAX_COPIES:,} at a time, with --only or a smaller --endless"
        raise InputError(f"that would be {total:,} pieces", None, remedy)


def _one_sided(writer: NodeWriter, nodes: list[Node], options: PrintOptions) -> None:
    for side in (nodes, []) if options.backs == "duplex" else (nodes,):
        writer.add_page(side, options.paper_mm)


def print_calibration(project: Project, out: Path, options: PrintOptions) -> None:
    with _document(project, out, options, []) as writer:
        for nodes in calibration_pages(Captions(project.game, project.files), options):
            writer.add_page(nodes, options.paper_mm)


def _caption(words: str, side: str, sheet: PaperSheet, options: PrintOptions) -> str:
    use = _USES[sheet.material]
    if options.backs_of(sheet.material) == "duplex":
        words, use = f"{words}, {side}", f"flip on {options.flip} edge"
    elif sheet.frame.fold:
        use = "fold round cardboard" if options.backs == "duplex" else "fold"
        use += " and glue, then cut"
    return "  ·  ".join(filter(None, (words, use)))


@contextlib.contextmanager
def _document(
    project: Project, out: Path, options: PrintOptions, bookmarks: list[tuple[str, int]]
) -> Iterator[NodeWriter]:
    with pdf_file(project, out, options.dpi) as (writer, facts):
        yield writer
        facts.catalog += catalog_entries(writer.file, bookmarks, options)


def catalog_entries(file: PdfFile, bookmarks: list[tuple[str, int]], options: PrintOptions) -> str:
    duplex = f"DuplexFlip{options.flip.title()}Edge" if options.backs == "duplex" else "Simplex"
    return (
        f"/Outlines {file.add_bookmarks(bookmarks)} 0 R"
        f"/ViewerPreferences<</PrintScaling/None/PickTrayByPDFSize true/Duplex/{duplex}>>"
    )


def facts_of(game: Game) -> PdfFacts:
    return PdfFacts(game.name, "\n".join(game.credits or ()), f"/Lang{text_string(game.language)}")


@contextlib.contextmanager
def pdf_file(
    project: Project, out: Path, dpi: int | None, *, is_for_press: bool = False
) -> Iterator[tuple[NodeWriter, PdfFacts]]:
    ledger = claim_pdf(out, project.files.stats)
    with explained_writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with temporary_file(out.parent) as temporary:
            with temporary.open("xb") as stream:
                file = PdfFile(stream, is_for_press=is_for_press)
                writer = NodeWriter(
                    file, project.files, project.report, draft=project.draft, dpi=dpi
                )
                yield writer, (facts := facts_of(project.game))
                project.report.stop_if_errors()
                writer.letterer.finish()
                file.finish(facts)
            ledger.write({out: temporary})
