"""The game that a lone table stands for: one deck in the default design."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tts_builder.default_deck.art_finder import ArtFinder
from tts_builder.default_deck.default_layout import BACK, FACE, default_layouts
from tts_builder.default_deck.folder import COMPONENT
from tts_builder.default_deck.ornaments import CARD_MM
from tts_builder.default_deck.roles import Roles, find_roles, text_of
from tts_builder.default_deck.word_layers import tooltip
from tts_builder.diagnostics import (
    InputError,
    LocatedDict,
    LocatedText,
    Report,
    Span,
    listed,
    quoted,
    span_of,
)
from tts_builder.source.files import ProjectFiles
from tts_builder.source.options import TableOptions
from tts_builder.storage.names import shown_path
from tts_builder.tables.card_list import CardList
from tts_builder.tables.columns import unused
from tts_builder.tables.reading import read_table

# Keys that mean something to the loader, but in a lone table are only another column's header.
_RESERVED = ("face", "back", "outline", "was", "stand_in")
_ICON = re.compile(r"\{(\w+)\}")


def table_game(
    files: ProjectFiles, path: Path, report: Report, options: TableOptions
) -> dict[str, Any]:
    """Return the data of a game file whose one deck is the table at `path`."""
    table = read_table(files, path, report, options)
    span = Span(shown_path(path))
    if not table.rows:
        raise InputError(
            "this table has no cards",
            span,
            'put a header in its first row, such as "name", "count" and "text", and one card a row',
        )
    roles = find_roles(table)
    _tell_of(table, roles, span, report)
    table, roles = _without_reserved(table, roles)
    for row in table.rows if roles.name else ():
        row.setdefault("name", row.get(str(roles.name), ""))
    pictures = ArtFinder(files, report)
    roles = _attach_pictures(table, roles, pictures)
    title = " ".join(re.split(r"[-_\s]+", path.stem)).strip() or COMPONENT
    deck: dict[str, Any] = {
        "kind": "card",
        "title": table.sheet if options.sheet else title,
        "face": FACE,
        "back": BACK,
        "size": list(CARD_MM),
        "tooltip": tooltip(table, roles),
        "items": table.rows,
    }
    if back := pictures.called("back"):
        deck["defaults"] = {"back": LocatedText(back, span)}
    game = {
        "format": 1,
        "name": title,
        "language": _language(table),
        "layouts": default_layouts(table, roles, str(deck["title"])),
        "components": {COMPONENT: deck},
    }
    if icons := _icons(table, pictures, span):
        game["icons"] = icons
    return LocatedDict(game, span)


def _icons(table: CardList, pictures: ArtFinder, span: Span) -> dict[str, LocatedText]:
    """Return the pictures that cells name as {coin}."""
    cells = (cell for row in table.rows for cell in row.values() if isinstance(cell, str))
    names = dict.fromkeys(name for cell in cells if "{" in cell for name in _ICON.findall(cell))
    return {name: LocatedText(file, span) for name in names if (file := pictures.called(name))}


def _tell_of(table: CardList, roles: Roles, span: Span, report: Report) -> None:
    def header(name: str) -> str:
        return (
            quoted(table.columns[name])
            if table.columns[name]
            else name.upper().replace("COLUMN_", "column ")
        )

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
    absent = {"name": "no column", "count": "no column, so one of each"}
    lines = [
        f"  {role + ':':<11}{taken}"
        for role, names in parts.items()
        if (taken := listed(header(name) for name in names if name) or absent.get(role))
    ]
    if table.totals:
        lines.append(
            f"  {'totals:':<11}left out row {listed(_row(total) for total in table.totals)}"
        )
    sheet = f" ({table.sheet})" if table.sheet else ""
    report.note(
        "\n".join([f"took the columns of {span.file}{sheet} for:", *lines]),
        None,
        'to choose, head a column "name", "count", "type", "cost", "text" or "image"',
    )


def _row(span: Span) -> str:
    return span.cell[len(span.cell.rstrip("0123456789")) :]


def _without_reserved(table: CardList, roles: Roles) -> tuple[CardList, Roles]:
    """Rename the columns whose headers only happen to be the loader's own keys."""
    ids = [row["id"] for row in table.rows if row.get("id")]
    are_ids = all(isinstance(i, str) and re.fullmatch(r"[\w.-]{1,80}", i) for i in ids)
    clashing = _RESERVED if are_ids and len(set(ids)) == len(ids) else (*_RESERVED, "id")
    new = {
        name: unused(f"{name}_text", table.columns) for name in clashing if name in table.columns
    }
    rows = [
        LocatedDict({new.get(key, key): _flat(value) for key, value in row.items()}, row.span)
        for row in table.rows
    ]
    columns = {new.get(name, name): header for name, header in table.columns.items()}
    renamed: dict[str, Any] = {
        role: [new.get(name, name) for name in names]
        if isinstance(names, list)
        else new.get(names, names)
        for role, names in vars(roles).items()
    }
    return replace(table, rows=rows, columns=columns), Roles(**renamed)


def _flat(value: object) -> object:
    return value if isinstance(value, str) else LocatedText(text_of(value), span_of(value), True)


def _attach_pictures(table: CardList, roles: Roles, pictures: ArtFinder) -> Roles:
    """Give each row the files that were found for it. Without any, the design needs no art."""
    for key, name in (("face", roles.face), ("back", roles.back)):
        for row in table.rows if name else ():
            row[key] = pictures.find(row.get(str(name)))
    if roles.art:
        found = [pictures.find(row.get(roles.art)) for row in table.rows]
    else:
        names = (pictures.called(text_of(row.get("name"))) or "" for row in table.rows)
        found = [
            LocatedText(name, row.span, True) for name, row in zip(names, table.rows, strict=True)
        ]
    if not any(found):
        return replace(roles, art=None)
    art = unused("art_file", table.columns)
    for row, picture in zip(table.rows, found, strict=True):
        row[art] = picture
    return replace(roles, art=art)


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
