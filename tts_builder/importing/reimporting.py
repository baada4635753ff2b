"""`import` into a game that was imported before: TTS's changes go in, and the user's edits stay."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tts_builder.building.assemble import assemble
from tts_builder.building.entry import load_for_build
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import default_folder
from tts_builder.diagnostics import InputError, Report, Span, listed, quoted
from tts_builder.errata.updating import as_stamped
from tts_builder.importing.finding import Finder
from tts_builder.importing.importer import Home, read_mod, take_apart
from tts_builder.importing.merging import merge_text
from tts_builder.importing.rebasing import BUILT_URL, Rebaser
from tts_builder.importing.record import RECORD_FILE, ImportRecord, as_data, is_same_text, text_in
from tts_builder.loading.project import Project
from tts_builder.save_writer.assets import Blob
from tts_builder.saves.cloud_record import cloud_sha1, read_cloud_record
from tts_builder.saves.game_folder import usual_folders
from tts_builder.saves.hosts import renewed, working_url
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.stamp import find_stamp, text_hash
from tts_builder.saves.urls import asset_hash, urls_in
from tts_builder.source.locating import find_source
from tts_builder.source.signatures import list_folder
from tts_builder.storage.ledger import Ledger
from tts_builder.storage.names import digest, shown_path
from tts_builder.work import Progress

THEIRS_SUFFIX = ".from-tts"
_LEAST_SHARE = 0.2
_SOURCE_SUFFIXES = (".yaml", ".yml", ".json", ".lua", ".ttslua", ".xml", ".csv")


@dataclass
class Updated:
    changed: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def import_again(
    path: Path,
    out: Path,
    last: ImportRecord,
    options: BuildOptions,
    finder: Finder,
    report: Report,
    progress: Progress,
) -> Updated:
    new, loading = read_mod(path), Report()
    was_made_by_hand = not find_stamp(last.save, RECORD_FILE)
    if was_made_by_hand:
        options = as_stamped(options, find_stamp(new, str(path)))
    project = load_for_build(find_source(out), options, loading)
    built = assemble(project, options).with_urls(
        lambda asset: BUILT_URL + (digest(asset.data) if isinstance(asset, Blob) else "")
    )
    loading.stop_if_errors()
    if not renewed(json.dumps([built, last.save]))[1]:  # An older save must not undo `mend`.
        new = json.loads(renewed(json.dumps(new))[0])
    rebaser = Rebaser(new, built, last.save, _built_urls(project, last.save, finder.tts_dir))
    if rebaser.share_known < _LEAST_SHARE:
        message = f"this is another mod than the one in {out}: they share hardly an object"
        raise InputError(message, Span(str(path)), "import it into a new folder")
    save = rebaser.result()
    if was_made_by_hand:
        _keep_own_global(save, new, last.save, project, path, report)
    _tell_of_passed_over(rebaser.passed_over, report)
    keys = [f"{name}/{e.id}" for name, own in project.definition.entries.items() for e in own]
    home = Home(out, last, set(_files_in(out)), keys)
    with TemporaryDirectory() as staging:
        record = take_apart(
            save, project.original.name, home, Path(staging), finder, report, progress
        )
        updated = _Updater(home, record, Path(staging), report).update()
    _load_again(out, options, report)
    return updated


def _built_urls(project: Project, last: SaveObject, tts_dir: Path | None) -> Callable[[str], bool]:
    """A build names a file by its hash, which Steam Cloud keeps in its URL."""
    build = default_folder(project.source.id)
    installed = (tts / "tts-builder" for tts in ([tts_dir] if tts_dir else usual_folders()))
    names = [*read_cloud_record(project.source, project.files).urls]
    for folder in (build, project.source.folder / build, *installed):
        names += list_folder(folder / "assets")
    hashes, originals = {Path(name).stem for name in names}, {*map(working_url, urls_in(last))}
    # In a mod that was itself built by this tool, such a name alone tells nothing.
    is_name_telling = not any(asset_hash(url) and not cloud_sha1(url) for url in urls_in(last))

    def is_built(url: str) -> bool:
        own = None if working_url(url) in originals else asset_hash(url)
        return own in hashes or bool(own and is_name_telling and not cloud_sha1(url))

    return is_built


def _keep_own_global(
    save: SaveObject,
    new: SaveObject,
    last: SaveObject,
    project: Project,
    path: Path,
    report: Report,
) -> None:
    """Where the game file makes the Global script, what comes back is not the mod's own."""
    setup, stamp = project.original.setup, find_stamp(new, str(path))
    if not (stamp and (stamp["setup"] or (setup and setup.script))):
        return
    for key in ("LuaScript", "XmlUI", "LuaScriptState"):
        text = str(new.get(key) or "")
        if key != "LuaScriptState" and text and text_hash(text) not in stamp["written"]:
            part = "script" if key == "LuaScript" else "UI"
            message = f"Global's {part} was edited in TTS, but is not imported: a build writes it"
            report.warning(message, Span(str(path)), "make that change in the game's own files")
        if key in last:
            save[key] = last[key]
        else:
            save.pop(key, None)


def _tell_of_passed_over(things: list[SaveObject], report: Report) -> None:
    if things:
        names = dict.fromkeys(quoted(one.get("Nickname") or one.get("Name")) for one in things)
        report.warning(
            f"what was moved, copied or changed in TTS is not imported for {listed(names)}:"
            " the game's own files make such objects",
            None,
            "make those changes in the game file",
        )


def _files_in(folder: Path) -> Iterator[str]:
    for above, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "build" and not name.startswith(".")]
        yield from (Path(above, name).relative_to(folder).as_posix() for name in names)


def _load_again(out: Path, options: BuildOptions, report: Report) -> None:
    """Two sets of changes that do not overlap may still disagree."""
    loading = Report()
    with loading.catching():
        assemble(load_for_build(find_source(out), options, loading), options)
    if loading.errors:
        report.note("the changes are imported, but with your edits they give these errors")
        report.add(*loading.errors)


class _Updater:
    def __init__(self, home: Home, new: ImportRecord, staging: Path, report: Report) -> None:
        self.home, self.last, self.new = home, home.last, new
        self.staging, self.report = staging, report
        self.writes: dict[str, bytes] = {}
        self.result = Updated()

    def update(self) -> Updated:
        folder = self.home.folder
        for name, text in self.new.texts.items():
            self._take_text(name, text)
        for name, own in self.new.digests.items():
            self._take_asset(name, own)
        self._drop([*self.last.texts, *self.last.digests])
        paths = {folder / name: data for name, data in self.writes.items()}
        gone = [folder / name for name in self.result.removed]
        ledger = Ledger(folder, None, {*paths, *gone, folder / RECORD_FILE}.__contains__)
        # The record comes last: if this is cut short, the same command finishes it.
        ledger.write(paths)
        ledger.remove(gone)
        ledger.write({folder / RECORD_FILE: self.new.as_bytes()})
        return self.result

    def _write(self, name: str, data: bytes) -> None:
        self.writes[name] = data
        is_there = (self.home.folder / name).exists()
        (self.result.changed if is_there else self.result.added).append(name)

    def _take_text(self, name: str, theirs: str) -> None:
        base = self.last.texts.get(name)
        if base == theirs or is_same_text(mine := text_in(self.home.folder / name), theirs):
            return
        if is_same_text(mine, base):
            self._write(name, as_data(theirs))
        elif mine is None or base is None:
            self._clash(name, as_data(theirs))
        else:
            merged = merge_text(name, base, mine, theirs)
            if merged.text != mine:
                self._write(name, as_data(merged.text))
            if not merged.is_clean:
                self._clash(name, as_data(theirs))

    def _take_asset(self, name: str, theirs: str) -> None:
        base, mine = self.last.digests.get(name), self._digest(name)
        if theirs not in (base, mine):
            (self._write if mine == base else self._clash)(name, (self.staging / name).read_bytes())

    def _digest(self, name: str) -> str | None:
        path = self.home.folder / name
        return digest(path.read_bytes()) if path.is_file() else None

    def _clash(self, name: str, theirs: bytes) -> None:
        aside = name + THEIRS_SUFFIX
        while self._digest(aside) not in (None, digest(theirs)):
            aside += "~"
        self.writes[aside] = theirs
        self.report.warning(
            "this file was changed both here and in TTS; where the two clash, yours stands",
            Span(shown_path((self.home.folder / name).absolute())),
            f"take what you want from {aside}, and delete that",
        )

    def _is_edited(self, name: str) -> bool:
        if name in self.last.digests:
            return self._digest(name) != self.last.digests[name]
        data = (self.home.folder / name).read_bytes()
        return not is_same_text(data.decode(errors="replace"), self.last.texts.get(name))

    def _drop(self, names: list[str]) -> None:
        """Remove the files of what is gone from the table, unless the user edited or uses them."""
        kept = {*self.new.texts, *self.new.digests}
        gone = [name for name in names if name not in kept and (self.home.folder / name).is_file()]
        own = self._users_own_lines() if gone else ""
        for name in gone:
            is_module = name.startswith("scripts/") and Path(name).stem in own
            if self._is_edited(name):
                span = Span(shown_path((self.home.folder / name).absolute()))
                message = "the save no longer has what this file is for, but you edited it"
                self.report.warning(message, span, "delete it, once you have what you need of it")
            elif not (is_module or name in own):
                self.result.removed.append(name)

    def _users_own_lines(self) -> str:
        lines: set[str] = set()
        for name in self.home.files:
            if name.endswith(_SOURCE_SUFFIXES) and (self.home.folder / name).is_file():
                text = (self.home.folder / name).read_bytes().decode(errors="replace")
                lines |= set(text.splitlines()) - set(self.last.texts.get(name, "").splitlines())
        return "\n".join(lines)
