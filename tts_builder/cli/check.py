"""`tts-builder check`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report

strict_option = click.option(
    "--strict/--no-strict",
    default=None,
    help="Make errors of slips that TTS lets pass.  [default: for a game's own Lua]",
)


@click.command()
@common.game_argument
@click.option("--online", is_flag=True, help="Also fetch each URL, and compare it with its asset.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 600, min_open=True),
    default=20,
    show_default=True,
    metavar="SECONDS",
    help="With --online, how long a server may be silent.",
)
@strict_option
@common.out_folder_option
@common.source_options
@common.reporting
def command(
    game: str,
    online: bool,
    timeout: float,
    strict: bool | None,
    out: Path | None,
    report: Report,
    **reading: Any,
) -> None:
    """Find the mistakes in GAME without building it, or those in a SAVE.json.

    It lays out every face in every language, and runs the setup for each player count and option.
    Nothing is fetched without --online, which for a GAME looks at the save of its last build.

    \b
    Examples:
      tts-builder check
      tts-builder check TS_Save_12.json
      tts-builder check site/my-game.json --online
    """
    from tts_builder.saves.reading import is_save_file

    for name in ("timeout", "out"):
        if not online and common.is_given(name):
            raise click.UsageError(f"--{name} goes with --online")
    save = Path(game) if is_save_file(Path(game)) else None
    if save:
        from tts_builder.checks.saves import check_save_file

        common.warn_of_flags_for_a_game(reading, report)
        summary = check_save_file(save, report, strict)
    else:
        from tts_builder.checks.games import check_game

        summary = check_game(common.load(game, report, **reading), game, strict)
    if online:
        from tts_builder.publishing.online import check_last_build, check_online

        summary += "\n" + (
            check_online(save, timeout, report, common.progress)
            if save
            else check_last_build(common.source_of(game), out, timeout, report, common.progress)
        )
    common.show(report)
    if not report.errors:
        click.echo(summary)
