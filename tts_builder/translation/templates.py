"""A game's templates as one language needs them.

A field is often both shown and obeyed: `type` is printed, picks an icon and is tested by `if`.
So each translated field gets a twin that keeps the source text, and every use but printing is
turned to the twin. Names given by `repeat` and `with` get twins in the same way.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, assert_never

from tts_builder.diagnostics import LocatedText, span_of
from tts_builder.model.game_file import ComponentSpec
from tts_builder.model.layer_values import Computed, parse_text
from tts_builder.model.layers import GroupLayer, ImageLayer, Layer, ShapeLayer, TextLayer
from tts_builder.model.layouts import Layout
from tts_builder.model.values import TWIN
from tts_builder.templating import is_template
from tts_builder.translation.catalog import Translation
from tts_builder.translation.flow import as_template, renamed
from tts_builder.translation.prose import written

Twins = Mapping[str, str]


def field_twins(fields: Iterable[str]) -> Twins:
    # A field's twin is a list of one value, which keeps it out of the default tooltip.
    return {name: f"{name}{TWIN}[0]" for name in fields}


class Rewriter:
    def __init__(self, literals: Mapping[str, Translation]) -> None:
        self.literals = literals
        self._twins_made = 0

    def shown(self, data: Any, twins: Twins, *, is_expression: bool = False) -> Any:
        """Return `data` with its words translated, and all that it does not print untranslated."""
        if isinstance(data, str):
            is_bare_name = is_expression and not {"'", '"'} & set(data)
            if not is_bare_name and (found := self.literals.get(data.strip())):
                data = LocatedText(found.text, found.span, True)
            return _renamed(data, twins, is_expression, spare_printed=True)
        return _each(data, lambda entry: self.shown(entry, twins))

    def component(self, spec: ComponentSpec, twins: Twins) -> dict[str, Any]:
        """Return the keys of a component that hold templates."""
        changes = {key: self.shown(getattr(spec, key), twins) for key in ("name", "tooltip")}
        for key in ("color", "file", "stock", "tags"):
            changes[key] = _obeyed(getattr(spec, key), twins)
        for key, part in (("face", "image"), ("back", "image"), ("outline", "name")):
            if node := getattr(spec, key):
                changes[key] = node.model_copy(update={part: _obeyed(getattr(node, part), twins)})
        return changes

    def layout(self, layout: Layout, twins: Twins) -> Layout:
        """`layout` must be flat: its parts are rewritten where they are used."""
        self._twins_made = 0
        layers = tuple(self._layer(layer, twins) for layer in layout.layers)
        background = _obeyed_value(layout.background, twins)
        return layout.model_copy(update={"layers": layers, "background": background})

    def _new_twin(self, name: str) -> str:
        self._twins_made += 1
        return f"{name}{TWIN}_{self._twins_made}"

    def _layer(self, layer: Layer, outer: Twins) -> Layer:
        twins, added = dict(outer), {}
        changes = {key: _obeyed_value(getattr(layer, key), outer) for key in ("step", "columns")}
        if repeat := layer.repeat:
            listed = self.shown(repeat.data, twins, is_expression=True)
            source = _obeyed(repeat.data, twins, is_expression=True)
            changes["repeat"] = replace(repeat, data=listed)
            name = layer.variable
            twins.pop(name, None)
            if listed != source:
                twins[name] = twin = self._new_twin(name)
                added[f"{twin}s"] = as_template(source) if isinstance(source, str) else source
                added[twin] = f"{{{{ {twin}s[index] | default({name}) }}}}"
        given = written(layer.names)
        for name, data in given.items() if isinstance(given, dict) else ():
            translated, source = self.shown(data, twins), _obeyed(data, twins)
            twins.pop(name, None)
            if translated != source:
                twins[name] = self._new_twin(name)
                added[twins[name]] = source
            added[name] = translated
        if added and added != given and not isinstance(given, str):
            changes["names"] = Computed(added, dict, layer.at("with"))
        if condition := layer.condition:
            test = _obeyed(condition.data, twins, is_expression=True)
            changes["condition"] = replace(condition, data=test)
        if isinstance(layer, TextLayer):
            changes["text"] = self._text(layer, twins)
        elif isinstance(layer, GroupLayer):
            key = "row" if layer.row else "column" if layer.column else "group"
            changes |= {key: tuple(self._layer(one, twins) for one in layer.layers), "use": None}
        elif not isinstance(layer, ImageLayer | ShapeLayer):  # These have no words.
            assert_never(layer)
        others = {key: _obeyed_value(value, twins) for key, value in vars(layer).items()}
        return layer.model_copy(update=others | changes)

    def _text(self, layer: TextLayer, twins: Twins) -> Any:
        source = written(layer.text)
        text = self.shown(source, twins)
        if text == source:
            return layer.text
        # Even plain words are kept as a template, so that a fault points at the language file.
        return Computed(text, parse_text, span_of(text) or layer.at("text"))


def _each(data: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(data, dict):
        return {key: change(entry) for key, entry in data.items()}
    if isinstance(data, list | tuple):
        entries = [change(entry) for entry in data]
        return entries if isinstance(data, list) else tuple(entries)
    return data


def _renamed(text: str, twins: Twins, is_expression: bool, *, spare_printed: bool) -> str:
    needs_braces = is_expression and bool(text.strip()) and not is_template(text)
    template = as_template(text) if needs_braces else text
    changed = renamed(template, twins, spare_printed=spare_printed)
    return text if changed == template else LocatedText(changed, span_of(text), True)


def _obeyed(data: Any, twins: Twins, *, is_expression: bool = False) -> Any:
    if isinstance(data, str):
        return _renamed(data, twins, is_expression, spare_printed=False)
    return _each(data, lambda entry: _obeyed(entry, twins))


def _obeyed_value(value: Any, twins: Twins) -> Any:
    return replace(value, data=_obeyed(value.data, twins)) if isinstance(value, Computed) else value
