"""The nodes of a display list as PDF operators."""

import math
from collections.abc import Iterable

from tts_builder.diagnostics import InputError, Report
from tts_builder.diagnostics.budget import check_budget
from tts_builder.geometry.boxes import Box, Size
from tts_builder.geometry.matrices import IDENTITY, magnification, scale_of, scaling, transformed
from tts_builder.layout.display_list import Group, Image, Node, Path, Stroke, Text, walk_nodes
from tts_builder.layout.marks import crossed_box
from tts_builder.layout.reach import MITRE_LIMIT, content_reach, reach
from tts_builder.model.units import Rgba
from tts_builder.printing.pdf import paints
from tts_builder.printing.pdf.file import ContentStream, PdfFile, number, numbers, path_operators
from tts_builder.printing.pdf.images import Images, show
from tts_builder.printing.pdf.lettering import Letterer
from tts_builder.render.painter import Painter
from tts_builder.render.sprites import Area
from tts_builder.source.files import ProjectFiles

_SHARPEST_SHADOW_PX_PER_MM = 24
_SOFTEST_SHADOW_PX_PER_MM = 6
_MAX_SHADOW_PIXELS = 3_000_000


class NodeWriter:
    """`scale` is always how many times its own size a node has on paper."""

    def __init__(
        self, file: PdfFile, files: ProjectFiles, report: Report, *, draft: bool, dpi: int | None
    ) -> None:
        self.file, self.dpi = file, dpi
        self.images = Images(file, files, dpi)
        self.letterer = Letterer(file, self.images)
        self.painter = Painter(files, report, draft=draft)

    def write(self, content: ContentStream, nodes: Iterable[Node], scale: float = 1) -> None:
        for node in nodes:
            check_budget(layers=not isinstance(node, Group))
            if isinstance(node, Text):
                self.letterer.write(content, node, scale)
            elif isinstance(node, Path):
                self._path(content, node)
            elif isinstance(node, Image):
                self._image(content, node, scale)
            else:
                self._group(content, node, scale)

    def add_page(self, nodes: Iterable[Node], size_mm: Size) -> None:
        self.write(content := ContentStream(), nodes)
        self.file.add_page(content, *size_mm)

    def _path(self, content: ContentStream, path: Path) -> None:
        if not path.segments:
            return
        traced = path_operators(path.segments)
        if path.fill:
            content.add("q")
            if isinstance(path.fill, tuple):
                self._color(content, path.fill, "rg")
                content.add(f"{traced} f")
            else:
                content.add(f"{traced} W n")
                paints.fill_with_gradient(self.file, content, path.fill, reach(path))
            content.add("Q")
        if path.stroke and path.stroke.width > 0:
            content.add("q")
            self._stroke(content, path.stroke, traced, path)
            content.add("Q")

    def _stroke(self, content: ContentStream, stroke: Stroke, traced: str, path: Path) -> None:
        ends = "1 J 1 j" if stroke.is_round else f"{number(MITRE_LIMIT)} M"
        dashes = f"[{numbers(stroke.dash)}]0 d " if any(stroke.dash) else ""
        line = f"{number(stroke.width)} w {ends} {dashes}{traced} S"
        if isinstance(stroke.paint, tuple):
            self._color(content, stroke.paint, "RG")
            content.add(line)
            return
        # A pattern ignores transforms made within its form, so the line gets a form of its own.
        form, box = ContentStream(), reach(path).grown(1)
        pattern = form.name("P", paints.gradient_pattern(self.file, stroke.paint))
        form.add(f"/Pattern CS {pattern} SCN {line}")
        is_faded = paints.fade_as_gradient(self.file, content, stroke.paint, box)
        content.place(self.file.add_form(form, box, "DeviceRGB" if is_faded else ""))

    def _color(self, content: ContentStream, color: Rgba, verb: str) -> None:
        content.add(f"{paints.rgb(color)} {verb}")
        if color[3] < 255:
            content.set_state(paints.opacity_state(self.file, color[3] / 255))

    def _image(
        self, content: ContentStream, image: Image, scale: float, *, is_mask: bool = False
    ) -> None:
        if min(image.box.width, image.box.height, image.crop.width, image.crop.height) < 1e-6:
            return
        try:
            embedded = self.images.of(image, scale, is_mask=is_mask)
        except InputError as error:
            self.painter.tell_of_damage(error)
            self._path(content, crossed_box(image.box))
            return
        content.add("q")
        if image.tint and image.tint[3] < 255 and not is_mask:
            content.set_state(paints.opacity_state(self.file, image.tint[3] / 255))
        show(content, embedded, image.box)
        content.add("Q")

    def _group(self, content: ContentStream, group: Group, scale: float) -> None:
        if not group.children or not 1e-6 < scale_of(group.transform) < 1e6:
            return
        if group.shadow:
            self._shadow(content, group, scale)
        scale *= magnification(group.transform)
        content.add("q")
        if group.transform != IDENTITY:
            content.transform(group.transform)
        if group.clip is not None:
            content.clip(group.clip)
        if group.blend:
            content.set_state(paints.blend_state(self.file, group.blend))
        if group.mask or group.opacity < 1 or (group.is_isolated and _blends(group)):
            inner, box = ContentStream(), content_reach(group).grown(1)
            self.write(inner, group.children, scale)
            if group.mask:
                mask = ContentStream()
                self._image(mask, group.mask, scale, is_mask=True)
                content.set_state(paints.mask_state(self.file, mask, box))
            if group.opacity < 1:
                content.set_state(paints.opacity_state(self.file, group.opacity))
            content.place(self.file.add_form(inner, box, "DeviceRGB"))
        else:
            self.write(content, group.children, scale)
        content.add("Q")

    def _shadow(self, content: ContentStream, group: Group, scale: float) -> None:
        """PDF cannot blur, so a shadow is a picture: the one that the sheets show."""
        assert group.shadow
        box = reach(group)
        needed = 8 / max(group.shadow.blur * scale, 1e-3)
        density = scale * min(max(needed, _SOFTEST_SHADOW_PX_PER_MM), _SHARPEST_SHADOW_PX_PER_MM)
        density = min(density, math.sqrt(_MAX_SHADOW_PIXELS / max(box.width * box.height, 1e-3)))
        matrix = scaling(density, density)
        view = Area.around(transformed(box, matrix))
        cast = next(iter(self.painter.sprites(group, matrix, view)), None)
        if cast and cast.mask and (inked := cast.mask.getbbox()):
            area = Area(*inked).moved(cast.area.left, cast.area.top)
            place = Box(*(pixels / density for pixels in (area.left, area.top, *area.size)))
            show(content, self.images.stencil(group.shadow.color, cast.mask.crop(inked)), place)


def _blends(group: Group) -> bool:
    return any(isinstance(node, Group) and node.blend for node in walk_nodes([group]))
