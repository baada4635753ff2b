import io
import struct
import zlib

import pytest
from drawing import draw, is_near
from PIL import Image, ImageChops, ImageCms, ImageOps
from support import letter

from tts_builder.diagnostics import Report
from tts_builder.geometry.boxes import Box
from tts_builder.render import images
from tts_builder.source.files import ProjectFiles


def encoded(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def color_of(project, name, data):
    """Return how a picture of one colour looks over blue."""
    project.write(name, data)
    layers = ("{rect: full, fill: blue}", f"{{image: {name}}}")
    return draw(project, *layers, size=(4, 4)).picture.getpixel((2, 2))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("box: [1, 0, 2, 1], fit: cover", [".GB.", "...."]),
        ("box: [1, 0, 2, 1], fit: cover, focus: 100% 50%", [".BY.", "...."]),
        ("box: [0, 0, 4, 3]", ["....", "RGBY"]),
        ("fit: stretch", ["RGBY", "RGBY"]),
        ("fit: stretch, zoom: 2, focus: [0, 0]", ["RRGG", "RRGG"]),
        ("box: [0, 0, 4, auto], flip: horizontal", ["YBGR", "...."]),
        ("box: [-2, 0, 4, 1]", ["BY..", "...."]),
        ("box: [-2, 0, 4, 1], rotate: 180", ["GR..", "...."]),
        ("box: [-1.5, -0.5, 4, 1], rotate: 90", ["B...", "Y..."]),
        ("box: [-1.5, -0.5, 4, 1], rotate: -90", ["G...", "R..."]),
        ("box: [0, 0, 4, 1], tint: black", ["KKKK", "...."]),
        ("box: [0, 0, 4, 1], clip: [[1, 0], [3, 0], [3, 1], [1, 1]]", [".GB.", "...."]),
    ],
)
def test_an_image_is_fitted_framed_and_turned(project, keys, expected):
    project.stripes("art.png", "RGBY")

    assert draw(project, f"{{image: art.png, {keys}}}", size=(4, 2)).letters == expected


def test_an_image_turns_clockwise_by_any_angle(project):
    project.stripes("art.png", "RB", (20, 10))

    rows = draw(
        project, "{image: art.png, box: [5, 10, 20, 10], rotate: 45}", size=(30, 30)
    ).letters

    assert (rows[10][10], rows[19][19], rows[8][21]) == ("R", "B", ".")


def test_corners_are_rounded(project):
    project.image("art.png", "R", (8, 8))

    rows = draw(project, "{image: art.png, radius: [4, 0, 0, 0]}", size=(8, 8)).letters

    assert (rows[0][0], rows[0][7], rows[7][0]) == (".", "R", "R")


@pytest.mark.parametrize("mode", ["LA", "L"])
def test_a_mask_works_by_transparency_or_else_by_whiteness(project, mode):
    data = {"LA": b"\0\xff\0\0", "L": b"\xff\0"}[mode]
    project.write("mask.png", encoded(Image.frombytes(mode, (2, 1), data), "PNG"))

    drawn = draw(project, "{group: [{rect: full, fill: red}], mask: mask.png}", size=(2, 1))

    assert drawn.letters == ["R."]
    assert [path.name for path in drawn.drawing.files] == ["mask.png"]


def test_an_empty_name_draws_nothing(project):
    assert draw(project, '{image: "{{ art }}"}', items='{name: A, art: ""}').ink is None


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", [2, 3, 5, 6, 8])
def test_a_turned_photograph_is_upright(project, kind, orientation):
    stored = Image.new("RGB", (64, 32), "blue")
    stored.paste("red", (0, 0, 32, 16))
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(stored, kind, exif=exif)
    path = project.write("photo.img", data)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    files = ProjectFiles([project.folder], Report())

    opened = images.open_image(files, path)

    assert images.image_size(files, path) == upright.size
    assert opened.tobytes() == upright.tobytes()
    assert opened.size == ((32, 64) if orientation > 4 else (64, 32))


def test_a_cmyk_jpeg_is_red_with_and_without_adobe_s_marker(project):
    adobe = encoded(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG")
    # Pillow writes the inks inverted, so inverting them first stores them plainly.
    plain = encoded(Image.new("CMYK", (8, 8), (255, 0, 0, 255)), "JPEG")
    marker = plain.index(b"\xff\xee")

    for data in (adobe, plain[:marker] + plain[marker + 16 :]):
        assert is_near(color_of(project, "red.jpg", data), (255, 0, 0))


def test_an_icc_profile_is_honoured_and_a_damaged_one_ignored(project):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"____").replace(b"gXYZ", b"rXYZ").replace(b"____", b"gXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    red = Image.new("RGB", (4, 4), "red")

    assert letter(color_of(project, "a.png", encoded(red, "PNG", icc_profile=swapped))) == "G"
    assert letter(color_of(project, "b.png", encoded(red, "PNG", icc_profile=b"junk"))) == "R"


def test_sixteen_bits_are_scaled_not_clipped(project):
    data = encoded(Image.new("I;16", (4, 4), 0x8000), "PNG")

    assert is_near(color_of(project, "grey.png", data), (128, 128, 128))


def test_palette_transparency_lets_the_frame_show_through(project):
    icon = Image.new("P", (4, 4), 0)
    icon.putpalette([255, 0, 0])

    color = color_of(project, "icon.png", encoded(icon, "PNG", transparency=b"\x80"))

    assert is_near(color, (128, 0, 127))


@pytest.mark.parametrize("has_simd", [True, False])
def test_scaling_lets_no_hidden_colour_into_soft_edges(monkeypatch, has_simd):
    if not has_simd:
        monkeypatch.setattr(images, "cykooz_resizer", None)
    icon = Image.new("RGBA", (31, 31), (0, 255, 0, 0))
    icon.paste("red", (0, 0, 15, 31))

    small = images.scaled(icon, (8, 8))

    assert max(green for _, (_, green, _, alpha) in small.getcolors() if alpha) == 0


def test_both_scalers_give_nearly_the_same_pixels(monkeypatch):
    art = Image.radial_gradient("L").convert("RGB")
    quick = images.scaled(art, (70, 50), Box(0.1, 0.2, 0.7, 0.75))
    monkeypatch.setattr(images, "cykooz_resizer", None)

    plain = images.scaled(art, (70, 50), Box(0.1, 0.2, 0.7, 0.75))

    assert ImageChops.difference(quick, plain).convert("L").getextrema()[1] <= 2


def test_a_large_jpeg_is_decoded_no_larger_than_needed(project):
    path = project.image("big.jpg", "R", (1600, 800))

    opened = images.open_image(ProjectFiles([project.folder], Report()), path, at_least=(300, 100))

    assert opened.size == (400, 200)


@pytest.mark.parametrize(
    ("size", "bleed"), [((750, 1050), 0), ((825, 1125), 37), ((822, 1122), 36)]
)
def test_a_face_is_cut_to_its_border_with_and_without_bleed(project, size, bleed):
    face = Image.new("RGB", size, "red")
    face.paste("blue", (bleed, bleed, size[0] - bleed, size[1] - bleed))
    face.paste("white", (bleed + 30, bleed + 30, size[0] - bleed - 30, size[1] - bleed - 30))
    project.write("face.png", encoded(face, "PNG", compress_level=1))

    drawn = draw(
        project,
        "{rect: full}",
        items="{name: A, face: face.png}",
        scale=2,
        faulty=bleed > 0,
        size=(63.5, 88.9),
    )

    assert (drawn.picture.width, drawn.letters[80][:1], drawn.letters[1][60]) == (127, "B", "B")
    assert "R" not in "".join(drawn.letters)
    assert drawn.messages.startswith("note: took" if bleed else "")


def test_a_name_in_the_wrong_case_or_with_backslashes_is_found(project):
    project.image("art/Spear.PNG", "R")

    drawn = draw(project, r"{image: 'art\spear.png', fit: cover}", size=(1, 1), faulty=True)

    assert drawn.letters == ["R"]
    assert 'warning: took "Spear.PNG"' in drawn.messages


def huge_png(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    start = b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header))
    return start + b"\0\0\0\0IDAT"


@pytest.mark.parametrize("draft", [False, True])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, 'there is no file "art.png"'),
        (b"<html>Sign in</html>", "is not an image that can be read"),
        (encoded(Image.linear_gradient("L"), "JPEG")[:-900], "is damaged"),
        (huge_png(9_000), "more than 64 million pixels"),
        (huge_png(10_000), "more than 64 million pixels"),
        (huge_png(90_000), "more than 64 million pixels"),
    ],
    ids=["missing", "html", "cut off", "large", "larger", "huge"],
)
def test_bad_art_is_an_error_or_in_a_draft_a_mark(project, data, message, draft):
    if data:
        project.write("art.png", data)

    drawn = draw(project, "{image: art.png}", draft=draft, faulty=True, scale=10, size=(9, 9))

    assert drawn.messages.startswith("warning:" if draft else "error:")
    assert message in drawn.messages and "game.yaml:" in drawn.messages
    assert drawn.picture.getpixel((45, 45)) == (255, 0, 200)
