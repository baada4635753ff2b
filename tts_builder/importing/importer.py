"""`import`: from a save to the files of a game. A new game's folder appears whole or not at all."""

import copy
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from tts_builder.bundling.api import editor_files
from tts_builder.diagnostics import InputError, Report, Span, counted
from tts_builder.importing.catalogue import catalogue
from tts_builder.importing.finding import Finder, asset_kind, tell_of_copies
from tts_builder.importing.game_text import game_text
from tts_builder.importing.gathering import Gatherer
from tts_builder.importing.record import FILES_KEY, RECORD_FILE, ImportRecord, as_data
from tts_builder.importing.script_files import ScriptShelf
from tts_builder.importing.table_files import BASE_FILE, name_object_files, table_texts
from tts_builder.saves.hosts import host_problem, working_url
from tts_builder.saves.imported_mod import (
    FILE_KEY,
    FORMAT_KEY,
    ITEM_KEY,
    file_fields,
    language_fields,
    with_files,
)
from tts_builder.saves.reading import SaveObject, itself_and_within, walk
from tts_builder.saves.soundness import read_sound_save
from tts_builder.saves.urls import local_path, url_fields, urls_in
from tts_builder.source.locating import GAME_FILE
from tts_builder.storage.ledger import new_folder
from tts_builder.storage.names import digest
from tts_builder.work import Progress

MISSING_FILE = "missing.txt"


class Imported(NamedTuple):
    components: int
    pieces: int
    scripts: int


class Home(NamedTuple):
    """The game that a save is imported into, and what it has from before."""

    folder: Path
    last: ImportRecord
    files: Collection[str] = ()
    item_keys: Collection[str] = ()


def read_mod(path: Path) -> SaveObject:
    save = read_sound_save(path)
    if FORMAT_KEY in save or any(file_fields(save)) or any(language_fields(save)):
        message = "this is the save beneath an imported game"
        raise InputError(message, Span(str(path)), "build that game, or import the mod's own save")
    return save


def import_save(
    path: Path, out: Path, finder: Finder, report: Report, progress: Progress
) -> Imported:
    if (out / BASE_FILE).is_file():
        message = f"{out} is there already, and has no {RECORD_FILE} to tell your edits by"
        raise InputError(message, None, "import into a new folder, and compare the two")
    with new_folder(out) as folder:
        save = read_mod(path)
        for thing in itself_and_within(save):
            for mark in (ITEM_KEY, FILES_KEY):
                thing.pop(mark, None)
        if ailing := sum(1 for url in urls_in(save) if host_problem(url)):
            message = f"this mod has {counted(ailing, 'URL')} on hosts that have moved or fail"
            report.note(message, None, "run `tts-builder mend` in the new folder")
        home = Home(out, ImportRecord())
        record = take_apart(save, path.stem, home, folder, finder, report, progress)
        texts = {name: as_data(text) for name, text in record.texts.items()}
        for name, data in {**texts, **editor_files(), RECORD_FILE: record.as_bytes()}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    pieces = sum(ITEM_KEY in thing for thing, _ in walk(record.save))
    scripts = sum(name.startswith("scripts/") for name in record.texts)
    return Imported(len(record.components), pieces, scripts)


def take_apart(
    save: SaveObject,
    name: str,
    home: Home,
    staging: Path,
    finder: Finder,
    report: Report,
    progress: Progress,
) -> ImportRecord:
    """Return the game's text files in a record, and put its new images and models in `staging`."""
    last, gatherer = home.last, Gatherer(staging, home.last)
    gatherer.fetch(save, finder, progress)
    components = catalogue(save, gatherer, last.components, home.item_keys)
    game = game_text(save, name, components, gatherer).encode(errors="replace").decode()
    gatherer.still_whole |= _sheets_of_no_item(save)
    gatherer.cut_cells(progress)
    shelf = ScriptShelf(last, home.folder, home.files)
    scripts = shelf.store(save, report)
    object_files = name_object_files(save, [*last.texts, *home.files])
    record = ImportRecord(
        save=copy.deepcopy(save),
        assets={url: list(kept) for url, kept in gatherer.kept.items()},
        cells=[[*cut, file] for cut, file in gatherer.cells.items()],
        components={one.name: one.as_recorded() for one in components},
        modules=shelf.modules,
        echoes=shelf.echoes,
        moved=last.moved,
    )
    used = _refer_to_files(save, gatherer)
    gatherer.drop_unused(used)
    for file in sorted({*used, *gatherer.cells.values()}):
        is_new = (staging / file).is_file()
        record.digests[file] = (
            digest((staging / file).read_bytes()) if is_new else last.digests[file]
        )
    for thing in itself_and_within(save):
        for key in thing.pop(FILES_KEY, {}):
            if script := scripts.get((id(thing), key)):
                thing[key] = script.as_json()
    record.texts = {GAME_FILE: game, **table_texts(save, object_files), **shelf.texts}
    tell_of_copies(gatherer.copied, report)
    if gatherer.missing:
        lines = [f"{url}: {reason}" for url, reason in gatherer.missing.items()]
        record.texts[MISSING_FILE] = "\n".join([*lines, ""]).encode(errors="replace").decode()
        if record.texts[MISSING_FILE] != last.texts.get(MISSING_FILE):
            may_be_had = not finder.may_download and not all(map(local_path, gatherer.missing))
            _tell_of_missing(lines, may_be_had, report)
    return record


def _sheets_of_no_item(save: SaveObject) -> set[str]:
    """Return the sheets of what is no item and holds none, such as a deck that lists only ids."""
    others = (t for t, _ in walk(save) if ITEM_KEY not in t and not t.get("ContainedObjects"))
    return set(urls_in([thing.get("CustomDeck") for thing in others]))


def _refer_to_files(save: SaveObject, gatherer: Gatherer) -> set[str]:
    """Put files in place of the URLs that no item's picture replaces. Return those gathered."""
    used, moved = set(), gatherer.last.moved
    for holder, key in list(url_fields(save)):
        if name := gatherer.whole_file(holder[key], key):
            holder[key] = {FILE_KEY: name}
            used.add(name)
        elif moved and asset_kind(holder, key):
            holder[key] = with_files(holder[key], lambda url: moved.get(working_url(url)))
    return used


def _tell_of_missing(lines: list[str], may_be_had: bool, report: Report) -> None:
    remedy = f"{MISSING_FILE} lists them all"
    if may_be_had:
        remedy += "; load the mod once in TTS, or pass --download, and import it again"
    shown = [f"  {line}" for line in lines[:10]] + ["  ..."] * (len(lines) > 10)
    message = f"{counted(len(lines), 'asset')} could not be had, and the URLs stay:"
    report.warning("\n".join([message, *shown]), None, remedy)
