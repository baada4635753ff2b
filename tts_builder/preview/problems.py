"""Faults as the page shows them, and a guard that turns any failure into one."""

import contextlib
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tts_builder.diagnostics import Diagnostic, Report
from tts_builder.diagnostics.faults import render

MAX_SHOWN = 100
_ORDER = ("error", "warning", "note")


@contextlib.contextmanager
def surviving(report: Report) -> Iterator[None]:
    """Report whatever goes wrong in the block. No edit may end the watch."""
    try:
        with report.catching():
            yield
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        report.error(f"{place}{error.strerror or error}", None)
    except MemoryError:
        report.error("there is not enough memory", None, "use smaller images or a lower --dpi")
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        report.error(
            f"tts-builder failed in {Path(frame.filename).name}:{frame.lineno}: {error!r}",
            None,
            "this is a fault of the tool: please report it, with the edit that led to it",
        )


def described(diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    """Return one entry a cause, errors first, in the terminal's words."""
    groups: dict[object, list[Diagnostic]] = {}
    for found in dict.fromkeys(diagnostics):
        groups.setdefault((found.severity, found.cause) if found.cause else found, []).append(found)
    entries = []
    for group in sorted(groups.values(), key=lambda g: _ORDER.index(g[0].severity))[:MAX_SHOWN]:
        severity = group[0].severity
        title, _, detail = render(group).removeprefix(f"{severity}: ").partition("\n")
        entries.append(
            {"severity": severity, "title": title, "detail": detail, "count": len(group)}
        )
    return entries
