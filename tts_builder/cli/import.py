"""`tts-builder import`."""

from pathlib import Path

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted, listed


@click.command()
@click.argument("save", type=common.FILE, metavar="SAVE.json")
@click.option("--out", required=True, type=common.FOLDER, metavar="DIR", help="A new folder.")
@click.option("--download", is_flag=True, help="Fetch the images that are not on this machine.")
@common.tts_folder_option
@common.reporting
def command(save: Path, out: Path, download: bool, tts_dir: Path | None, report: Report) -> None:
    """Turn a TTS save or saved object into a game, which builds to the same table.

    \b
    Example:
      tts-builder import TS_Save_7.json --out my-mod
    """
    from tts_builder.importing.finding import Finder
    from tts_builder.importing.importer import import_save

    finder = Finder(save, tts_dir, may_download=download)
    imported = import_save(save, out, finder, report, common.progress)
    common.show(report)
    counts = map(counted, imported, ("component", "piece", "script"))
    common.say(f"Imported {listed(counts)}.")
    click.echo(out)
