"""Writing into a folder that the user may write into as well."""

from collections.abc import Mapping
from pathlib import Path

from tts_builder.diagnostics import InputError, Report
from tts_builder.storage.atomic import json_bytes, read_json, write_whole
from tts_builder.storage.names import digest, shown_path


def _fingerprint(data: bytes) -> str:
    return digest(data.replace(b"\r\n", b"\n"))  # Git may change line endings on Windows.


class OwnFiles:
    """Replaces a file only while it is as we left it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._ledger = folder / ".tts-builder.json"
        self._written = read_json(self._ledger)

    def is_free(self, name: str) -> bool:
        path = self.folder / name
        if not path.exists():
            return True
        return path.is_file() and _fingerprint(path.read_bytes()) in str(self._written.get(name))

    def write(self, files: Mapping[str, bytes], report: Report) -> None:
        """Write those of `files` that are free, and tell of the others."""
        free = {name: data for name, data in files.items() if self.is_free(name)}
        for name in files:
            path = self.folder / name
            if not path.parent.resolve().is_relative_to(self.folder.resolve()):
                raise InputError(f"{shown_path(path.parent)} is a link", None, "remove it")
            if name not in free:
                message = f"kept your own {shown_path(path.absolute())}"
                report.note(message, None, "remove it to have a new one written")
            elif path.exists():  # Both are noted first, so that an interrupted run knows its own.
                self._written[name] = [_fingerprint(free[name]), _fingerprint(path.read_bytes())]
            else:
                self._written[name] = [_fingerprint(free[name])]
        self._store()
        for name, data in free.items():
            write_whole(self.folder / name, data)
            self._written[name] = [_fingerprint(data)]
        self._store()

    def _store(self) -> None:
        write_whole(self._ledger, json_bytes(self._written, indent=1))
