"""Making one edition's images: from the cache where it can, else by drawing."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tts_builder.building.options import BuildOptions
from tts_builder.building.output import OutputFolder
from tts_builder.building.texture_cache import TextureCache, edition_key, texture_key
from tts_builder.loading.project import Edition, Project
from tts_builder.model.game import Game, Item
from tts_builder.save_writer.assets import Cell, Texture, pixel_size
from tts_builder.storage.ledger import add_asset
from tts_builder.work import Progress

if TYPE_CHECKING:
    from tts_builder.building.renderer import Renderer


class TextureMaker:
    def __init__(
        self, project: Project, edition: Edition, options: BuildOptions, output: OutputFolder
    ) -> None:
        self.project, self.edition, self.options, self.output = project, edition, options, output
        self.cache = TextureCache(output, edition)
        self.shared_key = edition_key(edition, project.draft, options.image_format)
        self.drawn = 0

    @cached_property
    def renderer(self) -> "Renderer":
        from tts_builder.building.renderer import Renderer

        return Renderer(self.edition, self.project.report, draft=self.project.draft)

    def make(
        self, textures: Sequence[Texture], progress: Progress, *, with_thumbnail: bool
    ) -> dict[Texture, str]:
        """Return each texture's file name. Textures that look alike are drawn once."""
        keys = {texture: texture_key(texture, self.shared_key) for texture in textures}
        distinct = {key: texture for texture, key in keys.items()}
        paths = {key: path for key in distinct if (path := self.cache.get(key))}
        stale = [texture for key, texture in distinct.items() if key not in paths]
        if stale:
            suffix = f".{self.options.image_format}"
            with progress("Drawing", sum(len(texture.cells) for texture in stale)) as advance:
                drawn = self.renderer.draw(
                    stale, self.output, suffix, advance, lambda: with_thumbnail and self.thumbnail
                )
                for texture, made, is_clean in drawn:
                    paths[keys[texture]] = made.path
                    if is_clean:
                        self.cache.put(keys[texture], made)
        self.drawn = len(stale)
        self.project.report.stop_if_errors()
        return {texture: paths[key].name for texture, key in keys.items()}

    @cached_property
    def thumbnail(self) -> bytes:
        items = showpieces(self.edition.game, self.options.component)
        sizes = [pixel_size(i.shape.width_mm, i.shape.height_mm, self.options.dpi) for i in items]
        cells = (Cell(item.faces[0], 0, 0, *size) for item, size in zip(items, sizes, strict=True))
        texture = Texture(0, 0, tuple(cells))
        key = texture_key(texture, self.shared_key + repr([item.shape for item in items]))
        return (self.cache.get(key) or self._draw_thumbnail(texture, items, key)).read_bytes()

    def _draw_thumbnail(self, texture: Texture, items: list[Item], key: str) -> Path:
        from tts_builder.building.renderer import needs_of
        from tts_builder.building.thumbnail import fan, thumbnail_bytes

        drawings = [self.renderer.composer.compose(cell.face) for cell in texture.cells]
        # At their size on the sheets, whose art is then already scaled.
        faces = [
            (self.renderer.painter.paint(drawing, (cell.width, cell.height)), item.shape)
            for drawing, cell, item in zip(drawings, texture.cells, items, strict=True)
        ]
        path = add_asset(self.output.cache, thumbnail_bytes(fan(faces)), ".png")
        self.cache.put(key, needs_of(drawings)._replace(path=path))
        return path


def showpieces(game: Game, only: str | None = None) -> list[Item]:
    """Return up to three items of the component with most pictures, cards before all others."""
    components = (c for c in game.components.values() if only in (None, c.name))
    pictured = [c for c in components if any(item.faces for item in c.items)]
    best = max(pictured, key=lambda c: (c.kind == "card", len(c.items)), default=None)
    items = [item for item in (best.items if best else ()) if item.faces]
    named: dict[str, Item] = {}
    for item in items:
        named.setdefault(item.name, item)
    return (list(named.values()) if len(named) >= 3 else items)[:3]
