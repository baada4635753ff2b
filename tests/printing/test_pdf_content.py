"""A page shows what the sheets show, with real text and with each picture stored once."""

import random
import re

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageCms, ImageFilter, ImageStat
from printed import deck, print_pdf

from tts_builder.diagnostics import Report
from tts_builder.layout.composer import Composer
from tts_builder.render.painter import Painter

# These put the top left of the first card at (10, 10).
PLAIN = ("--marks", "none", "--paper", "80x80", "--margin", "5")
SQUARE = "[60, 60]"
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<circle cx="5" cy="5" r="4" fill="teal"/><rect width="3" height="3" fill="red"/></svg>"""
LAYERS = {
    "gradients": "{rect: [2, 2, 56, 25], radius: 5, fill: {linear: [red, gold, navy], angle: 20}},"
    "{ellipse: [2, 30, 56, 28], fill: {radial: [blue, '#f000']}}",
    "placed stops": "{rect: full, fill: [red, 'gold 30%', 'silver 60%', 'blue 90%']}",
    "strokes": "{rect: [8, 8, 40, 40], stroke: [red, '#00f4'], stroke_width: 4, rotate: 15},"
    "{line: [[5, 55], [55, 50]], stroke: green, stroke_width: 3, dash: [6, 5], rounded: true}",
    "group opacity": "{opacity: 0.5, group: [{rect: [5, 5, 35, 35], fill: red},"
    "{rect: [20, 20, 35, 35], fill: blue}]}",
    "shadow": "{rect: [10, 10, 30, 30],shadow: {color: black, offset: [6, 9], blur: 6}, fill: red}",
    "cropped art": "{image: art.png, box: [5, 5, 30, 50], fit: cover, focus: [1, 0], radius: 9}",
    "mask": "{image: art.png, fit: stretch, mask: fade.png}",
    "svg": "{image: a.svg, box: [2, 2, 30, 30]},"
    "{image: a.svg, box: [25, 30, 30, 25], tint: '#f0f8'}",
    "text": "{text: 'Wa*ve* **fi** 夢', size: 18, color: '#00f8',stroke: red, stroke_width: 0.8}",
    "made-up italic": "{text: '*Hat*', font: display, size: 28, rotate: 30}",
}


def noise(seed, size=(96, 64)):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1]))


def first_card(project):
    return print_pdf(project, *PLAIN, "--bleed", "0")


@pytest.mark.parametrize("layers", LAYERS.values(), ids=LAYERS)
def test_a_page_looks_like_the_painted_card(project, layers):
    project.stripes("art.png", "RGBY", (400, 300))
    Image.linear_gradient("L").save(project.folder / "fade.png")
    project.write("a.svg", SVG)
    deck(project, f"[{layers}]", size=SQUARE)
    shown = print_pdf(project, "--marks", "none", "--paper", "100x100", "--bleed", "0")
    loaded, report = project.load(), Report()
    drawing = Composer(loaded.game, loaded.files, report).compose(next(loaded.game.items()).face)
    painted = Painter(loaded.files, report).paint(drawing, (480, 480))

    pictures = (shown.picture(0, 8).crop((160, 160, 640, 640)), painted)
    difference = ImageChops.difference(*(p.filter(ImageFilter.BoxBlur(4)) for p in pictures))
    assert min(ImageStat.Stat(painted).mean) < 245
    assert max(ImageStat.Stat(difference).mean) < 3
    assert max(high for _, high in difference.getextrema()) < 60


def test_text_can_be_extracted_once_from_small_subset_fonts(project):
    words = "Office déjà-vu Ștefan 夢の廃墟 Ωμέγα"
    layer = "{text: '{{ name }}', size: 8pt, stroke: white, shadow: black}"
    deck(project, f"[{layer}]", f"[{{name: {words}}}]")
    pdf = print_pdf(project)

    assert pdf.text().count(words) == 1
    assert pdf.path.stat().st_size < 60_000
    with pdf.objects() as objects:
        fonts = [one for one in objects.objects if one.get("/Type") == "/FontDescriptor"]
        assert len(fonts) == 2
        assert all(re.match(r"/[A-Z]{6}\+Noto", str(font.FontName)) for font in fonts)
        assert all("/FontFile3" in font for font in fonts)


def test_jpegs_are_copied_and_shared_layers_are_stored_once(project):
    for number in range(3):
        noise(number).save(project.folder / f"{number}.jpg", progressive=number == 2)
    noise(9).save(project.folder / "frame.png")
    layers = (
        "[{image: '{{ name }}.jpg', box: [5, 5, 40, 30]}, {image: frame.png, box: [5, 40, 30, 30]},"
    )
    layers += "{text: Shared, box: [5, 75, 40, 9]}]"
    deck(project, layers, "[{name: '0', count: 9}, {name: '1'}, {name: '2'}]")
    pdf = print_pdf(project)

    assert len(pdf.images()) == 4
    assert {(project.folder / f"{n}.jpg").read_bytes() for n in range(3)} < set(pdf.images())
    assert pdf.text().count("Shared") == 11
    with pdf.objects() as objects:
        forms = [one for one in objects.objects if one.get("/Subtype") == "/Form"]
        on_cards = [form for form in forms if form.BBox[2] < 100]  # Not the pages' footers.
        assert sum(pikepdf.Name.Font in form.Resources for form in on_cards) == 1


def test_the_same_game_gives_the_same_bytes(project):
    project.write("a.svg", SVG)
    deck(project, f"[{LAYERS['svg']}, {LAYERS['text']}, {LAYERS['shadow']}]")

    assert print_pdf(project).path.read_bytes() == print_pdf(project).path.read_bytes()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_turned_jpeg_is_upright_and_loses_its_exif(project, orientation):
    upright = Image.new("RGB", (64, 32), "white")
    upright.paste("red", (0, 0, 32, 16))
    upright.paste("blue", (32, 0, 64, 16))
    undo = {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}.get(orientation)
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = orientation, "A private name"
    stored = upright if undo is None else upright.transpose(Image.Transpose(undo))
    stored.save(project.folder / "a.jpg", exif=exif)
    deck(project, "[{image: a.jpg, fit: stretch}]", size=SQUARE)
    pdf = first_card(project)

    assert [pdf.letter(x, y) for y in (20, 55) for x in (20, 55)] == list("RB..")
    assert b"private" not in pdf.path.read_bytes()


@pytest.mark.parametrize("is_adobe", [True, False])
def test_a_red_cmyk_jpeg_is_red(project, is_adobe):
    path = project.folder / "a.jpg"
    Image.new("CMYK", (16, 16), (0, 255, 255, 0) if is_adobe else (255, 0, 0, 255)).save(path)
    if not is_adobe:
        path.write_bytes(
            re.sub(b"\xff\xee\0\x0eAdobe.{7}", b"", path.read_bytes(), flags=re.DOTALL)
        )
    deck(project, "[{image: a.jpg}]", size=SQUARE)

    assert first_card(project).letter(40, 40) == "R"


def test_a_jpeg_in_srgb_is_copied_with_its_profile(project):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    noise(1).save(project.folder / "a.jpg", icc_profile=profile)
    deck(project, "[{image: a.jpg}]", size=SQUARE)

    assert first_card(project).images() == [(project.folder / "a.jpg").read_bytes()]


def test_the_ground_shows_through_a_palette_with_transparency(project):
    icon = Image.frombytes("P", (3, 1), bytes([0, 1, 2])).resize((90, 90))
    icon.putpalette([0, 0, 0, 255, 0, 0, 255, 0, 0])
    icon.save(project.folder / "a.png", transparency=bytes([0, 128, 255]))
    deck(project, "[{rect: full, fill: blue}, {image: a.png}]", size=SQUARE)
    pdf = first_card(project)

    assert [pdf.letter(x, 40) for x in (20, 60)] == list("BR")
    assert pdf.pixel(40, 40) == pytest.approx((128, 0, 127), abs=3)


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_a_cut_off_image_is_an_error_and_not_copied(project, name):
    noise(1).save(path := project.folder / name)
    path.write_bytes(path.read_bytes()[:-900])
    deck(project, f"[{{image: {name}, box: [5, 5, 40, 40]}}]")

    assert f'the image "{name}" is damaged' in project.errors("print", "--out", "a.pdf")
    assert "damaged" in print_pdf(project, "--draft").stderr


@pytest.mark.parametrize(
    ("layers", "around"),
    [
        ("{image: art.png, fit: stretch}", "RBRB"),
        ("{rect: full, stroke: blue, stroke_width: 1}", "BBBB"),
        ("{rect: {inset: -4}, fill: red}, {rect: [30, 0, 30, 60], fill: blue}", "RBRB"),
        ("{rect: [-3, 20, 2, 20], fill: lime}, {rect: {inset: 1}, fill: red}", "G..."),
    ],
)
def test_bleed_comes_from_layers_past_the_trim_or_else_from_their_edges(project, layers, around):
    project.stripes("art.png", "RB", (200, 200))
    deck(project, f"[{layers}]", size=SQUARE)
    pdf = print_pdf(project, "--marks", "none", "--paper", "100x100", "--bleed", "3")

    spots = ((17.7, 50), (82.3, 50), (17.7, 17.7), (82.3, 82.3))
    assert "".join(pdf.letter(*spot) for spot in spots) == around
    assert pdf.letter(16.5, 50) == "."


@pytest.mark.parametrize("bleed_px", [0, 37])
def test_a_face_keeps_its_whole_border_whether_or_not_its_file_has_bleed(project, bleed_px):
    size = (825, 1125) if bleed_px else (750, 1050)
    face = Image.new("RGB", size, "blue")
    face.paste("red", (bleed_px + 36, bleed_px + 36, bleed_px + 714, bleed_px + 1014))
    face.save(project.folder / "a.png")
    project.game("components: {cards: {kind: card, face: a.png, items: [{name: A}]}}")
    pdf = print_pdf(project, "--marks", "none", "--bleed", "3")

    left, top, right, bottom = pdf.box("B")
    assert (right - left, bottom - top) == pytest.approx((69.5, 94.9), abs=0.5)
    inside = (left + 6.05, top + 6.05, right - 6.05, bottom - 6.05)
    assert pdf.box("R") == pytest.approx(inside, abs=0.6)


def test_low_ink_leaves_bare_paper_for_art_and_keeps_pale_words_legible(project):
    project.image("art.png", "R")
    layers = """[{rect: full, fill: blue},
        {group: [{image: art.png, box: [0, 0, 60, 30], fit: stretch, art: true}]},
        {text: WORDS, box: [5, 5, 50, 20], size: 12, color: white}]"""
    deck(project, layers, size=SQUARE)
    pdf = print_pdf(project, *PLAIN, "--low-ink")

    assert (pdf.images(), pdf.letter(65, 35), pdf.letter(65, 55)) == ([], ".", ".")
    assert pdf.picture().crop((60, 60, 260, 140)).convert("L").getextrema()[0] < 80
    assert "WORDS" in pdf.text()
