"""`tts-builder export`."""

from pathlib import Path
from typing import Any, Literal

import click

from tts_builder.cli import common, paper_options
from tts_builder.diagnostics import Report, counted, listed
from tts_builder.printing.options import BLEED_PRESETS_MM, ExportOptions
from tts_builder.printing.shops import SHOPS


@click.command()
@common.game_argument
@click.option("--out", type=common.FOLDER, required=True, metavar="DIR", help="The folder to fill.")
# Released, and so kept: --shop and --bleed do all that it does.
@click.option("--preset", type=click.Choice(list(BLEED_PRESETS_MM)), hidden=True)
@click.option(
    "--shop",
    type=click.Choice([name for name, shop in SHOPS.items() if shop.naming]),
    help="A shop's bleed, with the files named and turned for its uploader.",
)
@click.option(
    "--bleed",
    callback=paper_options.space,
    metavar="MM",
    help="Bleed round every face.  [default: the shop's, or 0.125in]",
)
@common.resolution_option("Resolution.  [default: 300]", 300)
@click.option(
    "--format",
    "image_format",
    type=click.Choice(["png", "jpg"]),
    default="png",
    show_default=True,
    help="The images' format.",
)
@paper_options.only_option
@paper_options.changed_options
@paper_options.endless_option
@common.language_option
@common.source_options
@common.reporting
def command(
    game: str,
    out: Path,
    preset: str | None,
    shop: str | None,
    bleed: float | None,
    dpi: int,
    image_format: Literal["png", "jpg"],
    only: tuple[str, ...],
    endless: int | None,
    report: Report,
    **reading: Any,
) -> None:
    """Write each face of GAME as one image with bleed, and print the path of the quantity list.

    \b
    Examples:
      tts-builder export ruinous --out shop --only ego
      tts-builder export --out shop --shop makeplayingcards --dpi 600
      tts-builder export --out errata --changed --from 1.0
    """
    from tts_builder.printing.export import export_game
    from tts_builder.storage.names import shown_path

    if preset and bleed is not None:
        raise click.UsageError("--preset and --bleed both set the bleed: give one of them")
    if preset and shop:
        raise click.UsageError("--shop sets the bleed too: leave --preset out")
    bleed = BLEED_PRESETS_MM[shop or preset or "gamecrafter"] if bleed is None else bleed
    paper_options.refuse_all_languages(reading["language"])
    versions = paper_options.take_versions(reading)
    project = common.load(game, report, **reading)
    options = ExportOptions(
        bleed, dpi, image_format, versions, SHOPS.get(shop or preset or ""), bool(shop)
    )
    exported = export_game(project, only, endless, out, options, common.progress)
    common.show(report)
    if not exported:
        common.say("Nothing to export has changed, so nothing was written")
        return
    common.say(f"{counted(exported.images, 'image')} for {counted(exported.pieces, 'piece')}")
    if exported.left_out:
        common.say(f"Left out, as they have no face to print: {listed(exported.left_out)}")
    click.echo(shown_path(exported.quantities.absolute()))
