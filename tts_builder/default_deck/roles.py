"""What each column of a lone table is for, told from its header and its values."""

import re
from collections.abc import Callable, Mapping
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
MAX_FLAVORS = 2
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
_PICTURED = words.PICTURE | words.FACE | words.BACK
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

    @property
    def has_words(self) -> bool:
        return bool(self.texts or self.flavors or self.flags)

    @property
    def is_bare(self) -> bool:
        """Then the name is all that fills the card."""
        return not (self.has_words or self.stats or self.art)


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
        are_phrases = any(_stands_alone(p) or ", " in p or p.count(" ") > 1 for p in parts)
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


def ticks_in(table: CardList, name: str) -> list[str]:
    """Return the ways in which a column of marks says yes, in lower case."""
    return sorted({text_of(row[name]).lower() for row in table.rows if is_true(row.get(name))})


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
            _assign(_Evidence(roles, name, header, values, len(table.rows)))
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
        (roles.flavors, MAX_FLAVORS),
    ):
        roles.unshown += names[most:]
        del names[most:]
    return roles


def _repeats_the_name(table: CardList, name: str) -> bool:
    is_picture = mentions(table.columns[name], _PICTURED)
    return not is_picture and all(row.get(name) == row.get("name") for row in table.rows)


class _Evidence:
    """What the rules know of a column. `roles` has those before it."""

    def __init__(self, roles: Roles, name: str, header: str, values: list[str], rows: int) -> None:
        self.roles, self.name, self.header = roles, name, header
        self.values, self.distinct, self.rows = values, set(values), rows
        widths = sorted(map(width_of, values))
        self.widest = widths[-1]
        usual = widths[len(widths) * 9 // 10]
        self.is_short = usual <= LONGEST_STAT and self.widest <= 2 * LONGEST_STAT
        self.is_numeric = sum(map(is_number, values)) * 2 > len(values)
        self.is_wordy = not self.is_numeric and self.widest <= LONGEST_KIND
        self.is_headed_text = mentions(header, words.TEXT | words.FLAVOR)
        self.has_spaces = any(" " in value for value in self.distinct)
        self.files = sum(
            is_file_name(value) or value.startswith(("http://", "https://"))
            for value in self.distinct
        )


def _is_for_another_tool(column: _Evidence) -> bool:
    """Rule: its header speaks of templates, fonts or licences, or it names code or holds UUIDs."""
    header, values = column.header, column.values
    is_picture = column.files and mentions(header, _PICTURED)
    if is_picture and not mentions(header, _TEMPLATES):
        return False
    is_machine_made = all(map(_FOR_MACHINES.fullmatch, values))
    has_prose = sum(map(is_sentence, values)) * 2 > len(values)
    is_credit = mentions(header, _CREDITS) and mentions(header, words.PICTURE)
    is_setting = mentions(header, _TOOLING) or is_one_of(header, _TOOL_SETTINGS)
    is_override = header.lower().startswith(("override:", "stripped_"))
    return is_machine_made or is_credit or is_override or (is_setting and not has_prose)


def _names_pictures(column: _Evidence) -> bool:
    """Rule: it holds files. A name without an ending has no space, unless it is under "image"."""
    if column.files * 2 > len(column.distinct):
        return True
    is_image = is_one_of(column.header, _IMAGE)
    may_be_names = not column.has_spaces or (is_image and column.widest <= LONGEST_KIND)
    is_headed = is_image or mentions(column.header, words.PICTURE)
    return is_headed and may_be_names and not column.is_headed_text


def _holds_marks(column: _Evidence) -> bool:
    are_marks = {value.lower() for value in column.distinct} <= _TRUE | _FALSE
    return are_marks and bool(column.header) and not column.is_headed_text


def _is_the_designers(column: _Evidence) -> bool:
    """Rule: it holds notes, the slugs that a printed name replaced, or which back a card has."""
    is_slug = column.name == "name_2" and not column.has_spaces
    repeats = len(column.distinct) * 2 < len(column.values)
    names_backs = is_one_of(column.header, words.BACK) and column.is_wordy and repeats
    is_note = is_one_of(column.header, words.PRODUCTION) or column.name in ("stand_in", "was")
    return is_note or is_slug or names_backs


def _gives_the_color(column: _Evidence) -> bool:
    is_free = mentions(column.header, words.COLOR) and not column.roles.color
    return is_free and all(map(is_color, column.distinct))


def _is_another_color(column: _Evidence) -> bool:
    is_headed = mentions(column.header, words.COLOR)
    return is_headed and bool(column.roles.kinds) and not column.is_numeric


def _is_serial(column: _Evidence) -> bool:
    differs = len(column.distinct) * 4 > len(column.values) * 3
    return words.is_serial(column.header) and differs and column.widest <= 24


def _is_key(column: _Evidence) -> bool:
    return column.header.lower() == "id" and not column.is_short and not column.has_spaces


def _is_cost(column: _Evidence) -> bool:
    return is_one_of(column.header, words.COST) and column.is_short and not column.roles.cost


def _is_flavor(column: _Evidence) -> bool:
    return mentions(column.header, words.FLAVOR) and not column.is_numeric


def _is_text(column: _Evidence) -> bool:
    return column.is_headed_text and not column.is_numeric


def _is_kind(column: _Evidence) -> bool:
    """Rule: its header says so; or it has none, and a few words recur in it."""
    filled = len(column.values)
    recurs = filled * 4 > column.rows and len(column.distinct) * 3 < filled
    return column.is_wordy and (mentions(column.header, words.KIND) if column.header else recurs)


# The first that a column meets gives its role. Any other column is a text.
_RULES: tuple[tuple[Callable[[_Evidence], bool], str], ...] = (
    (_is_for_another_tool, "unshown"),
    (_names_pictures, "art"),
    (_holds_marks, "flags"),
    (_is_the_designers, "unshown"),
    (_gives_the_color, "color"),
    (_is_another_color, "unshown"),
    (_is_serial, "serial"),
    (_is_key, "unshown"),
    (_is_cost, "cost"),
    (_is_flavor, "flavors"),
    (_is_text, "texts"),
    (_is_kind, "kinds"),
    (lambda column: column.is_short, "stats"),
)


def _assign(column: _Evidence) -> None:
    roles, header = column.roles, column.header
    role = next((role for applies, role in _RULES if applies(column)), "texts")
    if role == "art":
        role = _picture_role(column)
    elif role == "flags":
        is_shown = any(map(is_true, column.distinct)) and not is_one_of(header, words.PRODUCTION)
        role = role if is_shown else "unshown"
    elif role == "color" and not any(value.startswith("#") for value in column.distinct):
        roles.kinds.append(column.name)  # In words too, for players who cannot tell hues apart.
    elif role == "serial" and roles.serial:
        roles.unshown.append(roles.serial)
    if isinstance(names := getattr(roles, role), list):
        names.append(column.name)
    else:
        setattr(roles, role, column.name)


def _picture_role(column: _Evidence) -> str:
    header = column.header
    role = "back" if mentions(header, words.BACK) else "art"
    role = "face" if is_one_of(header, words.FACE) else role
    is_link = mentions(header, words.PRODUCTION) and not mentions(header, words.PICTURE)
    is_page = is_link and not any(map(is_file_name, column.values))
    return "unshown" if getattr(column.roles, role) or column.is_numeric or is_page else role
