"""How long games run, and whether a seat or a card dominates: python -m benchmarks.games

The players keep each game in their heads, from a simulated setup. The tests show that the
buttons give the same game, and --buttons plays through them here too.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import mean, quantiles

import click

from benchmarks.games.hands import Hands, NoHands
from benchmarks.games.reef import ReefGame
from benchmarks.games.ruinous import RuinousGame
from tts_builder import Session, simulate_runs
from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import Report
from tts_builder.load import load_project

Played = ReefGame | RuinousGame
GAMES_A_SETUP = 10  # Without the buttons, a setup costs more than a game.
VARIANTS = {
    "ruinous": [(players, dict[str, str]()) for players in (3, 4)],
    "reef": [(n, {"rules": rules}) for rules in ("summary", "published") for n in (2, 3, 4)],
}


def play(game: Played) -> Played:
    while not game.is_last_round:
        game.play_round()
    game.finish()
    return game


def games(
    name: str, players: int, options: dict[str, str], count: int, has_hands: bool
) -> Iterator[Played]:
    kind = RuinousGame if name == "ruinous" else ReefGame
    draft = draft_save(load_project(name, Report()))
    if not has_hands:
        for table in simulate_runs(
            draft.save,
            players=players,
            seeds=range(math.ceil(count / GAMES_A_SETUP)),
            options=options,
            read_asset=draft.read_asset,
        ):
            for seed in range(table.seed * GAMES_A_SETUP, count)[:GAMES_A_SETUP]:
                yield play(kind(table, Random(seed), NoHands()))
    for seed in range(count if has_hands else 0):
        session = Session(draft.save, players=players, seed=seed, read_asset=draft.read_asset)
        table = session.setup(seed=seed, options=options)
        game = play(kind(table, Random(seed), Hands(session, table)))
        sheet = session.call("gameScores")["seats"]
        if {color: row["total"] for color, row in sheet.items()} != game.totals():
            raise click.ClickException(f"seed {seed}: {sheet} is not {game.totals()}")
        yield game


def share(game: Played, color: str) -> float:
    winners = game.winners()
    return (color in winners) / len(winners)


def tell_of_seats(label: str, played: list[Played]) -> None:
    rounds = [game.rounds for game in played]
    low, *_, high = quantiles(rounds, n=20)
    points = mean(total for game in played for total in game.totals().values())
    turns = range(len(played[0].seats))
    wins = (mean(share(game, game.seats[turn].color) for game in played) for turn in turns)
    shares = ", ".join(f"{one:.0%}" for one in wins)
    print(f"| {label} | {mean(rounds):.1f} ({low:.0f} to {high:.0f}) | {points:.0f} | {shares} |")


def tell_of_cards(played: list[Played]) -> None:
    wins, paid = defaultdict[str, list[float]](list), defaultdict[str, list[int]](list)
    for game in played:
        if isinstance(game, ReefGame):
            for _, kind, points in game.paid:
                paid[kind].append(points)
        elif game.is_reversed:  # There, a good card loses the game.
            continue
        for color, kind in set(game.holdings()):
            wins[kind].append(share(game, color) * len(game.seats))
    print("\n| Card | Players who had it | Their wins, 1 being fair | Points a play |")
    print("|---|--:|--:|--:|")
    for kind in sorted(wins, key=lambda kind: -mean(wins[kind])):
        each = f"{mean(paid[kind]):.1f}" if paid else ""
        print(f"| {kind} | {len(wins[kind])} | {mean(wins[kind]):.2f} | {each} |")


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(VARIANTS)))
@click.option("--games", "count", type=click.IntRange(2), default=500, help="Of each variant.")
@click.option("--buttons", is_flag=True, help="Play on the simulated table, and compare scores.")
def main(names: tuple[str, ...], count: int, buttons: bool) -> None:
    for name in names or VARIANTS:
        print(
            f"\n| {name} | Rounds (5% to 95%) | Points | Wins, in turn order |\n|---|--:|--:|---|"
        )
        everything: list[Played] = []
        for players, options in VARIANTS[name]:
            played = list(games(name, players, options, count, buttons))
            tell_of_seats(", ".join([f"{players} players", *options.values()]), played)
            everything += played
        tell_of_cards(everything)


main(prog_name="python -m benchmarks.games")
