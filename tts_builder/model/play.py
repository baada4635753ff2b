"""What stands on the table during play without being a piece: counters, and where buttons are."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from tts_builder.model.base import InvalidValueError, Spec
from tts_builder.model.places import ByPlayers, ExpressionText, Position

LARGEST_COUNT = 999_999_999
Count = Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]


class Anchored(Spec):
    """What may stand at a point of the table, or before each seat."""

    position: ByPlayers[Position] | None = Field(
        None, alias="at", description="Where on the table it stands."
    )
    angle: ExpressionText = Field("0", description="Degrees clockwise.")
    per: Literal["seat"] | None = Field(None, description="Gives each seat its own.")
    relative_to: str | None = Field(None, description="The place from which `at` is measured.")

    @model_validator(mode="after")
    def _stands_somewhere(self) -> Self:
        for key in ("angle", "relative_to"):
            if key in self.model_fields_set and self.position is None:
                raise InvalidValueError(f'"{key}" needs "at"', 'add "at: [0, 0]"', key)
        return self


class CounterSpec(Anchored):
    """A whole number that the game remembers. With `at`, players see it and can change it."""

    start: ByPlayers[Count] = Field(0, description="Its value when the game is set up.")
    least: Count = Field(-LARGEST_COUNT, alias="min", description="It is never less.")
    most: Count = Field(LARGEST_COUNT, alias="max", description="It is never more.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"start": data} if data != "" else {}

    @model_validator(mode="after")
    def _starts_within_bounds(self) -> Self:
        for start in self.start.values() if isinstance(self.start, dict) else [self.start]:
            if not self.least <= start <= self.most:
                message = f"this counter starts at {start}, which is outside its bounds"
                raise InvalidValueError(message, 'make "start" lie from "min" to "max"', "start")
        return self
