"""A file for each different script, UI and module of a save. A file keeps the name that it had."""

import itertools
import posixpath
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tts_builder.bundling.api import ANSWERS_LINE, ANSWERS_MODULE, API_MODULE
from tts_builder.bundling.bundler import link_key
from tts_builder.bundling.library import Naming, file_names
from tts_builder.diagnostics import Report, listed
from tts_builder.importing.catalogue import file_stem
from tts_builder.importing.record import FILES_KEY, ImportRecord, as_data, is_same_text, text_in
from tts_builder.importing.unbundling import (
    SCRIPT_FOLDER,
    Dismantled,
    ScriptPart,
    dismantle,
    names_in,
)
from tts_builder.saves.imported_mod import SCRIPT_SUFFIXES, ScriptFile
from tts_builder.saves.reading import SaveObject, itself_and_within
from tts_builder.storage.names import digest


class _Wish(NamedTuple):
    usual_file: str
    text: str
    earlier_files: list[str]


class _Script(NamedTuple):
    key: str
    text: str
    is_global: bool


class ScriptShelf:
    def __init__(self, last: ImportRecord, folder: Path, present: Collection[str]) -> None:
        """`present` are the files that are in `folder`, the game's, from before."""
        self.last, self.folder, self.present = last, folder, present
        self.texts: dict[str, str] = {}  # To be written, by file.
        self.modules: dict[str, list[str]] = {}
        self.echoes = {file: list(hashes) for file, hashes in last.echoes.items()}
        self._known: dict[str, str] = {}  # Every file of the game, by its name in any case.

    def store(self, save: SaveObject, report: Report) -> dict[tuple[int, str], ScriptFile]:
        """Return what stands for each script, by its object's `id` and its key."""
        owners: dict[_Script, list[SaveObject]] = {}
        for thing in itself_and_within(save):
            for key in SCRIPT_SUFFIXES:
                if isinstance(text := thing.get(key), str) and text.strip():
                    owners.setdefault(_Script(key, text, thing is save), []).append(thing)
        apart = {script: dismantle(script.key, script.text) for script in owners}
        for pieces in apart.values():
            self._leave_out_api(pieces)
            pieces.parts = {n: self._as_written(n, part) for n, part in pieces.parts.items()}
        files = self._allot(self._wishes(owners, apart))
        self._known = {name.casefold(): name for name in (*self.present, *self.texts)}
        stored = {}
        for script, pieces in apart.items():
            for part in pieces.parts.values():
                versions = self.modules.setdefault(part.usual_file, [])
                if files[part] not in versions:
                    versions.append(files[part])
            links = dict(self._links(script.key, files[script], pieces, files))
            for thing in owners[script]:
                stored[id(thing), script.key] = pieces.script(script.key, files[script], links)
                thing.setdefault(FILES_KEY, {})[script.key] = files[script]
        self._tell([files[s] for s, pieces in apart.items() if pieces.is_still_bundled], report)
        return stored

    def _leave_out_api(self, pieces: Dismantled) -> None:
        """What a build of this game put in for `require("tts_builder")`, the next does too."""
        for name in (API_MODULE, ANSWERS_MODULE) if self.last.texts else ():
            part = pieces.parts.get(("require", name))
            if part and not self._earlier_files(("require", name), part):
                del pieces.parts["require", name]
                if name == ANSWERS_MODULE:
                    pieces.text = pieces.text.removeprefix(ANSWERS_LINE).removeprefix("\n")

    def _earlier_files(self, named: tuple[Naming, str], part: ScriptPart) -> list[str]:
        own = (file for file in (*file_names(*named), part.usual_file) if file in self.present)
        added = [file for file in own if file not in self.last.texts]
        return [*added[:1], *self.last.modules.get(part.usual_file, ())]

    def _as_written(self, named: tuple[Naming, str], part: ScriptPart) -> ScriptPart:
        """A module that a build took from the user's edited file is that file, and no new one."""
        own = digest(as_data(part.text))
        for file in self._earlier_files(named, part):
            if (written := self.last.texts.get(file)) is None or written == part.text:
                continue
            if own in self.echoes.get(file, ()):
                return part._replace(text=written)
            if is_same_text(text_in(self.folder / file), part.text):
                self.echoes.setdefault(file, []).append(own)
                return part._replace(text=written)
        return part

    def _wishes(
        self, owners: Mapping[_Script, list[SaveObject]], apart: Mapping[_Script, Dismantled]
    ) -> dict[Hashable, _Wish]:
        """Global comes first, and then modules, whose names must lead to them."""
        roots: dict[_Script, _Wish] = {}
        for script, things in owners.items():
            stem = "global" if script.is_global else file_stem(things[0])
            earlier = (thing.get(FILES_KEY, {}).get(script.key) for thing in things)
            usual = f"{SCRIPT_FOLDER}/{stem}{SCRIPT_SUFFIXES[script.key]}"
            roots[script] = _Wish(usual, apart[script].text, list(filter(None, earlier)))
        wishes: dict[Hashable, _Wish] = {s: wish for s, wish in roots.items() if s.is_global}
        named = {part: n for pieces in apart.values() for n, part in pieces.parts.items()}
        uses = Counter(part for pieces in apart.values() for part in pieces.parts.values())
        for part, _ in uses.most_common():
            wishes[part] = _Wish(*part, self._earlier_files(named[part], part))
        wishes.update(roots.items())
        return wishes

    def _allot(self, wishes: Mapping[Hashable, _Wish]) -> dict[Hashable, str]:
        """Give each its earlier file: first to what is unchanged, then to what has changed."""
        files: dict[Hashable, str] = {}
        for must_be_same in (True, False):
            for wanting, wish in wishes.items():
                for file in () if wanting in files else wish.earlier_files:
                    is_same = self.last.texts.get(file) == wish.text
                    if file not in self.texts and (is_same or not must_be_same):
                        files[wanting], self.texts[file] = file, wish.text
                        break
        taken = {file.casefold() for file in (*self.texts, *self.last.texts, *self.present)}
        for wanting, wish in wishes.items():
            if wanting not in files:
                file = next(f for f in _numbered(wish.usual_file) if f.casefold() not in taken)
                files[wanting], self.texts[file] = file, wish.text
                taken.add(file.casefold())
        for file in self.texts.keys() - self.last.texts.keys():  # The user's own stay theirs.
            if file in self.present and is_same_text(text_in(self.folder / file), self.texts[file]):
                del self.texts[file]
        return files

    def _links(
        self, key: str, root: str, pieces: Dismantled, files: Mapping[Hashable, str]
    ) -> Iterator[tuple[str, str]]:
        """Yield each name that a build's search would not lead to its file, with that file."""
        parts = ((files[part], part.text) for part in pieces.parts.values())
        for file, text in ((root, pieces.text), *parts):
            for named in names_in(key, text):
                sought = (
                    posixpath.normpath(posixpath.join(folder, name))
                    for folder in ("", posixpath.dirname(file), posixpath.dirname(root))
                    for name in file_names(*named)
                )
                found = next((name for name in sought if name.casefold() in self._known), None)
                if named in pieces.parts and found != files[pieces.parts[named]]:
                    yield link_key(*named), files[pieces.parts[named]]

    def _tell(self, still_bundled: list[str], report: Report) -> None:
        several = (
            listed(sorted(files))
            for usual, files in self.modules.items()
            if len(files) > max(len(self.last.modules.get(usual, ())), 1)
        )
        if lines := list(several):
            message = "objects hold different versions of a module, and each keeps its own:"
            remedy = 'to use one for all, remove the others from "$modules" in the objects\' files'
            report.note("\n  ".join([message, *lines]), None, remedy)
        if new := [file for file in still_bundled if file not in self.last.texts]:
            report.note(
                f"{listed(new)} stayed bundled: the parts would not give the same script again"
            )


def _numbered(file: str) -> Iterator[str]:
    stem, _, ending = file.rpartition(".")
    yield file
    yield from (f"{stem}_{number}.{ending}" for number in itertools.count(2))
