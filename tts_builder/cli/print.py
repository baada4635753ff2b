"""`tts-builder print`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from tts_builder.cli import common, paper_options
from tts_builder.diagnostics import Report
from tts_builder.printing.options import DEFAULT_MARGIN_MM, FlipEdge, Marks, PrintOptions

_SMALLEST_ROOM_MM = 30


def _length_option(
    name: str, text: str, default: float | None = None
) -> Callable[[common.Command], common.Command]:
    shown = None if default is None else f"{default:g}"
    return click.option(
        name,
        callback=paper_options.space,
        default=shown,
        show_default=True,
        metavar="MM",
        help=text,
    )


@click.command()
@common.game_argument
@click.option("--out", type=common.FILE, required=True, metavar="F.pdf", help="The PDF to write.")
@click.option(
    "--paper",
    default="a4",
    callback=paper_options.paper,
    metavar="SIZE",
    help="a4, letter, a3, a5, legal, tabloid, or such as 320x450 or 12x18in.  [default: a4]",
)
@click.option("--duplex", is_flag=True, help="Follow each page with its backs.")
@click.option(
    "--flip",
    type=click.Choice(get_args(FlipEdge)),
    help="The edge on which a duplex sheet turns.  [default: long]",
)
@click.option(
    "--offset",
    callback=paper_options.offset,
    metavar="X,Y",
    help="Move duplex backs right and down, in mm.",
)
@click.option("--calibrate", is_flag=True, help="Write only a sheet that measures --offset.")
@click.option("--fold", is_flag=True, help="Put the backs beside the fronts, to fold and glue.")
@paper_options.only_option
@paper_options.changed_options
@paper_options.endless_option
@_length_option("--bleed", "Bleed round every piece; without it, cards abut.")
@_length_option("--gap", "Bare paper between pieces.", 0)
@_length_option("--margin", "What the printer cannot reach.", DEFAULT_MARGIN_MM)
@click.option(
    "--marks",
    type=click.Choice(get_args(Marks)),
    default="corners",
    show_default=True,
    help="How the cuts are marked.",
)
@click.option("--proof", is_flag=True, help="Show each cut and safe zone.")
@click.option("--low-ink", is_flag=True, help="Leave out the layers marked as art.")
@common.language_option
@common.resolution_option("Resolution of SVG art.  [default: 300, and 200 for large art]")
@common.source_options
@common.reporting
def command(game: str, out: Path, calibrate: bool, report: Report, **given: Any) -> None:
    """Make a print-and-play PDF of GAME, and print its path.

    \b
    Examples:
      tts-builder print ruinous --out ruinous.pdf --duplex
      tts-builder print cards.csv --out cards.pdf --paper letter --bleed 3
      tts-builder print --out errata.pdf --changed --from 1.0 --to 1.2
    """
    from tts_builder.printing.document import print_calibration
    from tts_builder.printing.job import PrintResult, print_project
    from tts_builder.storage.names import shown_path

    options = _take_options(given, calibrate)
    paper_options.refuse_all_languages(given["language"])
    project = common.load(game, report, **given)
    result = PrintResult(True, [])
    if calibrate:
        print_calibration(project, out, options)
    else:
        result = print_project(project, out, options, common.progress)
    common.show(report)
    for line in result.summary:
        common.say(line)
    if result.is_written:
        click.echo(shown_path(out.absolute()))


def _take_options(given: dict[str, Any], calibrate: bool) -> PrintOptions:
    """Remove from `given` all but how to read the game."""
    take = given.pop
    is_duplex, is_folded = take("duplex") or calibrate, take("fold")
    if is_duplex and is_folded:
        raise click.UsageError(
            "--fold prints on one side, so it cannot go with --duplex or --calibrate"
        )
    for name in ("flip", "offset"):
        if given[name] and not is_duplex:
            raise click.UsageError(f"--{name} is for the backs: add --duplex")
    if min(given["paper"]) - 2 * given["margin"] < _SMALLEST_ROOM_MM:
        raise click.BadParameter("it leaves no room on this paper", param_hint="--margin")
    return PrintOptions(
        paper_mm=take("paper"),
        margin_mm=take("margin"),
        bleed_mm=take("bleed"),
        gap_mm=take("gap"),
        marks=take("marks"),
        backs="duplex" if is_duplex else "fold" if is_folded else "none",
        flip=take("flip") or "long",
        offset_mm=take("offset") or (0, 0),
        **{name: take(name) for name in ("low_ink", "proof", "dpi", "only", "endless")},
        changed=paper_options.take_versions(given),
    )
