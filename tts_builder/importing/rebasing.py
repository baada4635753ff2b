"""What was changed in TTS, laid over the save that was imported last.

A save that comes back from TTS started as a build, so it also holds all that the game's own files
did to it: drawn sheets, edited names and scripts, a setup. Those are not imported a second time.
"""

import copy
import math
from collections.abc import Callable, Iterator
from typing import Any

from tts_builder.importing.matching import Held, item_of, match, picture_of
from tts_builder.importing.record import FILES_KEY
from tts_builder.saves.cards import sheet_of
from tts_builder.saves.hosts import renewed
from tts_builder.saves.identity import key_of
from tts_builder.saves.imported_mod import ITEM_KEY
from tts_builder.saves.reading import HOLDING_KEYS, SaveObject, children, itself_and_within, walk
from tts_builder.saves.stamp import BOX_TAG, LEFTOVERS_TAG, PIECE_TAG, PRELOAD_TAG, STAMP_TAG
from tts_builder.saves.urls import asset_hash, split_languages, urls_in

# Stands for each asset of a build that is only described. A file's hash follows it.
BUILT_URL = "built:"
_ABSENT: Any = ...  # Unlike an object(), it is itself when copied.
_CARD_KEYS = ("CardID", "DeckIDs", "CustomDeck")
_GRID_KEYS = ("NumWidth", "NumHeight", "BackIsHidden", "UniqueBack")
_OUR_TAGS = frozenset((BOX_TAG, LEFTOVERS_TAG, PIECE_TAG, PRELOAD_TAG, STAMP_TAG))
# Pieces settle a little at every load. In TTS's units, and in degrees.
_SETTLING, _TURNING = 0.01, 0.1
# The game writes every key, and these are what it takes for one that was left out.
_ON_BY_DEFAULT = ("Grid", "Snap", "Autoraise", "Sticky", "Tooltip", "DragSelectable")
_DEFAULTS = {
    **dict.fromkeys(_ON_BY_DEFAULT, True),
    **dict.fromkeys(("IgnoreFoW", "MeasureMovement", "GridProjection", "Locked"), False),
    **dict.fromkeys(("LayoutGroupSortIndex", "Value", "Type"), 0),
    "AltLookAngle": dict.fromkeys("xyz", 0),
    "Bag": {"Order": 0},
}


class Rebaser:
    def __init__(
        self, new: SaveObject, built: SaveObject, last: SaveObject, is_built: Callable[[str], bool]
    ) -> None:
        """`is_built` tells whether a URL leads to an asset that a build of this game wrote."""
        self.new, self.last, self._is_built = new, last, is_built
        self._added = added = _keys_in(built) - _keys_in(last)
        # The mod's own save has none of the keys that a build gives its pieces.
        self.is_from_build = not added or bool(added & _keys_in(new))
        self.built = built if self.is_from_build else last
        # Changed in TTS, though the game's files make them.
        self.passed_over: list[SaveObject] = []
        self._holders = {id(t): h for save in (new, built, last) for t, h in walk(save)}
        self._sheets: dict[int, dict[str, Any]] = {}  # Of each card of the result.
        self._origins: dict[int, SaveObject] = {}  # In `last`, of each object of the result.
        self._files = set(urls_in(built))
        self._copies: set[int] = set()
        own_tags = {tag for thing, _ in walk(last) for tag in thing.get("Tags") or ()}
        self._our_tags = _OUR_TAGS - own_tags
        self._match_the_three()
        for save in (new, built):
            _drop_our_labels(save, last)

    def _match_the_three(self) -> None:
        """Find each object's counterparts. Objects are mappings, so they go by their `id`."""
        look = item_of if self.is_from_build else picture_of
        self._last_of_built = {id(self.built): self.last}
        found = match(walk(self.built), walk(self.last), look)
        for thing, holder in walk(self.built):  # What a build has put elsewhere is the build's.
            old = found.get(id(thing))
            if old and self._last_of_built.get(id(holder)) is self._holders[id(old)]:
                self._last_of_built[id(thing)] = old
        built = list(self._without_ours(self.built))
        self._built_of = match(self._without_ours(self.new), built, look)
        in_build = set(map(id, self._last_of_built.values()))
        # The user may have taken things out of the game since the build that came back.
        self._last_of = match(
            (one for one in self._without_ours(self.new) if id(one[0]) not in self._built_of),
            (one for one in walk(self.last) if id(one[0]) not in in_build),
            look,
        )
        kept = (self._last_of_built.get(id(thing)) for thing in self._built_of.values())
        self._present = set(map(id, (*kept, *self._last_of.values())))
        # Or a setup, in whose box the pieces were.
        boxes = [t for t in self.new["ObjectStates"] if BOX_TAG in self._our_tags_on(t)]
        boxed = _keys_in({"ObjectStates": boxes})
        self._deleted = {
            id(old)
            for old in self._last_of_built.values()
            if id(old) not in self._present
            and boxed.isdisjoint(t.get(ITEM_KEY) for t in itself_and_within(old))
        }
        # For a new copy of a piece: one of its kind, and if possible one that was imported.
        pieces = sorted((t for t, _ in built), key=lambda t: id(t) in self._last_of_built)
        self._models = {key: t for t in pieces if (key := key_of(t)) in self._added}

    def _our_tags_on(self, thing: SaveObject) -> frozenset[str]:
        return self._our_tags.intersection(thing.get("Tags") or ())

    def _without_ours(self, holder: SaveObject) -> Iterator[Held]:
        for thing in children(holder):
            if not self._our_tags_on(thing):
                yield thing, holder
                yield from self._without_ours(thing)

    @property
    def share_known(self) -> float:
        """How much of the smaller table the other has too."""
        ones, others = (
            {str(thing.get("GUID")) for thing, _ in walk(save)} for save in (self.new, self.last)
        )
        return len(ones & others) / fewer if (fewer := min(len(ones), len(others))) else 1

    def result(self) -> SaveObject:
        save = self._object(self.new, self.built, self.last)
        ranks = {id(thing): rank for rank, thing in enumerate(self.last["ObjectStates"])}
        # The game lists what lies on the table in no lasting order.
        origins = {key: id(old) for key, old in self._origins.items() if key not in self._copies}
        things = save.setdefault("ObjectStates", [])
        things.sort(key=lambda thing: ranks.get(origins.get(id(thing), 0), len(ranks)))
        self._part_changed_copies(save)
        return save

    def _object(self, new: SaveObject, built: SaveObject, last: SaveObject) -> SaveObject:
        is_card = sheet_of(new, self._holders.get(id(new), {})) is not None
        is_deck = "DeckIDs" in new and bool(new.get("ContainedObjects"))
        apart = (*HOLDING_KEYS, ITEM_KEY, FILES_KEY, *(_CARD_KEYS if is_card or is_deck else ()))
        thing: SaveObject = {}
        for key in {**last, **new}:
            if key in HOLDING_KEYS:
                thing[key] = self._contents(key, new, last)
            elif key in apart:
                thing[key] = copy.deepcopy(last.get(key, _ABSENT))
            else:
                values = (one.get(key, _ABSENT) for one in (new, built, last))
                thing[key] = self._value(key, *values)
        thing = {key: value for key, value in thing.items() if value is not _ABSENT}
        self._origins[id(thing)] = last
        if is_card:
            self._give_sheet(thing, new, built, last)
        elif is_deck:
            self._index(thing, last)
        return thing

    def _contents(self, key: str, new: SaveObject, last: SaveObject) -> Any:
        held = new.get(key)
        entries = [(n, one) for n, t in _entries(held) if (one := self._held(t)) is not None]
        # What the game's files leave out of a build, or put into its box, is still the mod's.
        is_itself = new is self.new or id(new) in self._built_of or id(new) in self._last_of
        for place, old in _entries(last.get(key)) if is_itself else ():
            if id(old) not in self._present and id(old) not in self._deleted:
                index = place if isinstance(place, int) else len(entries)
                entries.insert(index, (place, self._restored(old)))
        if not entries:
            return copy.deepcopy(last.get(key, _ABSENT)) if not last.get(key) else _ABSENT
        return dict(entries) if key == "States" else [thing for _, thing in entries]

    def _held(self, new: SaveObject) -> SaveObject | None:
        if self._our_tags_on(new):
            return None
        if old := self._last_of.get(id(new)):
            marks = ("Memo", "Tags") if key_of(new) == old.get(ITEM_KEY, "") else ()
            as_built = old | {key: new[key] for key in marks if key in new}
            self._holders[id(as_built)] = self._holders[id(old)]
            return self._object(new, as_built, old)
        built = self._built_of.get(id(new))
        model = built or self._models.get(key_of(new))
        if model is None:
            return self._object(new, new, new)
        if (last := self._last_of_built.get(id(model))) is None:
            if built is None or not self._is_same("", _spot_and_words(new), _spot_and_words(built)):
                self.passed_over.append(new)
            return None
        thing = self._object(new, model, last)
        if built is None:  # A copy.
            thing.get(FILES_KEY, {}).pop("object", None)
            self._copies.add(id(thing))
        return thing

    def _restored(self, old: SaveObject) -> SaveObject:
        thing = copy.deepcopy(old)
        self._origins[id(thing)] = old
        if sheet := sheet_of(old, self._holders[id(old)]):
            self._sheets[id(thing)] = sheet
        return thing

    def _value(self, key: str, new: Any, built: Any, last: Any) -> Any:
        if self._is_same(key, new, built) or self._is_same(key, new, last, is_drawn=False):
            return copy.deepcopy(last)
        if isinstance(new, dict) and isinstance(built, dict):
            old = last if isinstance(last, dict) else {}
            values = {
                name: self._value(name, *(one.get(name, _ABSENT) for one in (new, built, old)))
                for name in {**old, **new}
            }
            own: Any = {name: value for name, value in values.items() if value is not _ABSENT}
        elif isinstance(new, list) and isinstance(built, list):
            own = list(self._list(new, built, last if isinstance(last, list) else []))
        else:
            return new
        return _ABSENT if last is _ABSENT and not own else own

    def _list(self, new: list[Any], built: list[Any], last: list[Any]) -> Iterator[Any]:
        """Yield the entries but for those that the build added, such as tags and snap points."""
        for entry in new:
            at = next((n for n, one in enumerate(built) if self._is_same("", entry, one)), None)
            if at is None:
                yield entry
            elif len(built) == len(last):
                yield copy.deepcopy(last[at])
            elif any(self._is_same("", entry, one) for one in last):
                yield entry

    def _is_same(self, key: str, new: Any, old: Any, is_drawn: bool = True) -> bool:
        """With `is_drawn`, `old` is a build's, and an earlier build's asset will do for its own."""
        if new is _ABSENT or old is _ABSENT:
            given = old if new is _ABSENT else new
            return given in (_ABSENT, None, "", [], {}, _DEFAULTS.get(key))
        if isinstance(new, dict) and isinstance(old, dict):
            return all(
                self._is_same(name, new.get(name, _ABSENT), old.get(name, _ABSENT), is_drawn)
                for name in {**new, **old}
            )
        if isinstance(new, list) and isinstance(old, list):
            pairs = zip(new, old, strict=False)
            return len(new) == len(old) and all(
                self._is_same("", *pair, is_drawn) for pair in pairs
            )
        if isinstance(new, str) and isinstance(old, str) and new != old:
            is_url = bool(new and old) and key.endswith(("URL", "Url", "Item1"))
            return _plain(new) == _plain(old) or (
                is_url and is_drawn and self._stands_for(new, old)
            )
        if type(new) in (int, float) and type(old) in (int, float):
            if key.startswith("rot"):
                return bool(abs((new - old + 180) % 360 - 180) <= _TURNING)
            slack = _SETTLING if key.startswith("pos") else 1e-5
            is_exact = type(new) is type(old) is int
            return bool(
                new == old or (not is_exact and math.isclose(new, old, rel_tol=1e-6, abs_tol=slack))
            )
        return bool(new == old)

    def _stands_for(self, new: str, built: str) -> bool:
        def is_same(url: str) -> bool:
            # The picture that another piece has is a change.
            is_others = BUILT_URL in built and f"{BUILT_URL}{asset_hash(url)}" in self._files
            return str(asset_hash(url)) in built if is_others else self._is_built(url)

        return all(
            is_same(url) or url in split_languages(built).values()
            for url in split_languages(new).values()
        )

    def _give_sheet(
        self, card: SaveObject, new: SaveObject, built: SaveObject, last: SaveObject
    ) -> None:
        """A build puts a card on a sheet of its own making, and the game numbers sheets anew."""
        own, drawn, old = (sheet_of(t, self._holders[id(t)]) or {} for t in (new, built, last))
        is_drawn = all(map(self._is_built, split_languages(str(own.get("FaceURL"))).values()))
        has_same_face = self._is_same("FaceURL", own.get("FaceURL"), drawn.get("FaceURL")) and (
            is_drawn or new["CardID"] % 100 == built.get("CardID", 0) % 100
        )
        if has_same_face and old and is_drawn and BUILT_URL not in str(drawn.get("FaceURL")):
            sheet = old  # Today's build draws this card no more, so there is nothing to compare.
        elif has_same_face and old:
            grid = {key: drawn[key] for key in _GRID_KEYS if is_drawn and key in drawn}
            sheet = self._value("", own | grid, drawn, old)
        else:
            sheet, card["CardID"] = own, new["CardID"]
            if own.get("BackURL") and not old.get("UniqueBack"):
                backs = (one.get("BackURL") for one in (own, drawn, old))
                sheet = own | {"BackURL": self._value("BackURL", *backs)}
        self._sheets[id(card)] = sheet
        was_in_deck, is_in_deck = ("DeckIDs" in self._holders[id(t)] for t in (last, new))
        if sheet != old or card["CardID"] != last.get("CardID") or (was_in_deck and not is_in_deck):
            card["CustomDeck"] = {str(card["CardID"] // 100): copy.deepcopy(sheet)}

    def _index(self, deck: SaveObject, last: SaveObject) -> None:
        cards, sheets = deck.get("ContainedObjects") or [], dict[str, Any]()
        before = [(card.get("CardID"), sheet_of(card, last)) for card in children(last)]
        if before == [(card.get("CardID"), self._sheets.get(id(card))) for card in cards]:
            return
        for card in cards:
            if sheet := self._sheets.get(id(card)):
                number, slot = divmod(card["CardID"], 100)
                while sheets.setdefault(str(number), copy.deepcopy(sheet)) != sheet:
                    number += 1  # A card from another deck may have a number that is taken here.
                if number != card["CardID"] // 100:
                    card["CardID"] = 100 * number + slot
                    card["CustomDeck"] = {str(number): copy.deepcopy(sheet)}
        deck["DeckIDs"] = [card.get("CardID") or 0 for card in cards]
        order = dict.fromkeys((*(last.get("CustomDeck") or ()), *sheets))
        deck["CustomDeck"] = {key: sheets[key] for key in order if key in sheets}

    def _part_changed_copies(self, save: SaveObject) -> None:
        """An item's id stays with its unchanged copies. Others become new items beside it."""
        changed: dict[str, list[SaveObject]] = {}
        unchanged = set()
        for thing, holder in walk(save):
            if (key := thing.get(ITEM_KEY)) and (old := self._origins.get(id(thing))):
                if _identity(thing, holder) == _identity(old, self._holders[id(old)]):
                    unchanged.add(key)
                else:
                    changed.setdefault(key, []).append(thing)
        for key in changed.keys() & unchanged:
            for thing in changed[key]:
                thing[ITEM_KEY] = key.partition("/")[0] + "/"


def _drop_our_labels(save: SaveObject, last: SaveObject) -> None:
    own = (last.get("ComponentTags") or {}).get("labels") or []
    if labels := (save.get("ComponentTags") or {}).get("labels"):
        labels[:] = [
            label
            for label in labels
            if label in own or not str(label.get("normalized")).startswith("tts_builder")
        ]
        if not labels and "ComponentTags" not in last:
            del save["ComponentTags"]


def _identity(thing: SaveObject, holder: SaveObject) -> list[object]:
    return [*map(thing.get, ("Nickname", "Description", "ColorDiffuse")), picture_of(thing, holder)]


def _spot_and_words(thing: SaveObject) -> dict[str, object]:
    keys = ("Nickname", "Description", "LuaScript", "XmlUI")
    place = thing.get("Transform") or {}  # Its height is for the game's physics to settle.
    own = {key: thing.get(key) or "" for key in keys} | {k: place.get(k) for k in ("posX", "posZ")}
    return own | {"held": len(children(thing))}


def _entries(held: Any) -> list[tuple[Any, SaveObject]]:
    pairs = held.items() if isinstance(held, dict) else enumerate(held or ())
    return [(place, thing) for place, thing in pairs if isinstance(thing, dict)]


def _keys_in(save: SaveObject) -> set[str | None]:
    return {key_of(thing) for thing, _ in walk(save)} - {None}


def _plain(text: str) -> str:
    return renewed(text.replace("\r\n", "\n"))[0]
