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
    from tts_builder.building.entry import load_for_build
    from tts_builder.building.output import OutputFolder, default_folder
    from tts_builder.errata.releasing import as_last_built, release
    from tts_builder.storage.names import shown_path

    source = common.source_of(game)
    source.refuse_if_installed()
    output = OutputFolder(out or default_folder(source.id))
    options = as_last_built(common.build_options(language="all", **flags), output, source.id)
    project = load_for_build(source, options, report)
    path = release(project, version, options, output, common.progress)
    common.show(report)
    common.say(
        f"Released {project.game.name} {version}. Commit {shown_path(path.parent)} with the game."
    )
    click.echo(shown_path(path))
