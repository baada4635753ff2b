"""Expanding a layer's `repeat`, `with` and `if` into one scope for each copy to draw."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tts_builder.diagnostics import Diagnostic, InputError, quoted
from tts_builder.layout.scope import LayerScope
from tts_builder.model.layer_values import Computed
from tts_builder.model.layers import Layer, as_value
from tts_builder.model.values import is_text_no
from tts_builder.templating import tested_names

Offset = tuple[float, float]


def repetitions(layer: Layer, scope: LayerScope) -> Iterator[tuple[LayerScope, Offset]]:
    for inner, offset in _repeats(layer, scope):
        scope.job.spend(1)
        if layer.names:
            inner = _with_names(layer.names, inner)
        if layer.condition is None or _holds(layer.condition, inner):
            yield inner, offset


def _holds(condition: Computed, scope: LayerScope) -> bool:
    face = scope.job.face
    for name in tested_names(str(condition.data)):
        if is_text_no(value := face.fields.get(name)):
            message = f"the text {quoted(value)} in {quoted(name)} of {face.owner} counts as true"
            remedy = f'add "fields: {{{name}: bool}}" to the component'
            fault = Diagnostic("warning", message, condition.span, remedy, cause=f"no in {name}")
            scope.job.usage.faults.append(fault)
    return _is_true(scope.expression(condition))


def _is_true(value: Any) -> bool:
    # A template with text in it, such as "{% if x %}yes{% endif %}", comes out as text.
    return bool(value.strip() if isinstance(value, str) else value)


def _with_names(names: Mapping[str, Any] | Computed, scope: LayerScope) -> LayerScope:
    if not isinstance(names, Computed):
        return scope.adding(names)
    if not isinstance(names.data, dict):
        return scope.adding(scope.get(names, {}))
    for name, data in names.data.items():
        value, steady = as_value(data), scope.steady
        scope = scope.adding({str(name): scope.filled(value, names.span)})
        if steady:
            scope.steady = steady.adding({str(name): steady.filled(value, names.span)})
    return scope


def _repeats(layer: Layer, scope: LayerScope) -> Iterator[tuple[LayerScope, Offset]]:
    if layer.repeat is None:
        yield scope, (0.0, 0.0)
        return
    entries = _entries(layer.repeat, scope)
    across, down = scope.get(layer.step, (0.0, 0.0))
    columns = int(scope.get(layer.columns, 0.0))
    name = layer.variable
    for index, entry in enumerate(entries):
        row, column = divmod(index, columns) if columns else (index, index)
        fields = {"index": index, f"{name}_index": index, f"{name}_count": len(entries)}
        yield scope.adding({**fields, name: entry}), (column * across, row * down)


def _entries(repeat: Computed, scope: LayerScope) -> Sequence[Any]:
    value = scope.expression(repeat)
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 16:
        value = int(value)
    if isinstance(value, int | float) and 0 <= value < 2**31 and value == int(value):
        return range(int(value))
    if isinstance(value, list | tuple | range):
        return value
    if isinstance(value, Mapping):
        return list(value)
    if value is None or value == "":
        return ()
    raise InputError(
        f"cannot repeat over {quoted(value)} (on {scope.job.face.owner})",
        scope.job.face.spans.get(str(repeat.data).strip("{ }")) or repeat.span,
        'give a count or a list; for text, write "word | list" or "words.split()", '
        'or declare the field as a list under "fields"',
        cause=f"repeat at {repeat.span}",
    )
