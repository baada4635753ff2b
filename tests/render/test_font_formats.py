"""Web fonts and colour fonts. In each font made here, "A" is a square."""

import io

import pytest
from drawing import draw, load
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image
from printed import print_pdf

TEXT = "{text: A, font: block.ttf, size: 20, color: blue, box: [10, 5, 40, 30]}"


def block_font(kind):
    builder, pen = FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 800), (800, 800), (800, 0)):
        pen.lineTo(point)
    pen.closePath()
    names = [".notdef", "A", "square"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({65: "A"})
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (800, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    font = builder.font
    if kind.startswith("COLR"):
        paint = {"Format": 10, "Glyph": "square", "Paint": {"Format": 2, "PaletteIndex": 0}}
        builder.setupCOLR({"A": [("square", 0)] if kind == "COLRv0" else paint})
        builder.setupCPAL([[(1, 0, 0, 1)]])
    elif kind == "SVG":
        font["SVG "] = newTable("SVG ")
        square = '<rect id="glyph1" y="-800" width="800" height="800" fill="red"/>'
        document = f'<svg xmlns="http://www.w3.org/2000/svg">{square}</svg>'
        font["SVG "].docList = [SVGDocument(document, 1, 1)]
    elif kind == "sbix":
        Image.new("RGBA", (80, 80), "red").save(png := io.BytesIO(), "PNG")
        font["sbix"], strike = newTable("sbix"), Strike(ppem=100)
        strike.glyphs["A"] = Glyph("A", graphicType="png ", imageData=png.getvalue())
        font["sbix"].strikes = {100: strike}
    else:
        font.flavor = kind
    font.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("kind", ["COLRv0", "COLRv1", "SVG", "sbix"])
def test_a_colour_font_has_its_colours_on_sheets_and_in_print(project, kind):
    project.write("block.ttf", block_font(kind))

    pixels = "".join(draw(project, TEXT, scale=2).letters)
    pdf = print_pdf(project)

    assert (pixels.count("R") / 4, pixels.count("B")) == (pytest.approx(256, rel=0.07), 0)
    assert (pdf.area("R"), pdf.area("B")) == (pytest.approx(256, rel=0.07), 0)
    assert "A" in pdf.text().split()


@pytest.mark.parametrize("kind", ["woff", "woff2"])
def test_a_web_font_is_drawn_and_a_damaged_one_is_named(project, kind):
    project.write(f"block.{kind}", font := block_font(kind))
    text = TEXT.replace("ttf", kind)

    pixels = "".join(draw(project, text, scale=2).letters)
    area = print_pdf(project).area("B")
    project.write(f"block.{kind}", font[: len(font) // 2])
    load(project, text)

    assert [pixels.count("B") / 4, area] == pytest.approx([256, 256], rel=0.07)
    assert f'the font "block.{kind}" is damaged' in project.errors("check")
