"""Text whose lines remember where they were written."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import Span
from tts_builder.storage.names import shown_path


class SourceLine(NamedTuple):
    text: str  # With the \r of a Windows line ending.
    file: Path | None = None  # None for what bundling adds.
    number: int = 0

    @property
    def span(self) -> Span | None:
        if not self.file:
            return None
        return Span(shown_path(self.file), self.number, source_line=self.text.rstrip("\r"))


def lines_of(text: str, file: Path | None = None) -> list[SourceLine]:
    return [SourceLine(line, file, number) for number, line in enumerate(text.split("\n"), 1)]


def code_in(path: Path) -> list[str]:
    """Return the lines of one of our own Lua files, less its comments and empty lines."""
    lines = path.read_text("utf-8").split("\n")
    return [line for line in lines if line and not line.startswith("--")]


def text_of(lines: Iterable[SourceLine]) -> str:
    return "\n".join(line.text for line in lines)
