"""How a field's value reads, and the fault of one that is missing."""

from collections.abc import Mapping
from typing import Any

from tts_builder.diagnostics import InputError, Span, quoted, suggest


def as_text(value: Any) -> str:
    """Return a value as a card shows it: 2 rather than 2.0, and a list with commas."""
    if type(value) is float:
        return f"{value:.10g}"
    if isinstance(value, tuple | list):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value)


def unknown_name(name: str, known: Mapping[str, Any], span: Span | None) -> InputError:
    if span and (offset := span.source_line.find(name, max(span.column - 1, 0))) >= 0:
        span = span._replace(column=offset + 1, length=len(name))
    return InputError(f"there is no field {quoted(name)}", span, suggest(name, known))
