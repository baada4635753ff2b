"""What the GAME of a command means."""

from pathlib import Path
from typing import Literal, NamedTuple

from tts_builder.diagnostics import InputError, closest, listed, quoted
from tts_builder.resources import SHIPPED, SHIPPED_GAMES
from tts_builder.source.card_folders import FRONT_FOLDER, card_file_names, is_about_the_folder
from tts_builder.source.signatures import list_folder
from tts_builder.storage.names import safe_file_name, shown_path

GAME_FILE = "game.yaml"
IMAGE_SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    ".webp",
    ".avif",
    ".svg",
    ".tif",
    ".tiff",
    ".bmp",
    ".gif",
)


class Source(NamedTuple):
    """Where a game comes from: a file (a game file or a lone table), or a folder of cards."""

    path: Path
    kind: Literal["file", "folder"]

    @property
    def folder(self) -> Path:
        return self.path if self.kind == "folder" else self.path.parent

    @property
    def owns_folder(self) -> bool:
        """Any other file, such as a lone table, may share its folder with other games."""
        return self.kind == "folder" or self.path.stem.lower() == "game"

    @property
    def id(self) -> str:
        return safe_file_name(self.folder.name if self.owns_folder else self.path.stem)

    @property
    def folders(self) -> list[Path]:
        """The folders that it may read. A game in cards_yaml/<name> also has art/<name>."""
        if self.folder.parent.name == "cards_yaml":
            art = self.folder.parent.parent / "art" / self.folder.name
            # A link there would open up whatever it points to.
            return [self.folder, art] if art.resolve() == art else [self.folder]
        return [self.folder]

    @property
    def is_installed_copy(self) -> bool:
        return SHIPPED.name == "shipped" and self.path.is_relative_to(SHIPPED)

    def refuse_if_installed(self) -> None:
        """Stop a command that would write into the game's folder."""
        if self.is_installed_copy:
            raise InputError(
                f"this is {self}, which an upgrade would replace",
                None,
                f"make a copy of your own first: tts-builder new my-{self.id} --from {self.id}",
            )

    def __str__(self) -> str:
        return (
            f"the installed copy of {self.id}" if self.is_installed_copy else shown_path(self.path)
        )


def shipped_games() -> list[str]:
    return sorted(name for name in list_folder(SHIPPED_GAMES) if _game_file(SHIPPED_GAMES / name))


def find_source(game: str | Path, base: Path | None = None) -> Source:
    """Return the source for a path, else for cards_yaml/<name>, else for a shipped game."""
    base = base or Path.cwd()
    path = base / game
    if path.is_file():
        return Source(path.parent.resolve() / path.name, "file")
    is_name = len(Path(game).parts) == 1 and not Path(game).is_absolute()
    named = [base / "cards_yaml" / game, SHIPPED_GAMES / game] if is_name else []
    if game_file := _game_file(path):
        return Source(game_file, "file")
    names = list_folder(path)
    # A folder that a build wrote holds a thumbnail, yet is no folder of cards.
    if "manifest.json" not in names and any(map(is_image, names)):
        return Source(path.resolve(), "folder")
    for folder in named:
        if game_file := _game_file(folder):
            return Source(game_file, "file")
    if "cards_yaml" not in names and _may_hold_cards(path):
        return Source(path.resolve(), "folder")
    raise not_found(game, path, base)


def is_image(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES)


def _may_hold_cards(path: Path) -> bool:
    def names_in(folder: str) -> list[str]:
        return [f"{folder}/{name}".lstrip("/") for name in list_folder(path / folder)]

    names = names_in("")
    if "manifest.json" in names and "assets" in names:
        return False

    def has_cards(folder: str) -> bool:
        inside = names_in(folder)
        fronts = (name for name in inside if FRONT_FOLDER.fullmatch(name.rpartition("/")[2]))
        return any(map(is_image, inside)) or any(map(has_cards, fronts))

    pictured = [name for name in names if not name.startswith(".") and has_cards(name)]
    has_pictures = len(pictured) > 1 or any(
        is_image(inner) or any(map(is_image, names_in(inner)))
        for folder in filter(FRONT_FOLDER.fullmatch, names)
        for inner in names_in(folder)
    )
    return has_pictures or not all(map(is_about_the_folder, card_file_names(names_in, depth=2)))


def _game_file(folder: Path) -> Path | None:
    for name in sorted(list_folder(folder)):
        if name.lower() in (GAME_FILE, "game.yml") and (folder / name).is_file():
            return folder.resolve() / name
    return None


def not_found(game: str | Path, path: Path, base: Path | None = None) -> InputError:
    base = base or Path.cwd()
    games = list(dict.fromkeys([*sorted(list_folder(base / "cards_yaml")), *shipped_games()]))
    remedy = f"name a game's folder, a table of cards or one of these games: {listed(games, 'or')}"
    if path.is_dir():
        where = "this folder" if path.resolve() == base.resolve() else quoted(game)
        return InputError(
            f"{where} has no {GAME_FILE} and no card images",
            None,
            f"{remedy}; `tts-builder new DIR` starts a game",
        )
    if match := closest(path.name, [*games, *list_folder(path.parent)]):
        remedy = f"did you mean {quoted(match)}?"
    return InputError(f"there is no game {quoted(game)}", None, remedy)
