"""Pieces of the templates that the default design is written in."""

import re
from typing import Any

LayerData = dict[str, Any]
CENTRED = {"align": "center", "valign": "middle"}


def as_label(header: str) -> str:
    """Return a user's words as a text layer can hold them: never a template, nor markup."""
    plain = " ".join(re.sub(r"[{}*\\_]", " ", header).split())[:60]
    return plain[:1].upper() + plain[1:]


def shown(expression: str) -> str:
    return f"{{{{ {expression} }}}}"


def is_filled(name: str) -> str:
    return f"{name} != ''"  # Unlike a bare name, this is true of 0.


def joined(expressions: list[str]) -> str:
    """Return an expression for those of `expressions` that are not empty, with dots between."""
    if len(expressions) == 1:
        return expressions[0]
    return f"[{', '.join(expressions)}] | select | unique | join(' · ')"


def letters_in(names: list[str]) -> str:
    return " + ".join(f"({name} | string | length)" for name in names) or "0"
