"""Writing files so that a reader sees the old one or the new one, never a part."""

import contextlib
import filecmp
import itertools
import json
import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import InputError
from tts_builder.resources import cache_folder
from tts_builder.storage.names import digest

TEMPORARY_PREFIX = ".tts-builder-"
_TEMPORARY = re.compile(r"\.tts-builder-([1-9]\d{0,8})-\w+\.tmp")
_LONGEST_RUN_SECONDS = 3600
_serial = itertools.count()


@contextlib.contextmanager
def explained_writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot write {error.filename2 or target}: {error.strerror or error}",
            None,
            "check that the disk has room, that you may write there, "
            "and that no other program, such as Excel, has it open",
        ) from error


@contextlib.contextmanager
def temporary_file(folder: Path) -> Iterator[Path]:
    """Yield an unused path in `folder`, which is removed unless the block renames it."""
    path = folder / f"{TEMPORARY_PREFIX}{os.getpid()}-{next(_serial)}.tmp"
    try:
        path.unlink(missing_ok=True)
        yield path
    finally:
        with contextlib.suppress(OSError):
            path.unlink(missing_ok=True)


def remove_litter(folder: Path) -> None:
    """Remove the temporary files and folders of runs that were killed."""
    with contextlib.suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208
            path, own = folder / name, _TEMPORARY.fullmatch(name)
            if not own or not _has_ended(int(own[1]), path):
                continue
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)


def _has_ended(process: int, path: Path) -> bool:
    if sys.platform == "win32":  # There, `os.kill` would end the process.
        return time.time() - path.lstat().st_mtime > _LONGEST_RUN_SECONDS
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def write_whole(path: Path, new: bytes | Path) -> None:
    """Replace `path` in one step, by bytes or by a finished file, unless it is the same."""
    with explained_writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(new, Path):
            if not (path.is_file() and filecmp.cmp(new, path, shallow=False)):
                new.replace(path)
        elif not holds(path, new):
            with temporary_file(path.parent) as temporary:
                temporary.write_bytes(new)
                temporary.replace(path)


def json_bytes(data: Any, *, indent: int | None = None) -> bytes:
    # Half of a surrogate pair, which a save may hold, is thus written as JSON's own escape.
    text = json.dumps(data, ensure_ascii=False, indent=indent) + "\n"
    return text.encode(errors="backslashreplace")


def read_json(path: Path) -> dict[str, Any]:
    """Return the mapping in one of our own files, or an empty one if it is missing or damaged."""
    try:
        data = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process holds `path`. The system frees it if the holder dies."""
    from filelock import FileLock

    with explained_writing(path):
        held = FileLock(path).acquire()
    with held:
        yield


@contextlib.contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Like `locked`, for a folder of the user's, in which no lock file should be left."""
    name = digest(os.fsencode(folder.resolve()))
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(InputError):  # Nothing else needs a cache that can be written.
            stack.enter_context(locked(cache_folder() / "locks" / name))
        yield
