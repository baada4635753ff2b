"""The Workshop's thumbnail: the game's name under a fan of its faces, on its own table."""

import io

from PIL import Image, ImageEnhance, ImageFilter

from tts_builder.building.options import Build
from tts_builder.building.renderer import Renderer
from tts_builder.building.textures import showpieces
from tts_builder.building.thumbnail import lay_fan
from tts_builder.diagnostics import Report
from tts_builder.loading.project import Project
from tts_builder.model.game import Face, Item
from tts_builder.model.layouts import Layout
from tts_builder.publishing.description import player_counts
from tts_builder.publishing.showcase import table_picture

SIDE_PX = 1024
MAX_BYTES = 1_000_000
_BANNER_MM = (100, 24)
_FAN_SHARE = 0.57
_LINE = {"markup": False, "keywords": False, "align": "center", "valign": "middle"}
_BANNER = {
    "background": ["#1d2238", "#10131f"],
    "layers": [
        {"rect": [0, 0, 100, 0.5], "fill": "#e3b04b"},
        {"text": "{{ title }}", "box": [4, 2.5, 92, 13.5], "font": "display", "bold": True}
        | {"size": "30pt", "min_size": "6pt", "line_height": 1.05, "color": "#fbf1dc", **_LINE},
        {"text": "{{ players }}", "box": [4, 16, 92, 5.5], "font": "sans", "weight": 600}
        | {"size": "10pt", "case": "upper", "letter_spacing": 0.4, "color": "#e3b04b", **_LINE},
    ],
}


def workshop_thumbnail(project: Project, build: Build) -> bytes:
    """Return a square JPEG of less than 1 MB."""
    # The build has told of the faces' faults, and a name that is too long must not stop us.
    renderer = Renderer(project.editions[0], Report(), draft=True)
    picture = table_picture(build.save, SIDE_PX)
    if items := showpieces(project.game):
        picture = ImageEnhance.Brightness(picture.filter(ImageFilter.GaussianBlur(7))).enhance(0.8)
        faces = [(_face_of(item, renderer), item.shape) for item in items]
        lay_fan(picture, faces, longest=_FAN_SHARE, spread=0.13, middle=0.355)
    fields = {"title": project.game.name, "players": player_counts(project.game)}
    face = Face(Layout.model_validate(_BANNER), *_BANNER_MM, fields, "thumbnail", {})
    height = round(SIDE_PX * _BANNER_MM[1] / _BANNER_MM[0])
    banner = renderer.painter.paint(renderer.composer.compose(face), (SIDE_PX, height))
    picture.paste(banner, (0, SIDE_PX - height))
    return small_jpeg(picture)


def _face_of(item: Item, renderer: Renderer) -> Image.Image:
    size = (item.shape.width_mm, item.shape.height_mm)
    width, height = (max(round(side * SIDE_PX * _FAN_SHARE / max(size)), 1) for side in size)
    # At twice the size, so that the cut edge is smooth once the fan has scaled it.
    return renderer.painter.paint(renderer.composer.compose(item.faces[0]), (2 * width, 2 * height))


def small_jpeg(picture: Image.Image) -> bytes:
    for quality in (92, 80, 60, 30):  # At the last, even noise fits.
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=quality, subsampling=0)
        if file.tell() < MAX_BYTES:
            break
    return file.getvalue()
