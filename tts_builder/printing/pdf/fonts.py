"""Text that can be searched and copied, in fonts that hold only the glyphs used."""

import hashlib
import re

import uharfbuzz as hb

from tts_builder.fonts.font import Font, glyph_outline, harfbuzz_font
from tts_builder.geometry.paths import Segments, segments_box
from tts_builder.layout.display_list import Glyph
from tts_builder.printing.pdf.cff import UNITS_PER_EM, cff_font
from tts_builder.printing.pdf.file import PdfFile, number, path_operators

_MAX_REMEMBERED_WORDS = 20_000
_CMAP_BLOCK = 100  # The most entries that one block may have.
_LONGEST_CMAP_TEXT = 100
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def _with_text_on_letters(glyphs: tuple[Glyph, ...]) -> list[Glyph]:
    """Move text from a mark to the letter after it, or readers would break the word there."""
    result = list(glyphs)
    for index in range(len(result) - 1):
        mark, following = result[index : index + 2]
        if mark.text and not mark.advance and not following.text:
            result[index : index + 2] = mark._replace(text=""), following._replace(text=mark.text)
    return result


class EmbeddedFont:
    """Gives each glyph a code when it is first shown, and is written after the last page."""

    def __init__(self, file: PdfFile, font: Font) -> None:
        self.file, self.font = file, font
        self._reference = self._written_codes = 0
        # A glyph that stands for two texts, such as a hyphen and a minus, gets two codes.
        self._codes: dict[tuple[int, str], tuple[int, int]] = {}
        # Shaped words are shared, so their identity will do. Each is held, to keep its id its own.
        self._words: dict[int, tuple[tuple[str, tuple[Glyph, ...]], object]] = {}
        self._paths: dict[int, str] = {}

    @property
    def reference(self) -> int:
        self._reference = self._reference or self.file.reserve()
        return self._reference

    def show(self, glyphs: tuple[Glyph, ...]) -> tuple[str, tuple[Glyph, ...]]:
        """Return the operators that show a run at size 1, and the glyphs left to draw as paths.

        Those stand for no text of their own, and a reader would make some up for them.
        """
        if (known := self._words.get(id(glyphs))) is None:
            if len(self._words) > _MAX_REMEMBERED_WORDS:
                self._words.clear()
            sorted_out = _with_text_on_letters(glyphs)
            shown = self._operators([glyph for glyph in sorted_out if glyph.text])
            textless = tuple(one for one in sorted_out if not one.text)
            known = self._words[id(glyphs)] = (shown, textless), glyphs
        return known[0]

    def path(self, glyph_id: int) -> str:
        """Return the operators that trace a glyph, in thousandths of an em with y up."""
        if glyph_id not in self._paths:
            self._paths[glyph_id] = path_operators(self._outline(glyph_id))
        return self._paths[glyph_id]

    def write(self) -> None:
        if not self._reference or self._written_codes == len(self._codes):
            return
        self._written_codes = len(self._codes)
        glyphs = [(width, self._outline(glyph)) for (glyph, _), (_, width) in self._codes.items()]
        box = segments_box(tuple(segment for _, outline in glyphs for segment in outline))
        edges = [round(n) for n in (box.left, box.top, box.right, box.bottom)]
        name, file = self._name(), self.file
        program = file.add_compressed("/Subtype/CIDFontType0C", cff_font(name, glyphs, edges))
        descriptor = file.add(
            f"/Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[{' '.join(map(str, edges))}]"
            f"/ItalicAngle 0/Ascent 880/Descent -220/CapHeight 700/StemV 80/FontFile3 {program} 0 R"
        )
        descendant = file.add(
            f"/Type/Font/Subtype/CIDFontType0/BaseFont/{name}/FontDescriptor {descriptor} 0 R"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/W[1[{' '.join(str(width) for width, _ in glyphs)}]]"
        )
        file.define(
            self._reference,
            f"/Type/Font/Subtype/Type0/BaseFont/{name}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {self._write_texts()} 0 R",
        )

    def _operators(self, glyphs: list[Glyph]) -> str:
        parts, pen, rise = ["["], 0, 0.0
        for glyph in glyphs:
            new = (len(self._codes) + 1, round(glyph.advance * UNITS_PER_EM))
            code, width = self._codes.setdefault((glyph.id, glyph.text), new)
            if glyph.y != rise:
                rise = glyph.y
                parts.append(f"]TJ {number(-rise)} Ts[")
            x = round(glyph.x * UNITS_PER_EM)
            parts.append(f"{pen - x if abs(pen - x) > 1 else ''}<{code:04x}>")
            pen = (x if abs(pen - x) > 1 else pen) + width
        parts.append("]TJ 0 Ts" if rise else "]TJ")
        return "".join(parts).replace("><", "").replace("[]TJ", "")

    def _outline(self, glyph_id: int) -> Segments:
        units = (UNITS_PER_EM, -UNITS_PER_EM) * 3
        return tuple(
            (verb, tuple(round(value * unit) for value, unit in zip(values, units, strict=False)))
            for verb, values in glyph_outline(self.font, glyph_id)
        )

    def _name(self) -> str:
        """Return a name with the six capitals that mark a subset."""
        own = harfbuzz_font(self.font).face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
        digest = hashlib.sha1(repr((self.font, self._codes)).encode(), usedforsecurity=False)
        tag = "".join(chr(ord("A") + byte % 26) for byte in digest.digest()[:6])
        return f"{tag}+{re.sub('[^A-Za-z0-9-]', '', own)[:56] or 'Font'}"

    def _write_texts(self) -> int:
        pairs = [
            f"<{code:04x}> <{text[:_LONGEST_CMAP_TEXT].encode('utf-16-be', 'replace').hex()}>"
            for (_, text), (code, _) in self._codes.items()
        ]
        blocks = (pairs[start : start + _CMAP_BLOCK] for start in range(0, len(pairs), _CMAP_BLOCK))
        lines = ("\n".join((f"{len(block)} beginbfchar", *block, "endbfchar")) for block in blocks)
        return self.file.add_compressed("", _CMAP.format("\n".join(lines)).encode("ascii"))
