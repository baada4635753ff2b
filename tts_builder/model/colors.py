"""Colours as designers write them: CSS's ways, the game's own names, and mixtures."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from tts_builder.diagnostics import closest, quoted
from tts_builder.model.base import InvalidValueError
from tts_builder.model.units import Rgba

BLACK: Rgba = (0, 0, 0, 255)
WHITE: Rgba = (255, 255, 255, 255)
_LONGEST_COLOR = 500
_HEX_COLOR = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_NAME = re.compile(r"[^\W\d][\w-]*")
_CALL = re.compile(r"([a-z-]+)\((.*)\)", re.DOTALL)
_WITH_SHARE = re.compile(r"(?:([\d.]+%)\s+)?(.*?)(?:\s+([\d.]+%))?", re.DOTALL)
_EXAMPLES = {
    "lighten": "lighten(navy, 20%)",
    "darken": "darken(gold, 20%)",
    "mix": "mix(red, blue, 25%)",
    "color-mix": "color-mix(in oklch, red 25%, blue)",
    "rgb": "rgb(212, 85, 42)",
    "rgba": "rgba(212, 85, 42, 0.5)",
    "hsl": "hsl(200, 90%, 40%)",
    "hsla": "hsla(200, 90%, 40%, 0.5)",
    "oklch": "oklch(0.6 0.15 40)",
}

# Values are parsed far from the game that they belong to: by pydantic, and again for each item.
_game_colors: ContextVar[dict[str, Rgba]] = ContextVar("game_colors")


@contextmanager
def known_colors(colors: Mapping[str, Rgba]) -> Iterator[None]:
    """Within the block, these names are colours, and win over CSS's."""
    token = _game_colors.set(dict(colors))
    try:
        yield
    finally:
        _game_colors.reset(token)


def define_colors(data: Any) -> Any:
    """Read a game's `colors`, each of which is known from then on in the `known_colors` block."""
    if not isinstance(data, dict):
        return data
    colors, faults = _game_colors.get({}), []
    for name, value in data.items():
        try:
            if not _NAME.fullmatch(name):
                raise InvalidValueError(f"{quoted(name)} cannot name a colour", "use one word")
            colors[name.lower()] = parse_color(value)
        except InvalidValueError as error:
            colors[name.lower()] = BLACK  # Its uses are not at fault.
            faults.append(InvalidValueError(str(error), error.help, name))
    if faults:
        raise faults[0]
    return colors


def parse_color(value: Any) -> Rgba:
    """Return red, green, blue and alpha, each from 0 to 255."""
    text = str(value).strip().lower()
    if "(" in text and len(text) <= _LONGEST_COLOR:
        return _called(text)
    if not text.startswith("#"):
        if own := _game_colors.get({}).get(text):
            return own
        from PIL.ImageColor import colormap

        named = {"none": "#0000", "transparent": "#0000"}.get(text) or colormap.get(text, text)
        # Pillow replaces an entry by its numbers once it has used it.
        text = named if isinstance(named, str) else "#" + bytes(named).hex()
    if not _HEX_COLOR.fullmatch(text):
        meant = closest(text, _game_colors.get({}))
        raise InvalidValueError(
            f"{quoted(value)} is not a colour" if text else "this colour is empty",
            f"did you mean {quoted(meant)}?"
            if meant
            else 'write one such as "#d4552a" (in quotes, or # starts a comment) or "gold"',
        )
    digits = text[1:] if len(text) > 5 else "".join(digit * 2 for digit in text[1:])
    red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
    return red, green, blue, alpha


def _called(text: str) -> Rgba:
    call = _CALL.fullmatch(text)
    try:
        if not call:
            raise ValueError
        match call[1], _arguments(call[2]):
            case ("lighten" | "darken") as way, [given, share]:
                color = parse_color(given)
                towards = WHITE if way == "lighten" else BLACK
                return mixed((*towards[:3], color[3]), color, _share(share))
            case "mix", [first, second, *rest] if len(rest) < 2:
                return mixed(parse_color(first), parse_color(second), _share(*rest or ["50%"]))
            case "color-mix", [space, first, second] if space.startswith("in "):
                return _css_mix(space.split()[1:], first, second)
        return _css_function(text)
    except InvalidValueError:
        raise
    except (ValueError, OverflowError, ZeroDivisionError):
        example = _EXAMPLES.get(text.partition("(")[0], _EXAMPLES["hsl"])
        remedy = f'write one such as "{example}", in quotes where it stands in {{ }} or [ ]'
        raise InvalidValueError(f"{quoted(text)} is not a colour", remedy) from None


def _arguments(text: str) -> list[str]:
    parts, depth = [""], 0
    for letter in text:
        depth += (letter == "(") - (letter == ")")
        if letter == "," and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def _share(text: str) -> float:
    share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    if not 0 <= share <= 1:
        raise ValueError
    return share


def mixed(first: Rgba, second: Rgba, share: float) -> Rgba:
    """Return `share` of `first` with the rest of `second`. A clear colour lends no hue."""
    alpha = first[3] * share + second[3] * (1 - share)
    share = first[3] * share / alpha if alpha else share
    red, green, blue, _ = (
        round(a * share + b * (1 - share)) for a, b in zip(first, second, strict=True)
    )
    return red, green, blue, round(alpha)


@lru_cache(maxsize=1024)
def _css_function(text: str) -> Rgba:
    from coloraide import Color

    return _in_srgb(Color(text))


def _css_mix(space: list[str], *parts: str) -> Rgba:
    from coloraide import Color

    given = [match for part in parts if (match := _WITH_SHARE.fullmatch(part))]
    first, second = (Color(hex_color(parse_color(match[2]))) for match in given)
    own, other = (_share(text) if (text := match[1] or match[3]) else None for match in given)
    own = own if own is not None else 0.5 if other is None else 1 - other
    total = 1 if other is None else own + other
    hue = space[1] if space[1:] else "shorter"
    color = first.mix(second, 1 - own / total, space=space[0], hue=hue)
    return _in_srgb(color.set("alpha", color.alpha() * min(total, 1)))


def _in_srgb(color: Any) -> Rgba:
    parts = (*color.convert("srgb").clip().coords(nans=False), color.alpha(nans=False))
    red, green, blue, alpha = (math.floor(255 * part + 0.5) for part in parts)
    return red, green, blue, alpha


def hex_color(color: Rgba) -> str:
    return "#" + bytes(color if color[3] < 255 else color[:3]).hex()


def luminance(color: tuple[int, ...]) -> float:
    """Return the relative luminance by WCAG 2, from 0 to 1."""
    return 0.2126 * _LINEAR[color[0]] + 0.7152 * _LINEAR[color[1]] + 0.0722 * _LINEAR[color[2]]


def legible(color: Rgba, least_contrast: float) -> Rgba:
    """Darken a colour that was chosen for a dark ground, until it reads on white."""
    shades = (mixed(BLACK, (*color[:3], 255), step / 20) for step in range(21))
    return next(one for one in shades if contrast(luminance(one), 1) >= least_contrast)


def contrast(one: float, other: float) -> float:
    """Return the contrast of two luminances by WCAG 2, from 1 to 21."""
    return (max(one, other) + 0.05) / (min(one, other) + 0.05)


_LINEAR = [n / 255 / 12.92 if n <= 10 else ((n / 255 + 0.055) / 1.055) ** 2.4 for n in range(256)]
