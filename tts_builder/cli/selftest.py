"""`tts-builder selftest`."""

from pathlib import Path

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report


@click.command()
@common.tts_folder_option
@common.reporting
def command(tts_dir: Path | None, report: Report) -> None:
    """Install a small mod that tests, inside TTS, the facts on which tts-builder relies.

    Load it and click Start. It writes a report into the notebook, to paste into a bug report.

    \b
    Examples:
      tts-builder selftest
      tts-builder selftest --tts-dir "D:/Tabletop Simulator"
    """
    from tts_builder.saves.game_folder import find_game_folder
    from tts_builder.selftest.mod import NAME, install_selftest

    path = install_selftest(find_game_folder(tts_dir), report)
    common.show(report)
    common.say(f'Installed. In TTS, load "{NAME}" from Games > Save & Load, and click Start.')
    click.echo(path)
