"""`tts-builder watch`."""

import contextlib
import gc
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Diagnostic, Report


@click.command()
@common.game_argument
@click.option("--install", is_flag=True, help="Put each good build into TTS's folder too.")
@common.tts_folder_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The preview's port; 0 takes any.  [default: 8420, or the next that is free]",
)
@click.option(
    "--open/--no-open",
    "opens",
    default=None,
    help="Open the preview in the browser.  [default: in a terminal]",
)
@common.out_folder_option
@common.language_option
@common.dpi_option
@common.source_options
@common.reporting
def command(
    game: str,
    install: bool,
    tts_dir: Path | None,
    port: int | None,
    opens: bool | None,
    out: Path | None,
    report: Report,
    **flags: Any,
) -> None:
    """Build GAME whenever one of its files is saved, and show it in the browser.

    The preview has every piece, with boxes that can be dragged, and a table to play on.
    Only this machine can reach it. Ctrl+C stops.

    \b
    Examples:
      tts-builder watch
      tts-builder watch cards.xlsx --draft
      tts-builder watch ruinous --install
    """
    from tts_builder.building.output import default_folder
    from tts_builder.preview.builder import Order
    from tts_builder.preview.server import listen
    from tts_builder.preview.watcher import Watcher
    from tts_builder.saves.game_folder import find_game_folder

    gc.set_threshold(700)  # Python's own: unlike other commands, this one runs for hours.
    if tts_dir and not install:
        raise click.UsageError("--tts-dir says where to install: add --install")
    source = common.source_of(game)
    folder = find_game_folder(tts_dir) if install else None
    order = Order(source, out or default_folder(source.id), common.build_options(**flags), folder)
    server, session = listen(port), Watcher(order, _tell)
    with contextlib.suppress(KeyboardInterrupt), server.serving(session):
        common.say(f"Watching {source}. Ctrl+C stops.")
        click.echo(server.url)
        if sys.stdout.isatty() if opens is None else opens:
            threading.Thread(target=click.launch, args=(server.url,), daemon=True).start()
        session.run()


def _tell(diagnostics: Sequence[Diagnostic], line: str) -> None:
    report = Report()
    report.add(*diagnostics)
    common.show(report)
    common.say(f"{time.strftime('%H:%M:%S')} {line}")
