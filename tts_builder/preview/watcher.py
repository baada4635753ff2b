"""One run of `watch`: it follows the game's files, and tells pages and the terminal of changes."""

import math
import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tts_builder.building.output import OutputFolder
from tts_builder.diagnostics import Diagnostic
from tts_builder.preview.builder import Builder, Order, Outcome
from tts_builder.preview.editing import BoxEditor
from tts_builder.preview.inputs import OwnPaths
from tts_builder.preview.playtest import Playtests
from tts_builder.preview.printer import Printer
from tts_builder.preview.problems import described
from tts_builder.preview.view import LanguageView, Revision
from tts_builder.printing.kept_pdf import KeptPdf
from tts_builder.render.image_cache import ImageCache
from tts_builder.storage.names import shown_path

PICTURE_MEMORY_BYTES = 256 * 2**20
_POLL_SECONDS = 0.01  # For the files that were changed last.
_REST_PER_WORK = 40  # The more files there are, the less often all are polled.

# Is given diagnostics not yet told of, and a line on what happened.
Tell = Callable[[Sequence[Diagnostic], str], None]


class Watcher:
    def __init__(self, order: Order, tell: Tell, pdf: KeptPdf | None = None) -> None:
        self.order, self._tell = order, tell
        self._printer = pdf and Printer(pdf, tell)
        self.pictures = ImageCache(PICTURE_MEMORY_BYTES)
        self.playtests = Playtests()
        self.editor = BoxEditor(order.source)
        # No other site's page can read it, and so none writes.
        self.token = secrets.token_urlsafe()
        self._own = OwnPaths([*_written_by(order), *([pdf.out] if pdf else [])])
        self._builds_all = (order.options.language or "").lower() == "all"
        self._main = self._new_view(None if self._builds_all else order.options.language)
        self._others: dict[str, LanguageView] = {}
        self._audience: Counter[LanguageView] = Counter()
        self._changed = threading.Condition()
        self._version = time.time_ns() // 1000  # So that a page can tell a later run from this one.
        self._outcome: Outcome | None = None
        self._was_tried = False  # Whether the outcome has what the simulator found in the build.
        self._told: set[Diagnostic] = set()
        self._is_stopped, self._waking = False, threading.Event()
        self._builder = Builder(order, self._built)

    def run(self) -> None:
        """Follow the files until `stop` is called or the user interrupts."""
        try:
            while not self._is_stopped:
                self._waking.clear()
                rest = _POLL_SECONDS
                for view, is_built in self._followed().items():
                    started = time.thread_time()
                    if view.is_stale():
                        self._refresh(view, is_built=is_built)
                    else:
                        rest = max(rest, (time.thread_time() - started) * _REST_PER_WORK)
                self._rest(0 if self._is_stopped else min(rest, 1))
        finally:
            self._builder.close()
            if self._printer:
                self._printer.close()

    def _rest(self, seconds: float) -> None:
        views = self._followed()
        for _ in range(math.ceil(seconds / _POLL_SECONDS)):
            if self._waking.wait(_POLL_SECONDS) or any(view.is_being_edited() for view in views):
                return

    def stop(self) -> None:
        self._is_stopped = True
        self.wake()
        self._announce()

    def wake(self) -> None:
        """Look at the files now."""
        self._waking.set()

    def view(self, language: str) -> LanguageView:
        """Return the view of a language, or the main one if the game has no such language."""
        good = self._main.state.good
        if not good or language == good.language or language not in good.languages:
            return self._main
        with self._changed:
            if language not in self._others:
                self._others[language] = self._new_view(language)
            return self._others[language]

    def revision_with(self, picture: str) -> Revision | None:
        goods = (view.state.good for view in (self._main, *list(self._others.values())))
        return next((good for good in goods if good and picture in good.faces), None)

    def status(self, language: str, since: int, most_seconds: float) -> dict[str, Any]:
        """Return how things stand, once that is no longer version `since` or the time is up."""
        with self._changed:
            self._audience[view := self.view(language)] += 1
            self._changed.wait_for(lambda: self._version != since, most_seconds)
            self._audience[view] -= 1
            version, state, outcome = self._version, self.view(language).state, self._outcome
        is_blocked = any(one.state.is_broken for one in self._built_views())
        diagnostics = [*state.diagnostics, *(outcome.diagnostics if outcome else ())]
        if is_blocked and not state.is_broken:
            diagnostics += (d for one in self._built_views() for d in one.state.diagnostics)
        is_failed = is_blocked or state.is_broken
        # A language that is still being loaded has no state, and gets no stand-in.
        shown = state.good or (self._main.state.good if state.is_broken else None)
        return {
            "version": version,
            "revision": shown.id if shown else None,
            "isBroken": state.is_broken,
            "build": "failed" if is_failed else _phase(outcome, self._was_tried),
            "problems": described(diagnostics),
            "token": self.token,
            **self.editor.steps(),
        }

    def revision(self, language: str) -> Revision | None:
        """Return the last good state, in the main language if `language` has never had one."""
        return self.view(language).state.good or self._main.state.good

    def _new_view(self, language: str | None) -> LanguageView:
        options = self.order.options._replace(language=language)
        return LanguageView(self.order.source, options, self._own, self.pictures)

    def _built_views(self) -> list[LanguageView]:
        good = self._main.state.good
        if good and self._builds_all:
            return [self.view(language) for language in good.languages]
        return [self._main]

    def _followed(self) -> dict[LanguageView, bool]:
        """Return the views to keep fresh, those on show first, and whether each is being built."""
        with self._changed:
            return dict.fromkeys(+self._audience, False) | dict.fromkeys(self._built_views(), True)

    def _refresh(self, view: LanguageView, *, is_built: bool) -> None:
        before = view.state

        def show() -> None:
            self._outcome = None if is_built else self._outcome
            self._announce()

        view.refresh(self._main.state.good, show if self._audience[view] else None)
        if self._printer and view is self._main and view.state.good and not view.state.is_broken:
            self._printer.request(view.state.good)
        if is_built:
            views = self._built_views()
            is_broken = any(one.state.is_broken for one in views)
            self._builder.request(is_wanted=not is_broken)
            self._outcome = None
            if view.state.is_broken and view.state.diagnostics != before.diagnostics:
                self._told = set()
                self._tell(view.state.diagnostics, "Not built. Waiting for a change.")
        self._announce()

    def _built(self, outcome: Outcome) -> None:
        self._was_tried, self._outcome = self._outcome is not None, outcome
        line = f"Built {shown_path(outcome.save)}" if outcome.save else "Not built."
        if outcome.installed:
            line += f" and installed {outcome.installed}"
        # A warning that stays is printed once, not on every save.
        news = [d for d in outcome.diagnostics if d.severity == "error" or d not in self._told]
        self._told = set(outcome.diagnostics) | (set() if outcome.is_final else self._told)
        if not self._was_tried:
            self._tell(news, line)
        elif news:
            fails = any(found.severity == "error" for found in news)
            self._tell(news, f"{'The build fails' if fails else 'Tried'} in the simulator.")
        self._announce()

    def _announce(self) -> None:
        with self._changed:
            self._version += 1
            self._changed.notify_all()


def _phase(outcome: Outcome | None, was_tried: bool) -> str:
    if not outcome:
        return "building"
    if any(found.severity == "error" for found in outcome.diagnostics):
        return "unsound" if was_tried else "failed"
    return "checking" if not outcome.is_final else "installed" if outcome.installed else "built"


def _written_by(order: Order) -> list[Path]:
    output = OutputFolder(order.out)
    save = output.save_of(order.source.id)
    paths = [output.assets, output.cache, output.manifest, save, save.with_suffix(".png")]
    if order.tts_folder:
        paths += [order.tts_folder / "Saves", order.tts_folder / "tts-builder"]
    return paths
