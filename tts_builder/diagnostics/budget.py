"""The one budget of a face. Its templates, layers, shadows and SVGs all draw on it.

It counts the processor's time and not the clock's, so that a busy machine refuses no more than an
idle one.
"""

import contextlib
import os
import threading
import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from tts_builder.diagnostics.faults import OVER_BUDGET, InputError, Report
from tts_builder.diagnostics.located import Span

FACE_SECONDS = 5.0
FACE_BYTES = 800 * 2**20  # For drawing one SVG.
_SECONDS_A_LAYER = 0.0004
PATIENCE = "TTS_BUILDER_PATIENCE"  # The variable that multiplies time and memory.


class OverBudgetError(Exception):
    """Ends the work on a face. It is no `InputError`, after which other layers would go on."""

    def __init__(self, culprit: str = "", span: Span | None = None) -> None:
        self.culprit, self.span = culprit, span

    def explained(self, owner: str) -> InputError:
        where = self.culprit and f", at {self.culprit}"
        return InputError(
            f"{owner} takes too much time or memory to draw{where}",
            self.span,
            "use fewer repeats, shadows and SVG filters, or export the art as PNG; "
            f"to allow three times as much, set the environment variable {PATIENCE} to 3",
            cause=OVER_BUDGET,
        )


@dataclass
class Budget:
    deadline: float  # On this thread's clock.
    report: Report
    most_bytes: int
    excused: set[Hashable] = field(default_factory=set)
    held_bytes: int = 0

    @property
    def seconds_left(self) -> float:
        return 0 if self.report.is_over_budget else self.deadline - time.thread_time()


class _Current(threading.local):
    budget: Budget | None = None


current = _Current()


def patience() -> float:
    text = os.environ.get(PATIENCE, "")
    return max(int(text), 1) if text.isdecimal() and len(text) < 5 else 1


@contextlib.contextmanager
def budgeted(seconds: float, report: Report, most_bytes: int = FACE_BYTES) -> Iterator[Budget]:
    """Once one face of `report` has failed, all others do at once. An outer budget outranks it."""
    if current.budget:
        yield current.budget
        return
    factor = patience()
    current.budget = Budget(time.thread_time() + seconds * factor, report, int(most_bytes * factor))
    try:
        yield current.budget
    finally:
        current.budget = None


def check_budget(*, layers: int = 0) -> None:
    """Layers to be drawn each bring a little time, as their number has its own limit."""
    if current.budget:
        current.budget.deadline += layers * _SECONDS_A_LAYER
    if current.budget and current.budget.seconds_left <= 0:
        raise OverBudgetError


@contextlib.contextmanager
def excused(file: Hashable) -> Iterator[None]:
    """Leave out the first decoding of a picture: large photographs are real art."""
    budget, start = current.budget, time.thread_time()
    yield
    if budget and file not in budget.excused:
        budget.excused.add(file)
        budget.deadline += time.thread_time() - start


@contextlib.contextmanager
def holding(size: int) -> Iterator[None]:
    """Count a picture that waits while its parts are drawn. Those take as much again."""
    if not (budget := current.budget):
        yield
        return
    budget.held_bytes += size
    try:
        if 2 * budget.held_bytes > budget.most_bytes:
            raise OverBudgetError
        yield
    finally:
        budget.held_bytes -= size
