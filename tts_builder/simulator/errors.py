"""The model's faults as diagnostics: with script and line, and the step that the line came from."""

import re
from collections.abc import Mapping
from typing import Any

from tts_builder.diagnostics import Diagnostic, InputError, Span, closest, quoted, suggest

_LINE_END = re.compile(r"\r\n|\n|\r")
_PLACE = re.compile(r"([^\s:\"'(]+\.ya?ml):(\d{1,9})")
_STEP_COMMENT = re.compile(r"\s*-- (.+?\.ya?ml):(\d{1,9})\b:? ?(.*)")
_FILE_COMMENT = re.compile(r"-- (?:end of .+\.(?:tts)?lua|(.+\.(?:tts)?lua):(\d{1,9}): starts .*)$")
_BLAMES_A_CALLER = re.compile(r"^\s*error\(.*, ([2-9])\)\s*$")
_STRING = r'"(?:\\.|[^"\\])*"'
_NEED = re.compile(rf"(?m)^\s*plan:need\(.*?, (?P<has_no_words>nil, )?(?P<text>{_STRING})\)$")
_MAX_CALLERS = 2
_MAX_CHOICES = 12
# The cause of a warning that tells of the simulator's limits, and not of a script's slip.
UNMODELLED = "not modelled: "
SLIP = "slip: "


class ScriptError(InputError):
    """A script did what the game would not accept, or was stopped by a limit."""


class NotModelledError(InputError):
    """A script uses a real part of the game that the simulator lacks. The script may be right."""


def error_of(fault: dict[str, Any], file: str) -> InputError:
    kind, message, remedy = fault["kind"], fault["message"], fault.get("help", "")
    if kind == "request":
        return InputError(message, None, remedy)
    if kind in ("save", "host"):
        return InputError(f"this save is damaged: {message}", Span(file), "save it again in TTS")
    sources = fault.get("sources") or {}
    lines = {name: _LINE_END.split(source) for name, source in sources.items()}
    stack = list(dict.fromkeys((frame["script"], frame["line"]) for frame in fault["stack"]))
    spans = [_span(script, line, lines.get(script, [])) for script, line in stack]
    if spans and (level := _BLAMES_A_CALLER.search(spans[0].source_line)):
        spans = spans[int(level[1]) - 1 :] or spans
    span = spans[0] if spans else Span(file)
    related = [("called from here", caller) for caller in spans[1 : 1 + _MAX_CALLERS]]
    steps = (_step_above(line, lines.get(script, [])) for script, line in stack)
    if step := _place_in(message) or next(filter(None, steps), None):
        related.append(("in this step", step))
    if kind == "not_modelled":
        return NotModelledError(
            f"the simulator does not model {message}",
            span,
            "TTS has it, so this is no fault of the script; try this part there",
            related=tuple(related),
        )
    if kind in ("estimate", "unknown"):
        remedy = remedy or "where the pieces end up is a guess; try this part in TTS"
        cause, message = UNMODELLED + message, f"the simulator does not model {message}"
        return InputError(message, span, remedy, cause=cause, related=tuple(related))
    if word := fault.get("word"):
        remedy = _remedy_for_unknown(word, fault.get("choices") or [], message)
    return ScriptError(message, span, remedy, related=tuple(related))


def warning_of(fault: dict[str, Any], file: str) -> Diagnostic:
    found = error_of(fault, file).diagnostics[0]
    kind = re.sub(r'"[^"]*"|[0-9a-f]{6}|\d+', "", found.message)
    return found._replace(severity="warning", cause=found.cause or SLIP + kind)


class RefusalError(ScriptError):
    """A `need` step has turned these players or options down, as its author meant it to."""


def refusal(status: Mapping[str, Any], script: str) -> ScriptError:
    """Return the error for what a generated script gives as its reason for not setting up."""
    problem, lines = str(status["problem"]), _LINE_END.split(script)
    span = _place_in(problem)
    reason = problem.removeprefix(f"{span}: ")
    if isinstance(told := status.get("refusal"), dict) and told.get("kind") == "need":
        return RefusalError(f"the setup failed: {reason}", step_at(str(told.get("step")), script))
    # The script of an earlier version does not say which kind of reason it has.
    for need in _NEED.finditer(script) if not told else ():
        step = _step_above(script.count("\n", 0, need.end()) + 1, lines)
        if (not span or str(span) == str(step)) and _is_said_by(need, reason, script):
            return RefusalError(f"the setup failed: {reason}", step)
    span = step_at(problem, script)
    if found := re.match(r"Global:(\d{1,9}): (.*)", reason, re.DOTALL):
        related = (("in this step", span),) if span else ()
        return ScriptError(found[2], _span("Global", int(found[1]), lines), related=related)
    return ScriptError(f"the setup failed: {reason}", span)


def failure_in(problem: str, script: str) -> Diagnostic:
    """Return a generated script's reason for a failure, parted from the step that it names."""
    span = step_at(problem, script)
    return Diagnostic("error", problem.removeprefix(f"{span}: "), span)


def step_at(text: str, script: str) -> Span | None:
    """Return the place that `text` names, with the step that a generated script has from there."""
    span = _place_in(text)
    steps = filter(None, map(_STEP_COMMENT.match, _LINE_END.split(script)))
    comment = span and next((s for s in steps if f"{s[1]}:{s[2]}" == str(span)), None)
    return span._replace(source_line=comment[3]) if span and comment else span


def _is_said_by(need: re.Match[str], reason: str, script: str) -> bool:
    """A fault in a `need` step's own test has the same place, but not the step's words."""
    if need["has_no_words"]:
        return reason.endswith(_text_of(need["text"]))
    key = re.escape(need["text"])  # The words themselves, or their name.
    said = re.findall(rf"(?:\[{key}\]|\b{key[1:-1]}) = ({_STRING})", script)
    return reason in map(_text_of, said)


def _text_of(literal: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        return chr(int(escape[1])) if escape[1].isdigit() else escape[1].replace("n", "\n")

    return re.sub(r"\\(\d{3}|.)", plain, literal[1:-1])


def slowest_retry(steps_by_line: dict[str, int], script: str) -> tuple[Span, int] | None:
    """Return the `retry` step of a generated script that took most steps of Lua, and how many."""
    lines = _LINE_END.split(script)
    for line, steps in sorted(steps_by_line.items(), key=lambda entry: -entry[1]):
        is_retry = 0 < int(line) <= len(lines) and "plan:retry(" in lines[int(line) - 1]
        if is_retry and (step := _step_above(int(line), lines)):
            return step, steps
    return None


def _place_in(text: str) -> Span | None:
    """Return the place that a message such as "setup.yaml:12: ..." names."""
    found = _PLACE.search(text)
    return Span(found[1], int(found[2])) if found else None


def _remedy_for_unknown(word: str, choices: list[str], message: str) -> str:
    if word in ("io", "debug", "load", "loadstring", "loadfile", "dofile", "require", "package"):
        return f"TTS gives scripts no {quoted(word)} either"
    if message.startswith("attempt to"):
        match = closest(word, choices)
        return f"did you mean {quoted(match)}?" if match and match != word else ""
    is_long = len(choices) > _MAX_CHOICES and "XML" not in message and not closest(word, choices)
    return "see api.tabletopsimulator.com for the names" if is_long else suggest(word, choices)


def _span(script: str, line: int, lines: list[str]) -> Span:
    """A mod's own file that was bundled into the script keeps its name and its line numbers."""
    if not 0 < line <= len(lines):
        return Span(script)
    for above in range(line - 1, 0, -1):
        if marker := _FILE_COMMENT.match(lines[above - 1]):
            if marker[1]:
                return Span(
                    marker[1], int(marker[2]) + line - above - 1, source_line=lines[line - 1]
                )
            break
    return Span(script, line, source_line=lines[line - 1])


def _step_above(line: int, lines: list[str]) -> Span | None:
    for text in reversed(lines[: max(line, 0)]):
        if comment := _STEP_COMMENT.match(text):
            return Span(comment[1], int(comment[2]), source_line=comment[3])
        if text.startswith(("end", "function ", "local function ")):
            break
    return None
