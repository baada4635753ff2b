"""What stands on the table and is no piece: zones and lettering."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tts_builder.diagnostics import quoted
from tts_builder.model.base import InvalidValueError, OnDemand, Spec
from tts_builder.model.places import Names
from tts_builder.model.units import PointValue, PositiveLength, SizeValue
from tts_builder.saves.imported_mod import ScriptFile, script_files


class Fixture(Spec):
    position: PointValue = Field((0.0, 0.0), alias="at", description="x and y of its centre.")
    angle: float = Field(0, ge=-360, le=360, description="Degrees clockwise.")
    per: Literal["seat"] | None = Field(None, description="Gives each seat its own.")
    script: str = Field("", description="A Lua file that it runs.")
    ui: str = Field("", description="An XML file with its UI.")

    @property
    def scripts(self) -> tuple[ScriptFile, ...]:
        return script_files((self.script, self.at("script")), (self.ui, self.at("ui")))


class ZoneSpec(Fixture):
    """A box that tells scripts what is in it, or hides that."""

    kind: Literal["scripting", "hidden"] = "scripting"
    size: SizeValue = Field(description="Width and depth on the table.")
    height: PositiveLength = Field(100.0, description="Above the table.")
    seen_by: str = Field("", description="The one seat that sees into a hidden zone.")
    tags: Names = Field((), description="It acts only on pieces with one of these tags.")

    @model_validator(mode="after")
    def _has_one_viewer(self) -> Self:
        if self.seen_by and self.kind != "hidden":
            raise InvalidValueError(
                'only a hidden zone has "seen_by"', 'add "kind: hidden"', "seen_by"
            )
        return self


class LetteringSpec(Fixture):
    """TTS's 3D text."""

    text: str = Field(description="A template of the game's words and, per seat, of `seat`.")
    font_size: int = Field(64, ge=1, le=1000, description="As in TTS's text tool.")
    color: str = "white"

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else data


def _without_slash(name: str) -> str:
    if not name or "/" in name:
        raise InvalidValueError(f"{quoted(name)} cannot be a name", "use a name without /")
    return name


PlainName = Annotated[str, AfterValidator(_without_slash)]
ZonesByName = dict[PlainName, Annotated[ZoneSpec, OnDemand(ZoneSpec)]]
LetteringsByName = dict[PlainName, Annotated[LetteringSpec, OnDemand(LetteringSpec)]]
