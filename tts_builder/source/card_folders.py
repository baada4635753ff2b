"""What the names in a folder say about it: pictures of cards, or a file for each card."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

CARD_FILE_SUFFIXES = (".json", ".yaml", ".yml", ".toml", ".md", ".markdown", ".mdown")
# What files and folders call a card's two sides, as alternatives of a pattern.
FRONT_WORDS = "front|face|recto|vorderseite|anverso|frente|fronte|awers|voorkant|正面|表面|앞면"
BACK_WORDS = (
    "back|backside|backing|verso|rückseite|rueckseite|reverso|dorso|rewers|achterkant|рубашка"
    "|背面|卡背|裏面|뒷면"
)
# "Reverse" is a card of many games, "dos" a number and "retro" a style.
UNSURE_BACK_WORDS = "reverse|dos|retro"
_FOLDER = r"(?:cards?[ _-]?)?(?:{})(?:[ _-]?si[dt]e)?[sn]?"
FRONT_FOLDER = re.compile(_FOLDER.format(FRONT_WORDS), re.I)
BACK_FOLDER = re.compile(_FOLDER.format(f"{BACK_WORDS}|dos") + "|double[ _-]?sided", re.I)
_ABOUT = re.compile(
    r"(?:readme|license|licence|changelog|contributing)(?:[._-].*)?|_?index|_?template|_?config"
    r"|package(?:-lock)?|tsconfig|pyproject|cargo|composer|manifest|(?:.*[._-])?schema",
    re.IGNORECASE,
)
_NOT_CARDS = ("build", "releases", "site", "node_modules", "venv", "__pycache__")


def card_file_names(
    names_in: Callable[[str], Iterable[str]], folder: str = "", depth: int = 3
) -> list[str]:
    """Return the files that may each be a card. `names_in` gives names with their folder."""
    names = [name for name in names_in(folder) if not PurePosixPath(name).name.startswith(".")]
    if any(PurePosixPath(name.lower()).name in ("game.yaml", "game.yml") for name in names):
        return []
    found = [name for name in names if name.lower().endswith(CARD_FILE_SUFFIXES)]
    for name in names if depth else ():
        path = PurePosixPath(name)
        if not path.suffix[1:].isalpha() and path.name not in _NOT_CARDS:
            found += card_file_names(names_in, name, depth - 1)
    return found


def is_about_the_folder(name: str) -> bool:
    return _ABOUT.fullmatch(PurePosixPath(name).stem) is not None


def stem_of(name: str) -> str:
    return unicodedata.normalize("NFC", PurePosixPath(name).stem)


def natural_order(name: str) -> tuple[str, list[str | int], str]:
    """Put 2 before 10, folder by folder."""
    parts = re.split(r"(\d+)", stem_of(name).casefold())
    numbered = [int(part) if position % 2 else part for position, part in enumerate(parts)]
    return name.rpartition("/")[0], numbered, name
