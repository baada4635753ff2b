"""A print PDF that follows a game's edits. Only the faces that have changed are written again."""

from collections.abc import Mapping
from pathlib import Path

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing
from tts_builder.loading.project import Project
from tts_builder.model.game import Face
from tts_builder.printing.captions import Captions
from tts_builder.printing.corners import with_filled_corners
from tts_builder.printing.document import catalog_entries, facts_of, plan_sheets, write_sheets
from tts_builder.printing.faces import FaceForms
from tts_builder.printing.options import PrintOptions
from tts_builder.printing.pages import Pages
from tts_builder.printing.pdf.file import claim_pdf
from tts_builder.printing.pdf.kept_file import KeptPdfFile
from tts_builder.printing.pdf.nodes import NodeWriter
from tts_builder.printing.selection import chosen_copies
from tts_builder.storage.atomic import explained_writing, temporary_file


class KeptPdf:
    def __init__(self, out: Path, options: PrintOptions) -> None:
        self.out, self._options = out, options
        self._press: _Press | None = None

    def update(self, project: Project, keys: Mapping[str, str]) -> None:
        """`keys` has, for each face's look, a hash that changes whenever its picture would."""
        if self._press and not self._press.suits(project):
            self.close()
        self._press = self._press or _Press(project, self._options)
        try:
            self._press.write(project, keys, self.out)
        except BaseException:
            self.close()  # It may hold half of an edition.
            raise

    def close(self) -> None:
        if self._press:
            self._press.file.close()
        self._press = None


def _setting(project: Project) -> object:
    """Return what captions and marks depend on, and how images are read."""
    game = project.game
    safe_zone = game.typography.limits.safe_zone
    return game.credits, game.language, safe_zone, project.draft


class _Press:
    """All that is kept between editions. A changed image or font ends it."""

    def __init__(self, project: Project, options: PrintOptions) -> None:
        self._options, self._setting = options, _setting(project)
        self._damage, self._keys = Report(), dict[str, str]()
        self._files = project.files.unread()  # It thus knows just what the pictures have read.
        self.file = KeptPdfFile()
        self._writer = NodeWriter(
            self.file, self._files, self._damage, draft=project.draft, dpi=options.dpi
        )
        self._forms = FaceForms(self._compose, self._writer)
        captions, limits = Captions(project.game, self._files), project.game.typography.limits
        self._pages = Pages(self._writer, self._forms, captions, options, limits.safe_zone)

    def suits(self, project: Project) -> bool:
        return (
            _setting(project) == self._setting
            and not (self._damage.additions or self.file.is_mostly_unused)
            and self._files.stands_for(project.files)
        )

    def write(self, project: Project, keys: Mapping[str, str], out: Path) -> None:
        game, report, options = project.game, project.report, self._options
        ledger = claim_pdf(out, project.files.stats)
        self._project = project
        self._composer = Composer(game, project.files, report, draft=project.draft)
        self._forms.keep_only({look for look, key in keys.items() if self._keys.get(look) == key})
        self._keys = dict(keys)
        copies = chosen_copies(game, options.only, options.endless, report)
        _, sheets = plan_sheets(project, copies, options, self._compose)
        with explained_writing(out):
            bookmarks = write_sheets(self._pages, sheets, game, options)
            report.add(*self._damage.diagnostics)
            report.stop_if_errors()
            self._writer.letterer.finish()
            facts = facts_of(game)
            facts.catalog += catalog_entries(self.file, bookmarks, options)
            out.parent.mkdir(parents=True, exist_ok=True)
            with temporary_file(out.parent) as edition:
                self.file.write_edition(edition, facts)
                ledger.write({out: edition})

    def _compose(self, face: Face) -> Drawing:
        drawing, stats = self._composer.compose(face), self._project.files.stats
        for path in drawing.files:
            self._files.stats.setdefault(path, stats[self._project.files.record(path)])
        return with_filled_corners(drawing, self._files)
