"""Getting a save's assets: from disk, from TTS's cache, and if asked from the web."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from PIL import Image

from tts_builder.diagnostics import InputError, Report, counted
from tts_builder.saves.game_folder import usual_folders
from tts_builder.saves.hosts import former_urls, working_url
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.urls import local_path
from tts_builder.source.obj_reader import read_obj
from tts_builder.source.signatures import list_folder
from tts_builder.storage.names import digest

LARGEST_ASSET_BYTES = 100 * 2**20
MAX_PIXELS = 170_000_000  # A sheet of 10 x 7 cards at 1,200 px across each has 140 million.
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP")
_CACHE_FOLDERS = ("Images", "Models", "PDF", "Audio", "Assetbundles")
_MOST_PATHS_SHOWN = 12

AssetKind = Literal["image", "model", "PDF", "sound", "asset bundle"]
ASSET_FOLDERS: dict[AssetKind, str] = {
    "image": "images",
    "model": "models",
    "PDF": "pdfs",
    "sound": "sounds",
    "asset bundle": "bundles",
}
# How the files that we cannot decode start. A host that has lost one often sends a web page.
_SIGNATURES: dict[AssetKind, dict[str, bytes]] = {
    # The game plays a film where an image is wanted.
    "image": {".mp4": rb"....ftyp(?!avi|hei|mif)", ".webm": rb"\x1aE\xdf\xa3"},
    "PDF": {".pdf": rb"[^<]{0,1019}%PDF-.*%%EOF"},
    "sound": {".mp3": rb"ID3|\xff[\xe2-\xff]", ".ogg": rb"OggS", ".wav": rb"RIFF....WAVE"},
    "asset bundle": {".unity3d": rb"Unity(FS|Web|Raw)\0"},
}


class FoundAsset(NamedTuple):
    data: bytes
    suffix: str
    size: tuple[int, int] = (0, 0)
    copied_from: Path | None = None  # Unless it came from TTS's cache or the web.


class NotFoundError(Exception):
    """Says why."""


def asset_kind(holder: SaveObject, key: str) -> AssetKind | None:
    """Return what a URL field holds. A tablet's is a web page, and no asset."""
    if key in ("MeshURL", "ColliderURL"):
        return "model"
    if key.startswith("Assetbundle") or (key == "URL" and holder.get("Type") == 1):
        return "asset bundle"
    if key in ("CurrentAudioURL", "Item1"):
        return "sound"
    return "PDF" if key == "PDFUrl" else None if key == "PageURL" else "image"


def file_name(url: str, kind: AssetKind, suffix: str) -> str:
    return f"{ASSET_FOLDERS[kind]}/{digest(url.encode(errors='replace'))[:10]}{suffix}"


def tell_of_copies(paths: Iterable[Path], report: Report) -> None:
    """A save can name any file on this machine, and what is in a game gets published."""
    shown = sorted(set(map(str, paths)))
    message = f"copied {counted(len(shown), 'file')} from elsewhere on this machine into the game:"
    if len(shown) > _MOST_PATHS_SHOWN:
        folders = Counter(Path(path).parent for path in shown)
        shown = [f"{folder} ({counted(count, 'file')})" for folder, count in folders.items()]
    if shown:
        remedy = "make sure that you mean to share them before you publish"
        report.note("\n  ".join([message, *shown]), None, remedy)


def cache_name(url: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", url.replace("{Unique}", ""))


def open_image(data: bytes) -> Image.Image:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        return Image.open(io.BytesIO(data), formats=_FORMATS)


class Finder:
    def __init__(self, save: Path, tts_dir: Path | None, *, may_download: bool) -> None:
        self.save_folder, self.may_download = save.absolute().parent, may_download
        self.tts_dir = tts_dir
        self.cached: dict[str, Path] = {}
        # A save within TTS's folder has the cache two or three levels up.
        for tts in [tts_dir] if tts_dir else [*save.absolute().parents[:3], *usual_folders()]:
            for folder in (base / name for base in (tts / "Mods", tts) for name in _CACHE_FOLDERS):
                for name in list_folder(folder):
                    self.cached.setdefault(name.rpartition(".")[0].lower(), folder / name)

    def find(self, url: str, kind: AssetKind, *, is_wanted: bool = True) -> FoundAsset:
        """Return the asset, or raise `NotFoundError`. Nothing else than its kind is ever taken.

        What is not `is_wanted` is not worth a download.
        """
        local, refusal = local_path(url), None
        for path in self._paths(url, local):
            try:
                if path.is_file() and path.stat().st_size <= LARGEST_ASSET_BYTES:
                    found = _recognised(path.read_bytes(), kind)
                    is_cached = path == self.cached.get(path.stem.lower())
                    return found._replace(copied_from=None if is_cached else path)
            except NotFoundError as error:  # The game caches a host's error page too.
                refusal = error
            except (OSError, ValueError):
                continue
        if refusal and (local or not self.may_download):
            raise refusal
        if local:
            raise NotFoundError("the file is not on this machine")
        if not (self.may_download and is_wanted):
            raise NotFoundError("it is not in TTS's cache")
        from tts_builder.source.download import DownloadError, download

        try:
            fetched = download(working_url(url), most_bytes=LARGEST_ASSET_BYTES)
        except DownloadError as error:
            raise NotFoundError(error.reason) from None
        return _recognised(fetched.data, kind)

    def _paths(self, url: str, local: Path | None) -> list[Path]:
        forms = (url, working_url(url), *former_urls(working_url(url)))
        names = (cache_name(form).lower() for form in forms)
        cached = [self.cached[name] for name in names if name in self.cached]
        if not local:
            return cached
        # A mod that was sent to someone often has its files beside it.
        beside = [self.save_folder / folder / local.name for folder in ("", "assets")]
        return [local, Path(unquote(str(local))), *cached, *beside]


def _recognised(data: bytes, kind: AssetKind) -> FoundAsset:
    for suffix, start in _SIGNATURES.get(kind, {}).items():
        if re.match(start, data, re.DOTALL):
            return FoundAsset(data, suffix)
    if kind not in ("image", "model"):
        raise NotFoundError(f"it is no {kind}, or is damaged")
    if kind == "model":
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
