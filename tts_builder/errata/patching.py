"""Giving the pieces of a save their new faces and words, and leaving all else as it is."""

import copy
import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from tts_builder.diagnostics import listed
from tts_builder.save_writer.envelope import add_tab
from tts_builder.save_writer.objects import SLAB_MEMO
from tts_builder.saves.cards import index_deck
from tts_builder.saves.identity import key_of, rename
from tts_builder.saves.reading import SaveObject, has_tag, tagged, walk
from tts_builder.saves.stamp import (
    BOX_TAG,
    PRELOAD_TAG,
    STAMP_TAG,
    Stamp,
    amend_stamp,
    find_stamp,
    snap_points_hash,
    text_hash,
    tint_hash,
)
from tts_builder.saves.urls import asset_hash

_KEYS_OF_A_KIND = ("SidewaysCard", "CustomImage", "CustomMesh", "CustomPDF", "RotationValues")
_LOOK_KEYS = ("Nickname", "Description", *_KEYS_OF_A_KIND)
_PLAYERS_KEYS = ("PDFPage", "PDFPageOffset", "Stackable")
_SCALES = ("scaleX", "scaleY", "scaleZ")


@dataclass
class Patched:
    changed: Counter[str] = field(default_factory=Counter)  # Copies, by item key.
    gone: Counter[tuple[str, str]] = field(default_factory=Counter)  # By name and key.
    recounted: dict[str, tuple[int, int]] = field(default_factory=dict)  # The save's, the game's.
    absent: list[str] = field(default_factory=list)  # Items of which the save had no copy.
    matched: int = 0
    old_setup_reason: str = ""  # Why the save keeps its script and its master box, if it does.


def _merged(old: Any, new: Any) -> Any:
    """Return `new`, with any keys that only `old` has: the game adds its own."""
    if isinstance(old, dict) and isinstance(new, dict):
        ours = (key for key in new if key not in _PLAYERS_KEYS or key not in old)
        return old | {key: _merged(old.get(key), new[key]) for key in ours}
    return old if _alike(old, new) else copy.deepcopy(new)


class SavePatcher:
    def __init__(
        self,
        save: SaveObject,
        stamp: Stamp | None,
        fresh: SaveObject,
        successors: Mapping[str, str | None],
        sheets: Collection[int],
    ) -> None:
        """`fresh` is a new build that drew `sheets`; `successors` gives each key's item."""
        self.save, self.stamp, self.fresh, self.sheets = save, stamp, fresh, sheets
        self.written = set(stamp["written"]) if stamp else set()
        self.fresh_stamp = find_stamp(fresh, "")
        self.freshly_written = set(self.fresh_stamp["written"]) if self.fresh_stamp else set()
        self.models = {key: thing for thing, _ in walk(fresh) if (key := key_of(thing))}
        self.counts = Counter(key_of(thing) for thing, _ in walk(fresh))
        self.successors = {key: key for key in self.models} | dict(successors)
        # Found once, as pieces are renamed on the way. Each is held, so that its id stays its own.
        self._models = {id(thing): (thing, self._successor(thing)) for thing, _ in walk(save)}
        self.components = {key.partition("/")[0] for key in self.models}
        self.components |= set(stamp["components"]) if stamp else set()
        boxes = {"ObjectStates": tagged(save, BOX_TAG)}
        self.masters = {key_of(thing): copy.deepcopy(thing) for thing, _ in walk(boxes)}
        self.sheet_ids = self._free_sheet_ids()
        self.result = Patched()

    def patch(self) -> Patched:
        self.result.old_setup_reason = self._why_setup_stays()
        self._count_copies()
        self._renew_pieces()
        self._renew_preloaders()
        self._renew_notebook()
        self._renew_rulebook()
        self._renew_fixtures()
        self._renew_scenery()
        if not self.result.old_setup_reason:
            self._renew_setup()
        elif self.stamp:  # The next update must know what this one wrote.
            amend_stamp(self.save, {"written": sorted(self.written | self.freshly_written)})
        return self.result

    def _why_setup_stays(self) -> str:
        """Return why the new script would not work on this table, or nothing."""
        script = str(self.save.get("LuaScript") or "")
        if self.masters and text_hash(script) not in self.written:
            return "its script was edited in TTS"
        if not (self.stamp and self.fresh_stamp):
            return ""
        had_steps, has_steps = (bool(tagged(save, BOX_TAG)) for save in (self.save, self.fresh))
        if had_steps != has_steps:
            return f"the game has {'gained' if has_steps else 'lost'} its setup steps since"
        if not has_steps:
            return ""
        if lacking := _hands(self.fresh) - _hands(self.save):
            return f"it lacks a hand zone for {listed(lacking)}"
        if _slab_mesh(self.save) != _slab_mesh(self.fresh):
            return "the game's table has another size now"
        return ""

    def _renew_pieces(self) -> None:
        renames = not self.result.old_setup_reason  # An old script knows the old ids.
        seen, decks = set(), {}
        for thing, holder in list(walk(self.save)):
            key = key_of(thing)
            if model := self._model(thing):
                seen.add(key_of(model))
                self._renew_piece(thing, model, renames=renames)
                if "DeckIDs" in holder:
                    decks[id(holder)] = holder
            elif key and key.partition("/")[0] in self.components and "DeckIDs" not in thing:
                self.result.gone[str(thing.get("Nickname") or ""), key] += 1
                if renames and key in self.models and not self.successors.get(key):
                    rename(thing, f"{key}~")  # Its id has passed to a namesake.
        for deck in decks.values():
            self._index(deck)
        self.result.absent = [key for key in self.models if key not in seen]

    def _renew_piece(self, thing: SaveObject, model: SaveObject, *, renames: bool) -> None:
        key = str(key_of(model))
        before = copy.deepcopy({name: value for name, value in thing.items() if name != "States"})
        self._take_size_and_color(thing, model)
        self._take_look(thing, model)
        self._take_scripts(thing, model)
        if renames:
            rename(thing, key)
        self.result.matched += 1
        if any(before.get(name) != thing[name] for name in thing if name != "States"):
            self.result.changed[key] += 1

    def _take_scripts(self, thing: SaveObject, model: SaveObject) -> None:
        """A script that the players wrote or edited stays. So does the state that any has saved."""
        for key in ("LuaScript", "XmlUI"):
            own, new = (str(one.get(key) or "") for one in (thing, model))
            is_ours = text_hash(own) in self.written
            is_added = not own and text_hash(new) in self.freshly_written
            if own != new and (is_ours if own else is_added):
                thing[key] = new

    def _renew_fixtures(self) -> None:
        """Zones and texts stay where they are, and those that are new are added."""
        present = {thing.get("Memo"): thing for thing in self.save["ObjectStates"]}
        for model in self.fresh["ObjectStates"] if self.written else ():
            if not str(model.get("Memo")).startswith(("zone:", "text:")):
                continue
            if thing := present.get(model["Memo"]):
                self._take_scripts(thing, model)
                thing |= {"Text": model["Text"]} if "Text" in model else {}
            else:
                self.save["ObjectStates"].append(copy.deepcopy(model))

    def _renew_scenery(self) -> None:
        for key in ("TableURL", "SkyURL"):
            if key in self.fresh and _is_our_file(str(self.save.get(key))):
                self.save[key] = self.fresh[key]
        slab, model = _slab(self.save), _slab(self.fresh)
        if slab and model:
            slab["CustomMesh"]["DiffuseURL"] = model["CustomMesh"]["DiffuseURL"]

    def _count_copies(self) -> None:
        """The master box has every copy. Without one, they all lie on the table."""
        boxes = tagged(self.save, BOX_TAG)
        models = (
            self._model(thing) for thing, _ in walk({"ObjectStates": boxes} if boxes else self.save)
        )
        for key, count in Counter(str(key_of(model)) for model in models if model).items():
            if count != self.counts[key]:
                self.result.recounted[key] = count, self.counts[key]

    def _model(self, thing: SaveObject) -> SaveObject | None:
        return self._models[id(thing)][1] if id(thing) in self._models else None

    def _successor(self, thing: SaveObject) -> SaveObject | None:
        model = self.models.get(self.successors.get(key_of(thing) or "") or "")
        # A card that has become a tile cannot stay in its deck, so it counts as gone.
        return model if model and ("CardID" in model) == ("CardID" in thing) else None

    def _is_on_our_sheet(self, model: SaveObject | None) -> bool:
        """An imported card whose image could not be had stays on the mod's own sheet."""
        return bool(model and model.get("CardID", 0) // 100 in self.sheets)

    def _free_sheet_ids(self) -> dict[int, int]:
        """Map our sheets' ids to ids that no other card in the save has."""
        others = {
            thing["CardID"] // 100
            for thing, _ in walk(self.save)
            if isinstance(thing.get("CardID"), int)
            and not self._is_on_our_sheet(self._model(thing))
            and not has_tag(thing, PRELOAD_TAG)
        }
        spare = itertools.count(max((*others, *self.sheets), default=0) + 1)
        return {sheet: next(spare) if sheet in others else sheet for sheet in self.sheets}

    def _take_look(self, thing: SaveObject, model: SaveObject) -> None:
        # What players have stacked is still our piece, under another name.
        is_same_kind = thing.get("Name") in (model["Name"], f"{model['Name']}_Stack", "ChipStack")
        if "CardID" not in thing and not is_same_kind:
            for key in _KEYS_OF_A_KIND:
                thing.pop(key, None)
            thing["Name"] = model["Name"]
        thing |= {key: _merged(thing.get(key), model[key]) for key in _LOOK_KEYS if key in model}
        if self._is_on_our_sheet(model):
            sheet, slot = divmod(model["CardID"], 100)
            old = next(iter((thing.get("CustomDeck") or {}).values()), None)
            entry = _merged(old, model["CustomDeck"][str(sheet)])
            sheet = self.sheet_ids.get(sheet, sheet)
            thing |= {"CardID": 100 * sheet + slot, "CustomDeck": {str(sheet): entry}}

    def _take_size_and_color(self, thing: SaveObject, model: SaveObject) -> None:
        """The master box, or else the stamp, tells the errata from what the players did."""
        if not (master := self.masters.get(key_of(thing))):
            own, new_tint = thing.get("ColorDiffuse") or {}, model.get("ColorDiffuse")
            if new_tint and tint_hash(str(key_of(thing)), own) in self.written:
                thing["ColorDiffuse"] = own if _alike(own, new_tint) else dict(new_tint)
            return
        for axis in _SCALES if master.get("Transform") and thing.get("Transform") else ():
            old, new = master["Transform"].get(axis, 1), model["Transform"][axis]
            if abs(new - old) > 1e-4 and old:
                thing["Transform"][axis] = thing["Transform"].get(axis, 1) * new / old
        for key in ("ColorDiffuse", "AttachedSnapPoints"):
            if (
                key in model
                and _alike(thing.get(key), master.get(key))
                and not _alike(master.get(key), model[key])
            ):
                thing[key] = copy.deepcopy(model[key])

    def _index(self, deck: SaveObject) -> None:
        """List the deck's cards and sheets again. For others' cards, the deck is the authority."""
        old = deck.get("CustomDeck") or {}
        ours = (c for c in deck["ContainedObjects"] if self._is_on_our_sheet(self._model(c)))
        entries = {key: sheet for card in ours for key, sheet in card["CustomDeck"].items()}
        if entries:
            index_deck(deck, {key: _merged(old.get(key), sheet) for key, sheet in entries.items()})

    def _own_copy(self, thing: SaveObject, guids: set[str]) -> SaveObject:
        """Return a new object from the fresh build, fit to be added to this save."""
        added = copy.deepcopy(thing)
        for each in (added, *(child for child, _ in walk(added))):
            self._take_look(each, copy.deepcopy(each))
            while each["GUID"] in guids:
                each["GUID"] = text_hash(each["GUID"])[:6]
            guids.add(each["GUID"])
        return added

    def _guids(self) -> set[str]:
        return {str(thing.get("GUID")) for thing, _ in walk(self.save)}

    def _renew_preloaders(self) -> None:
        fresh = {thing["GUID"]: thing for thing in tagged(self.fresh, PRELOAD_TAG)}
        old = tagged(self.save, PRELOAD_TAG)
        stale = set()
        for thing in old:
            if model := fresh.pop(thing.get("GUID"), None):
                self._take_look(thing, model)
            else:
                stale.add(id(thing))
        kept = [thing for thing in self.save["ObjectStates"] if id(thing) not in stale]
        guids = self._guids()
        self.save["ObjectStates"] = kept + [self._own_copy(t, guids) for t in fresh.values() if old]

    def _renew_rulebook(self) -> None:
        """The book that is typeset from the rules is no piece, and is known by its GUID."""
        books = (t for t in self.fresh["ObjectStates"] if "CustomPDF" in t and not key_of(t))
        urls = {book["GUID"]: book["CustomPDF"]["PDFUrl"] for book in books}
        for thing, _ in walk(self.save):
            if isinstance(thing.get("CustomPDF"), dict) and thing.get("GUID") in urls:
                thing["CustomPDF"]["PDFUrl"] = urls[thing["GUID"]]

    def _renew_notebook(self) -> None:
        """Renew the pages that nobody edited, and add those that the game did not have before."""
        for page in (self.fresh.get("TabStates") or {}).values():
            body, tabs = page.get("body") or "", self.save.get("TabStates") or {}
            same = [tab for tab in tabs.values() if tab.get("title") == page.get("title")]
            if any(tab.get("body") == body for tab in same):
                continue
            if unedited := [t for t in same if text_hash(t.get("body") or "") in self.written]:
                unedited[0]["body"] = body
            elif not same and self.written and text_hash(body) not in self.written:
                add_tab(self.save, page)

    def _renew_setup(self) -> None:
        """Renew the script and its box together, so that the next Set up gives the new game."""
        for old, new in zip(
            tagged(self.save, STAMP_TAG), tagged(self.fresh, STAMP_TAG), strict=False
        ):
            old["GMNotes"] = new["GMNotes"]
        points, fresh_points = (save.get("SnapPoints") or [] for save in (self.save, self.fresh))
        if snap_points_hash(points) in self.written and not _alike(points, fresh_points):
            self.save["SnapPoints"] = fresh_points
        boxes = {box.get("GMNotes"): box for box in tagged(self.save, BOX_TAG)}
        if bool(boxes) != bool(tagged(self.fresh, BOX_TAG)):
            return
        for key in ("LuaScript", "XmlUI"):
            if text_hash(str(self.save.get(key) or "")) in self.written and key in self.fresh:
                self.save[key] = self.fresh[key]
        guids = self._guids()
        for fresh in tagged(self.fresh, BOX_TAG):
            if box := boxes.get(fresh["GMNotes"]):
                held = box.get("ContainedObjects") or []
                missing = [self._own_copy(thing, guids) for thing in _lacking(held, fresh)]
                box.update({"ContainedObjects": held + missing} if missing else {})
            else:
                self.save["ObjectStates"].append(self._own_copy(fresh, guids))


def _is_our_file(url: str) -> bool:
    """A Cloud URL may be a picture that the players chose, so only our own file names count."""
    return bool(asset_hash(url)) and not url.endswith("/")


def _slab(save: SaveObject) -> SaveObject | None:
    models = (thing for thing in save["ObjectStates"] if thing.get("CustomMesh"))
    return next((thing for thing in models if thing.get("Memo") == SLAB_MEMO), None)


def _slab_mesh(save: SaveObject) -> str | None:
    return asset_hash(str(slab["CustomMesh"].get("MeshURL"))) if (slab := _slab(save)) else None


def _hands(save: SaveObject) -> Counter[str]:
    zones = (thing for thing in save["ObjectStates"] if thing.get("Name") == "HandTrigger")
    return Counter(str(zone.get("FogColor")) for zone in zones)


def _lacking(held: list[SaveObject], fresh: SaveObject) -> Iterator[SaveObject]:
    spare = Counter(map(key_of, held))
    for thing in fresh.get("ContainedObjects", ()):
        spare[key_of(thing)] -= 1
        if spare[key_of(thing)] < 0:
            yield thing


def _alike(one: Any, other: Any) -> bool:
    """Compare as the game would: it keeps numbers to 32 bits."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_alike(one[key], other[key]) for key in one.keys() & other.keys())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, int | float) and isinstance(other, int | float):
        return abs(one - other) < 2e-3
    return bool(one == other)
