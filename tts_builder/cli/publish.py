"""`tts-builder publish`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@click.option("--out", type=common.FOLDER, metavar="DIR", help="The folder.  [default: site]")
@common.base_url_option
@common.language_option
@common.dpi_option
@common.png_option
@common.source_options
@common.reporting
def command(game: str, out: Path | None, report: Report, **flags: Any) -> None:
    """Fill a folder for a web host with the assets of GAME, and a save that has their URLs.

    It also gets a page to download the save from, and the Workshop's description and thumbnail.
    Nothing is ever deleted, so older saves keep working. --base-url is the URL that the
    folder will have; leave it out for a game whose assets are all on Steam Cloud.

    \b
    Examples:
      tts-builder publish --base-url https://me.github.io/my-game
      tts-builder publish ruinous --lang all --out docs --base-url https://example.org/ruinous
    """
    from tts_builder.publishing.site import default_site, publish

    out = out or default_site()
    source = common.source_of(game)
    common.say(f"Building from {source}")
    options = common.build_options(**flags)
    save, (description, thumbnail), new = publish(source, out, options, report, common.progress)
    common.show(report)
    common.say(f"For the Workshop: {out / description} and {out / thumbnail}")
    if options.base_url:
        common.say(
            f"{counted(new, 'new asset')}. Put all of {out} at {options.base_url}, then run:"
        )
        common.say(f'  tts-builder check "{save}" --online')
    click.echo(save)
