"""The names of files: as messages show them, from their bytes, and from what users typed."""

import hashlib
import re
import unicodedata
from pathlib import Path

DEVICE_NAMES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
ASSET_SUFFIXES = (
    ".jpg",
    ".png",
    ".obj",
    ".pdf",
    ".mp3",
    ".ogg",
    ".wav",
    ".mp4",
    ".webm",
    ".unity3d",
)
ASSET_NAME = re.compile(rf"([0-9a-f]{{20}})(?:{'|'.join(map(re.escape, ASSET_SUFFIXES))})")


def shown_path(path: Path) -> str:
    """Return `path` as messages give it: relative to the current folder where it lies below."""
    try:
        return path.relative_to(Path.cwd()).as_posix()
    except ValueError:
        return str(path)


def sha1_of(data: bytes) -> str:
    """Return the hash that Steam Cloud puts in its URLs."""
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


def digest(data: bytes) -> str:
    return sha1_of(data)[:20]


def safe_file_name(name: str) -> str:
    """Return `name` as one harmless file name on any system."""
    safe = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', "_", unicodedata.normalize("NFC", name))
    safe = safe[:60].strip(" .") or "game"
    return f"_{safe}" if DEVICE_NAMES.fullmatch(safe) else safe


def plain_file_name(name: str) -> str:
    """Return `name` with only letters, digits, _ and -, as print shops want it."""
    plain = re.sub(r"[^\w-]+", "_", name)[:50].lstrip("-") or "_"
    return f"{plain}_" if DEVICE_NAMES.fullmatch(plain) else plain
