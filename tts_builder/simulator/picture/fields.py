"""An object's keys, read forgivingly: a picture of a strange save is better than none."""

from typing import Any

from tts_builder.saves.reading import SaveObject
from tts_builder.saves.urls import in_first_language

Rgb = tuple[int, int, int]

WHITE: Rgb = (255, 255, 255)
_LARGEST_NUMBER = 1e9


def number(holder: SaveObject, key: str, default: float = 0.0) -> float:
    value = holder.get(key)
    if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER:
        return float(value)
    return default


def text(holder: SaveObject, key: str) -> str:
    """Return a text or a URL; of one that is tagged by language, the first variant."""
    value = holder.get(key)
    return in_first_language(value) if isinstance(value, str) else ""


def block(holder: SaveObject, key: str) -> SaveObject:
    value = holder.get(key)
    return value if isinstance(value, dict) else {}


def entries(holder: SaveObject, key: str) -> list[Any]:
    value = holder.get(key)
    return value if isinstance(value, list) else []


def objects(holder: SaveObject, key: str) -> list[SaveObject]:
    return [entry for entry in entries(holder, key) if isinstance(entry, dict)]


def color(holder: SaveObject, key: str = "ColorDiffuse") -> Rgb:
    r, g, b = (round(255 * min(max(number(block(holder, key), part, 1), 0), 1)) for part in "rgb")
    return r, g, b


def tinted(base: Rgb, tint: Rgb) -> Rgb:
    return base[0] * tint[0] // 255, base[1] * tint[1] // 255, base[2] * tint[2] // 255


def lit(base: Rgb, light: float) -> Rgb:
    """Return `base` darkened by a light below 1, or paled by one above."""
    r, g, b = (
        round(part * light if light <= 1 else part + (255 - part) * min(1.6 * (light - 1), 1))
        for part in base
    )
    return r, g, b
