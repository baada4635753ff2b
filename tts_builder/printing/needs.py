"""The copies that a game for so many players, or with such options, can do without."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tts_builder.building.assemble import draft_save
from tts_builder.diagnostics import InputError, Report, listed
from tts_builder.loading.project import Project
from tts_builder.model.base import Spec
from tts_builder.model.game import Game
from tts_builder.model.setup import Move
from tts_builder.simulator.running import Runner, options_for
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.table import Table
from tts_builder.templating import words_in

_SEEDS = 24  # For each way to play that is asked for, to tell what chance decides.
_SEEDS_IN_ALL = 96
_OTHER_SEEDS = 6
_MAX_WAYS = 64

_Way = tuple[int, dict[str, str]]


def spare_copies(project: Project, players: int | None, chosen: Mapping[str, str]) -> Counter[str]:
    """Return, by item, the copies that other setups use and this one never does.

    A missing piece costs more than a sheet. So all is kept of a component from which chance
    picks, or a button takes, and so is what no setup uses: it may be needed later in the game.
    """
    game = project.original
    if players is not None and players not in game.players:
        message = f"{game.name} is for {listed(game.players, 'or')} players, not {players}"
        raise InputError(message, None, "give one of those with --players")
    if not game.has_master_box:
        if chosen:
            raise InputError(f"{game.name} has no options", None, "leave --option out")
        remedy = "leave pieces out with --except"
        project.report.note("this game has no setup to tell which pieces it needs", None, remedy)
        return Counter()
    file = SaveFile.open(*draft_save(project))
    assert file.setup
    options, settled = file.setup["options"], options_for(file, chosen)
    is_open = {key: key not in chosen and key.partition(".")[0] not in chosen for key in options}
    open_options = {key: options[key] if is_open[key] else [settled[key]] for key in options}
    counts, runner = [players] if players else game.players, Runner(file)
    if len(counts) * math.prod(map(len, open_options.values())) > _MAX_WAYS:
        remedy = (
            f"settle more of them with --option: {listed(key for key in options if is_open[key])}"
        )
        raise InputError("there are too many ways to play to try each", None, remedy)
    needed: Counter[str] = Counter()
    kept = set(_taken_later(game))
    ways = list(_ways(counts, open_options))
    for count, values in ways:
        seeds = range(max(_SEEDS, _SEEDS_IN_ALL // len(ways)))
        first, *others = (_used(one, game) for one in runner.run_many(count, seeds, values))
        for other in others:
            kept.update(key.partition("/")[0] for key in (first - other) + (other - first))
        needed |= first
    most = needed.copy()
    for count, values in itertools.islice(_ways(game.players[::-1], options), _MAX_WAYS):
        with Report().catching():  # A way that the game refuses needs nothing.
            for table in runner.run_many(count, range(_OTHER_SEEDS), values):
                most |= _used(table, game)
    spare = most - needed
    return Counter({key: spare[key] for key in spare if key.partition("/")[0] not in kept})


def _ways(counts: Sequence[int], options: Mapping[str, list[str]]) -> Iterator[_Way]:
    for values in itertools.product(*options.values()):
        yield from ((count, dict(zip(options, values, strict=True))) for count in counts)


def _used(table: Table, game: Game) -> Counter[str]:
    """Of an endless supply, it only matters whether it is used."""
    used = Counter(f"{piece.component}/{piece.id}" for piece in (*table.in_play, *table.supplies))
    for item in game.items():
        if used[item.key] and game.components[item.component].supply == "endless":
            used[item.key] = 1
    return used


def _taken_later(game: Game) -> Iterator[str]:
    """Yield the components from which a step during play may take."""
    assert game.setup
    later = [value for key, value in game.setup if key != "steps"]
    for name in {word for source in _sources(later) for word in words_in(source)}:
        is_hidden = name in game.places and game.places[name].kind == "off_table"
        yield from game.components if is_hidden or name == "box" else [name]


def _sources(data: object) -> Iterator[str]:
    if isinstance(data, Move):
        yield from data.source
    elif isinstance(data, Spec | dict):
        yield from _sources([*dict(data).values()])
    elif isinstance(data, tuple | list):
        yield from itertools.chain.from_iterable(map(_sources, data))
