"""The output folder: what is where, and the order in which it is replaced."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tts_builder.diagnostics import InputError
from tts_builder.saves.stamp import SAVED_OBJECT_NOTE, STAMP_TAG
from tts_builder.saves.urls import asset_hash
from tts_builder.storage.atomic import (
    TEMPORARY_PREFIX,
    explained_writing,
    holds,
    json_bytes,
    locked,
    read_json,
    write_whole,
)
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import shown_path

GENERATOR = "tts-builder"


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.abspath(path))  # noqa: PTH100
        self.assets = self.path / "assets"
        self.cache = self.path / ".cache"
        self.inputs = self.cache / "inputs.json"
        self.manifest = self.path / "manifest.json"
        self.other_saves = self.path / ".other-saves.json"

    def save_of(self, game_id: str) -> Path:
        return self.path / f"{'game' if game_id == 'manifest' else game_id}.json"

    def rulebook_record(self, game_id: str, language: str) -> Path:
        return self.cache / f"rulebook-{game_id}-{language}.json"

    def kept_rulebooks(self) -> list[str]:
        """Return the names of the books that wait for the next build."""
        return [str(read_json(path).get("name")) for path in self.cache.glob("rulebook-*.json")]

    @property
    def ledger(self) -> Ledger:
        return Ledger(self.path, ".cache/written.json", self._is_built)

    def _is_built(self, path: Path) -> bool:
        """The cache, with its record, may have been deleted."""
        if path.name == read_json(self.manifest).get("save"):
            is_recorded = path.name in read_json(self.cache / "written.json")
            return not (is_recorded and "ObjectStates" in read_json(path))  # Else it was edited.
        mark = GENERATOR if path == self.manifest or path.suffix == ".png" else STAMP_TAG
        return any(text.encode() in path.read_bytes() for text in (mark, SAVED_OBJECT_NOTE))

    def claim(self, save: Path) -> None:
        paths = (save, save.with_suffix(".png"), self.manifest)
        problem = "the build would replace {}, which it did not write, or which was changed since"
        self.ledger.claim(paths, problem, "move it away, or choose another folder with --out")

    def commit(self, save: Path, data: bytes, thumbnail: bytes, urls: Mapping[str, str]) -> None:
        """Replace the last build. At every moment the manifest lists all that its save needs."""
        listed = [f"assets/{name}" for name in urls]
        if read_json(self.manifest).get("save") == save.name and not holds(save, data):
            self.ledger.write(
                {self.manifest: _manifest(save, [*listed, *self.listed_assets()], {})}
            )
        files = {save: data, save.with_suffix(".png"): thumbnail}
        self.ledger.write({**files, self.manifest: _manifest(save, listed, urls)})

    def note_save(self, save: Path, assets: Iterable[str]) -> None:
        """Note a save elsewhere that has files of this folder, for `clean` to spare."""
        self.keep_saves(read_json(self.other_saves) | {str(save.absolute()): sorted(assets)})

    def keep_saves(self, noted: Mapping[str, list[str]]) -> None:
        write_whole(self.other_saves, json_bytes(noted, indent=1))

    def listed_assets(self) -> list[str]:
        assets = read_json(self.manifest).get("assets")
        return [str(name) for name in assets] if isinstance(assets, list) else []

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """Hold the folder against other builds, and remove what a killed one left half written."""
        for folder in (self.assets, self.cache):
            if folder.is_symlink():  # A stranger's project could bring one.
                raise InputError(f"{shown_path(folder)} is a link", None, "remove it")
        with locked(self.cache / "lock"):
            with explained_writing(self.path):
                self.assets.mkdir(exist_ok=True)
                for folder in (self.path, self.assets, self.cache):
                    for path in folder.glob(f"{TEMPORARY_PREFIX}*.tmp"):
                        path.unlink(missing_ok=True)
            yield


def _manifest(save: Path, assets: Iterable[str], urls: Mapping[str, str]) -> bytes:
    names = {"generator": GENERATOR, "save": save.name, "thumbnail": save.with_suffix(".png").name}
    # Steam Cloud may have the same picture in other bytes.
    hosted = {
        own: name
        for name, url in urls.items()
        if (own := asset_hash(url)) != Path(name).stem and own
    }
    listed = {"assets": list(dict.fromkeys(assets))} | ({"hosted": hosted} if hosted else {})
    return json_bytes({**names, **listed}, indent=2)


def default_folder(game_id: str) -> Path:
    folder = Path("build", game_id)
    if folder.is_symlink() or folder.parent.is_symlink():
        raise InputError(
            f"{folder} leads elsewhere through a link", None, "name a folder with --out"
        )
    return folder
