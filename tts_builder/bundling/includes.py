"""`#include` in Lua and `<Include>` in XML: a file's text stands between two markers."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tts_builder.bundling.lines import SourceLine, text_of

LUA_STRING = r"""(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
# Comments and strings are matched too, so that what stands within one is passed over.
LUA_NOT_CODE = rf"(?:--)?\[(?P<level>=*)\[.*?(?:\](?P=level)\]|\Z)|--[^\n]*|{LUA_STRING}"
_LUA_INCLUDE = re.compile(
    rf"{LUA_NOT_CODE}|^[ \t\ufeff]*#include[ \t]+(?P<name>\S[^\r\n]*)", re.DOTALL | re.MULTILINE
)
_LUA_MARKER = re.compile(r"----([ \t]*#include[ \t]+(\S[^\r]*)(\r?))")
_XML_INCLUDE = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"
    r"""|<Include\s+src\s*=\s*(["'])(?P<name>[^\n]*?)\1\s*(?:/>|>\s*</Include>)|(?P<odd><Include\b)""",
    re.DOTALL | re.IGNORECASE,
)
_XML_MARKER = re.compile(r"<!-- include (\S[^\r\n]*?) -->")
_XML_DECLARATION = re.compile(r"\A\ufeff?(?:<\?xml[^>\n]*\?>)?")

# Gives the lines of the file that a line names, or None to leave the line as it is.
Reader = Callable[[str, SourceLine], list[SourceLine] | None]


class Unbundled(NamedTuple):
    """A file's own text, and what it includes or requires, by name."""

    text: str
    parts: tuple[tuple[str, "Unbundled"], ...] = ()


def lua_includes(text: str) -> dict[int, str]:
    """Return the name in each `#include` line, by the line's index."""
    found = _LUA_INCLUDE.finditer(text) if "#include" in text else ()
    return {text.count("\n", 0, one.start()): one["name"].strip() for one in found if one["name"]}


def expand_lua(lines: list[SourceLine], read: Reader) -> Iterator[SourceLine]:
    names = lua_includes(text_of(lines))
    for index, line in enumerate(lines):
        if index not in names or (body := read(names[index], line)) is None:
            yield line
            continue
        ending = "\r" if line.text.endswith("\r") else ""
        marker = line._replace(text="----" + line.text.lstrip("\ufeff"))
        body = [*body[:-1], body[-1]._replace(text=body[-1].text + ending)] if body else []
        if _is_enclosed(names[index]):
            body = [line._replace(text=f"do{ending}"), *body, line._replace(text=f"end{ending}")]
        yield from (marker, *body, marker)


def _is_enclosed(name: str) -> bool:
    return name.startswith("<") and name.endswith(">")


def collapse_lua(text: str) -> Unbundled:
    """Undo `expand_lua`. A marker without its pair stays, as the comment that it is."""
    lines, own, parts, index = text.split("\n"), [], [], 0
    while index < len(lines):
        marker = _LUA_MARKER.fullmatch(lines[index])
        if marker and (end := _next_alike(lines, index)):
            name, body = marker[2].strip(), lines[index + 1 : end]
            body = body[1:-1] if _is_enclosed(name) else body
            parts.append((name, collapse_lua("\n".join(body).removesuffix(marker[3]))))
            # The last line of a text has no ending, whatever the first marker's is.
            own.append(lines[end].removeprefix("----"))
            index = end
        else:
            own.append(lines[index])
        index += 1
    return Unbundled("\n".join(own), tuple(parts))


def _next_alike(lines: list[str], index: int) -> int | None:
    wanted = lines[index].rstrip()
    return next((n for n in range(index + 1, len(lines)) if lines[n].rstrip() == wanted), None)


def xml_includes(text: str) -> list[re.Match[str]]:
    """Return each `<Include>`. One that is not well written has no "name"."""
    found = _XML_INCLUDE.finditer(text) if re.search(r"(?i)<include\b", text) else ()
    return [one for one in found if one["name"] is not None or one["odd"]]


def expand_xml(lines: list[SourceLine], read: Reader) -> list[SourceLine]:
    text, expanded = text_of(lines), list(lines)
    for include in reversed(xml_includes(text)):
        first, last = (text.count("\n", 0, at) for at in include.span())
        line, name = lines[first], include["name"] or ""
        if (body := read(name, line)) is None:
            continue
        start, end = (at - text.rfind("\n", 0, at) - 1 for at in include.span())
        indent, marker = _indent_of(line.text), f"<!-- include {name} -->"
        body = [body[0]._replace(text=_XML_DECLARATION.sub("", body[0].text)), *body[1:]]
        expanded[first : last + 1] = [
            line._replace(text=line.text[:start] + marker),
            *(one._replace(text=one.text and indent + one.text) for one in body),
            lines[last]._replace(text=indent + marker + expanded[last].text[end:]),
        ]
    return expanded


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def collapse_xml(text: str) -> Unbundled:
    own, parts, done = "", [], 0
    for marker in _XML_MARKER.finditer(text):
        if marker.start() < done or (end := text.find(marker[0], marker.end())) < 0:
            continue
        indent = _indent_of(text[text.rfind("\n", 0, marker.start()) + 1 : marker.start()])
        ending = "\r" if text.startswith("\r", marker.end()) else ""
        body = text[marker.end() : end].removeprefix(f"{ending}\n").rstrip(" \t")
        lines = body.removesuffix(f"{ending}\n").split("\n")
        parts.append((marker[1], collapse_xml("\n".join(n.removeprefix(indent) for n in lines))))
        own += f'{text[done : marker.start()]}<Include src="{marker[1]}"/>'
        done = end + len(marker[0])
    return Unbundled(own + text[done:], tuple(parts))
