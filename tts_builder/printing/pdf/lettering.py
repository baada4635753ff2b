"""The operators that set a text node."""

import itertools
import math
from collections.abc import Iterable
from operator import attrgetter

from tts_builder.fonts.font import Font, has_colors
from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import transformed
from tts_builder.layout.display_list import Glyph, GlyphRun, Text
from tts_builder.model.units import Rgba
from tts_builder.printing.pdf.cff import UNITS_PER_EM
from tts_builder.printing.pdf.file import ContentStream, PdfFile, number, numbers
from tts_builder.printing.pdf.fonts import EmbeddedFont
from tts_builder.printing.pdf.images import Embedded, Images, show
from tts_builder.printing.pdf.paints import opacity_state, rgb
from tts_builder.render.color_glyphs import LARGEST_EM_PX, glyph_picture, is_colored

_COLOR_GLYPH_PX_PER_MM = 20


class Letterer:
    def __init__(self, file: PdfFile, images: Images) -> None:
        self._file, self._images = file, images
        self._pictures: dict[tuple[Font, int, Rgba, int], tuple[Embedded, Box] | None] = {}
        self._fonts: dict[Font, EmbeddedFont] = {}

    def write(self, content: ContentStream, text: Text, scale: float) -> None:
        for outline, runs in itertools.groupby(text.runs, attrgetter("outline")):
            if outline and outline.width:
                self._outline(content, text, list(runs))
        for (font, color), runs in itertools.groupby(text.runs, attrgetter("font", "color")):
            content.add(f"q {rgb(color)} rg")
            if color[3] < 255:
                content.set_state(opacity_state(self._file, color[3] / 255))
            if has_colors(font):
                for run in runs:
                    self._set_in_color(content, run, scale)
            else:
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
        for (size, y), line in itertools.groupby(runs, attrgetter("size", "y")):
            scaling, baseline = f"{size:.4f} 0 0 {-size:.4f}", f"{y:.3f}"
            for run in line:
                shown, rest = font.show(run.glyphs)
                if shown:
                    lines.append(f"{scaling} {run.x:.3f} {baseline} Tm{shown}")
                if rest:
                    textless.append((run, rest))
        if lines:
            content.add("\n".join((f"BT {content.name('F', font.reference)} 1 Tf", *lines, "ET")))
        for run, rest in textless:
            self._trace(content, run, rest, "f")

    def _set_in_color(self, content: ContentStream, run: GlyphRun, scale: float) -> None:
        """PDF has no colour fonts. Each such glyph is a picture, over unseen text."""
        font, wanted_px = self._font(run.font), run.size * scale * _COLOR_GLYPH_PX_PER_MM
        em_px = min(2 ** math.ceil(math.log2(max(wanted_px, 32))), LARGEST_EM_PX)
        for is_picture, group in itertools.groupby(
            run.glyphs, lambda g: is_colored(run.font, g.id)
        ):
            glyphs = tuple(group)
            if not is_picture:
                self._set(content, font, [run._replace(glyphs=glyphs)])
                continue
            content.add("3 Tr")
            self._set(content, font, [run._replace(glyphs=tuple(g for g in glyphs if g.text))])
            content.add("0 Tr")
            for glyph in glyphs:
                if picture := self._picture(run.font, glyph.id, (*run.color[:3], 255), em_px):
                    embedded, box = picture
                    x, y = run.x + glyph.x * run.size, run.y + glyph.y * run.size
                    show(content, embedded, transformed(box, (run.size, 0, 0, run.size, x, y)))

    def _picture(
        self, font: Font, glyph: int, color: Rgba, em_px: int
    ) -> tuple[Embedded, Box] | None:
        if (key := (font, glyph, color, em_px)) not in self._pictures:
            drawn = glyph_picture(*key)
            self._pictures[key] = drawn and (self._images.pixels(drawn.pixels), drawn.box)
        return self._pictures[key]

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
