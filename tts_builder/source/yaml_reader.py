"""YAML (and JSON) as located data in which every scalar is the text that was typed."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from tts_builder.diagnostics import (
    Diagnostic,
    InputError,
    LocatedDict,
    LocatedList,
    LocatedText,
    Report,
    Span,
    quoted,
    span_of,
)

DEEPEST_NESTING = 64
MAX_VALUES = 1_000_000  # With aliases counted as what they stand for.
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_COMMENTED_COLOR = re.compile(r"\s*:\s+(#(?:[0-9a-f]{3,4}){1,2})\s*(?:$|[,}])", re.IGNORECASE)
_LOOK_ALIKES = re.compile(r"^ *(?:- )?\w*:?([\u00a0\u3000\uff1a])", re.MULTILINE)
_ENTRY = re.compile(r"\s*(?:- |[\w-]+:(?: |\Z))")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(data: bytes, file: str, report: Report) -> Any:
    """Return the one document in `data`. An empty file is an empty mapping."""
    first, *others = read_yaml_documents(data, file, report)
    if others:
        message = "this file holds more than one YAML document"
        raise InputError(message, span_of(others[0]), 'remove the "---" line above')
    return first


def read_yaml_documents(data: bytes, file: str, report: Report) -> list[Any]:
    """Return the documents that are not empty, or else one empty mapping."""
    text = yaml_text(data, file).text
    faults = Report()  # Those before a syntax error often come of the same slip.
    builder = _Builder(file, _LINE_BREAK.split(text), faults)
    try:
        documents = builder.documents(iter(yaml.parse(data, _LOADER)))
    except yaml.MarkedYAMLError as error:
        raise builder.unclosed_quote(text) or builder.syntax_error(error) from None
    except InputError as error:
        raise builder.unclosed_quote(text) or error from None
    if faults.errors and (unclosed := builder.unclosed_quote(text)):
        raise unclosed
    report.add(*faults.diagnostics)
    return documents or [LocatedDict(span=Span(file, 1))]


class YamlText(NamedTuple):
    text: str
    mark: str  # The byte-order mark, if the file has one.
    encoding: str


def yaml_text(data: bytes, file: str) -> YamlText:
    """Return a YAML file's text as its parser reads it."""
    try:
        reader = yaml.reader.Reader(data)
    except yaml.reader.ReaderError as error:
        if error.encoding == "unicode":  # Its position then counts characters, and not bytes.
            message = "this file holds a control character, so it is not YAML"
            remedy = "remove the character, or save the file again as UTF-8 text"
            line = data.decode(errors="replace").count("\n", 0, error.position)
        else:
            message, remedy = "this file is not UTF-8", "save it again with the encoding UTF-8"
            line = data.count(b"\n", 0, error.position)
        raise InputError(message, Span(file, line + 1), remedy) from None
    mark = reader.buffer[0] if reader.buffer[0] == "\ufeff" else ""
    return YamlText(reader.buffer[len(mark) :].removesuffix("\0"), mark, reader.encoding or "utf-8")


def doubled_key(key: str, first: str) -> Diagnostic:
    related = (("first given here", span),) if (span := span_of(first)) else ()
    message = f"the key {quoted(key)} is given twice"
    return Diagnostic("error", message, span_of(key), "remove one", related=related)


def _runs_on(lines: list[str]) -> bool:
    """Return whether a line after the first would start a key or an entry beside the first's."""
    margin = len(lines[0]) - len(lines[0].lstrip("- "))
    return any(_ENTRY.match(line) and line[: margin + 1].strip() for line in lines[1:])


def _quoted_scalars(text: str) -> list[Any]:
    """Return the quoted texts up to the first fault. The scanner would hold some of them back."""
    scalars = []

    class Scanner(yaml.BaseLoader):
        def scan_flow_scalar(self, style: str) -> Any:
            scalars.append(super().scan_flow_scalar(style))
            return scalars[-1]

    with contextlib.suppress(yaml.YAMLError):
        for _ in yaml.parse(text, Scanner):
            pass
    return scalars


class _Builder:
    def __init__(self, file: str, lines: list[str], report: Report) -> None:
        self.file, self.lines, self.report = file, lines, report
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # The value, its size and its height.
        self.size = 0
        self.deepest = 0

    def span(self, start: Any, end: Any = None) -> Span:
        line = min(start.line, len(self.lines) - 1)
        text = self.lines[line]
        stop = end.column if end and end.line == start.line else len(text)
        return Span(self.file, line + 1, start.column + 1, stop - start.column, text)

    def documents(self, events: Iterator[Any]) -> list[Any]:
        starts = (event for event in events if isinstance(event, yaml.NodeEvent))
        return [value for event in starts if (value := self.value(event, events, 0)) != ""]

    def value(self, event: Any, events: Iterator[Any], depth: int) -> Any:
        span = self.span(event.start_mark, event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), span, depth)
        size_before, deepest_before = self.size, self.deepest
        self.deepest = 0
        self.count(1, depth, span)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = LocatedText(event.value, span, bool(event.style))
            if event.style in ("'", '"') and self.swallows_entries(event):
                message = "this quoted text runs on over lines that look like keys of their own"
                self.report.warning(message, span, "if they are, close the quote on this line")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = LocatedList(span=self.span(event.start_mark))
            while not isinstance(entry := next(events), yaml.SequenceEndEvent):
                value.append(self.value(entry, events, depth + 1))
        else:
            value = self.mapping(events, depth, self.span(event.start_mark))
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def alias(self, name: str, span: Span, depth: int) -> Any:
        if name not in self.anchors:
            raise InputError(
                f"there is no anchor &{name} above this line",
                span,
                "put text that starts with * in quotes",
            )
        value, size, height = self.anchors[name]
        self.count(size, depth + height, span)
        return value

    def count(self, size: int, depth: int, span: Span) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        if depth > DEEPEST_NESTING:
            raise InputError(
                f"this is nested more than {DEEPEST_NESTING} levels deep", span, "flatten it"
            )
        if self.size > MAX_VALUES:
            raise InputError(
                f"this file expands to more than {MAX_VALUES:,} values",
                span,
                "use fewer aliases, or move long lists into a table",
            )

    def mapping(self, events: Iterator[Any], depth: int, span: Span) -> LocatedDict:
        mapping = LocatedDict(span=span)
        keys: dict[str, LocatedText] = {}
        inherited: dict[str, Any] = {}
        while not isinstance(event := next(events), yaml.MappingEndEvent):
            key = self.value(event, events, depth + 1)
            value = self.value(next(events), events, depth + 1)
            if not isinstance(key, LocatedText):
                raise InputError(
                    "a value that starts with {{ or [ is not read as text",
                    span,
                    'put it in quotes, as in text: "{{ name }}"',
                )
            if key == "<<" and not key.is_quoted:
                for parent in value if isinstance(value, list) else [value]:
                    if not isinstance(parent, dict):
                        raise InputError("<< merges mappings only", key.span, "write <<: *name")
                    inherited = {**parent, **inherited}
            elif value == "" and not value.is_quoted and self.is_stray(key, event.end_mark):
                continue
            elif first := keys.get(key):
                self.report.add(doubled_key(key, first))
            else:
                keys[key], mapping[key] = key, value
        return LocatedDict({**inherited, **mapping}, span) if inherited else mapping

    def is_stray(self, key: LocatedText, end: Any) -> bool:
        """Tell why a key has no value, where YAML reads a slip without complaint."""
        rest = self.lines[min(end.line, len(self.lines) - 1)][end.column :]
        if color := _COMMENTED_COLOR.match(rest):
            message = f"{quoted(key)} is empty, since # starts a comment"
            self.report.warning(message, key.span, f'write "{color[1]}", in quotes', cause="#")
        if rest.lstrip().startswith(":"):
            return False
        remedy = (
            'put text that holds a comma in quotes, and a space after the colon of "key: value"'
        )
        self.report.error(f"{quoted(key)} is read as a key with no value", key.span, remedy)
        return True

    def swallows_entries(self, scalar: Any) -> bool:
        return _runs_on(self.lines[scalar.start_mark.line : scalar.end_mark.line + 1])

    def unclosed_quote(self, text: str) -> InputError | None:
        """A quote that is left open ends at the next one, and the parser fails only after that."""
        for scalar in _quoted_scalars(text):
            end = scalar.end_mark
            is_cut = self.lines[end.line][end.column : end.column + 1] not in " \t,]}:"
            if end.line > scalar.start_mark.line and (is_cut or self.swallows_entries(scalar)):
                span = self.span(scalar.start_mark)._replace(length=1)
                message = "this is not valid YAML: a quote is never closed"
                return InputError(message, span, "close this quote")
        return None

    def syntax_error(self, error: yaml.MarkedYAMLError) -> InputError:
        problem, context = error.problem or "", error.context or ""
        span = self.span(error.problem_mark or error.context_mark)._replace(length=1)
        opened = self.span(error.context_mark)._replace(length=1) if error.context_mark else span
        if "\t" in span.source_line[: span.column]:
            remedy = "indent with spaces, not tabs"
        elif odd := _LOOK_ALIKES.search("\n".join(self.lines[max(span.line - 2, 0) : span.line])):
            remedy = f"type a plain space or colon in place of the look-alike U+{ord(odd[1]):04X}"
        elif any(line.startswith("//") for line in self.lines[: span.line]):
            at = next(at for at, line in enumerate(self.lines) if line.startswith("//"))
            span = opened = Span(self.file, at + 1, 1, 2, self.lines[at])
            remedy = "start a comment with #, not with //"
        elif span.source_line.startswith("```"):
            remedy = "remove the ``` lines, which belong to the page that this was copied from"
        elif "mapping values" in problem:
            remedy = 'put text that holds ": " in quotes, or line this key up with the one above'
        elif "escape" in problem or "hexdecimal" in problem:
            remedy = "put text that holds a backslash in 'single quotes'"
        elif "quoted scalar" in context:
            remedy, span = "close this quote", opened
        elif "flow" in context:
            remedy = "close each [ and {, part values with commas, and quote text that holds any"
            # Where the parser has run on into the next entry, the slip is in the line that opened.
            if _runs_on(self.lines[opened.line - 1 : span.line]) or not span.source_line.strip():
                span = opened
        elif "simple key" in context:
            remedy, span = 'write "key: value", with a space after the colon', opened
        else:
            remedy = "check the indentation, and quote text that starts with { [ * & % @ or `"
        related = (("which began here", opened),) if opened.line != span.line else ()
        return InputError(f"this is not valid YAML: {problem}", span, remedy, related=related)
