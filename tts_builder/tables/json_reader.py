"""JSON as located data with numbers as typed. YAML's parser refuses some JSON, such as emoji."""

import json
import re
from bisect import bisect_right
from typing import Any

from tts_builder.diagnostics import InputError, LocatedDict, LocatedList, LocatedText, Report, Span
from tts_builder.source.yaml_reader import DEEPEST_NESTING, MAX_VALUES, doubled_key

_SPACE = re.compile(r"(?:[\s\ufeff]++|//[^\n]*+|/\*.*?\*/)*+", re.DOTALL)
_ESCAPE = re.compile(r"\\.")
_UNCLOSED = "this is not valid JSON: a quote is never closed"
_STRING = re.compile(r'"(?:[^"\\\n]++|\\.)*+"')
_BARE = re.compile(r"-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|NaN")


def read_json(text: str, file: str, report: Report) -> Any:
    """Return the value in `text`; several, one after another, are a list.

    Comments and a comma before a closing bracket are passed over. `null` is empty text.
    """
    parser = _Parser(text, file, report)
    values = LocatedList(span=Span(file, 1))
    while parser.peek():
        values.append(parser.value(0))
    return values[0] if len(values) == 1 else values


class _Parser:
    def __init__(self, text: str, file: str, report: Report) -> None:
        self.text, self.file, self.report = text, file, report
        self.position = self.size = 0
        if text.count("\n") > 2 * MAX_VALUES:
            raise InputError("this file has too many lines", Span(file), "split it")
        self.lines = text.split("\n")
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def span(self, length: int = 1) -> Span:
        line = bisect_right(self.line_starts, self.position) - 1
        column = self.position - self.line_starts[line] + 1
        return Span(self.file, line + 1, column, length, self.lines[line])

    def peek(self) -> str:
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.text[self.position : self.position + 1]

    def fault(self, wanted: str, remedy: str) -> InputError:
        if not self.peek():
            self.position = len(self.text.rstrip())
            remedy = "the file ends too soon: close each [ and {, or save it again"
        elif _ESCAPE.sub("", self.span().source_line).count('"') % 2:
            return InputError(_UNCLOSED, self.span(), "close it before this")
        return InputError(f"this is not valid JSON: {wanted} should be here", self.span(), remedy)

    def value(self, depth: int) -> Any:
        self.size += 1
        if depth > DEEPEST_NESTING or self.size > MAX_VALUES:
            limit = f"{DEEPEST_NESTING} levels or {MAX_VALUES:,} values"
            raise InputError(f"this file has more than {limit}", self.span(), "split or flatten it")
        opening = self.peek()
        if opening == "[":
            values = LocatedList(span=self.span())
            self.position += 1
            while self.continues("]", is_first=not values):
                values.append(self.value(depth + 1))
            return values
        if opening == "{":
            return self.mapping(depth)
        if bare := _BARE.match(self.text, self.position):
            span, self.position = self.span(len(bare[0])), bare.end()
            return LocatedText("" if bare[0] in ("null", "NaN") else bare[0], span)
        return self.string("a value")

    def continues(self, closing: str, *, is_first: bool) -> bool:
        if not is_first and self.peek() != closing:
            if self.peek() != ",":
                raise self.fault(f"a comma or {closing}", "put a comma between entries")
            self.position += 1
        if self.peek() != closing:
            return True
        self.position += 1
        return False

    def string(self, wanted: str) -> LocatedText:
        found = _STRING.match(self.text, self.position)
        if not found and self.peek() == '"' and "\n" in self.text[self.position :]:
            raise InputError(_UNCLOSED, self.span(), r"close it on this line; a line break is \n")
        if not found:
            raise self.fault(wanted, 'put text in "double quotes", on one line')
        span, text = self.span(len(found[0])), found[0][1:-1]
        if "\\" in text:
            try:
                text = json.loads(found[0], strict=False).encode("utf-8", "replace").decode("utf-8")
            except ValueError:
                raise InputError(
                    "this is not valid JSON: a backslash escapes nothing", span, r"write it as \\"
                ) from None
        self.position = found.end()
        return LocatedText(text, span, True)

    def mapping(self, depth: int) -> LocatedDict:
        mapping = LocatedDict(span=self.span())
        keys: dict[str, LocatedText] = {}
        self.position += 1
        while self.continues("}", is_first=not mapping):
            key = self.string("a key")
            if self.peek() != ":":
                raise self.fault("a colon", 'write "key": value')
            self.position += 1
            mapping.setdefault(key, self.value(depth + 1))
            if (first := keys.setdefault(key, key)) is not key:
                self.report.add(doubled_key(key, first))
        return mapping
