"""A hash of how each piece looks, the same on every machine and in every folder."""

import dataclasses
import itertools
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from tts_builder.geometry.boxes import Box
from tts_builder.layout.composer import Composer
from tts_builder.layout.display_list import Drawing, Glyph, GlyphRun
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game import Face, Item
from tts_builder.storage.names import digest

LOOK_DIGITS = 12
_MANNER = attrgetter("font", "size", "color", "outline")
_TEXT_SUFFIXES = (".svg", ".obj", ".lua", ".ttslua", ".xml", ".json")


class Looks:
    """Hashes what would be drawn, so an edit to a layout that changes nothing changes no look."""

    def __init__(self, project: Project, edition: Edition | None = None) -> None:
        self.project, self.edition = project, edition or project.editions[0]
        self._faces: dict[str, str] = {}
        self._text_files: dict[Path, str] = {}
        self._shared: dict[int, tuple[object, str]] = {}

    @cached_property
    def composer(self) -> Composer:
        game, files = self.edition
        return Composer(game, files, self.project.report, draft=self.project.draft)

    def note(self, face: Face, drawing: Drawing) -> None:
        """Take a drawing that was made anyway, so that it need not be made again."""
        if face.look not in self._faces and not face.running:
            self._faces[face.look] = self._of_drawing(drawing)

    def _of_drawing(self, drawing: Drawing) -> str:
        drawn = (drawing.width_mm, drawing.height_mm, drawing.background, drawing.children)
        text = self._text(drawn) + "".join(sorted(map(self.of_file, drawing.files)))
        return digest(text.encode())[:LOOK_DIGITS]

    def of_face(self, face: Face | None) -> str:
        if face and face.look not in self._faces:
            # A card whose number or version alone has changed is no erratum.
            self._faces[face.look] = self._of_drawing(self.composer.compose(face, steady=True))
        return self._faces[face.look] if face else ""

    def of_print(self, face: Face) -> str:
        """Like `of_face`, but its number and version count too."""
        return self._of_drawing(self.composer.compose(face)) if face.running else self.of_face(face)

    def of(self, item: Item) -> str:
        faces = [self.of_face(face) for face in (item.face, item.back, *item.sides)]
        shape = self._once(item.shape, item.shape)
        text = self._text((faces, shape, item.color, item.file, item.stock))
        return digest(text.encode())[:LOOK_DIGITS]

    def of_file(self, path: Path) -> str:
        if path.suffix.lower() not in _TEXT_SUFFIXES:
            return self.edition.files.digest_of(path)
        if path not in self._text_files:
            # Git changes line ends on Windows.
            self._text_files[path] = digest(self.edition.files.read(path).replace(b"\r\n", b"\n"))
        return self._text_files[path]

    def _once(self, holder: object, value: Any) -> str:
        """Hash only once what many faces share. The holder is kept, so its id stays its own."""
        if id(holder) not in self._shared:
            self._shared[id(holder)] = (holder, digest(self._fields(value).encode()))
        return self._shared[id(holder)][1]

    def _text(self, value: Any) -> str:
        if type(value) is Box:
            return _of_box(value)
        if isinstance(value, (bool, str)) or value is None:
            return str(value)
        if isinstance(value, (int, float)):
            return _of_number(value)
        if isinstance(value, Path):
            return self.of_file(value)
        if isinstance(value, tuple) and value and isinstance(value[0], GlyphRun):
            return "".join(self._words(value))
        return self._once(value, value) if getattr(value, "is_static", False) else self._hash(value)

    def _words(self, runs: tuple[GlyphRun, ...]) -> Iterator[str]:
        for (font, size, color, outline), alike in itertools.groupby(runs, _MANNER):
            yield f"{self._once(font, font)}{size:.3f}{color}{self._text(outline)}"
            yield "".join([f"({self._word(run.glyphs)}){run.x:.2f},{run.y:.2f}" for run in alike])

    def _word(self, glyphs: tuple[Glyph, ...]) -> str:
        if not (known := self._shared.get(id(glyphs))):
            shown = " ".join([f"{one.id},{one.x + 0.0:.3f},{one.y + 0.0:.3f}" for one in glyphs])
            known = self._shared[id(glyphs)] = glyphs, shown
        return known[1]

    def _hash(self, value: Any) -> str:
        return digest(self._fields(value).encode())

    def _fields(self, value: Any) -> str:
        if isinstance(value, (tuple, list)):
            return ",".join(map(self._text, value))
        # Defaults are left out, so that a field added in a later version changes no look.
        return ",".join(
            f"{name}={self._text(own)}"
            for name, default in _drawn_fields(value.__class__)
            if (own := getattr(value, name)) != default
        )


def _of_number(value: float) -> str:
    return f"{round(value, 3) + 0.0:g}"


@lru_cache(maxsize=1024)
def _of_box(box: Box) -> str:
    return digest(",".join(map(_of_number, box)).encode())


@cache
def _drawn_fields(kind: Any) -> list[tuple[str, Any]]:
    fields = dataclasses.fields(kind)
    return [(one.name, one.default) for one in fields if one.compare and one.name != "is_art"]
