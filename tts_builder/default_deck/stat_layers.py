"""A default card's short values: tiles below its text, or a list where it has none."""

import math
from collections.abc import Mapping

from tts_builder.default_deck.palette import INK, PALE_GOLD, PAPER
from tts_builder.default_deck.phrases import CENTRED, LayerData, is_filled, shown
from tts_builder.tables.cells import width_of

_TILE_MM, _VALUE_MM, _GAP_MM = 9.5, 6, 0.9
_LIST_MM = 42
_STRIPE = "#ebe0c8"


def stat_tiles(labels: Mapping[str, str], accent: str, width_mm: float) -> list[LayerData]:
    """Return rows of tiles for the fields that are the keys of `labels`."""
    if not labels:
        return []
    longest = max(width_of(word) for label in labels.values() for word in ["", *label.split()])
    most_across = 6 if longest <= 7 else 5 if longest <= 9 else 4
    across = math.ceil(len(labels) / math.ceil(len(labels) / most_across))
    tile_mm = round(min((width_mm - 3.5) / across - _GAP_MM, 19), 1)
    tiles = [_tile(name, label, accent, tile_mm) for name, label in labels.items()]
    row = {"box": [width_mm, _TILE_MM + 1.4], "gap": _GAP_MM, "align": "center", "valign": "top"}
    return [{**row, "row": tiles[at : at + across]} for at in range(0, len(tiles), across)]


def _tile(name: str, label: str, accent: str, width_mm: float) -> LayerData:
    inner_mm, label_mm = round(width_mm - 1.4, 1), _TILE_MM - _VALUE_MM
    value: LayerData = {
        "text": shown(name),
        "box": [0.7, 0, inner_mm, _VALUE_MM if label else _TILE_MM],
    }
    value |= {"size": "13pt", "min_size": "4pt", "bold": True, "color": PAPER, "line_height": 1}
    layers = [{**value, **CENTRED}]
    if label:
        caption: LayerData = {"text": label, "box": [0.7, _VALUE_MM, inner_mm, label_mm]}
        caption |= {"size": "6.5pt", "min_size": "3pt", "stretch": "80%", "weight": 600}
        layers += [
            {"rect": [0, _VALUE_MM, "100%", label_mm], "radius": [0, 0, 1.2, 1.2], "fill": INK},
            {**caption, "line_height": 1, "color": PALE_GOLD, **CENTRED},
        ]
    box = [width_mm, _TILE_MM]
    return {"if": is_filled(name), "box": box, "radius": 1.2, "fill": accent, "group": layers}


def stat_list(labels: Mapping[str, str], accent: str, width_mm: float) -> list[LayerData]:
    height = round(min(_LIST_MM / len(labels), 8), 1)
    style = {"min_size": "5pt", "valign": "middle", "line_height": 1}
    left = {"box": [3, 0, 32, height], "size": "9pt", "color": INK, **style}
    right = {"box": [35.5, 0, 19, height], "size": "12pt", "color": accent, **style}
    return [
        {
            "box": [width_mm, height],
            "fill": _STRIPE if order % 2 else PAPER,
            "group": [
                {"text": label, **left},
                {"text": shown(name), **right, "bold": True, "align": "right"},
            ],
        }
        for order, (name, label) in enumerate(labels.items())
    ]
