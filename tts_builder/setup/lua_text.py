"""Python values as Lua source. Whatever text holds, it stays text."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from tts_builder.diagnostics import Span
from tts_builder.model.values import Flag, Value

_KEYWORDS = frozenset((
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
))  # fmt: skip
WIDEST_LINE = 100
INDENT = "  "

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# Other text stays raw: the game reads escaped bytes as Latin-1.
_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f]')
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NOT_IN_COMMENTS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Code(str):
    """Lua source, as opposed to text."""


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and text not in _KEYWORDS


def string(text: str) -> str:
    def escape(match: re.Match[str]) -> str:
        return "\\" + match[0] if match[0] in '"\\' else f"\\{ord(match[0]):03d}"

    return '"' + _SURROGATE.sub("\ufffd", _ESCAPED.sub(escape, text)) + '"'


def number(value: float) -> str:
    return str(int(value)) if value == int(value) and abs(value) < 1e15 else repr(float(value))


def comment(text: str) -> str:
    return "-- " + _NOT_IN_COMMENTS.sub(" ", text)


def member(holder: str, name: str) -> str:
    return f"{holder}.{name}" if is_name(name) else f"{holder}[{string(name)}]"


def indented(source: str) -> str:
    return "\n".join(INDENT + line if line else "" for line in source.split("\n"))


def braced(entries: Iterable[str]) -> str:
    """Return a table constructor, on one line if that is short."""
    parts = list(entries)
    line = ", ".join(parts)
    if len(line) <= WIDEST_LINE - 20 and "\n" not in line:
        return f"{{ {line} }}" if parts else "{}"
    return "{\n" + indented(",\n".join(parts)) + ",\n}"


def literal(value: object) -> str:
    """Return plain data as Lua. An entry of a mapping that is None is left out."""
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        return string(value)
    if isinstance(value, bool | Flag):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return number(value)
    if isinstance(value, Mapping):
        return braced(
            f"{key if isinstance(key, str) and is_name(key) else f'[{literal(key)}]'}"
            f" = {literal(entry)}"
            for key, entry in value.items()
            if entry is not None
        )
    if isinstance(value, Iterable):
        return braced(map(literal, value))
    raise TypeError(f"Lua has no form for {value!r}")


def field_value(value: Value) -> object:
    """Return a field's value in the form that expressions work on."""
    if isinstance(value, Mapping):
        return {"is": "map", "keys": list(value), "values": [*map(field_value, value.values())]}
    return [*map(field_value, value)] if isinstance(value, tuple) else value


def _name_in_game(path: Path, folders: Iterable[Path]) -> str:
    """Return a file's name within the game, which is the same on every machine."""
    for folder in folders:
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
    return path.name


def origin(span: Span | None, folders: Iterable[Path]) -> str:
    if not span:
        return "game.yaml:0"
    return f"{_name_in_game(Path(span.file).resolve(), folders)}:{span.line}"
