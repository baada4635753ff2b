"""Drawing textures on every core, with a bound on memory."""

import contextlib
import itertools
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tts_builder.building.output import OutputFolder
from tts_builder.building.texture_cache import Made
from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing
from tts_builder.loading.project import Edition
from tts_builder.render.painter import Painter
from tts_builder.save_writer.assets import Cell, Texture
from tts_builder.storage.atomic import explained_writing, temporary_file
from tts_builder.storage.ledger import add_asset
from tts_builder.work import worker_count

JPEG_QUALITY = 90
MAX_OPEN_PIXELS = 3 * 4096**2  # Of textures that are laid out but not written: 4 bytes each.
_MIN_COUNTED_PIXELS = 500_000
_TURNS = {
    90: Image.Transpose.ROTATE_270,
    -90: Image.Transpose.ROTATE_90,
    180: Image.Transpose.ROTATE_180,
}


class Drawn(NamedTuple):
    texture: Texture
    made: Made
    is_clean: bool  # One with warnings is drawn on every build, which repeats them.


class _Job(NamedTuple):
    texture: Texture
    cells: list[Future[Path | None]]
    made: Made
    is_clean: bool


def turned_for(cell: Cell, face: Image.Image) -> Image.Image:
    return face.transpose(_TURNS[cell.turn]) if cell.turn else face


class Renderer:
    """Lays faces out on the calling thread, and paints and encodes them on others."""

    def __init__(self, edition: Edition, report: Report, *, draft: bool) -> None:
        self.report = report
        self.composer = Composer(edition.game, edition.files, report, draft=draft)
        self._damage = Report()  # What the workers find, kept apart from what laying out does.
        self.painter = Painter(edition.files, self._damage, draft=draft)

    def draw(
        self,
        textures: Iterable[Texture],
        output: OutputFolder,
        suffix: str,
        advance: Callable[[int], None],
        meanwhile: Callable[[], object],
    ) -> Iterator[Drawn]:
        """Yield each texture once its file is written. `meanwhile` runs beside the last ones."""
        started: deque[_Job] = deque()
        spares: list[Image.Image] = []
        all_started = threading.Event()
        pool = ThreadPoolExecutor(worker_count())
        # Laying out far ahead would hold the GIL for so long that every painter had to wait.
        room = threading.Semaphore(8 * worker_count())

        def paint(canvas: _Canvas, cell: Cell, drawing: Drawing) -> Path | None:
            """Whoever paints a texture's last cell encodes it, so that no worker ever waits."""
            with self._damage.catching():
                canvas.paste(self._face(cell, drawing, canvas.texture.is_transparent), cell)
                return encode(canvas) if canvas.cross_off() else None
            return None

        def encode(canvas: _Canvas) -> Path | None:
            path = _encode(canvas.image(), output, suffix, canvas.texture.is_transparent)
            canvas.close()
            if all_started.is_set():
                spares.clear()
            advance(len(canvas.texture.cells))
            return path

        def start(texture: Texture) -> _Job:
            before, canvas = self.report.additions, _Canvas(texture, spares)
            drawings, cells = [], []
            for cell in self._while_patient(texture):
                with self.report.catching():
                    drawings.append(self.composer.compose(cell.face))
                    if self.report.additions == before or not self.report.errors:
                        room.acquire()
                        cells.append(pool.submit(paint, canvas, cell, drawings[-1]))
                        cells[-1].add_done_callback(lambda _: room.release())
            if not texture.cells:  # It is one plain colour.
                cells.append(pool.submit(encode, canvas))
            return _Job(texture, cells, needs_of(drawings), self.report.additions == before)

        try:
            for texture in textures:
                if self.report.errors or self._damage.errors:
                    self.compose(texture)  # The build will fail; this still finds other faults.
                    continue
                while started and _pixels(texture, *(j.texture for j in started)) > MAX_OPEN_PIXELS:
                    yield from self._finished(started.popleft())
                started.append(start(texture))
            all_started.set()
            if not self.report.errors and not self._damage.is_over_budget:
                meanwhile()
            for job in started:
                yield from self._finished(job)
        finally:
            pool.shutdown(cancel_futures=True)
            self.report.add(*self._damage.diagnostics)

    def _finished(self, job: _Job) -> Iterator[Drawn]:
        """Wait for a texture, and yield it unless an error has stopped it."""
        for path in filter(None, [cell.result() for cell in job.cells]):
            is_clean = job.is_clean and not self._damage.additions
            yield Drawn(job.texture, job.made._replace(path=path), is_clean)

    def compose(self, texture: Texture) -> list[Drawing]:
        drawings = []
        for cell in self._while_patient(texture):
            with self.report.catching():
                drawings.append(self.composer.compose(cell.face))
        return drawings

    def _while_patient(self, texture: Texture) -> Iterator[Cell]:
        return itertools.takewhile(lambda _: not self._damage.is_over_budget, texture.cells)

    def _face(self, cell: Cell, drawing: Drawing, is_transparent: bool) -> Image.Image:
        size = (cell.height, cell.width) if cell.turn % 180 else (cell.width, cell.height)
        face = self.painter.paint(drawing, size, transparent=is_transparent)
        return turned_for(cell, face)


def _pixels(*textures: Texture) -> int:
    return sum(max(texture.width * texture.height, _MIN_COUNTED_PIXELS) for texture in textures)


def needs_of(drawings: list[Drawing]) -> Made:
    files = {file for drawing in drawings for file in drawing.files}
    return Made(Path(), files, {pair for drawing in drawings for pair in drawing.references})


class _Canvas:
    """A texture's pixels, made when the first cell is ready.

    A full sheet takes over a finished one's memory: fresh memory is slow to touch.
    """

    def __init__(self, texture: Texture, spares: list[Image.Image]) -> None:
        self.texture, self._spares = texture, spares
        self._size, self._waiting = (texture.width, texture.height), len(texture.cells)
        covered = sum(cell.width * cell.height for cell in texture.cells)
        self._is_full_sheet = self._waiting > 1 and covered == texture.width * texture.height
        self._image: Image.Image | None = None
        self._lock = threading.Lock()

    def paste(self, face: Image.Image, cell: Cell) -> None:
        if face.size == self._size:
            self._image = face
        else:
            self.image().paste(face, (cell.left, cell.top))

    def cross_off(self) -> bool:
        """Count one cell as painted, and tell whether it was the last."""
        with self._lock:
            self._waiting -= 1
            return not self._waiting

    def image(self) -> Image.Image:
        with self._lock:
            if self._image is None:
                self._image = self._blank()
            return self._image

    def _blank(self) -> Image.Image:
        with contextlib.suppress(IndexError):
            if (spare := self._spares.pop()).size == self._size and self._is_full_sheet:
                return spare
            del spare  # Freed before more is taken.
        color = None if self._is_full_sheet else self.texture.background[:3]
        return Image.new("RGB", self._size, color)

    def close(self) -> None:
        if self._image and self._is_full_sheet:
            self._spares.append(self._image)
        self._image = None


def _encode(image: Image.Image, output: OutputFolder, suffix: str, is_transparent: bool) -> Path:
    # Into a file: Pillow holds the GIL while it encodes into memory.
    with explained_writing(output.assets), temporary_file(output.cache) as temporary:
        if is_transparent:
            image.save(temporary, "PNG", compress_level=2)
        elif suffix == ".png":
            from tts_builder.images.png import write_png

            with temporary.open("wb") as file:
                write_png(image, file)
        else:
            image.save(temporary, "JPEG", quality=JPEG_QUALITY)
        return add_asset(output.assets, temporary, ".png" if is_transparent else suffix)
