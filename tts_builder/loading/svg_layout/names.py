"""The names that designers give to elements, as each editor writes them."""

import contextlib
import re
from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING

from tts_builder.diagnostics import LocatedDict, LocatedText, Span
from tts_builder.loading.entries import make_id
from tts_builder.model.base import InvalidValueError
from tts_builder.model.colors import parse_color
from tts_builder.templating import is_template

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# Inkscape's label, Illustrator's own name, and Affinity's.
_LABELS = (
    "{http://www.inkscape.org/namespaces/inkscape}label",
    "data-name",
    "{http://www.serif.com/}id",
)
_KEY = re.compile(
    r"(?<!\S)(if|fill|stroke|image|tint|fit|align|valign|preflight|art(?=: *(?:true|false))):"
)
_COLORS = ("fill", "stroke", "tint")
_EXPRESSIONS = ("if", "image", *_COLORS)
_QUOTES = str.maketrans("‘’“”", "''\"\"")


def label_of(attributes: Mapping[str, str], ids: Container[str], *, is_illustrator: bool) -> str:
    """Return the name as the editor's list of layers shows it."""
    for key in _LABELS:
        if attributes.get(key):
            return attributes[key]
    name = attributes.get("id", "")
    if is_illustrator:
        name = re.sub(r"(?<=.)_\d+_$", "", name)  # It numbers a name that is there twice.
        return re.sub(r"_x([0-9A-F]{2,4})_|_", lambda m: chr(int(m[1], 16)) if m[1] else " ", name)
    first, _, number = name.rpartition("_")
    if number.isdecimal() and first in ids and _KEY.search(first):  # And so does Figma.
        name = first
    with contextlib.suppress(UnicodeError):  # Figma writes each byte of UTF-8 as a character.
        return name.encode("latin-1").decode()
    return name


def may_say_anything(root: "Element", pictures: Iterable[str]) -> bool:
    """Tell quickly whether any name may hold a key, a field or one of these columns."""
    keys = ("id", *_LABELS)
    names = "\n".join([name for one in root.iter() for key in keys if (name := one.get(key))])
    # Not "image12", which is Inkscape's own name.
    starts = [rf"{re.escape(name.partition('_')[0])}(?!\d)" for name in pictures]
    # An editor may have escaped a sign, or the letters of another script.
    return bool(
        re.search("|".join([r"[:{]|_x[0-9A-F]{2}|[^\x00-\x7f]", *starts]), names, re.IGNORECASE)
    )


def name_in(label: str) -> str:
    """Return the name without its keys, spelt as a field is: "Card Art" is card_art."""
    return make_id(without_keys(label))


def without_keys(label: str) -> str:
    return _KEY.split(label)[0].strip()


def has_keys(label: str) -> bool:
    return bool(_KEY.search(label))


def keys_in(label: str, span: Span | None, fields: Mapping[str, str]) -> LocatedDict:
    """Return what a name such as "star if: rare fill: color" says. `fields` are by their ids."""
    _, *parts = _KEY.split(straight_quotes(label))
    return LocatedDict(
        {
            LocatedText(key, span): LocatedText(_value(key, written.strip(), fields), span)
            for key, written in zip(parts[::2], parts[1::2], strict=True)
        },
        span,
    )


def _value(key: str, written: str, fields: Mapping[str, str]) -> str:
    """A column's name stands for its cell: alone, or in braces as in "darken({color}, 20%)"."""
    if key not in _EXPRESSIONS or is_template(written):
        return written
    if re.fullmatch(r"[\w ]+", written) and (
        make_id(written) in fields or (key in _COLORS and not _is_color(written))
    ):
        written = f"{{{written}}}"
    form = "{}" if key == "if" else "{{{{ {} }}}}"
    return re.sub(
        r"\{([^{}]+)\}", lambda name: form.format(fields.get(make_id(name[1]), name[1])), written
    )


def _is_color(word: str) -> bool:
    try:
        return bool(parse_color(word))
    except InvalidValueError:
        return False


def straight_quotes(code: str) -> str:
    """Editors curl quotes as they are typed."""
    return code.translate(_QUOTES)
