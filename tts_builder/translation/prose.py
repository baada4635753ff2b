"""Which parts of a game players read: what its text layers, names and tooltips print."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, assert_never

from tts_builder.diagnostics import Span, span_of
from tts_builder.model.game import Component
from tts_builder.model.game_file import ComponentSpec
from tts_builder.model.layer_values import Computed
from tts_builder.model.layers import GroupLayer, ImageLayer, Layer, ShapeLayer, TextLayer
from tts_builder.model.layouts import Layout
from tts_builder.translation.flow import ANY, Bindings, Origin, Origins, has_words, members, printed

KeyPath = tuple[str, ...]
_DEFAULT_TOOLTIP = [Origin("text"), Origin("description")]


def written(value: object) -> Any:
    """Return a layer's value as it stands in the file, be it a template or not."""
    return value.data if isinstance(value, Computed) else value


class Prose:
    """Follows a game's templates, and gathers the words that are written in them."""

    def __init__(self) -> None:
        self.literals: dict[str, Span | None] = {}
        self._layouts: dict[int, Origins] = {}

    def of_component(self, spec: ComponentSpec, component: Component | None) -> set[Origin]:
        """Return the parts of fields that any piece of the component shows."""
        origins = [Origin("name")]
        origins += self._noted(printed(spec.name, {}), spec.at("name"))
        origins += () if spec.name else map(Origin, spec.combine)
        origins += self._noted(printed(spec.tooltip, {}), spec.at("tooltip"))
        origins += _DEFAULT_TOOLTIP if spec.tooltip is None else ()
        if component:
            faces = (component.hidden, *(face for item in component.items for face in item.faces))
            for layout in {id(face.layout): face.layout for face in faces if face}.values():
                origins += self.of_layout(layout)
        return {origin for origin in origins if not origin.is_literal}

    def of_layout(self, layout: Layout) -> Origins:
        if id(layout) not in self._layouts:
            self._layouts[id(layout)] = list(self._layers(layout.layers, {}))
        return self._layouts[id(layout)]

    def _layers(self, layers: Iterable[Layer], outer: Bindings) -> Iterator[Origin]:
        for layer in layers:
            names = dict(outer)
            if layer.repeat:
                listed = printed(layer.repeat.data, names, is_expression=True)
                names |= {"index": [], layer.variable: members(listed)}
            given = written(layer.names)
            for name, data in given.items() if isinstance(given, dict) else ():
                names[name] = printed(data, names)
            if isinstance(layer, GroupLayer):
                yield from self._layers(layer.layers, names)
            elif isinstance(layer, TextLayer):
                yield from self._noted(printed(written(layer.text), names), layer.at("text"))
            elif not isinstance(layer, ImageLayer | ShapeLayer):  # These have no words.
                assert_never(layer)

    def _noted(self, origins: Origins, span: Span | None) -> Origins:
        for origin in origins:
            if origin.is_literal and not origin.path:
                self.literals.setdefault(origin.root.strip(), span_of(origin.root) or span)
        return origins


def shown_texts(
    fields: Mapping[str, Any], shown: Iterable[Origin]
) -> Iterator[tuple[KeyPath, str]]:
    """Yield each text with words that lies at or below one of `shown`. Lists count from 1."""
    paths: dict[str, list[KeyPath]] = {}
    for origin in shown:
        paths.setdefault(origin.root, []).append(origin.path)
    for name, value in fields.items():
        if name in paths:
            yield from _texts(value, paths[name], (str(name),))


def _texts(value: Any, paths: list[KeyPath], at: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str):
        if () in paths and has_words(value):
            yield at, value
    elif isinstance(value, Mapping | tuple):
        pairs = value.items() if isinstance(value, Mapping) else enumerate(value)
        for key, entry in pairs:
            inner = [path[1:] for path in paths if not path or path[0] in (ANY, str(key))]
            step = key if isinstance(value, Mapping) else key + 1
            yield from _texts(entry, inner, (*at, str(step))) if inner else ()
