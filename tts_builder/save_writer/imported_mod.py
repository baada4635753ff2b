"""An imported game as a save: the mod's own table, with what the game adds to it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from tts_builder.diagnostics import InputError, Report, Span, listed
from tts_builder.model.game import Face, Game, Item
from tts_builder.save_writer.assets import Asset, Blob, Cell, Texture, pixel_size
from tts_builder.save_writer.envelope import add_to_envelope, envelope, hand_zones
from tts_builder.save_writer.guids import Guids
from tts_builder.save_writer.pieces import ObjectMaker
from tts_builder.save_writer.save import (
    Allocation,
    guids_in,
    laid_out,
    new_copies,
    stamp_and_preloaders,
)
from tts_builder.saves import reading
from tts_builder.saves.cards import index_deck, sheet_ids, sheet_of
from tts_builder.saves.identity import key_tag
from tts_builder.saves.imported_mod import (
    ITEM_KEY,
    LANGUAGES_KEY,
    NAMED_IN_KEY,
    SCRIPT_SUFFIXES,
    ByLanguage,
    ScriptFile,
    file_fields,
    language_fields,
)
from tts_builder.saves.reading import SaveObject, walk
from tts_builder.saves.stamp import Stamp, amend_stamp, find_stamp
from tts_builder.saves.text import safe_tag
from tts_builder.setup.snaps import script_tags
from tts_builder.source.files import ProjectFiles
from tts_builder.storage.names import ASSET_SUFFIXES
from tts_builder.templating import words_in

_BUILD_FLAGS = ("language", "base_url", "dpi", "image_format", "draft")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
_COPY_LIFT = 0.3
_HEXAGON_TYPES = (2, 3)  # With round corners and without: the game file has one word for both.


def write_over_base(
    game: Game,
    files: ProjectFiles,
    allocation: Allocation,
    stamp: Stamp,
    base: SaveObject,
    span: Span,
    **keys: Any,
) -> SaveObject:
    """Return `base`, the save beneath an imported game, with what the game changes and adds."""
    guids = Guids(allocation.pins, guids_in(base))
    maker = ObjectMaker(game, files, stamp["dpi"], allocation.sheets)
    own = without_bystanders(game)
    taken = Restorer(base, span, game, maker, guids).restore(
        own.components if own.has_master_box else ()
    )
    things = laid_out(own, {**taken, **new_copies(game, maker, allocation)}, guids)
    # Where there is nothing to remember, an untouched import gains no object.
    asked = (stamp["setup"], stamp["base_url"], stamp["dpi"], stamp["draft"], things)
    is_stamped = any(asked) or stamp["image_format"] != "jpg" or stamp["language"] != "en"
    if find_stamp(base, span.file):  # This tool built the mod. Its setup holds, if we bring none.
        amend_stamp(base, {k: v for k, v in stamp.items() if k in _BUILD_FLAGS or stamp["setup"]})
    elif is_stamped:
        things += stamp_and_preloaders(stamp, things, guids)
    if own.has_master_box and not reading.hand_zones(base):
        if not base.get("Table"):  # A saved object brings no table.
            things += [*base["ObjectStates"], *hand_zones(game, guids)]
            return envelope(game, things, script_tags(game), **keys)
        things += hand_zones(game, guids)
        _add_seating(base, envelope(game, [], ()), span, files.report)
    elif own.has_master_box:
        things += hand_zones(game, guids, has_first=True)
    base["ObjectStates"] += things
    if points := keys.pop("SnapPoints", None):
        base["SnapPoints"] = [*(base.get("SnapPoints") or ()), *points]
    add_to_envelope(base, game, script_tags(game))
    return base | keys


def _add_seating(base: SaveObject, ours: SaveObject, span: Span, report: Report) -> None:
    """Our hand zones lie round our table, so a save that had none gets that table too."""
    base["Hands"] = {**(base.get("Hands") or ours["Hands"]), "Enable": True}
    if base["Table"] != ours["Table"]:
        report.warning(
            f"this save has no hand zones, so its table, {base['Table']}, is replaced",
            span,
            "to keep it, give the save a hand zone for each seat in TTS, and save it again",
        )
        base |= {key: ours[key] for key in ("Table", "TableURL")}


def without_bystanders(game: Game) -> Game:
    """Return `game` without the imported pieces that stay where they lie: those no step names."""
    if not any(item.imported_as for item in game.items()):
        return game
    named = set(words_in(str(game.setup.written))) if game.setup else set()
    components = {}
    for name, component in game.components.items():
        if name in named and game.has_master_box:
            components[name] = component
        elif added := tuple(item for item in component.items if not item.imported_as):
            components[name] = replace(component, items=added)
    return replace(game, components=components)


class Restorer:
    """Gives the marked objects of an imported save the counts, words and faces of their items."""

    def __init__(self, save: SaveObject, span: Span, game: Game, maker: ObjectMaker, guids: Guids):
        self.save, self.span, self.game, self.maker, self.guids = save, span, game, maker, guids
        self.files: ProjectFiles = maker.files
        self.items = {item.imported_as: item for item in game.items() if item.imported_as}
        self.holders: dict[int, SaveObject] = {}
        self._assets: dict[object, Asset] = {}
        self._changed_decks: dict[int, tuple[SaveObject, dict[str, Any]]] = {}
        self._spare_sheets: dict[str, int] = {}
        ours = (look["CardID"] // 100 for look in maker.cards.values())
        self._last_sheet_id = max((*sheet_ids(save), *ours), default=0)

    def restore(self, boxed: Collection[str]) -> Mapping[str, list[SaveObject]]:
        """Change the save, and return by key the copies of `boxed` components, taken out of it."""
        self._fill_in_files()
        found: dict[str, list[SaveObject]] = defaultdict(list)
        for thing, holder in walk(self.save):
            self.holders[id(thing)] = holder
            if key := thing.pop(ITEM_KEY, None):
                found[key].append(thing)
        taken: dict[str, list[SaveObject]] = {}
        leaving: list[SaveObject] = []
        for key, things in found.items():
            item = self.items.get(key)
            if item:
                for thing in things:
                    self._dress(thing, item)
                things += [
                    self._another(things[-1], item, n) for n in range(len(things), item.count)
                ]
            if item and item.component in boxed:
                taken[item.key] = [self._for_box(thing, item) for thing in things[: item.count]]
            leaving += things[item.count :] if item and item.component not in boxed else things
        self._remove(leaving)
        for deck, sheets in self._changed_decks.values():
            index_deck(deck, sheets)
        self._dissolve_small_decks()
        return taken

    def _fill_in_files(self) -> None:
        for holder, key, name in list(file_fields(self.save)):
            if key in SCRIPT_SUFFIXES:
                holder[key] = ScriptFile.of_json(key, holder[key])
            else:
                holder[key] = self._file(name, Span(holder[key][NAMED_IN_KEY]))
        for holder, key in list(language_fields(self.save)):
            holder[key] = ByLanguage(holder[key][LANGUAGES_KEY])

    def _file(self, name: str, span: Span) -> Asset:
        if name not in self._assets:
            path = self.files.find(name, span)
            if (suffix := path.suffix.lower().replace(".jpeg", ".jpg")) not in ASSET_SUFFIXES:
                remedy = f"convert it to {listed(ASSET_SUFFIXES, 'or', most=len(ASSET_SUFFIXES))}"
                raise InputError(f"TTS cannot load {name}", span, remedy)
            self._assets[name] = Blob(self.files.read(path), suffix)
        return self._assets[name]

    def _dress(self, thing: SaveObject, item: Item) -> None:
        # The mod's own BBCode and spacing stay, unless the words were changed.
        for key, text in (("Nickname", item.name), ("Description", item.tooltip)):
            if (thing.get(key) or "").strip() != text:
                thing[key] = text
        tags = [*(thing.get("Tags") or ()), *map(safe_tag, item.tags)]
        if thing.get("Memo") in (None, "", item.key):
            thing["Memo"] = item.key
        else:
            tags.append(key_tag(item.key))
        if tags:
            thing["Tags"] = list(dict.fromkeys(tags))
        thing |= {script.key: script for script in item.scripts}
        if look := self.maker.cards.get(item.key):
            self._give_sheet(thing, look)
        elif isinstance(image := thing.get("CustomImage"), dict):
            for key, face in (("ImageURL", item.face), ("ImageSecondaryURL", item.back)):
                if face:
                    image[key] = self._picture(face)

    def _give_sheet(self, card: SaveObject, look: dict[str, Any]) -> None:
        holder = self.holders[id(card)]
        ((key, sheet),) = look["CustomDeck"].items()
        old = sheet_of(card, holder) or {}
        if (old.get("Type"), sheet["Type"]) == _HEXAGON_TYPES:
            sheet = {**sheet, "Type": old["Type"]}
        card["CustomDeck"] = {key: {**old, **sheet}}
        card["CardID"] = look["CardID"]
        if "DeckIDs" in holder:
            self._note_change(holder).update(card["CustomDeck"])

    def _note_change(self, deck: SaveObject) -> dict[str, Any]:
        return self._changed_decks.setdefault(id(deck), (deck, {}))[1]

    def _picture(self, face: Face) -> Asset:
        """Return an untouched image as it is: a token's shape is traced from its transparency."""
        only = face.layout.layers[0] if len(face.layout.layers) == 1 else None
        name, fit = getattr(only, "image", None), getattr(only, "fit", "")
        if isinstance(name, str) and fit == "cover" and name.lower().endswith(_PICTURE_SUFFIXES):
            return self._file(str(name), self.span)
        size = pixel_size(face.width_mm, face.height_mm, self.maker.dpi)
        texture = Texture(*size, (Cell(face, 0, 0, *size),), is_transparent=True)
        return self._assets.setdefault(face.look, texture)

    def _another(self, thing: SaveObject, item: Item, number: int) -> SaveObject:
        """Add a copy next to `thing`: after it in its deck or bag, or else above it."""
        holder = self.holders[id(thing)]
        added = {**thing, "GUID": self.guids.for_name(f"{item.key}\n{number}")}
        if any(other is thing for other in holder.get("ContainedObjects") or ()):
            holder["ContainedObjects"].append(added)
            if "DeckIDs" in holder:
                self._note_change(holder)
        else:
            holder, place = self.save, thing.get("Transform") or {}
            added["Transform"] = {
                **place,
                "posY": float(place.get("posY") or 1) + _COPY_LIFT * number,
            }
            holder["ObjectStates"].append(added)
        self.holders[id(added)] = holder
        return added

    def _for_box(self, thing: SaveObject, item: Item) -> SaveObject:
        """Return the piece as setup needs it: upright, free, at its stated size, with its sheet."""
        flat = dict.fromkeys(("posX", "posY", "posZ", "rotX", "rotZ"), 0.0)
        transform = {**(thing.get("Transform") or {}), **flat, "rotY": 180.0}
        boxed = {**thing, "Transform": transform, "Locked": False}
        if "CardID" in thing:
            scale = self.maker.card_scale(item)
            transform |= {"scaleX": scale, "scaleZ": scale}
            boxed |= {"Name": "Card", "Hands": True}
            sheet = sheet_of(thing, self.holders[id(thing)])
            if sheet and item.key not in self.maker.cards:
                sheet_id = self._spare_sheet(sheet)
                boxed["CardID"] = 100 * sheet_id + thing["CardID"] % 100
                boxed["CustomDeck"] = {str(sheet_id): sheet}
        return boxed

    def _spare_sheet(self, sheet: dict[str, Any]) -> int:
        """One id for each sheet: in the original, one id may mean several."""
        last = max(self._spare_sheets.values(), default=self._last_sheet_id)
        return self._spare_sheets.setdefault(repr(sheet), last + 1)

    def _remove(self, leaving: list[SaveObject]) -> None:
        gone = {id(thing) for thing in leaving}
        for holder in {id(h): h for h in (self.holders[id(t)] for t in leaving)}.values():
            for key in ("ObjectStates", "ContainedObjects", "ChildObjects"):
                if isinstance(holder.get(key), list):
                    holder[key] = [thing for thing in holder[key] if id(thing) not in gone]
            if states := holder.get("States"):
                holder["States"] = {
                    n: thing for n, thing in states.items() if id(thing) not in gone
                }
            if "DeckIDs" in holder:
                self._note_change(holder)

    def _dissolve_small_decks(self) -> None:
        """The game has no deck of one card or of none."""
        small = [deck for deck, _ in self._changed_decks.values() if len(deck["DeckIDs"]) < 2]
        for deck in small:
            if deck["DeckIDs"]:
                card, place = deck["ContainedObjects"][0], deck.get("Transform") or {}
                sheets = {"CustomDeck": deck["CustomDeck"]} if deck["CustomDeck"] else {}
                deck.clear()
                deck |= card | sheets | {"Transform": place}
        empty = [deck for deck in small if deck.get("DeckIDs") == []]
        self._remove(empty)
