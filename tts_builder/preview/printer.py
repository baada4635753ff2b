"""The PDF of `watch --pdf`, written beside the watching so that the page never waits."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tts_builder.diagnostics import Diagnostic, Report
from tts_builder.preview.problems import surviving
from tts_builder.preview.view import Revision
from tts_builder.printing.kept_pdf import KeptPdf
from tts_builder.storage.names import shown_path


class Printer:
    """Prints the latest revision. One that was overtaken while it waited is passed over."""

    def __init__(self, pdf: KeptPdf, tell: Callable[[Sequence[Diagnostic], str], None]) -> None:
        self._pdf, self._tell = pdf, tell
        self._latest: Revision | None = None
        self._told: set[Diagnostic] = set()
        self._thread = ThreadPoolExecutor(1)

    def request(self, revision: Revision) -> None:
        self._latest = revision
        self._thread.submit(self._print, revision)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._pdf.close()

    def _print(self, revision: Revision) -> None:
        if revision is not self._latest:
            return
        with surviving(report := Report()):
            self._pdf.update(replace(revision.project, report=report), revision.faces.keys())
        # The build tells of the game's own warnings, and one that stays is printed once.
        old = self._told.union(revision.project.report.diagnostics)
        news = [d for d in report.diagnostics if d.severity == "error" or d not in old]
        self._told.update(report.diagnostics)
        name = shown_path(self._pdf.out)
        self._tell(news, f"{name} is as it was." if report.errors else f"Wrote {name}")
