"""Text styles laid over one another: the default, the layer's, then those of the markup."""

from typing import Any, NamedTuple

from tts_builder.diagnostics import InputError, Span, quoted, suggest
from tts_builder.layout.markup import BUILT_IN_STYLES
from tts_builder.layout.scope import LayerScope
from tts_builder.model.colors import WHITE, contrast, luminance, parse_color
from tts_builder.model.layer_values import Computed, Shadow, TextStroke
from tts_builder.model.layers import TextLayer
from tts_builder.model.typography import Features, FontFamily, Icon, TextStyle, Typography
from tts_builder.model.units import Rgba, parse_length

KEYWORD_MARK = " "  # Starts a keyword's entry among a piece's styles; no name in markup holds it.
DEFAULT_SHRINK = 0.75
_DEEPEST_STYLE = 20
_SCRIPT_SCALE = 0.68
LABELLED_ICON_SCALE = 1.25  # An icon with a number in it is as high as a line.
_LABEL_SCALE = 0.66
_LABEL_INK = (26, 22, 20, 255)
_PALE = 0.3
_PLAIN_STROKE = TextStroke((0, 0, 0, 255), 0.25)


class Style(NamedTuple):
    font: str | FontFamily = "sans"
    size: float = parse_length("9pt")
    min_size: float | None = None
    color: Rgba = (0, 0, 0, 255)
    weight: float = 400
    stretch: float = 1
    italic: bool = False
    underline: bool = False
    strike: bool = False
    case: str = "none"
    features: Features = ()
    emoji: str = "auto"
    hyphenate: bool | None = None  # None splits only a word that cannot fit otherwise.
    letter_spacing: float = 0
    line_height: float = 1.25
    paragraph_spacing: float = 0
    align: str | None = None
    valign: str = "top"
    outline: TextStroke | None = None
    shadow: Shadow | None = None
    rise: float = 0
    font_span: Span | None = None

    @property
    def least_scale(self) -> float:
        return DEFAULT_SHRINK if self.min_size is None else min(self.min_size / self.size, 1)


class StyleBook:
    def __init__(self, typography: Typography) -> None:
        self._styles, self._keywords = typography.styles, typography.keywords
        self._colors = typography.colors
        self._settings: dict[int, tuple[TextStyle, list[tuple[str, Any]]]] = {}
        self._is_fixed = all(map(self._has_no_template, self._styles.values()))
        self._of_layers: dict[tuple[int, str | None], Style] = {}

    def of_layer(self, layer: TextStyle, scope: LayerScope, align: str | None) -> Style:
        if known := self._of_layers.get((id(layer), align)):
            return known
        style = Style()
        if default := self._styles.get("default"):
            style = self._with(style, default, scope)
        style = self._with(style._replace(align=align) if align else style, layer, scope)
        if self._is_fixed and self._has_no_template(layer):
            self._of_layers[id(layer), align] = style
        return style

    def _has_no_template(self, node: TextStyle) -> bool:
        return not any(isinstance(written, Computed) for _, written in self._given(node))

    def _given(self, node: TextStyle) -> list[tuple[str, Any]]:
        if id(node) not in self._settings:  # The node is held, so that its id is not used again.
            given = [(key, getattr(node, key)) for key in TextStyle.model_fields]
            self._settings[id(node)] = node, [pair for pair in given if pair[1] is not None]
        return self._settings[id(node)][1]

    def within(
        self, style: Style, names: tuple[str, ...], layer: TextLayer, scope: LayerScope
    ) -> Style:
        """Return `style` with the styles of some markup laid over it."""
        for name in names:
            if name.startswith(KEYWORD_MARK):
                style = self._with(style, self._keywords[name[1:]], scope)
            elif name in layer.own_styles:
                style = self._with(style, layer.own_styles[name], scope)
            else:
                style = self._named(style, name, scope, None, 0)
        return style

    def of_label(self, style: Style, icon: Icon, tint: Rgba | None, scope: LayerScope) -> Style:
        """Return the style of a number inside an icon. It is outlined, to read on any picture."""
        size = style.size * icon.scale * LABELLED_ICON_SCALE * _LABEL_SCALE
        ground = tint or _LABEL_INK
        is_pale = luminance(ground) > _PALE
        outline = TextStroke(
            ground if is_pale or contrast(luminance(ground), 1) > 4.5 else _LABEL_INK, size * 0.09
        )
        color = _LABEL_INK if is_pale else WHITE
        own = Style(
            style.font, size, None, color, 700, align="center", valign="middle", outline=outline
        )
        own = own._replace(font_span=style.font_span)
        if icon.label and icon.label.color and not icon.label.stroke:
            own = own._replace(outline=None)
        return self._with(own, icon.label, scope) if icon.label else own

    def _named(
        self, style: Style, name: str, scope: LayerScope, span: Span | None, depth: int
    ) -> Style:
        if depth > _DEEPEST_STYLE:
            raise InputError(
                f"the style {quoted(name)} starts from itself", span, "break the circle"
            )
        if name in self._styles:
            return self._with(style, self._styles[name], scope, depth + 1)
        if name in BUILT_IN_STYLES:
            return _built_in(style, name)
        if (name.startswith("#") or name in self._colors) and span is None:
            return style._replace(color=parse_color(name))
        remedy = suggest(name, self._styles) or 'add it under "styles"'
        raise InputError(f"there is no style named {quoted(name)}", span, remedy)

    def _with(self, style: Style, node: TextStyle, scope: LayerScope, depth: int = 0) -> Style:
        changes: dict[str, Any] = {}
        for key, written in self._given(node):
            if (value := scope.get(written)) is not None:
                changes[key] = value
        if name := changes.pop("style", None):
            style = self._named(style, name, scope, node.at("style"), depth)
        if "bold" in changes:
            changes.setdefault("weight", 700 if changes.pop("bold") else 400)
        if "scale" in changes:
            changes["size"] = min(
                max(changes.get("size", style.size) * changes.pop("scale"), 0.01), 1000
            )
        if "stroke" in changes or "stroke_width" in changes:
            color, width = style.outline or _PLAIN_STROKE
            changes["outline"] = TextStroke(
                changes.pop("stroke", color), changes.pop("stroke_width", width)
            )
        if "features" in changes:
            changes["features"] = tuple((dict(style.features) | dict(changes["features"])).items())
        if "font" in changes:
            changes["font_span"] = node.at("font")
        return style._replace(**changes)


def _built_in(style: Style, name: str) -> Style:
    if name == "b":
        return style._replace(weight=max(style.weight, 700))
    if name == "i":
        return style._replace(italic=not style.italic)  # Emphasis within italics is upright.
    if name == "emoji":
        return style._replace(emoji="color")
    if name in ("u", "s"):
        return style._replace(underline=True) if name == "u" else style._replace(strike=True)
    rise = style.size * (0.33 if name == "sup" else -0.14)
    return style._replace(size=style.size * _SCRIPT_SCALE, rise=style.rise + rise)
