"""Which layout or image each side of a component's items shows."""

import itertools
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from typing import Any

from tts_builder.diagnostics import InputError, Report, quoted, span_of, suggest
from tts_builder.geometry.boxes import Size
from tts_builder.loading.default_back import default_back
from tts_builder.loading.entries import Entry, field_type
from tts_builder.loading.faces import FaceMaker, Named
from tts_builder.loading.look_keys import Owner
from tts_builder.loading.sizing import is_crosswise
from tts_builder.model.base import validate
from tts_builder.model.game import Face
from tts_builder.model.game_file import GameFile, Picture
from tts_builder.model.kinds import KINDS
from tts_builder.model.values import to_value
from tts_builder.source.locating import is_image
from tts_builder.templating import render


class SideChooser:
    def __init__(
        self, game: GameFile, name: str, title: str, faces: FaceMaker, report: Report
    ) -> None:
        self.game, self.name, self.title, self.faces, self.report = game, name, title, faces, report
        self.spec = game.components[name]
        self.scans = self._find_scans()
        self._default_backs: dict[Size, Face] = {}

    def _find_scans(self) -> dict[str, str]:
        scans = self.spec.scans
        names = self.faces.files.names_in(scans.folder) if scans else []
        images = [name for name in names if is_image(name)]
        if scans and not images:
            message = f"there are no images in {quoted(scans.folder)}"
            self.report.warning(message, scans.at("folder"), "name them <id>.jpg and <id>_back.jpg")
        return {PurePosixPath(name).stem.casefold(): name for name in images}

    def warn_of_unused_scans(self, entries: list[Entry]) -> None:
        wanted = ["back", *(f"{e.id}{end}".casefold() for e in entries for end in ("", "_back"))]
        for stem in sorted(self.scans.keys() - wanted):
            message = f"{quoted(self.scans[stem])} is named after no item of {self.name}"
            self.report.warning(message, self.spec.at("scans"), suggest(stem, wanted), cause="scan")

    def side(self, side: str, entry: Entry, owner: Owner) -> Named | None:
        """Return the item's own face or back, else its scan, else the component's."""
        if own := entry.look.get(side):
            if isinstance(own, str):
                return Named(own.strip(), span_of(own))
            if picture := validate(Picture, own, self.report):
                return Named(picture.image, picture.at("image"), picture)
        stems = [entry.id] if side == "face" else [f"{entry.id}_back", "back"]
        for stem in stems if self.spec.scans else ():
            if (scan := self.scans.get(stem.casefold())) and (how := self.spec.scans):
                fitting = how if side == "face" else how.model_copy(update={"overlay": ""})
                return Named(scan, how.at("folder"), fitting)
        return self._named(getattr(self.spec, side), owner.fields)

    def _named(self, picture: Picture | None, fields: Mapping[str, Any]) -> Named | None:
        if not picture:
            return None
        name = render(picture.image, fields, picture.at("image")).strip()
        return Named(name, picture.at("image"), picture) if name else None

    def fitting(self, named: Named, size: Size, owner: Owner) -> Face:
        face = self.faces.face(named, size, owner)
        if abs(face.width_mm / face.height_mm * size[1] / size[0] - 1) > 0.02:
            raise InputError(
                f"the layout {quoted(named.name)} is {face.width_mm:g} x {face.height_mm:g} mm, "
                f"but {quoted(owner.key)} is {size[0]:g} x {size[1]:g} mm",
                named.span,
                "give them the same proportions, or leave out the layout's size",
                cause=f"{self.name} {named.name} size",
            )
        return face

    def back(self, entry: Entry, owner: Owner, size: Size, portrait: Size | None) -> Face | None:
        """A sideways card has a back of its deck's `portrait` size, unless it names a wide one."""
        if "back" not in KINDS[self.spec.kind].takes:
            return None
        named = self.side("back", entry, owner)
        if portrait:
            own = self.faces.layout_size(named) or self.faces.image_size(named)
            size = portrait if not own or is_crosswise(own, size) else size
        if named:
            return self.fitting(named, size, owner)
        if self.spec.kind == "standee":
            face = self.side("face", entry, owner)
            return face and self.faces.face(face, size, owner)
        return self._default_back(size) if self.spec.kind == "card" else None

    def _default_back(self, size: Size) -> Face:
        if size not in self._default_backs:
            number = list(self.game.components).index(self.name)
            layout = default_back(self.game.name, number, *size)
            owner = Owner(f"{self.name}/back", {"title": self.title[:60]}, {})
            self._default_backs[size] = self.faces.drawn(layout, size, owner)
        return self._default_backs[size]

    def die_sides(self, named: Named | None, size: Size, owner: Owner) -> tuple[Face, ...]:
        blank = dict.fromkeys(itertools.chain(*self.spec.sides), "")
        sides = []
        for side in self.spec.sides:
            own = {key: to_value(data, field_type(self.spec, key)) for key, data in side.items()}
            spans = {key: span for key, data in side.items() if (span := span_of(data))}
            seen = Owner(owner.key, {**blank, **owner.fields, **own}, {**owner.spans, **spans})
            picture = Named(str(own["face"]), spans.get("face")) if own.get("face") else named
            assert picture
            sides.append(self.fitting(picture, size, seen))
        return tuple(sides)

    def hidden(self, sizes: Collection[Size]) -> Face | None:
        if not (named := self._named(self.spec.hidden, {})):
            return None
        size = min(sizes, key=lambda size: size[0] / size[1])
        return self.faces.face(named, size, Owner(f"{self.name}/hidden", {}, {}))
