"""`tts-builder import`."""

from pathlib import Path

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted, listed


@click.command()
@click.argument("save", type=common.FILE, metavar="SAVE.json")
@click.option(
    "--out",
    required=True,
    type=common.FOLDER,
    metavar="DIR",
    help="A new folder, or one imported before.",
)
@click.option("--download", is_flag=True, help="Fetch the images that are not on this machine.")
@common.tts_folder_option
@common.allow_option
@common.reporting
def command(
    save: Path,
    out: Path,
    download: bool,
    tts_dir: Path | None,
    allow: tuple[Path, ...],
    report: Report,
) -> None:
    """Turn a TTS save or saved object into a game, which builds to the same table.

    Given a game that was imported before, it brings in what was changed in TTS since then,
    and keeps your own edits.

    \b
    Example:
      tts-builder import TS_Save_7.json --out my-mod
    """
    from tts_builder.importing.finding import Finder
    from tts_builder.importing.importer import import_save
    from tts_builder.importing.record import read_record

    finder = Finder(save, tts_dir, may_download=download)
    if last := read_record(out):
        from tts_builder.importing.reimporting import import_again

        options = common.build_options(allow=allow, draft=True)
        updated = vars(import_again(save, out, last, options, finder, report, common.progress))
        lines = [f"{how.capitalize()} {listed(files)}." for how, files in updated.items() if files]
    else:
        imported = import_save(save, out, finder, report, common.progress)
        lines = [f"Imported {listed(map(counted, imported, ('component', 'piece', 'script')))}."]
    common.show(report)
    common.say("\n".join(lines) or "No file has changed.")
    click.echo(out)
