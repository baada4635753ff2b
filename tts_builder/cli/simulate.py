"""`simulate`: run the setup without the game."""

from pathlib import Path
from typing import Any

import click

from tts_builder.cli import common
from tts_builder.cli.check import strict_option
from tts_builder.diagnostics import Report


def _image_file(_context: click.Context, _parameter: click.Parameter, path: Path | None) -> Any:
    if path and path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp"):
        raise click.BadParameter("give a file that ends in .png, .jpg or .webp")
    return path


@click.command()
@common.game_argument
@click.option("--players", type=int, metavar="N", help="How many play.  [default: the fewest]")
@click.option(
    "--seed",
    type=int,
    default=1,
    metavar="S",
    show_default=True,
    help="The seed, as typed into the panel in TTS.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=common.pairs,
    help="Choose one of the game's options.",
)
@click.option(
    "--runs",
    type=click.IntRange(1),
    default=1,
    metavar="R",
    help="Set up R times, with seeds S, S + 1, ..., check each table, and say how fair it is.",
)
@common.json_option
@click.option(
    "--picture",
    type=common.FILE,
    metavar="F.png",
    callback=_image_file,
    help="Draw the table of the first run.",
)
@strict_option
@common.language_option
@common.source_options
@common.reporting
def command(
    game: str,
    players: int | None,
    seed: int,
    options: dict[str, str],
    runs: int,
    as_json: bool,
    picture: Path | None,
    strict: bool | None,
    report: Report,
    **reading: Any,
) -> None:
    """Run the setup of GAME, or of a SAVE.json, on a simulated table.

    \b
    Examples:
      tts-builder simulate ruinous --players 3 --picture table.png
      tts-builder simulate ruinous --players 4 --option boards=beginner --json
      tts-builder simulate ruinous --players 4 --runs 10000
    """
    from tts_builder.bundling.source_map import SourceMap
    from tts_builder.checks.simulating import SimulatedSave, Simulation, save_of, write_picture
    from tts_builder.saves.reading import is_save_file
    from tts_builder.simulator.errors import NotModelledError, ScriptError
    from tts_builder.simulator.fairness import Tally, draw_of
    from tts_builder.simulator.save_file import SaveFile
    from tts_builder.simulator.summary import describe_table, describe_tally
    from tts_builder.simulator.table import Table
    from tts_builder.source.files import naming_files_of

    if is_save_file(Path(game)):
        common.warn_of_flags_for_a_game(reading, report)
        save, folders = SimulatedSave(SaveFile.open(Path(game), None, strict), SourceMap()), []
    else:
        source, asked = common.source_of(game), common.build_options(**reading)
        save = save_of(
            source, asked, report, common.progress, is_drawn=bool(picture), strict=strict
        )
        folders = source.folders
    common.show(report)
    file, sources = save.file, save.sources
    with naming_files_of(folders, report) as named, sources.placing(file.data, named) as found:
        try:
            simulation = Simulation(save, game, players, range(seed, seed + runs), options, found)
        except (NotModelledError, ScriptError):
            if picture:
                write_picture(file.data, file, picture)
                common.say(f"Drew {picture}: the table as it was saved, since a script stopped")
            raise
        first = simulation.first
        if picture:
            write_picture(first.save(), file, picture)
            common.say(f"Drew {picture}")
        if as_json:
            simulation.finish(Table.to_json_line, click.echo, common.progress)
        else:
            tally = Tally(first)
            simulation.finish(draw_of, tally.add, common.progress)
            click.echo(describe_tally(tally, first) if runs > 1 else describe_table(first))
