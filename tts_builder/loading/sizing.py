"""The shape of a piece: from its outline, its component, its face or its kind, in that order."""

from pathlib import Path

from tts_builder.diagnostics import InputError, Report, quoted, suggest
from tts_builder.geometry.boxes import Points, Size
from tts_builder.geometry.shapes import (
    BUILT_IN_OUTLINES,
    FORMS,
    Form,
    Shape,
    polygon_shape,
    regular_shape,
)
from tts_builder.loading.entries import Entry
from tts_builder.loading.faces import FaceMaker, Named
from tts_builder.loading.look_keys import Owner
from tts_builder.model.base import validate
from tts_builder.model.game_file import ComponentSpec, GameFile, Outline
from tts_builder.model.kinds import KINDS
from tts_builder.model.units import MM_PER_INCH
from tts_builder.saves.units import STOCK
from tts_builder.source.obj_reader import read_obj
from tts_builder.storage.names import shown_path
from tts_builder.templating import is_template, render

# An image this close to the usual proportions has them, perhaps with bleed.
_NEAR_PROPORTIONS = 0.06


def is_crosswise(one: Size, other: Size) -> bool:
    return (one[0] - one[1]) * (other[0] - other[1]) < 0


class Sizer:
    def __init__(self, game: GameFile, spec: ComponentSpec, faces: FaceMaker) -> None:
        self.outlines, self.spec, self.faces = BUILT_IN_OUTLINES | game.outlines, spec, faces
        self.traits = KINDS[spec.kind]
        self.thickness = spec.thickness or self.traits.thickness_mm
        self._shapes: dict[tuple[Form, Size, float], Shape] = {}

    def shape(
        self, entry: Entry, owner: Owner, face: Named | None, file: Path | None, stock: str
    ) -> Shape:
        if stock:
            form, width, height = STOCK[stock]
            side = self.spec.size[0] if self.spec.size else width
            return self._regular(form, (side, side), height * side / width)
        if self.spec.kind == "model" and file:
            return self._model(file)
        outline = self._outline(entry, owner)
        if isinstance(outline, tuple):
            return self._polygon(outline)
        size = self._size(face, outline)
        if self.spec.kind == "die":
            return self._regular(outline, (size[0], size[0]), size[0])
        return self._regular(outline, size, self.thickness)

    def _regular(self, form: Form, size: Size, thickness: float) -> Shape:
        if (form, size, thickness) not in self._shapes:
            self._shapes[form, size, thickness] = regular_shape(form, *size, thickness)
        return self._shapes[form, size, thickness]

    def _outline(self, entry: Entry, owner: Owner) -> Form | Points:
        outline = self.spec.outline
        if "outline" in entry.look and "outline" in self.traits.takes:
            report = Report()
            outline = validate(Outline, entry.look["outline"], report)
            report.stop_if_errors()
            name = outline.name if outline else ""
        else:
            name = render(outline.name, owner.fields, outline.at()).strip() if outline else ""
        if not outline or not (name or outline.points):
            return self.traits.form
        points = outline.points or self.outlines.get(name)
        if points and self.spec.kind == "card":
            remedy = "use rounded, rectangle, circle or hexagon, or make it a tile"
            raise InputError("TTS cannot give a card this outline", outline.at(), remedy)
        if chosen := points or next((form for form in FORMS if form == name), None):
            return chosen
        remedy = suggest(name, [*FORMS, *self.outlines])
        raise InputError(f"there is no outline named {quoted(name)}", outline.at(), remedy)

    def _polygon(self, points: Points) -> Shape:
        shape = polygon_shape(points, self.thickness)
        if not self.spec.size:
            return shape
        across, down = self.spec.size[0] / shape.width_mm, self.spec.size[1] / shape.height_mm
        return polygon_shape(tuple((x * across, y * down) for x, y in points), self.thickness)

    def _size(self, face: Named | None, form: Form) -> Size:
        common = self.spec.face
        usual = Named(common.image, None) if common and not is_template(common.image) else None
        drawn = self.faces.layout_size(face)
        size = self.spec.size or drawn or self.faces.layout_size(usual)
        if size and self.spec.kind != "card":
            return size
        own = drawn or self.faces.image_size(face)
        if not size:
            size = self.traits.size_mm
            if form == "hexagon":
                size = (size[0], size[0] * 3**0.5 / 2)
            if own and abs(min(own) / max(own) - min(size) / max(size)) > _NEAR_PROPORTIONS:
                width, height = (round(side * max(size) / max(own), 1) for side in own)
                return width, height
        return size[::-1] if own and is_crosswise(own, size) else size

    def _model(self, file: Path) -> Shape:
        """A model's units are inches, as in TTS, unless `size` says what it must fit."""
        model = read_obj(self.faces.files.read(file), shown_path(file))
        width, height, depth = (high - low for low, high in model.bounds())
        size = self.spec.size
        scale = min(size[0] / width, size[1] / depth) if size else MM_PER_INCH
        return regular_shape("rectangle", width * scale, depth * scale, height * scale)
