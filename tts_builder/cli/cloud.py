"""`tts-builder cloud`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@click.option(
    "--save",
    type=common.FILE,
    metavar="SAVE.json",
    help="The save made after Upload All.  [default: the game's latest in TTS's folder]",
)
@common.tts_folder_option
@common.out_folder_option
@click.option("--lang", "language", metavar="CODE", help="The language; by default the save's.")
@common.resolution_option("Resolution; by default the save's.")
@common.source_options
@common.reporting
def command(
    game: str,
    save: Path | None,
    tts_dir: Path | None,
    out: Path | None,
    report: Report,
    **flags: Any,
) -> None:
    """Record where Steam Cloud has the assets of GAME, so that other players can see them.

    First install GAME, load it, use Modding > Cloud Manager > Upload All, and save. Later builds
    use the recorded URLs, so only what changes needs uploading again. This also writes the
    Workshop's description and thumbnail.

    \b
    Examples:
      tts-builder cloud
      tts-builder cloud my-game --save TS_Save_12.json
    """
    from tts_builder.publishing.cloud import newest_upload, record_upload
    from tts_builder.saves.cloud_record import record_path
    from tts_builder.saves.game_folder import find_game_folder
    from tts_builder.storage.names import shown_path

    source = common.source_of(game)
    source.refuse_if_installed()
    save = save or newest_upload(find_game_folder(tts_dir), source.id)
    common.say(f"Matching {save} with {source}")
    options = common.build_options(**flags)
    files, assets, new, local = record_upload(source, save, out, options, report, common.progress)
    common.show(report)
    hosted = f"{assets - local:,} of {counted(assets, 'asset')}"
    common.say(f"On Steam Cloud: {hosted} ({new:,} newly recorded).")
    common.say(f"For the Workshop: {' and '.join(map(shown_path, files))}")
    if not local:
        common.say(
            "Install again, with the same flags, and share or upload the save that it makes."
        )
    click.echo(shown_path(record_path(source)))
