"""Helper processes, one for each core. None outlives the command."""

import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import chdir, contextmanager, suppress
from multiprocessing import get_context, parent_process
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from tts_builder.work import can_fork, worker_count

T = TypeVar("T")
R = TypeVar("R")

# One has died, the system refuses them, or the work is too large or too deeply nested to send.
NO_HELP = (BrokenExecutor, MemoryError, NotImplementedError, OSError, RecursionError)
# A new Python first looks for modules in the current folder, which may be a stranger's.
_SAFE_FOLDER = Path(os.__file__).parent


@contextmanager
def helpers(
    prepare: Callable[[], object], work: Callable[[T], R]
) -> Iterator[Callable[[T], Future[R]]]:
    """Yield a function that starts `work` in a helper. Each calls `prepare` first."""
    with TemporaryDirectory(prefix="tts-builder-") as scratch:
        # In a file: to write so much to a new process is to wait for it, for ever if it has died.
        orders = Path(scratch, "prepare.pickle").absolute()
        orders.write_bytes(pickle.dumps(prepare))
        context, arguments = get_context("fork" if can_fork() else "spawn"), (Path.cwd(), orders)
        with chdir(_SAFE_FOLDER):
            pool = ProcessPoolExecutor(worker_count(), context, _begin, arguments)

        def start(item: T) -> Future[R]:
            with chdir(_SAFE_FOLDER):
                return pool.submit(work, item)

        try:
            yield start
        finally:
            pool.shutdown(cancel_futures=True)


def _begin(folder: Path, orders: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it without a traceback.
    threading.Thread(target=_follow_parent, args=[orders.parent], daemon=True).start()
    os.chdir(folder)
    try:
        pickle.loads(orders.read_bytes())()
    except Exception:  # The parent then does the work, and so meets any fault itself.
        os._exit(1)


def _follow_parent(scratch: Path) -> None:
    """A parent that was killed has not tidied up."""
    if parent := parent_process():
        parent.join()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)


def limit_memory(more_bytes: int) -> bool:
    """Let this process grow by so much and no more. Return whether the system sees to that."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):
            pages = int(Path("/proc/self/statm").read_bytes().split()[0])
            most = pages * resource.getpagesize() + more_bytes
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
            return True
    return False
