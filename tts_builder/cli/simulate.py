"""`simulate`: run the setup without the game."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import InputError, Report

if TYPE_CHECKING:
    from tts_builder.simulator.running import Runner
    from tts_builder.simulator.save_file import SaveFile
    from tts_builder.simulator.table import Table


def _pairs(
    _context: click.Context, _parameter: click.Parameter, given: list[str]
) -> dict[str, str]:
    for text in given:
        if "=" not in text:
            raise click.BadParameter(f'write "{text}" as KEY=VALUE')
    return {key.strip(): value.strip() for key, _, value in (text.partition("=") for text in given)}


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
    help="The seed, as typed into the panel in the game.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_pairs,
    help="Choose one of the game's options.",
)
@click.option(
    "--runs",
    type=click.IntRange(1),
    default=1,
    metavar="R",
    help="Set up R times, with seeds S, S + 1, ..., and report how fair the setup is.",
)
@common.json_option
@click.option(
    "--picture",
    type=common.FILE,
    metavar="F.png",
    callback=_image_file,
    help="Draw the table of the first run.",
)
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
    from tts_builder.simulator import summary
    from tts_builder.simulator.fairness import Tally
    from tts_builder.simulator.invariants import check_table
    from tts_builder.simulator.running import Runner
    from tts_builder.source.files import naming_files_of

    file = _open(game, report, reading, needs_images=picture is not None)
    common.show(report)
    if players is None:
        players = min((file.stamp["players"] if file.stamp else []) or [1])
    folders = [] if is_save(game) else common.source_of(game).folders
    with naming_files_of(folders, report) as found:
        runner = Runner(file)
        tables = _tables(runner, game, players, range(seed, seed + runs), options)
        first, tally = next(tables), Tally()
        found.add(*runner.caveats(), *check_table(first))
        if picture:
            _draw(first, picture)
        with common.progress("Setting up", runs) as advance:
            for table in itertools.chain([first], tables):
                if as_json:
                    click.echo(table.to_json_line())
                else:
                    tally.add(table)
                advance(1)
        if not as_json:
            click.echo(
                summary.describe_tally(tally, first) if runs > 1 else summary.describe_table(first)
            )


def _tables(
    runner: "Runner", game: str, players: int, seeds: range, options: dict[str, str]
) -> Iterator["Table"]:
    from tts_builder.simulator.scenarios import reproduction, with_reproduction

    seed = seeds.start
    try:
        for table in runner.run_many(players, seeds, options):
            yield table
            seed += 1
    except InputError as error:
        if seed == seeds.start:
            raise
        again = reproduction(game, players, seed, options)
        raise InputError.of(with_reproduction(error.diagnostics, again)) from None


def is_save(game: str) -> bool:
    """Whether GAME is a TTS save. Another JSON file is a list of cards or a game file."""
    path = Path(game)
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    content = path.read_bytes()
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return b'"ObjectStates"' in content or b'"SaveName"' in content
    return isinstance(data, dict) and "ObjectStates" in data


def _open(game: str, report: Report, reading: dict[str, Any], *, needs_images: bool) -> "SaveFile":
    from tts_builder.simulator.save_file import SaveFile

    if is_save(game):
        common.warn_of_flags_for_a_game(reading, report)
        return SaveFile.open(Path(game))
    if needs_images:
        from tts_builder.building.entry import build_game

        asked = common.build_options(**reading)
        return SaveFile.open(
            build_game(common.source_of(game), None, asked, report, common.progress).save
        )
    from tts_builder.building.assemble import draft_save

    return SaveFile.open(*draft_save(common.load(game, report, **reading)))


def _draw(table: "Table", path: Path) -> None:
    from tts_builder.simulator.picture.drawing import draw_table

    image = draw_table(table.save(), table.file.read_asset)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, quality=92)
    common.say(f"Drew {path}")
