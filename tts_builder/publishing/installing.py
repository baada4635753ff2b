"""Copying a build into TTS's folder, without ever replacing a file that we did not write."""

import itertools
from collections.abc import Mapping
from pathlib import Path

from tts_builder.building.options import Build
from tts_builder.building.pipeline import warn_of_odd_folder
from tts_builder.diagnostics import InputError, Report
from tts_builder.saves.reading import SaveObject, read_save
from tts_builder.saves.stamp import SAVED_OBJECT_NOTE, find_stamp
from tts_builder.saves.urls import local_url, replace_urls
from tts_builder.storage.atomic import holds, json_bytes, read_json, write_whole
from tts_builder.storage.names import digest, safe_file_name


class Installation:
    def __init__(self, tts_folder: Path, report: Report) -> None:
        self.root, self.report = tts_folder, report
        self.own = tts_folder / "tts-builder"
        self.ledger = self.own / "installed.json"  # The hashes that each of our files may have.
        self.written = read_json(self.ledger)

    def add_assets(self, save: SaveObject, assets: Mapping[str, Path]) -> None:
        """Copy the files that `assets` gives for the save's URLs, and point it at the copies."""
        folder = self.own / "assets"
        warn_of_odd_folder(folder, self.report)

        def copied(url: str) -> str:
            if url not in assets:
                return url
            target, data = folder / assets[url].name, assets[url].read_bytes()
            if target.exists() and not holds(target, data):
                message = f"{target} is not the file that its name stands for"
                raise InputError(message, None, "remove it, and install again")
            write_whole(target, data)
            return local_url(target)

        replace_urls(save, copied)

    def add_save(self, folder: str, name: str, save: SaveObject, thumbnail: bytes) -> Path:
        """Write the save under `name`, or under the next free name if that one is not ours."""
        names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
        paths = (self.root / folder / f"{candidate}.json" for candidate in names)
        path = next(p for p in paths if self._is_free(p) and self._is_free(p.with_suffix(".png")))
        if path.stem != name:
            self.report.note(f"left {name} in {path.parent} alone: tts-builder did not write it so")
        contents = {path: json_bytes(save), path.with_suffix(".png"): thumbnail}
        for target, data in contents.items():
            # Noted first, so that an interrupted install still knows its own files.
            present = [digest(target.read_bytes())] if target.exists() else []
            self.written[self._key(target)] = [digest(data), *present]
        write_whole(self.ledger, json_bytes(self.written, indent=1))
        for target, data in contents.items():
            write_whole(target, data)
        return path

    def _key(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def _is_free(self, path: Path) -> bool:
        if not path.exists():
            return True
        return path.is_file() and digest(path.read_bytes()) in str(
            self.written.get(self._key(path))
        )


def install(build: Build, tts_folder: Path, language: str | None, report: Report) -> Path:
    """Install a build, with its set-up table as the thumbnail if that shows more."""
    from tts_builder.building.thumbnail import SIDE_PX, thumbnail_bytes
    from tts_builder.publishing.showcase import table_square

    table = table_square(build.save, SIDE_PX)
    thumbnail = thumbnail_bytes(table) if table else build.thumbnail.read_bytes()
    save = read_save(build.save)
    installation = Installation(tts_folder, report)
    installation.add_assets(save, {local_url(path): path for path in build.assets})
    if language and (stamp := find_stamp(save, str(build.save))):
        language = stamp["language"]  # As the game spells it.
    name = safe_file_name(f"{build.save.stem}-{language}" if language else build.save.stem)
    folder = "Saves/Saved Objects" if save.get("Note") == SAVED_OBJECT_NOTE else "Saves"
    return installation.add_save(folder, name, save, thumbnail)
