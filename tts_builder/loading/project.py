"""A loaded game, in each language that was asked for."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tts_builder.diagnostics import Report
from tts_builder.loading.completing import completed
from tts_builder.loading.definition import Definition
from tts_builder.loading.numbering import numbered
from tts_builder.model.game import Game
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source


class Edition(NamedTuple):
    """The game in one language, and the files as that language sees them."""

    game: Game
    files: ProjectFiles


@dataclass(frozen=True, slots=True)
class Project:
    source: Source
    definition: Definition
    original: Game  # In the source language. It alone decides ids, sheet slots and the setup.
    editions: tuple[Edition, ...]  # The languages asked for.
    report: Report
    draft: bool

    def __post_init__(self) -> None:
        original = completed(self.original, self.files.replacing({}), self._released_version)
        editions = tuple(
            Edition(
                original
                if game is self.original
                else completed(game, files, self._released_version),
                files,
            )
            for game, files in self.editions
        )
        object.__setattr__(self, "original", original)
        object.__setattr__(self, "editions", editions)

    def _released_version(self) -> str:
        from tts_builder.saves.release_record import read_releases

        with self.report.catching():
            for record in read_releases(self.source, self.files)[-1:]:
                return record.version
        return ""

    def at_version(self, version: str) -> "Project":
        """Return the project as it will be once `version` is released."""
        original = numbered(self.original, lambda: version)
        editions = tuple(
            Edition(original if game is self.original else numbered(game, lambda: version), files)
            for game, files in self.editions
        )
        return replace(self, original=original, editions=editions)

    @property
    def game(self) -> Game:
        return self.editions[0].game

    @property
    def files(self) -> ProjectFiles:
        return self.editions[0].files
