"""Long work: how many threads share it, and how it tells of its progress."""

import contextlib
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

MAX_WORKERS = 8

# Given what the work is and how many steps it has, gives a function to call with the steps done.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


def worker_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, MAX_WORKERS)


@contextlib.contextmanager
def no_progress(_label: str, _total: int) -> Iterator[Callable[[int], None]]:
    yield lambda _: None
