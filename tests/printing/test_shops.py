"""Files for print shops. No validator is to be had, so the rules of PDF/X-1a are tested here."""

import io
from pathlib import Path

import pikepdf
import pytest
from PIL import Image, ImageCms, ImageDraw
from printed import deck, print_pdf
from support import letter

from tts_builder.printing import cmyk

LAYERS = """[{rect: full, fill: '{{ paint }}'},
    {rect: [0, 0, 63.5, 20], fill: black},
    {ellipse: [5, 22, 20, 20], fill: '#0000ff80', shadow: black},
    {text: '🧌 {mdi/sword}', box: [30, 22, 30, 20], size: 8},
    {text: 'H', box: [5, 45, 50, 40], size: 30, bold: true, color: '#111'}]"""
ITEMS = "[{name: A, paint: red, count: 2}, {name: B, paint: lime}]"


def cards(project, layers=LAYERS, items=ITEMS, **keys):
    project.image("back.png", "B", (750, 1050))
    deck(project, layers, items, more=", back: back.png", **keys)


def inks(page):
    (image,) = page.Resources.XObject.values()
    return Image.frombytes("CMYK", (int(image.Width), int(image.Height)), image.read_bytes())


def inches(box):
    return [round(float(edge) / 72, 3) for edge in box]


def most_ink(image):
    return max(sum(color) for _, color in image.getcolors(10**6)) * 100 / 255


def export(project, *flags):
    result = project.run("export", "--out", project.out, "--dpi", "40", *flags)
    assert result.exit_code == 0, result.stderr
    project.stderr = result.stderr
    return sorted(p.relative_to(project.out).as_posix() for p in project.out.rglob("*.png"))


@pytest.mark.parametrize(
    ("shop", "order"), [("any", "RBRBGB"), ("mbprint", "RBRBGB"), ("drivethrucards", "BRBRBG")]
)
def test_each_copy_has_two_pages_in_the_shops_order_with_bleed_and_no_marks(project, shop, order):
    cards(project, "[{rect: full, fill: '{{ paint }}'}]")

    pdf = print_pdf(project, "--shop", shop, "--dpi", "50")

    for x, y in ((0.5, 0.5), (35, 45), (69, 94)):
        assert "".join(pdf.letter(x, y, page) for page in range(len(pdf))) == order
    assert not pdf.text().strip()
    bleed = 0.125 if shop == "drivethrucards" else 0.118
    with pdf.objects() as file:
        for page in file.pages:
            assert inches(page.TrimBox) == pytest.approx([bleed, bleed, 2.5 + bleed, 3.5 + bleed])
            assert inches(page.BleedBox) == inches(page.MediaBox)
            assert inches(page.BleedBox) == pytest.approx([0, 0, 2.5 + 2 * bleed, 3.5 + 2 * bleed])


def test_the_file_keeps_the_rules_of_pdf_x_1a(project):
    cards(project)

    pdf = print_pdf(project, "--shop", "drivethrucards", "--dpi", "72")

    assert "No shop or validator has seen" in pdf.stderr
    with pdf.objects() as file:
        assert (file.pdf_version, file.is_encrypted, len(file.trailer.ID)) == ("1.4", False, 2)
        info = file.docinfo
        assert (str(info.GTS_PDFXVersion), info.Trapped, str(info.Title)) == (
            "PDF/X-1a:2003",
            "/False",
            "Test",
        )
        assert str(info.CreationDate).startswith("D:2") and str(info.ModDate).startswith("D:2")
        assert "Twemoji" in str(info.Subject)
        (intent,) = file.Root.OutputIntents
        profile = ImageCms.ImageCmsProfile(
            io.BytesIO(intent.DestOutputProfile.read_bytes())
        ).profile
        assert (intent.S, intent.DestOutputProfile.N, profile.xcolor_space) == (
            "/GTS_PDFX",
            4,
            "CMYK",
        )
        assert "TR 003" in str(intent.OutputConditionIdentifier) and "TR 003" in profile.copyright
        for one in file.objects:
            assert {"/SMask", "/Group", "/ExtGState", "/Font", "/JS", "/AA", "/Annots"}.isdisjoint(
                one.keys()
            )
            assert one.get("/ColorSpace", "/DeviceCMYK") == "/DeviceCMYK"
            assert one.get("/Filter", "/FlateDecode") == "/FlateDecode"
        for page in file.pages:
            verbs = {str(verb) for _, verb in pikepdf.parse_content_stream(page)}
            assert verbs == {"q", "Q", "cm", "Do"}
            assert most_ink(inks(page)) <= 240
    assert len(pdf.images()) == 3
    assert (
        print_pdf(project, "--shop", "drivethrucards", "--dpi", "72").path.read_bytes()
        == pdf.path.read_bytes()
    )


def test_black_text_is_in_black_ink_alone_and_black_art_is_not(project):
    cards(project, items="[{name: A, paint: white}, {name: B, paint: yellow}]")

    with print_pdf(project, "--shop", "mbprint", "--dpi", "72").objects() as file:
        white, yellow = inks(file.pages[0]), inks(file.pages[2])

    text = (15, 140, 180, 255)
    assert [band[1] for band in white.crop(text).getextrema()] == [0, 0, 0, 255]
    on_yellow = [color for _, color in yellow.crop(text).getcolors()]
    assert (0, 0, 0, 255) in on_yellow
    # Round the letters, the ground gives way to the black evenly: there is no halo.
    full = max(color[2] for color in on_yellow)
    assert all(abs(y - full * (255 - k) / 255) < 14 for _, _, y, k in on_yellow)
    assert min(white.getpixel((90, 30))) > 50


def test_the_ink_limit_and_the_users_profile_are_obeyed(project):
    cards(project)
    icc = (Path(cmyk.__file__).parent / "profiles" / "fogra39.icc").read_bytes()
    project.write("press.icc", icc)
    flags = ("--shop", "any", "--profile", "press.icc", "--dpi", "50")

    with print_pdf(project, *flags, "--ink-limit", "180").objects() as file:
        assert 175 < most_ink(inks(file.pages[0])) <= 180
        assert file.Root.OutputIntents[0].DestOutputProfile.read_bytes() == icc

    project.write("press.icc", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    assert "not a colour profile" in project.errors("print", "--out", "a.pdf", *flags)


@pytest.mark.parametrize(
    "flags",
    [("--shop", "any", "--duplex"), ("--profile", "swop"), ("--shop", "any", "--ink-limit", "200")],
)
def test_flags_that_would_do_nothing_are_refused(project, flags):
    cards(project)

    assert project.run("print", "--out", "a.pdf", *flags).exit_code == 2


@pytest.mark.parametrize("flags", [(), ("--profile", "swop")])
def test_landscape_cards_stand_upright_with_their_tops_back_to_back(project, flags):
    project.game("""
        layouts: {card: {size: [88.9, 63.5], layers: [{rect: [0, 0, 88.9, 20], fill: red}]}}
        components: {cards: {face: card, back: card}, cube: {kind: piece}}
    """)

    pdf = print_pdf(project, "--shop", "any", "--dpi", "50", *flags)

    assert pdf.size() == (69.5, 94.9)
    assert [pdf.letter(x, 45, page) for page in (0, 1) for x in (10, 60)] == [".", "R", "R", "."]
    assert "Left out: cube (not cards" in pdf.stderr


def test_the_game_crafter_gets_counts_in_names_and_upright_cards(project):
    cards(project, "[{rect: full, fill: '{{ paint }}'}]", size="[88.9, 63.5]")

    assert export(project, "--shop", "gamecrafter") == [
        "cards/a[back].png",
        "cards/a[face,2].png",
        "cards/b[back].png",
        "cards/b[face,1].png",
    ]
    with Image.open(project.out / "cards/a[face,2].png") as image:
        assert (image.size, letter(image.getpixel((5, 5)))) == ((110, 150), "R")
    assert "sizes known" not in project.stderr

    project.edit("game.yaml", "count: 2", "count: 3")
    names = export(project, "--shop", "gamecrafter", "--only", "a")
    assert [name for name in names if "face" in name] == [
        "cards/a[face,3].png",
        "cards/b[face,1].png",
    ]


def test_other_uploaders_get_a_numbered_file_a_copy(project):
    cards(project)

    assert export(project, "--shop", "makeplayingcards") == [
        "cards/backs/back.png",
        "cards/fronts/0001-a.png",
        "cards/fronts/0002-a.png",
        "cards/fronts/0003-b.png",
    ]


@pytest.mark.parametrize("flag", ["--shop", "--preset"])
def test_a_size_that_the_shop_lacks_is_warned_of(project, flag):
    cards(project, size="[63, 88]")

    export(project, flag, "gamecrafter")

    assert '"cards" is 63 x 88 mm' in project.stderr and "size: [63.5, 88.9]" in project.stderr


def test_a_picture_with_clear_round_corners_bleeds_there_too(project):
    picture = Image.new("RGBA", (250, 350))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 249, 349), 14, "yellow", "blue", 10)
    picture.save(project.write("a.png", b""))
    project.game("components: {cards: {face: a.png}}")

    export(project)
    pdf = print_pdf(project, "--shop", "any")

    with Image.open(project.out / "cards/fronts/cards.png") as image:
        assert {letter(image.getpixel((x, y))) for x in (0, 6, 109) for y in (0, 6, 149)} == {"B"}
    assert {pdf.letter(x, y) for x in (0.5, 3.5, 69) for y in (0.5, 3.5, 94)} == {"B"}
