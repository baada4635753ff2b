"""One image for each face, and a list of quantities, as print shops ask for them."""

import contextlib
import csv
import io
import itertools
import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.diagnostics import InputError, Report
from tts_builder.errata.reprinting import Reprinter
from tts_builder.layout.composer import Composer
from tts_builder.loading.project import Project
from tts_builder.model.game import Game
from tts_builder.printing.corners import with_filled_corners
from tts_builder.printing.export_listing import ExportListing, ListedFace
from tts_builder.printing.options import ExportOptions
from tts_builder.printing.selection import chosen_copies, printable_cards, reprinted
from tts_builder.printing.shop_pictures import ShopPicture, warn_of_coarse_art, warn_of_sizes
from tts_builder.printing.shops import Shop
from tts_builder.render.painter import Painter
from tts_builder.resources import cache_folder
from tts_builder.storage.atomic import explained_writing, temporary_file
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import digest
from tts_builder.tables.cells import unguard
from tts_builder.tables.writing import table_bytes
from tts_builder.work import Progress, worker_count

LIST_NAME = "quantities.csv"
SWAP_NAME = "swap.txt"
CREDITS_NAME = "credits.txt"
JPEG_QUALITY = 95
_OWN_IMAGE = re.compile(r"[\w-]+/((fronts|backs)/[\w-]+|[\w-]+\[(face,\d+|back)\])\.(png|jpg)")


class Exported(NamedTuple):
    images: int
    pieces: int
    quantities: Path
    left_out: list[str]  # Components.


def export_game(
    project: Project,
    only: Sequence[str],
    endless: int | None,
    out: Path,
    options: ExportOptions,
    progress: Progress,
) -> Exported | None:
    """Write the images and the list into `out`. A part of the game removes nothing of the whole."""
    reprinter = Reprinter.of(project, "export", *(options.changed or ()))
    game, report, texts = reprinter.project.game, reprinter.project.report, {}
    copies = chosen = chosen_copies(game, only, endless, report)
    if options.changed:
        swap = reprinter.swap(chosen if only else None, with_backs=True)
        copies = reprinted(game, chosen, swap.copies)
        texts[out / SWAP_NAME] = str(swap.note).encode(errors="replace")
        if not copies and not swap.note.taken_out:
            return None
    listing = ExportListing(game, options)
    counts = copies if options.changed else chosen_copies(game, (), endless, report)
    for item in game.items():  # All, so that no file's name depends on what is chosen.
        if item.faces and game.components[item.component].kind != "model":  # That has a texture.
            listing.add(item, counts.get(item.key, 0))
    done = {key: copies[key] for key in listing.rows if copies.get(key)}
    if not done and not options.changed:
        raise InputError("none of these pieces has a face", None, "choose cards, tiles or tokens")
    if options.shop:
        _warn_of_shop(game, done, options.shop, report)
    earlier = _Earlier(out)
    is_added = bool(only) and not options.changed and not earlier.is_swap
    rows = drawn = [row for key in done for row in listing.rows[key]]
    stale = {out / SWAP_NAME} if only or options.changed else set(earlier.files)
    if is_added:
        rows, drawn = _added_to(earlier.rows, drawn, listing)
        # A file whose name holds a count or a number would be uploaded beside its successor.
        renamed = {out / name for name in _files_of(earlier.rows).keys() - _files_of(rows).keys()}
        stale |= renamed & earlier.files
    texts[out / LIST_NAME] = table_bytes(out / LIST_NAME, ListedFace._fields, rows)
    if game.credits:
        texts[out / CREDITS_NAME] = "".join(f"{line}\n" for line in game.credits).encode()
        report.note(
            "the licences of the game's emoji or icons ask for credits, which no image bears",
            None,
            f"print those in {CREDITS_NAME} in your rules, as `tts-builder rulebook` does",
        )
    pictures = {out / name: listing.pictures[name] for name in _files_of(drawn)}
    paths = [*pictures, *texts]
    problem = "{} is there already, and is not from an export, or was changed since"
    earlier.ledger.claim(paths, problem, "move it away, or choose another --out")
    with explained_writing(out), contextlib.ExitStack() as stack:
        out.mkdir(parents=True, exist_ok=True)
        drafts = {path: stack.enter_context(temporary_file(out)) for path in pictures}
        _draw({drafts[path]: one for path, one in pictures.items()}, reprinter, options, progress)
        earlier.ledger.write({**drafts, **texts})
        earlier.ledger.remove(sorted(stale.difference(paths)))
    unlisted = earlier.files.difference(paths) if (only or options.changed) and not is_added else ()
    if any(path.is_file() for path in unlisted):
        report.note(f"earlier images are still in this folder: order only what {LIST_NAME} lists")
    reprinter.remember(chosen, is_all=not only, is_swap=bool(options.changed))
    faceless = (i.component for i in game.items() if copies.get(i.key) and i.key not in done)
    return Exported(len(pictures), sum(done.values()), out / LIST_NAME, [*dict.fromkeys(faceless)])


def _files_of(rows: Iterable[ListedFace]) -> dict[str, None]:
    return {name: None for row in rows for name in row.files}


def _by_key(rows: Iterable[ListedFace]) -> dict[tuple[str, str], list[ListedFace]]:
    return {key: [*group] for key, group in itertools.groupby(rows, lambda row: row.key)}


def _added_to(
    earlier: list[ListedFace], chosen: list[ListedFace], listing: ExportListing
) -> tuple[list[ListedFace], list[ListedFace]]:
    """Return the rows of the whole list, and those whose images are to be drawn.

    An item that shared a file, and no longer does, must not be left with the other's new picture.
    """
    old, new = _by_key(earlier), _by_key(chosen)
    current = _by_key(itertools.chain(*listing.rows.values()))
    while True:
        drawn = [*itertools.chain(*new.values())]
        written = _files_of(drawn).keys()
        displaced = {
            key: current.get(key, [])
            for key, rows in old.items()
            if key not in new
            and (_files_of(rows).keys() - _files_of(current.get(key, [])).keys()) & written
        }
        if not displaced:
            return [*itertools.chain(*(old | new).values())], drawn
        new |= displaced


def _draw(
    pictures: Mapping[Path, ShopPicture],
    reprinter: Reprinter,
    options: ExportOptions,
    progress: Progress,
) -> None:
    """Write each picture to its path, on every core. Those that look alike are painted once."""
    project, report = reprinter.project, reprinter.project.report
    composer = Composer(project.game, project.files, report, draft=project.draft)
    painter = Painter(project.files, report, draft=project.draft)
    alike: dict[object, list[Path]] = {}
    for path, picture in pictures.items():
        alike.setdefault(picture.key, []).append(path)

    def draw(paths: list[Path]) -> Report:
        picture, own = pictures[paths[0]], Report()
        with own.catching():
            drawing = composer.compose(picture.face)
            reprinter.looks.note(picture.face, drawing)
            if options.bleed_mm:
                drawing = with_filled_corners(drawing, project.files)
            scale = picture.shape.width_mm / drawing.width_mm
            warn_of_coarse_art(drawing.children, scale, options.dpi, own)
            if not report.errors:
                image = picture.painted(drawing, painter, options.bleed_mm, options.dpi)
                _save(image, paths[0], options)
                for twin in paths[1:]:
                    shutil.copyfile(paths[0], twin)
        return own

    pool = ThreadPoolExecutor(worker_count())
    try:
        with progress("Exporting", len(alike)) as advance:
            for own in pool.map(draw, alike.values()):
                report.add(*own.diagnostics)
                advance(1)
    finally:
        pool.shutdown(cancel_futures=True)
    report.stop_if_errors()


def _warn_of_shop(game: Game, done: Mapping[str, int], shop: Shop, report: Report) -> None:
    cards = printable_cards(game, done)
    warn_of_sizes(cards, shop, report)
    for name, group in itertools.groupby(cards, lambda card: card.component):
        if (count := sum(done[card.key] for card in group)) > (shop.most_images or count):
            message = (
                f"{shop.title} takes {shop.most_images} cards as images, and {name} has {count}"
            )
            report.warning(message, None, "give it a PDF, from `tts-builder print --shop`")


def _save(image: Pillow.Image, path: Path, options: ExportOptions) -> None:
    dpi = (options.dpi, options.dpi)
    if options.image_format == "png":
        image.save(path, "PNG", dpi=dpi, compress_level=3)
    else:
        image.save(path, "JPEG", dpi=dpi, quality=JPEG_QUALITY, subsampling=0)


class _Earlier:
    """The last export into a folder. Its hashes are kept elsewhere, as a shop gets all in there."""

    def __init__(self, out: Path) -> None:
        self.rows: list[ListedFace] = []
        self.files: set[Path] = set()
        with contextlib.suppress(csv.Error, OSError):
            text = (out / LIST_NAME).read_text(encoding="utf-8-sig", errors="replace")
            header, *rows = [*csv.reader(io.StringIO(text))] or [[]]
            if tuple(header) == ListedFace._fields:
                width = len(header)  # A spreadsheet may have cut a row short, or added notes.
                cells = ([*map(unguard, row), *[""] * width][:width] for row in rows if row)
                self.rows = [*map(ListedFace._make, cells)]
                names = filter(_OWN_IMAGE.fullmatch, _files_of(self.rows))
                self.files = {out / name for name in (LIST_NAME, *names)}
        record = cache_folder().absolute() / "export-folders" / digest(os.fsencode(out.resolve()))
        listed = set() if record.exists() else set(self.files)  # Without hashes, the list must do.
        self.ledger = Ledger(
            out, str(record) if _can_make(record.parent) else None, listed.__contains__
        )
        self.files.update(self.ledger.recorded())
        self.is_swap = self.ledger.owns(out / SWAP_NAME)


def _can_make(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)
