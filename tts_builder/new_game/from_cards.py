"""A game round a designer's own cards: a card list, or their pictures."""

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from tts_builder.default_deck.card_size import POKER
from tts_builder.default_deck.folder import PictureDeck
from tts_builder.default_deck.table import TableDeck
from tts_builder.diagnostics import Report
from tts_builder.fonts.book import FONT_FILE
from tts_builder.images.facts import image_facts
from tts_builder.loading.svg_layout.page import page_of
from tts_builder.new_game.first_layout import card_layout, layouts_text, plain_tooltip
from tts_builder.new_game.plan import GAME_FILE_NAMES, SCHEMA_COMMENT, Plan
from tts_builder.new_game.table_copy import TableCopy, copy_table
from tts_builder.source.card_folders import card_file_names
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import GAME_FILE, Source
from tts_builder.source.yaml_writer import as_yaml, one_line
from tts_builder.storage.ledger import edit_source
from tts_builder.tables.columns import unused

LAYOUTS_FILE = "layouts.yaml"
_GAME = Path(__file__).with_name("deck.yaml.j2")
_LAYOUTS_HEADER = """\
# How the cards look. Layers are drawn from first to last. A box is [left, top, width, height] in
# millimetres, and "{{ name }}" stands for that column of your table.
"""


def pictures_plan(name: str, deck: PictureDeck, files: ProjectFiles, title: str) -> Plan:
    plan: Plan = {picture: files.find(picture) for picture in deck.pictures}
    items = [{key: item[key] for key in item if item[key]} for item in deck.deck["items"]]
    component = {key: value for key, value in deck.deck.items() if key != "items"}
    if deck.layouts:
        plan[LAYOUTS_FILE] = (SCHEMA_COMMENT + as_yaml({"layouts": deck.layouts})).encode()
    components = {name: {**component, "items": items}}
    return plan | {GAME_FILE: _game_text(title, "en", components, bool(deck.layouts))}


def tables_plan(
    source: Source, decks: dict[str, TableDeck], target: Path, title: str, report: Report
) -> Plan:
    plan: Plan = {}
    components: dict[str, Any] = {}
    layouts: list[str] = []
    drawn: dict[str, Any] = {}
    icons: dict[str, str] = {}
    for name, deck in decks.items():
        copy, face = copy_table(deck), f"{name}_face" if components else "card"
        stem = name if len(decks) > 1 else source.path.stem
        file = _table_name(source, stem, copy, target, report)
        plan |= copy.pictures | _table_files(source, deck, copy, file)
        roles = replace(deck.roles, art=copy.art)
        back = str(deck.back or "")
        if deck.template:
            file_name, design = _template_files(deck.template, deck.files)
            plan |= design
            drawn[face] = _svg_layout(file_name, deck.template, deck)
            if deck.has_drawn_back:
                drawn[f"{face}_back"], back = _svg_layout(back, back, deck), f"{face}_back"
        else:
            layouts.append(card_layout(face, deck, roles))
        components[name] = {
            "kind": "card",
            "title": deck.title,
            "size": list(deck.size),
            "data": {"file": file, **copy.options} if copy.options else file,
            "face": face,
            **({"back": back} if back else {}),
            **({"tooltip": tooltip} if (tooltip := plain_tooltip(roles)) else {}),
        }
        icons |= {key: str(icon) for key, icon in deck.icons.items()}
        plan |= {str(n): deck.files.find(n) for n in (deck.back, *deck.icons.values()) if n}
    parts = [_LAYOUTS_HEADER + layouts_text(layouts)] if layouts else []
    parts += [as_yaml({"layouts": drawn})] if drawn else []
    parts += [as_yaml({"icons": icons})] if icons else []
    if parts:
        plan[LAYOUTS_FILE] = (SCHEMA_COMMENT + "\n".join(parts)).encode(errors="replace")
    language = next(iter(decks.values())).language
    return plan | {GAME_FILE: _game_text(title, language, components, bool(parts))}


def _svg_layout(name: str, source: str, deck: TableDeck) -> dict[str, Any]:
    """It states the bleed that was found, so that no command need tell of it again."""
    page = page_of(image_facts(deck.files, deck.files.find(source), None), deck.size, None)
    return {"extends": name, "size": list(deck.size), "bleed": round(page.bleed, 3)}


def _template_files(template: str, files: ProjectFiles) -> tuple[str, Plan]:
    """Return the SVG's new name, and it and its linked pictures, laid out as they were."""
    paths = image_facts(files, files.find(template), None).files
    root = os.path.commonpath([path.parent for path in paths])
    plan: Plan = {path.relative_to(root).as_posix(): path for path in paths}
    return next(iter(plan)), plan


def fonts_plan(files: ProjectFiles) -> Plan:
    """Return the designer's own fonts that a template was read with."""
    own = (path for path in files.stats if any(map(path.is_relative_to, files.folders)))
    return {f"fonts/{path.name}": path for path in own if FONT_FILE.fullmatch(path.name)}


def _table_files(source: Source, deck: TableDeck, copy: TableCopy, name: str) -> Plan:
    if copy.rewritten or source.kind == "file":
        return {name: copy.rewritten or deck.files.find(source.path.name, beside=source.folder)}
    names = card_file_names(partial(deck.files.names_in, beside=source.folder))
    return {f"{name}/{file}": deck.files.find(file) for file in names}


def _table_name(source: Source, stem: str, table: TableCopy, target: Path, report: Report) -> str:
    if not table.rewritten:
        is_taken = source.path.name.lower() in (*GAME_FILE_NAMES, LAYOUTS_FILE)
        return f"cards{source.path.suffix}" if is_taken else source.path.name
    present = {path.stem: path for path in target.glob("*.csv")}
    name = f"{unused(stem, present)}.csv"
    report.note(
        f"wrote the cards anew as {target / name}: edit that from now on",
        None,
        "your own table would not do as it is: a game needs the exact file of each picture, and"
        ' gives headers such as "back" a meaning',
    )
    return name


def _game_text(title: str, language: str, components: dict[str, Any], has_layouts: bool) -> bytes:
    environment = jinja2.Environment(keep_trailing_newline=True, trim_blocks=True)
    environment.filters["yaml"] = one_line
    first, *others = components
    width, height = components[first]["size"]
    fitting = round(2 * POKER[1] / max(width, height), 1)
    text = environment.from_string(_GAME.read_text("utf-8")).render(
        title=title,
        language=language,
        components=as_yaml(components, indent=2),
        first=first,
        others=others,
        has_layouts=has_layouts,
        scale=max(min(fitting, 2), 0.2),
        offset=round(width / 2 + 12),
        outline=[round(width + 6, 1), round(height + 6, 1)],
    )
    return (SCHEMA_COMMENT + text).encode(errors="replace")


def shrink_further(layouts: Path) -> None:
    """Let every text become as small as it must, which is what a draft does."""
    text = re.sub(r"min_size: [\d.]+pt", "min_size: 1pt", layouts.read_text("utf-8"))
    edit_source(layouts, text.encode())
