"""Results that are slow to make, kept in the user's cache."""

import contextlib
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from tts_builder.diagnostics import InputError
from tts_builder.resources import cache_folder
from tts_builder.storage.atomic import remove_litter, write_whole

MAX_CACHE_BYTES = 512 * 2**20  # Of each kind.
_CHECK_BYTES = 32


def cached(kind: str, inputs: bytes, make: Callable[[], bytes]) -> bytes:
    """Return what `make` gave for these inputs before, or else call it."""
    entry = cache_folder() / kind / hashlib.sha256(inputs).hexdigest()[:32]
    if (result := _read(entry)) is None:
        _write(entry, result := make())
    return result


def _read(entry: Path) -> bytes | None:
    try:
        data = entry.read_bytes()
    except OSError:
        return None
    check, result = data[:_CHECK_BYTES], data[_CHECK_BYTES:]
    return result if hashlib.sha256(result).digest() == check else None


def _write(entry: Path, result: bytes) -> None:
    # A cache that cannot be written only makes the next build slower.
    with contextlib.suppress(OSError, InputError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        _trim_once(entry.parent)
        write_whole(entry, hashlib.sha256(result).digest() + result)


@cache
def _trim_once(folder: Path) -> None:
    """Remove the oldest entries beyond the limit."""
    remove_litter(folder)
    total = 0
    entries = [(entry.stat(), entry) for entry in folder.iterdir()]
    for status, entry in sorted(entries, key=lambda pair: -pair[0].st_mtime):
        total += status.st_size
        if total > MAX_CACHE_BYTES:
            entry.unlink(missing_ok=True)
