"""Which card lies in which cell of which sheet."""

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tts_builder.model.game import Component, Face, Game, Item
from tts_builder.save_writer.assets import Cell, Texture, pixel_size, whole_texture
from tts_builder.saves.pins import Grid, Pins, Slot
from tts_builder.saves.units import LARGEST_GRID, LARGEST_SIDE_PX

MAX_CARDS = 69  # Tools and players alike take the 70th cell for the hidden card.

PixelSize = tuple[int, int]


@dataclass(frozen=True, slots=True)
class CardSheet:
    """The places of some cards. It holds no picture, so every language shares it."""

    id: int
    component: str
    cell_px: PixelSize
    grid: Grid
    cards: Mapping[int, str]  # Item keys by slot.
    has_own_backs: bool = False


def kept_back(item: Item) -> str:
    """Return the URL of an imported card's back, where that image could not be had."""
    return "" if item.back else str(item.fields.get("back_url", ""))


def plan_sheets(
    game: Game, dpi: int | None, pins: Pins, reserved: Collection[int]
) -> list[CardSheet]:
    """Return the sheets, with no id of `reserved`: those of an imported mod's own sheets."""
    sheets: dict[int, CardSheet] = {}
    free_ids = (n for n in itertools.count(max(pins.grids, default=0) + 1) if n not in reserved)
    for component in game.components.values():
        if component.kind != "card":
            continue
        groups: dict[tuple[PixelSize, str, str], list[Item]] = {}
        for item in filter(lambda item: item.face, component.items):
            size = item.shape.nominal_size[:: -1 if item.is_sideways else 1]
            alike = (pixel_size(size[0], size[1], dpi), item.shape.form, kept_back(item))
            groups.setdefault(alike, []).append(item)
        for (cell_px, *_), items in groups.items():
            pinned = list(_pinned_sheets(component, cell_px, items, pins, sheets))
            sheets |= {sheet.id: sheet for sheet in pinned}
            placed = {key for sheet in pinned for key in sheet.cards.values()}
            keys = [item.key for item in items if item.key not in placed]
            while keys:
                grid, count = _next_grid(cell_px, len(keys), component.hidden is not None)
                cards, keys, sheet_id = dict(enumerate(keys[:count])), keys[count:], next(free_ids)
                sheets[sheet_id] = CardSheet(sheet_id, component.name, cell_px, grid, cards)
    return list(sheets.values())


def _pinned_sheets(
    component: Component,
    cell_px: PixelSize,
    items: list[Item],
    pins: Pins,
    used: Mapping[int, CardSheet],
) -> Iterator[CardSheet]:
    by_sheet: dict[int, dict[int, str]] = {}
    for item in items:
        slot = pins.slots.get(pins.key_of(item.keys))
        if slot and slot.sheet not in used and _still_fits(slot, pins, cell_px, component):
            by_sheet.setdefault(slot.sheet, {}).setdefault(slot.cell, item.key)
    for sheet_id, cards in sorted(by_sheet.items()):
        ordered = dict(sorted(cards.items()))
        yield CardSheet(sheet_id, component.name, cell_px, pins.grids[sheet_id], ordered)


def _still_fits(slot: Slot, pins: Pins, cell_px: PixelSize, component: Component) -> bool:
    grid, largest = pins.grids.get(slot.sheet), _largest_grid(cell_px)
    if not grid or grid.columns > largest.columns or grid.rows > largest.rows:
        return False
    return slot.cell < _capacity(grid, component.hidden is not None)


def _largest_grid(cell_px: PixelSize) -> Grid:
    columns = min(LARGEST_SIDE_PX // cell_px[0], LARGEST_GRID[0])
    rows = min(LARGEST_SIDE_PX // cell_px[1], LARGEST_GRID[1])
    # The game itself writes only 1 x 1, or 2 x 2 and more.
    return Grid(columns, rows) if min(columns, rows) > 1 else Grid(1, 1)


def _capacity(grid: Grid, has_hidden_face: bool) -> int:
    cells = grid.columns * grid.rows
    return min(cells - 1 if has_hidden_face and cells > 1 else cells, MAX_CARDS)


def _next_grid(cell_px: PixelSize, waiting: int, has_hidden_face: bool) -> tuple[Grid, int]:
    """Return the smallest grid for as many of the waiting cards as one sheet holds."""
    largest = _largest_grid(cell_px)
    count = min(waiting, _capacity(largest, has_hidden_face))
    needed = count + has_hidden_face
    if needed == 1 or largest == (1, 1):
        return Grid(1, 1), 1
    grids = (Grid(n, max(math.ceil(needed / n), 2)) for n in range(2, largest.columns + 1))
    fitting = (grid for grid in grids if grid.rows <= largest.rows)
    return min(fitting, key=lambda grid: (grid.columns * grid.rows, grid.rows)), count


def tell_backs_apart(sheets: Iterable[CardSheet], editions: Iterable[Game]) -> list[CardSheet]:
    """Mark the sheets whose cards differ from behind, in any language: all share one entry."""
    looks = [{item.key: item.back and item.back.look for item in game.items()} for game in editions]
    return [
        replace(
            sheet,
            has_own_backs=any(len({*map(own.get, sheet.cards.values())}) > 1 for own in looks),
        )
        for sheet in sheets
    ]


def shows_hidden_face(sheet: CardSheet, component: Component) -> bool:
    return component.hidden is not None and sheet.grid != (1, 1)


def face_texture(sheet: CardSheet, component: Component, items: Mapping[str, Item]) -> Texture:
    faces = {slot: items[key].face for slot, key in sheet.cards.items()}
    if shows_hidden_face(sheet, component):
        faces[sheet.grid.columns * sheet.grid.rows - 1] = component.hidden
    return _grid_texture(sheet, faces, 90)


def back_texture(sheet: CardSheet, items: Mapping[str, Item]) -> Texture:
    backs = {slot: items[key].back for slot, key in sheet.cards.items()}
    if sheet.has_own_backs:
        # Turned over, the edge that was on the right is on the left.
        return _grid_texture(sheet, backs, -90)
    back = next(back for back in backs.values() if back)
    if _is_crosswise(back, sheet):
        return Texture(*sheet.cell_px, (Cell(back, 0, 0, *sheet.cell_px, -90),))
    return whole_texture(back, sheet.cell_px)


def _is_crosswise(face: Face, sheet: CardSheet) -> bool:
    return face.width_mm > face.height_mm and sheet.cell_px[0] < sheet.cell_px[1]


def _grid_texture(
    sheet: CardSheet, faces: Mapping[int, Face | None], turn: Literal[90, -90]
) -> Texture:
    width, height = sheet.cell_px
    cells = []
    for slot, face in faces.items():
        row, column = divmod(slot, sheet.grid.columns)
        if face:
            own_turn: Literal[0, 90, -90] = turn if _is_crosswise(face, sheet) else 0
            cells.append(Cell(face, column * width, row * height, width, height, own_turn))
    return Texture(width * sheet.grid.columns, height * sheet.grid.rows, tuple(cells))
