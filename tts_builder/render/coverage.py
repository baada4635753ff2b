"""How much of each pixel a shape covers, by HarfBuzz's rasteriser.

It is exact, and many times as fast as supersampling with Pillow, but takes only glyphs. So
polygons are handed to it as the glyph of a font made for the purpose.
"""

import itertools
import struct
from collections.abc import Iterable, Iterator
from typing import Any

import uharfbuzz as hb
from PIL import Image

from tts_builder.geometry.matrices import Matrix
from tts_builder.render.polygons import ComplexPolygon
from tts_builder.render.sprites import Area

# A glyph to draw: its font, its id, and the matrix from font units to pixels.
PlacedGlyph = tuple[Any, int, Matrix]

_UNITS_A_PIXEL = 64
_LONGEST_EDGE = 32_000  # A glyph stores each edge in 16 bits.
_FARTHEST = 2**23  # And HarfBuzz adds them up in single precision.
_MAX_POINTS = 8_000
_HEAD = struct.pack(">4I2H24x2H3h", 0x10000, 0, 0, 0x5F0F3CF5, 0, 1024, 0, 0, 0, 1, 0)
_MAXP = struct.pack(">IH", 0x5000, 1)

_Contour = list[tuple[int, int]]


def cover(stamps: Iterable[PlacedGlyph], area: Area) -> Image.Image:
    """Return the mask of `area`."""
    rasteriser = hb.RasterDraw()
    rasteriser.extents = hb.RasterExtents(area.left, area.top, *area.size, 0)
    for font, glyph, matrix in stamps:
        rasteriser.transform = matrix
        rasteriser.draw_glyph(font, glyph)
    drawn = rasteriser.render()
    if drawn is None:
        raise MemoryError(f"no memory to draw {area.size[0]} x {area.size[1]} pixels")
    return Image.frombytes("L", area.size, drawn.buffer, "raw", "L", drawn.extents.stride)


def cover_polygons(polygons: Iterable[ComplexPolygon], matrix: Matrix, area: Area) -> Image.Image:
    a, b, c, d, e, f = (part * _UNITS_A_PIXEL for part in matrix)
    across, down, origin = complex(a, b), complex(c, d), complex(e, f)
    placed = ([origin + across * p.real + down * p.imag for p in points] for points in polygons)
    to_pixels = (1 / _UNITS_A_PIXEL, 0.0, 0.0, 1 / _UNITS_A_PIXEL, 0.0, 0.0)
    return cover(((font, 0, to_pixels) for font in polygon_fonts(placed)), area)


def polygon_fonts(polygons: Iterable[ComplexPolygon]) -> Iterator[Any]:
    """Yield fonts whose glyphs 0 together fill `polygons`, rounded to whole units."""
    batch: list[_Contour] = []
    count = 0
    for polygon in polygons:
        points = [(_unit(point.real), _unit(point.imag)) for point in polygon]
        # Slices of a fan add up to the polygon: the edges between them cancel.
        for start in range(1, len(points) - 1, _MAX_POINTS):
            batch.append([points[0], *points[start : start + _MAX_POINTS + 1]])
            count += len(batch[-1])
            if count > _MAX_POINTS:
                yield from _fonts(batch)
                batch, count = [], 0
    yield from _fonts(batch)


def _unit(value: float) -> int:
    return round(min(max(value, -_FARTHEST), _FARTHEST))


def _fonts(contours: list[_Contour]) -> Iterator[Any]:
    """Join the contours into one, by lines out from the origin and back that cover nothing."""
    if not contours:
        return
    route = [(0, 0)]
    for contour in contours:
        route += [*contour, contour[0]]
    route += [*(contour[0] for contour in reversed(contours)), (0, 0)]
    steps = [step for edge in itertools.pairwise(route) for step in _steps(*edge)]
    if len(steps) > 60_000:  # Only with edges that run far outside any picture.
        middle = len(contours) // 2
        if middle:
            halves = [contours[:middle], contours[middle:]]
        else:
            first, cut = contours[0], len(contours[0]) // 2
            halves = [[first[: cut + 1]], [[first[0], *first[cut:]]]]
        for half in halves:
            yield from _fonts(half)
        return
    xs, ys = zip(*steps, strict=True)
    header = struct.pack(">5h2H", 1, 0, 0, 0, 0, len(steps) - 1, 0)
    glyph = header + b"\1" * len(steps) + struct.pack(f">{2 * len(steps)}h", *xs, *ys)
    tables = {
        "head": _HEAD,
        "maxp": _MAXP,
        "loca": struct.pack(">2I", 0, len(glyph)),
        "glyf": glyph,
    }
    yield hb.Font(hb.Face(_font_file(tables)))


def _steps(start: tuple[int, int], end: tuple[int, int]) -> list[tuple[int, int]]:
    x, y = end[0] - start[0], end[1] - start[1]
    if -_LONGEST_EDGE < x < _LONGEST_EDGE and -_LONGEST_EDGE < y < _LONGEST_EDGE:
        return [(x, y)]
    # Halved at a point that is the same from either end, so that a line and its return cancel.
    middle = ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
    return _steps(start, middle) + _steps(middle, end)


def _font_file(tables: dict[str, bytes]) -> bytes:
    directory, body = struct.pack(">I4H", 0x10000, len(tables), 0, 0, 0), b""
    for tag, table in sorted(tables.items()):
        offset = 12 + 16 * len(tables) + len(body)
        directory += struct.pack(">4s3I", tag.encode(), 0, offset, len(table))
        body += table + b"\0" * (-len(table) % 4)
    return directory + body
