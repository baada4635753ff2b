"""What ails a save, whoever made it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from tts_builder.bundling.includes import xml_includes
from tts_builder.checks.scripts import has_scripts, read_scripts, verdict
from tts_builder.diagnostics import Report, counted, quoted
from tts_builder.importing.finding import open_image
from tts_builder.saves.cards import HIDDEN_SLOT, card_problem, grid_of, sheet_of
from tts_builder.saves.hosts import host_problem
from tts_builder.saves.reading import SaveLines, SaveObject, itself_and_within, walk
from tts_builder.saves.soundness import read_sound_save
from tts_builder.saves.stamp import find_stamp
from tts_builder.saves.units import LARGEST_GRID, LARGEST_SIDE_PX
from tts_builder.saves.urls import local_path, split_languages, urls_in
from tts_builder.simulator.scenarios import Coverage, check_save


def check_save_file(path: Path, report: Report, strict: bool | None = None) -> str:
    """Add the save's faults to `report`, and return what was checked."""
    save = read_sound_save(path)
    lines = SaveLines(path)
    urls = urls_in(save)
    for url in urls:
        _check_url(url, path, lines, report)
    _check_cards(save, path, lines, report)
    _check_includes(save, lines, report)
    stamp = find_stamp(save, str(path))
    coverage = Coverage()
    if ((stamp and stamp["setup"]) or has_scripts(save)) and read_scripts(save, report, coverage):
        check_save(path, report, name=str(path), strict=strict, coverage=coverage)
    objects = counted(sum(1 for _ in walk(save)), "object")
    return verdict(str(path), [objects, counted(len(urls), "asset")], coverage)


def _check_includes(save: SaveObject, lines: SaveLines, report: Report) -> None:
    for thing in itself_and_within(save):
        for include in xml_includes(str(thing.get("XmlUI") or "")):
            report.error(
                f"TTS reads no {include[0]}: a plug-in or a build must put the file there",
                lines.of(json.dumps(include[0])[1:-1], "<Include"),
                "`import` the save, add the file, and build it",
                cause="include",
            )


def _check_url(url: str, save_path: Path, lines: SaveLines, report: Report) -> None:
    if path := local_path(url, save_path):
        if _is_file(path):
            message = f"{path.name} is a local file, which only the host can see"
            remedy = "use Upload All in TTS's Cloud Manager, or `tts-builder publish`"
            report.warning(message, lines.of_url(url), remedy, cause="local")
        else:
            message, remedy = f"the local file {path} is missing", "put it back, or replace its URL"
            report.error(message, lines.of_url(url), remedy, cause="missing")
    elif problem := host_problem(url):
        report.warning(f"{problem[0]}: {url}", lines.of_url(url), problem[1], cause=problem[0])


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def _check_cards(save: SaveObject, save_path: Path, lines: SaveLines, report: Report) -> None:
    sheets: dict[str, dict[str, Any]] = {}
    for card, holder in walk(save):
        if not isinstance(card_id := card.get("CardID"), int):
            continue
        sheet = sheet_of(card, holder)
        if sheet:
            sheets[f"{sheet.get('FaceURL')}\n{sheet.get('BackURL')}"] = sheet
        if problem := card_problem(card_id, sheet):
            name = f"the card {quoted(card['Nickname'])}" if card.get("Nickname") else "a card"
            span = lines.of(f'"CardID": {card_id},', f'"CardID":{card_id},')
            tell = report.warning if problem is HIDDEN_SLOT else report.error
            tell(f"{name} (CardID {card_id}) {problem[0]}", span, problem[1], cause=problem[1])
    for sheet in sheets.values():
        for url, message in _oversized(sheet, save_path):
            remedy = f"split it into sheets of at most 10 x 7 cards and {LARGEST_SIDE_PX} px a side"
            report.warning(message, lines.of_url(url), remedy, cause="oversized")


def _oversized(sheet: dict[str, Any], save_path: Path) -> Iterator[tuple[str, str]]:
    columns, rows = grid_of(sheet)
    if columns > LARGEST_GRID[0] or rows > LARGEST_GRID[1]:
        yield str(sheet.get("FaceURL")), f"a sheet is oversized: {columns} x {rows} cards"
    for key in ("FaceURL", "BackURL"):
        for url in split_languages(str(sheet.get(key) or "")).values():
            if (path := local_path(url, save_path)) and _is_file(path):
                try:
                    with path.open("rb") as file, open_image(file.read(2**20)) as image:
                        width, height = image.size
                except Image.DecompressionBombError:
                    yield url, f"{path.name} is oversized"
                except (OSError, ValueError):
                    continue
                else:
                    if max(width, height) > LARGEST_SIDE_PX:
                        yield url, f"{path.name} is oversized: {width} x {height} px"
