"""A game's pieces as the page lists them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from tts_builder.geometry.shapes import Shape, regular_shape
from tts_builder.model.game import Component, Face, Game, Item
from tts_builder.model.values import to_json
from tts_builder.preview.faces import Faces

_LISTED_ELSEWHERE = ("id", "name", "count")


class Side(NamedTuple):
    label: str
    face: Face | None  # None for a piece without a picture.
    shape: Shape


class CatalogueEntry(NamedTuple):
    key: str
    name: str
    sides: list[Side]
    item: Item | None = None


class Section(NamedTuple):
    name: str
    title: str
    kind: str
    entries: list[CatalogueEntry]
    is_endless: bool = False


def sections_of(game: Game) -> list[Section]:
    sections = [
        Section(
            one.name, one.title or one.name, one.kind, [*_entries(one)], one.supply == "endless"
        )
        for one in game.components.values()
    ]
    if surface := game.table.surface:
        shape = regular_shape("rectangle", game.table.width_mm, game.table.height_mm, 0)
        entry = CatalogueEntry(":surface", "Surface", [Side("Front", surface, shape)])
        sections.append(Section(":table", "Table", "surface", [entry]))
    return [section for section in sections if section.entries]


def _entries(component: Component) -> Iterator[CatalogueEntry]:
    for item in component.items:
        yield CatalogueEntry(item.key, item.name or item.id, _sides(item, component), item)
    if component.hidden and component.items:
        shape = min((i.shape for i in component.items), key=lambda s: s.width_mm / s.height_mm)
        side = Side("Hidden", component.hidden, shape)
        yield CatalogueEntry(f":hidden/{component.name}", "In another's hand", [side])


def _sides(item: Item, component: Component) -> list[Side]:
    if item.sides:
        return [Side(f"Side {n}", face, item.shape) for n, face in enumerate(item.sides, 1)]
    if component.kind == "model" and (skin := item.face):
        return [Side("Skin", skin, regular_shape("rectangle", skin.width_mm, skin.height_mm, 0))]
    back = [Side("Back", item.back, item.back_shape)] if item.back else []
    return [Side("Front", item.face, item.shape), *back]


def fields_of(item: Item) -> dict[str, str]:
    """Return the fields that say something, as text."""
    texts = {name: _text(to_json(value)) for name, value in item.fields.items()}
    if not item.fields.get("stand_in"):
        texts.pop("stand_in", None)
    return {name: text for name, text in texts.items() if text and name not in _LISTED_ELSEWHERE}


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_text(part)}" for key, part in value.items())
    if isinstance(value, list):
        return "; ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def printed(entries: Iterable[CatalogueEntry], faces: Faces) -> dict[str, str]:
    """Return the words on each piece, which only a search asks for."""
    return {
        entry.key: "\n".join(faces.printed_on(side.face) for side in entry.sides if side.face)
        for entry in entries
    }


def catalogue(sections: list[Section], faces: Faces) -> dict[str, Any]:
    """Return the sections as plain data. Outlines are given once, and named by their number."""
    shapes: dict[Shape, int] = {}

    def described(entry: CatalogueEntry) -> dict[str, Any]:
        item = entry.item
        sides = [
            {
                "label": side.label,
                "picture": faces.key_of(side.face) if side.face else None,
                "shape": shapes.setdefault(side.shape, len(shapes)),
            }
            for side in entry.sides
        ]
        return {
            "key": entry.key,
            "name": entry.name,
            "sides": sides,
            "count": item.count if item else 0,
            "fields": fields_of(item) if item else {},
            "color": "#" + bytes(item.color[:3]).hex() if item and item.color else None,
            "what": (item.file.name if item.file else item.stock) if item else "",
            "source": str(item.span._replace(column=0)) if item and item.span else "",
        }

    listed = [
        {
            "name": section.name,
            "title": section.title,
            "kind": section.kind,
            "isEndless": section.is_endless,
            "entries": [described(entry) for entry in section.entries],
        }
        for section in sections
    ]
    outlines = [
        {
            "width": shape.width_mm,
            "height": shape.height_mm,
            "points": [(round(x, 2), round(y, 2)) for x, y in shape.points],
        }
        for shape in shapes
    ]
    return {"sections": listed, "shapes": outlines}
