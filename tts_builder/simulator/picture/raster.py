"""One piece as pixels: its faces, lit and textured, and the shadow that it throws."""

import math
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files

from PIL import Image, ImageChops, ImageDraw, ImageFont

from tts_builder.simulator.picture import fields, space
from tts_builder.simulator.picture.assets import Assets, TextureCell
from tts_builder.simulator.picture.camera import LEAN, SHADOW_REACH, TOWARDS_CAMERA, brightness
from tts_builder.simulator.picture.fields import WHITE, Rgb
from tts_builder.simulator.picture.pieces import PosedSolid
from tts_builder.simulator.picture.solids import Decal, Facet, FacetLabel
from tts_builder.simulator.picture.space import Point3

Pixel = tuple[float, float]
PixelBox = tuple[int, int, int, int]

_LARGEST_TEXTURE = 4096
_SMALLEST_TEXTURED_PX = 60  # A face with fewer pixels in its box gets one colour.
_LONGEST_LETTERING = 400
_FONT = "fontpkg_noto_sans", "files/NotoSans[wdth,wght].ttf"
_CJK_FONT = "noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"
_FIRST_CJK = "\u2e80"


@dataclass(frozen=True, slots=True)
class PieceSprite:
    """An image, and where its top left lies from the pixel that holds the piece's origin."""

    image: Image.Image
    left: int
    top: int


def draw_form(
    form: PosedSolid, assets: Assets, scale: float, nudge: Pixel, limit: PixelBox
) -> PieceSprite:
    """Return the form in RGBA, moved by the fraction of a pixel `nudge` and cut to `limit`."""
    (west, low, south), (east, high, north) = form.low, form.high
    corners = [
        (west * scale, -(north + LEAN * high) * scale),
        (east * scale + 1, -(south + LEAN * low) * scale + 1),
    ]
    left, top, right, bottom = _box(corners, limit)
    area = (right - left) * (bottom - top)
    fine = 4 if area < 80**2 else 3 if area < 200**2 else 2

    def project(point: Point3) -> Pixel:
        x, y, z = space.turn(form.matrix, point)
        across, down = x * scale + nudge[0], -(z + LEAN * y) * scale + nudge[1]
        return (across - left) * fine, (down - top) * fine

    canvas = _Canvas(((right - left) * fine, (bottom - top) * fine), project, assets)
    for face, normal in _far_to_near(form):
        canvas.paint(face, brightness(normal))
    return PieceSprite(canvas.image.reduce(fine), left, top)


def draw_shadow(form: PosedSolid, assets: Assets, scale: float, limit: PixelBox) -> PieceSprite:
    """Return the mask of the sharp shadow on the plane of the form's lowest point."""
    (west, low, south), (east, high, north) = form.low, form.high

    def fall(x: float, y: float, z: float) -> Pixel:
        rise = y - low
        return (x + SHADOW_REACH[0] * rise) * scale, -(z + SHADOW_REACH[1] * rise) * scale

    left, top, right, bottom = _box([fall(west, low, north), fall(east, high, south)], limit)

    def project(point: Point3) -> Pixel:
        x, y = fall(*space.turn(form.matrix, point))
        return x - left, y - top

    canvas = _Canvas((right - left, bottom - top), project, assets)
    for face in form.solid:
        if face.decal is None or isinstance(face.decal.source, TextureCell):
            is_cut_out = face.decal and face.decal.is_cut_out
            canvas.paint(face if is_cut_out else Facet(face.polygons, face.normal), 1)
    return PieceSprite(canvas.image.getchannel("A"), left, top)


def _far_to_near(form: PosedSolid) -> list[tuple[Facet, Point3]]:
    """Return the faces that look at the camera, with their normals, lowest and northmost first."""
    normals = space.normal_matrix(form.matrix)
    _, upward, northward = form.matrix
    seen = []
    for face in form.solid:
        normal = space.unit(space.turn(normals, face.normal))
        if space.dot(normal, TOWARDS_CAMERA) > 1e-6:
            points = [point for polygon in face.polygons for point in polygon]
            heights = [round(space.dot(upward, point), 4) for point in points]
            north = sum(space.dot(northward, point) for point in points) / len(points)
            seen.append(((min(heights), max(heights), -north), face, normal))
    return [(face, normal) for _, face, normal in sorted(seen, key=lambda entry: entry[0])]


def _box(points: list[Pixel], limit: PixelBox) -> PixelBox:
    """Return a box round `points`, within `limit` and never empty."""
    xs, ys = zip(*points, strict=True)
    left, top = max(math.floor(min(xs)) - 1, limit[0]), max(math.floor(min(ys)) - 1, limit[1])
    right, bottom = min(math.ceil(max(xs)) + 1, limit[2]), min(math.ceil(max(ys)) + 1, limit[3])
    return left, top, max(right, left + 1), max(bottom, top + 1)


class _Canvas:
    def __init__(
        self, size: tuple[int, int], project: Callable[[Point3], Pixel], assets: Assets
    ) -> None:
        self.image = Image.new("RGBA", size)
        self._pen = ImageDraw.Draw(self.image)
        self._project = project
        self._assets = assets

    def paint(self, face: Facet, light: float) -> None:
        polygons = [[self._project(point) for point in polygon] for polygon in face.polygons]
        if face.decal:
            self._paint_decal(polygons, face.decal, face.color, light)
        else:
            self._fill(polygons, fields.lit(face.color, light))

    def _fill(self, polygons: list[list[Pixel]], color: Rgb) -> None:
        for polygon in polygons:
            self._pen.polygon(polygon, color)

    def _paint_decal(
        self, polygons: list[list[Pixel]], decal: Decal, tint: Rgb, light: float
    ) -> None:
        x, y = self._project(decal.origin)
        (right_x, right_y), (down_x, down_y) = (
            (far_x - x, far_y - y)
            for edge in (decal.right, decal.down)
            for far_x, far_y in [self._project(space.plus(decal.origin, edge))]
        )
        area = right_x * down_y - right_y * down_x
        if abs(area) < 1e-6:
            return
        points = [point for polygon in polygons for point in polygon]
        left, top, right, bottom = _box(points, (0, 0, *self.image.size))
        size = right - left, bottom - top
        # From a pixel of the box to a fraction of the image, across and down.
        across = down_y / area, -down_x / area, ((left - x) * down_y - (top - y) * down_x) / area
        down = -right_y / area, right_x / area, ((top - y) * right_x - (left - x) * right_y) / area
        u, v = (a * size[0] / 2 + b * size[1] / 2 + c for a, b, c in (across, down))
        edges = math.hypot(right_x, right_y), math.hypot(down_x, down_y)
        width, height = (math.ceil(min(max(edge, 2), _LARGEST_TEXTURE)) for edge in edges)
        if isinstance(decal.source, FacetLabel):
            source, beyond = _letter(decal.source, width, height), WHITE
        else:
            beyond = self._assets.color_at(decal.source, u, v, detail=32)
            if size[0] * size[1] < _SMALLEST_TEXTURED_PX:
                self._fill(polygons, fields.lit(fields.tinted(beyond, tint), light))
                return
            width, height = _in_steps(width), _in_steps(height)
            source = self._assets.pixels(decal.source, width, height)
        has_outline = source.mode == "RGBA" and (
            decal.is_cut_out or isinstance(decal.source, FacetLabel)
        )
        # Half a texel in from each side, so that the outline's last pixel is still on the image.
        matrix = [part * (width - 1) for part in across] + [part * (height - 1) for part in down]
        matrix[2] += 0.5
        matrix[5] += 0.5
        patch = (source if has_outline else source.convert("RGB")).transform(
            size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        shade = fields.lit(tint, min(light, 1) ** 0.5)  # Less dark, so that a standee reads.
        if min(shade) < 254:
            patch = ImageChops.multiply(patch, Image.new(patch.mode, size, shade))
        if has_outline:
            self.image.alpha_composite(patch, (left, top))
            return
        mask = Image.new("L", size)
        pen = ImageDraw.Draw(mask)
        for polygon in polygons:
            pen.polygon([(px - left, py - top) for px, py in polygon], 255)
        self._fill(polygons, fields.tinted(beyond, shade))
        on_image = Image.new("L", source.size, 255).transform(size, Image.Transform.AFFINE, matrix)
        self.image.paste(patch, (left, top), ImageChops.darker(mask, on_image))


def _in_steps(length: int) -> int:
    """Return a little less, so that faces of about one size share a scaled image."""
    return math.ceil(2 ** (math.floor(math.log2(length) * 3) / 3))


def _letter(lettering: FacetLabel, width: int, height: int) -> Image.Image:
    """Return the words, wrapped and centred, as large as fits."""
    image = Image.new("RGBA", (width, height), (*lettering.color, 0))
    paragraphs = lettering.words[:_LONGEST_LETTERING].splitlines()
    longest = max(map(len, " ".join(paragraphs).split()), default=0)
    is_cjk = max(lettering.words, default="") >= _FIRST_CJK
    (package, file), advance = (_CJK_FONT, 1.0) if is_cjk else (_FONT, 0.62)
    size = min(height / 1.2, width / (advance * longest + 0.01)) if longest else 0
    while size >= 3:
        columns = int(width / (advance * size))
        lines = [line for text in paragraphs for line in textwrap.wrap(text, columns) or [""]]
        if len(lines) * size * 1.2 <= height + 1:
            font = ImageFont.truetype(str(files(package) / file), size)
            centre = width / 2, height / 2
            words, pen = "\n".join(lines), ImageDraw.Draw(image)
            pen.text(centre, words, lettering.color, font, "mm", size / 8, "center")
            break
        size *= 0.88
    return image
