"""`tts-builder build`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@common.out_folder_option
@common.component_option
@common.language_option
@common.base_url_option
@common.dpi_option
@common.png_option
@common.source_options
@common.reporting
def command(game: str, out: Path | None, report: Report, **flags: Any) -> None:
    """Make the sheets and the TTS save of GAME, and print the save's path.

    GAME is a game's folder or file, a shipped game, a table of cards or a folder of card images.

    \b
    Examples:
      tts-builder build ruinous --lang all
      tts-builder build cards.xlsx --sheet Spells
      tts-builder build reef --component cards
      tts-builder build --base-url https://example.org/my-game
    """
    from tts_builder.building.entry import build_game
    from tts_builder.storage.names import shown_path

    source = common.source_of(game)
    common.say(f"Building from {source}")
    build = build_game(source, out, common.build_options(**flags), report, common.progress)
    common.show(report)
    work = f"{counted(build.drawn, 'image')} drawn" if build.drawn else "no image changed"
    common.say(f"{counted(build.pieces, 'piece')}, {counted(len(build.assets), 'asset')}; {work}")
    click.echo(shown_path(build.save))
