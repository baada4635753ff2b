"""`tts-builder clean`."""

from pathlib import Path

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@common.out_folder_option
@click.option("--dry-run", is_flag=True, help="List the files, and remove none.")
@click.option(
    "--forget", is_flag=True, help="Also remove the assets of updated saves that are gone."
)
@common.tts_folder_option
@common.reporting
def command(
    game: str, out: Path | None, dry_run: bool, forget: bool, tts_dir: Path | None, report: Report
) -> None:
    """Remove the assets of GAME that no build, release or save uses.

    Saves are sought in the game's folder, in this one, in TTS's, and wherever `update` wrote them.

    \b
    Example:
      tts-builder clean --dry-run
    """
    from tts_builder.building.cleaning import clean
    from tts_builder.building.output import OutputFolder, default_folder
    from tts_builder.saves.game_folder import find_game_folder, usual_folders
    from tts_builder.storage.names import shown_path

    source = common.source_of(game)
    output = OutputFolder(out or default_folder(source.id))
    folders = [find_game_folder(tts_dir)] if tts_dir else usual_folders()
    removed = clean(source, output, folders, report, dry_run=dry_run, forget=forget)
    for path in removed:
        click.echo(shown_path(path))
    size = f"{sum(removed.values()) / 1e6:.1f} MB"
    common.say(
        f"{'Would remove' if dry_run else 'Removed'} {counted(len(removed), 'file')}, {size}."
    )
