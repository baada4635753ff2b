"""`tts-builder mend`."""

from pathlib import Path

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@click.option(
    "--download",
    is_flag=True,
    help="Try every URL, and fetch what is not on this machine.",
)
@click.option(
    "--host", "hosts", multiple=True, metavar="NAME", help="Take in this host's files too."
)
@click.option("--all", "are_all", is_flag=True, help="Take in the files of every host.")
@click.option("--dry-run", "is_dry", is_flag=True, help="Say what would change, and write nothing.")
@common.tts_folder_option
@common.allow_option
@common.reporting
def command(
    game: str,
    download: bool,
    hosts: tuple[str, ...],
    are_all: bool,
    is_dry: bool,
    tts_dir: Path | None,
    allow: tuple[Path, ...],
    report: Report,
) -> None:
    """Mend the dead URLs of an imported GAME, and list the assets that are lost.

    URLs that have moved are rewritten. Files on hosts that fail are moved into the game,
    so that `cloud` or `publish` hosts them anew.

    \b
    Examples:
      tts-builder mend my-mod
      tts-builder mend my-mod --download --host dropbox.com
    """
    from tts_builder.importing.finding import Finder
    from tts_builder.importing.mending import Hosts, described, mend, summary

    project = common.load(game, report, draft=True, allow=allow)
    finder = Finder(project.source.path, tts_dir, may_download=download)
    mended = mend(project, Hosts(hosts, are_all), finder, common.progress, is_dry=is_dry)
    if mended.lost:
        remedy = 'find copies of them, and name each in its object\'s file with "$file"'
        if not download:
            remedy = "load the mod once in TTS, or pass --download, and mend it again"
        lost = counted(len(mended.lost), "asset")
        report.warning(f"no copy was found of {lost}, so the old URLs stay", None, remedy)
    common.show(report)
    for link in mended.lost:
        click.echo(described(link))
    common.say(summary(mended, is_dry=is_dry))
