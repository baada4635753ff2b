"""Remarks that were typed in the column of names. None is left out: each is only asked about."""

import re
from typing import NamedTuple

from tts_builder.tables.cells import width_of
from tts_builder.tables.totals import Rows, is_apart

_OPENING = (
    r"(?i:to ?do|tbd|fixme|wip|n\.?b\.?|p\.?s\.?)(?:\W|\Z)"
    r"|(?i:notes?|ideas?|hinweis|anmerkung|remarque|nota|uwaga|примечание|注意?|备注|メモ) ?[:：]"
)
_MARK = r"[※←↑↓^]|\*+ |<-|[(（].*[)）]\Z|.*(?:[:：]|\?\?)\Z"
_WIDEST_TITLE = 30


class Remarks(NamedTuple):
    """Positions of rows that hold nothing but a name."""

    likely: list[int]
    possible: list[int]  # They read like names, but every other card has more.


def find_remarks(rows: Rows, widths: list[int], name_field: str) -> Remarks:
    """`widths` are the numbers of filled cells."""
    names = [row[name_field] for row in rows]
    bare = [at for at, width in enumerate(widths) if width == 1]
    named = [at for at in bare if names[at]]
    if not named:
        return Remarks([], [])
    if len(bare) * 2 > len(rows):
        return Remarks(_among_plain_names(named, names), [])
    cards = [name for name, width in zip(names, widths, strict=True) if width > 1]
    longest, has_phrases = max(map(width_of, cards)), any(map(_is_phrase, cards))

    def is_likely(at: int) -> bool:
        """Rule: it is marked, unlike the cards' names, or the last row and set apart."""
        name = names[at]
        is_long = width_of(name) > max(longest * 1.5, 15)
        is_unlike = is_long or (_is_phrase(name) and not has_phrases)
        is_footnote = at == len(rows) - 1 and is_apart(rows, at)
        return is_unlike or is_footnote or _is_marked(name)

    likely = [at for at in named if is_likely(at)]
    stand_out = len(cards) > 2 and all(width != 2 for width in widths)
    return Remarks(likely, sorted(set(named) - set(likely)) if stand_out else [])


def _among_plain_names(named: list[int], names: list[str]) -> list[int]:
    """Rule: it opens as remarks do; or it is marked or a phrase, where most names are titles."""
    odd = {at for at in named if _is_marked(names[at]) or _is_phrase(names[at])}
    titles = [name for at, name in enumerate(names) if at not in odd]
    if len(odd) * 2 <= len(titles) and max(map(width_of, titles)) <= _WIDEST_TITLE:
        return sorted(odd)
    opened = [at for at in named if re.match(_OPENING, names[at])]
    return opened if len(opened) * 2 < len(names) else []


def _is_marked(name: str) -> bool:
    return bool(re.match(_OPENING, name) or re.match(_MARK, name))


def _is_phrase(name: str) -> bool:
    return name.endswith((".", "。")) or (" " in name and name[0].islower())
