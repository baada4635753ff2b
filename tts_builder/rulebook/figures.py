"""What an image in the rules can name: a piece, the table, a layout or a file."""

import io
from collections.abc import Collection
from typing import NamedTuple

from PIL import Image

from tts_builder.diagnostics import InputError, Span, listed, quoted, suggest
from tts_builder.geometry.boxes import Size
from tts_builder.geometry.shapes import Shape, regular_shape
from tts_builder.layout.references import find_items, items_by_name
from tts_builder.model.base import InvalidValueError
from tts_builder.model.game import Face, Item
from tts_builder.model.units import parse_length
from tts_builder.rulebook.pictures import Illustrator, Plate
from tts_builder.rulebook.table import Showing, Stage

TABLE_TARGET = "table:"
_LIFE_SIZE_MM = 30  # Larger pieces are shown smaller.
_SHRINK = 0.6
_INLINE_EM = 1.2
_MAX_SHOWN = 200


class _Target(NamedTuple):
    name: str
    keys: dict[str, str]
    span: Span | None

    @classmethod
    def of(cls, text: str, span: Span | None) -> "_Target":
        name, _, query = text.partition("?")
        return cls(name, dict(pair.partition("=")[::2] for pair in query.split("&") if pair), span)

    def allow(self, known: Collection[str]) -> None:
        for key in self.keys:
            if key not in known:
                remedy = suggest(key, known, f"it takes {listed(known, 'or')}")
                raise InputError(f"{quoted(self.name)} takes no {quoted(key)}", self.span, remedy)

    def choice(self, key: str, values: Collection[object]) -> str | None:
        if (given := self.keys.get(key)) is not None and given not in map(str, values):
            remedy = f"write {listed(values, 'or')}" if values else "remove it"
            raise InputError(f"{quoted(key)} cannot be {quoted(given)} here", self.span, remedy)
        return given


class FigureMaker:
    """`room` is the width and height of a page's text."""

    def __init__(self, illustrator: Illustrator, stage: Stage | None, room: Size) -> None:
        self._illustrator, self._stage, self._room = illustrator, stage, room
        self._game = illustrator.game

    def plates(self, text: str, span: Span | None) -> list[Plate]:
        target = _Target.of(text, span)
        if target.name == TABLE_TARGET:
            return [self._table(target)]
        if target.name.startswith("@"):
            return [self._piece(item, target) for item in self._items(target)]
        face = self._face(target)
        return [self._illustrator.whole(face, self._width(target, face.width_mm, face))]

    def inline(self, text: str, span: Span | None) -> Plate:
        target = _Target.of(text, span)
        if target.name.endswith(":"):
            message = f"{quoted(target.name)} cannot stand within a sentence"
            raise InputError(message, span, "give it a line of its own, after a blank one")
        if not target.name.startswith("@"):
            return self._illustrator.inline(self._face(target), _INLINE_EM)
        item = self._items(target)[0]
        side, shape = _side(item, target)
        plate = self._illustrator.piece(item, side, shape, 10)
        return Plate(plate.file, _INLINE_EM * plate.width / plate.height, _INLINE_EM)

    def small(self, item: Item, room: Size) -> Plate:
        """Return a piece that fits into `room`, and is no larger than life by much."""
        face, shape = _side(item, _Target("", {}, None))
        scale = min(room[0] / shape.width_mm, room[1] / shape.height_mm, 1.1)
        return self._illustrator.piece(item, face, shape, shape.width_mm * scale)

    def _face(self, target: _Target) -> Face:
        """A layout sees the keys of its target as fields."""
        fields = {key: value for key, value in target.keys.items() if key != "width"}
        face = self._illustrator.figure(target.name, target.span, self._room, fields)
        target.allow(["width", *sorted(face.reads)])
        return face

    def _items(self, target: _Target) -> list[Item]:
        name, components = target.name[1:], self._game.components
        if name in components and components[name].items:
            if len(components[name].items) > _MAX_SHOWN:
                message = f"{quoted(name)} has more than {_MAX_SHOWN} items to show"
                raise InputError(message, target.span, "name the items one by one")
            return list(components[name].items)
        if len(items := find_items(self._game, name, "")) == 1:
            return items
        if items:
            remedy = f"write {listed((f'@{item.key}' for item in items), 'or')}"
            raise InputError(f"several components have {quoted(name)}", target.span, remedy)
        known = [*items_by_name(self._game), *components]
        remedy = suggest(name, known, 'see the ids with "tts-builder list"')
        raise InputError(f"there is no piece {quoted(name)} to show", target.span, remedy)

    def _piece(self, item: Item, target: _Target) -> Plate:
        target.allow(["back", "side", "width"])
        face, shape = _side(item, target)
        usual = max(shape.width_mm * _SHRINK, min(shape.width_mm, _LIFE_SIZE_MM * _SHRINK))
        return self._illustrator.piece(item, face, shape, self._width(target, usual, shape))

    def _width(self, target: _Target, usual: float, of: Face | Shape) -> float:
        widest = min(self._room[0], self._room[1] * 0.85 * of.width_mm / of.height_mm)
        if (given := target.keys.get("width")) is None:
            return min(usual, widest)
        try:
            is_share = given.endswith("%")
            width = parse_length(given.removesuffix("%")) * (self._room[0] / 100 if is_share else 1)
        except InvalidValueError:
            width = 0
        if width < 1:
            remedy = "write millimetres or a share of the line, such as width=40 or width=50%"
            raise InputError(f"{quoted(given)} is not a width", target.span, remedy)
        return min(width, widest)

    def _table(self, target: _Target) -> Plate:
        options = self._game.setup.options if self._game.setup else {}
        target.allow(["players", "seed", "whole", "width", *options])
        if not (seed := target.keys.get("seed", "1")).isdecimal() or len(seed) > 15:
            raise InputError(f"{quoted(seed)} is not a seed", target.span, "write a whole number")
        players = target.choice("players", self._game.players) or max(self._game.players)
        chosen = {key: one for key in options if (one := target.choice(key, options[key].values))}
        showing = Showing(int(players), int(seed), chosen, "whole" not in target.keys)
        data = self._stage.picture(self._game.language, showing) if self._stage else b""
        across, down = Image.open(io.BytesIO(data)).size if data else (2, 1)
        shape = regular_shape("rectangle", across, down, 0)
        width = self._width(target, self._room[0], shape)
        name = self._illustrator.add(data, ".jpg")
        return Plate(name, width, width * shape.height_mm / shape.width_mm)


def _side(item: Item, target: _Target) -> tuple[Face | None, Shape]:
    if (side := target.choice("side", range(1, len(item.sides) + 1))) or item.sides:
        shape = regular_shape("rounded", item.shape.width_mm, item.shape.height_mm, 0)
        return item.sides[int(side or 1) - 1], shape
    if "back" not in target.keys:
        return item.face, item.shape
    if not item.back:
        raise InputError(f"{item.key} has no back", target.span, 'remove "back"')
    return item.back, item.back_shape
