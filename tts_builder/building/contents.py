"""What an asset shows, as a hash that another machine, or a later version, arrives at too."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tts_builder.diagnostics import Report
from tts_builder.loading.project import Edition, Project
from tts_builder.save_writer.assets import Asset, Blob
from tts_builder.storage.names import digest

if TYPE_CHECKING:
    from tts_builder.building.looks import Looks


class AssetContents:
    """Bytes depend on the libraries that scale and encode. The faces' drawings do not."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._assets: dict[str, tuple[Asset, Edition]] = {}
        self._looks: dict[str, Looks] = {}

    def add(self, edition: Edition, names: Mapping[Asset, str]) -> None:
        self._assets |= {name: (asset, edition) for asset, name in names.items()}

    def of(self, name: str) -> str:
        asset, edition = self._assets[name]
        if isinstance(asset, Blob):
            return digest(_rounded(asset.data) if asset.suffix == ".obj" else asset.data)
        looks = self._looks_of(edition)
        cells = [
            (looks.of_print(c.face), c.left, c.top, c.width, c.height, c.turn) for c in asset.cells
        ]
        shown = (
            Path(name).suffix,
            asset.width,
            asset.height,
            asset.background,
            asset.is_transparent,
            cells,
        )
        looks.project.report.stop_if_errors()
        return digest(repr(shown).encode())

    def _looks_of(self, edition: Edition) -> "Looks":
        from tts_builder.building.looks import Looks

        if (code := edition.game.language) not in self._looks:
            # The build has told of the faces' faults.
            self._looks[code] = Looks(replace(self._project, report=Report()), edition)
        return self._looks[code]


def _rounded(mesh: bytes) -> bytes:
    bare = re.sub(rb"#.*", b"", mesh)
    short = re.sub(
        rb"(?<![\d.])-?\d+\.\d+", lambda n: b"%.4f" % (round(float(n[0]), 4) + 0.0), bare
    )
    return b" ".join(short.split())
