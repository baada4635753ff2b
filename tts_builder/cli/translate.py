"""`tts-builder translate`."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@click.option("--lang", "language", metavar="CODE", help="The language, such as de or zh-Hans.")
@click.option("--out", type=common.FILE, help="Export to this .xlsx or .csv file.")
@click.option("--from", "filled", type=common.FILE, help="Take this spreadsheet back.")
@click.option("--accept", is_flag=True, help="Record that the translations suit today's source.")
@click.option("--only", multiple=True, metavar="KEY", help="Accept only this key; * is a wildcard.")
@common.source_options
@common.reporting
def command(
    game: str,
    language: str | None,
    out: Path | None,
    filled: Path | None,
    accept: bool,
    only: tuple[str, ...],
    report: Report,
    **reading: Any,
) -> None:
    """Export a language of GAME as a spreadsheet, or take one back into lang/CODE.yaml.

    With none of --out, --from and --accept, show how far each language has come.

    \b
    Examples:
      tts-builder translate --lang de --out de.xlsx
      tts-builder translate --from de.xlsx
      tts-builder translate --lang de --accept --only "units/scout.*"
    """
    from tts_builder.storage.names import shown_path
    from tts_builder.translation import spreadsheet, updating

    if sum(map(bool, (out, filled, accept))) > 1:
        raise click.UsageError("give only one of --out, --from and --accept")
    if only and not accept:
        raise click.UsageError("--only goes with --accept")
    if (out or accept) and not language:
        raise click.UsageError("say which language, as in --lang de")
    project = common.load(game, report, **reading)
    if filled:
        taken, path = spreadsheet.take_back(project, language, filled)
        common.say(f"{counted(taken, 'text')} taken")
    elif out:
        texts, missing, stale = spreadsheet.export(project, str(language), path := out)
        common.say(f"{counted(texts, 'text')}: {missing:,} missing, {stale:,} stale")
    elif accept:
        accepted, path = updating.accept(project, str(language), only)
        common.say(f"{counted(accepted, 'text')} accepted")
    text = shown_path(path) if filled or out or accept else updating.status(project, language)
    common.show(report)
    click.echo(text)
