"""Faces in the four inks of a press."""

import io
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from PIL import Image as Pillow
from PIL import ImageChops, ImageCms, ImageMath

from tts_builder.diagnostics import InputError, quoted
from tts_builder.layout.display_list import Drawing, Group, Image, Node, Text
from tts_builder.model.colors import BLACK, WHITE
from tts_builder.model.units import Rgba
from tts_builder.printing.shops import PRESSES

_OWN_PROFILES = Path(__file__).with_name("profiles")
_USUAL_INK_LIMIT = 300
_LARGEST_ICON_MM = 10
_LARGEST_PROFILE_BYTES = 32 * 2**20
# Letters as dark and as grey as this are black. In four inks, any slip would blur them.
_BLACK_LEVEL, _BLACK_TINGE = 60, 32


class Separator:
    """`profile` is a key of PRESSES, or the path of an ICC file."""

    def __init__(self, profile: str, ink_limit: int | None) -> None:
        press = PRESSES.get(profile.lower())
        path = _OWN_PROFILES / f"{profile.lower()}.icc" if press else Path(profile)
        remedy = f"give {', '.join(PRESSES)} or the ICC file of your shop's press"
        if not path.is_file() or path.stat().st_size > _LARGEST_PROFILE_BYTES:
            raise InputError(f"there is no colour profile {quoted(profile)}", None, remedy)
        self.icc = path.read_bytes()
        try:
            opened = ImageCms.ImageCmsProfile(io.BytesIO(self.icc))
            self._transform = ImageCms.buildTransform(
                ImageCms.createProfile("sRGB"),
                opened,
                "RGB",
                "CMYK",
                ImageCms.Intent.RELATIVE_COLORIMETRIC,
                flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )
        except (OSError, ImageCms.PyCMSError):
            raise InputError(f"{path} is not a colour profile for CMYK", None, remedy) from None
        if opened.profile.device_class != "prtr" or opened.profile.version >= 4:
            message = f"PDF/X-1a needs a printer's profile of ICC version 2, which {path} is not"
            raise InputError(message, None, remedy)
        self.description = opened.profile.profile_description or path.stem
        self.condition = press.condition if press else "Custom"
        self.ink_limit = ink_limit or (press.ink_limit if press else _USUAL_INK_LIMIT)

    def separated(self, drawing: Drawing, paint: Callable[[Drawing], Pillow.Image]) -> Pillow.Image:
        """Painted with its black text in black and in white, a face tells where that text shows."""
        dark, light = (
            replace(drawing, children=tuple(_with_black_as(drawing.children, color)))
            for color in (BLACK, WHITE)
        )
        picture = paint(dark)
        if dark == light:
            return self._limited(self._transform.point(picture))
        text = ImageChops.difference(picture, paint(light)).convert("L")
        ground = Pillow.merge("RGB", [_beneath(band, text) for band in picture.split()])
        inks = self._transform.point(ground)
        inks.paste((0, 0, 0, 255), mask=text)
        return self._limited(inks)

    def _limited(self, inks: Pillow.Image) -> Pillow.Image:
        """Thin the three colours wherever all four come to more than the limit."""
        *colors, black = inks.split()
        most = self.ink_limit * 255 // 100
        total = ImageMath.lambda_eval(
            lambda of: of["c"] + of["m"] + of["y"], c=colors[0], m=colors[1], y=colors[2]
        )
        thinned = (
            ImageMath.lambda_eval(
                lambda of: of["min"](
                    of["ink"], of["ink"] * (most - of["k"]) / of["max"](of["total"], 1)
                ),
                ink=ink,
                k=black,
                total=total,
            ).convert("L")
            for ink in colors
        )
        return Pillow.merge("CMYK", [*thinned, black])


def _beneath(band: Pillow.Image, text: Pillow.Image) -> Pillow.Image:
    """Take black letters off a picture again. Where they are solid, any colour will do."""
    whole: Pillow.Image = ImageMath.lambda_eval(
        lambda of: of["band"] * 255 / of["max"](255 - of["text"], 1), band=band, text=text
    )
    return whole.convert("L")


def _with_black_as(nodes: Iterable[Node], new: Rgba) -> Iterable[Node]:
    def changed(color: Rgba) -> Rgba:
        is_black = (
            max(color[:3]) <= _BLACK_LEVEL and max(color[:3]) - min(color[:3]) <= _BLACK_TINGE
        )
        return (*new[:3], color[3]) if is_black else color

    for node in nodes:
        if isinstance(node, Group):
            yield replace(node, children=tuple(_with_black_as(node.children, new)))
        elif isinstance(node, Text):
            yield replace(node, runs=tuple(r._replace(color=changed(r.color)) for r in node.runs))
        elif isinstance(node, Image) and node.tint and max(node.box[2:]) < _LARGEST_ICON_MM:
            yield replace(node, tint=changed(node.tint))
        else:
            yield node
