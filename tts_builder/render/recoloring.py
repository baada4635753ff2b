"""Changing a picture's colours: the shape that a tint paints, and a turn of its hues."""

from functools import lru_cache
from weakref import WeakKeyDictionary

from PIL import Image, ImageChops, ImageFilter, ImageOps

from tts_builder.diagnostics import Span
from tts_builder.geometry.boxes import UNIT_BOX
from tts_builder.layout.display_list import Image as ImageNode
from tts_builder.render.images import open_image, scaled
from tts_builder.source.artwork import ImageSource
from tts_builder.source.files import ProjectFiles

_PROBE = (96, 96)
_FILLING = 0.7  # The share of a picture that a ground covers at least. A disc covers 0.79.
_LEAST_CONTRAST = 100
_NEAR = 32

_Tones = tuple[int, int]  # The lightness of a ground, and that of the figure on it.
_tones: WeakKeyDictionary[ProjectFiles, dict[ImageSource, _Tones | None]] = WeakKeyDictionary()


def stencil(files: ProjectFiles, image: ImageNode, picture: Image.Image) -> Image.Image:
    """Return what a tint paints of `picture`, which shows all or a part of `image`.

    That is all that is opaque, but for the ground of an icon such as a white one on black.
    """
    alpha = picture.getchannel("A") if picture.mode == "RGBA" else Image.new("L", picture.size, 255)
    if image.crop == UNIT_BOX and _share(alpha, 128, 255) < _FILLING - 0.1:
        return alpha
    known = _tones.setdefault(files, {})
    if image.path not in known:
        known[image.path] = _two_tones(files, image.path, image.span)
    if not (tones := known[image.path]):
        return alpha
    return ImageChops.multiply(picture.convert("L").point(_ramp(*tones)), alpha)


@lru_cache(maxsize=64)
def _ramp(ground: int, figure: int) -> list[int]:
    # Steeper than the tones are apart, so that the noise of a JPEG leaves no haze.
    shares = ((level - ground) / (figure - ground) * 1.1 - 0.05 for level in range(256))
    return [round(255 * min(max(share, 0), 1)) for share in shares]


def _share(levels: Image.Image, low: int, high: int, within: Image.Image | None = None) -> float:
    counts = levels.histogram(within)
    return sum(counts[max(low, 0) : high + 1]) / max(sum(counts), 1)


def _two_tones(files: ProjectFiles, path: ImageSource, span: Span | None) -> _Tones | None:
    probe = scaled(open_image(files, path, span, at_least=_PROBE), _PROBE).convert("RGBA")
    solid, levels = probe.getchannel("A").point([0] * 250 + [255] * 6), probe.convert("L")
    if _share(solid, 255, 255) < _FILLING:
        return None
    inside = ImageOps.crop(ImageOps.expand(solid, 1).filter(ImageFilter.MinFilter(3)), 1)
    rim = ImageChops.subtract(solid, inside)
    ground = max(range(256), key=levels.histogram(rim).__getitem__)
    counts = levels.histogram(solid)
    unlike = [level for level in range(256) if abs(level - ground) >= _LEAST_CONTRAST]
    figure = max(unlike, key=counts.__getitem__)

    def near(tone: int, within: Image.Image) -> float:
        return _share(levels, tone - _NEAR, tone + _NEAR, within)

    has_figure = near(figure, solid) > 0.01
    is_plain = near(ground, rim) > 0.6 and near(ground, solid) + near(figure, solid) > 0.6
    return (ground, figure) if has_figure and is_plain else None


def hue_turned(picture: Image.Image, degrees: float) -> Image.Image:
    hue, *rest = picture.convert("RGB").convert("HSV").split()
    steps = round(degrees / 360 * 255)
    turned = hue.point([(level + steps) % 255 for level in range(256)])
    result = Image.merge("HSV", (turned, *rest)).convert("RGB")
    if picture.mode == "RGBA":
        result.putalpha(picture.getchannel("A"))
    return result
