"""Places: where on the table, before a seat or on a piece things can lie."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainValidator,
    Tag,
    WithJsonSchema,
    model_validator,
)

from tts_builder.diagnostics import LocatedDict, quoted, span_of
from tts_builder.model.base import InvalidValueError, Spec
from tts_builder.model.units import Length, PositiveLength, SizeValue, parse_length
from tts_builder.templating import is_template

T = TypeVar("T")
PlaceKind = Literal["stack", "spread", "bag", "endless", "hand", "off_table"]
PATTERNS = ("row", "grid", "hexes", "ring")

_PLAYER_COUNTS = re.compile(r"(\d{1,2})(?: ?- ?(\d{1,2})|(\+))?", re.ASCII)
_SPOT_KEYS = ("at", "angle", "if", "fields")


def player_counts(key: str) -> range:
    """Return the counts that a key such as 3, 2-4 or 5+ stands for."""
    match = _PLAYER_COUNTS.fullmatch(key)
    if not match:
        raise InvalidValueError(
            f"{quoted(key)} is not a number of players",
            "write a table such as {2: 5, 3-4: 7, 5+: 9}",
        )
    return range(int(match[1]), 100 if match[3] else int(match[2] or match[1]) + 1)


def _check_counts(table: Mapping[str, T]) -> Mapping[str, T]:
    seen: set[int] = set()
    for key in table:
        if twice := seen.intersection(player_counts(key)):
            raise InvalidValueError(f"this gives two values for {min(twice)} players", "remove one")
        seen.update(player_counts(key))
    return table


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) else value


def as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _measure(value: Any) -> float | str:
    return str(value) if is_template(value) else parse_length(value)


_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})

# One value, or a table of values by the number of players.
ByPlayers: TypeAlias = Annotated[
    Annotated[T, Tag("<one>")]
    | Annotated[dict[str, T], AfterValidator(_check_counts), Tag("<table>")],
    Discriminator(lambda data: "<table>" if isinstance(data, dict) else "<one>"),
]
ExpressionText = Annotated[str, BeforeValidator(_as_text), _SCALAR]
Names = Annotated[
    tuple[ExpressionText, ...],
    BeforeValidator(as_list),
    WithJsonSchema({"type": ["string", "array"], "items": {"type": "string"}}),
]
Measure = Annotated[float | str, PlainValidator(_measure), _SCALAR]  # A length or a template.
Position = tuple[Measure, Measure]
Pitch = Annotated[
    tuple[Length, ...],
    Field(min_length=1, max_length=2),
    BeforeValidator(as_list),
    WithJsonSchema({"type": ["string", "number", "array"]}),
]


class Spot(Spec):
    """One position in a place. Any other key is a field, which `match` can pair with a piece's."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": True})

    position: Position = Field((0.0, 0.0), alias="at", description="x and y within the place.")
    angle: ExpressionText = Field("0", description="Degrees clockwise.")
    condition: ExpressionText | None = Field(None, alias="if", description="When the spot exists.")
    fields: dict[str, Any] = Field({}, description="Fields; they may also stand beside `at`.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, list | tuple):
            return {"at": data}
        if not isinstance(data, dict) or not isinstance(data.get("fields", {}), dict):
            return data
        fields = {key: value for key, value in data.items() if key not in _SPOT_KEYS}
        own = {key: value for key, value in data.items() if key in _SPOT_KEYS}
        return {**own, "fields": LocatedDict({**data.get("fields", {}), **fields}, span_of(data))}


Spots = Annotated[
    Annotated[tuple[Spot, ...], Tag("<list>")] | Annotated[str, Tag("<expression>")],
    Discriminator(lambda data: "<expression>" if isinstance(data, str) else "<list>"),
]


class Place(Spec):
    """A named point or pattern of spots."""

    position: ByPlayers[Position] = Field(
        (0.0, 0.0), alias="at", description="x and y of the place's centre."
    )
    angle: ExpressionText = Field("0", description="Turns the whole place, in degrees clockwise.")
    per: Literal["seat"] | None = Field(None, description="Gives each seat its own.")
    relative_to: str | None = Field(None, description="The place from which `at` is measured.")
    row: ByPlayers[ExpressionText] | None = Field(None, description="How many points lie in a row.")
    grid: ByPlayers[tuple[ExpressionText, ExpressionText]] | None = Field(
        None, description="Columns and rows."
    )
    hexes: ByPlayers[tuple[ExpressionText, ...]] | None = Field(
        None, description="How many hexagons each row has, from the top."
    )
    ring: ByPlayers[ExpressionText] | None = Field(
        None, description="How many points form a circle."
    )
    step: ByPlayers[Pitch] | None = Field(
        None,
        description="From one point of a row, grid or hexes to the next: a length, or x and y.",
    )
    spiral: bool = Field(False, description="Numbers the points from the rim inwards, clockwise.")
    radius: ByPlayers[Length] | None = Field(None, description="Of a ring.")
    start: float = Field(0, description="Bearing of a ring's first point, clockwise from north.")
    upright: bool = Field(False, description="Keeps a ring's points from turning outwards.")
    spots: ByPlayers[Spots] | None = Field(
        None, description="A list of spots, repeated at each point of a pattern."
    )
    fields: dict[str, Annotated[tuple[Any, ...], Field(min_length=1), BeforeValidator(as_list)]] = (
        Field({}, description="For each field, the values that the spots get in turn.")
    )
    kind: PlaceKind = Field("stack", description="How the pieces on one spot lie.")
    area: SizeValue = Field((100.0, 60.0), description="The room that each spot of a spread has.")
    gap: PositiveLength = Field(2.0, description="Between the pieces of a spread.")
    face: Literal["up", "down"] = Field("up", description="For steps that do not say.")
    seen_by: Names | None = Field(
        None, description="Who alone sees the faces here: owner, team, seats or teams."
    )
    snap: bool | None = Field(None, description="Whether spots are snap points. Stacks' are.")
    snap_tags: Names = Field((), description="Only pieces with one of these tags snap.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        if isinstance(data, list | tuple):
            return {"at": data}
        return {"kind": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _check_pattern(self) -> Self:
        given = [name for name in PATTERNS if getattr(self, name) is not None]
        if len(given) > 1:
            message = f'a place cannot have both "{given[0]}" and "{given[1]}"'
            raise InvalidValueError(message, "remove one", given[1])
        if given == ["ring"] and self.radius is None:
            raise InvalidValueError("this ring has no radius", 'add "radius: 100"', "ring")
        if given and given != ["ring"] and self.step is None:
            remedy = 'add "step: 70", the distance from one spot\'s centre to the next'
            raise InvalidValueError(f'"{given[0]}" needs a step', remedy, given[0])
        for key, patterns in _NEEDS_PATTERN.items():
            if key in self.model_fields_set and not set(given) & set(patterns):
                remedy = f'add "{patterns[0]}: ...", or remove it'
                raise InvalidValueError(f'"{key}" does nothing in this place', remedy, key)
        for key in ("area", "gap"):
            if key in self.model_fields_set and self.kind != "spread":
                raise InvalidValueError(f'only a spread has "{key}"', 'add "kind: spread"', key)
        return self


_NEEDS_PATTERN = {
    "step": ("row", "grid", "hexes"),
    "spiral": ("hexes", "grid"),
    "radius": ("ring",),
    "start": ("ring",),
    "upright": ("ring",),
}
