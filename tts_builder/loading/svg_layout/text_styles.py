"""What an SVG says of the look of a text, as the keys of a text layer."""

import math
import re
from typing import Any

from tts_builder.diagnostics import quoted
from tts_builder.fonts.built_in import FontStyle
from tts_builder.fonts.matching import FontMatch, FontMatcher
from tts_builder.loading.svg_layout.measures import length, numbers
from tts_builder.loading.svg_layout.tree import TEXTS, SvgNode, SvgTree
from tts_builder.model.base import InvalidValueError
from tts_builder.model.colors import BLACK, hex_color, known_colors, parse_color
from tts_builder.model.units import Rgba

_STRETCHES = {
    "ultra-condensed": 0.5, "extra-condensed": 0.625, "condensed": 0.75, "semi-condensed": 0.875,
    "semi-expanded": 1.125, "expanded": 1.25, "extra-expanded": 1.5, "ultra-expanded": 2,
}  # fmt: skip
_VARIANTS = {
    "oldstyle-nums": "onum", "lining-nums": "lnum", "tabular-nums": "tnum", "ordinal": "ordn",
    "proportional-nums": "pnum", "diagonal-fractions": "frac", "slashed-zero": "zero",
    "discretionary-ligatures": "dlig", "no-common-ligatures": "-liga",
}  # fmt: skip
_FEATURE = re.compile(r"[\"']([A-Za-z0-9]{4})[\"']\s*(?:(off)|(\d{1,3}))?")
_SHADOW_STEPS = frozenset(
    ("feBlend", "feColorMatrix", "feComposite", "feDropShadow", "feFlood", "feGaussianBlur",
     "feMerge", "feOffset")
)  # fmt: skip


class StyleReader:
    def __init__(self, tree: SvgTree, fonts: FontMatcher) -> None:
        self._tree, self.fonts = tree, fonts

    def font(self, node: SvgNode) -> FontMatch:
        style = node.style
        weight, stretch = style.get("font-weight", ""), style.get("font-stretch", "")
        cut = FontStyle(
            {"bold": 700, "bolder": 700, "lighter": 300}.get(weight)
            or min(max(length(weight, default=400), 1), 1000),
            style.get("font-style", "").startswith(("italic", "oblique")),
            _STRETCHES.get(stretch) or min(max(length(stretch, default=1), 0.25), 2),
        )
        match = self.fonts.match(style.get("font-family", ""), cut)
        if match.lacking:
            self._tree.warn(
                node,
                f"names the font {quoted(match.lacking)}, which the game lacks, "
                f"so {match.font} stands in",
                'put its TTF, OTF or WOFF files in a folder "fonts" beside the SVG: '
                "the fonts of this machine are never used",
                match.lacking,
            )
        return match

    def keys(self, node: SvgNode, mm: float) -> dict[str, Any]:
        """Return the style of the letters of `node`, one of whose units is `mm` long."""
        style, size, (font, cut, _) = node.style, float(node.style["font-size"]), self.font(node)
        variants = " ".join(value for key, value in style.items() if key.startswith("font-variant"))
        lines = style.get("text-decoration", "") + style.get("text-decoration-line", "")
        case = {"uppercase": "upper", "lowercase": "lower"}.get(
            style.get("text-transform", ""), "none"
        )
        stroke = self._color(node, "stroke")
        outline = abs(length(style.get("stroke-width"), default=1)) * mm / 2 if stroke[3] else 0
        if length(style.get("word-spacing")):
            self._tree.warn(node, "has a text with word spacing, which is left out", "set it to 0")
        settings = _FEATURE.findall(style.get("font-feature-settings", ""))
        features = [tag for name, tag in _VARIANTS.items() if name in variants.split()]
        features += [f"{tag}={0 if off else value or 1}" for tag, off, value in settings]
        return {
            **({"font": font} if "font-family" in style else {}),
            "size": round(min(max(size * mm, 0.01), 1000), 4),
            "weight": cut.weight,
            "italic": cut.is_italic,
            "stretch": cut.stretch,
            "color": hex_color(self._color(node, "fill")),
            "stroke": hex_color(stroke),
            "stroke_width": round(outline, 4),
            "underline": "underline" in lines,
            "strike": "line-through" in lines,
            "case": "small_caps" if "small-caps" in variants else case,
            "letter_spacing": round(length(style.get("letter-spacing"), size, size) * mm, 4),
            "features": features,
        }

    def _color(self, node: SvgNode, key: str) -> Rgba:
        if not node.paints(key):
            return 0, 0, 0, 0
        written, opacity = node.style.get(key, "black"), _fraction(node.style.get(f"{key}-opacity"))
        for span in node.lineage():
            if span.tag in TEXTS:
                break
            opacity *= _fraction(span.own.get("opacity"))
        if "url(" in written:
            colors = [stop.own.get("stop-color", "black") for stop in self._stops(written)]
            if len(set(colors)) != 1:  # Inkscape's swatches are gradients of one colour.
                problem = "has a text with a gradient or a pattern, which is drawn in one colour"
                self._tree.warn(node, problem, "give it a plain colour, or convert it to paths")
            written = colors[0] if colors else "black"
        return self._parsed(
            node,
            node.style.get("color", "black") if written == "currentColor" else written,
            opacity,
        )

    def _stops(self, reference: str) -> list[SvgNode]:
        gradient = self._tree.target(reference)
        for _ in range(10):
            if gradient and not gradient.children:
                gradient = self._tree.target(gradient.own.get("href"))
        return [stop for stop in gradient.children if stop.tag == "stop"] if gradient else []

    def _parsed(self, node: SvgNode, written: str, opacity: float) -> Rgba:
        try:
            with known_colors({}):  # An SVG's red is CSS's.
                color = parse_color(written.partition(" icc-color")[0])
        except InvalidValueError:
            color = BLACK
            problem = f"has a text in the colour {quoted(written)}, which is drawn black"
            self._tree.warn(node, problem, "write it as #rrggbb")
        return *color[:3], round(color[3] * opacity)

    def shadow(self, node: SvgNode, mm: float) -> dict[str, Any] | None:
        """Return the drop shadow that an element's filter makes. Any other filter is warned of."""
        if not (effect := self._tree.target(node.own.get("filter"))):
            return None
        steps = {step.tag: step.own for step in effect.children}
        moving = steps.get("feDropShadow") or steps.get("feOffset")
        is_inner = any("innerShadow" in step.own.get("result", "") for step in effect.children)
        if moving is None or is_inner or not steps.keys() <= _SHADOW_STEPS:
            remedy = "only a drop shadow is kept: remove it, or convert the text to paths"
            self._tree.warn(node, "has a filter on a text, which is left out", remedy)
            return None
        flood = steps.get("feDropShadow") or steps.get("feFlood", {})
        color = self._parsed(
            node, flood.get("flood-color", "black"), _fraction(flood.get("flood-opacity"))
        )
        if len(matrix := numbers(steps.get("feColorMatrix", {}).get("values", ""))) == 20:  # Figma.
            red, green, blue, alpha = (
                round(255 * min(max(matrix[n], 0), 1)) for n in (4, 9, 14, 18)
            )
            color = red, green, blue, alpha
        sigma = length(steps.get("feGaussianBlur", moving).get("stdDeviation"))
        offset = [round(length(moving.get(key)) * mm, 4) for key in ("dx", "dy")]
        return {
            "color": hex_color(color),
            "offset": offset,
            "blur": round(min(2 * abs(sigma) * mm, 50), 4),
        }


def opacity_of(node: SvgNode) -> float:
    return round(math.prod(_fraction(one.own.get("opacity")) for one in node.lineage()), 3)


def _fraction(text: str | None) -> float:
    return min(max(length(text, default=1), 0), 1)
