"""Drawing the manual's pictures from the examples that they stand beside.

A comment on the line before an image says what it shows:

    <!-- shows: faces -->                    each item of the game
    <!-- shows: faces and backs -->          and the first back of each deck
    <!-- shows: faces of cards.csv -->       each card of a lone table
    <!-- shows: template examples/NAME -->   that folder's card.svg, and the cards made from it
    <!-- shows: simulate --players 3 -->     the table that this command draws
    <!-- shows: table.png -->                a file that one of the page's commands writes
    <!-- shows: cards.pdf 1 2 -->            those pages of such a file

The game is the nearest example above, or what the page's named blocks have written so far.
"""

import io
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import fontpkg_cinzel
import fontpkg_noto_sans
import fontpkg_noto_serif
import pypdfium2
import resvg_py
from manual import ROOT, blocks_in, run_line, write_block
from PIL import Image, ImageDraw, ImageFilter

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.load import load_project
from tts_builder.render.painter import Painter

SHOWN = re.compile(r"<!-- shows: (.*) -->\n!\[[^\]]+\]\((.*)\)")
GROUND = "#e9ebee"
GAP_PX = 20
PIXELS_A_MM = 3.8
PAGE_HEIGHT_PX = 440
TABLE_WIDTH_PX = 1000


class Picture(NamedTuple):
    path: Path
    subject: str
    above: str  # The page's text, down to the picture.


def pictures(page):
    text = page.read_text("utf-8")
    return [
        Picture(page.parent / found[2], found[1], text[: found.start()])
        for found in SHOWN.finditer(text)
    ]


def draw(picture):
    """Return the picture, made in the current folder, which should be empty."""
    first, *rest = picture.subject.split()
    _follow(blocks_in(picture.above), wanted=first if "." in first else None)
    if first == "faces":
        return _in_a_row(_faces(rest[-1] if "of" in rest else ".", with_backs="backs" in rest))
    if first == "template":
        shutil.copytree(ROOT / rest[0], ".", dirs_exist_ok=True)
        run_line("tts-builder new my-game --from cards.csv --template card.svg")
        cards = list(_faces("my-game", with_backs=False))
        return _in_a_row([_as_in_an_editor("card.svg", cards[0].height), *cards])
    if first.endswith(".pdf"):
        with pypdfium2.PdfDocument(first) as pdf:
            return _in_a_row([_page(pdf[int(number) - 1]) for number in rest])
    if first == "simulate":
        first = "table.png"
        run_line(f"tts-builder {picture.subject} --picture {first}")
    with Image.open(first) as table:
        table.thumbnail((TABLE_WIDTH_PX, TABLE_WIDTH_PX), Image.Resampling.LANCZOS)
        return table.convert("RGB")


def _follow(blocks, wanted):
    """Do what leads to the picture, and none of the page's other commands."""
    for block in blocks:
        if block.file:
            write_block(block)
        elif block.language == "yaml" and not wanted:
            has_head = block.text.startswith("format:")
            head = "" if has_head else "format: 1\nname: Example\n"
            write_block(block._replace(file="game.yaml", text=head + block.text))
        for line in block.text.splitlines() if block.language == "sh" else ():
            words = shlex.split(line, comments=True)
            if words[0] == "cd" and words[1] != "..":
                os.chdir(words[1])
            elif words[1] == "new" or wanted in words:
                run_line(line)


def _faces(game, with_backs):
    project = load_project(game, report := Report())
    composer = Composer(project.game, project.files, report)
    painter = Painter(project.files, report)
    for component in project.game.components.values():
        shown = [(item.face, item.shape) for item in component.items]
        if with_backs and component.kind == "card":
            shown.append((component.items[0].back, component.items[0].shape))
        for face, shape in shown:
            scale = 2 * PIXELS_A_MM * max(1, 50 / max(face.width_mm, face.height_mm))
            width, height = round(face.width_mm * scale), round(face.height_mm * scale)
            painted = painter.paint(composer.compose(face), (width, height)).convert("RGB")
            mask = Image.new("L", painted.size)
            corners = [(x * scale, y * scale) for x, y in shape.points]
            ImageDraw.Draw(mask).polygon(corners, fill=255)
            painted.putalpha(mask)
            yield painted.reduce(2)
    report.stop_if_errors()


def _as_in_an_editor(path, height):
    fonts = (fontpkg_cinzel, fontpkg_noto_sans, fontpkg_noto_serif)
    folders = [str(Path(package.__file__).parent) for package in fonts]
    png = resvg_py.svg_to_bytes(
        svg_path=path, height=2 * height, dpi=96, skip_system_fonts=True, font_dirs=folders
    )
    return Image.open(io.BytesIO(png)).convert("RGBA").reduce(2)


def _page(page):
    scale = 2 * PAGE_HEIGHT_PX / page.get_height()
    return page.render(scale).to_pil().convert("RGBA").reduce(2)


def _in_a_row(images):
    images = list(images)
    width = sum(image.width + GAP_PX for image in images) + GAP_PX
    row = Image.new("RGBA", (width, max(image.height for image in images) + 2 * GAP_PX))
    left = GAP_PX
    for image in images:
        row.paste(image, (left, (row.height - image.height) // 2))
        left += image.width + GAP_PX
    ground = Image.new("RGB", row.size, GROUND)
    ground.paste("#9aa0aa", (0, 1), row.getchannel("A").filter(ImageFilter.GaussianBlur(3)))
    ground.paste(row, mask=row)
    return ground
