"""One image for each face, and a list of quantities, as print shops ask for them."""

import contextlib
import csv
import io
import itertools
import math
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.diagnostics import InputError, Report, quoted
from tts_builder.errata.reprinting import Reprinter
from tts_builder.geometry.matrices import magnification
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Group, Image, Node
from tts_builder.loading.project import Project
from tts_builder.model.game import Game, Item
from tts_builder.model.units import MM_PER_INCH
from tts_builder.printing.corners import with_filled_corners
from tts_builder.printing.options import ExportOptions
from tts_builder.printing.selection import chosen_copies, printable, reprinted
from tts_builder.printing.shop_pictures import ShopPicture, back_of, front_of, warn_of_sizes
from tts_builder.printing.shops import Shop
from tts_builder.render.painter import Painter
from tts_builder.resources import cache_folder
from tts_builder.storage.atomic import explained_writing, temporary_file
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import digest, plain_file_name
from tts_builder.tables.cells import unguard
from tts_builder.tables.writing import table_bytes
from tts_builder.work import Progress, worker_count

LIST_NAME = "quantities.csv"
SWAP_NAME = "swap.txt"
CREDITS_NAME = "credits.txt"
HEADER = ("component", "id", "name", "quantity", "front", "back", "size")
JPEG_QUALITY = 95
_DPI_SLACK = 0.97  # Art made for a size that is rounded otherwise is good enough.
_OWN_IMAGE = re.compile(r"[\w-]+/((fronts|backs)/[\w-]+|[\w-]+\[(face,\d+|back)\])\.(png|jpg)")


class Exported(NamedTuple):
    images: int
    pieces: int
    quantities: Path
    left_out: list[str]  # Components.


class _Listing:
    """Gives each different picture of a component one file, unless a shop wants more."""

    def __init__(self, game: Game, options: ExportOptions) -> None:
        self.pictures: dict[str, ShopPicture] = {}
        self.rows: dict[str, list[tuple[str, ...]]] = {}  # By item key.
        self._game, self._suffix = game, f".{options.image_format}"
        self._shop = options.shop if options.is_named_for_shop else None
        self._backs = Counter((i.component, i.back.look) for i in game.items() if i.back)
        self._names: dict[object, str] = {}
        self._taken: set[str] = set()
        self._numbers = Counter[str]()  # The cards so far, by component.

    def add(self, item: Item, copies: int) -> None:
        component = self._game.components[item.component]
        shop = self._shop if component.kind == "card" else None
        back, folder = back_of(item, shop), plain_file_name(item.component)
        sides = [(f"{item.id}-{number}", side) for number, side in enumerate(item.sides, 1)]
        for stem, face in sides or ([(item.id, item.face)] if item.face else []):
            front = front_of(item, face, shop)
            trimmed = "{:g} x {:g} mm".format(*front.size)
            for count, *files in self._files(item, folder, stem, copies, front, back):
                row = (item.component, stem, item.name, str(count), *files, trimmed)
                self.rows.setdefault(item.key, []).append(row)

    def _files(
        self,
        item: Item,
        folder: str,
        stem: str,
        copies: int,
        front: ShopPicture,
        back: ShopPicture | None,
    ) -> Iterator[tuple[int, str, str]]:
        """Yield a quantity, with the files of its front and its back."""
        alike = self._backs[item.component, back.face.look] if back else 0
        if not self._shop:
            behind = self._shared(f"{folder}/backs", "back" if alike > 1 else item.id, back)
            yield copies, self._shared(f"{folder}/fronts", stem, front), behind
        elif (
            self._shop.naming == "counted"
        ):  # The uploader pairs files by name, and reads the count.
            name = self._free(folder, stem)
            yield (
                copies,
                self._file(f"{name}[face,{copies}]", front),
                self._file(f"{name}[back]", back),
            )
        else:  # The uploader fills its slots in the order of the names, a file a slot.
            is_shared = alike == len(self._game.components[item.component].items) > 1
            for _ in range(copies):
                self._numbers[folder] += 1
                name = f"{self._numbers[folder]:04}-{plain_file_name(stem)}"
                behind = self._file(f"{folder}/backs/{'back' if is_shared else name}", back)
                yield 1, self._file(f"{folder}/fronts/{name}", front), behind

    def _shared(self, folder: str, stem: str, picture: ShopPicture | None) -> str:
        if picture and (key := (folder, picture.key)) not in self._names:
            self._names[key] = self._file(self._free(folder, stem), picture)
        return self._names[key] if picture else ""

    def _free(self, folder: str, stem: str) -> str:
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        names = (f"{folder}/{plain_file_name(stem)}{ending}" for ending in endings)
        name = next(one for one in names if one.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name

    def _file(self, name: str, picture: ShopPicture | None) -> str:
        if picture:
            self.pictures[name + self._suffix] = picture
        return name + self._suffix if picture else ""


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
    project, texts = reprinter.project, {}
    game, report = project.game, project.report
    copies = chosen = chosen_copies(game, only, endless, report)
    if options.changed:
        swap = reprinter.swap(chosen if only else None, with_backs=True)
        copies = reprinted(game, chosen, swap.copies)
        texts[out / SWAP_NAME] = str(swap.note).encode(errors="replace")
        if not copies and not swap.note.taken_out:
            return None
    listing = _Listing(game, options)
    for item in game.items():  # All, so that no file's name depends on what is chosen.
        if item.faces and game.components[item.component].kind != "model":  # That has a texture.
            listing.add(item, copies.get(item.key, 0 if options.changed else item.count))
    done = {key: copies[key] for key in listing.rows if copies.get(key)}
    if not done and not options.changed:
        raise InputError("none of these pieces has a face", None, "choose cards, tiles or tokens")
    rows = [row for key in done for row in listing.rows[key]]
    names = list(dict.fromkeys(name for row in rows for name in row[4:6] if name))
    if options.shop:
        _warn_of_shop(game, done, options.shop, report)
    earlier, renamed = _Earlier(out), set()
    was_swap = earlier.ledger.owns(out / SWAP_NAME)
    if only and not options.changed and not was_swap:
        old, new = (
            {key: [*group] for key, group in itertools.groupby(own, lambda row: row[:2])}
            for own in (earlier.rows, rows)
        )
        rows = [row for group in (old | new).values() for row in group]
        # A file whose name holds a count or a number would be uploaded beside its successor.
        renamed = {out / name for row in earlier.rows for name in row[4:6]} & earlier.files
        renamed -= {out / name for row in rows for name in row[4:6]}
    texts[out / LIST_NAME] = table_bytes(out / LIST_NAME, HEADER, rows)
    if game.credits:
        texts[out / CREDITS_NAME] = "".join(f"{line}\n" for line in game.credits).encode()
        report.note(
            "the licences of the game's emoji or icons ask for credits, which no image bears",
            None,
            f"print those in {CREDITS_NAME} in your rules, as `tts-builder rulebook` does",
        )
    paths = [*(out / name for name in names), *texts]
    problem = "{} is there already, and is not from an export, or was changed since"
    earlier.ledger.claim(paths, problem, "move it away, or choose another --out")
    composer = Composer(game, project.files, report, draft=project.draft)
    painter = Painter(project.files, report, draft=project.draft)
    with explained_writing(out), contextlib.ExitStack() as stack:
        out.mkdir(parents=True, exist_ok=True)
        drafts = {name: stack.enter_context(temporary_file(out)) for name in names}

        alike: dict[object, list[str]] = {}
        for name in names:
            alike.setdefault(listing.pictures[name].key, []).append(name)

        def draw(twins: list[str]) -> Report:
            picture, own = listing.pictures[twins[0]], Report()
            with own.catching():
                drawing = composer.compose(picture.face)
                reprinter.looks.note(picture.face, reprinter.looks.of_drawing(drawing))
                if options.bleed_mm:
                    drawing = with_filled_corners(drawing, project.files)
                scale = picture.shape.width_mm / drawing.width_mm
                warn_of_coarse_art(drawing.children, scale, options.dpi, own)
                if not report.errors:
                    image = picture.painted(drawing, painter, options.bleed_mm, options.dpi)
                    _save(image, drafts[twins[0]], options)
                    for twin in twins[1:]:
                        shutil.copyfile(drafts[twins[0]], drafts[twin])
            return own

        pool = ThreadPoolExecutor(worker_count())
        stack.callback(pool.shutdown, cancel_futures=True)
        with progress("Exporting", len(alike)) as advance:
            for own in pool.map(draw, alike.values()):
                report.add(*own.diagnostics)
                advance(1)
        report.stop_if_errors()
        earlier.ledger.write({**{out / name: draft for name, draft in drafts.items()}, **texts})
        stale = {out / SWAP_NAME, *renamed} if only or options.changed else earlier.files
        earlier.ledger.remove(sorted(stale.difference(paths)))
    if (options.changed or (only and was_swap)) and any(
        path.is_file() for path in earlier.files.difference(paths)
    ):
        report.note(f"earlier images are still in this folder: order only what {LIST_NAME} lists")
    reprinter.remember(chosen, is_all=not only, is_swap=bool(options.changed))
    rest = {
        item.component: None
        for item in game.items()
        if copies.get(item.key) and item.key not in done
    }
    return Exported(len(names), sum(done.values()), out / LIST_NAME, list(rest))


def _warn_of_shop(game: Game, done: Mapping[str, int], shop: Shop, report: Report) -> None:
    cards = [item for one, item in printable(game, done) if one.kind == "card"]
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
        self.rows: list[tuple[str, ...]] = []
        self.files: set[Path] = set()
        with contextlib.suppress(csv.Error, OSError):
            text = (out / LIST_NAME).read_text(encoding="utf-8-sig", errors="replace")
            header, *rows = [*csv.reader(io.StringIO(text))] or [[]]
            if tuple(header) == HEADER:
                self.rows = [tuple(map(unguard, row)) for row in rows]
                names = (
                    cell for row in self.rows for cell in row[4:6] if _OWN_IMAGE.fullmatch(cell)
                )
                self.files = {out / name for name in (LIST_NAME, *names)}
        record = cache_folder().absolute() / "export-folders" / digest(os.fsencode(out.resolve()))
        listed = set() if record.exists() else set(self.files)  # Without hashes, the list must do.
        self.ledger = Ledger(
            out, str(record) if _can_make(record.parent) else None, listed.__contains__
        )
        self.files.update(self.ledger.recorded())


def _can_make(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


def _images(nodes: Iterable[Node], scale: float) -> Iterator[tuple[Image, float]]:
    for node in nodes:
        if isinstance(node, Group):
            yield from _images(node.children, scale * magnification(node.transform))
        elif isinstance(node, Image) and not node.is_vector and min(node.box[2:]) > 0:
            yield node, scale


def warn_of_coarse_art(nodes: Iterable[Node], scale: float, dpi: int, report: Report) -> None:
    for image, zoom in _images(nodes, scale):
        sides = zip(image.pixel_size, image.crop[2:], image.box[2:], strict=True)
        own = min(pixels * part * MM_PER_INCH / (mm * zoom) for pixels, part, mm in sides)
        if own < dpi * _DPI_SLACK:
            width, height = (math.ceil(pixels * dpi / own - 1e-6) for pixels in image.pixel_size)
            report.warning(
                f"{quoted(image.path.name)} has only {own:.0f} dpi where it is printed, not {dpi}",
                image.source.span if image.source else None,
                f"use a picture of at least {width} x {height} pixels",
                cause=f"coarse {image.path}",
            )
