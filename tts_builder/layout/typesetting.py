"""Breaking words into lines, and placing the lines in a box."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.paths import rectangle
from tts_builder.layout.breaking import Hyphenator
from tts_builder.layout.direction import visual_order
from tts_builder.layout.display_list import GlyphRun, Group, Node, Path, Text
from tts_builder.layout.marks import crossed_box
from tts_builder.layout.styles import Style
from tts_builder.layout.words import RULE_EM, STRIKE_EM, UNDERLINE_EM, Atom, Word

TOLERANCE_MM = 1e-6
_HEIGHTS = attrgetter("above", "below", "ink_top", "ink_bottom")


class WordedParagraph(NamedTuple):
    words: Sequence[Word]
    is_rtl: bool
    bullet: Word | None  # Or a number.
    indent: float = 0  # Before that.


class Line(NamedTuple):
    words: Sequence[Word]
    paragraph: WordedParagraph
    width: float  # With the indent of a bullet, but without ink that sticks out.
    overhangs: tuple[float, float]
    baseline: float
    is_first: bool
    is_last: bool


class TextBlock(NamedTuple):
    """Lines at their full size. All is multiplied by `scale` when it is placed."""

    lines: list[Line]
    scale: float
    margin: float  # Kept free on each side for outlines, which do not shrink.
    natural_width: float
    natural_height: float
    ink_top: float
    ink_bottom: float

    @property
    def width(self) -> float:
        return self.natural_width * self.scale + 2 * self.margin

    @property
    def ink_height(self) -> float:
        return (self.ink_bottom - self.ink_top) * self.scale + 2 * self.margin

    @property
    def height(self) -> float:
        return max(self.natural_height * self.scale, self.ink_height)

    def fits(self, width: float, height: float) -> bool:
        # A lone line needs no leading: a large number can fill a small box.
        needed = self.height if len(self.lines) > 1 else self.ink_height
        return self.width <= width + TOLERANCE_MM and needed <= height + TOLERANCE_MM


def break_lines(
    paragraphs: Sequence[WordedParagraph],
    style: Style,
    width: float,
    scale: float,
    margin: float,
    hyphenator: Hyphenator | None = None,
) -> TextBlock:
    room = (width - 2 * margin + TOLERANCE_MM / 2) / scale
    lines: list[Line] = []
    y = widest = 0.0
    ink_top, ink_bottom = math.inf, -math.inf
    for paragraph in paragraphs:
        if not paragraph.words:
            y += style.size * style.line_height / 2
            continue
        y += style.paragraph_spacing if lines else 0
        indent = paragraph.indent + paragraph.bullet.width if paragraph.bullet else 0
        rows = list(_rows(paragraph.words, room - indent, hyphenator))
        for number, (words, length, overhangs) in enumerate(rows):
            seen = [*words, paragraph.bullet] if paragraph.bullet and not number else words
            above, below, tops, bottoms = zip(*map(_HEIGHTS, seen), strict=True)
            y += max(above)
            ink_top, ink_bottom = min(ink_top, y + min(tops)), max(ink_bottom, y + max(bottoms))
            is_last = number == len(rows) - 1
            lines.append(Line(words, paragraph, indent + length, overhangs, y, not number, is_last))
            widest = max(widest, indent + length + sum(overhangs))
            y += max(below)
    if not lines:
        ink_top = ink_bottom = 0
    return TextBlock(lines, scale, margin, widest, y, ink_top, ink_bottom)


def _overhangs(words: Sequence[Word]) -> tuple[float, float]:
    """Return how far ink sticks out of a line. A swash can reach past the word beside it."""
    pen = left = right = 0.0
    for word in words:
        if word.is_mixed:
            most = max(max(word.lead, word.trail) for word in words)
            return most, most
        if word.lead > pen:
            left = max(left, word.lead - pen)
        if word.trail:
            right = max(right, pen + word.last_width + word.trail)
        pen += word.width
    return left, max(right - (pen - words[-1].width + words[-1].last_width), 0)


def _rows(
    words: Sequence[Word], room: float, hyphenator: Hyphenator | None
) -> Iterator[tuple[Sequence[Word], float, tuple[float, float]]]:
    start = 0
    while start < len(words):
        end, length = start + 1, words[start].last_width
        pen = words[start].width
        while end < len(words) and pen + words[end].last_width <= room:
            length, pen, end = pen + words[end].last_width, pen + words[end].width, end + 1
        if hyphenator:
            at, pen = (
                (start, 0) if length + words[start].lead + words[start].trail > room else (end, pen)
            )
            if at < len(words) and (halves := hyphenator.split(words[at], room - pen)):
                words = [*words[:at], *halves, *words[at + 1 :]]
                length, end = pen + halves[0].last_width, at + 1
        while length + sum(overhangs := _overhangs(words[start:end])) > room and end > start + 1:
            end -= 1
            length = sum(word.width for word in words[start : end - 1]) + words[end - 1].last_width
        yield words[start:end], length, overhangs
        start = end


def place(block: TextBlock, box: Box, style: Style) -> list[Node]:
    scale, margin = block.scale, block.margin
    share = {"top": 0, "middle": 0.5, "bottom": 1}[style.valign]
    top = box.top + (box.height - block.natural_height * scale) * share
    top = min(top, box.bottom - margin - block.ink_bottom * scale)
    top = max(top, box.top + margin - block.ink_top * scale)
    room = (box.width - 2 * margin) / scale
    runs: list[GlyphRun] = []
    others: list[Node] = []
    for line in block.lines:
        baseline = top + line.baseline * scale
        for atom, offset, advance in _spread(line, room, style.align):
            x, own = box.left + margin + offset * scale, atom.look.style
            if atom.font:
                y, size = baseline - own.rise * scale, atom.size * scale
                runs.append(GlyphRun(atom.font, size, x, y, atom.glyphs, own.color, own.outline))
            elif atom.ink:
                left, upper, right, lower = (edge * scale for edge in atom.ink)
                spot = Box(x + left, baseline + upper, right - left, lower - upper)
                others.append(
                    replace(atom.icon.image, box=spot) if atom.icon else crossed_box(spot)
                )
                if atom.icon and atom.icon.label:
                    others.append(Group(atom.icon.label, (scale, 0, 0, scale, spot.left, spot.top)))
            if own.underline or own.strike:
                others += _rules(atom, x, baseline, advance * scale, scale)
    ink_top = top + block.ink_top * scale - margin
    ink = Box(box.left, ink_top, max(box.width, block.width), block.ink_height)
    return [Text(tuple(runs), ink), *others]


def _spread(line: Line, room: float, align: str | None) -> Iterator[tuple[Atom, float, float]]:
    """Yield the atoms of a line from left to right, each with its position and its advance."""
    words, (_, is_rtl, bullet, indent) = line.words, line.paragraph
    lead, trail = line.overhangs
    spare, extra = room - line.width, 0.0
    gaps = sum(word.is_spaced for word in words[:-1]) if align == "justify" else 0
    if gaps and not line.is_last:
        x, extra = lead, max(spare - lead - trail, 0) / gaps
    else:
        share = {"left": 0, "center": 0.5, "right": 1}.get(align or "", float(is_rtl))
        x = max(min(spare * share, spare - trail), lead)

    atoms = [
        (atom, extra if word.is_spaced and atom is word.atoms[-1] else 0)
        for word in words[:-1]
        for atom in word.atoms
    ]
    atoms += [(atom, 0) for atom in words[-1].last_atoms]
    x += 0 if is_rtl else indent
    if bullet and line.is_first:
        atoms[:0] = [(atom._replace(level=int(is_rtl)), 0) for atom in bullet.atoms]
    elif bullet and not is_rtl:
        x += bullet.width
    if any(levels := [atom.level for atom, _ in atoms]):
        atoms = visual_order(atoms, levels)
    for atom, added in atoms:
        yield (atom, x + added, atom.width) if atom.level % 2 else (atom, x, atom.width + added)
        x += atom.width + added


def _rules(atom: Atom, x: float, baseline: float, width: float, scale: float) -> Iterator[Path]:
    style = atom.look.style
    size = style.size * scale
    for is_wanted, depth in ((style.underline, UNDERLINE_EM), (style.strike, STRIKE_EM)):
        if is_wanted:
            rule = Box(x, baseline - style.rise * scale + size * depth, width, size * RULE_EM)
            yield Path(rectangle(rule), style.color)
