"""Asset URLs: where a save holds them, and the form that the game accepts."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tts_builder.storage.names import ASSET_NAME

_LANGUAGE_TAG = re.compile(r"\{([a-z]{2,3}(?:-[a-z0-9]{2,3})?)\}")
_OUR_FILE = re.compile(rf"[/\\]{ASSET_NAME.pattern}$")
_CLOUD_FILE = re.compile(r"/ugc/\d+/([0-9A-Fa-f]{20})[0-9A-Fa-f]{20}/?$")
_URL_KEYS = ("URL", "Url", "Item1")  # The last is that of a track in the music player's list.
_GAME_CODES = {"zh": "zh-cn", "zh-hans": "zh-cn", "zh-hant": "zh-tw", "ar": "arb", "no": "nb"}


def local_url(path: Path) -> str:
    """Return the URL of a file. The game does not decode %20, so the path stays raw.

    Mods made on macOS have four slashes, as the game puts file:/// before the whole path.
    """
    path = path.absolute()
    drive = _proton_drive(path)
    return "file:///" + (f"C:/{path.relative_to(drive).as_posix()}" if drive else path.as_posix())


def _proton_drive(path: Path) -> Path | None:
    """Return the folder that a Windows program under Proton sees as C:, if it holds `path`."""
    return next((above for above in path.parents if above.parts[-2:] == ("pfx", "drive_c")), None)


def local_path(url: str, save: Path | None = None) -> Path | None:
    """Return the file that `url` names, or None if it is not a local one.

    Where the `save` with that URL lies under Proton, C: is found there.
    """
    url = url.removeprefix("{verifycache}").replace("\\", "/")
    if url.lower().startswith("file:"):
        url = "/" + url[len("file:") :].lstrip("/")
    if re.match(r"/?[A-Za-z]:/", url):
        url = url.removeprefix("/")
        drive = _proton_drive(save.absolute()) if save and url[0] in "Cc" else None
        return drive / url[3:] if drive else Path(url)
    return Path(url) if url.startswith("/") and not url.startswith("//") else None


def asset_hash(url: str) -> str | None:
    """Return the hash that names the asset behind `url`: from our file name, or Steam's SHA-1."""
    match = _OUR_FILE.search(url) or _CLOUD_FILE.search(url)
    return match[1].lower() if match else None


def language_code(language: str) -> str:
    """Return the game's code for a language: zh-Hans is zh-cn there."""
    return _GAME_CODES.get(language.lower(), language.lower())


def language_tag(language: str) -> str:
    return f"{{{language_code(language)}}}"


def join_languages(variants: dict[str, str]) -> str:
    """Return one field that shows each player the variant in their language."""
    if len(set(variants.values())) == 1:
        return next(iter(variants.values()))
    return "".join(language_tag(code) + text for code, text in variants.items())


def split_languages(text: str) -> dict[str, str]:
    """Return the variants in a field by the game's code. An untagged field has the code ""."""
    before, *rest = _LANGUAGE_TAG.split(text)
    return {"": text} if before or not rest else dict(zip(rest[::2], rest[1::2], strict=True))


def in_first_language(text: str) -> str:
    return next(iter(split_languages(text).values()))


def url_fields(data: Any) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield each mapping and key that holds an asset's URL, at any depth of `data`."""
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += reversed(value)
        elif isinstance(value, dict):
            for key, entry in value.items():
                if isinstance(entry, str):
                    if entry and key.endswith(_URL_KEYS):
                        yield value, key
                elif isinstance(entry, (dict, list)):
                    pending.append(entry)


def replace_urls(data: Any, change: Callable[[str], str]) -> None:
    """Change every asset URL in `data`, in place. `change` is called once for each."""
    changed = {url: change(url) for url in urls_in(data)}
    for holder, key in list(url_fields(data)):
        variants = split_languages(holder[key])
        holder[key] = join_languages(
            {code: changed.get(url, url) for code, url in variants.items()}
        )


def urls_in(data: Any) -> list[str]:
    """Return each asset URL in `data` once, with language variants taken apart."""
    fields = dict.fromkeys(holder[key] for holder, key in url_fields(data))
    return list(
        dict.fromkeys(url for one in fields for url in split_languages(one).values() if url)
    )
