"""YAML as a person would write it: a small layer on one line, and few escapes.

PyYAML's writer does not choose between one line and a block by the width of the result.
"""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

WIDEST_LINE = 100
_PLAIN = re.compile(r"[^\W\d][\w./]*( [\w./]+)*|\d[\d.]*(pt|%)")
_PLAIN_IN_BLOCK = re.compile(r"[^\W_](?!.*(?:: | #|[: ]\Z)).*")
# What YAML does not allow, takes for a line break, or would hide from the reader.
_ESCAPED = re.compile("[\x00-\x1f\x7f-\xa0\u200b\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff]")
_NOT_TEXT = ("true", "false", "yes", "no", "on", "off", "y", "n", "null")


def one_line(value: Any, *, is_quoted: bool = False) -> str:
    """Return a value as YAML that fits after a key. `is_quoted` puts all its text in quotes."""
    inner = partial(one_line, is_quoted=is_quoted)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inner(k)}: {inner(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inner, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    is_plain = not is_quoted and _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT
    return value if is_plain else double_quoted(value)


def double_quoted(text: str) -> str:
    """JSON is YAML, once what YAML cannot hold is escaped."""
    return _ESCAPED.sub(
        lambda found: f"\\u{ord(found[0]):04X}", json.dumps(text, ensure_ascii=False)
    )


def block_scalar(text: str, indent: int, *, is_key: bool = False) -> str:
    """Return text as it stands outside braces, where it needs quotes less often."""
    lines = text.split("\n")
    if not text or text != text.strip() or any(map(_ESCAPED.search, lines)):
        return double_quoted(text)
    if len(lines) == 1 or is_key:
        return text if _PLAIN_IN_BLOCK.fullmatch(text) else double_quoted(text)
    return "\n".join(("|-", *(line and " " * (indent + 2) + line for line in lines)))


def as_yaml(data: dict[str, Any], indent: int = 0) -> str:
    return "".join(f"{line}\n" for line in _mapping(data, " " * indent))


def _mapping(data: dict[str, Any], margin: str) -> Iterator[str]:
    for key, value in data.items():
        start, inner = f"{margin}{one_line(key)}:", margin + "  "
        line = f"{start} {one_line(value)}"
        if (
            isinstance(value, str)
            and "\\" in line
            and value.isprintable()
            and value == value.strip()
        ):
            yield from (f"{start} |-", inner + value)
        elif isinstance(value, dict) and len(line) > WIDEST_LINE:
            yield from (start, *_mapping(value, inner))
        elif isinstance(value, list) and value and all(isinstance(v, dict) for v in value):
            yield start
            for entry in value:
                yield from _entry(entry, inner)
        else:
            yield line


def _entry(entry: dict[str, Any], margin: str) -> Iterator[str]:
    line = f"{margin}- {one_line(entry)}"
    if len(line) <= WIDEST_LINE and "\\" not in line:
        yield line
    else:
        first, *rest = _mapping(entry, margin + "  ")
        yield from (f"{margin}- {first.lstrip(' ')}", *rest)
