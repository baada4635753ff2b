"""A ready-made sheet of cards: one picture, cut along its grid."""

import re
from typing import NamedTuple

from tts_builder.diagnostics import InputError, LocatedDict, LocatedText, quoted, span_of
from tts_builder.geometry.boxes import Size
from tts_builder.images.facts import image_size, is_svg
from tts_builder.images.headers import open_header
from tts_builder.source.card_folders import stem_of
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import NONE
from tts_builder.tables.guessing import Guesser

MAX_CELLS_ACROSS = 30
_GRID = re.compile(r"(?<![\d.])(\d{1,2}) ?[x×] ?(\d{1,2})(?!\d|\.\d|\s?(?:in|mm|cm)\b)", re.I)
_NARROWEST, _WIDEST = 0.55, 0.8  # A card's short side, as a share of its long one.
_SAMPLE_PIXELS = 48  # Across a cell.
_FLAT = 10  # Levels by which a blank cell may vary, as JPEG makes it.


class CardGrid(NamedTuple):
    columns: int
    rows: int

    def cell_of(self, pixels: Size) -> Size:
        return pixels[0] / self.columns, pixels[1] / self.rows

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


class GridCell(LocatedDict):
    """A face or back that is one cell of a sheet."""

    pixels: Size


def given_grid(guesser: Guesser) -> CardGrid:
    typed = str(guesser.options.grid).strip()
    found = _GRID.fullmatch(typed)
    if not found or not all(1 <= int(side) <= MAX_CELLS_ACROSS for side in found.groups()):
        remedy = f"give the columns and rows, such as 10x7, each from 1 to {MAX_CELLS_ACROSS}"
        raise InputError(f"{quoted(typed)} is not a grid", guesser.span("grid"), remedy)
    return CardGrid(int(found[1]), int(found[2]))


def grid_in_name(name: str) -> CardGrid | None:
    grids = (CardGrid(*map(int, sides)) for sides in _GRID.findall(stem_of(name)))
    return next((g for g in grids if 0 < min(g) <= max(g) <= MAX_CELLS_ACROSS and max(g) > 1), None)


def named_grid(name: str, pixels: Size) -> CardGrid | None:
    """Rule: a name such as deck_10x7 gives a grid if its cells have the shape of cards.

    Where they are square, as in "Map 2x3" and "photo 5x7", it may only give the picture's size.
    """
    grid = grid_in_name(name)
    cell = grid.cell_of(pixels) if grid else (1, 1)
    return grid if _NARROWEST < min(cell) / max(cell) < _WIDEST else None


def sheet_rows(files: ProjectFiles, name: LocatedText, guesser: Guesser) -> list[LocatedDict]:
    """Return the items of a sheet that is named by itself."""
    keys = ("sheet", "encoding", "separator", "header", "name", "count")
    guesser.warn_if_given(*keys, source="a sheet of cards")
    grid = lone_grid(files, name, guesser)
    rows = [
        LocatedDict({"name": cell_name(name, number), "face": cell}, name.span)
        for number, cell in cards_on(files, name, grid, guesser).items()
    ]
    guesser.warn_of_idle_skips()
    return rows


def lone_grid(files: ProjectFiles, name: LocatedText, guesser: Guesser) -> CardGrid:
    if guesser.options.grid:
        return given_grid(guesser)
    if grid := named_grid(name, pixels_of(files, name)):
        return grid
    raise InputError(
        f"{quoted(name)} is one picture: how many cards across and down does it hold?",
        name.span,
        f"for 10 across and 7 down, {guesser.setting('grid', '10x7')}; one card is 1x1",
    )


def pixels_of(files: ProjectFiles, name: LocatedText) -> Size:
    return image_size(files, files.find(name, name.span), name.span)


def cell_name(sheet: str, number: int) -> LocatedText:
    title = " ".join(re.split(r"[\s_-]+", _GRID.sub("", stem_of(sheet)))).strip(" ()[]")
    return LocatedText(f"{title or 'Card'} {number}", span_of(sheet))


def cell_at(files: ProjectFiles, name: LocatedText, grid: CardGrid, number: int) -> GridCell:
    width, height = grid.cell_of(pixels_of(files, name))
    row, column = divmod(number - 1, grid.columns)
    crop = [f"{round(length, 2):g}px" for length in (column * width, row * height, width, height)]
    cell = GridCell({"image": name, "crop": crop}, name.span)
    cell.pixels = width, height
    return cell


def cards_on(
    files: ProjectFiles, name: LocatedText, grid: CardGrid, guesser: Guesser
) -> dict[int, GridCell]:
    """Return the cells that are cards, by their numbers from 1, and tell of the others."""
    cells = grid.columns * grid.rows
    last = _last_card(files, name, grid) if guesser.may_leave_out else cells
    numbers = [
        n
        for n in range(1, cells + 1)
        if not guesser.is_skipped(n, cell_name(name, n)) and n <= last
    ]
    message = f"cut {quoted(name)} into {grid.columns} x {grid.rows}, and took {len(numbers)} cards"
    remedy = f"for another grid, {guesser.setting('grid', f'{grid.rows}x{grid.columns}')}"
    if last < cells:
        message += f": the cells after number {last} are blank, or TTS's hidden card"
        remedy = f"to take every cell, {guesser.setting('skip', NONE)}"
    elif grid == (10, 7) and cells in numbers:
        remedy = f"if the last cell is TTS's hidden card, {guesser.setting('skip', cells)}"
    guesser.tell(message, name.span, remedy)
    if not guesser.options.grid and _may_be_transposed(grid, pixels_of(files, name)):
        other = CardGrid(grid.rows, grid.columns)
        message = (
            f"the cards of {quoted(name)} lie on their sides: does {grid} give its rows first?"
        )
        remedy = guesser.either("grid", other, grid)
        guesser.ask(message, name.span, remedy)
    return {number: cell_at(files, name, grid, number) for number in numbers}


def _may_be_transposed(grid: CardGrid, pixels: Size) -> bool:
    """Rule: the cells are wide, and would be upright cards with columns and rows swapped."""
    width, height = grid.cell_of(pixels)
    swapped = CardGrid(grid.rows, grid.columns).cell_of(pixels)
    return width > height and _NARROWEST < swapped[0] / swapped[1] < _WIDEST


def _last_card(files: ProjectFiles, name: LocatedText, grid: CardGrid) -> int:
    """Rule: the cards end where blank cells run on to the last, or to the one before it."""
    colors = _flat_colors(files, name, grid)
    end = len(colors) - (colors[-1] is None)
    last, blank = end, colors[end - 1] if end else None
    while blank and last and (color := colors[last - 1]) and _are_alike(color, blank):
        last -= 1
    is_neutral = blank and max(blank[:3]) - min(blank[:3]) <= _FLAT
    return last if last and last < end and (is_neutral or end - last > 1) else len(colors)


def _are_alike(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return all(abs(a - b) <= _FLAT // 2 for a, b in zip(one, other, strict=True))


def _flat_colors(
    files: ProjectFiles, name: LocatedText, grid: CardGrid
) -> list[tuple[int, ...] | None]:
    """Return the colour of each cell that has only one, and None for the others."""
    from PIL import Image, ImageOps

    path, side = files.find(name, name.span), _SAMPLE_PIXELS
    cells = [(column, row) for row in range(grid.rows) for column in range(grid.columns)]
    if is_svg(path):
        return [None] * len(cells)
    try:
        image = open_header(files.read(path), path.name, name.span)
        image.draft("RGB", (side * max(grid), side * max(grid)))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
        small = upright.resize((side * grid.columns, side * grid.rows), Image.Resampling.BOX)
    except (OSError, SyntaxError, ValueError):
        return [None] * len(cells)  # Drawing it says what is wrong.
    colors: list[tuple[int, ...] | None] = []
    for column, row in cells:
        left, top = column * side, row * side
        bands = small.crop((left + 3, top + 3, left + side - 3, top + side - 3)).split()
        ranges = [(min(levels), max(levels)) for levels in (band.tobytes() for band in bands)]
        is_flat = all(high - low <= _FLAT for low, high in ranges)
        colors.append(tuple(low for low, _ in ranges) if is_flat else None)
    return colors
