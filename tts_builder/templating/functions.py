"""Functions that every template may call. Angles are degrees, and colours are text."""

import math
from collections.abc import Callable
from typing import Any

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "ceil": math.ceil,
    "cos": lambda degrees: round(math.cos(math.radians(degrees)), 12),
    "darken": lambda color, share: f"darken({color}, {share})",
    "floor": math.floor,
    "lighten": lambda color, share: f"lighten({color}, {share})",
    "max": max,
    "min": min,
    "mix": lambda first, second, share="50%": f"mix({first}, {second}, {share})",
    "sin": lambda degrees: round(math.sin(math.radians(degrees)), 12),
    "sqrt": math.sqrt,
}
