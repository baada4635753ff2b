"""Cards in any save: which sheet each lies on."""

from typing import Any

from tts_builder.saves.reading import SaveObject, walk

# A blemish, in a mod that can be played.
HIDDEN_SLOT = (
    "lies in the hidden slot, so others see its face on every card in a hand",
    'turn on "Back is Hidden", or leave the last cell of the sheet free',
)


def sheet_of(card: SaveObject, holder: SaveObject) -> dict[str, Any] | None:
    """Return a card's sheet. Its deck is the authority: the card's own entry may be stale."""
    if not isinstance(card.get("CardID"), int):
        return None
    key, own = str(card["CardID"] // 100), card.get("CustomDeck") or {}
    shared = (holder.get("CustomDeck") or {}) if "DeckIDs" in holder else {}
    # The game renumbers cards without always renumbering their own entry.
    only = next(iter(own.values())) if len(own) == 1 and "DeckIDs" not in holder else None
    sheet = shared.get(key) or own.get(key) or only
    return sheet if isinstance(sheet, dict) else None


def sheet_ids(save: SaveObject) -> set[int]:
    cards = (thing.get("CardID") for thing, _ in walk(save))
    return {card_id // 100 for card_id in cards if isinstance(card_id, int)}


def grid_of(sheet: dict[str, Any]) -> tuple[int, int]:
    return max(int(sheet.get("NumWidth") or 10), 1), max(int(sheet.get("NumHeight") or 7), 1)


def card_problem(card_id: int, sheet: dict[str, Any] | None) -> tuple[str, str] | None:
    if not sheet:
        is_stock_card = card_id < 100
        return None if is_stock_card else ("has no sheet", "add its sheet to the deck's CustomDeck")
    columns, rows = grid_of(sheet)
    if card_id % 100 >= columns * rows:
        return f"lies beyond its sheet of {columns} x {rows}", "correct NumWidth and NumHeight"
    is_last_of_several = card_id % 100 == columns * rows - 1 > 0
    return HIDDEN_SLOT if is_last_of_several and not sheet.get("BackIsHidden") else None


def index_deck(deck: SaveObject, own_sheets: dict[str, Any]) -> None:
    """List a deck's cards again after some got `own_sheets`. Others keep the deck's entries."""
    sheets = {**(deck.get("CustomDeck") or {}), **own_sheets}
    deck["DeckIDs"] = [card.get("CardID") or 0 for card in deck["ContainedObjects"]]
    used = dict.fromkeys(str(card_id // 100) for card_id in deck["DeckIDs"])
    deck["CustomDeck"] = {key: sheets[key] for key in used if key in sheets}
