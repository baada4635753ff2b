"""Which file a name in a script means."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Protocol

from tts_builder.bundling.api import API_FILE, API_MODULE
from tts_builder.diagnostics import InputError, Span, closest, quoted
from tts_builder.source.files import MissingFileError, ProjectFiles
from tts_builder.source.text import decode_text
from tts_builder.storage.names import shown_path

Naming = Literal["require", "#include", "Include"]
# The plug-ins' signs for their own folder of sources, which here is the game's.
_PLUG_IN_ROOT = re.compile(r"(?:[!~]|[A-Za-z]:)?/+")


def file_names(naming: Naming, name: str) -> list[str]:
    """Return the names that the file may have, the usual one first."""
    path = name.replace("\\", "/")
    if naming == "require":
        stems = [path] if "/" in path else [path.replace(".", "/"), path]
        stems = [path, *stems] if path.endswith((".lua", ".ttslua")) else stems
    else:
        path = path.removeprefix("<").removesuffix(">")
        stems = [path[root.end() :] if (root := _PLUG_IN_ROOT.match(path)) else path]
    endings = (".xml",) if naming == "Include" else (".lua", ".ttslua")
    names = (
        stem + ending
        for stem in stems
        for ending in (("",) if stem.lower().endswith(endings) else (*endings, ""))
    )
    return list(dict.fromkeys(names))


class Library(Protocol):
    def find(self, naming: Naming, name: str, span: Span | None, near: list[Path]) -> Path:
        """Return the file, or raise `InputError`. `near` are the files beside which it may lie."""

    def find_file(self, name: str, span: Span | None) -> Path: ...

    def read(self, path: Path, *, is_imported: bool) -> str: ...

    def name_of(self, path: Path) -> str:
        """Return a file's name within the game, which is the same on every machine."""


class ProjectLibrary:
    def __init__(self, files: ProjectFiles) -> None:
        self.files = files
        self._texts: dict[tuple[Path, bool], str] = {}
        self._found: dict[tuple[object, ...], Path] = {}

    def find(self, naming: Naming, name: str, span: Span | None, near: list[Path]) -> Path:
        folders = tuple(dict.fromkeys(path.parent for path in near))
        if (naming, name, folders) not in self._found:
            self._found[naming, name, folders] = self._seek(naming, name, span, folders)
        return self._found[naming, name, folders]

    def _seek(self, naming: Naming, name: str, span: Span | None, near: tuple[Path, ...]) -> Path:
        names, refusal = file_names(naming, name), None
        for folder in (*self.files.folders, *near):
            for file in names:
                try:
                    return self.files.find(file, span, beside=folder)
                except MissingFileError:
                    continue
                except InputError as outside:  # From another folder, `../` may stay inside.
                    refusal = outside if folder == near[0] else refusal
        if (naming, name) == ("require", API_MODULE):
            return API_FILE
        if refusal:
            raise refusal
        remedy = f"put {names[0]} in the game's folder, or beside this file"
        if alike := closest(names[0], list(self._neighbours(names[0], near))):
            remedy = f"did you mean {alike}? Else {remedy}"
        what = "module" if naming == "require" else "file to include named"
        raise MissingFileError(f"there is no {what} {quoted(name)}", span, remedy)

    def _neighbours(self, file: str, near: tuple[Path, ...]) -> Iterator[str]:
        for folder in () if ".." in file else (*self.files.folders, *near):
            names = self.files.names_in(file.rpartition("/")[0], beside=folder)
            yield from (name for name in names if name.endswith((".lua", ".ttslua", ".xml")))

    def find_file(self, name: str, span: Span | None) -> Path:
        return self.files.find(name, span)

    def read(self, path: Path, *, is_imported: bool) -> str:
        if (path, is_imported) not in self._texts:
            text = self._as_imported(path) if is_imported else self.files.read_text(path)
            self._texts[path, is_imported] = text
        return self._texts[path, is_imported]

    def _as_imported(self, path: Path) -> str:
        """A save's script may hold half of a surrogate pair, and `import` wrote that too."""
        data, report = self.files.read(path), self.files.report
        return decode_text(data, shown_path(path), report, "utf-8", errors="surrogatepass")

    def name_of(self, path: Path) -> str:
        inside = (path.relative_to(top) for top in self.files.folders if path.is_relative_to(top))
        return next(inside, Path(path.name)).as_posix()
