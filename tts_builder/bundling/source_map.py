"""From a line of a script in a save, back to the file in which it was written."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tts_builder.bundling.lines import SourceLine, text_of
from tts_builder.diagnostics import Report, Span
from tts_builder.saves.reading import SaveObject, walk

_LOADING = "bodies[name](require,"  # Where loader.lua calls a module.


class SourceMap:
    def __init__(self) -> None:
        self._scripts: dict[str, list[SourceLine]] = {}

    def add(self, lines: list[SourceLine]) -> str:
        """Remember a finished script, and return its text."""
        text = text_of(lines)
        self._scripts.setdefault(text, lines)
        return text

    @contextmanager
    def placing(self, save: SaveObject, report: Report) -> Iterator[Report]:
        """Give a report for the simulator, which names a script by its owner in `save`."""
        inner = Report()
        try:
            with inner.catching():
                yield inner
        finally:
            for one in inner.diagnostics:
                callers = (pair for pair in one.related if _LOADING not in pair[1].source_line)
                related = tuple((label, self._placed(span, save)) for label, span in callers)
                report.add(
                    one._replace(span=one.span and self._placed(one.span, save), related=related)
                )

    def _placed(self, span: Span, save: SaveObject) -> Span:
        if span.file == "Global":
            return self._line_in([save.get("LuaScript")], span) or span
        if not span.file.startswith("object "):
            return span
        owners = (t for t, _ in walk(save) if span.file == f"object {t.get('GUID')}")
        # What a script spawns has a GUID that the save does not know.
        return (
            self._line_in((thing.get("LuaScript") for thing in owners), span)
            or self._line_in(self._scripts, span)
            or span
        )

    def _line_in(self, scripts: Iterable[object], span: Span) -> Span | None:
        """Return the line, if all of `scripts` that have it there have it from one file."""
        known = (self._scripts[s] for s in scripts if isinstance(s, str) and s in self._scripts)
        lines = {
            line.span
            for script in known
            for line in script[span.line - 1 : span.line]
            if line.text.strip() == span.source_line.strip()
        }
        return lines.pop() if len(lines) == 1 else None
