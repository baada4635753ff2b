"""`tts-builder rulebook`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common, paper_options
from tts_builder.diagnostics import Report, counted

_SMALLEST_PAGE_MM = 70


def _paper(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
    return text and paper_options.paper(context, parameter, text)


@click.command()
@common.game_argument
@click.option("--out", type=common.FILE, required=True, metavar="F.pdf", help="The PDF to write.")
@click.option("--booklet", is_flag=True, help="Put two pages on each side of sheets to fold.")
@click.option(
    "--paper",
    callback=_paper,
    metavar="SIZE",
    help="As for print.  [default: a5, and a4 for a booklet]",
)
@common.language_option
@common.draft_option
@common.allow_option
@common.reporting
def command(game: str, out: Path, booklet: bool, paper: Any, report: Report, **flags: Any) -> None:
    """Typeset the rules of GAME as a PDF, and print its path.

    The rulebook that lies on the table in TTS is renewed too, for the next build.

    \b
    Examples:
      tts-builder rulebook ruinous --out ruinous-rules.pdf
      tts-builder rulebook reef --lang ro --booklet --paper letter --out reguli.pdf
    """
    from tts_builder.rulebook.job import write_rulebook
    from tts_builder.storage.names import shown_path

    paper_options.refuse_all_languages(flags["language"])
    if paper and min(min(paper), max(paper) / (1 + booklet)) < _SMALLEST_PAGE_MM:
        message = f"a page needs at least {_SMALLEST_PAGE_MM} mm each way"
        raise click.BadParameter(message, param_hint="--paper")
    project, options = common.load(game, report, **flags), common.build_options(**flags)
    made = write_rulebook(project, out, paper, options, common.progress, is_booklet=booklet)
    common.show(report)
    folded = (
        f" on {counted(made.sheets, 'sheet')}: print both sides, flipping on the short edge, "
        "then fold the stack in the middle"
    )
    common.say(counted(made.pages, "page") + folded * booklet)
    click.echo(shown_path(out.absolute()))
