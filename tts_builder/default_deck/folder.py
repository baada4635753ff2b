"""The game that pictures of finished cards stand for: one deck."""

import math
import re
import statistics
from collections import Counter
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tts_builder.default_deck.card_size import card_size, given_size, pixel_sizes, usual_card_with
from tts_builder.default_deck.picture_fit import with_fit
from tts_builder.default_deck.picture_names import is_plain_back, name_and_count
from tts_builder.default_deck.picture_sorting import SortedPictures, sort_folder, sort_sheet
from tts_builder.diagnostics import (
    InputError,
    LocatedDict,
    LocatedText,
    Span,
    counted,
    listed,
    quoted,
)
from tts_builder.geometry.boxes import Size
from tts_builder.loading.grid_sheets import (
    CardGrid,
    cards_on,
    cell_at,
    cell_name,
    given_grid,
    grid_in_name,
    lone_grid,
    named_grid,
)
from tts_builder.model.units import MM_PER_INCH
from tts_builder.source.card_folders import FRONT_FOLDER, stem_of
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import Source
from tts_builder.source.options import NONE, is_word
from tts_builder.tables.guessing import Guesser

COMPONENT = "cards"
_COUNT_OR_SIZE = re.compile(r".*\s\d\s[x×]([1-9]\d{0,2})")
_SHEET_WORD = re.compile(r"(?<![a-z])(?:deck|(?:card|sprite)?sheet|atlas|grid|page)(?![a-z])", re.I)
_NUMBERED_PAGE = re.compile(r"(?<![a-z])(?:page|sheet)[\s_-]*\d+\Z", re.I)
_PAPERS_MM = ((210, 297), (215.9, 279.4))  # A4 and Letter.
_PAGE_DPIS = (72, 96, 100, 120, 144, 150, 200, 300)
# Across. A poker card with bleed has 1,650 at 600 dpi.
_LARGEST_CARD_PIXELS, _HUGE_PIXELS = 1650, 2400


class PictureDeck(NamedTuple):
    name: str
    deck: dict[str, Any]  # The component.
    layouts: dict[str, Any]
    pictures: list[str]

    def game(self) -> dict[str, Any]:
        components = {COMPONENT: self.deck}
        return {"format": 1, "name": self.name, "layouts": self.layouts, "components": components}


def picture_deck(source: Source, files: ProjectFiles, guesser: Guesser) -> PictureDeck:
    """`source` is a folder of pictures, or one sheet of cards."""
    span, is_sheet = Span(guesser.file), source.kind == "file"
    idle = ("encoding", "separator", "header", "name", "where", "formatting", "template")
    guesser.warn_if_given(*idle, source="pictures")
    found = sort_sheet(files, source.path.name) if is_sheet else sort_folder(files, guesser)
    if not found.fronts:
        raise InputError("this folder holds a back, but no cards", span, "add one image a card")
    pixels = pixel_sizes(files, found.all)
    if is_sheet:
        grids = {source.path.name: lone_grid(files, LocatedText(source.path.name, span), guesser)}
    else:
        grids = _sheets(found, pixels, guesser)
    items: list[LocatedDict] = []
    sizes: list[Size] = []
    for name in found.fronts:
        if grid := grids.get(name):
            cells = _sheet_items(name, grid, found, pixels, files, guesser)
            items += cells
            sizes += [item["face"].pixels for item in cells]
        else:
            items.append(_item(name, found, guesser))
            sizes += [pixels[name]] if name in pixels else []
    guesser.warn_of_idle_skips()
    size = given_size(guesser) or card_size(sizes, may_have_bleed=not grids)
    deck: dict[str, Any] = {"kind": "card", "size": list(size), "items": items}
    if found.back and not all(item["back"] for item in items):
        deck["defaults"] = {"back": LocatedText(found.back, span)}
    _tell_of(deck, bool(grids), guesser)
    layouts = with_fit(deck, files, guesser)
    title = source.path.stem if is_sheet else source.path.name or COMPONENT
    return PictureDeck(title, deck, layouts, found.all)


def _item(name: str, found: SortedPictures, guesser: Guesser) -> LocatedDict:
    span = Span(guesser.file)
    title, count = name_and_count(name, name in found.own_backs)
    if is_word(guesser.options.count, NONE):
        if count != "1":
            title, count = stem_of(name), "1"
    elif unsure := _COUNT_OR_SIZE.fullmatch(title):
        message = f"took {quoted(name)} for one card: its name may end in a size or a count"
        remedy = f'for {unsure[1]} copies, write "[{unsure[1]}]" in place of "x{unsure[1]}"'
        guesser.ask(message, span, remedy, cause="count or size")
    groups = [folder for folder in name.split("/")[:-1] if not FRONT_FOLDER.fullmatch(folder)]
    title = " ".join([*groups, title]).replace("_", " ") if groups else title
    item = {"name": title, "count": count, "face": name, "back": found.own_backs.get(name, "")}
    return LocatedDict({key: LocatedText(item[key], span) for key in item}, span)


def _sheets(
    found: SortedPictures, pixels: dict[str, Size], guesser: Guesser
) -> dict[str, CardGrid]:
    """Return the grids of the pictures that are sheets, and ask about those that may be."""
    if guesser.options.grid:
        is_none = is_word(guesser.options.grid, NONE)
        return {} if is_none else dict.fromkeys(found.fronts, given_grid(guesser))
    grids = {}
    fronts = [name for name in found.fronts if name in pixels]
    single = Counter(pixels[name] for name in fronts if not grid_in_name(name))
    for name in fronts:
        # "Room 2x2" is a card like the others, if it has their size.
        is_like_others = single[pixels[name]] > (not grid_in_name(name))
        if not is_like_others and (grid := named_grid(name, pixels[name])):
            grids[name] = grid
        elif _may_be_a_sheet(name, found, pixels, is_like_others):
            if len(set(map(pixels.get, fronts))) == 1:
                grid_hint = grid_in_name(name) or "10x7"
                if_so = f"{guesser.setting('grid', grid_hint)} for its columns and rows"
            else:  # The option would cut the single cards too.
                if_so = "put its columns and rows in its name, as in deck_10x7.png"
            remedy = f"if so, {if_so}; if not, {guesser.setting('grid', NONE)}"
            message = f"took {quoted(name)} for one card: is it a sheet of cards?"
            guesser.ask(message, Span(guesser.file), remedy, cause="sheet")
    return grids


def _may_be_a_sheet(
    name: str, found: SortedPictures, pixels: dict[str, Size], is_like_others: bool
) -> bool:
    """It is named or sized like one, or far larger than a card, or than most beside it."""
    width, height = pixels[name]
    upright = min(width, height), max(width, height)
    is_a_usual_card = bool(usual_card_with(upright))
    if not is_a_usual_card and (_NUMBERED_PAGE.search(stem_of(name)) or _is_paper(upright)):
        return True
    beside = [w * h for other, (w, h) in pixels.items() if (w, h) != (width, height)]
    dwarfs_the_rest = bool(beside) and width * height >= 5 * statistics.median(beside)
    is_huge = min(width, height) >= _HUGE_PIXELS
    if grid_in_name(name) or _SHEET_WORD.search(stem_of(name)):
        return min(width, height) > _LARGEST_CARD_PIXELS or dwarfs_the_rest or not is_like_others
    if is_huge and not is_a_usual_card:
        return True
    if is_like_others:
        return len(found.fronts) < 9 and is_huge and dwarfs_the_rest
    return dwarfs_the_rest or (is_huge and len(found.fronts) < 9)


def _is_paper(upright: Size) -> bool:
    """Rule: it has the pixels of a page of a PDF at a usual resolution."""
    return any(
        math.dist(upright, [side / MM_PER_INCH * dpi for side in paper]) < 2
        for paper in _PAPERS_MM
        for dpi in _PAGE_DPIS
    )


def _sheet_items(
    name: str,
    grid: CardGrid,
    found: SortedPictures,
    pixels: dict[str, Size],
    files: ProjectFiles,
    guesser: Guesser,
) -> list[LocatedDict]:
    """Rule: a back that has the sheet's size or its grid in its name is a sheet of backs."""
    span = Span(guesser.file)
    back = found.own_backs.get(name, found.back)
    has_backs = back in pixels and (grid_in_name(back) == grid or pixels[back] == pixels.get(name))
    if has_backs and grid != (1, 1):
        remedy = "if it is one back for all, give it the size of one card"
        guesser.tell(f"took {quoted(back)} for a sheet of backs", span, remedy)
    own = LocatedText(back if has_backs or not is_plain_back(back) else "", span)
    return [
        LocatedDict(
            {
                "name": cell_name(name, number),
                "count": "1",
                "face": cell,
                "back": cell_at(files, own, grid, number) if has_backs else own,
            },
            span,
        )
        for number, cell in cards_on(files, LocatedText(name, span), grid, guesser).items()
    ]


def _tell_of(deck: dict[str, Any], has_sheets: bool, guesser: Guesser) -> None:
    items, (width, height) = deck["items"], deck["size"]
    pictures = counted(len(items), "picture" if has_sheets else "image")
    parts = [f"took {pictures} for cards of {width:g} x {height:g} mm"]
    if "defaults" in deck:
        parts.append(f"{quoted(deck['defaults']['back'])} for their back")
    if own := sum(bool(item["back"]) for item in items):
        parts.append(f"{own:,} for backs of single cards")
    remedy = '"back.png" is the back, "Scout back.png" one card\'s own, and "Scout x3.png" is 3'
    remedy += " copies; --size 63x88 sets the size"
    if copied := [item for item in items if item["count"] != "1"]:
        file = PurePosixPath(copied[0]["face"]).name
        parts.append(f"counts from names, such as {copied[0]['count']} from {quoted(file)}")
        remedy += ", and --count none makes one of each"
    guesser.tell(listed(parts), Span(guesser.file), remedy)
