"""Which file each texture became, so that only changed ones are drawn again."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tts_builder.building.freshness import tool_fingerprint
from tts_builder.building.output import OutputFolder
from tts_builder.loading.project import Edition
from tts_builder.save_writer.assets import Texture
from tts_builder.source.files import Lookup, ProjectFiles
from tts_builder.source.signatures import signature
from tts_builder.storage.atomic import json_bytes, read_json, write_whole
from tts_builder.storage.names import ASSET_NAME, digest


class Made(NamedTuple):
    """A drawn texture, and what its pixels depend on beyond its key."""

    path: Path
    files: Iterable[Path]
    references: Iterable[tuple[str, str]]  # Other items' keys and names.


def edition_key(edition: Edition, *settings: object) -> str:
    game = edition.game
    shared = (game.typography, game.words, game.language, edition.files.replacements)
    return digest(repr((tool_fingerprint(), shared, settings)).encode())


def texture_key(texture: Texture, shared_key: str) -> str:
    cells = [(c.face.look, c.left, c.top, c.width, c.height, c.turn) for c in texture.cells]
    own = (
        shared_key,
        texture.width,
        texture.height,
        texture.background,
        texture.is_transparent,
        cells,
    )
    return digest(repr(own).encode())


class TextureCache:
    """One language's record. Whatever in it is doubtful or damaged counts as not there."""

    def __init__(self, output: OutputFolder, edition: Edition, of: str = "textures") -> None:
        self.output, self.files = output, edition.files
        self.path = output.cache / f"{of}-{edition.game.language}.json"
        self.names = {item.key: item.name for item in edition.game.items()}
        self.kept: dict[str, Any] = {}
        stored = read_json(self.path)
        try:
            self.entries = dict(stored["textures"])
            self.findable = self._still_found(stored["lookups"], edition.files)
        except (KeyError, TypeError, ValueError):
            self.entries, self.findable = {}, set()

    @staticmethod
    def _still_found(lookups: list[Any], files: ProjectFiles) -> set[str]:
        """Return the files to which every name that led to them last time still leads."""
        found, moved = set(), set()
        for *parts, before in lookups:
            now = files.repeat(Lookup(*parts))
            if now and not before:
                return set()  # Any texture may have been drawn without it.
            found.add(before)
            if str(now) != before:
                moved.add(before)
        return (found - moved) | {""}

    def get(self, key: str) -> Path | None:
        try:
            entry = self.entries[key]
            folder = self.output.assets if entry["is_asset"] else self.output.cache
            path = folder / entry["name"]
            is_good = (
                "" in self.findable
                and ASSET_NAME.fullmatch(entry["name"])
                and signature(path) == entry["signature"]
                and all(self._is_unchanged(file, status) for file, status in entry["files"].items())
                and all(self.names.get(item) == name for item, name in entry["references"].items())
            )
        except (AttributeError, KeyError, TypeError):
            return None
        if is_good:
            self.kept[key] = entry
        return path if is_good else None

    def _is_unchanged(self, file: str, status: list[int]) -> bool:
        return file in self.findable and self.files.stats.get(Path(file)) == status

    def put(self, key: str, made: Made) -> None:
        self.kept[key] = {
            "name": made.path.name,
            "is_asset": made.path.parent == self.output.assets,
            "signature": signature(made.path),
            "files": {str(file): self.files.stats[self.files.record(file)] for file in made.files},
            "references": dict(made.references),
        }

    def store(self) -> None:
        used = {file for entry in self.kept.values() for file in entry["files"]}
        lookups = [
            [*lookup, str(path or "")]
            for lookup, path in self.files.lookups.items()
            if str(path) in used or (not path and not lookup.beside)
        ]
        write_whole(self.path, json_bytes({"lookups": lookups, "textures": self.kept}))
