"""One image for each face, and a list of quantities, as print shops ask for them."""

import contextlib
import csv
import io
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image as Pillow

from tts_builder.diagnostics import InputError, Report, quoted
from tts_builder.geometry.matrices import magnification
from tts_builder.geometry.shapes import Shape
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Group, Image, Node
from tts_builder.loading.project import Project
from tts_builder.model.game import Face, Game, Item
from tts_builder.model.units import MM_PER_INCH
from tts_builder.printing.options import ExportOptions
from tts_builder.printing.selection import chosen_copies
from tts_builder.render.painter import Painter
from tts_builder.storage.atomic import explained_writing, temporary_file
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import safe_file_name
from tts_builder.tables.writing import table_bytes
from tts_builder.work import Progress, worker_count

LIST_NAME = "quantities.csv"
HEADER = ("component", "id", "name", "quantity", "front", "back", "size")
JPEG_QUALITY = 95
_DPI_SLACK = 0.97  # Art made for a size that is rounded otherwise is good enough.
_OWN_IMAGE = re.compile(r"[\w-]+/(fronts|backs)/[\w-]+\.(png|jpg)")


class Exported(NamedTuple):
    images: int
    pieces: int
    quantities: Path
    left_out: list[str]  # Components.


class _Picture(NamedTuple):
    face: Face
    shape: Shape
    turn: Pillow.Transpose | None = None


class _Listing:
    """Gives each different picture of a component one file."""

    def __init__(self, game: Game, suffix: str) -> None:
        self.pictures: dict[str, _Picture] = {}
        self.rows: list[tuple[str, ...]] = []
        self._suffix = suffix
        self._backs = Counter((i.component, i.back.look) for i in game.items() if i.back)
        self._names: dict[tuple[str, str, Shape, Pillow.Transpose | None], str] = {}
        self._taken: set[str] = set()

    def add(self, item: Item, copies: int) -> None:
        size, turn, back = [item.shape.width_mm, item.shape.height_mm], None, ""
        if item.is_sideways:
            size, turn = size[::-1], Pillow.Transpose.ROTATE_270
        if item.back:
            back_turn = Pillow.Transpose.ROTATE_90 if turn and not item.has_turned_back else None
            stem = "back" if self._backs[item.component, item.back.look] > 1 else item.id
            back = self._file(item, "backs", stem, _Picture(item.back, item.back_shape, back_turn))
        sides = [(f"{item.id}-{number}", side) for number, side in enumerate(item.sides, 1)]
        for stem, face in sides or ([(item.id, item.face)] if item.face else []):
            front = self._file(item, "fronts", stem, _Picture(face, item.shape, turn))
            trimmed = f"{size[0]:g} x {size[1]:g} mm"
            self.rows.append((item.component, stem, item.name, str(copies), front, back, trimmed))

    def _file(self, item: Item, side: str, stem: str, picture: _Picture) -> str:
        folder = f"{safe_file_name(item.component, is_plain=True)}/{side}"
        key = (folder, picture.face.look, picture.shape, picture.turn)
        if key not in self._names:
            endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
            stem = safe_file_name(stem, is_plain=True)
            names = (f"{folder}/{stem}{ending}{self._suffix}" for ending in endings)
            name = self._names[key] = next(
                one for one in names if one.casefold() not in self._taken
            )
            self._taken.add(name.casefold())
            self.pictures[name] = picture
        return self._names[key]


def export_game(
    project: Project,
    only: Iterable[str],
    endless: int | None,
    out: Path,
    options: ExportOptions,
    progress: Progress,
) -> Exported:
    """Write the images and the list into `out`, in place of those of an earlier export."""
    game, report = project.game, project.report
    copies = chosen_copies(game, only, endless, report)
    listing = _Listing(game, f".{options.image_format}")
    items = [
        item
        for component in game.components.values()
        if component.kind != "model"  # Its face is a texture.
        for item in component.items
        if copies.get(item.key) and item.faces
    ]
    if not items:
        raise InputError("none of these pieces has a face", None, "choose cards, tiles or tokens")
    for item in items:
        listing.add(item, copies[item.key])
    earlier, paths = _earlier_files(out), [out / name for name in (*listing.pictures, LIST_NAME)]
    ledger = Ledger(out, None, earlier.__contains__)
    remedy = "move it away, or choose another --out"
    ledger.claim(paths, "{} is there already, and is not from an export", remedy)
    composer = Composer(game, project.files, report, draft=project.draft)
    painter = Painter(project.files, report, draft=project.draft)
    total = len(listing.pictures)
    with explained_writing(out), contextlib.ExitStack() as stack:
        out.mkdir(parents=True, exist_ok=True)
        drafts = {name: stack.enter_context(temporary_file(out)) for name in listing.pictures}

        def draw(name: str) -> Report:
            picture, own = listing.pictures[name], Report()
            with own.catching():
                drawing = composer.compose(picture.face)
                scale = picture.shape.width_mm / drawing.width_mm
                _warn_of_coarse_art(drawing.children, scale, options.dpi, own)
                if not report.errors:
                    size = _pixels(picture.shape, options)
                    image = painter.paint(drawing, size, bleed_mm=options.bleed_mm / scale)
                    _save(image, drafts[name], picture.turn, options)
            return own

        pool = ThreadPoolExecutor(worker_count())
        stack.callback(pool.shutdown, cancel_futures=True)
        with progress("Exporting", total) as advance:
            for own in pool.map(draw, listing.pictures):
                report.add(*own.diagnostics)
                advance(1)
        report.stop_if_errors()
        ledger.remove(sorted(earlier.difference(paths)))
        quantities = table_bytes(paths[-1], HEADER, listing.rows)
        ledger.write(dict(zip(paths, (*drafts.values(), quantities), strict=True)))
    done = {item.key: copies[item.key] for item in items}
    rest = {
        item.component: None
        for item in game.items()
        if copies.get(item.key) and item.key not in done
    }
    return Exported(total, sum(done.values()), out / LIST_NAME, list(rest))


def _pixels(shape: Shape, options: ExportOptions) -> tuple[int, int]:
    width, height = (
        round((side + 2 * options.bleed_mm) * options.dpi / MM_PER_INCH)
        for side in (shape.width_mm, shape.height_mm)
    )
    return width, height


def _save(
    image: Pillow.Image, path: Path, turn: Pillow.Transpose | None, options: ExportOptions
) -> None:
    image = image if turn is None else image.transpose(turn)
    dpi = (options.dpi, options.dpi)
    if options.image_format == "png":
        image.save(path, "PNG", dpi=dpi, compress_level=3)
    else:
        image.save(path, "JPEG", dpi=dpi, quality=JPEG_QUALITY, subsampling=0)


def _earlier_files(out: Path) -> set[Path]:
    """Return the last export's files. Its list is its record, as a shop gets the whole folder."""
    if not (path := out / LIST_NAME).is_file():
        return set()
    with contextlib.suppress(csv.Error):
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        header, *rows = [*csv.reader(io.StringIO(text))] or [[]]
        names = (cell.lstrip("'") for row in rows for cell in row[4:6])
        if tuple(header) == HEADER:
            return {path, *(out / name for name in names if _OWN_IMAGE.fullmatch(name))}
    return set()


def _images(nodes: Iterable[Node], scale: float) -> Iterator[tuple[Image, float]]:
    for node in nodes:
        if isinstance(node, Group):
            yield from _images(node.children, scale * magnification(node.transform))
        elif isinstance(node, Image) and not node.is_vector and min(node.box[2:]) > 0:
            yield node, scale


def _warn_of_coarse_art(nodes: Iterable[Node], scale: float, dpi: int, report: Report) -> None:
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
