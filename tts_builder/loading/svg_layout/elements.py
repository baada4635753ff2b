"""The elements of an SVG by their names: what is said of each, and what lies round each text."""

import math
import re
from collections.abc import Container, Mapping
from functools import cached_property
from typing import Any, NoReturn

from tts_builder.diagnostics import InputError, LocatedDict, LocatedText, quoted, span_of, suggest
from tts_builder.fonts.matching import FontMatcher
from tts_builder.geometry.boxes import Box, box_around, contains, padded
from tts_builder.geometry.matrices import Matrix, apply, multiply, scale_of, transformed
from tts_builder.geometry.polygons import signed_area
from tts_builder.loading.entries import make_id
from tts_builder.loading.svg_layout import rooms
from tts_builder.loading.svg_layout.columns import Columns
from tts_builder.loading.svg_layout.lines import is_split_text
from tts_builder.loading.svg_layout.measures import turn_of
from tts_builder.loading.svg_layout.names import has_keys, keys_in
from tts_builder.loading.svg_layout.page import SvgPage
from tts_builder.loading.svg_layout.text_styles import StyleReader
from tts_builder.loading.svg_layout.texts import Surroundings, TextElement
from tts_builder.loading.svg_layout.tree import SHAPES, TEXTS, SvgNode, SvgTree
from tts_builder.model.layouts import SvgRequest

NAMING_HELP = (
    'name it in the editor\'s list of layers; Figma exports names with "Include id attribute"'
)
_EDITORS_OWN_NAME = re.compile(r"[a-z]+_?\d[\d_]*")  # Such as rect12, or Vector 3.
_LONGEST_PANEL_PATH = 2_000  # Characters.
_ROUND_MARGIN = 0.09  # Of a round shape's width, what a line across it cannot take on each side.


class SvgElements:
    def __init__(
        self,
        tree: SvgTree,
        page: SvgPage,
        request: SvgRequest,
        columns: Columns,
        icons: Container[str],
        fonts: FontMatcher,
    ) -> None:
        self.tree, self.page, self.columns = tree, page, columns
        self.nodes = [node for node in tree.root.drawn(hidden_too=True) if node.parent]
        self._order = {node: number for number, node in enumerate(self.nodes)}
        styles = StyleReader(tree, fonts)
        split = {node for node in self.nodes if is_split_text(node)}
        self.texts = {
            node: TextElement(node, tree, page, styles, columns.fields, icons)
            for node in self.nodes
            if node in split or (node.tag in TEXTS and node.parent not in split)
        }
        self.keys = {node: own for node in self.nodes if (own := self._keys_by_name(node))}
        self.in_game_file: set[SvgNode] = set()
        for name, keys in request.elements.items():
            self._say(self._named(name) or self._refuse(name), keys)
        for name in sorted(request.ids):
            self._say(self._named(name), {"id": name})

    @property
    def differ_by_item(self) -> bool:
        texts = (text for node, text in self.texts.items() if self.is_shown(node))
        return bool(self.keys) or any(text.is_filled_in for text in texts)

    def is_shown(self, node: SvgNode) -> bool:
        """What is hidden in the editor stays so, unless a condition decides."""
        return all(not one.is_hidden or "if" in self.keys.get(one, ()) for one in node.lineage())

    def on_face(self, node: SvgNode) -> Box | None:
        return node.bounds and transformed(node.bounds, self.page.matrix)

    def box_of(self, name: str) -> tuple[Box, float]:
        """Return the box of the element so named, and how far it is turned."""
        node = min(self._named(name) or self._refuse(name), key=lambda node: node in self.texts)
        if (text := self.texts.get(node)) and text.is_drawn:
            return _placed(Box(*self.text_keys(text)["box"]), text.matrix)
        if not node.bounds:
            raise InputError(
                f"the element {quoted(name)} has no size", span_of(name), "name a shape"
            )
        return self.shape_box(node)

    def shape_box(self, node: SvgNode) -> tuple[Box, float]:
        matrix = multiply(self.page.matrix, node.matrix)
        if node.points and (turn_of(matrix) or 0) % 180:
            return _placed(box_around(node.points), matrix)
        return self.on_face(node) or Box(0, 0, 0, 0), 0

    def text_keys(self, text: TextElement) -> dict[str, Any]:
        at = self._order[text.node]
        panels = [box for node, box in self._panels_at(text) if self._order[node] < at]
        taken = [
            box for node, boxes in self._taken.items() if node is not text.node for box in boxes
        ]
        align = self.keys.get(text.node, LocatedDict()).get("align")
        around = Surroundings(self.drawn_box(text), panels, taken)
        return text.keys(around, align if align in ("left", "center", "right") else None)

    def drawn_box(self, text: TextElement) -> Box | None:
        """Return the shape that is named after the text, or that Illustrator wrote for its area."""
        names = {text.node.name, *map(make_id, text.wording.fields)} - {""}
        boxes = {f"{name}_box" for name in names}
        wanted = boxes | (names - {*map(make_id, self.columns.pictures)})
        spot, before = text.on_face(text.standing.spot), self.nodes[self._order[text.node] - 1]
        is_area = (
            self.tree.is_illustrator
            and before.tag == "rect"
            and not (before.paints("fill") or before.paints("stroke"))
        )
        named = [node for name in sorted(wanted) for node in self._shapes_by_name.get(name, ())]
        for node in (*named, *[before] * is_area):
            if (box := self.on_face(node)) and contains(box, spot):
                return box
        own = self._shapes_by_name.get(f"{text.node.name}_box")
        return self.on_face(own[0]) if own else None

    def _keys_by_name(self, node: SvgNode) -> LocatedDict:
        text, keys = self.texts.get(node), LocatedDict()
        # Figma names a text after its words, unless it is given a name.
        if has_keys(node.label) and not (text and text.words.startswith(node.label[:30].strip())):
            keys = keys_in(node.label, self.tree.span(node, node.label), self.columns.fields)
        column = self.columns.fields.get(node.name)
        is_shown = "if" in keys or not any(one.is_hidden for one in node.lineage())
        if column in self.columns.pictures and node.tag in SHAPES and is_shown and node.points:
            keys.setdefault(
                "image", LocatedText(f"{{{{ {column} }}}}", self.tree.span(node, node.label))
            )
        return keys

    def _say(self, nodes: list[SvgNode], keys: Mapping[str, Any]) -> None:
        """A text and its box may share a name. Then the text is meant."""
        for node in [node for node in nodes if node in self.texts] or nodes:
            self.keys[node] = LocatedDict({**self.keys.get(node, {}), **keys}, span_of(keys))
            self.in_game_file.add(node)

    def _named(self, name: str) -> list[SvgNode]:
        """Return those of that name or id, and the texts that show just that field."""
        wanted = make_id(name)
        return [
            node
            for node in self.nodes
            if wanted in (node.name, make_id(node.own.get("id", "")))
            or (
                node in self.texts
                and self.texts[node].is_filled_in
                and make_id(self.texts[node].words) == wanted
            )
        ]

    def _refuse(self, name: str) -> NoReturn:
        given = [
            node.name
            for node in self.nodes
            if node.name and not _EDITORS_OWN_NAME.fullmatch(node.name)
        ]
        given += [
            make_id(text.words)
            for text in self.texts.values()
            if re.fullmatch(r"\{+[\w ]+\}+", text.words)
        ]
        message = f"{quoted(self.tree.path.name)} has no element named {quoted(name)}"
        raise InputError(message, span_of(name), suggest(make_id(name), given) or NAMING_HELP)

    @cached_property
    def _shapes_by_name(self) -> dict[str, list[SvgNode]]:
        shapes: dict[str, list[SvgNode]] = {}
        for node in self.nodes:
            if node.tag in SHAPES:
                shapes.setdefault(node.name, []).append(node)
        return shapes

    @cached_property
    def _panels(self) -> dict[SvgNode, Box]:
        """The shapes on which a text may stand."""
        panels = {}
        for node in self.nodes:
            is_simple = node.tag in SHAPES and len(node.own.get("d", "")) < _LONGEST_PANEL_PATH
            is_seen = (node.paints("fill") or node.paints("stroke")) and self.is_shown(node)
            if is_simple and is_seen and (box := self.on_face(node)) and min(box[2:]) > 0:
                area = (
                    abs(signed_area(tuple(node.points)))
                    * scale_of(multiply(self.page.matrix, node.matrix)) ** 2
                )
                share = area / (box.width * box.height)
                margin = _ROUND_MARGIN if share < 0.85 and box.width < 2 * box.height else 0
                if share > 0.4:  # Else it is a frame or a flourish.
                    panels[node] = padded(box, *(-box.width * margin, -box.height * margin) * 2)
        return panels

    def _panels_at(self, text: TextElement) -> list[tuple[SvgNode, Box]]:
        x, y, _, _ = text.on_face(text.standing.spot)
        return [
            (node, box)
            for node, box in self._panels.items()
            if 0 <= x - box.left <= box.width and 0 <= y - box.top <= box.height
        ]

    @cached_property
    def _taken(self) -> dict[SvgNode, list[Box]]:
        """The room of each picture, and of each text with its panel. The others keep out."""
        taken = {
            node: [box]
            for node, keys in self.keys.items()
            if "image" in keys and self.is_shown(node) and (box := self.on_face(node))
        }
        for node, text in self.texts.items():
            if text.is_drawn and self.is_shown(node) and not text.path:
                under = (text.own_box(box) for _, box in self._panels_at(text))
                panel = rooms.panel_of(text.standing, under)
                # Texts that conditions choose between may well lie on each other.
                is_sure = not any("if" in self.keys.get(one, ()) for one in node.lineage())
                boxes = (text.standing.written if is_sure else None, panel)
                taken[node] = [text.on_face(box) for box in boxes if box]
        return taken


def _placed(box: Box, matrix: Matrix) -> tuple[Box, float]:
    if not (degrees := turn_of(matrix)):
        return transformed(box, matrix), 0
    x, y = apply(matrix, box.left + box.width / 2, box.top + box.height / 2)
    width, height = box.width * math.hypot(*matrix[:2]), box.height * math.hypot(*matrix[2:4])
    return Box(x - width / 2, y - height / 2, width, height), degrees
