"""Finding a save's images and meshes on this machine. The network is never used."""

import io
import re
import struct
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from tts_builder.saves.urls import asset_hash, local_path
from tts_builder.storage.atomic import read_json
from tts_builder.storage.ledger import is_asset

ReadAsset = Callable[[str], bytes | None]

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".obj")
_LARGEST_FILE = 256 * 2**20
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@dataclass(frozen=True, slots=True)
class LocalAssets:
    """Reads local URLs, and for any URL the file of the same name in `folder`.

    For a build's folder it reads only what was built: a stranger's game can hold any URL.
    """

    folder: Path | None = None

    def __call__(self, url: str) -> bytes | None:
        manifest = read_json(self.folder.parent / "manifest.json") if self.folder else {}
        is_built = manifest.get("generator") == "tts-builder"
        if is_built and isinstance(hosted := manifest.get("hosted"), dict):
            url = str(hosted.get(asset_hash(url), url))
        for path in self._candidates(url):
            try:
                is_usable = path.suffix.lower() in _SUFFIXES and path.is_file()
                if (
                    is_usable
                    and path.stat().st_size <= _LARGEST_FILE
                    and (not is_built or is_asset(path))
                ):
                    return path.read_bytes()
            except (OSError, ValueError):
                continue
        return None

    def _candidates(self, url: str) -> Iterator[Path]:
        if path := local_path(url, self.folder):
            yield path
        name = unquote(re.split(r"[/\\]", url)[-1])
        if self.folder and Path(name).name == name and ":" not in name:
            yield self.folder / name
        if self.folder and (digest := asset_hash(url)):  # A Steam Cloud URL has no file name.
            yield from (self.folder / f"{digest}{suffix}" for suffix in _SUFFIXES)


def image_aspect(data: bytes | None) -> float | None:
    """Return width / height. A PNG's header is enough, which is all that a draft has."""
    if not data:
        return None
    if data.startswith(_PNG_START) and len(data) >= len(_PNG_START) + 8:
        width, height = struct.unpack_from(">II", data, len(_PNG_START))
        return float(width / height) if width and height else None
    from PIL import Image

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(io.BytesIO(data), formats=("JPEG", "WEBP", "BMP")) as image:
                return image.width / image.height
    except (OSError, ValueError, ZeroDivisionError, Image.DecompressionBombError):
        return None
