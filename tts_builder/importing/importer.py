"""`import`: from a save to a new game's folder, which appears whole or not at all."""

from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import InputError, Report, Span, counted
from tts_builder.importing.catalogue import UniqueNames, catalogue
from tts_builder.importing.finding import Finder
from tts_builder.importing.game_text import BASE_FILE, game_text
from tts_builder.importing.gathering import Gatherer
from tts_builder.saves.imported_mod import FILE_KEY, ITEM_KEY, SCRIPT_SUFFIXES, file_fields
from tts_builder.saves.reading import SaveObject, walk
from tts_builder.saves.soundness import read_sound_save
from tts_builder.saves.urls import local_path, url_fields, urls_in
from tts_builder.source.locating import GAME_FILE
from tts_builder.storage.atomic import json_bytes
from tts_builder.storage.ledger import new_folder
from tts_builder.work import Progress

MISSING_FILE = "missing.txt"


class Imported(NamedTuple):
    components: int
    pieces: int
    scripts: int


def import_save(
    path: Path, out: Path, finder: Finder, report: Report, progress: Progress
) -> Imported:
    with new_folder(out) as folder:
        save = read_sound_save(path)
        if any(file_fields(save)):
            message = "this is the save beneath an imported game"
            remedy = "build that game, or import the mod's own save"
            raise InputError(message, Span(str(path)), remedy)
        return _write_game(save, path.stem, folder, finder, report, progress)


def _write_game(
    save: SaveObject, name: str, folder: Path, finder: Finder, report: Report, progress: Progress
) -> Imported:
    gatherer = Gatherer(folder)
    gatherer.fetch(save, finder, progress)
    components = catalogue(save, gatherer)
    text = game_text(save, name, components, gatherer)
    (folder / GAME_FILE).write_bytes(text.encode(errors="replace"))
    gatherer.still_whole |= _sheets_of_no_item(save)
    gatherer.cut_cells(progress)
    gatherer.drop_unused(_refer_to_files(save, gatherer))
    scripts = _extract_scripts(save, folder)
    (folder / BASE_FILE).write_bytes(json_bytes(save, indent=1))
    if gatherer.missing:
        _list_missing(gatherer.missing, folder, finder, report)
    pieces = sum(len(item.things) for c in components for item in c.items.values())
    return Imported(len(components), pieces, scripts)


def _sheets_of_no_item(save: SaveObject) -> set[str]:
    """Return the sheets of what is no item and holds none, such as a deck that lists only ids."""
    others = (t for t, _ in walk(save) if ITEM_KEY not in t and not t.get("ContainedObjects"))
    return set(urls_in([thing.get("CustomDeck") for thing in others]))


def _refer_to_files(save: SaveObject, gatherer: Gatherer) -> set[str]:
    """Put files in place of the URLs that no item's picture replaces, and return their names."""
    used = set()
    for holder, key in list(url_fields(save)):
        if (kept := gatherer.kept.get(holder[key])) and not gatherer.is_cut(holder[key], key):
            holder[key] = {FILE_KEY: kept.name}
            used.add(kept.name)
    return used


def _extract_scripts(save: SaveObject, folder: Path) -> int:
    """Write each script and UI to a file, which the objects that have the same one share."""
    names, files = UniqueNames(), dict[tuple[str, str], str]()
    names.give("global", "")
    for thing in (save, *(thing for thing, _ in walk(save))):
        stem = "global" if thing is save else ""
        for key, suffix in SCRIPT_SUFFIXES.items():
            if isinstance(text := thing.get(key), str) and text.strip():
                shared = (key if thing is not save else f"global {key}", text)
                if shared not in files:
                    stem = stem or names.give(
                        str(thing.get("Nickname") or thing.get("Name")), "object"
                    )
                    files[shared] = f"scripts/{stem}{suffix}"
                    (folder / "scripts").mkdir(exist_ok=True)
                    (folder / files[shared]).write_bytes(text.encode(errors="surrogatepass"))
                thing[key] = {FILE_KEY: files[shared]}
    return len(files)


def _list_missing(missing: dict[str, str], folder: Path, finder: Finder, report: Report) -> None:
    lines = [f"{url}: {reason}" for url, reason in missing.items()]
    (folder / MISSING_FILE).write_bytes("\n".join([*lines, ""]).encode(errors="replace"))
    remedy = f"{MISSING_FILE} lists them all"
    if not finder.may_download and not all(map(local_path, missing)):
        remedy += "; load the mod once in TTS, or pass --download, and import it again"
    shown = [f"  {line}" for line in lines[:10]] + ["  ..."] * (len(lines) > 10)
    message = f"{counted(len(lines), 'asset')} could not be had, and the URLs stay:"
    report.warning("\n".join([message, *shown]), None, remedy)
