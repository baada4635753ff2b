"""The game's fonts, as Typst is given them."""

import io
import re
from collections.abc import Iterator
from functools import partial

import uharfbuzz as hb

from tts_builder.diagnostics import InputError, quoted
from tts_builder.fonts.font import Font, face_of
from tts_builder.storage.cache import cached

_ALWAYS = " -\u2010\xa0"


class Typefaces:
    """Each instance of a font becomes a family of its own, with only the letters that it sets.

    So Typst has no choice to make, and two files that claim one name cannot be mixed up.
    """

    def __init__(self) -> None:
        self._letters: dict[Font, set[str]] = {}

    def family(self, font: Font, letters: str) -> str:
        self._letters.setdefault(font, set(_ALWAYS)).update(letters)
        return f"F{list(self._letters).index(font)}"

    def files(self) -> Iterator[tuple[str, bytes]]:
        for font, letters in self._letters.items():
            family = self.family(font, "")
            data = _subset(font, letters)
            yield (
                f"{family}.otf",
                cached("fonts", family.encode() + data, partial(_renamed, data, family)),
            )


def _subset(font: Font, letters: set[str]) -> bytes:
    face, wanted = face_of(font), hb.SubsetInput()
    wanted.unicode_set.update(set(map(ord, letters)))
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.invert()
    wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.PASSTHROUGH_UNRECOGNIZED
    wanted.drop_table_tag_set.remove(int.from_bytes(b"SVG "))
    wanted.drop_table_tag_set.remove(int.from_bytes(b"kern"))
    if face.axis_infos:
        wanted.pin_all_axes_to_default(face)
    for tag, value in font.variations:
        wanted.pin_axis_location(face, tag, value)
    try:
        return bytes(wanted.subset(face).blob.data)
    except RuntimeError:
        message = f"the font {quoted(font.name.rpartition('-')[0])} cannot be embedded"
        raise InputError(message, None, 'give the style "rulebook" another font') from None


def _renamed(data: bytes, family: str) -> bytes:
    from fontTools.ttLib import TTFont

    font, result = TTFont(io.BytesIO(data), recalcTimestamp=False), io.BytesIO()
    names = font["name"]
    own = re.sub("[^A-Za-z0-9-]", "", names.getDebugName(6) or "Font")[:50]
    names.names = []
    for number, text in ((1, family), (2, "Regular"), (6, f"{own}-{family}")):
        names.setName(text, number, 3, 1, 0x409)
    font.save(result)
    return result.getvalue()
