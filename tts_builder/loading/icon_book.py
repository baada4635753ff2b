"""Every icon that a game can name: its own, those of its sets, and the ready ones."""

from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from tts_builder.diagnostics import InputError, quoted
from tts_builder.images.icon_packs import ICON_PACKS, PACKED_NAME, icons_of
from tts_builder.model.typography import Icon, IconManner, IconSet, Typography
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import is_image

_DEEPEST_FOLDER = 6
_MAX_FOLDERS = 500


class IconBook(Mapping[str, Icon]):
    """A set may hold thousands, so an icon is made only when it is named.

    Ready icons are known by their full names, such as mdi/sword, without being listed.
    """

    def __init__(self, typography: Typography, files: ProjectFiles) -> None:
        self.declared, self._sets = dict(typography.icons), typography.icon_sets
        self._files: dict[str, tuple[str, IconSet]] = {}
        self._made = dict(self.declared)
        for one in self._sets:
            with files.report.catching():
                for name, file in _members(one, files):
                    self._files.setdefault(name, (file, one))

    def __contains__(self, name: object) -> bool:
        is_listed = name in self.declared or name in self._files
        return is_listed or (
            isinstance(name, str) and "/" in name and bool(PACKED_NAME.fullmatch(name))
        )

    def __getitem__(self, name: str) -> Icon:
        if name not in self._made:
            if name not in self:
                raise KeyError(name)
            file, owner = self._files.get(name) or (name, None)
            manner = {key: getattr(owner, key) for key in IconManner.model_fields} if owner else {}
            words = name.rpartition("/")[2].removesuffix("-filled").replace("-", " ")
            self._made[name] = Icon.model_construct(file=file, text=words, **manner)
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.declared | self._files)

    def __len__(self) -> int:
        return len(self.declared | self._files)

    def __repr__(self) -> str:
        """All that decides what a name draws, for the keys of the cache."""
        return repr((self.declared, [(name, file) for name, (file, _) in self._files.items()]))


def declared_icons(icons: Mapping[str, Icon]) -> Mapping[str, Icon]:
    """Return those that the game file lists one by one."""
    return icons.declared if isinstance(icons, IconBook) else icons


def all_icons(typography: Typography, files: ProjectFiles) -> IconBook:
    icons = typography.icons
    return icons if isinstance(icons, IconBook) else IconBook(typography, files)


def _members(icons: IconSet, files: ProjectFiles) -> list[tuple[str, str]]:
    """Return names with their files. Below a folder, "lorc/sword" is also "sword"."""
    folder = icons.folder.replace("\\", "/").rstrip("/")
    try:
        found = sorted(
            _images_in(folder, files), key=lambda file: (file.count("/"), file[-4:] != ".svg")
        )
    except InputError as error:
        raise InputError.of(
            f._replace(span=icons.at("folder")) for f in error.diagnostics
        ) from None
    if not found and folder in ICON_PACKS:
        return [(name, f"{folder}/{name}") for name in icons_of(folder)]
    if not found:
        remedy = f"name a folder of the game that holds images, or {' or '.join(ICON_PACKS)}"
        raise InputError(
            f"there are no icons in {quoted(icons.folder)}", icons.at("folder"), remedy
        )
    paths = [(PurePosixPath(file.removeprefix(f"{folder}/")), file) for file in found]
    return [
        (name, file)
        for path, file in paths
        for name in dict.fromkeys((path.stem, f"{path.parent.name}/{path.stem}".lstrip("/")))
    ]


def _images_in(folder: str, files: ProjectFiles) -> Iterator[str]:
    waiting = [(folder, 0)]
    for name, depth in waiting:
        for entry in files.names_in(name):
            if is_image(entry):
                yield entry
            elif depth < _DEEPEST_FOLDER and len(waiting) < _MAX_FOLDERS:
                waiting.append((entry, depth + 1))
