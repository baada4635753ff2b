"""What each column of a lone table is for, told from its header and its values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeGuard

from tts_builder.default_deck.palette import is_color
from tts_builder.tables import vocabulary as words
from tts_builder.tables.card_list import CardList
from tts_builder.tables.cells import is_file_name, is_number, is_sentence, width_of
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
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'”’)*]*\Z")
_LANGUAGE = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")
_TEMPLATES = words.vocabulary("template templates layout layouts vorlage gabarit plantilla")
_TOOLING = _TEMPLATES | words.vocabulary("font fontsize css html svg slug url uuid guid offset dpi")
_TOOL_SETTINGS = words.vocabulary(
    """script layer layers frame cardstyle stylesheet cssclass cssclasses permalink draft published
    approved print printed export render zoom bleed imagescale artscale imagex imagey artx arty
    textsize textalign schema imagelink imagelicense imageattribution"""
)
_CREDITS = words.vocabulary("license licence attribution credit credits source link prompt")
_FOR_MACHINES = re.compile(
    r"\S+\.(?:[jt]sx?|html?|css|lua|py|rb|tex|j2|jinja2?|hbs|ejs|tres|tscn|gd|json|ya?ml|[ot]tf)"
    r"|(?:\w+-)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
)
_IMAGE = words.vocabulary("image img picture pic")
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
    art_fit: str = "cover"  # An icon is shown whole; other art fills its window.
    has_portraits: bool = False  # Then the art is cropped from below, which keeps the heads.


def text_of(value: object) -> str:
    """Return a value as the card shows it. Words are parted by commas, and sentences by lines."""
    if is_by_language(value):
        return text_of(value["en"])
    if isinstance(value, Mapping):
        texts = {key: text_of(entry) for key, entry in value.items()}
        if any(map(_stands_alone, texts.values())):
            return "\n".join(f"{key}: {text}" for key, text in texts.items() if text)
        return ", ".join(f"{key} {text}" for key, text in texts.items())
    if isinstance(value, list):
        parts = list(map(text_of, value))
        are_phrases = any(_stands_alone(part) or ", " in part for part in parts)
        return ("\n" if are_phrases else ", ").join(parts)
    return str(value or "")


def is_by_language(value: object) -> TypeGuard[Mapping[str, object]]:
    if not isinstance(value, Mapping) or not isinstance(english := value.get("en"), str):
        return False
    return all(map(_LANGUAGE.fullmatch, value)) and not is_number(english)


def _stands_alone(text: str) -> bool:
    return bool(_SENTENCE_END.search(text)) or width_of(text) > 40 or "\n" in text


def is_true(value: object) -> bool:
    return text_of(value).lower() in _TRUE


def find_roles(table: CardList) -> Roles:
    roles = Roles(name=table.name_field, count=table.count_field)
    for name, header in table.columns.items():
        values = [text for row in table.rows if (text := text_of(row.get(name)))]
        if values and name == table.group_field:
            roles.kinds.append(name)
        elif name in (roles.name, roles.count) or not values:
            continue
        elif _repeats_the_name(table, name):
            roles.unshown.append(name)
        else:
            _assign(roles, name, header, values, len(table.rows))
    if not roles.texts:  # Notes are the designer's own only beside other text.
        roles.texts = [name for name in roles.unshown if is_one_of(table.columns[name], _NOTES)]
        roles.unshown = [name for name in roles.unshown if name not in roles.texts]
    if mentions(table.columns.get(roles.art or "", ""), _ICON):
        roles.art_fit = "contain"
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


def _repeats_the_name(table: CardList, name: str) -> bool:
    is_picture = mentions(table.columns[name], words.PICTURE | words.FACE | words.BACK)
    return not is_picture and all(row.get(name) == row.get("name") for row in table.rows)


def _is_for_another_tool(header: str, values: list[str]) -> bool:
    """Rule: its header speaks of templates, fonts or licences, or it names code or holds UUIDs."""
    is_machine_made = all(map(_FOR_MACHINES.fullmatch, values))
    has_prose = sum(map(is_sentence, values)) * 2 > len(values)
    is_credit = mentions(header, _CREDITS) and mentions(header, words.PICTURE)
    is_setting = mentions(header, _TOOLING) or is_one_of(header, _TOOL_SETTINGS)
    is_override = header.lower().startswith(("override:", "stripped_"))
    return is_machine_made or is_credit or is_override or (is_setting and not has_prose)


def _names_pictures(header: str, values: set[str]) -> bool:
    """Rule: a name without an ending has no space, unless the header is plainly "image"."""
    if is_one_of(header, _IMAGE):
        return max(map(width_of, values)) <= LONGEST_KIND or not any(" " in v for v in values)
    return mentions(header, words.PICTURE) and not any(" " in value for value in values)


def _assign(roles: Roles, name: str, header: str, values: list[str], rows: int) -> None:
    distinct = set(values)
    widths = sorted(map(width_of, values))
    are_short = widths[len(widths) * 9 // 10] <= LONGEST_STAT and widths[-1] <= 2 * LONGEST_STAT
    are_numbers = sum(map(is_number, values)) * 2 > len(values)
    are_files = sum(is_file_name(v) or v.startswith(("http://", "https://")) for v in distinct)
    are_words = not are_numbers and widths[-1] <= LONGEST_KIND
    is_text = mentions(header, words.TEXT | words.FLAVOR)
    is_picture = mentions(header, words.PICTURE | words.FACE | words.BACK) and are_files
    if _is_for_another_tool(header, values) and not (
        is_picture and not mentions(header, _TEMPLATES)
    ):
        roles.unshown.append(name)
    elif are_files * 2 > len(distinct) or (_names_pictures(header, distinct) and not is_text):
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
        or (name == "name_2" and not any(" " in value for value in distinct))  # A slug.
        or (is_one_of(header, words.BACK) and are_words and len(distinct) * 2 < len(values))
    ):
        roles.unshown.append(name)
    elif mentions(header, words.COLOR) and not roles.color and all(map(is_color, distinct)):
        roles.color = name
        if not any(value.startswith("#") for value in distinct):
            roles.kinds.append(name)  # In words too, for players who cannot tell the hues apart.
    elif mentions(header, words.COLOR) and roles.kinds and not are_numbers:
        roles.unshown.append(name)
    elif words.is_serial(header) and len(distinct) * 4 > len(values) * 3 and widths[-1] <= 24:
        roles.unshown += [roles.serial] if roles.serial else []
        roles.serial = name
    elif header.lower() == "id" and not are_short and not any(" " in v for v in distinct):
        roles.unshown.append(name)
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


def _is_unheaded_kind(header: str, values: list[str], rows: int) -> bool:
    return not header and len(values) * 4 > rows and len(set(values)) * 3 < len(values)
