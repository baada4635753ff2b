import base64
import json

import pytest
from drawing import SQUARE_SVG, draw
from PIL import Image

from tts_builder.diagnostics import InputError, Report
from tts_builder.images.svg_warnings import svg_warnings
from tts_builder.render import svg, svg_worker
from tts_builder.source.files import ProjectFiles

HALVES = '<rect width="50%" height="100%" fill="red"/>'
HALVES += '<rect x="50%" width="50%" height="100%" fill="blue"/>'
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TTS_BUILDER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def picture(body):
    return f'<svg {NAMESPACES} viewBox="0 0 4 2">{body}</svg>'


def drawn_svg(project, text, keys="", **options):
    project.write("art.svg", text)
    return draw(project, f"{{image: art.svg, {keys}}}", size=(4, 2), **options)


@pytest.mark.parametrize(
    "attributes",
    [
        f'{NAMESPACES} viewBox="0 0 2 1"',
        'viewBox="0,0,2,1" width="100%" height="100%"',
        'width="20mm" height="10mm"',
        'width="2in" viewBox="0 0 200 100"',
        'width="8000" height="4000" viewBox="0 0 2 1"',
    ],
)
def test_an_svg_is_sharp_however_it_gives_its_size(project, attributes):
    drawn = drawn_svg(project, f"<svg {attributes}>{HALVES}</svg>", scale=100)

    assert [drawn.picture.getpixel((x, 199)) for x in (199, 200)] == [(255, 0, 0), (0, 0, 255)]


def test_an_svg_is_cropped_and_stretched_like_any_image(project):
    keys = "fit: stretch, zoom: 2, focus: [0.625, 0.5]"

    assert drawn_svg(project, picture(HALVES), keys).letters == ["RBBB", "RBBB"]


def test_styles_entities_and_use_survive(project):
    text = '<!DOCTYPE svg [<!ENTITY hue "lime">]>' + picture(
        '<style>rect.a { fill: &hue; }</style><defs><rect id="r" class="a" width="1" height="2"/>'
        '</defs><use xlink:href="#r"/><use href="#r" x="2"/>'
    )

    assert drawn_svg(project, text).letters == ["G.G.", "G.G."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "Shift_JIS", "windows-1251"])
def test_an_svg_can_be_in_any_encoding_that_it_declares(project, encoding):
    text = f'\n<?xml version="1.0" encoding="{encoding}"?>' + picture(f"<desc>Да</desc>{HALVES}")

    assert drawn_svg(project, text.encode(encoding)).letters == ["RRBB", "RRBB"]


def test_an_image_in_an_svg_is_drawn_and_counts_as_an_input(project):
    project.image("parts/my red.png", "R", (4, 2))
    project.write("parts/inner.svg", picture('<image href="my%20red.png" width="4" height="2"/>'))

    drawn = drawn_svg(project, picture('<image href="parts/inner.svg" width="4" height="2"/>'))

    assert drawn.letters == ["RRRR", "RRRR"]
    assert {path.name for path in drawn.drawing.files} == {"art.svg", "inner.svg", "my red.png"}


@pytest.mark.parametrize("draft", [False, True])
@pytest.mark.parametrize(
    "way", ["relative", "absolute", "file", "xlink", "filter", "nested", "entity"]
)
def test_an_svg_reads_nothing_outside_the_project(project, way, draft):
    outside = project.image("../outside.png", "R", (4, 2)).resolve()
    image = '<image href="{}" width="4" height="2"/>'
    inner = base64.b64encode(picture(image.format(outside)).encode()).decode()
    body = {
        "relative": image.format("../outside.png"),
        "absolute": image.format(outside),
        "file": image.format(outside.as_uri()),
        "xlink": image.format(outside).replace("href", "xlink:href"),
        "filter": f'<filter id="f"><feImage href="{outside}"/></filter><g filter="url(#f)"/>',
        "nested": image.format(f"data:image/svg+xml;base64,{inner}"),
        "entity": image.format("&name;"),
    }[way]
    text = f'<!DOCTYPE svg [<!ENTITY name "{outside}">]>' + picture(body)

    drawn = drawn_svg(project, text, faulty=True, draft=draft)

    assert drawn.messages.startswith("error:")
    assert "lies outside the game's folder" in drawn.messages
    assert drawn.ink is None


def multiplying(levels):
    groups = (f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 10 + "</g>" for n in range(levels))
    return picture("".join(groups) + f'<g id="g{levels}"/>')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<svg viewBox='0 0 1 1'>\n<g></svg>", "art.svg:2:"),
        ("<html/>", "is not an SVG"),
        ("<svg/>", "does not say how large it is"),
        ('<!DOCTYPE s [<!ENTITY x SYSTEM "game.yaml">]>' + picture("&x;"), "cannot be read"),
        (picture('<image href="art.svg"/>'), "refers to itself"),
        (picture('<g id="a"><use href="#a"/></g>'), "refers to itself"),
        (picture("<g>" * 5000 + "</g>" * 5000), "too complex"),
        (multiplying(9), "too complex"),
    ],
    ids=["broken", "html", "no size", "entity", "own image", "own use", "deep", "multiplying"],
)
def test_a_bad_svg_is_refused_with_a_reason(project, text, message):
    assert message in drawn_svg(project, text, faulty=True).messages


def test_an_svg_that_takes_too_long_is_stopped_and_the_next_is_drawn(project, monkeypatch):
    noise = '<filter id="f"><feTurbulence baseFrequency="9" numOctaves="9999"/></filter>'
    slow = picture(f'{noise}<rect width="4" height="2" filter="url(#f)"/>')
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"too much time.*art.svg"):
        patch.setattr("tts_builder.render.painter.FACE_SECONDS", 0.1)
        drawn_svg(project, slow, faulty=True, scale=200)

    assert drawn_svg(project, picture(HALVES), scale=100).picture.getpixel((0, 0)) == (255, 0, 0)


def test_an_svg_is_drawn_even_where_no_process_can_be_started(project, monkeypatch):
    monkeypatch.setattr(svg_worker, "_idle", [])
    monkeypatch.setattr(svg_worker.sys, "executable", str(project.folder / "no-python"))

    assert drawn_svg(project, picture(HALVES), scale=100).picture.getpixel((0, 0)) == (255, 0, 0)


def test_an_svg_is_drawn_once_and_again_only_if_it_or_its_entry_changes(
    project, cache, monkeypatch
):
    calls = []
    real = svg.rasterise_in_process
    monkeypatch.setattr(svg, "rasterise_in_process", lambda given: calls.append(1) or real(given))

    first = drawn_svg(project, SQUARE_SVG).letters
    assert (drawn_svg(project, SQUARE_SVG).letters, len(calls)) == (first, 1)
    (entry,) = (cache / "svg").iterdir()
    entry.write_bytes(entry.read_bytes()[:-20])
    assert (drawn_svg(project, SQUARE_SVG).letters, len(calls)) == (first, 2)
    assert drawn_svg(project, SQUARE_SVG.replace("#f00", "#00f")).letters == [".BB.", ".BB."]


def test_a_mirrored_svg_is_not_drawn_again(project, cache):
    project.write("art.svg", picture(HALVES))
    layers = (f"{{image: art.svg, fit: cover, flip: {way}}}" for way in ("none", "horizontal"))

    draw(project, *layers, size=(31.3, 17), scale=7)

    assert len(list((cache / "svg").iterdir())) == 1


def test_a_cache_that_cannot_be_written_does_no_harm(project, cache):
    cache.write_bytes(b"a file, not a folder")

    assert drawn_svg(project, SQUARE_SVG).letters == [".RR.", ".RR."]


def test_the_cache_drops_old_entries_beyond_its_limit(project, cache, monkeypatch):
    monkeypatch.setattr("tts_builder.storage.cache.MAX_CACHE_BYTES", 1000)
    (cache / "svg").mkdir(parents=True)
    (old := cache / "svg" / "old").write_bytes(bytes(2000))

    drawn_svg(project, SQUARE_SVG)

    assert not old.exists()


def test_text_in_an_svg_does_not_vanish(project):
    text = picture('<text y="2" font-size="2" font-family="Nowhere">Hi</text>')

    assert drawn_svg(project, text, scale=10, faulty=True).ink


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ('<text font-family="Arial">Hi</text>', "has text"),
        ("<text style=\"font-family:'Noto Sans'\">Hi</text><text font-family='sans-serif'/>", None),
        ("<text><tspan>{name}</tspan></text>", "stay as typed"),
        ('<switch><foreignObject requiredExtensions="ai"/><g/></switch>', None),
        ('<g fill="var(--ink)"/>', "CSS variable"),
        ("<style>g { fill: oklch(0.5 0.1 20) }</style>", "colour function"),
        ("<foreignObject></foreignObject>", "is not drawn"),
        ('<use href="other.svg#a"/>', "another file"),
        ('<g fill="url(#sky)"/>', "an id that it does not have"),
        ('<!-- <text> var(--a) --><g id="a" stop-color="red"/><use href="#a"/>', None),
    ],
)
def test_what_would_draw_wrongly_gets_a_warning_at_its_line(project, body, problem):
    path = project.write("art.svg", picture(f"\n{body}"))

    warnings = svg_warnings(ProjectFiles([project.folder], Report()), path)

    assert [(problem in found.message, found.span.line) for found in warnings] == (
        [(True, 2)] if problem else []
    )


def test_a_worker_ends_itself_when_no_build_is_left_to_stop_it():
    noise = '<filter id="f"><feTurbulence baseFrequency="9" numOctaves="99999"/></filter>'
    slow = picture(f'{noise}<rect width="4" height="2" filter="url(#f)"/>')
    worker = svg_worker._start()
    try:
        request = [{"svg_string": slow, "width": 2000}, 0.05, 2**30]
        svg_worker._send(worker.stdin, json.dumps(request).encode())

        assert worker.wait(60) != 0
    finally:
        svg_worker._stop(worker)


def lettered(text):
    return picture(f'<text y="1.6" font-size="1.6">{text}</text>')


@pytest.mark.parametrize("pair", ["日本", "★♞", "אש", "سع"])
def test_text_in_an_svg_is_drawn_from_the_fallback_fonts_not_as_boxes(project, pair):
    one, other = (drawn_svg(project, lettered(letter), scale=20).picture for letter in pair)

    assert one.tobytes() != other.tobytes()


def test_a_letter_of_an_svg_that_no_font_has_is_named(project):
    said = drawn_svg(project, lettered("a <tspan>👨\u200d👧</tspan>"), faulty=True).messages

    assert "U+1F468 MAN" in said and "U+1F467 GIRL" in said
    assert "JOINER" not in said


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_photo_in_an_svg_is_upright_and_in_its_own_colours(project, mode):
    photo, exif = Image.new("RGB", (32, 64), "red"), Image.Exif()
    photo.paste("blue", (0, 0, 32, 32))
    exif[0x0112] = 6
    photo.convert(mode).save(project.folder / "photo.jpg", exif=exif, quality=100, subsampling=0)

    drawn = drawn_svg(project, picture('<image href="photo.jpg" width="4" height="2"/>'))

    assert drawn.letters == ["RRBB", "RRBB"]


@pytest.mark.parametrize(
    ("style", "ground"),
    [
        ("enable-background:new 0 0 4 2;", "Y"),
        ("enable-background:new", "Y"),
        ("background:url(a.png)", "Y"),
        ("background-image:none;background: none", "Y"),
        ("enable-background:new 0 0 4 2;background:rgb(0, 0, 255) no-repeat", "B"),
    ],
)
def test_only_a_background_colour_gives_an_svg_a_ground(project, style, ground):
    body = '<rect width="2" height="2" fill="red"/>'
    project.write("art.svg", f'<svg viewBox="0 0 4 2" style="{style}">{body}</svg>')

    drawn = draw(project, "{rect: full, fill: yellow}", "{image: art.svg}", size=(4, 2))

    assert drawn.letters == ["RR" + ground * 2] * 2


@pytest.mark.parametrize(
    "body",
    [
        '<rect width="4" height="2" style="fill:blue;filter:url(#gone)"/>',
        '<g filter="url(#gone)"><rect width="4" height="2" fill="blue"/></g>',
        '<style>.a{filter:url("#gone");fill:blue}</style><rect class="a" width="4" height="2"/>',
    ],
)
def test_a_shape_whose_filter_is_lost_is_drawn_plain_with_a_warning(project, body):
    drawn = drawn_svg(project, picture(body), faulty=True)

    assert drawn.letters == ["BBBB"] * 2
    assert "an id that it does not have" in drawn.messages


@pytest.mark.parametrize("command", ["build", "check", "print --out a.pdf", "export --out shop"])
def test_every_command_that_draws_an_svg_warns_of_it_every_time(project, command):
    project.write("art.svg", picture('<rect width="4" height="2" fill="var(--ink)"/>'))
    project.game("components: {cards: {face: art.svg}}")

    assert all("CSS variable" in project.run(*command.split()).stderr for _ in range(2))


def test_text_in_an_svg_keeps_its_weight_and_its_slant(project):
    def pixels(style):
        text = picture(f'<text y="1.6" font-size="2" {style}>Hi</text>')
        return drawn_svg(project, text, scale=40).picture.convert("L")

    styles = (
        'font-weight="300"',
        "",
        'style="font-weight:bold"',
        'style="font:900 2px sans-serif"',
    )
    inks = [sum(pixels(style).histogram()[:128]) for style in styles]

    assert inks == sorted(set(inks))
    assert pixels('font-style="italic"') != pixels("")


@pytest.mark.parametrize(
    "size",
    ['width="2.75in" height="3.75in"', 'width="69.85mm" height="95.25mm"', "", 'width="198"'],
)
def test_an_svg_has_its_bleed_recognised_as_a_png_has(project, size):
    body = '<rect width="825" height="1125" fill="red"/>'
    body += '<rect x="37.5" y="37.5" width="750" height="1050" fill="lime"/>'
    project.write("art.svg", f'<svg {size} viewBox="0 0 825 1125">{body}</svg>')

    drawn = draw(project, "{image: art.svg, bleed: auto}", size=(63.5, 88.9), faulty=True)

    assert set("".join(drawn.letters)) == {"G"}
    assert "3.175 mm of bleed" in drawn.messages


def test_a_square_svg_without_units_is_not_taken_to_have_bleed(project):
    project.write("art.svg", '<svg viewBox="0 0 100 100"/>')

    assert draw(project, "{image: art.svg, bleed: auto}", size=(20, 20)).images[0].box.left == 0


def test_a_symbol_has_the_size_that_it_gives(project):
    symbol = '<symbol id="s" width="1" height="1" viewBox="0 0 9 9"><path d="M0 0H9V9H0"/></symbol>'
    project.write("a.svg", f'<svg viewBox="0 0 2 2">{symbol}<use href="#s"/></svg>')

    assert draw(project, "{image: a.svg}", size=(2, 2)).letters == ["K.", ".."]
