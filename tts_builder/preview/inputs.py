"""Telling when a game's files have changed.

Only what the game read is looked at, by polling: that costs little, never sees the build's own
output, and works on network drives and in containers, where change notifications do not.
"""

import heapq
import os
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tts_builder.source.files import ProjectFiles
from tts_builder.source.signatures import list_folder, signature

MAX_SURVEYED = 5000
_NEWEST_FILES = 5
_QUIET_SECONDS = 0.01
_MAX_QUIET_WAITS = 60


class OwnPaths:
    """What a build writes. A folder stands for all that it holds."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = {path.resolve() for path in paths}
        self._names: dict[Path, set[str]] = {}
        for path in self._paths:
            for step in (path, *path.parents):
                self._names.setdefault(step.parent, set()).add(step.name)

    def __contains__(self, path: Path) -> bool:
        return path in self._paths

    def others_in(self, folder: Path, listing: dict[str, str]) -> dict[str, str]:
        """Return `listing` without what builds and editors put there."""
        own = self._names.get(folder, ())
        return {
            name: target
            for name, target in listing.items()
            if name not in own and not name.startswith((".", "~$", "#")) and name[-1] != "~"
        }


@dataclass(frozen=True)
class Inputs:
    """Files and folders as they were at one time."""

    files: dict[Path, list[int]]
    folders: dict[Path, dict[str, str]]
    own: OwnPaths

    @classmethod
    def read_by(cls, files: ProjectFiles, own: OwnPaths) -> "Inputs":
        listings = dict(files.listings).items()
        folders = {path: own.others_in(path, names) for path, names in listings if path not in own}
        return cls(dict(files.stats), folders, own)

    def now(self) -> "Inputs":
        return Inputs(
            {path: signature(path) for path in self.files},
            {path: self.own.others_in(path, list_folder(path)) for path in self.folders},
            self.own,
        )

    @cached_property
    def _newest(self) -> list[Path]:
        return heapq.nlargest(_NEWEST_FILES, self.files, key=lambda path: self.files[path][1:])

    def newest_have_changed(self) -> bool:
        return any(signature(path) != self.files[path] for path in self._newest)

    def has_changed(self) -> bool:
        """Whether anything differs. If so, waits for the program that is saving to finish."""
        if (latest := self.now()) == self:
            return False
        for _ in range(_MAX_QUIET_WAITS):
            time.sleep(_QUIET_SECONDS)
            before, latest = latest, self.now()
            if latest == before:
                break
        return True

    def widened(self, roots: Iterable[Path]) -> "Inputs":
        """Add what lies under `roots`, nearest first: a game that cannot load names no inputs."""
        known = self.now()
        files, folders, waiting = known.files, known.folders, deque(roots)
        room = MAX_SURVEYED
        while waiting and room > 0:
            folder = waiting.popleft()
            names = folders[folder] = self.own.others_in(folder, list_folder(folder))
            room -= len(names) + 1
            for name, target in list(names.items())[:MAX_SURVEYED]:
                if not os.path.isdir(path := folder / name):  # noqa: PTH112 (never raises)
                    files[path] = signature(path)
                elif not target:
                    waiting.append(path)
        return known
