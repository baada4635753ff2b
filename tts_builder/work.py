"""Long work: how it is shared among cores, and how it tells of its progress."""

import contextlib
import io
import itertools
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, BinaryIO, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
R = TypeVar("R")

MAX_WORKERS = 8
_PIPE_BYTES = 2**20  # How far a forked copy may get ahead.

# Given what the work is and how many steps it has, gives a function to call with the steps done.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def worker_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MAX_WORKERS)


def in_order(start: Callable[[T], "Future[R]"], items: Iterable[T], ahead: int) -> Iterator[R]:
    """Like a pool's `map`, but it gets only so far `ahead` of whoever takes the results."""
    waiting = iter(items)
    started = deque(map(start, itertools.islice(waiting, ahead)))
    while started:
        result = started.popleft().result()
        started.extend(map(start, itertools.islice(waiting, 1)))
        yield result


def can_fork() -> bool:
    """Other threads may hold locks. And a launcher that ignores SIGCHLD leaves none to wait for."""
    is_alone = sys.platform == "linux" and threading.active_count() == 1
    return is_alone and signal.getsignal(signal.SIGCHLD) != signal.SIG_IGN


@contextlib.contextmanager
def forked_output(produce: Callable[[BinaryIO], None]) -> Iterator[BinaryIO]:
    """Yield what a copy of this process writes meanwhile, free of the GIL.

    The caller does whatever is missing from it: all, where forking is unsafe or of no use.
    """
    if sys.platform != "linux" or worker_count() < 2 or not can_fork():
        yield io.BytesIO()
        return
    import fcntl

    reading, writing = os.pipe()
    with contextlib.suppress(PermissionError):  # A user's pipes have a quota.
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    copy = None
    with contextlib.suppress(OSError):  # And so have their processes.
        copy = os.fork()
    if copy == 0:
        try:
            os.close(reading)
            produce(os.fdopen(writing, "wb"))
        finally:
            os._exit(0)
    os.close(writing)
    try:
        with os.fdopen(reading, "rb") as stream:
            yield stream
    finally:
        if copy:
            os.kill(copy, signal.SIGKILL)
            os.waitpid(copy, 0)


class Allowance:
    """So much of something for all threads together. One that needs more than all goes alone."""

    def __init__(self, most: float) -> None:
        self._most, self._taken = most, 0
        self._freed = threading.Condition()

    @contextlib.contextmanager
    def taking(self, amount: int) -> Iterator[None]:
        with self._freed:
            self._freed.wait_for(lambda: not self._taken or self._taken + amount <= self._most)
            self._taken += amount
        try:
            yield
        finally:
            with self._freed:
                self._taken -= amount
                self._freed.notify_all()


@contextlib.contextmanager
def no_progress(_label: str, _total: int) -> Iterator[Callable[[int], None]]:
    yield lambda _: None
