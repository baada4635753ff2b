"""Pictures and files that are not the game's own."""

import importlib.util
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from tts_builder.diagnostics import InputError
from tts_builder.storage.names import digest


@dataclass(frozen=True, slots=True)
class Artwork:
    """An SVG that is no file of the game: an emoji, a ready icon, or a part of an SVG layout."""

    digest: str
    name: str = field(compare=False)  # For messages.
    data: bytes = field(compare=False, repr=False)  # It refers to no other file.
    suffix: ClassVar[str] = ".svg"

    @classmethod
    def of(cls, data: bytes, name: str) -> "Artwork":
        return cls(digest(data), name, data)


ImageSource = Path | Artwork


def packaged_file(name: str) -> Path:
    """Return "package/file" without importing the package, which would be slower."""
    package, _, file = name.partition("/")
    spec = importlib.util.find_spec(package)
    if not spec or not spec.origin:
        raise InputError(f"the package {package} is missing", None, "install tts-builder again")
    return Path(spec.origin).parent / file
