"""The back of cards that have none: a coloured ground with the deck's title."""

import zlib

from tts_builder.model.layouts import Layout

_GROUNDS = (
    ("#35528c", "#141f3d"),
    ("#8c3546", "#3a121d"),
    ("#2b7065", "#0f2e2b"),
    ("#64428f", "#24143d"),
    ("#9a5a26", "#3d2110"),
    ("#475569", "#171d28"),
)
_GOLD = "#e3c988"


def default_back(game_name: str, number: int, width: float, height: float) -> Layout:
    """Return a layout that shows the field `title`. Each deck's `number` gives another colour."""
    ground = _GROUNDS[(zlib.crc32(game_name.encode()) + number) % len(_GROUNDS)]
    unit = min(width, height) / 63.5
    x, y, wide, tall = width / 2, height / 2, width / 2 - 6 * unit, height / 2 - 6 * unit
    frame = {"stroke": _GOLD, "stroke_width": 0.45 * unit}
    diamonds = [
        {
            "polygon": [[x, y - tall * s], [x + wide * s, y], [x, y + tall * s], [x - wide * s, y]],
            "stroke": _GOLD + alpha,
            "stroke_width": 0.25 * unit,
        }
        for s, alpha in ((1, "aa"), (0.84, "66"), (0.68, "44"), (0.52, "33"))
    ]
    plate = {"center": [x, y], "size": [48 * unit, 17 * unit]}
    title = {
        "text": "{{ title }}",
        "box": {**plate, "inset": 1.5 * unit},
        "font": "display",
        "size": 5 * unit,
        "min_size": max(0.8 * unit, 0.1),
        "line_height": 1.1,
        "bold": True,
        "color": "#f7edd5",
        "align": "center",
        "valign": "middle",
        "markup": False,
    }
    layers = [
        {"rect": {"inset": 3.5 * unit}, "radius": 2 * unit, **frame},
        *diamonds,
        {"rect": plate, "radius": 1.5 * unit, "fill": ground[1], **frame},
        title,
    ]
    background = {"radial": list(ground), "radius": 0.75}
    return Layout.model_validate({"background": background, "layers": layers})
