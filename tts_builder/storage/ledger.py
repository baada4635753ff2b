"""Which files are ours. Every command writes and removes through here; only caches do not."""

import os
import shutil
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tts_builder.diagnostics import InputError
from tts_builder.storage.atomic import (
    TEMPORARY_PREFIX,
    explained_writing,
    json_bytes,
    read_json,
    remove_litter,
    temporary_file,
    write_whole,
)
from tts_builder.storage.names import ASSET_NAME, digest, shown_path

_TAKEN = "{} is there already, and is not as tts-builder left it"


def _fingerprint(data: bytes) -> str:
    return digest(data.replace(b"\r\n", b"\n"))  # Git may change line endings on Windows.


def _bytes(content: bytes | Path) -> bytes:
    return content if isinstance(content, bytes) else content.read_bytes()


def is_asset(path: Path) -> bool:
    """Only this tool names a file by the hash of its own bytes."""
    is_named_so = ASSET_NAME.fullmatch(path.name) and path.is_file() and not path.is_symlink()
    return bool(is_named_so) and digest(path.read_bytes()) == path.stem


class Ledger:
    """The files that we wrote into a folder. All else there is the user's, and is left alone.

    A file is ours if the `record` has its hash, if it is an asset, or if `adopts` knows it by its
    content, as it must where no record is kept.
    """

    def __init__(
        self,
        folder: Path,
        record: str | None = ".tts-builder.json",
        adopts: Callable[[Path], bool] = lambda _: False,
        *,
        follows_links: bool = False,
    ) -> None:
        self.folder, self._adopts, self._follows_links = folder, adopts, follows_links
        self._record = folder / record if record else None
        self._hashes = read_json(self._record) if self._record else {}

    def contains(self, path: Path) -> bool:
        """A stranger's project could bring a link that leads elsewhere."""
        return self._follows_links or path.parent.resolve().is_relative_to(self.folder.resolve())

    def owns(self, path: Path) -> bool:
        if not path.is_file():
            return False
        if isinstance(hashes := self._hashes.get(self._name(path)), list):
            data = path.read_bytes()
            if digest(data) in hashes or _fingerprint(data) in hashes:
                return True
        return is_asset(path) or self._adopts(path)

    def recorded(self) -> list[Path]:
        """Return the files that the record names, as they were written or not."""
        names = (name for name in self._hashes if ".." not in name.split("/"))
        paths = (self.folder / name for name in names)
        return [path for path in paths if self.contains(path) and path.is_file()]

    def is_free(self, path: Path) -> bool:
        return not os.path.lexists(path) or self.owns(path)

    def claim(
        self, paths: Iterable[Path], problem: str = _TAKEN, remedy: str = "move it away"
    ) -> None:
        """Stop, before any work is done, if one of `paths` may not be written."""
        for path in paths:
            if not self.contains(path):
                message = f"{shown_path(path.parent)} is a link that leads out of its folder"
                raise InputError(message, None, "remove the link")
            if not self.is_free(path):
                raise InputError(problem.format(shown_path(path.absolute())), None, remedy)

    def write(self, files: Mapping[Path, bytes | Path]) -> None:
        """Replace each file in one step: by its bytes, or by a finished temporary file."""
        self.claim(files)
        for folder in {self.folder, *(path.parent for path in files)}:
            remove_litter(folder)
        # The old and the new are both noted first, so that an interrupted run knows its own.
        self._note({path: [new, path] if path.exists() else [new] for path, new in files.items()})
        for path, new in files.items():
            write_whole(path, new)
            del self._hashes.get(self._name(path), [])[1:]
        self._store()

    def _note(self, versions: Mapping[Path, list[bytes | Path]]) -> None:
        if self._record:
            for path, contents in versions.items():
                self._hashes[self._name(path)] = [_fingerprint(_bytes(one)) for one in contents]
            self._store()

    def remove(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if self.contains(path) and self.owns(path):
                with explained_writing(path):
                    path.unlink()
                self._hashes.pop(self._name(path), None)
        self._store()

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _store(self) -> None:
        if self._record and (self._hashes or self._record.exists()):
            write_whole(self._record, json_bytes(self._hashes, indent=1))


def add_asset(folder: Path, data: bytes | Path, suffix: str) -> Path:
    """Write a file under the name that its bytes give it. What has that name is a copy of it."""
    path = folder / (digest(_bytes(data)) + suffix)
    write_whole(path, data)
    return path


def claim_output(
    path: Path, kind: str, is_of_kind: Callable[[Path], object], inputs: Container[Path] = ()
) -> Ledger:
    """Return the ledger for one file that the user names, which may be an earlier output.

    This keeps a slip such as `--out game.yaml` from costing a file.
    """
    remedy = "give it another name"
    if path.resolve() in inputs:
        raise InputError(f"{path} is one of the game's own files", None, remedy)
    if path.is_file() and path.stat().st_size and not is_of_kind(path):
        raise InputError(f"{path} is there already, and is no {kind}", None, remedy)
    return Ledger(path.parent, None, path.__eq__)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield a folder to fill, which then appears as `path`, whole or not at all."""
    if path.is_symlink() or (path.exists() and (not path.is_dir() or any(path.iterdir()))):
        remedy = "name a new folder: nothing is overwritten"
        raise InputError(f"{path} is there already", None, remedy)
    above = next(parent for parent in path.absolute().parents if parent.exists())
    remove_litter(above)
    prefix = f"{TEMPORARY_PREFIX}{os.getpid()}-"
    with explained_writing(path), TemporaryDirectory(".tmp", prefix, above) as staging:
        (folder := Path(staging, "new")).mkdir()
        yield folder
        if path.exists():  # It may be the current folder, so it is filled rather than replaced.
            for entry in list(folder.iterdir()):
                shutil.move(entry, path)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            folder.rename(path)


def edit_source(path: Path, data: bytes) -> None:
    """Change a file of the user's, where that is the command's very job."""
    remove_litter(path.parent)
    if not path.is_file():
        return write_whole(path, data)
    with explained_writing(path), temporary_file(path.parent) as temporary:
        temporary.write_bytes(data)
        shutil.copymode(path, temporary)
        return write_whole(path, temporary)
