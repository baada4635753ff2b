"""Users' text, kept as text in tooltips, chat and the notebook."""

import re

from tts_builder.saves.urls import in_first_language

_BBCODE = r"\[(?=/?(?:[bicsu]|sub|sup|url\b[^\]]*|-|[0-9a-f]{2}|[0-9a-f]{6}|[0-9a-f]{8})\])"
_LANGUAGE_TAG = r"\{(?=[a-z]{2,3}(?:-[a-z0-9]{2,3})?\})"
_TAG_OPENING = re.compile(f"{_BBCODE}|{_LANGUAGE_TAG}", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "\u200b"


def literal(text: str) -> str:
    """Return `text` so that the game shows [b] and {en} instead of obeying them.

    The game has no escape for either, so an invisible character breaks the tag.
    """
    return _TAG_OPENING.sub(lambda opening: opening[0] + _ZERO_WIDTH_SPACE, text)


def plain_name(text: str) -> str:
    """Return a nickname without its BBCode, and in its first language."""
    return re.sub(r"\[(/?[a-zA-Z]{1,3}|[0-9a-fA-F]{6,8}|-)\]", "", in_first_language(text)).strip()


def workshop_literal(text: str) -> str:
    """Return `text` so that Steam shows its brackets instead of obeying them."""
    return text.replace("[", "[noparse][[/noparse]")


def safe_tag(tag: str) -> str:
    return re.sub(r"\W+", "_", tag).strip("_")
