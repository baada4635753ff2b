"""Timing whole processes."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
LONG_SECONDS, LONGEST_REPEATED_SECONDS = 12, 60

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float  # Of a process and all that it starts, together.
    printed: str = ""


@dataclass(frozen=True)
class Job:
    """Commands that run one after the other in `folder`, which takes their output and cache."""

    label: str
    folder: Path
    commands: Sequence[Command]
    before: Callable[[], object] = lambda: None  # Not timed.
    is_cold: bool = True  # Then the folder is emptied first.
    cores: int = 0  # All.

    def run(self) -> Cost:
        if self.is_cold:
            shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.before()
        os.sync()  # Or this run would share the machine with the writing of the last one's files.
        seconds, cpu_seconds, peaks, printed = zip(*map(self._run, self.commands), strict=True)
        return Cost(sum(seconds), sum(cpu_seconds), max(peaks), "".join(printed))

    def _run(self, command: Command) -> Cost:
        settings = {"PYTHONPATH": str(ROOT), "TTS_BUILDER_CACHE": str(self.folder / "cache")}
        # Bytecode is kept, as it is for any installed program.
        environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}
        with tempfile.TemporaryDirectory() as scratch:
            result = Path(scratch, "cost.json")
            meter = (*script("meter"), result, str(self.cores), *command)
            done = subprocess.run(meter, cwd=self.folder, env=environment, capture_output=True)
            if done.returncode:
                raise SystemExit(f"{self.label} failed:\n{done.stderr.decode(errors='replace')}")
            seconds, cpu_seconds, peak_mb = json.loads(result.read_bytes())
        return Cost(seconds, cpu_seconds, peak_mb, done.stdout.decode(errors="replace"))


def script(name: str, python: str | Path = sys.executable) -> Command:
    return python, "-m", f"benchmarks.scripts.{name}"


def in_turn(
    jobs: Sequence[Job], rounds: int, check: Callable[[Job], object] = lambda _: None
) -> list[Cost]:
    """Return each job's median time and highest peak. Taking turns evens out a machine's drift."""
    runs: list[list[Cost]] = [[] for _ in jobs]
    for turn in range(rounds):
        longest = LONG_SECONDS if turn % 3 else LONGEST_REPEATED_SECONDS
        for job, costs in zip(jobs, runs, strict=True):
            if not costs:
                costs.append(job.run())
                check(job)
            elif costs[0].seconds <= longest:
                costs.append(job.run())
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.cpu_seconds for cost in costs),
            max(cost.peak_mb for cost in costs),
            "".join(cost.printed for cost in costs),
        )
        for costs in runs
    ]
