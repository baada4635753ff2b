"""The Steam Cloud URLs of a game's assets, kept in a text file beside the game."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import Span
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.storage.names import shown_path

_CLOUD_URL = re.compile(r"https?://[\w.:-]+/ugc/\d+/([0-9A-Fa-f]{40})/?")
_HEADER = """\
# Written by `tts-builder cloud`: each asset that is on Steam Cloud, and its URL there.
# Keep it with the game. Remove a line, or the file, and builds use the local file again.
"""
# As comments, so that version 0.1.0 reads the file too.
_CONTENTS_HEADER = (
    "\n# What each shows. An asset that shows the same has its URL, whatever its bytes.\n"
)
_CONTENT = re.compile(r"# (\S+) shows ([0-9a-f]{20})\s*")


class CloudRecord(NamedTuple):
    """Both are by the file name that an asset had when it was uploaded."""

    urls: dict[str, str]
    contents: dict[str, str]

    def twins(self, names: Iterable[str], content_of: Callable[[str], str]) -> dict[str, str]:
        """For each asset that is not on the Cloud, return the one there that shows the same."""
        hosted = {content: name for name, content in self.contents.items() if name in self.urls}
        wanted = (name for name in names if hosted and name not in self.urls)
        return {name: twin for name in wanted if (twin := hosted.get(content_of(name)))}

    def to_bytes(self) -> bytes:
        names = sorted(self.urls)
        urls = (f"{name} {self.urls[name]}\n" for name in names)
        contents = (
            f"# {name} shows {self.contents[name]}\n" for name in names if name in self.contents
        )
        return "".join((_HEADER, *urls, _CONTENTS_HEADER, *contents)).encode()


def cloud_sha1(url: str) -> str | None:
    """Return the SHA-1 of the file behind a Cloud URL, or None for any other URL."""
    match = _CLOUD_URL.fullmatch(url)
    return match[1].lower() if match else None


def record_path(source: Source) -> Path:
    return source.folder / (
        "cloud-urls.txt" if source.owns_folder else f"{source.id}.cloud-urls.txt"
    )


def read_cloud_record(source: Source, files: ProjectFiles) -> CloudRecord:
    """Faults go to the report of `files`."""
    name = record_path(source).name
    if name not in files.names_in("", beside=source.folder):
        return CloudRecord({}, {})
    path = files.find(name, beside=source.folder)
    urls, contents = {}, {}
    for number, line in enumerate(files.read_text(path).splitlines(), 1):
        words = line.split()
        if shows := _CONTENT.fullmatch(line):
            contents[shows[1]] = shows[2]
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
    return CloudRecord(urls, contents)
