"""What in an SVG file would be drawn wrongly without a word."""

import re
from pathlib import Path
from typing import NamedTuple

from tts_builder.diagnostics import Diagnostic, quoted
from tts_builder.source.files import ProjectFiles
from tts_builder.source.text import span_at
from tts_builder.storage.names import shown_path


class _Trap(NamedTuple):
    signs: tuple[str, ...]  # A file without any of these is spared the slower pattern.
    pattern: str
    problem: str
    remedy: str


_AS_LAYOUT = 'let a layout extend it, as in "card: {extends: card.svg}"'
_IN_TEXT = (
    _Trap(
        ("{",),
        r"\{\{?\s*[^\W\d][\w ]*\}(?=[^<>]*</(?:\w+:)?(?:text|tspan|textPath)>)",
        "is drawn as a picture, so the braces in its text stay as typed",
        f'name a column in them, and give the SVG as a "face", or {_AS_LAYOUT}',
    ),
    _Trap(
        ("font",),
        r"font-family\s*[:=](?![\s\"']*(?:&quot;|&apos;)?(?i:noto sans|sans|inherit)\b(?! \w))",
        "has text, which is drawn in Noto Sans whatever its font",
        f"convert the text to paths, or {_AS_LAYOUT}",
    ),
    _Trap(
        ("flowRoot",),
        r"<(?:\w+:)?flowRoot(?=[\s>])",
        "has an element that is not drawn: flowed text",
        f"convert it to paths, or {_AS_LAYOUT}",
    ),
)
_IN_ART = (
    _Trap(
        ("{",),
        r"\s(?:fill|stroke|style|class|[\w-]*(?:color|opacity)|display|visibility|transform|x|y"
        r"|width|height)=\"[^\"<>{]*\{",
        "has braces in an attribute, where nothing is filled in",
        'let the name of the element say it, as in "banner fill: color" or "star if: rare"',
    ),
    _Trap(
        ("var(",),
        r"\bvar\(\s*--",
        "uses a CSS variable, which draws black",
        "write the colour itself",
    ),
    _Trap(
        ("lch(", "lab(", "hwb(", "mix(", "color(", "dark("),
        r"(?<![\w-])(?:oklch|oklab|lch|lab|hwb|color-mix|color|light-dark)\(",
        "uses a colour function that draws black",
        "write the colour as #rrggbb, rgb() or hsl()",
    ),
    _Trap(
        ("foreignObject", "meshgradient"),
        # Illustrator's own data is in one that no other program draws either.
        r"<(?:\w+:)?(?:foreignObject|meshgradient)(?=[\s>])(?![^<>]*requiredExtensions)",
        "has an element that is not drawn",
        "convert it to paths, or export the picture as PNG",
    ),
    _Trap(
        ("use",),
        r"<(?:\w+:)?use\s[^<>]*?href\s*=\s*[\"'](?!\s*#)",
        "uses a shape of another file, which is not drawn",
        "copy the shape into this file",
    ),
    _Trap(
        ("@import", "xml-stylesheet"),
        r"@import\b|<\?xml-stylesheet",
        "names a style sheet, which is not read",
        "copy the rules into a <style> element",
    ),
)
_NOT_DRAWN = re.compile(r"<!--.*?(?:-->|\Z)|base64,[^\"']*", re.DOTALL)
_REFERENCE = re.compile(r"(?:url\((?<!shape-inside:url\()\s*[\"']?|href\s*=\s*[\"'])#([^\"')\s]+)")
_ID = re.compile(r"id\s*=\s*[\"']([^\"']*)")
_TEXT = re.compile(r"<(?:\w+:)?(?:text|flowRoot)[\s>]")


def svg_warnings(files: ProjectFiles, path: Path, *, is_layout: bool = False) -> list[Diagnostic]:
    """Return a warning for each kind of trap in the file, at its first place."""
    original = files.read(path).decode("utf-8", "replace")
    text = _NOT_DRAWN.sub(lambda match: re.sub(r"[^\n]+", _blank, match[0]), original)
    traps = _IN_ART if is_layout or not _TEXT.search(text) else _IN_TEXT + _IN_ART
    found = [
        (re.search(trap.pattern, text), trap.problem, trap.remedy)
        for trap in traps
        if any(sign in text for sign in trap.signs)
    ]
    ids = set(_ID.findall(text))
    dangling = next((match for match in _REFERENCE.finditer(text) if match[1] not in ids), None)
    found.append((dangling, "refers to an id that it does not have", "correct the id"))
    return [
        Diagnostic(
            "warning",
            f"the SVG {quoted(path.name)} {problem}",
            span_at(original, match.start(), len(match[0]), shown_path(path)),
            remedy,
            f"svg {problem}",
        )
        for match, problem, remedy in found
        if match
    ]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
