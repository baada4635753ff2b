"""The images and meshes that the probes put on the table."""

import io
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

_INK, _PAPER, _GOLD = "#1c2030", "#f4efe4", "#e9bd5c"
_DIE_CELLS = ((), ("TWO", "FOUR", "FIVE"), ("ONE", "THREE", "SIX"))  # A 6 could be a 9.
_DIE_CELL_PX = 256
_BOX_FACES = ("1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4")

Sample = tuple[bytes, str]  # A file's content, and its suffix.


def _write(image: Image.Image, words: str, centre: tuple[float, float], size: float) -> None:
    file = files("fontpkg_noto_sans") / "files/NotoSans[wdth,wght].ttf"
    font = ImageFont.truetype(str(file), size)
    ImageDraw.Draw(image).text(centre, words, _INK, font, "mm", align="center")


def sign(words: str, width: int, height: int) -> Image.Image:
    image, margin = Image.new("RGB", (width, height), _INK), min(width, height) // 16
    box = margin, margin, width - margin, height - margin
    ImageDraw.Draw(image).rounded_rectangle(box, margin, _PAPER, _GOLD, margin // 3)
    _write(image, words, (width / 2, height / 2), min(width / 7, height / 4))
    return image


def _png(image: Image.Image) -> Sample:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue(), ".png"


def wide_image(words: str) -> Sample:
    """A tile with this image is twice as wide as deep, if the image has loaded."""
    return _png(sign(words, 512, 256))


def _die() -> Image.Image:
    image = Image.new("RGB", (3 * _DIE_CELL_PX, 3 * _DIE_CELL_PX), _PAPER)
    for row, words in enumerate(_DIE_CELLS):
        for column, word in enumerate(words):
            _write(image, word, ((column + 0.5) * _DIE_CELL_PX, (row + 0.5) * _DIE_CELL_PX), 64)
    return image


def _boxes(*spans: tuple[float, float]) -> Sample:
    """Return an OBJ with a group for each span of X: a box 0.4 high and 2 deep.

    The image lies on the top as the build lays it: its right towards +X, its top towards -Z.
    """
    lines = ["vt 0 1", "vt 0 0", "vt 1 1", "vt 1 0"]
    for number, span in enumerate(spans):
        lines.append(f"g part{number}")
        lines += [f"v {x} {y} {z}" for x in span for y in (-0.2, 0.2) for z in (-1, 1)]
        for face in _BOX_FACES:
            corners = [int(corner) - 1 for corner in face.split()]
            a, b, c, d = (f"{8 * number + n + 1}/{n // 4 * 2 + n % 2 + 1}" for n in corners)
            lines += [f"f {a} {b} {c}", f"f {a} {c} {d}"]
    return "\n".join([*lines, ""]).encode(), ".obj"


def samples() -> dict[str, Sample]:
    return {
        "card": _png(sign("Read\nme", 400, 560)),
        "wideCard": _png(sign("Wide", 560, 400)),
        "square": _png(sign("Round", 400, 400)),
        "back": _png(sign("Back", 400, 560)),
        "tile": wide_image("Read me"),
        "tileBack": wide_image("Point at me"),
        "die": _png(_die()),
        "plate": _boxes((0, 4)),
        "piers": _boxes((-3, -1), (1, 3)),
    }
