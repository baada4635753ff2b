"""Where the elements of an XML UI lie, by the rules of Unity's layout groups.

Lengths are pixels of a screen 1080 high, from the parent's top left. Texts are measured roughly.
"""

import itertools
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tts_builder.diagnostics import Diagnostic, Span, listed, quoted
from tts_builder.saves.urls import in_first_language
from tts_builder.simulator.screen import Element

SCREEN = (1920.0, 1080.0)
_AXES = {"HorizontalLayout": 0, "VerticalLayout": 1, "ToggleGroup": 1}
_SIDES = ("width", "height")
_CONTAINERS = frozenset((*_AXES, "Panel", "GridLayout", "TableLayout", "Row", "Cell"))
_RICH_TEXT = re.compile(r"</?(?:b|i|color|size|textcolor|textsize)\b[^<>]*>", re.IGNORECASE)
_LINE_HEIGHT, _LETTER_WIDTH = 1.15, 0.52  # In em.
_LARGEST = 1e6
_WIDENING = 1.12
_GENERATED = {
    "ttsb_panel": ("the panel", 'offer fewer options, or move buttons off it with "on" or "at"'),
    "ttsb_sheet": ("the score sheet", "add some of its rows together"),
}

ScreenBox = tuple[float, float, float, float]  # Left, top, width and height.


class _Wish(NamedTuple):
    least: float = 0
    preferred: float = 0
    flexible: float = 0


@dataclass(slots=True)
class Widget:
    """An element that a player sees."""

    element: Element
    attributes: dict[str, str]  # Named in lower case.
    children: list["Widget"]
    box: ScreenBox = field(default=(0, 0, 0, 0))

    @property
    def tag(self) -> str:
        return self.element.tag

    @property
    def text(self) -> str:
        return _RICH_TEXT.sub("", in_first_language(self.element.text))

    def numbers(self, name: str, *defaults: float) -> list[float]:
        """Return as many as there are `defaults`. One number stands for all."""
        if name not in self.attributes:
            return list(defaults)
        words = self.attributes[name].replace(",", " ").split()
        words = words * len(defaults) if len(words) == 1 else words + [""] * len(defaults)
        return [_number(word, default) for word, default in zip(words, defaults, strict=False)]

    def is_on(self, name: str, default: bool) -> bool:
        return self.attributes.get(name, str(default)).lower() in ("true", "1")

    def shares(self, name: str, default: str) -> tuple[float, float]:
        """Return an alignment as fractions from the left and from the top."""
        word = self.attributes.get(name, default).lower()
        across = 0 if "left" in word else 1 if "right" in word else 0.5
        return across, 0 if "upper" in word else 1 if "lower" in word else 0.5

    @property
    def padded(self) -> ScreenBox:
        left, right, top, bottom = self.numbers("padding", 0, 0, 0, 0)
        return left, top, self.box[2] - left - right, self.box[3] - top - bottom

    @property
    def members(self) -> list["Widget"]:
        return [child for child in self.children if not child.is_on("ignorelayout", False)]

    @property
    def pivot(self) -> tuple[float, float]:
        across, down = self.shares("rectalignment", "MiddleCenter")
        across, up = self.numbers("pivot", across, 1 - down)
        return across, 1 - up


def _number(word: str, default: float) -> float:
    try:
        return number if abs(number := float(word)) < _LARGEST else default
    except ValueError:
        return default


def laid_out(
    roots: Iterable[Element],
    is_shown: Callable[[Element], bool],
    size: tuple[float, float] = SCREEN,
) -> list[Widget]:
    def widget(element: Element) -> Widget:
        attributes = {name.lower(): value for name, value in element.attributes.items()}
        return Widget(element, attributes, [*map(widget, filter(is_shown, element.children))])

    widgets = [*map(widget, filter(is_shown, roots))]
    _lay_out(widgets, size)
    return widgets


def _lay_out(roots: list[Widget], size: tuple[float, float]) -> None:
    for root in roots:
        root.box = _anchored(root, size)
        _arrange(root)


def _anchored(widget: Widget, parent: tuple[float, float]) -> ScreenBox:
    """Return the box of an element that no layout group places. The game's y runs upwards."""
    given, (across, down) = widget.attributes, widget.shares("rectalignment", "MiddleCenter")
    low, high = (widget.numbers(name, across, 1 - down) for name in ("anchormin", "anchormax"))
    offsets = zip(widget.numbers("offsetxy", 0, 0), widget.numbers("position", 0, 0), strict=True)
    pivots, starts, lengths = (widget.pivot[0], 1 - widget.pivot[1]), [], [0.0, 0.0]
    for axis, offset in enumerate(map(sum, offsets)):
        whole, written = parent[axis], given.get(_SIDES[axis], "").strip()
        near, far = low[axis] * whole, high[axis] * whole
        if given.get("contentsizefitter", "").lower() in ("both", ("horizontal", "vertical")[axis]):
            lengths[axis] = _wish(widget, axis, lengths[0]).preferred
        elif written:
            share = _number(written.removesuffix("%"), 100) / 100
            lengths[axis] = share * whole if written.endswith("%") else _number(written, whole)
        elif far > near:
            near += widget.numbers("offsetmin", 0, 0)[axis]
            far += widget.numbers("offsetmax", 0, 0)[axis]
            lengths[axis] = far - near + widget.numbers("sizedelta", 0, 0)[axis]
        else:
            lengths[axis] = widget.numbers("sizedelta", *parent)[axis]
        starts.append(near + (far - near - lengths[axis]) * pivots[axis] + offset)
    return starts[0], parent[1] - starts[1] - lengths[1], lengths[0], lengths[1]


def _wish(widget: Widget, axis: int, width: float) -> _Wish:
    """Return what an element asks of a layout group along `axis`, if it is `width` wide."""
    own = _Wish()
    if widget.tag in _AXES:
        own = _total(widget, axis, _wishes(widget, axis, width))
    elif widget.tag == "Text":
        own = _Wish(preferred=_text_size(widget, width)[axis])
    least, preferred, flexible = (
        given if (given := widget.numbers(name + _SIDES[axis], -1)[0]) >= 0 else default
        for name, default in zip(("min", "preferred", "flexible"), own, strict=True)
    )
    return _Wish(least, max(least, preferred), flexible)


def _text_size(widget: Widget, width: float) -> tuple[float, float]:
    em = widget.numbers("fontsize", 14)[0]
    lines = [
        em * sum(1 if unicodedata.east_asian_width(c) in "WF" else _LETTER_WIDTH for c in line)
        for line in widget.text.split("\n")
    ]
    wraps = width > 0 and widget.attributes.get("horizontaloverflow", "").lower() == "wrap"
    count = sum(max(math.ceil(line / width), 1) if wraps else 1 for line in lines)
    return max(lines), count * em * _LINE_HEIGHT


def _wishes(group: Widget, axis: int, width: float) -> list[_Wish]:
    least = float(group.is_on(f"childforceexpand{_SIDES[axis]}", True))
    width = (width - sum(group.numbers("padding", 0, 0, 0, 0)[:2])) / (
        1 if _AXES[group.tag] else len(group.members) or 1
    )
    wishes = (_wish(member, axis, width) for member in group.members)
    return [wish._replace(flexible=max(wish.flexible, least)) for wish in wishes]


def _total(group: Widget, axis: int, wishes: list[_Wish]) -> _Wish:
    extra = sum(group.numbers("padding", 0, 0, 0, 0)[2 * axis : 2 * axis + 2])
    is_along = _AXES[group.tag] == axis
    extra += is_along * group.numbers("spacing", 0)[0] * max(len(wishes) - 1, 0)
    columns = zip(_Wish(), *wishes, strict=True)
    least, preferred, flexible = (sum(column) if is_along else max(column) for column in columns)
    return _Wish(least + extra, preferred + extra, flexible)


def _spans(group: Widget, axis: int) -> Iterator[tuple[float, float]]:
    """Yield the start and the length of each member along `axis`."""
    wishes, size = _wishes(group, axis, group.box[2]), group.box[2 + axis]
    pen, inner = group.padded[axis], group.padded[2 + axis]
    share = group.shares("childalignment", "UpperLeft")[axis]
    if _AXES[group.tag] != axis:
        for least, preferred, flexible in wishes:
            length = max(least, min(inner, size if flexible else preferred))
            yield pen + (inner - length) * share, length
        return
    total = _total(group, axis, wishes)
    spare, give = max(size - total.preferred, 0), total.preferred - total.least
    filled = min(max((size - total.least) / give, 0), 1) if give else 0
    pen += 0 if total.flexible else spare * share
    for least, preferred, flexible in wishes:
        length = least + (preferred - least) * filled + spare * flexible / (total.flexible or 1)
        yield pen, length
        pen += length + group.numbers("spacing", 0)[0]


def _grid(grid: Widget) -> Iterator[ScreenBox]:
    cell, gap, inner = (
        grid.numbers("cellsize", 100, 100),
        grid.numbers("spacing", 0, 0),
        grid.padded,
    )
    count, first = (
        len(grid.members),
        int(grid.attributes.get("startaxis", "").lower() == "vertical"),
    )
    fixed = ["fixedcolumncount", "fixedrowcount"]
    run = int((inner[2 + first] + gap[first] + 0.001) / max(cell[first] + gap[first], 1))
    if (constraint := grid.attributes.get("constraint", "").lower()) in fixed:
        wanted = max(int(grid.numbers("constraintcount", 2)[0]), 1)
        run = wanted if constraint == fixed[first] else math.ceil(count / wanted)
    run = max(min(run, count), 1)
    counts = (run, math.ceil(count / run))[:: -1 if first else 1]
    shares, corner = (grid.shares(name, "UpperLeft") for name in ("childalignment", "startcorner"))
    for number in range(count):
        x, y = (
            inner[n]
            + (inner[2 + n] - counts[n] * (cell[n] + gap[n]) + gap[n]) * shares[n]
            + (counts[n] - 1 - place if corner[n] else place) * (cell[n] + gap[n])
            for n, place in enumerate(divmod(number, run)[:: 1 if first else -1])
        )
        yield x, y, cell[0], cell[1]


def _shared_out(wanted: list[float], whole: float, gap: float) -> list[tuple[float, float]]:
    """Return the starts and lengths of a table's rows or columns. Those of 0 share the rest."""
    rest = max(whole - sum(wanted) - gap * (len(wanted) - 1), 0) / max(wanted.count(0), 1)
    lengths = [length or rest for length in wanted]
    return [(sum(lengths[:n]) + gap * n, length) for n, length in enumerate(lengths)]


def _arrange_table(table: Widget) -> None:
    def span(cell: Widget) -> int:
        return min(max(int(cell.numbers("columnspan", 1)[0]), 1), 100)

    (left, top, width, height), gap = table.padded, table.numbers("cellspacing", 0)[0]
    count = max((sum(map(span, row.children)) for row in table.children), default=0)
    widths = [_number(word, 0) for word in table.attributes.get("columnwidths", "").split()]
    columns = _shared_out((widths + [0] * count)[:count], width, gap)
    heights = [row.numbers("preferredheight", 0)[0] for row in table.children]
    if table.is_on("autocalculateheight", False):
        more = sum(heights) + gap * (len(heights) - 1) - height
        table.box = (
            table.box[0],
            table.box[1] - more * table.pivot[1],
            *table.box[2:3],
            table.box[3] + more,
        )
    for row, (y, high) in zip(table.children, _shared_out(heights, height, gap), strict=True):
        row.box, column = (left, top + y, width, high), 0
        if not row.is_on("dontusetablerowbackground", False):
            row.attributes["color"] = table.attributes.get("rowbackgroundcolor", "clear")
        for cell in row.children:
            start, column = columns[column][0], column + span(cell)
            cell.box = (start, 0, sum(columns[column - 1]) - start, high)
            if not cell.is_on("dontusetablecellbackground", False):
                cell.attributes["color"] = table.attributes.get("cellbackgroundcolor", "#ffffff66")
            if not cell.is_on("overrideglobalcellpadding", False):
                cell.attributes["padding"] = table.attributes.get("cellpadding", "0")
            _arrange(cell)


def _arrange(widget: Widget) -> None:
    if widget.tag == "TableLayout":
        return _arrange_table(widget)
    for child in widget.children:
        child.box = _anchored(child, widget.box[2:])
        if widget.tag.endswith("ScrollView"):
            child.box = (0, 0, *child.box[2:])
    boxes: Iterable[ScreenBox] = ()
    if widget.tag in _AXES:
        spans = zip(_spans(widget, 0), _spans(widget, 1), strict=True)
        boxes = [(x, y, width, height) for (x, width), (y, height) in spans]
    elif widget.tag == "GridLayout":
        boxes = _grid(widget)
    elif widget.tag in ("Panel", "Cell") and "padding" in widget.attributes:
        boxes = [widget.padded] * len(widget.members)
    for member, box in zip(widget.members, boxes, strict=False):
        member.box = box
    for child in widget.children:
        _arrange(child)
    return None


def _painted(widget: Widget, x: float, y: float, across: float, down: float) -> Iterator[ScreenBox]:
    """Yield the left, top, right and bottom of all that shows."""
    left, top, width, height = widget.box
    (pivot_x, pivot_y), (wide, high) = widget.pivot, widget.numbers("scale", 1, 1)
    x += across * (left + width * pivot_x * (1 - wide))
    y += down * (top + height * pivot_y * (1 - high))
    across, down = across * wide, down * high
    if widget.tag == "Text":  # Its box may be far larger than its words.
        (own_width, own_height), shares = _text_size(widget, width), widget.shares("alignment", "")
        own_width, own_height = min(own_width, width), min(own_height, height)
        x, y = (
            x + across * (width - own_width) * shares[0],
            y + down * (height - own_height) * shares[1],
        )
        width, height = own_width, own_height
    has_ground = widget.attributes.keys() & {"color", "image"}
    if width > 0 and height > 0 and (has_ground or widget.tag not in _CONTAINERS):
        yield x, y, x + width * across, y + height * down
    if not widget.tag.endswith(("ScrollView", "Mask")):
        for child in widget.children:
            yield from _painted(child, x, y, across, down)


def _bounds(root: Widget) -> ScreenBox | None:
    """Return the edges of what shows. Mods park panels outside the screen, and those have none."""
    painted = list(_painted(root, 0, 0, 1, 1))
    if not any(_meet(box, (0, 0, *SCREEN)) for box in painted):
        return None
    lefts, tops, rights, bottoms = zip(*painted, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _meet(one: ScreenBox | None, other: ScreenBox | None) -> bool:
    return bool(
        one and other and all(one[n] < other[n + 2] and other[n] < one[n + 2] for n in (0, 1))
    )


def excess(root: Widget, size: tuple[float, float] = SCREEN) -> ScreenBox:
    """Return how far a panel reaches past the screen's left, top, right and bottom edge."""
    edges = _bounds(root) or (0, 0, 0, 0)
    reaches = (-edges[0], -edges[1], edges[2] - size[0], edges[3] - size[1])
    left, top, right, bottom = (reach if reach >= 1 else 0 for reach in reaches)
    return left, top, right, bottom


def tighten(roots: list[Widget], room: tuple[float, float]) -> tuple[float, float]:
    """Lay panels out on the least screen, shaped like `room`, that keeps them whole and apart."""

    def meetings() -> list[bool]:
        return [_meet(*pair) for pair in itertools.combinations(map(_bounds, roots), 2)]

    allowed, size = meetings(), room
    while True:
        _lay_out(roots, size)
        is_whole = not any(any(excess(root, size)) for root in roots)
        is_apart = all(was or not now for was, now in zip(allowed, meetings(), strict=True))
        if (is_whole and is_apart) or (size[0] >= SCREEN[0] and size[1] >= SCREEN[1]):
            return size
        size = size[0] * _WIDENING, size[1] * _WIDENING


def overflows(roots: Iterable[Widget], span: Span | None = None) -> Iterator[Diagnostic]:
    for root in roots:
        edges = zip(excess(root), ("left", "top", "right", "bottom"), strict=True)
        if words := [f"{reach:.0f} px past the {edge} edge" for reach, edge in edges if reach]:
            name = root.element.id
            subject = f"the panel {quoted(name)}" if name else "a panel"
            remedy = "make it smaller, or put it into a VerticalScrollView"
            subject, remedy = _GENERATED.get(name, (subject, remedy))
            message = f"{subject} reaches {listed(words)} of a 1080p screen, out of players' reach"
            yield Diagnostic("warning", message, span, remedy, cause=f"overflow of {subject}")
