"""The values of layers: parsed when the game is loaded or, if they hold a template, per item."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import core_schema

from tts_builder.diagnostics import Span, listed, quoted, span_of, suggest
from tts_builder.model.base import InvalidValueError
from tts_builder.model.colors import parse_color
from tts_builder.model.units import Rgba, parse_length
from tts_builder.model.values import to_value
from tts_builder.templating import is_template

MAX_POINTS = 10_000
MAX_STOPS = 64
_EDGE_KEYS = ("left", "top", "right", "bottom", "width", "height")


@dataclass(frozen=True, slots=True)
class Computed:
    """A value that holds a template somewhere. `parse` reads it once that is filled in."""

    data: Any
    parse: Callable[[Any], Any] = field(compare=False, repr=False)
    span: Span | None = field(compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(repr(self.data))

    def templates(self) -> Iterator[str]:
        return filter(is_template, leaves(self.data))


def leaves(data: Any) -> Iterator[Any]:
    if isinstance(data, dict | list | tuple):
        for entry in data.values() if isinstance(data, dict) else data:
            yield from leaves(entry)
    else:
        yield data


class Parsed:
    """Annotates a field that `parse` reads, and that may hold templates instead."""

    def __init__(self, parse: Callable[[Any], Any], *types: str, choices: tuple[str, ...] = ()):
        self.parse, self.types, self.choices = parse, types, choices

    def _validate(self, data: Any) -> Any:
        if any(map(is_template, leaves(data))):
            return Computed(data, self.parse, span_of(data))
        return self.parse(data)

    def __get_pydantic_core_schema__(self, *_: Any) -> core_schema.CoreSchema:
        as_text = core_schema.plain_serializer_function_ser_schema(repr)
        return core_schema.no_info_plain_validator_function(self._validate, serialization=as_text)

    def __get_pydantic_json_schema__(self, *_: Any) -> dict[str, Any]:
        if self.choices:
            return {"anyOf": [{"enum": list(self.choices)}, {"type": "string", "pattern": "\\{"}]}
        return {"type": ["string", *self.types]}


class Share(NamedTuple):
    """A length given as a percentage of the parent's."""

    fraction: float


Extent = float | Share | None  # None is "auto": the content or the parent decides.


class Frame(NamedTuple):
    """A box as written. With `is_centred`, x and y are its centre."""

    x: Extent = 0.0
    y: Extent = 0.0
    width: Extent = None
    height: Extent = None
    is_centred: bool = False
    inset: float = 0.0
    right: Extent = None  # From the parent's edges. Then x or y is None, unless both sides are set.
    bottom: Extent = None


class Gradient(NamedTuple):
    stops: tuple[tuple[float, Rgba], ...]
    is_radial: bool
    angle: float  # Clockwise from "left to right".
    center: tuple[float, float]  # As fractions of the box, like the radius.
    radius: float


class Shadow(NamedTuple):
    color: Rgba
    offset: tuple[float, float]
    blur: float


class TextStroke(NamedTuple):
    color: Rgba
    width: float


def parse_text(data: Any) -> str:
    if isinstance(data, dict | list):
        raise InvalidValueError("this must be text", "put text that starts with { or [ in quotes")
    return str(data)


def parse_flag(data: Any) -> bool:
    word = str(data).strip().lower()
    if isinstance(data, int | float):
        return bool(data)
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0", ""):
        raise InvalidValueError(f"{quoted(data)} is not true or false", "write true or false")
    return word in ("true", "yes", "on", "1")


def number(least: float, most: float) -> Callable[[Any], float]:
    def parse(data: Any) -> float:
        value = data if isinstance(data, int | float) else to_value(str(data))
        if not isinstance(value, int | float) or not math.isfinite(value):
            raise InvalidValueError(f"{quoted(data)} is not a number", "write one such as 0.5")
        if not least <= value <= most:
            remedy = f"write a number from {least:g} to {most:g}"
            raise InvalidValueError(f"{quoted(data)} is out of range", remedy)
        return float(value)

    return parse


parse_angle = number(-1e6, 1e6)
parse_fraction = number(0, 1)


def one_of(*choices: str) -> Parsed:
    def parse(data: Any) -> str:
        word = str(data).strip().replace("centre", "center")
        word = "middle" if word == "center" and "middle" in choices else word
        if word not in choices:
            raise InvalidValueError(f"this cannot be {quoted(data)}", suggest(word, choices))
        return word

    return Parsed(parse, choices=choices)


def parse_distance(data: Any) -> float:
    if (length := parse_length(data)) < 0:
        raise InvalidValueError(f"{quoted(data)} is less than 0", "write a length such as 2mm")
    return length


def several(data: Any, counts: tuple[int, ...], example: str) -> list[Any]:
    if not isinstance(data, list | tuple) or len(data) not in counts:
        wanted = " or ".join(map(str, counts))
        raise InvalidValueError(f"this must be a list of {wanted} values", f"write {example}")
    return list(data)


def keyed(data: Any, *keys: str) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        example = ", ".join(f"{key}: ..." for key in keys)
        raise InvalidValueError("this must be keys with values", f"write {{{example}}}")
    given = {key.replace("centre", "center"): value for key, value in data.items()}
    for key in given:
        if key not in keys:
            raise InvalidValueError(f"unknown key {quoted(key)}", suggest(key, keys), key)
    return given


def parse_point(data: Any) -> tuple[float, float]:
    x, y = several(data, (2,), "[x, y]")
    return parse_length(x), parse_length(y)


def parse_points(data: Any) -> tuple[tuple[float, float], ...]:
    if not isinstance(data, list | tuple) or not 2 <= len(data) <= MAX_POINTS:
        raise InvalidValueError(
            f"this must be a list of 2 to {MAX_POINTS:,} points", "write [[0, 0], [10, 0], [5, 8]]"
        )
    return tuple(map(parse_point, data))


def parse_focus(data: Any) -> tuple[float, float]:
    parts = data.replace(",", " ").split() if isinstance(data, str) else data
    x, y = several(parts, (2,), "[0.5, 0.25] or 50% 25%, from the left and from the top")
    return parse_fraction(x), parse_fraction(y)


def parse_sides(data: Any) -> tuple[float, ...]:
    """Return four lengths, clockwise, from one, two or four."""
    given = several(data, (2, 4), "[1, 2]") if isinstance(data, list | tuple) else [data]
    return tuple(map(parse_distance, given)) * (4 // len(given))


def parse_dash(data: Any) -> tuple[float, ...]:
    dash = tuple(map(parse_distance, several(data, (2, 4), "[dash, gap], such as [2, 1]")))
    if sum(dash) < 0.1:
        raise InvalidValueError("these dashes are too fine", "make dash and gap 0.1mm or more")
    return dash


def _extent(data: Any, parse: Callable[[Any], float] = parse_length) -> Extent:
    if str(data) == "auto":
        return None
    return Share(number(-100, 100)(data)) if str(data).endswith("%") else parse(data)


class BoxName(NamedTuple):
    """The box of an SVG's element. It is a `Frame` by the time that a layout is drawn."""

    name: str


def parse_frame(data: Any) -> Frame:
    whole = Share(1.0)
    if data == "full":
        return Frame(0.0, 0.0, whole, whole)
    if isinstance(data, Mapping):
        data = keyed(data, "center", "size", "inset", *_EDGE_KEYS)
        if data.keys() & _EDGE_KEYS:
            return _from_edges(data)
        width, height = _both_sides(data.get("size", "100%"))
        x, y = map(_extent, several(data.get("center", ["50%", "50%"]), (2,), "[x, y]"))
        size = _extent(width, parse_distance), _extent(height, parse_distance)
        return Frame(x, y, *size, True, parse_length(data.get("inset", 0)))
    *corner, width, height = several(data, (4, 2), "[left, top, width, height]")
    x, y = map(_extent, corner or (0, 0))
    return Frame(x, y, _extent(width, parse_distance), _extent(height, parse_distance))


def _both_sides(size: Any) -> list[Any]:
    return several(size, (2,), "[width, height]") if isinstance(size, list | tuple) else [size] * 2


def _from_edges(data: Mapping[str, Any]) -> Frame:
    if key := next((key for key in ("center", "inset") if key in data), None):
        edges = listed(map(quoted, sorted(data.keys() & _EDGE_KEYS)))
        message = f"{quoted(key)} cannot go with {edges}"
        raise InvalidValueError(message, "write {right: 4, bottom: 4, size: [10, 6]}", key)
    if (size := data.get("size")) is not None:
        width, height = _both_sides(size)
        data = {"width": width, "height": height, **data}
    x, width, right = _between(data, "left", "width", "right")
    y, height, bottom = _between(data, "top", "height", "bottom")
    return Frame(x, y, width, height, right=right, bottom=bottom)


def _between(
    data: Mapping[str, Any], near: str, side: str, far: str
) -> tuple[Extent, Extent, Extent]:
    if data.keys() >= {near, side, far}:
        message = f"this box has {quoted(near)}, {quoted(far)} and a {side}"
        raise InvalidValueError(message, "give two of them: they set the third", far)
    start, end = (_extent(data.get(key, "auto")) for key in (near, far))
    if data.keys().isdisjoint((near, side, far)):
        return 0.0, Share(1.0), None
    length = _extent(data.get(side, "auto"), parse_distance)
    return 0.0 if start is None and end is None else start, length, end


def parse_paint(data: Any) -> Rgba | Gradient:
    if isinstance(data, list | tuple):
        data = {"linear": data}
    if not isinstance(data, Mapping):
        return parse_color(data)
    data = keyed(data, "linear", "radial", "angle", "center", "radius")
    given = data.get("linear") or data.get("radial")
    if not isinstance(given, list | tuple) or not 2 <= len(given) <= MAX_STOPS:
        raise InvalidValueError(
            f"a gradient needs 2 to {MAX_STOPS} colours", "write {linear: [navy, gold], angle: 90}"
        )
    stops: list[tuple[float, Rgba]] = []
    for position, stop in enumerate(given):
        text = str(stop).strip()
        end = text.rfind(")") + 1 if "(" in text else text.find(" ")
        color, place = (text[:end], text[end:]) if end > 0 else (text, "")
        offset = parse_fraction(place.strip()) if place else position / (len(given) - 1)
        stops.append((max(offset, stops[-1][0] if stops else 0), parse_color(color)))
    return Gradient(
        tuple(stops),
        "radial" in data,
        parse_angle(data.get("angle", 90)),
        parse_focus(data.get("center", (0.5, 0.5))),
        number(0.001, 100)(data.get("radius", 0.5)),
    )


def parse_shadow(data: Any) -> Shadow:
    data = keyed({"color": data} if isinstance(data, str) else data, "color", "offset", "blur")
    if (blur := parse_distance(data.get("blur", 0.4))) > 50:
        raise InvalidValueError("this blur is too wide", "write 50mm or less", "blur")
    offset = parse_point(data.get("offset", (0.25, 0.25)))
    return Shadow(parse_color(data.get("color", "#000a")), offset, blur)
