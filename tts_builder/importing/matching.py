"""Which object of one save is which of another. GUIDs alone cannot tell: the game changes some."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tts_builder.saves.cards import sheet_of
from tts_builder.saves.hosts import working_url
from tts_builder.saves.identity import key_of
from tts_builder.saves.imported_mod import ITEM_KEY
from tts_builder.saves.reading import SaveObject
from tts_builder.saves.urls import urls_in

Held = tuple[SaveObject, SaveObject]  # An object, and what holds it.


class Traits(NamedTuple):
    kind: object
    guid: object
    look: object
    name: object
    holder: object
    spot: object


# The traits that must agree, from the surest match to the least sure.
_ROUNDS = (
    ("kind", "guid", "look", "name", "holder", "spot"),
    ("kind", "guid", "look", "name", "holder"),
    ("kind", "guid", "look", "name"),
    ("kind", "guid", "look", "holder"),
    ("kind", "look", "name", "holder", "spot"),
    ("kind", "guid", "look"),
    ("kind", "guid", "name", "holder"),
    ("kind", "look", "name", "holder"),
    ("kind", "look", "name"),
    ("kind", "guid", "holder"),
)


def picture_of(thing: SaveObject, holder: SaveObject) -> object:
    if sheet := sheet_of(thing, holder):
        return working_url(str(sheet.get("FaceURL"))), thing["CardID"] % 100
    return tuple(map(working_url, urls_in([thing.get(k) for k in ("CustomImage", "CustomMesh")])))


def item_of(thing: SaveObject, _holder: SaveObject) -> object:
    return thing.get(ITEM_KEY) or key_of(thing)


def match(
    ones: Iterable[Held], others: Iterable[Held], look: Callable[[SaveObject, SaveObject], object]
) -> dict[int, SaveObject]:
    """Return the counterpart among `others` for each of `ones` that has one, by its `id`."""
    waiting, free = ([(one[0], _traits(*one, look)) for one in side] for side in (ones, others))
    found: dict[int, SaveObject] = {}
    for names in _ROUNDS:
        alike: dict[tuple[object, ...], deque[SaveObject]] = defaultdict(deque)
        for other, traits in free:
            # Without a GUID, only a look or a name can tell an object from others of its kind.
            if "guid" in names or "spot" in names or traits.look or traits.name:
                alike[tuple(getattr(traits, name) for name in names)].append(other)
        for one, traits in waiting:
            if candidates := alike.get(tuple(getattr(traits, name) for name in names)):
                found[id(one)] = candidates.popleft()
        used = set(map(id, found.values()))
        waiting = [entry for entry in waiting if id(entry[0]) not in found]
        free = [entry for entry in free if id(entry[0]) not in used]
    return found


def _traits(
    thing: SaveObject, holder: SaveObject, look: Callable[[SaveObject, SaveObject], object]
) -> Traits:
    kind = "Card" if "CardID" in thing else "Deck" if "DeckIDs" in thing else thing.get("Name")
    place = (thing.get("Transform") or {}).get
    spot = [
        round(at, 1) + 0.0 for at in map(place, ("posX", "posZ")) if isinstance(at, int | float)
    ]
    guid, held_by = (str(one.get("GUID")) for one in (thing, holder))
    return Traits(kind, guid, look(thing, holder), thing.get("Nickname") or "", held_by, str(spot))
