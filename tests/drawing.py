"""Drawing one face from a few lines of layout, and reading what came of it."""

import textwrap
from typing import NamedTuple

from PIL import Image, ImageChops
from support import letter

from tts_builder.diagnostics import Report
from tts_builder.diagnostics.faults import render
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing, Text
from tts_builder.layout.display_list import Image as ImageNode
from tts_builder.load import load_project
from tts_builder.render.painter import Painter

SQUARE_SVG = '<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="#f00"/></svg>'


class Drawn(NamedTuple):
    drawing: Drawing
    picture: Image.Image
    messages: str

    @property
    def letters(self):
        """The pixels, a letter each."""
        width, height = self.picture.size
        pixel = self.picture.getpixel
        return ["".join(letter(pixel((x, y))) for x in range(width)) for y in range(height)]

    @property
    def runs(self):
        return [run for node in self.drawing.walk() if isinstance(node, Text) for run in node.runs]

    @property
    def images(self):
        return [node for node in self.drawing.walk() if isinstance(node, ImageNode)]

    @property
    def lines(self):
        """The text of each line, as it stands from left to right."""
        lines = {}
        for run in self.runs:
            lines[round(run.y, 3)] = lines.get(round(run.y, 3), "") + text_of(run)
        return list(lines.values())

    @property
    def ink(self):
        """The box of all that is not white, in pixels."""
        white = Image.new("RGB", self.picture.size, "white")
        return ImageChops.difference(self.picture, white).getbbox()

    def run(self, text):
        return next(run for run in self.runs if text_of(run).strip() == text)


def text_of(run):
    return "".join(glyph.text for glyph in run.glyphs)


def load(project, *layers, size=(60, 40), items="{name: One}", top="", layouts="", draft=False):
    project.game(
        f"{textwrap.dedent(top)}\n"
        "components:\n"
        f"  cards: {{kind: card, face: main, items: [{items}]}}\n"
        "layouts:\n"
        f"{textwrap.indent(textwrap.dedent(layouts), '  ')}\n"
        f"  main:\n    size: {list(size)}\n    layers:\n"
        + "".join(f"      - {layer}\n" for layer in layers)
    )
    return load_project(".", Report(), draft=draft)


def draw(project, *layers, scale=1, faulty=False, draft=False, paint=None, **game):
    """Draw the first item at `scale` pixels a millimetre. Unless `faulty`, all must be well."""
    loaded = load(project, *layers, draft=draft, **game)
    files, report, options = loaded.files, loaded.report, paint or {}
    face = next(loaded.game.items()).face
    drawing = Composer(loaded.game, files, report, draft=draft).compose(face)
    extra = 2 * options.get("bleed_mm", 0)
    size = [round((side + extra) * scale) for side in (face.width_mm, face.height_mm)]
    picture = Painter(files, report, draft=draft).paint(drawing, tuple(size), **options)
    messages = render(report.diagnostics)
    assert bool(messages) == faulty, messages
    return Drawn(drawing, picture, messages)


def is_near(pixel, color, within=3):
    return all(abs(a - b) <= within for a, b in zip(pixel, color, strict=True))
