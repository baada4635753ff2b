"""How a deck's words share the room on a card, estimated without setting them."""

import math
from typing import NamedTuple

from tts_builder.default_deck.roles import Roles, is_true, text_of
from tts_builder.diagnostics import LocatedDict
from tts_builder.model.units import MM_PER_POINT
from tts_builder.tables.card_list import CardList
from tts_builder.tables.cells import width_of

TEXT_WIDTH_MM = 52
SMALLEST_PT = 6
LOWEST_WINDOW_MM = 13
_LETTER_EM = 0.54
_SIZES_PT = (11, 10, 9, 8.5)


class Fit(NamedTuple):
    text_pt: float
    window_mm: float  # The height of the picture; 0 if the words need all the room.
    most_letters: int | None  # A card with more gives up its picture. None if no card needs to.
    is_brief: bool  # Whether cards have so few paragraphs that short ones look best centred.


def fit_deck(table: CardList, roles: Roles, room_mm: float, tallest_window_mm: float) -> Fit:
    """Size the picture and the text so that most cards fit; the others' text shrinks."""
    cards = [_paragraphs(table, roles, row) for row in table.rows]
    cards.sort(key=lambda card: _height_mm(card, 8.5))
    usual = cards[len(cards) * 85 // 100]
    spare = {size: room_mm - _height_mm(usual, size) for size in _SIZES_PT}
    size = next((size for size in _SIZES_PT if spare[size] >= tallest_window_mm), _SIZES_PT[-1])
    window = min(math.floor(spare[size]), tallest_window_mm)
    if window < LOWEST_WINDOW_MM:
        window = LOWEST_WINDOW_MM if roles.art and room_mm > 2 * LOWEST_WINDOW_MM else 0
    crowded = [card for card in cards if _height_mm(card, SMALLEST_PT + 1) > room_mm - window]
    if window and crowded and _height_mm(cards[-1], SMALLEST_PT + 1) <= room_mm - window * 0.7:
        window, crowded = math.floor(room_mm - _height_mm(cards[-1], SMALLEST_PT + 1)), []
    most_letters = min(card.letters for card in crowded) - 1 if window and crowded else None
    return Fit(size, window, most_letters, len(usual.widths) <= 3)


class _Card(NamedTuple):
    widths: list[int]  # Of each paragraph, in letters.
    letters: int  # As a template counts them.


def _paragraphs(table: CardList, roles: Roles, row: LocatedDict) -> _Card:
    widths: list[int] = []
    letters = 0
    for name in (*roles.texts, *roles.flavors):
        if text := text_of(row.get(name)):
            letters += len(text)
            label = f"{table.columns[name]} " if len(roles.texts) > 1 else ""
            widths += map(width_of, (label + text).replace("\\n", "\n").split("\n"))
    if flags := [table.columns[name] for name in roles.flags if is_true(row.get(name))]:
        widths.append(width_of(" · ".join(flags)))
    return _Card(widths, letters)


def _height_mm(card: _Card, size_pt: float) -> float:
    em = size_pt * MM_PER_POINT
    per_line = TEXT_WIDTH_MM / (em * _LETTER_EM) - 2
    return sum((math.ceil(width / per_line) or 0.5) * em * 1.25 + 0.8 for width in card.widths)
