"""Items' values: drawn as typed, yet numbers still compare and add as numbers."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from tts_builder.diagnostics import InputError, quoted, span_of

FieldType = Literal["text", "int", "number", "bool", "list", "expression"]
Value: TypeAlias = str | int | float | tuple["Value", ...] | Mapping[str, "Value"]

TWIN = "__source"  # Ends the name under which a translated field keeps its source text.

_WHOLE = re.compile(r"[+-]?\d{1,15}", re.ASCII)
_FRACTION = re.compile(r"([+-]?(?:\d{1,15}(?:[.,]\d{1,20})?|\.\d{1,20})) ?(%?)", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")  # Or three decimals: it cannot be told.
_TRUTH = dict.fromkeys(("true", "yes", "y", "on", "x", "1", "✓", "✔"), True)
_TRUTH |= dict.fromkeys(("false", "no", "n", "off", "0", "-", ""), False)


class _AsTyped:
    typed: str

    def __str__(self) -> str:
        return self.typed

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.typed!r})"


class Whole(_AsTyped, int):
    """A whole number that prints as it was typed, such as 007 or +1."""


class Fraction(_AsTyped, float):
    """A number that prints as it was typed, such as 1.10, 1,5 or 25%."""


class Flag(_AsTyped, int):
    """True or false, printing as it was typed."""


def _keep(number: Whole | Fraction | Flag, typed: str) -> Value:
    number.typed = typed
    return number


def _number(text: str) -> Value | None:
    if _WHOLE.fullmatch(text):
        return _keep(Whole(text), text)
    if (match := _FRACTION.fullmatch(text)) and not _THOUSANDS.fullmatch(text):
        return _keep(Fraction(float(match[1].replace(",", ".")) / (100 if match[2] else 1)), text)
    return None


def to_value(data: Any, declared: FieldType | None = None) -> Value:
    """Return located data as a value. Without a declared type, `no` and `1:30` stay text."""
    if isinstance(data, dict):
        return {str(key): to_value(entry) for key, entry in data.items()}
    if isinstance(data, list | tuple):
        return tuple(to_value(entry) for entry in data)
    text = str(data)
    if declared in ("text", "expression") or (
        declared is None and getattr(data, "is_quoted", False)
    ):
        return text
    bare = text.strip()
    if declared == "list":
        return tuple(to_value(part.strip()) for part in re.split(r"[,;\n]", bare) if part.strip())
    if declared == "bool" or (declared is None and bare.lower() in ("true", "false")):
        if bare.lower() not in _TRUTH:
            raise _mistyped(data, "true or false", "write yes or no")
        return _keep(Flag(_TRUTH[bare.lower()]), bare)
    number = _number(bare)
    if declared == "int" and bare and not isinstance(number, Whole):
        raise _mistyped(data, "a whole number", "write digits only")
    if declared == "number" and bare and number is None:
        raise _mistyped(data, "a number", "write one such as 2 or 0.5")
    return text if number is None else number


def is_text_no(value: object) -> bool:
    """Tell a cell that its writer takes for false, though as text it is true."""
    return isinstance(value, str) and value.strip().lower() == "no"


def _mistyped(data: Any, wanted: str, remedy: str) -> InputError:
    return InputError(
        f"{quoted(data)} is not {wanted}",
        span_of(data),
        f'{remedy}, or change this field\'s type under "fields"',
        cause=f"not {wanted}",
    )


def to_json(value: Value, *, as_typed: bool = True) -> Any:
    """Return plain data. With `as_typed`, a number that JSON would respell stays text."""
    if isinstance(value, Mapping):
        return {key: to_json(entry, as_typed=as_typed) for key, entry in value.items()}
    if isinstance(value, tuple):
        return [to_json(entry, as_typed=as_typed) for entry in value]
    if isinstance(value, Flag):
        return bool(value)
    if isinstance(value, Whole | Fraction):
        number = int(value) if isinstance(value, Whole) else float(value)
        return value.typed if as_typed and str(number) != value.typed else number
    return value


def label_for(name: str) -> str:
    """Return a name from a game file as players read it: "first_game" is "First game"."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]
