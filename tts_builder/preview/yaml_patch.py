"""Changing one value of a YAML text, so that every other character stays as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

Steps = tuple[str | int, ...]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")


class Located(NamedTuple):
    node: MappingNode
    steps: Steps  # The keys and indexes that lead to it.


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def members(node: Node) -> dict[str | int, Node]:
    if isinstance(node, MappingNode):
        return {key.value: value for key, value in node.value}
    return dict(enumerate(node.value)) if isinstance(node, SequenceNode) else {}


def within(node: Node) -> Iterator[Node]:
    yield node
    for member in members(node).values():
        yield from within(member)


def plain(node: Node) -> Any:
    """Return the node as texts, lists and dicts."""
    inner = {key: plain(member) for key, member in members(node).items()}
    if isinstance(node, ScalarNode):
        return node.value
    return inner if isinstance(node, MappingNode) else list(inner.values())


def _flow(value: Any) -> str:
    return f"[{', '.join(value)}]" if isinstance(value, list) else str(value)


class YamlTree:
    def __init__(self, text: str) -> None:
        self.text = text
        self._line_starts = [0, *(found.end() for found in _LINE_BREAK.finditer(text))]
        self._newline = found[0] if (found := re.search("\r\n|[\n\r]", text)) else "\n"
        self._uses: Counter[Node] = Counter()
        self._mappings: dict[tuple[int, int], Located] = {}
        for root in yaml.compose_all(text, _LOADER):
            self._index(root, ())

    def _index(self, node: Node, steps: Steps) -> None:
        self._uses[node] += 1
        if self._uses[node] == 1:
            if isinstance(node, MappingNode):
                start = node.start_mark
                self._mappings[start.line + 1, start.column + 1] = Located(node, steps)
            for step, member in members(node).items():
                self._index(member, (*steps, step))

    def mapping_at(self, line: int, column: int) -> Located | None:
        return self._mappings.get((line, column))

    def mapping(self, steps: Steps) -> MappingNode | None:
        return next((one.node for one in self._mappings.values() if one.steps == steps), None)

    def anchor_of(self, node: Node) -> str | None:
        """Return the node's anchor, if an alias uses it."""
        named = re.match(r"(?:!\S*\s+)?&([\w-]+)", self.text[self._at(node.start_mark) :][:200])
        return named[1] if named and self._uses[node] > 1 else None

    def with_value(self, holder: MappingNode, key: str, value: Any) -> str:
        """Return the text with `value` under `key`. Values and keys may be added, never removed."""
        text = self.text
        for start, end, new in sorted(self._keyed(holder, {key: value}), reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def _at(self, mark: Any) -> int:
        return int(self._line_starts[mark.line] + mark.column)

    def _splices(self, node: Node, value: Any) -> Iterator[_Splice]:
        if isinstance(node, MappingNode):
            yield from self._keyed(node, value)
        elif isinstance(node, SequenceNode):
            added = len(value) - len(node.value)  # They go in front.
            start = self._at(node.value[0].start_mark)
            dash = self.text.rfind("-", 0, start)
            indent = dash - max(self.text.rfind(end, 0, dash) for end in "\r\n") - 1
            joint = ", " if node.flow_style else f"{self._newline}{' ' * indent}- "
            yield _Splice(start, start, "".join(entry + joint for entry in value[:added]))
            for member, entry in zip(node.value, value[added:], strict=True):
                yield from self._splices(member, entry)
        elif node.value != value:
            # Counted from the end, which leaves an anchor or a tag in place.
            end, quote = self._at(node.end_mark), len(getattr(node, "style", "") or "")
            if isinstance(value, list):
                yield _Splice(end - len(node.value) - 2 * quote, end, _flow(value))
            else:
                yield _Splice(end - len(node.value) - quote, end - quote, value)

    def _keyed(self, node: MappingNode, values: dict[str, Any]) -> Iterator[_Splice]:
        own = members(node)
        for key in own.keys() & values.keys():
            yield from self._splices(own[key], values[str(key)])
        if added := [f"{key}: {_flow(value)}" for key, value in values.items() if key not in own]:
            yield self._adding(node, added)

    def _adding(self, node: MappingNode, pairs: list[str]) -> _Splice:
        """Put `pairs` after the first pair if that is a short one, and else before it."""
        if not node.value:
            return _Splice(at := self._at(node.end_mark) - 1, at, ", ".join(pairs))
        key, value = node.value[0]
        joint = ", " if node.flow_style else self._newline + " " * key.start_mark.column
        is_short = key.start_mark.line == value.start_mark.line == value.end_mark.line
        if not is_short or self._uses[value] > 1 or value.value == "":
            at = self._at(key.start_mark)
            return _Splice(at, at, "".join(pair + joint for pair in pairs))
        at = self._at(value.end_mark)
        if not node.flow_style:  # A comment stays with its line.
            at = found.start() if (found := _LINE_BREAK.search(self.text, at)) else len(self.text)
        return _Splice(at, at, "".join(joint + pair for pair in pairs))
