"""The real build, made in a process of its own and at low priority, so the page never waits.

Run as a module, this file is that process. It tells of the build, and then runs the save's scripts.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tts_builder.building.entry import held_build, load_for_build
from tts_builder.building.options import BuildOptions
from tts_builder.diagnostics import Diagnostic, Report
from tts_builder.preview.problems import surviving
from tts_builder.saves.reading import read_save
from tts_builder.source.files import naming_files_of
from tts_builder.source.locating import Source
from tts_builder.storage.names import shown_path

# The page is given this long to fetch its pictures, and a run of saves is built once.
DELAY_SECONDS = 0.6


class Order(NamedTuple):
    source: Source
    out: Path
    options: BuildOptions
    tts_folder: Path | None = None  # Where to install each build.


class Outcome(NamedTuple):
    save: Path | None
    installed: Path | None
    diagnostics: list[Diagnostic]
    is_final: bool = True  # Else another follows, with what the simulator finds.


class Builder:
    """Builds when asked. Of a build that a later request overtook, nothing is heard."""

    def __init__(self, order: Order, finished: Callable[[Outcome], None]) -> None:
        self._order, self._finished = order, finished
        self._changed = threading.Condition()
        self._requests = 0
        self._is_wanted = self._is_closed = self._is_checking = False
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def request(self, *, is_wanted: bool) -> None:
        """Tell of a change, and whether the game can be built now."""
        with self._changed:
            self._requests, self._is_wanted = self._requests + 1, is_wanted
            if self._process and self._is_checking:
                self._process.kill()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            if self._process:
                self._process.kill()  # A build replaces files whole, so it may end at any time.
            self._changed.notify()
        self._thread.join()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_wanted or self._is_closed)
                if self._is_closed:
                    return
                if self._changed.wait(DELAY_SECONDS) or not self._is_wanted:
                    continue
                self._is_wanted, request = False, self._requests
            for outcome in self._build():
                with self._changed:
                    self._is_checking = not outcome.is_final
                    if request == self._requests and not self._is_closed:
                        self._finished(outcome)
                    elif self._process and self._is_checking:
                        self._process.kill()

    def _build(self) -> Iterator[Outcome]:
        report, pipe = Report(), subprocess.PIPE
        with surviving(report), tempfile.TemporaryFile() as complaints:
            with self._changed:
                if self._is_closed:
                    return
                # With -P, no file in a stranger's game is taken for a module.
                process = self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=pipe,
                    stdout=pipe,
                    stderr=complaints,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                    creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
                )
            assert process.stdin and process.stdout
            with contextlib.suppress(EOFError, pickle.UnpicklingError, BrokenPipeError), process:
                pickle.dump(tuple(self._order), process.stdin)
                process.stdin.close()
                while True:
                    yield (outcome := Outcome(*pickle.load(process.stdout)))
                    if outcome.is_final:
                        return
            complaints.seek(0)
            reason = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            report.error(
                f"the build ended early: {reason or f'status {process.returncode}'}",
                None,
                "save again, or run `tts-builder build` to see more",
            )
        yield Outcome(None, None, report.diagnostics)


def _carry_out(order: Order) -> Iterator[Outcome]:
    from tts_builder.building.assemble import assemble
    from tts_builder.checks.scripts import has_scripts, read_scripts
    from tts_builder.simulator.scenarios import Coverage, check_save

    report, save, installed = Report(), None, None
    with surviving(report):
        with held_build(order.source, order.out, order.options, report) as build:
            save = build.save
            if order.tts_folder:
                from tts_builder.publishing.installing import install

                installed = install(build, order.tts_folder, order.options.language, report)
        if has_scripts(data := read_save(save)):
            yield Outcome(save, installed, list(report.diagnostics), is_final=False)
            found = Report()
            with found.catching():
                if read_scripts(data, found, Coverage()):
                    check_save(save, found, name=shown_path(order.source.path))
            if found.diagnostics:
                project = load_for_build(order.source, order.options, Report())
                with (
                    naming_files_of(order.source.folders, report) as named,
                    assemble(project, order.options).sources.placing(data, named) as placed,
                ):
                    placed.add(*found.diagnostics)
    yield Outcome(save, installed, report.diagnostics)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    # Plain tuples cross over, since this module has another name on the other side.
    for news in _carry_out(Order(*pickle.load(sys.stdin.buffer))):
        pickle.dump(tuple(news), sys.stdout.buffer)
        sys.stdout.buffer.flush()
