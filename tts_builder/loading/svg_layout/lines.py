"""The lines of an SVG's text, as each editor writes them."""

import itertools
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tts_builder.loading.svg_layout.measures import length
from tts_builder.loading.svg_layout.tree import SvgNode

_PARAGRAPHS = ("flowPara", "flowDiv")
_SPANS = ("tspan", "textPath", "a", "flowSpan", *_PARAGRAPHS)


class Letter(NamedTuple):
    text: str
    node: SvgNode  # Which has its style.


@dataclass
class SvgLine:
    x: float
    y: float  # The baseline.
    letters: list[Letter] = field(default_factory=list)
    is_wrapped: bool = False  # The editor ended it, and not the writer.

    @property
    def text(self) -> str:
        return "".join(letter.text for letter in self.letters)


def is_flowed(node: SvgNode) -> bool:
    has_width = length(node.own.get("inline-size")) > 0
    return node.tag == "flowRoot" or has_width or "url(" in node.own.get("shape-inside", "")


def is_split_text(node: SvgNode) -> bool:
    """Figma writes a text of several styles as a named group, with an unnamed text for each."""
    parts = node.children
    return (
        node.tag == "g"
        and bool(node.label)
        and len(parts) > 1
        and all(
            part.tag == "text"
            and not part.label
            and part.own.get("white-space") == "pre"
            and part.matrix == parts[0].matrix
            for part in parts
        )
    )


def lines_of(node: SvgNode) -> list[SvgLine]:
    pieces = _Reader(node).pieces
    if node.tag == "g":
        pieces.sort(key=lambda piece: (round(piece.y, 1), piece.x))
    lines: list[SvgLine] = []
    for piece in pieces:
        size = float(piece.letters[0].node.style["font-size"]) if piece.letters else 0
        if lines and lines[-1].is_wrapped and abs(piece.y - lines[-1].y) <= size * 0.6:
            lines[-1].letters += piece.letters
            lines[-1].is_wrapped = piece.is_wrapped
        elif lines or piece.text.strip():
            lines.append(piece)
    while lines and not lines[-1].text.strip():
        lines.pop()
    return lines


class _Reader:
    """Cuts a text wherever it says where to go on. A piece is wrapped unless its writer ends it."""

    def __init__(self, node: SvgNode) -> None:
        self.pieces: list[SvgLine] = []
        for text in node.children if node.tag == "g" else [node]:
            self._x, self._y, self._is_moved = 0.0, 0.0, True
            self._read(text)

    def _read(self, node: SvgNode) -> None:
        own, size = node.own, float(node.style["font-size"])
        x = length(own.get("x"), node.whole[0], size, self._x) + length(own.get("dx"), em=size)
        y = length(own.get("y"), node.whole[1], size, self._y) + length(own.get("dy"), em=size)
        self._is_moved |= "x" in own or y != self._y
        self._x, self._y = x, y
        self._add(node.element.text, node)
        spans = {child.element: child for child in node.children if child.tag in _SPANS}
        for element in node.element:
            if element in spans and not spans[element].is_hidden:
                self._read(spans[element])
            self._add(element.tail, node)
        if node.tag in _PARAGRAPHS or own.get("role") == "line":
            self._end_line()

    def _end_line(self) -> None:
        if not self.pieces or not self.pieces[-1].is_wrapped:
            self.pieces.append(SvgLine(self._x, self._y))
        self.pieces[-1].is_wrapped, self._is_moved = False, True

    def _add(self, text: str | None, node: SvgNode) -> None:
        if not text or (node.tag == "flowRoot" and text.isspace()):
            return
        if not node.style.get("white-space", "").startswith(("pre", "break")):
            is_kept = node.style.get("space") == "preserve"
            text = re.sub(r"[\n\r\t]" if is_kept else r"[ \n\r\t]+", " ", text)
            last = self.pieces[-1] if self.pieces else None
            is_start = not last or not last.is_wrapped or last.letters[-1].text == " "
            text = text.lstrip(" ") if is_start and (not is_kept or text.isspace()) else text
        for number, part in enumerate(re.split("[\n\u2028]", text)):
            if number:
                self._end_line()
            if part and self._is_moved:
                self.pieces.append(SvgLine(self._x, self._y, is_wrapped=True))
                self._is_moved = False
            if part:
                self.pieces[-1].letters += map(Letter, part, itertools.repeat(node))
