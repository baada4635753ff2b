"""A game in one language: its last good state, and what is wrong with the present one."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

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
    choices: dict[str, Any]  # How its table can be set up.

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

    def is_being_edited(self) -> bool:
        """Cheaper than `is_stale`, and misses the first edit to a file."""
        return self._inputs.newest_have_changed()

    def refresh(self, main: Revision | None, show: Callable[[], None] | None = None) -> None:
        """`main` is the last good state in the main language, which may be this one.

        `show` tells pages of a state whose save, or many new faces, are still to be checked.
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
        report, earlier, early = project.report, self.state.good, None
        languages = languages_of(project)
        if report.errors:
            stop_with_all_faults(project)
        faces = Faces(project, self._pictures, earlier.faces if earlier else None)
        table = DraftTable(project, self._options, faces, self._pictures)
        changed = faces.waiting
        if is_much := bool(show and earlier) and len(changed) > MOST_CHECKED_FIRST:
            faces.name_in_advance()
        else:
            faces.lay_out()
        # An error that stays would make each edit appear, and vanish again.
        if show and earlier and not report.errors and (is_much or not self.state.is_broken):
            early = _listed(table, faces, languages, earlier.choices)
            self.state = State(early, tuple(report.diagnostics))
            show()
            if len(changed) == 1:  # The page will ask for it, once it has read the catalogue.
                faces.picture(faces.key_of(changed[0]))
            faces.wait_for_a_lull()  # Checking would slow the page's pictures down.
        if is_much:
            faces.lay_out()
        choices = table.choices()
        report.stop_if_errors()
        if early and early.choices == choices:
            return early
        return _listed(table, faces, languages, choices)


def _listed(
    table: DraftTable, faces: Faces, languages: list[str], choices: dict[str, Any]
) -> Revision:
    game = table.project.game
    sections = sections_of(game)
    listed = {
        "name": game.name,
        "language": game.language,
        "languages": languages,
        "hasRulebook": bool(game.rulebook),
        **catalogue(sections, faces),
        "table": choices,
    }
    return Revision(
        loaded_ns=time.time_ns(),
        project=table.project,
        language=game.language,
        languages=languages,
        faces=faces,
        entries={entry.key: entry for section in sections for entry in section.entries},
        catalogue=json.dumps(listed).encode(),
        table=table,
        choices=choices,
    )
