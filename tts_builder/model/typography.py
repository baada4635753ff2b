"""Fonts, text styles, inline icons and keywords."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    model_validator,
)

from tts_builder.diagnostics import quoted
from tts_builder.geometry.shapes import SAFE_MM
from tts_builder.model import layer_values as values
from tts_builder.model.base import InvalidValueError, OnDemand, Spec
from tts_builder.model.colors import define_colors, known_colors, parse_color
from tts_builder.model.layer_values import Computed, Parsed, number, one_of
from tts_builder.model.units import Length, Rgba, parse_length


def _parse_font_size(data: Any) -> float:
    if not 0.001 <= (size := parse_length(data)) <= 1000:
        raise InvalidValueError(f"text cannot be of size {quoted(data)}", "write one such as 9pt")
    return size


Features = tuple[tuple[str, int], ...]


def _parse_features(data: Any) -> Features:
    features = []
    for name in data if isinstance(data, list | tuple) else str(data).replace(",", " ").split():
        if not (match := re.fullmatch(r"([-+]?)([A-Za-z0-9]{4})(?:=(\d{1,3}))?", str(name))):
            remedy = "write tags of four letters, such as [onum, ss01, -liga, salt=2]"
            raise InvalidValueError(f"{quoted(name)} is not an OpenType feature", remedy)
        features.append((match[2], int(match[3] or match[1] != "-")))
    return tuple(features)


Words = Annotated[str | Computed | None, Parsed(values.parse_text, "number", "boolean")]
Switch = Annotated[bool | Computed | None, Parsed(values.parse_flag, "boolean")]
Color = Annotated[Rgba | Computed | None, Parsed(parse_color)]
Distance = Annotated[float | Computed | None, Parsed(values.parse_distance, "number")]
FontSize = Annotated[float | Computed | None, Parsed(_parse_font_size, "number")]
Align = Annotated[str | Computed | None, one_of("left", "center", "right", "justify")]
VerticalAlign = Annotated[str | Computed | None, one_of("top", "middle", "bottom")]
ShadowValue = Annotated[values.Shadow | Computed | None, Parsed(values.parse_shadow, "object")]


class TextStyle(Spec):
    """How text looks. What is left out comes from the style around it."""

    style: Words = Field(None, description="A named style to start from.")
    font: Words = Field(None, description="sans, serif, display, mono, a name in fonts, or a file.")
    size: FontSize = Field(None, description="The size of the type, such as 9pt.")
    min_size: FontSize = Field(None, description="How far text may shrink to fit its box.")
    scale: Annotated[float | Computed | None, Parsed(number(0.1, 10), "number")] = Field(
        None, description="Multiplies the size."
    )
    color: Color = Field(None, description="The colour of the letters.")
    bold: Switch = Field(None, description="Bold type: weight 700.")
    weight: Annotated[float | Computed | None, Parsed(number(1, 1000), "number")] = Field(
        None, description="From 100 (thin) to 900 (black)."
    )
    stretch: Annotated[float | Computed | None, Parsed(number(0.25, 2), "number")] = Field(
        None, description="The width of a variable font, such as 75%."
    )
    italic: Switch = Field(None, description="Italic type.")
    underline: Switch = Field(None, description="A line under the text.")
    strike: Switch = Field(None, description="A line through the text.")
    case: Annotated[str | Computed | None, one_of("none", "upper", "lower", "small_caps")] = Field(
        None, description="Changes the letters' case."
    )
    features: Annotated[Features | Computed | None, Parsed(_parse_features, "array")] = Field(
        None, description="OpenType features, such as [onum, ss01, -liga, salt=2]."
    )
    emoji: Annotated[str | Computed | None, one_of("auto", "color")] = Field(
        None, description="color draws emoji in colour even where a font has them in one."
    )
    hyphenate: Switch = Field(None, description="Whether words are split at the ends of lines.")
    letter_spacing: Annotated[float | Computed | None, Parsed(parse_length, "number")] = Field(
        None, description="Room added after each letter."
    )
    line_height: Annotated[float | Computed | None, Parsed(number(0.5, 10), "number")] = Field(
        None, description="From one baseline to the next, as a multiple of the size."
    )
    paragraph_spacing: Distance = Field(None, description="Room added between paragraphs.")
    align: Align = Field(None, description="Where lines lie across the box.")
    valign: VerticalAlign = Field(None, description="Where the text lies down the box.")
    stroke: Color = Field(None, description="The colour of a line around the letters.")
    stroke_width: Distance = Field(None, description="The width of that line; by default 0.25mm.")
    shadow: ShadowValue = Field(None, description="A colour, or {color, offset, blur}.")


class Keyword(TextStyle):
    """A word that is styled wherever it occurs. A lone name is its style."""

    icon: str | None = Field(None, description="An icon to put before the word.")
    forms: tuple[str, ...] = Field((), description="Other spellings, such as the plural.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"style": data} if isinstance(data, str) else data


class FontFamily(Spec):
    """Font files that belong together. A lone name is the regular one."""

    regular: str = Field(description="A font file, or a built-in family.")
    bold: str | None = Field(None, description="The bold file. A variable font needs none.")
    italic: str | None = Field(None, description="The italic file.")
    bold_italic: str | None = Field(None, description="The bold italic file.")
    fallback: tuple[str, ...] = Field((), description="Fonts for the characters that it lacks.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"regular": data} if isinstance(data, str) else data


def _one_character(text: str) -> str:
    from unicode_segmentation_rs import graphemes

    if len(graphemes(text, True)) > 1:
        remedy = 'give one, such as "¢" or an emoji; a word that draws an icon is a keyword'
        raise InvalidValueError(f"{quoted(text)} is more than one character", remedy)
    return text


class IconManner(Spec):
    """What one icon and a set of them can both say."""

    scale: float = Field(1, gt=0, le=10, description="Its height as a multiple of the text's size.")
    tint: Annotated[
        Rgba | str | Computed | None,
        Parsed(lambda data: "text" if data == "text" else parse_color(data)),
    ] = Field(None, description='Paints it in one colour; "text" is that of the text around it.')
    label: Annotated[TextStyle, OnDemand(TextStyle)] | None = Field(
        None, description="The style of a number inside it, as in {coin:3}."
    )
    credit: str = Field("", description="A line for the notebook and the PDF, if it is used.")


class Icon(IconManner):
    """A picture that text can hold, as {name}. A lone name is its file."""

    file: str = Field(description="An image file, or a ready icon such as mdi/sword.")
    text: str | None = Field(None, description="What tooltips say for it. By default its name.")
    character: Annotated[str, AfterValidator(_one_character)] = Field(
        "", description="A character, such as an emoji, that stands for it."
    )

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"file": data} if isinstance(data, str) else data


class IconSet(IconManner):
    """Icons that are known by the names of their files. A lone name is its folder."""

    folder: str = Field(description="A folder of the game, or a ready set: mdi or tabler.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return {"folder": data} if isinstance(data, str) else data


class PreflightLimits(Spec):
    """The limits of which `check` warns. 0 turns one off."""

    min_size: Length = Field(parse_length("6pt"), description="The smallest type; 6pt.")
    safe_zone: Length = Field(SAFE_MM, description="How far text stays from the cut; 3mm.")
    contrast: float = Field(3, ge=0, le=21, description="The least contrast of text; 3.")


class Typography(Spec):
    """The keys of a game file that all its text shares."""

    # First, as all other keys may use them.
    colors: Annotated[
        dict[str, Rgba],
        BeforeValidator(define_colors),
        WithJsonSchema({"type": "object", "additionalProperties": {"type": "string"}}),
    ] = Field({}, description="Colours by name. Each may use those before it.")
    fonts: dict[str, FontFamily] = Field({}, description="Font families by name.")
    styles: dict[str, Annotated[TextStyle, OnDemand(TextStyle)]] = Field(
        {}, description='Text styles by name. All text starts from "default".'
    )
    icons: Mapping[str, Annotated[Icon, OnDemand(Icon)]] = Field(
        {}, description="Pictures that text can hold, as {name}."
    )
    icon_sets: Annotated[
        tuple[Annotated[IconSet, OnDemand(IconSet)], ...],
        BeforeValidator(lambda data: [data] if isinstance(data, str | dict) else data),
    ] = Field((), description="Folders and ready sets, all of whose icons text can hold.")
    keywords: dict[str, Annotated[Keyword, OnDemand(Keyword)]] = Field(
        {}, description="Words to style wherever they occur."
    )
    preflight: Annotated[PreflightLimits, OnDemand(PreflightLimits)] | None = Field(
        None, description="The limits for text, of which `check` warns."
    )

    @property
    def limits(self) -> PreflightLimits:
        return self.preflight or PreflightLimits.model_construct()

    @model_validator(mode="wrap")
    @classmethod
    def _with_its_colors(cls, data: Any, build: ValidatorFunctionWrapHandler) -> Any:
        with known_colors({}):
            return build(data)
