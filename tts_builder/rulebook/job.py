"""Making a rulebook: as a file, for the table, or only to find its faults."""

import math
from pathlib import Path
from typing import NamedTuple

from tts_builder.building.kept_rulebook import keep_rulebook, lies_on_table
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder, default_folder
from tts_builder.diagnostics import InputError, Report
from tts_builder.geometry.boxes import Size
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game_file import RulebookSpec
from tts_builder.printing.options import PAPERS_MM
from tts_builder.printing.pdf.file import claim_pdf
from tts_builder.rulebook.manuscript import Manuscript
from tts_builder.rulebook.table import Stage
from tts_builder.rulebook.typesetting import as_booklet, page_count, require_typst, typeset
from tts_builder.work import Progress, no_progress

USUAL_PAGE_MM = PAPERS_MM["a5"]


class Typeset(NamedTuple):
    pages: int
    sheets: int  # Of a booklet.


def write_rulebook(
    project: Project,
    out: Path,
    paper_mm: Size | None,
    options: BuildOptions,
    progress: Progress,
    *,
    is_booklet: bool,
) -> Typeset:
    """Write the PDF, and renew the book on the table."""
    game = project.game
    if not (game.rulebook or game.notebook):
        remedy = 'write them in Markdown, and add "rulebook: rules.md" to the game file'
        raise InputError(f"{game.name} has no rules to typeset", None, remedy)
    require_typst()
    ledger, edition = claim_pdf(out, project.files.stats), project.editions[0]
    sheet = paper_mm or PAPERS_MM["a4"]
    page = _half(sheet) if is_booklet else paper_mm or USUAL_PAGE_MM
    output = OutputFolder(default_folder(project.source.id))
    with output.in_use():
        stage = Stage(project, options, output, progress)
        pdf = on_table = _pdf(project, edition, page, stage, is_lenient=project.draft)
        if lies_on_table(project, options):
            if page != USUAL_PAGE_MM:
                on_table = _pdf(project, edition, USUAL_PAGE_MM, stage, is_lenient=True)
            _keep(project, edition, on_table, stage, output)
    pages = page_count(pdf)
    if is_booklet:
        pdf = as_booklet(pdf, game.name, game.language, (max(sheet), min(sheet)))
    ledger.write({out: pdf})
    return Typeset(pages, math.ceil(pages / 4))


def rulebook_pdf(project: Project, options: BuildOptions, output: OutputFolder) -> bytes:
    """Return the book to be looked at. The one on the table stays as it is."""
    require_typst()
    with output.in_use():
        stage, is_lenient = Stage(project, options, output, no_progress), _is_lenient(project)
        return _pdf(project, project.editions[0], USUAL_PAGE_MM, stage, is_lenient=is_lenient)


def _half(sheet_mm: Size) -> Size:
    # A5 is half a millimetre less than half of A4.
    return USUAL_PAGE_MM if sheet_mm == PAPERS_MM["a4"] else (max(sheet_mm) / 2, min(sheet_mm))


def renew_rulebooks(
    project: Project, options: BuildOptions, output: OutputFolder, progress: Progress
) -> None:
    """Typeset the book on the table in each loaded language, for the next build to take."""
    if not lies_on_table(project, options):
        return
    try:
        require_typst()
    except InputError as error:
        project.report.add(*(one._replace(severity="warning") for one in error.diagnostics))
        return
    stage = Stage(project, options, output, progress)
    for edition in project.editions:
        pdf = _pdf(project, edition, USUAL_PAGE_MM, stage, is_lenient=_is_lenient(project))
        _keep(project, edition, pdf, stage, output)


def check_rulebooks(project: Project) -> None:
    for edition in project.editions:
        if edition.game.rulebook:
            _manuscript(project, edition, USUAL_PAGE_MM, None, is_lenient=_is_lenient(project))


def _is_lenient(project: Project) -> bool:
    """A game that takes a piece out of the one it extends must not fail for that one's rules."""
    span = project.definition.spec.at("rulebook")
    is_inherited = span and not Path(span.file).resolve().is_relative_to(project.source.folder)
    return project.draft or bool(project.definition.spec.extends and is_inherited)


def _keep(
    project: Project, edition: Edition, pdf: bytes, stage: Stage, output: OutputFolder
) -> None:
    spec = project.definition.spec.rulebook
    keep_rulebook(output, edition.game, pdf, (spec and spec.position) or stage.free_spot())


def _manuscript(
    project: Project, edition: Edition, page: Size, stage: Stage | None, *, is_lenient: bool
) -> tuple[object, dict[str, bytes]]:
    """Return the template's data, and the files that it names."""
    spec = project.definition.spec.rulebook or RulebookSpec.model_validate({})
    report = Report()
    if is_lenient:
        report.reword = lambda one: (
            one._replace(severity="warning") if one.severity == "error" else one
        )
    try:
        manuscript = Manuscript(edition, spec, page, stage, report)
        data = manuscript.data()
    finally:
        project.report.add(*report.diagnostics)
    fonts = dict(manuscript.wording.typefaces.files()) if stage else {}
    return data, manuscript.illustrator.made | fonts


def _pdf(
    project: Project, edition: Edition, page: Size, stage: Stage, *, is_lenient: bool
) -> bytes:
    data, files = _manuscript(project, edition, page, stage, is_lenient=is_lenient)
    project.report.stop_if_errors()
    stage.picture_cache(edition).store()
    return typeset("book", data, files)
