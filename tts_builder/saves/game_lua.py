"""The game's Lua (MoonSharp) as standard Lua 5.2, with every line where it was.

The result may call the five helpers named below, which the simulator's dialect.lua defines.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

_PASS, _NIL, _LENGTH, _TABLE, _EACH = (
    "__game_pass",
    "__game_nil",
    "__game_length",
    "__game_table",
    "__game_each",
)

_TOKEN = re.compile(
    r"""(?P<gap>(?:[\s\ufeff]+|--\[(?P<c>=*)\[.*?(?:\](?P=c)\]|\Z)|--[^\n\r]*|\A\#![^\n]*)*+)
    (?:(?P<string>"(?:\\z\s*|\\\r\n|\\.|[^"\\\n])*+"?|'(?:\\z\s*|\\\r\n|\\.|[^'\\\n])*+'?
        |\[(?P<s>=*)\[.*?(?:\](?P=s)\]|\Z))
    |(?P<number>0[xX][0-9a-fA-F]*\.?[0-9a-fA-F]*(?:[pP][-+]?[0-9]+)?
        |(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<name>\w+)
    |(?P<mark>\.\.\.?|[=~!<>]=|::|\$\{|.|\Z))""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:u\{0*([0-9a-fA-F]{1,5}|10[0-9a-fA-F]{4})\}|([][])|.)", re.DOTALL)
_SPELLINGS = {"!=": "~=", "${": "{"}
_WORDS = "and break do else elseif end false for function goto if in local nil not or repeat return"
_KEYWORDS = frozenset(f"{_WORDS} then true until while".split())
_ENDS_AN_OPERAND = frozenset(
    ("name", "number", "string", ")", "]", "}", "end", "nil", "true", "false", "...")
)
_OPERATORS = "+ - * / % ^ .. == ~= < > <= >= and or"
_CONTINUES = frozenset(f"{_OPERATORS} . : ( [ {{ string".split())
_OPENERS = frozenset(("(", "[", "{", "function", "if", "do", "repeat"))
_CLOSERS = frozenset((")", "]", "}", "end", "until"))
_LOCALS_TO_KEEP = 120  # Lua 5.2 allows a function 200. The game has no limit.


class SyntaxFault(NamedTuple):
    line: int
    message: str


def syntax_fault(source: str) -> SyntaxFault | None:
    """Return why the game would not read this script. The text is compiled, never run."""
    fault = _compiler_says(source) and _compiler_says(standard_lua(source))
    if not fault:
        return None
    parts = re.match(r":(\d+): (.*)", fault, re.DOTALL)
    return SyntaxFault(int(parts[1]), parts[2]) if parts else SyntaxFault(1, fault)


@lru_cache(maxsize=256)
def standard_lua(source: str, with_habits: bool = False) -> str:
    """Return the script in standard syntax. What is no Lua at all stays so, at the same line.

    `with_habits` also gives it the game's `pairs` order, `#`, `== nil` and `for x in list`.
    """
    text = _Rewriter(source, with_habits, None).text()
    if source.count("local") > _LOCALS_TO_KEEP and "local variables" in _compiler_says(text):
        return _Rewriter(source, with_habits, _LOCALS_TO_KEEP).text()
    return text


def _compiler_says(source: str) -> str:
    from lupa import lua52

    compile = lua52.LuaRuntime(encoding=None).eval(
        b"function(text) return (select(2, load(text, '=', 't'))) end"
    )
    fault: bytes | None = compile(source.encode(errors="replace"))
    return (fault or b"").decode(errors="replace")


def _unescaped(escape: re.Match[str]) -> str:
    if escape[1]:
        return "".join(f"\\{byte:03}" for byte in chr(int(escape[1], 16)).encode(errors="replace"))
    return escape[2] or escape[0]


def _ascii_name(name: str) -> str:
    return "".join(chr(byte) if byte < 128 else f"_{byte:X}" for byte in name.encode())


@dataclass(slots=True)
class _Opening:
    kind: str
    at: int
    keys: list[str] = field(default_factory=list)  # Of a table's constructor.


class _Rewriter:
    """One pass over the tokens, which knows what is open. Kinds never change; only texts do."""

    def __init__(self, source: str, with_habits: bool, locals_to_keep: int | None) -> None:
        self._with_habits, self._locals_left = with_habits, locals_to_keep
        self._open = [_Opening("", 0)]
        self._gaps: list[str] = []
        self._kinds: list[str] = []
        self._texts: list[str] = []
        for token in _TOKEN.finditer(source):
            self._read(token)
        self._kinds += [""] * 3  # So that a look ahead, or behind the first, finds something.

    def _read(self, token: re.Match[str]) -> None:
        kind = token.lastgroup or ""
        gap, text = token["gap"], token[kind]
        if kind == "mark" or (kind == "name" and text in _KEYWORDS):
            kind = text = _SPELLINGS.get(text, text)
        elif kind == "string" and text[0] != "[":
            text = _ESCAPE.sub(_unescaped, text)
        elif kind == "number":
            text += " "  # The game reads `1then`.
        if gap.startswith("#!") or not gap.isascii():
            gap = re.sub(r"[^\r\n]", " ", gap)
        self._gaps.append(gap)
        self._kinds.append(kind)
        self._texts.append(text)

    def text(self) -> str:
        kinds, texts, opened = self._kinds, self._texts, self._open
        for at, kind in enumerate(kinds[: len(texts)]):
            if kinds[at - 1] in _ENDS_AN_OPERAND and kind not in _CONTINUES:
                while opened[-1].kind == "lambda":
                    texts[at - 1] += ") end "
                    opened.pop()
            if kind == "|":
                self._bar(at)
            elif kind == "name" and not texts[at].isascii():
                self._foreign_name(at)
            elif kind == ";" and kinds[at - 1] == ";" and opened[-1].kind != "{":
                texts[at] = ""
            elif kind in (",", ")") and self._is_spare_in_parameters(at):
                texts[at] = ""
                continue
            elif kind == "local" and self._locals_left is not None and len(opened) == 1:
                self._locals_left -= self._spill_local(at, self._locals_left <= 0)
            if self._with_habits:
                self._habit(at, kind)
            if kind in _OPENERS:
                opened.append(_Opening(kind, at))
            elif kind in _CLOSERS and len(opened) > 1:
                opened.pop()
        return "".join(gap + text for gap, text in zip(self._gaps, texts, strict=True))

    def _bar(self, at: int) -> None:
        if self._open[-1].kind == "|":
            # A call in the tail would take the line out of a fault's stack.
            self._texts[at], self._open[-1].kind = f") return {_PASS}(", "lambda"
        elif self._kinds[at - 1] not in _ENDS_AN_OPERAND:  # Or else it is meant as a bitwise or.
            self._texts[at] = " function("
            self._open.append(_Opening("|", at))

    def _is_spare_in_parameters(self, at: int) -> bool:
        """The game reads `function f(a,)` and `function f(a))`."""
        kinds, opened = self._kinds, self._open
        if kinds[at] == ")":
            return opened[-1].kind == "function" and kinds[at - 1] == ")"
        if kinds[at + 1] != ")" or len(opened) < 3 or opened[-2].kind != "function":
            return False
        return "(" not in kinds[opened[-2].at : opened[-1].at]

    def _starts_a_field(self, at: int) -> bool:
        return self._open[-1].kind == "{" and self._kinds[at - 1] in ("{", ",", ";")

    def _foreign_name(self, at: int) -> None:
        """A field keeps its name, as a string. A variable gets one that Lua 5.2 can read."""
        kinds, texts, name = self._kinds, self._texts, self._texts[at]
        is_declared = self._open[-1].kind == "function" and all(
            kind in ("name", ".") for kind in kinds[self._open[-1].at + 1 : at]
        )
        if kinds[at - 1] == "." and not is_declared and kinds[at + 1] != "(":
            texts[at - 1], texts[at] = "", f'["{name}"]'
        elif self._starts_a_field(at) and kinds[at + 1] == "=":
            texts[at] = f'["{name}"]'
        else:
            texts[at] = _ascii_name(name)

    def _spill_local(self, at: int, is_surplus: bool) -> int:
        """Make a surplus declaration of the main chunk global. Return how many names it has."""
        last = at + 1
        while self._kinds[last + 1] == ",":
            last += 2
        if is_surplus and last < len(self._texts):
            self._texts[at] = ";"
            if self._kinds[last] == "name" and self._kinds[last + 1] != "=":
                self._texts[last] += " = nil;"
        return (last - at + 1) // 2

    def _habit(self, at: int, kind: str) -> None:
        kinds, texts, inner = self._kinds, self._texts, self._open[-1]
        if kind == "#":
            texts[at] = f" {_LENGTH}^"
        elif kind in ("==", "~=") and kinds[at + 1] == "nil":
            # Only an order comparison lets a table have its say about any other value.
            texts[at], texts[at + 1] = ">=" if kind == "==" else ">", f" {_NIL}"
        elif kind in ("==", "~=") and kinds[at - 1] == "nil" and kinds[at - 2] not in ("==", "~="):
            texts[at - 1], texts[at] = f" {_NIL}", "<=" if kind == "==" else "<"
        elif kind == "in" and texts[at + 1] not in ("pairs", "ipairs"):
            texts[at] = f"in {_EACH}("
            self._open.append(_Opening("in", at))
        elif kind == "do" and inner.kind == "in":
            texts[at] = ") do"
            self._open.pop()
        elif kind == "name" and kinds[at + 1] == "=" and self._starts_a_field(at):
            inner.keys.append(texts[at][1:-1] if texts[at][0] == "[" else f'"{texts[at]}"')
        elif kind == "[" and self._starts_a_field(at):
            inner.keys.append(self._plain_key(at + 1))
        elif kind == "}" and inner.kind == "{" and (inner.keys or inner.at == at - 1):
            texts[inner.at] = f"({_TABLE}({{"
            texts[at] = f"}},{{{','.join(inner.keys)}}}))" if inner.keys else "}))"

    def _plain_key(self, start: int) -> str:
        """Return the key between brackets, or `false` if working it out twice could do harm."""
        stop = start
        while self._kinds[stop] in ("name", ".", "string", "number"):
            stop += 1
        key = "".join(self._texts[start:stop])
        is_plain = self._kinds[stop] == "]" and "string" not in self._kinds[start + 1 : stop]
        is_safe = key.isascii() or self._kinds[start] == "string"
        return key if is_plain and is_safe and not re.search(r"[\r\n]", key) else "false"
