"""The default cards' decoration, drawn from shapes alone."""

import math
from typing import Any

from tts_builder.default_deck.card_size import POKER
from tts_builder.default_deck.palette import ACCENTS, GOLD, INK, PAPER
from tts_builder.default_deck.phrases import CENTRED, LayerData, shown


def emblem_layout() -> dict[str, Any]:
    """Return a sunburst, for a window without art. It is cropped to the window's height."""
    return {
        "size": [60, 60],
        "layers": [
            {"path": _rays(30, 30, 45, 18), "fill": "#ffffff14"},
            {"rect": "full", "fill": {"radial": ["#ffe9b066", "#ffe9b000 55%", "#00000055"]}},
        ],
    }


def medallion(letters: str, diameter_mm: float) -> LayerData:
    """Return a seal in the middle of its group. It bears the expression `letters`, or a star."""
    text: LayerData = {
        "text": shown(letters),
        "box": {"inset": 3.8},
        "font": "display",
        "bold": True,
    }
    text |= {"size": "24pt", "min_size": "4pt", "color": PAPER, "markup": False, **CENTRED}
    return {
        "box": {"center": ["50%", "50%"], "size": round(diameter_mm, 1)},
        "size": [20, 20],
        "group": [
            {"path": _star(10, 10, 10, 8.9, 24), "fill": GOLD},
            {"ellipse": {"inset": 1.9}, "fill": INK},
            {"ellipse": {"inset": 2.7}, "stroke": GOLD, "stroke_width": 0.2},
            {"if": f"not {letters}", "path": _star(10, 10, 5.8, 1.6, 4), "fill": GOLD},
            text,
        ],
    }


def back_layout(title: str, height_mm: float) -> dict[str, Any]:
    """Return a back that looks alike either way up, but for `title`, which is a text layer's."""
    x, y = POKER[0] / 2, height_mm / 2
    corner = round(y - 8.75, 2)
    corners = " ".join(
        _star(x + dx, y + dy, 2.2, 0.6, 4) for dx in (-23, 23) for dy in (-corner, corner)
    )
    return {
        "size": [POKER[0], height_mm],
        "background": INK,
        "layers": [
            {
                "box": {"inset": 3},
                "radius": 2,
                "clip": "box",
                "fill": {"radial": [ACCENTS[0], "#18283f"], "radius": 0.7},
                "group": [
                    {"path": _rays(x - 3, y - 3, max(52, round(y * 1.16)), 24), "fill": "#ffffff0f"}
                ],
            },
            {"rect": {"inset": 3}, "radius": 2, "stroke": GOLD, "stroke_width": 0.5},
            {"rect": {"inset": 4.6}, "radius": 1, "stroke": GOLD, "stroke_width": 0.2},
            {"path": f"{corners} {_star(x, y, 24, 15, 8)}", "fill": GOLD},
            {
                "ellipse": {"center": ["50%", "50%"], "size": 38},
                "fill": INK,
                "stroke": GOLD,
                "stroke_width": 0.6,
            },
            {
                "ellipse": {"center": ["50%", "50%"], "size": 35},
                "stroke": GOLD,
                "stroke_width": 0.2,
            },
            {
                "text": title,
                "box": {"center": ["50%", "50%"], "size": [28, 19]},
                "font": "display",
                "size": "15pt",
                "min_size": "4pt",
                "bold": True,
                "color": PAPER,
                **CENTRED,
                "line_height": 1.1,
            },
        ],
    }


def _point(x: float, y: float, radius: float, turns: float) -> str:
    angle = turns * math.tau
    return f"{round(x + radius * math.sin(angle), 1):g} {round(y - radius * math.cos(angle), 1):g}"


def _rays(x: float, y: float, radius: float, count: int) -> str:
    return " ".join(
        f"M{x:g} {y:g} L{_point(x, y, radius, (ray - 0.25) / count)}"
        f" L{_point(x, y, radius, (ray + 0.25) / count)} Z"
        for ray in range(count)
    )


def _star(x: float, y: float, outer: float, inner: float, tips: int) -> str:
    radii = (outer, inner) * tips
    corners = (_point(x, y, radius, order / len(radii)) for order, radius in enumerate(radii))
    return f"M{' L'.join(corners)} Z"
