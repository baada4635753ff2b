"""A game round a designer's own cards: a table of them, or a folder of their images."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from tts_builder.default_deck.folder import COMPONENT
from tts_builder.diagnostics import Report
from tts_builder.new_game.plan import SCHEMA_COMMENT, Plan
from tts_builder.new_game.table_copy import TableCopy, copy_table
from tts_builder.source.files import ProjectFiles
from tts_builder.source.locating import GAME_FILE, Source
from tts_builder.source.options import TableOptions
from tts_builder.source.yaml_writer import as_yaml, one_line
from tts_builder.storage.ledger import edit_source
from tts_builder.tables.columns import unused

LAYOUTS_FILE = "layouts.yaml"
_GAME = Path(__file__).with_name("deck.yaml.j2")
_LAYOUTS_HEADER = """\
# A design for the columns of your table. Layers are drawn from first to last. A box is
# [left, top, width, height] in millimetres, and "{{ name }}" stands for that column.
"""
_USUAL_CARD_MM = 88.9


class Deck(NamedTuple):
    name: str
    data: dict[str, Any]  # The game that `build` makes up for it.
    options: TableOptions


def cards_plan(
    source: Source, decks: list[Deck], files: ProjectFiles, target: Path, title: str, report: Report
) -> Plan:
    plan: Plan = {}
    components: dict[str, Any] = {}
    layouts = ""
    for deck in decks:
        component, design = _component(deck, is_first=not components)
        rows = [dict(row) for row in component.pop("items")]
        if source.kind == "images":
            names = (row[key] for row in rows for key in ("face", "back"))
            plan |= {str(name): files.find(name) for name in names if name}
            component["items"] = [{key: row[key] for key in row if row[key]} for row in rows]
        else:
            path = files.find(source.path.name, beside=source.folder)
            table = copy_table(files, path, deck.options, rows, design + component["tooltip"])
            for old, new in table.renamed.items():
                design = re.sub(rf"\b{old}\b", new, design)
            stem = deck.name if len(decks) > 1 else source.path.stem
            name = _table_name(source, stem, table, target, report)
            plan |= {name: table.content, **table.pictures}
            given = {key: value for key, value in deck.options._asdict().items() if value}
            component["data"] = {"file": name, **given} if given and table.content == path else name
            component |= {"name": f"{{{{ {table.name_field} }}}}"} if table.name_field else {}
        if back := component.get("defaults", {}).get("back"):
            plan[str(back)] = files.find(back)
        components[deck.name], layouts = component, layouts + design
    if source.kind != "images":
        icons = {key: str(file) for d in decks for key, file in d.data.get("icons", {}).items()}
        plan |= {file: files.find(file) for file in icons.values()}
        layouts += f"\n{as_yaml({'icons': icons})}" if icons else ""
        plan[LAYOUTS_FILE] = (SCHEMA_COMMENT + _LAYOUTS_HEADER + layouts).encode(errors="replace")
    language = decks[0].data.get("language", "en")
    plan[GAME_FILE] = _game_text(title, language, components, bool(layouts))
    return plan


def _component(deck: Deck, *, is_first: bool) -> tuple[dict[str, Any], str]:
    """Return a deck's keys, and its part of the file of layouts."""
    component, layouts = dict(deck.data["components"][COMPONENT]), deck.data.get("layouts")
    if is_first:
        return component, as_yaml({"layouts": layouts}) if layouts else ""
    assert layouts
    names = {key: f"{deck.name}_{key}" for key in ("face", "back")}
    own = {name: layouts[component[key]] for key, name in names.items()}
    return component | names, as_yaml({"layouts": own}).partition("\n")[2]


def _table_name(source: Source, stem: str, table: TableCopy, target: Path, report: Report) -> str:
    if isinstance(table.content, Path):
        is_taken = source.path.name.lower() in (GAME_FILE, "game.yml", LAYOUTS_FILE)
        return f"cards{source.path.suffix}" if is_taken else source.path.name
    present = {path.stem: path for path in target.glob("*.csv")}
    name = f"{unused(stem, present)}.csv"
    report.note(
        f"wrote the cards anew as {target / name}: edit that from now on",
        None,
        'a game names each picture\'s file exactly, and gives headers such as "back" a meaning',
    )
    return name


def _game_text(title: str, language: str, components: dict[str, Any], has_layouts: bool) -> bytes:
    environment = jinja2.Environment(keep_trailing_newline=True, trim_blocks=True)
    environment.filters["yaml"] = one_line
    first, *others = components
    width, height = components[first]["size"]
    fitting = round(2 * _USUAL_CARD_MM / max(width, height), 1)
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
