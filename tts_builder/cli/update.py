"""`tts-builder update`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@click.option("--save", required=True, type=common.FILE, metavar="IN.json", help="A saved game.")
@click.option("--out", required=True, type=common.FILE, metavar="OUT.json", help="The new save.")
@common.tts_folder_option
@common.source_options
@common.reporting
def command(
    game: str, save: Path, out: Path, tts_dir: Path | None, report: Report, **reading: Any
) -> None:
    """Give the pieces in a saved game of GAME their current faces and words.

    Positions, deck orders and the players' own objects stay as they are. A save that is not
    here is sought in TTS's Saves folder, and the new one then goes there too.

    \b
    Example:
      tts-builder update --save TS_Save_12.json --out TS_Save_13.json
    """
    from tts_builder.errata.updating import open_played, update

    played, options = open_played(save, out, tts_dir), common.build_options(**reading)
    patched = update(common.source_of(game), played, options, report, common.progress)
    common.show(report)
    updated = f"Updated {patched.changed.total():,} of {counted(patched.matched, 'piece')}"
    why = ", counting any that share a sheet with a changed card" if patched.changed else ""
    common.say(f"{updated}{why}.")
    click.echo(played.target)
