"""Changing some values of a YAML file, and not one other character of it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import yaml

from tts_builder.source.yaml_writer import block_scalar, one_line

Tree = dict[str, Any]  # Each value is a text, or another tree. Lists' members count from "1".


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def tree_of(values: Mapping[tuple[str, ...], str]) -> Tree:
    tree: Tree = {}
    for (*steps, last), value in values.items():
        branch = tree
        for step in steps:
            branch = branch.setdefault(step, {})
        branch[last] = value
    return tree


def edited(source: str, changes: Tree) -> str:
    """Return `source`, which holds a mapping or nothing, with `changes` laid over it."""
    newline = "\r\n" if "\r\n" in source else "\n"
    text = source.replace("\r\n", "\n")
    text += "\n" if text and not text.endswith("\n") else ""
    root = yaml.compose(text, yaml.BaseLoader)
    if root is None or isinstance(root, yaml.ScalarNode):
        text += _block(changes, 0)
    else:
        # Of two edits in one place, the inner one comes first.
        edits = sorted(_Editor(text).edits(root, changes, 0, False), key=lambda edit: edit.start)
        parts: list[str] = []
        position = 0
        for start, end, new in edits:
            parts += (text[position:start], new)
            position = end
        text = "".join(parts) + text[position:]
    return text.replace("\n", newline)


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text

    def edits(self, node: Any, change: Any, indent: int, in_flow: bool) -> Iterator[_Edit]:
        """`indent` is the column of the key or dash that holds `node`."""
        if isinstance(change, str) or isinstance(node, yaml.ScalarNode):
            yield self._replacing(node, change, indent, in_flow)
            return
        is_list, is_flow = isinstance(node, yaml.SequenceNode), bool(node.flow_style)
        pairs = enumerate(node.value, 1) if is_list else ((k.value, v) for k, v in node.value)
        members = {str(key).strip(): value for key, value in pairs}
        column = self._column(node)
        for key, member in members.items():
            if key in change:
                yield from self.edits(member, change[key], column, is_flow)
        new = {key: value for key, value in change.items() if key not in members}
        if new and is_list:
            numbers = range(len(members) + 1, max(map(int, new)) + 1)
            entries = [one_line(new.get(str(number), ""), is_quoted=True) for number in numbers]
            lines = "".join(f"{' ' * column}- {entry}\n" for entry in entries)
            yield self._adding(node, ", ".join(entries) if is_flow else lines)
        elif new:
            yield self._adding(
                node, one_line(new, is_quoted=True)[1:-1] if is_flow else _block(new, column)
            )

    def _column(self, node: Any) -> int:
        if not node.value or node.flow_style:
            return 0
        if isinstance(node, yaml.MappingNode):
            return int(node.value[0][0].start_mark.column)
        before = self.text[: node.value[0].start_mark.index]
        dash = before.rfind("-")
        return dash - before.rfind("\n", 0, dash) - 1

    def _end(self, node: Any) -> int:
        """Return where the node's own text ends, before any comment or empty line."""
        if isinstance(node, yaml.ScalarNode) or node.flow_style:
            start, end = node.start_mark.index, node.end_mark.index
            return int(start + len(self.text[start:end].rstrip(" \n")))
        last = node.value[-1]
        return self._end(last[1] if isinstance(node, yaml.MappingNode) else last)

    def _line_end(self, position: int) -> int:
        return self.text.index("\n", position) + 1

    def _adding(self, node: Any, text: str) -> _Edit:
        if not node.flow_style:
            at = self._line_end(self._end(node))
            return _Edit(at, at, text)
        at = self.text.index(
            "[" if isinstance(node, yaml.SequenceNode) else "{", node.start_mark.index
        )
        if not node.value:
            return _Edit(at + 1, at + 1, text)
        last = node.value[-1]
        at = self._end(last[1] if isinstance(node, yaml.MappingNode) else last)
        return _Edit(at, at, f" , {text}" if self.text[at - 1] == ":" else f", {text}")

    def _replacing(self, node: Any, change: Any, indent: int, in_flow: bool) -> _Edit:
        start, end = node.start_mark.index, self._end(node)
        gap = "" if self.text[start - 1] in " \n[" else " "
        if in_flow:
            return _Edit(start, end, gap + one_line(change, is_quoted=True))
        line_end = self._line_end(end)
        comment = self.text[end : line_end - 1]
        if isinstance(node, yaml.ScalarNode) and node.style in ("|", ">"):
            comment = self.text[start : self._line_end(start) - 1].lstrip("|>+-0123456789")
        if isinstance(change, str):
            first, _, rest = (block_scalar(change, indent) + "\n").partition("\n")
            return _Edit(start, line_end, f"{gap}{first}{comment}\n{rest}")
        return _Edit(start, line_end, f"{comment}\n{_block(change, indent + 2)}")


def _block(tree: Tree, indent: int) -> str:
    lines = []
    for key, value in tree.items():
        # YAML allows only short keys without a mark.
        name = block_scalar(key, indent, is_key=True)
        name = f"? {name}\n{' ' * indent}" if len(name) > 200 else name
        if isinstance(value, str):
            lines.append(f"{' ' * indent}{name}: {block_scalar(value, indent)}\n")
        else:
            gap = "" if indent else "\n"
            lines.append(f"{gap}{' ' * indent}{name}:\n{_block(value, indent + 2)}")
    return "".join(lines)
