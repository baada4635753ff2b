"""Filling in templates. Those that only name fields never load Jinja, which is slow to import."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from tts_builder.diagnostics import Span
from tts_builder.templating.fields import as_text, unknown_name

_PLAIN_FIELD = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")
# Not \w, which stops at the vowel signs of Hindi and Thai. Names may hold those.
WORD = r"[^\s\0-/:-@\[-^`{-\x7f]+"
_CONSTANTS = frozenset(("true", "false", "none", "True", "False", "None"))


def is_template(text: object) -> bool:
    return isinstance(text, str) and ("{{" in text or "{%" in text)


def render(template: str, fields: Mapping[str, Any], span: Span | None) -> str:
    """Return `template` filled in. The values are data: braces in them mean nothing."""
    parts = _plain_parts(template)
    if parts is None:
        from tts_builder.templating import sandbox

        return sandbox.render(template, fields, span)
    return "".join(
        as_text(_field(part, fields, span)) if position % 2 else part
        for position, part in enumerate(parts)
    )


def evaluate(expression: str, fields: Mapping[str, Any], span: Span | None) -> Any:
    """Return the value of an expression, which may stand with or without {{ and }}."""
    expression = _sole_expression(expression) or expression.strip()
    if expression.isidentifier() and expression not in _CONSTANTS:
        return _field(expression, fields, span)
    from tts_builder.templating import sandbox

    return sandbox.evaluate(expression, fields, span)


def tester(
    expression: str, fields: Mapping[str, Any], name: str, span: Span | None
) -> Callable[[Any], bool]:
    """Return a function that tells whether an expression holds, with its argument as `name`."""
    from tts_builder.templating import sandbox

    return sandbox.tester(_sole_expression(expression) or expression.strip(), fields, name, span)


def value_of(template: str, fields: Mapping[str, Any], span: Span | None) -> Any:
    """Like `render`, but a template that is one {{ expression }} keeps its type."""
    if _sole_expression(template):
        return evaluate(template, fields, span)
    return render(template, fields, span)


def names_in(template: str, span: Span | None = None) -> list[str]:
    """Return the fields that `template` reads, in order."""
    parts = _plain_parts(template)
    if parts is None:
        from tts_builder.templating import sandbox

        return sandbox.names_in(template, span)
    return list(dict.fromkeys(parts[1::2]))


def words_in(code: str) -> list[str]:
    """Return every word of some code, and so at least the names in it. It need not be valid."""
    return re.findall(WORD, code)


@lru_cache(maxsize=1024)
def tested_names(condition: str) -> tuple[str, ...]:
    """Return the names that stand alone in a condition, as in "rare and not cursed"."""
    parts = (part.strip("{( )}") for part in re.split(r"\b(?:and|or|not)\b", condition))
    return tuple(filter(str.isidentifier, parts))


def _field(name: str, fields: Mapping[str, Any], span: Span | None) -> Any:
    try:
        return fields[name]
    except KeyError:
        raise unknown_name(name, fields, span) from None


def _sole_expression(text: str) -> str | None:
    text = text.strip()
    is_sole = text.startswith("{{") and text.endswith("}}") and text.count("{{") == 1
    # Jinja's marks that trim the space round a tag are no minus signs.
    return text[2:-2].removeprefix("- ").removesuffix("-").strip() if is_sole else None


@lru_cache(maxsize=4096)
def _plain_parts(template: str) -> tuple[str, ...] | None:
    """Return text and field names in turn, or None if the template needs Jinja."""
    parts = tuple(_PLAIN_FIELD.split(template))
    needs_jinja = any(map(is_template, parts[::2])) or _CONSTANTS.intersection(parts[1::2])
    return None if needs_jinja else parts
