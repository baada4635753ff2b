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

from tts_builder.cli import common, paper_options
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
@click.option(
    "--pdf", type=common.FILE, metavar="F.pdf", help="Keep a print-and-play PDF up to date too."
)
@paper_options.paper_option
@click.option("--duplex", is_flag=True, help="Follow each page of the PDF with its backs.")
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
    pdf: Path | None,
    paper: tuple[float, float],
    duplex: bool,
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
      tts-builder watch --pdf cards.pdf --paper letter
    """
    from tts_builder.building.output import default_folder
    from tts_builder.preview.builder import Order
    from tts_builder.preview.server import listen
    from tts_builder.preview.watcher import Watcher
    from tts_builder.printing.kept_pdf import KeptPdf
    from tts_builder.printing.options import PrintOptions
    from tts_builder.saves.game_folder import find_game_folder

    gc.set_threshold(20_000)  # Lower than for other commands, as this one runs for hours.
    if tts_dir and not install:
        raise click.UsageError("--tts-dir says where to install: add --install")
    if not pdf and (duplex or common.is_given("paper")):
        raise click.UsageError("--paper and --duplex are for a PDF: add --pdf")
    if pdf:
        paper_options.refuse_all_languages(flags["language"])
    printing = PrintOptions(paper, backs="duplex" if duplex else "none")
    source = common.source_of(game)
    folder = find_game_folder(tts_dir) if install else None
    order = Order(source, out or default_folder(source.id), common.build_options(**flags), folder)
    server, session = listen(port), Watcher(order, _tell, KeptPdf(pdf, printing) if pdf else None)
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
