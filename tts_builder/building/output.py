"""The output folder: what is where, and the order in which it is replaced."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tts_builder.diagnostics import InputError
from tts_builder.saves.stamp import SAVED_OBJECT_NOTE, STAMP_TAG
from tts_builder.storage.atomic import (
    TEMPORARY_PREFIX,
    explained_writing,
    holds,
    json_bytes,
    locked,
    read_json,
    write_whole,
)
from tts_builder.storage.names import digest, shown_path

GENERATOR = "tts-builder"


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.abspath(path))  # noqa: PTH100
        self.assets = self.path / "assets"
        self.cache = self.path / ".cache"
        self.manifest = self.path / "manifest.json"

    def save_of(self, game_id: str) -> Path:
        return self.path / f"{'game' if game_id == 'manifest' else game_id}.json"

    def refuse_foreign_files(self, save: Path) -> None:
        """Stop before a build would replace something that it did not write."""
        marks = {save: STAMP_TAG, save.with_suffix(".png"): GENERATOR, self.manifest: GENERATOR}
        known = read_json(self.cache / "written.json").get("files")
        known = known or [read_json(self.manifest).get("save")]
        for path, mark in marks.items():
            is_known = isinstance(known, list) and path.name in known
            if path.is_file() and not is_known and not _is_marked(path.read_bytes(), mark):
                raise InputError(
                    f"the build would replace {shown_path(path)}, which it did not write",
                    None,
                    "choose another folder with --out",
                )

    def add_asset(self, data: bytes, suffix: str) -> str:
        name = digest(data) + suffix
        write_whole(self.assets / name, data)
        return name

    def adopt(self, temporary: Path, folder: Path, suffix: str) -> str:
        """Move a finished file to the name that its bytes give it."""
        data = temporary.read_bytes()
        name = digest(data) + suffix
        if not holds(folder / name, data):
            temporary.replace(folder / name)
        return name

    def commit(self, save: Path, data: bytes, thumbnail: bytes, assets: Sequence[str]) -> None:
        """Replace the last build. At every moment the manifest lists all that its save needs."""
        listed = [f"assets/{name}" for name in assets]
        old = read_json(self.manifest)
        if old.get("save") == save.name and not holds(save, data):
            self._write_manifest(save, [*listed, *self.listed_assets()])
        write_whole(save, data)
        write_whole(save.with_suffix(".png"), thumbnail)
        self._write_manifest(save, listed)
        names = [save.name, save.with_suffix(".png").name, self.manifest.name]
        write_whole(self.cache / "written.json", json_bytes({"files": names}))

    def listed_assets(self) -> list[str]:
        assets = read_json(self.manifest).get("assets")
        return [str(name) for name in assets] if isinstance(assets, list) else []

    def _write_manifest(self, save: Path, assets: Iterable[str]) -> None:
        manifest = {
            "generator": GENERATOR,
            "save": save.name,
            "thumbnail": save.with_suffix(".png").name,
            "assets": list(dict.fromkeys(assets)),
        }
        write_whole(self.manifest, json_bytes(manifest, indent=2))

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


def _is_marked(data: bytes, mark: str) -> bool:
    return mark.encode() in data or SAVED_OBJECT_NOTE.encode() in data


def default_folder(game_id: str) -> Path:
    folder = Path("build", game_id)
    if folder.is_symlink() or folder.parent.is_symlink():
        raise InputError(
            f"{folder} leads elsewhere through a link", None, "name a folder with --out"
        )
    return folder
