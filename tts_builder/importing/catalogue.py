"""Sorting a save's objects into components and items."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from tts_builder.importing.gathering import Gatherer, SheetCell
from tts_builder.loading.entries import make_id
from tts_builder.saves.cards import grid_of, sheet_of
from tts_builder.saves.identity import key_of
from tts_builder.saves.imported_mod import ITEM_KEY
from tts_builder.saves.reading import SaveObject, walk
from tts_builder.saves.stamp import BOX_TAG, PRELOAD_TAG, STAMP_TAG
from tts_builder.saves.text import plain_name
from tts_builder.saves.units import BOARD_LENGTH, CARD_LENGTH, TILE_LENGTH, TOKEN_LENGTH
from tts_builder.storage.names import safe_file_name

POKER_MM = (63.5, 88.9)
# The game has no true sizes. A card at scale 1 is taken for a poker card, and all else follows.
MM_PER_UNIT = POKER_MM[1] / CARD_LENGTH
_LENGTHS = {"card": CARD_LENGTH, "tile": TILE_LENGTH, "token": TOKEN_LENGTH, "board": BOARD_LENGTH}
_KINDS = {
    "Card": "card",
    "CardCustom": "card",
    "Custom_Tile": "tile",
    "Custom_Token": "token",
    "Custom_Board": "board",
    "Custom_Dice": "die",
    "Custom_Model": "model",
    "Figurine_Custom": "standee",
}
_PLURALS = {"die": "dice"}
_CARD_FORMS = {1: "rectangle", 2: "hexagon", 3: "hexagon", 4: "circle"}
_TILE_FORMS = {1: "hexagon", 2: "circle", 3: "rounded"}


@dataclass(frozen=True, slots=True)
class ImportedLook:
    face: SheetCell | None = None
    back: SheetCell | None = None
    hidden: SheetCell | None = None
    other: str = ""  # Whatever else tells pieces apart.


@dataclass
class ImportedItem:
    name: str
    text: str
    look: ImportedLook
    things: list[SaveObject] = field(default_factory=list)
    id: str = ""


@dataclass
class ImportedComponent:
    kind: str
    title: str
    size: tuple[float, float] | None
    outline: str
    items: dict[tuple[object, ...], ImportedItem] = field(default_factory=dict)
    name: str = ""

    def as_recorded(self) -> dict[str, Any]:
        keys = {key: getattr(self, key) for key in ("kind", "title", "size", "outline")}
        return keys | {"items": [item.id for item in self.items.values()]}


class UniqueNames:
    """Gives readable names that are unique, and safe as file names on any system."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.taken: set[str] = set()

    def keep(self, name: str) -> str:
        """Return `name` if it is still free, and else nothing."""
        if not name or name.casefold() in self.taken:
            return ""
        self.taken.add(name.casefold())
        return name

    def give(self, text: str, otherwise: str, *, is_numbered: bool = False) -> str:
        own = make_id(plain_name(text))[:40].strip("_")
        stem = safe_file_name(own or otherwise)
        while True:
            self.counts[stem] += 1
            is_bare = self.counts[stem] == 1 and (bool(own) or not is_numbered)
            name = stem if is_bare else f"{stem}_{self.counts[stem]}"
            if name not in self.taken:
                self.taken.add(name)
                return name


def file_stem(thing: SaveObject) -> str:
    return UniqueNames().give(str(thing.get("Nickname") or thing.get("Name")), "object")


def _kind(thing: SaveObject) -> str | None:
    name = str(thing.get("Name"))
    if not {BOX_TAG, PRELOAD_TAG}.isdisjoint(thing.get("Tags") or ()):
        return None
    if name.endswith("Bag"):
        return "bag"
    return "die" if name.startswith("Die_") else _KINDS.get(name)


def _own_key(thing: SaveObject) -> tuple[str, str]:
    """In a save that we built, pieces keep their keys: its setup script knows them by those."""
    component, _, item_id = (key_of(thing) or "").partition("/")
    is_safe = all(safe_file_name(part) == part for part in (component, item_id))
    return (component, item_id) if is_safe else ("", "")


def _look(thing: SaveObject, holder: SaveObject, kind: str) -> ImportedLook:
    if sheet := sheet_of(thing, holder):
        grid, slot = grid_of(sheet), thing["CardID"] % 100
        face, back = str(sheet.get("FaceURL") or ""), str(sheet.get("BackURL") or "")
        last_cell = SheetCell(face, *grid, grid[0] * grid[1] - 1)
        return ImportedLook(
            SheetCell(face, *grid, slot),
            SheetCell(back, *grid, slot) if sheet.get("UniqueBack") else SheetCell(back),
            None if sheet.get("BackIsHidden") else last_cell,
        )
    if kind in ("tile", "token", "board", "standee"):
        image = thing.get("CustomImage") or {}
        face, back = str(image.get("ImageURL") or ""), str(image.get("ImageSecondaryURL") or "")
        return ImportedLook(SheetCell(face), SheetCell(back) if back else None)
    tint = [round(level, 2) for level in (thing.get("ColorDiffuse") or {}).values()]
    keys = ("Name", "CardID", "CustomImage", "CustomMesh")
    return ImportedLook(other=repr([*map(thing.get, keys), tint]))


def _form(thing: SaveObject, holder: SaveObject, kind: str) -> str:
    if kind == "card":
        return _CARD_FORMS.get((sheet_of(thing, holder) or {}).get("Type", 0), "")
    tile: dict[str, Any] = (thing.get("CustomImage") or {}).get("CustomTile") or {}
    return "rectangle" if kind == "token" else _TILE_FORMS.get(tile.get("Type", 0), "")


def _size(
    thing: SaveObject, holder: SaveObject, kind: str, pixels: Any
) -> tuple[float, float] | None:
    if kind not in _LENGTHS:
        return None
    # In a deck, the deck's scale is what players see.
    transform = (holder if "DeckIDs" in holder else thing).get("Transform") or {}
    height = _LENGTHS[kind] * MM_PER_UNIT * min(max(abs(transform.get("scaleZ", 1)), 0.05), 50)
    usual = POKER_MM[0] / POKER_MM[1] if kind == "card" else 1
    ratio = pixels[0] / pixels[1] if pixels else usual
    return round(max(height * min(ratio, 20), 1), 1), round(height, 1)


def catalogue(
    save: SaveObject,
    gatherer: Gatherer,
    earlier: Mapping[str, dict[str, Any]],
    taken: Collection[str],
) -> list[ImportedComponent]:
    """Return the components, and mark each object in `save` with its item's key.

    An object that is marked already stays in its component, which `earlier` describes. No new
    item or component gets a key of `taken`.
    """
    sorter = _PieceSorter(gatherer, earlier)
    pieces = [(thing, holder, kind) for thing, holder in walk(save) if (kind := _kind(thing))]
    is_ours = any(STAMP_TAG in (thing.get("Tags") or ()) for thing in save["ObjectStates"])
    # Decks first, so that a card that lies apart joins the deck with its back.
    pieces.sort(key=lambda piece: (ITEM_KEY not in piece[0], "DeckIDs" not in piece[1]))
    marks = {id(thing): thing.pop(ITEM_KEY, "") for thing, _ in walk(save)}
    for thing, holder, kind in pieces:
        own_name, _, own_id = marks[id(thing)].partition("/")
        if is_ours and not own_name:
            own_name, own_id = _own_key(thing)
        look = _look(thing, holder, kind)
        component = sorter.component_for(thing, holder, kind, look, own_name)
        name, text = (str(thing.get(key) or "").strip() for key in ("Nickname", "Description"))
        key: tuple[object, ...] = (name, text, look, own_id)
        if earlier and not own_id:  # A new copy joins the item that it is like.
            key = next((other for other in component.items if other[:3] == key[:3]), key)
        item = component.items.setdefault(key, ImportedItem(name, text, look, id=own_id))
        item.things.append(thing)
    components = sorter.components()
    known = [f"{name}/{item}" for name, one in earlier.items() for item in one["items"]]
    _name_all(components, [*known, *taken])
    return _in_order(components, known)


class _PieceSorter:
    """Pieces share a component if they are alike in shape, and in what holds them or their back."""

    def __init__(self, gatherer: Gatherer, earlier: Mapping[str, dict[str, Any]]) -> None:
        self.gatherer = gatherer
        self.earlier = {
            name: ImportedComponent(
                one["kind"], one["title"], one["size"], one["outline"], name=name
            )
            for name, one in earlier.items()
        }
        self._groups: dict[object, ImportedComponent] = {}
        self._by_back: dict[object, ImportedComponent] = {}

    def components(self) -> list[ImportedComponent]:
        every = (*self.earlier.values(), *self._groups.values())
        return list({id(one): one for one in every if one.items}.values())

    def component_for(
        self, thing: SaveObject, holder: SaveObject, kind: str, look: ImportedLook, own_name: str
    ) -> ImportedComponent:
        """`own_name` is that of the component which the piece was in before, if any."""
        pixels = look.face and self.gatherer.cell_size(look.face)
        size, form = _size(thing, holder, kind, pixels), _form(thing, holder, kind)
        shape = (kind, size and (round(size[0] / 2), round(size[1] / 2)), form)
        is_held = "ContainedObjects" in holder and kind != "bag" and _kind(holder) in (None, "bag")
        is_in_deck = "DeckIDs" in holder
        title = plain_name(str(holder.get("Nickname") or "")) if is_held else ""
        group = (shape, title or (id(holder) if is_in_deck else None))
        back = (shape, look.back and look.back.url) if kind == "card" else None
        old = self.earlier.get(own_name)
        if old and _suits(old, kind, form, pixels and size):
            component = old
            self._groups.setdefault(group, old)
        elif own_name:
            new = ImportedComponent(kind, old.title if old else "", size, form, name=own_name)
            component = self._groups.setdefault((shape, own_name, "own"), new)
        elif is_in_deck or back not in self._by_back:
            component = self._groups.setdefault(group, ImportedComponent(kind, title, size, form))
        else:
            component = self._by_back[back]
        if back:
            self._by_back.setdefault(back, component)
        return component


def _suits(component: ImportedComponent, kind: str, form: str, size: Any) -> bool:
    """A piece may be scaled, but a picture of other proportions would be cropped."""
    old = component.size
    is_alike = not (size and old) or math.isclose(size[0] / size[1], old[0] / old[1], rel_tol=0.06)
    return is_alike and (component.kind, component.outline) == (kind, form)


def _name_all(components: list[ImportedComponent], taken: list[str]) -> None:
    names = UniqueNames()
    for component in components:
        component.name = names.keep(component.name)
    names.taken |= {key.partition("/")[0].casefold() for key in taken}
    for component in components:
        items = list(component.items.values())
        title = component.title or (items[0].name if len(items) == 1 else "")
        # Setup's expressions name components, and a name there cannot start with a digit.
        title = f"{component.kind} {title}" if make_id(plain_name(title))[:1].isdigit() else title
        plural = _PLURALS.get(component.kind, f"{component.kind}s")
        component.name = component.name or names.give(title, plural)
        ids, prefix = UniqueNames(), f"{component.name}/"
        for item in items:
            item.id = ids.keep(item.id)
        ids.taken |= {key.removeprefix(prefix) for key in taken if key.startswith(prefix)}
        for item in items:
            item.id = item.id or ids.give(item.name, component.kind, is_numbered=len(items) > 1)
            for thing in item.things:
                thing[ITEM_KEY] = prefix + item.id


def _in_order(components: list[ImportedComponent], known: list[str]) -> list[ImportedComponent]:
    """Keep the lines of the game file where they were, however the cards were shuffled."""
    ranks = {key: rank for rank, key in enumerate(known)}
    ranks |= {key.partition("/")[0]: rank for key, rank in ranks.items()}
    for one in components:
        ranked = {key: ranks.get(f"{one.name}/{i.id}", len(known)) for key, i in one.items.items()}
        one.items = {key: one.items[key] for key in sorted(ranked, key=ranked.__getitem__)}
    return sorted(components, key=lambda one: ranks.get(one.name, len(known)))
