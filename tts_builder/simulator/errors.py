"""The model's faults as diagnostics: with script and line, and the step that the line came from."""

import re
from typing import Any

from tts_builder.diagnostics import InputError, Span, closest, quoted, suggest

_LINE_END = re.compile(r"\r\n|\n|\r")
_PLACE = re.compile(r"([^\s:\"'(]+\.ya?ml):(\d{1,9})")
_STEP_COMMENT = re.compile(r"\s*-- (.+?\.ya?ml):(\d{1,9})\b:? ?(.*)")
_FILE_COMMENT = re.compile(r"-- (?:end of .+\.(?:tts)?lua|(.+\.(?:tts)?lua):1\b.*)$")
_MOONSHARP_ONLY = {
    "`!=`": re.compile(r"!="),
    "a function written |x| ...": re.compile(r"\|[\w\s,.]*\|"),
    "the escape \\u{...}": re.compile(r"\\u\{"),
}
_MAX_CALLERS = 2
_MAX_CHOICES = 12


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
    span = spans[0] if spans else Span(file)
    related = [("called from here", caller) for caller in spans[1 : 1 + _MAX_CALLERS]]
    steps = (_step_above(line, lines.get(script, [])) for script, line in stack)
    if step := _place_in(message) or next(filter(None, steps), None):
        related.append(("in this step", step))
    if kind == "not_modelled":
        return NotModelledError(
            f"the simulator does not model {message}",
            span,
            "the game has it, so this is no fault of the script; try this part in TTS",
            related=tuple(related),
        )
    for name, pattern in _MOONSHARP_ONLY.items() if kind == "syntax" else ():
        if pattern.search(span.source_line):
            remedy = "the game accepts it; write it as standard Lua 5.2 to simulate this script"
            return NotModelledError(f"the simulator cannot read {name}", span, remedy)
    if word := fault.get("word"):
        remedy = _remedy_for_unknown(word, fault.get("choices") or [], message)
    return ScriptError(message, span, remedy, related=tuple(related))


def refusal(problem: str, script: str) -> ScriptError:
    """Return the error for what a generated script gives as its reason for not setting up."""
    lines = _LINE_END.split(script)
    span = _place_in(problem)
    reason = problem.removeprefix(f"{span}: ")
    steps = filter(None, map(_STEP_COMMENT.match, lines))
    if span and (step := next((s for s in steps if f"{s[1]}:{s[2]}" == str(span)), None)):
        span = span._replace(source_line=step[3])
    if found := re.match(r"Global:(\d{1,9}): (.*)", reason, re.DOTALL):
        related = (("in this step", span),) if span else ()
        return ScriptError(found[2], _span("Global", int(found[1]), lines), related=related)
    return ScriptError(f"the setup failed: {reason}", span)


def _place_in(text: str) -> Span | None:
    """Return the place that a message such as "setup.yaml:12: ..." names."""
    found = _PLACE.search(text)
    return Span(found[1], int(found[2])) if found else None


def _remedy_for_unknown(word: str, choices: list[str], message: str) -> str:
    if word in ("io", "debug", "load", "loadstring", "loadfile", "dofile", "require", "package"):
        return f"the game gives scripts no {quoted(word)} either"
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
                return Span(marker[1], line - above, source_line=lines[line - 1])
            break
    return Span(script, line, source_line=lines[line - 1])


def _step_above(line: int, lines: list[str]) -> Span | None:
    for text in reversed(lines[: max(line, 0)]):
        if comment := _STEP_COMMENT.match(text):
            return Span(comment[1], int(comment[2]), source_line=comment[3])
        if text.startswith(("end", "function ", "local function ")):
            break
    return None
