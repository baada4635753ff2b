"""`tts-builder list`."""

from typing import Any

import click

from tts_builder.cli import common
from tts_builder.diagnostics import Report, counted


@click.command()
@common.game_argument
@click.option("--stats", is_flag=True, help="Chart each deck's make-up: types, costs and so on.")
@common.json_option
@common.language_option
@common.source_options
@common.reporting
def command(game: str, stats: bool, as_json: bool, report: Report, **reading: Any) -> None:
    """List the components of GAME and their items.

    \b
    Examples:
      tts-builder list ruinous
      tts-builder list cards.csv --json
      tts-builder list cards.csv --stats --where "type == 'Spell'"
    """
    from tts_builder.cli.bar_charts import charts
    from tts_builder.loading.listing import listing

    loaded = common.load(game, report, **reading).game
    common.show(report)
    if as_json:
        common.echo_json(listing(loaded, with_stats=stats))
        return
    for component in loaded.components.values():
        total = sum(item.count for item in component.items)
        click.secho(f"{component.name}: {counted(total, 'piece')} ({component.kind})", bold=True)
        if stats:
            click.echo("".join(f"{line}\n" for line in charts(component)), nl=False)
            continue
        width = max((len(item.id) for item in component.items), default=0)
        for item in component.items:
            click.echo(f"{item.count:6} x {item.id:{width}}  {' '.join(item.name.split())}")
