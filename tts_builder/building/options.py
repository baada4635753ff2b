"""What a build is asked for, and what it gives."""

from pathlib import Path
from typing import Literal, NamedTuple

from tts_builder.source.options import TableOptions
from tts_builder.storage.names import safe_file_name


class BuildOptions(NamedTuple):
    language: str | None = None
    base_url: str | None = None
    dpi: int | None = None
    image_format: Literal["jpg", "png"] = "jpg"
    draft: bool = False
    allow: tuple[Path, ...] = ()
    table: TableOptions = TableOptions()
    component: str | None = None  # Only this one, as a Saved Object.

    def output_name(self, game_id: str) -> str:
        """Return what the save and its default folder are called."""
        return f"{game_id}-{safe_file_name(self.component)}" if self.component else game_id


class Build(NamedTuple):
    """The files of a finished build."""

    save: Path
    thumbnail: Path
    assets: tuple[Path, ...]
    pieces: int
    drawn: int  # Images that had to be drawn. The others were there already.
    source: Path
