"""`tts-builder install`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report


@click.command()
@common.game_argument
@common.tts_folder_option
@common.out_folder_option
@common.component_option
@common.language_option
@common.dpi_option
@common.source_options
@common.reporting
def command(
    game: str, tts_dir: Path | None, out: Path | None, report: Report, **flags: Any
) -> None:
    """Build GAME, and copy its save, thumbnail and assets into TTS's folder.

    \b
    Examples:
      tts-builder install ruinous
      tts-builder install reef --component cards
      tts-builder install --tts-dir "D:/Tabletop Simulator"
    """
    from tts_builder.building.entry import held_build
    from tts_builder.publishing.installing import install
    from tts_builder.publishing.local_files import local_assets
    from tts_builder.rulebook.job import renew_rulebooks
    from tts_builder.saves.game_folder import find_game_folder

    folder = find_game_folder(tts_dir)
    source = common.source_of(game)
    common.say(f"Building from {source}")
    options = common.build_options(**flags)
    with held_build(source, out, options, report, common.progress, renew_rulebooks) as build:
        path, is_local = install(build, folder, options.language, report), local_assets(build)
    common.show(report)
    menu = "Objects > Saved Objects" if options.component else "Games > Save & Load"
    common.say(f"Installed. In TTS, open {menu}.")
    if is_local:
        remedy = "see `tts-builder cloud -h`"
        if source.is_installed_copy:  # `cloud` could not record anything in it.
            copy = f"tts-builder new my-{source.id} --from {source.id}"
            remedy = f"install a copy of your own (`{copy}`), and {remedy}"
        common.say(f"Local files show only to the host. To play online, {remedy}.")
    click.echo(path)
