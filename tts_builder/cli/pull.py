"""`tts-builder pull`."""

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@common.reporting
def command(game: str, report: Report) -> None:
    """Fetch the tables that GAME links to, and save them in its folder.

    A component links to one with "data: {file: cards.csv, url: https://...}". The URL can be a
    Google Sheet's, as the browser shows it. A file is replaced only by a whole table.

    \b
    Example:
      tts-builder pull my-game && tts-builder build my-game
    """
    from tts_builder.pulling import find_links, pull
    from tts_builder.storage.names import shown_path

    for link in find_links(common.source_of(game), report):
        with report.catching():
            common.say(f"Fetching {link.url!r}")
            pulled = pull(link)
            click.echo(f"{shown_path(link.path)}: {counted(pulled.rows, 'row')}, {pulled.outcome}")
