"""The game.yaml of an imported game."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from tts_builder.importing.catalogue import MM_PER_UNIT, ImportedComponent, ImportedItem
from tts_builder.importing.gathering import Gatherer, SheetCell
from tts_builder.importing.table_files import BASE_FILE
from tts_builder.model.game_file import FORMAT, SeatColor
from tts_builder.model.units import MM_PER_INCH
from tts_builder.saves.reading import SaveObject, hand_zones
from tts_builder.saves.text import plain_name
from tts_builder.source.yaml_writer import one_line

_HEADER = """\
# {base} and objects/ are the mod as it was. A build changes only what this file changes.
#
# To draw over a deck's faces, add a layout and name it:
#   face: {{image: "{{{{ image }}}}", overlay: my_layout}}
# To deal pieces at a click, add `places` and `setup`.
"""


def _seats(save: SaveObject) -> list[str]:
    """Return the colours clockwise, from White."""
    zones = {c: zone for c, zone in hand_zones(save).items() if c in get_args(SeatColor)}
    ring = sorted(zones, key=lambda c: math.atan2(zones[c].get("posX", 0), zones[c].get("posZ", 0)))
    first = ring.index("White") if "White" in ring else 0
    return ring[first:] + ring[:first]


def game_text(
    save: SaveObject, name: str, components: list[ImportedComponent], gatherer: Gatherer
) -> str:
    head = {"format": FORMAT, "name": plain_name(str(save.get("SaveName") or "")) or name}
    head |= {"save": BASE_FILE, "table": {"scale": round(MM_PER_INCH / MM_PER_UNIT, 6)}}
    head |= {"seats": seats} if (seats := _seats(save)) else {}
    lines = [f"{key}: {one_line(value)}" for key, value in head.items()]
    lines.append("\ncomponents:" if components else "\ncomponents: {}")
    looks = (item.look for component in components for item in component.items.values())
    gatherer.reserve({cut for look in looks for cut in (look.face, look.back, look.hidden) if cut})
    for component in components:
        lines += _component_lines(component, gatherer)
    return _HEADER.format(base=BASE_FILE) + "\n".join(lines) + "\n"


def _pictures(item: ImportedItem, kind: str, stem: str, gatherer: Gatherer) -> dict[str, str]:
    face, back = item.look.face, item.look.back
    has_face, has_back = (bool(cut and gatherer.cell_size(cut)) for cut in (face, back))
    is_back_sheet = bool(back and (back.columns, back.rows) != (1, 1))
    # A card's face and back share one slot, so neither can move to a new sheet without the other.
    if not face or not has_face or (kind == "card" and is_back_sheet and not has_back):
        gatherer.still_whole |= {cut.url for cut in (face, back) if cut}
        return {"image": ""}
    pictures = {"image": gatherer.name_cell(face, stem)}
    if back and has_back:
        shared = f"{stem.rpartition('/')[0]}/back.{Path(gatherer.kept[back.url].name).stem}"
        pictures["back"] = gatherer.name_cell(back, f"{stem}.back" if is_back_sheet else shared)
    elif back and kind == "card":
        pictures["back_url"] = back.url
    return pictures


def _hidden_face(component: ImportedComponent, gatherer: Gatherer) -> SheetCell | None:
    looks = [item.look for item in component.items.values()]
    hidden = looks[0].hidden
    is_own_cell = all(look.hidden and look.hidden != look.face for look in looks)
    return hidden if hidden and is_own_cell and gatherer.cell_size(hidden) else None


def _component_lines(component: ImportedComponent, gatherer: Gatherer) -> Iterator[str]:
    folder = f"images/{component.name}"
    rows: list[dict[str, Any]] = []
    for item in component.items.values():
        row = {"id": item.id, "name": item.name, "count": len(item.things), "text": item.text}
        rows.append(row | _pictures(item, component.kind, f"{folder}/{item.id}", gatherer))
    keys: dict[str, Any] = {
        "kind": component.kind,
        "title": component.title,
        "outline": component.outline,
    }
    if any(item.look.face for item in component.items.values()):
        keys["face"] = "{{ image }}"
    backs = {row.get("back") for row in rows if row["image"]}
    if len(backs) == 1 and (back := backs.pop()):
        keys["back"] = back
        rows = [{key: value for key, value in row.items() if key != "back"} for row in rows]
    if hidden := _hidden_face(component, gatherer):
        keys["hidden"] = gatherer.name_cell(hidden, f"{folder}/hidden.face")
    keys["tooltip"] = "{{ text }}"
    keys["fields"] = {"text": "text", **({"image": "text"} if "face" in keys else {})}
    yield f"  {one_line(component.name)}:"
    yield from (f"    {key}: {one_line(value)}" for key, value in keys.items() if value)
    if component.size:
        yield f"    size: {one_line(component.size)}  # In mm, and a guess: correct it to print."
    yield "    items:"
    for row in rows:
        given = {key: value for key, value in row.items() if value and (key, value) != ("count", 1)}
        yield f"      - {one_line(given)}"
