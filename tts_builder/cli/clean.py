"""`tts-builder clean`."""

from pathlib import Path

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@common.out_folder_option
@click.option("--dry-run", is_flag=True, help="List the files, and remove none.")
@common.reporting
def command(game: str, out: Path | None, dry_run: bool, report: Report) -> None:
    """Remove the assets of GAME that neither its last build nor any release uses.

    Saves from earlier playtests may still need them: bring those up to date with `update` first.

    \b
    Example:
      tts-builder clean --dry-run
    """
    from tts_builder.building.cleaning import clean
    from tts_builder.building.output import OutputFolder, default_folder
    from tts_builder.storage.names import shown_path

    source = common.source_of(game)
    output = OutputFolder(out or default_folder(source.id))
    removed = clean(source, output, report, dry_run=dry_run)
    for path in removed:
        click.echo(shown_path(path))
    size = f"{sum(removed.values()) / 1e6:.1f} MB"
    common.say(
        f"{'Would remove' if dry_run else 'Removed'} {counted(len(removed), 'file')}, {size}."
    )
