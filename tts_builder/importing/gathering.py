"""Bringing a save's assets into the new game's folder, and cutting its sheets into cards."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tts_builder.importing.finding import Finder, NotFoundError, open_image
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.urls import split_languages, url_fields
from tts_builder.storage.names import digest
from tts_builder.work import Progress

_MESH_KEYS = ("MeshURL", "ColliderURL")
_IMAGE_KEYS = (
    "FaceURL",
    "BackURL",
    "ImageURL",
    "ImageSecondaryURL",
    "DiffuseURL",
    "NormalURL",
    "TableURL",
    "SkyURL",
)
_WORKERS = 4


class Kept(NamedTuple):
    name: str  # Within the game's folder.
    size: tuple[int, int]


class SheetCell(NamedTuple):
    """One cell of a sheet."""

    url: str
    columns: int = 1
    rows: int = 1
    slot: int = 0


class Gatherer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.kept: dict[str, Kept] = {}
        self.missing: dict[str, str] = {}  # Why, by URL.
        self.still_whole: set[str] = set()  # Sheets on which some card has to stay.
        self._cuts: dict[str, dict[SheetCell, str]] = defaultdict(dict)

    def fetch(self, save: SaveObject, finder: Finder, progress: Progress) -> None:
        wanted = {
            holder[key]: key in _MESH_KEYS
            for holder, key in url_fields(save)
            if key in (*_MESH_KEYS, *_IMAGE_KEYS)
        }

        def fetch_one(url: str, advance: Callable[[int], None]) -> None:
            try:
                if len(split_languages(url)) > 1:
                    raise NotFoundError("it has a picture for each of several languages")
                found = finder.find(url, is_mesh=wanted[url])
                stem = digest(url.encode(errors="replace"))[:10]
                name = f"{'models' if wanted[url] else 'images'}/{stem}"
                self._path(name + found.suffix).write_bytes(found.data)
                self.kept[url] = Kept(name + found.suffix, found.size)
            except NotFoundError as reason:
                self.missing[url] = str(reason)
            advance(1)

        with (
            progress("Finding images", len(wanted)) as advance,
            ThreadPoolExecutor(_WORKERS) as pool,
        ):
            list(pool.map(lambda url: fetch_one(url, advance), wanted))
        self.missing = {url: self.missing[url] for url in wanted if url in self.missing}

    def cell_size(self, cut: SheetCell) -> tuple[float, float] | None:
        kept = self.kept.get(cut.url)
        if not kept or cut.slot >= cut.columns * cut.rows or kept.size < (cut.columns, cut.rows):
            return None
        return kept.size[0] / cut.columns, max(kept.size[1] / cut.rows, 1)

    def name_cell(self, cut: SheetCell, stem: str) -> str:
        """Return the file that the cell will be. It takes the first name that it is given."""
        return self._cuts[cut.url].setdefault(cut, stem + Path(self.kept[cut.url].name).suffix)

    def is_cut(self, url: str, key: str) -> bool:
        """Whether this is a sheet that only items use, which now have their own pictures."""
        return key in ("FaceURL", "BackURL") and url in self._cuts and url not in self.still_whole

    def cut_cells(self, progress: Progress) -> None:
        with progress("Cutting cards", len(self._cuts)) as advance, ThreadPoolExecutor(2) as pool:
            for _ in pool.map(self._cut_sheet, self._cuts):
                advance(1)

    def _cut_sheet(self, url: str) -> None:
        data = (self.folder / self.kept[url].name).read_bytes()
        with open_image(data) as sheet:
            for cut, name in self._cuts[url].items():
                if (cut.columns, cut.rows) == (1, 1):
                    self._path(name).write_bytes(data)
                    continue
                row, column = divmod(cut.slot, cut.columns)
                across, down = sheet.width / cut.columns, sheet.height / cut.rows
                left, top = round(column * across), round(row * down)
                right, bottom = round((column + 1) * across), round((row + 1) * down)
                cell = sheet.crop((left, top, right, max(bottom, top + 1)))
                cell.save(self._path(name), quality=95, subsampling=0, compress_level=2)

    def drop_unused(self, used: set[str]) -> None:
        for kept in self.kept.values():
            if kept.name not in used:
                (self.folder / kept.name).unlink()

    def _path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path
