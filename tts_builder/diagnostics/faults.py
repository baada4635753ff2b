"""Faults: the report that gathers those of one run, and their text, in the manner of a compiler."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from tts_builder.diagnostics.located import Span

Severity = Literal["error", "warning", "note"]
WIDEST_LINE = 100
MAX_ALIKE = 3
OVER_BUDGET = "budget"  # The cause of a fault that took long to find, and would again.
_ANSI_COLORS = {"error": 31, "warning": 33, "note": 36}
# A stranger's text must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Diagnostic(NamedTuple):
    severity: Severity
    message: str
    span: Span | None = None
    help: str = ""
    # Diagnostics with one cause are shown once, with a count of the others.
    cause: str = ""
    related: tuple[tuple[str, Span], ...] = ()


class InputError(Exception):
    """The input has faults. The text lists them, each with its place and remedy."""

    def __init__(
        self,
        message: str,
        span: Span | None = None,
        help: str = "",
        *,
        cause: str = "",
        related: tuple[tuple[str, Span], ...] = (),
    ) -> None:
        super().__init__(message)
        self.diagnostics = [Diagnostic("error", message, span, help, cause, related)]

    @classmethod
    def of(cls, diagnostics: Iterable[Diagnostic]) -> "InputError":
        error = cls("the input has faults")
        error.diagnostics = list(diagnostics)
        return error

    def __str__(self) -> str:
        return render(self.diagnostics)


class Report:
    """Gathers diagnostics, so that one run tells of every independent fault."""

    def __init__(self) -> None:
        self._seen: dict[Diagnostic, None] = {}
        self._shown = 0
        self.is_over_budget = False  # One face was, so no other is worth waiting for.
        # Rewords what is added from now on. Rewording its own result must change nothing.
        self.reword: Callable[[Diagnostic], Diagnostic] = lambda found: found
        # Errors and warnings. Repeats count too, so a caller can tell whether its work was clean.
        self.additions = 0
        self.notes = 0

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return list(self._seen)

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    def take_unshown(self) -> list[Diagnostic]:
        unshown = self.diagnostics[self._shown :]
        self._shown += len(unshown)
        return unshown

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            self.additions += found.severity != "note"
            self.notes += found.severity == "note"
            self.is_over_budget |= found.cause == OVER_BUDGET
            self._seen[self.reword(found)] = None

    def error(self, message: str, span: Span | None, help: str = "", *, cause: str = "") -> None:
        self.add(Diagnostic("error", message, span, help, cause))

    def warning(self, message: str, span: Span | None, help: str = "", *, cause: str = "") -> None:
        self.add(Diagnostic("warning", message, span, help, cause))

    def note(self, message: str, span: Span | None = None, help: str = "") -> None:
        self.add(Diagnostic("note", message, span, help))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Record an `InputError` raised in the block, and go on after the block."""
        try:
            yield
        except InputError as error:
            self.add(*error.diagnostics)

    def escalate(self, warnings: Iterable[Diagnostic]) -> None:
        """Make errors of warnings that have not been shown yet."""
        for found in warnings:
            del self._seen[found]
            self.add(found._replace(severity="error"))

    def stop_if_errors(self) -> None:
        if errors := self.errors:
            raise InputError.of(errors)


def render(diagnostics: Iterable[Diagnostic], *, color: bool = False) -> str:
    """Return one paragraph for each cause: errors last, nearest to the prompt, and by line."""
    groups: dict[object, list[Diagnostic]] = {}
    for found in dict.fromkeys(diagnostics):
        key = (found.severity, found.cause) if found.cause else found
        groups.setdefault(key, []).append(found)
    order = ("note", "warning", "error")
    files: dict[object, int] = {}

    def rank(group: list[Diagnostic]) -> tuple[int, int, int]:
        span = group[0].span
        file = files.setdefault(span and span.file, len(files))
        return order.index(group[0].severity), file, span.line if span else 0

    ordered = sorted(groups.values(), key=rank)
    return "\n\n".join(_paragraph(group, color) for group in ordered)


def _paragraph(group: list[Diagnostic], color: bool) -> str:
    first, *alike = group
    spans = [first.span, *(span for _, span in first.related)]
    gutter = " " * max(len(str(span.line)) if span else 1 for span in spans)
    lines = [first.message]
    if first.span:
        lines += _excerpt(first.span, gutter, "")
    for label, span in first.related:
        lines += _excerpt(span, gutter, label)
    if alike:
        lines.append(f"{gutter} = and {len(alike):,} more of this kind:")
        for other in alike[:MAX_ALIKE]:
            lines.append(f"{gutter}     {f'{other.span}: ' if other.span else ''}{other.message}")
        if len(alike) > MAX_ALIKE:
            lines.append(f"{gutter}     ...")
    if first.help:
        lines.append(f"{gutter} = help: {first.help}")
    label = f"{first.severity}:"
    if color:
        label = f"\x1b[1;{_ANSI_COLORS[first.severity]}m{label}\x1b[0m"
    return f"{label} " + _CONTROL.sub(" ", "\n".join(lines))


def _excerpt(span: Span, gutter: str, label: str) -> list[str]:
    heading = f"{gutter}--> {span}{f': {label}' if label else ''}"
    if not span.source_line.strip():
        return [heading]
    text, start = span.source_line.replace("\n", " ").rstrip(), max(span.column - 1, 0)
    if len(text) > WIDEST_LINE and start > WIDEST_LINE // 2:
        cut = start - WIDEST_LINE // 3
        text, start = "..." + text[cut:], start - cut + 3
    if len(text) > WIDEST_LINE:
        text = text[:WIDEST_LINE] + "..."
    lines = [heading, f"{gutter} |", f"{span.line or '':>{len(gutter)}} | {text}"]
    if span.column:
        marks = "^" * max(_width(text[start : start + span.length]), 1)
        lines.append(f"{gutter} | {' ' * _width(text[:start])}{marks}")
    return lines


def _width(text: str) -> int:
    """Return how many terminal cells `text` fills."""
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
        if not unicodedata.combining(letter)
    )
