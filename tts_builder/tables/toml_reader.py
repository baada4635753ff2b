"""TOML as located data. tomllib reads it but gives no positions, so keys are sought in the text."""

import re
import tomllib
from bisect import bisect_left
from collections import defaultdict
from typing import Any

from tts_builder.diagnostics import InputError, LocatedDict, LocatedList, LocatedText, Span
from tts_builder.source.yaml_reader import DEEPEST_NESTING

# Strings and comments are matched too, so that what they hold is passed over.
_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'|#[^\n]*+'''
    r"""|(?:([\w-]++)|"((?:[^"\\\n]|\\.)*+)"|'([^'\n]*+)')(?:(?=[ \t]*+[=.\]])())?""",
    re.DOTALL,
)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")


class _Decimal(str):
    """A number with a point, as typed: 1.10 is not 1.1."""


def read_toml(text: str, file: str) -> Any:
    try:
        data = tomllib.loads(text, parse_float=_Decimal)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text, file) from None
    except (RecursionError, ValueError):
        message = "this file is nested too deeply, or has too long a number"
        raise InputError(
            message, Span(file), "flatten it, and put long numbers in quotes"
        ) from None
    return _Locator(text, file).located(data, Span(file, 1), 0)


def _syntax_error(message: str, text: str, file: str) -> InputError:
    lines, place = text.split("\n"), _PLACE.search(message)
    line, column = (int(place[1]), int(place[2])) if place and place[1] else (0, 1)
    problem = _PLACE.sub("", message)
    remedy = 'write key = "text" under [[cards]], one key a line, and no key twice'
    if "Unterminated" in problem or "'\\n'" in problem or problem.startswith('Expected "'):
        problem, remedy = "a quote is never closed", 'close it; text of several lines needs """'
    elif line and (odd := re.search("[\u00a0\u3000\u201c\u201d]", lines[line - 1][: column + 1])):
        remedy = f"type a plain space or quote in place of the look-alike U+{ord(odd[0]):04X}"
    if not line:
        opened = max(text.rfind('"""'), text.rfind("'''")) if "quote" in problem else -1
        line = text.count("\n", 0, opened if opened >= 0 else len(text.rstrip())) + 1
    span = Span(file, line, column, 1, lines[line - 1])
    return InputError(f"this is not valid TOML: {problem[:1].lower()}{problem[1:]}", span, remedy)


class _Locator:
    def __init__(self, text: str, file: str) -> None:
        self.file, self.lines = file, text.split("\n")
        self.breaks = [found.start() for found in re.finditer("\n", text)]
        self.position = 0
        self.places: defaultdict[str, list[int]] = defaultdict(list)
        for token in _TOKEN.finditer(text):
            if token[4] is not None:
                self.places[token[1] or token[2] or token[3] or ""].append(token.start())

    def span(self, key: str, holder: Span) -> Span:
        """Return where `key` is next written. Tables keep the order of the text."""
        if not (places := self.places.get(key)):
            return holder
        place = places[min(bisect_left(places, self.position), len(places) - 1)]
        self.position, line = place + 1, bisect_left(self.breaks, place)
        start = self.breaks[line - 1] + 1 if line else 0
        return Span(self.file, line + 1, place - start + 1, len(key), self.lines[line])

    def located(self, data: Any, span: Span, depth: int) -> Any:
        if depth > DEEPEST_NESTING:
            raise InputError(
                f"this is nested more than {DEEPEST_NESTING} levels", span, "flatten it"
            )
        if isinstance(data, list):
            return LocatedList([self.located(entry, span, depth + 1) for entry in data], span)
        if not isinstance(data, dict):
            text = str(data).lower() if isinstance(data, bool) else str(data)
            return LocatedText(text, span, type(data) is str)
        mapping = LocatedDict(span=span)
        for key, value in data.items():
            own = self.span(key, span)
            mapping.span = mapping.span if mapping else own
            mapping[LocatedText(key, own)] = self.located(value, own, depth + 1)
        return mapping
