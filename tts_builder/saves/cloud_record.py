"""The Steam Cloud URLs of a game's assets, kept in a text file beside the game."""

import re
from collections.abc import Mapping
from pathlib import Path

from tts_builder.diagnostics import Span
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.names import shown_path

_CLOUD_URL = re.compile(r"https?://[\w.:-]+/ugc/\d+/([0-9A-Fa-f]{40})/?")
_HEADER = """\
# Written by `tts-builder cloud`: each asset that is on Steam Cloud, and its URL there.
# Keep it with the game. Remove a line, or the file, and builds use the local file again.
"""


def cloud_sha1(url: str) -> str | None:
    """Return the SHA-1 of the file behind a Cloud URL, or None for any other URL."""
    match = _CLOUD_URL.fullmatch(url)
    return match[1].lower() if match else None


def record_path(source: Source) -> Path:
    return source.folder / (
        "cloud-urls.txt" if source.owns_folder else f"{source.id}.cloud-urls.txt"
    )


def read_cloud_urls(source: Source, files: ProjectFiles) -> dict[str, str]:
    """Return the recorded URLs by their assets' file names. Faults go to the report of `files`."""
    name = record_path(source).name
    if name not in files.names_in("", beside=source.folder):
        return {}
    path = files.find(name, beside=source.folder)
    urls = {}
    for number, line in enumerate(files.read_text(path).splitlines(), 1):
        words = line.split()
        if not words or words[0].startswith("#"):
            continue
        if len(words) == 2 and (sha1 := cloud_sha1(words[1])) and Path(words[0]).stem == sha1[:20]:
            urls[words[0]] = words[1]
        else:
            files.report.warning(
                "this line is not an asset's name and its Steam Cloud URL, so it is not used",
                Span(shown_path(path), number, 1, len(line), line),
                "remove it; `tts-builder cloud` records the URL again",
                cause="cloud record",
            )
    return urls


def record_bytes(urls: Mapping[str, str]) -> bytes:
    return (_HEADER + "".join(f"{name} {urls[name]}\n" for name in sorted(urls))).encode()
