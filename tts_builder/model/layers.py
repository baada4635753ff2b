"""The layers of which a layout is made."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from tts_builder.diagnostics import span_of
from tts_builder.geometry.boxes import Points
from tts_builder.geometry.paths import Segments
from tts_builder.model import layer_values as values
from tts_builder.model.base import InvalidValueError, OneOfByKey, Spec
from tts_builder.model.layer_values import (
    BoxName,
    Computed,
    Frame,
    Gradient,
    Parsed,
    number,
    one_of,
)
from tts_builder.model.path_data import parse_path
from tts_builder.model.typography import (
    Align,
    Color,
    Distance,
    ShadowValue,
    Switch,
    TextStyle,
    VerticalAlign,
    Words,
)
from tts_builder.model.units import Rgba
from tts_builder.model.values import to_value
from tts_builder.templating import is_template

BLEND_MODES = ("multiply", "screen", "overlay", "darken", "lighten")


def _parse_expression(data: Any) -> Computed:
    """Read a value that is worked out even without {{ and }}."""
    if isinstance(data, dict):
        raise InvalidValueError("this must be an expression", 'put it in quotes: "cost > 2"')
    return Computed(data, lambda value: value, span_of(data))


class LocalFields(dict[str, Any]):
    """The fields that `with` adds."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def _parse_names(data: Any) -> Any:
    if not isinstance(data, dict):
        raise InvalidValueError("this must be names with values", 'write {x: "{{ index * 5 }}"}')
    return LocalFields(as_value(data))


def as_value(data: Any) -> Any:
    if isinstance(data, dict):
        return {str(key): as_value(entry) for key, entry in data.items()}
    if isinstance(data, list):
        return tuple(map(as_value, data))
    return to_value(data) if hasattr(data, "is_quoted") else data


def _parse_clip(data: Any) -> str | Points:
    if isinstance(data, list | tuple):
        return values.parse_points(data)
    return str(one_of("box", "ellipse", "hexagon").parse(data))


def _parse_arc(data: Any) -> float:
    sides = {"top": 0.0, "right": 90.0, "bottom": 180.0, "left": 270.0}
    if str(data).isalpha():
        return sides[one_of(*sides).parse(data)]
    return values.parse_angle(data) % 360


class _Expression(Parsed):
    def _validate(self, data: Any) -> Any:
        return self.parse(data)


class _FrameOrName(Parsed):
    def _validate(self, data: Any) -> Any:
        is_name = (
            isinstance(data, str)
            and data != "full"
            and data[:1].isalpha()
            and not is_template(data)
        )
        return BoxName(data) if is_name else super()._validate(data)


LayerExpression = Annotated[
    Computed | None, _Expression(_parse_expression, "number", "boolean", "array")
]
FrameValue = Annotated[Frame | Computed | None, _FrameOrName(values.parse_frame, "array", "object")]
PaintValue = Annotated[
    Rgba | Gradient | Computed | None, Parsed(values.parse_paint, "array", "object")
]
PointsValue = Annotated[Points | Computed, Parsed(values.parse_points, "array")]
Sides = Annotated[
    tuple[float, ...] | Computed | None, Parsed(values.parse_sides, "number", "array")
]
Clip = Annotated[str | Points | Computed | None, Parsed(_parse_clip, "array")]


class BaseLayer(Spec):
    """What every layer can say."""

    id: str | None = Field(None, description="Lets a layout that extends this one replace it.")
    condition: LayerExpression = Field(None, alias="if", description="Draw only if this is true.")
    repeat: LayerExpression = Field(None, description="A count or a list: draw once for each.")
    variable: str = Field("it", alias="as", description="The name of the repeated value.")
    step: Annotated[tuple[float, float] | Computed | None, Parsed(values.parse_point, "array")] = (
        Field(None, description="How far each repeat lies from the last: [x, y].")
    )
    columns: Annotated[float | Computed | None, Parsed(number(1, 10_000), "number")] = Field(
        None, description="Lays the repeats out in a grid, with cells of the size of step."
    )
    names: Annotated[LocalFields | Computed | None, Parsed(_parse_names, "object")] = Field(
        None, alias="with", description="More fields, for this layer and those inside it."
    )
    rotate: Annotated[float | Computed | None, Parsed(values.parse_angle, "number")] = Field(
        None, description="Degrees clockwise, about the centre of its box."
    )
    flip: Annotated[str | Computed | None, one_of("none", "horizontal", "vertical")] = Field(
        None, description="Mirrors it within its box."
    )
    opacity: Annotated[float | Computed | None, Parsed(values.parse_fraction, "number")] = Field(
        None, description="From 0 (unseen) to 1."
    )
    blend: Annotated[str | Computed | None, one_of("normal", *BLEND_MODES)] = Field(
        None, description="How it combines with what lies under it, such as multiply."
    )
    shadow: ShadowValue = Field(None, description="A colour, or {color, offset, blur}.")
    art: Switch = Field(None, description="Marks it as art, which low-ink printing leaves out.")
    grow: Switch = Field(None, description="In a row or column: takes the room that is left.")


class Boxed(BaseLayer):
    box: FrameValue = Field(
        None, description="[left, top, width, height]; by default all there is."
    )


class Clipped(Boxed):
    radius: Sides = Field(None, description="Rounds the corners: one length, or four.")
    clip: Clip = Field(None, description="Cuts it to box, ellipse, hexagon or a list of points.")
    mask: Words = Field(None, description="An image: the layer shows where that is opaque.")


class Painted(BaseLayer):
    fill: PaintValue = Field(None, description="A colour or a gradient.")
    stroke: PaintValue = Field(None, description="The colour or gradient of its line.")
    stroke_width: Distance = Field(None, description="The width of its line; by default 0.25mm.")
    dash: Annotated[tuple[float, ...] | Computed | None, Parsed(values.parse_dash, "array")] = (
        Field(None, description="[dash, gap]")
    )
    rounded: Switch = Field(None, description="Rounds the ends and the bends of its line.")


class ImageLayer(Clipped):
    image: Words = Field(description="A file or the name of an icon. Empty draws nothing.")
    fit: Annotated[str | Computed | None, one_of("cover", "contain", "stretch")] = Field(
        None, description="How it fills its box; by default contain."
    )
    focus: Annotated[tuple[float, float] | Computed | None, Parsed(values.parse_focus, "array")] = (
        Field(None, description="The point of the picture to keep in the middle: [0.5, 0.5].")
    )
    zoom: Annotated[float | Computed | None, Parsed(number(0.01, 100), "number")] = Field(
        None, description="Enlarges the picture within its box."
    )
    tint: Color = Field(None, description="Paints its shape in one colour.")
    hue: Annotated[float | Computed | None, Parsed(values.parse_angle, "number")] = Field(
        None, description="Turns its colours round the colour wheel, in degrees."
    )
    bleed: Annotated[
        float | str | Computed | None,
        Parsed(lambda data: "auto" if data == "auto" else values.parse_distance(data), "number"),
    ] = Field(None, description="How far the picture already reaches past each side of its box.")


class TextLayer(Boxed, TextStyle):
    text: Words = Field(description="The words, with markup.")
    wrap: Switch = Field(None, description="false keeps each paragraph on one line.")
    markup: Switch = Field(None, description="false draws every character as it stands.")
    keywords: Switch = Field(None, description="false leaves keywords unstyled.")
    arc: Annotated[float | Computed | None, Parsed(_parse_arc, "number")] = Field(
        None, description="Sets it along the circle in its box: at the top, bottom or an angle."
    )
    sweep: Annotated[float | Computed | None, Parsed(number(1, 360), "number")] = Field(
        None, description="How many degrees of that circle it may take."
    )
    preflight: Switch = Field(None, description="false keeps `check` from judging this text.")

    @property
    def own_styles(self) -> Mapping[str, TextStyle]:
        """Styles that only this layer's markup can name."""
        return {}

    @property
    def overflow_remedy(self) -> str:
        return 'shorten it, enlarge the box, or lower "min_size"'


class RectLayer(Painted):
    rect: FrameValue = Field(description="Its box.")
    radius: Sides = Field(None, description="Rounds the corners: one length, or four.")


class EllipseLayer(Painted):
    ellipse: FrameValue = Field(description="Its box.")


class PolygonLayer(Painted):
    polygon: PointsValue = Field(description="Its corners: [[x, y], ...].")


class LineLayer(Painted):
    line: PointsValue = Field(description="The points that it runs through: [[x, y], ...].")


class PathLayer(Painted):
    path: Annotated[Segments | Computed, Parsed(parse_path)] = Field(
        description="SVG path data, in millimetres."
    )


class GroupLayer(Clipped, Painted):
    """Layers that lie in its box. Exactly one of group, row, column and use is given."""

    group: "tuple[Layer, ...] | None" = Field(None, description="Layers, one over the other.")
    row: "tuple[Layer, ...] | None" = Field(None, description="Layers, side by side.")
    column: "tuple[Layer, ...] | None" = Field(None, description="Layers, one below the other.")
    use: str | None = Field(None, description="A layout to draw here, as a part.")
    size: Annotated[tuple[float, float] | Computed | None, Parsed(values.parse_point, "array")] = (
        Field(None, description="The size for which its layers are drawn; scaled to fit the box.")
    )
    padding: Sides = Field(None, description="Room inside its box: one length, two or four.")
    gap: Distance = Field(None, description="Room between the layers of a row or column.")
    align: Align = Field(None, description="Where the layers of a row or column lie across it.")
    valign: VerticalAlign = Field(None, description="Where they lie down it.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        given = [key for key in _GROUP_KEYS if isinstance(data, dict) and key in data]
        if len(given) > 1:
            message = f'a layer cannot be both "{given[0]}" and "{given[1]}"'
            raise InvalidValueError(message, "put one inside the other", given[1])
        return data

    @property
    def layers(self) -> "tuple[Layer, ...]":
        return self.group or self.row or self.column or ()


_GROUP_KEYS = ("group", "row", "column", "use")
ShapeLayer = RectLayer | EllipseLayer | PolygonLayer | LineLayer | PathLayer

AnyLayer = ImageLayer | TextLayer | ShapeLayer | GroupLayer
_BY_KEY: dict[str, type[AnyLayer]] = {
    "image": ImageLayer,
    "text": TextLayer,
    "rect": RectLayer,
    "ellipse": EllipseLayer,
    "polygon": PolygonLayer,
    "line": LineLayer,
    "path": PathLayer,
    **dict.fromkeys(_GROUP_KEYS, GroupLayer),
}
Layer = Annotated[AnyLayer, OneOfByKey("layer", _BY_KEY)]
