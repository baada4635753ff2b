"""The one door through which a project's files are read."""

import contextlib
import copy
import os
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, Span, closest, quoted
from tts_builder.source.locating import is_image
from tts_builder.source.signatures import list_folder, signature
from tts_builder.source.text import decode_text
from tts_builder.storage.names import digest, shown_path

ART_FOLDER = "art"
_LARGEST_KEPT_BYTES = 2 * 2**20
LARGEST_FILE_BYTES = 256 * 2**20
_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


class MissingFileError(InputError):
    """A named file is not there. A draft build goes on without it."""


class Lookup(NamedTuple):
    name: str
    named_in: str
    beside: str


@contextlib.contextmanager
def naming_files_of(folders: Sequence[Path], report: Report) -> Iterator[Report]:
    """Give a report for faults found in a save, which knows files only by names within the game.

    They reach `report` under paths that lead to those files from the current folder.
    """

    def placed(span: Span) -> Span:
        paths = (folder / span.file for folder in folders if span.line)
        path = next(filter(os.path.isfile, paths), None)
        return span._replace(file=shown_path(path)) if path else span

    inner = Report()
    try:
        with inner.catching():
            yield inner
    finally:
        for found in inner.diagnostics:
            related = tuple((label, placed(span)) for label, span in found.related)
            report.add(found._replace(span=found.span and placed(found.span), related=related))


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$"))


class ProjectFiles:
    """Finds files by the names that a game gives, and refuses those outside its folders.

    Every file and folder that was looked at is recorded, so that a later build can tell
    whether anything changed. Safe to use from several threads.
    """

    def __init__(self, folders: Iterable[Path], report: Report, allowed: Iterable[Path] = ()):
        self.folders = [folder.resolve() for folder in folders]  # Searched in this order.
        self.allowed = [folder.resolve() for folder in allowed]
        self.report = report
        self.replacements: Mapping[str, str] = {}  # A language's own art, by the original's name.
        self.stats: dict[Path, list[int]] = {}
        self.listings: dict[Path, dict[str, str]] = {}
        self.lookups: dict[Lookup, Path | None] = {}
        self.hidden_names: set[str] = set()  # Those that were sought, folded.
        # The folders of games beside this one that it extends, each with the files that game uses.
        self.borrowed: dict[Path, Callable[[], Container[Path]]] = {}
        self._digests: dict[Path, str] = {}
        self._last_read: tuple[object, bytes] = None, b""
        self._neighbours: dict[str, list[Path]] = {}
        self._subfolders: dict[tuple[Path, str], tuple[Path, dict[str, str]]] = {}

    def replacing(self, replacements: Mapping[str, str]) -> "ProjectFiles":
        """Return a view that finds other files for some names, and shares this one's records."""
        view = copy.copy(self)
        view.replacements = replacements
        return view

    def unread(self) -> "ProjectFiles":
        """Return a door to the same files, with empty records of its own."""
        files = ProjectFiles(self.folders, Report(), self.allowed)
        files.replacements, files.borrowed = self.replacements, self.borrowed
        return files

    def stands_for(self, later: "ProjectFiles") -> bool:
        """Whether all that was read here is as it was, and would be sought in the same way."""
        return (
            (self.folders, self.replacements) == (later.folders, later.replacements)
            and all(signature(path) == status for path, status in list(self.stats.items()))
            and all(later.repeat(lookup) == path for lookup, path in list(self.lookups.items()))
        )

    def find(self, name: str, span: Span | None = None, *, beside: Path | None = None) -> Path:
        """Return the file called `name`, the same on every system.

        It is sought in the project's folders and then beside the file that names it, or,
        given `beside`, in that folder alone. A picture is sought last in their `art`.
        """
        is_replaced, name = name in self.replacements, self.replacements.get(name, name)
        lookup = Lookup(str(name), span.file if span else "", str(beside or ""))
        if found := self.lookups.get(lookup):
            return found
        self.lookups[lookup] = None
        self._note_hidden(name)
        path = self._locate(name, span, beside)
        if not path.is_file():
            raise MissingFileError(f"{quoted(name)} is not a file", span, "name a file")
        if self.borrowed and (is_replaced or not self._is_named_there(path, span)):
            self._refuse_if_not_lent(path, name, span)
        self.lookups[lookup] = self.record(path)
        return path

    def find_nearby(self, name: str, span: Span | None) -> Path:
        """Like `find`, but first beside the file that names it, as suits includes and tables."""
        if span:
            with contextlib.suppress(MissingFileError):
                return self.find(name, span, beside=Path(span.file).resolve().parent)
        return self.find(name, span)

    def find_table(self, name: str, span: Span | None) -> Path:
        """Like `find_nearby`, but a folder will do."""
        try:
            return self.find_nearby(name, span)
        except MissingFileError:
            for base in self._beside(span) + self.folders:
                if (path := self._walk(base, name)) and path.is_dir():
                    return self._confine(path, name, span)
            raise

    def repeat(self, lookup: Lookup) -> Path | None:
        """Return what an earlier build's lookup finds now."""
        span = Span(lookup.named_in) if lookup.named_in else None
        try:
            return self.find(
                lookup.name, span, beside=Path(lookup.beside) if lookup.beside else None
            )
        except InputError:
            return None

    def find_optional(self, name: str) -> Path | None:
        try:
            return self.find(name)
        except MissingFileError:
            return None

    def names_in(self, folder: str, *, beside: Path | None = None) -> list[str]:
        """Return what `folder` holds in any of the project's folders, as names for `find`."""
        names: set[str] = set()
        self._note_hidden(folder)
        for base in [beside] if beside else self.folders:
            if path := self._walk(base, folder):
                names.update(self._listing(self._confine(path, folder, None)))
        prefix = "" if folder in ("", ".") else folder.rstrip("/\\") + "/"
        return [prefix + name for name in sorted(names) if not is_hidden(name)]

    def folder_beside(self, span: Span | None, name: str | None = None) -> str:
        """Return the subfolder with the file of `span`, if `find` might take `name` from there.

        None stands for any picture's name.
        """
        folder = next(iter(self._beside(span)), None)
        if not folder or folder in self.folders:
            return ""
        if name is not None:
            return str(folder) if self._walk(folder, name) else ""
        entries = (entry for entry in self._listing(folder) if not is_hidden(entry))
        may_hold_pictures = any(is_image(entry) or "." not in entry for entry in entries)
        return str(folder) if may_hold_pictures else ""

    def has_beside(self, path: Path, name: str) -> bool:
        self._note_hidden(name)
        return name in self._listing(path.parent)

    def record(self, path: Path) -> Path:
        """Count `path` among the inputs of this build."""
        if path not in self.stats:
            self.stats[path] = signature(path)
        return path

    def read(self, path: Path, span: Span | None = None) -> bytes:
        """Return the bytes of a file that `find` gave."""
        try:
            if self.stats[self.record(path)][0] > LARGEST_FILE_BYTES:
                limit = f"{LARGEST_FILE_BYTES // 2**20} MB"
                raise InputError(f"{shown_path(path)} is larger than {limit}", span, "shrink it")
            # A print asks for each picture three times in a row: its size, its hash, its pixels.
            wanted, (last, data) = (path, signature(path)), self._last_read
            if wanted != last and len(data := path.read_bytes()) <= _LARGEST_KEPT_BYTES:
                self._last_read = wanted, data
            return data
        except OSError as error:
            raise InputError(
                f"cannot read {shown_path(path)}: {error.strerror}",
                span,
                "if another program, such as Excel, has it open, close it there",
            ) from error

    def read_text(self, path: Path, span: Span | None = None) -> str:
        return decode_text(self.read(path, span), shown_path(path), self.report)

    def digest_of(self, path: Path) -> str:
        """Return the digest of a file's bytes, which are hashed only once."""
        if path not in self._digests:
            self._digests[path] = digest(self.read(path))
        return self._digests[path]

    def _locate(self, name: str, span: Span | None, beside: Path | None) -> Path:
        if _URL.match(name):
            raise MissingFileError(
                f"{quoted(name)} is a URL, and a build fetches nothing",
                span,
                "save the file in the game's folder and give its name",
                cause="URL",
            )
        bases = [beside] if beside else self.folders + self._beside(span)
        for base in bases:
            if path := self._plain_entry(base, name):
                return path
            if path := self._walk(base, name):
                inside = self._confine(path, name, span)
                if path.name != name.replace("\\", "/").rpartition("/")[2]:
                    self._warn_of_case(name, path, span)
                return inside
        for base in () if beside else self.folders:
            if is_image(name) and (path := self._plain_entry(base, f"{ART_FOLDER}/{name}")):
                return path
        wanted = Path(os.path.normpath(bases[0] / name.replace("\\", "/").replace("\0", "")))
        self._confine(wanted, name, span)
        raise MissingFileError(
            f"there is no file {quoted(name)}", span, self._remedy(name), cause="missing file"
        )

    def _note_hidden(self, name: str) -> None:
        self.hidden_names.update(map(folded, filter(is_hidden, name.replace("\\", "/").split("/"))))

    def _is_named_there(self, path: Path, span: Span | None) -> bool:
        """Whether a file of an extended game spells out this file, or its folder."""
        there = Path(span.file).resolve() if span else Path()
        if not span or not any(map(there.is_relative_to, self.borrowed)):
            return False
        start = max(span.column - 1, 0)
        written = span.source_line[start : start + span.length if span.length else None]
        last = re.split(r"[/\\]", written.strip("\"' /\\"))[-1]
        is_module = path.suffix in (".lua", ".ttslua", ".xml") and path.stem in written
        return "{{" not in written and (is_module or last in (path.name, path.parent.name))

    def _refuse_if_not_lent(self, path: Path, name: str, span: Span | None) -> None:
        own = [folder for folder in self.folders if folder not in self.borrowed]
        lenders = [used for folder, used in self.borrowed.items() if path.is_relative_to(folder)]
        is_own = any(map(path.is_relative_to, (*own, *self.allowed)))
        if lenders and not is_own and not any(path in used() for used in lenders):
            raise InputError(
                f"{quoted(name)} lies outside the game's folder, "
                "and the game that this one extends does not use it",
                span,
                f'copy it into the game\'s folder, or pass --allow "{path.parent}"',
                cause="outside",
            )

    def _beside(self, span: Span | None) -> list[Path]:
        if span and span.file not in self._neighbours:
            folder = Path(span.file).resolve().parent
            self._neighbours[span.file] = [folder] if self.is_inside(folder) else []
        return self._neighbours[span.file] if span else []

    def _plain_entry(self, base: Path, name: str) -> Path | None:
        """Return a file that is named exactly and is no link. Its folder is checked only once."""
        cut = max(name.rfind("/"), name.rfind("\\")) + 1
        folder, file = name[:cut], name[cut:]
        if (known := self._subfolders.get((base, folder))) is None:
            known = base, {}
            is_relative = not Path(folder.replace("\\", "/")).anchor
            if is_relative and (path := self._walk(base, folder)):
                real = Path(os.path.realpath(path))
                known = real, self._listing(path) if self.is_inside(real) else {}
            self._subfolders[base, folder] = known
        return known[0] / file if known[1].get(file) == "" else None

    def _walk(self, base: Path, name: str) -> Path | None:
        """Follow `name` through folder listings, so that letter case counts alike everywhere."""
        relative = Path(name.replace("\\", "/"))
        if relative.is_absolute():
            # Not listed step by step: the folders above it are none of the project's business.
            absolute = Path(os.path.normpath(relative))
            return absolute if self.is_inside(absolute) and absolute.exists() else None
        path = base
        for part in relative.parts:
            names = {} if part == ".." else self._listing(path)
            if part == "..":
                path = path.parent
            elif part in names:
                path = path / part
            elif alike := [other for other in names if folded(other) == folded(part)]:
                path = path / min(alike)
            else:
                return None
        return path

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self.listings:
            self.listings[folder] = list_folder(folder)
        return self.listings[folder]

    def is_inside(self, path: Path) -> bool:
        return any(path.is_relative_to(folder) for folder in (*self.folders, *self.allowed))

    def _confine(self, path: Path, name: str, span: Span | None) -> Path:
        real = Path(os.path.realpath(path))
        if not self.is_inside(real):
            raise InputError(
                f"{quoted(name)} lies outside the game's folder",
                span,
                f'copy it into the game\'s folder, or pass --allow "{real.parent}"',
                cause="outside",
            )
        return real

    def _warn_of_case(self, name: str, path: Path, span: Span | None) -> None:
        self.report.warning(
            f"took {quoted(path.name)} for {quoted(name)}",
            span,
            "write the name with the letter case that the file has",
            cause="letter case",
        )

    def _remedy(self, name: str) -> str:
        folder = name.replace("\\", "/").rpartition("/")[0]
        try:
            neighbours = self.names_in(folder)
        except InputError:
            neighbours = []
        # Comparing is slow, and a missing folder of art would do it for every card.
        if len(neighbours) <= 500 and (match := closest(name, neighbours)):
            return f"did you mean {quoted(match)}?"
        return "put it in the game's folder, or correct the name"
