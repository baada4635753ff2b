"""One text of an SVG: its words, its style and its box, as the keys of a text layer."""

import itertools
import math
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tts_builder.diagnostics import closest
from tts_builder.fonts.font import cap_height
from tts_builder.fonts.matching import text_width
from tts_builder.geometry.boxes import Box, box_around, contains, overlap, padded, union
from tts_builder.geometry.matrices import (
    IDENTITY,
    Matrix,
    apply,
    invert,
    moved,
    multiply,
    scale_of,
    scaling,
    transformed,
)
from tts_builder.geometry.shapes import safe_margin
from tts_builder.loading.svg_layout import rooms
from tts_builder.loading.svg_layout.circles import Circuit, circuit_of
from tts_builder.loading.svg_layout.lines import Letter, SvgLine, is_flowed, lines_of
from tts_builder.loading.svg_layout.measures import length, numbers, transform
from tts_builder.loading.svg_layout.names import without_keys
from tts_builder.loading.svg_layout.page import SvgPage
from tts_builder.loading.svg_layout.text_styles import StyleReader, opacity_of
from tts_builder.loading.svg_layout.tree import TEXTS, SvgNode, SvgTree
from tts_builder.loading.svg_layout.wording import Wording, has_placeholder, joined, worded
from tts_builder.model.units import MM_PER_POINT

_ALIGNMENTS = {
    "middle": "center",
    "center": "center",
    "end": "right",
    "right": "right",
    "justify": "justify",
}
_BASELINE_DROPS_EM = {"middle": 0.27, "central": 0.36, "hanging": 0.72, "text-before-edge": 0.9}
_LINE_HEIGHT = 1.25
_LEGIBLE_MM = 6 * MM_PER_POINT


class Surroundings(NamedTuple):
    """What lies round a text, on the face."""

    box: Box | None  # One that the designer drew for it.
    panels: Sequence[Box]
    taken: Sequence[Box]


class TextElement:
    """Its boxes are millimetres along and across its lines. `matrix` puts them on the face."""

    def __init__(
        self,
        node: SvgNode,
        tree: SvgTree,
        page: SvgPage,
        styles: StyleReader,
        fields: Mapping[str, str],
        icons: Container[str],
    ) -> None:
        self.node, self._tree, self._page, self._styles = node, tree, page, styles
        self._fields, self._icons = fields, icons
        self.lines = lines_of(node)
        self.words = " ".join(line.text.strip() for line in self.lines)
        self.is_filled_in = has_placeholder(self.words, fields)
        # A text that is named "{cost}" may show a sample, such as 9, where the name would not fit.
        named = without_keys(node.label)
        self._sampled = named if not self.is_filled_in and has_placeholder(named, fields) else ""
        self.is_filled_in |= bool(self._sampled)
        self.path = next((child for child in node.children if child.tag == "textPath"), None)
        self._first = node.children[0] if node.tag == "g" else node
        self._known_styles: dict[SvgNode, dict[str, Any]] = {}
        a, b, c, d, _, _ = to_face = multiply(page.matrix, self._first.matrix)
        # Its letters' height decides their size. What is left may turn, slant or squeeze them.
        self._mm = mm = scale_of(to_face) ** 2 / (math.hypot(a, b) or 1)
        self._to_own: Matrix = to_face
        self.matrix = IDENTITY
        if mm and max(abs(b), abs(c), abs(a - mm), abs(d - mm)) > 1e-3 * mm:
            self._to_own, self.matrix = scaling(mm, mm), multiply(to_face, scaling(1 / mm, 1 / mm))
        self.is_drawn = bool(self.lines) and 1e-9 < mm < 1e9

    @cached_property
    def oddity(self) -> str:
        """What of it a text layer cannot do."""
        if self.path and not self._circuit:
            return "runs along a path that is not a circle"
        if self.node.style.get("writing-mode", "").startswith(("tb", "vertical")):
            return "runs downwards"
        if any(any(numbers(part.own.get("rotate", ""))) for part in self.node.walk()):
            return "has letters that are turned one by one"
        if any("textLength" in part.own for part in self.node.walk()):
            return "is stretched to a length"
        return ""

    @cached_property
    def wording(self) -> Wording:
        is_flowing = is_flowed(self.node)
        ends_in_spaces = any(
            line.is_wrapped and line.text.endswith((" ", "-")) for line in self.lines[:-1]
        )
        keep_wrapping = not (is_flowing or (self.is_filled_in and ends_in_spaces))
        letters = joined(self.lines, 0 if is_flowing else self._pitch, keep_wrapping=keep_wrapping)
        if self._sampled:
            first = next(letter.node for letter in letters if not letter.text.isspace())
            letters = [Letter(one, first) for one in self._sampled]
        return worded(letters, self._fields, self._icons, self._style_of)

    def _style_of(self, node: SvgNode) -> dict[str, Any]:
        if node not in self._known_styles:
            self._known_styles[node] = self._styles.keys(node, self._mm)
        return self._known_styles[node]

    @property
    def _pitch(self) -> float:
        """From one baseline to the next, in the text's own units; 0 if there is only one."""
        steps = (after.y - before.y for before, after in itertools.pairwise(self.lines))
        return min((step for step in steps if step > 1e-3), default=0)

    @cached_property
    def _size(self) -> float:
        return float(self._style_of(self.wording.main)["size"])

    @cached_property
    def _capitals(self) -> float:
        chain = self._styles.fonts.chain(self._styles.font(self.wording.main))
        return cap_height(chain.fonts[0]) * self._size

    @cached_property
    def _line_height(self) -> float:
        size = self._size / self._mm
        written = self.wording.main.style.get("line-height", "")
        stated = length(written, size, size) / (1 if written.replace(".", "").isdecimal() else size)
        found = stated if stated >= 0.5 else self._pitch / size
        return round(min(found, 10), 3) if found >= 0.5 else _LINE_HEIGHT

    @property
    def _half_leading(self) -> float:
        """From the top of a line to its capitals, and from its baseline to its bottom."""
        return (self._size * self._line_height - self._capitals) / 2

    def _width(self, line: SvgLine) -> float:
        total = 0.0
        for node, run in itertools.groupby(
            line.letters[: len(line.text.rstrip())], lambda one: one.node
        ):
            style, text = self._style_of(node), "".join(letter.text for letter in run)
            text = text.upper() if style["case"] == "upper" else text
            chain = self._styles.fonts.chain(self._styles.font(node))
            total += text_width(chain, text) * style["size"] + style["letter_spacing"] * len(text)
        return max(total, 0)

    @cached_property
    def _stated_align(self) -> str | None:
        style, is_flowing = self.wording.main.style, is_flowed(self.node)
        said = (is_flowing and style.get("text-align")) or style.get("text-anchor", "")
        if style.get("direction") == "rtl":
            said = {"start": "end", "": "end", "end": "start"}.get(said, said)
        return (
            _ALIGNMENTS.get(said, "left")
            if said or is_flowing or self._tree.tells_alignment
            else None
        )

    @cached_property
    def standing(self) -> rooms.Standing:
        main, align = self.wording.main, self._stated_align
        drop = _BASELINE_DROPS_EM.get(main.style.get("dominant-baseline", ""), 0) * self._size
        # In flowed text, each line says where it starts.
        share = 0 if is_flowed(self.node) and not self._inline_size else rooms.share_of(align)
        boxes = []
        for line in self.lines:
            if line.text.strip():
                (x, y), width = apply(self._to_own, line.x, line.y), self._width(line)
                top = y + drop - self._capitals
                boxes.append(Box(x - width * share, top, width, self._capitals))
        spreads = {}
        for way in ("left", "center", "right"):
            edges = [box.left + box.width * rooms.share_of(way) for box in boxes]
            spreads[way] = max(edges) - min(edges)
        if not align and max(spreads.values()) > self._size * 0.2:
            align = min(spreads, key=spreads.__getitem__)
        return rooms.Standing(
            self._frame or union(boxes), self._size, align, not self._styles.font(main).lacking
        )

    @property
    def _inline_size(self) -> float:
        return length(self.node.own.get("inline-size")) * self._mm

    @cached_property
    def _frame(self) -> Box | None:
        """The box in which Inkscape flows it."""
        region = next((child for child in self.node.children if child.tag == "flowRegion"), None)
        shapes = (
            [*region.children] if region else [self._tree.target(self.node.own.get("shape-inside"))]
        )
        shape = next((self._tree.target(one.own.get("href")) or one for one in shapes if one), None)
        if not shape or not shape.points:
            return None
        box = box_around(
            moved(shape.points, multiply(self._to_own, transform(shape.own.get("transform", ""))))
        )
        if len(set(shape.points)) > 5 or "url(" in self.node.own.get("shape-subtract", ""):
            problem = (
                "flows a text in a shape, but the text is set in the rectangle round that shape"
            )
            self._tree.warn(self.node, problem, "flow it in a rectangle")
        return box.grown(-length(self.node.own.get("shape-padding")) * self._mm)

    @cached_property
    def _circuit(self) -> Circuit | None:
        if not self.path or not (path := self._tree.target(self.path.own.get("href"))):
            return None
        points = path.points
        if path.tag in ("circle", "ellipse"):  # Theirs starts on the right, and ours on the left.
            half = len(points) // 2
            points = points[half:] + points[: half + 1]
        points = points[::-1] if self.path.own.get("side") == "right" else points
        return circuit_of(
            moved(points, multiply(self._to_own, transform(path.own.get("transform", ""))))
        )

    @property
    def is_beside_the_page(self) -> bool:
        """Designers keep notes and spare parts there."""
        written = self.on_face(self.standing.written)
        return not self.path and not min(overlap(written.grown(0.01), self._page.box)[2:])

    @property
    def has_frame(self) -> bool:
        return bool(self._frame or self._circuit)

    def on_face(self, box: Box) -> Box:
        return transformed(box, self.matrix)

    def own_box(self, on_face: Box) -> Box:
        return on_face if self.matrix is IDENTITY else transformed(on_face, invert(self.matrix))

    def keys(self, around: Surroundings, align: str | None) -> dict[str, Any]:
        wording, size = self.wording, self._size
        for name in wording.unknown:
            meant = closest(name, self._fields.values())
            remedy = (
                f"did you mean {{{meant}}}?" if meant else f"add that column, or write \\{{{name}}}"
            )
            problem = (
                f"has {{{name}}}, which is neither a field nor an icon, so it is drawn as typed"
            )
            self._tree.warn(self.node, problem, remedy, f"{{{name}}}")
        if self.oddity:
            problem = f"has a text that {self.oddity}, and it is set as a plain line"
            self._tree.warn(self.node, problem, "make it plain text, or put it on a circle")
        if any("url(" in self.node.own.get(key, "") for key in ("clip-path", "mask")):
            problem = "has a clip or a mask on a text, which is left out"
            self._tree.warn(self.node, problem, "release it, or convert the text to paths")
        keys = {
            **self._style_of(wording.main),
            "text": wording.template,
            "min_size": round(min(size * 0.75, max(size / 2, _LEGIBLE_MM)), 4),
            "line_height": self._line_height,
            "paragraph_spacing": 0,
            "opacity": opacity_of(self._first),
        }
        if circuit := self._circuit:
            keys |= self._along(circuit)
        elif frame := self._frame:
            keys |= {"box": self._flowed_box(frame), "align": self._stated_align, "valign": "top"}
        else:
            keys |= self._from_its_point(around, align)
        keys["box"] = [round(side, 3) for side in keys["box"]]
        for holder in self._first.lineage():
            # A filter on a group with shapes in it is theirs.
            if "filter" in holder.own and all(part.tag in ("g", *TEXTS) for part in holder.drawn()):
                shadow = self._styles.shadow(
                    holder, scale_of(multiply(self._page.matrix, holder.matrix))
                )
                keys |= {"shadow": shadow} if shadow else {}
        return keys

    def _flowed_box(self, frame: Box) -> Box:
        """Inkscape saves where it set the lines, but for flowed text of its old kind."""
        baseline = apply(self._to_own, 0, self.lines[0].y)[1]
        is_saved = self.node.tag == "text" and frame.top < baseline < frame.top + 3 * self._size
        top = baseline - self._capitals - self._half_leading if is_saved else frame.top
        return frame._replace(
            top=top, height=max(frame.bottom - top, self._size * self._line_height)
        )

    def _from_its_point(self, around: Surroundings, align: str | None) -> dict[str, Any]:
        text, face = self.standing, self.own_box(Box(0, 0, *self._page.size))
        if self.path and (path := self._tree.target(self.path.own.get("href"))) and path.bounds:
            track = self.own_box(transformed(path.bounds, self._page.matrix))
            return {
                "box": Box(
                    track.left, track.top - self._size, track.width, track.height + 2 * self._size
                ),
                "align": "center",
                "valign": "middle",
            }
        given = around.box and self.own_box(around.box)
        panel = given or rooms.panel_of(text, map(self.own_box, around.panels)) or face
        text = text._replace(
            align=align or text.align or rooms.guessed_alignment(text, overlap(panel, face), face)
        )
        if given and not contains(given, text.spot):
            return {"box": given, "align": text.align, "valign": "top"}
        safe = face.grown(-safe_margin(*self._page.size))
        room = given or rooms.room_for(text, panel, safe, [*map(self.own_box, around.taken)])
        if width := self._inline_size:
            x = apply(self._to_own, length(self.node.own.get("x")), 0)[0]
            room = room._replace(left=x - width * rooms.share_of(text.align), width=width)
        elif not given:
            # What is written out was seen to fit, and a number needs room even on a dot.
            least = (
                self._size if self.is_filled_in else text.written.width * 1.04 + self._size * 0.2
            )
            outline = self._style_of(self.wording.main)["stroke_width"]
            room = padded(text.spanning(max(room.width, least), room), outline, 0, outline, 0)
        top = text.written.top - self._half_leading
        bottom = text.written.bottom + self._half_leading
        if rooms.is_in_middle(text, panel) and not self._inline_size:
            spare = max(min(top - room.top, room.bottom - bottom), 0.01)
            box = room._replace(top=top - spare, height=bottom - top + 2 * spare)
            return {"box": box, "align": text.align, "valign": "middle"}
        box = room._replace(top=top, height=max(room.bottom, bottom + 0.01) - top)
        return {"box": box, "align": text.align, "valign": "top"}

    def _along(self, circuit: Circuit) -> dict[str, Any]:
        offset = self.path.own.get("startOffset", "0") if self.path else ""
        start = length(offset, circuit.length) if "%" in offset else length(offset) * self._mm
        middle = self._width(self.lines[0]) * (0.5 - rooms.share_of(self._stated_align))
        bearing = round(circuit.bearing_at(start + middle), 1)
        if (90 < bearing < 270) == (circuit.sweep > 0):
            problem = "has a text that stands on its head along a circle, and it is turned upright"
            self._tree.warn(self.node, problem, "reverse the path, to see it as it will be")
        radius = circuit.radius + self._half_leading + (self._capitals if circuit.sweep > 0 else 0)
        box = Box(circuit.centre.real, circuit.centre.imag, 0, 0).grown(radius)
        return {"box": box, "arc": bearing, "sweep": max(min(abs(circuit.sweep), 340), 1)}
