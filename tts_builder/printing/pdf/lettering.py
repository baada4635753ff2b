"""The operators that set a text node."""

import itertools
from collections.abc import Iterable

from tts_builder.fonts.font import Font
from tts_builder.layout.display_list import Glyph, GlyphRun, Text
from tts_builder.printing.pdf.cff import UNITS_PER_EM
from tts_builder.printing.pdf.file import ContentStream, PdfFile, number, numbers
from tts_builder.printing.pdf.fonts import EmbeddedFont
from tts_builder.printing.pdf.paints import opacity_state, rgb


class Letterer:
    def __init__(self, file: PdfFile) -> None:
        self._file = file
        self._fonts: dict[Font, EmbeddedFont] = {}

    def write(self, content: ContentStream, text: Text) -> None:
        for outline, runs in itertools.groupby(text.runs, lambda run: run.outline):
            if outline and outline.width:
                self._outline(content, text, list(runs))
        for (font, color), runs in itertools.groupby(text.runs, lambda run: (run.font, run.color)):
            content.add(f"q {rgb(color)} rg")
            if color[3] < 255:
                content.set_state(opacity_state(self._file, color[3] / 255))
            self._set(content, self._font(font), runs)
            content.add("Q")

    def finish(self) -> None:
        for font in self._fonts.values():
            font.write()

    def _font(self, font: Font) -> EmbeddedFont:
        if font not in self._fonts:
            self._fonts[font] = EmbeddedFont(self._file, font)
        return self._fonts[font]

    def _set(self, content: ContentStream, font: EmbeddedFont, runs: Iterable[GlyphRun]) -> None:
        lines, textless = [], []
        for run in runs:
            shown, rest = font.show(run.glyphs)
            if shown:
                lines.append(
                    f"{run.size:.4f} 0 0 {-run.size:.4f} {run.x:.3f} {run.y:.3f} Tm{shown}"
                )
            if rest:
                textless.append((run, rest))
        if lines:
            content.add("\n".join((f"BT {content.name('F', font.reference)} 1 Tf", *lines, "ET")))
        for run, rest in textless:
            self._trace(content, run, rest, "f")

    def _outline(self, content: ContentStream, text: Text, runs: list[GlyphRun]) -> None:
        """Draw it as paths, so that a search finds the words once."""
        outline = runs[0].outline
        assert outline
        is_opaque = outline.color[3] == 255
        target = content if is_opaque else ContentStream()
        target.add(f"q {rgb(outline.color)} RG 1 j 1 J")
        for run in runs:
            target.add(f"{number(2 * outline.width / run.size * UNITS_PER_EM)} w")
            self._trace(target, run, run.glyphs, "S")
        target.add("Q")
        if not is_opaque:
            content.add("q")
            content.set_state(opacity_state(self._file, outline.color[3] / 255))
            content.place(self._file.add_form(target, text.ink.grown(1), "DeviceRGB"))
            content.add("Q")

    def _trace(
        self, content: ContentStream, run: GlyphRun, glyphs: Iterable[Glyph], verb: str
    ) -> None:
        font, unit = self._font(run.font), run.size / UNITS_PER_EM
        for glyph in glyphs:
            if path := font.path(glyph.id):
                x, y = run.x + glyph.x * run.size, run.y + glyph.y * run.size
                content.add(f"q {numbers((unit, 0, 0, -unit, x, y), 6)} cm {path} {verb} Q")
