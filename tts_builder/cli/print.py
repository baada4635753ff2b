"""`tts-builder print`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from tts_builder.cli import common, paper_options
from tts_builder.diagnostics import InputError, Report, counted
from tts_builder.printing.options import DEFAULT_MARGIN_MM, FlipEdge, Marks, PrintOptions

if TYPE_CHECKING:
    from tts_builder.loading.project import Project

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
@click.option("--changed", is_flag=True, help="Only what changed since the last print or release.")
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
@click.option(
    "--dpi",
    type=click.IntRange(20, 1200),
    metavar="N",
    help="Resolution of SVG art.  [default: 300, and 200 for large art]",
)
@common.source_options
@common.reporting
def command(
    game: str,
    out: Path,
    only: tuple[str, ...],
    changed: bool,
    calibrate: bool,
    endless: int | None,
    report: Report,
    **given: Any,
) -> None:
    """Make a print-and-play PDF of GAME, and print its path.

    \b
    Examples:
      tts-builder print ruinous --out ruinous.pdf --duplex
      tts-builder print cards.csv --out cards.pdf --paper letter --bleed 3
      tts-builder print --out errata.pdf --changed
    """
    from tts_builder.printing.document import print_calibration
    from tts_builder.storage.names import shown_path

    options = _take_options(given, calibrate)
    paper_options.refuse_all_languages(given["language"])
    project = common.load(game, report, **given)
    _refuse_source(project, out)
    if calibrate:
        print_calibration(project, out, options)
    elif not _print(project, out, options, only, changed, endless):
        return
    common.show(report)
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
        low_ink=take("low_ink"),
        proof=take("proof"),
        dpi=take("dpi"),
    )


def _refuse_source(project: "Project", out: Path) -> None:
    """Keep a slip such as `--out game.yaml` from costing a file."""
    if not out.is_file() or not out.stat().st_size:
        return
    with out.open("rb") as file:
        is_pdf = b"%PDF-" in file.read(1024)
    if not is_pdf or out.resolve() in project.files.stats:
        what = "is one of the game's own files" if is_pdf else "is there already, and is no PDF"
        raise InputError(f"{out} {what}", None, "give --out another name")


def _print(
    project: "Project",
    out: Path,
    options: PrintOptions,
    only: tuple[str, ...],
    changed: bool,
    endless: int | None,
) -> bool:
    from tts_builder.errata import reprinting
    from tts_builder.errata.looks import Looks
    from tts_builder.printing import selection
    from tts_builder.printing.document import print_game

    game, report, looks = project.game, project.report, Looks(project)
    chosen = selection.chosen_keys(game, only, report)
    copies = {key: n for key, n in selection.box_copies(game, endless).items() if key in chosen}
    if changed:
        reprint = reprinting.changed_copies(project, report, looks)
        copies = selection.reprinted(game, copies, reprint.copies)
        if not copies:
            common.show(report)
            common.say(f"Nothing to print has changed since {reprint.since}, so no PDF was written")
            return False
        common.say(f"Printing what changed since {reprint.since}")
    printed = print_game(project, copies, out, options, common.progress, looks.note)
    reprinting.remember_print(project, printed.copies, looks)
    common.show(report)
    pieces = counted(sum(printed.copies.values()), "piece")
    sides = f", printed on both sides ({printed.pages} pages)" if options.backs == "duplex" else ""
    common.say(f"{pieces} on {counted(printed.sheets, 'sheet')}{sides}")
    if supplies := selection.endless_summary(game, printed.copies):
        common.say(f"Endless supplies: {supplies}; --endless N sets the copies of each item")
    if solids := selection.flattened(game, copies):
        common.say(f"Flat counters stand for {solids}")
    if unprintable := selection.left_out(game, copies):
        common.say(f"Left out: {unprintable}")
    if printed.has_backs and options.backs == "none":
        common.say("Fronts only: --duplex or --fold adds the backs")
    return True
