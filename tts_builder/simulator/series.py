"""The rest of a series of setups, each checked. A long one is shared among helper processes.

The helpers only save time. What they fail at is run again here, on Lua 5.2, which tells why.
"""

import gc
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import Generic, NamedTuple, TypeVar

from tts_builder.diagnostics import Diagnostic, InputError
from tts_builder.simulator.helpers import NO_HELP, helpers, limit_memory
from tts_builder.simulator.running import Options, Runner
from tts_builder.simulator.runtime import LUAJIT, Engine
from tts_builder.simulator.save_file import SaveFile
from tts_builder.simulator.scenarios import faults_of
from tts_builder.simulator.table import Table
from tts_builder.work import in_order, worker_count

T = TypeVar("T")

FEWEST_FOR_HELPERS = 100  # Threads are done with fewer runs about as soon.
_BATCH = 8
_MORE_MEMORY = 512 * 2**20

_helpers_runner: Runner


class SeedOutcome(NamedTuple, Generic[T]):
    faults: list[Diagnostic]
    digest: T  # What the caller wants of the table.


class _Run(NamedTuple):
    players: list[str]
    seed: int
    options: Options


def outcomes(
    runner: Runner, first: Table, seeds: range, digest: Callable[[Table], T], *, is_generated: bool
) -> Generator[SeedOutcome[T], None, None]:
    """Yield one a seed, in order, for the players and options of `first`.

    `is_generated` says that no person wrote any of the save's Lua, so that LuaJIT may run it.
    """
    like, done = _Run(first.players, first.seed, first.options), 0
    if len(seeds) >= FEWEST_FOR_HELPERS:
        proof = first.to_json_line() if is_generated else None
        prepare = partial(_prepare_helper, runner.file, like, proof)
        batches = (seeds[at : at + _BATCH] for at in range(0, len(seeds), _BATCH))
        with suppress(*NO_HELP), helpers(prepare, partial(_run_batch, like, digest)) as start:
            for answers in in_order(start, batches, 3 * worker_count()):
                for answer in answers:
                    yield answer or _outcome(runner.run(*like._replace(seed=seeds[done])), digest)
                    done += 1
    for table in runner.run_many(like.players, seeds[done:], like.options):
        yield _outcome(table, digest)


def _outcome(table: Table, digest: Callable[[Table], T]) -> SeedOutcome[T]:
    return SeedOutcome(faults_of(table), digest(table))


def _prepare_helper(file: SaveFile, like: _Run, proof: str | None) -> None:
    global _helpers_runner
    gc.freeze()  # To look through what it shares with its parent is to copy all that memory.
    _helpers_runner = (proof and _proved_on_luajit(file, like, proof)) or Runner(file)


def _proved_on_luajit(file: SaveFile, like: _Run, proof: str) -> Runner | None:
    """LuaJIT is quicker. It takes over only if it gives the very table that Lua 5.2 gave."""
    if not find_spec(LUAJIT):  # For macOS, lupa has none.
        return None
    # Its own allocator is quicker than one that counts, so the system counts where it can.
    engine = Engine(LUAJIT, caps_memory=not limit_memory(_MORE_MEMORY))
    with suppress(InputError, MemoryError):
        runner = Runner(file, engine)
        return runner if runner.run(*like).to_json_line() == proof else None
    return None


def _run_batch(
    like: _Run, digest: Callable[[Table], T], seeds: range
) -> list[SeedOutcome[T] | None]:
    """From a seed that fails on, there are no outcomes: most likely it ends the series."""
    found: list[SeedOutcome[T] | None] = [None] * len(seeds)
    with suppress(InputError, MemoryError):
        for index, seed in enumerate(seeds):
            found[index] = _outcome(_helpers_runner.run(*like._replace(seed=seed)), digest)
            gc.collect(0)  # A table is full of cycles, and quickest to free while in the cache.
    return found
