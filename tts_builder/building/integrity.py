"""The last look at a save before it replaces the old one."""

from collections.abc import Collection, Mapping
from pathlib import Path

from tts_builder.saves.cards import card_problem, sheet_of
from tts_builder.saves.reading import SaveObject, walk
from tts_builder.saves.urls import urls_in


class BrokenSaveError(Exception):
    """A fault of this tool, not of its input."""


def verify(save: SaveObject, files: Mapping[str, Path], kept: Collection[str] | None) -> None:
    """Check that every URL leads to a file of `files`, and every CardID to a cell of a sheet.

    An imported mod has `kept` URLs, and its own faults are its own: `check` tells of those.
    """
    for url in urls_in(save):
        if url not in (kept or ()) and not (url in files and files[url].is_file()):
            raise BrokenSaveError(f"the save names {url}, which was not written")
    guids = set()
    for thing, holder in walk(save) if kept is None else ():
        if thing["GUID"] in guids:
            raise BrokenSaveError(f"two objects have the GUID {thing['GUID']}")
        guids.add(thing["GUID"])
        if "CardID" in thing and (
            problem := card_problem(thing["CardID"], sheet_of(thing, holder))
        ):
            raise BrokenSaveError(f"the card {thing['CardID']} {problem[0]}")
