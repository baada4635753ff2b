"""`tts-builder new`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "origin",
    metavar="GAME",
    shell_complete=common.complete_game,
    help="A game to copy, or cards in a table, a folder or a sheet.",
)
@common.table_options
@common.reporting
def command(folder: Path, origin: str | None, report: Report, **reading: Any) -> None:
    """Start a game in DIR, ready to build. No file is ever overwritten.

    Without --from it is a small, commented card game for 2 to 4 players.

    \b
    Examples:
      tts-builder new my-game
      tts-builder new my-game --from cards.csv
      tts-builder new my-ruinous --from ruinous
    """
    from tts_builder.new_game.creating import create_game

    if origin is None and (given := [key for key, value in reading.items() if value]):
        raise click.UsageError(f"--{given[0]} needs a table: add --from")
    source = None if origin is None else common.source_of(origin)
    create_game(folder, source, common.build_options(**reading), report)
    common.show(report)
    typed = str(folder) if " " not in str(folder) else f'"{folder}"'
    common.say(f"Made a game{f' from {source}' if source else ''}. Next:")
    if folder.resolve() != Path.cwd():
        common.say(f"  cd {typed}")
    common.say("  tts-builder watch      # see it in the browser while you edit")
    common.say("  tts-builder install    # play it in Tabletop Simulator")
    click.echo(folder / "game.yaml")
