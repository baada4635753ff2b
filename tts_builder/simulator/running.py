"""Running a save's setup from start to end, once or for many seeds."""

import itertools
import marshal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import length_hint
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from tts_builder.diagnostics import Diagnostic, InputError, Span, counted, listed, quoted, suggest
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.stamp import LARGEST_SEED
from tts_builder.simulator.assets import ReadAsset
from tts_builder.simulator.errors import refusal, slowest_retry
from tts_builder.simulator.readout import TableReader
from tts_builder.simulator.runtime import LUA, Engine, LuaWorld
from tts_builder.simulator.save_file import SEATS, SaveFile, SaveSource
from tts_builder.simulator.secrecy import told_secrets
from tts_builder.simulator.table import Table
from tts_builder.work import in_order, worker_count

T = TypeVar("T")
Players = int | Sequence[str]
Options = Mapping[str, str] | None

# In game time. A script that is still at work after these has a timer that never stops.
LOAD_SECONDS = 5
SETTLE_SECONDS = 300
_FOREIGN_SETTLE_SECONDS = 60  # A published mod may wait for its players.
_RUNS_BEFORE_THREADS = 16
_MAX_THREADS = 4
_MOST_ANSWERS = 500

_latest = threading.local()


def seats_for(file: SaveFile, players: Players) -> list[str]:
    if not isinstance(players, int):
        for color in players:
            if color not in (*SEATS, "Grey", "Black"):
                raise InputError(f"there is no seat {quoted(color)}", None, suggest(color, SEATS))
        return list(players)
    if not 0 <= players <= len(file.seats):
        raise InputError(
            f"this table has {counted(len(file.seats), 'seat')}, not {players}", Span(file.name)
        )
    return file.seats[:players]


def _allowed_seats(file: SaveFile, players: Players) -> list[str]:
    count = players if isinstance(players, int) else len(players)
    allowed = file.stamp["players"] if file.stamp else []
    if allowed and count not in allowed:
        raise InputError(
            f"this game is for {listed(allowed, 'or')} players, not {count}",
            None,
            f"try --players {min(allowed, key=lambda other: abs(other - count))}",
        )
    return seats_for(file, players)


def options_for(file: SaveFile, options: Options) -> dict[str, str]:
    """Return every option's value, the default where none is given."""
    if not file.stamp:
        return dict(options or {})
    known = file.setup["options"] if file.setup else {}
    options = dict(pair for given in (options or {}).items() for pair in _parts(*given, known))
    for name, value in options.items():
        if name not in known:
            remedy = suggest(name, known) or "this game has no options"
            raise InputError(f"there is no option {quoted(name)}", None, remedy)
        if str(value) not in known[name]:
            message = f"the option {name} cannot be {quoted(value)}"
            raise InputError(message, None, suggest(str(value), known[name]))
    return {name: str(options.get(name, values[0])) for name, values in known.items()}


def _parts(name: str, value: str, known: Mapping[str, list[str]]) -> Iterable[tuple[str, str]]:
    """A set may be given as its members, and the seats' option as their values, with commas."""
    parts = [key for key in known if key.startswith(f"{name}.")]
    if name in known or not parts:
        return [(name, value)]
    given = [word.strip() for word in str(value).split(",") if word.strip()]
    if all(part.removeprefix(f"{name}.") in SEATS for part in parts):
        return zip(parts, given, strict=False)
    return (dict.fromkeys(parts, "no") | {f"{name}.{word}": "yes" for word in given}).items()


def run_setup(
    model: LuaWorld, seats: list[str], seed: int, options: Mapping[str, str]
) -> dict[str, Any]:
    """Set up, with any choices answered by the seed, and return the script's status."""
    short = abs(seed) % (LARGEST_SEED + 1) * (-1 if seed < 0 else 1)
    seconds = (
        SETTLE_SECONDS if model.file.setup or model.file.is_strict else _FOREIGN_SETTLE_SECONDS
    )

    def call(name: str, *arguments: Any) -> Any:
        if name == "setupStatus":
            return status_of(model)
        return model.request("call", name, arguments, len(arguments))

    call("setup", {"players": seats, "seed": short, "options": options})
    status = answer_at_random(call, partial(model.request, "settle", seconds, True), Random(seed))
    if status.get("problem"):
        raise refusal(status, str(model.file.data.get("LuaScript")))
    return status


def answer_at_random(
    call: Callable[..., Any], settle: Callable[[], object], chance: Random
) -> dict[str, Any]:
    """Answer choices until none waits and the table rests. Return the script's status."""
    for _ in range(_MOST_ANSWERS):
        settle()
        status: dict[str, Any] = call("setupStatus")
        if not status.get("choices"):
            return status
        asked = chance.choice(status["choices"])
        count = chance.randint(int(asked["min"]), int(asked["max"]))
        picks = chance.sample(asked["options"], count)
        call("answerChoice", {"player": asked["player"], "pieces": picks})
    remedy = 'a "while" round a "choose" needs a way to end'
    raise InputError(
        f"players are still asked to choose after {_MOST_ANSWERS} answers", None, remedy
    )


def status_of(model: LuaWorld) -> dict[str, Any]:
    """Return what a generated script says of itself. Others say nothing."""
    status = model.request("status") if model.file.setup else None
    return status if isinstance(status, dict) else {}


class Runner:
    """Sets one save up again and again, each time on a freshly loaded table."""

    def __init__(self, file: SaveFile, engine: Engine = LUA) -> None:
        self.file = file
        self._model = LuaWorld(file, engine)
        self._reader = TableReader(self._model)
        self._lock = threading.Lock()

    def run(self, players: Players, seed: int, options: Options = None) -> Table:
        seats, chosen = _allowed_seats(self.file, players), options_for(self.file, options)
        replay = partial(self._replay, seats, seed, chosen)
        with self._lock:
            status = self._play(seats, seed, chosen)
            table = self._reader.read(seed, seats, chosen, replay)
        table.warnings += told_secrets(status, self.file)
        return table

    def caveats(self) -> list[Diagnostic]:
        """Return a warning if the runs so far had to guess the size of pieces that we made."""
        unread = set(self._model.unread_assets) if self.file.setup else set()
        message = (
            f"{counted(len(unread), 'asset')} of this save could not be read here, "
            "so those pieces' sizes and heights are guessed and their positions go unchecked"
        )
        remedy = (
            'put the build\'s "assets" folder beside a save; '
            "an imported mod gets its files with `tts-builder mend --all`"
        )
        return [Diagnostic("warning", message, Span(self.file.name), remedy)] if unread else []

    def started_scripts(self) -> list[str]:
        """Return the objects' scripts that the latest run has started."""
        return self._model.request("startedScripts") or []

    def slowest_retry(self) -> tuple[Span, int] | None:
        """Return the `retry` step that was most work in the latest run, and its steps of Lua."""
        lines = self._model.request("busyLines") or {}
        return slowest_retry(lines, str(self.file.data.get("LuaScript")))

    def run_many(self, players: Players, seeds: Iterable[int], options: Options) -> Iterator[Table]:
        is_known_long = length_hint(waiting := iter(seeds)) > 2 * _RUNS_BEFORE_THREADS
        alone = 1 if is_known_long else _RUNS_BEFORE_THREADS
        return self.each(lambda own, seed: own.run(players, seed, options), waiting, alone=alone)

    def each(
        self, work: Callable[["Runner", int], T], seeds: Iterable[int], *, alone: int
    ) -> Iterator[T]:
        """Yield a result a seed, in order. After the first `alone`, threads share the work.

        Each has a runner of its own, and Lua lets go of the GIL.
        """
        waiting = iter(seeds)
        for seed in itertools.islice(waiting, alone):
            yield work(self, seed)
        spare, own = [self], threading.local()

        def run(seed: int) -> T:
            if not hasattr(own, "runner"):
                try:
                    own.runner = spare.pop()
                except IndexError:
                    own.runner = Runner(self.file)
                    own.runner._model.unread_assets = self._model.unread_assets
            return work(own.runner, seed)

        workers = min(worker_count(), _MAX_THREADS)
        pool = ThreadPoolExecutor(workers)
        try:
            yield from in_order(lambda seed: pool.submit(run, seed), waiting, 3 * workers)
        finally:
            pool.shutdown(cancel_futures=True)

    def _play(self, seats: list[str], seed: int, options: Mapping[str, str]) -> dict[str, Any]:
        model, file = self._model, self.file
        model.load(seed, seats)
        model.request("settle", LOAD_SECONDS, False)
        if file.setup or (not file.stamp and model.request("has", "setup")):
            return run_setup(model, seats, seed, options)
        if options:
            message = 'this save has no global function "setup" to take options'
            raise InputError(message, Span(file.name), "define it, without `local`")
        return {}

    def _replay(self, seats: list[str], seed: int, options: Mapping[str, str]) -> SaveObject:
        """A seed gives the same run again, so no table needs to keep a save of its own."""
        with self._lock:
            self._play(seats, seed, options)
            return self.file.updated(self._model.request("save"))


def _runner(save: SaveSource, read_asset: ReadAsset | None, strict: bool | None) -> Runner:
    """Tests simulate one save for seed after seed, so the latest is kept ready."""
    try:
        content = marshal.dumps(save, 2) if isinstance(save, dict) else Path(save).read_bytes()
    except (OSError, ValueError):
        return Runner(SaveFile.open(save, read_asset, strict))
    key = (content, read_asset, strict, None if isinstance(save, dict) else Path(save).absolute())
    if getattr(_latest, "key", None) != key:
        own = marshal.loads(content) if isinstance(save, dict) else save
        _latest.runner, _latest.key = Runner(SaveFile.open(own, read_asset, strict)), key
    runner: Runner = _latest.runner
    return runner


def simulate(
    save: SaveSource,
    *,
    players: Players,
    seed: int = 0,
    options: Options = None,
    read_asset: ReadAsset | None = None,
    strict: bool | None = None,
) -> Table:
    """Load the save, seat the players, call `setup` if there is one, and return the table."""
    return _runner(save, read_asset, strict).run(players, seed, options)


def simulate_runs(
    save: SaveSource,
    *,
    players: Players,
    seeds: Iterable[int],
    options: Options = None,
    read_asset: ReadAsset | None = None,
    strict: bool | None = None,
) -> Iterator[Table]:
    return _runner(save, read_asset, strict).run_many(players, seeds, options)
