"""What an SVG needs to know of a component's fields."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from tts_builder.loading.entries import make_id
from tts_builder.model.values import Value
from tts_builder.source.locating import is_image

_PICTURE_NAMES = ("art", "artwork", "illustration", "image", "img", "photo", "picture", "portrait")


class Columns(NamedTuple):
    fields: Mapping[str, str]  # By their ids, so that "Attack Power" finds attack_power.
    pictures: Mapping[str, str]  # Those that name pictures, each with how those fit their box.
    files: Mapping[str, frozenset[str]]  # Those of them that name image files, with their names.

    def seen_from(self, svg: str) -> "Columns":
        """A column that names this very SVG chooses the face, and is no picture on it."""
        name = _file_name(svg)
        own = {column for column, names in self.files.items() if name in names}
        return self._replace(pictures={k: v for k, v in self.pictures.items() if k not in own})


def _file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def columns_of(
    rows: Iterable[Mapping[str, Value]], more: Iterable[str], icons: Container[str]
) -> Columns:
    cells: dict[str, set[str]] = {name: set() for name in more}
    for row in rows:
        for name, value in row.items():
            cells.setdefault(name, set()).add(value.strip() if isinstance(value, str) else "")
    pictures, files = {}, {}
    for name, texts in cells.items():
        texts.discard("")
        if any(map(is_image, texts)):
            pictures[name] = "contain" if "icon" in name or "symbol" in name else "cover"
            files[name] = frozenset(map(_file_name, texts))
        elif name != "name" and 2 * sum(text in icons for text in texts) > len(texts):
            pictures[name] = "contain"
        elif name in _PICTURE_NAMES:
            pictures[name] = "cover"
    return Columns({make_id(name): name for name in cells if name.isidentifier()}, pictures, files)
