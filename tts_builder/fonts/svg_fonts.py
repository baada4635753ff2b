"""The fonts for the text inside an SVG that is drawn as a picture."""

import unicodedata
from functools import lru_cache
from pathlib import Path

import uharfbuzz as hb

from tts_builder.diagnostics import Span, quoted
from tts_builder.fonts.built_in import Chain, FontStyle, built_in_font
from tts_builder.fonts.font import Font, face_of, named_letters
from tts_builder.images.headers import BadImageError
from tts_builder.images.svg_document import SvgLettering


def svg_fonts(lettering: SvgLettering, name: str, span: Span | None) -> tuple[Font, ...]:
    """Return Noto Sans in each style that the text asks for, and the fallbacks that it needs."""
    if not lettering.text:
        return ()
    sans = built_in_font("sans", FontStyle())
    chain = Chain((sans,), FontStyle(), ())
    found = {
        letter: chain.font_for(letter)
        for letter in dict.fromkeys(lettering.text)
        if not letter.isspace() and unicodedata.category(letter) not in ("Cf", "Mn")
    }
    if missing := "".join(letter for letter, font in found.items() if not font):
        message = f"no font has {named_letters(missing)}, in the SVG {quoted(name)}"
        raise BadImageError(message, span, "convert its text to paths, or let a layout extend it")
    styled = (
        built_in_font("sans", FontStyle(weight, is_italic))
        for weight in lettering.weights
        for is_italic in sorted({False, lettering.has_italics})
    )
    return tuple(dict.fromkeys([sans, *styled, *filter(None, found.values())]))


@lru_cache(maxsize=32)
def font_file(font: Font) -> Path | bytes:
    """Return a file that holds just this weight: resvg draws a variable font at its default."""
    if dict(font.variations).get("wght", 400) == 400:
        return font.source
    face, wanted = face_of(font), hb.SubsetInput()
    wanted.keep_everything()
    for tag, value in font.variations:
        wanted.pin_axis_location(face, tag, value)
    return bytes(wanted.subset(face).blob.data)
