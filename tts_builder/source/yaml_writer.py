"""YAML as a person would write it: a small layer on one line, and few escapes.

PyYAML's writer does not choose between one line and a block by the width of the result.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

WIDEST_LINE = 100
_PLAIN = re.compile(r"[^\W\d][\w./]*( [\w./]+)*|\d[\d.]*(pt|%)")
_NOT_TEXT = ("true", "false", "yes", "no", "on", "off", "y", "n", "null")


def one_line(value: Any) -> str:
    """Return a value as YAML that fits after a key."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{one_line(k)}: {one_line(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(one_line, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT:
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)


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
