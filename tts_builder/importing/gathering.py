"""Bringing a save's assets into the new game's folder, and cutting its sheets into cards."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tts_builder.importing.finding import Finder, NotFoundError, asset_kind, file_name, open_image
from tts_builder.importing.record import ImportRecord
from tts_builder.saves.hosts import working_url
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.urls import split_languages, url_fields
from tts_builder.storage.names import digest
from tts_builder.work import Progress

_KEYS = (
    *("FaceURL", "BackURL", "ImageURL", "ImageSecondaryURL", "TableURL", "SkyURL"),
    *("MeshURL", "ColliderURL", "DiffuseURL", "NormalURL"),
)
WORKERS = 4


class Kept(NamedTuple):
    name: str  # Within the game's folder.
    width: int
    height: int
    digest: str


class SheetCell(NamedTuple):
    """One cell of a sheet."""

    url: str
    columns: int = 1
    rows: int = 1
    slot: int = 0


class Gatherer:
    """What the `last` import had is not needed again: its files are in the game already."""

    def __init__(self, folder: Path, last: ImportRecord) -> None:
        self.folder, self.last = folder, last
        self.kept: dict[str, Kept] = {}
        self.missing: dict[str, str] = {}  # Why, by URL.
        self.copied: list[Path] = []
        self.still_whole: set[str] = set()  # Sheets on which some card has to stay.
        self._cuts: dict[str, dict[SheetCell, str]] = defaultdict(dict)
        self._earlier_cuts = {SheetCell(*cell[:-1]): str(cell[-1]) for cell in last.cells}
        self._reserved: set[str] = set()
        self._at_hand: set[str] = set()

    def fetch(self, save: SaveObject, finder: Finder, progress: Progress) -> None:
        wanted = {
            holder[key]: kind
            for holder, key in url_fields(save)
            if key in _KEYS and (kind := asset_kind(holder, key))
            if working_url(holder[key]) not in self.last.moved
        }

        def fetch_one(url: str) -> None:
            earlier = Kept(*self.last.assets[url]) if url in self.last.assets else None
            try:
                if len(split_languages(url)) > 1:
                    raise NotFoundError("it has a picture for each of several languages")
                found = finder.find(url, wanted[url], is_wanted=not earlier)
                if found.suffix not in (".png", ".jpg", ".obj"):
                    raise NotFoundError("it is a film")
                name = file_name(url, wanted[url], found.suffix)
                name = earlier.name if earlier and earlier.name.endswith(found.suffix) else name
                self._path(name).write_bytes(found.data)
                self.kept[url] = Kept(name, *found.size, digest(found.data))
                self._at_hand.add(url)
                if found.copied_from and self.kept[url] != earlier:
                    self.copied.append(found.copied_from)
            except NotFoundError as reason:
                if earlier:
                    self.kept[url] = earlier
                else:
                    self.missing[url] = str(reason)

        with (
            progress("Finding images", len(wanted)) as advance,
            ThreadPoolExecutor(WORKERS) as pool,
        ):
            for _ in pool.map(fetch_one, wanted):
                advance(1)
        self.missing = dict(sorted(self.missing.items()))
        self.kept = dict(sorted(self.kept.items()))

    def cell_size(self, cut: SheetCell) -> tuple[float, float] | None:
        kept = self.kept.get(cut.url)
        if not kept or not (cut.url in self._at_hand or cut in self._earlier_cuts):
            return None
        if cut.slot >= cut.columns * cut.rows or kept.width < cut.columns:
            return None
        return kept.width / cut.columns, max(kept.height / cut.rows, 1)

    def reserve(self, cuts: set[SheetCell]) -> None:
        """Keep the files that these cells had from being given to others."""
        self._reserved = {name for cut, name in self._earlier_cuts.items() if cut in cuts}

    def name_cell(self, cut: SheetCell, stem: str) -> str:
        """Return the file that the cell will be. It takes the first name that it is given."""
        suffix = Path(self.kept[cut.url].name).suffix
        while stem + suffix in self._reserved:
            stem += "_"
        earlier = self._earlier_cuts.get(cut, "")
        return self._cuts[cut.url].setdefault(
            cut, earlier if earlier.endswith(suffix) else stem + suffix
        )

    @property
    def cells(self) -> dict[SheetCell, str]:
        return {cut: name for cuts in self._cuts.values() for cut, name in cuts.items()}

    def whole_file(self, url: str, key: str) -> str | None:
        """Return the file to put in place of a URL, unless items' own pictures replace it."""
        kept = self.kept.get(url)
        is_cut = key in ("FaceURL", "BackURL") and url in self._cuts and url not in self.still_whole
        if not kept or is_cut:
            return None
        return kept.name if url in self._at_hand or kept.name in self.last.digests else None

    def cut_cells(self, progress: Progress) -> None:
        with progress("Cutting cards", len(self._cuts)) as advance, ThreadPoolExecutor(2) as pool:
            for _ in pool.map(self._cut_sheet, self._cuts):
                advance(1)

    def _cut_sheet(self, url: str) -> None:
        is_same = self.last.assets.get(url) == list(self.kept[url])
        cuts = {
            c: n for c, n in self._cuts[url].items() if not (is_same and c in self._earlier_cuts)
        }
        if not cuts:
            return
        data = (self.folder / self.kept[url].name).read_bytes()
        with open_image(data) as sheet:
            for cut, name in cuts.items():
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
                (self.folder / kept.name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path
