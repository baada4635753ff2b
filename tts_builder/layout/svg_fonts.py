"""The fonts for the text inside an SVG."""

import unicodedata
from pathlib import Path

from tts_builder.diagnostics import Span, quoted
from tts_builder.images.headers import BadImageError
from tts_builder.layout.display_list import Font
from tts_builder.layout.fonts import Chain, FontStyle, built_in_font, named_letters


def svg_fonts(text: str, path: Path, span: Span | None) -> tuple[Font, ...]:
    if not text:
        return ()
    sans = built_in_font("sans", FontStyle())
    chain = Chain((sans,), FontStyle(), ())
    found = {
        letter: chain.font_for(letter)
        for letter in dict.fromkeys(text)
        if not letter.isspace() and unicodedata.category(letter) not in ("Cf", "Mn")
    }
    if missing := "".join(letter for letter, font in found.items() if not font):
        message = f"no font has {named_letters(missing)}, in the SVG {quoted(path.name)}"
        raise BadImageError(message, span, "convert its text to paths")
    return tuple(dict.fromkeys([sans, *filter(None, found.values())]))
