"""Decoding pictures into upright sRGB."""

import io
from functools import lru_cache
from typing import Any

from PIL import Image, ImageChops

from tts_builder.diagnostics import Span
from tts_builder.images.headers import explained, orientation

_READ_BYTES = 4 * 2**20
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decoded(
    image: Image.Image, name: str, span: Span | None, at_least: tuple[int, int] | None = None
) -> Image.Image:
    """Return a picture of which only the header has been read, upright and in sRGB."""
    turn = orientation(image)
    with explained(name, span):
        if at_least:
            image.draft(None, at_least[::-1] if turn > 4 else at_least)
        # In one go, since each further piece must wait for the GIL.
        image.decodermaxblock = _READ_BYTES  # type: ignore[attr-defined]
        image.load()
        image = _in_srgb(image)
    return image.transpose(_UPRIGHT[turn]) if turn in _UPRIGHT else image


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode == "CMYK" and image.format == "JPEG" and "adobe" not in image.info:
        image = ImageChops.invert(image)  # Pillow takes all for Adobe's, which are stored inverted.
    elif image.mode.startswith("I"):
        image = _in_eight_bits(image)
    elif image.mode == "F":
        image = image.point(lambda level: level * 255).convert("L")
    alpha = None
    if image.has_transparency_data:
        is_grey = image.mode in ("L", "LA")
        image = image if image.mode == "RGBA" else image.convert("RGBA")
        alpha = image.getchannel("A")
        alpha = alpha if alpha.getextrema() != (255, 255) else None
        if alpha and not profile:
            return image
        image = image.convert("L" if is_grey else "RGB")
    elif image.mode not in ("RGB", "CMYK", "L"):
        image = image.convert("RGB")
    if isinstance(profile, bytes) and (transform := _to_srgb(profile, image.mode)):
        image = transform.apply(image)
    image = image if image.mode == "RGB" else image.convert("RGB")
    if alpha:
        image.putalpha(alpha)
    return image


def _in_eight_bits(image: Image.Image) -> Image.Image:
    wide, clear = image.convert("I"), image.info.get("transparency")
    wide.info = {}
    grey = wide.point(lambda level: level / 257 + 0.5).convert("L")
    if isinstance(clear, int):
        grey.putalpha(wide.point([255 * (level != clear) for level in range(65536)], "L"))
    return grey


@lru_cache(maxsize=16)
def _to_srgb(profile: bytes, mode: str) -> Any:
    """Return the conversion, or None if there is no need or the profile is of no use."""
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if mode == "RGB" and (source.profile.profile_description or "").startswith("sRGB"):
            return None
        # Without its cache of one pixel, a transform can be shared between threads.
        flags = ImageCms.Flags.NOCACHE | ImageCms.Flags.BLACKPOINTCOMPENSATION
        intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
        return ImageCms.buildTransform(
            source, ImageCms.createProfile("sRGB"), mode, "RGB", intent, flags
        )
    except (OSError, ImageCms.PyCMSError):
        return None
