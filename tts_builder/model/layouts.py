"""Layouts, and how one builds on another."""

import operator
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import Field

from tts_builder.diagnostics import InputError, LocatedDict, Report, Span, quoted, span_of, suggest
from tts_builder.geometry.boxes import Box, Size
from tts_builder.model.base import Spec
from tts_builder.model.layer_values import BoxName, Computed, Frame, parse_frame
from tts_builder.model.layers import GroupLayer, Layer, PaintValue, TextLayer
from tts_builder.model.units import Length, SizeValue
from tts_builder.templating import names_in

MAX_LAYERS = 5_000
DEEPEST_REUSE = 20


class Layout(Spec):
    """A picture made of layers, drawn from first to last."""

    size: SizeValue | None = Field(None, description="[width, height]")
    extends: str | None = Field(
        None, description="A layout or an SVG file, whose layers come first."
    )
    elements: dict[str, dict[str, Any]] = Field(
        {}, description="Keys of layers for the named elements of the SVG that it extends."
    )
    bleed: Length | None = Field(None, description="How much bleed that SVG includes.")
    background: PaintValue = Field(None, description="A colour or a gradient; it fills the bleed.")
    layers: tuple[Layer, ...] = Field((), description="From the bottom up.")


def image_layout(name: str, size: tuple[float, float] | None, span: Span | None) -> Layout:
    """Return the layout of a face that is just an image file."""
    layer = {"image": "", "fit": "cover", "bleed": "auto"}
    layout = Layout.model_validate(
        LocatedDict({"size": size, "layers": [LocatedDict(layer, span)]}, span)
    )
    # Put in afterwards, so that braces in a file's name are not taken for a template.
    image = layout.layers[0].model_copy(update={"image": str(name)})
    return layout.model_copy(update={"layers": (image,)})


def walk(layers: Iterable[Layer]) -> Iterator[Layer]:
    for layer in layers:
        yield layer
        if isinstance(layer, GroupLayer):
            yield from walk(layer.layers)


def text_templates(layout: Layout) -> list[str]:
    """Return the templates of the text layers, but for those that need `repeat` or `with`."""
    return list(dict.fromkeys(_text_templates(layout.layers, frozenset())))


def _text_templates(layers: Iterable[Layer], local: frozenset[str]) -> Iterator[str]:
    for layer in layers:
        inner = local | local_names(layer)
        if isinstance(layer, GroupLayer):
            yield from _text_templates(layer.layers, inner)
        elif isinstance(layer, TextLayer) and isinstance(text := layer.text, Computed):
            is_text = isinstance(text.data, str)
            if is_text and not (inner and inner.intersection(names_in(text.data, text.span))):
                yield text.data


def local_names(layer: Layer) -> set[str]:
    """Return the fields that the layer's `repeat` and `with` add."""
    given = layer.names.data if isinstance(layer.names, Computed) else layer.names
    names = set(given) if isinstance(given, dict) else set()
    if layer.repeat:
        names |= {"index", layer.variable, f"{layer.variable}_index", f"{layer.variable}_count"}
    return names


class SvgRequest(NamedTuple):
    """An SVG, and what the layouts that build on it say of it."""

    file: str
    span: Span | None
    size: Size | None = None  # None leaves it to the SVG.
    bleed: float | None = None
    elements: Mapping[str, Mapping[str, Any]] = {}
    ids: frozenset[str] = frozenset()  # Of layers, which take the place of elements so named.


BoxFinder = Callable[[str], tuple[Box, float]]  # An element's box, and how far that is turned.
SvgReader = Callable[[SvgRequest], tuple[Layout, BoxFinder]]


def is_svg_name(name: str | None, layouts: Container[str]) -> bool:
    return bool(name and name not in layouts and name.lower().endswith(".svg"))


def builds_on_svg(layout: Layout, layouts: Mapping[str, Layout]) -> bool:
    waiting, seen = [layout], set()
    for one in waiting:
        parts = (
            layer.use
            for layer in walk(one.layers)
            if isinstance(layer, GroupLayer) and layer.group is None
        )
        for name in filter(None, (one.extends, *parts)):
            if is_svg_name(name, layouts):
                return True
            if name in layouts and name not in seen:
                seen.add(name)
                waiting.append(layouts[name])
    return False


def flatten_layouts(layouts: Mapping[str, Layout], report: Report) -> dict[str, Layout]:
    """Return each layout with what it extends, and the parts that it uses, merged in.

    Those that build on an SVG stay as written: what that means depends on a component's fields.
    """
    flattener = Flattener(layouts, report)
    return {
        name: layout if builds_on_svg(layout, layouts) else flattener.layout(name)
        for name, layout in layouts.items()
    }


class Flattener:
    def __init__(
        self, layouts: Mapping[str, Layout], report: Report, read_svg: SvgReader | None = None
    ) -> None:
        self.layouts, self.report, self.read_svg = layouts, report, read_svg
        self.done: dict[tuple[str, Size | None], Layout] = {}

    def layout(
        self,
        name: str,
        span: Span | None = None,
        trail: tuple[str, ...] = (),
        size: Size | None = None,
    ) -> Layout:
        """An SVG is fitted to `size`, unless a layout gives one."""
        if is_svg_name(name, self.layouts) and self.read_svg:
            if (name, size) not in self.done:
                self.done[name, size] = self.read_svg(SvgRequest(name, span, size))[0]
            return self.done[name, size]
        if name not in self.layouts:
            self.report.error(
                f"there is no layout named {quoted(name)}", span, suggest(name, self.layouts)
            )
        elif name in trail:
            circle = " -> ".join((*trail[trail.index(name) :], name))
            self.report.error(f"a layout builds on itself: {circle}", span, "break the circle")
        elif len(trail) > DEEPEST_REUSE:
            self._too_deep(span)
        else:
            if (name, size) not in self.done:
                self.done[name, size] = self._merged(name, (*trail, name), size)
            return self.done[name, size]
        return Layout.model_validate({})

    def _too_deep(self, span: Span | None) -> None:
        message = f"layers lie more than {DEEPEST_REUSE} deep within each other"
        self.report.error(message, span, "merge some of them", cause=message)

    def _merged(self, name: str, trail: tuple[str, ...], size: Size | None) -> Layout:
        layout = self.layouts[name]
        if not (self.read_svg and (request := svg_request(name, self.layouts))):
            for key in ("elements", "bleed"):
                if key in layout.model_fields_set:
                    message = f"{quoted(key)} is for a layout that extends an SVG"
                    self.report.error(
                        message, layout.at(key), 'add "extends: card.svg", or remove it'
                    )
            parent = (
                self.layout(layout.extends, layout.at("extends"), trail) if layout.extends else None
            )
            return self._over(parent, layout, trail, None)
        base, box_of = self.read_svg(request._replace(size=request.size or size))
        for heir in _lineage(name, self.layouts):
            base = self._over(base, heir, trail, box_of)
        return base

    def _over(
        self, base: Layout | None, layout: Layout, trail: tuple[str, ...], box_of: BoxFinder | None
    ) -> Layout:
        layers = tuple(
            self._with_parts(self._boxed(layer, box_of), trail) for layer in layout.layers
        )
        size, background = layout.size, layout.background
        if base:
            own = {layer.id: layer for layer in layers if layer.id}
            inherited = {layer.id for layer in walk(base.layers) if layer.id}
            added = (layer for layer in layers if layer.id not in inherited)
            layers = (*_replaced(base.layers, own), *added)
            size, background = size or base.size, background or base.background
        if any(count >= MAX_LAYERS for count, _ in enumerate(walk(layers))):
            message = f"this layout has more than {MAX_LAYERS:,} layers"
            self.report.error(message, layout.at(), "draw some of them as an SVG image")
            layers = ()
        elif _depth(layers) > DEEPEST_REUSE:
            self._too_deep(layout.at())
            layers = ()
        merged = {"size": size, "extends": None, "background": background, "layers": layers}
        return layout.model_copy(update=merged)

    def _boxed(self, layer: Layer, box_of: BoxFinder | None, is_moved: bool = False) -> Layer:
        """Return the layer with the boxes that it and its own layers name."""
        key = next((key for key in ("rect", "ellipse") if key in vars(layer)), "box")
        if isinstance(written := vars(layer).get(key), BoxName):
            changes: dict[str, Any] = {key: parse_frame("full")}
            with self.report.catching():
                box, degrees = _named_box(written.name, box_of, is_moved)
                changes = {key: Frame(*box), "rotate": layer.rotate or degrees or None}
            layer = layer.model_copy(update=changes)
        if isinstance(layer, GroupLayer) and layer.layers and layer.use is None:
            is_moved |= any((layer.box, layer.padding, layer.size, layer.row, layer.column))
            inner = [self._boxed(one, box_of, is_moved) for one in layer.layers]
            return layer if all(map(operator.is_, inner, layer.layers)) else _holding(layer, inner)
        return layer

    def _with_parts(self, layer: Layer, trail: tuple[str, ...]) -> Layer:
        if not isinstance(layer, GroupLayer):
            return layer
        if layer.use is None:
            return _holding(layer, (self._with_parts(inner, trail) for inner in layer.layers))
        part = self.layout(layer.use, layer.at("use"), trail)
        size, fill = layer.size or part.size, layer.fill or part.background
        return layer.model_copy(update={"group": part.layers, "size": size, "fill": fill})


def _lineage(name: str | None, layouts: Mapping[str, Layout]) -> list[Layout]:
    """Return the layout and those that it extends, the oldest first."""
    found: dict[str, Layout] = {}
    while name and name in layouts and name not in found:
        found[name] = layouts[name]
        name = layouts[name].extends
    return [*reversed(found.values())]


def svg_request(name: str, layouts: Mapping[str, Layout]) -> SvgRequest | None:
    """Return what the layout asks of the SVG that it extends, if it extends one."""
    lineage = _lineage(name, layouts)
    if not (file := lineage[0].extends) or not is_svg_name(file, layouts):
        return None
    size, bleed, elements = None, None, LocatedDict()
    for layout in lineage:
        size, bleed = layout.size or size, bleed if layout.bleed is None else layout.bleed
        for element, keys in (layout.written["elements"] if layout.elements else {}).items():
            elements[element] = LocatedDict({**elements.get(element, {}), **keys}, span_of(keys))
    ids = frozenset(layer.id for layout in lineage for layer in layout.layers if layer.id)
    return SvgRequest(file, lineage[0].at("extends"), size, bleed, elements, ids)


def _named_box(name: str, box_of: BoxFinder | None, is_moved: bool) -> tuple[Box, float]:
    if not box_of:
        remedy = "write [left, top, width, height], or extend an SVG with an element of this name"
        raise InputError(f"{quoted(name)} is not a box", span_of(name), remedy)
    if is_moved:
        message = f"{quoted(name)} lies on the face, and not in this row, column or group"
        raise InputError(message, span_of(name), "give the name to the group as its box")
    return box_of(name)


def _depth(layers: Iterable[Layer]) -> int:
    groups = (layer for layer in layers if isinstance(layer, GroupLayer))
    return max((1 + _depth(group.layers) for group in groups), default=0)


def _holding(group: GroupLayer, layers: Iterable[Layer]) -> GroupLayer:
    key = "row" if group.row else "column" if group.column else "group"
    return group.model_copy(update={key: tuple(layers)})


def _replaced(layers: Iterable[Layer], own: Mapping[str, Layer]) -> Iterator[Layer]:
    for layer in layers:
        if layer.id is not None and layer.id in own:
            yield own[layer.id]
        elif isinstance(layer, GroupLayer) and own:
            yield _holding(layer, _replaced(layer.layers, own))
        else:
            yield layer
