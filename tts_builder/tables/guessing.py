"""What every guess shares: it is a named rule, it is reported, and an option overrides it."""

import re
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from tts_builder.diagnostics import Diagnostic, Report, Span, quoted, span_of
from tts_builder.source.options import NONE, TableOptions

Subject = TypeVar("Subject")
BY_HEADER = "by its header"


class Rule(NamedTuple, Generic[Subject]):
    reason: str  # As a message gives it, after what was taken for what.
    applies: Callable[[Subject], bool]
    is_doubtful: bool = False  # Then it is reported as a warning, and not as a note.


def first_rule(rules: Iterable[Rule[Subject]], subject: Subject) -> Rule[Subject] | None:
    return next((rule for rule in rules if rule.applies(subject)), None)


class Guesser:
    """One reading of a card list: what the user has settled, and where to tell of the rest."""

    def __init__(self, file: str, options: TableOptions, report: Report, is_lone: bool) -> None:
        self.file, self.options, self.report, self.is_lone = file, options, report, is_lone
        typed = [part.strip() for part in (options.skip or "").split(",") if part.strip()]
        self._skipped = {part.casefold(): part for part in typed if part.lower() != NONE}
        self._matched: set[str] = set()
        self.may_leave_out = NONE not in map(str.lower, typed)

    def option(self, key: str, value: object) -> str:
        """Return what this user types to give an option: a flag, or a key of the game file."""
        text = str(value)
        text = text if re.fullmatch(r"\w[\w./,-]*", text) else '"' + text.replace('"', "'") + '"'
        return f"--{key} {text}" if self.is_lone else f"`{key}: {text}`"

    def setting(self, key: str, value: object) -> str:
        """Return the instruction to give an option."""
        option = self.option(key, value)
        return f"pass {option}" if self.is_lone else f'write {option} under "data"'

    def either(self, key: str, if_so: object, if_not: object) -> str:
        """Return the remedy that answers a question."""
        return f"if so, {self.setting(key, if_so)}; if not, {self.option(key, if_not)}"

    def span(self, key: str) -> Span:
        """Return where an option was written."""
        return span_of(getattr(self.options, key)) or Span(self.file)

    def tell(
        self, message: str, span: Span | None, remedy: str, *, doubt: bool = False, cause: str = ""
    ) -> None:
        cause = cause and f"{self.file}: {cause}"
        self.report.add(Diagnostic("warning" if doubt else "note", message, span, remedy, cause))

    def ask(self, message: str, span: Span | None, remedy: str, *, cause: str = "") -> None:
        self.tell(message, span, remedy, doubt=True, cause=cause)

    def guess(self, message: str, remedy: str, *, doubt: bool = False) -> Diagnostic:
        """Return the word on a column, which is reported only if that column is used."""
        return Diagnostic("warning" if doubt else "note", message, Span(self.file), remedy)

    def is_skipped(self, number: int | None, *names: object) -> bool:
        """Return whether `skip` lists a row's number, its range such as 3-5, or one of `names`."""
        found = set()
        for part in self._skipped:
            bounds = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
            if bounds and number is not None:
                is_meant = int(bounds[1]) <= number <= int(bounds[2] or bounds[1])
            else:
                is_meant = any(part == str(name).casefold() for name in names)
            if is_meant:
                found.add(part)
        self._matched |= found
        return bool(found)

    @property
    def has_skips(self) -> bool:
        return bool(self._skipped)

    def warn_of_idle_skips(self) -> None:
        for part in (self._skipped[key] for key in self._skipped if key not in self._matched):
            message = f"there is no {quoted(part)} to skip in {self.file}"
            self.ask(message, self.span("skip"), "give a number or a name, with commas between")

    def warn_if_given(self, *keys: str, source: str) -> None:
        """Tell of options that mean nothing to this kind of source."""
        for key in (key for key in keys if getattr(self.options, key)):
            option = f"--{key}" if self.is_lone else quoted(key)
            self.ask(f"{option} does nothing to {source}", self.span(key), "leave it out")
