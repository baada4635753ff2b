"""A game's save and its images, to be played with before any sheet has been built."""

import io
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any

from PIL import Image

from tts_builder.building.assemble import Blueprint, DraftSave, assemble, draft_save
from tts_builder.building.options import BuildOptions
from tts_builder.building.renderer import turned_for
from tts_builder.diagnostics import Report
from tts_builder.loading.project import Project
from tts_builder.preview.faces import LARGE, SMALL, Faces
from tts_builder.preview.sprites import Sprites
from tts_builder.render.image_cache import ImageCache
from tts_builder.save_writer.assets import Cell, Texture
from tts_builder.saves.stamp import find_stamp
from tts_builder.simulator.picture.assets import Assets, TextureCell
from tts_builder.simulator.save_file import SaveFile

_OVERSAMPLING = 1.5  # Pieces are drawn larger than they are shown, and then reduced.


class DraftTable:
    """Every edit makes one, so it does nothing until it is asked."""

    def __init__(
        self, project: Project, options: BuildOptions, faces: Faces, pictures: ImageCache
    ) -> None:
        self.project = project
        self._options, self._faces, self._pictures = options, faces, pictures

    @cached_property
    def _blueprint(self) -> Blueprint:
        return assemble(self.project, self._options)

    def choices(self) -> dict[str, Any]:
        stamp = find_stamp(self._blueprint.saves[0], "the save")
        setup = stamp["setup"] if stamp else None
        if stamp:
            players = stamp["players"] or [*range(1, len(stamp["seats"]) + 1)]
        else:  # An imported mod.
            players = list(self.project.original.players)
        return {
            "hasSetup": bool(setup),
            "players": players or [1],
            "options": list(setup["options"].items()) if setup else [],
        }

    def naming_scripts(self, report: Report) -> AbstractContextManager[Report]:
        return self._blueprint.sources.placing(self._draft.save, report)

    @cached_property
    def _draft(self) -> DraftSave:
        return draft_save(self.project, self._blueprint)

    @cached_property
    def file(self) -> SaveFile:
        return SaveFile.open(*self._draft)

    @cached_property
    def sprites(self) -> Sprites:
        assets = _FaceAssets(self._draft, self._blueprint, self._faces, self._pictures)
        return Sprites(assets, assets.key_of, self._pictures)


class _FaceAssets(Assets):
    """Gives any part of a texture, as sharp as is asked, from the pictures that the page shows."""

    def __init__(
        self, draft: DraftSave, blueprint: Blueprint, faces: Faces, pictures: ImageCache
    ) -> None:
        super().__init__(draft.read_asset)
        self._faces, self._pictures = faces, pictures
        self._textures: dict[str, Texture] = {}
        # The two saves are alike but for their URLs.
        waiting: list[tuple[Any, Any]] = [(draft.save, blueprint.saves[0])]
        while waiting:
            drafted, planned = waiting.pop()
            if isinstance(planned, Texture):
                self._textures[drafted] = planned
            elif isinstance(planned, dict) and isinstance(drafted, dict):
                waiting += ((drafted[key], value) for key, value in planned.items())
            elif isinstance(planned, list):
                waiting += zip(drafted, planned, strict=True)

    def aspect(self, texture: TextureCell) -> float | None:
        if not (whole := self._textures.get(texture.url)):
            return super().aspect(texture)
        left, top, right, bottom = texture.window
        return whole.width * (right - left) / (whole.height * (bottom - top))

    def key_of(self, texture: TextureCell) -> str:
        """Return a name that changes whenever the pixels would."""
        whole = self._textures.get(texture.url)
        cells = [(self._faces.key_of(c.face), c.turn, at) for c, at in self._cells(texture)]
        return repr((whole.background, whole.is_transparent, cells) if whole else texture)

    def pixels(self, texture: TextureCell, width: int, height: int) -> Image.Image:
        if not (whole := self._textures.get(texture.url)):
            return super().pixels(texture, width, height)

        def pasted() -> Image.Image:
            mode = "RGBA" if whole.is_transparent else "RGB"
            image = Image.new(mode, (width, height), whole.background[: len(mode)])
            for cell, edges in self._cells(texture):
                left, top, right, bottom = (
                    round(edge * side) for edge, side in zip(edges, image.size * 2, strict=True)
                )
                size = max(right - left, 1), max(bottom - top, 1)
                image.paste(self._face(cell, size, whole.is_transparent), (left, top))
            return image

        key = self.key_of(texture), width, height
        return self._pictures.get(key, pasted, lambda _: 4 * width * height, keep=True)

    def _cells(self, texture: TextureCell) -> list[tuple[Cell, tuple[float, ...]]]:
        """Return the cells that show in a window, with their edges as fractions of it."""
        if not (whole := self._textures.get(texture.url)):
            return []
        left, top, right, bottom = texture.window
        found = []
        for cell in whole.cells:
            xs = [
                (x / whole.width - left) / (right - left)
                for x in (cell.left, cell.left + cell.width)
            ]
            ys = [
                (y / whole.height - top) / (bottom - top)
                for y in (cell.top, cell.top + cell.height)
            ]
            if min(xs[1], ys[1]) > 1e-3 and max(xs[0], ys[0]) < 1 - 1e-3:
                found.append((cell, tuple(round(edge, 4) for edge in (xs[0], ys[0], xs[1], ys[1]))))
        return found

    def _face(self, cell: Cell, size: tuple[int, int], is_transparent: bool) -> Image.Image:
        small_px = SMALL.longer_side_px(max(cell.face.width_mm, cell.face.height_mm))
        detail = LARGE if max(size) > _OVERSAMPLING * small_px else SMALL
        data = self._faces.picture(
            self._faces.key_of(cell.face), detail, transparent=is_transparent
        )
        with Image.open(io.BytesIO(data)) as face:
            face.draft("RGB", size[::-1] if cell.turn else size)
            return turned_for(cell, face).resize(size)
