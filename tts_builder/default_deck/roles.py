"""What each column of a lone table is for, told from its header and its values."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from tts_builder.default_deck.palette import is_color
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import CardList
from tts_builder.tables.cells import is_file_name
from tts_builder.tables.columns import is_number
from tts_builder.tables.vocabulary import is_one_of, mentions

MAX_KINDS = 3
MAX_STATS = 16
MAX_TEXTS = 8
MAX_FLAGS = 24
LONGEST_STAT = 7
LONGEST_KIND = 28
_TRUE = frozenset(("x", "yes", "y", "true", "✓", "✔", "oui", "ja", "sí", "tak", "да", "是", "○"))
_FALSE = frozenset(("", "no", "n", "false", "-", "non", "nein", "nie", "нет", "否"))
_LESSER_KINDS = words.vocabulary("rarity subtitle subtype")
_NOTES = words.vocabulary("note notes")
_ICON = words.vocabulary("icon icons icone icono symbol 图标 アイコン")


@dataclass
class Roles:
    """Field names, by the part of the card that shows them."""

    name: str | None = None
    count: str | None = None
    art: str | None = None
    color: str | None = None
    cost: str | None = None
    serial: str | None = None
    kinds: list[str] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    flavors: list[str] = field(default_factory=list)
    face: str | None = None  # Finished pictures, which replace the layout.
    back: str | None = None
    unshown: list[str] = field(default_factory=list)
    is_art_icon: bool = False  # An icon is shown whole; other art fills its window.


def text_of(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {text_of(entry)}" for key, entry in value.items())
    return ", ".join(map(text_of, value)) if isinstance(value, list) else str(value or "")


def width_of(text: str) -> int:
    """Return about how many Latin letters `text` is as wide as."""
    if text.isascii():
        return len(text)
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def is_true(value: object) -> bool:
    return text_of(value).lower() in _TRUE


def find_roles(table: CardList) -> Roles:
    roles = Roles(name=table.name_field or _unlabelled_name(table), count=table.count_field)
    for name, header in table.columns.items():
        values = [text for row in table.rows if (text := text_of(row.get(name)))]
        if values and name not in (roles.name, roles.count):
            _assign(roles, name, header, values, len(table.rows))
    if not roles.texts:  # Notes are the designer's own only beside other text.
        roles.texts = [name for name in roles.unshown if is_one_of(table.columns[name], _NOTES)]
        roles.unshown = [name for name in roles.unshown if name not in roles.texts]
    roles.is_art_icon = mentions(table.columns.get(roles.art or "", ""), _ICON)
    roles.kinds.sort(
        key=lambda name: not is_one_of(table.columns[name], words.KIND - _LESSER_KINDS)
    )
    roles.texts += roles.kinds[MAX_KINDS:]
    del roles.kinds[MAX_KINDS:]
    for names, most in (
        (roles.stats, MAX_STATS),
        (roles.flags, MAX_FLAGS),
        (roles.texts, MAX_TEXTS),
        (roles.flavors, 2),
    ):
        roles.unshown += names[most:]
        del names[most:]
    return roles


def _unlabelled_name(table: CardList) -> str | None:
    """Return the first column if, under a header such as "Animal", it reads like names."""
    for name, header in table.columns.items():
        values = [text_of(row.get(name)) for row in table.rows]
        if name == table.count_field or _is_serial(header) or all(map(is_number, values)):
            continue
        are_names = all(0 < width_of(value) <= 40 and not is_file_name(value) for value in values)
        is_other = mentions(header, words.KIND | words.PICTURE | words.COLOR | words.TEXT)
        return name if are_names and not is_other and len(set(values)) == len(values) else None
    return None


def _assign(roles: Roles, name: str, header: str, values: list[str], rows: int) -> None:
    distinct = set(values)
    widths = sorted(map(width_of, values))
    are_short = widths[len(widths) * 9 // 10] <= LONGEST_STAT and widths[-1] <= 2 * LONGEST_STAT
    are_numbers = sum(map(is_number, values)) * 2 > len(values)
    are_files = sum(is_file_name(v) or v.startswith(("http://", "https://")) for v in distinct)
    are_words = not are_numbers and widths[-1] <= LONGEST_KIND
    is_text = mentions(header, words.TEXT | words.FLAVOR)
    if are_files * 2 > len(distinct) or (
        mentions(header, words.PICTURE) and not is_text and not any(" " in v for v in distinct)
    ):
        is_link = mentions(header, words.PRODUCTION) and not mentions(header, words.PICTURE)
        role = "back" if mentions(header, words.BACK) else "art"
        role = "face" if is_one_of(header, words.FACE) else role
        if getattr(roles, role) or are_numbers or (is_link and not any(map(is_file_name, values))):
            roles.unshown.append(name)
        else:
            setattr(roles, role, name)
    elif {value.lower() for value in distinct} <= _TRUE | _FALSE and header and not is_text:
        is_shown = any(map(is_true, distinct)) and not is_one_of(header, words.PRODUCTION)
        (roles.flags if is_shown else roles.unshown).append(name)
    elif (
        is_one_of(header, words.PRODUCTION)
        or name in ("stand_in", "was")
        or (is_one_of(header, words.BACK) and are_words and len(distinct) * 2 < len(values))
    ):
        roles.unshown.append(name)
    elif mentions(header, words.COLOR) and not roles.color and all(map(is_color, distinct)):
        roles.color = name
        if not any(value.startswith("#") for value in distinct):
            roles.kinds.append(name)  # In words too, for players who cannot tell the hues apart.
    elif mentions(header, words.COLOR) and roles.kinds and not are_numbers:
        roles.unshown.append(name)
    elif _is_serial(header) and len(distinct) * 4 > len(values) * 3 and widths[-1] <= 24:
        roles.unshown += [roles.serial] if roles.serial else []
        roles.serial = name
    elif is_one_of(header, words.COST) and are_short and not roles.cost:
        roles.cost = name
    elif mentions(header, words.FLAVOR) and not are_numbers:
        roles.flavors.append(name)
    elif is_text and not are_numbers:
        roles.texts.append(name)
    elif are_words and (mentions(header, words.KIND) or _is_unheaded_kind(header, values, rows)):
        roles.kinds.append(name)
    elif are_short:
        roles.stats.append(name)
    else:
        roles.texts.append(name)


def _is_serial(header: str) -> bool:
    return (
        header == "#" or is_one_of(header, words.SERIAL) or words.words_of(header)[-1:] == ("id",)
    )


def _is_unheaded_kind(header: str, values: list[str], rows: int) -> bool:
    return not header and len(values) * 4 > rows and len(set(values)) * 3 < len(values)
