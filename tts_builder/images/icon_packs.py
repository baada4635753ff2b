"""The ready sets of icons, each a zip of SVG files in a package."""

import io
import re
import zipfile
from functools import cache, lru_cache
from typing import NamedTuple

from tts_builder.source.artwork import Artwork, packaged_file


class IconPack(NamedTuple):
    archive: str
    credit: str


ICON_PACKS = {
    "mdi": IconPack(
        "justmyresource_mdi/icons.zip",
        "Material Design Icons, by Pictogrammers. Apache 2.0, apache.org/licenses/LICENSE-2.0",
    ),
    "tabler": IconPack(
        "tablericons/tablericons.zip",
        "Tabler Icons, copyright Paweł Kuna. MIT licence, github.com/tabler/tabler-icons",
    ),
}
PACKED_NAME = re.compile(rf"({'|'.join(ICON_PACKS)})/([\w-]+)")


@cache
def _archive(pack: str) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(packaged_file(ICON_PACKS[pack].archive).read_bytes()))


@cache
def icons_of(pack: str) -> dict[str, str]:
    """Return the file of each icon, by its name. A filled form's name ends in -filled."""
    files = (re.fullmatch(r"(?:(\w+)/)?([\w-]+)\.svg", file) for file in _archive(pack).namelist())
    return {f[2] + "-filled" * (f[1] == "filled"): f[0] for f in files if f}


@lru_cache(maxsize=1024)
def packed_icon(pack: str, name: str) -> Artwork | None:
    file = icons_of(pack).get(name)
    return Artwork.of(_archive(pack).read(file), f"{name}.svg") if file else None
