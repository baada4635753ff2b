"""The set-up table: its picture, and a free spot on it for the rulebook."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tts_builder.building.assemble import assemble
from tts_builder.building.freshness import tool_fingerprint
from tts_builder.building.kept_rulebook import LENGTH_ON_TABLE
from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder
from tts_builder.building.pipeline import make_assets
from tts_builder.building.texture_cache import Made, TextureCache
from tts_builder.diagnostics import span_of
from tts_builder.geometry.boxes import Point, box_around
from tts_builder.loading.project import Edition, Project
from tts_builder.model.bodies import units_per_mm
from tts_builder.rulebook.pictures import encoded
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.units import TABLE_TOP
from tts_builder.saves.urls import local_url
from tts_builder.simulator.assets import LocalAssets
from tts_builder.storage.cache import cached
from tts_builder.storage.ledger import add_asset
from tts_builder.storage.names import digest
from tts_builder.work import Progress

if TYPE_CHECKING:
    from tts_builder.simulator.table import Table

_WIDTH_PX = 2000
_SEEDS_FOR_ROOM = range(1, 7)


class Showing(NamedTuple):
    players: int
    seed: int = 1
    options: Mapping[str, str] = {}
    crop: bool = True


class Stage:
    """The game built without its rulebook, into a folder that the caller has in use."""

    def __init__(
        self, project: Project, options: BuildOptions, output: OutputFolder, progress: Progress
    ) -> None:
        self._project, self._output, self._progress = project, output, progress
        self._options = options._replace(component=None, base_url=None)
        self._caches: dict[str, TextureCache] = {}

    def picture_cache(self, edition: Edition) -> TextureCache:
        if (code := edition.game.language) not in self._caches:
            self._caches[code] = TextureCache(self._output, edition, "figures")
        return self._caches[code]

    @cached_property
    def _saves(self) -> dict[str, SaveObject]:
        blueprint = assemble(self._project, self._options)
        made = make_assets(self._project, blueprint, self._options, self._output, self._progress)
        return {
            code: replace(blueprint, saves=(save,)).with_urls(
                lambda asset: local_url(self._output.assets / made.names[asset])
            )
            for code, save in zip(blueprint.languages, blueprint.saves, strict=True)
        }

    def picture(self, language: str, showing: Showing) -> bytes:
        """It is kept until any file changes that the game has read, but for the rules' own."""
        cache, key = self._caches[language], digest(self._key(language, showing))
        if path := cache.get(key):
            return path.read_bytes()
        from tts_builder.simulator.picture.drawing import draw_table

        save, read = self._set_up(language, showing).save(), LocalAssets(self._output.assets)
        data = encoded(draw_table(save, read, width_px=_WIDTH_PX, crop=showing.crop))
        cache.put(key, Made(add_asset(self._output.cache, data, ".jpg"), self._inputs(), ()))
        return data

    def _inputs(self) -> list[Path]:
        books = filter(None, (game.rulebook for game, _ in self._project.editions))
        starts = (span_of(page.text) for book in books for page in book.chapters)
        rules = {Path(span.file).resolve() for span in starts if span and not span.column}
        return sorted({*filter(None, self._project.files.lookups.values())} - rules)

    def free_spot(self) -> Point:
        """Return the clear spot that is nearest to the middle of the table's west edge."""
        game = self._project.game
        key = self._key(game.language, (game.setup, game.places, game.table))
        x, z = json.loads(cached("rulebook", key, lambda: json.dumps(self._free_spot()).encode()))
        return x / units_per_mm(game.table), -z / units_per_mm(game.table)

    def _free_spot(self) -> tuple[int, int]:
        """Return it in the game's units."""
        game, reach = self._project.game, LENGTH_ON_TABLE / 2 + 0.5
        showings = (Showing(max(game.players), seed) for seed in _SEEDS_FOR_ROOM)
        bodies = (body for one in showings for body in self._set_up(game.language, one).bodies)
        taken = {box_around(body.outline).grown(reach) for body in bodies if body.top > TABLE_TOP}
        sides = (
            mm * units_per_mm(game.table) for mm in (game.table.width_mm, game.table.height_mm)
        )
        across, down = (int(side / 2 - reach) for side in sides)
        spots = [(x, z) for x in range(-across, across + 1) for z in range(-down, down + 1)]
        spots.sort(key=lambda spot: spot[0] + abs(spot[1]))
        free = (
            (x, z)
            for x, z in spots
            if not any(box.left < x < box.right and box.top < z < box.bottom for box in taken)
        )
        return next(free, spots[0])

    def _key(self, language: str, what: object) -> bytes:
        game = next(game for game, _ in self._project.editions if game.language == language)
        items = [(item.key, item.count, item.fields, item.shape) for item in game.items()]
        looks = [face.look for face in game.faces()]
        return ascii((tool_fingerprint(), what, self._options.dpi, items, looks)).encode()

    def _set_up(self, language: str, showing: Showing) -> "Table":
        from tts_builder.simulator.running import simulate

        return simulate(
            self._saves[language],
            players=showing.players,
            seed=showing.seed,
            options=showing.options,
            read_asset=LocalAssets(self._output.assets),
        )
