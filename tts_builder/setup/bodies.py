"""The room that a piece takes, as the script needs it to stack and spread pieces."""

import math

from tts_builder.geometry.boxes import Points
from tts_builder.geometry.polygons import convex_hull, signed_area
from tts_builder.model.bodies import body_of, units_per_mm
from tts_builder.model.game import Game, Item
from tts_builder.saves.units import BAG_HEIGHT, BAG_WIDTH, UPRIGHT

_MAX_CORNERS = 12


def piece_body(game: Game, item: Item) -> dict[str, object]:
    """Return lengths on the table in millimetres, as the piece lies upright; heights in units."""
    kind, scale = game.components[item.component].kind, units_per_mm(game.table)
    body = body_of(game, item)
    width, depth = body.width / scale, body.depth / scale
    is_traced = item.shape.form not in ("rectangle", "rounded") and kind != "standee"
    outline = _rectangle(width, depth)
    if is_traced and not item.is_sideways:
        outline = _hull(tuple((x - width / 2, y - depth / 2) for x, y in item.shape.points))
    is_stock_die = kind == "stock" and item.stock[:1] == "d" and item.stock[1:].isdigit()
    lying: dict[str, object] = {
        **_footprint(width, depth, outline),
        "height": round(body.height, 4),
        "restUp": round(body.rest_face_up, 4),
        "restDown": round(body.rest_face_down, 4),
        "upright": UPRIGHT,
        "isCard": kind == "card" or None,
        # Cards of one size can be one deck.
        "size": f"{item.shape.form} {width:.0f}x{depth:.0f}" if kind == "card" else None,
        "sides": 6 if kind == "die" else int(item.stock[1:]) if is_stock_die else None,
    }
    if not item.is_sideways:
        return lying
    turned = _footprint(depth, width, _rectangle(depth, width))
    return {**lying, **turned, "upright": UPRIGHT - 90, "portrait": lying}


def bag_body(game: Game) -> dict[str, object]:
    width = BAG_WIDTH / units_per_mm(game.table)
    turns = (math.tau * corner / 8 for corner in range(8))
    outline = tuple((math.cos(turn) * width / 2, math.sin(turn) * width / 2) for turn in turns)
    return {**_footprint(width, width, outline), "height": BAG_HEIGHT, "upright": UPRIGHT}


def _rectangle(width: float, depth: float) -> Points:
    return tuple((x * width / 2, y * depth / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def _footprint(width: float, depth: float, outline: Points) -> dict[str, object]:
    edges = zip(outline, outline[1:] + outline[:1], strict=True)
    inner = min(2 * signed_area((a, b, (0, 0))) / math.dist(a, b) for a, b in edges)
    return {
        "width": round(width, 3),
        "depth": round(depth, 3),
        "area": round(width * depth, 1),
        "inner": round(inner, 3),  # Circles about the centre: within the outline, and round it.
        "outer": round(max(math.hypot(x, y) for x, y in outline), 3),
        "outline": [[round(x, 3), round(y, 3)] for x, y in outline],
    }


def _hull(points: Points) -> Points:
    """Return the convex outline, clockwise, without the corners that matter least."""
    hull = list(convex_hull(points))
    hull = hull[:: len(hull) // 100 + 1]
    while len(hull) > _MAX_CORNERS:
        areas = [
            2 * signed_area((hull[at - 1], hull[at], hull[(at + 1) % len(hull)]))
            for at in range(len(hull))
        ]
        del hull[min(range(len(hull)), key=lambda at: round(areas[at], 6))]
    return tuple(hull)
