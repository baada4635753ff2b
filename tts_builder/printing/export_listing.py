"""The names of an export's images, and the rows of its list."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tts_builder.model.game import Game, Item
from tts_builder.printing.options import ExportOptions
from tts_builder.printing.shop_pictures import ShopPicture, back_of, front_of
from tts_builder.storage.names import plain_file_name


class ListedFace(NamedTuple):
    """A row of the list. Its fields are the header."""

    component: str
    id: str
    name: str
    quantity: str
    front: str
    back: str
    size: str

    @property
    def key(self) -> tuple[str, str]:
        return self.component, self.id

    @property
    def files(self) -> list[str]:
        return [name for name in (self.front, self.back) if name]


class ExportListing:
    """Gives each different picture of a component one file, unless a shop wants more."""

    def __init__(self, game: Game, options: ExportOptions) -> None:
        self.pictures: dict[str, ShopPicture] = {}  # By file name.
        self.rows: dict[str, list[ListedFace]] = {}  # By item key.
        self._game, self._suffix = game, f".{options.image_format}"
        self._shop = options.shop if options.is_named_for_shop else None
        self._backs = Counter((i.component, i.back.look) for i in game.items() if i.back)
        self._names: dict[object, str] = {}
        self._taken: set[str] = set()
        self._numbers = Counter[str]()  # The cards so far, by component.

    def add(self, item: Item, copies: int) -> None:
        component = self._game.components[item.component]
        shop = self._shop if component.kind == "card" else None
        back = back_of(item, shop)
        sides = [(f"{item.id}-{number}", side) for number, side in enumerate(item.sides, 1)]
        for stem, face in sides or ([(item.id, item.face)] if item.face else []):
            front = front_of(item, face, shop)
            trimmed = "{:g} x {:g} mm".format(*front.size)
            for count, *files in self._files(item, stem, copies, front, back):
                cells = (item.component, stem, item.name, str(count), *files, trimmed)
                self.rows.setdefault(item.key, []).append(ListedFace._make(cells))

    def _files(
        self,
        item: Item,
        stem: str,
        copies: int,
        front: ShopPicture,
        back: ShopPicture | None,
    ) -> Iterator[tuple[int, str, str]]:
        """Yield a quantity, with the files of its front and its back."""
        folder = plain_file_name(item.component)
        alike = self._backs[item.component, back.face.look] if back else 0
        if not self._shop:
            behind = self._shared(f"{folder}/backs", "back" if alike > 1 else item.id, back)
            yield copies, self._shared(f"{folder}/fronts", stem, front), behind
        elif self._shop.naming == "counted":
            # The uploader pairs files by name, and reads the count.
            name = self._free(folder, stem)
            yield (
                copies,
                self._file(f"{name}[face,{copies}]", front),
                self._file(f"{name}[back]", back),
            )
        else:
            # The uploader fills its slots in the order of the names, a file a slot.
            is_shared = alike == len(self._game.components[item.component].items) > 1
            for _ in range(copies):
                self._numbers[folder] += 1
                name = f"{self._numbers[folder]:04}-{plain_file_name(stem)}"
                behind = self._file(f"{folder}/backs/{'back' if is_shared else name}", back)
                yield 1, self._file(f"{folder}/fronts/{name}", front), behind

    def _shared(self, folder: str, stem: str, picture: ShopPicture | None) -> str:
        if picture and (key := (folder, picture.key)) not in self._names:
            self._names[key] = self._file(self._free(folder, stem), picture)
        return self._names[key] if picture else ""

    def _free(self, folder: str, stem: str) -> str:
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        names = (f"{folder}/{plain_file_name(stem)}{ending}" for ending in endings)
        name = next(one for one in names if one.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name

    def _file(self, name: str, picture: ShopPicture | None) -> str:
        if picture:
            self.pictures[name + self._suffix] = picture
        return name + self._suffix if picture else ""
