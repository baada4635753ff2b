"""What in an SVG file would be drawn wrongly without a word."""

import re
from pathlib import Path

from tts_builder.diagnostics import Diagnostic, quoted
from tts_builder.source.files import ProjectFiles
from tts_builder.source.text import span_at
from tts_builder.storage.names import shown_path

_TRAPS = (
    (
        r"<(?:\w+:)?text(?=[\s>])",
        "has text, which is drawn in Noto Sans whatever its font, and is never translated",
        "put the words in a layout, or convert them to paths",
    ),
    (r"\bvar\(\s*--", "uses a CSS variable, which draws black", "write the colour itself"),
    (
        r"(?<![\w-])(?:oklch|oklab|lch|lab|hwb|color-mix|color|light-dark)\(",
        "uses a colour function that draws black",
        "write the colour as #rrggbb, rgb() or hsl()",
    ),
    (
        r"<(?:\w+:)?(?:foreignObject|flowRoot|meshgradient)(?=[\s>])",
        "has an element that is not drawn",
        "convert it to paths, or export the picture as PNG",
    ),
    (
        r"<(?:\w+:)?use\s[^<>]*?href\s*=\s*[\"'](?!\s*#)",
        "uses a shape of another file, which is not drawn",
        "copy the shape into this file",
    ),
    (
        r"@import\b|<\?xml-stylesheet",
        "names a style sheet, which is not read",
        "copy the rules into a <style> element",
    ),
)
_NOT_DRAWN = re.compile(r"<!--.*?(?:-->|\Z)|base64,[^\"']*", re.DOTALL)
_REFERENCE = re.compile(r"(?:url\(\s*[\"']?|href\s*=\s*[\"'])#([^\"')\s]+)")


def svg_warnings(files: ProjectFiles, path: Path) -> list[Diagnostic]:
    """Return a warning for each kind of trap in the file, at its first place."""
    original = files.read(path).decode("utf-8", "replace")
    text = _NOT_DRAWN.sub(lambda match: re.sub(r"[^\n]+", _blank, match[0]), original)
    found = [(re.search(pattern, text), problem, remedy) for pattern, problem, remedy in _TRAPS]
    ids = set(re.findall(r"\bid\s*=\s*[\"']([^\"']*)", text))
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
