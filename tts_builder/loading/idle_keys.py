"""Keys that are valid, but do nothing where they stand."""

from collections.abc import Iterator

from tts_builder.diagnostics import Report, quoted
from tts_builder.model.base import Spec
from tts_builder.model.game_file import GameFile
from tts_builder.model.layers import GroupLayer, Layer, Painted
from tts_builder.model.layouts import walk
from tts_builder.model.places import Place

Idle = tuple[Spec, str, str, str]  # The key's holder, the key, why it is idle, and the remedy.


def warn_of_idle_keys(game: GameFile, report: Report) -> None:
    for node, key, why, remedy in _idle_keys(game):
        if isinstance(node.written, dict) and key in node.written:
            shown = "supply: bag" if key == "supply" else key
            message = f"{quoted(shown)} does nothing {why}"
            report.warning(message, node.at(key), remedy, cause=message)


def _idle_keys(game: GameFile) -> Iterator[Idle]:
    for component in game.components.values():
        if component.supply == "bag" and game.setup and game.setup.steps:
            remedy = 'remove it, and take the pieces to a place with "kind: bag"'
            yield component, "supply", "in a game with setup steps", remedy
        for place in component.places.values():
            yield from _of_place(place)
    for place in game.places.values():
        yield from _of_place(place)
    for layout in game.layouts.values():
        for layer in walk(layout.layers):
            yield from _of_layer(layer)


def _of_place(place: Place) -> Iterator[Idle]:
    if place.snap is False:
        yield place, "snap_tags", 'with "snap: false"', "remove one of them"
    if place.kind == "off_table":
        for key in ("at", "angle", "relative_to", "snap", "snap_tags", "seen_by"):
            yield place, key, "off the table", "remove it"


def _of_layer(layer: Layer) -> Iterator[Idle]:
    if layer.repeat is None:
        for key in ("as", "step", "columns"):
            yield layer, key, 'without "repeat"', 'add "repeat", or remove it'
    if isinstance(layer, GroupLayer) and layer.row is None and layer.column is None:
        for key in ("gap", "align", "valign"):
            yield layer, key, "outside a row or column", 'write "row" or "column", or remove it'
    if isinstance(layer, Painted) and layer.fill is not None and layer.stroke is None:
        for key in ("stroke_width", "dash"):
            yield layer, key, 'without "stroke"', 'add "stroke" with a colour'
