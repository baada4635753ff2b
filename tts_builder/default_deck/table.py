"""The game that a lone table stands for: one deck, in the default design or a template."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tts_builder.default_deck.art_finder import ArtFinder
from tts_builder.default_deck.card_size import POKER, card_size, given_size, pixel_sizes
from tts_builder.default_deck.default_layout import BACK, FACE, DefaultDesign, default_layouts
from tts_builder.default_deck.folder import COMPONENT
from tts_builder.default_deck.picture_fit import given_fit, with_fit
from tts_builder.default_deck.roles import Roles, find_roles, is_by_language, text_of
from tts_builder.default_deck.template import attach_own_pictures, find_template, template_size
from tts_builder.default_deck.word_layers import tooltip
from tts_builder.diagnostics import (
    InputError,
    LocatedDict,
    LocatedText,
    Span,
    counted,
    listed,
    quoted,
    span_of,
)
from tts_builder.geometry.boxes import Size
from tts_builder.loading.crops import UNSEEN_SHARE, share_cut_off
from tts_builder.loading.selection import rows_where, what_there_is
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import ALL, NONE
from tts_builder.tables.card_list import RESERVED_FIELDS, CardList
from tts_builder.tables.columns import unused
from tts_builder.tables.guessing import BY_HEADER, Guesser
from tts_builder.tables.reading import read_table

_ICON = re.compile(r"\{(\w+)\}")
_MOST_CROPPED = 0.7  # Where most pictures would lose more, they are shown whole.


class TableDeck(NamedTuple):
    read: CardList  # As the file has it.
    table: CardList  # As the design shows it: with its pictures found, and its headers made safe.
    roles: Roles
    name: str
    title: str
    size: Size
    back: LocatedText | None
    icons: dict[str, LocatedText]
    files: ProjectFiles
    guesser: Guesser
    template: LocatedText | None
    pictured: list[str]  # The fields that hold the pictures of a template.

    @property
    def height_mm(self) -> float:
        """That of its layouts, which are as wide as a poker card."""
        return round(POKER[0] * self.size[1] / self.size[0], 1)

    @property
    def language(self) -> str:
        return _language(self.table)

    def _has_default_back(self) -> bool:
        """It is drawn for upright cards in the default design. Others get the plain one."""
        faces = [row.get("face", "") for row in self.table.rows]
        sizes = pixel_sizes(self.files, faces).values() if all(faces) else ()
        return not (self.template or (sizes and all(width > height for width, height in sizes)))

    @property
    def has_drawn_back(self) -> bool:
        """Beside a template, an SVG back is a layout too, so that its texts keep their fonts."""
        return bool(self.template and self.back and self.back.lower().endswith(".svg"))

    def game(self) -> dict[str, Any]:
        """Return the data of a game file with this one deck."""
        deck: dict[str, Any] = {
            "kind": "card",
            "title": self.title,
            "face": self.template or FACE,
            **({"back": BACK} if self._has_default_back() else {}),
            "size": list(self.size),
            "tooltip": tooltip(self.table, self.roles),
            "items": self.table.rows,
            "defaults": {"back": self.back} if self.back else {},
        }
        layouts: dict[str, Any] = {}
        if self.has_drawn_back:
            layouts[BACK] = {"extends": self.back, "size": list(self.size)}
            deck["defaults"] = {"back": BACK}
        if not self.template:
            layouts = default_layouts(self.table, self.roles, self.title, self.height_mm)
        return {
            "format": 1,
            "name": self.name,
            "language": self.language,
            "icons": self.icons,
            "layouts": layouts | with_fit(deck, self.files, self.guesser),
            "components": {COMPONENT: deck},
        }


def table_deck(files: ProjectFiles, path: Path, guesser: Guesser) -> TableDeck:
    """Read the table, or the folder with a file a card, at `path`."""
    read, span = _read(files, path, guesser), Span(guesser.file)
    roles = find_roles(read)
    _tell_of(read, roles, guesser)
    table, roles = _without_reserved(read, roles)
    template = find_template(typed, files) if (typed := guesser.options.template) else None
    pictures = ArtFinder(files, guesser.report)
    _attach_sides(table, roles, pictures)
    pictured = attach_own_pictures(table, roles, pictures) if template else []
    roles = replace(roles, art=None) if template else _attach_art(table, roles, pictures)
    stem = path.name if path.is_dir() else path.stem
    name = " ".join(re.split(r"[-_\s]+", stem)).strip() or COMPONENT
    names_a_sheet = guesser.options.sheet not in (None, ALL, NONE)
    back = pictures.called("back")
    deck = TableDeck(
        read,
        table,
        roles,
        name,
        title=(names_a_sheet and table.sheet) or name,
        size=_size(table, template, files, guesser),
        back=LocatedText(back, span) if back else None,
        icons=_icons(table, pictures, span),
        files=files,
        guesser=guesser,
        template=template,
        pictured=pictured,
    )
    return deck._replace(roles=_framed(deck)) if roles.art else deck


def _read(files: ProjectFiles, path: Path, guesser: Guesser) -> CardList:
    table = read_table(files, path, guesser.report, guesser.options, is_lone=True)
    span, condition = Span(guesser.file), guesser.options.where
    if not table.rows:
        remedy = (
            'put a header in its first row, such as "name", "count" and "text", and one card a row'
        )
        raise InputError("this table has no cards", span, remedy)
    if not condition:
        return table
    rows = rows_where(table.rows, condition, None, guesser.report)
    if not rows:
        raise InputError("no row meets --where", span, what_there_is(table.rows, condition))
    guesser.report.note(f"--where takes {len(rows):,} of {counted(len(table.rows), 'row')}")
    return table._replace(rows=rows)


def _size(
    table: CardList, template: LocatedText | None, files: ProjectFiles, guesser: Guesser
) -> Size:
    """Rule: a template or finished pictures give the size; any other cards are poker cards."""
    faces = [row.get("face", "") for row in table.rows]
    size, has_own_design = given_size(guesser), bool(template) or all(faces)
    if not size and has_own_design:
        if template:
            size = template_size(template, files)
        else:
            size = card_size(list(pixel_sizes(files, faces).values()))
        message = f"took the faces for cards of {size[0]:g} x {size[1]:g} mm"
        guesser.tell(message, None, f"for another size, {guesser.setting('size', '63x88')}")
    if size and size[0] > size[1] and not has_own_design:
        remedy = "give the shorter side first, or make a game with `tts-builder new DIR --from ...`"
        raise InputError("the default design is for upright cards", None, remedy)
    return (min(size), max(size)) if size else POKER


def _framed(deck: TableDeck) -> Roles:
    """Return the roles with how the art fits its window, and tell of what is cropped."""
    roles, guesser = deck.roles, deck.guesser
    cells = {row[str(roles.art)]: row for row in deck.table.rows if not row.get("face")}
    pixels = pixel_sizes(deck.files, filter(None, cells))
    window = DefaultDesign(deck.table, roles, deck.height_mm).art_window()
    fit = given_fit(guesser)
    has_portraits = any(height > width * 1.05 for width, height in pixels.values())
    roles = replace(roles, art_fit=fit or roles.art_fit, has_portraits=has_portraits)
    if fit or roles.art_fit != "cover" or not window or not pixels:
        return roles
    lost = {name: share_cut_off(size, window, False) for name, size in pixels.items()}
    if statistics.median(lost.values()) > _MOST_CROPPED:
        message = "the art is shown whole: filling its window would crop most of it"
        guesser.tell(message, None, f"to fill the window, {guesser.setting('fit', 'cover')}")
        return replace(roles, art_fit="contain")
    if cropped := [name for name in lost if lost[name] > UNSEEN_SHARE]:
        worst = max(cropped, key=lost.__getitem__)
        how = ", keeping the top" if has_portraits else ""
        guesser.tell(
            f"cropped {counted(len(cropped), 'picture')} to fill the art's window{how}:"
            f" {quoted(worst)} loses {lost[worst]:.0%}",
            None,
            f"to show the art whole, {guesser.setting('fit', 'contain')}",
        )
    return roles


def _icons(table: CardList, pictures: ArtFinder, span: Span) -> dict[str, LocatedText]:
    """Return the pictures that cells name as {coin}."""
    cells = (cell for row in table.rows for cell in row.values() if isinstance(cell, str))
    names = dict.fromkeys(name for cell in cells if "{" in cell for name in _ICON.findall(cell))
    return {name: LocatedText(file, span) for name in names if (file := pictures.called(name))}


def _tell_of(table: CardList, roles: Roles, guesser: Guesser) -> None:
    def header(name: str) -> str:
        typed = table.columns[name]
        return quoted(typed) if typed else name.upper().replace("COLUMN_", "column ")

    parts: dict[str, Sequence[str | None]] = {
        "name": [roles.name],
        "count": [roles.count],
        "face": [roles.face],
        "back": [roles.back],
        "image": [roles.art],
        "color": [roles.color],
        "cost": [roles.cost],
        "type": roles.kinds,
        "text": roles.texts + roles.flavors,
        "values": roles.stats,
        "marks": roles.flags,
        "number": [roles.serial],
        "not shown": roles.unshown,
    }
    if guesser.options.template:  # It says itself what it shows.
        parts = {role: parts[role] for role in ("name", "count", "face", "back")}
    absent = {"name": "no column", "count": "no column, so one of each"}
    lines = [
        f"  {role + ':':<11}{taken}"
        for role, names in parts.items()
        if (taken := listed(header(name) for name in names if name) or absent.get(role))
    ]
    if any(is_by_language(value) for value in table.rows[0].values()):
        lines.append(f"  {'language:':<11}en, of the several that it has")
    if nameless := roles.name and sum(not row.get("name") for row in table.rows):
        lines.append(f"  {'nameless:':<11}{counted(nameless, 'row')}")
    if unused_rows := sum(row.get("count") == "0" for row in table.rows):
        lines.append(f"  {'left out:':<11}{counted(unused_rows, 'row')} with a count of 0")
    sheet = f" ({table.sheet})" if table.sheet else ""
    message = "\n".join([f"took the columns of {guesser.file}{sheet} for:", *lines])
    remedy = "to choose, pass --name or --count"
    if not guesser.options.template:
        remedy += ', or head a column "type", "cost", "text" or "image"'
    guesser.tell(message, None, remedy)
    # The list above says enough of a column that has a usual header.
    guesser.report.add(*(g for g in table.guesses.values() if not g.message.endswith(BY_HEADER)))


def _without_reserved(table: CardList, roles: Roles) -> tuple[CardList, Roles]:
    """Rename the columns whose headers only happen to be the loader's own keys."""
    ids = [row["id"] for row in table.rows if row.get("id")]
    are_ids = all(isinstance(i, str) and re.fullmatch(r"[\w.-]{1,80}", i) for i in ids)
    are_ids = are_ids and len(set(ids)) == len(ids)
    # A card without an id gets one made up, which its face must not show.
    keeps_ids = are_ids and len(ids) == len(table.rows)
    clashing = RESERVED_FIELDS if keeps_ids else (*RESERVED_FIELDS, "id")
    new = {
        name: unused(f"{name}_text", table.columns) for name in clashing if name in table.columns
    }
    rows = [
        LocatedDict({new.get(key, key): _flat(value) for key, value in row.items()}, row.span)
        for row in table.rows
    ]
    for row in rows if are_ids and ids and "id" in new else ():
        row["id"] = row.get(new["id"], "")
    columns = {new.get(name, name): header for name, header in table.columns.items()}
    renamed: dict[str, Any] = {
        role: [new.get(name, name) for name in names]
        if isinstance(names, list)
        else new.get(names, names)
        for role, names in vars(roles).items()
    }
    return table._replace(rows=rows, columns=columns), Roles(**renamed)


def _flat(value: object) -> object:
    return value if isinstance(value, str) else LocatedText(text_of(value), span_of(value), True)


def _attach_sides(table: CardList, roles: Roles, pictures: ArtFinder) -> None:
    for key, name in (("face", roles.face), ("back", roles.back)):
        for row in table.rows if name else ():
            row[key] = pictures.find(row.get(str(name)), key)


def _attach_art(table: CardList, roles: Roles, pictures: ArtFinder) -> Roles:
    """Give each row the file that was found for it. Without any, the design needs no art."""
    if roles.art:
        found = [pictures.find(row.get(roles.art), roles.art) for row in table.rows]
    else:
        found = pictures.named_after(table.rows)
    if not any(found):
        return replace(roles, art=None)
    art = unused("art_file", table.columns)
    for row, picture in zip(table.rows, found, strict=True):
        row[art] = picture
    are_icons = all("icons" in picture.lower().split("/") for picture in found if picture)
    return replace(roles, art=art, art_fit="contain" if are_icons else roles.art_fit)


def _language(table: CardList) -> str:
    """Japanese, Chinese and Korean draw the same characters differently."""
    text = "".join(text_of(value) for row in table.rows[:300] for value in row.values())
    if re.search("[\uac00-\ud7a3]", text):
        return "ko"
    if re.search("[\u3041-\u30fa]", text):
        return "ja"
    han = "".join(re.findall("[\u4e00-\u9fff]", text))
    if len(han) * 10 <= len(text):
        return "en"
    is_traditional = len(han.encode("big5", "ignore")) > len(han.encode("gb2312", "ignore"))
    return "zh-Hant" if is_traditional else "zh-Hans"
