"""The layers that an SVG becomes. A game file cannot write these."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import IDENTITY, Matrix
from tts_builder.model.layers import GroupLayer, ImageLayer, Layer, TextLayer
from tts_builder.model.typography import Color, TextStyle

# Elements of these classes take an ArtLayer's colours.
FILLED_CLASS, STROKED_CLASS = "item-fill", "item-stroke"


class ArtLayer(ImageLayer):
    """Some of the SVG's shapes, as an `Artwork` of the whole page."""

    fill: Color = None
    stroke: Color = None


class SvgText(TextLayer):
    styles: dict[str, Any] = Field(default={})
    has_own_box: bool = True

    @property
    def own_styles(self) -> Mapping[str, TextStyle]:
        return self.styles

    @property
    def overflow_remedy(self) -> str:
        if self.has_own_box:
            return "shorten it, or in the SVG enlarge its box or make its type smaller"
        return 'shorten it, or draw it a box in the SVG: for {rules}, a rectangle named "rules box"'


class SvgGroup(GroupLayer):
    """An element of the SVG. Its layers are measured from the face's corner, and then moved."""

    group: tuple[Layer, ...] = ()
    bounds: Box | None = None  # What it turns about.
    matrix: Matrix = IDENTITY
