"""Getting a save's images and meshes: from disk, from TTS's cache, and if asked from the web."""

import io
import re
import warnings
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from PIL import Image

from tts_builder.diagnostics import InputError
from tts_builder.saves.game_folder import usual_folders
from tts_builder.saves.hosts import working_url
from tts_builder.saves.urls import local_path
from tts_builder.source.obj_reader import read_obj
from tts_builder.source.signatures import list_folder

LARGEST_ASSET_BYTES = 100 * 2**20
MAX_PIXELS = 170_000_000  # A sheet of 10 x 7 cards at 1,200 px across each has 140 million.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP")
_CACHE_FOLDERS = ("Images", "Models")


class FoundAsset(NamedTuple):
    data: bytes
    suffix: str
    size: tuple[int, int] = (0, 0)


class NotFoundError(Exception):
    """Says why."""


def cache_name(url: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", url.replace("{Unique}", ""))


def open_image(data: bytes) -> Image.Image:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        return Image.open(io.BytesIO(data), formats=_FORMATS)


class Finder:
    def __init__(self, save: Path, tts_dir: Path | None, *, may_download: bool) -> None:
        self.save_folder, self.may_download = save.absolute().parent, may_download
        self.cached: dict[str, Path] = {}
        # A save within TTS's folder has the cache two or three levels up.
        for tts in [tts_dir] if tts_dir else [*save.absolute().parents[:3], *usual_folders()]:
            for folder in (base / name for base in (tts / "Mods", tts) for name in _CACHE_FOLDERS):
                for name in list_folder(folder):
                    self.cached.setdefault(name.rpartition(".")[0].lower(), folder / name)

    def find(self, url: str, *, is_mesh: bool) -> FoundAsset:
        """Return the asset, or raise `NotFoundError`. Nothing else than its kind is ever taken."""
        local = local_path(url)
        for path in self._paths(url, local):
            try:
                if path.is_file() and path.stat().st_size <= LARGEST_ASSET_BYTES:
                    return _recognised(path.read_bytes(), is_mesh)
            except (OSError, ValueError):
                continue
        if local:
            raise NotFoundError("the file is not on this machine")
        if not self.may_download:
            raise NotFoundError("it is not in TTS's cache")
        from tts_builder.source.download import DownloadError, download

        try:
            fetched = download(working_url(url), most_bytes=LARGEST_ASSET_BYTES)
        except DownloadError as error:
            raise NotFoundError(error.reason) from None
        return _recognised(fetched.data, is_mesh)

    def _paths(self, url: str, local: Path | None) -> list[Path]:
        names = (cache_name(form).lower() for form in (url, working_url(url)))
        cached = [self.cached[name] for name in names if name in self.cached]
        if not local:
            return cached
        # A mod that was sent to someone often has its files beside it.
        beside = [self.save_folder / folder / local.name for folder in ("", "assets")]
        return [local, Path(unquote(str(local))), *cached, *beside]


def _recognised(data: bytes, is_mesh: bool) -> FoundAsset:
    if is_mesh:
        try:
            read_obj(data, "")
        except InputError:
            raise NotFoundError("it is no OBJ model") from None
        return FoundAsset(data, ".obj")
    try:
        with open_image(data) as image:
            size = image.size
            if size[0] * size[1] > MAX_PIXELS:
                raise NotFoundError("it is too large")
            if image.format in ("PNG", "JPEG", "MPO"):
                image.draft("RGB", (64, 64))
                image.load()  # A cut-off file shows only when it is decoded.
                return FoundAsset(data, ".png" if image.format == "PNG" else ".jpg", size)
            converted = io.BytesIO()
            image.convert("RGBA").save(converted, "PNG")
            return FoundAsset(converted.getvalue(), ".png", size)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise NotFoundError("it is no image, or is damaged") from None
