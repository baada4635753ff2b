"""Colours and gradients, with their transparency."""

import functools
import itertools

from tts_builder.geometry.boxes import Box
from tts_builder.geometry.matrices import Matrix
from tts_builder.layout.display_list import LinearGradient, RadialGradient, Stops
from tts_builder.model.units import Rgba
from tts_builder.printing.pdf.file import ContentStream, PdfFile, number, numbers

AnyGradient = LinearGradient | RadialGradient
_SMALLEST_MM = 1e-3


@functools.lru_cache(maxsize=1024)
def rgb(color: Rgba) -> str:
    return numbers(tuple(channel / 255 for channel in color[:3]))


def opacity_state(file: PdfFile, opacity: float) -> int:
    return file.add(f"/Type/ExtGState/ca {number(opacity)}/CA {number(opacity)}")


def blend_state(file: PdfFile, mode: str) -> int:
    return file.add(f"/Type/ExtGState/BM/{mode.title()}")


def mask_state(file: PdfFile, mask: ContentStream, box: Box) -> int:
    """Return a state in which things show as far as `mask` is white."""
    form = file.add_form(mask, box, "DeviceGray")
    return file.add(f"/Type/ExtGState/SMask<</Type/Mask/S/Luminosity/G {form} 0 R>>")


def fill_with_gradient(
    file: PdfFile, content: ContentStream, gradient: AnyGradient, box: Box
) -> None:
    """Paint all of the current clip, which lies within `box`."""
    fade_as_gradient(file, content, gradient, box)
    _shade(file, content, gradient, is_alpha=False)


def fade_as_gradient(
    file: PdfFile, content: ContentStream, gradient: AnyGradient, box: Box
) -> bool:
    """Give what follows the gradient's transparency, and tell whether it has any."""
    alphas = {color[3] for _, color in gradient.stops}
    if len(alphas) > 1:
        mask = ContentStream()
        _shade(file, mask, gradient, is_alpha=True)
        content.set_state(mask_state(file, mask, box.grown(1)))
    elif alphas != {255}:
        content.set_state(opacity_state(file, min(alphas) / 255))
    return alphas != {255}


def gradient_pattern(file: PdfFile, gradient: AnyGradient) -> int:
    """Return a pattern, which is measured in the space of the form that uses it."""
    shading, matrix = _shading(file, gradient, is_alpha=False), _placing(gradient)
    return file.add(f"/PatternType 2/Shading {shading} 0 R/Matrix[{numbers(matrix, 6)}]")


def _shade(file: PdfFile, content: ContentStream, gradient: AnyGradient, *, is_alpha: bool) -> None:
    content.transform(_placing(gradient))
    content.add(f"{content.name('S', _shading(file, gradient, is_alpha=is_alpha))} sh")


def _placing(gradient: AnyGradient) -> Matrix:
    """Shadings are one unit long, so that those with the same colours are one object."""
    if isinstance(gradient, RadialGradient):
        across, down = (max(radius, _SMALLEST_MM) for radius in gradient.radii)
        return across, 0, 0, down, *gradient.center
    x, y = gradient.end[0] - gradient.start[0], gradient.end[1] - gradient.start[1]
    x = x if abs(x) + abs(y) > _SMALLEST_MM else _SMALLEST_MM
    return x, y, -y, x, *gradient.start


def _shading(file: PdfFile, gradient: AnyGradient, *, is_alpha: bool) -> int:
    is_radial = isinstance(gradient, RadialGradient)
    kind = "3/Coords[0 0 0 0 0 1]" if is_radial else "2/Coords[0 0 1 0]"
    function = _function(file, gradient.stops, slice(3, 4) if is_alpha else slice(3))
    return file.add(
        f"/ShadingType {kind}/ColorSpace/{'DeviceGray' if is_alpha else 'DeviceRGB'}"
        f"/Function {function} 0 R/Extend[true true]"
    )


def _function(file: PdfFile, stops: Stops, channels: slice) -> int:
    whole = ((0.0, stops[0][1]), *stops, (1.0, stops[-1][1]))
    spans = [
        (start, end, bytes(first)[channels], bytes(last)[channels])
        for (start, first), (end, last) in itertools.pairwise(whole)
        if end - start > 1e-5
    ]
    parts = "".join(
        f"<</FunctionType 2/Domain[0 1]/N 1/C0[{numbers(tuple(n / 255 for n in first))}]"
        f"/C1[{numbers(tuple(n / 255 for n in last))}]>>"
        for _, _, first, last in spans
    )
    return file.add(
        f"/FunctionType 3/Domain[0 1]/Functions[{parts}]/Encode[{'0 1 ' * len(spans)}]"
        f"/Bounds[{numbers(tuple(span[0] for span in spans[1:]), 6)}]"
    )
