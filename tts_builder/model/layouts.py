"""Layouts, and how one builds on another."""

from collections.abc import Iterable, Iterator, Mapping

from pydantic import Field

from tts_builder.diagnostics import LocatedDict, Report, Span, quoted, suggest
from tts_builder.model.base import Spec
from tts_builder.model.layer_values import Computed
from tts_builder.model.layers import GroupLayer, Layer, PaintValue, TextLayer
from tts_builder.model.units import SizeValue
from tts_builder.templating import names_in

MAX_LAYERS = 5_000
DEEPEST_REUSE = 20


class Layout(Spec):
    """A picture made of layers, drawn from first to last."""

    size: SizeValue | None = Field(None, description="[width, height]")
    extends: str | None = Field(None, description="A layout whose layers come first.")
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


def flatten_layouts(layouts: Mapping[str, Layout], report: Report) -> dict[str, Layout]:
    """Return each layout with what it extends, and the parts that it uses, merged in."""
    flattener = _Flattener(layouts, report)
    return {name: flattener.layout(name, None, ()) for name in layouts}


class _Flattener:
    def __init__(self, layouts: Mapping[str, Layout], report: Report) -> None:
        self.layouts, self.report = layouts, report
        self.done: dict[str, Layout] = {}

    def layout(self, name: str, span: Span | None, trail: tuple[str, ...]) -> Layout:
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
            if name not in self.done:
                self.done[name] = self._merged(self.layouts[name], (*trail, name))
            return self.done[name]
        return Layout.model_validate({})

    def _too_deep(self, span: Span | None) -> None:
        message = f"layers lie more than {DEEPEST_REUSE} deep within each other"
        self.report.error(message, span, "merge some of them", cause=message)

    def _merged(self, layout: Layout, trail: tuple[str, ...]) -> Layout:
        layers = tuple(self._with_parts(layer, trail) for layer in layout.layers)
        size, background = layout.size, layout.background
        if layout.extends:
            base = self.layout(layout.extends, layout.at("extends"), trail)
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

    def _with_parts(self, layer: Layer, trail: tuple[str, ...]) -> Layer:
        if not isinstance(layer, GroupLayer):
            return layer
        if layer.use is None:
            return _holding(layer, (self._with_parts(inner, trail) for inner in layer.layers))
        part = self.layout(layer.use, layer.at("use"), trail)
        size, fill = layer.size or part.size, layer.fill or part.background
        return layer.model_copy(update={"group": part.layers, "size": size, "fill": fill})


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
