"""The set-up table, simulated and drawn without waiting for the sheets to be built."""

import io
import threading
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from PIL import Image

from tts_builder.building.assemble import Blueprint, draft_save
from tts_builder.building.renderer import turned_for
from tts_builder.building.texture_cache import texture_key
from tts_builder.diagnostics import Report
from tts_builder.loading.project import Project
from tts_builder.preview.faces import SMALL, Faces
from tts_builder.preview.problems import described, surviving
from tts_builder.render.image_cache import ImageCache
from tts_builder.save_writer.assets import Asset, Texture
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.stamp import find_stamp
from tts_builder.simulator import summary
from tts_builder.simulator.invariants import check_table
from tts_builder.simulator.picture.drawing import draw_table
from tts_builder.simulator.running import Runner
from tts_builder.simulator.save_file import SaveFile

WIDTH_PX = 2400
_PX_PER_OBJECT = 400


class TableMaker:
    def __init__(
        self, project: Project, blueprint: Blueprint, faces: Faces, pictures: ImageCache
    ) -> None:
        self._blueprint, self._faces, self._pictures = blueprint, faces, pictures
        self._draft = draft_save(project, blueprint)
        self._lock = threading.Lock()

    def choices(self) -> dict[str, Any]:
        stamp = find_stamp(self._draft.save, "the save")
        setup = stamp["setup"] if stamp else None
        return {
            "hasSetup": bool(setup),
            "players": (stamp["players"] if stamp else []) or [1],
            "options": list(setup["options"].items()) if setup else [],
        }

    def set_up(
        self, players: int, seed: int, options: Mapping[str, str], *, crop: bool
    ) -> tuple[dict[str, Any], bytes | None]:
        """Return what to say of the table, and its picture as a JPEG unless the setup failed."""
        report, text, picture = Report(), "", None
        with self._lock, surviving(report):
            table = self._runner.run(players, seed, options)
            report.add(*check_table(table))
            text, file = summary.describe_table(table), io.BytesIO()
            save = table.save()
            width = min(_width_to_frame(save), WIDTH_PX) if crop else WIDTH_PX
            image = draw_table(save, self._read_asset, width_px=width, crop=crop)
            image.save(file, "JPEG", quality=90)
            picture = file.getvalue()
        return {"summary": text, "problems": described(report.diagnostics)}, picture

    @cached_property
    def _runner(self) -> Runner:
        return Runner(SaveFile.open(*self._draft))

    @cached_property
    def _assets(self) -> dict[str, Asset]:
        """What each placeholder URL stands for. The two saves are alike but for those."""
        assets: dict[str, Asset] = {}
        waiting: list[tuple[Any, Any]] = [(self._draft.save, self._blueprint.saves[0])]
        while waiting:
            drafted, planned = waiting.pop()
            if isinstance(planned, Texture):
                assets[drafted] = planned
            elif isinstance(planned, dict):
                waiting += ((drafted[key], value) for key, value in planned.items())
            elif isinstance(planned, list):
                waiting += zip(drafted, planned, strict=True)
        return assets

    def _read_asset(self, url: str) -> bytes | None:
        if not isinstance(texture := self._assets.get(url), Texture):
            return self._draft.read_asset(url)
        keys = [self._faces.key_of(cell.face) for cell in texture.cells]
        if texture.is_transparent:
            return self._faces.picture(keys[0], transparent=True)
        key = texture_key(texture, "".join(keys))
        return self._pictures.get(key, lambda: self._pasted(texture), len, keep=True)

    def _pasted(self, texture: Texture) -> bytes:
        """Return a small likeness of a texture, made of the pictures that the page shows."""
        file = io.BytesIO()
        wanted = (
            max(cell.face.width_mm, cell.face.height_mm) / max(cell.width, cell.height)
            for cell in texture.cells
        )
        scale = min(max(wanted, default=1) * SMALL.px_per_mm / 2, 1)
        size = max(round(texture.width * scale), 1), max(round(texture.height * scale), 1)
        sheet = Image.new("RGB", size, texture.background[:3])
        for cell in texture.cells:
            left, top = round(cell.left * scale), round(cell.top * scale)
            width = max(round((cell.left + cell.width) * scale) - left, 1)
            height = max(round((cell.top + cell.height) * scale) - top, 1)
            with Image.open(io.BytesIO(self._faces.picture(self._faces.key_of(cell.face)))) as face:
                face.draft("RGB", (height, width) if cell.turn else (width, height))
                upright = turned_for(cell, face)
                sheet.paste(upright.resize((width, height)), (left, top))
        sheet.save(file, "JPEG", quality=92)
        return file.getvalue()


def _width_to_frame(save: SaveObject) -> int:
    """A lone deck fills the frame, and would only be slow and blurred at a whole table's width."""
    things = [thing for thing in save["ObjectStates"] if thing.get("Name") != "HandTrigger"]
    lying = sum(thing.get("Transform", {}).get("posY", 0) > 0 for thing in things)
    return _PX_PER_OBJECT * (lying + 1)
