"""`tts-builder release`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report


@click.command()
@common.game_argument
@click.option("--version", required=True, metavar="V", help="Its name, such as 1.0.")
@common.out_folder_option
@common.dpi_option
@common.source_options
@common.reporting
def command(game: str, version: str, out: Path | None, report: Report, **flags: Any) -> None:
    """Record GAME as it is now, in its `releases` folder.

    Later builds keep these cards' sheets and GUIDs, and `diff` and `print --changed` compare with
    the record.

    \b
    Example:
      tts-builder release --version 1.0
    """
    from tts_builder.errata.releasing import release
    from tts_builder.rulebook.job import renew_rulebooks
    from tts_builder.storage.names import shown_path

    source, options = common.source_of(game), common.build_options(**flags)
    name, path = release(source, version, out, options, report, common.progress, renew_rulebooks)
    common.show(report)
    common.say(f"Released {name} {version}. Commit {shown_path(path.parent)} with the game.")
    click.echo(shown_path(path))
