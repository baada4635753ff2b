"""A game in one language: its last good state, and what is wrong with the present one."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tts_builder.building.assemble import assemble
from tts_builder.building.entry import load_despite_errors
from tts_builder.building.faults import stop_with_all_faults
from tts_builder.building.options import BuildOptions
from tts_builder.diagnostics import Diagnostic, Report
from tts_builder.loading.project import Project
from tts_builder.preview.catalogue import CatalogueEntry, catalogue, sections_of
from tts_builder.preview.faces import Faces
from tts_builder.preview.inputs import Inputs, OwnPaths
from tts_builder.preview.problems import surviving
from tts_builder.preview.table import DraftTable
from tts_builder.render.image_cache import ImageCache
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.translation.choosing import editions_for, languages_of

MOST_CHECKED_FIRST = 60  # Faces. Of more, those in sight are shown before all are checked.
_SHOWING_SECONDS = 0.3  # Checking would slow their painting down.


class Revision(NamedTuple):
    """A state of the game without errors."""

    loaded_ns: int
    project: Project
    language: str
    languages: list[str]
    faces: Faces
    entries: dict[str, CatalogueEntry]
    catalogue: bytes
    table: DraftTable

    @property
    def id(self) -> str:
        return f"{self.language}-{self.loaded_ns:x}"


class State(NamedTuple):
    good: Revision | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def is_broken(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)


class LanguageView:
    """Refreshed by one thread. Others only read `state`, which is replaced whole."""

    def __init__(
        self, source: Source, options: BuildOptions, own: OwnPaths, pictures: ImageCache
    ) -> None:
        self._source, self._options, self._pictures = source, options, pictures
        self._inputs = self._read = Inputs({source.path: []}, {}, own)
        self.state = State()

    def is_stale(self) -> bool:
        return self.state == State() or self._inputs.has_changed()

    def refresh(self, main: Revision | None, show: Callable[[], None] | None = None) -> None:
        """`main` is the last good state in the main language, which may be this one.

        `show` tells pages of a state whose many new faces are still to be checked.
        """
        if not self._load(show):
            # Looked at before loading once more, so that no save falls between the two.
            survey = self._read.widened([*self._source.folders, *self._options.allow])
            if not self._load():
                self._inputs = survey
        if self.state.is_broken and main and self._is_behind(main):
            with surviving(Report()):
                self.state = self.state._replace(good=self._revision(self._translated(main)))

    def _is_behind(self, main: Revision) -> bool:
        """A language that nobody was looking at has missed the states before an error."""
        good = self.state.good
        return not good or good.loaded_ns < main.loaded_ns

    def _translated(self, main: Revision) -> Project:
        old, report = main.project, Report()
        files = ProjectFiles(self._source.folders, report, self._options.allow)
        language = self._options.language or old.original.language
        editions = editions_for(language, old.definition, old.original, files, report)
        return replace(old, editions=editions, report=report)

    def _load(self, show: Callable[[], None] | None = None) -> bool:
        """Load the game, and return whether it got far enough to tell which files it reads."""
        report, options, good, project = Report(), self._options, self.state.good, None
        with surviving(report):
            project = load_despite_errors(self._source, options, report)
            good = self._revision(project, show)
        if project:
            self._inputs = self._read = Inputs.read_by(project.files, self._inputs.own)
        self.state = State(good, tuple(report.diagnostics))
        return project is not None

    def _revision(self, project: Project, show: Callable[[], None] | None = None) -> Revision:
        report, game = project.report, project.game
        languages = languages_of(project)
        if report.errors:
            stop_with_all_faults(project)
        earlier = self.state.good
        faces = Faces(project, self._pictures, earlier.faces if earlier else None)
        is_early = bool(show and earlier) and len(faces.waiting) > MOST_CHECKED_FIRST
        if is_early:
            faces.name_in_advance()
        else:
            faces.lay_out()
        table = DraftTable(project, assemble(project, self._options), faces, self._pictures)
        report.stop_if_errors()
        sections = sections_of(game)
        head: dict[str, object] = {
            "name": game.name,
            "language": game.language,
            "languages": languages,
        }
        head |= {"hasRulebook": bool(game.rulebook)}
        listed = {**head, **catalogue(sections, faces), "table": table.choices()}
        revision = Revision(
            loaded_ns=time.time_ns(),
            project=project,
            language=game.language,
            languages=languages,
            faces=faces,
            entries={entry.key: entry for section in sections for entry in section.entries},
            catalogue=json.dumps(listed).encode(),
            table=table,
        )
        if show and is_early:
            self.state = State(revision, tuple(report.diagnostics))
            show()
            time.sleep(_SHOWING_SECONDS)
            faces.lay_out()
            report.stop_if_errors()
        return revision
