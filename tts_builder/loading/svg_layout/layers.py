"""Cutting an SVG into layers: art that all items share, and between it what differs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tts_builder.diagnostics import (
    InputError,
    LocatedDict,
    LocatedText,
    Report,
    listed,
    quoted,
    span_of,
    suggest,
)
from tts_builder.geometry.boxes import Box, overlap, union
from tts_builder.geometry.matrices import IDENTITY, multiply, scale_of, transformed
from tts_builder.loading.entries import make_id
from tts_builder.loading.svg_layout import art, measures
from tts_builder.loading.svg_layout.elements import SvgElements
from tts_builder.loading.svg_layout.text_styles import opacity_of
from tts_builder.loading.svg_layout.texts import TextElement
from tts_builder.loading.svg_layout.tree import GROUPS, SHAPES, TEXTS, SvgNode
from tts_builder.loading.svg_layout.wording import has_placeholder
from tts_builder.model.base import SpecT, validate
from tts_builder.model.layers import BLEND_MODES, BaseLayer, GroupLayer, ImageLayer, Layer
from tts_builder.model.svg_layers import ArtLayer, SvgGroup, SvgText
from tts_builder.model.typography import FontFamily, TextStyle

_COMMON_KEYS = frozenset(one.alias or name for name, one in BaseLayer.model_fields.items())
_LONGEST_MEASURED_PATH = 20_000  # Characters. A longer one is taken to cover the page.
_MAX_WAITING = 200
# A key that a game file gives, and the one of the SVG's that must yield to it as well.
_DISPLACES = {"bold": "weight", "size": "min_size"}


class _Paints(NamedTuple):
    """The colours that the elements round a shape give it, by "fill" and "stroke"."""

    colors: Mapping[str, Any] = {}
    owners: Mapping[str, SvgNode] = {}


class _Placed(NamedTuple):
    layer: Layer
    reach: Box


class LayerCutter:
    def __init__(self, elements: SvgElements, styles: Mapping[str, TextStyle]) -> None:
        self._elements, self._tree, self._page = elements, elements.tree, elements.page
        self._styles = styles
        texts = (
            node for node, text in elements.texts.items() if text.is_filled_in or not text.oddity
        )
        self._own_layers = {*elements.keys, *texts}
        self._blended = {
            node for node in elements.nodes if node.own.get("mix-blend-mode", "normal") != "normal"
        }
        self._holders = {
            holder
            for node in self._own_layers | self._blended
            for holder in list(node.lineage())[1:]
        }

    def layers(self) -> list[Layer]:
        self._warn_of_what_stays_art()
        return self._cut(self._tree.root, _Paints())

    def _warn_of_what_stays_art(self) -> None:
        for node in self._tree.root.walk():
            between = (node.element.text, *(child.tail for child in node.element))
            if node.tag in GROUPS and any("{%" in (text or "") for text in between):
                problem = "has a template between its elements, which is ignored"
                self._tree.warn(node, problem, 'name the element as in "star if: rare"', "{%")
            if node.tag in TEXTS and has_placeholder(
                "".join(node.element.itertext()), self._elements.columns.fields
            ):
                for holder in node.lineage():
                    if holder.tag in ("mask", "clipPath", "pattern", "marker"):
                        problem = f"has a field in a <{holder.tag}>, where it is not filled in"
                        self._tree.warn(node, problem, "make it a plain text")
        for node, text in self._elements.texts.items():
            if node not in self._own_layers and self._elements.is_shown(node):
                problem = (
                    f"has a text that {text.oddity}, so it is drawn in Noto Sans and not translated"
                )
                self._tree.warn(node, problem, "convert it to paths")

    def _cut(self, top: SvgNode, paints: _Paints) -> list[Layer]:
        """Return the layers in `top`. Art slips under those that it misses, to be drawn as one."""
        layers: list[Layer] = []
        shapes: list[SvgNode] = []
        waiting: list[_Placed] = []

        def flush() -> None:
            has_ground = top is self._tree.root and not layers
            if shapes or (has_ground and top.own.keys() & {"background", "background-color"}):
                layers.append(self._art(shapes, paints, [] if has_ground else [art.without_ground]))
            layers.extend(one.layer for one in waiting)
            shapes.clear()
            waiting.clear()

        for node in self._parts(top):
            is_own = node in self._own_layers or node in self._holders
            is_over = not is_own and self._touches(node, waiting)
            # In the lowest art, the SVG's own renderer sees all that a blend needs.
            is_blend = node in self._blended and (is_over or layers or top is not self._tree.root)
            if node is not top and (is_own or is_blend):
                waiting += filter(None, [self._element(node, paints)])
                continue
            if is_over:
                self._warn_of_split_filter(node)
                flush()
            shapes.append(node)
        flush()
        return layers

    def _parts(self, holder: SvgNode) -> Iterator[SvgNode]:
        """Yield the elements in `holder` that are layers, and the largest plain ones between."""
        if holder.tag not in GROUPS:
            yield holder
        for node in holder.drawn_children:
            if node.is_hidden and "if" not in self._elements.keys.get(node, ()):
                continue
            if node in self._holders and node not in self._own_layers and node not in self._blended:
                yield from self._parts(node)
            else:
                yield node

    def _touches(self, node: SvgNode, waiting: list[_Placed]) -> bool:
        if not waiting or len(waiting) > _MAX_WAITING:
            return bool(waiting)
        reach = self._reach(node)
        return any(min(overlap(reach, one.reach)[2:]) > 0 for one in waiting)

    def _reach(self, node: SvgNode) -> Box:
        """Return a box on the face outside which it draws nothing."""
        boxes = []
        for part in node.drawn():
            is_unknown = part.tag in TEXTS or len(part.own.get("d", "")) > _LONGEST_MEASURED_PATH
            if is_unknown or any(
                "url(" in part.own.get(key, "") for key in ("filter", "marker-start", "marker-end")
            ):
                return self._page.box
            if part.tag in SHAPES:
                own = part.bounds and part.bounds.grown(part.stroke_reach)
                boxes.append(transformed(own, self._page.matrix) if own else self._page.box)
        return union(boxes)

    def _warn_of_split_filter(self, node: SvgNode) -> None:
        for holder in node.lineage():
            if holder in self._holders and self._tree.target(holder.own.get("filter")):
                problem = (
                    "has a filter on a group with a field in it, so each part is filtered alone"
                )
                self._tree.warn(holder, problem, "move what differs by item out of the group")

    def _made(self, kind: type[SpecT], keys: Mapping[str, Any], node: SvgNode, **own: Any) -> SpecT:
        """Return a layer, checked as if the game file had it. `own` is what that cannot say."""
        span, found = self._tree.span(node), Report()
        keys = {
            key: LocatedText(value, span) if type(value) is str else value
            for key, value in keys.items()
        }
        if isinstance(keys.get("font"), FontFamily):
            own["font"] = keys.pop("font")
        layer = validate(kind, LocatedDict(keys, span), found)
        found.stop_if_errors()
        assert layer
        return layer.model_copy(update=own)

    def _art(
        self, nodes: list[SvgNode], paints: _Paints, restylers: Sequence[art.Restyler]
    ) -> ArtLayer:
        artwork = art.artwork(self._tree, nodes, [*restylers, art.colorable(paints.owners)])
        keys = {"image": "", "box": list(self._page.box), "fit": "stretch", **paints.colors}
        return self._made(ArtLayer, keys, nodes[0] if nodes else self._tree.root, image=artwork)

    def _element(self, node: SvgNode, paints: _Paints) -> _Placed | None:
        keys = dict(self._elements.keys.get(node, {}))
        if (mode := node.own.get("mix-blend-mode", "normal")) in BLEND_MODES:
            keys.setdefault("blend", mode)
        elif mode != "normal":
            problem = f"blends by {quoted(mode)} over what differs by item, which is left out"
            self._tree.warn(
                node,
                problem,
                f"use {listed(BLEND_MODES, 'or')}, or move it under the texts and pictures",
            )
        text = self._elements.texts.get(node)
        is_moved = "box" in keys
        if text and (not text.is_drawn or (text.is_beside_the_page and not is_moved)):
            return None
        placed = self._text(text, keys, paints) if text else self._shapes(node, keys, paints)
        # The game file may have moved it.
        return (
            placed._replace(reach=self._page.box) if node in self._elements.in_game_file else placed
        )

    def _shapes(self, node: SvgNode, keys: dict[str, Any], paints: _Paints) -> _Placed:
        common = {key: keys.pop(key) for key in list(keys) if key in _COMMON_KEYS}
        own: dict[str, Any] = {key: keys.pop(key) for key in ("fill", "stroke") if key in keys}
        paints = _Paints({**paints.colors, **own}, {**paints.owners, **dict.fromkeys(own, node)})
        if "image" in keys:
            keys |= {"art": common.pop("art")} if "art" in common else {}
            layers = self._picture(node, keys, paints)
        elif keys:
            key = next(iter(keys))
            remedy = suggest(key, ["if", "fill", "stroke", "image", *sorted(_COMMON_KEYS)])
            raise InputError(
                f"{quoted(key)} is not a key of a shape or a group", span_of(key), remedy
            )
        else:
            layers = self._cut(node, paints)
        group = self._made(
            SvgGroup, common, node, group=tuple(layers), bounds=self._elements.on_face(node)
        )
        return _Placed(group, self._reach(node))

    def _picture(self, node: SvgNode, keys: dict[str, Any], paints: _Paints) -> list[Layer]:
        """Return the item's picture in the shape of the element, under the line that this has."""
        box, degrees = self._elements.shape_box(node)
        page, columns = self._page.box, self._elements.columns
        if not min(box[2:]):
            raise InputError(
                "a picture needs a shape with a size", self._tree.span(node), "name a rectangle"
            )
        matrix = multiply(self._page.matrix, node.matrix)
        fit = columns.pictures.get(columns.fields.get(make_id(str(keys["image"])), ""), "cover")
        keys = {"fit": fit, "rotate": degrees, "art": fit == "cover", **keys}
        is_cut = any(
            "url(" in one.own.get(key, "")
            for one in node.lineage()
            for key in ("clip-path", "mask")
        )
        radii = {measures.length(node.own.get(key)) for key in ("rx", "ry")} - {0}
        is_plain = (
            node.tag in ("rect", "image")
            and len(radii) < 2
            and measures.turn_of(matrix) is not None
        )
        if "box" in keys or (is_plain and not is_cut):
            radius = max(radii, default=0) * scale_of(matrix)
            keys = {"box": list(box), "radius": radius, "opacity": opacity_of(node), **keys}
            layers: list[Layer] = [self._made(ImageLayer, keys, node)]
        else:
            image = self._made(
                ImageLayer,
                {"box": [box.left - page.left, box.top - page.top, *box[2:]], **keys},
                node,
            )
            stencil = art.artwork(self._tree, [node], [art.without_ground, art.as_stencil])
            layers = [
                self._made(GroupLayer, {"box": list(page)}, node, group=(image,), mask=stencil)
            ]
        if any(
            self._tree.target(one.own.get("filter"))
            for one in node.lineage()
            if len([*one.drawn()]) <= 2
        ):
            remedy = "put a copy of the shape under it, and give that the filter"
            self._tree.warn(node, "has a filter on a picture's shape, which is left out", remedy)
        if node.tag != "image" and (node.paints("stroke") or "stroke" in paints.owners):
            line = _Paints(
                *({key: value for key, value in part.items() if key == "stroke"} for part in paints)
            )
            layers.append(self._art([node], line, [art.without_ground, art.as_frame]))
        return layers

    def _text(self, text: TextElement, keys: dict[str, Any], paints: _Paints) -> _Placed:
        outer = {
            key: value for key, value in paints.colors.items() if text.wording.main.paints(key)
        }
        keys = {"color" if key == "fill" else key: value for key, value in (outer | keys).items()}
        drawn = self._elements.text_keys(text)
        reach = text.on_face(Box(*drawn["box"]))
        for key in keys.keys() & {"color", "stroke"}:  # An empty cell leaves it as it is drawn.
            if field := re.fullmatch(r"\{\{([^{}]*)\}\}", str(keys[key])):
                keys[key] = LocatedText(
                    f"{{{{ ({field[1]}) or '{drawn[key]}' }}}}", span_of(keys[key])
                )
        styled = self._keys_of_style(keys.get("style"))
        for key in (*styled, *keys):
            drawn.pop(key, None)
            drawn.pop(_DISPLACES.get(key, ""), None)
        if "stroke" in (*styled, *keys) and not drawn.get("stroke_width"):
            drawn.pop("stroke_width", None)
        styles = {
            name: self._made(TextStyle, style, text.node)
            for name, style in text.wording.styles.items()
        }
        has_box = text.has_frame or bool(self._elements.drawn_box(text))
        layer = self._made(SvgText, drawn | keys, text.node, styles=styles, has_own_box=has_box)
        if text.matrix == IDENTITY or "box" in keys:
            return _Placed(layer, reach)
        inner = (layer.model_copy(update={"id": None}),)
        return _Placed(
            self._made(
                SvgGroup, {}, text.node, id=layer.id, group=inner, matrix=text.matrix, bounds=reach
            ),
            reach,
        )

    def _keys_of_style(self, name: object) -> set[str]:
        """Return what a style of the game sets, which wins over what the SVG has."""
        styles: list[TextStyle] = []
        while isinstance(name, str) and name in self._styles and len(styles) < len(self._styles):
            styles.append(self._styles[name])
            name = styles[-1].style
        return {key for style in styles for key in style.model_fields_set}
