"""`tts-builder print`."""

from pathlib import Path
from typing import Any, get_args

import click

from tts_builder.cli import common, paper_options
from tts_builder.diagnostics import Report
from tts_builder.printing.options import FlipEdge, Marks, MountedBacks, PrintOptions, ShopOptions
from tts_builder.printing.shops import SHOPS

_SMALLEST_ROOM_MM = 30
_FOR_SHEETS = (
    *("paper", "duplex", "flip", "offset", "calibrate", "fold", "tile_backs", "guide", "straight"),
    *("gap", "margin", "marks", "proof"),
)
_PASSED_ON = (
    *("only", "excluded", "players", "setup_options", "endless"),
    *("marks", "low_ink", "proof", "dpi", "straight", "guide"),
)


@click.command()
@common.game_argument
@click.option("--out", type=common.FILE, required=True, metavar="F.pdf", help="The PDF to write.")
@paper_options.paper_option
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
@click.option(
    "--tile-backs",
    type=click.Choice(get_args(MountedBacks)),
    help="With --duplex, the backs of all but cards.  [default: fold]",
)
@click.option("--guide", is_flag=True, help="Start with a sheet on how to print and build it.")
@click.option("--straight", is_flag=True, help="Lay tokens in rows, for straight cuts.")
@paper_options.only_option
@paper_options.except_option
@click.option("--players", type=int, metavar="N", help="Only what so many players need.")
@click.option(
    "--option",
    "setup_options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=common.pairs,
    help="Only what this option of the setup needs.",
)
@paper_options.changed_options
@paper_options.endless_option
@paper_options.length_option("--bleed", "Bleed round every piece; without it, cards abut.")
@paper_options.length_option("--gap", "Bare paper between pieces.", 0)
@paper_options.margin_option
@click.option(
    "--marks",
    type=click.Choice(get_args(Marks)),
    default="corners",
    show_default=True,
    help="How the cuts are marked.",
)
@click.option("--proof", is_flag=True, help="Show each cut and safe zone.")
@click.option("--low-ink", is_flag=True, help="Leave out the art, and make grounds pale.")
@click.option(
    "--shop",
    type=click.Choice([name for name, shop in SHOPS.items() if shop.takes_pdf]),
    help="One card per page, as this shop wants it.",
)
@click.option(
    "--profile",
    metavar="PRESS",
    help="For a shop, PDF/X-1a in CMYK: swop, fogra39 or an ICC file.  [default: the shop's]",
)
@click.option(
    "--ink-limit",
    type=click.IntRange(100, 400),
    metavar="PERCENT",
    help="The most of all four inks on one spot.  [default: 240 for swop, else 300]",
)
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
      tts-builder print ruinous --out kit.pdf --duplex --guide --players 3 --straight
      tts-builder print reef --out deck.pdf --shop drivethrucards
      tts-builder print --out errata.pdf --changed --from 1.0 --to 1.2
    """
    options = _take_options(given, calibrate)
    paper_options.refuse_all_languages(given["language"])
    project = common.load(game, report, **given)
    from tts_builder.printing.document import print_calibration
    from tts_builder.printing.job import PrintResult, print_project
    from tts_builder.storage.names import shown_path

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


def _take_order(given: dict[str, Any]) -> ShopOptions | None:
    name, profile, limit = (given.pop(key) for key in ("shop", "profile", "ink_limit"))
    if not name:
        if profile or limit:
            raise click.UsageError("--profile and --ink-limit are for a shop: add --shop any")
        return None
    for key in _FOR_SHEETS:
        if common.is_given(key):
            flag = key.replace("_", "-")
            raise click.UsageError(f"--{flag} is for sheets, and --shop gives one card per page")
    profile = profile or SHOPS[name].press
    if limit and not profile:
        raise click.UsageError("--ink-limit is for CMYK: add --profile")
    return ShopOptions(SHOPS[name], profile, limit)


def _take_options(given: dict[str, Any], calibrate: bool) -> PrintOptions:
    """Remove from `given` all but how to read the game."""
    take, order = given.pop, _take_order(given)
    is_duplex, is_folded = take("duplex") or calibrate, take("fold")
    if is_duplex and is_folded:
        raise click.UsageError(
            "--fold prints on one side, so it cannot go with --duplex or --calibrate"
        )
    for name in ("flip", "offset", "tile_backs"):
        if given[name] and not is_duplex:
            raise click.UsageError(f"--{name.replace('_', '-')} is for the backs: add --duplex")
    if min(given["paper"]) - 2 * given["margin"] < _SMALLEST_ROOM_MM:
        raise click.BadParameter(
            "it leaves no room on this paper: give a smaller one", param_hint="--margin"
        )
    return PrintOptions(
        paper_mm=take("paper"),
        margin_mm=take("margin"),
        bleed_mm=take("bleed"),
        gap_mm=take("gap"),
        backs="duplex" if is_duplex else "fold" if is_folded else "none",
        flip=take("flip") or "long",
        offset_mm=take("offset") or (0, 0),
        tile_backs=take("tile_backs") or "fold",
        order=order,
        changed=paper_options.take_versions(given),
        **{name: take(name) for name in _PASSED_ON},
    )
