"""A new game's files, which are written only if none of them is in the way."""

import contextlib
import json
import os
import re
from pathlib import Path

from tts_builder.bundling.api import editor_files
from tts_builder.diagnostics import InputError, Report, listed
from tts_builder.model.schema import game_schema
from tts_builder.source.locating import GAME_FILE
from tts_builder.storage.atomic import explained_writing, holds
from tts_builder.storage.ledger import Ledger

Plan = dict[str, bytes | Path]  # By name in the new folder: the content, or a file to copy.

GAME_FILE_NAMES = (GAME_FILE, "game.yml")
SCHEMA_FILE = "game.schema.json"
SCHEMA_COMMENT = f"# yaml-language-server: $schema={SCHEMA_FILE}\n"
_NEW_FOLDER = "name a new folder: nothing is overwritten"
_REPOSITORY = Path(__file__).with_name("repository")


def title_of(folder: Path) -> str:
    """Return "My Game" for my-game."""
    words = re.split(r"[-_\s]+", folder.resolve().name)
    return " ".join(word[:1].upper() + word[1:] for word in words if word) or "My Game"


def _extras() -> Plan:
    return {
        SCHEMA_FILE: (json.dumps(game_schema(), indent=1) + "\n").encode(),
        **editor_files(),
        ".gitignore": _REPOSITORY / "gitignore.txt",
        ".github/workflows/publish.yml": _REPOSITORY / "publish.yml",
    }


def refuse_a_game(folder: Path) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder} is there already, and is no folder", None, _NEW_FOLDER)
    if folder.is_dir() and any(p.name.lower() in GAME_FILE_NAMES for p in folder.iterdir()):
        raise InputError(f"{folder} already holds a game", None, _NEW_FOLDER)


def content_of(entry: bytes | Path) -> bytes:
    return entry if isinstance(entry, bytes) else entry.read_bytes()


def write_plan(plan: Plan, folder: Path, report: Report) -> None:
    """Write all of `plan` and what every game gets, or nothing."""
    taken = [name for name in plan if os.path.lexists(folder / name)]
    if clashes := [name for name in taken if not holds(folder / name, content_of(plan[name]))]:
        message = f"{folder} already holds {listed(clashes)}"
        raise InputError(message, None, _NEW_FOLDER)
    wanted = {name: entry for name, entry in plan.items() if name not in taken}
    for name, entry in _extras().items():
        if os.path.lexists(folder / name):
            report.note(f"kept your own {folder / name}")
        else:
            wanted.setdefault(name, entry)
    with contextlib.ExitStack() as undo:
        for name, entry in wanted.items():
            path, data = folder / name, content_of(entry)
            with explained_writing(path):
                for parent in reversed([above for above in path.parents if not above.exists()]):
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            Ledger(path.parent, None).write({path: data})
            undo.callback(Ledger(path.parent, None, path.__eq__).remove, [path])
        undo.pop_all()
