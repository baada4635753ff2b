"""An SVG's elements, each with its name, its style and its place."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element

from tts_builder.diagnostics import Span, quoted
from tts_builder.geometry.boxes import Box, Point, Size, box_around, union
from tts_builder.geometry.matrices import Matrix, moved, multiply, scale_of, shift
from tts_builder.images.facts import svg_document
from tts_builder.images.svg_document import SVG_NAMESPACE, local_name
from tts_builder.loading.svg_layout import measures
from tts_builder.loading.svg_layout.cascade import Properties, declared_styles, inherited
from tts_builder.loading.svg_layout.names import label_of, name_in
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import shown_path

GROUPS = ("g", "a", "svg", "switch")
TEXTS = ("text", "flowRoot")
SHAPES = ("rect", "circle", "ellipse", "line", "polygon", "polyline", "path", "image", "use")
_START_TAG = re.compile(r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|(<[A-Za-z_])", re.DOTALL)
_MAX_CLONED_BYTES = 8 * 2**20
_LONGEST_LINE = 10_000  # Of a longer one, a message shows no part.


@dataclass(eq=False)
class SvgNode:
    element: Element
    parent: "SvgNode | None"
    declared: Properties  # By style sheets and its `style`.
    own: Properties  # Its attributes, with those laid over them.
    style: Properties  # What it has of the inherited properties.
    matrix: Matrix  # To the CSS pixels of the page.
    whole: Size  # What 100% is.
    label: str
    children: "list[SvgNode]" = field(default_factory=list)

    @cached_property
    def tag(self) -> str:
        return self.element.tag.removeprefix(SVG_NAMESPACE)

    @cached_property
    def name(self) -> str:
        return name_in(self.label)

    @property
    def is_hidden(self) -> bool:
        is_unseen = (
            self.style.get("visibility") in ("hidden", "collapse") and self.tag not in GROUPS
        )
        return self.own.get("display") == "none" or is_unseen

    @cached_property
    def drawn_children(self) -> "list[SvgNode]":
        drawn = [child for child in self.children if child.tag in (*GROUPS, *TEXTS, *SHAPES)]
        return drawn[:1] if self.tag == "switch" else drawn if self.tag in GROUPS else []

    def walk(self) -> "Iterator[SvgNode]":
        yield self
        for child in self.children:
            yield from child.walk()

    def drawn(self, *, hidden_too: bool = False) -> "Iterator[SvgNode]":
        """Yield it and what it draws, from the bottom up."""
        yield self
        for child in self.drawn_children:
            if hidden_too or not child.is_hidden:
                yield from child.drawn(hidden_too=hidden_too)

    def lineage(self) -> "Iterator[SvgNode]":
        node: SvgNode | None = self
        while node:
            yield node
            node = node.parent

    def paints(self, key: str) -> bool:
        """Whether it has a fill, or a stroke."""
        return self.style.get(key, "black" if key == "fill" else "none") not in (
            "none",
            "transparent",
        )

    @cached_property
    def points(self) -> list[Point]:
        """Along a shape's edge, in its own units."""
        return measures.points_on(measures.outline(self.tag, self.own, self.whole))

    @cached_property
    def bounds(self) -> Box | None:
        """On the page, without strokes and texts."""
        if self.tag in GROUPS:
            boxes = [
                child.bounds
                for child in self.drawn_children
                if not child.is_hidden and child.bounds
            ]
            return union(boxes) if boxes else None
        return box_around(moved(self.points, self.matrix)) if self.points else None

    @property
    def stroke_reach(self) -> float:
        width = measures.length(self.style.get("stroke-width"), default=1)
        return width * scale_of(self.matrix) if self.paints("stroke") else 0


class SvgTree:
    """Clones are replaced by copies, so that each can have its own text or colour."""

    def __init__(self, files: ProjectFiles, path: Path, span: Span | None) -> None:
        document = svg_document(files, path, span)
        self.path, self._report = path, files.report
        self._source = files.read(path, span).decode("utf-8", "replace")
        self.is_illustrator = (
            "Adobe Illustrator" in self._source[:2000] or "data-name=" in self._source
        )
        self.tells_alignment = "xmlns:inkscape" in self._source
        root = copy.deepcopy(document.root)
        self._numbers = {element: number for number, element in enumerate(root.iter())}
        self._declared = declared_styles(root)
        self._elements = {one.get("id", ""): one for one in reversed(self._numbers)}
        self._cloned_bytes = 0
        self._problems: set[str] = set()
        self.root = self._node(root, None, *measures.viewport(root.attrib, document.size))
        self._by_id = {node.own.get("id"): node for node in reversed([*self.root.walk()])}

    def target(self, reference: str | None) -> SvgNode | None:
        """Return what "url(#id)" or "#id" names."""
        match = re.search(r"#([^\"')\s]+)", reference or "")
        return self._by_id.get(match[1]) if match else None

    def warn(self, node: SvgNode, problem: str, remedy: str, holding: str = "") -> None:
        """Tell of each problem once."""
        if problem not in self._problems:
            self._problems.add(problem)
            message = f"the SVG {quoted(self.path.name)} {problem}"
            self._report.warning(message, self.span(node, holding), remedy)

    def span(self, node: SvgNode, holding: str = "") -> Span:
        """Return where the element starts, or where `holding` stands soon after that."""
        source, starts = self._source, self._starts
        start, size = starts[min(self._numbers[node.element], len(starts) - 1)], len(node.tag) + 1
        if holding and (at := source.find(holding, start, start + 4000)) >= 0:
            start, size = at, len(holding)
        first = source.rfind("\n", 0, start) + 1
        line = (
            source[first : start + 200].partition("\n")[0] if start - first < _LONGEST_LINE else ""
        )
        return Span(
            shown_path(self.path), source.count("\n", 0, start) + 1, start - first + 1, size, line
        )

    @cached_property
    def _starts(self) -> list[int]:
        return [match.start() for match in _START_TAG.finditer(self._source) if match[1]] or [0]

    def _node(
        self, element: Element, parent: SvgNode | None, matrix: Matrix, whole: Size
    ) -> SvgNode:
        declared = self._declared[element]
        own = {local_name(key): value for key, value in element.items()} | declared
        if parent:
            matrix = multiply(matrix, measures.transform(own.get("transform", "")))
        if parent and element.tag == f"{SVG_NAMESPACE}use":
            if all(holder.tag in GROUPS for holder in parent.lineage()):
                self._expand(element, own, whole)
        elif parent and element.tag == f"{SVG_NAMESPACE}svg":
            x, y, width, height = (
                measures.length(own.get(key), side, default=0 if key in "xy" else side)
                for key, side in zip(("x", "y", "width", "height"), whole * 2, strict=True)
            )
            inner, whole = measures.viewport(own, (width, height))
            matrix = multiply(multiply(matrix, shift(x, y)), inner)
        style = inherited(parent.style if parent else {"font-size": "16"}, own)
        label = label_of(element.attrib, self._elements, is_illustrator=self.is_illustrator)
        node = SvgNode(element, parent, declared, own, style, matrix, whole, label)
        node.children = [
            self._node(child, node, matrix, whole)
            for child in element
            if child.tag.startswith(SVG_NAMESPACE)
        ]
        return node

    def _expand(self, use: Element, own: Properties, whole: Size) -> None:
        if (original := self._elements.get(own.get("href", "")[1:] or " ")) is None:
            return
        weight = sum(100 + sum(map(len, part.attrib.values())) for part in original.iter())
        if self._cloned_bytes + weight > _MAX_CLONED_BYTES:
            return
        self._cloned_bytes += weight
        clone = copy.deepcopy(original)
        for part, source in zip(clone.iter(), original.iter(), strict=True):
            self._declared[part], self._numbers[part] = (
                self._declared[source],
                self._numbers[source],
            )
        if local_name(clone.tag) in ("symbol", "svg"):
            clone.tag = f"{SVG_NAMESPACE}svg"
            clone.attrib |= {key: own[key] for key in ("width", "height") if key in own}
        x, y = measures.length(own.get("x"), whole[0]), measures.length(own.get("y"), whole[1])
        moving = Element(f"{SVG_NAMESPACE}g", transform=f"translate({x} {y})")
        self._declared[moving], self._numbers[moving] = {}, self._numbers[use]
        moving.append(clone)
        use.tag, use[:] = f"{SVG_NAMESPACE}g", [moving]
        use.attrib = {key: value for key, value in use.items() if local_name(key) != "href"}
