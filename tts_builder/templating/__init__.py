"""Jinja templates and expressions, sandboxed and bounded, with faults as diagnostics."""

from tts_builder.templating.evaluation import (
    WORD,
    evaluate,
    is_template,
    names_in,
    render,
    tested_names,
    tester,
    value_of,
    words_in,
)

__all__ = [
    "WORD",
    "evaluate",
    "is_template",
    "names_in",
    "render",
    "tested_names",
    "tester",
    "value_of",
    "words_in",
]
