"""Finding the pictures that a lone table names, without stopping at those that are missing."""

import contextlib
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from tts_builder.diagnostics import (
    Diagnostic,
    InputError,
    LocatedDict,
    LocatedText,
    Report,
    Span,
    quoted,
    span_of,
)
from tts_builder.source.files import MissingFileError, ProjectFiles
from tts_builder.source.locating import is_image
from tts_builder.source.signatures import list_folder
from tts_builder.storage.names import shown_path

_USUAL_FOLDERS = ("art", "artwork", "assets", "icons", "images", "img", "pictures")
_PICTURE_FOLDERS = (
    *_USUAL_FOLDERS,
    *("cards", "gfx", "graphics", "illustrations", "image", "imgs", "media", "pics", "public"),
    *("res", "resources", "sprites", "static", "textures"),
)
_DATA_FOLDERS = ("cards", "csv", "data", "decks", "json", "sheets", "tables")
_DEEPEST = 3
_WHERE_TO_PUT = (
    "put the pictures beside the table or in a folder there called images,"
    " or name their folder with --allow DIR"
)


class ArtFinder:
    """Other tools add a folder or an ending to the name in a cell, so the usual ones are tried."""

    def __init__(self, files: ProjectFiles, report: Report) -> None:
        self.files, self.report, self.folder = files, report, files.folders[0]
        self._granted = list(files.allowed)
        self._by_short_name: dict[str, str] = {}
        self._further: dict[str, dict[str, list[str]]] = {}
        here = files.names_in("")
        for folder in ("", *(name for name in here if name.lower() in _USUAL_FOLDERS)):
            for name in self._images_under(folder, 0):
                for short in _short_names(name):
                    self._by_short_name.setdefault(short, name)

    def called(self, name: str) -> str | None:
        return self._by_short_name.get(name.casefold())

    def named_after(self, rows: list[LocatedDict]) -> list[LocatedText]:
        names = (name if isinstance(name := row.get("name"), str) else "" for row in rows)
        found = zip(map(self.called, names), rows, strict=True)
        return [LocatedText(file or "", row.span, True) for file, row in found]

    def has(self, name: str, column: str) -> bool:
        return bool(self.called(name) or self._deeper(name, column))

    def find(self, cell: object, column: str) -> LocatedText:
        """Return the name of the picture that `cell` means; if there is none, warn and give ""."""
        span = span_of(cell)
        if not isinstance(cell, str) or not cell:
            return LocatedText("", span)
        try:
            if is_image(self.files.find(cell, span).name):
                return LocatedText(cell, span, True)
            problem, remedy = f"{quoted(cell)} is no picture that can be drawn", "save it as PNG"
        except InputError as error:
            if name := self._elsewhere(cell, column):
                return LocatedText(name, span, True)
            problem, remedy = self._why_not_found(cell, error)
        message = f"{problem}, so this card has no art"
        self.report.warning(message, span, remedy, cause="missing art")
        return LocatedText("", span)

    def _elsewhere(self, cell: str, column: str) -> str | None:
        typed, span = cell.replace("\\", "/"), span_of(cell)
        name = (
            self._from_a_root(typed, span)
            or self.called(typed.rpartition("/")[2])
            or self._deeper(typed, column)
        )
        if name and (name.startswith("../") or "/" in typed):
            message = f"took {shown_path(self.files.find(name))} for {quoted(cell)}"
            self.report.add(Diagnostic("note", message, span, cause="art elsewhere"))
        return name

    def _why_not_found(self, cell: str, error: InputError) -> tuple[str, str]:
        """Return the problem and its remedy. What is not there need not be called forbidden."""
        problem, remedy = error.diagnostics[0].message, error.diagnostics[0].help
        if isinstance(error, MissingFileError):
            return problem, remedy if remedy.startswith("did you mean") else _WHERE_TO_PUT
        if not os.path.lexists(self.folder / cell.replace("\\", "/")):
            return f"there is no file {quoted(cell)}", _WHERE_TO_PUT
        return problem, remedy or _WHERE_TO_PUT

    @cached_property
    def _roots(self) -> list[Path]:
        """Rule: the project's root is the current folder, a repository's, or that above data/.

        A stranger's table must not reach one's own photographs. So a root is never the home
        folder, and only its folders for pictures are opened.
        """
        is_data = self.folder.name.lower().lstrip("_") in _DATA_FOLDERS
        home = Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111
        roots = [
            above
            for height, above in enumerate(self.folder.parents[: _DEEPEST + 1])
            if above == Path.cwd().resolve()
            or (above / ".git").exists()
            or (is_data and not height)
            if not home.is_relative_to(above)
        ]
        for root in roots:
            names = (name for name, link in list_folder(root).items() if not link)
            self.files.allowed += [root / n for n in names if n.lower() in _PICTURE_FOLDERS]
        return roots

    def _way_to(self, folder: Path) -> str:
        try:
            return Path(os.path.relpath(folder, self.folder)).as_posix()
        except ValueError:  # On another drive.
            return folder.as_posix()

    def _from_a_root(self, typed: str, span: Span | None) -> str | None:
        bases = (*self._roots, *self._granted, *(folder.parent for folder in self._granted))
        for name in (typed, *(f"{self._way_to(base)}/{typed.lstrip('/')}" for base in bases)):
            with contextlib.suppress(InputError):
                if "://" not in typed and is_image((path := self.files.find(name, span)).name):
                    return self._way_to(path)
        return None

    def _deeper(self, typed: str, column: str) -> str | None:
        """Rule: only one picture in the folders for pictures, however deep, has that name."""
        if column not in self._further:
            own = (*_PICTURE_FOLDERS, column, f"{column}s")
            folders = [name for name in self.files.names_in("") if name.lower() in own]
            folders += [self._way_to(f) for f in self.files.allowed if f != self.folder]
            index = self._further[column] = {}
            for name in (n for folder in folders for n in self._images_under(folder, _DEEPEST)):
                for short in _short_names(name):
                    index.setdefault(short, []).append(self._way_to(self.folder / name))
        found = set(self._further[column].get(typed.rpartition("/")[2].casefold(), ()))
        found = {name for name in found if name.endswith(f"/{typed}")} or found
        return found.pop() if len(found) == 1 else None

    def _images_under(self, folder: str, depth: int) -> Iterator[str]:
        try:
            names = self.files.names_in(folder)
        except InputError:
            return
        for name in names:
            if is_image(name):
                yield name
            elif depth and not PurePosixPath(name).suffix:
                yield from self._images_under(name, depth - 1)


def _short_names(name: str) -> tuple[str, str]:
    path = PurePosixPath(name.casefold())
    return path.name, path.stem
