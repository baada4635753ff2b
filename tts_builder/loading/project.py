"""A loaded game, in each language that was asked for."""

from dataclasses import dataclass
from typing import NamedTuple

from tts_builder.diagnostics import Report
from tts_builder.loading.definition import Definition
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

    @property
    def game(self) -> Game:
        return self.editions[0].game

    @property
    def files(self) -> ProjectFiles:
        return self.editions[0].files
